"""This module finds the best designs for some requirements, or says why there are none."""

import math
from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.optimizer.assembly import assembled
from shipyard.optimizer.choices import HullChoices, delta_v_of, hulls
from shipyard.optimizer.finishing import finishing
from shipyard.optimizer.program import SECONDS_A_PROGRAM, OutOfTimeError, Program, Solution
from shipyard.optimizer.requirements import (
    DOWN_AND_UP,
    FIGURES,
    USEFUL_DELTA_V,
    Need,
    Proviso,
    Requirements,
    figure_of,
    shortfalls,
)
from shipyard.optimizer.voyages import for_voyage, more_tanks, trial
from shipyard.ships.design import Design
from shipyard.ships.drives import Drive
from shipyard.ships.fit import misfit, misplacement, unavailable
from shipyard.ships.statistics import evaluate
from shipyard.units import money, number
from shipyard.work import finish

MOST_SYSTEMS = 19  # beside the control room
DOCTRINES_FROM_TL = 9  # below it, a role's usual figures may be out of any sound ship's reach
UNSOUND = "No ship of this TL has those figures and follows the doctrine, so this one does not."
ANY_DRIVE = "*"
TIE = 1e-6  # maximised figures that are this close count as equal
STOPPED = f"The search stopped at the solver's limit of {SECONDS_A_PROGRAM:g} seconds for one hull"


class Answer(NamedTuple):
    """The optimizer answers with its designs, best first, or with the reason why it has none."""

    designs: list[Design]
    conflict: str = ""  # why there is no design
    caveat: str = ""  # why the designs may not be the best


class Found(NamedTuple):
    """This is a design that meets the requirements, with the figures by which it is ranked."""

    figure: float  # of what is maximised, or 0
    cost: Fraction
    design: Design
    engine: str
    hull: HullChoices

    @property
    def rank(self) -> tuple[float, Fraction]:
        """Designs are sorted by this, best first."""
        return -self.figure, self.cost


class _Candidate(NamedTuple):
    """A candidate is a drive, with the least money and the fewest slots that it takes."""

    cost: float
    slots: int
    drive: Drive | None


