from fractions import Fraction

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent

from shipyard.paths import EXAMPLES
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.fuel.no_fuel import NoFuel
from shipyard.travel.fuel.usage_die import UsageDie
from shipyard.travel.navigation.astrogation import Astrogation
from tests.gui.driver import LEFT, PLAIN, laid_out


def cell(gm, row, column):
    laid_out()
    return gm.route.table.visualRect(gm.route.table.legs.index(row, column))


def names(gm):
    return [leg.name.split()[0] for leg in gm.voyage_editor.voyage.leg]


def test_legs_are_typed_duplicated_reordered_deleted_and_undone(gm):
    table, start = gm.route.table, gm.voyage_editor.voyage
    gm.click(table.viewport(), cell(gm, 0, 1).center())
    gm.type("1200")
    gm.keys("Return")
    assert str(gm.voyage_editor.voyage.leg[0].distance) == "1,200 km"
    gm.keys("Ctrl+D", "Alt+Down")
    assert names(gm)[:4] == ["Over", "Through", "Over", "Climb"]
    data = table.legs.mimeData([])
    table.dropEvent(
        QDropEvent(
            QPointF(cell(gm, 0, 0).topLeft()) + QPointF(4, 2),
            Qt.DropAction.MoveAction,
            data,
            LEFT,
            PLAIN,
        )
    )
    assert names(gm)[:3] == ["Over", "Over", "Through"]
    gm.keys("Del")
    assert len(names(gm)) == len(start.leg)
    gm.keys(*["Ctrl+Z"] * 5)
    assert gm.voyage_editor.voyage == start


def test_a_bad_distance_is_refused_with_its_cause(gm):
    gm.click(gm.route.table.viewport(), cell(gm, 0, 1).center())
    gm.type("3 furlongs")
    gm.keys("Return")
    assert "unknown unit 'furlongs'" in gm.route.advice.refusal.text()
    assert not gm.session.voyage.modified


def test_the_plot_and_the_table_follow_each_other(gm):
    plot = gm.plot
    gm.click(gm.route.table.viewport(), cell(gm, 2, 0).center())
    assert plot.selected == [2]
    at = plot.frames[0].point(4.5, 5)
    gm.move(plot.viewport(), at)
    assert plot.pointer[1].startswith("Jump to Tessaly  ·  5.")
    gm.click(plot.viewport(), at)
    assert gm.route.table.currentIndex().row() == 4
    gm.pick(gm.route.plots.axis, "time")
    assert (plot.curves.unit, round(plot.curves.edges[-1])) == ("days", 50)


def test_a_failing_voyage_offers_fixes_that_work(gm):
    gm.voyage_editor.select([6])
    gm.fill(gm.side("Leg"), "distance", "30 pc")
    gm.settle()
    assert "runs dry" in gm.verdict and "drops out of hyperspace" in gm.verdict
    assert any(mark.text == "Runs dry" for mark in gm.plot.marks)
    offered = [fix.label for fix in gm.voyage_editor.fixes]
    assert len(offered) >= 2
    for index in range(len(offered)):
        gm.click(gm.route.advice.fix_buttons[index])
        assert gm.verdict.startswith("Arrives")
        gm.session.undo()
        gm.settle()


def test_rules_switch_on_the_same_voyage_and_show_only_their_fields(gm):
    fuel = gm.side("Fuel")
    assert "efficiency" in fuel.inputs and "unit" not in fuel.inputs
    gm.fill(fuel, "rule", UsageDie)
    assert "efficiency" not in fuel.inputs
    gm.fill(fuel, "unit", "4 AU")
    assert gm.voyage_editor.odds is None and gm.curve[0] == 12  # the edit did not wait for the odds
    gm.settle()
    assert gm.plot.fans and "Chance of arriving" in gm.verdict
    for rule in (DeltaV, NoFuel):
        gm.fill(fuel, "rule", rule)
        assert gm.verdict == "Arrives in 49 d 17 h."


