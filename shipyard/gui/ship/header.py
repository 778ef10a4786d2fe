"""The row above the statistics: name, setting, TL, size and shape."""

from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from shipyard.fields import Choice
from shipyard.gui.forms import PAUSE_MS
from shipyard.gui.inputs import Chooser, LineEdit
from shipyard.gui.preferences import Preference
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.offers import hull_sizes_offered
from shipyard.gui.widgets import Panel, label, row, tip
from shipyard.keys import with_value
from shipyard.ships.edits import resized

V = TypeVar("V")
EDIT_RULES = "…"


class Header(Panel):
    rules_wanted = Signal()

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.name = LineEdit(maxLength=1000)
        self.name.setAccessibleName("Ship's name")
        self.name.setMaximumWidth(self.fontMetrics().height() * 24)
        self.setting, self.sm = Chooser[str]("Setting"), Chooser[int]("Size")
        self.tl = Chooser("Tech level", [(tl, str(tl)) for tl in range(7, 13)])
        self.stage, self.profile = (
            Chooser[int]("Stage in view"),
            Chooser[str]("Power profile in view"),
        )
        for chooser in (self.setting, self.sm, self.stage, self.profile):
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.streamlined = QCheckBox("Streamlined")
        for widget, text in (
            (self.setting, "The universe whose rules say which systems exist, and what they cost."),
            (self.tl, "Tech level: 7 is the first space age, 8 is today, 12 is the far future."),
            (self.sm, "Size Modifier (SM) and loaded weight. Each slot is a twentieth of that."),
            (self.streamlined, "Shaped to fly fast in air, at the price of thinner armor."),
            (self.stage, "The stage that the hull below shows. Stage 1 burns first."),
            (self.profile, "Which systems are switched on. The Power tab sets these profiles."),
        ):
            widget.setToolTip(tip(text))
        items = ("Name", (self.name, 3), "Setting", self.setting, "TL", self.tl, "Size", self.sm)
        captioned = (
            label(f" {item}", "muted") if isinstance(item, str) else item for item in items
        )
        self.setLayout(row(*captioned, self.streamlined, None, self.stage, self.profile))
        pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        pause.timeout.connect(lambda: self._rename() if self.name.text().strip() else None)
        self.name.textEdited.connect(lambda: pause.start())
        self.name.editingFinished.connect(self._rename)
        self.setting.chosen.connect(self._choose_setting)
        self.tl.chosen.connect(
            lambda tl: editor.change_stage(lambda s: s.edit(tl=tl), "Change the TL")
        )
        self.sm.chosen.connect(
            lambda sm: editor.apply(resized(editor.design, editor.stage, sm), "Change the size")
        )
        self.streamlined.clicked.connect(
            lambda on: editor.change_stage(lambda s: s.edit(streamlined=on), "Change the shape")
        )
        self.stage.chosen.connect(lambda stage: editor.view(stage=stage))
        self.profile.chosen.connect(lambda profile: editor.view(profile=profile))

    def _rename(self) -> None:
        if self.name.isModified() and self.editor.document:
            self.name.setModified(False)
            name = self.name.text().strip() or None
            self.editor.change_stage(lambda s: with_value(s, lambda s: s.name, name), "Rename")

    def _choose_setting(self, setting: str) -> None:
        session, document = self.editor.session, self.editor.document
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
        whole, design, catalog = editor.design, editor.stats.design, editor.stats.catalog
        if self.name.text().strip() != design.name:
            self.name.setText(design.name)
            self.name.setCursorPosition(0)
        settings = {
            "": "Core rules",
            **{key: each.name[:30] for key, each in editor.session.settings.items()},
        }
        settings.setdefault(whole.setting, f"{catalog.name[:30]} (the ship's copy)")
        sizes = hull_sizes_offered(whole, design, editor.session.volumes)
        tons = editor.session.scale.tons

        def show(chooser: Chooser[V], choices: list[Choice[V]], value: V) -> None:
            chooser.offer(choices)
            chooser.show_value(value)

        show(self.setting, [*settings.items(), (EDIT_RULES, "House rules…")], whole.setting)
        show(self.tl, self.tl.choices, design.tl)
        show(
            self.sm,
            [(sm, f"SM+{sm} · {tons(catalog.hull.tons.at(sm))}") for sm in sizes],
            design.sm,
        )
        show(
            self.stage,
            [(n, f"Stage {n + 1}: {s.name[:24]}") for n, s in enumerate(whole.stages())],
            editor.stage,
        )
        show(
            self.profile,
            [("", "Power: all on"), *((name, f"Power: {name[:20]}") for name in whole.profiles)],
            editor.profile,
        )
        self.streamlined.setChecked(design.streamlined)
        self.stage.setVisible(whole.upper_stage is not None)
        self.profile.setVisible(bool(whole.profiles))
