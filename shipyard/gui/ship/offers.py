"""What the catalog offers for one hull, and finding a system by part of its name."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from shipyard.model import slug
from shipyard.ships.address import Address
from shipyard.ships.catalog import Objection
from shipyard.ships.describe import Scale, details, headline
from shipyard.ships.design import Design
from shipyard.ships.edits import new_slot
from shipyard.ships.entries import CATEGORY_NAMES, HALF_VOLUME, LARGER_VOLUME, WeaponType
from shipyard.ships.fit import misfit, misplacement, unavailable
from shipyard.ships.kinds import FRONT, SPANNING, Size
from shipyard.ships.parts import Fit, Frame, Part
from shipyard.units import money

SHORTEST_INSIDE = 3  # letters of a query that also looks among weapons and rooms
HOLDS_EXACTLY, HOLDS = 3, 4  # after every likeness of a system's own name


class Offer(NamedTuple):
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

    def figures(self, scale: Scale) -> str:
        return " · ".join(filter(None, (headline(self.part, scale), money(self.part.cost.value))))

    def objection_at(self, address: Address) -> Objection | None:
        system, frame = self.part.system, self.part.frame
        spans = system.location in SPANNING and address.part is None
        in_hull = unavailable(system, frame) or misfit(system, frame, self.part.size)
        in_hull = in_hull or (unavailable(self.weapon, frame) if self.weapon else None)
        return in_hull or (None if spans else misplacement(system, address, self.part.size))

    def description(self, scale: Scale) -> str:
        system = self.part.system
        facts = [
            f"TL{system.tl}" if system.tl else "",
            "superscience" if system.superscience else "",
            "" if system.is_in(()) else f"Spaceships {system.volume}",
        ]
        facts += [*details(self.part, scale), "needs power" if self.part.high_energy else ""]
        return f"{system.name}, {money(self.part.cost.value)}\n{', '.join(filter(None, facts))}"


@lru_cache(maxsize=16)
def offers(frame: Frame, size: Size, volumes: frozenset[int]) -> list[Offer]:
    catalog = frame.catalog
    slots = (new_slot(s, catalog, frame.tl) for s in catalog.systems_in(volumes))
    return [Offer(Part(frame, Address(FRONT, 1), slot, fit=Fit(size))) for slot in slots]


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
    if misplacement(system, part.address, Size.LARGER):
        return False
    return not misfit(system, part.frame, Size.LARGER)


def can_be_halved(part: Part | None, volumes: frozenset[int]) -> bool:
    """Return whether a slot with this system, or with none, can become two half-size systems."""
    return HALF_VOLUME in volumes and (part is None or part.system.can_be_halved)


def has_room_for_a_weapon(part: Part) -> bool:
    """Return whether a battery has a free mount, or has weapons that can give one up."""
    mounts = part.system.mounts
    return bool(mounts) and (part.filled < 1 or mounts > len(part.slot.weapons))


def _starts_words(wanted: str, text: str) -> bool:
    return all(f"_{word}" in f"_{slug(text)}" for word in wanted.split("_"))


def _holding(candidates: list[Offer], wanted: str, volumes: frozenset[int]) -> Iterator[Offer]:
    """A battery filled with each weapon of that name, and whatever can hold such a room."""
    for offer in candidates:
        part = offer.part
        frame, catalog = part.frame, part.frame.catalog
        if part.room_space and any(_starts_words(wanted, r.name) for r in catalog.room.values()):
            yield offer
        for weapon in catalog.weapon.values() if part.system.mounts else ():
            if weapon.is_in(volumes) and _starts_words(wanted, weapon.name):
                slot = new_slot(part.system, catalog, frame.tl, weapon.id)
                yield Offer(Part(frame, part.address, slot, fit=part.fit), weapon)


def _likeness(offer: Offer, wanted: str) -> int | None:
    """Lower is closer."""
    system, name = offer.part.system, slug(offer.part.system.name)
    keywords = f"{name} {system.id} {CATEGORY_NAMES[system.category]}"
    ways = (
        name.startswith(wanted),
        _starts_words(wanted, name),
        wanted in name or _starts_words(wanted, keywords),
    )
    return ways.index(True) if any(ways) else None


def matching(
    candidates: list[Offer], query: str, address: Address, volumes: frozenset[int] = frozenset()
) -> list[Offer]:
    """Best first: what fits, then names that start with the query, then what holds such a thing."""
    wanted, found = slug(query), dict[tuple[str, str], tuple[Offer, int]]()
    for offer in candidates:
        if (likeness := _likeness(offer, wanted)) is not None:
            found[offer.ids] = offer, likeness
    for offer in _holding(candidates, wanted, volumes) if len(wanted) >= SHORTEST_INSIDE else ():
        is_its_weapon = offer.weapon is not None and slug(offer.weapon.name) == wanted
        found.setdefault(offer.ids, (offer, HOLDS_EXACTLY if is_its_weapon else HOLDS))

    def rank(entry: tuple[Offer, int]) -> tuple[bool, bool, int]:
        offer, likeness = entry
        return slug(offer.name) != wanted, bool(offer.objection_at(address)), likeness

    return [offer for offer, _ in sorted(found.values(), key=rank)]
