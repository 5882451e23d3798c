"""The engine pane: what to run, on what, how, and the Run button."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.corpus import Corpus
from app.project.contents import Contents, Setup
from app.setups import corpora_of, with_corpus, with_role
from engines import NAMES, load_engine
from resources.translation import tr
from widgets.layouts import clear, column, scrolling
from widgets.setup.inputs_form import InputsForm
from widgets.setup.settings_form import SettingsForm
from widgets.text import ComboBox, Label, button, describe
from widgets.turns import Step, in_turn
from widgets.workbench import Workbench


class SetupPane(QWidget):
    inputs: InputsForm
    settings: SettingsForm

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench = workbench
        self.engines, self._purpose = ComboBox(), Label(look="quiet")
        self.engines.offer({name: load_engine(name).title for name in NAMES}, "")
        self.engines.activated.connect(self._choose_engine)
        describe(self.engines, tr("Task"))
        self.run_button = button(tr("Run"), workbench.run, "primary")
        self._inputs, self._settings = column(), column()
        self._made: InputsForm | None = None
        self._inputs_shown: object = None
        self._settings_shown: object = None
        top = (Label(tr("Task"), "heading"), self.engines, self._purpose, self._inputs)
        area = scrolling(*top, Label(tr("Settings"), "heading"), self._settings)
        column(area, column(self.run_button, margin=8), on=self, spacing=0)
        workbench.engine_changed.connect(self._show_soon)
        workbench.document.changed.connect(self._show_soon)
        for step in self._steps:
            step()

    @property
    def _setup(self) -> Setup:
        return self._workbench.document.setup(self._workbench.engine.name)

    def _show_soon(self, before: Contents | None = None, after: Contents | None = None) -> None:
        in_turn(self, self._show)

    def _show(self) -> None:
        """Rebuild the forms that are out of date, but not under an open list."""
        if QApplication.activePopupWidget():
            QTimer.singleShot(100, self, self._show_soon)
        else:
            in_turn(self, *self._steps)

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self._name_engine, self._make_inputs, self._show_inputs, self._show_settings

    def _name_engine(self) -> None:
        self.engines.setCurrentIndex(self.engines.findData(self._workbench.engine.name))
        self._purpose.setText(str(self._workbench.engine.purpose))

    def _make_inputs(self) -> None:
        engine, contents = self._workbench.engine, self._workbench.document.contents
        corpora = [(each.id, each.name, id(each)) for each in contents.corpora]
        if self._inputs_shown != (state := (engine.name, corpora, self._setup.corpora, self._setup.roles)):
            self._inputs_shown, self._made = state, InputsForm(engine, contents)

    def _show_inputs(self) -> None:
        if not self._made:
            return
        before: InputsForm | None = getattr(self, "inputs", None)
        focused = [key for key, each in before.controls.items() if each.hasFocus()] if before else []
        clear(self._inputs)
        self.inputs, self._made = self._made, None
        self.inputs.corpus_chosen.connect(self._choose_corpus)
        self.inputs.role_chosen.connect(self._choose_role)
        self._inputs.addWidget(self.inputs)
        self.inputs.show()
        for key in self.inputs.controls.keys() & focused:
            self.inputs.controls[key].setFocus()
        self._order_tabs()

    def _show_settings(self) -> None:
        if self._settings_shown == (state := (self._workbench.engine.name, self._setup.settings)):
            return
        self._settings_shown = state
        before: SettingsForm | None = getattr(self, "settings", None)
        self.settings = SettingsForm(self._workbench.engine, self._setup.settings)
        self.settings.changed.connect(self._type_settings)
        self.settings.preset_chosen.connect(self._choose_settings)
        self.settings.fold.toggle.toggled.connect(self._order_tabs)
        self.settings.fold.toggle.setChecked(bool(before and before.fold.toggle.isChecked()))
        had_focus = bool(before and before.presets.hasFocus())
        clear(self._settings)
        self._settings.addWidget(self.settings)
        self.settings.show()
        if had_focus:
            self.settings.presets.setFocus()
        self._order_tabs()

    def _order_tabs(self) -> None:
        """Rebuilt controls would otherwise come last in the window's Tab order."""
        if hasattr(self, "settings"):
            order = [self.engines, *self.inputs.tab_order, *self.settings.tab_order, self.run_button]
            for first, second in pairwise(order):
                self.setTabOrder(first, second)

    def _choose_engine(self) -> None:
        """The corpus at hand comes along, unless the other engine already has one."""
        workbench, engine = self._workbench, load_engine(self.engines.currentData())
        contents = workbench.document.contents
        at_hand = corpora_of(contents, self._setup).get(workbench.engine.inputs[0].name)
        workbench.choose_engine(engine)
        if at_hand and engine.inputs[0].name not in corpora_of(contents, self._setup):
            self._choose_corpus(engine.inputs[0].name, at_hand)

    def _choose_corpus(self, name: str, corpus: Corpus | None) -> None:
        self._keep(with_corpus(self._setup, name, corpus))

    def _choose_role(self, name: str, role: str, headers: Sequence[str]) -> None:
        self._keep(with_role(self._setup, name, role, headers))

    def _choose_settings(self, typed: Mapping[str, str]) -> None:
        self._keep(replace(self._setup, settings=typed))

    def _type_settings(self, typed: Mapping[str, str]) -> None:
        self._settings_shown = (self._workbench.engine.name, typed)
        self._choose_settings(typed)

    def _keep(self, setup: Setup) -> None:
        self._workbench.document.set_setup(self._workbench.engine.name, setup)
