"""Making one table of parallel line files, or of two tables with the same ids."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.corpus import Corpus
from app.files.attempts import Attempt, try_joining, try_reading
from app.files.source import ENCODINGS, Source, guess_column
from resources.translation import Text, tr
from widgets.corpus.dialog import PreviewDialog
from widgets.layouts import scrolling
from widgets.setup.form import Form
from widgets.text import ComboBox
from widgets.workbench import Workbench

_OUTPUT = "output"
_PARTS: dict[str, Text] = {
    "source": tr("Source texts"),
    "reference": tr("Reference texts"),
    _OUTPUT: tr("One system's outputs"),
}
_OUTPUTS: dict[str, Text] = {
    "hypothesis": tr("Corrected sentences"),
    "candidate": tr("Summaries of texts"),
    "output": tr("Simplified sentences"),
}


class LinesDialog(PreviewDialog):
    def __init__(self, parent: QWidget, workbench: Workbench, paths: Sequence[str]) -> None:
        super().__init__(parent, workbench, tr("Combine line files"), tr("Use this table"))
        self.parts = {path: ComboBox() for path in paths}
        form = Form()
        for path, combo in self.parts.items():
            combo.offer(_PARTS, guess_column(path, _OUTPUT))
            combo.activated.connect(lambda: self.refresh())
            form.add(Path(path).name, path, combo)
        files = scrolling(form, margin=0)
        files.setFixedHeight(min(form.sizeHint().height() + 8, 10 * self.fontMetrics().height()))
        self.box.insertWidget(0, files)
        roles = {role.name for role in workbench.engine.inputs[0].roles}
        has_source = any(combo.currentData() == "source" for combo in self.parts.values())
        suited = roles & _OUTPUTS.keys() - ({"candidate"} if has_source else set())
        kind = next(iter(suited), "hypothesis" if has_source else "candidate")
        self.outputs = self.add_choice(tr("The outputs are"), tr("This decides the task."), _OUTPUTS, kind)
        self.encoding = self.add_choice(
            tr("Encoding"),
            tr("If the text looks garbled, try another."),
            {"": tr("Automatic"), **ENCODINGS},
            "",
        )
        self.refresh()

    def refresh(self) -> None:
        columns = {_OUTPUT: self.outputs.currentData()}
        lines = tuple(
            (columns.get(part := combo.currentData(), part), path) for path, combo in self.parts.items()
        )
        self.attempt(try_reading, Source(lines=lines, encoding=self.encoding.currentData()))


class JoinDialog(PreviewDialog):
    def __init__(self, parent: QWidget, workbench: Workbench, main: Corpus, others: Sequence[Corpus]) -> None:
        super().__init__(parent, workbench, tr("Join another table"), tr("Use this table"))
        self._main, self._others = main, {each.id: each for each in others}
        self._offered = ""
        help = tr("Rows are matched where these two columns hold the same id.")
        names = {key: each.name for key, each in self._others.items()}
        self.other = self.add_choice(tr("Add the columns of"), help, names, others[-1].id)
        self.ours = self.add_choice(tr("Id in {file}", file=main.name), help, _columns(main), "")
        self.theirs = self.add_choice(tr("Id in the other table"), help, {}, "")
        self.refresh()

    def refresh(self) -> None:
        other = self._others[self.other.currentData()]
        if self._offered != other.id:
            self._offered = other.id
            self.theirs.offer(_columns(other), "")
        ours, theirs = self.ours.currentData(), self.theirs.currentData()
        on = [(ours or theirs, theirs or ours)] if ours or theirs else []
        self.attempt(try_joining, self._main, other, on)

    def show_attempt(self, attempt: Attempt) -> None:
        super().show_attempt(attempt)
        if attempt.corpus and not (self.ours.currentData() or self.theirs.currentData()):
            keys = zip(*Source.parse(attempt.corpus.source).joins[-1].on, strict=True)
            for combo, names in zip((self.ours, self.theirs), keys, strict=True):
                combo.setItemText(0, str(tr("Automatic: {choice}", choice=names)))


def _columns(corpus: Corpus) -> dict[str, Text]:
    return {"": tr("Automatic"), **{name: name for name in corpus.table.column_names}}
