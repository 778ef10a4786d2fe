"""Saying what hits whom, and asking for the dice one roll at a time."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from PySide6.QtWidgets import QWidget

from shipyard.combat import attack as attacks
from shipyard.combat.attack import Aim, Attack
from shipyard.combat.defenses import Defenses, in_action
from shipyard.combat.fight import Fight, Gun, guns_of, with_fired, with_hit, with_miss
from shipyard.dice import Chance, Question, Roll, Roller
from shipyard.errors import RefusedError
from shipyard.fields import Binding, FormField, choice_field, named, remark
from shipyard.gui.fight.editor import FightEditor
from shipyard.gui.forms import Form
from shipyard.gui.inputs import LineEdit
from shipyard.gui.widgets import button, column, finish_typing, label, row, say
from shipyard.model import REFUSALS, Model, Name, explain
from shipyard.reports.duel import odds_text
from shipyard.ships.kinds import SECTIONS, WeaponKind
from shipyard.units import ONE, Positive, counted, number, whole

TYPED, RAM = "typed", "ram"  # beside the keys of the attacker's guns


class Shot(Model):
    attacker: Name = ""  # its name; else the first ship that is not the target
    weapon: Name = ""
    damage: Name = ""
    velocity: Positive | None = None
    half_range: bool = False
    proximity: bool = False
    linked: bool = False
    fired: Annotated[int, whole(0, 10**6)] = 1


class Attacking(QWidget):
    def __init__(self, editor: FightEditor) -> None:
        super().__init__()
        self.editor, self.shot, self.generator = editor, Shot(), random.Random()
        self.totals: list[int] = []  # that the table has rolled for this hit
        self.wanted: Question | None = None
        self.form, self.asked, self.dice = Form(), label(role="heading", wrap=True), LineEdit()
        self.dice.setAccessibleName("What the table's dice show")
        self.dice.returnPressed.connect(self._take_dice)
        self.roll, self.miss = button("Roll", self._roll), button("Miss", self._miss)
        self.roll.setProperty("role", "primary")
        self.error = label(role="error", wrap=True)
        dice = row((self.dice, 1), self.roll, self.miss)
        self.setLayout(column(self.form, column(self.asked, dice, self.error, margin=6), spacing=0))
        for signal in (editor.changed, editor.aimed):
            signal.connect(self._start)
        self._start()

    @property
    def attacker(self) -> int | None:
        editor = self.editor
        others = [n for n in range(len(editor.fight.fighter)) if n != editor.target]
        chosen = (n for n in others if editor.fight.fighter[n].name == self.shot.attacker)
        return next(chosen, others[0] if others else None)

    @property
    def guns(self) -> list[Gun]:
        return (
            [] if self.attacker is None else list(guns_of(self.editor.fight.fighter[self.attacker]))
        )

    @property
    def weapon(self) -> str:
        offered = [
            *(gun.key for gun in self.guns),
            TYPED,
            *([] if self.attacker is None else [RAM]),
        ]
        return self.shot.weapon if self.shot.weapon in offered else offered[0]

    @property
    def gun(self) -> Gun | None:
        return next((gun for gun in self.guns if gun.key == self.weapon), None)

    def attack(self) -> Attack:
        """Raises RefusedError."""
        shot, fighters = self.shot, self.editor.fight.fighter
        if gun := self.gun:
            return attacks.attack_of(
                gun.weapon, Aim(shot.velocity, shot.half_range, shot.proximity, shot.linked)
            )
        if self.weapon == RAM and self.attacker is not None:
            both = (
                in_action(fighters[n].ship).dst_hp.value
                for n in (self.attacker, self.editor.target)
            )
            return attacks.collision(min(both), shot.velocity or ONE)
        if not shot.damage:
            raise RefusedError(f"type the damage; {attacks.EXAMPLE}")
        return attacks.attack_in(shot.damage)

    def _change(self, change: Callable[[Shot], Shot]) -> None:
        shot = change(self.shot)
        if shot.damage and shot.damage != self.shot.damage:
            attacks.attack_in(shot.damage)
        self.shot = shot
        self._start()

    def _fields(self) -> Iterator[FormField]:
        editor, form, gun = self.editor, Binding(self.shot, self._change), self.gun
        fighters = editor.fight.fighter
        aim = partial(editor.aim_at, section=editor.section)
        yield choice_field(
            "target", "Target", editor.target, enumerate(f.name for f in fighters), aim
        )
        turn = partial(editor.aim_at, editor.target)
        yield choice_field("section", "Section", editor.section, named(SECTIONS), turn)
        weapons = [*((each.key, _gun_text(each)) for each in self.guns), (TYPED, "A typed damage")]
        if self.attacker is not None:
            others = [(f.name, f.name) for n, f in enumerate(fighters) if n != editor.target]
            attacker = form.choice(lambda shot: shot.attacker, "Attacker", others)
            yield replace(attacker, value=fighters[self.attacker].name)
            weapon = form.choice(lambda s: s.weapon, "Weapon", [*weapons, (RAM, "A collision")])
            yield replace(weapon, value=self.weapon)
        if gun:
            yield from _of_gun(form, gun)
        elif self.weapon == RAM:
            yield form.text(lambda shot: shot.velocity, "Velocity, mps", "1")
        else:
            yield form.text(lambda shot: shot.damage, "Damage", "such as 3d×5(2) burn, or 31")

    def _start(self) -> None:
        """Any change begins the dice again."""
        editor, self.totals, self.wanted = self.editor, [], None
        self.setEnabled(bool(editor.fight.fighter))
        if not editor.fight.fighter:
            return
        fighter, odds = editor.fight.fighter[editor.target], ""
        say(self.error, "")
        try:
            attack, stats = self.attack(), in_action(fighter.ship, fighter.profile)
            defenses = Defenses(stats, editor.section, attack, fighter.screen_lost)
            odds = f"{attack}. {odds_text(defenses.odds())}"
            if attack.dice:
                first = Roller().play(self._struck())  # or to learn why there is no roll
                self.wanted = first if isinstance(first, Roll) else None
        except REFUSALS as error:
            if self.gun or self.shot.damage:
                self._refuse(error)
        self.form.show_fields([*self._fields(), remark("odds", odds)])
        self.miss.setVisible(self.gun is not None)
        self._ask()

    def _ask(self) -> None:
        wanted = self.wanted
        say(self.asked, f"{wanted.name}: roll {wanted.die.name}" if wanted else "")
        self.dice.setText("")  # clear() would count as typing, and keep Undo for itself
        self.dice.setPlaceholderText(
            "or type the table's dice" if wanted else "Enter asks for each roll"
        )
        self.roll.setText("Roll the rest" if self.totals else "Roll the hit")

    def _refuse(self, error: ValueError) -> None:
        cause = explain(error, placed=False)
        say(self.error, f"{cause[:1].upper()}{cause[1:]}.")

    def _struck(self) -> Chance[Fight]:
        editor, fight, by = self.editor, self.editor.fight, ""
        if self.attacker is not None and self.weapon != TYPED:
            by = fight.fighter[self.attacker].name
            if gun := self.gun:
                fight = with_fired(
                    fight, self.attacker, gun, 0 if self.shot.linked else self.shot.fired
                )
        return with_hit(fight, editor.target, editor.section, self.attack(), by)

    def _go(self, generator: random.Random | None) -> None:
        typed = self.dice.text().strip()
        finish_typing()
        try:
            if self.wanted and typed:
                self.totals.append(self.wanted.die.read(typed))
            say(self.error, "")
            if self.form.error.isHidden():
                result = Roller(self.totals, generator).play(self._struck())
                if isinstance(result, Roll):
                    self.wanted = result
                    self._ask()
                else:
                    self.editor.apply(result, "Take a hit")
        except REFUSALS as error:
            self._refuse(error)
        self.dice.setFocus()

    def _take_dice(self) -> None:
        self._go(None)

    def _roll(self) -> None:
        self._go(self.generator)

    def _miss(self) -> None:
        finish_typing()
        if (gun := self.gun) and self.attacker is not None:
            shots = max(1, self.shot.fired) if gun.weapon.shots is not None else 1
            self.editor.attempt(
                partial(with_miss, index=self.attacker, gun=gun, shots=shots), "Miss"
            )


def _gun_text(gun: Gun) -> str:
    left = "" if gun.shots_left is None else f", {counted(gun.shots_left, 'shot')} left"
    return f"{gun.working}× {gun.weapon.name}{left}" if gun.working else f"{gun.weapon.name} (out)"


def _of_gun(form: Binding[Shot], gun: Gun) -> Iterator[FormField]:
    weapon = gun.weapon
    if weapon.type.kind == WeaponKind.BEAM:
        yield form.check(lambda shot: shot.half_range, "At half-damage range")
        return
    if weapon.warhead:
        yield form.check(lambda shot: shot.linked, "Its linked damage, as a second hit")
    else:
        usual = number(attacks.least_velocity(weapon))
        yield form.text(
            lambda shot: shot.velocity, "Velocity, mps", usual, "Relative to the target"
        )
    yield form.check(lambda shot: shot.proximity, "Proximity burst")
    yield form.count(lambda shot: shot.fired, "Shots fired", "Taken off its load, hit or miss")
