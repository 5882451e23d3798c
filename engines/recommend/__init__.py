"""Tags for people, from what they wrote."""

from dataclasses import dataclass
from enum import StrEnum

from engines.berts import bert_models
from engines.declaration import Engine, Input, Kind, Preset, Role, Sample
from engines.encoding import ENCODERS
from engines.encoding.precision import Precision, precision_setting
from engines.settings import setting
from engines.text.units import UNIT_NAMES, Unit
from resources.translation import tr


class Method(StrEnum):
    BEST = "best"
    BM25 = "bm25"
    SIMILARITY = "similarity"
    ZSL = "zsl"
    FUSION = "fusion"


class Embedding(StrEnum):
    FASTTEXT = "fasttext"
    BERT = "bert"


class Loss(StrEnum):
    CROSS_ENTROPY = "cross_entropy"
    MARGIN = "margin"


METHOD_NAMES = {
    Method.BEST: tr("All signals together"),
    Method.BM25: tr("Shared words (BM25)"),
    Method.SIMILARITY: tr("Closest post in meaning"),
    Method.ZSL: tr("Zero-shot model"),
    Method.FUSION: tr("BM25 + zero-shot"),
}
EMBEDDING_NAMES = {Embedding.FASTTEXT: "fastText", Embedding.BERT: "BERT"}
LOSS_NAMES = {Loss.CROSS_ENTROPY: tr("cross-entropy loss"), Loss.MARGIN: tr("margin loss")}


@dataclass(frozen=True)
class Settings:
    methods: tuple[Method, ...] = setting(
        (Method.BEST,),
        tr("Ways to match"),
        tr("The first makes the suggestions. With known tags, all are checked side by side."),
        choices=METHOD_NAMES,
    )
    top: int = setting(
        10, tr("Tags per person"), tr("How many tags to list for each person."), low=1, high=10_000
    )
    only_new: bool = setting(
        False, tr("Only new tags"), tr("Leave out the tags that a person is already known to have.")
    )
    people: int = setting(
        10,
        tr("People per tag"),
        tr("How many people to list for each tag."),
        low=1,
        high=1000,
        advanced=True,
    )
    proposals: int = setting(
        30,
        tr("Tags to propose"),
        tr("Without a tag list, at most this many tags are taken from the posts."),
        low=1,
        high=1000,
        advanced=True,
    )
    unit: Unit = setting(
        Unit.CONTENT,
        tr("Words to match"),
        tr("Posts and tags are cut into words in the same way."),
        choices=UNIT_NAMES,
        advanced=True,
    )
    encoder: str | None = setting(
        None,
        tr("Model for meaning"),
        tr("A sentence model's name or folder. Automatic picks one for the language of the posts and tags."),
        advanced=True,
        folder=True,
    )
    precision: Precision = precision_setting()
    embeddings: tuple[Embedding, ...] = setting(
        (Embedding.FASTTEXT,),
        tr("Zero-shot vectors"),
        tr("How the zero-shot model reads a tag and a post. Each choice trains a model of its own."),
        choices=EMBEDDING_NAMES,
        advanced=True,
    )
    losses: tuple[Loss, ...] = setting(
        (Loss.CROSS_ENTROPY,),
        tr("Zero-shot training"),
        tr("What the zero-shot model minimises. Each choice trains a model of its own."),
        choices=LOSS_NAMES,
        advanced=True,
    )
    fasttext: str | None = setting(
        None,
        tr("fastText file"),
        tr("The path of a .bin or .vec file. Automatic trains fastText on the posts."),
        advanced=True,
        file=True,
    )
    bert: str | None = setting(
        None,
        tr("BERT for the zero-shot model"),
        tr("A BERT model's name or folder. Automatic picks one for the language of the posts and tags."),
        advanced=True,
        folder=True,
    )
    weight: float = setting(
        0.5,
        tr("Weight of BM25"),
        tr("BM25's share when it is mixed with the zero-shot model."),
        low=0,
        high=1,
        advanced=True,
    )
    standardise: bool = setting(
        True,
        tr("Mix on one scale"),
        tr("Standardise BM25 and the zero-shot score before mixing them. The paper mixes raw scores."),
        advanced=True,
    )


_USER = Role(
    "user",
    tr("Person"),
    tr("The person's name, handle or number."),
    Kind.KEY,
    required=True,
    aliases=(
        *("user?id", "userid", "user?name", "username", "author*", "member*", "handle", "person", "name"),
        *("ユーザー*", "ユーザ*", "投稿者*", "会員*", "メンバー*", "氏名", "名前", "社員*"),
    ),
)
_TAG = Role(
    "tag",
    tr("Tag"),
    tr("A topic, in a word or a short phrase."),
    Kind.KEY,
    required=True,
    aliases=(
        *("tags", "tag?name", "topic*", "skill*", "label*"),
        *("タグ*", "トピック*", "話題", "分野", "スキル*"),
    ),
)
_TEXT = Role(
    "text",
    tr("Post"),
    tr("What the person wrote."),
    required=True,
    aliases=("post", "body", "message", "content", "comment", "本文", "投稿", "*内容", "テキスト", "発言"),
)
_ID = Role(
    "id",
    tr("Post id"),
    tr("Names the post in the evidence. Without it, the row number does."),
    Kind.KEY,
    aliases=("post?id", "message?id", "投稿id", "投稿番号", "番号"),
)
_DESCRIPTION = Role(
    "description",
    tr("Tag description"),
    tr("A sentence or a few keywords that say what the tag covers."),
    aliases=("desc", "definition", "keywords", "説明*", "概要", "キーワード"),
)

ENGINE = Engine(
    name="recommend",
    title=tr("Find who knows what"),
    purpose=tr("Suggest tags for people from their posts, and show the posts behind each suggestion."),
    inputs=(
        Input("posts", tr("Posts"), (_USER, _TEXT, _ID)),
        Input("tags", tr("Tag list"), (_TAG, _DESCRIPTION)),
        Input("labels", tr("Known tags"), (_USER, _TAG)),
    ),
    settings=Settings,
    samples=tuple(
        Sample(
            language, {name: f"{language}_{name}.csv" for name in ("posts", "tags", "labels")}, {"top": "3"}
        )
        for language in ("en", "ja")
    ),
    presets=(
        Preset(
            "paper",
            tr("The paper's nine methods, with raw mixing"),
            {
                "methods": "bm25,zsl,fusion",
                "embeddings": "fasttext,bert",
                "losses": "cross_entropy,margin",
                "standardise": "false",
            },
        ),
    ),
    models=(
        *ENCODERS,
        *bert_models(
            tr("Reads English posts for the zero-shot tag model"),
            tr("Reads Japanese posts for the zero-shot tag model"),
        ),
    ),
    encodes=Precision.AUTOMATIC,
)