class _Search:
    """A search tries hulls and drives for one set of requirements, and remembers what it solved."""

    def __init__(self, wanted: Requirements) -> None:
        self.wanted = wanted
        self.cut_short = False
        self._hulls = hulls(wanted)
        self._made: list[HullChoices] = []
        self._bounds: dict[tuple[HullChoices, Need | None, int], Solution | None] = {}
        self._solved: dict[tuple[HullChoices, str], Found] = {}
        self._tanks: dict[str, int] = {}  # what the voyage has shown each drive to need

    def hulls(self) -> Iterator[HullChoices]:
        """Yield each hull to try, building it only when it is first reached."""
        yield from list(self._made)
        for hull in self._hulls:
            self._made.append(hull)
            yield hull

    def drives(self, hull: HullChoices) -> list[_Candidate]:
        """Return the drives that could meet the requirements in a hull, cheapest first."""
        wanted, stats = self.wanted, hull.stats
        in_space = wanted.accel or wanted.delta_v or wanted.maximise in (Need.ACCEL, Need.DELTA_V)
        if not (in_space or wanted.air or stats.drives):
            return [_Candidate(0, 0, None)]
        found = []
        pinned = {each.id for each in stats.drives}
        for drive in hull.drives:
            if drive.is_jet and in_space:
                continue
            if drive.is_sail and (wanted.delta_v or wanted.air or wanted.voyage):
                continue
            if wanted.maximise == Need.DELTA_V and not drive.burns:
                continue
            engine = drive.parts[0]
            engines = max(1, math.ceil(wanted.accel / engine.accel_g))
            too_short = drive.burns and delta_v_of(drive, Fraction(MOST_SYSTEMS)) < wanted.delta_v
            if drive.id in pinned or engine.ftl:
                found.append(_Candidate(0, 0, drive))
            elif engines <= MOST_SYSTEMS and not too_short:
                found.append(_Candidate(float(engine.cost.value * engines), engines, drive))
        return sorted(found, key=lambda candidate: candidate.cost)

    def best(
        self, allowed: Callable[[int, str], bool], first: bool = False
    ) -> Generator[None, None, Found | None]:
        """Find the best design among the allowed sizes and engines.

        If the solver runs out of time, give the best so far. With `first`, stop at any that will
        do.
        """
        try:
            return (yield from self._best(allowed, first))
        except OutOfTimeError:
            self.cut_short = True
            found = (f for f in self._solved.values() if allowed(f.design.sm, f.engine))
            return min(found, key=lambda each: each.rank, default=None)

    def _best(
        self, allowed: Callable[[int, str], bool], first: bool = False
    ) -> Generator[None, None, Found | None]:
        wanted = self.wanted
        best: Found | None = None
        most = math.inf if wanted.maximise else 0
        drive_decides = wanted.maximise in (Need.ACCEL, Need.DELTA_V)
        budget = math.inf if wanted.budget is None else float(wanted.budget)

        def may_win(figure: float, cost: float) -> bool:
            if best is None or figure > best.figure + TIE:
                return cost <= budget
            return figure >= best.figure - TIE and cost + 0.5 < best.cost

        for hull in self.hulls():
            if not may_win(most, hull.floor):
                continue
            drives = [
                d for d in self.drives(hull) if allowed(hull.design.sm, _engine(d.drive, wanted))
            ]
            if not drives or not may_win(most, hull.floor + drives[0].cost):
                continue
            yield
            for least, slots, drive in drives:
                bare = self._bound(hull, None, 0)
                if bare is None:
                    break
                figure = min(most, _most(drive, wanted))
                cost = bare.cost + least
                if may_win(figure, cost) and wanted.maximise and not drive_decides:
                    top = self._bound(hull, wanted.maximise, slots)
                    if top is None:
                        continue
                    figure = top.figure
                    # If it can only match the best figure, it has to pay for all of that.
                    if best and top.figure <= best.figure + TIE:
                        cost = top.cost + least
                if not may_win(figure, cost):
                    continue
                name = f"{drive.id} {drive.parts[0].system.id}" if drive else ""
                key = hull, name
                if key not in self._solved:
                    ship = yield from self._attempts(hull, drive, name, may_win)
                    if ship is None:
                        continue
                    self._solved[key] = ship
                if best is None or self._solved[key].rank < best.rank:
                    best = self._solved[key]
                    if first:
                        return best
        return best

    def _bound(self, hull: HullChoices, goal: Need | None, kept_free: int) -> Solution | None:
        key = hull, goal, kept_free
        if key not in self._bounds:
            self._bounds[key] = Program(hull, None, self.wanted, kept_free=kept_free).solve(goal)
        return self._bounds[key]

    def _attempts(
        self,
        hull: HullChoices,
        drive: Drive | None,
        name: str,
        may_win: Callable[[float, float], bool],
    ) -> Generator[None, None, Found | None]:
        """Solve one hull with one drive, again and again until the ship flies the voyage or cannot.

        Each round asks for more tanks or longer-lasting power, so the loop ends.
        """
        wanted = self.wanted
        while True:
            yield
            tanks = max(self._tanks.get(key, 0) for key in (name, ANY_DRIVE))
            solution = Program(hull, drive, wanted, tanks).solve(wanted.maximise)
            if solution is None or not may_win(solution.figure, solution.cost):
                return None
            yield
            design = assembled(hull, solution, wanted)
            result, days = trial(design, wanted)
            outlasts = 24 * days <= wanted.trip_hours and (days <= 1 or wanted.long_range)
            if result == "short":
                tanks = sum(bool(part.fuel_tons) for part, _ in solution.parts)
                tanks, for_any = more_tanks(design, wanted, tanks)
                self._tanks[ANY_DRIVE if for_any else name] = tanks
            elif result == "flies" and not outlasts:
                wanted = wanted.edit(endurance=max(days, wanted.trip_hours / 24))
            else:
                stats = evaluate(design)
                if result == "fails" or shortfalls(stats, wanted):
                    return None
                figure = float(figure_of(stats, wanted.maximise)) if wanted.maximise else 0
                return Found(figure, stats.cost.value, design, _engine(drive, wanted), hull)


def _engine(drive: Drive | None, wanted: Requirements) -> str:
    """Return the id by which alternative designs count as having different engines.

    To a doctrine, all reactionless engines are alike.
    """
    if drive and wanted.doctrine and not drive.burns:
        return drive.engine.category
    return drive.engine.id if drive else ""


def _most(drive: Drive | None, wanted: Requirements) -> float:
    """Return the most acceleration or delta-V, whichever is maximised, that a drive could give.

    It is infinite where the drive sets no known limit.
    """
    if drive is None or wanted.pinned or wanted.maximise not in (Need.ACCEL, Need.DELTA_V):
        return math.inf
    if wanted.maximise == Need.DELTA_V:
        return float(delta_v_of(drive, Fraction(MOST_SYSTEMS)))
    system = drive.parts[0].system
    room = MOST_SYSTEMS
    if system.location.section:
        room = 12 if system.also_central else 6
    return float(drive.accel_g.value * room)


def _anything(size: int, engine: str) -> bool:
    return True


def _searched(
    asked: Requirements, first: bool = False
) -> Generator[None, None, tuple[_Search, Found | None]]:
    wanted = for_voyage(asked)
    needs_range = (wanted.accel or wanted.maximise == Need.ACCEL) and not wanted.delta_v
    ranges = USEFUL_DELTA_V if needs_range else (wanted.delta_v,)
    if wanted.doctrine and wanted.air and (needs_range or wanted.delta_v):
        ranges = (max(wanted.delta_v, DOWN_AND_UP[wanted.streamlined]),)
    elif wanted.doctrine and wanted.ftl and needs_range:
        ranges = USEFUL_DELTA_V[:1]  # on less, the run to a jump point takes months
    for delta_v in ranges:
        search = _Search(wanted.edit(delta_v=delta_v))
        best = yield from search.best(_anything, first)
        if best or search.cut_short:
            break
    return search, best


