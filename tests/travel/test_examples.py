"""Each bundled ship makes the trip that it was built for, under a new voyage's defaults."""

import pytest

from shipyard.paths import EXAMPLES as FOLDER
from shipyard.reports.voyage_json import open_plan
from shipyard.travel.game_presets import USUAL_GAME
from shipyard.travel.plan import Plan
from tests.travel.making import EXAMPLES, example, leg

UP, DOWN, HOP = leg("launch"), leg("landing"), leg("orbital", "36000 km")
JUMP = [leg("interplanetary", "1275600 km"), leg("hyperspace", "1 pc"), HOP]
MARS = leg("interplanetary", origin="earth", destination="mars")
TRIPS = {
    "bastion-cruiser": JUMP,
    "curlew-courier": [UP, MARS, *JUMP, DOWN],
    "dray-tug": [MARS],
    "exodus-ark": [leg("interplanetary", "100 AU")],
    "halcyon-liner": JUMP,
    "heron-launcher": [UP],
    "lantern-station": [],
    "magpie-prospector": [leg("interplanetary", origin="mars", destination="ceres")],
    "merchant": JUMP,
    "merchant-armed": JUMP,
    "petrel-shuttle": [UP, HOP, DOWN],
    "reliquary": [MARS],
    "sandpiper-scout": [UP, *JUMP, DOWN],
    "shrike-fighter": [HOP, HOP],
    "stoat-smuggler": [UP, *JUMP, DOWN],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_bundled_ship_makes_its_ordinary_trip(name):
    assert Plan(USUAL_GAME.new_voyage().edit(leg=TRIPS[name]), example(name)).last is None


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.voyage")), ids=lambda path: path.stem)
def test_a_bundled_voyage_arrives(path):
    assert open_plan(path)[0].last is None
