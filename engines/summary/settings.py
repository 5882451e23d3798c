"""What the user can set."""

from dataclasses import dataclass

from engines.settings import setting
from engines.summary.choices import (
    ARCHITECTURE_NAMES,
    METRIC_NAMES,
    VARIANT_NAMES,
    Architecture,
    Convention,
    Metric,
    References,
    Variant,
)
from engines.text.units import UNIT_NAMES, Unit
from resources.translation import tr

_VARIANTS = {variant: name for variant, name in VARIANT_NAMES.items() if variant is not Variant.WSUM}


@dataclass(frozen=True)
class Settings:
    metrics: tuple[Metric, ...] = setting(
        (Metric.ROUGE, Metric.LENGTH),
        tr("Ways of scoring"),
        tr("ROUGE counts shared words. Sentence embedding, BERTScore and word mover's need a model."),
        choices=METRIC_NAMES,
    )
    units: tuple[Unit, ...] = setting(
        (Unit.SURFACE, Unit.LEMMA, Unit.CONTENT),
        tr("What ROUGE counts"),
        tr("Dictionary forms ignore inflection. Content words also leave out particles and the like."),
        choices=UNIT_NAMES,
    )
    variants: tuple[Variant, ...] = setting(
        tuple(_VARIANTS),
        tr("ROUGE variants"),
        tr("1 to 4 count runs of that many words, L and W words in the same order, SU4 nearby pairs."),
        choices=_VARIANTS,
        advanced=True,
    )
    convention: Convention = setting(
        Convention.LIN,
        tr("ROUGE convention"),
        tr("Choose ROUGE-1.5.5 to compare with figures from that Perl script, quirks included."),
        choices={Convention.LIN: tr("Published formulas"), Convention.PERL: "ROUGE-1.5.5"},
        advanced=True,
    )
    references: References = setting(
        References.AVERAGE,
        tr("With several references"),
        tr("Score a summary against all its references together, or against the one it matches best."),
        choices={References.AVERAGE: tr("Average over them"), References.BEST: tr("Take the best match")},
        advanced=True,
    )
    stem: bool = setting(
        False,
        tr("Stem English words"),
        tr('Count "runs" and "running" as one word, by Porter\'s rules.'),
        advanced=True,
    )
    poliinfo: bool = setting(
        False,
        tr("PoliInfo-2 tokens"),
        tr("Keep case and width as written, and join runs of nouns into one content word."),
        advanced=True,
    )
    token_limit: int = setting(
        0,
        tr("Cut texts after this many tokens"),
        tr("ROUGE reads no further in either text. 0 reads everything."),
        low=0,
        high=20_000,
        advanced=True,
    )
    dictionary: str = setting(
        "",
        tr("MeCab dictionary"),
        tr("The folder of another UniDic or IPA dictionary. Leave it empty for unidic-lite."),
        advanced=True,
        folder=True,
    )
    rank_by: str | None = setting(
        None,
        tr("Rank systems by"),
        tr("A column of the scores, such as rouge_2_recall_lemma. Automatic takes ROUGE-1 F."),
        advanced=True,
    )
    main_rating: str | None = setting(
        None,
        tr("Main rating"),
        tr("The rating column that the headline and the fitted combination use. Automatic takes the first."),
        advanced=True,
    )
    encoder: str | None = setting(
        None,
        tr("Model for meaning"),
        tr("A model's name or folder. Automatic takes the English or the multilingual MiniLM."),
        advanced=True,
        folder=True,
    )
    layer: int | None = setting(
        None,
        tr("Layer for token matching"),
        tr("The model's layer that BERTScore and word mover's read. Automatic takes the last."),
        low=0,
        high=96,
        advanced=True,
    )
    doc2vec_variants: tuple[Architecture, ...] | None = setting(
        None,
        tr("Doc2Vec variants"),
        tr("A model is trained for each variant and window. Automatic chooses by the amount of text."),
        choices=ARCHITECTURE_NAMES,
        advanced=True,
    )
    doc2vec_windows: tuple[int, ...] = setting(
        (5,),
        tr("Doc2Vec windows"),
        tr("How many words on each side count as a word's context."),
        low=1,
        high=50,
        advanced=True,
    )
    doc2vec_size: int = setting(
        300,
        tr("Doc2Vec vector size"),
        tr("How many numbers describe each text."),
        low=2,
        high=1000,
        advanced=True,
    )
    doc2vec_rate: float | None = setting(
        None,
        tr("Doc2Vec learning rate"),
        tr("How far each step of training moves. Automatic chooses by the amount of text."),
        low=0.0001,
        high=0.5,
        advanced=True,
    )
    doc2vec_epochs: int | None = setting(
        None,
        tr("Doc2Vec epochs"),
        tr("How often training reads the texts. Automatic chooses by the amount of text."),
        low=1,
        high=1000,
        advanced=True,
    )
    doc2vec_model: str = setting(
        "",
        tr("Keep Doc2Vec as"),
        tr("A name to keep the trained model under. A later run with that name reuses it."),
        advanced=True,
    )
