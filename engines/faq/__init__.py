"""From a pile of enquiries to a ranked, editable FAQ."""

from dataclasses import dataclass
from enum import StrEnum

from engines.declaration import Engine, Input, Kind, Preset, Role, Sample
from engines.encoding import ENCODERS
from engines.encoding.precision import Precision, precision_setting
from engines.settings import setting
from resources.translation import tr


class Ranker(StrEnum):
    TYPICAL = "typical"
    LEARNED = "learned"
    CTI2 = "cti2"
    TFIDF = "tfidf"
    TAGS = "tags"
    FOG = "fog"
    LENGTH = "length"
    LINEAR = "linear"
    MLP = "mlp"
    NETWORK = "network"


class Similarity(StrEnum):
    AUTOMATIC = "auto"
    EMBEDDINGS = "embeddings"
    TFIDF = "tfidf"


RANKER_NAMES = {
    Ranker.TYPICAL: tr("Most typical"),
    Ranker.LEARNED: tr("Learned from votes"),
    Ranker.CTI2: tr("CTI2"),
    Ranker.TFIDF: tr("Cumulative TF-IDF"),
    Ranker.TAGS: tr("Tags count"),
    Ranker.FOG: tr("Gunning fog"),
    Ranker.LENGTH: tr("Length in words"),
    Ranker.LINEAR: tr("Linear regression"),
    Ranker.MLP: tr("Multilayer perceptron"),
    Ranker.NETWORK: tr("Word network"),
}


@dataclass(frozen=True)
class Settings:
    breadth: float = setting(
        0.5,
        tr("Breadth of topics"),
        tr("Lower gives many narrow topics, and higher a few broad ones. Not used with a cluster column."),
        low=0,
        high=1,
    )
    mask: bool = setting(
        True,
        tr("Mask contact details"),
        tr("Hide e-mail addresses and phone, card and postal numbers in the FAQ. Names are not detected."),
    )
    set_aside: bool = setting(
        True,
        tr("Set greetings aside"),
        tr("Leave greetings, signatures and quoted replies out of topics, ranks and the FAQ."),
    )
    rankers: tuple[Ranker, ...] | None = setting(
        None,
        tr("Rankers"),
        tr("Ways to order a topic's enquiries. Ranks follow learned, or else typical, or else the first."),
        choices=RANKER_NAMES,
        advanced=True,
    )
    smallest: int = setting(
        2,
        tr("Smallest topic"),
        tr("Enquiries in a smaller group than this are one-offs. Not used with a cluster column."),
        low=2,
        high=10_000,
        advanced=True,
    )
    similarity: Similarity = setting(
        Similarity.AUTOMATIC,
        tr("Compare enquiries by"),
        tr("A model finds enquiries that mean the same in other words; without one, shared words count."),
        choices={
            Similarity.AUTOMATIC: tr("Meaning, if the model is here"),
            Similarity.EMBEDDINGS: tr("Meaning (sentence embeddings)"),
            Similarity.TFIDF: tr("Shared words (TF-IDF)"),
        },
        advanced=True,
    )
    model: str | None = setting(
        None,
        tr("Model for meaning"),
        tr("A sentence-transformers model's name or folder. Left alone, it follows the language."),
        advanced=True,
        folder=True,
    )
    precision: Precision = precision_setting()


_ROLES = (
    Role(
        "text",
        tr("Enquiry text"),
        tr("The text of a ticket, e-mail or question."),
        required=True,
        aliases=(
            *("body", "message", "enquiry", "inquiry", "question", "description", "content", "ticket"),
            *("本文", "*問*合*内容", "質問内容", "相談内容", "内容"),
            *("質問", "質問文", "*問*合わせ", "*問*合せ"),
        ),
    ),
    Role(
        "id",
        tr("Enquiry ID"),
        tr("A ticket's number, shown beside it."),
        Kind.KEY,
        aliases=("ticket?id", "ticket?no", "ticket?number", "no", "no.", "番号", "受付番号", "管理番号"),
    ),
    Role(
        "title",
        tr("Subject line"),
        tr("Read together with the text."),
        aliases=("subject", "件名", "タイトル", "表題"),
    ),
    Role(
        "cluster",
        tr("Topic"),
        tr("Groups that you already have. Without this column, topics are found for you."),
        Kind.KEY,
        aliases=("cluster?id", "クラスタ", "クラスター", "クラスタid"),
    ),
    Role(
        "votes",
        tr("Votes"),
        tr("How useful readers found it. With votes, rankers are trained and compared."),
        Kind.NUMBER,
        aliases=("vote", "upvotes", "likes", "投票", "投票数", "得票数", "いいね", "いいね数"),
    ),
    Role(
        "tags",
        tr("Enquiry tags"),
        tr("Keywords separated by commas, semicolons or spaces."),
        aliases=("tag", "keywords", "タグ", "キーワード"),
    ),
    Role(
        "answer",
        tr("Answer"),
        tr("The reply that was sent. The FAQ draft starts from these."),
        aliases=("reply", "response", "resolution", "回答", "回答内容", "返信", "対応内容"),
    ),
    Role(
        "date",
        tr("Date received"),
        tr("Shows which topics are growing."),
        Kind.DATE,
        aliases=("created", "created?at", "received", "日付", "日時", "受付日", "受付日時", "受信日"),
    ),
)

ENGINE = Engine(
    name="faq",
    title=tr("FAQ"),
    purpose=tr("Turn support tickets into an FAQ"),
    inputs=(Input("documents", tr("Enquiries"), _ROLES),),
    settings=Settings,
    samples=(Sample("en", {"documents": "tickets_en.csv"}), Sample("ja", {"documents": "tickets_ja.csv"})),
    presets=(Preset("paper", tr("The paper's comparison"), {"rankers": ",".join(Ranker)}),),
    models=ENCODERS,
    encodes=Precision.AUTOMATIC,
    masked_by="mask",
)
