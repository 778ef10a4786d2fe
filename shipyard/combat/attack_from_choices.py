"""This module turns what the GM chooses in a fight into an attack, its odds, and a hit or miss."""

from typing import Annotated

from shipyard.base_model import Model, Name
from shipyard.combat.armor_and_screens import Defenses, HitOdds, in_action
from shipyard.combat.attack_damage_stats import (
    EXAMPLE,
    Aim,
    Attack,
    attack_in,
    attack_of,
    collision,
)
from shipyard.combat.fight import Fight, WeaponGroup, guns_of, with_fired, with_hit, with_miss
from shipyard.dice import Chance
from shipyard.errors import RefusedError
from shipyard.ships.enums import HullSection
from shipyard.units import ONE, Positive, whole

# These may be chosen as a weapon, beside the keys of the attacker's guns.
TYPED = "typed"
RAM = "ram"


class AttackChoices(Model):
    """AttackChoices hold what the GM has chosen for the next attack: who fires what, and how."""

    attacker: Name = ""  # its name; else the first ship that is not the target
    weapon: Name = ""
    damage: Name = ""
    velocity: Positive | None = None
    half_range: bool = False
    proximity: bool = False
    linked: bool = False
    fired: Annotated[int, whole(0, 10**6)] = 1

    @property
    def aim(self) -> Aim:
        return Aim(
            velocity=self.velocity,
            half_range=self.half_range,
            proximity=self.proximity,
            linked=self.linked,
        )


class NextAttack:
    """A NextAttack is the attack that the GM is setting up in a fight, ready to hit or miss.

    If the chosen attacker or weapon is no longer available, the first that is takes its place.
    """

    def __init__(
        self, fight: Fight, target: int, section: HullSection, choices: AttackChoices
    ) -> None:
        self.fight = fight
        self.target = target
        self.section = section
        self.choices = choices
        self.attacker = self._attacker()
        self.guns: list[WeaponGroup] = []
        if self.attacker is not None:
            self.guns = list(guns_of(fight.fighter[self.attacker]))
        self.weapon = self._weapon()
        self.gun = {gun.key: gun for gun in self.guns}.get(self.weapon)

    def _attacker(self) -> int | None:
        others = [index for index in range(len(self.fight.fighter)) if index != self.target]
        for index in others:
            if self.fight.fighter[index].name == self.choices.attacker:
                return index
        return others[0] if others else None

    def _weapon(self) -> str:
        offered = [gun.key for gun in self.guns] + [TYPED]
        if self.attacker is not None:
            offered.append(RAM)
        if self.choices.weapon in offered:
            return self.choices.weapon
        return offered[0]

    def attack(self) -> Attack:
        """Return what the gun, collision or typed damage strikes with, or raise RefusedError."""
        if self.gun:
            return attack_of(self.gun.weapon, self.choices.aim)
        if self.weapon == RAM and self.attacker is not None:
            ships = (self.fight.fighter[index].ship for index in (self.attacker, self.target))
            lesser_dst = min(in_action(ship).dst_hp.value for ship in ships)
            return collision(lesser_dst, self.choices.velocity or ONE)
        if not self.choices.damage:
            raise RefusedError(f"type the damage; {EXAMPLE}")
        return attack_in(self.choices.damage)

    def odds(self) -> HitOdds:
        """Return the chances that this attack, if it hits, damages and cripples the target ship.

        It raises RefusedError if the attack cannot be made.
        """
        fighter = self.fight.fighter[self.target]
        stats = in_action(fighter.ship, fighter.profile)
        return Defenses(stats, self.section, self.attack(), fighter.screen_lost).odds()

    def hit(self) -> Chance[Fight]:
        """Play this attack as a hit, asking for its dice rolls, and return the fight afterwards.

        It spends the ammunition, and raises RefusedError if the attack cannot be made.
        """
        fight = self.fight
        by = ""
        if self.attacker is not None and self.weapon != TYPED:
            by = fight.fighter[self.attacker].name
            if self.gun:
                # Linked damage comes from the warhead that the first hit has already spent.
                shots = 0 if self.choices.linked else self.choices.fired
                fight = with_fired(fight, self.attacker, self.gun, shots)
        return with_hit(fight, self.target, self.section, self.attack(), by)

    def miss(self) -> Fight:
        """Return the fight after the chosen gun has fired and missed, or raise RefusedError."""
        assert self.gun and self.attacker is not None
        shots = 1
        if self.gun.weapon.shots is not None:
            shots = max(1, self.choices.fired)
        return with_miss(self.fight, self.attacker, self.gun, shots)
