"""This module carries out the GM's commands to a campaign's vessels, such as to wait or retire.

Each returns the edited campaign, whose results have yet to be stored, or raises RefusedError.
"""

from fractions import Fraction
from random import Random

from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import ShipChange
from shipyard.campaign.basic_edits import with_entry, with_vessel, without_voyage
from shipyard.campaign.campaign import Campaign, CampaignVoyage
from shipyard.campaign.entries import Costs, Entry
from shipyard.campaign.routes_from_maps import map_route_digest
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LineSource
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.leg_edits import given_up
from shipyard.travel.play import flown_without_dice, played_out, with_event
from shipyard.travel.voyage import Voyage

AMEND = "To change what has happened, amend its line in the Journal"


def today_of(state: CampaignState, index: int | None = None) -> Date:
    """Return today's date to the minute, for the party or for a vessel that may be behind it."""
    return state.date(state.hours_of(index)).to_the_minute


def _added(campaign: Campaign, entry: Entry) -> Campaign:
    return with_entry(campaign, len(campaign.entry), entry)


def _replaced(campaign: Campaign, voyage: CampaignVoyage) -> Campaign:
    return campaign.edit(voyage=[voyage if v.id == voyage.id else v for v in campaign.voyage])


def with_entry_logged(voyage: Voyage, ship: Design | None, entry: Entry) -> Voyage:
    """Return the voyage with one of the GM's entries added to its log as an event.

    An entry that puts the ship at a named place also ends the voyage.
    """
    event = entry.event_for_log()
    voyage = with_event(voyage, ship, event)
    return given_up(voyage) if event.place else voyage


def recorded(state: CampaignState, index: int | None, entry: Entry) -> Campaign:
    """Add an entry, dated today, for a vessel or (given None) for the whole party.

    A change to a ship that is under way goes into its voyage's log instead.
    """
    campaign = state.campaign
    today = today_of(state, index)
    if index is None:
        return _added(campaign, entry.edit(vessel="", on=today))
    history = state.histories[index]
    if history.now.has_retired and not entry.suits_retired_vessel:
        raise RefusedError(f"{history.vessel.name} has left the campaign")
    entry = entry.edit(vessel=history.vessel.identity, after=history.current, on=today)
    if isinstance(entry, kinds.Stow):
        campaign = _caught_up(state, state.carrier_of(state.index_of(entry.aboard)), index)
    if not (history.trip and history.is_under_way):
        return _added(campaign, entry)
    plan = history.trip.plan
    if not isinstance(entry, ShipChange):
        return _added(campaign, entry.edit(line=len(plan.voyage.log)))
    voyage = with_entry_logged(plan.voyage, plan.ship, entry)
    return with_voyage(state, index, history.current, voyage)


def _wait_of(hours: float, text: str) -> kinds.Wait:
    return kinds.Wait(hours=Fraction(hours).limit_denominator(10**6), text=text)


def _caught_up(state: CampaignState, carrier: int, craft: int) -> Campaign:
    """Return the campaign after a carrier has waited until its returning craft's later date."""
    behind = state.hours_of(craft) - state.hours_of(carrier)
    if behind <= MINUTE or state.is_partys(carrier) != state.is_partys(craft):
        return state.campaign
    name = state.campaign.vessel[craft].name
    return recorded(state, carrier, _wait_of(behind, f"{name} is away"))


def _keeps_own_clock(state: CampaignState, index: int) -> bool:
    """Say whether a wait should pass time for this vessel alone, rather than the whole party.

    It should if the vessel belongs to the GM, is under way, or has an earlier date than the party.
    """
    if not state.is_partys(index):
        return True
    history = state.histories[index]
    if history.now.is_gone:
        return False
    return state.hours_of(index) < state.today - MINUTE or history.is_under_way


def waited(state: CampaignState, index: int | None, wait: kinds.Wait) -> Campaign:
    """Record a wait for the whole party.

    If the given vessel is under way or on a date of its own, only that vessel waits.
    """
    if index is not None:
        carrier = state.carrier_of(index)
        if _keeps_own_clock(state, carrier):
            return recorded(state, carrier, wait)
    return recorded(state, None, wait)


def check_calendar(state: CampaignState, date: Date) -> None:
    """Refuse a date that is not in the campaign's calendar."""
    start = state.campaign.start
    if date.calendar != start.calendar:
        raise RefusedError(f"write the date in the campaign's calendar, such as {start.text}")


