"""This module lists and searches the systems and hull sizes that a GM can pick for a ship."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from shipyard.base_model import slug
from shipyard.ships.catalog import UnusableReason
from shipyard.ships.catalog_items import CATEGORY_NAMES, HALF_VOLUME, LARGER_VOLUME, WeaponType
from shipyard.ships.design import Design
from shipyard.ships.design_edits import new_slot
from shipyard.ships.enums import FRONT, SPANNING, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import misfit, misplacement, unavailable
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext, SlotContext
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
    """A SystemOffer is a system that the GM could add to a ship, with its statistics there."""

    part: InstalledSystem
    weapon: WeaponType | None = None  # if that is what the GM asked for

    @property
    def ids(self) -> tuple[str, str]:
        """These are the catalog ids of the ship system and its weapon, with "" for no weapon."""
        return self.part.system.id, self.weapon.id if self.weapon else ""

    @property
    def name(self) -> str:
        system = self.part.system.name
        return f"{self.weapon.name}, {system}" if self.weapon else system

    def figures(self, scale: DisplayUnits) -> str:
        """Return the ship system's most important statistic and its price, as one short text."""
        return " · ".join(filter(None, (headline(self.part, scale), money(self.part.cost.value))))

    def objection_at(self, address: Address) -> UnusableReason | None:
        """Return why the ship system cannot go in the slot at `address`, or None if it can."""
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
    """List every ship system in the rulebooks in use, with its statistics in this hull and size."""
    catalog = frame.catalog
    slots = (new_slot(system, catalog, frame.tl) for system in catalog.systems_in(volumes))
    return [
        SystemOffer(InstalledSystem(frame, Address(FRONT, 1), slot, fit=SlotContext(size)))
        for slot in slots
    ]


def hull_sizes_offered(whole: Design, stage: Design, volumes: frozenset[int]) -> list[int]:
    """List the hull sizes (SM) that one stage of a ship can be given, including its present one.

    All stages change size together, so the books in use must cover the largest and the smallest.
    """
    catalog = whole.catalog
    known = set(catalog.sizes_in(volumes))
    ends = (whole, whole.stages()[-1])
    return [
        sm
        for sm in catalog.sizes
        if sm == stage.sm or all(end.sm + sm - stage.sm in known for end in ends)
    ]


def can_be_enlarged(part: InstalledSystem, volumes: frozenset[int]) -> bool:
    """Return whether an installed system can be made a larger one, which fills three slots."""
    system = part.system
    if LARGER_VOLUME not in volumes or system.is_one_off:
        return False
    if misplacement(system, part.address, SystemSize.LARGER):
        return False
    return not misfit(system, part.frame, SystemSize.LARGER)


def can_be_halved(part: InstalledSystem | None, volumes: frozenset[int]) -> bool:
    """Return whether a ship's slot, filled or empty, can be split into two half-size systems."""
    return HALF_VOLUME in volumes and (part is None or part.system.can_be_halved)


def has_room_for_a_weapon(part: InstalledSystem) -> bool:
    """Return whether another type of weapon can be added to a ship's weapon battery.

    It can if a mount is free, or if one of the types already fitted holds more than one mount.
    """
    mounts = part.system.mounts
    return bool(mounts) and (part.filled < 1 or mounts > len(part.slot.weapons))


def _starts_words(wanted: str, text: str) -> bool:
    """Return whether each word of a query is the start of some word in the text."""
    return all(f"_{word}" in f"_{slug(text)}" for word in wanted.split("_"))


def _holding(
    candidates: list[SystemOffer], wanted: str, volumes: frozenset[int]
) -> Iterator[SystemOffer]:
    """Yield the ship systems to suggest when the GM searches for a room or a weapon by name.

    These are the habitats and weapon batteries that can hold a match. A battery is yielded once for
    each matching weapon, already fitted with it.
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
                yield SystemOffer(InstalledSystem(frame, part.address, slot, fit=part.fit), weapon)


def _likeness(offer: SystemOffer, wanted: str) -> int | None:
    """Rank how well a ship system's name matches a search, lowest best, or None for no match."""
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
    """Return the ship systems that match the GM's search text, best first.

    An exact name leads, and then whatever fits the slot. Within those groups, a system that matches
    by name comes before one that can only hold a matching weapon or room.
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
