"""The example campaign shows all that a campaign can, and is as Shipyard would save it."""

import pytest

from shipyard.campaign.encounter_records import EncounterDecision
from shipyard.campaign.encounter_tables import unknown_tables
from shipyard.campaign.entries import Haggle, Note
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_named, present_port
from shipyard.campaign.running_costs import Financing, financing_of
from shipyard.campaign.vessel_actions import recorded
from shipyard.campaign.yard_quotes import repair_quote
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.reports.campaign_cli_output import campaign_data
from shipyard.reports.recap import recap_of
from shipyard.workspace.campaign_open_save import open_campaign, state_in
from shipyard.workspace.workspace import Workspace
from tests.unseeded_campaign import examples_copy


@pytest.fixture(scope="module")
def state():
    state, notices = state_in(EXAMPLES / "the-ember-run.campaign")
    assert notices == [] and campaign_data(state)["warnings"] == []
    return state


def test_it_opens_in_port_with_a_job_a_plan_and_a_choice(state):
    call = finish(calling_at(state, present_port(state, 0)))
    assert (call.visit.place.name, call.date.day) == ("Marrowgate", state.campaign.start.day + 48)
    (contract,) = state.manifest(0).open_jobs
    assert contract.job.to == "Harrow" and contract.job.by
    trip = state.histories[0].trip
    assert trip.end.position.place == "Harrow" and trip.plan.has_dice
    paying = [each.name for each in call.next if each.profit_a_day > 0]
    assert paying == ["Kestrel Deep", "Harrow", "Quill"]
    prepared = [each.offer for each in call.offers if each.is_typed]
    assert [(bool(each.notes), each.hidden) for each in prepared] == [(True, False), (True, True)]


def test_the_purse_covers_the_yard_or_the_next_payday_but_not_both(state):
    repairs, payday = repair_quote(state, 0).price.value, state.next_payday[1]
    assert 0 < min(repairs, payday) <= max(repairs, payday) < state.balance_now < repairs + payday


def test_its_past_has_a_loan_docking_haggling_and_an_encounter_of_the_gms(state):
    campaign = state.campaign
    assert financing_of(state, 0) == Financing.FINANCED
    assert {"Loan payment", "Docking at Ixworth"} <= {each.payment.text for each in state.ledger}
    assert any(isinstance(each, Haggle) for each in campaign.entry)
    assert any(each.player and each.skills for each in campaign.vessel[0].crew)
    kept = [each.table for each in campaign.encounter if each.decision == EncounterDecision.KEPT]
    assert kept == ["the_shoals"] and not unknown_tables(state, state.chart(campaign.map))


def test_each_of_its_jobs_is_one_that_a_port_offered_at_that_fee(state):
    untaken = state.after(state.campaign.edit(entry=(), voyage=state.campaign.voyage[:1]))
    for contract in state.manifest(0).contracts:
        job = contract.job
        place, _, week, _ = job.offer.split("/")
        visit = port_named(untaken, 0, place)._replace(hours=int(week) * 7 * 24)
        offers = {each.offer.id: each.offer for each in finish(calling_at(untaken, visit)).offers}
        assert offers[job.offer].part(job.tons or job.passengers).fee == job.fee


def test_saving_it_changes_nothing(tmp_path):
    path, workspace = examples_copy(tmp_path / "mine"), Workspace()
    before = path.read_text("utf-8")
    workspace.save(open_campaign(workspace, path), path)
    assert path.read_text("utf-8") == before


def test_the_first_recap_of_play_begins_where_the_example_ends(state):
    waited = state.after(recorded(state, 0, Note(vessel="Marigold", text="Play begins")))
    assert recap_of(waited).period == "On 21 Apr 2187."
