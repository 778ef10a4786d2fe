"""What the GM does at the table, which happens to a vessel as it stands now.

Each gives the campaign with the deed in it, ready to be settled, or raises RefusedError.
"""

from fractions import Fraction

from shipyard.campaign import entries as kinds
from shipyard.campaign.campaign import Campaign, CampaignVoyage
from shipyard.campaign.edits import with_entry, with_vessel
from shipyard.campaign.entries import Costs, Entry, ShipChange
from shipyard.campaign.routes import what_the_map_gave
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, Origin
from shipyard.campaign.voyages import Progress, VesselVoyage
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.ships.references import embedded
from shipyard.ships.statistics import evaluate
from shipyard.travel.conversion import rules_of
from shipyard.travel.edits import given_up
from shipyard.travel.play import flown_without_dice, with_event
from shipyard.travel.voyage import Voyage

AMEND = "To change what has happened, amend its line in the Journal"


def today_of(state: CampaignState, index: int | None = None) -> Date:
    return state.date(state.hours_of(index)).to_the_minute


def _added(campaign: Campaign, entry: Entry) -> Campaign:
    return with_entry(campaign, len(campaign.entry), entry)


def _replaced(campaign: Campaign, voyage: CampaignVoyage) -> Campaign:
    return campaign.edit(voyage=[voyage if v.id == voyage.id else v for v in campaign.voyage])


def recorded(state: CampaignState, index: int | None, entry: Entry) -> Campaign:
    """A change to a ship that is under way goes into its voyage's log."""
    campaign, on = state.campaign, today_of(state, index)
    if index is None:
        return _added(campaign, entry.edit(vessel="", on=on))
    history = state.histories[index]
    if history.now.has_retired and not entry.suits_retired_vessel:
        raise RefusedError(f"{history.vessel.name} has left the campaign")
    entry = entry.edit(vessel=history.vessel.identity, after=history.current, on=on)
    if isinstance(entry, kinds.Stow):
        campaign = _caught_up(state, state.carrier_of(state.index_of(entry.aboard)), index)
    if not (history.trip and history.is_under_way):
        return _added(campaign, entry)
    plan = history.trip.plan
    if not isinstance(entry, ShipChange):
        return _added(campaign, entry.edit(line=len(plan.voyage.log)))
    event = entry.event_for_log()
    voyage = with_event(plan.voyage, plan.ship, event)
    if event.place:
        voyage = given_up(voyage)
    return with_voyage(state, index, history.current, voyage)


def _caught_up(state: CampaignState, carrier: int, craft: int) -> Campaign:
    """A carrier that is on an earlier date waits for its craft to come back."""
    behind = state.hours_of(craft) - state.hours_of(carrier)
    if behind <= MINUTE or state.is_partys(carrier) != state.is_partys(craft):
        return state.campaign
    hours, name = Fraction(behind).limit_denominator(10**6), state.campaign.vessel[craft].name
    return recorded(state, carrier, kinds.Wait(hours=hours, text=f"{name} is away"))


def waited(state: CampaignState, index: int | None, wait: kinds.Wait) -> Campaign:
    """The whole party waits, unless this vessel is under way or on a date of its own."""
    index = None if index is None else state.carrier_of(index)
    if index is not None and not state.is_partys(index):
        return recorded(state, index, wait)
    if index is not None and not state.histories[index].now.is_gone:
        is_behind = state.hours_of(index) < state.today - MINUTE
        if is_behind or state.histories[index].is_under_way:
            return recorded(state, index, wait)
    return recorded(state, None, wait)


def with_date_set(state: CampaignState, index: int | None, date: Date, text: str = "") -> Campaign:
    """A later date is a wait. An earlier one puts back each vessel that is past it."""
    start = state.campaign.start
    if date.calendar != start.calendar:
        raise RefusedError(f"write the date in the campaign's calendar, such as {start.text}")
    hours = date.since(start)
    if (ahead := hours - state.hours_of(index)) > 0:
        wait = kinds.Wait(hours=Fraction(ahead).limit_denominator(10**6), text=text)
        return waited(state, index, wait)
    for number, history in enumerate(state.histories):
        if not history.vessel.is_partys or history.now.has_retired:
            continue
        change: Entry = kinds.SetDate(vessel=history.vessel.identity, to=date, text=text)
        if history.trip and history.is_under_way:
            if date.day < (left := state.date(history.trip.start.hours)).day:
                raise RefusedError(f"{history.trip.name} began later than that, on {left.text}")
            back = max(hours, history.trip.start.hours) - history.now.hours
            change = kinds.Wait(hours=Fraction(min(0, back)).limit_denominator(10**6), text=text)
        if history.latest > hours or number == index:
            state = state.after(recorded(state, number, change))
    today = state.campaign.today
    return state.campaign.edit(today=date if today and today.hours > date.hours else today)


def why_not_yet(state: CampaignState, index: int, number: int) -> str:
    """Says why that voyage cannot be played, if it cannot."""
    history = state.histories[index]
    trip = history.stages[number].trip
    if trip and trip.start.stranded:
        return f"This voyage waits, because {trip.start.stranded}."
    if number > history.current and history.trip:
        return f"{history.vessel.name} has to finish {history.trip.name} first."
    return ""


