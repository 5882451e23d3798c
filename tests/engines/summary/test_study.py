import numpy as np
import pandas as pd
import pytest
from scipy import stats

from app.files import read_corpus
from app.files.source import Source
from app.runs import Request, execute, revise
from engines.errors import InputError
from engines.rating.ratings import Question
from engines.summary.study import corpus_of
from resources import FOLDER
from tests.engines.test_contract import check_views
from tests.support import context, run, shared

NEWS = FOLDER / "samples" / "summary" / "news_en.csv"
LEAD = "rouge_1_f_surface"
TESTS = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


def tables(record):
    return {name: table.to_pandas() for name, table in record.result.tables.items()}


def news(**changes):
    return {**pd.read_csv(NEWS).to_dict("list"), **changes}


def correlation(found, metric, level):
    return found["correlations"].set_index(["metric", "level"]).loc[metric, level]


@pytest.fixture(scope="module")
def realsumm():
    return tables(run("summary", shared("summary/realsumm_en.csv")))


@pytest.fixture(scope="module")
def sample():
    return tables(run("summary", NEWS))


def test_rouge_2_recall_ranks_realsumm_systems_as_people_do(realsumm):
    assert correlation(realsumm, "rouge_2_recall_surface", "system").pearson == pytest.approx(
        0.962, abs=0.002
    )


def test_content_words_agree_with_people_on_jsts_and_the_scatter_leads():
    record = run("summary", shared("summary/jsts_ja_valid.csv"))
    assert correlation(tables(record), "rouge_1_f_content", "item").pearson == pytest.approx(0.70, abs=0.015)
    assert str(record.result.pages[0].title) == "Score and rating"


@pytest.mark.parametrize("name", TESTS)
def test_every_level_matches_scipy(sample, name):
    scores, test = sample["scores"], TESTS[name]
    means = scores.groupby("system")[[LEAD, "rating"]].mean()
    expected = {
        "item": test(scores[LEAD], scores.rating)[0],
        "document": np.mean([test(each[LEAD], each.rating)[0] for _, each in scores.groupby("id")]),
        "system": test(means[LEAD], means.rating)[0],
    }
    assert {level: correlation(sample, LEAD, level)[name] for level in expected} == pytest.approx(expected)


def test_intervals_are_those_of_a_plain_bootstrap(realsumm):
    metric, rating = (
        realsumm["scores"].pivot(index="id", columns="system", values=name).to_numpy()
        for name in (LEAD, "human_litepyramid_recall")
    )
    each_document, random = stats.pearsonr(metric, rating, axis=1).statistic, np.random.default_rng(5)
    resampled = {"item": [], "document": [], "system": []}
    for _ in range(2000):
        documents, systems = random.integers(100, size=100), random.integers(24, size=24)
        x, y = metric[documents], rating[documents]
        resampled["item"].append(np.corrcoef(x.ravel(), y.ravel())[0, 1])
        resampled["document"].append(np.nanmean(each_document[documents]))
        resampled["system"].append(np.corrcoef(x.mean(axis=0)[systems], y.mean(axis=0)[systems])[0, 1])
    for level, values in resampled.items():
        low, high = np.percentile(values, (2.5, 97.5))
        found = correlation(realsumm, LEAD, level)
        assert (found.low, found.high) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_a_clear_gap_between_metrics_is_found_and_the_best_ties_with_itself(realsumm):
    tests = realsumm["metric_tests"].set_index(["level", "metric"])
    for level in ("item", "document", "system"):
        assert tests.loc[level, "rouge_4_precision_surface"].p_permutation < 0.01
        assert tests.loc[level, tests.loc[level].best.iloc[0]].p_permutation == 1
    assert tests.loc["system", "rouge_4_precision_surface"].p_williams < 0.01
    assert tests.loc["system", "rouge_2_recall_surface"].p_williams > 0.05


def test_systems_have_plain_means_and_corrected_paired_tests(sample):
    by_system = sample["scores"].pivot(index="id", columns="system", values=LEAD)
    systems = sample["systems"].set_index("system")
    assert systems[LEAD].to_dict() == pytest.approx(by_system.mean().to_dict())
    assert systems[LEAD].is_monotonic_decreasing
    assert (systems[f"{LEAD}_low"] < systems[LEAD]).all() and (systems[LEAD] < systems[f"{LEAD}_high"]).all()
    for pair in sample["differences"].itertuples():
        assert pair.p == pytest.approx(stats.ttest_rel(by_system[pair.system], by_system[pair.other]).pvalue)
    assert sample["differences"].p_holm.min() == pytest.approx(10 * sample["differences"].p.min())


def test_too_few_systems_are_said_to_be_too_few():
    assert "too few systems" in str(*run("summary", NEWS).result.warnings)


