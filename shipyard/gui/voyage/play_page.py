"""Playing the voyage at the table."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from shipyard.fields import Control, FormField, button_field, count_field, heading, remark
from shipyard.gui.forms import Form
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.widgets import (
    LineEdit,
    Panel,
    action,
    button,
    column,
    finish_typing,
    label,
    row,
    say,
    tool,
)
from shipyard.travel import play
from shipyard.travel.leg import Leg

WHEN = {
    "Now": Fraction(0),
    "A quarter of the way": Fraction(1, 4),
    "Halfway": Fraction(1, 2),
    "Three quarters of the way": Fraction(3, 4),
}
INTERRUPTIONS = {
    "A fight": play.fight,
    "A detour": play.detour,
    "A refuelling": play.refuelling,
    "Maintenance": play.maintenance,
}
LOG_SHOWN = 30


class PlayPage(Panel):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.generator = editor, random.Random()
        self.leg, self.asking, self.error = (
            label(role="heading", wrap=True),
            label(wrap=True),
            label(role="error", wrap=True),
        )
        self.next = button("Roll", self._typed)
        self.face = LineEdit()
        self.setFocusProxy(self.face)
        self.face.setAccessibleName("What the players rolled")
        self.face.returnPressed.connect(self._typed)
        self.undo = tool(
            "undo-2",
            "Undo a roll",
            lambda: editor.apply(play.roll_undone(editor.voyage), "Undo a roll"),
        )
        self.more = QPushButton("Put in")
        menu = QMenu(self.more)
        for text, leg in INTERRUPTIONS.items():
            below = menu.addMenu(text)
            for when, share in WHEN.items():
                action(below, when, partial(self.put_in, leg, share))
        self.more.setMenu(menu)
        self.form = Form()
        self.typed_damage: int | None = None
        top = column(
            row(self.next, (self.face, 1), self.more, self.undo, spacing=3),
            self.error,
            self.leg,
            self.asking,
            margin=6,
        )
        self.setLayout(column(top, self.form, None, spacing=0))

    def refresh(self) -> None:
        plan = self.editor.plan
        voyage, journey = plan.voyage, plan.journey
        current, ahead = play.attempt(journey), plan.rows[journey.played :]
        over = "The voyage is over." if plan.rows else "Add legs, and then play them here."
        self.leg.setText(f"Leg {journey.played + 1}: {ahead[0].step.leg.title}" if ahead else over)
        lines = [f"{roll.name}: {roll.die.show(face)}" for roll, face in current.rolled]
        if current.wanted:
            lines.append(f"Roll: {current.wanted.name} ({current.wanted.die.name})")
        say(self.asking, "\n".join(lines))
        say(self.error, "")
        self.face.clear()
        self.typed_damage = None
        self.next.setText("Roll" if current.wanted else "Go on")
        self.next.setEnabled(bool(ahead))
        self.face.setPlaceholderText("or type it" if current.wanted else "or Enter")
        self.undo.setEnabled(bool(voyage.log or voyage.rolls))
        self.form.show_fields(self._fields())

    def _fields(self) -> Iterator[FormField]:
        attempt, log = self.editor.attempt, self.editor.voyage.log
        journey = self.editor.plan.journey
        if collision := play.collision_damage(journey):
            yield from self._offer_damage(*collision)
        for craft, key in journey.now.every_condition:
            yield remark(f"{craft}:{key}", journey.condition_text(craft, key), Control.WARNING)
            cure = partial(play.cured, condition=key, craft=craft)
            yield button_field(
                f"cure:{craft}:{key}", "It is cured", partial(attempt, cure, "Cure a condition")
            )
        if log:
            yield heading("Log, newest first")
            yield remark("log", "\n\n".join(entry.text for entry in reversed(log[-LOG_SHOWN:])))
            restart = partial(attempt, play.restarted, "Start again")
            yield button_field("restart", "Start again", restart)

    def _offer_damage(self, craft: int, half: int) -> Iterator[FormField]:
        def use(dhp: int) -> None:
            self.typed_damage = dhp
            self.form.show_fields(self._fields())

        def apply() -> None:
            finish_typing()
            self.editor.damage(craft, half if self.typed_damage is None else self.typed_damage)

        dhp = half if self.typed_damage is None else self.typed_damage
        yield count_field(
            "dhp", "Collision, dHP", dhp, use, "Half the craft's dHP, unless you change it"
        )
        yield button_field("damage", "Apply the damage", apply)

    def _play(self, face: int | None) -> None:
        editor = self.editor
        editor.apply(play.advanced(editor.voyage, editor.ship, face), "Play")
        if (current := editor.voyage.played) < len(editor.voyage.leg):
            editor.select([current])

    def _advance(self) -> None:
        wanted = play.attempt(self.editor.plan.journey).wanted
        self._play(wanted.die.roll(self.generator) if wanted else None)

    def _typed(self) -> None:
        wanted = play.attempt(self.editor.plan.journey).wanted
        if not self.face.text().strip():
            self._advance()
        elif wanted is None:
            say(self.error, "This leg needs no roll. Clear the box to go on.")
        else:
            try:
                face = wanted.die.read(self.face.text())
            except ValueError as error:
                say(self.error, str(error))
            else:
                self._play(face)

    def put_in(self, leg: Callable[[Leg], Leg], at: Fraction) -> None:
        editor, voyage = self.editor, self.editor.voyage
        changed = play.interrupted(voyage, leg(play.next_movement(voyage)), at)
        editor.apply(changed, "Put in a leg")
        editor.select([voyage.played + len(changed.leg) - len(voyage.leg) - 1])