def _check_play(state: CampaignState, index: int, number: int, edited: Voyage) -> None:
    """Play goes on, or is taken back, only at the end of all that the vessel has done."""
    history, name = state.histories[index], state.campaign.vessel[index].name
    if why := why_not_yet(state, index, number):
        raise RefusedError(why)
    is_over = number < history.current
    for line in reversed(history.past):
        if line.voyage == number and line.origin != Origin.ENTRY:
            break
        if line.stage > number or (line.voyage == number and line.line > len(edited.log)):
            raise RefusedError(f"{name} has done more since then. {AMEND}")
    if is_over and state.waited > history.now.hours + MINUTE:
        raise RefusedError(f"the party has waited since then. {AMEND}")


def _check_tanks(trip: VesselVoyage, edited: Voyage) -> None:
    def tanks(voyage: Voyage) -> list[object]:
        rules = rules_of(voyage, trip.plan.ship)
        own = [rules.of_craft(craft) for craft in range(min(len(rules), len(trip.plan.rules)))]
        return [[(rules.tanks[n].unit, rules.tanks[n].full) for n in each] for each in own]

    was = trip.plan.voyage
    if tanks(edited) != tanks(was) or edited.fuel.start != was.fuel.start:
        raise RefusedError(
            "this voyage has set out, so its tanks and fuel rule stand. Choose others for the "
            "next voyage, or set the fuel under Add an event"
        )


def with_voyage(state: CampaignState, index: int, number: int, edited: Voyage) -> Campaign:
    """Takes an edit of a trip's plan, or more play of it."""
    trip = state.histories[index].stages[number].trip
    assert trip
    was, stored = trip.plan.voyage, trip.stored
    is_lengthened = was.is_over and len(edited.leg) != len(was.leg)
    if is_lengthened or (edited.log, edited.rolls) != (was.log, was.rolls):
        _check_play(state, index, number, edited)
    if was.log and edited.log:
        _check_tanks(trip, edited)
    began, left = was.began if edited.log else None, stored.left if edited.log else None
    if began and not was.log:
        began = began.edit(design=began.design and embedded(began.design))
        left = state.date(trip.start.hours).to_the_minute
    voyage = edited.edit(outset=None, began=began)
    map_gave = what_the_map_gave(voyage, state.chart(voyage.map))
    return _replaced(state.campaign, stored.edit(left=left, voyage=voyage, map_gave=map_gave))


def leaving(state: CampaignState, index: int, meanwhile: bool) -> Campaign:
    """Has its next voyage set out on its own date, or today."""
    trip = state.histories[index].trip
    assert trip
    return _replaced(state.campaign, trip.stored.edit(meanwhile=meanwhile))


def can_be_marked(trip: VesselVoyage) -> bool:
    plan = trip.plan
    return bool(plan.rows) and not (plan.has_dice or plan.last or trip.progress == Progress.WAITING)


def marked_as_flown(state: CampaignState, index: int) -> Campaign:
    history = state.histories[index]
    assert history.trip
    flown = flown_without_dice(history.trip.plan.voyage, history.trip.plan.ship)
    return with_voyage(state, index, history.current, flown)


def with_monthly(state: CampaignState, index: int, costs: Costs) -> Campaign:
    """Once any has fallen due, a change is an entry, and holds only from then on."""
    campaign, history = state.campaign, state.histories[index]
    has_paid = state.paydays.count(state.today) > state.paydays.count(history.first.hours)
    if not (has_paid or any(type(line.entry) is kinds.SetCosts for line in history.lines)):
        return with_vessel(campaign, index, lambda vessel: vessel.edit(monthly=costs))
    last = history.past[-1] if history.past else None
    if last and type(last.entry) is kinds.SetCosts and state.today - last.hours <= MINUTE:
        # Several changes at one sitting make one entry.
        return with_entry(campaign, last.entry_index, last.entry.edit(monthly=costs))
    change = kinds.SetCosts(vessel=history.vessel.identity, monthly=costs)
    return recorded(state, index, change)


def with_period(state: CampaignState, days: Fraction) -> Campaign:
    """It holds from today."""
    if not state.today:
        return state.campaign.edit(period=days)
    return recorded(state, None, kinds.SetPeriod(period=days))


def stowed_in(state: CampaignState, index: int) -> list[int]:
    return [
        number
        for number, each in enumerate(state.histories)
        if each.now.position.aboard and state.index_of(each.now.position.aboard) == index
        if not each.now.is_gone
    ]


def retired(state: CampaignState, index: int, entry: kinds.Retire, keeps_craft: bool) -> Campaign:
    """The craft that the GM keeps are put ashore first."""
    here = state.position_now(index)
    for craft in stowed_in(state, index) if keeps_craft else ():
        ashore = kinds.SetPlace(vessel=entry.vessel, place=here.place or "Port")
        state = state.after(recorded(state, craft, ashore.edit(place_id=here.place_id)))
    if (trip := state.histories[index].trip) and state.histories[index].is_under_way:
        ended = given_up(trip.plan.voyage)
        state = state.after(with_voyage(state, index, state.histories[index].current, ended))
    return recorded(state, index, entry)


def carriers_for(state: CampaignState, index: int) -> list[int]:
    """Gives the other vessels that have a hangar, or no design to say that they have none."""
    return [
        number
        for number, each in enumerate(state.histories)
        if number != index and not each.now.is_gone
        if each.now.ship is None or evaluate(each.now.ship).hangar_tons
    ]
