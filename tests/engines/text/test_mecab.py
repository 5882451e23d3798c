import MeCab
import unidic_lite
from hypothesis import given
from hypothesis import strategies as st

from engines.text.japanese import analyse

TAGGER = MeCab.Tagger()
PARTS = [
    "東京",
    "の",
    "猫",
    "が",
    "走っ",
    "た",
    "ヌルポガッ",
    "abc",
    "12",
    "😀",
    "𠮷",
    " ",
    "。",
    ",",
    '"',
    "*",
]


def printed_by_mecab(text):
    """In unidic-lite's own output format: surface, pronunciation, lemma's reading, lemma, part of speech."""
    rows = (line.split("\t") for line in TAGGER.parse(text).split("\n")[:-2])
    return [(surface, lemma, pos) for surface, _, _, lemma, pos, *_ in rows]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=12).map("".join), max_size=4))
def test_words_are_those_that_mecab_prints(texts):
    assert TAGGER.dictionary_info().filename.startswith(unidic_lite.DICDIR)
    for text, morphemes in zip(texts, analyse(texts, normalised=False), strict=True):
        assert [(each.surface, each.lemma, each.pos) for each in morphemes] == printed_by_mecab(text)
        assert all(text[each.start : each.end] == each.surface for each in morphemes)


def test_places_hold_across_the_pieces_of_a_long_text_and_after_a_nul():
    text = "𠮷田の猫が走った。  \0犬も " * 900
    morphemes = analyse(["", text, " "], normalised=False)[1]
    assert "".join(text[each.start : each.end] for each in morphemes) == "𠮷田の猫が走った。犬も" * 900
    assert all(text[each.start : each.end] == each.surface for each in morphemes)
