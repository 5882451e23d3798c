import numpy as np
import pytest

from engines.readability import english_readability, japanese_readability, syllables


def test_english_indices_match_a_worked_example():
    # 11 words, 2 sentences, 41 letters, 15 syllables; "beautiful" and "afternoon" are long and complex.
    found = english_readability(["The cat sat on the mat. It was a beautiful afternoon."])
    expected = {
        "fog": 0.4 * (5.5 + 100 * 2 / 11),
        "ari": 4.71 * 41 / 11 + 0.5 * 5.5 - 21.43,
        "flesch": 206.835 - 1.015 * 5.5 - 84.6 * 15 / 11,
        "flesch_kincaid": 0.39 * 5.5 + 11.8 * 15 / 11 - 15.59,
        "coleman_liau": 0.0588 * 4100 / 11 - 0.296 * 200 / 11 - 15.8,
        "smog": 1.043 * (2 * 30 / 2) ** 0.5 + 3.1291,
        "lix": 5.5 + 100 * 2 / 11,
    }
    assert {name: getattr(found, name)[0] for name in expected} == pytest.approx(expected)


def test_syllables_follow_the_dictionary():
    expected = {"make": 1, "table": 2, "walked": 1, "wanted": 2, "boxes": 2, "radio": 3, "education": 4}
    assert {word: syllables(word) for word in expected} == expected


def test_jreadability_matches_the_jreadability_package():
    texts = [
        "おはようございます！今日は天気がいいですね。",
        "都は子育て支援を拡充する。申請書を窓口に提出してください。",
    ]
    scores = japanese_readability(texts).jreadability
    assert scores == pytest.approx([6.438, 3.464444])


def test_a_text_without_words_has_no_index():
    assert np.isnan(english_readability(["", "?!"]).fog).all()
    assert np.isnan(japanese_readability([""]).jreadability).all()