def _settled(asked: Requirements, first: bool = False) -> Generator[None, None, Found | None]:
    """Run a whole search for the best design, or raise OutOfTimeError if it is cut short.

    Half a search cannot support a claim about what is possible.
    """
    search, best = yield from _searched(asked, first)
    if search.cut_short:
        raise OutOfTimeError
    return best


def _broken_pin(wanted: Requirements) -> str:
    """Describe a pinned system that breaks a rule which no other system could mend, if any does."""
    if not wanted.pinned:
        return ""
    for part in evaluate(wanted.pinned).installed.values():
        system, frame = part.system, part.frame
        reason = (
            misplacement(system, part.address, part.size)
            or misfit(system, frame, part.size)
            or unavailable(system, frame)
        )
        if reason:
            return f"{part.address}: {system.name} {reason}."
    return ""


def designing(wanted: Requirements, alternatives: int = 3) -> Generator[None, None, Answer]:
    """Search in short steps for the best design and some different alternatives."""
    if error := _broken_pin(wanted):
        return Answer([], f"There is no legal ship with these pinned slots. {error}")
    search, best = yield from _searched(wanted)
    if not (best or search.cut_short) and wanted.doctrine and wanted.tl < DOCTRINES_FROM_TL:
        answer = yield from designing(wanted.edit(doctrine=None), alternatives)
        if answer.designs and not answer.caveat:
            return answer._replace(caveat=UNSOUND)
        return answer
    if search.cut_short and best:
        return Answer([best.design], caveat=f"{STOPPED}, so a better design may exist.")
    if search.cut_short:
        advice = "A design may still exist: try one size, or fewer requirements."
        return Answer([], f"{STOPPED}. {advice}")
    if best is None:
        try:
            return Answer([], (yield from _conflict(wanted)))
        except OutOfTimeError:
            return Answer([], f"No ship meets every requirement. {STOPPED} before it found why.")
    found = [best]

    def has_new_engine(sm: int, engine: str) -> bool:
        return all(each.engine != engine for each in found)

    def has_new_size(sm: int, engine: str) -> bool:
        return all(each.design.sm != sm for each in found)

    kinds = [has_new_engine, has_new_size, has_new_engine]
    if wanted.doctrine and not best.engine:
        kinds = [has_new_size, has_new_size]  # a station differs only in size
    for allowed in kinds[:alternatives]:
        if other := (yield from search.best(allowed)):
            found.append(other)
        if search.cut_short:
            break
    designs = []
    for each in sorted(found, key=lambda each: each.rank):
        designs.append((yield from finishing(each.design, each.hull, search.wanted)))
    if search.cut_short:
        caveat = f"The first design is the best. {STOPPED}, so better alternatives may exist."
        return Answer(designs, caveat=caveat)
    return Answer(designs)


def _kind_of_ship(wanted: Requirements) -> str:
    """Name the ships that were searched, as in 'TL10 ship of SM+8 without superscience'."""
    if wanted.pinned:
        subject = "ship with these pinned slots"
    elif wanted.smallest and wanted.smallest == wanted.largest:
        subject = f"TL{wanted.tl} ship of SM+{wanted.smallest}"
    elif wanted.smallest or wanted.largest:
        subject = f"TL{wanted.tl} ship of these sizes"
    else:
        subject = f"TL{wanted.tl} ship"
    if not wanted.superscience:
        subject += " without superscience"
    return subject


def _conflict(wanted: Requirements) -> Generator[None, None, str]:
    """Explain which requirements conflict, and how near a ship can come to them.

    Each requirement that the failure does not need is dropped, and those that are left conflict.
    """
    core = wanted = wanted.edit(maximise=None)
    keys: list[Need | Proviso] = []
    for key in list[Need | Proviso]([*Need, *Proviso]):
        without = core.without(key)
        if without != core:
            if (yield from _settled(without, first=True)):
                keys.append(key)
            else:
                core = without
    subject = _kind_of_ship(wanted)
    if not keys:
        return f"There is no legal {subject}."
    needs = " together with ".join(wanted.wording(key) for key in keys if key != Proviso.VOYAGE)
    claims = []
    if needs:
        claims.append(f"has {needs}")
    if Proviso.VOYAGE in keys:
        claims.append("flies the voyage")
    lines = [f"No {subject} {' and '.join(claims)}."]
    for key in keys:
        for basis, others, also in (
            (wanted, "Keeping the rest", ""),
            (core, "Keeping only those", " and the requirements not named here"),
        ):
            eased = basis.without(key).edit(maximise=key if isinstance(key, Need) else None)
            if near := (yield from _settled(eased)):
                stats = evaluate(near.design)
                if isinstance(key, Need) and figure_of(stats, key):
                    most = FIGURES[key].format(number(figure_of(stats, key)))
                    lines.append(f"{others}, the most is {most}.")
                else:
                    gone = wanted.wording(key) + also
                    lines.append(f"Without {gone}, the cheapest is {money(stats.cost.value)}.")
                break
    return " ".join(lines)


def design_ships(wanted: Requirements, alternatives: int = 3) -> Answer:
    return finish(designing(wanted, alternatives))