def _putting_back(state: CampaignState, history: VesselHistory, date: Date, text: str) -> Entry:
    """Make the campaign entry that sets a vessel's date back to an earlier one.

    During a voyage, that entry is a wait of a negative number of hours.
    """
    if not (history.trip and history.is_under_way):
        return kinds.SetDate(vessel=history.vessel.identity, to=date, text=text)
    left = state.date(history.trip.start.hours)
    if date.day < left.day:
        raise RefusedError(f"{history.trip.name} began later than that, on {left.text}")
    hours = max(date.since(state.campaign.start), history.trip.start.hours)
    return _wait_of(min(0, hours - history.now.hours), text)


def with_date_set(state: CampaignState, index: int | None, date: Date, text: str = "") -> Campaign:
    """Return the campaign with the party's current date set to `date`.

    A later date is recorded as a wait. An earlier one turns back the clock of each of the party's
    vessels that has passed it.
    """
    check_calendar(state, date)
    hours = date.since(state.campaign.start)
    ahead = hours - state.hours_of(index)
    if ahead > 0:
        return waited(state, index, _wait_of(ahead, text))
    for number, history in enumerate(state.histories):
        if not history.vessel.is_partys or history.now.has_retired:
            continue
        change = _putting_back(state, history, date, text)
        if history.latest > hours or number == index:
            state = state.after(recorded(state, number, change))
    today = state.campaign.today
    if today and today.hours > date.hours:
        today = date
    return state.campaign.edit(today=today)


def why_not_yet(state: CampaignState, index: int, number: int) -> str:
    """Say why one of a vessel's voyages cannot be played yet, or return "" if it can."""
    history = state.histories[index]
    trip = history.stages[number].trip
    if trip and trip.start.stranded:
        return f"This voyage waits, because {trip.start.stranded}."
    if number > history.current and history.trip:
        return f"{history.vessel.name} has to finish {history.trip.name} first."
    return ""


def _check_play(state: CampaignState, index: int, number: int, edited: Voyage) -> None:
    """Raise RefusedError if playing or undoing a leg of this voyage would break the order of time.

    That is so if the voyage cannot start yet, if the vessel has done other things since, or if the
    party has waited since the voyage ended.
    """
    history = state.histories[index]
    name = state.campaign.vessel[index].name
    if why := why_not_yet(state, index, number):
        raise RefusedError(why)
    is_over = number < history.current
    for line in reversed(history.past):
        if line.voyage == number and line.origin != LineSource.ENTRY:
            break
        if line.stage > number or (line.voyage == number and line.line > len(edited.log)):
            raise RefusedError(f"{name} has done more since then. {AMEND}")
    if is_over and state.waited > history.now.hours + MINUTE:
        raise RefusedError(f"the party has waited since then. {AMEND}")


def _check_tanks(trip: VesselVoyage, edited: Voyage) -> None:
    """Refuse an edit that changes the tanks or the starting fuel of a voyage that has set out."""

    def tanks(voyage: Voyage) -> list[object]:
        rules = rules_of(voyage, trip.plan.ship)
        by_craft: list[object] = []
        for craft in range(min(len(rules), len(trip.plan.rules))):
            own = [rules.tanks[number] for number in rules.of_craft(craft)]
            by_craft.append([(tank.unit, tank.full) for tank in own])
        return by_craft

    was = trip.plan.voyage
    if tanks(edited) != tanks(was) or edited.fuel.start != was.fuel.start:
        raise RefusedError(
            "this voyage has set out, so its tanks and fuel rule stand. Choose others for the "
            "next voyage, or set the fuel under Add an event"
        )


def with_voyage(state: CampaignState, index: int, number: int, edited: Voyage) -> Campaign:
    """Replace one of a vessel's voyages with a copy that has been edited or played further."""
    trip = state.histories[index].stages[number].trip
    assert trip
    was = trip.plan.voyage
    is_lengthened = was.is_over and len(edited.leg) != len(was.leg)
    if is_lengthened or (edited.log, edited.rolls) != (was.log, was.rolls):
        _check_play(state, index, number, edited)
    if was.log and edited.log:
        _check_tanks(trip, edited)
    began = None
    left = None
    if edited.log:
        began = was.began
        left = trip.stored.left
    if began and not was.log:  # it sets out now
        began = began.edit(design=began.design and embedded(began.design))
        left = state.date(trip.start.hours).to_the_minute
    voyage = edited.edit(starting_state=None, began=began)
    map_gave = map_route_digest(voyage, state.chart(voyage.map))
    return _replaced(state.campaign, trip.stored.edit(left=left, voyage=voyage, map_gave=map_gave))


