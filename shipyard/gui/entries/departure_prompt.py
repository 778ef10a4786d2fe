"""This module asks when a vessel sets out, if the rest of the party has gone on without it."""

from PySide6.QtWidgets import QWidget

from shipyard.campaign.vessel_actions import with_departure_choice
from shipyard.gui import prompts
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.workspace.campaign_voyage_documents import VoyageInCampaign


def may_set_out(parent: QWidget, session: Session, place: VoyageInCampaign) -> bool:
    """Ask whether a vessel that was left behind leaves today or left earlier, and store the answer.

    Return False if the GM cancels.
    """
    state = place.state
    stored = place.trip.stored
    own = state.behind_since(place.vessel)
    if own is None or stored.meanwhile or stored.voyage.log or stored.voyage.rolls:
        return True
    text = (
        f"The party is split. {place.history.vessel.name} has lain in port since "
        f"{state.date(own)}, and today is {state.date(state.today)}.\n\n"
        "Does it leave today, or did it leave meanwhile, on its own date?"
    )
    reply = prompts.choose(
        parent, session.masked(text), [Reply.TODAY, Reply.MEANWHILE, Reply.CANCEL]
    )
    if reply == Reply.MEANWHILE:
        campaign = with_departure_choice(state, place.vessel, meanwhile=True)
        session.edit_campaign(place.campaign, state.after(campaign), "Leave meanwhile")
    return reply != Reply.CANCEL
