"""A project from the first release. Every later one must open it, with no source file and no model."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app.comparison import compare
from app.project.history import changed_from_defaults
from app.project.store import Store
from app.report import report_html
from app.runs import export, revise
from resources.translation import set_language
from tests.engines.test_contract import check_panel, check_views
from tests.support import context

ENGINES = ["summary", "gec", "faq", "recommend", "simplify"]


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    copy = shutil.copy(Path(__file__).with_name("format_1.kotoscope"), tmp_path_factory.mktemp("fixture"))
    with closing(Store(Path(copy))) as store:
        return store.load()


def test_it_holds_runs_names_word_lists_and_edits(contents):
    assert [contents.names[each.id] for each in contents.records] == [f"{name} の見本" for name in ENGINES]
    assert contents.lexicon.synonyms == (("パソコン", "PC"),)
    assert contents.decisions["summary"] and contents.decisions["faq"] and list(contents.setups) == ENGINES


@pytest.mark.parametrize("name", ENGINES)
def test_every_view_example_and_export_of_a_stored_run_works(contents, name):
    record, decisions = contents.records[ENGINES.index(name)], contents.decisions[name]
    for page in record.result.pages:
        check_views(record, [*page.views, *filter(None, [page.table])], page.table)
    for query in record.result.examples:
        check_panel(record, query)
    for file in record.result.exports:
        assert export(context(offline=True), record, file.name, decisions)
    for language in ("en", "ja"):
        set_language(language)
        assert "<table" in report_html(context(offline=True), record, decisions)
    revised = revise(context(offline=True), record, decisions) or record
    assert set(compare(record, revised).tables["measures"]["changed"].to_pylist()) == {0}


@pytest.mark.parametrize("name", ["faq", "recommend"])
def test_a_run_from_before_the_precision_setting_is_repeated_in_float32(contents, name):
    record = contents.records[ENGINES.index(name)]
    assert record.run.settings.precision == changed_from_defaults(record)["precision"] == "float32"
