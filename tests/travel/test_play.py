import random
from fractions import Fraction as F

import pytest
from pytest import approx

from shipyard.base_model import REFUSALS
from shipyard.dice import acing, dice
from shipyard.files.save_any_document import save
from shipyard.files.voyages import read_voyage
from shipyard.reports.voyage_verdict import verdict
from shipyard.ships.design import Damage
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import copied, inserted, pasted, removed, split
from shipyard.travel.navigation.savage_worlds_roll import ACE, DECK, JOKER
from shipyard.travel.plan import Plan
from shipyard.travel.play import (
    attempt,
    cured,
    interrupted,
    maintenance,
    played_out,
    refuelling,
    restarted,
    roll_undone,
)
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import REFUEL, jump, left, leg, rolled, ship, voyage, with_leg

EASY = jump(data="day", aid="navcomputer")  # 84 hours, DC 5
MISHAP = (4, 1)  # the hazard die and the check
ON_TIME = (1, 6)
VERSE = leg("hyperspace", "10 pc", verse={"base_hours": 100})
CRITICAL = (5, 1, 1)  # no variation, and two 1s
FIGHT = Leg(kind="combat", rounds=4)


def now(trip):
    return PreparedVoyage(trip, None).now


def test_typed_faces():
    assert [dice(12).read(" 7 "), acing(6, 24).read("31"), DECK.read("q")] == [7, 31, 12]
    assert [DECK.read(card) for card in ("J", "joker", "10")] == [11, JOKER, 10]
    for die, typed in ((dice(12), "13"), (dice(12), ""), (acing(6, 24), "12"), (DECK, "1")):
        with pytest.raises(REFUSALS, match="Type"):
            die.read(typed)


@pytest.mark.parametrize(
    ("faces", "hours"),
    [
        ((1, 5), 84),
        ((1, 10, 7), 77),
        ((1, 15, 20), 64),
        ((1, 2, 5), 99),
        ((*MISHAP, 7), 84),
        ((*MISHAP, 11, 9), 93),
        ((*MISHAP, 17), 168),
        ((*MISHAP, 1, *ON_TIME), 84),
    ],
)
def test_astrogation_results_change_the_time_and_not_the_fuel(faces, hours):
    planned = Plan(rolled(voyage(EASY), *faces), None)
    assert planned.rows[0].played and planned.hours == approx(hours)
    assert left(planned) == [F("9.44")]


@pytest.mark.parametrize(
    ("faces", "hours"),
    [
        ((1, 3, 2), 96 * 1.5),
        ((10, 1, 5), 105),
        ((5, 13, 2), 80),
        ((5, 99, 2), 50),
        ((*CRITICAL, 7, 5, 1), 200),
        ((*CRITICAL, ACE, 5, 1), 300),
    ],
)
def test_verse_results(faces, hours):
    assert rolled(voyage(VERSE), *faces).log[-1].hours == approx(hours)


def test_an_ace_empties_the_tanks_on_arrival():
    trip = rolled(split(voyage(VERSE), 0, F(1, 2)), *CRITICAL, ACE, 5, 1)
    assert now(trip).tanks[0].fuel > 0
    assert now(rolled(trip, None)).tanks[0].fuel == 0


def test_lost_confidence_lasts_until_a_success_or_a_raise():
    shaken, rattled = (rolled(voyage(*[VERSE] * 3), *CRITICAL, card, 1, 2) for card in (5, 12))
    assert now(rolled(shaken, 5, 5, 1)).conditions == {"shaken"}
    assert not now(rolled(shaken, 5, 6, 1)).conditions
    assert now(rolled(rattled, 5, 6, 1)).conditions == {"rattled"}
    assert not now(rolled(rattled, 5, 10, 1)).conditions


def test_an_overload_worsens_the_odds_until_it_is_cured():
    trip = rolled(voyage(EASY, EASY), *MISHAP, 7)
    mended = rolled(inserted(trip, 1, [Leg(kind="stop", maintenance=True)]), None)
    bad, good, also_good = (
        forecast(PreparedVoyage(each, None)).arrive
        for each in (trip, mended, cured(trip, "overload"))
    )
    assert bad < good == also_good


