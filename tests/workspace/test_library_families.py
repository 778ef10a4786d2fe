"""The library shows how each ship moves, which family it is of, and what a fleet adds up to."""

import pytest

from shipyard.files.save_any_document import save
from shipyard.pausable_work import finish
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import evaluate
from shipyard.workspace.library.scanning import Library, LibrarySources
from shipyard.workspace.library.summary_cache import LibraryIndex
from tests.strategies import example, ship
from tests.workspace.test_families import desk  # noqa: F401


@pytest.fixture
def scan(desk):  # noqa: F811
    def scanned():
        library = Library(LibraryIndex(desk.folder / "index", "1"))
        finish(library.scanning(LibrarySources(folders=[desk.folder])))
        return {each.name: each for each in library.listings.values()}

    return scanned


def test_a_walker_has_its_ground_figures_and_a_stack_all_its_delta_v(scan, tmp_path):
    walker = ship(central=["robot_leg", "robot_leg"], sm=5, name="Strider")
    save(walker, tmp_path / "walker.ship")
    listed = scan()
    ground = evaluate(walker).ground
    figures = [listed[walker.name].figure(key) for key in ("ground", "hnd")]
    assert figures == [ground.mph, ground.hnd.value]
    stack = evaluate(example("heron-launcher"))
    each = [stage.drive.delta_v_mps.value for stage in stack.stages()]
    assert len(each) > 1
    assert listed[stack.design.name].figure("delta_v") == pytest.approx(float(sum(each)))
    assert listed[stack.design.name].figure("monthly") == monthly_costs(stack).total.value
