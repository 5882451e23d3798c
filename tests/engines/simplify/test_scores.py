import csv
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from benchmarks.simplify.peers import counter_sari
from engines.simplify.items import Items
from engines.simplify.scoring.features import FEATURES, Yardstick
from engines.simplify.scoring.overlap import bleu, overlap_statistics, sari
from engines.simplify.scoring.rows import triples_of
from engines.simplify.scoring.tokens import score_tokens
from engines.text.language import Language
from tests.support import run, shared

SCORES = ("sari", "sari_add", "sari_keep", "sari_delete", "bleu")
texts = st.lists(st.sampled_from(["a", "b", "c", "D", "d", ",", "1.5"]), max_size=9).map(" ".join)


def rows_of(name):
    with shared(f"simplify/{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def check_against_easse(record, data):
    ours = {row["system"]: row for row in record.result.tables["systems"].to_pylist()}
    expected = [row for row in rows_of("expected_scores") if row["data"] == data]
    assert sorted(ours) == sorted(row["system"] for row in expected)
    for row in expected:
        assert [ours[row["system"]][name] for name in SCORES] == pytest.approx(
            [float(row[name]) for name in SCORES], abs=1e-3
        )


def test_english_scores_match_easse_and_sacrebleu():
    outputs, references = shared("simplify/asset_outputs.csv"), shared("simplify/asset_test.csv")
    check_against_easse(run("simplify", outputs, references=references, offline=True), "asset")


def test_japanese_scores_match_easse_and_the_copy_baseline_is_added():
    rows = rows_of("matcha_valid")
    columns = {name: [row[name] for row in rows] for name in ("source", "reference")}
    columns |= {
        "output": [text[: len(text) // 2] for text in columns["source"]],
        "system": ["first_half"] * len(rows),
    }
    check_against_easse(run("simplify", columns, offline=True), "matcha")


@given(st.lists(st.tuples(texts, texts, st.tuples(texts, texts)), min_size=1, max_size=4))
def test_any_corpus_scores_as_the_definition_and_sacrebleu_do(rows):
    sources, outputs, references = zip(*rows, strict=True)
    blank = [""] * len(rows)
    items = Items(sources, blank, blank, references, blank, outputs, Language.ENGLISH)
    sums = overlap_statistics(triples_of(items)).sum(axis=0)
    assert sari(sums) == pytest.approx(counter_sari(sources, outputs, references))
    peer = BLEU(lowercase=True, force=True).corpus_score(outputs, list(zip(*references, strict=True)))
    assert bleu(sums) == pytest.approx(peer.score, abs=1e-6)


@given(st.text("aB1 .,-'(&;\né", max_size=30))
def test_tokens_are_those_of_13a(text):
    tokens = score_tokens([text], np.array([False]))
    assert [tokens.words[at].surface for at in tokens.ids] == Tokenizer13a()(text.lower()).split()


def test_features_count_words():
    measured = Yardstick(["we", "purchase", "numerous", "items"], Language.ENGLISH)(["we", "buy", "things"])
    assert (measured.compression, measured.edit_distance) == (0.75, 3)
    assert measured.word_rank < 1
    assert math.isnan(Yardstick([], Language.ENGLISH)(["a"]).compression)


def test_buckets_start_where_the_papers_do_and_are_clamped():
    compression, distance, rank = FEATURES
    assert [compression.bucket(value) for value in (0, 0.26, 0.27, 1, 9)] == [0, 0, 1, 4, 9]
    assert [distance.bucket(value) for value in (0, 2, 3, 99)] == [0, 0, 1, 9]
    assert [rank.bucket(value) for value in (0.5, 0.97, 1.0, 2)] == [0, 1, 2, 9]
    assert all(each.bucket(each.middle(at)) == at for each in FEATURES for at in range(10))