def test_a_failed_hyperdrive_never_leaves():
    trip = rolled(voyage(EASY), *MISHAP, 20)
    assert trip.played == 0 and Plan(trip, None).blocked_leg == 1
    assert rolled(cured(trip, "drive_failure"), *ON_TIME).played == 1


@pytest.mark.parametrize("cuts", [(), (F(1, 4),), (F(1, 2),), (F(3, 4), F(1, 3)), (F(9, 10),)])
def test_a_collision_stops_halfway_however_the_leg_is_split(cuts):
    def collided(trip, *faces):
        trip = rolled(trip, *MISHAP, 19)
        while "collision" not in now(trip).conditions:
            trip = rolled(trip, *(faces if attempt(PreparedVoyage(trip, None)).wanted else [None]))
        return trip

    start = voyage(EASY, EASY)
    for cut in cuts:
        start = split(start, 0, cut)
    trip = collided(start)
    assert sum(entry.hours for entry in trip.log) == approx(42)
    assert now(trip).tanks[0].fuel == F("10.5") - F("0.28")
    assert attempt(PreparedVoyage(trip, None)).wanted.name == "Hazard"
    assert Plan(trip, None).hours == approx(168) and left(Plan(trip, None))[-1] == F("8.88")
    assert restarted(trip) == start
    on_the_die = collided(start.edit(fuel={"rule": "usage_die"}), 1)
    assert now(on_the_die).tanks[0].fuel == 10


def test_a_joker_strands_the_ship_until_it_is_repaired():
    trip = rolled(voyage(VERSE), *CRITICAL, JOKER)
    assert [str(each.distance) for each in trip.leg] == ["5 pc", "5 pc"]
    assert Plan(trip, None).blocked_leg == 2
    assert Plan(cured(trip, "joker"), None).hours == approx(100)


def test_undoing_every_roll_retraces_every_step():
    history = [voyage(EASY, leg("hyperspace", "90 pc")).edit(playing=True)]
    for face in (*MISHAP, 1, *MISHAP, 19, *ON_TIME, None):
        history.append(rolled(history[-1], face))
    assert len(history[-1].leg) == 4
    assert [roll_undone(each) for each in history[1:]] == history[:-1]


def test_running_dry_then_refuelling_finishes_the_leg():
    trip = rolled(voyage(leg("hyperspace", "100 pc")), None)
    trip = rolled(interrupted(trip, Leg(**REFUEL), F(0)), None, None)
    assert left(Plan(trip, None)) == approx([0, 10, 4.5])
    assert [each.kind for each in restarted(trip).leg] == ["hyperspace", "stop"]


def test_undo_leaves_other_legs_alone_when_the_rest_of_a_cut_leg_is_gone():
    trip = rolled(voyage(leg("hyperspace", "100 pc"), leg("hyperspace", "3 pc")), None)
    assert str(roll_undone(removed(trip, [1])).leg[-1].distance) == "3 pc"


def test_a_fight_put_into_a_jump_shares_its_rolls():
    trip = interrupted(voyage(EASY, rule="usage_die"), FIGHT, F(1, 4))
    trip = rolled(trip, *MISHAP, 17, None)
    assert "dropping on 6" in attempt(PreparedVoyage(trip, None)).wanted.name
    assert [entry.hours for entry in rolled(trip, 12).log] == approx([42, 0, 126])


@pytest.mark.parametrize(
    "detour", [leg("orbital", "10 km", hours=1), leg("hyperspace", "1 pc", hours=1)]
)
def test_a_detour_leaves_the_jump_its_time(detour):
    planned = Plan(interrupted(voyage(EASY), Leg(**detour), F(1, 2)), None)
    assert planned.last is None and planned.hours == approx(85)


def test_played_legs_are_frozen():
    trip = rolled(voyage(EASY, EASY), *ON_TIME, 1)
    with pytest.raises(REFUSALS, match="has been played"):
        with_leg(trip, 0, terrain="easy")
    assert trip.rolls and not with_leg(trip, 1, terrain="easy").rolls


