"""One reading for each entry, chosen so that the ship gives the figures that the text states."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from shipyard.files.pasted.figures import Agreement, agreement
from shipyard.files.pasted.hull import General
from shipyard.files.pasted.placing import placed
from shipyard.files.pasted.readings import Reading, Setup, readings
from shipyard.files.pasted.slotting import Wanted
from shipyard.ships.design import Design, Slot
from shipyard.ships.kinds import FRONT, LARGER_SLOTS, Location, Size
from shipyard.ships.parts import Frame
from shipyard.ships.statistics import evaluate

MOST_TRIALS, MOST_SYSTEMS = 30, 12


class StatLine(NamedTuple):
    cells: Mapping[str, str]
    ordinary: bool

    def agreements(self, design: Design) -> list[Agreement]:
        stats = evaluate(design)
        return [agreement(key, given, stats, self.ordinary) for key, given in self.cells.items()]


@dataclass
class Choice:
    wanted: Wanted
    ways: list[Reading]  # those that suit its own figures best
    reading: Reading
    is_plain: bool  # no figure had a say


def _choice(
    wanted: Wanted, frame: Frame, general: Sequence[General], literal: bool
) -> Choice | None:
    count = (wanted.count or 1) if wanted.floats else len(wanted.places)
    if wanted.naming is None or not count:
        return None
    section = wanted.entry.section
    options = [
        g.option for g in general if section in g.sections or (not section and len(g.sections) == 3)
    ]
    count = max(1, count // LARGER_SLOTS) if wanted.size == Size.LARGER else count
    setup, ways = Setup(frame, count, wanted.size, options, literal), list[Reading]()
    for system in wanted.naming.systems[:MOST_SYSTEMS]:
        is_tail = system.location == Location.SPINAL and section not in (FRONT, None)
        if is_tail or (system.location == Location.STAGE and literal):
            found = [Reading((Slot(system=system.id),) * count)]
        else:
            found = readings(system, wanted.text, wanted.naming.words, setup)
        other = system.name if ways else ""
        ways += [
            way._replace(change=" with ".join(filter(None, (other, way.change)))) for way in found
        ]
    fewest = min(len(way.misses) for way in ways)
    best = [way for way in ways if len(way.misses) == fewest]
    return Choice(wanted, best, best[0], best[0] is ways[0])


class Attempt:
    """The best ship that the entries give on one hull."""

    def __init__(
        self,
        hull: Design,
        wanted: list[Wanted],
        general: Sequence[General],
        line: StatLine,
        literal: bool,
    ) -> None:
        self.hull, self.line = hull, line
        frame = Frame.of(hull, hull.catalog)
        self.choices = [c for each in wanted if (c := _choice(each, frame, general, literal))]
        self.design, self.left_over = self._built({})
        self.agreements = [] if literal else line.agreements(self.design)

    @property
    def faults(self) -> int:
        misses = sum(len(choice.reading.misses) for choice in self.choices)
        return misses + self.agreements.count(Agreement.DIFFERS)

    @property
    def strain(self) -> tuple[int, int]:
        return self.faults, sum(not choice.is_plain for choice in self.choices)

    def _built(self, changes: Mapping[int, Reading]) -> tuple[Design, list[Slot]]:
        fitted = [(c.wanted, changes.get(n, c.reading).slots) for n, c in enumerate(self.choices)]
        return placed(self.hull, fitted, self.line.cells.get("ddr", ""))

    def _changes(self) -> Iterator[dict[int, Reading]]:
        """Like entries together first, since people are consistent, and then each alone."""
        alike: dict[str, dict[int, Reading]] = {}
        for index, choice in enumerate(self.choices):
            for way in choice.ways[1:]:
                alike.setdefault(way.change, {})[index] = way
        groups = sorted(
            alike.values(), key=lambda group: any(" with " in w.change for w in group.values())
        )
        yield from groups
        for group in (group for group in groups if len(group) > 1):
            for index, way in group.items():
                # An option on one system alone would explain too many mistyped costs.
                if way.slots[0].options == self.choices[index].reading.slots[0].options:
                    yield {index: way}

    def improve(self) -> None:
        """A change stays if it gives a figure of the stat line exactly, and spoils none."""
        for change in islice(self._changes(), MOST_TRIALS):
            if not {Agreement.DIFFERS, Agreement.ROUNDED} & set(self.agreements):
                return
            design, left_over = self._built(change)
            now = self.line.agreements(design)
            gains = now.count(Agreement.SAME) > self.agreements.count(Agreement.SAME)
            if gains and all(new >= old for new, old in zip(now, self.agreements, strict=True)):
                self.design, self.left_over, self.agreements = design, left_over, now
                for index, way in change.items():
                    self.choices[index].reading, self.choices[index].is_plain = way, False
