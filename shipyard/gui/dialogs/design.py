"""Design it for me, Fill the rest, and Design for this voyage."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from shipyard.fields import FormField, named, remark
from shipyard.gui.dialogs.frame import Dialog
from shipyard.gui.forms import Field, Form
from shipyard.gui.jobs import Job
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import (
    button,
    column,
    finish_typing,
    label,
    row,
    say,
    scrolling,
    text_list,
)
from shipyard.model import explain
from shipyard.optimizer.requirements import FIGURES, Requirements, presets, requirements_from
from shipyard.optimizer.search import Answer, designing
from shipyard.reports.stat_line import stat_line
from shipyard.ships.address import addresses
from shipyard.ships.design import Design
from shipyard.ships.edits import cleared, span_of
from shipyard.ships.statistics import evaluate
from shipyard.travel.craft_edits import for_any_ship

LABELS = {
    "cargo": "Cargo, tons",
    "hangar": "Hangar, tons",
    "berths": "Berths",
    "seats": "Seats",
    "accel": "Acceleration, G",
    "delta_v": "Delta-V, mps",
    "ftl": "FTL rating",
    "ddr": "dDR a section",
    "weapons": "Weapon batteries",
    "endurance": "Endurance, days",
    "budget": "Budget, $",
}
TITLES = {"new": "Design it for me", "fill": "Fill the rest", "voyage": "Design for this voyage"}


class DesignDialog(Dialog):
    def __init__(self, parent: QWidget, editor: ShipEditor, purpose: str) -> None:
        super().__init__(parent, TITLES[purpose], 60, 38)
        self.editor, self.session, self.purpose = editor, editor.session, purpose
        self.designs: list[Design] = []
        design = editor.design if editor.document else None
        setting = design.setting if design and design.setting in self.session.settings else ""
        self.typed: dict[str, Any] = {
            "tl": design.tl if design else 10,
            "setting": setting,
            "superscience": True,
            "maximise": "",
        }
        self.form, self.job = Form(self._commit), Job(self)
        self.results, self.progress = text_list(), QProgressBar(maximum=0)
        self.results.setAccessibleName("Designs")
        self.results.itemActivated.connect(self._take)
        self.status, self.search = (
            label("Say what the ship needs, and press Design.", wrap=True),
            button("Design", self._search),
        )
        right = column(
            row(self.search, (self.progress, 1), None), self.status, (self.results, 1), spacing=8
        )
        self.arrange(
            row((scrolling(self.form), 2), (right, 3)),
            "Fill the hull" if purpose == "fill" else "Open this design",
            self._take,
        )
        self.finished.connect(self.job.cancel)
        self._stop()
        self._commit("preset", "freighter" if purpose == "new" else "")

    def _fields(self) -> Iterator[Field | FormField]:
        def field(key: str, text: str, kind: str = "text", choices: Any = (), **more: Any) -> Field:
            return Field(key, text, self.typed.get(key), kind, choices, **more)

        yield field("preset", "Start from", "choice", [("", "Nothing"), *named(list(presets()))])
        if self.purpose == "fill":
            yield remark(
                "kept",
                "The pinned slots are kept."
                if self.editor.pins
                else "Every filled slot is kept. To keep just some, pin them (Ctrl+K).",
            )
        else:
            yield field("tl", "TL", "choice", [(tl, str(tl)) for tl in range(7, 13)])
            yield field(
                "setting",
                "Setting",
                "choice",
                [("", "Core rules"), *((k, s.name) for k, s in self.session.settings.items())],
            )
            yield field("sm", "Size, SM", hint="any, or such as 7-9")
            yield field("streamlined", "Streamlined", "check")
        if self.purpose == "voyage":
            yield field("margin", "Fuel to spare, %", hint="10")
        yield from (field(key, text) for key, text in LABELS.items())
        yield field("air", "Can fly in air at 1G", "check")
        yield field("superscience", "Allow superscience", "check")
        yield field(
            "maximise",
            "Aim for",
            "choice",
            [("", "The lowest cost"), *((key, f"Most: {LABELS[key]}") for key in FIGURES)],
        )

    def _requirements(self, typed: dict[str, Any]) -> Requirements:
        keys = {key: value for key, value in typed.items() if value is not None and key != "preset"}
        keys["setting"] = self.session.settings.get(keys["setting"])
        if self.purpose == "fill":
            design, pins = self.editor.design, self.editor.pins
            loose = [a for a in addresses() if pins and not pins.intersection(span_of(design, a))]
            keys |= {"pinned": cleared(design, loose), "streamlined": design.streamlined}
        elif self.purpose == "voyage" and (voyage := self.session.voyage):
            ship = self.session.workspace.ship_of(voyage.value)
            keys["voyage"] = voyage.value.edit(ship_copy=ship.value if ship else None)
        return requirements_from(keys)

    def _commit(self, key: str, value: Any) -> None:
        typed = {**self.typed, key: value}
        if key == "preset":
            typed |= {
                **dict.fromkeys(LABELS),
                "streamlined": False,
                "air": False,
                **presets().get(value, {}),
            }
            typed["name"] = value.capitalize()
        self._requirements(typed)
        self.typed = typed
        self._stop()
        self.form.show_fields(list(self._fields()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.go.hasFocus():
            self.go.click()
        elif self.isVisible():
            self._stop()
            self._search()

    def _stop(self) -> None:
        self.job.cancel()
        self.progress.hide()
        self.search.setText("Design")
        self.go.setEnabled(bool(self.designs))

    def _search(self) -> None:
        finish_typing()
        if self.job.running:
            self._stop()
            self.status.setText("Stopped.")
        elif self.form.error.isHidden():
            try:
                self.job.start(designing(self._requirements(self.typed)), self._found)
            except ValueError as error:
                say(self.status, explain(error))
                return
            self.progress.show()
            self.search.setText("Stop")
            self.status.setText("Trying each size and drive…")

    def _found(self, answer: Answer) -> None:
        self.designs = answer.designs
        self.status.setText(
            answer.conflict or "The best design comes first, then some different ones."
        )
        self.results.clear()
        for design in answer.designs:
            stats = evaluate(design)
            cells = {cell.key: cell.text for cell in stat_line(stats, self.session.scale)}
            drive = stats.drives[0].name if stats.drives else "no drive"
            figures = f"Move {cells['move']}, Load {cells['load']}"
            figures += f", Occ {cells['occ']}, dDR {cells['ddr']}"
            self.results.addItem(
                f"{cells['cost']}  ·  SM{cells['sm']}  ·  {drive}\n{figures}"
                + (f", {cells['range']}" if stats.ftl else "")
            )
        self.results.setCurrentRow(0)
        self._stop()

    def _take(self) -> None:
        design, voyage = self.designs[self.results.currentRow()], self.session.voyage
        if self.purpose == "fill":
            self.editor.apply(design, "Fill the rest")
        else:
            document = self.session.add(design)
            if self.purpose == "voyage" and voyage:
                flown = self._requirements(self.typed).voyage or voyage.value
                fuel = for_any_ship(voyage.value, flown.ship_copy).fuel
                self.session.edit(
                    voyage,
                    voyage.value.edit(ship=document.id, fuel=fuel),
                    "Change the ship",
                    activate=False,
                )
        self.accept()
