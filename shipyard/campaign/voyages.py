"""One voyage as a vessel flies it: from how it stood, to how it is left."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache, reduce

from shipyard.campaign.port import payments_of
from shipyard.campaign.positions import Position, positions_after, start_of
from shipyard.campaign.vessel_state import Account, LogLine, Payment, VesselState, fuel_payments
from shipyard.ships.design import Design
from shipyard.ships.references import embedded
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies import food_tons
from shipyard.travel.conversion import rules_of
from shipyard.travel.engine import Journey, record_of
from shipyard.travel.events import damaged, sentences
from shipyard.travel.outset import Held, Outset, Prospect, Stores
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.replay import beginning_of, replayed
from shipyard.travel.state import State, Tank
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Beginning, LogEntry, Voyage
from shipyard.units import ZERO


class Progress(StrEnum):
    PLAYED = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    WAITING = auto()


@dataclass(frozen=True, eq=False)
class VesselVoyage:
    stored: Voyage  # as its document has it
    plan: Plan  # of the same voyage, with its outset and with its log brought into line
    start: VesselState
    now: VesselState  # at the end of its log
    end: VesselState
    lines: tuple[LogLine, ...]

    @property
    def progress(self) -> Progress:
        voyage = self.plan.voyage
        if self.start.stranded:
            return Progress.WAITING
        if voyage.is_over and not self.plan.has_run_dry:
            return Progress.PLAYED
        return Progress.UNDER_WAY if voyage.log else Progress.PLANNED

    @property
    def must_be_replayed_from(self) -> int | None:
        """The leg, counted from 1, at which its log no longer fits what came before."""
        voyage = self.plan.voyage
        return voyage.played + 1 if len(voyage.log) < len(self.stored.log) else None

    def to_store(self, edited: Voyage) -> Voyage:
        """An edit of the plan's voyage, as its document should hold it."""
        bound, stored = self.plan.voyage, self.stored
        if (edited.log, edited.rolls) == (bound.log, bound.rolls) and (
            edited.leg[: stored.played] == stored.leg[: stored.played]
        ):
            return edited.edit(outset=None, began=stored.began, log=stored.log, rolls=stored.rolls)
        began = bound.began if edited.log else None
        if began and began.design:
            began = began.edit(design=embedded(began.design))
        return edited.edit(outset=None, began=began)


def _bound(voyage: Voyage, ship: Design | None, outset: Outset) -> Voyage:
    bound = voyage.edit(outset=outset)
    if not voyage.log:
        return bound.edit(began=beginning_of(bound, ship))
    was = voyage.began or beginning_of(voyage, ship)
    began = beginning_of(bound, ship) if outset.stores else was.edit(design=ship)
    return replayed(bound.edit(began=began), was)


def stores_after(journey: Journey, state: State, earlier: Stores) -> Stores:
    rules, log = journey.rules, journey.voyage.log
    tank = rules.sublight(0)
    last = record_of(log[-1].tanks, rules, tank) if log and not rules.tanks[tank].unit else None
    if last and last.unit:  # a rocket whose engine went out on the way still has its fuel
        held = Held(Tank(last.fuel, last.carry), last.unit, last.full)
        earlier = earlier.with_held(rules, tank, held)
    return earlier.after(journey.rules, state, *journey.wake)


def _prospects(plan: Plan, earlier: Stores) -> dict[Prospect, float] | None:
    found: dict[Prospect, float] = {}
    for outcome, chance in plan.endings.items() if len(plan.endings) > 1 else ():
        prospect = Prospect(stores_after(plan.journey, outcome.state, earlier), bool(outcome.ended))
        found[prospect] = found.get(prospect, 0.0) + chance
    return found or None


@lru_cache(maxsize=64)
def _food_an_hour(stats: Stats, people: int) -> Fraction:
    """In money. A craft with no berths serves no meals."""
    tons = food_tons(stats, people, Fraction(1, 24)) if stats.occupancy.berths.value else ZERO
    return tons * stats.catalog.tables.food_cost_per_ton


