"""Nothing hidden reaches the players, by name or by effect."""

import random
from fractions import Fraction

import pytest

from shipyard.errors import InputError
from shipyard.files.save_any_document import save
from shipyard.maps.route_to_legs import retraced
from shipyard.players.voyages import players_copy, with_revealing_legs_secret
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import export_files
from shipyard.reports.text_output import as_text
from shipyard.reports.voyage_brief import brief
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import copied, inserted, split
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted, restarted, roll_undone
from shipyard.travel.voyage import Voyage
from tests.maps.charting import box, changed, chart, traced
from tests.travel.making import example, jump, rolled, voyage, with_leg

PLACES = {"Anvil": (0, 0), "Rim": (10, 0), "Rimward": (10, 8), "New Rim": (0, 8)}
AMBUSH = Leg(kind="combat", name="Ambush", rounds=4, fuel=1, secret=True)
SHIP = example("merchant")


def told(trip, on=None):
    return as_text(brief(players_copy(Plan(trip, SHIP), on).plan, None, explain=True))


def plainly(trip):
    return as_text(brief(Plan(trip, SHIP), None, explain=True))


def any_zone(dice, name, hidden):
    left, low = dice.randint(-2, 9), dice.randint(-2, 7)
    ground = {
        "terrain": dice.choice(["", "difficult"]),
        "weather": dice.choice(["", "storm", "fog"]),
    }
    right, high = left + dice.randint(1, 9) + 0.5, low + dice.randint(3, 9) + 0.5
    return box(left + 0.3, low + 0.3, right, high, name=name, hidden=hidden, **ground)


@pytest.mark.parametrize("seed", range(40))
def test_the_players_voyage_is_the_one_without_the_secrets_with_or_without_its_map(seed):
    dice = random.Random(seed)
    zones = [any_zone(dice, f"Zone {n}", dice.random() < 0.5) for n in range(4)]
    links = [{"from": "Anvil", "to": "Rim"}] if seed % 3 == 0 else []
    on = chart(PLACES, zone=zones, link=links)
    stops = dice.sample(sorted(PLACES), 4)
    trip = traced(on, stops)
    cut = dice.randrange(len(trip.leg))
    trip = inserted(split(trip, cut, Fraction(1, 3)), cut + 1, [AMBUSH])
    innocent = traced(on.edit(zone=[zone for zone in on.zone if not zone.hidden]), stops)
    for seen in (players_copy(Plan(trip, SHIP), each).plan for each in (on, None)):
        assert as_text(brief(seen, None, explain=True)) == plainly(innocent)


STORMY = chart(PLACES, zone=[box(3, -1, 6, 1, name="The Maw", weather="storm", hidden=True)])


def test_what_was_typed_for_a_hidden_zone_goes_with_it():
    trip = with_leg(traced(STORMY, ["Anvil", "Rim"]), 1, name="Horror", fuel=3, hours=99)
    assert told(trip, STORMY) == told(trip) == plainly(traced(chart(PLACES), ["Anvil", "Rim"]))


def test_a_zone_hidden_or_deleted_while_the_voyage_was_closed_stays_out():
    innocent = plainly(traced(chart(PLACES), ["Anvil", "Rim"]))
    known = changed(STORMY, "zone", 0, hidden=False)
    assert told(traced(known, ["Anvil", "Rim"]), STORMY) == innocent
    assert told(traced(STORMY, ["Anvil", "Rim"]), chart(PLACES)) == innocent
    assert "The Maw" in told(traced(STORMY, ["Anvil", "Rim"]), known)


def test_playing_a_leg_reveals_it_and_no_more():
    trip = traced(STORMY, ["Anvil", "Rim"])
    trip = inserted(inserted(trip, 2, [AMBUSH.edit(name="Mines")]), 0, [AMBUSH])
    assert "Ambush" not in told(trip, STORMY)
    later = told(rolled(trip, None, None, ship=SHIP), STORMY)
    assert "Ambush" in later and "Storm" not in later and "Mines" not in later
    last = told(rolled(trip, None, None, None, ship=SHIP), STORMY)
    assert "Storm" in last and "The Maw" not in last and "Mines" not in last


def test_a_hidden_name_is_masked_as_a_word_and_not_inside_another_name():
    on = changed(chart(PLACES), "place", 1, hidden=True, notes="Pirates")
    trip = traced(on, ["Anvil", "Rim", "Rimward", "New Rim"]).edit(name="Raid on the rim")
    for each in (on, None):
        seen = players_copy(Plan(trip, SHIP), each).plan.voyage
        assert [leg.name for leg in seen.leg] == [
            "To an uncharted place",
            "To Rimward",
            "To New Rim",
        ]
        assert seen.name == "Raid on the an uncharted place"
        assert "Rim" not in [waypoint.place for waypoint in seen.waypoint]


