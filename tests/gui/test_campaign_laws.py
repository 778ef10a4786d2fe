"""The six laws of a campaign hold after every step of a seeded evening in the real window."""

import random
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import pytest

from shipyard.campaign.entries import Buy
from shipyard.campaign.kept_hull import has_same_hull
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_ahead, present_port
from shipyard.campaign.state import CampaignState
from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportedCampaign
from shipyard.reports.players_screen import campaign_screen
from shipyard.workspace.campaign_open_save import state_in
from tests.gui.evening import SECRETS, Evening, files_in
from tests.gui.port_calls import all_text
from tests.gui.port_evening import PortEvening
from tests.unseeded_campaign import examples_copy, unseeded_copy

PLAY = [*["play"] * 6, "fight", "fight", "buy", "sell", "take_job", "refuel", "refuel", "repair"]
PLAY += ["note", "wait", "wait", "stow", "select", "select", "plan_ahead", "plan_ahead"]
AMENDMENTS = ["amend", "amend", "amend", "remove"]
RENAMINGS = ["rename_vessel", "rename_person", "rename_place"]
EDITS = ["edit_design", "move_place", "edit_option", "edit_option"]
FILING = ["save", "save_as", "crash"]
GOING_BACK = ["undo", "undo", "revert"]
DEEDS = [*PLAY, *AMENDMENTS, *RENAMINGS, *EDITS, *FILING, *GOING_BACK]
TAKING = ["take_offer", "take_part", "take_trip", "take_trip"]
TRADE = ["buy_goods", "sell_goods", "haggle", "yard_repair", "fill_tanks"]
PREPARING = ["prepare_offer", "add_secret_offer", "hide_offer", "prepare_price", "put_back"]
PREPARING += ["change_port_rules", "hide_place", "show_port", "show_port"]
LOOKING = ["look_again", "take_and_undo"]
RUNNING = ["pay_off", "miss_payment", "hire", "fire", "change_skills", "botch_a_roll"]
MEETING = ["leave_encounter", "drop_encounter", "apply_encounter", "fight_encounter", "keep_ship"]
PORT_DEEDS = [*TAKING, *TRADE, *PREPARING, *LOOKING, *RUNNING, *MEETING]
BRING_FUEL = ("refuel", "play", "fill_tanks", "botch_a_roll", "apply_encounter")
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
        is_new = (vessel or 0) >= len(before.dates)  # a ship that is kept joins with its cargo
        earliest = min(before.dates[0 if is_new else vessel or 0], before.today)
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
        assert had is None or has <= had or deed in BRING_FUEL
        assert after.damage[index] >= before.damage[index] or deed in ("repair", "yard_repair")
        has_bought = after.purchases > before.purchases  # now, or by a plan that has come due
        assert (
            after.cargo[index] <= before.cargo[index] or has_bought or deed in ("take_job", *TAKING)
        )


class Offered(NamedTuple):
    """All that a port has, with no name of a place in it."""

    sizes: dict  # of each offer, by its id
    terms: dict
    prices: dict
    profits: dict


def offered_in(call):
    return Offered(
        {each.offer.id: each.offer.size for each in call.offers},
        {each.offer.id: (each.offer.goal, each.whole.fee, each.by) for each in call.offers},
        {each.name: (each.tons, each.buying_price(), each.selling_price()) for each in call.goods},
        {each.world.place.identity: each.profit_a_day for each in call.next},
    )


def call_afresh(evening):
    """Works out the first vessel's port, with nothing remembered."""
    state = CampaignState(evening.state.campaign, evening.state.find)
    visit = present_port(state, 0) or port_ahead(state, 0)
    if visit is None or state.campaign.seed is None:
        return None
    return finish(calling_at(state, visit))


def jobs_in(state):
    return {each.job.id: each.job for held in state.manifests for each in held.contracts}


def check_offers(deed, evening, before, jobs_before):
    """What was taken is gone, and nothing else has changed."""
    before, after = offered_in(before), offered_in(call_afresh(evening))
    if deed in (*LOOKING, *TAKING):
        assert offered_in(evening.port().editor.call) == after
    if deed not in TAKING:
        assert after == before
        return
    left = Counter(before.sizes)
    for key, job in jobs_in(evening.state).items():
        if key not in jobs_before:
            left[job.offer] -= job.tons or job.passengers
    assert min(left.values(), default=0) >= 0 and after.sizes == +left
    assert after.terms.items() <= before.terms.items() and after.prices == before.prices


def secrets_in(state, call):
    """Gives the names and the sentences that only the GM may read."""
    campaign = state.campaign
    yield from (*SECRETS, "Stoat")
    yield from (place.name for place in state.chart(campaign.map).place if place.hidden)
    taken = {job.name for job in jobs_in(state).values()}
    for offer in (offer for port in campaign.ports.prepared for offer in port.offer):
        yield offer.notes
        if offer.hidden and offer.week is None and offer.name not in taken:
            yield offer.name
    yield from (each.offer.notes for each in (call.offers if call else ()))
    yield from (entry.notes for entry in campaign.entry)
    logged = {entry.text for entry in campaign.entry}
    for encounter in campaign.encounter:
        yield encounter.result.truth
        if encounter.is_waiting and encounter.result.seen not in logged:
            yield encounter.result.seen


