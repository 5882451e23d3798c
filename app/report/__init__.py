"""A run as one HTML file that makes no network request and runs no script."""

from collections.abc import Sequence
from datetime import datetime

import pyarrow as pa

from app.project.history import setting_label
from app.report.privacy import concealed, wants_masking
from app.report.renderer import Renderer, templates
from app.runs import Record, inspect
from engines.context import Context
from engines.views import Column, Decision, Live, Note, Page, Query, Table, Tone, View
from resources.translation import Text, language, paragraph, tr

# In bytes. With the frame, they keep a report under 5 MB.
_ROOM_FOR_FACTS, _ROOM_FOR_PAGES, _ROOM_FOR_EXAMPLES = 400_000, 2_700_000, 1_200_000
_MOST_WARNINGS = 100
_MASKED = tr("E-mail addresses and phone, card and postal numbers are shown as dots. Names are not detected.")


def report_html(
    context: Context,
    record: Record,
    decisions: tuple[Decision, ...],
    name: str = "",
    pictures: list[str] | None = None,
) -> str:
    """The report in the current language. `pictures` asks for the paper version, as in `Renderer`."""

    def look(query: Query) -> Sequence[View]:
        return inspect(context, record, query, decisions)

    result, masking = record.result, wants_masking(record)
    conceal = concealed if masking else lambda value: value
    notes, pages, examples = (
        Renderer(result, look, room, pictures, conceal)
        for room in (_ROOM_FOR_FACTS, _ROOM_FOR_PAGES, _ROOM_FOR_EXAMPLES)
    )
    sections = [
        (conceal(page.title), pages.render([*page.views, *filter(None, [page.table])]))
        for page in result.pages
        if decisions or not _is_tool(page)
    ]
    html = (
        templates()
        .get_template("report.html")
        .render(
            language=language(),
            paper=pictures is not None,
            title=name or record.engine.title,
            origin=_origin(record),
            headline=conceal(result.headline),
            warnings=notes.render(_warnings(result.warnings) + [Note(_MASKED, Tone.MUTED)] * masking),
            sections=sections,
            examples=[examples.panel(query) for query in result.examples],
            method=paragraph(result.method),
            signature=record.signature,
            facts=Renderer(result, look, _ROOM_FOR_FACTS).render([_settings(record), _inputs(record)]),
            figures=result.figures,
            words=_words(),
        )
    )
    return html.replace("\0", "\ufffd")


def _is_tool(page: Page) -> bool:
    """A page such as a search box or an editor, which has nothing to report until it has been used."""
    return not page.table and all(isinstance(view, Live) for view in page.views)


def _words() -> dict[str, Text]:
    return {
        "examples": tr("Examples"),
        "example": tr("Example"),
        "method": tr("Method and settings"),
        "signature": tr("To quote beside a figure"),
        "figures": tr("All figures"),
        "footer": tr(
            "Complete tables can be exported from Kotoscope, and are in the tables folder of a run."
        ),
    }


def _origin(record: Record) -> Text:
    return tr(
        "{engine} · {files} · {time} · Kotoscope {version}",
        engine=record.engine.title,
        files=[corpus.name for corpus in record.request.corpora.values()],
        time=f"{datetime.fromisoformat(record.finished):%Y-%m-%d %H:%M}",
        version=record.version,
    )


def _warnings(warnings: Sequence[Text]) -> list[Note]:
    more = len(warnings) - _MOST_WARNINGS
    rest = [tr("{count:,} more warnings are left out.", count=more)] if more > 0 else []
    return [Note(each, Tone.WARNING) for each in (*warnings[:_MOST_WARNINGS], *rest)]


def _settings(record: Record) -> Table:
    typed = record.request.settings
    table = {
        "label": [setting_label(record, name) for name in typed],
        "name": list(typed),
        "value": list(typed.values()),
    }
    columns = (
        Column("label", tr("Setting")),
        Column("name", tr("On the command line")),
        Column("value", tr("Value")),
    )
    return Table(pa.table(table), columns, tr("Settings"))


def _inputs(record: Record) -> Table:
    """Files by name and hash. Their folders say more about the sender's computer than a reader needs."""
    request = record.request
    rows = [
        {
            "file": corpus.name,
            "rows": len(request.inputs[declared.name]),
            "roles": "\n".join(
                f"{role.label}: {', '.join(headers)}"
                for role in declared.roles
                if (headers := request.roles[declared.name].get(role.name))
            ),
            "digest": corpus.digest[:16],
        }
        for declared in record.engine.inputs
        if (corpus := request.corpora.get(declared.name))
    ]
    columns = (
        Column("file", tr("File name")),
        Column("rows", tr("Number of rows")),
        Column("roles", tr("Columns used")),
        Column("digest", tr("Start of SHA-256")),
    )
    return Table(pa.Table.from_pylist(rows), columns, tr("Input"))
