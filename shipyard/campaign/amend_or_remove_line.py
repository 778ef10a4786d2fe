"""This module decides what it means to amend or remove a line of the journal or the ledger."""

from shipyard.campaign import amendments
from shipyard.campaign.entries import Entry, SetPlace, TakeJob
from shipyard.campaign.ledger import LedgerLine, VesselLine
from shipyard.campaign.place_index import PlaceIndex, with_ends_on_map
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LineSource, PaymentCategory
from shipyard.errors import RefusedError
from shipyard.travel.gm_logged_events import Event
from shipyard.units import ZERO

FOLLOWS = "That line follows from the one before it. Amend that one instead"
PRICED = (PaymentCategory.FOOD, PaymentCategory.FUEL, PaymentCategory.DOCKING)


def can_be_amended(chosen: VesselLine | LedgerLine) -> bool:
    """Say whether the GM can edit this journal or ledger row. A planned leg cannot be edited."""
    return chosen.line.origin in (LineSource.ENTRY, LineSource.CHARGE) or not chosen.line.is_planned


def payment_of(state: CampaignState, record: VesselLine) -> LedgerLine | None:
    """Return the first payment in the ledger that this journal row caused, or None."""
    for paid in state.ledger:
        if paid.line is record.line:
            return paid
    return None


def priced_payment(state: CampaignState, chosen: VesselLine | LedgerLine) -> LedgerLine | None:
    """Return a journal or ledger row's payment, if the GM can retype its amount directly.

    Return None if the amount changes only by editing the entry or event that caused it.
    """
    if chosen.line.origin == LineSource.DELIVERY:
        return chosen if isinstance(chosen, LedgerLine) else payment_of(state, chosen)
    if isinstance(chosen, LedgerLine) and (chosen.line.charge or chosen.payment.account in PRICED):
        return chosen
    return None


def without_line(state: CampaignState, chosen: VesselLine | LedgerLine) -> CampaignState:
    """Return the campaign's state with one row of its journal or ledger removed.

    Removing a bill sets its cost to zero, and removing a departure removes its whole voyage.
    """
    record = VesselLine(chosen.vessel, chosen.line)
    paid = priced_payment(state, chosen)
    if paid and paid.payment.account != PaymentCategory.FUEL:
        return amendments.with_amount(state, paid, ZERO)
    match record.line.origin:
        case LineSource.ENTRY:
            return amendments.with_entry_amended(state, record, None)
        case LineSource.VOYAGE:
            return amendments.with_event_amended(state, record, None)
        case LineSource.DEPARTURE:
            return amendments.without_trip(state, record.vessel or 0, record.line.stage)
    raise RefusedError(FOLLOWS)


def entry_as_retyped(entry: Entry, was: Entry, places: PlaceIndex) -> Entry:
    """Return an edited entry with any place name that the GM changed looked up on the map.

    If a job's fee was changed, the new fee also replaces any sum that was set as its payment.
    """
    if isinstance(entry, TakeJob) and isinstance(was, TakeJob):
        if (entry.job.origin, entry.job.to) != (was.job.origin, was.job.to):
            entry = entry.edit(job=with_ends_on_map(entry.job, places))
        if entry.job.fee != was.job.fee:
            entry = entry.edit(pays=None)
    elif isinstance(entry, SetPlace) and isinstance(was, SetPlace) and entry.place != was.place:
        place, place_id = places.identified(entry.place)
        entry = entry.edit(place=place, place_id=place_id)
    return entry


def event_as_retyped(event: Event, was: Event, places: PlaceIndex) -> Event:
    """Return an edited voyage event, with its place name looked up on the map if it was changed."""
    if event.place == was.place:
        return event
    place, place_id = places.identified(event.place)
    return event.edit(place=place, place_id=place_id)
