import pytest

from shipyard.gui.voyage.play.add_leg_buttons import fight_question, refuelling_question
from shipyard.travel.enums import Pace, TankKind
from tests.travel.making import delta_v_left, left, rocket


@pytest.fixture
def flying(gm):
    """A new voyage for a rocket of 30 mps that has a stardrive, and 30 m³ for jumps."""
    gm.session.add(rocket(name="Jumper"))
    gm.new("voyage")
    return gm


def prices(gm, form):
    gm.qtbot.waitUntil(lambda: "…" not in form.fields["paces"].value)
    return form.fields["paces"].value.splitlines()


def test_each_pace_of_a_leg_is_shown_with_its_time_and_price_and_flies_as_shown(flying):
    gm = flying
    gm.add_leg("Interplanetary", origin="earth", destination="mars")
    leg = gm.side("Leg")
    fastest, _, thriftiest = prices(gm, leg)
    # 27 of 30 mps are nine tenths of 100 tons, at $800 a ton.
    assert fastest.startswith("Fastest: ") and fastest.endswith("27 mps, $72K")
    assert thriftiest.startswith("Thriftiest: 258 d 2") and "3.6 mps" in thriftiest
    gm.fill(leg, "pace", Pace.THRIFTIEST)
    assert gm.verdict.startswith("Arrives in 258 d 2")
    gm.session.undo()
    assert gm.verdict.startswith(f"Arrives in {fastest.split(': ')[1].split(',')[0]} with 3 mps")


def test_the_voyages_pace_is_that_of_each_leg_with_none_of_its_own(flying):
    gm = flying
    gm.add_leg("Interplanetary")
    about = gm.side("Voyage")
    assert "3 mps" in prices(gm, about)[1]
    gm.fill(about, "pace", Pace.STEADY)
    assert delta_v_left(gm.voyage_editor.plan) == [27]
    assert gm.side("Leg").fields["pace"].choices[0] == (None, "Steady, as usual")


def test_a_leg_to_the_moon_takes_its_distance_from_the_worlds(flying):
    flying.add_leg("Interplanetary", origin="earth", destination="moon")
    assert flying.voyage_editor.voyage.leg[0].distance is None
    assert flying.voyage_editor.plan.hours < 6 * 24


def test_a_stop_fills_the_tank_that_is_picked(flying):
    gm = flying
    gm.add_leg("Launch")
    gm.add_leg("Hyperspace", distance="10 pc")
    gm.add_leg("Stop to refuel")
    stop, editor = gm.side("Leg"), gm.voyage_editor

    def tanks():
        return float(delta_v_left(editor.plan)[-1]), float(left(editor.plan)[-1])

    assert tanks() == (30, 30) and stop.fields["price"].label == "$ a m³"
    gm.fill(stop, "price", 5)
    gm.fill(stop, "tank", TankKind.DELTA_V)
    assert tanks() == (30, 28.4) and stop.fields["price"].label == "$ a ton"
    assert editor.voyage.leg[-1].price is None
    gm.fill(stop, "refuel")
    gm.fill(stop, "add_fuel", 2)
    assert tanks() == (26.44, 28.4) and stop.fields["add_fuel"].label == "Add, mps"


def test_both_curves_follow_an_edit_to_the_hull(gm):
    gm.session.add(rocket(name="Jumper").edit(overrides={}))
    gm.new("voyage")
    gm.add_leg("Hyperspace")
    tops = [line.ys[0] for line in gm.plot.lines]
    gm.install("fuel tank", "front:1")
    assert (tops, [line.ys[0] for line in gm.plot.lines]) == ([0.3, 30], [0.45, 40])


def test_in_play_a_fight_burns_delta_v_and_fuel_goes_to_the_tank_that_is_needed(flying):
    gm = flying
    gm.add_leg("Interplanetary", pace=Pace.STEADY)
    gm.voyage_page.start_play()
    adding = gm.voyage_page.play.content.adding
    for addition, question, typed in (
        (refuelling_question, "Delta-V taken on, in mps", "2"),
        (fight_question, "The fight burns, in mps", "5"),
    ):
        gm.click(adding.buttons[addition])
        assert adding.question.text() == question
        gm.type(typed)
        gm.keys("Return")
    gm.click(gm.window.fight_page.content.back)
    plan = gm.voyage_editor.plan
    assert (delta_v_left(plan), left(plan)) == ([25, 27, 24], [30] * 3)


def test_a_new_leg_starts_at_the_world_where_the_ship_is(flying):
    flying.add_leg("Interplanetary", origin="earth", destination="mars")
    for kind in ("Stop to refuel", "Landing", "Launch", "Interplanetary"):
        flying.add_leg(kind)
    *_, down, up, onward = flying.voyage_editor.voyage.leg
    assert (down.title, up.title, onward.origin.name) == (
        "Land on Mars",
        "Launch from Mars",
        "Mars",
    )
