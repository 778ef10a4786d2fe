"""This module lists the systems and hull sizes that a GM can pick for a ship."""

from functools import lru_cache
from typing import NamedTuple

from shipyard.ships.catalog import UnusableReason
from shipyard.ships.catalog_items import HALF_VOLUME, LARGER_VOLUME, WeaponType
from shipyard.ships.catalog_purposes import purpose_of
from shipyard.ships.design import Design
from shipyard.ships.design_edits import new_slot
from shipyard.ships.enums import FRONT, SPANNING, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import misfit, misplacement, unavailable
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext, SlotContext
from shipyard.ships.supplements_in_play import book_name
from shipyard.ships.system_descriptions import DisplayUnits, details, headline
from shipyard.units import money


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

    def volume_missing_from(self, volumes: frozenset[int]) -> int | None:
        """Return the supplement that this comes from, if that is not among those given."""
        for entry in (self.part.system, self.weapon):
            if entry and not entry.is_in(volumes):
                return entry.volume
        return None

    def tag(self, address: Address, volumes: frozenset[int], scale: DisplayUnits) -> str:
        """Return the few words beside its name: why it cannot go here, its book, or its figures."""
        if objection := self.objection_at(address):
            return objection.tag or objection.text
        if (volume := self.volume_missing_from(volumes)) is not None:
            return book_name(volume)
        return self.figures(scale)

    def explanation(self, address: Address, volumes: frozenset[int]) -> str:
        """Say what it is for, why it cannot go in this slot, and which book it would turn on."""
        sentences = [purpose_of(self.weapon or self.part.system)]
        if objection := self.objection_at(address):
            sentences.append(f"It {objection}.")
        if (volume := self.volume_missing_from(volumes)) is not None:
            sentences.append(f"Choosing it turns on {book_name(volume)} for this ship.")
        return " ".join(filter(None, sentences))

    def description(self, address: Address, volumes: frozenset[int], scale: DisplayUnits) -> str:
        """Return three lines: its name and price, its explanation, and all its figures."""
        system = self.part.system
        facts = []
        if system.tl:
            facts.append(f"TL{system.tl}")
        if system.superscience:
            facts.append("superscience")
        if not system.is_in(()):
            facts.append(book_name(system.volume))
        facts += details(self.part, scale)
        if self.part.high_energy:
            facts.append("needs power")
        title = f"{system.name}, {money(self.part.cost.value)}"
        lines = (title, self.explanation(address, volumes), ", ".join(filter(None, facts)))
        return "\n".join(filter(None, lines))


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
