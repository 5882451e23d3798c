"""Against gec-metrics and the published figures, on SEEDA."""

import sys
from functools import cache
from importlib.util import find_spec

import numpy as np
import pytest

from benchmarks.csv_files import read_rows
from benchmarks.gec import seeda
from benchmarks.gec.peers import PlainUot, gec_metric
from benchmarks.timing import run_engine
from engines.berts import ENGLISH_BERT
from engines.encoding import ENGLISH_ENCODER
from engines.gec.stored import load_edited
from tests.support import context, need_model, shared

PUBLISHED_CLEME = {
    "official": (0.910, 0.930),
    "ten": (0.932, 0.937),
    "expert_fluency": (-0.043, 0.297),
    "crowd_fluency": (0.473, 0.653),
}
each_setting = pytest.mark.parametrize("references", seeda.SYSTEMS)


@pytest.fixture(autouse=True)
def data():
    shared("gec")


@cache
def result_of(references, metrics, edits="errant"):
    if "errant" in metrics and edits == "errant":
        pytest.importorskip("en_core_web_sm")
    return run_engine("gec", seeda.files(references), metrics=metrics, edits=edits, units="whitespace").result


def few_sentences(folder, ids):
    if not ("gec_metrics" in sys.modules or find_spec("gec_metrics")):
        pytest.skip("gec-metrics is not installed: see benchmarks/requirements/gec.txt")
    pytest.importorskip("en_core_web_sm")
    return seeda.subset(seeda.files("official", people=False), ids, folder)


@each_setting
@pytest.mark.parametrize("metrics", ["gleu,green", "errant,cleme"])
def test_scores_are_those_of_gec_metrics(references, metrics):
    tables = result_of(references, metrics).tables
    for table, file in (("scores", "sentences"), ("systems", "systems")):
        rows = [
            row for row in read_rows(shared(f"gec/expected_{file}.csv")) if row["references"] == references
        ]
        assert tables[table]["system"].to_pylist() == [row["system"] for row in rows]
        for name in set(rows[0]) & {
            metric + end for metric in metrics.split(",") for end in ("", "_trueskill")
        }:
            # Rounding decides whether two scores that are equal on paper draw.
            tolerance = 5e-4 if name.endswith("trueskill") else 1e-5
            expected = [float(row[name]) for row in rows]
            np.testing.assert_allclose(tables[table][name], expected, atol=tolerance, rtol=0, err_msg=name)


@each_setting
def test_cleme_correlates_as_published(references):
    figures = result_of(references, "errant,cleme").figures
    found = (figures["cleme_trueskill_pearson"], figures["cleme_trueskill_spearman"])
    assert found == pytest.approx(PUBLISHED_CLEME[references], abs=0.03)


def edits_of(result):
    count = result.private["stored_corrections"].num_rows
    return [load_edited(result.private, number) for number in range(count)]


def test_the_builtin_aligner_finds_nine_in_ten_of_errants_spans():
    both = (edits_of(result_of("crowd_fluency", "errant,cleme", each)) for each in ("errant", "builtin"))
    found = [
        edit[:2] in {own[:2] for own in ours.edits}
        for theirs, ours in zip(*both, strict=True)
        for edit in theirs.edits
    ]
    assert np.mean(found) >= 0.9


def test_edits_and_types_are_those_of_the_errant_package():
    errant = pytest.importorskip("errant")
    sample, annotator = edits_of(result_of("crowd_fluency", "errant,cleme"))[::10], errant.load("en")
    for edited in sample:
        expected = annotator.annotate(*(annotator.parse(each.text) for each in edited.correction))
        assert [(*e.key, e.type) for e in edited.edits] == [
            (e.o_start, e.o_end, e.c_str, e.type) for e in expected
        ]


def test_the_papers_convention_equals_a_plain_loop_over_pot(tmp_path):
    paths = few_sentences(tmp_path, {"11", "28"})
    plain = PlainUot(context().models.folder(need_model(ENGLISH_ENCODER)))
    sources, systems, references = seeda.as_lists(paths)
    expected = [
        plain.score(source, own[at], [each[at] for each in references])
        for at, source in enumerate(sources)
        for own in systems
    ]
    record = run_engine("gec", paths, metrics="uot", convention="paper", edits="errant", units="whitespace")
    np.testing.assert_allclose(record.result.tables["scores"]["uot"], expected, atol=1e-4)
    assert "convention:paper|beta:0.5|scale:none" in record.signature


def test_pt_errant_is_that_of_gec_metrics(tmp_path):
    paths = few_sentences(tmp_path, {"11", "229"})
    pytest.importorskip("bert_score")
    folder = context().models.folder(need_model(ENGLISH_BERT))
    peer_class = gec_metric("pt_errant")
    from bert_score import __path__ as package
    from gec_metrics.metrics.bertscore import BertScore

    baseline = f"{package[0]}/rescale_baseline/en/bert-base-uncased.tsv"
    weights = BertScore.Config(model_type=str(folder), num_layers=9, baseline_path=baseline)
    peer = peer_class(peer_class.Config(weight_model_config=weights))
    sources, systems, references = seeda.as_lists(paths)
    tables = run_engine("gec", paths, metrics="pt_errant", edits="errant", units="whitespace").result.tables
    ours = np.reshape(tables["scores"]["pt_errant"], (len(sources), -1)).T
    for at in (0, 2, 5):
        np.testing.assert_allclose(ours[at], peer.score_sentence(sources, systems[at], references), atol=1e-4)
    assert len(set(ours.ravel())) > 4
    corpus = peer.score_corpus(sources, systems[0], references)
    assert tables["systems"]["pt_errant"][0].as_py() == pytest.approx(corpus, abs=1e-4)
