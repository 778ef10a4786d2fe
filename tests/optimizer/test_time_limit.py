"""HiGHS is given no time from some program on, so nothing here depends on a clock."""

from itertools import count

import pytest

from shipyard.cli import main
from shipyard.optimizer.best_designs import design_ships
from shipyard.optimizer.integer_program import OPTIONS, IntegerProgram
from shipyard.optimizer.requirements import requirements_from, shortfalls
from shipyard.ships.statistics import evaluate

TYPICAL = {"tl": 10, "cargo": 200, "accel": 2, "ftl": 1, "berths": 8}


@pytest.fixture
def time_for(monkeypatch):
    solve = IntegerProgram.solve

    def allow(programs):
        solved = count()

        def limited(program, maximise=None):
            monkeypatch.setitem(OPTIONS, "time_limit", 60.0 if next(solved) < programs else 0.0)
            return solve(program, maximise)

        monkeypatch.setattr(IntegerProgram, "solve", limited)
        return solved

    return allow


def test_running_out_of_time_is_not_taken_for_no_such_ship(time_for, capsys, tmp_path):
    time_for(0)
    assert main(["design", "--tl", "10", "--cargo", "200", "-o", str(tmp_path / "a.ship")]) == 1
    said = capsys.readouterr().out
    assert "limit of 5 seconds" in said and "may still exist" in said


def test_the_best_so_far_comes_with_a_caveat(time_for):
    wanted = requirements_from(TYPICAL | {"maximise": "cargo", "sm": "8-9"})
    solved = time_for(10**6)
    assert design_ships(wanted, alternatives=0).caveat == ""
    time_for(next(solved) - 1)
    answer = design_ships(wanted, alternatives=0)
    assert "a better design may exist" in answer.caveat
    assert shortfalls(evaluate(answer.designs[0]), wanted) == []


def test_alternatives_that_run_out_of_time_leave_the_best_design(time_for):
    wanted, solved = requirements_from(TYPICAL), time_for(10**6)
    best = design_ships(wanted, alternatives=0).designs
    time_for(next(solved))
    answer = design_ships(wanted)
    assert answer.designs[:1] == best and "better alternatives may exist" in answer.caveat


def test_no_conflict_is_named_from_half_a_search(time_for):
    time_for(0)
    answer = design_ships(requirements_from({"tl": 7, "ftl": 1, "cargo": 200, "budget": 1}))
    assert answer.conflict.endswith("before it found why.")
