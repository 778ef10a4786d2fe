"""The card of what players ask, checked against the voyages that `shipyard plan` gives."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shipyard.base_model import REFUSALS, explain
from shipyard.cli import main
from shipyard.files.read_ships import open_ship
from shipyard.files.toml_writing import to_plain
from shipyard.pausable_work import finish
from shipyard.reports.card_journeys import NEAR_A_PLANET
from shipyard.reports.question_card import card_report, question_card
from shipyard.reports.text_output import as_text
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from shipyard.ships.usual_trips import MOST_TRIPS, UsualTrip
from shipyard.travel.game_presets import GAMES, TRAVELLER, USUAL_GAME
from shipyard.travel.trial_voyages import trips_of, with_trip
from shipyard.units import duration
from tests.reports.test_paper import texts
from tests.strategies import EXAMPLE_SHIPS, designs, example, ship

WALKER = ship(["control_room"], ["reactor_fusion"], ["robot_leg", "robot_leg"], sm=5)
SAIL = ship(["control_room", "habitat"], ["lightsail"])
JET = ship(["control_room"], ["fuel_tank"], ["jet_engine"], features=["winged"], sm=5)


def answers(design, game=USUAL_GAME, scale=DECADE):
    card = finish(question_card(design, game, scale))
    return {row.question: row.answers for table in card.tables for row in table.rows}


def text(design, question, **keys):
    return answers(design, **keys)[question][0].text


def typed_legs():
    for name in ("Earth", "Moon", "Mars"):
        for column, kind in enumerate(("launch", "landing")):
            yield name, column, f'kind = "{kind}"\nworld = "{name}"'
    for column, pace in enumerate(("fastest", "thriftiest")):
        for name, goal in (("the Moon", "moon"), ("Mars", "mars"), ("Jupiter", "jupiter")):
            leg = f'kind = "interplanetary"\norigin = "earth"\ndestination = "{goal}"'
            yield f"Earth to {name}", column, f'{leg}\npace = "{pace}"'
        yield "10 pc by jump", column, f'kind = "hyperspace"\ndistance = "10 pc"\npace = "{pace}"'


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_each_answer_is_what_the_command_plans(path, tmp_path, capsys):
    trips = ["Moon", "Mars", "Jupiter", "10 pc by jump"]
    card = answers(open_ship(path).edit(trips=trips))
    file = tmp_path / "trial.voyage"
    for question, column, leg in typed_legs():
        head = f"format = 3\nship = {json.dumps(str(path))}\n[conventions]\nslow_going = true"
        file.write_text(f"{head}\n[[leg]]\n{leg}\n", "utf-8")
        main(["plan", str(file), "--json"])
        planned = json.loads(capsys.readouterr().out)
        row = card.get(question) or card["Any world"]
        answer = row[min(column, len(row) - 1)]
        if planned["stranded_leg"] or planned["blocked_leg"]:
            assert answer.text == "No" and answer.why_not
        elif " to " in question or "pc" in question:
            assert answer.text == duration(planned["legs"][0]["hours"])
        else:
            assert answer.text == "Yes"
        if answer.detail.endswith("mps"):
            main(["stats", str(path), "--json"])
            full = json.loads(capsys.readouterr().out)["total_delta_v_mps"]
            spent = float(answer.detail.removesuffix(" mps").replace(",", ""))
            assert spent == pytest.approx(full - planned["legs"][0]["delta_v_left"], abs=0.006)


def test_a_rocket_with_a_stardrive_has_two_fuels():
    courier = example("curlew-courier")
    assert {key: row[0].text for key, row in list(answers(courier).items())[:10]} == {
        "A fill of fuel": "$400,000",
        "A fill of jump fuel": "$50,000",
        "Each month": "$633,720",
        "· Loan": "$509,803",
        "· Wages": "$36,000",
        "· Upkeep": "$87,917",
        "Rocket fuel": "5 h 28 min of full thrust",  # 180 mps at 1.5G
        "Jump fuel": "454.5 pc",  # 50 m³ at 0.11 a parsec
        "Power plant": "600 years",
        "Food": "30 days",
    }


def test_the_jump_fuel_lasts_just_as_far_as_the_card_says():
    merchant = example("merchant").edit(trips=["62.5 pc", "66 pc"])  # the reserve is a twentieth
    card = answers(merchant)
    assert card["Travel fuel"][0].text == "62.5 pc"
    assert "= 10 m³" in " ".join(card["62.5 pc by jump"][0].working)
    assert card["66 pc by jump"][0].why_not == "it needs 10.56 m³, and full tanks hold 10 m³"


def test_the_card_follows_the_game_and_names_it():
    merchant = example("merchant")
    assert text(merchant, "1 pc by jump") == "1 d"
    assert text(merchant, "1 pc by jump", game=TRAVELLER) == "7 d"
    assert "Rules: Traveller." in finish(question_card(merchant, TRAVELLER)).assumptions


@pytest.mark.parametrize(
    ("design", "question", "reason"),
    [
        (example("dray-tug"), "Moon", "0.0005G of thrust is too little for the Moon's 0.165G"),
        (example("heron-launcher"), "Earth to Jupiter", "needs 14.92 mps, and it has 6.48"),
        (example("lantern-station"), "Any world", "no working space drive"),
        (SAIL, "Mars", "a sail cannot lift it"),
        (JET.edit(trips=["30,000 mi"]), "30,000 mi by air", "and full tanks hold 20 m³"),
        (ship(rear=["chemical_rocket", "fuel_tank"]), "Earth", "it needs 5.56 mps, and full"),
        (SAIL.edit(trips=["Vulcan"]), "Earth to Vulcan", "unknown world 'vulcan'"),
    ],
)
def test_it_says_why_not(design, question, reason):
    assert reason in answers(design)[question][0].why_not


def test_damage_counts_and_the_trips_stay():
    hit = example("merchant").edit(damage={"systems": {"rear core": "destroyed"}})
    assert "needs 1 Power Point" in answers(hit)["Earth to Mars"][0].why_not
    assert "damage" in finish(question_card(hit)).assumptions


def test_the_usual_trips_suit_the_ship():
    def usual(design, game=USUAL_GAME):
        return [str(trip) for trip in trips_of(design, game)]

    planets = ["Earth to the Moon", "Earth to Mars", "Earth to Jupiter"]
    assert usual(SAIL) == planets
    assert usual(WALKER) == ["10 mi on land", "100 mi on land"]
    assert usual(JET) == ["100 mi by air", "1,000 mi by air"]
    assert usual(example("lantern-station")) == []
    assert usual(example("curlew-courier"), TRAVELLER) == [*planets, "1 pc by jump", "2 pc by jump"]
    assert text(WALKER.edit(trips=["40 mi"]), "40 mi on land") == "2 h"


def test_food_and_life_support():
    merchant = example("merchant")
    assert text(merchant.edit(food_days=90), "Food") == "90 days"
    assert text(merchant.edit(travel={"food_tons": 2}), "Food") == "200 days"  # for five
    assert text(example("petrel-shuttle"), "Life support") == "24 hours"


@pytest.mark.parametrize(
    ("typed", "question", "fuel"),
    [
        ("1000000 km", "1,000,000 km between planets", "0.000334"),
        ("Dock: 20000 km in space", "Dock: 20,000 km in orbit", "0.2"),
        ("1000000 km in orbit", "1,000,000 km in orbit", "10"),
        ("Moon", "Earth to the Moon", "3.844"),
    ],
)
def test_a_trip_names_its_kind_of_leg_and_keeps_a_games_fuel_in_the_working(typed, question, fuel):
    (answer,) = answers(example("merchant").edit(trips=[typed]))[question]
    assert f"= {fuel} m³" in " ".join(answer.working) and not answer.detail
    assert (NEAR_A_PLANET in answer.working) == ("planets" not in question)


def test_a_trip_that_outlasts_a_supply_is_marked(qapp):
    boat = ship(["control_room"], ["mhd_turbine"], ["standard_reactionless_engine"] * 2, sm=6)
    reason = "too long for its power (12 hours) and life support (24 hours)"
    assert answers(boat)["Earth to Mars"][0].why_not == reason
    assert not answers(boat)["Earth to the Moon"][0].why_not
    assert reason in texts(boat, card=True)[-1]
    assert re.search("Earth to Mars .*, too long", as_text(finish(card_report(boat))))


def test_more_food_makes_a_long_trip_possible():
    merchant = example("merchant").edit(trips=["30 pc", "31 pc"])  # at a parsec a day
    assert not answers(merchant)["30 pc by jump"][0].why_not
    assert answers(merchant)["31 pc by jump"][0].why_not == "too long for its food (30 days)"
    assert not answers(merchant.edit(food_days=31))["31 pc by jump"][0].why_not


def test_no_pace_has_an_empty_column():
    assert finish(question_card(example("merchant"))).tables[-1].columns == ("At any pace",)
    fastest, thriftiest = answers(example("curlew-courier"))["1 pc by jump"]
    assert fastest == thriftiest


def test_metric():
    card = answers(example("petrel-shuttle"), scale=DisplayUnits(metric=True))
    assert card["Earth"][0].detail == "8.95 km/s"


@settings(max_examples=30)
@given(designs(), st.sampled_from(GAMES))
def test_any_design_has_a_card_with_a_working_or_a_reason_for_each_answer(design, game):
    assert all(each.working or each.why_not for r in answers(design, game).values() for each in r)
    assert "unconfirmed" not in as_text(finish(card_report(design, game)))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("mars", "Earth to Mars"),
        ("The Moon TO titan", "The Moon to Titan"),
        ("Road to ruin: a: 1200km  On Land", "Road to ruin: a: 1,200 km on land"),
        ("Home:1/3 parsecs", "Home: 1/3 pc"),
    ],
)
def test_a_trip_is_one_line_that_reads_back(typed, stored):
    trip = UsualTrip.model_validate(typed)
    assert to_plain(trip) == stored
    assert UsualTrip.model_validate(stored) == trip


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Mars to Mars", "starts and ends at Mars"),
        ("Marz", "did you mean 'mars'"),
        ("12", "needs a number and a unit"),
        ("0 pc", "more than 0"),
        ("1e12 pc", "too far"),
        ("Home:", "name two worlds or a distance"),
    ],
)
def test_a_trip_that_cannot_be_made_is_refused(typed, cause):
    with pytest.raises(REFUSALS) as refusal:
        with_trip(SAIL, USUAL_GAME, 0, typed)
    assert cause in explain(refusal.value)


def test_a_card_has_a_limit_of_trips():
    with pytest.raises(REFUSALS, match="remove one first"):
        with_trip(SAIL.edit(trips=["1 AU"] * MOST_TRIPS), USUAL_GAME, MOST_TRIPS, "2 AU")