class _Teller:
    """Goes along a voyage's log and then its plan, keeping the clock and the larder."""

    def __init__(self, plan: Plan, start: VesselState, number: int) -> None:
        self.plan, self.number, self.line = plan, number, 0
        self.hours, self.ship, self.is_planned = start.hours, plan.ship, start.is_planned
        self.position = start_of(plan.voyage) or start.position
        self.positions = positions_after(plan, self.position)
        self.food_owed = start.food_owed
        self.rules = rules_of(plan.voyage, plan.ship) if plan.voyage.events else plan.rules

    def _food(self, hours: float) -> tuple[Payment, ...]:
        craft = self.rules[0].craft
        if not (hours and craft.stats):
            return ()
        owed = self.food_owed + Fraction(hours) * _food_an_hour(craft.stats, craft.people.value)
        paid = Fraction(round(owed))
        self.food_owed = (owed - paid).limit_denominator(10**9)
        return (Payment(Account.FOOD, f"Food for {craft.people.value:,}", -paid),) if paid else ()

    def _told(self, text: str, hours: float, payments: tuple[Payment, ...] = ()) -> LogLine:
        self.hours += hours
        return LogLine(
            *(self.hours, self.position, self.ship, self.is_planned, text),
            payments=(*self._food(hours), *payments),
            voyage=self.number,
            line=self.line,
        )

    def departure(self) -> LogLine:
        return self._told(sentences(f"Sets out: {self.plan.voyage.name}"), 0)

    def _leg(self, row: PlannedLeg, text: str, hours: float) -> LogLine:
        leg, craft, self.position = row.step.leg, row.step.craft, next(self.positions)
        payments: tuple[Payment, ...] = ()
        if leg.refuels and row.before and row.after:
            bought = self.rules.purchases(craft, leg, row.before, row.after)
            payments += fuel_payments(bought, self.position.place)
        if leg.money and row.reached == 1:
            payments += (Payment(Account.OTHER, leg.title, leg.money),)
        told = self._told(text, hours, payments)
        return told._replace(leg=row.step.index, is_travel=leg.moves)

    def _levels(self, entry: LogEntry | Beginning) -> list[Fraction]:
        """A tank that the entry does not record counts as full."""
        records = (record_of(entry.tanks, self.rules, n) for n in range(len(self.rules.tanks)))
        return [
            record.fuel if record else rule.full
            for record, rule in zip(records, self.rules.tanks, strict=True)
        ]

    def _event(self, entry: LogEntry, before: LogEntry | Beginning | None) -> LogLine:
        event = entry.event
        assert event
        self.position = Position(event.place) if event.place else self.position
        self.ship, payments = damaged(self.ship, event), payments_of(event)
        if event.changes_damage:
            self.rules = rules_of(self.plan.voyage, self.ship)
        if event.takes_on_fuel and entry.tanks and before:
            had, has = (self._levels(each) for each in (before, entry))
            payments += fuel_payments(self.rules.purchases(0, event, had, has), self.position.place)
        return self._told(entry.text, entry.hours or 0, payments)._replace(notes=event.notes)

    def played(self) -> Iterator[LogLine]:
        voyage, rows = self.plan.voyage, iter(self.plan.rows)
        last: LogEntry | Beginning | None = voyage.began
        for self.line, entry in enumerate(voyage.log, 1):
            if entry.event:
                yield self._event(entry, last)
            elif entry.done:
                yield self._leg(next(rows), entry.text, entry.hours or 0)
            else:
                yield self._told(entry.text, entry.hours or 0)
            last = entry if entry.tanks else last

    def planned(self) -> Iterator[LogLine]:
        self.is_planned = True
        rows = self.plan.flown[self.plan.journey.played :]
        for row, hours in zip(rows, self.plan.journey.hours_ahead(), strict=False):
            yield self._leg(row, row.step.leg.title, hours * float(row.reached))

    def standing(self, start: VesselState, stores: Stores) -> VesselState:
        return start._replace(
            hours=self.hours,
            position=self.position,
            stores=stores,
            prospects=None,
            is_planned=self.is_planned,
            food_owed=self.food_owed,
        )


def sortie_of(
    voyage: Voyage, number: int, ship: Design | None, start: VesselState, outset: Outset
) -> VesselVoyage:
    plan = Plan(_bound(voyage, ship, outset), ship)
    if start.stranded:
        return VesselVoyage(voyage, plan, start, start, start._replace(is_planned=True), ())
    journey, earlier = plan.journey, start.stores or Stores()
    flying = start._replace(ship=reduce(damaged, plan.voyage.events, ship), rules_from=voyage)
    teller = _Teller(plan, start, number)
    teller.is_planned = start.is_planned or not plan.voyage.log
    lines = [teller.departure(), *teller.played()]
    now = teller.standing(flying, stores_after(journey, journey.now, earlier))
    if plan.voyage.is_over:
        return VesselVoyage(voyage, plan, start, now, now, tuple(lines))
    lines += teller.planned()
    end = teller.standing(flying, stores_after(journey, _last_state(plan), earlier))
    end = end._replace(prospects=None if plan.last else _prospects(plan, earlier))
    return VesselVoyage(voyage, plan, start, now if plan.voyage.log else start, end, tuple(lines))


def _last_state(plan: Plan) -> State:
    """Where a plan stops short, its tanks are as they are there."""
    state = plan.ending
    levels = plan.last.after if plan.last and plan.last.after else ()
    for tank, fuel in enumerate(levels):
        state = state.with_tank(tank, state.tanks[tank]._replace(fuel=fuel))
    return state


def first_stores(rules: FuelRules) -> Stores:
    """A vessel begins as its first voyage does."""
    return Stores().after(rules, rules.start())
