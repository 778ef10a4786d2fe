"""The best design over every size and drive, or the requirements that conflict."""

import math
from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from shipyard.optimizer.assembly import assembled
from shipyard.optimizer.choices import Hull, delta_v_of, hulls
from shipyard.optimizer.program import Program, Solution
from shipyard.optimizer.requirements import (
    FIGURES,
    USEFUL_DELTA_V,
    Requirements,
    figure_of,
    shortfalls,
)
from shipyard.optimizer.voyages import for_voyage, trial
from shipyard.ships.design import Design
from shipyard.ships.drives import Drive
from shipyard.ships.statistics import evaluate
from shipyard.travel.forecast import finish
from shipyard.units import money, number

DROPPED: dict[str, Any] = {
    "budget": None,
    "voyage": None,
    "air": False,
    "streamlined": False,
    "endurance": 0,
}


class Answer(NamedTuple):
    designs: list[Design]
    conflict: str = ""


class Found(NamedTuple):
    rank: tuple[float, Fraction]  # less is better
    design: Design
    engine: str


class _Search:
    def __init__(self, wanted: Requirements) -> None:
        self.wanted = wanted
        self._hulls, self._made = hulls(wanted), list[Hull]()
        self._bare: dict[Hull, Solution | None] = {}
        self._solved: dict[tuple[Hull, str], Found | None] = {}
        self._tanks: dict[str, int] = {}  # what the voyage has shown each drive to need

    def hulls(self) -> Iterator[Hull]:
        """Built only as they are reached."""
        yield from list(self._made)
        for hull in self._hulls:
            self._made.append(hull)
            yield hull

    def drives(self, hull: Hull) -> list[tuple[float, Drive | None]]:
        """With the least that each can add to the cost, cheapest first."""
        wanted, stats = self.wanted, hull.stats
        in_space = wanted.accel or wanted.delta_v or wanted.maximise in ("accel", "delta_v")
        if not (in_space or wanted.air or stats.drives):
            return [(0, None)]
        found: list[tuple[float, Drive | None]] = []
        for drive in hull.drives():
            engine, pinned = drive.parts[0], {each.id for each in stats.drives}
            unfit = (drive.is_jet and in_space) or (
                drive.is_sail and (wanted.delta_v or wanted.air or wanted.voyage)
            )
            if unfit or (wanted.maximise == "delta_v" and not drive.burns):
                continue
            engines = max(1, math.ceil(wanted.accel / engine.accel_g))
            if drive.id in pinned:
                found.append((0, drive))
            elif engines <= 12 and not (
                drive.burns and delta_v_of(drive, Fraction(19)) < wanted.delta_v
            ):
                found.append((float(engine.cost.value * engines), drive))
        return sorted(found, key=lambda pair: pair[0])

    def best(
        self, allowed: Callable[[int, str], bool], first: bool = False
    ) -> Generator[None, None, Found | None]:
        wanted, best = self.wanted, None
        ceiling = math.inf if wanted.budget is None else float(wanted.budget)
        for hull in self.hulls():
            drives = [
                (c, d)
                for c, d in self.drives(hull)
                if allowed(hull.design.sm, d.engine.id if d else "")
            ]
            rooms = [float(part.cost.value) for part in hull.others if part.is_control_room]
            if not drives:
                continue
            if not wanted.pinned and min(rooms, default=0) + drives[0][0] > ceiling:
                continue
            if hull not in self._bare:
                self._bare[hull] = Program(hull, None, wanted).solve()
            yield
            for least, drive in drives if (bare := self._bare[hull]) else ():
                if bare and bare.cost + least > ceiling:
                    break
                found = yield from self._solve(hull, drive)
                if found and (best is None or found.rank < best.rank):
                    best = found
                    if first:
                        return best
                    ceiling = ceiling if wanted.maximise else float(found.rank[1]) - 0.5
        return best

    def _solve(self, hull: Hull, drive: Drive | None) -> Generator[None, None, Found | None]:
        name = drive.id if drive else ""
        if (hull, name) not in self._solved:
            self._solved[hull, name] = yield from self._attempts(hull, drive, name)
        return self._solved[hull, name]

    def _attempts(
        self, hull: Hull, drive: Drive | None, name: str
    ) -> Generator[None, None, Found | None]:
        wanted = self.wanted
        while solution := Program(hull, drive, wanted, self._tanks.get(name, 0)).solve(
            wanted.maximise
        ):
            yield
            design = assembled(hull, solution, wanted)
            result, days = trial(design, wanted)
            if result == "short":
                self._tanks[name] = sum(bool(part.fuel_tons) for part, _ in solution.parts) + 1
            elif result == "flies" and days > wanted.endurance and wanted.voyage:
                wanted = wanted.edit(endurance=days)
            else:
                stats = evaluate(design)
                if result == "fails" or shortfalls(stats, wanted):
                    return None
                figure = float(figure_of(stats, wanted.maximise)) if wanted.maximise else 0
                return Found((-figure, stats.cost.value), design, drive.engine.id if drive else "")
        yield
        return None


