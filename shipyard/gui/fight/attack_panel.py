"""This module has the form in which the GM says what hits whom, and gives the dice roll by roll."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.combat.attack_damage_stats import attack_in, least_velocity
from shipyard.combat.attack_from_choices import RAM, TYPED, AttackChoices, NextAttack
from shipyard.combat.fight import WeaponGroup
from shipyard.dice import Roll, Roller, RollRequest
from shipyard.form_fields import FormBinding, FormField, choice_field, named, remark
from shipyard.gui.fight.editing_state import FightEditor
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import LineEdit
from shipyard.gui.widgets import button, column, finish_typing, label, row, set_text_or_hide
from shipyard.reports.hit_odds import odds_text
from shipyard.ships.enums import SECTIONS, WeaponKind
from shipyard.units import counted, number


class AttackPanel(QWidget):
    """The AttackPanel sets up a fight's next attack, shows its odds and takes its dice rolls."""

    def __init__(self, editor: FightEditor) -> None:
        super().__init__()
        self.editor = editor
        self.choices = AttackChoices()
        self.generator = random.Random()
        self.totals: list[int] = []  # that the table has rolled for this hit
        self.wanted: RollRequest | None = None
        self.form = Form()
        self.asked = label(role="heading", wrap=True)
        self.dice = LineEdit()
        self.dice.setAccessibleName("What the table's dice show")
        self.dice.returnPressed.connect(self._take_dice)
        self.roll = button("Roll", self._roll)
        self.roll.setProperty("role", "primary")
        self.miss = button("Miss", self._miss)
        self.error = label(role="error", wrap=True)
        dice = row((self.dice, 1), self.roll, self.miss)
        self.setLayout(column(self.form, column(self.asked, dice, self.error, margin=6), spacing=0))
        for signal in (editor.changed, editor.aimed):
            signal.connect(self._start)
        self._start()

    def _next_attack(self) -> NextAttack:
        editor = self.editor
        return NextAttack(editor.fight, editor.target, editor.section, self.choices)

    def _change(self, change: Callable[[AttackChoices], AttackChoices]) -> None:
        choices = change(self.choices)
        if choices.damage and choices.damage != self.choices.damage:
            attack_in(choices.damage)  # so that the form shows why it cannot be read
        self.choices = choices
        self._start()

    def _fields(self, planned: NextAttack) -> Iterator[FormField]:
        editor = self.editor
        form = FormBinding(self.choices, self._change)
        names = [fighter.name for fighter in editor.fight.fighter]
        aim = partial(editor.aim_at, section=editor.section)
        yield choice_field("target", "Target", editor.target, enumerate(names), aim)
        turn = partial(editor.aim_at, editor.target)
        yield choice_field("section", "Section", editor.section, named(SECTIONS), turn)
        if planned.attacker is not None:
            others = [(name, name) for index, name in enumerate(names) if index != editor.target]
            attacker = form.choice(lambda choices: choices.attacker, "Attacker", others)
            yield replace(attacker, value=names[planned.attacker])
            weapons = [(gun.key, _gun_text(gun)) for gun in planned.guns]
            weapons += [(TYPED, "A typed damage"), (RAM, "A collision")]
            weapon = form.choice(lambda choices: choices.weapon, "Weapon", weapons)
            yield replace(weapon, value=planned.weapon)
        if planned.gun:
            yield from _gun_fields(form, planned.gun)
        elif planned.weapon == RAM:
            yield form.text(lambda choices: choices.velocity, "Velocity, mps", "1")
        else:
            yield form.text(lambda choices: choices.damage, "Damage", "such as 3d×5(2) burn, or 31")

    def _start(self) -> None:
        """Reset the attack form, forgetting any dice rolls typed so far, and show the new odds.

        Any change to the fight or to the attack calls this.
        """
        self.totals = []
        self.wanted = None
        self.setEnabled(bool(self.editor.fight.fighter))
        if not self.editor.fight.fighter:
            return
        planned = self._next_attack()
        odds = ""
        set_text_or_hide(self.error, "")
        try:
            attack = planned.attack()
            odds = f"{attack}{attack.factors_text}. {odds_text(planned.odds())}"
            if attack.dice:
                first = Roller().play(planned.hit())  # this refuses if the gun cannot fire
                assert isinstance(first, Roll)
                self.wanted = first
        except REFUSALS as error:
            if planned.gun or self.choices.damage:
                self._refuse(error)
        self.form.show_fields([*self._fields(planned), remark("odds", odds)])
        self.miss.setVisible(planned.gun is not None)
        self._ask()

    def _ask(self) -> None:
        self.dice.setText("")  # clear() would count as typing, and keep Undo for itself
        if self.wanted:
            set_text_or_hide(self.asked, f"{self.wanted.name}: roll {self.wanted.die.name}")
            self.dice.setPlaceholderText("or type the table's dice")
        else:
            set_text_or_hide(self.asked, "")
            self.dice.setPlaceholderText("Enter asks for each roll")
        self.roll.setText("Roll the rest" if self.totals else "Roll the hit")

    def _refuse(self, error: ValueError) -> None:
        cause = explain(error, placed=False)
        set_text_or_hide(self.error, f"{cause[:1].upper()}{cause[1:]}.")

    def _go_on(self, generator: random.Random | None) -> None:
        """Record the dice roll that the GM typed, and carry on resolving the hit.

        If a random `generator` is given, it makes all the rolls that remain.
        """
        typed = self.dice.text().strip()
        finish_typing()
        try:
            if self.wanted and typed:
                self.totals.append(self.wanted.die.read(typed))
            set_text_or_hide(self.error, "")
            if self.form.error.isHidden():
                self._play(Roller(self.totals, generator))
        except REFUSALS as error:
            self._refuse(error)
        self.dice.setFocus()

    def _play(self, roller: Roller) -> None:
        result = roller.play(self._next_attack().hit())
        if isinstance(result, Roll):
            self.wanted = result
            self._ask()
        else:
            self.editor.apply(result, "Take a hit")

    def _take_dice(self) -> None:
        self._go_on(None)

    def _roll(self) -> None:
        self._go_on(self.generator)

    def _miss(self) -> None:
        finish_typing()
        planned = self._next_attack()
        if planned.gun:
            self.editor.attempt(lambda _: planned.miss(), "Miss")


def _gun_text(gun: WeaponGroup) -> str:
    if not gun.working:
        return f"{gun.weapon.name} (out)"
    text = f"{gun.working}× {gun.weapon.name}"
    if gun.shots_left is not None:
        text += f", {counted(gun.shots_left, 'shot')} left"
    return text


def _gun_fields(form: FormBinding[AttackChoices], gun: WeaponGroup) -> Iterator[FormField]:
    weapon = gun.weapon
    if weapon.type.kind == WeaponKind.BEAM:
        yield form.check(lambda choices: choices.half_range, "At half-damage range")
        return
    if weapon.warhead:
        yield form.check(lambda choices: choices.linked, "Its linked damage, as a second hit")
    else:
        usual = number(least_velocity(weapon))
        tip = "Relative to the target"
        yield form.text(lambda choices: choices.velocity, "Velocity, mps", usual, tip)
    yield form.check(lambda choices: choices.proximity, "Proximity burst")
    tip = "Taken off its load, hit or miss"
    yield form.count(lambda choices: choices.fired, "Shots fired", tip)
