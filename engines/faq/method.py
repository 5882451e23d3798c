"""What a run did, as a signature and as a paragraph for a paper."""

from engines.encoding.precision import number_format
from engines.faq import Settings, learned, paper_models
from engines.faq.clustering import NEIGHBOURS
from engines.faq.rankers import Scores
from engines.faq.space import Space
from engines.statistics import RESAMPLES
from engines.text.japanese import dictionary_name
from engines.text.language import Language
from resources.translation import Text, tr

_TFIDF = tr("Texts were compared as TF-IDF vectors of their content words.")
_CLUSTERS = tr(
    "Clusters are Louvain communities of the {count}-nearest-neighbour graph, merged while they were alike "
    "in mean cosine and shared links.",
    count=NEIGHBOURS,
)
_TYPICAL = tr(
    "Typicality is a document's IDF-weighted coverage of the other documents' words, times its cosine to "
    "them, without repeats and off-topic endings."
)
_CTI2 = tr("CTI2 (Mizobuchi) is the sum of tf × ln(N / df) × ln((n + 1) / (n + 1 − cdf)) over a document.")
_LEARNED = tr(
    "The learned ranker is a ridge regression on metrics, n-grams and any embeddings, scored out of fold in "
    "{folds} folds grouped by cluster.",
    folds=learned.FOLDS,
)
_PAPER_MODELS = tr(
    "The paper's trained rankers were scored out of fold in {folds} folds grouped by cluster.",
    folds=paper_models.FOLDS,
)
_NDCG = tr(
    "Adjusted NDCG is averaged over the clusters whose votes differ, with 95% intervals from {resamples:,} "
    "bootstrap resamples of clusters.",
    resamples=RESAMPLES,
)


def signature(space: Space, settings: Settings, scores: Scores) -> dict[str, str]:
    documents, found = space.documents, f"breadth={settings.breadth:g},smallest={settings.smallest}"
    return {
        "ranker": scores.default,
        "clusters": "given" if "cluster" in documents.source else found,
        "similarity": (space.model or "tfidf") if space.is_used else "none",
        **(
            {"precision": number_format(space.model, space.precision)}
            if space.model and space.is_used
            else {}
        ),
        **({"dictionary": dictionary_name()} if documents.language is Language.JAPANESE else {}),
        "set_aside": str(settings.set_aside).lower(),
    }


def describe_method(space: Space, settings: Settings, scores: Scores, judged: bool) -> list[Text]:
    embeddings = tr("Texts were compared as sentence embeddings from {model}.", model=space.model)
    sentences = (
        (settings.set_aside, tr("Greetings, signatures and quoted replies were removed by rule.")),
        (space.is_used, embeddings if space.model else _TFIDF),
        ("cluster" not in space.documents.source, _CLUSTERS),
        ("typical" in scores.columns, _TYPICAL),
        ("cti2" in scores.columns, _CTI2),
        (scores.default == "learned", _LEARNED),
        (scores.columns.keys() & {"linear_no_cti2", "mlp_no_cti2", "network_all"}, _PAPER_MODELS),
        (judged, _NDCG),
    )
    return [sentence for applies, sentence in sentences if applies]
