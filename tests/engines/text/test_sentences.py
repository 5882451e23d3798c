import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.text.sentences import sentence_spans


def split_sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["雨が降った。", "傘はない！", "どうする？"],
        ["彼は「行く。すぐ戻る。」と言った。", "本当だ。"],
        ["値は３．５です．", "次です．"],
        ["Dr. Lee paid $3.50 in the U.S. capital. ", "Was it fair? ", '"No." ', "It was not."],
        ["1. Open the lid\n", "2. Pour"],
        ["the cat sat . ", "it slept ."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences("".join(sentences)) == [each.strip() for each in sentences]


@given(st.text("aA1 .。!「」\n語", max_size=40))
def test_sentences_cover_all_but_the_spaces_in_order(text):
    joined = "".join(text[start:end] for start, end in sentence_spans(text))
    assert "".join(joined.split()) == "".join(text.split())


def test_a_very_long_run_of_dots_is_one_sentence():
    assert split_sentences(text := "." * 300_000 + "a") == [text]
