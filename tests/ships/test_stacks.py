from pathlib import Path

import pytest

from shipyard.cli import main
from shipyard.ships.checks import problems_of
from shipyard.ships.statistics import evaluate
from tests.strategies import ship

NOSE = ["upper_stage"] * 6


@pytest.mark.parametrize(("name", "status"), [("bare-stack", 1), ("engine-out", 0)])
def test_a_streamlined_stack_needs_armor(name, status):
    assert main(["stats", str(Path(__file__).parent / "faults" / f"{name}.ship")]) == status


@pytest.mark.parametrize(("top", "faulted"), [([], ["stage 3 front 1"]), (["armor_steel"], [])])
def test_only_the_uppermost_stages_armor_counts(top, faulted):
    middle = ship(NOSE, ["armor_steel"], sm=7, upper_stage=ship(central=top, sm=6))
    stack = ship(NOSE, streamlined=True, upper_stage=middle)
    errors = [p.slot.key for p in problems_of(evaluate(stack)) if p.severity == "error"]
    assert errors == faulted
