"""What the catalog offers for one hull, and finding a system by part of its name."""

from functools import lru_cache
from typing import NamedTuple

from shipyard.model import slug
from shipyard.ships.address import Address
from shipyard.ships.catalog import Objection
from shipyard.ships.describe import Scale, details, headline
from shipyard.ships.edits import new_slot
from shipyard.ships.entries import CATEGORY_NAMES
from shipyard.ships.fit import misfit, misplacement, unavailable
from shipyard.ships.kinds import FRONT, SPANNING
from shipyard.ships.parts import Frame, Part
from shipyard.units import money


class Offer(NamedTuple):
    part: Part

    def figures(self, scale: Scale) -> str:
        return " · ".join(filter(None, (headline(self.part, scale), money(self.part.cost.value))))

    def objection_at(self, address: Address) -> Objection | None:
        system, frame = self.part.system, self.part.frame
        spans = system.location in SPANNING and address.part is None
        in_hull = unavailable(system, frame) or misfit(system, frame, self.part.smaller)
        return in_hull or (None if spans else misplacement(system, address))

    def description(self, scale: Scale) -> str:
        system = self.part.system
        facts = [
            f"TL{system.tl}" if system.tl else "",
            "superscience" if system.superscience else "",
        ]
        facts += [*details(self.part, scale), "needs power" if self.part.high_energy else ""]
        return f"{system.name}, {money(self.part.cost.value)}\n{', '.join(filter(None, facts))}"


@lru_cache(maxsize=16)
def offers(frame: Frame, smaller: bool) -> list[Offer]:
    address, catalog = Address(FRONT, 1, 0 if smaller else None), frame.catalog
    return [
        Offer(Part(frame, address, new_slot(s, catalog, frame.tl))) for s in catalog.system.values()
    ]


def matching(candidates: list[Offer], query: str, address: Address) -> list[Offer]:
    """Best first: what fits, and then names that start with the query."""
    wanted = slug(query)

    def found_in(text: str) -> bool:
        return all(f"_{word}" in f"_{slug(text)}" for word in wanted.split("_"))

    ranked = []
    for index, offer in enumerate(candidates):
        system, name = offer.part.system, slug(offer.part.system.name)
        loosely = wanted in name or found_in(
            f"{name} {system.id} {CATEGORY_NAMES[system.category]}"
        )
        if any(ways := (name.startswith(wanted), found_in(name), loosely)):
            ranked.append(
                (name != wanted, bool(offer.objection_at(address)), ways.index(True), index)
            )
    return [candidates[each[-1]] for each in sorted(ranked)]
