"""Starting a fight, from whatever is in front."""

from shipyard.campaign import fights
from shipyard.combat.fight import Fight, fighter_for, with_joined
from shipyard.gui.session import Section, Session
from shipyard.model import REFUSALS, explain
from shipyard.ships.design import Design
from shipyard.travel.play import is_fighting
from shipyard.workspace.fights import VoyageTie


def start_fight(session: Session) -> None:
    """It is today's in a campaign, the next leg of a voyage, or else among the open ships."""
    if campaign := session.campaign:
        state, view = session.state_of(campaign), session.view_of(campaign)
        try:
            session.edit_campaign(
                campaign, state.after(fights.started(state, view.vessel)), "Start a fight"
            )
        except REFUSALS as error:
            session.notice(f"No fight can start, since {explain(error, placed=False)}.")
            return
        view.fight = None
        session.wanted.emit(Section.FIGHT)
        return
    front, workspace = session.front, session.workspace
    voyage = session.voyage if front is session.voyage else None
    tied = (each for each in workspace.all(Fight) if voyage and each.value.voyage == voyage.link)
    if voyage and is_fighting(voyage.value) and (going_on := list(tied)):
        is_the_same = voyage.value.leg[voyage.value.played].rounds == going_on[-1].value.round
        if is_the_same and voyage.value.log and not voyage.value.log[-1].done:
            session.show(going_on[-1])
            return
    fight = Fight(name=f"Fight: {voyage.title}", voyage=voyage.link) if voyage else Fight()
    tie, ship = VoyageTie(workspace, fight), front.holding(Design) if front else None
    ships = [] if voyage else [ship] if ship else workspace.all(Design)[:2]
    for fighter in (*tie.own_fighters(), *(fighter_for(each.value) for each in ships)):
        fight = with_joined(fight, fighter)
    if voyage and (fighting := tie.with_combat_leg()):
        session.edit(voyage, fighting, "Add a fight")
    session.add(fight, pristine=True)