def without_plan(state: CampaignState, index: int, number: int) -> Campaign:
    """Remove a voyage that has not begun. What waited for it falls due no sooner than today."""
    identity = state.campaign.vessel[index].identity
    today = today_of(state, index)

    def put_off(entry: Entry) -> Entry:
        is_waiting = entry.vessel == identity and entry.after is not None and entry.after > number
        if is_waiting and (entry.on is None or entry.on.since(today) < 0):
            return entry.edit(on=today)
        return entry

    campaign = state.campaign.edit(entry=list(map(put_off, state.campaign.entry)))
    return without_voyage(campaign, index, number)


def with_departure_choice(state: CampaignState, index: int, meanwhile: bool) -> Campaign:
    """Choose whether a vessel's next voyage sets out on the vessel's own earlier date, or today."""
    trip = state.histories[index].trip
    assert trip
    return _replaced(state.campaign, trip.stored.edit(meanwhile=meanwhile))


def can_be_marked_flown(trip: VesselVoyage) -> bool:
    """Say whether the GM may mark a voyage as flown without playing it leg by leg.

    That is allowed only if its plan arrives.
    """
    plan = trip.plan
    return bool(plan.rows) and not (plan.last or trip.progress == VoyageProgress.WAITING)


def marked_as_flown(state: CampaignState, index: int, dice: Random | None = None) -> Campaign:
    """Fly a vessel's voyage as far as it gets, rolling any dice that it needs."""
    history = state.histories[index]
    assert history.trip
    plan = history.trip.plan
    if plan.has_dice:
        flown = played_out(plan.voyage, plan.ship, dice or Random())
    else:
        flown = flown_without_dice(plan.voyage, plan.ship)
    return with_voyage(state, index, history.current, flown)


def with_monthly(state: CampaignState, index: int, costs: Costs) -> Campaign:
    """Return the campaign with a vessel's monthly costs changed.

    If any have already been charged, the change is logged as an entry that applies from today, so
    past bills stay as they were.
    """
    campaign = state.campaign
    history = state.histories[index]
    has_paid = state.paydays.count(state.today) > state.paydays.count(history.first.hours)
    if not (has_paid or any(type(line.entry) is kinds.SetCosts for line in history.lines)):
        return with_vessel(campaign, index, lambda vessel: vessel.edit(monthly=costs))
    if history.past:
        last = history.past[-1]
        if type(last.entry) is kinds.SetCosts and state.today - last.hours <= MINUTE:
            # Several changes at one sitting make one entry.
            return with_entry(campaign, last.entry_index, last.entry.edit(monthly=costs))
    change = kinds.SetCosts(vessel=history.vessel.identity, monthly=costs)
    return recorded(state, index, change)


def with_period(state: CampaignState, days: Fraction) -> Campaign:
    """Set the number of days between monthly costs, from today on."""
    if not state.today:
        return state.campaign.edit(period=days)
    return recorded(state, None, kinds.SetPeriod(period=days))


def stowed_in(state: CampaignState, index: int) -> list[int]:
    """Return the indexes of the vessels that are now in this vessel's hangars."""
    stowed = []
    for number, history in enumerate(state.histories):
        carrier = history.now.position.aboard
        if carrier and state.index_of(carrier) == index and not history.now.is_gone:
            stowed.append(number)
    return stowed


def retired(state: CampaignState, index: int, entry: kinds.Retire, keeps_craft: bool) -> Campaign:
    """Sell or write off a vessel, ending any voyage that it is on.

    If the GM keeps the craft in its hangars, they are put ashore first.
    """
    here = state.position_now(index)
    if keeps_craft:
        place = here.place or "Port"
        ashore = kinds.SetPlace(vessel=entry.vessel, place=place, place_id=here.place_id)
        for craft in stowed_in(state, index):
            state = state.after(recorded(state, craft, ashore))
    history = state.histories[index]
    if history.trip and history.is_under_way:
        ended = given_up(history.trip.plan.voyage)
        state = state.after(with_voyage(state, index, history.current, ended))
    return recorded(state, index, entry)


def carriers_for(state: CampaignState, index: int) -> list[int]:
    """Return the other vessels that could carry this one: those with a hangar or with no design."""
    carriers = []
    for number, history in enumerate(state.histories):
        if number == index or history.now.is_gone:
            continue
        if history.now.ship is None or evaluate(history.now.ship).hangar_tons:
            carriers.append(number)
    return carriers
