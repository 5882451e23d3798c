"""What a run says about itself: its headline, figures, warnings, signature and method."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.recommend import Embedding, Method, Settings
from engines.recommend.columns import PART_NAMES
from engines.recommend.community import Posts, Tags, post_warnings, tag_source, tag_warnings
from engines.recommend.evaluation import FOLDS, POPULARITY, RANDOM, Evaluation, Split
from engines.recommend.evidence import Strength
from engines.recommend.labels import Labels
from engines.recommend.methods import TRAINED, Methods, Variant
from engines.recommend.quality import rows_of, telling_cutoff
from engines.recommend.scoring import Scorer
from engines.recommend.words import K1, B
from engines.rows import Inputs
from engines.statistics import SEED
from engines.text.japanese import dictionary_name
from engines.text.language import Language
from resources.translation import Text, some, tr

_FEW_USERS = 20


def headline(
    posts: Posts, tables: dict[str, pa.Table], first: Variant, evaluation: Evaluation | None
) -> list[Text]:
    counts = _counts(posts, tables)
    found = tr(
        "{backed:,} of {users:person|people} have a suggested tag that their own posts back up. Tags "
        "that nobody covers: {uncovered:,} of {tags:,}.",
        backed=counts["users_with_evidence"],
        users=counts["users"],
        uncovered=counts["uncovered_tags"],
        tags=counts["tags"],
    )
    if evaluation is None:
        return [
            found,
            tr("With no known tags, accuracy cannot be measured: read the evidence, and accept or reject."),
        ]
    if evaluation.judged < FOLDS:
        return [found, tr("Too few people have known tags to say how accurate this is.")]
    rows = rows_of(evaluation)
    k = telling_cutoff(rows)
    own, popular, chance = (rows[name, Split.USERS] for name in (first.name, POPULARITY, RANDOM))
    hit = f"hit_at_{k}"
    checked = tr(
        "For people it had not seen, a true tag {place} {hit:.0%} of the time (95% interval {low:.0%} to "
        "{high:.0%}), against {popular:.0%} for the most popular tags and {chance:.0%} for guessing.",
        place=tr("reached the top {k}", k=k) if k > 1 else tr("beat every false one"),
        hit=own[hit],
        low=own[f"{hit}_low"],
        high=own[f"{hit}_high"],
        popular=popular[hit],
        chance=chance[hit],
    )
    if own[f"{hit}_low"] <= chance[hit] + 1e-9:
        return [found, checked, tr("That is not clearly better than guessing.")]
    if own[f"{hit}_low"] <= popular[hit]:
        return [found, checked, tr("That is not clearly better than giving everyone the most popular tags.")]
    return [found, checked]


def figures(
    posts: Posts, tables: dict[str, pa.Table], labels: Labels, evaluation: Evaluation | None
) -> dict[str, float]:
    counted = {
        **_counts(posts, tables),
        "labels": labels.training.known.nnz,
        "unused_labels": labels.unused.num_rows,
    }
    if evaluation is None:
        return dict(counted)
    rows = rows_of(evaluation)
    first = next(iter(rows))[0]
    measured = {
        f"{prefix}{measure}_{split}": rows[name, split][measure]
        for prefix, name in (("", first), ("popularity_", POPULARITY), ("chance_", RANDOM))
        for split in Split
        for measure in ("hit_at_10", "ndcg_at_10")
    }
    return counted | measured


def warnings(
    inputs: Inputs, tags: Tags, methods: Methods, labels: Labels, evaluation: Evaluation | None
) -> list[Text]:
    found = [*(error.message for error in methods.missing), *post_warnings(inputs["posts"])]
    if methods.asks(Method.BEST) and not methods.meanings:
        found.append(tr("Tags were matched by words only, so posts that say it in other words are missed."))
    if "tags" in inputs:
        found += tag_warnings(inputs["tags"])
    elif tag_source(inputs) is None:
        found.append(
            tr(
                "No tag list was given, so these tags were proposed from the posts: {tags}.",
                tags=some(tags.names),
            )
        )
    lengths = np.diff((methods.words.names + methods.words.descriptions).indptr)
    if wordless := [tags.names[tag] for tag in np.flatnonzero(lengths == 0)]:
        found.append(
            tr(
                "These tags have no word to match posts by; give them a description: {tags}.",
                tags=some(wordless),
            )
        )
    if labels.unused.num_rows:
        pairs = [f"{row['user']} / {row['tag']}" for row in labels.unused.to_pylist()]
        found.append(
            tr("Labels that name an unknown person or tag were not used: {pairs}.", pairs=some(pairs))
        )
    return found + (_evaluation_warnings(labels, evaluation) if evaluation else [])


def signature(methods: Methods, settings: Settings) -> dict[str, str]:
    parts = {"methods": ",".join(each.name for each in methods.variants), "unit": settings.unit.value}
    if methods.language is Language.JAPANESE:
        parts["dictionary"] = dictionary_name()
    if methods.asks(Method.BEST, Method.SIMILARITY):
        parts["encoder"] = Path(methods.encoder).name if methods.meanings else "none"
    if methods.meanings:
        parts["precision"] = methods.meanings.index.encoder.number_format
    for variant in (each for each in methods.variants if each.method in TRAINED):
        source = methods.bert if variant.embedding is Embedding.BERT else settings.fasttext or "trained"
        parts |= {variant.embedding.value: Path(source).name, "losses": ",".join(settings.losses)}
    if methods.asks(Method.FUSION):
        parts["fusion"] = f"{settings.weight:g},{'standardised' if settings.standardise else 'raw'}"
    return parts | {"folds": str(FOLDS), "seed": str(SEED)}


def method(methods: Methods, settings: Settings, scorer: Scorer, evaluation: Evaluation | None) -> list[Text]:
    said: list[Text] = [tr("Tags were ranked for each user by: {method}.", method=methods.variants[0].label)]
    if scorer.weights:
        weights = [
            tr("{part} × {weight:.2f}", part=PART_NAMES[part], weight=each)
            for part, each in scorer.weights.items()
        ]
        said.append(tr("The score is a weighted sum of signals: {weights}.", weights=weights))
    said.append(
        tr(
            "BM25 (k1 = {k1}, b = {b}) took a tag as the query and all of a user's posts as the document.",
            k1=K1,
            b=B,
        )
    )
    if methods.meanings:
        said.append(
            tr(
                "Tags and posts were embedded with {model}, long posts in several passages.",
                model=Path(methods.encoder).name,
            )
        )
    if methods.asks(*TRAINED):
        said.append(
            tr("The zero-shot perceptron scored each post against a tag; a user scored as their best post.")
        )
    if methods.asks(Method.FUSION):
        scale = tr("standardised per user") if settings.standardise else tr("as raw scores")
        said.append(
            tr(
                "BM25 had the weight {weight:g} in the fusion, both mixed {scale}.",
                weight=settings.weight,
                scale=scale,
            )
        )
    if evaluation:
        said.append(
            tr(
                "Each true tag of {users:user|users} was ranked among up to 99 false ones, in {folds}-fold "
                "cross-validation over users and, separately, over tags. Hit@k and nDCG@k are exact "
                "expectations over draws and ties, averaged per user, with 95% bootstrap intervals "
                "over users.",
                users=evaluation.judged,
                folds=FOLDS,
            )
        )
    return said


def _counts(posts: Posts, tables: dict[str, pa.Table]) -> dict[str, int]:
    suggested = tables["recommendations"]
    backed = suggested.filter(
        pc.is_in(suggested["strength"], pa.array([Strength.STRONG.value, Strength.MODERATE.value]))
    )
    return {
        "users": len(posts.users),
        "posts": len(posts),
        "tags": tables["tags"].num_rows,
        "users_with_evidence": len(backed["user"].unique()),
        "uncovered_tags": tables["tags"]["covered"].to_pylist().count(False),
    }


def _evaluation_warnings(labels: Labels, evaluation: Evaluation) -> list[Text]:
    found: list[Text] = []
    if evaluation.labelled < _FEW_USERS:
        found.append(
            tr(
                "Accuracy was measured on only {users:person|people}, so take it as rough.",
                users=evaluation.labelled,
            )
        )
    if evaluation.judged < evaluation.labelled:
        found.append(
            tr(
                "Accuracy was measured on a random {judged:,} of the {labelled:,} people with known tags.",
                judged=evaluation.judged,
                labelled=evaluation.labelled,
            )
        )
    if accepted := (labels.training.known > labels.filed).nnz:
        found.append(
            tr(
                "The labels include {accepted:suggestion|suggestions} that you accepted. Those are easy to "
                "find again, so the measured accuracy is on the high side.",
                accepted=accepted,
            )
        )
    return found
