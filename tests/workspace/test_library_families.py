"""The library shows how each ship moves, which family it is of, and what a fleet adds up to."""

import pytest

import shipyard
from shipyard.files.save_any_document import save
from shipyard.pausable_work import finish
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import evaluate
from shipyard.workspace.library.families import Families
from shipyard.workspace.library.filters import FAMILY, LibraryFilter, filters_for, in_order
from shipyard.workspace.library.fleet_totals import fleet_lines
from shipyard.workspace.library.scanning import Library, LibrarySources
from shipyard.workspace.library.search import LibraryQuery
from shipyard.workspace.library.summary_cache import LibraryIndex
from tests.ships.test_variants import HERON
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


def test_a_variant_is_read_again_when_its_classs_class_changes_or_comes_back(scan, tmp_path):
    assert scan()["Mk 2"].figure("tl") == 10
    save(HERON.edit(tl=11), tmp_path / "heron.ship")
    assert scan()["Mk 2"].figure("tl") == 11
    (tmp_path / "heron.ship").unlink()
    assert scan()["Mk 2"].figure("tl") == 10
    save(HERON.edit(tl=12), tmp_path / "heron.ship")
    assert scan()["Mk 2"].figure("tl") == 12


def test_a_family_can_be_sorted_filtered_and_searched_for(scan, tmp_path):
    save(HERON.edit(name="Ibis"), tmp_path / "ibis.ship")
    listed = scan()
    family = ["Heron", "Heron, armed", "Mk 2"]
    own = [each for each in listed.values() if not each.is_example]
    assert [each.name for each in in_order(own, FAMILY)][:4] == [*family, "Ibis"]
    (test,) = filters_for(own, [])[LibraryFilter.FAMILY].values()
    assert sorted(each.name for each in own if test(each)) == family
    assert sorted(each.name for each in own if LibraryQuery("heron").finds(each)) == family
    places = [Families(own).place_of(listed[name]) for name in (*family, "Ibis")]
    assert places == ["Class with 2 variants", "Variant of Heron", "Variant of Heron, armed", ""]


def test_a_carriers_total_counts_its_stowed_craft_once(scan, tmp_path):
    carrier, craft = (shipyard.stats(tmp_path / f"{n}.ship") for n in ("carrier", "craft/shrike"))
    listing = scan()["Unnamed ship"]
    (line,) = fleet_lines([listing], {listing.path: 2})
    wages = 4500 * scan()["Shrike"].figure("crew")
    assert (line.cost, line.tons) == (2 * (carrier["cost"] + craft["cost"]), 2000)
    assert line.monthly == 2 * (carrier["monthly_cost"] + craft["monthly_cost"] - wages)
