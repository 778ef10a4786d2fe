"""Nothing secret reaches the players' copy, by name or by effect."""

import random
import re

import pytest

from shipyard.campaign import basic_edits
from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import (
    ExportedCampaign,
    ExportedVoyage,
    ExportOptions,
)
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.players_screen import campaign_screen
from shipyard.reports.text_output import as_text
from shipyard.reports.voyage_brief import brief
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted
from shipyard.travel.plan import Plan
from shipyard.workspace.campaign_voyage_documents import VoyageInCampaign
from tests.campaign.making import Game
from tests.maps.charting import box, changed, chart, traced
from tests.travel.making import example, voyage

SECRET = "Zyzzyva"
OPEN = chart({"A": (0, 0), "B": (4, 0), "C": (8, 3), "D": (8, 9)})


def game_of(seed, has_secrets):
    """The same campaign and the same play. Its secrets all lie in what has not happened."""
    dice, notes = random.Random(seed), f"{SECRET} lurks" if has_secrets else ""
    on = OPEN
    if has_secrets:
        zone = box(6, 4, 10, 7, name=f"{SECRET} cloud", weather="storm", hidden=True)
        lair = {"name": f"{SECRET} lair", "x": 1, "y": 5, "hidden": True}
        on = changed(OPEN, "place", 1, notes=notes).edit(zone=[zone])
        on = on.edit(place=[*on.place, lair])
    fuel = voyage(capacity=40, count=dice.choice(["real", "simple"]), margin=10)
    trips = [traced(on, route, fuel.edit(notes=notes)) for route in ("AB", "BCD", "DCA")]
    ambush = Leg(kind="combat", name=f"{SECRET} strikes", fuel=3, hours=50, money=-999, secret=True)
    legs_played, where = dice.randint(0, 1), dice.randint(0, 1)
    if has_secrets:
        trips[1] = inserted(trips[1], max(legs_played, where), [ambush])
    ship = example("merchant").edit(notes=notes)
    game = Game(*trips, ship=ship, chart=on, notes=notes, vessel={"notes": notes})
    for step in range(2 + legs_played):
        if dice.random() < 0.7:
            game.enter(text="A quiet day", notes=notes, money=dice.randint(-50, 50))
        if dice.random() < 0.5 and has_secrets:
            game.enter(notes=notes)
        if dice.random() < 0.5:
            game.enter(job={"to": "D", "fee": 700, "tons": 5})
        if step <= legs_played:
            game.roll(step, None)
    return game


def for_players(item, suffix):
    return finish(exporting([item], suffix, ExportOptions(players=True))).decode()


def all_that_players_get(game):
    screen = campaign_screen(game.state, 0)
    later = VoyageInCampaign(game.document, game.state, 0, 2)
    trip = ExportedVoyage(Plan(later.voyage, later.trip.plan.ship), game.map.value)
    return [
        screen._replace(plan=None),
        as_text(brief(screen.plan, None)),
        *(for_players(ExportedCampaign.of(game.state), each) for each in (".md", ".csv", ".html")),
        for_players(trip, ".txt"),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_the_players_get_what_a_campaign_without_the_secrets_gives(seed):
    secretive, plain = game_of(seed, True), game_of(seed, False)
    assert secretive.state.balance != plain.state.balance
    seen = all_that_players_get(secretive)
    assert seen == all_that_players_get(plain)
    assert SECRET not in repr([seen, campaign_screen(secretive.state, 0).plan.voyage])


def test_a_hidden_place_is_masked_wherever_the_past_names_it():
    on = changed(OPEN, "place", 1, name=SECRET, hidden=True)
    game = Game(traced(on, ["A", SECRET]), ship=example("merchant"), chart=on)
    game.enter(job={"to": SECRET, "fee": 5}, text=f"A rumour of {SECRET.lower()}")
    game.play(0)
    game.enter(refuel=True)
    screen, logbook = campaign_screen(game.state, 0), ExportedCampaign.of(game.state)
    assert screen.where == "At an uncharted place"
    assert SECRET in finish(exporting([logbook], ".md", ExportOptions())).decode()
    said = repr([screen, for_players(logbook, ".md"), for_players(logbook, ".csv")])
    assert SECRET.lower() not in said.lower()


def test_a_vessel_of_the_gms_reaches_the_players_only_under_the_name_that_it_is_given():
    on = OPEN.edit(place=[*OPEN.place, {"name": "Lair", "x": 1, "y": 5, "hidden": True}])
    pirate = {"name": SECRET, "side": "gm", "place": "Lair"}
    keys = {"ship": example("merchant"), "chart": on, "vessel": {"place": "A"}}
    game, plain = Game(others=[pirate], **keys), Game(**keys)
    game.next_voyage(1, lambda trip: traced(on, ["Lair", "B"], trip))
    game.play(0, index=1)
    game.enter(1, text="Lies in wait", money=5)
    assert campaign_screen(game.state, 1) == campaign_screen(plain.state, 0)
    assert for_players(ExportedCampaign.of(game.state), ".md") == for_players(
        ExportedCampaign.of(plain.state), ".md"
    )
    game.apply(
        basic_edits.with_vessel(game.campaign, 1, lambda it: it.edit(shown_as="A grey ship"))
    )
    assert campaign_screen(game.state, 0).others == ()
    game.wait(30)
    game.enter(text=f"{SECRET} hails")
    screen = campaign_screen(game.state, 1)
    assert (screen.others, screen.log[0][1]) == ((((4, 0), "A grey ship"),), "A grey ship hails.")


def test_a_hidden_place_stays_masked_under_its_old_name_and_as_a_vessels():
    on = changed(OPEN, "place", 1, name=SECRET, hidden=True)
    game = Game(
        traced(on, ["A", SECRET]),
        ship=example("merchant"),
        chart=on,
        vessel={"name": f"Pride of {SECRET}"},
    )
    game.play(0)
    game.enter(text=f"We leave {SECRET} behind")
    game.set(game.map, changed(on, "place", 1, name="Lair"))
    logbook = ExportedCampaign.of(game.state).for_players()
    said = repr(
        [
            campaign_screen(game.state, 0),
            logbook.journal,
            logbook.recap[:5],
            logbook.recap.plans[0].voyage,
        ]
    )
    assert re.findall(rf".{{40}}(?:{SECRET}|Lair)", said) == []


def test_an_entry_that_is_dated_next_year_is_not_shown():
    game = Game(entries=[{"vessel": "Marigold", "date": "2188-03-04", "text": SECRET, "money": 5}])
    assert SECRET not in repr(campaign_screen(game.state, 0)) + for_players(
        ExportedCampaign.of(game.state), ".md"
    )
