"""A place is deleted from a map while a campaign has business there."""

import pytest

from shipyard.campaign.port_actions import with_offer_taken, with_trip_taken
from shipyard.campaign.problems import problems_of
from shipyard.maps.edits import MapLayer, MapSelection, with_item
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import finish
from shipyard.players.campaigns import mask_of
from shipyard.players.maps import players_map
from shipyard.reports.players_screen import campaign_screen
from shipyard.reports.vessel_summary import job_outlook
from tests.gui.port_calls import in_port, prepared, ready
from tests.ports.trading import ember_reach

HIDDEN = next(each.name for each in ember_reach().place if each.hidden)


def with_a_job_to(gm, goal, chart=None):
    offer = {"name": "Relics", "to": goal, "tons": 1, "fee": 5, "days": 300}
    editor = in_port(gm, chart, ports=prepared(offer)).editor
    editor.act(lambda state, call: with_offer_taken(state, call, call.offers[-1]), "Take")
    return ready(gm).editor


def delete(gm, name):
    """Gives the campaign's state afterwards, the map, and what the GM was told."""
    session, campaign, told = gm.session, gm.session.campaign, []
    chart = session.workspace.target(campaign.value.map, Chart)
    session.show(chart)
    session.noticed.connect(lambda text, *_: told.append(text))
    editor = gm.window.map_page.content.editor
    editor.select(MapSelection(MapLayer.PLACE, chart.value.find(name)))
    editor.delete()
    return session.state_of(campaign), chart.value, told


@pytest.mark.parametrize("is_planned", [False, True])
def test_the_gm_is_told_and_the_job_has_no_goal(gm, is_planned):
    editor = with_a_job_to(gm, "Cinder")
    if is_planned:
        trip = next(each for each in editor.call.next if each.name == "Cinder")._replace(load=())
        editor.act(lambda state, call: with_trip_taken(state, call, trip), "Plan")
    state, chart, (told,) = delete(gm, "Cinder")
    assert "1 open job" in told and "1 prepared offer" in told
    assert ("1 planned voyage" in told) == is_planned
    (job,) = state.manifest(0).open_jobs
    assert (
        job_outlook(state, job, finish(state.outlook(0))) == "Its goal, Cinder, is not on the map"
    )
    assert "Relics goes to Cinder, which is not on the map." in problems_of(state)
    assert not chart.secret_names and mask_of(state)("Cinder") == "Cinder"


@pytest.mark.parametrize(("place", "is_told"), [("Anvil", True), ("Pilgrim", False)])
def test_the_gm_is_told_of_a_vessel_there_and_not_of_a_place_with_no_ties(gm, place, is_told):
    in_port(gm)
    _, _, told = delete(gm, place)
    assert ["has Rue at it" in each for each in told] == [True] * is_told


def test_a_hidden_place_stays_secret_under_each_name_that_it_had(gm):
    def renamed(chart, old, new):
        number = chart.find(old)
        place = chart.place[number].edit(name=new)
        return with_item(chart, MapSelection(MapLayer.PLACE, number), place)

    with_a_job_to(gm, "Bolthole", renamed(ember_reach(), HIDDEN, "Bolthole"))
    document = gm.session.workspace.target(gm.session.campaign.value.map, Chart)
    gm.session.edit(document, renamed(document.value, "Bolthole", "Lair"), "Rename")
    state, chart, _ = delete(gm, "Lair")
    seen = str(campaign_screen(state, 0)) + str(players_map(chart))
    assert "uncharted" in seen
    assert not [name for name in (HIDDEN, "Bolthole", "Lair") if name in seen]
