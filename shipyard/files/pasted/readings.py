"""The ways to read one entry, with the figures that it states choosing between them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from shipyard.files.pasted.contents import rooms_in, shared, usual_weapon, weapons_in
from shipyard.files.pasted.figures import Agreement, Stated
from shipyard.files.pasted.phrases import NUMBER, Phrase
from shipyard.ships.address import Address
from shipyard.ships.design import Slot, Weapon
from shipyard.ships.entries import CABIN, Option, System, at_tl
from shipyard.ships.kinds import FRONT, Size, WeaponKind
from shipyard.ships.parts import Fit, Frame, Part
from shipyard.ships.weapons import armaments
from shipyard.units import counted, money, number

T = TypeVar("T")
TOTAL = r"(?:in )?total|in all|between(?: the \d)?|altogether|combined|together|across|among"
EACH = (
    r"(?<!turret , )(?<!turret )(?<!mount , )(?<!mount )each|each(?= \)| \.|$)|per "
    r"(?:system|slot|battery|habitat)"
)
# Facts that follow from the system, and decide nothing.
IMPLIED = (
    rf"(?:launche )?{NUMBER} (?:ton|lb|kg) (?:a|per|/) (?:minute|min|hour|hr)|\$ {NUMBER}"
    r"(?: [kmb])? / hour"
    rf"|{NUMBER} (?:workspace|seating|area|technician|year|hour)|(?:complexity|c|level) {NUMBER}"
    rf"|comm / sensor(?: level)?(?: {NUMBER})?|sm \d+ bay door|semi ablative|exposed"
    r"(?! radiator)|volatile"
    r"|delta v|acceleration|run|continued|high energy|no cost|free|cost|endurance|computer"
)


class Measure(NamedTuple):
    pattern: str
    of: Callable[[Part], Fraction]
    shown: Callable[[Fraction], str]


MEASURES = (
    Measure(rf"({NUMBER})() g(?! \$)", lambda p: p.accel_g, lambda n: f"{number(n)}G"),
    Measure(
        rf"({NUMBER})() mps(?= (?:delta v )?(?:a|per|/) (?:fuel )?tank)",
        lambda p: at_tl(p.system.mps_per_tank, p.frame.tl) / p.factor(lambda o: o.delta_v_divisor),
        lambda n: f"{number(n)} mps a tank",
    ),
    Measure(
        rf"ddr (?:: )?({NUMBER})()", lambda p: p.ddr or p.screen_ddr, lambda n: f"dDR {number(n)}"
    ),
    Measure(rf"({NUMBER})() ddr", lambda p: p.ddr or p.screen_ddr, lambda n: f"dDR {number(n)}"),
    Measure(
        rf"({NUMBER})(?: (k))? ton",
        lambda p: p.hold_tons or p.hangar_tons or p.fuel_tons,
        lambda n: counted(n, "ton"),
    ),
    Measure(rf"ftl ({NUMBER})()", lambda p: p.ftl, lambda n: f"FTL-{number(n)}"),
    Measure(
        rf"({NUMBER})() power point(?! to)",
        lambda p: p.power_made,
        lambda n: counted(n, "Power Point"),
    ),
    Measure(rf"\$ ({NUMBER})(?: ([kmb]))?", lambda p: p.cost.value, money),
    Measure(rf"({NUMBER}) ([kmbg]) \$", lambda p: p.cost.value, money),
)


class Reading(NamedTuple):
    slots: tuple[Slot, ...]
    change: str = ""  # in words, how it departs from the plainest reading
    guesses: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()  # a message for each stated figure that it does not give
    left: str = ""  # the words that it does not use


@dataclass(frozen=True)
class Setup:
    """What is known of an entry before its details are read."""

    frame: Frame
    count: int
    size: Size
    general: Sequence[Option] = ()  # said once, of the whole ship
    literal: bool = False  # Shipyard wrote it, so it means what it says

    def part(self, slot: Slot) -> Part:
        return Part(self.frame, Address(FRONT, 1), slot, fit=Fit(self.size))


def readings(system: System, text: str, name: frozenset[str], setup: Setup) -> list[Reading]:
    """The plainest first. `text` is spelled, and `name` is the words in it that name the system."""
    catalog, phrase, guesses = setup.frame.catalog, Phrase(text), list[str]()
    suited = [option for option in catalog.option.values() if option.suits(system)]
    before = phrase.text
    options = phrase.take_named(suited)
    denied = set(before.split()) - set(phrase.text.split())
    options += [
        o for o in setup.general if o in suited and o not in options and not _is_in(o, denied)
    ]
    for word in name:
        phrase.text = re.sub(rf"(?<!\S){word}(?!\S)", "", phrase.text, count=1)
    phrase.text = " ".join(phrase.text.split())
    slot = Slot(system=system.id, options=tuple(option.id for option in options))
    is_each = bool(re.search(rf"\b(?:{EACH})", phrase.text))
    is_total = bool(phrase.take(TOTAL)) and not is_each
    phrase.take(rf"{IMPLIED}|per (?:battery|habitat)")
    slot = _with_settings(slot, phrase, setup, is_each, guesses)
    part = setup.part(slot)
    stated = [
        (measure, Stated.of(found[1], found[2] or ""))
        for measure in MEASURES
        if measure.of(part) or (measure.shown is money and system.mounts)
        for found in phrase.take(measure.pattern)[:1]
    ]
    sizes: list[str] = []
    ways: list[Reading] = [Reading((slot,) * setup.count)]
    span = Sharing(setup.count, is_each, is_total)
    if system.mounts:
        weapons, sizes = weapons_in(phrase, part, 1 if is_each else setup.count, guesses)
        is_empty = bool(re.search(r"\b(?:empty|unarmed)\b", text))
        ways = _armed(part, weapons, span, is_empty)
    elif part.room_space and (
        rooms := rooms_in(phrase, part, 1 if is_each else setup.count, guesses)
    ):
        ways = _furnished(part, rooms, span, setup.literal)
    phrase.take(rf"{NUMBER} (?:mps|km / s|power point)|(?:a|per|/) (?:fuel )?tank")
    if setup.literal:
        return [ways[0]._replace(guesses=tuple(guesses), left=phrase.text)]
    ways += _with_unstated(
        ways[0], [o for o in suited if not _is_in(o, denied)], bool(sizes), setup
    )
    return [
        way._replace(
            guesses=(*guesses, *way.guesses),
            misses=tuple(_misses(way, stated, sizes, setup)),
            left=phrase.text,
        )
        for way in ways
    ]


def _is_in(option: Option, words: set[str]) -> bool:
    return option.name.lower().replace("-", " ").split()[0] in words


def _with_settings(
    slot: Slot, phrase: Phrase, setup: Setup, is_each: bool, guesses: list[str]
) -> Slot:
    """A tank's fuel, a reactor's rating, and the stations and stretchers."""
    part = setup.part(slot)
    system, fuels = part.system, setup.frame.catalog.fuel.values()
    if system.fuel_tons and (named := phrase.take_named(fuels)):
        slot = slot.edit(fuel=named[0].id)
    phrase.take_named(fuel for fuel in fuels if fuel.id == part.burns)
    rating = re.search(r"(?<!\S)(\d{1,6}) power point", phrase.text)
    if rating and system.derated_cost and setup.size != Size.SMALLER:
        points = int(rating[1])
        is_derated = phrase.take("derated")
        if (
            not is_each
            and points % setup.count == 0
            and (is_derated or points != system.power_points)
        ):
            points //= setup.count
        if points in system.derated_cost and points != system.power_points:
            slot = slot.edit(power_points=points)
    elif (lower := [n for n in system.derated_cost if n < system.power_points]) and phrase.take(
        "derated"
    ):
        slot = slot.edit(power_points=max(lower))
        guesses.append(
            f"The text does not say how far the {system.name} is de-rated, so by one point."
        )
    if part.stations:
        for found in phrase.take(r"(\d{1,6}) (?:control |crew )?station|station [:x] (\d{1,6})"):
            stations = int(found[1] or found[2])
            slot = slot.edit(stations=stations if stations < part.stations else None)
    if system.seats_per_stretcher:
        for found in phrase.take(r"(\d{1,6}) stretcher"):
            slot = slot.edit(stretchers=int(found[1]))
    return slot


@dataclass(frozen=True)
class Sharing:
    """Whether what a span holds is given for each system or for them all."""

    count: int
    is_each: bool
    is_total: bool

    def ways(
        self,
        items: Counter[T],
        size: Callable[[T], Fraction | int],
        space: Fraction | int,
        fitted: Callable[[Counter[T]], Slot],
    ) -> list[Reading]:
        used = sum(size(item) * n for item, n in items.items())
        each = Reading((fitted(items),) * self.count)
        if self.count == 1 or (self.is_each and used <= space):
            return [each]
        total = Reading(tuple(map(fitted, shared(items, size, space, self.count))))
        if self.is_total or used > space:
            return [total]
        total = total._replace(
            guesses=("A span's contents are read as its total, not as each system's.",)
        )
        why = "fill one system exactly" if used == space else "are read as each system's"
        each = each._replace(guesses=(f"A span's contents {why}, so all {self.count} get them.",))
        first, second = (each, total) if used == space else (total, each)
        return [first, second._replace(change="the other sharing of a span's contents")]


def _armed(part: Part, weapons: Counter[Weapon], span: Sharing, is_empty: bool) -> list[Reading]:
    def fitted(share: Counter[Weapon]) -> Slot:
        return part.slot.edit(weapons=[w.edit(count=min(n, 1000)) for w, n in share.items()][:100])

    system = part.system
    if weapons:
        return span.ways(weapons, lambda _: 1, system.mounts, fitted)
    empty = Reading((part.slot,) * span.count)
    if is_empty:
        return [empty]
    usual = usual_weapon(WeaponKind.BEAM, part.frame)
    full = fitted(Counter({Weapon(type=usual.id): system.mounts}))
    return [
        empty._replace(guesses=(f"No weapon is named for a {system.name}, so it is empty.",)),
        Reading((full,) * span.count, f"a full battery, for which Shipyard chose the {usual.name}"),
    ]


def _furnished(part: Part, rooms: Counter[str], span: Sharing, literal: bool) -> list[Reading]:
    def size(room: str) -> Fraction:
        return part.space_of(part.frame.catalog.room[room])

    def filled(share: Counter[str]) -> Slot:
        return part.slot.edit(rooms={room: n for room, n in share.items() if room != CABIN and n})

    def fitted(share: Counter[str]) -> Slot:
        """Cabins are stated only if they are not just the rest of the space."""
        implied = Part(part.frame, part.address, filled(share)).rooms
        cabins = sum(n for room, n in implied if room.id == CABIN)
        return (
            filled(share) if cabins == share[CABIN] else part.slot.edit(rooms={CABIN: 0, **+share})
        )

    ways = span.ways(rooms, size, part.room_space, fitted)
    others = span.ways(rooms, size, part.room_space, filled)
    if literal or CABIN in rooms or ways[0].slots == others[0].slots:
        return ways
    spare = "A habitat's rooms leave space over, and it stays empty."
    return [way._replace(guesses=(*way.guesses, spare)) for way in ways] + [
        others[0]._replace(change="cabins in a habitat's spare space")
    ]


def _with_unstated(
    plain: Reading, suited: list[Option], sized: bool, setup: Setup
) -> Iterator[Reading]:
    """With one option more, which only a figure can show."""
    catalog = setup.frame.catalog
    for option in suited:
        shows = option.accel_mult != 1 or (option.cost_mult != 1 and setup.part(plain.slots[0]).ddr)
        usable = (
            option.tl <= setup.frame.tl and not option.ddr_infinite and not catalog.refusal(option)
        )
        if shows and usable and option.id not in plain.slots[0].options:
            slots = tuple(slot.edit(options=[*slot.options, option.id]) for slot in plain.slots)
            yield plain._replace(slots=slots, change=option.name)
    weapons = {weapon.edit(count=1) for slot in plain.slots for weapon in slot.weapons}
    if sized and len(weapons) == 1 and not (weapon := weapons.pop()).options:
        for option in catalog.option.values():
            if option.rof_mult != 1 and option.group and option.suits(catalog.weapon[weapon.type]):
                slots = tuple(
                    slot.edit(weapons=[each.edit(options=[option.id]) for each in slot.weapons])
                    for slot in plain.slots
                )
                yield plain._replace(slots=slots, change=option.name)


def _misses(
    way: Reading, stated: list[tuple[Measure, Stated]], sizes: list[str], setup: Setup
) -> Iterator[str]:
    parts = [setup.part(slot) for slot in way.slots]
    name = parts[0].system.name
    for measure, figure in stated:
        values = [measure.of(part) for part in parts]
        if figure.against(values[0], sum(values)) == Agreement.DIFFERS:
            gives = f"the rules give {measure.shown(values[0])} for each {name} here"
            yield f"The text says {measure.shown(figure.value)}, but {gives}."
    real = {each.size_text for part in parts for each in armaments(part)}
    for size in sizes:
        if size not in {each.lower().replace(",", "") for each in real}:
            written = size if size.endswith("cm") else size.upper()
            yield f"The text says {written}, but this {name} takes {' or '.join(sorted(real))}."