def test_a_secret_first_part_hands_its_navigation_to_the_rest():
    first = Leg(kind="hyperspace", distance="1 pc", verse={"base_hours": 9}, secret=True)
    rest = Leg(kind="hyperspace", distance="2 pc", continues=True)
    (seen,) = players_copy(Plan(Voyage(leg=[first, rest]), None), None).plan.voyage.leg
    assert (seen.verse, seen.continues, str(seen.distance)) == (first.verse, False, "2 pc")


def test_the_record_outlives_the_map_and_without_one_there_is_no_players_version(tmp_path):
    on = changed(STORMY, "place", 1, hidden=True)
    trip, out = traced(on, ["Anvil", "Rim"], Voyage(map="gone.map")), tmp_path / "out.txt"
    save(trip, tmp_path / "a.voyage")
    export_files([tmp_path / "a.voyage"], out, ExportOptions(players=True))
    assert [word for word in ("Rim", "Maw", "Storm") if word in out.read_text("utf-8")] == []
    save(trip.edit(hidden=None), tmp_path / "a.voyage")
    with pytest.raises(InputError, match=r"no players' version.*gone\.map"):
        export_files([tmp_path / "a.voyage"], out, ExportOptions(players=True))


PLAIN, HOP = chart(PLACES), ["Anvil", "Rim"]


def test_a_secret_hop_stays_secret_when_the_map_cuts_it():
    trip = with_leg(traced(PLAIN, ["Rimward", "Anvil", "Rim"]), 1, secret=True)
    on = changed(STORMY, "zone", 0, hidden=False)
    assert [leg.secret for leg in retraced(trip, on).leg][-3:] == [True] * 3
    assert "Maw" not in told(retraced(trip, on), on)


@pytest.mark.parametrize("typed", [{"hours": 100}, {"name": "Dash"}, {"weather": "light"}])
def test_what_was_typed_before_a_zone_was_hidden_there_does_not_outline_it(typed):
    trip = with_leg(traced(PLAIN, HOP), 0, **typed)
    assert told(retraced(trip, STORMY), STORMY) == plainly(trip)


def test_a_secret_part_of_a_known_hop_is_ordinary_ground():
    innocent = plainly(traced(PLAIN, HOP))
    assert told(with_leg(traced(STORMY, HOP), 1, secret=True), STORMY) == innocent
    halves = split(traced(PLAIN, HOP), 0, Fraction(1, 2))
    assert told(with_leg(halves, 1, secret=True, name="Mines", fuel=5), PLAIN) == innocent


def test_a_secret_detour_leaves_no_second_jump():
    trip = voyage(jump(), rule="usage_die")
    side_trip = Leg(kind="interplanetary", distance="1 AU", secret=True)
    assert told(interrupted(trip, side_trip, Fraction(1, 2))) == plainly(trip)


def test_setting_out_on_a_secret_leg_reveals_the_rest_of_it_until_that_is_undone():
    trip = Voyage(leg=[Leg(kind="hyperspace", distance="900 pc", secret=True)])
    stranded = rolled(trip, None, ship=SHIP)
    assert "has run dry" in told(stranded)
    assert roll_undone(stranded).leg == restarted(stranded).leg == trip.leg


def test_copies_of_legs_that_bear_something_hidden_are_secret():
    trip = with_revealing_legs_secret(traced(STORMY, [*HOP, "Rimward"]), None)
    assert [leg.secret for leg in copied(trip, range(4))] == [False, True, False, False]


def test_with_no_record_what_the_map_no_longer_has_is_kept_back():
    older = traced(STORMY, HOP).edit(hidden=None)
    moved = changed(
        changed(STORMY, "zone", 0, **box(30, 30, 40, 40, name="Gone")), "place", 1, name="X", x=50
    )
    assert [word for word in ("Maw", "Storm", "Rim") if word in told(older, moved)] == []


def test_a_base_or_a_craft_that_only_secret_legs_touch_is_left_out():
    trip = traced(PLAIN, [*HOP, "Rimward"], Voyage(craft=[{"name": "Skiff"}]))
    seen = players_copy(
        Plan(with_leg(trip, 0, secret=True, craft="Skiff"), SHIP), PLAIN
    ).plan.voyage
    assert ([each.place for each in seen.waypoint], seen.craft) == (["Rim", "Rimward"], ())


def test_a_name_that_a_visible_zone_shares_is_no_secret():
    twin = box(7, -1, 9, 1, name="The Maw", weather="fog")
    on = STORMY.edit(zone=[*STORMY.zone, twin])
    assert told(traced(on, HOP), on) == plainly(traced(chart(PLACES, zone=[twin]), HOP))
