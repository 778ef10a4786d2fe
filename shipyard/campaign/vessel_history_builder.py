"""This module builds one vessel's history: first its past, and then its plans from today."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar, cast

from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.between_voyages import IndexedEntry, Stay, stay_of, waiting_until
from shipyard.campaign.campaign import CampaignVoyage, Vessel
from shipyard.campaign.entries import NO_SHIP, ChangeDamage, Entry, Refit, SetDate
from shipyard.campaign.kept_hull import following, in_shape, with_slot_names
from shipyard.campaign.odds_across_voyages import is_hopeless
from shipyard.campaign.positions import Position, start_of
from shipyard.campaign.refits import with_damage_of
from shipyard.campaign.roster import crew_skills
from shipyard.campaign.routes_from_maps import on_its_map
from shipyard.campaign.vessel_history_model import HistoryStage, VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LogLine, VesselState
from shipyard.campaign.work_out_vessel_voyage import (
    VesselVoyage,
    VoyageProgress,
    first_stores,
    trip_of,
)
from shipyard.dates import Date
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.ships.appearance import HullFamily
from shipyard.ships.design import Design
from shipyard.stored_document import Link, StoredDocument
from shipyard.travel.carryover_between_voyages import StartingState
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.game_presets import GAMES_BY_KEY, USUAL_GAME
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.replay_after_amendment import OriginalPlay
from shipyard.travel.voyage import Voyage

S = TypeVar("S", bound=StoredDocument)
T = TypeVar("T")
FindDocument = Callable[[Link], StoredDocument | None]
CERTAIN = 1 - 1e-9
NO_VOYAGE = USUAL_GAME.new_voyage()


def linked_document(link: Link, model: type[S], find: FindDocument) -> S | None:
    """Return the ship, map or voyage that a link refers to, or None if it cannot be found."""
    document = find(link)
    return document.as_a(model) if document else None


class ByIdentity:
    """This wrapper compares objects by identity, as two atlases are slow to compare by value."""

    __hash__ = object.__hash__

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and self.value is other.value


class ResultCache:
    """This cache keeps each calculation's last result, so an edit redoes only what follows."""

    def __init__(self) -> None:
        self.kept: dict[object, tuple[object, object]] = {}

    def copy(self) -> "ResultCache":
        other = ResultCache()
        other.kept = dict(self.kept)
        return other

    def recall(self, purpose: object, inputs: object, work: Callable[[], T]) -> T:
        """Return the result cached under `purpose`, rerunning `work` if `inputs` have changed."""
        if purpose not in self.kept or self.kept[purpose][0] != inputs:
            self.kept[purpose] = inputs, work()
        return cast(T, self.kept[purpose][1])


class HistoryContext(NamedTuple):
    """This holds what every vessel's history needs from the campaign as a whole."""

    start: Date
    currency: str
    find: FindDocument
    locate: Callable[[str, float], Position]  # finds where a carrier was at some past hour
    amended: Mapping[int, OriginalPlay]  # the voyages whose logs are to be worked out again, by id
    cache: ResultCache
    game: str  # the key of the one whose rules count the tanks before any voyage


@cache
def _blank_voyage(game: str) -> Voyage:
    return GAMES_BY_KEY[game].new_voyage() if game else NO_VOYAGE


def _in_turn(entries: Sequence[IndexedEntry]) -> list[IndexedEntry]:
    """Order a vessel's entries in port so that scheduled ones fall among past ones by date.

    A scheduled entry is moved after the past entries that are dated before it is due.
    """
    ordered: list[IndexedEntry] = []
    waiting: list[IndexedEntry] = []
    for each in entries:
        on = each.entry.on
        due = waiting[0].entry.date if waiting else None
        if on is None and (waiting or each.entry.date):
            waiting.append(each)
        elif on is None or (due and on.hours < due.hours):
            ordered.append(each)
        else:
            ordered += [*waiting, each]
            waiting = []
    return ordered + waiting


