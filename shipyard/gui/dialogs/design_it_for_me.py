"""This module has the dialog in which the optimizer designs a ship to the GM's requirements.

It serves the commands "Design it for me", "Fill the rest" and "Design for this voyage".
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    button_field,
    choice_field,
    named,
    remark,
    text_field,
)
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.dialogs.optimizer_results import (
    AllowedSupplementsDialog,
    AllowedSystemsDialog,
    DesignCards,
)
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import LineEdit, scrolling
from shipyard.gui.legs.editing_state import plan_of
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import button, column, finish_typing, label, row, set_text_or_hide
from shipyard.optimizer.best_designs import OptimizerResult, designing
from shipyard.optimizer.candidate_systems import is_usual_drive
from shipyard.optimizer.design_summary import about_role
from shipyard.optimizer.random_ship import designing_at_random
from shipyard.optimizer.requirements import RequiredFigure, Requirements
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import Work
from shipyard.ships.add_and_list_house_rules import items_in_group
from shipyard.ships.catalog_lookup_tables import FIRST_LISTED_TL
from shipyard.ships.design import Design
from shipyard.ships.design_edits import only_pinned
from shipyard.ships.enums import CatalogGroup
from shipyard.ships.moved_systems import with_rooms_following
from shipyard.travel.craft_edits import for_any_ship

ASK = "Say what the ship needs, and press Design."
CHEAPEST_FIRST = "The cheapest to buy and fill comes first, then others with another drive or size."
MOST_FIRST = "The one with the most comes first, then others with another drive or size."
BUDGET_TIP = "The most that the ship and one fill of its tanks may cost, such as 40M."
LABELS = {
    RequiredFigure.CARGO: "Cargo, tons",
    RequiredFigure.HANGAR: "Hangar, tons",
    RequiredFigure.BERTHS: "Berths",
    RequiredFigure.SEATS: "Seats",
    RequiredFigure.ACCEL: "Acceleration, G",
    RequiredFigure.DELTA_V: "Delta-V, mps",
    RequiredFigure.FTL: "FTL rating",
    RequiredFigure.DDR: "Armor, dDR",
    RequiredFigure.WEAPONS: "Weapon batteries",
}
AIMS = {
    RequiredFigure.CARGO: "cargo",
    RequiredFigure.HANGAR: "hangar space",
    RequiredFigure.BERTHS: "berths",
    RequiredFigure.SEATS: "seats",
    RequiredFigure.ACCEL: "acceleration",
    RequiredFigure.DELTA_V: "delta-V",
    RequiredFigure.FTL: "FTL speed",
    RequiredFigure.DDR: "armor",
    RequiredFigure.WEAPONS: "weapons",
}


def _with_pictures(
    work: Work[OptimizerResult],
) -> Work[OptimizerResult]:
    """Run the optimizer's search, and draw each design's picture ahead so that it shows quickly."""
    answer = yield from work
    for design in answer.designs:
        yield
        portrait_of(design)
    yield
    return answer


class DesignDialog(Dialog):
    """This dialog asks what a ship needs, and shows the designs that the optimizer finds."""

    def __init__(self, parent: QWidget, editor: ShipEditor, purpose: DesignPurpose) -> None:
        super().__init__(parent, purpose, 82, 46)
        self.editor = editor
        self.session = editor.session
        self.purpose = purpose
        self.designs: list[Design] = []
        design = editor.design if editor.document else None
        setting = self.session.settings.get(design.setting) if design else None
        tl = max(design.tl, FIRST_LISTED_TL) if design else 10
        volumes = frozenset(design.supplements if design else ())
        self.wanted = Requirements(tl=tl, setting=setting, volumes=volumes)
        self.sizes = ""
        self.form = Form()
        self.task = BackgroundTask(self)
        self.results = DesignCards()
        self.progress = QProgressBar(maximum=0)
        self.results.itemActivated.connect(self._take)
        self.status = label(ASK, wrap=True)
        self.about = label(role="muted", wrap=True)
        self.search = button("Design", self._search)
        self.surprise = button("Surprise me", self._surprise)
        self.seed = LineEdit()
        self.seed.setAccessibleName("The seed of the surprise")
        self.seed.setPlaceholderText("any seed")
        self.seed.setToolTip("The same number gives the same surprise again.")
        self.seed.setFixedWidth(self.fontMetrics().height() * 6)
        buttons = row(self.search, (self.progress, 1), None, self.surprise, self.seed)
        right = column(buttons, self.about, self.status, (self.results, 1), spacing=8)
        self.arrange(
            row((scrolling(self.form), 2), (right, 5)),
            "Fill the hull" if purpose == DesignPurpose.FILL else "Open this design",
            self._take,
        )
        self.finished.connect(self.task.cancel)
        self._use_preset("freighter" if purpose == DesignPurpose.NEW else "")

    def _fields(self) -> Iterator[FormField]:
        form = FormBinding(self.wanted, self._change)
        starts = [("", "None: just these figures"), *named(presets())]
        yield choice_field("preset", "Role", self.wanted.role, starts, self._use_preset)
        if self.purpose == DesignPurpose.FILL:
            unpinned = "Every filled slot is kept. To keep just some, pin them (Ctrl+K)."
            yield remark("kept", "The pinned slots are kept." if self.editor.pins else unpinned)
        else:
            yield form.choice(
                lambda wanted: wanted.tl, "TL", [(tl, str(tl)) for tl in range(7, 13)]
            )
            settings = [
                (None, "Core rules"),
                *((s, s.name) for s in self.session.settings.values()),
            ]
            yield form.choice(lambda wanted: wanted.setting, "Setting", settings)
            yield text_field("sm", "Size, SM", self.sizes, self._use_sizes, "any, or such as 7-9")
            yield form.check(lambda wanted: wanted.streamlined, "Streamlined")
        if self.purpose == DesignPurpose.VOYAGE:
            yield form.text(lambda wanted: wanted.margin, "Fuel to spare, %", "10").blank_at(10)
        for need, text in LABELS.items():
            yield form.text(attrgetter(need), text).blank_at(0)
        yield form.text(lambda wanted: wanted.endurance, "Power lasts, days").blank_at(0)
        yield form.text(lambda wanted: wanted.budget, "Budget, $", "no limit", BUDGET_TIP)
        yield form.check(lambda wanted: wanted.air, "Can fly in air at 1G")
        yield form.check(lambda wanted: wanted.superscience, "Allow superscience")
        if self.purpose != DesignPurpose.FILL:
            text = f"Supplements allowed: {len(self.wanted.all_volumes) or 'none'}…"
            yield button_field("volumes", text, self._allow_supplements)
        armor = [("", "Whatever suits"), *self._members(CatalogGroup.ARMOR)]
        yield form.choice(lambda wanted: wanted.armor, "Armor material", armor)
        for group, ids in (
            (CatalogGroup.DRIVES, self.wanted.drives),
            (CatalogGroup.WEAPONS, self.wanted.arms),
        ):
            text = f"{group.capitalize()} allowed: {len(ids) or 'the usual'}…"
            yield button_field(f"allowed {group}", text, partial(self._allow, group))
        aims = [
            (None, "The lowest cost"),
            *((need, f"The most {AIMS[need]}") for need in RequiredFigure),
        ]
        yield form.choice(lambda wanted: wanted.maximise, "Aim for", aims)

    def _change(self, change: Callable[[Requirements], Requirements]) -> None:
        self.wanted = change(self.wanted).following_role(self.wanted)
        self._stop()
        self.form.show_fields(self._fields())
        # A hull that is being filled takes only the role's figures.
        about = "" if self.purpose == DesignPurpose.FILL else about_role(self._requirements())
        set_text_or_hide(self.about, about)

    def _members(self, group: CatalogGroup) -> list[Choice[str]]:
        wanted = self._requirements()
        catalog = wanted.catalog
        found = (each for each in items_in_group(catalog, group) if not catalog.refusal(each))
        return [(each.id, each.name) for each in found if each.is_in(wanted.all_volumes)]

    def _allow(self, group: CatalogGroup) -> None:
        def take(ids: list[str]) -> None:
            if group == CatalogGroup.DRIVES:
                self._change(lambda wanted: wanted.edit(drives=ids))
            else:
                self._change(lambda wanted: wanted.edit(arms=ids))

        wanted = self._requirements()
        entries = (e for e in items_in_group(wanted.catalog, group) if e.is_in(wanted.all_volumes))
        usual = [entry.id for entry in entries if is_usual_drive(entry, wanted)]
        allowed = wanted.drives if group == CatalogGroup.DRIVES else wanted.arms
        ticked = allowed or usual
        AllowedSystemsDialog(
            self, f"The {group} allowed", self._members(group), ticked, take
        ).open()

    def _allow_supplements(self) -> None:
        def take(volumes: frozenset[int]) -> None:
            self._change(lambda wanted: wanted.edit(volumes=volumes))

        AllowedSupplementsDialog(self, self.wanted, take).open()

    def _use_preset(self, preset: str) -> None:
        self.designs = []
        self.results.show_designs([], self.session.scale, named=False)
        self.status.setText(ASK)
        for widget in (self.surprise, self.seed):
            widget.setVisible(bool(preset) and self.purpose != DesignPurpose.FILL)
        self._change(lambda wanted: wanted.from_preset(preset))

    def _use_sizes(self, typed: str | None) -> None:
        sized = self.wanted.of_sizes(typed)
        self.sizes = typed or ""
        self._change(lambda _: sized)

    def _requirements(self) -> Requirements:
        if self.purpose == DesignPurpose.FILL:
            pinned = only_pinned(self.editor.design, self.editor.pins)
            return self.wanted.edit(pinned=pinned, streamlined=pinned.streamlined)
        if self.purpose == DesignPurpose.VOYAGE and (voyage := self.session.voyage):
            ship = plan_of(self.session, voyage).ship
            return self.wanted.edit(voyage=voyage.value.edit(ship_copy=ship))
        return self.wanted

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.go.hasFocus():
            self.go.click()
        elif self.isVisible():
            self._stop()
            self._search()

    def _stop(self) -> None:
        self.task.cancel()
        self.progress.hide()
        self.search.setText("Design")
        self.go.setEnabled(bool(self.designs))

    def _surprise(self) -> None:
        typed = self.seed.text().strip()
        if typed and not (typed.isdecimal() and len(typed) < 10):
            self.status.setText("A seed is a whole number, such as 42. Leave it empty for any.")
            return
        self._stop()
        self._search(int(typed) if typed else random.randrange(10_000))

    def _search(self, seed: int | None = None) -> None:
        finish_typing()
        if self.task.running:
            self._stop()
            self.status.setText("Stopped.")
        elif self.form.error.isHidden():
            try:
                wanted = self._requirements()
                work = (
                    designing(wanted)
                    if seed is None
                    else designing_at_random(wanted, wanted.role, seed)
                )
                self.task.start(_with_pictures(work), partial(self._found, seed))
            except REFUSALS as error:
                set_text_or_hide(self.status, explain(error))
                return
            self.progress.show()
            self.search.setText("Stop")
            self.status.setText("Trying each size and drive…")

    def _found(self, seed: int | None, answer: OptimizerResult) -> None:
        self.designs = answer.designs
        said = answer.caveat or (MOST_FIRST if self.wanted.maximise else CHEAPEST_FIRST)
        if seed is not None:
            said = f"This is the {self.wanted.role} of seed {seed}. {answer.caveat}".strip()
        self.status.setText(answer.conflict or said)
        self.results.show_designs(answer.designs, self.session.scale, named=seed is not None)
        self._stop()

    def _take(self) -> None:
        design = self.designs[self.results.currentRow()]
        voyage = self.session.voyage
        if self.purpose == DesignPurpose.FILL:
            self.editor.apply(with_rooms_following(self.editor.design, design), "Fill the rest")
        else:
            document = self.session.add(design)
            if self.purpose == DesignPurpose.VOYAGE and voyage:
                flown = self._requirements().voyage or voyage.value
                fuel = for_any_ship(voyage.value, flown.ship_copy).fuel
                changed = voyage.value.edit(ship=document.link, fuel=fuel)
                self.session.edit(voyage, changed, "Change the ship")
                self.session.show_voyage(voyage)
        self.accept()
