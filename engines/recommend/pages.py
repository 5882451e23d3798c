"""The pages that show suggestions and the user's answers to them."""

import pyarrow as pa
import pyarrow.compute as pc

from engines.recommend import Settings
from engines.recommend.columns import EXCERPT, SCORE, STATUS, STRENGTH, TAG, USER
from engines.recommend.evidence import Strength
from engines.result import Result
from engines.tables import row_query
from engines.views import (
    Action,
    Bars,
    Buttons,
    Column,
    Heatmap,
    Link,
    Live,
    Note,
    Page,
    Query,
    Series,
    Table,
    Tone,
    View,
)
from resources.translation import Text, some, tr

SUGGESTION, SEARCH = "suggestion", "search"
_MOST_BARS, _FEW_BARS = 30, 10


def suggestion_pages(groups: Heatmap, tags: pa.Table) -> list[Page]:
    shown = (STRENGTH, SCORE, STATUS, EXCERPT)
    return [
        Page(tr("Tags by person"), [groups], Table("recommendations", (USER, TAG, *shown), panel=SUGGESTION)),
        Page(
            tr("People by tag"),
            [_leading_tags(tags)],
            Table("experts", (TAG, USER, *shown), panel=SUGGESTION),
        ),
        Page(tr("Try a tag"), [Live(SEARCH)]),
        _coverage_page(tags),
    ]


def answer_pages(result: Result, settings: Settings) -> list[Page]:
    """The pages that come last, each only when it has rows."""
    pages = []
    if result.tables["unused_labels"].num_rows:
        problems = {"unknown_user": tr("No posts by this person"), "unknown_tag": tr("Not in the tag list")}
        columns = (
            USER,
            TAG,
            Column("problem", tr("Why it was not used"), words=problems),
            Column("row", tr("Row in the file")),
        )
        note = Note(
            tr("These labels name a person or a tag that this run does not have. Check their spelling.")
        )
        pages.append(Page(tr("Unused labels"), [note], Table("unused_labels", columns)))
    answers, learned = result.tables["answers"], result.private["learned_answers"]
    if answers.num_rows or learned.num_rows:
        views: list[View] = [Note(tr("This run has learned from all of your answers."), Tone.GOOD)]
        if answers != learned:
            views = [
                Note(tr("Your latest answers will count as labels from the next run on.")),
                Buttons([Action(tr("Run again with these answers"), settings={"top": str(settings.top)})]),
            ]
        pages.append(Page(tr("Your answers"), views, Table("answers", (USER, TAG, STATUS), panel=SUGGESTION)))
    return pages


def examples(recommendations: pa.Table) -> list[Query]:
    """The first suggestion of each strength."""
    strengths = (Strength.STRONG, Strength.MODERATE, Strength.WEAK, Strength.NONE)
    rows = [pc.index(recommendations["strength"], each.value).as_py() for each in strengths]
    return [row_query(SUGGESTION, recommendations, row) for row in rows if row >= 0][:3]


def _leading_tags(tags: pa.Table) -> Bars:
    title = tr("Suggested people with a matching post")
    if tags.num_rows > _MOST_BARS:
        title = tr("Suggested people with a matching post (the top {count} tags)", count=_MOST_BARS)
    return _people_bars(title, tags.sort_by([("people", "descending")]).slice(0, _MOST_BARS))


def _people_bars(title: Text, tags: pa.Table) -> Bars:
    names, series = tags["tag"].to_pylist(), Series(tr("People"), tags["people"].to_pylist())
    return Bars(title, names, [series], link=Link("tag", names), format=",.0f")


def _coverage_page(tags: pa.Table) -> Page:
    uncovered = tags.filter(pc.invert(tags["covered"]))["tag"].to_pylist()
    note = Note(tr("Every tag matches a post, or has someone who is known for it."), Tone.GOOD)
    if uncovered:
        note = Note(
            tr("No post matches these tags, and nobody is known for them: {tags}.", tags=some(uncovered, 40)),
            Tone.WARNING,
            tr("Tags nobody covers"),
        )
    columns = (
        TAG,
        Column("people", tr("People"), tr("Suggested people with a matching post")),
        Column(
            "mentions",
            tr("Posts naming it"),
            tr("Posts with the whole name, or two words of the description."),
        ),
        Column("known", tr("Already known"), tr("People who have this tag in the labels or by your answer.")),
        Column("description", tr("Tag description")),
    )
    thinnest = _people_bars(tr("The tags with the fewest people"), tags.sort_by("people").slice(0, _FEW_BARS))
    return Page(tr("Gaps"), [note, thinnest], Table("tags", columns, sort="people"))
