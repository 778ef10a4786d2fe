"""This module turns a voyage into lines of a ship's log, with their dates, food and fuel bills."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign.hold_and_hangar_losses import losses_between
from shipyard.campaign.positions import Position, positions_after, start_of
from shipyard.campaign.vessel_state import (
    LineSource,
    LogLine,
    Payment,
    PaymentCategory,
    VesselState,
    bills_for,
    event_payments,
    fuel_payments,
)
from shipyard.ships.room_for_loads import food_a_day
from shipyard.travel.bill_and_loss_records import BillsAndLosses
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.enums import LegKind
from shipyard.travel.fuel_tanks_of_craft import Purchase
from shipyard.travel.gm_logged_events import Event, damaged, effects_of, sentences
from shipyard.travel.leg_log_text import runs_dry
from shipyard.travel.navigation.roll_results import MISHAPS, Mishap
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason, record_of
from shipyard.travel.voyage import LogStart, VoyageLogEntry
from shipyard.units import counted, duration

NOTHING = BillsAndLosses()


def _mishaps(entry: VoyageLogEntry) -> list[str]:
    mishaps = (MISHAPS[Mishap(key)] for key in entry.mishaps if key in MISHAPS)
    return [entry.crew_story, *mishaps]


class VoyageLines:
    """This turns a voyage's played and planned legs and events into lines of a campaign's log.

    A result saved in the voyage's log is used in place of what the rules would now give.
    """

    def __init__(self, plan: Plan, start: VesselState, number: int, pays_refills: bool) -> None:
        self.plan = plan
        self.number = number
        # Release 1.1 refuelled a carried craft for nothing, so its voyages pay for no refills.
        self.pays_refills = pays_refills
        self.vessel = start._replace(
            position=start_of(plan.voyage) or start.position,
            ship=plan.ship,
            rules_from=plan.voyage,
            prospects=None,
            is_planned=start.is_planned or not plan.voyage.log,
        )
        self.positions = positions_after(plan, self.vessel.position)
        self.rules = rules_of(plan.voyage, plan.ship) if plan.voyage.events else plan.rules
        self.line = 0
        self.left_a_place = start.hours

    def _passing(self, hours: float) -> BillsAndLosses:
        """Move the vessel's clock on, and return the cost of the food that is eaten meanwhile."""
        craft = self.rules[0].craft
        owed = self.vessel.food_owed
        food = 0
        if hours and craft.stats:
            owed += Fraction(hours) * food_a_day(craft.stats, craft.people.value) / 24
            food = round(owed)
            owed = (owed - food).limit_denominator(10**9)
        self.vessel = self.vessel._replace(hours=self.vessel.hours + hours, food_owed=owed)
        if not food:
            return NOTHING
        return BillsAndLosses(food=Fraction(food), people=craft.people.value)

    def _line(self, story: str, hours: float, result: BillsAndLosses) -> LogLine:
        payments = fuel_payments(result, self.vessel.position.place)
        if result.food:
            food = Payment(PaymentCategory.FOOD, f"Food for {result.people:,}", -result.food)
            payments = (food, *payments)
        return LogLine(
            self.vessel,
            LineSource.VOYAGE,
            story,
            payments=payments,
            stage=self.number,
            line=self.line,
            voyage=self.number,
            took=hours,
            result=result,
        )

    def departure(self) -> LogLine:
        origin = self.vessel.position.place
        story = f"Leaves {origin}" if origin else "Sets out"
        return self._line(sentences(story), 0, NOTHING)._replace(origin=LineSource.DEPARTURE)

    def _purchases(self, row: PlannedLeg) -> Iterator[Purchase]:
        """Yield the fuel bought during a leg, at a stop or to refill craft that come aboard."""
        step = row.step
        if not (row.before and row.after):
            return
        if self.pays_refills:
            for number in step.boarding:
                craft = row.rules[number].craft
                if craft.typed.refill_cost:
                    continue
                full = [rule.full for rule in row.rules.tanks]
                for text, cost in row.rules.purchases(number, Event(refuel=True), row.before, full):
                    yield Purchase(f"{text} for {craft.name}", cost)
        if step.leg.refuels:
            yield from self.rules.purchases(step.craft, step.leg, row.before, row.after)

    def _deed(self, row: PlannedLeg, was: Position) -> str:
        """Return the sentence that describes a leg of a voyage in the ship's log.

        Only an arrival, a landing, a stop or a fight is worth one, so most legs give "".
        """
        leg = row.step.leg
        here = self.vessel.position
        fuel = row.rules.reading(row.step.craft, row.after) if row.after else ""
        left = f" Fuel left: {fuel}." if fuel else ""
        where = f" at {here.place}" if here.place else ""
        if leg.kind == LegKind.COMBAT:
            rounds = f" for {counted(leg.rounds, 'round')}" if leg.rounds else ""
            return f"{sentences(leg.name)} Is in action{rounds}.{left}".strip()
        if leg.refuels:
            verb = "Skims fuel" if leg.skim else "Refuels"
            return f"{verb}{where}.{left}"
        if leg.moves and here.place and (here.place, here.within) != (was.place, was.within):
            hours = self.vessel.hours - self.left_a_place
            if hours > 0:
                return f"Arrives{where} after {duration(hours)}.{left}"
            return f"Arrives{where}.{left}"
        if leg.kind == LegKind.LANDING:
            return f"Lands{where}.{left}"
        if not leg.moves:
            return sentences(leg.title)
        is_last = row.step.index == len(self.plan.rows) - 1
        if is_last or (row.step.ends and not leg.trace):
            return sentences(leg.title) + left
        return ""

    def _leg(self, row: PlannedLeg, hours: float, entry: VoyageLogEntry | None) -> LogLine:
        """Make the campaign's log line for one leg of a voyage.

        `entry` is the voyage's own record of the leg, or None if it is only planned.
        """
        leg = row.step.leg
        was = self.vessel.position
        eaten = self._passing(hours)
        self.vessel = self.vessel._replace(position=next(self.positions))
        result = entry.result if entry else None
        if result is None or result.fuel is None:
            result = (result or eaten).edit(fuel=bills_for(self._purchases(row)))
        story = self._trouble(entry) if entry else []
        if not (entry and HaltReason.DRY in entry.mishaps):
            story.append(self._deed(row, was))
        if self.vessel.position.place:
            self.left_a_place = self.vessel.hours
        refills = []
        if not leg.refuels:
            refills = [f"Buys {bill.amount}" for bill in result.fuel or ()]
        line = self._line(sentences(*story, *refills), hours, result)
        payments = line.payments
        if leg.money and row.reached == 1:
            payments += (Payment(PaymentCategory.OTHER, leg.title, leg.money),)
        return line._replace(
            details=entry.text if entry else leg.title,
            payments=payments,
            leg=row.step.index,
            is_travel=leg.moves,
            is_news=bool(refills or (entry and entry.crew_story and entry.mishaps)),
        )

    def _trouble(self, entry: VoyageLogEntry) -> list[str]:
        """Return a sentence for each mishap and notable skill roll in a voyage's log entry."""
        steps = self.plan.prepared.steps
        if HaltReason.DRY not in entry.mishaps or not steps:
            return _mishaps(entry)
        behind = sum(each.done for each in self.plan.voyage.log[: self.line - 1])
        dry = runs_dry(self.plan.rules, steps[min(behind, len(steps) - 1)], "Runs")
        return [*_mishaps(entry), dry]

    def _levels(self, entry: VoyageLogEntry | LogStart) -> list[Fraction]:
        """Return each tank's fuel on a line of a voyage's log, taking an unlisted tank as full."""
        levels = []
        for number, rule in enumerate(self.rules.tanks):
            record = record_of(entry.tanks, self.rules, number)
            levels.append(record.fuel if record else rule.full)
        return levels

    def _event(
        self, entry: VoyageLogEntry, event: Event, last: VoyageLogEntry | LogStart | None
    ) -> LogLine:
        """Make the campaign's log line for an event during a voyage, such as damage or refuelling.

        `last` is the voyage's latest earlier record of the fuel levels.
        """
        ship = self.vessel.ship
        vessel = self.vessel._replace(ship=damaged(ship, event))
        if event.place:
            vessel = vessel._replace(position=Position(event.place, place_id=event.place_id))
        self.vessel = vessel
        if event.changes_damage:
            self.rules = rules_of(self.plan.voyage, vessel.ship)
        eaten = self._passing(entry.hours or 0)
        result = entry.result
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
        story = effects_of(event, self.plan.rules, self.plan.prepared.state_after(entry))
        line = self._line(story, entry.hours or 0, result)
        return line._replace(
            text=event.players_text,
            details=event.gms_text,
            notes=event.notes,
            is_news=entry.is_mishap,
            payments=line.payments + event_payments(event),
        )

    def _attempt(self, entry: VoyageLogEntry) -> LogLine:
        """Make the log line for a failed jump attempt, or for a ship's condition wearing off."""
        hours = entry.hours or 0
        eaten = self._passing(hours)
        result = (entry.result or eaten).edit(fuel=())
        if not entry.mishaps:
            return self._line(entry.text, hours, result)
        line = self._line(sentences(*self._trouble(entry)), hours, result)
        return line._replace(details=entry.text)

    def played(self) -> Iterator[LogLine]:
        voyage = self.plan.voyage
        rows = iter(self.plan.rows)
        last: VoyageLogEntry | LogStart | None = voyage.began
        for number, entry in enumerate(voyage.log, 1):
            self.line = number
            if entry.event:
                yield self._event(entry, entry.event, last)
            elif entry.done:
                yield self._leg(next(rows), entry.hours or 0, entry)
            else:
                yield self._attempt(entry)
            if entry.tanks:
                last = entry

    def planned(self) -> Iterator[LogLine]:
        self.vessel = self.vessel._replace(is_planned=True)
        self.pays_refills = True
        rows = self.plan.flown[self.plan.prepared.played :]
        for row, hours in zip(rows, self.plan.prepared.hours_ahead(), strict=False):
            yield self._leg(row, hours * float(row.reached), None)
