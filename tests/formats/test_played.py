"""What was played under release 1.1 keeps its figures. That release wrote these samples."""

from pathlib import Path

import pytest
from pytest import approx

from shipyard.base_model import REFUSALS
from shipyard.files.toml_reading import validated
from shipyard.reports.voyage_brief import distance_text
from shipyard.reports.voyage_json import open_plan
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage import Voyage

PLAYED = Path(__file__).parent / "2/played"


def figures(row):
    return approx(row.hours), approx(float(row.fuel_left)), distance_text(row.step)


def test_a_typed_flight_keeps_its_distance_and_a_rocket_under_parsecs_its_one_tank():
    plan = open_plan(PLAYED / "typed.voyage")[0]
    assert figures(plan.rows[0]) == (717.993865, 2, "0.524 AU")
    assert costs(plan).value == 0


def test_a_mapped_flight_keeps_its_orbit_and_its_fuel_the_places_price():
    plan = open_plan(PLAYED / "mapped.voyage")[0]
    assert [figures(row) for row in plan.rows[:2]] == [(5256, 35.088806, "4.14 AU"), (0, 45, "")]
    assert costs(plan).steps[0].amount == 1652


def test_a_flight_that_was_stored_on_an_orbit_keeps_the_cheapest():
    assert figures(open_plan(PLAYED / "mapped.voyage")[0].rows[2]) == (6720, 41.300735, "4.31 AU")


@pytest.mark.parametrize("keys", [{"leg": [3]}, {"leg": [{"kind": "stop"}], "log": "x", "fuel": 1}])
def test_a_malformed_older_file_is_still_refused_by_the_reader(keys):
    with pytest.raises(REFUSALS, match=r"leg|log"):
        validated(Voyage, {"format": 2, **keys})
