"""These controls add a fight, a detour, a stop or repairs to the voyage under way."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.form_fields import spelled
from shipyard.gui import theme
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.voyage.play.font_scaling import play_button, prose, sized
from shipyard.gui.voyage.play.roll_card import ENTER
from shipyard.gui.widgets import action, column, label, row, set_text_or_hide, widget_with
from shipyard.nested_field_access import with_value
from shipyard.travel import play
from shipyard.travel.enums import LegKind, TankKind
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_distance
from shipyard.travel.plan import Plan

WHEN = [
    (Fraction(0), "now"),
    (Fraction(1, 4), "a quarter of the way"),
    (Fraction(1, 2), "halfway"),
    (Fraction(3, 4), "three quarters of the way"),
]


class AdditionQuestion(NamedTuple):
    """This holds what to ask the GM before a fight, a stop or the like is added to a voyage.

    `make` turns the typed answer into the new leg.
    """

    question: str
    make: Callable[[str | None], Leg]
    usual: str = ""
    hint: str = ""


def fight_question(during: Leg, rules: FuelRules, craft: int) -> AdditionQuestion:
    """Return the question to ask the GM when a fight is added to a voyage in play.

    It asks for the number of rounds if fuel is tracked by die rolls or not at all, and otherwise
    for the fuel burnt.
    """
    leg = play.fight(during)
    rule = rules.tanks[rules.paying(craft, leg)]
    if rule.unit and not rule.rolls_dice:
        burnt = partial(with_value, leg, lambda each: each.fuel)
        return AdditionQuestion(f"The fight burns, in {rule.typed_unit}", burnt, hint="nothing")
    rounds = partial(with_value, leg, lambda each: each.rounds)
    return AdditionQuestion("Rounds of fighting", rounds, str(leg.rounds))


def detour(during: Leg, rules: FuelRules, craft: int) -> AdditionQuestion:
    leg = play.detour(during)
    usual = spelled(leg.distance)
    return AdditionQuestion(
        "Length of the detour", lambda typed: with_distance(leg, typed or usual), usual
    )


def refuelling_question(during: Leg, rules: FuelRules, craft: int) -> AdditionQuestion:
    """Return the question that asks the GM how much fuel a refuelling stop takes on.

    If the craft has two tanks, a typed amount goes into the one that the next leg draws on.
    """
    tank = rules.paying(craft, during)
    stop = play.refuelling(during)
    unit = rules.tanks[tank].typed_unit
    kind = None
    if rules.has_two(craft):
        kind = TankKind.DELTA_V if rules.is_second(tank) else TankKind.JUMP

    def make(typed: str | None) -> Leg:
        leg = with_value(stop, lambda each: each.add_fuel, typed)
        if leg.add_fuel == 0:
            raise RefusedError("type more than 0, or nothing for a full tank")
        return leg.edit(tank=kind) if leg.add_fuel else leg

    hint = "both tanks full" if kind else "a full tank"
    return AdditionQuestion(f"{rules.label(tank)} taken on, in {unit}", make, hint=hint)


Addition = Callable[[Leg, FuelRules, int], AdditionQuestion]


class _Button(NamedTuple):
    text: str
    icon: str
    help_text: str


ADDITIONS: dict[Addition, _Button] = {
    fight_question: _Button(
        "Add a fight", "swords", "Its fuel, and then its hits, now or partway through this leg"
    ),
    detour: _Button("Add a detour", "spline", "More distance, now or partway through this leg"),
    refuelling_question: _Button("Refuel", "fuel", "Add a stop that fills the tank, or part of it"),
}


class AdditionsBar(QWidget):
    """This row of buttons adds a fight, a detour, a stop or repairs to a voyage being played.

    Pressing one replaces the row with a question, such as how much fuel is taken on.
    """

    closed = Signal()
    course_changed = Signal()  # and the GM has yet to lay out the new one

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__()
        self.editor = editor
        self.seen = editor.plan
        self._asked: tuple[AdditionQuestion, str] | None = None
        self.buttons = {}
        for addition, (text, icon, help_text) in ADDITIONS.items():
            self.buttons[addition] = play_button(text, partial(self.ask, addition), help_text)
            self.buttons[addition].setIcon(theme.icon(icon))
        self.mend = play_button(
            "Repair", self.repair, "Mend the damage, and whatever mishaps have broken"
        )
        self.mend.setIcon(theme.icon("wrench"))
        self.question = sized(label())
        self.figure = sized(LineEdit())
        self.when = sized(DropDown("When it happens", WHEN))
        self.error = prose(role="error")
        self.figure.setAccessibleName("The figure for what is added")
        self.when.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add = play_button("Add", self._add)
        self.cancel = play_button("Cancel", self._cancel)
        self.events = play_button("Add an event", bool)
        self.more = play_button("More", bool)
        self.events.setIcon(theme.icon("notebook-pen"))
        events = QMenu(self)
        self.events.setMenu(events)
        events.aboutToShow.connect(lambda: self._list_events(events))
        more = QMenu(self)
        self.more.setMenu(more)
        self.turn = action(more, "Change course…", self._change_course)
        again = partial(editor.attempt, play.restarted, "Start again")
        self.restart = action(more, "Start again", again)
        more.aboutToShow.connect(lambda: self._list_encounters(more))
        self.offers = widget_with(
            row(*self.buttons.values(), self.mend, self.events, None, self.more, spacing=4)
        )
        line = row(self.question, (self.figure, 2), (self.when, 3), self.add, self.cancel)
        self.form = widget_with(column(line, self.error))
        self.setLayout(column(self.offers, self.form, spacing=0))

    def _list_events(self, menu: QMenu) -> None:
        from shipyard.gui.entries.add_entry_menu import list_entries
        from shipyard.gui.entries.campaign_or_voyage_log import entry_target_of

        list_entries(menu, self, entry_target_of(self.editor))

    def _list_encounters(self, menu: QMenu) -> None:
        for listed in menu.actions():
            if listed not in (self.turn, self.restart):
                menu.removeAction(listed)
                (listed.menu() or listed).deleteLater()
        place = self.editor.in_campaign
        if place and place.state.campaign.seed is not None:
            from shipyard.gui.encounters.encounter_menu import list_encounter_acts
            from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget

            menu.addSeparator()
            subject = CampaignTarget(self.editor.session, place.campaign, place.vessel)
            list_encounter_acts(menu, self, subject)

    def repair(self) -> None:
        from shipyard.gui.entries.add_entry_menu import ask_for
        from shipyard.gui.entries.campaign_or_voyage_log import entry_target_of
        from shipyard.gui.entries.damage_dialogs import RepairDialog

        ask_for(RepairDialog, self, entry_target_of(self.editor))

    def _fight(self) -> None:
        from shipyard.gui.start_fight import start_fight

        start_fight(self.editor.session)

    def _change_course(self) -> None:
        from shipyard.gui.voyage.play.change_course import CourseDialog

        dialog = CourseDialog(self, self.editor)
        dialog.left_open.connect(self.course_changed)
        dialog.open()

    def show_plan(self, seen: Plan) -> None:
        self.seen = seen
        _, rules, craft = self._during()
        self.buttons[refuelling_question].setVisible(bool(rules.counted(craft)))
        self.mend.setEnabled(self._is_damaged())
        is_next = play.is_fighting(seen.voyage)
        self.buttons[fight_question].setText(
            "Open the fight" if is_next else ADDITIONS[fight_question].text
        )
        self.restart.setEnabled(bool(self.editor.voyage.log or self.editor.voyage.rolls))
        self.turn.setEnabled(bool(self.editor.voyage.played))
        self._show(None)

    def _is_damaged(self) -> bool:
        """Return whether the voyage's ship has damage or a lasting mishap to repair.

        In a campaign the ship's present state is used, since it may have been repaired after this
        voyage ended.
        """
        prepared = self.editor.plan.prepared
        stats, state = prepared.rules[0].craft.stats, prepared.now
        ship = stats.whole if stats else None
        if place := self.editor.in_campaign:
            ship, state = place.history.now.ship, place.history.now.state
        return bool(state.every_condition or (ship and ship.damage.is_any))

    def _during(self) -> tuple[Leg, FuelRules, int]:
        """Return the voyage leg that a fight or stop added now would interrupt.

        That is the next leg in which the ship moves. The voyage's fuel rules and the index of the
        craft that flies the leg are returned with it.
        """
        during = play.next_movement(self.seen.voyage)
        return during, self.seen.rules, self.seen.voyage.craft_index(during)

    def _show(self, asked: tuple[AdditionQuestion, str] | None) -> None:
        self._asked = asked
        self.error.hide()
        self.form.setVisible(asked is not None)
        self.offers.setVisible(asked is None)

    def ask(self, addition: Addition) -> None:
        if addition is fight_question and play.is_fighting(self.seen.voyage):
            self._fight()
            return
        during, rules, craft = self._during()
        ask = addition(during, rules, craft)
        plan = self.editor.plan
        ahead = plan.voyage.leg[plan.prepared.played :]
        self._show((ask, ADDITIONS[addition].text))
        self.question.setText(ask.question)
        self.figure.setAccessibleName(ask.question)
        self.figure.setPlaceholderText(ask.hint)
        self.figure.setText(ask.usual)
        self.when.setCurrentIndex(0)
        self.when.setVisible(bool(ahead) and ahead[0].moves and not plan.has_run_dry)
        self.figure.selectAll()
        self.figure.setFocus()

    def _add(self) -> None:
        if self._asked is None:
            return
        ask, text = self._asked
        try:
            leg = ask.make(self.figure.text().strip() or None)
            self.editor.apply(play.interrupted(self.editor.voyage, leg, self.when.value), text)
        except REFUSALS as error:
            set_text_or_hide(self.error, f"Not added: {explain(error, placed=False)}")
            return
        if leg.kind == LegKind.COMBAT and play.is_fighting(self.editor.voyage):
            self._fight()

    def _cancel(self) -> None:
        self._show(None)
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._asked and event.key() in ENTER:
            self._add()
        elif self._asked and event.key() == Qt.Key.Key_Escape:
            self._cancel()
        else:
            super().keyPressEvent(event)
