import json
from pathlib import Path

import pytest

import shipyard

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".voyage")])
def test_a_voyage_gives_its_known_results(name):
    found, expected = shipyard.plan(CASES / name), EXPECTED[name]
    for index, leg in enumerate(expected.get("legs", ())):
        assert {key: found["legs"][index][key] for key in leg} == pytest.approx(leg, rel=1e-5)
    odds = expected.get("odds", {})
    assert {key: found["odds"][key] for key in odds} == pytest.approx(odds, rel=1e-7)
    assert found["stranded_leg"] == expected.get("stranded_leg")
