import re

import pytest

from app.runs import inspect, revise
from engines.encoding import ENGLISH_ENCODER
from engines.errors import InputError
from engines.simplify.items import read_pairs
from engines.simplify.sentence import read_all, word_counts
from engines.text.language import Language
from engines.views import Buttons, MarkedText, Query, Tone
from tests.engines.test_contract import flatten
from tests.support import context, need_model, run


def result(columns, **options):
    return run("simplify", columns, offline=True, **options).result


def test_every_row_comes_back_in_order_with_its_layout():
    sources = ["Purchase a hat.\n\nWe will notify you.", "", "氏名を記入する。", "Purchase a hat.", "   "]
    outputs = result({"source": sources}).tables["outputs"]
    assert outputs["output"].to_pylist() == [
        "Buy a hat.\n\nWe will tell you.",
        "",
        "名前を書きます。",
        "Buy a hat.",
        "   ",
    ]
    assert set(outputs["changed_facts"].to_pylist()) == {""}
    assert outputs["compression_ratio"].to_pylist()[:2] == [1.0, None]


def test_loaded_outputs_are_checked_for_facts():
    made = result({"source": ["Pay $5.", "Pay $5."], "output": ["Pay $6.", "Pay five dollars."]})
    assert made.tables["outputs"]["changed_facts"].to_pylist() == ["amount changed: $5 → $6", ""]
    assert made.figures["facts_changed"] == 0.5 and "sari" not in made.figures


def test_a_sentence_whose_only_rewrite_changes_a_fact_is_kept_and_named():
    made = result(
        {"source": ["Fine.", "It costs five coins."]}, rewrites={"hard": ["five"], "easy": ["some"]}
    )
    assert made.tables["outputs"]["note"].to_pylist() == ["", "kept_for_facts"]
    assert "would have changed a fact (rows 3)" in str(made.warnings[0])


def test_a_system_named_copy_that_is_no_copy_does_not_replace_the_baseline():
    made = result({"source": ["a b c d"], "output": ["a b"], "reference": ["a b"], "system": ["copy"]})
    assert made.tables["systems"]["system"].to_pylist() == ["copy", "copy (baseline)"]


def test_references_are_matched_by_id_and_rows_without_any_are_named():
    items = {"id": ["x", "y"], "source": ["a b c d e", "f g h i"], "output": ["a b c d", "f"]}
    made = result(
        items, references={"id": ["z", "x"], "reference_1": ["q", "a b c d"], "reference_2": ["", ""]}
    )
    assert made.tables["outputs"]["bleu"].to_pylist() == [pytest.approx(100), None]
    assert made.figures["bleu"] == pytest.approx(100) and "(rows 3)" in str(made.warnings[0])


def test_the_example_shows_whether_the_references_agree():
    record = run(
        "simplify",
        {"source": ["big old dog"], "output": ["large dog"], "reference": ["large old dog"]},
        offline=True,
    )
    query = Query("example", 0, record.result.tables["outputs"].to_pylist()[0])
    texts = [view for view in flatten(inspect(context(), record, query, ())) if isinstance(view, MarkedText)]
    tones = [{view.text[mark.start : mark.end]: mark.tone for mark in view.marks} for view in texts[:4]]
    assert tones == [
        {"big": Tone.REMOVED, "old": Tone.REMOVED},
        {"large": Tone.ADDED},
        {"big": Tone.GOOD, "old": Tone.WARNING, "dog": Tone.GOOD},
        {"large": Tone.GOOD},
    ]


def test_meaning_kept_ranks_a_paraphrase_above_another_topic_and_says_when_its_model_is_missing():
    columns = {"source": ["Purchase a ticket."] * 2, "output": ["Buy a ticket.", "The cat sleeps."]}
    assert result(columns).missing_models == [ENGLISH_ENCODER]
    assert "meaning" not in result(columns).figures
    need_model(ENGLISH_ENCODER)
    close, far = run("simplify", columns).result.tables["outputs"]["meaning"].to_pylist()
    assert close > 0.8 > 0.3 > far


def test_a_rating_reaches_the_outputs_table():
    record = run("simplify", {"source": ["Purchase a hat."]}, offline=True)
    buttons = next(
        view for view in flatten(inspect(context(), record, Query("rating"), ())) if isinstance(view, Buttons)
    )
    tables = revise(context(), record, tuple(buttons.actions[0].decisions)).result.tables
    assert tables["outputs"]["rated_overall"].to_pylist() == tables["ratings"]["value"].to_pylist()


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"source": ["a"]}, {"settings": {"model": "edits"}}, "needs training pairs"),
        ({"source": ["a"]}, {"settings": {"level": "easy"}}, "literal, free, summary"),
        ({"source": ["a"]}, {"settings": {"trained": "absent"}}, 'no trained model "absent"'),
        ({"source": ["a"]}, {"train": {"source": ["a"], "target": ["b"]}}, "at least 10"),
        ({"source": ["a"]}, {"train": {"source": ["猫です"], "target": ["猫だ"]}}, "different languages"),
        ({"source": ["a"]}, {"references": {"id": ["1"], "reference": ["b"]}}, "needs an ID column"),
        ({"source": ["a"]}, {"rewrites": {"hard": ["a"], "easy": [""]}}, "row 2"),
        ({"source": ["a", "a" * 20_001]}, {}, "row 3: the text has 20,001"),
    ],
)
def test_bad_input_is_refused_with_the_way_out(columns, options, message):
    with pytest.raises(InputError, match=message):
        result(columns, **options)


@pytest.mark.parametrize(
    ("language", "word", "wide"), [(Language.ENGLISH, "cat ", ". "), (Language.JAPANESE, "猫 ", "㈱")]
)
def test_words_are_counted_as_they_are_read(language, word, wide):
    texts = ["", " ", "\x01", word * 129, wide * 50, "It's 3.5 km, isn't it?", "３月５日（水）です。"]
    read = read_all(texts, [language] * len(texts))
    assert word_counts(texts, language) == [len(sentence.words) for sentence in read]
    assert word_counts(texts, language)[3] == 129 and word_counts([], language) == []


@pytest.mark.parametrize("word", ["cat ", "猫 "])
def test_training_pairs_with_an_empty_or_overlong_side_are_left_out_and_named(word):
    sides = {"source": [word * 128, word * 129, word, word], "target": [word, word, " ", "1"]}
    record = run("simplify", {"source": [word], "output": [word]}, train=sides, offline=True)
    pairs, (warning,) = read_pairs(record.request.inputs["train"])
    assert pairs.targets == [word.strip(), "1"] and re.search(r"\(rows 3\D+4\)", str(warning))
