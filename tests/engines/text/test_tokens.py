import shutil
import unicodedata

import MeCab
import pytest
import unidic_lite
from hypothesis import given
from hypothesis import strategies as st

from engines.errors import InputError
from engines.text.japanese import analyse
from engines.text.normal import fold
from engines.text.segments import in_blocks
from engines.text.tokens import Punctuation, Tokeniser
from engines.text.units import Unit

SENTENCE = "東京都は被災地の支援を行うことにした。"
pieces = [
    "東京",
    "を",
    "走った",
    "Cats",
    " ",
    "\n",
    "\x00",
    "。",
    "ｶﾞｽ",
    "①",
    "𠮷",
    "😀",
    "меры",
    "か\u3099",
    "ＡＢ",
    "\u3000",
]
texts = st.lists(st.sampled_from(pieces), max_size=12).map("".join)


def forms(text, unit=Unit.SURFACE, **options):
    return Tokeniser(unit, **options).ids([text]).forms(0)


def test_japanese_surfaces_are_mecabs():
    expected = MeCab.Tagger("-Owakati").parse(SENTENCE).split()
    assert forms(SENTENCE, punctuation=Punctuation.JAPANESE) == expected
    assert forms(SENTENCE) == expected[:-1]


def test_content_words_leave_out_particles_and_light_verbs():
    assert forms(SENTENCE, Unit.CONTENT) == ["トウキョウ", "都", "被災", "地", "支援", "行う", "事"]
    assert forms("The cats were running to it.", Unit.CONTENT) == ["cat", "run"]


def test_spellings_give_a_lexeme_as_the_texts_write_it():
    counted = Tokeniser().ids(["東京"])
    assert (counted.forms(0), counted.spellings[counted[0][0]]) == (["トウキョウ"], "東京")


def test_case_width_and_decomposition_do_not_count_unless_asked():
    assert forms("ＡＢＣ Straße") == forms("abc STRASSE")
    assert forms(unicodedata.normalize("NFD", "ガス代がない")) == forms("ｶﾞｽ代がない")
    assert forms("ＡＢＣ Def", folded=False) == forms("ＡＢＣ Def", Unit.WHITESPACE) == ["ＡＢＣ", "Def"]


@pytest.mark.parametrize("unit", [Unit.SURFACE, Unit.LEMMA, Unit.CONTENT])
def test_no_script_is_discarded_even_inside_japanese(unit):
    assert forms("новые 정책", unit) == ["новые", "정책"]
    assert {"новые", "정책"} <= set(forms("これは новые と 정책 です", unit))


def test_text_after_a_nul_and_beyond_mecabs_reach_is_kept():
    assert forms("猫\x00犬") == ["猫", "犬"]
    text = "猫が走る。 " * 3000
    tokens = Tokeniser(Unit.SURFACE).tokens(text)
    assert len(tokens) == 9000
    assert all(text[token.start : token.end] == token.form for token in tokens)


@given(texts)
def test_a_tokens_span_holds_it_in_the_users_own_text(text):
    for token in Tokeniser(Unit.SURFACE, punctuation=Punctuation.KEEP).tokens(text):
        assert fold(token.form) in fold(text[token.start : token.end])


@given(st.lists(texts, max_size=6), st.sampled_from(Unit))
def test_a_texts_tokens_do_not_depend_on_the_other_rows(many, unit):
    together = Tokeniser(unit).ids(many)
    assert [together.forms(at) for at in range(len(many))] == [forms(text, unit) for text in many]


@given(st.lists(st.one_of(texts, st.text("aAßİΣς \u0301\u0345.")), max_size=4))
def test_a_bare_count_gives_the_same_forms_and_places(many):
    full, bare = (
        Tokeniser(Unit.SURFACE, punctuation=Punctuation.JAPANESE, bare=each) for each in (False, True)
    )
    for text in many:
        assert [token[:3] for token in bare.tokens(text)] == [token[:3] for token in full.tokens(text)]


def test_morphemes_have_readings_and_places_in_the_original():
    gas, cost = analyse(["ｶﾞｽ料金"])[0]
    assert (gas.start, gas.end, gas.surface, cost.start, cost.reading) == (0, 3, "ガス", 3, "リョウキン")


def test_a_dictionary_may_be_in_a_folder_with_a_space(tmp_path):
    folder = tmp_path / "my 辞書"
    shutil.copytree(
        unidic_lite.DICDIR, folder, copy_function=lambda source, to: type(folder)(to).symlink_to(source)
    )
    assert forms(SENTENCE, Unit.LEMMA, dictionary=str(folder)) == forms(SENTENCE, Unit.LEMMA)


def test_a_folder_without_a_dictionary_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a MeCab dictionary"):
        forms(SENTENCE, dictionary=str(tmp_path))


@pytest.mark.parametrize("size", ["engines.text.segments._BLOCK", "engines.text.mecab._TEXTS_PER_TASK"])
def test_japanese_cut_in_blocks_or_on_several_cores_gives_the_same_tokens(monkeypatch, size):
    texts = ["猫が走った。", "犬も走る", "東京の猫", "鳥が飛ぶ", "猫"]
    whole = Tokeniser().ids(texts)
    monkeypatch.setattr(size, 2)
    blocked = Tokeniser().count(in_blocks(Tokeniser().segment, texts))
    assert [blocked.forms(at) for at in range(5)] == [whole.forms(at) for at in range(5)]
    assert blocked.segments.starts.tolist() == whole.segments.starts.tolist()
