import csv
import io
import json

from shipyard.pausable_work import finish
from shipyard.reports.csv_output import fleet_csv, legs_csv
from shipyard.reports.ship_json import ship_data
from tests.strategies import example
from tests.travel.making import leg, plan

HIT = {"dhp_lost": 7, "systems": {"rear core": "destroyed"}}


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_gives_the_damage_and_the_figures_that_it_leaves():
    data = json.loads(json.dumps(ship_data(example("merchant").edit(damage=HIT))))
    now = data["damage"].pop("now")
    assert data["damage"] == HIT | {"dhp_left": 63}
    assert (data["accel_g"], now["accel_g"], now["ftl"], now["power_made"]) == (2, None, None, 0)


def test_csv_tells_the_damage():
    whole, hit = rows(
        finish(fleet_csv([example("merchant"), example("merchant").edit(damage=HIT)]))
    )
    assert whole["Damage"] == ""
    assert hit["Damage"].startswith("63 of 70 dHP left; rear core destroyed;")


def test_csv_numbers_have_no_float_noise():
    (row,) = rows(
        finish(fleet_csv([example("merchant").edit(overrides={"load": 70.91279999999999})]))
    )
    assert row["Load, tons"] == "70.9128"
    (row,) = rows(legs_csv([plan(leg("stop", hours=0.1 + 0.2))]))
    assert row["Hours"] == "0.3"