class HistoryBuilder:
    """A HistoryBuilder works out a vessel's past and, once today is known, adds its plans."""

    def __init__(
        self,
        vessel: Vessel,
        voyages: Sequence[CampaignVoyage],
        entries: Sequence[IndexedEntry],
        around: HistoryContext,
    ) -> None:
        self.vessel = vessel
        self.voyages = voyages
        self.around = around
        self.under_way: list[IndexedEntry] = []
        self.in_port: dict[int, list[IndexedEntry]] = {}  # by the number of the voyage that follows
        self.dated: list[IndexedEntry] = []  # with only a date, so that they wait for a port
        for each in entries:
            entry = each.entry
            if (entry.after or 0) < len(voyages) and self._is_under_way(entry):
                self.under_way.append(each)
            elif entry.after is None and (entry.on or entry.date):
                self.dated.append(each)
            else:
                self.in_port.setdefault(min(entry.after or 0, len(voyages)), []).append(each)
        self.dated.sort(key=self._hours_of)
        self.in_port = {number: _in_turn(each) for number, each in self.in_port.items()}
        self.waiting: list[
            IndexedEntry
        ] = []  # of the current stay, for a date that is still to come
        # These four follow the stage that is being built.
        self._stages: list[HistoryStage] = []
        self._dated = self.dated
        self._link = vessel.design
        self._shape: HullFamily | None = None  # that the last refit kept

    def _is_under_way(self, entry: Entry) -> bool:
        """Say whether a campaign entry was made during a voyage, rather than in port.

        Most such entries store how many lines of the voyage's log precede them. One made during the
        first leg has none before it, so its date is compared with the departure's instead.
        """
        if entry.line or entry.after is None or entry.on is None or isinstance(entry, ShipChange):
            return bool(entry.line)
        left = self.voyages[entry.after].left
        return left is not None and entry.on.hours > left.hours + 1

    def _recall(self, what: str, number: int, inputs: object, work: Callable[[], T]) -> T:
        return self.around.cache.recall((self.vessel.identity, what, number), inputs, work)

    def _hours_of(self, numbered: IndexedEntry) -> float:
        date = numbered.entry.on or numbered.entry.date
        return date.since(self.around.start) if date else 0.0

    def _design(self, link: Link, voyage: Voyage | None) -> Design | None:
        """Return the ship design with which a voyage is flown.

        A played voyage keeps the design that it began with. A vessel with no design of its own uses
        the one that the voyage names.
        """
        if voyage and voyage.log and voyage.began:
            return voyage.began.design
        if voyage and link == NO_SHIP:
            link = voyage.ship
        design = linked_document(link, Design, self.around.find)
        return in_shape(design, self._shape) if design and self._shape else design

    def _ship_for(
        self, voyage: Voyage, had: Design | None, played: OriginalPlay | None
    ) -> Design | None:
        """Return the ship that flies a voyage, given the one that the vessel had before it.

        That one keeps its hull. Until the vessel has flown, it is the linked design in any case.
        """
        if voyage.log and not voyage.began and played and played.voyage.began:
            return following(had, played.voyage.began.design)  # a refit has been amended
        ship = self._design(self._link, voyage)
        has_own_record = bool(voyage.log and voyage.began)
        if not has_own_record and self._link != NO_SHIP:
            return following(had, ship)
        if ship and (played or not voyage.log):
            return with_damage_of(ship, had)
        return ship

    def _as_it_is_now(self, vessel: VesselState) -> VesselState:
        """Give a vessel all of its present design that is no part of the hull."""
        if vessel.ship is None:
            return vessel
        return vessel._replace(ship=following(vessel.ship, self._design(self._link, None)))

    def _first_voyage(self) -> Voyage | None:
        for stored in self.voyages:
            if not stored.is_missing:
                return stored.voyage
        return None

    def _first(self) -> VesselState:
        """Return the vessel as it was when it joined the campaign."""
        vessel = self.vessel
        voyage = self._first_voyage()
        is_refitted = any(type(each.entry) is Refit for each in self.in_port.get(0, ()))
        ship = vessel.first_design or self._design(vessel.design, None if is_refitted else voyage)
        if ship and vessel.damage is not None and vessel.damage != ship.damage:
            ship = ship.edit(damage=vessel.damage)
        position = Position(vessel.place, aboard=vessel.aboard, place_id=vessel.place_id)
        if voyage and not (vessel.place or vessel.aboard):
            position = start_of(voyage) or position
        hours = vessel.joined.since(self.around.start) if vessel.joined else 0.0
        rules_from = voyage or _blank_voyage(self.around.game)
        stores = first_stores(rules_of(rules_from, ship))
        return VesselState(hours, position, ship, rules_from, stores)

    def _taken(self, number: int, hours: float) -> list[IndexedEntry]:
        """Return the GM's entries that take effect during one of a vessel's stays in port.

        They include scheduled entries whose day has come by the campaign time `hours`. Those are
        removed from the queue of scheduled entries.
        """
        day = self.around.start.plus(hours).day
        due = 0
        while due < len(self._dated):
            if self.around.start.plus(self._hours_of(self._dated[due])).day > day:
                break
            due += 1
        taken = self._dated[:due]
        self._dated = self._dated[due:]
        return [*self.in_port.get(number, ()), *taken]

    def _stay(
        self, what: str, number: int, vessel: VesselState, entries: Sequence[IndexedEntry]
    ) -> Stay:
        # Release 1.1 stored no refit's design, but the voyage that followed has it.
        after = self.voyages[number] if number < len(self.voyages) else None
        released = after.voyage if after and after.voyage.log and not after.left else None
        is_damaged = any(type(each.entry) is ChangeDamage for each in entries)
        if is_damaged and vessel.ship and (present := self._design(self._link, None)):
            # The log calls a slot what the fight did, though it was named after the last voyage.
            vessel = vessel._replace(ship=with_slot_names(vessel.ship, present))
        taken = []
        for each in entries:
            if type(each.entry) is Refit:
                self._link = each.entry.refit
                self._shape = each.entry.shape
                each = each._replace(refit=self._design(self._link, released))
            taken.append(each)
        start = self.around.start
        inputs = vessel, taken, start
        return self._recall(what, number, inputs, lambda: stay_of(vessel, taken, number, start))

    def _split(
        self, entries: Sequence[IndexedEntry], vessel: VesselState, today: float
    ) -> tuple[list[IndexedEntry], list[IndexedEntry]]:
        """Divide a vessel's entries into those that have happened and those still to come."""
        past: list[IndexedEntry] = []
        waiting: list[IndexedEntry] = []
        clock = max(vessel.hours, today)
        for each in entries:
            entry = each.entry
            is_ahead = entry.date and self._hours_of(each) > clock + MINUTE
            if entry.on is None and (is_ahead or waiting):
                waiting.append(each)
            else:
                past.append(each)
                if type(entry) is SetDate:
                    clock = max(clock, entry.to.since(self.around.start))
        return past, waiting

    def _trip(self, number: int, stay: Stay, leaves: float) -> HistoryStage:
        """Work out the voyage after a stay in port, and return the two together.

        The vessel sets out no earlier than the hour `leaves`.
        """
        stored = self.voyages[number]
        vessel = self.vessel
        around = self.around
        ready = stay.end
        wait = self._recall("wait", number, (ready, leaves), lambda: waiting_until(ready, leaves))
        stay = stay.then(wait)
        atlas = (
            None
            if stored.voyage.is_over
            else linked_document(stored.voyage.map, Chart, around.find)
        )
        inputs: object = stored, ByIdentity(atlas)
        voyage = self._recall("map", number, inputs, lambda: on_its_map(stored, atlas))
        start = stay.end
        if carrier := start.position.aboard:
            start = start._replace(position=around.locate(carrier, start.hours))
        if start.is_gone and not voyage.log:
            start = start._replace(stranded=f"{vessel.name} is no longer in service")
        played = around.amended.get(stored.id)
        if voyage.log and not (played or stored.left):
            played = OriginalPlay.whole(voyage)
        ship = self._ship_for(voyage, start.ship, played)
        crew = crew_skills(vessel)

        def work() -> VesselVoyage:
            date = around.start.plus(start.hours)
            starting_state = StartingState(
                vessel.name,
                date,
                start.stores,
                start.prospects,
                vessel.navigator,
                around.currency,
                crew=crew,
            )
            trip = trip_of(
                stored, voyage.edit(starting_state=starting_state), number, ship, start, played
            )
            return self._with_stranding(HistoryStage(stay, trip, self._link))

        of_campaign = vessel.name, vessel.navigator, crew, around.start, around.currency
        inputs = stored, voyage, ship, start, played, of_campaign
        return HistoryStage(stay, self._recall("trip", number, inputs, work), self._link)

    def _with_stranding(self, stage: HistoryStage) -> VesselVoyage:
        """Return a planned voyage, marked as leaving the vessel stranded if it is sure to fail."""
        trip = stage.trip
        assert trip
        plan = trip.plan
        may_fail = not trip.start.stranded and (plan.last or plan.dry_chance > CERTAIN)
        if not (may_fail and (plan.has_run_dry or is_hopeless([*self._stages, stage]))):
            return trip
        if plan.has_run_dry:
            fate = "has run dry on"
        elif plan.last and plan.last.ended == HaltReason.BLOCKED:
            fate = "cannot finish"
        else:
            fate = "is sure to run dry on"
        why = f"{self.vessel.name} {fate} {trip.name}"
        return replace(trip, end=trip.end._replace(stranded=why))

    def _has_set_out(self, number: int) -> bool:
        return number < len(self.voyages) and bool(self.voyages[number].voyage.log)

    def past(self, today: float) -> Work[VesselHistory]:
        """Work out, in small steps, all that has happened to the vessel.

        `today` is the hour that the party is known to have reached so far.
        """
        self._stages = []
        self._dated = self.dated
        self._link = self.vessel.design
        self._shape = None
        vessel = first = self._first()
        for number in range(len(self.voyages) + 1):
            stored = self.voyages[number] if number < len(self.voyages) else None
            if stored and (stored.is_missing or self._has_set_out(number)):
                leaves = stored.left.since(self.around.start) if stored.left else 0.0
                entries = self._taken(number, max(vessel.hours, leaves))
                self.waiting = []
            else:
                entries = self._taken(number, max(vessel.hours, today))
                entries, self.waiting = self._split(entries, vessel, today)
            stay = self._stay("stay", number, vessel, entries)
            if stored and stored.is_missing:
                self._stages.append(HistoryStage(stay, None, self._link))
                vessel = stay.end._replace(stores=None)
                continue
            if not self._has_set_out(number):
                self._stages.append(HistoryStage(stay, None, self._link))
                vessel = stay.end
                break
            stage = self._trip(number, stay, leaves)
            self._stages.append(stage)
            assert stage.trip
            vessel = stage.trip.now
            if stage.trip.progress != VoyageProgress.PLAYED:
                break
            yield
        now = self._as_it_is_now(vessel)
        return self._history(first, self._stages, len(self._stages) - 1, now)

    def next_due(self) -> float | None:
        """Return the hour of the next scheduled entry for a vessel in port, or else None."""
        if self._stages[-1].trip is not None:
            return None
        ahead = [*self.waiting[:1], *self._dated[:1]]
        return min(map(self._hours_of, ahead), default=None)

    def _history(
        self, first: VesselState, stages: Sequence[HistoryStage], current: int, now: VesselState
    ) -> VesselHistory:
        vessel = self.vessel
        start = self.around.start
        stages = list(stages)

        def work() -> VesselHistory:
            return VesselHistory(vessel, first, stages, self.under_way, current, now, start)

        what = "history" if len(stages) > len(self.voyages) else "past"
        inputs = vessel, first, stages, self.under_way, current, now, start
        return self._recall(what, 0, inputs, work)

    def with_plans(self, past: VesselHistory, leaves: float, loss: LogLine | None) -> VesselHistory:
        """Return a vessel's history with its planned voyages and entries added after its past.

        The first planned voyage sets out at the hour `leaves`. `loss` is the log line that records
        the vessel's loss, if it was lost with its carrier.
        """
        self._stages = list(past.stages)
        now = past.now
        stay_so_far: Stay | None = None  # the part of the present stay that has happened
        if trip := self._stages[-1].trip:
            vessel = trip.end._replace(is_planned=True)
        else:
            stay_so_far = self._stages.pop().stay
            if loss:
                now = loss.state
                stay_so_far = stay_so_far.then(Stay(now, (loss,)))
            vessel = now._replace(is_planned=True)
        for number in range(len(self._stages), len(self.voyages) + 1):
            is_last = number == len(self.voyages)
            entries = self.waiting if stay_so_far else self._taken(number, vessel.hours)
            if is_last:
                entries = [*entries, *self._dated]
            stay = self._stay("plans", number, vessel, entries)
            if stay_so_far:
                stay = stay_so_far.then(stay)
                stay_so_far = None
            if is_last or self.voyages[number].is_missing:
                self._stages.append(HistoryStage(stay, None, self._link))
                vessel = stay.end._replace(stores=None)
            else:
                stage = self._trip(number, stay, leaves)
                self._stages.append(stage)
                assert stage.trip
                vessel = stage.trip.end
        return self._history(past.first, self._stages, past.current, now)
