"""This module has the row above a ship's statistics, with its name, setting, TL, size and shape."""

from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton

from shipyard.form_fields import Choice
from shipyard.gui.form_widgets import PAUSE_MS
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.preferences import Preference
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import Panel, label, row, tip
from shipyard.nested_field_access import with_value
from shipyard.ships.catalog_lookup_tables import TECH_LEVELS
from shipyard.ships.catalog_search import hull_sizes_offered
from shipyard.ships.design import Design
from shipyard.ships.design_edits import resized
from shipyard.ships.supplements_in_play import volumes_offered

V = TypeVar("V")
EDIT_RULES = "…"


def _show(chooser: DropDown[V], choices: list[Choice[V]], value: V) -> None:
    chooser.offer(choices)
    chooser.show_value(value)


class ShipHeader(Panel):
    """This row edits a ship's name, house rules, tech level, size and streamlining.

    It also chooses which stage of a multi-stage ship is shown, and which power profile (a list of
    the systems that are switched on), and whether the page shows the deck plans.
    """

    rules_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.name = LineEdit(maxLength=1000)
        self.name.setAccessibleName("Ship's name")
        self.name.setMaximumWidth(self.fontMetrics().height() * 24)
        self.setting = DropDown[str]("Setting")
        self.sm = DropDown[int]("Size")
        self.tl = DropDown("Tech level", [(tl, str(tl)) for tl in TECH_LEVELS])
        self.stage = DropDown[int]("Stage in view")
        self.profile = DropDown[str]("Power profile in view")
        for chooser in (self.setting, self.sm, self.stage, self.profile):
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.streamlined = QCheckBox("Streamlined")
        self.deck_plans = QPushButton("Deck plans")
        self.deck_plans.setCheckable(True)
        self.deck_plans.setProperty("role", "switch")
        for widget, text in (
            (self.setting, "The universe whose rules say which systems exist, and what they cost."),
            (self.tl, "Tech level (TL): 7 is the first space age, 8 is today, 12 the far future."),
            (self.sm, "Size Modifier (SM) and loaded weight. Each of the 20 slots is 5% of that."),
            (self.streamlined, "Shaped to fly fast in air, at the price of thinner armor."),
            (self.stage, "The stage that the hull below shows. Stage 1 burns first."),
            (self.profile, "Which systems are switched on. The Power tab sets these profiles."),
            (self.deck_plans, "Shows or hides what the ship looks like inside (F8)."),
        ):
            widget.setToolTip(tip(text))
        self.setLayout(
            row(
                label(" Name", "muted"),
                (self.name, 3),
                label(" Setting", "muted"),
                self.setting,
                label(" TL", "muted"),
                self.tl,
                label(" Size", "muted"),
                self.sm,
                self.streamlined,
                None,
                self.stage,
                self.profile,
                self.deck_plans,
            )
        )
        pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        pause.timeout.connect(self._rename_unless_blank)
        self.name.textEdited.connect(lambda: pause.start())
        self.name.editingFinished.connect(self._rename)
        self.setting.chosen.connect(self._choose_setting)
        self.tl.chosen.connect(self._choose_tl)
        self.sm.chosen.connect(self._choose_size)
        self.streamlined.clicked.connect(self._choose_shape)
        self.stage.chosen.connect(lambda stage: editor.view(stage=stage))
        self.profile.chosen.connect(lambda profile: editor.view(profile=profile))

    def _choose_tl(self, tl: int) -> None:
        self.editor.change_stage(lambda ship: ship.edit(tl=tl), "Change the TL")

    def _choose_size(self, sm: int) -> None:
        editor = self.editor
        editor.apply(resized(editor.design, editor.stage, sm), "Change the size")

    def _choose_shape(self, streamlined: bool) -> None:
        self.editor.change_stage(
            lambda ship: ship.edit(streamlined=streamlined), "Change the shape"
        )

    def _rename_unless_blank(self) -> None:
        if self.name.text().strip():
            self._rename()

    def _rename(self) -> None:
        def renamed(stage: Design) -> Design:
            return with_value(stage, lambda ship: ship.name, self.name.text().strip() or None)

        if self.name.isModified() and self.editor.document:
            self.name.setModified(False)
            self.editor.change_stage(renamed, "Rename")

    def _choose_setting(self, setting: str) -> None:
        session = self.editor.session
        document = self.editor.document
        if setting == EDIT_RULES:
            self.rules_wanted.emit()
        elif document and (not setting or setting in session.settings):
            session.adopt(document, session.settings.get(setting))
            session.preferences.put(Preference.SETTING, setting)
        self.refresh()

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        whole = editor.design
        stage = editor.stats.design
        if self.name.text().strip() != stage.name:
            self.name.setText(stage.name)
            self.name.setCursorPosition(0)
        _show(self.setting, self._setting_choices(), whole.setting)
        self.tl.show_value(stage.tl)
        _show(self.sm, self._size_choices(), stage.sm)
        stages = [(n, f"Stage {n + 1}: {each.name[:24]}") for n, each in enumerate(whole.stages())]
        _show(self.stage, stages, editor.stage)
        profiles = [(name, f"Power: {name[:20]}") for name in whole.profiles]
        _show(self.profile, [("", "Power: everything on"), *profiles], editor.profile)
        self.streamlined.setChecked(stage.streamlined)
        self.stage.setVisible(whole.upper_stage is not None)
        self.profile.setVisible(bool(whole.profiles))

    def _setting_choices(self) -> list[Choice[str]]:
        editor = self.editor
        names = {"": "Core rules"}
        for key, setting in editor.session.settings.items():
            names[key] = setting.name[:30]
        own_copy = f"{editor.stats.catalog.name[:30]} (the ship's copy)"
        names.setdefault(editor.design.setting, own_copy)
        return [*names.items(), (EDIT_RULES, "House rules…")]

    def _size_choices(self) -> list[Choice[int]]:
        editor = self.editor
        sizes = hull_sizes_offered(
            editor.design, editor.stats.design, volumes_offered(editor.design)
        )
        tons = editor.stats.catalog.hull.tons
        return [(sm, f"SM+{sm} · {editor.session.scale.tons(tons.at(sm))}") for sm in sizes]
