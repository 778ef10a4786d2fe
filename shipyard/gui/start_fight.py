"""This module starts a fight from whichever campaign, voyage or ship is in front."""

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign import fight_actions
from shipyard.campaign.campaign import Campaign
from shipyard.combat.fight import Fight, fighter_for, with_joined
from shipyard.gui.session import CampaignTab, Session
from shipyard.ships.design import Design
from shipyard.travel.play import is_fighting
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import Document
from shipyard.workspace.fight_voyage_sync import FightVoyageSync


def start_fight(session: Session) -> None:
    """Start a fight: today in a campaign, as a voyage's next leg, or else among the open ships."""
    front = session.front
    if session.campaign:
        _start_in_campaign(session, session.campaign)
    elif session.voyage and front is session.voyage:
        _start_in_voyage(session, session.voyage)
    else:
        _start_among_ships(session)


def _start_in_campaign(session: Session, campaign: Document[Campaign]) -> None:
    state = session.state_of(campaign)
    view = session.view_of(campaign)
    try:
        started = state.after(fight_actions.started(state, view.vessel))
        session.edit_campaign(campaign, started, "Start a fight")
    except REFUSALS as error:
        session.notice(f"No fight can start, since {explain(error, placed=False)}.")
        return
    view.fight = None
    session.campaign_tab_wanted.emit(CampaignTab.FIGHT)


def _fight_going_on(session: Session, document: Document[Voyage]) -> Document[Fight] | None:
    """Return the open fight that a voyage is in the middle of, if there is one."""
    voyage = document.value
    tied = [each for each in session.workspace.all(Fight) if each.value.voyage == document.link]
    if not (tied and is_fighting(voyage)):
        return None
    latest = tied[-1]
    is_same_round = voyage.leg[voyage.played].rounds == latest.value.round
    if is_same_round and voyage.log and not voyage.log[-1].done:
        return latest
    return None


def _start_in_voyage(session: Session, voyage: Document[Voyage]) -> None:
    if going_on := _fight_going_on(session, voyage):
        session.show(going_on)
        return
    fight = Fight(name=f"Fight: {voyage.title}", voyage=voyage.link)
    tie = FightVoyageSync(session.workspace, fight)
    for fighter in tie.own_fighters():
        fight = with_joined(fight, fighter)
    if with_leg := tie.with_combat_leg():
        session.edit(voyage, with_leg, "Add a fight")
    session.add(fight, pristine=True)


def _start_among_ships(session: Session) -> None:
    """Open a new fight that is part of no campaign or voyage.

    The ship in the current tab joins it or, if that tab shows no ship, the first two open ships do.
    """
    ships = session.workspace.all(Design)[:2]
    if session.front and (in_front := session.front.holding(Design)):
        ships = [in_front]
    fight = Fight()
    for ship in ships:
        fight = with_joined(fight, fighter_for(ship.value))
    session.add(fight, pristine=True)
