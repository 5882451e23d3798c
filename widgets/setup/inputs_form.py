"""Which corpus is each of an engine's inputs, and which column plays each role."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.corpus import Corpus
from app.project.contents import Contents, Setup
from app.roles import is_unsettled
from app.setups import corpora_of, roles_of
from engines.declaration import Engine, Input, Role
from resources.translation import Text, tr
from widgets.layouts import column
from widgets.setup.choices import Fold, Several
from widgets.setup.form import Form
from widgets.text import ComboBox, Label


class InputsForm(QWidget):
    corpus_chosen = Signal(str, object)
    role_chosen = Signal(str, str, object)

    def __init__(self, engine: Engine, contents: Contents) -> None:
        super().__init__()
        self._contents, self._setup = contents, contents.setups.get(engine.name, Setup())
        self._corpora = corpora_of(contents, self._setup)
        self.controls: dict[str, QWidget] = {}
        """By input name, and by "input.role"."""
        self.questions: list[Text] = []
        main, further = Form(), Form()
        self.fold = Fold(tr("Further tables (optional)"), further)
        self._add_input(main, engine.inputs[0])
        self.tab_order = [*self.controls.values(), self.fold.toggle]
        for declared in engine.inputs[1:]:
            self._add_input(further, declared)
        self.tab_order += [each for each in self.controls.values() if each not in self.tab_order]
        column(main, *(Label(f"⚠ {each}", "strong") for each in self.questions), self.fold, on=self)
        self.fold.setVisible(len(engine.inputs) > 1)
        self.fold.toggle.setChecked(any(each.name in self._corpora for each in engine.inputs[1:]))

    def _add_input(self, form: Form, declared: Input) -> None:
        corpus, combo = self._corpora.get(declared.name), ComboBox()
        by_id = {each.id: each for each in self._contents.corpora}
        combo.offer(
            {"": tr("(none)"), **{key: each.name for key, each in by_id.items()}}, corpus.id if corpus else ""
        )
        combo.activated.connect(
            lambda: self.corpus_chosen.emit(declared.name, by_id.get(combo.currentData()))
        )
        needs = tr("Columns: {name}", name=[role.label for role in declared.roles])
        form.add(declared.label, needs, combo, "strong")
        self.controls[declared.name] = combo
        if not corpus:
            return
        roles = roles_of(declared, corpus, self._setup)
        for role in declared.roles:
            control = self._role_control(declared, role, corpus, roles[role.name])
            form.add(f"{role.label} *" if role.required else role.label, role.help, control)
            self.controls[f"{declared.name}.{role.name}"] = control
            if is_unsettled(role, roles[role.name]):
                self.questions.append(tr("Choose the column for “{role}”.", role=role.label))

    def _role_control(self, declared: Input, role: Role, corpus: Corpus, chosen: Sequence[str]) -> QWidget:
        choose = partial(self.role_chosen.emit, declared.name, role.name)
        headers: dict[str, Text] = {header: header for header in corpus.table.column_names}
        if role.many:
            several = Several(headers, chosen, tr("(none)"))
            several.changed.connect(choose)
            return several
        combo = ComboBox()
        combo.offer({"": tr("(none)"), **headers}, chosen[0] if chosen else "")
        if len(chosen) > 1:
            combo.setPlaceholderText(str(tr("Which: {names}?", names=list(chosen))))
            combo.setCurrentIndex(-1)
        combo.activated.connect(lambda: choose(tuple(filter(None, [combo.currentData()]))))
        return combo
