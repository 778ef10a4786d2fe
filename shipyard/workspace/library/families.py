"""This module groups the library's ships into families, each a class with all its variants."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from shipyard.units import counted
from shipyard.workspace.library.ship_summary import Ancestor, Listing


class Families:
    """This class knows which of the library's ships descend from which."""

    def __init__(self, listings: Iterable[Listing] = ()) -> None:
        self._variants: dict[Ancestor, list[Listing]] = defaultdict(list)
        self._descendants = Counter[Ancestor]()
        for listing in listings:
            if listing.classes:
                self._variants[listing.classes[-1]].append(listing)
                self._descendants.update(listing.classes)
        self.founders = sorted({each[0].classes[0] for each in self._variants.values()})

    def variants_of(self, listing: Listing) -> list[Listing]:
        """List the ships that are based directly on one."""
        return sorted(self._variants.get(listing.line[-1], ()), key=lambda each: each.name_order)

    def place_of(self, listing: Listing) -> str:
        """Say what a ship is in its family, or return "" if it has none."""
        if listing.classes:
            return f"Variant of {' '.join(listing.classes[-1].name.split())}"
        if count := self._descendants[listing.line[-1]]:
            return f"Class with {counted(count, 'variant')}"
        return ""