def _anything(size: int, engine: str) -> bool:
    return True


def _searched(
    asked: Requirements, first: bool = False
) -> Generator[None, None, tuple[_Search, Found | None]]:
    wanted = for_voyage(asked)
    needs_range = (wanted.accel or wanted.maximise == "accel") and not wanted.delta_v
    for delta_v in USEFUL_DELTA_V if needs_range else (wanted.delta_v,):
        search = _Search(wanted.edit(delta_v=delta_v))
        if best := (yield from search.best(_anything, first)):
            break
    return search, best


def designing(wanted: Requirements, alternatives: int = 3) -> Generator[None, None, Answer]:
    search, best = yield from _searched(wanted)
    if best is None:
        return Answer([], (yield from _conflict(wanted)))
    found, size = [best], best.design.sm
    kinds: list[Callable[[int, str], bool]] = [
        lambda sm, engine: engine not in [each.engine for each in found],
        lambda sm, engine: sm != size,
        lambda sm, engine: engine not in [each.engine for each in found],
    ]
    for allowed in kinds[:alternatives]:
        if other := (yield from search.best(allowed)):
            found.append(other)
    return Answer([each.design for each in sorted(found, key=lambda each: each.rank)])


def _conflict(wanted: Requirements) -> Generator[None, None, str]:
    """Drop each requirement that the failure does not need. Those that are left conflict."""
    wanted = wanted.edit(maximise="")
    core, keys = wanted, []
    for key in (*FIGURES, *DROPPED):
        if getattr(wanted, key) != DROPPED.get(key, 0):
            without = core.edit(**{key: DROPPED.get(key, 0)})
            if (yield from _searched(without, first=True))[1]:
                keys.append(key)
            else:
                core = without
    low, high = wanted.smallest, wanted.largest
    sizes = f" of SM+{low}" if low and low == high else " of these sizes" if low or high else ""
    subject = "ship with these pinned slots" if wanted.pinned else f"TL{wanted.tl} ship{sizes}"
    subject += "" if wanted.superscience else " without superscience"
    if not keys:
        return f"There is no legal {subject}."
    lines = [f"No {subject} has {' together with '.join(map(wanted.wording, keys))}."]
    for key in keys:
        for basis, others in ((wanted, "Keeping the rest"), (core, "Keeping only those")):
            eased = basis.edit(
                **{key: DROPPED.get(key, 0), "maximise": key if key in FIGURES else ""}
            )
            if near := (yield from _searched(eased))[1]:
                stats = evaluate(near.design)
                if key in FIGURES and figure_of(stats, key):
                    most = FIGURES[key].format(number(figure_of(stats, key)))
                    lines.append(f"{others}, the most is {most}.")
                else:
                    lines.append(
                        f"Without {wanted.wording(key)}, the cheapest is {money(stats.cost.value)}."
                    )
                break
    return " ".join(lines)


def design_ships(wanted: Requirements, alternatives: int = 3) -> Answer:
    return finish(designing(wanted, alternatives))
