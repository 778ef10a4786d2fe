"""These tests follow what the reports say of a job as its deadline comes and goes."""

import pytest

from shipyard.reports.campaign_changes import late_deliveries, newly_late
from shipyard.reports.campaign_status_bar import campaign_status
from shipyard.reports.vessel_summary import job_outlook, lateness_text
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES
from tests.maps.charting import traced
from tests.travel.making import voyage


def carrying_grain(by):
    """The campaign starts on 4 March, and its one voyage reaches B on 8 March."""
    game = Game(traced(PLACES, "AB", voyage(rule="none")), ship=MERCHANT, chart=PLACES)
    game.enter(job={"name": "Grain", "to": "B", "fee": 5000, "tons": 20, "by": by})
    return game


@pytest.mark.parametrize(
    ("by", "pays", "is_asked"),
    [("2187-03-08", None, False), ("2187-03-07", None, True), ("2187-03-07", 100, False)],
)
def test_the_gm_is_asked_only_of_a_delivery_that_is_late_and_has_no_pay_named(by, pays, is_asked):
    game = carrying_grain(by)
    game.apply(game.campaign.edit(entry=[game.campaign.entry[0].edit(pays=pays)]))
    before = game.state
    assert not late_deliveries(before)  # it is only planned
    game.play(0)
    assert game.today == "2187-03-08"
    assert newly_late(before, game.state) == ([1] if is_asked else [])
    assert newly_late(game.state, game.state) == []


@pytest.mark.parametrize(
    ("by", "due", "is_overdue"),
    [
        ("2187-03-09", "due in 2 days", False),
        ("2187-03-08", "due tomorrow", False),
        ("2187-03-07", "due today", False),
        ("2187-03-06", "due 1 day ago", True),
        (None, "no deadline", False),
    ],
)
def test_a_job_is_overdue_only_once_its_last_day_has_passed(by, due, is_overdue):
    game = carrying_grain(by)
    game.wait(3)
    status = campaign_status(game.state, 0)
    assert (status.date, status.deadline) == ("7 Mar 2187", "Grain to B")
    assert (status.due, status.is_overdue) == (due, is_overdue)


@pytest.mark.parametrize(
    ("by", "outlook", "warning"),
    [
        ("2187-03-08", "Arrives 8 Mar, due 8 Mar", ""),
        ("2187-03-06", "Arrives 8 Mar, due 6 Mar, which is late", "Grain will be 2 days late."),
    ],
)
def test_a_plan_says_whether_it_delivers_in_time(by, outlook, warning):
    state = carrying_grain(by).state
    assert job_outlook(state, state.manifest(0).contracts[0], None) == outlook
    assert lateness_text(state, 0, 0) == warning
