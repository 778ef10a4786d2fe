"""The lines that a voyage gives a ship's log, with the clock, the food and the fuel bills."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign.food import food_a_day
from shipyard.campaign.losses import losses_between
from shipyard.campaign.positions import Position, positions_after, start_of
from shipyard.campaign.vessel_state import (
    Account,
    LogLine,
    Origin,
    Payment,
    VesselState,
    bills_for,
    event_payments,
    fuel_payments,
)
from shipyard.travel.conversion import rules_of
from shipyard.travel.engine import Halt, record_of
from shipyard.travel.events import Event, damaged, effects_of, sentences
from shipyard.travel.kinds import LegKind
from shipyard.travel.navigation.course import MISHAPS, Mishap
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.play import runs_dry
from shipyard.travel.results import Result
from shipyard.travel.tanks import Purchase
from shipyard.travel.voyage import Beginning, LogEntry
from shipyard.units import counted, duration

NOTHING = Result()


def _mishaps(entry: LogEntry) -> list[str]:
    return [MISHAPS[Mishap(key)] for key in entry.mishaps if key in MISHAPS]


class VoyageLines:
    """Goes along a voyage's log and then its plan. A line's stored result stands."""

    def __init__(self, plan: Plan, start: VesselState, number: int, pays_refills: bool) -> None:
        """Release 1.1 refuelled a carried craft for nothing, so its voyages pay for no refills."""
        self.plan, self.number, self.pays_refills = plan, number, pays_refills
        self.vessel = start._replace(
            position=start_of(plan.voyage) or start.position,
            ship=plan.ship,
            rules_from=plan.voyage,
            prospects=None,
            is_planned=start.is_planned or not plan.voyage.log,
        )
        self.positions = positions_after(plan, self.vessel.position)
        self.rules = rules_of(plan.voyage, plan.ship) if plan.voyage.events else plan.rules
        self.line, self.left_a_place = 0, start.hours

    def _passing(self, hours: float) -> Result:
        """Moves the clock on, and gives the food that is eaten meanwhile."""
        craft, owed, food = self.rules[0].craft, self.vessel.food_owed, 0
        if hours and craft.stats:
            owed += Fraction(hours) * food_a_day(craft.stats, craft.people.value) / 24
            food = round(owed)
            owed = (owed - food).limit_denominator(10**9)
        self.vessel = self.vessel._replace(hours=self.vessel.hours + hours, food_owed=owed)
        return Result(food=Fraction(food), people=craft.people.value) if food else NOTHING

    def _line(self, story: str, hours: float, result: Result) -> LogLine:
        food = Payment(Account.FOOD, f"Food for {result.people:,}", -result.food)
        fuel = fuel_payments(result, self.vessel.position.place)
        return LogLine(
            self.vessel,
            Origin.VOYAGE,
            story,
            payments=(food, *fuel) if result.food else fuel,
            stage=self.number,
            line=self.line,
            voyage=self.number,
            took=hours,
            result=result,
        )

    def departure(self) -> LogLine:
        origin = self.vessel.position.place
        story = f"Leaves {origin}" if origin else "Sets out"
        return self._line(sentences(story), 0, NOTHING)._replace(origin=Origin.DEPARTURE)

    def _purchases(self, row: PlannedLeg) -> Iterator[Purchase]:
        step = row.step
        if not (row.before and row.after):
            return
        for craft in step.boarding if self.pays_refills else ():
            own = row.rules[craft].craft
            full = [rule.full for rule in row.rules.tanks]
            refills = row.rules.purchases(craft, Event(refuel=True), row.before, full)
            for text, cost in () if own.typed.refill_cost else refills:
                yield Purchase(f"{text} for {own.name}", cost)
        if step.leg.refuels:
            yield from self.rules.purchases(step.craft, step.leg, row.before, row.after)

    def _deed(self, row: PlannedLeg, was: Position) -> str:
        """Only an arrival, a landing, a stop or a fight is worth a line of a ship's log."""
        leg, here = row.step.leg, self.vessel.position
        fuel = row.rules.reading(row.step.craft, row.after) if row.after else ""
        left = f" Fuel left: {fuel}." if fuel else ""
        where = f" at {here.place}" if here.place else ""
        if leg.kind == LegKind.COMBAT:
            rounds = f" for {counted(leg.rounds, 'round')}" if leg.rounds else ""
            return f"{sentences(leg.name)} Is in action{rounds}.{left}".strip()
        if leg.refuels:
            return f"{'Skims fuel' if leg.skim else 'Refuels'}{where}.{left}"
        if leg.moves and here.place and (here.place, here.within) != (was.place, was.within):
            hours = self.vessel.hours - self.left_a_place
            return f"Arrives{where}{f' after {duration(hours)}' if hours > 0 else ''}.{left}"
        if leg.kind == LegKind.LANDING:
            return f"Lands{where}.{left}"
        is_last = row.step.index == len(self.plan.rows) - 1
        is_told = not leg.moves or is_last or (row.step.ends and not leg.trace)
        return f"{sentences(leg.title)}{left if leg.moves else ''}" if is_told else ""

    def _leg(self, row: PlannedLeg, hours: float, entry: LogEntry | None) -> LogLine:
        leg, was, eaten = row.step.leg, self.vessel.position, self._passing(hours)
        self.vessel = self.vessel._replace(position=next(self.positions))
        result = entry.result if entry and entry.result else eaten.edit(fuel=None)
        if result.fuel is None:
            result = result.edit(fuel=bills_for(self._purchases(row)))
        mishaps = self._trouble(entry) if entry else []
        deed = "" if entry and Halt.DRY in entry.mishaps else self._deed(row, was)
        if self.vessel.position.place:
            self.left_a_place = self.vessel.hours
        refills = [] if leg.refuels else [f"Buys {bill.amount}" for bill in result.fuel or ()]
        line = self._line(sentences(*mishaps, deed, *refills), hours, result)
        money = (Payment(Account.OTHER, leg.title, leg.money),)
        return line._replace(
            details=entry.text if entry else leg.title,
            payments=line.payments + (money if leg.money and row.reached == 1 else ()),
            leg=row.step.index,
            is_travel=leg.moves,
            is_news=bool(refills),
        )

    def _trouble(self, entry: LogEntry) -> list[str]:
        steps = self.plan.journey.steps
        if Halt.DRY not in entry.mishaps or not steps:
            return _mishaps(entry)
        behind = sum(each.done for each in self.plan.voyage.log[: self.line - 1])
        dry = runs_dry(self.plan.rules, steps[min(behind, len(steps) - 1)], "Runs")
        return [*_mishaps(entry), dry]

    def _levels(self, entry: LogEntry | Beginning) -> list[Fraction]:
        """A tank that the entry does not record counts as full."""
        records = (record_of(entry.tanks, self.rules, n) for n in range(len(self.rules.tanks)))
        return [
            record.fuel if record else rule.full
            for record, rule in zip(records, self.rules.tanks, strict=True)
        ]

    def _event(self, entry: LogEntry, event: Event, last: LogEntry | Beginning | None) -> LogLine:
        ship, vessel = self.vessel.ship, self.vessel._replace(ship=damaged(self.vessel.ship, event))
        if event.place:
            vessel = vessel._replace(position=Position(event.place, place_id=event.place_id))
        self.vessel = vessel
        if event.changes_damage:
            self.rules = rules_of(self.plan.voyage, vessel.ship)
        eaten, result = self._passing(entry.hours or 0), entry.result
        if result is None:
            result = losses_between(ship, vessel.ship)
            result = result.edit(food=eaten.food, people=eaten.people, fuel=None)
        if result.fuel is None and event.takes_on_fuel and entry.tanks and last:
            bought = self.rules.purchases(0, event, self._levels(last), self._levels(entry))
            result = result.edit(fuel=bills_for(bought))
        elif result.fuel is None:
            result = result.edit(fuel=())
        if self.vessel.position.place:
            self.left_a_place = self.vessel.hours
        story = effects_of(event, self.plan.rules, self.plan.journey.state_after(entry))
        line = self._line(story, entry.hours or 0, result)
        return line._replace(
            text=event.players_text,
            details=event.gms_text,
            notes=event.notes,
            payments=line.payments + event_payments(event),
        )

    def _attempt(self, entry: LogEntry) -> LogLine:
        """Gives the line of a jump that never left, or of a condition that has ended."""
        eaten = self._passing(entry.hours or 0)
        result = (entry.result or eaten).edit(fuel=())
        story = sentences(*self._trouble(entry)) if entry.mishaps else entry.text
        line = self._line(story, entry.hours or 0, result)
        return line._replace(details=entry.text if entry.mishaps else "")

    def played(self) -> Iterator[LogLine]:
        voyage, rows = self.plan.voyage, iter(self.plan.rows)
        last: LogEntry | Beginning | None = voyage.began
        for self.line, entry in enumerate(voyage.log, 1):
            if entry.event:
                yield self._event(entry, entry.event, last)
            elif entry.done:
                yield self._leg(next(rows), entry.hours or 0, entry)
            else:
                yield self._attempt(entry)
            last = entry if entry.tanks else last

    def planned(self) -> Iterator[LogLine]:
        self.vessel, self.pays_refills = self.vessel._replace(is_planned=True), True
        rows = self.plan.flown[self.plan.journey.played :]
        for row, hours in zip(rows, self.plan.journey.hours_ahead(), strict=False):
            yield self._leg(row, hours * float(row.reached), None)
