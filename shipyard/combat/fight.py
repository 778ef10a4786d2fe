"""This module has a fight between ships, with its log, and the steps that change it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from shipyard.base_model import FrozenMap, Model, Name, Spelled, Text
from shipyard.combat.armor_and_screens import in_action
from shipyard.combat.attack_damage_stats import Attack, does_damage
from shipyard.combat.hit_text import blast_text, story_of, working_of
from shipyard.combat.resolve_hit import Hit, HitTarget, exploded, take_hit
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.dice import Chance, Then
from shipyard.errors import RefusedError
from shipyard.ships.design import Design, DesignCopy
from shipyard.ships.enums import DamageRule, HullSection
from shipyard.ships.weapons import Armament
from shipyard.stored_document import FileType, Link, StoredDocument, link_to
from shipyard.units import Count, counted, whole

MOST_FIGHTERS = 100


class Fighter(Model):
    """A Fighter is one ship in a fight, with its damage, its screen and its spent shots."""

    name: Name
    ship: DesignCopy  # with its damage
    flies_the_voyage: bool = False
    vessel: Name = ""  # of the campaign
    shown_as: Name = ""  # to the players, if it is not theirs
    has_players: bool = False
    role: Annotated[ShipRole, Spelled] | None = None  # of a ship from an encounter
    purpose: Annotated[ShipPurpose, Spelled] | None = None
    profile: Name = ""
    screen_lost: Count = 0
    screen_is_strained: bool = False  # by a mishap on its voyage
    fired: FrozenMap[Name, Count] = Field(
        default_factory=FrozenMap
    )  # by slot and weapon, as 'rear 4/1'
    explodes_after: Count | None = None  # that round
    holds_antimatter: bool = False  # in what is to explode


class FightLogLine(Model):
    """A FightLogLine is one entry in a fight's log, with the calculations that led to it."""

    round: Count
    text: Text
    working: tuple[Text, ...] = ()


class Fight(StoredDocument):
    """A Fight holds the ships that take part, the current round and the log."""

    file_type: ClassVar = FileType.FIGHT
    name: Name = "Fight"
    voyage: Annotated[Link, link_to(FileType.VOYAGE)] = Link(FileType.VOYAGE)
    campaign: Annotated[Link, link_to(FileType.CAMPAIGN)] = Link(FileType.CAMPAIGN)
    rule: Annotated[DamageRule, Spelled] | None = None  # else each ship's setting says
    is_over: bool = False
    round: Annotated[int, whole(1, 10**6)] = 1
    fighter: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    log: Annotated[tuple[FightLogLine, ...], Field(max_length=100_000)] = ()

    @property
    def links(self) -> tuple[Link, ...]:
        return self.campaign, self.voyage

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        campaign, voyage = map(change, self.links)
        return self.edit(voyage=voyage, campaign=campaign)

    def with_fighter(self, index: int, fighter: Fighter | None) -> Self:
        """Return the fight with one of its ships replaced, or taken out if `fighter` is None."""
        fighters = list(self.fighter)
        fighters[index : index + 1] = [fighter] if fighter else []
        return self.edit(fighter=fighters)

    def with_log_line(self, text: str, working: tuple[str, ...] = ()) -> Self:
        """Return the fight with one more line in its log, for the current round."""
        return self.edit(
            log=[*self.log, FightLogLine(round=self.round, text=text, working=working)]
        )


class WeaponGroup(NamedTuple):
    """A WeaponGroup is a battery's identical weapons, with how many work and the shots left."""

    key: str
    weapon: Armament
    working: int
    shots_left: int | None  # None for beams, and where no number is known


def guns_of(fighter: Fighter) -> Iterator[WeaponGroup]:
    """Yield each of a ship's weapons that does damage, with how many work and their shots left."""
    for stage in in_action(fighter.ship, fighter.profile).stages():
        for weapon in filter(does_damage, stage.weapons):
            key = weapon_key(weapon)
            working = 0 if fighter.ship.damage.wrecked else weapon.working
            shots_left = None
            if load := int((weapon.shots or 0) * weapon.weapon.count):
                shots_left = max(0, load - fighter.fired.get(key, 0))
            yield WeaponGroup(key, weapon, working, shots_left)


def weapon_key(weapon: Armament) -> str:
    """Return a weapon's slot and its number among that slot's weapons, as in 'rear 4/1'."""
    in_slot = enumerate(weapon.part.slot.weapons, 1)
    number = next(number for number, each in in_slot if each is weapon.weapon)
    return f"{weapon.part.address.key}/{number}"


