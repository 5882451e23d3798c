"""Evaluating grammatical error correction: which edits earned credit, and which system corrects best."""

from dataclasses import replace

from engines.berts import bert_models
from engines.declaration import Engine, Input, Kind, Model, Preset, Role, Sample
from engines.encoding import ENCODERS
from engines.encoding.precision import Precision
from engines.gec.settings import Settings
from engines.text.language import SPACY_MODEL
from resources.translation import tr

_ID = Role(
    "id",
    tr("Sentence ID"),
    tr("Names the original sentence, the same for every system."),
    Kind.KEY,
    aliases=("sent*id", "item*id", "no", "番号", "文番号", "文id", "問題番号"),
)
_SYSTEM = Role(
    "system",
    tr("System or writer"),
    tr("Who or what made the correction."),
    Kind.KEY,
    aliases=(
        *("model", "method", "student"),
        *("システム", "システム名", "モデル", "手法", "生徒", "学習者", "添削者"),
    ),
)
_SOURCE = Role(
    "source",
    tr("Original sentence"),
    tr("The sentence before it was corrected."),
    required=True,
    aliases=(
        *("src", "original", "input"),
        *("原文", "元の文", "誤文", "誤り文", "入力", "入力文", "訂正前", "添削前"),
    ),
)
_HYPOTHESIS = Role(
    "hypothesis",
    tr("Correction to score"),
    tr("The sentence as a system or a person corrected it."),
    required=True,
    aliases=(
        *("hyp", "correct*", "output", "prediction", "candidate"),
        *("訂正", "訂正文", "訂正後", "添削後", "修正文", "出力", "出力文", "仮説", "仮説文", "解答"),
    ),
)
_REFERENCE = Role(
    "reference",
    tr("Reference correction"),
    tr("A correction known to be right. There may be several."),
    many=True,
    aliases=("ref", "ref[0-9_]*", "reference*", "gold*", "target*", "参照*", "正解*", "模範*"),
)
_RATING = Role(
    "rating",
    tr("Rating of the system"),
    tr("How good people found the system; higher is better."),
    Kind.RATING,
    required=True,
    aliases=("score", "human*", "評価", "評価値", "人手評価", "点数"),
)
_RANKING = Role(
    "ranking",
    tr("Judgement ID"),
    tr("Groups the corrections that were ranked together. Without it, a sentence has one ranking."),
    Kind.KEY,
    aliases=("judg*", "annotator", "rater", "判定", "評価者"),
)
_RANK = Role(
    "rank",
    tr("Rank given"),
    tr("The place of the correction within its ranking; lower is better."),
    Kind.NUMBER,
    required=True,
    aliases=("place", "position", "順位"),
)
_NAMED_SYSTEM = replace(_SYSTEM, required=True)

ENGINE = Engine(
    name="gec",
    title=tr("Grammar correction"),
    purpose=tr("Score corrections, and see which edit earned or lost credit"),
    inputs=(
        Input("items", tr("Corrections to score"), (_SOURCE, _HYPOTHESIS, _REFERENCE, _ID, _SYSTEM)),
        Input(
            "references",
            tr("References (table or M2)"),
            (replace(_REFERENCE, required=True), _ID, replace(_SOURCE, required=False)),
        ),
        Input("ratings", tr("System ratings"), (_NAMED_SYSTEM, _RATING)),
        Input(
            "rankings",
            tr("Sentence rankings"),
            (replace(_ID, required=True), _RANKING, _NAMED_SYSTEM, _RANK),
        ),
    ),
    settings=Settings,
    samples=tuple(
        Sample(language, {"items": f"corrections_{language}.csv", "rankings": f"rankings_{language}.csv"})
        for language in ("ja", "en")
    ),
    presets=(
        Preset(
            "paper",
            tr("The paper's formula, on English split by spaces"),
            {"convention": "paper", "edits": "errant", "units": "whitespace"},
        ),
    ),
    models=(
        *ENCODERS,
        Model(SPACY_MODEL, tr("Finds and names English edits, for ERRANT"), 15, "MIT"),
        *bert_models(
            tr("Weighs English edits, for PT-ERRANT"), tr("Weighs Japanese and other edits, for PT-ERRANT")
        ),
    ),
    encodes=Precision.FLOAT32,
)
