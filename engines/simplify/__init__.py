"""Controllable simplification: score rewrites, make them, and edit them with the facts checked."""

from dataclasses import replace

from engines.declaration import Engine, Input, Kind, Model, Preset, Role, Sample
from engines.encoding import ENCODERS
from engines.encoding.precision import Precision
from engines.simplify.settings import Settings
from resources.translation import tr

T5_SMALL = "google-t5/t5-small"

_ID = Role(
    "id",
    tr("ID"),
    tr("Names the text, so that systems and references can be matched."),
    Kind.KEY,
    aliases=("*_id", "no", "番号", "識別子"),
)
_SOURCE = Role(
    "source",
    tr("Original text"),
    tr("The text to make easier."),
    required=True,
    aliases=("original", "complex", "src", "text", "sentence", "原文", "元の文", "本文", "文", "テキスト"),
)
_REFERENCE = Role(
    "reference",
    tr("Reference rewrite"),
    tr("An easy version to score against. There may be several."),
    many=True,
    aliases=("ref", "ref[0-9_]*", "reference*", "target", "simple", "参照*", "正解*", "やさしい日本語"),
)
_LEVEL = Role(
    "level",
    tr("Target level"),
    tr("How far this row is simplified, such as literal, free or summary."),
    Kind.KEY,
    aliases=("target_level", "レベル", "難易度"),
)
_ITEMS = Input(
    "items",
    tr("Texts to simplify or score"),
    (
        _SOURCE,
        _ID,
        _REFERENCE,
        Role(
            "system",
            tr("System"),
            tr("Who or what wrote the output."),
            Kind.KEY,
            aliases=("model", "method", "システム", "モデル", "手法"),
        ),
        Role(
            "output",
            tr("Finished rewrite"),
            tr("With this column, the rewrites are scored and nothing is rewritten."),
            aliases=("hypothesis", "prediction", "candidate", "rewrite", "出力", "書き換え"),
        ),
        _LEVEL,
    ),
)
_TRAIN = Input(
    "train",
    tr("Training pairs"),
    (
        _SOURCE,
        Role(
            "target",
            tr("Easy version"),
            tr("The original text, rewritten."),
            required=True,
            aliases=("simple", "reference", "tgt", "easy", "平易文", "書き換え", "やさしい日本語"),
        ),
        _LEVEL,
    ),
)
_REFERENCES = Input(
    "references",
    tr("Reference rewrites by ID"),
    (replace(_ID, required=True), replace(_REFERENCE, required=True)),
)
_REWRITES = Input(
    "rewrites",
    tr("Your own rewrite list"),
    (
        Role(
            "hard",
            tr("Hard wording"),
            tr("A word or phrase to replace, in its dictionary form."),
            Kind.KEY,
            required=True,
            aliases=("from", "word", "source", "難しい言葉", "言い換え前", "語"),
        ),
        Role(
            "easy",
            tr("Easy wording"),
            tr("What to write instead. Repeat the hard wording to keep it as it is."),
            Kind.KEY,
            required=True,
            aliases=("to", "replacement", "target", "やさしい言葉", "言い換え後", "言い換え"),
        ),
    ),
)

ENGINE = Engine(
    name="simplify",
    title=tr("Simplification"),
    purpose=tr("Rewrite a notice in easy words, keeping its facts"),
    inputs=(_ITEMS, _TRAIN, _REFERENCES, _REWRITES),
    settings=Settings,
    samples=(Sample("ja", {"items": "notices_ja.csv"}), Sample("en", {"items": "notices_en.csv"})),
    presets=(
        Preset("study", tr("The paper's study"), {"model": "transformer", "study": "true", "minutes": "12"}),
        Preset(
            "paper",
            tr("The paper's Transformer (needs a GPU)"),
            {"model": "transformer", "size": "paper", "steps": "100000", "minutes": "1440"},
        ),
        Preset(
            "t5",
            tr("English Transformer from t5-small"),
            {"model": "transformer", "checkpoint": T5_SMALL, "minutes": "20"},
        ),
    ),
    models=(*ENCODERS, Model(T5_SMALL, tr("A starting point for English simplification"), 245, "Apache-2.0")),
    encodes=Precision.FLOAT32,
)
