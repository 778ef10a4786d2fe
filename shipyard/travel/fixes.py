"""The smallest changes that make a failing voyage work."""

from collections.abc import Generator
from typing import NamedTuple

from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot
from shipyard.travel.craft_edits import with_efficiency
from shipyard.travel.edits import inserted, with_changed
from shipyard.travel.forecast import forecasting
from shipyard.travel.kinds import SPACE, LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan
from shipyard.travel.state import Step
from shipyard.travel.voyage import Voyage
from shipyard.units import chance, counted, listed

ACCEPTABLE_RISK = 0.05
MOST_STOPS, MOST_TRIALS = 6, 30


class Fix(NamedTuple):
    label: str
    voyage: Voyage
    ship: Design | None


Search = Generator[None, None, Fix | None]


def _risk(plan: Plan) -> Generator[None, None, float]:
    """The chance of running dry."""
    yield
    if plan.stranded_leg or (plan.last and plan.last.step.unaffordable):
        return 1.0
    if not plan.has_dice:
        return 0.0
    return sum((yield from forecasting(plan.journey)).dry.values())


def fixing(plan: Plan) -> Generator[None, None, list[Fix]]:
    if plan.last and plan.blocked_leg and not plan.last.step.unaffordable:
        return [] if plan.last.step.incomplete else [_unblocked(plan, plan.last.step)]
    risk = yield from _risk(plan)
    if risk <= ACCEPTABLE_RISK:
        return []
    found = []
    for search in (_refuelling(plan, risk), _tanks(plan), _engine(plan), _slower(plan)):
        if fix := (yield from search):
            found.append(fix)
    return found


def _unblocked(plan: Plan, step: Step) -> Fix:
    if step.blocked:
        allowed = with_changed(plan.voyage, [step.index], lambda leg: leg.edit(allow_anyway=True))
        return Fix(f"Allow leg {step.index + 1} anyway", allowed, plan.ship)
    mended = inserted(
        plan.voyage, step.index, [Leg(kind=LegKind.STOP, name="Repairs", maintenance=True)]
    )
    return Fix(f"Stop for maintenance before leg {step.index + 1}", mended, plan.ship)


def _first_that_works(candidates: list[Fix]) -> Search:
    for fix in candidates:
        if (yield from _risk(Plan(fix.voyage, fix.ship))) <= ACCEPTABLE_RISK:
            return fix
    return None


def _with_stop(voyage: Voyage, before: int) -> Voyage:
    return inserted(
        voyage, before, [Leg(kind=LegKind.STOP, refuel=True, craft=voyage.leg[before].craft)]
    )


def _refuelling(plan: Plan, risk: float) -> Search:
    voyage, trial, stops = plan.voyage, plan, list[int]()
    while trial.last and (trial.stranded_leg or trial.last.step.unaffordable):
        before = trial.last.step.index
        if len(stops) == MOST_STOPS or (stops and before - len(stops) <= stops[-1]):
            return None
        stops.append(before - len(stops))
        voyage = _with_stop(voyage, before)
        trial = Plan(voyage, plan.ship)
        yield
    if stops:
        later = [f"after {listed([n for n in stops if n])}"] if any(stops) else []
        where = " and ".join(["before leaving", *later] if 0 in stops else later)
        if (left := (yield from _risk(trial))) > ACCEPTABLE_RISK:
            where += f" ({chance(left)} to run dry)"
        return Fix(f"Refuel {where}", voyage, plan.ship)
    best, places = None, range(max(1, voyage.played), len(voyage.leg))
    for before in places[:: len(places) // MOST_TRIALS + 1]:
        changed = _with_stop(voyage, before)
        if (lower := (yield from _risk(Plan(changed, plan.ship)))) < risk - 0.005:
            label = f"Refuel after leg {before} ({chance(lower)} to run dry)"
            best, risk = Fix(label, changed, plan.ship), lower
    return best


def _tanks(plan: Plan) -> Search:
    ship = plan.ship
    if ship is None or plan.voyage.played or plan.rules[0].rolls_dice:
        return None
    systems = ship.catalog.system
    tank = next((s.id for s in systems.values() if s.fuel_tons and not ship.catalog.refusal(s)), "")
    slots = [(address, slot) for address, slot in ship.slots() if address.part is None]
    empty = [address for address, slot in slots if slot.is_empty and not address.is_core]
    cargo = {system.id for system in systems.values() if system.cargo_tons}
    holds = [address for address, slot in reversed(slots) if slot.system in cargo]
    candidates = []
    for count, address in enumerate([*empty, *holds] if tank else [], 1):
        ship = with_slot(ship, address, Slot(system=tank))
        label = "One more tank" if count == 1 else f"{count} more tanks"
        if count > len(empty):
            label += f", for {counted(count - len(empty), 'cargo hold')}"
        candidates.append(Fix(label, plan.voyage, ship))
    return (yield from _first_that_works(candidates))


def _engine(plan: Plan) -> Search:
    craft = plan.last.step.craft if plan.last else 0
    rule = plan.rules[craft]
    better = [each for each in rule.engines if each > rule.craft.efficiency.value]
    candidates = [
        Fix(f"A Class {each // 5} engine", with_efficiency(plan.voyage, craft, each), plan.ship)
        for each in better
    ]
    return (yield from _first_that_works(candidates))


def _slower(plan: Plan) -> Search:
    ahead = list(enumerate(plan.voyage.leg))[plan.voyage.played :]
    cruising = {index for index, leg in ahead if leg.kind in SPACE and leg.cruise}
    voyage = with_changed(plan.voyage, cruising, lambda leg: leg.edit(cruise=None))
    fix = Fix("Cruise as fast as the fuel allows", voyage, plan.ship)
    return (yield from _first_that_works([fix] if cruising else []))
