"""Starting a fight, from whatever is in front."""

from shipyard.campaign.campaign import Campaign
from shipyard.combat.fight import Fight, fighter_for, with_joined
from shipyard.gui.session import Session
from shipyard.model import explain
from shipyard.ships.design import Design
from shipyard.workspace.fights import Ties


def start_fight(session: Session) -> None:
    """In the campaign or the voyage in front, or else among the open ships."""
    front, workspace = session.front, session.workspace
    voyage = session.voyage if front is session.voyage else None
    in_campaign = session.in_campaign(voyage)
    campaign = in_campaign.campaign if in_campaign else front.holding(Campaign) if front else None
    fight = Fight(name=f"Fight: {whole.title}" if (whole := voyage or campaign) else "Fight")
    fight = fight.edit(voyage=voyage.link) if voyage else fight
    fight = fight.edit(campaign=campaign.link) if campaign else fight
    ties = Ties(session.campaigns, fight)
    try:
        fighting = ties.with_combat_leg()
    except ValueError as error:
        session.notice(explain(error))
        return
    ship = front.holding(Design) if front else None
    ships = [] if whole else [ship] if ship else workspace.all(Design)[:2]
    joining = [*ties.own_fighters(), *(fighter_for(each.value) for each in ships)]
    for fighter in joining[: 1 if whole else None]:
        fight = with_joined(fight, fighter)
    if voyage and fighting:
        session.edit(voyage, fighting, "Add a fight")
    session.add(fight, pristine=True)
