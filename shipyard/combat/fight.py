"""A fight: the ships in it, its round and its log."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from shipyard.combat.attack import Attack, does_damage
from shipyard.combat.defenses import in_action
from shipyard.combat.hit import Hit, Target, exploded, take_hit
from shipyard.combat.telling import blast_text, story_of, working_of
from shipyard.dice import Chance, Then
from shipyard.errors import RefusedError
from shipyard.model import Model, Name, Spelled, Table, Text
from shipyard.ships.design import Design, DesignCopy
from shipyard.ships.kinds import DamageRule, HullSection
from shipyard.ships.weapons import Armament
from shipyard.stored import FileType, Link, Stored, link_to
from shipyard.units import Count, counted, whole

MOST_FIGHTERS = 100


class Fighter(Model):
    name: Name
    ship: DesignCopy  # with its damage
    flies_the_voyage: bool = False
    vessel: Name = ""  # of the campaign
    shown_as: Name = ""  # to the players, if it is not theirs
    has_players: bool = False
    profile: Name = ""
    screen_lost: Count = 0
    screen_is_strained: bool = False  # by a mishap on its voyage
    fired: Table[Name, Count] = Field(default_factory=Table)  # by slot and weapon, as 'rear 4/1'
    explodes_after: Count | None = None  # that round
    holds_antimatter: bool = False  # in what is to explode


class Record(Model):
    round: Count
    text: Text
    working: tuple[Text, ...] = ()


class Fight(Stored):
    file_type: ClassVar = FileType.FIGHT
    name: Name = "Fight"
    voyage: Annotated[Link, link_to(FileType.VOYAGE)] = Link(FileType.VOYAGE)
    campaign: Annotated[Link, link_to(FileType.CAMPAIGN)] = Link(FileType.CAMPAIGN)
    rule: Annotated[DamageRule, Spelled] | None = None  # else each ship's setting says
    is_over: bool = False
    round: Annotated[int, whole(1, 10**6)] = 1
    fighter: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    log: Annotated[tuple[Record, ...], Field(max_length=100_000)] = ()

    @property
    def links(self) -> tuple[Link, ...]:
        return self.campaign, self.voyage

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        campaign, voyage = map(change, self.links)
        return self.edit(voyage=voyage, campaign=campaign)

    def with_fighter(self, index: int, fighter: Fighter | None) -> Self:
        others = self.fighter
        return self.edit(fighter=[*others[:index], *filter(None, [fighter]), *others[index + 1 :]])

    def told(self, text: str, working: tuple[str, ...] = ()) -> Self:
        return self.edit(log=[*self.log, Record(round=self.round, text=text, working=working)])


class Gun(NamedTuple):
    """The like weapons of one battery, as they stand."""

    key: str
    weapon: Armament
    working: int
    shots_left: int | None  # None for beams, and where no number is known


def guns_of(fighter: Fighter) -> Iterator[Gun]:
    for stage in in_action(fighter.ship, fighter.profile).stages():
        for weapon in filter(does_damage, stage.weapons):
            part = weapon.part
            number = next(n for n, each in enumerate(part.slot.weapons, 1) if each is weapon.weapon)
            key, load = (
                f"{part.address.key}/{number}",
                int((weapon.shots or 0) * weapon.weapon.count),
            )
            left = max(0, load - fighter.fired.get(key, 0)) if load else None
            yield Gun(key, weapon, 0 if fighter.ship.damage.wrecked else weapon.working, left)


def with_joined(fight: Fight, fighter: Fighter) -> Fight:
    """Under a name of its own. Raises RefusedError."""
    taken = {each.name for each in fight.fighter}
    names = (fighter.name if n == 1 else f"{fighter.name[:990]} {n}" for n in count(1))
    name = next(name for name in names if name not in taken)
    return fight.edit(fighter=[*fight.fighter, fighter.edit(name=name)])


def with_fired(fight: Fight, index: int, gun: Gun, shots: int) -> Fight:
    """Raises RefusedError."""
    fighter = fight.fighter[index]
    if not gun.working:
        raise RefusedError(f"{fighter.name}'s {gun.weapon.name} cannot fire")
    if gun.weapon.shots is None:
        return fight
    if gun.shots_left is not None and shots > gun.shots_left:
        raise RefusedError(f"the {gun.weapon.name} has {counted(gun.shots_left, 'shot')} left")
    fired = fighter.fired.put(gun.key, fighter.fired.get(gun.key, 0) + shots)
    return fight.with_fighter(index, fighter.edit(fired=fired))


def with_miss(fight: Fight, index: int, gun: Gun, shots: int) -> Fight:
    """Raises RefusedError."""
    name = fight.fighter[index].name
    text = f"{name} misses with {counted(shots, 'shot')} of its {gun.weapon.name}."
    return with_fired(fight, index, gun, shots).told(text)


def target_in(fight: Fight, index: int, section: HullSection) -> Target:
    it = fight.fighter[index]
    return Target(it.ship, section, fight.rule, it.screen_lost, it.profile, it.has_players)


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
    source = " ".join(filter(None, (by and f"{by}'s", hit.defenses.attack.name)))
    story = story_of(hit, fighter.name)
    text = f"{source[:1].upper()}{source[1:]}: {story}" if source else story
    return fight.with_fighter(index, after).told(text, tuple(working_of(hit)))


def next_round(fight: Fight) -> Fight:
    """What is due explodes. A screen regains all that it has lost, or half if it is strained."""
    for index, fighter in enumerate(fight.fighter):
        lost = fighter.screen_lost
        fighter = fighter.edit(screen_lost=lost // 2 if fighter.screen_is_strained else 0)
        if fighter.explodes_after is not None and fighter.explodes_after <= fight.round:
            blast = blast_text(in_action(fighter.ship).dst_hp.value, fighter.holds_antimatter)
            fight = fight.told(f"{fighter.name} explodes. {blast}")
            fighter = fighter.edit(ship=exploded(fighter.ship), explodes_after=None)
        fight = fight.with_fighter(index, fighter)
    return fight.edit(round=fight.round + 1)


def averted(fight: Fight, index: int) -> Fight:
    fighter = fight.fighter[index].edit(explodes_after=None)
    return fight.with_fighter(index, fighter).told(f"{fighter.name}'s explosion is averted.")


def fighter_for(ship: Design) -> Fighter:
    return Fighter(name=ship.name or "Ship", ship=ship)