def test_empty_candidates_score_zero_and_rows_without_a_reference_stay_unscored():
    rows = {"candidate": ["猫が寝る。", "", "。。", "猫"], "reference": ["猫が寝る。"] * 3 + [" "]}
    record = run("summary", rows, settings={"metrics": "rouge,chrf,bleu,tfidf"})
    scores = record.result.tables["scores"].to_pydict()
    assert scores["flag"] == ["", "empty_candidate", "empty_candidate", "no_reference"]
    assert scores[LEAD] == scores["chrf"] == scores["tfidf"] == [1, 0, 0, None]
    assert record.result.tables["systems"][LEAD].to_pylist() == [1 / 3]
    assert [str(each).rpartition(": ")[2] for each in record.result.warnings] == ["3, 4.", "5."]


def test_sentences_roll_up_into_dialogs():
    rows = news(group=[f"dialog-{min(at // 5, 3 + at // 20)}" for at in range(60)])
    found = tables(run("summary", rows))
    dialogs = found["scores"].groupby(["group", "system"])[[LEAD, "rating"]].mean()
    assert found["groups"].set_index(["group", "system"])[LEAD].to_dict() == pytest.approx(
        dialogs[LEAD].to_dict()
    )
    for level, means in (("group", dialogs), ("group_system", dialogs.groupby("system").mean())):
        assert correlation(found, LEAD, level).pearson == pytest.approx(means[LEAD].corr(means.rating))


def test_each_rating_column_is_correlated_over_its_own_rated_rows():
    partial = [str(at % 4) if at % 3 else "" for at in range(60)]
    found = tables(run("summary", news(rating_2=partial)))
    row = found["correlations"].set_index(["rating", "metric", "level"]).loc["rating_2", LEAD, "item"]
    assert (row.n, row.pearson) == (40, pytest.approx(found["scores"][LEAD].corr(found["scores"].rating_2)))


def test_scores_break_down_by_length_and_by_any_column(sample):
    breakdown = sample["breakdown"].set_index(["by", "bucket"])
    by_topic = sample["scores"][LEAD].groupby(news()["topic"]).mean()
    assert breakdown.loc["topic"]["mean"].to_dict() == pytest.approx(by_topic.to_dict())
    lengths = sample["scores"].candidate.str.len()
    for bucket, row in breakdown.loc["candidate_length"].iterrows():
        assert row["mean"] == pytest.approx(
            sample["scores"][LEAD][lengths.between(*map(int, bucket.split("–")))].mean()
        )


def test_a_documents_own_ratings_never_reach_its_fitted_scores():
    before = tables(run("summary", news(), settings={"metrics": "fitted"}))["scores"].fitted
    changed = news(rating=[1, 5, 1, 5, 5, *news()["rating"][5:]])
    after = tables(run("summary", changed, settings={"metrics": "fitted"}))["scores"].fitted
    assert after[:5].tolist() == before[:5].tolist()
    assert not np.allclose(after[5:], before[5:])


def test_fitting_noise_finds_no_agreement():
    rows = pd.read_csv(shared("summary/realsumm_en.csv"), nrows=600)
    rows["human_litepyramid_recall"] = np.random.default_rng(0).random(600)
    found = tables(run("summary", rows.to_dict("list"), settings={"metrics": "fitted"}))
    assert correlation(found, "fitted", "item").pearson < 0.1


def test_ratings_from_the_pane_rank_the_metrics_just_as_a_column_would():
    settings, rows = {"metrics": "rouge,fitted"}, news()
    ratings = rows.pop("rating")
    unrated = run("summary", rows, settings=settings)
    assert "needs at least" in str(*unrated.result.warnings)
    keys = corpus_of(unrated.run.inputs["items"]).examples.keys
    decisions = [
        Question(key, "overall", "1to5", "").answer(str(each))
        for key, each in zip(keys, ratings, strict=True)
    ]
    revised = revise(context(offline=True), unrated, tuple(decisions))
    expected = run("summary", NEWS, settings=settings).result
    assert revised.result.tables["correlations"]["pearson"] == expected.tables["correlations"]["pearson"]
    assert revised.result.warnings == expected.warnings
    check_views(revised, revised.result.pages[-1].views)
    assert run("summary", rows, settings=settings, decisions=decisions).result.tables == revised.result.tables


def test_a_rating_column_cannot_overwrite_a_score():
    scores = tables(run("summary", news(length=[1, 2] * 30), roles={"rating": ["length"]}))["scores"]
    assert scores.length.min() > 2 == scores.length_rating.max()


@pytest.mark.parametrize("name", ["rank_by", "main_rating"])
def test_a_misspelt_column_is_refused(name):
    with pytest.raises(InputError, match=f"{name} is .nothing."):
        run("summary", NEWS, settings={name: "nothing"})


def test_a_rerun_with_the_other_decimal_mark_reads_the_ratings_again(tmp_path):
    (path := tmp_path / "rated.csv").write_text('candidate,reference,rating\na b,a c,"1,250"\n')
    roles = {"items": {role: [role] for role in ("candidate", "reference", "rating")}}
    for mark, rating in (("comma", 1.25), ("point", 1250)):
        corpora = {"items": read_corpus(Source(str(path), decimal=mark))}
        result = execute(context(), Request("summary", corpora, roles, {})).result
        assert result.tables["scores"]["rating"].to_pylist() == [rating]
