"""This module says which systems and sizes the catalog offers a hull, and searches the systems."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from shipyard.model import slug
from shipyard.ships.catalog import UnusableReason
from shipyard.ships.catalog_items import CATEGORY_NAMES, HALF_VOLUME, LARGER_VOLUME, WeaponType
from shipyard.ships.design import Design
from shipyard.ships.edits import new_slot
from shipyard.ships.enums import FRONT, SPANNING, SystemSize
from shipyard.ships.installed_system import HullContext, Part, SlotContext
from shipyard.ships.slot_address import Address
from shipyard.ships.suitability import misfit, misplacement, unavailable
from shipyard.ships.system_descriptions import DisplayUnits, details, headline
from shipyard.units import money

SHORTEST_INSIDE = 3  # letters of a query that also looks among weapons and rooms
# How a system answers a query, the closest first.
NAME_STARTS = 0
WORDS_START = 1
MENTIONS = 2  # inside its name, or at the start of a word of its id or category
HOLDS_EXACTLY = 3  # a weapon of just that name
HOLDS = 4  # some other weapon or room that answers the query


class SystemOffer(NamedTuple):
    """A SystemOffer is one system from the catalog, with the figures that it has in this hull."""

    part: Part
    weapon: WeaponType | None = None  # if that is what the GM asked for

    @property
    def ids(self) -> tuple[str, str]:
        """These are the ids of the system and of its weapon, which is empty if there is none."""
        return self.part.system.id, self.weapon.id if self.weapon else ""

    @property
    def name(self) -> str:
        system = self.part.system.name
        return f"{self.weapon.name}, {system}" if self.weapon else system

    def figures(self, scale: DisplayUnits) -> str:
        """Return the system's main figure and its price, as one short line."""
        return " · ".join(filter(None, (headline(self.part, scale), money(self.part.cost.value))))

    def objection_at(self, address: Address) -> UnusableReason | None:
        """Return why the system cannot go in this slot of the hull, or None if it can."""
        system = self.part.system
        frame = self.part.frame
        objection = unavailable(system, frame) or misfit(system, frame, self.part.size)
        if not objection and self.weapon:
            objection = unavailable(self.weapon, frame)
        if objection:
            return objection
        if system.location in SPANNING and address.part is None:
            return None  # it takes the slots that it needs, wherever it is put
        return misplacement(system, address, self.part.size)

    def description(self, scale: DisplayUnits) -> str:
        system = self.part.system
        facts = []
        if system.tl:
            facts.append(f"TL{system.tl}")
        if system.superscience:
            facts.append("superscience")
        if not system.is_in(()):
            facts.append(f"Spaceships {system.volume}")
        facts += details(self.part, scale)
        if self.part.high_energy:
            facts.append("needs power")
        return f"{system.name}, {money(self.part.cost.value)}\n{', '.join(filter(None, facts))}"


@lru_cache(maxsize=16)
def offers(frame: HullContext, size: SystemSize, volumes: frozenset[int]) -> list[SystemOffer]:
    """List every system in the books in use, as it would be at this size in this hull."""
    catalog = frame.catalog
    slots = (new_slot(system, catalog, frame.tl) for system in catalog.systems_in(volumes))
    return [
        SystemOffer(Part(frame, Address(FRONT, 1), slot, fit=SlotContext(size))) for slot in slots
    ]


def hull_sizes_offered(whole: Design, stage: Design, volumes: frozenset[int]) -> list[int]:
    """List the Size Modifiers that one stage of a ship can be given, with the one that it has.

    All the stages grow and shrink together, so the books in use must cover the first and the last.
    """
    catalog = whole.catalog
    known = set(catalog.sizes_in(volumes))
    ends = (whole, whole.stages()[-1])
    return [
        sm
        for sm in catalog.sizes
        if sm == stage.sm or all(end.sm + sm - stage.sm in known for end in ends)
    ]


def can_be_enlarged(part: Part, volumes: frozenset[int]) -> bool:
    """Return whether an installed system can be made a larger one, which fills three slots."""
    system = part.system
    if LARGER_VOLUME not in volumes or system.is_one_off:
        return False
    if misplacement(system, part.address, SystemSize.LARGER):
        return False
    return not misfit(system, part.frame, SystemSize.LARGER)


def can_be_halved(part: Part | None, volumes: frozenset[int]) -> bool:
    """Return whether a slot with this system, or with none, can become two half-size systems."""
    return HALF_VOLUME in volumes and (part is None or part.system.can_be_halved)


def has_room_for_a_weapon(part: Part) -> bool:
    """Return whether a battery has a free mount, or has weapons that can give one up."""
    mounts = part.system.mounts
    return bool(mounts) and (part.filled < 1 or mounts > len(part.slot.weapons))


def _starts_words(wanted: str, text: str) -> bool:
    """Return whether each word of a query is the start of some word in the text."""
    return all(f"_{word}" in f"_{slug(text)}" for word in wanted.split("_"))


def _holding(
    candidates: list[SystemOffer], wanted: str, volumes: frozenset[int]
) -> Iterator[SystemOffer]:
    """Yield the systems that can hold a room or a weapon whose name answers the query.

    A battery is yielded once for each such weapon, filled with it.
    """
    for offer in candidates:
        part = offer.part
        frame = part.frame
        catalog = frame.catalog
        rooms = catalog.room.values()
        if part.room_space and any(_starts_words(wanted, room.name) for room in rooms):
            yield offer
        if not part.system.mounts:
            continue
        for weapon in catalog.weapon.values():
            if weapon.is_in(volumes) and _starts_words(wanted, weapon.name):
                slot = new_slot(part.system, catalog, frame.tl, weapon.id)
                yield SystemOffer(Part(frame, part.address, slot, fit=part.fit), weapon)


def _likeness(offer: SystemOffer, wanted: str) -> int | None:
    """Rank how closely a system's name answers a query, lowest first, or None if it does not."""
    system = offer.part.system
    name = slug(system.name)
    if name.startswith(wanted):
        return NAME_STARTS
    if _starts_words(wanted, name):
        return WORDS_START
    keywords = f"{name} {system.id} {CATEGORY_NAMES[system.category]}"
    if wanted in name or _starts_words(wanted, keywords):
        return MENTIONS
    return None


def matching(
    candidates: list[SystemOffer],
    query: str,
    address: Address,
    volumes: frozenset[int] = frozenset(),
) -> list[SystemOffer]:
    """Search the offered systems for a query, and return those that answer it, the best first.

    An exact name leads, and then whatever fits the slot. Within those groups, a name that starts
    with the query comes before a system that only holds such a weapon or room.
    """
    wanted = slug(query)
    found: dict[tuple[str, str], tuple[SystemOffer, int]] = {}
    for offer in candidates:
        likeness = _likeness(offer, wanted)
        if likeness is not None:
            found[offer.ids] = offer, likeness
    if len(wanted) >= SHORTEST_INSIDE:
        for offer in _holding(candidates, wanted, volumes):
            is_its_weapon = offer.weapon is not None and slug(offer.weapon.name) == wanted
            found.setdefault(offer.ids, (offer, HOLDS_EXACTLY if is_its_weapon else HOLDS))

    def rank(match: tuple[SystemOffer, int]) -> tuple[bool, bool, int]:
        offer, likeness = match
        return slug(offer.name) != wanted, bool(offer.objection_at(address)), likeness

    return [offer for offer, _ in sorted(found.values(), key=rank)]
