"""What a process keeps from one run never shows in the next."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from engines.text.lexicon import Lexicon
from tests.support import run

SOURCES = [
    "Purchase a very big hat (a red one) at the bazaar.",
    "申請書に氏名を記入し、3月5日までに提出してください。",
    "You must not utilise 3 rooms.",
    "2025",
]
ITEMS = {
    "source": SOURCES,
    "reference": ["Buy a hat.", "名前を書いてください。", "Do not use 3 rooms.", "2025"],
}
OUTPUTS = ["Buy a hat.", "名前を書いてください。", "Use 4 rooms.", "2026"]
IN_JAPANESE = {name: [*cells, *[cells[1]] * 4] for name, cells in ITEMS.items()}
FIRST_RUNS = {"rewriting": {"main": ITEMS}, "scoring": {"main": ITEMS | {"output": OUTPUTS}}}
CHANGES = {
    "a control": ("rewriting", {"settings": {"compression": "0.5"}}),
    "the level": ("rewriting", {"settings": {"level": "summary"}}),
    "a source": ("rewriting", {"main": ITEMS | {"source": ["Purchase a cap.", *SOURCES[1:]]}}),
    "a reference": ("rewriting", {"main": ITEMS | {"reference": ["Get a hat.", "書く。", "No.", ""]}}),
    "the usual language": ("rewriting", {"main": IN_JAPANESE}),
    "the user's rewrites": ("rewriting", {"rewrites": {"hard": ["hat", "氏名"], "easy": ["cap", "なまえ"]}}),
    "protected terms": ("rewriting", {"lexicon": Lexicon(["purchase", "氏名"])}),
    "an output": ("scoring", {"main": ITEMS | {"output": [*OUTPUTS[:2], "Do not use 3 rooms.", ""]}}),
    "terms checked as names": ("scoring", {"lexicon": Lexicon(["bazaar", "申請書"])}),
}


def tables(arguments):
    made = run("simplify", offline=True, **arguments).result.tables
    return {name: table.to_pydict() for name, table in made.items()}


@pytest.mark.parametrize("change", CHANGES)
def test_a_rerun_after_a_change_equals_a_run_in_a_new_process(change):
    job, changed = CHANGES[change]
    first, second = FIRST_RUNS[job], FIRST_RUNS[job] | changed
    before, after = tables(first), tables(second)
    with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
        assert after == new_process.submit(tables, second).result() != before
    assert tables(first) == before
