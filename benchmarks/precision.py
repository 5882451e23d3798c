"""How far bfloat16 moves the quality figures of the engines that use it. The most allowed is 0.005."""

from collections.abc import Iterator

from benchmarks.faq.running import CLUSTERED, RANKED, agreement, columns, found_labels, run
from benchmarks.goals import note_goal
from benchmarks.recommend.quality import FILES, Teaching
from benchmarks.timing import print_table, run_engine
from engines.encoding import ENGLISH_ENCODER
from engines.encoding.precision import Precision, number_format
from engines.recommend.metrics import MEASURES, measure

_REPORTED = ("hit_at_10", "ndcg_at_10")


def figures(precision: Precision) -> Iterator[tuple[str, float]]:
    for name in CLUSTERED:
        table = columns(name)
        labels = found_labels(run({"text": table["text"]}, precision=precision))
        yield f"faq: adjusted mutual information, {name}", agreement(table["intent"], labels)
    for name in RANKED:
        result = run(columns(name), rankers="typical,learned", precision=precision)
        for row in result.tables["evaluation"].to_pylist()[:2]:
            yield f"faq: {row['ranker']}, {name}", row["adjusted_ndcg"]
    data = Teaching()
    for method in ("best", "similarity"):
        suggested = data.suggestions({name: FILES[name] for name in ("posts", "tags")}, method, precision)
        means = measure(data.scores(suggested), data.truth).mean(axis=0)
        yield from ((f"recommend: {method}, {name}", means[MEASURES.index(name)]) for name in _REPORTED)
    for row in run_engine("recommend", FILES, precision=precision).result.tables["evaluation"].to_pylist():
        if row["method"] == "best":
            yield from ((f"recommend: best, unseen {row['split']}, {name}", row[name]) for name in _REPORTED)


def main() -> None:
    if number_format(ENGLISH_ENCODER, Precision.AUTOMATIC) == Precision.FLOAT32:
        print("This processor always encodes in float32.\n")
        return
    full, half = dict(figures(Precision.FLOAT32)), dict(figures(Precision.AUTOMATIC))
    note_goal(
        "Largest change of a quality figure in bfloat16", max(abs(half[k] - full[k]) for k in full), 0.005, ""
    )
    print_table(("Figure", "float32", "bfloat16"), [(k, f"{full[k]:.4f}", f"{half[k]:.4f}") for k in full])


if __name__ == "__main__":
    main()
