"""The six laws of a campaign hold after every step of a seeded evening in the real window."""

import random
import shutil
from collections import Counter
from typing import NamedTuple

import pytest

from shipyard.campaign.entries import Buy
from shipyard.campaign.kept_hull import has_same_hull
from shipyard.campaign.state import CampaignState
from shipyard.paths import EXAMPLES
from shipyard.reports.exports.exportable_documents import ExportedCampaign
from shipyard.reports.players_screen import campaign_screen
from shipyard.workspace.campaign_open_save import state_in
from tests.gui.evening import SECRETS, Evening, files_in

PLAY = [*["play"] * 6, "fight", "fight", "buy", "sell", "take_job", "refuel", "refuel", "repair"]
PLAY += ["note", "wait", "wait", "stow", "select", "select", "plan_ahead", "plan_ahead"]
AMENDMENTS = ["amend", "amend", "amend", "remove"]
RENAMINGS = ["rename_vessel", "rename_person", "rename_place"]
EDITS = ["edit_design", "move_place", "edit_option", "edit_option"]
FILING = ["save", "save_as", "crash"]
GOING_BACK = ["undo", "undo", "revert"]
DEEDS = [*PLAY, *AMENDMENTS, *RENAMINGS, *EDITS, *FILING, *GOING_BACK]
PIRATE = """
[[vessel]]
name = "Zyzzyva"
side = "gm"
design = "stoat-smuggler.ship"
place = "Oubliette"
monthly = { wages = 5 }
"""
MINUTE = 1 / 60 + 1e-6


class Facts(NamedTuple):
    """All that has happened, with no name in it."""

    today: float
    dates: list
    lines: Counter
    tanks: Counter
    purse: object
    fuel: list
    damage: list
    cargo: list
    behind: list  # each vessel's own date, if the party has gone on without it
    left_meanwhile: int
    purchases: int


def facts_of(state):
    state = CampaignState(state.campaign, state.find)  # with nothing remembered
    past = [each for each in state.all_lines if not each.line.is_planned]
    lines = Counter(
        (vessel, round(line.hours * 60), tuple(each.amount for each in line.payments))
        for vessel, line in past
    )
    logs = [(v.id, line.tanks) for v in state.campaign.voyage for line in v.voyage.log]
    results = [(e.vessel, e.result.tanks) for e in state.campaign.entry if e.result]
    now = [each.now for each in state.histories]
    return Facts(
        state.today,
        [state.hours_of(index) for index in range(len(now))],
        lines,
        Counter([*logs, *results]),
        state.balance_now,
        [
            each.rules[0].main(each.state.tanks[0].fuel) if h.past else None
            for each, h in zip(now, state.histories, strict=True)
        ],
        [each.ship.damage.dhp_lost for each in now],
        [each.tons for each in state.manifests],
        [state.behind_since(index) for index in range(len(now))],
        sum(each.meanwhile for each in state.campaign.voyage),
        sum(isinstance(line.entry, Buy) for _, line in past),
    )


def check_one_file(deed, evening, files, values):
    document, now = evening.document, files_in(evening.document.path.parent)
    changed = {path for path in now if now[path] != files.get(path)}
    if deed == "save":
        assert {path.suffix for path in changed - {document.path}} <= {".map", ".ship"}
    else:
        assert changed == ({document.path} if deed == "save_as" else set())
    if deed in ("save", "save_as", "revert"):
        on_disk, shown = facts_of(state_in(document.path)[0]), facts_of(evening.state)
        assert not document.modified and on_disk[:5] == shown[:5]
    if deed == "undo":
        assert document.value in values


def check_one_clock(state, before, after):
    for vessel, minute, _ in after.lines - before.lines if before else ():
        earliest = min(before.dates[vessel or 0], before.today)
        if after.left_meanwhile > before.left_meanwhile:  # the GM has dated it so
            earliest = min([earliest, *(each for each in before.behind if each is not None)])
        assert minute / 60 >= earliest - MINUTE
    assert before is None or after.today >= before.today
    for index, history in enumerate(state.histories):
        trip, carrier = history.trip, state.carrier_of(index)
        if carrier != index:
            assert after.dates[index] >= after.dates[carrier]
        elif (
            trip and not (trip.plan.voyage.log or trip.stored.meanwhile) and state.is_partys(index)
        ):
            assert trip.start.hours == pytest.approx(after.today, abs=MINUTE)
    assert all(
        minute / 60 <= after.today + MINUTE
        for vessel, minute, _ in after.lines
        if state.is_partys(vessel)
    )


def check_nothing_from_nothing(deed, state, before, after):
    new = (after.lines - before.lines).elements()
    paid = sum(sum(amounts) for vessel, _, amounts in new if state.is_partys(vessel))
    assert after.purse - before.purse == paid
    for index in range(len(before.fuel)):
        had, has = before.fuel[index], after.fuel[index]
        assert had is None or has <= had or deed in ("refuel", "play")
        assert after.damage[index] >= before.damage[index] or deed == "repair"
        has_bought = after.purchases > before.purchases  # now, or by a plan that has come due
        assert after.cargo[index] <= before.cargo[index] or has_bought or deed == "take_job"


def check_secrets(evening):
    screen, logbook = (
        campaign_screen(evening.state, 2),
        ExportedCampaign.of(evening.state).for_players(),
    )
    plans = [each.voyage for each in (screen.plan, *logbook.recap.plans) if each]
    said = repr([screen._replace(plan=None), logbook.journal, logbook.recap[:5], plans]).lower()
    assert not [word for word in (*SECRETS, "Stoat") if word.lower() in said]


@pytest.mark.parametrize("seed", range(4))
def test_the_laws_hold_whatever_the_gm_does(launch, answers, tmp_path, seed):
    shutil.copytree(EXAMPLES, tmp_path / "mine")
    path, dice = tmp_path / "mine" / "the-ember-run.campaign", random.Random(seed)
    path.write_text(path.read_text("utf-8") + PIRATE, "utf-8")
    evening = Evening(launch, answers, path, dice)
    for step, deed in enumerate(dice.sample(DEEDS, len(DEEDS))):
        print(step, deed)
        before, files = facts_of(evening.state), files_in(path.parent)
        values = [
            evening.document.value,
            *(each.before.value for each in evening.document.done[-1:]),
        ]
        flown = [each.now.ship for each in evening.state.histories if each.current]
        evening.do(deed)
        state, after = evening.state, facts_of(evening.state)
        goes_on = deed not in (*AMENDMENTS, *GOING_BACK)
        check_one_file(deed, evening, files, values)
        check_one_clock(state, before if goes_on else None, after)
        if goes_on:
            assert (
                not before.lines - after.lines and not before.tanks - after.tanks
            )  # the past stands
            check_nothing_from_nothing(deed, state, before, after)
        if deed in (*EDITS, *FILING):
            ships = [each.now.ship for each in state.histories if each.current]
            planned = [each.end.ship for each in state.histories if each.current]
            assert all(map(has_same_hull, flown * 2, ships + planned))
        if deed in (*RENAMINGS, *FILING):
            assert after == before
        check_secrets(evening)
    assert answers.told == []
