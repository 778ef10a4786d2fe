"""One voyage as a vessel flies it: from how it stood, to how it is left."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache, reduce

from shipyard.campaign.port import payments_of
from shipyard.campaign.positions import Position, positions_after, start_of
from shipyard.campaign.standing import Account, Happening, Payment, Standing, fuel_bought
from shipyard.model import Table
from shipyard.ships.design import Design
from shipyard.ships.references import embedded
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies import food_tons
from shipyard.travel.conversion import rules_of
from shipyard.travel.engine import Journey
from shipyard.travel.events import damaged, sentences
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.outset import SHIP, Held, Outset, Prospect, Stores
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.replay import beginning_of, replayed
from shipyard.travel.state import State, Tank
from shipyard.travel.voyage import LogEntry, Voyage
from shipyard.units import ZERO


class Progress(StrEnum):
    PLAYED = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    WAITING = auto()


@dataclass(frozen=True, eq=False)
class Sortie:
    stored: Voyage  # as its document has it
    plan: Plan  # of the same voyage, with its outset and with its log brought into line
    start: Standing
    now: Standing  # at the end of its log
    end: Standing
    happenings: tuple[Happening, ...]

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
    log = journey.voyage.log
    if not journey.rules[0].unit and log and log[-1].tanks and (last := log[-1].tanks[0]).unit:
        # A rocket whose engine went out on the way still has its fuel.
        held = Held(Tank(last.fuel, last.carry), last.unit, last.full)
        earlier = earlier._replace(tanks=Table({**earlier.tanks, SHIP: held}))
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

    def __init__(self, plan: Plan, start: Standing, number: int) -> None:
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

    def _told(self, text: str, hours: float, payments: tuple[Payment, ...] = ()) -> Happening:
        self.hours += hours
        return Happening(
            *(self.hours, self.position, self.ship, self.is_planned, text),
            payments=(*self._food(hours), *payments),
            voyage=self.number,
            line=self.line,
        )

    def departure(self) -> Happening:
        return self._told(sentences(f"Sets out: {self.plan.voyage.name}"), 0)

    def _leg(self, row: PlannedLeg, text: str, hours: float) -> Happening:
        leg, craft, self.position = row.step.leg, row.step.craft, next(self.positions)
        payments: tuple[Payment, ...] = ()
        if leg.refuels and row.before and row.after:
            fuel = row.before[craft], row.after[craft]
            payments += fuel_bought(self.rules[craft], *fuel, leg.fuel_price, self.position.place)
        if leg.money and row.reached == 1:
            payments += (Payment(Account.OTHER, leg.title, leg.money),)
        told = self._told(text, hours, payments)
        return told._replace(leg=row.step.index, is_travel=leg.moves)

    def _event(self, entry: LogEntry, before: Fraction) -> Happening:
        event = entry.event
        assert event
        self.position = Position(event.place) if event.place else self.position
        self.ship, payments = damaged(self.ship, event), payments_of(event)
        if event.changes_damage:
            self.rules = rules_of(self.plan.voyage, self.ship)
        if (event.refuel or event.add_fuel > 0) and entry.tanks:
            fuel = before, entry.tanks[0].fuel
            payments += fuel_bought(self.rules[0], *fuel, event.price, self.position.place)
        return self._told(entry.text, entry.hours or 0, payments)._replace(notes=event.notes)

    def played(self) -> Iterator[Happening]:
        voyage, rows = self.plan.voyage, iter(self.plan.rows)
        fuel = voyage.began.tanks[0].fuel if voyage.began and voyage.began.tanks else ZERO
        for self.line, entry in enumerate(voyage.log, 1):
            if entry.event:
                yield self._event(entry, fuel)
            elif entry.done:
                yield self._leg(next(rows), entry.text, entry.hours or 0)
            else:
                yield self._told(entry.text, entry.hours or 0)
            fuel = entry.tanks[0].fuel if entry.tanks else fuel

    def planned(self) -> Iterator[Happening]:
        self.is_planned = True
        rows = self.plan.flown[self.plan.journey.played :]
        for row, hours in zip(rows, self.plan.journey.hours_ahead(), strict=False):
            yield self._leg(row, row.step.leg.title, hours * float(row.reached))

    def standing(self, start: Standing, stores: Stores) -> Standing:
        return start._replace(
            hours=self.hours,
            position=self.position,
            stores=stores,
            prospects=None,
            is_planned=self.is_planned,
            food_owed=self.food_owed,
        )


def sortie_of(
    voyage: Voyage, number: int, ship: Design | None, start: Standing, outset: Outset
) -> Sortie:
    plan = Plan(_bound(voyage, ship, outset), ship)
    if start.stranded:
        return Sortie(voyage, plan, start, start, start._replace(is_planned=True), ())
    journey, earlier = plan.journey, start.stores or Stores()
    flying = start._replace(ship=reduce(damaged, plan.voyage.events, ship), rules_from=voyage)
    teller = _Teller(plan, start, number)
    teller.is_planned = start.is_planned or not plan.voyage.log
    happenings = [teller.departure(), *teller.played()]
    now = teller.standing(flying, stores_after(journey, journey.now, earlier))
    if plan.voyage.is_over:
        return Sortie(voyage, plan, start, now, now, tuple(happenings))
    happenings += teller.planned()
    end = teller.standing(flying, stores_after(journey, _last_state(plan), earlier))
    end = end._replace(prospects=None if plan.last else _prospects(plan, earlier))
    return Sortie(voyage, plan, start, now if plan.voyage.log else start, end, tuple(happenings))


def _last_state(plan: Plan) -> State:
    """Where a plan stops short, its tanks are as they are there."""
    state = plan.ending
    levels = plan.last.after if plan.last and plan.last.after else ()
    for craft, fuel in enumerate(levels):
        state = state.with_tank(craft, state.tanks[craft]._replace(fuel=fuel))
    return state


def first_stores(rules: list[FuelRule]) -> Stores:
    """A vessel begins as its first voyage does."""
    return Stores().after(rules, State(tuple(rule.start() for rule in rules)))