def test_a_destroyed_tank_loses_its_share_of_what_is_left():
    whole = ship(["stardrive", "fuel_tank", "reactor_fusion"])
    trip = voyage(leg("hyperspace", "25 pc"), leg("hyperspace", "25 pc"), reserve=0)
    trip = rolled(trip, None, ship=whole)
    holed = whole.edit(damage=Damage(systems={"rear 2": "destroyed"}))
    assert left(Plan(trip, holed)) == [16, 4]


def test_mending_an_engine_does_not_fill_the_tanks():
    whole = ship(["fusion_torch", "fuel_tank"])
    broken = whole.edit(damage=Damage(systems={"rear 1": "disabled"}))
    trip = voyage(leg("interplanetary", "1 AU"), {"kind": "stop"}, rule="delta_v")
    trip = rolled(trip, None, ship=whole)
    before = PreparedVoyage(trip, whole).now
    assert PreparedVoyage(rolled(trip, None, ship=broken), whole).now == before


def test_a_saved_voyage_resumes_exactly(tmp_path):
    trip = rolled(voyage(EASY, VERSE, count="simple"), *MISHAP, 19, 2)
    save(trip, tmp_path / "half.voyage")
    opened = read_voyage(tmp_path / "half.voyage")
    assert opened == trip and rolled(opened, 6) == rolled(trip, 6)
    assert restarted(opened) == voyage(EASY, VERSE, count="simple")


GIG = {"name": "Gig", "rule": "none"}


def test_a_mishaps_condition_stays_with_the_craft_that_met_it():
    by_gig = jump() | {"craft": "Gig"}
    trip = rolled(voyage(by_gig, jump(), craft=[GIG], rule="none"), 1, 1, 20)
    assert now(trip).every_condition == [(1, "drive_failure")]
    assert "Gig: Failed hyperdrive" in trip.log[-1].text
    assert Plan(trip, None).blocked_leg == 1
    assert Plan(trip.edit(leg=trip.leg[1:]), None).blocked_leg is None
    assert Plan(cured(trip, "drive_failure", 1), None).blocked_leg is None
    assert Plan(trip.edit(leg=[maintenance(trip.leg[0]), *trip.leg]), None).blocked_leg is None


def test_a_joker_cripples_only_its_craft_and_a_navigators_nerves_go_with_any():
    flight = leg("interplanetary", "1 AU", verse={"base_hours": 10})
    trip = voyage(flight | {"craft": "Gig"}, flight, craft=[GIG], rule="none")
    assert now(rolled(trip, 5, 1, 1, 15)).every_condition == [(1, "joker")]
    shaken = rolled(trip, 5, 1, 1, 5, 2, 2)
    assert attempt(PreparedVoyage(rolled(shaken, 5), None)).wanted.name == "Navigation at -2"


@pytest.mark.parametrize("rule", ["starflight", "usage_die"])
def test_a_stranding_that_has_happened_is_told_as_a_fact(rule):
    trip = voyage(leg("interplanetary", "500 AU"), rule=rule)
    assert "has run dry" not in verdict(Plan(trip, None))
    stranded = played_out(trip, None, random.Random(1))
    planned = Plan(stranded, None)
    assert planned.stranded_leg == 2
    assert (
        verdict(planned)
        == "Vehicle has run dry before leg 2 (Interplanetary), and is adrift in space."
    )
    rescued = Plan(interrupted(stranded, refuelling(trip.leg[0]), 0), None)
    assert "has run dry" not in verdict(rescued)


def test_running_dry_in_a_last_combat_is_no_arrival():
    trip = voyage(leg("hyperspace", "1 pc"), {"kind": "combat", "fuel": 100})
    planned = Plan(played_out(trip, None, random.Random(1)), None)
    assert (planned.stranded_leg, forecast(planned.prepared).arrive) == (2, 0)
    assert "has run dry on leg 2" in verdict(planned)


def test_a_copied_part_sets_out_for_itself_and_keeps_its_craft_in_any_spelling():
    trip = voyage(
        jump() | {"craft": "gig"}, leg("hyperspace", continues=True, craft="gig"), craft=[GIG]
    )
    copy = pasted(trip, 2, copied(trip, [1])).leg[2]
    assert (copy.continues, copy.astrogation, copy.craft) == (False, trip.leg[0].astrogation, "gig")
    assert pasted(voyage(), 0, [copy]).leg[0].craft == ""
