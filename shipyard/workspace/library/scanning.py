"""An index of the ships in some folders."""

import operator
import os
import re
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import NamedTuple

from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.model import slug, unknown
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import dollars, exact

MOST_FOLDERS = 2000
COLUMNS = {
    "tl": "TL",
    "sm": "SM",
    "cost": "Cost",
    "accel": "Accel",
    "delta_v": "Delta-V",
    "ftl": "FTL",
    "load": "Load",
    "cargo": "Cargo",
    "occ": "Occ",
    "ddr": "dDR",
    "hp": "dST/HP",
    "hnd": "Hnd",
    "sr": "SR",
    "ht": "HT",
    "lwt": "LWt",
    "air": "Air",
    "power": "Power",
}
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}


class Listing(NamedTuple):
    path: Path
    stamp: tuple[int, int]
    name: str
    tags: tuple[str, ...] = ()
    figures: tuple[float | None, ...] = (None,) * len(COLUMNS)
    error: str = ""


def _figures(stats: Stats) -> tuple[float | None, ...]:
    named = {str(key): figure.value if figure else None for key, figure in stats.figures.items()}
    values = (
        stats.design.tl,
        stats.design.sm,
        *(named[key] for key in ("cost", "accel_g", "delta_v_mps", "ftl", "load")),
        stats.cargo_tons,
        stats.occupancy.people,
        max(figure.value for figure in stats.ddr),
        *(named[key] for key in ("dst_hp", "hnd", "sr", "ht", "lwt", "air_mph", "power_made")),
    )
    return tuple(None if value is None else float(value) for value in values)


class Library:
    def __init__(self) -> None:
        self.listings: dict[Path, Listing] = {}
        self.folders: list[Path] = []  # every folder that the last scan looked in

    def scanning(self, roots: Sequence[Path]) -> Generator[None, None, None]:
        """Reads only the files that have changed, and yields after each."""
        seen, folders = set(), list[Path]()
        for root in roots:
            for folder, below, names in os.walk(root):
                folders.append(Path(folder))
                below[:] = [
                    n for n in below if not n.startswith(".") and len(folders) < MOST_FOLDERS
                ]
                for name in (name for name in names if name.lower().endswith(".ship")):
                    seen.add(Path(folder, name))
                    self._read(Path(folder, name))
                    yield
                yield
        self.folders = folders
        self.listings = {path: each for path, each in self.listings.items() if path in seen}

    def _read(self, path: Path) -> None:
        try:
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_size
        except OSError:
            stamp = 0, 0
        if path in self.listings and self.listings[path].stamp == stamp:
            return
        try:
            design = open_ship(path)
            self.listings[path] = Listing(
                path, stamp, design.name, design.tags, _figures(evaluate(design))
            )
        except InputError as error:
            self.listings[path] = Listing(path, stamp, path.name, error=str(error))


def search(query: str) -> Callable[[Listing], bool]:
    """Words of a name or a tag, and tests such as 'tl>=10 cost<50M'. Raises ValueError."""
    pattern, keys = r"([\w/-]+)\s*(<=|>=|<|>|=)\s*(\S*)", list(COLUMNS)
    tests = []
    for label, sign, amount in re.findall(pattern, query):
        key = next((k for k, name in COLUMNS.items() if slug(label) in (k, slug(name))), None)
        if key is None:
            raise ValueError(unknown("figure", label, COLUMNS))
        if amount:
            limit = float(dollars(amount) if key == "cost" else exact(amount))
            tests.append((keys.index(key), COMPARISONS[sign], limit))
    wanted = re.sub(pattern, " ", query).casefold().split()

    def matches(listing: Listing) -> bool:
        text = " ".join((listing.name, *listing.tags)).casefold()
        figures = listing.figures
        return all(word in text for word in wanted) and all(
            (value := figures[index]) is not None and test(value, limit)
            for index, test, limit in tests
        )

    return matches
