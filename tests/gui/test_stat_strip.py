from PySide6.QtGui import QFontMetrics

from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design
from shipyard.ships.slot_address import Address
from tests.gui.driver import laid_out


def explained(gm, key):
    return gm.ship_page.strip.working(list(gm.shown).index(key))


def listed_problems(gm):
    problems = gm.ship_page.details.turn_to("Problems").problems
    laid_out()
    return problems, [problems.item(n).text() for n in range(problems.count())]


def test_a_force_screen_shows_while_it_is_fitted_and_counts_while_it_works(gm):
    gm.ship_editor.change(lambda ship: ship.edit(tl=11))
    assert "screen" not in gm.shown
    gm.install("light force", "central 1")
    assert gm.shown["screen"] == gm.hull.cards[Address("central", 1)].figure.removeprefix("dDR ")
    assert "Central [1]" in explained(gm, "screen")
    gm.keys("Ctrl+Shift+D")
    assert gm.shown["screen"] == "0"
    gm.keys("Del")
    assert "screen" not in gm.shown


def test_a_stack_shows_the_delta_v_of_all_its_stages(launch):
    gm = launch(EXAMPLES / "heron-launcher.ship")
    stages, totals = [], set()
    for stage in range(len(gm.ship_editor.design.stages())):
        gm.pick(gm.ship_page.header.stage, stage)
        stages.append(float(gm.shown["move"].split("/")[1].split()[0]))
        totals.add(gm.shown["stack"])
    assert len(stages) > 1 and totals == {f"{round(sum(stages), 6):g} mps"}
    assert "Stage 1" in explained(gm, "stack") and "Stage 2" in explained(gm, "stack")


def test_every_figure_of_every_example_is_explained_and_fits(gm):
    strip = gm.ship_page.strip
    for path in EXAMPLES.glob("*.ship"):
        gm.ship_editor.apply(open_ship(path), "Replace")
        laid_out()
        metrics = QFontMetrics(strip._fit().font)
        for index, (cell, box) in enumerate(zip(strip.cells, strip.boxes(), strict=True)):
            assert metrics.horizontalAdvance(cell.text) < box.width(), (path.name, cell)
            assert len(strip.working(index)) > 40
    assert "Handling is added to the pilot" in explained(gm, "hnd_sr")
    assert "multiply by 10" in explained(gm, "ddr")
    gm.menu("Ordinary scale (×10)")
    assert "multiply by 10" not in explained(gm, "ddr")


def test_an_empty_hull_counts_its_slots_to_fill(gm):
    gm.session.add(Design(tl=10, sm=8))
    assert gm.shown["rules"] == "20 slots to fill"
    assert listed_problems(gm)[1] == ["20 slots to fill", "The ship has no control room."]
    gm.install("control room", "front 1")
    gm.install("hot reac", "front 2")
    problems, texts = listed_problems(gm)
    assert (gm.shown["rules"], texts[1]) == ("1 error", "18 slots to fill")
    gm.click(gm.hull, gm.slot("rear 1"))
    gm.click(problems.viewport(), problems.visualItemRect(problems.item(1)).center())
    assert gm.ship_editor.selection == [Address("front", 3)]


def test_the_problems_open_from_the_keyboard(gm):
    gm.ship_page.strip.setFocus()
    gm.keys("Left", "Return")
    details = gm.ship_page.details
    assert details.tabText(details.currentIndex()) == "Problems"


def test_figures_stay_in_place_through_an_ordinary_edit(gm):
    before = gm.ship_page.strip.boxes()
    gm.install("fuel tank", "central 2")
    assert [box.toRect() for box in gm.ship_page.strip.boxes()] == [b.toRect() for b in before]
