"""Scoring summaries against references, and finding the metric that agrees with people."""

from engines.declaration import Engine, Input, Kind, Preset, Role, Sample
from engines.encoding import ENCODERS
from engines.summary.choices import Architecture
from engines.summary.settings import Settings
from resources.translation import tr

_ITEMS = (
    Role(
        "candidate",
        tr("Summary to score"),
        tr(
            "The summary or answer that a system or a person wrote. With a column for each system, "
            "run once for each and compare the runs in History."
        ),
        required=True,
        aliases=(
            *("candidate*", "hypothesis", "hyp", "prediction", "pred", "output", "generated*"),
            *("system?summary", "system?output", "model?output", "summary", "sentence1"),
            *("候補*", "生成*", "システム要約", "システム出力", "出力*", "要約", "要約文"),
        ),
    ),
    Role(
        "reference",
        tr("Reference summary"),
        tr("A good summary to compare it with. There may be several columns."),
        required=True,
        many=True,
        aliases=(
            *("reference*", "ref", "ref[0-9]*", "ref_[0-9]*", "gold*", "target", "highlights", "sentence2"),
            *("参照*", "正解*", "模範*", "人手要約*"),
        ),
    ),
    Role(
        "id",
        tr("Document"),
        tr("Which document was summarised. Rows of different systems share it."),
        Kind.KEY,
        aliases=(
            *("doc", "doc_id", "document_id", "article_id", "item_id"),
            *("文書id", "文書番号", "記事id", "番号"),
        ),
    ),
    Role(
        "system",
        tr("System"),
        tr("Which system or writer made the summary."),
        Kind.KEY,
        aliases=(
            *("model", "system_id", "system_name", "model_name", "method"),
            *("システム", "システム名", "モデル", "手法"),
        ),
    ),
    Role(
        "rating",
        tr("People's rating"),
        tr("How good people found the summary: a number, or ○ △ ×. There may be several columns."),
        Kind.RATING,
        many=True,
        aliases=(
            *("human", "human_*", "human *", "rating*", "*_rating", "coherence", "consistency", "fluency"),
            *("relevance", "人手評価*", "評価", "評価[0-9_]*", "評価値", "評点*"),
        ),
    ),
    Role(
        "group",
        tr("Dialog"),
        tr("The dialog or other whole that the row is one sentence of."),
        Kind.KEY,
        aliases=("dialog", "dialog_id", "dialogue", "dialogue_id", "group_id", "対話", "対話id", "グループ"),
    ),
)
_BACKGROUND = Role(
    "text",
    tr("Background text"),
    tr("Texts of the same field for Doc2Vec to learn from, one to a row."),
    required=True,
    aliases=("sentence", "body", "content", "utterance", "本文", "テキスト", "文", "発言"),
)
DOC2VEC_GRID = {"doc2vec_variants": ",".join(Architecture), "doc2vec_windows": "5,10,15"}

ENGINE = Engine(
    name="summary",
    title=tr("Score summaries"),
    purpose=tr("Compare summaries with references, and see which score agrees with people"),
    inputs=(
        Input("items", tr("Summaries"), _ITEMS),
        Input("background", tr("Background corpus"), (_BACKGROUND,), streamed=True),
    ),
    settings=Settings,
    samples=(Sample("en", {"items": "news_en.csv"}), Sample("ja", {"items": "assembly_ja.csv"})),
    presets=(
        Preset(
            "poliinfo2",
            tr("PoliInfo-2's official ROUGE"),
            {
                "units": "surface,lemma,content",
                "convention": "perl",
                "poliinfo": "true",
                "token_limit": "100",
                "rank_by": "rouge_1_recall_content",
            },
        ),
        Preset(
            "paper",
            tr("The paper's Doc2Vec (for a large background corpus)"),
            {
                "metrics": "rouge,doc2vec,length",
                **DOC2VEC_GRID,
                "doc2vec_size": "300",
                "doc2vec_rate": "0.001",
            },
        ),
    ),
    models=ENCODERS,
)
