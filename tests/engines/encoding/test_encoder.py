import random

import numpy as np
import pytest

from engines.encoding import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from engines.encoding.cache import VectorCache
from engines.encoding.encoder import Encoder, Pooling
from engines.encoding.network import load_network
from engines.encoding.precision import Precision
from engines.errors import InputError, MissingModelError
from tests.support import context, need_model

TEXTS = ["Where is my card?", "", "The parcel came two weeks late and was damaged.", "Where is my card?"]


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    monkeypatch.setenv("KOTOSCOPE_HOME", str(tmp_path))
    return Encoder(need_model(ENGLISH_ENCODER), context())


def test_vectors_are_those_of_sentence_transformers(encoder):
    from sentence_transformers import SentenceTransformer

    peer = SentenceTransformer(str(context().models.folder(ENGLISH_ENCODER)))
    assert encoder.embed(TEXTS) == pytest.approx(peer.encode(TEXTS), abs=1e-5)
    states = [each.numpy() for each in peer.encode(TEXTS, output_value="token_embeddings")]
    assert encoder.vectors(TEXTS, Pooling.MEAN) == pytest.approx(
        np.stack([s.mean(0) for s in states]), abs=1e-5
    )
    assert encoder.vectors(TEXTS, Pooling.FIRST) == pytest.approx(np.stack([s[0] for s in states]), abs=1e-5)
    assert encoder.token_states(TEXTS)[2].states == pytest.approx(states[2], abs=1e-4)


def test_the_end_of_a_long_text_counts(encoder):
    opening = "The meeting went on. " * 120
    passages = encoder.passages([opening + "It rained."])
    assert len(passages.vectors) > 1 and passages.spans[-1, 1] == len(opening) + len("It rained.")
    one, other = encoder.embed([opening + "It rained all day.", opening + "Tigers escaped the zoo."])
    assert np.abs(one - other).max() > 1e-3


def test_a_second_run_loads_no_model_and_the_cache_holds_no_text(encoder, tmp_path, monkeypatch):
    first = encoder.embed(TEXTS)
    monkeypatch.setattr(Encoder, "network", pytest.fail)
    assert (Encoder(ENGLISH_ENCODER, context()).embed(TEXTS[::-1]) == first[::-1]).all()
    assert b"parcel" not in VectorCache(tmp_path / "cache").path.read_bytes()


def test_the_cache_drops_its_oldest_vectors_at_its_limit(tmp_path):
    cache, keys = VectorCache(tmp_path, limit=200_000), [bytes([n]) for n in range(200)]
    for key in keys:
        cache.put({key: bytes(4000)})
    assert list(cache.get([keys[0], keys[-1]])) == [keys[-1]] and cache.path.stat().st_size < 300_000


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(MissingModelError, match="kotoscope models download no/such"):
        Encoder("no/such", context())


def test_japanese_vectors_are_those_of_sentence_transformers(tmp_path, monkeypatch):
    from sentence_transformers import SentenceTransformer

    monkeypatch.setenv("KOTOSCOPE_HOME", str(tmp_path))
    texts = ["カードが届きません。", "", "ＡＴＭで①引き出せますか 😀", "  Mixed 混在 text\n"]
    encoder = Encoder(need_model(MULTILINGUAL_ENCODER), context())
    peer = SentenceTransformer(str(context().models.folder(MULTILINGUAL_ENCODER)))
    assert encoder.vectors(texts) == pytest.approx(peer.encode(texts), abs=1e-5)
    assert encoder.network().model.longest == peer.max_seq_length


def test_a_model_named_by_its_folder_goes_through_the_library_and_agrees(encoder):
    texts, other = (
        [*TEXTS, "The meeting went on. " * 120],
        Encoder(str(context().models.folder(ENGLISH_ENCODER)), context()),
    )
    assert type(other.network().model) is not type(encoder.network().model)
    for layer in (0, 3, -1):
        for ours, theirs in zip(
            encoder.token_states(texts, layer), other.token_states(texts, layer), strict=True
        ):
            assert (
                ours.states == pytest.approx(theirs.states, abs=1e-4) and (ours.spans == theirs.spans).all()
            )
    batch = [piece.ids for piece in encoder.network().cut(texts)]
    expected = other.network().model.sentence_vectors(batch)
    assert encoder.network().model.sentence_vectors(batch) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("precision", Precision)
def test_a_vector_does_not_depend_on_its_batch(encoder, tmp_path, monkeypatch, precision):
    words = " ".join(TEXTS).split()
    texts = [" ".join(random.Random(seed).choices(words, k=1 + seed % 40)) for seed in range(120)]
    together = Encoder(ENGLISH_ENCODER, context(), precision).embed(texts)
    assert np.linalg.norm(together - encoder.embed(texts), axis=1).max() < 0.02
    monkeypatch.setenv("KOTOSCOPE_HOME", str(tmp_path / "nothing cached"))
    alone = [Encoder(ENGLISH_ENCODER, context(), precision).embed([text])[0] for text in texts[::7]]
    assert np.stack(alone) == pytest.approx(together[::7], abs=1e-6)


def test_rounds_keep_the_order_of_cached_new_and_repeated_texts(encoder, monkeypatch):
    texts = ["one", "The meeting went on. " * 120, "two", "one", "three", "four", "two"]
    expected = [
        encoder.network().model.sentence_vectors([piece.ids])[0] for piece in encoder.network().cut(texts)
    ]
    encoder.embed(["three"])
    monkeypatch.setattr("engines.encoding.encoder._TEXTS_PER_ROUND", 2)
    passages = encoder.passages(texts)
    assert passages.vectors == pytest.approx(np.stack(expected), abs=1e-6)
    assert np.diff(passages.offsets).tolist() == [1, 3, 1, 1, 1, 1, 1]


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    for name in (ENGLISH_ENCODER, "another"):
        with pytest.raises(InputError, match="could not be loaded as an encoder"):
            load_network(name, tmp_path, False)


def test_the_layers_for_a_gpu_or_an_arm_processor_give_the_same_vectors(encoder, monkeypatch):
    batch = [piece.ids for piece in encoder.network().cut(TEXTS)]
    expected = encoder.network().model.sentence_vectors(batch)
    monkeypatch.setattr("engines.encoding.layers._ONE_DNN", False)
    plain = load_network.__wrapped__(ENGLISH_ENCODER, context().models.folder(ENGLISH_ENCODER), False)
    assert plain.model.sentence_vectors(batch) == pytest.approx(expected, abs=1e-5)