def on_the_players_screen(evening):
    """Gives all that the second window has, and the port if that is on it."""
    updater = evening.gm.window.screen_updater
    if not evening.gm.session.players_have_a_screen:
        return "", None
    evening.gm.qtbot.waitUntil(
        lambda: not (updater.timer.isActive() or updater.ports.task.running), timeout=30_000
    )
    screen = updater.screen
    return all_text(screen), screen.port.content.seen.port if screen.port.isVisible() else None


@lru_cache(maxsize=1)  # many deeds leave the campaign as it was
def told_to_the_players(state):
    screen, logbook = campaign_screen(state, 2), ExportedCampaign.of(state).for_players()
    plans = [each.voyage for each in (screen.plan, *logbook.recap.plans) if each]
    return repr([screen._replace(plan=None), logbook.journal, logbook.recap[:5], plans])


def check_secrets(deed, evening):
    state = evening.state
    shown, port = on_the_players_screen(evening)
    said = f"{told_to_the_players(state)} {shown} {port!r}".lower()
    assert not [word for word in (*SECRETS, "Stoat") if word.lower() in said]
    call = evening.port().editor.call if port and deed in ("show_port", "hide_offer") else None
    for secret in {each.lower().rstrip(".") for each in secrets_in(state, call) if each}:
        found = secret in said and re.search(rf"\b{re.escape(secret)}\b", said)
        assert not found, said[max(0, found.start() - 150) : found.end() + 150]
    if port:
        assert not any(each.secrets for each in port.offers)
        assert not any(each.is_hidden for each in port.goods)
    if call and call.visit.is_here and evening.port().show_players.is_showing:
        public = Counter(
            (each.offer.client, each.offer.fee) for each in call.offers if not each.offer.hidden
        )
        assert Counter((each.client, each.fee) for each in port.offers) <= public


def play_out(evening, deeds):
    """Checks the laws after each deed, and gives the deeds that changed the campaign."""
    effective = set()
    path, after = evening.document.path, facts_of(evening.state)
    for step, deed in enumerate(deeds):
        print(step, deed)
        before, files = after, files_in(path.parent)
        values = [
            evening.document.value,
            *(each.before.value for each in evening.document.done[-1:]),
        ]
        flown = [each.now.ship for each in evening.state.histories if each.current]
        keeps_offers = deed in (*LOOKING, *TAKING, *RENAMINGS, *FILING)
        call, jobs = keeps_offers and call_afresh(evening), jobs_in(evening.state)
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
        if deed in (*RENAMINGS, *FILING, *LOOKING, *PREPARING, "turn_ports_on"):
            assert after == before
        if call:
            check_offers(deed, evening, call, jobs)
        check_secrets(deed, evening)
        if evening.document.value != values[0]:
            effective.add(deed)
    assert evening.answers.told == []
    return effective


def with_a_pirate(path):
    path.write_text(path.read_text("utf-8") + PIRATE, "utf-8")
    return path


@pytest.mark.parametrize("seed", range(4))
def test_the_laws_hold_whatever_the_gm_does(launch, answers, tmp_path, seed):
    path, dice = with_a_pirate(unseeded_copy(tmp_path / "mine")), random.Random(seed)
    play_out(Evening(launch, answers, path, dice), dice.sample(DEEDS, len(DEEDS)))


@pytest.mark.parametrize("seed", [13])
def test_the_laws_hold_with_ports_costs_crew_and_encounters(launch, answers, tmp_path, seed):
    path, dice = with_a_pirate(examples_copy(tmp_path / "mine")), random.Random(seed)
    others = dice.sample([*PLAY, *AMENDMENTS, *EDITS, *GOING_BACK], 12)
    deeds = [*PORT_DEEDS, *RENAMINGS, *FILING, "play", *others]
    evening = PortEvening(launch, answers, path, dice)
    effective = play_out(evening, dice.sample(deeds, len(deeds)))
    assert len(effective & {*PORT_DEEDS}) > len(PORT_DEEDS) / 2  # so the evening was not idle


@pytest.mark.parametrize("seed", [8])
def test_the_laws_hold_when_ports_are_turned_on(launch, answers, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("shipyard.gui.port.section.new_seed", lambda: seed + 1)
    path, dice = with_a_pirate(unseeded_copy(tmp_path / "mine")), random.Random(seed)
    later = [*dice.sample(PORT_DEEDS, 12), *dice.sample(PLAY, 5), "rename_place", "crash"]
    deeds = [*dice.sample(PLAY, 4), "turn_ports_on", *dice.sample(later, len(later))]
    evening = PortEvening(launch, answers, path, dice)
    play_out(evening, deeds)
    assert evening.state.campaign.seed == seed + 1


def test_the_laws_hold_through_a_mishap_and_the_yard(launch, answers, tmp_path):
    evening = PortEvening(launch, answers, examples_copy(tmp_path / "mine"), random.Random(1))
    assert play_out(evening, ["yard_repair", "botch_a_roll"]) == {"yard_repair", "botch_a_roll"}
    log = evening.state.campaign.voyage[-1].voyage.log
    assert any("Mishap" in line.text for line in log)
