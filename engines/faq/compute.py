"""From enquiries to clusters and scores. `presentation` applies the user's edits to those."""

from functools import partial

import numpy as np
import pyarrow as pa

from engines.arrays import IntArray
from engines.context import Context
from engines.errors import MissingModelError
from engines.faq import Settings
from engines.faq.clustering import by_size, find_clusters
from engines.faq.documents import Documents, messages, read_documents
from engines.faq.draft import Draft
from engines.faq.evaluation import evaluate
from engines.faq.method import describe_method, signature
from engines.faq.presentation import present
from engines.faq.rankers import Rankers, Scores
from engines.faq.space import Space, choose_space
from engines.faq.stored import Stored, packed_vectors
from engines.faq.terms import top_terms, vocabulary_table
from engines.faq.topic_map import map_table
from engines.missing import number_column
from engines.result import Result, Run
from engines.rows import Inputs, Rows
from resources.translation import Text, tr


def compute(inputs: Inputs, settings: Settings, context: Context) -> Result:
    unedited = _analyse(inputs["documents"], settings, context)
    pa.default_memory_pool().release_unused()
    return revise(Run(inputs, settings, unedited), context)


def revise(run: Run, context: Context) -> Result:
    return present(Draft.of(Stored(run, context.lexicon), context.decisions))


def _analyse(rows: Rows, settings: Settings, context: Context) -> Result:
    """Everything that does not depend on the user's edits."""
    documents = read_documents(rows, settings.set_aside, context)
    space = choose_space(documents, settings, context)
    labels, names = (
        _given_clusters(documents) if "cluster" in documents.source else _find_clusters(space, settings)
    )

    scores, evaluation, judged = _rank(space, labels, names, settings)
    context.progress(tr("Naming topics"))
    return Result(
        headline=(),
        figures={"judged_clusters": judged, "unjudged_clusters": int(labels.max()) + 1 - judged}
        if judged
        else {},
        tables={"ranking": _ranking_table(documents, scores), "evaluation": evaluation},
        pages=(),
        signature=signature(space, settings, scores),
        method=describe_method(space, settings, scores, judged > 0),
        warnings=[*_warnings(space, judged), *scores.warnings],
        missing_models=[space.missing] if space.missing and space.is_used else [],
        private=_private_tables(space, labels, names, scores),
    )


def _rank(
    space: Space, labels: IntArray, names: list[str], settings: Settings
) -> tuple[Scores, pa.Table, int]:
    """One-offs are ranked as one more group, but are neither learned from nor judged."""
    groups = [*(names or map(str, range(labels.max() + 1))), ""]
    rankers = Rankers(
        space, labels % len(groups), groups, np.where(labels < 0, np.nan, space.documents.votes)
    )
    scores = rankers.run(settings.rankers)
    compared = {**scores.columns, "length": rankers.length}
    return scores, *evaluate(compared, rankers.votes, rankers.labels, len(groups))


def _given_clusters(documents: Documents) -> tuple[IntArray, list[str]]:
    """A row with an empty cell is a one-off."""
    names, labels = documents.source.groups("cluster")
    alphabetical = sorted(range(len(names)), key=names.__getitem__)
    labels = np.where(np.array(list(map(bool, names)))[labels], np.argsort(alphabetical)[labels], -1)
    labels, before = by_size(labels[documents.rows])
    return labels, [names[alphabetical[label]] for label in before.tolist()]


def _find_clusters(space: Space, settings: Settings) -> tuple[IntArray, list[str]]:
    """Copies of a text are clustered once. A text without a word is a one-off."""
    texts, progress = space.documents.texts, partial(space.context.progress, tr("Finding topics"))
    wordy = np.diff(space.documents.words.offsets) > 0
    first = wordy & np.array([text != before for text, before in zip(texts, ["", *texts], strict=False)])
    labels = np.full(len(texts), -1)
    if len(distinct := np.flatnonzero(first)):
        vectors = space.vectors if first.all() else space.vectors[distinct]
        words = space.word_vectors[distinct] if space.model else None
        labels[wordy] = find_clusters(vectors, settings.breadth, words, progress)[np.cumsum(first)[wordy] - 1]
    return by_size(labels, settings.smallest)[0], []


def _ranking_table(documents: Documents, scores: Scores) -> pa.Table:
    source = documents.source
    columns = {
        name: number_column(documents.in_file_order(values)) for name, values in scores.columns.items()
    }
    return pa.table(
        {
            "id": source.ids(),
            "score": columns[scores.default],
            **columns,
            **{role: source.column(role) for role in ("votes", "date") if role in source},
            "text": messages(source),
            "content": documents.cleaned,
        }
    )


def _private_tables(space: Space, labels: IntArray, names: list[str], scores: Scores) -> dict[str, pa.Table]:
    documents, merit = space.documents, np.empty(len(labels), np.int64)
    wordless = np.diff(documents.words.offsets) == 0
    merit[np.lexsort((-scores.columns[scores.default], wordless))] = np.arange(len(labels))
    by_row = {"label": labels, "merit": merit, "key": documents.keys, **scores.parts}
    vocabulary, embeddings = vocabulary_table(documents.content), space.embeddings_at_hand()
    tables = {
        "documents": pa.table({name: documents.in_file_order(values) for name, values in by_row.items()}),
        "names": pa.table({"name": pa.array(names, pa.large_string())}),
        "asides": documents.asides,
        "vocabulary": vocabulary,
        "found_terms": top_terms(documents.content, labels, vocabulary, len(documents)),
        "places": map_table(space, embeddings, labels, merit),
    }
    if embeddings is not None:
        tables["vectors"] = pa.table({"vector": packed_vectors(embeddings).take(np.argsort(documents.rows))})
    return tables


def _warnings(space: Space, judged: int) -> list[Text]:
    documents, warnings = space.documents, list[Text]()
    if space.missing and space.is_used:
        warnings += [
            MissingModelError(space.missing).message,
            tr("Without it, enquiries were compared by the words that they share (TF-IDF), not by meaning."),
        ]
    if len(empty := documents.rows[np.diff(documents.words.offsets) == 0]):
        warnings.append(
            tr(
                "{count:enquiry is|enquiries are} empty or only a greeting, and ranked last. First: {place}.",
                count=len(empty),
                place=documents.source.place(int(empty.min())),
            )
        )
    if "votes" in documents.source and not judged:
        warnings.append(
            tr("No topic has two enquiries with different votes, so the rankers cannot be compared.")
        )
    return warnings