def test_a_rover_and_overlays_get_their_own_curves(gm):
    gm.fill(gm.side("Fuel"), "add")
    gm.add_leg("Land", craft="Rover", terrain="sand")
    gm.fill(gm.side("Odds"), "engine:30")
    assert [line.name for line in gm.plot.lines] == [
        "Merchant",
        "Rover (share of its tank)",
        "30% efficiency",
    ]
    assert gm.voyage_editor.plan.rows[-1].fuel_left == 80


def test_every_field_of_every_kind_of_leg_takes_an_edit(gm):
    form = gm.side("Leg")
    gm.add_leg("Interplanetary", origin="earth", destination="mars", hohmann=True)
    assert round(gm.voyage_editor.plan.rows[-1].hours / 24) == 259
    gm.add_leg("Landing", world="another")
    gm.fill(form, "world.gravity", 3)
    gm.fill(form, "allow_anyway")
    gm.add_leg(
        "Hyperspace",
        navigation=Astrogation,
        weather="calm 70, severe 30",
        chances="calm 1, storm 3",
    )
    gm.fill(form, "astrogation.to", "wild")
    gm.fill(form, "astrogation.rush_rounds", 2)
    gm.fill(form, "astrogation.extra_minutes", 2)
    assert "not both" in form.error.text()
    gm.add_leg("Fight", rounds=6, fuel="0,5", notes="Pirates")
    assert (
        gm.voyage_editor.voyage.leg[-1].fuel == Fraction(1, 2)
        and gm.voyage_editor.voyage.leg[-1].notes == "Pirates"
    )


def test_a_capacity_in_cubic_metres_never_becomes_delta_v(gm):
    gm.fill(gm.side("Fuel"), "capacity", "40")
    gm.window.file_commands.open([EXAMPLES / "heron-launcher.ship"])
    heron = gm.session.front
    gm.turn_to("Salt run")
    gm.pick(gm.voyage_page.flown_by.ship, heron.link)
    rule = gm.voyage_editor.plan.rules[0]
    assert (rule.craft.name, rule.amount(rule.capacity)) == (heron.title, "6.48 mps")
    gm.fill(gm.side("Fuel"), "rule", None)
    rule = gm.voyage_editor.plan.rules[0]
    assert (
        rule.unit == "mps"
        and rule.capacity == sum(stage.delta_v for stage in rule.craft.stages) != 40
    )


def test_a_leg_between_two_planets_is_named_and_measured_by_them_unless_typed(gm):
    def cells():
        index = gm.route.table.legs.index
        return [index(gm.voyage_editor.selection[0], column).data() for column in (0, 1)]

    gm.add_leg("Interplanetary", origin="earth", destination="mars")
    assert cells() == ["Earth to Mars", "0.524 AU"]
    gm.add_leg(
        "Interplanetary", name="Ore run", origin="earth", destination="mars", distance="2 AU"
    )
    assert cells() == ["Ore run", "2 AU"]


def test_legs_are_copied_and_pasted_within_a_voyage_and_into_another(gm):
    legs = gm.voyage_editor.voyage.leg
    gm.route.table.setFocus()
    gm.voyage_editor.select([0, 1])
    gm.keys("Ctrl+C", "Ctrl+V")
    assert gm.voyage_editor.voyage.leg == (*legs[:2], *legs) and gm.voyage_editor.selection == [
        2,
        3,
    ]
    gm.new("voyage")
    gm.keys("Ctrl+V")
    assert gm.voyage_editor.voyage.leg == legs[:2]


def test_backspace_deletes_and_the_keypads_enter_adds(gm):
    count = len(gm.voyage_editor.voyage.leg)
    gm.voyage_editor.select([0])
    gm.route.table.setFocus()
    gm.keys("Backspace")
    assert len(gm.voyage_editor.voyage.leg) == count - 1
    gm.keys("Ctrl+Enter")
    assert len(gm.voyage_editor.voyage.leg) == count


def test_the_selected_leg_stays_selected_when_its_page_is_first_built(gm):
    gm.voyage_editor.select([2])
    gm.click(gm.route.open)
    assert gm.voyage_editor.selection == [2]