def with_joined(fight: Fight, fighter: Fighter) -> Fight:
    """Add a ship to a fight, with a number after its name if that is taken.

    A full fight refuses it.
    """
    taken = {each.name for each in fight.fighter}
    name = fighter.name
    number = 1
    while name in taken:
        number += 1
        name = f"{fighter.name[:990]} {number}"
    return fight.edit(fighter=[*fight.fighter, fighter.edit(name=name)])


def with_fired(fight: Fight, index: int, gun: WeaponGroup, shots: int) -> Fight:
    """Take shots off a gun's ammunition.

    It raises RefusedError if the gun is out or has too few.
    """
    fighter = fight.fighter[index]
    if not gun.working:
        raise RefusedError(f"{fighter.name}'s {gun.weapon.name} cannot fire")
    if gun.weapon.shots is None:
        return fight
    if gun.shots_left is not None and shots > gun.shots_left:
        raise RefusedError(f"the {gun.weapon.name} has {counted(gun.shots_left, 'shot')} left")
    fired = fighter.fired.put(gun.key, fighter.fired.get(gun.key, 0) + shots)
    return fight.with_fighter(index, fighter.edit(fired=fired))


def with_miss(fight: Fight, index: int, gun: WeaponGroup, shots: int) -> Fight:
    """Spend a gun's shots and log a miss, or raise RefusedError if it cannot fire them."""
    name = fight.fighter[index].name
    text = f"{name} misses with {counted(shots, 'shot')} of its {gun.weapon.name}."
    return with_fired(fight, index, gun, shots).with_log_line(text)


def target_in(fight: Fight, index: int, section: HullSection) -> HitTarget:
    fighter = fight.fighter[index]
    return HitTarget(
        fighter.ship, section, fight.rule, fighter.screen_lost, fighter.profile, fighter.has_players
    )


def with_hit(
    fight: Fight, index: int, section: HullSection, attack: Attack, by: str = ""
) -> Chance[Fight]:
    """Ask for the rolls of a hit on one ship, and give the fight with that hit taken and logged.

    `by` is the name of the attacker, if the log should give one.
    """
    hit = take_hit(target_in(fight, index, section), attack)
    return Then(hit, partial(_with_hit_taken, fight, index, by))


def _with_hit_taken(fight: Fight, index: int, by: str, hit: Hit) -> Fight:
    fighter = fight.fighter[index]
    after = fighter.edit(ship=hit.ship, screen_lost=fighter.screen_lost + hit.screen_wear)
    if hit.has_exploded:
        after = after.edit(explodes_after=None)
    elif hit.will_explode and fighter.explodes_after is None:
        after = after.edit(explodes_after=fight.round + 1, holds_antimatter=hit.is_antimatter)
    text = story_of(hit, fighter.name)
    if source := _source(by, hit.defenses.attack):
        text = f"{source[:1].upper()}{source[1:]}: {text}"
    return fight.with_fighter(index, after).with_log_line(text, tuple(working_of(hit)))


def _source(by: str, attack: Attack) -> str:
    """Return what a fight's log calls an attack, as in "Shrike's laser".

    Damage that the GM typed in has no weapon to name.
    """
    if by and attack.name:
        return f"{by}'s {attack.name}"
    if by:
        return f"{by}'s"
    return attack.name


def next_round(fight: Fight) -> Fight:
    """Return the fight at the start of its next round, after any ship due to explode has done so.

    Each force screen regains all the dDR that it has lost, or half if it is strained.
    """
    for index, fighter in enumerate(fight.fighter):
        still_lost = fighter.screen_lost // 2 if fighter.screen_is_strained else 0
        fighter = fighter.edit(screen_lost=still_lost)
        if fighter.explodes_after is not None and fighter.explodes_after <= fight.round:
            blast = blast_text(in_action(fighter.ship).dst_hp.value, fighter.holds_antimatter)
            fight = fight.with_log_line(f"{fighter.name} explodes. {blast}")
            fighter = fighter.edit(ship=exploded(fighter.ship), explodes_after=None)
        fight = fight.with_fighter(index, fighter)
    return fight.edit(round=fight.round + 1)


def averted(fight: Fight, index: int) -> Fight:
    """Return the fight after the crew of one ship have stopped its coming explosion."""
    fighter = fight.fighter[index].edit(explodes_after=None)
    return fight.with_fighter(index, fighter).with_log_line(
        f"{fighter.name}'s explosion is averted."
    )


def fighter_for(ship: Design) -> Fighter:
    return Fighter(name=ship.name or "Ship", ship=ship)
