"""This module gives what `shipyard campaign` prints: each vessel's state, and the ledger."""

from collections.abc import Sequence
from typing import Any

from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.monthly_costs import cost_label
from shipyard.campaign.odds_across_voyages import VesselOdds
from shipyard.campaign.problems import missing_from, problems_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import VesselState
from shipyard.pausable_work import finish
from shipyard.reports.encounter_odds_text import encounter_blocks
from shipyard.reports.fuel_gauges import fuel_sentence
from shipyard.reports.journal import ledger_blocks, period_text
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.reports.running_cost_text import loan_text, next_costs_text
from shipyard.reports.ship_json import json_number
from shipyard.reports.vessel_summary import (
    design_change_text,
    job_outlook,
    job_route,
    missing_craft_text,
    summary_of,
    where_text,
)
from shipyard.travel.gm_logged_events import sentences
from shipyard.units import chance, in_currency


def outlooks_of(state: CampaignState) -> list[VesselOdds]:
    """Return, for each vessel in a campaign, the odds that it completes its planned voyages."""
    return [finish(state.outlook(index)) for index in range(len(state.histories))]


def stranding_of(history: VesselHistory) -> str:
    """Say why a vessel cannot finish its planned voyages, or return "" if it can.

    A vessel that has been sold, written off or destroyed does not count as stranded, even if it has
    voyages still planned.
    """
    return "" if history.end.is_gone else history.end.stranded


def _final_figures(
    state: CampaignState, end: VesselState, outlook: VesselOdds
) -> dict[str, object]:
    """Return, for JSON, a vessel's fuel and the date after all its planned voyages.

    The chance that it completes them is included.
    """
    fuel = delta_v = None
    main = end.rules[0]
    if main.unit:
        fuel = main.main(end.state.tanks[0].fuel)
    tank = end.rules.sublight(0)
    if end.rules.tanks[tank].spends_delta_v and end.rules.tanks[tank].unit:
        delta_v = end.state.levels[tank]
    date = state.date(end.hours)
    return {
        "fuel_left": json_number(fuel),
        "delta_v_left": json_number(delta_v),
        "hours": end.hours,
        "date": date.iso,
        "day": date.text,
        "arrive": outlook.finishes,
    }


def _loan_data(state: CampaignState, index: int) -> dict[str, object] | None:
    loan = state.loan_now(index)
    if loan is None:
        return None
    payday = state.paydays.count(state.today) + 1
    return {
        "owed": json_number(loan.owed),
        "interest": json_number(loan.terms.interest),
        "next_payment": json_number(state.loan(index).next_payment),
        "next_date": state.date(state.paydays.hours_of(payday)).iso,
    }


def _vessel_data(state: CampaignState, index: int, outlook: VesselOdds) -> dict[str, Any]:
    history = state.histories[index]
    position = history.end.position
    figures = _final_figures(state, history.end, outlook)
    if any(missing_from(state, index)):
        figures = dict.fromkeys(figures)
    return {
        "name": history.vessel.name,
        **figures,
        "side": history.vessel.side,
        "place": state.places.name_of(position.place, position.place_id) or None,
        "stranded": stranding_of(history) or None,
        "design_changed": design_change_text(state, index) or None,
        "loan": _loan_data(state, index),
        "next_costs": {
            cost_label(name): json_number(cost) for name, cost in state.next_costs(index).items()
        },
    }


def campaign_data(state: CampaignState) -> dict[str, Any]:
    outlooks = outlooks_of(state)
    journal = journal_of(state)
    return {
        "name": journal.name,
        "balance": json_number(state.balance),
        "balance_now": json_number(state.balance_now),
        "vessels": [_vessel_data(state, n, outlook) for n, outlook in enumerate(outlooks)],
        "ledger": [
            {
                "date": line.date.iso,
                "day": line.date.text,
                "vessel": line.vessel or None,
                "account": line.account,
                "item": line.text,
                "amount": json_number(line.amount),
                "balance": json_number(line.balance),
                "planned": line.is_planned,
            }
            for line in journal.ledger
        ],
        "warnings": problems_of(state),
    }


def _vessel_blocks(state: CampaignState, index: int, outlook: VesselOdds) -> Sequence[Block]:
    history = state.histories[index]
    now = summary_of(state, index)
    fuel = fuel_sentence(now.gauges)
    standing = sentences(f"{now.where}, {now.date}", fuel, now.condition, now.cargo)
    name = now.name if history.vessel.is_partys else f"{now.name} (the GM's)"
    blocks: list[Block] = [Heading(name), Paragraph(standing, "Now")]
    if now.differs_from_design:
        blocks.append(Paragraph(design_change_text(state, index), "Design"))
    elif now.lacks_craft:
        blocks.append(Paragraph(missing_craft_text(state, index), "Craft"))
    if history.vessel.running_costs or state.loan_now(index):
        costs = sentences(next_costs_text(state, index), loan_text(state, index))
        blocks.append(Paragraph(costs, "Costs"))
    if outlook.arrive:
        end = history.end
        left = end.rules.reading(0, end.state.levels)
        date = state.date(end.hours).text
        plans = sentences(
            f"{where_text(state, end.position, 'They end')}, {date}",
            f"Fuel: {left}" if left else "",
            f"Chance of finishing them all: {chance(outlook.finishes)}",
        )
        blocks.append(Paragraph(plans, "After its plans"))
    for number in range(history.current, len(history.trips)):
        blocks += encounter_blocks(state, index, number)
    jobs = [
        [
            each.job.title,
            job_route(state, each),
            in_currency(each.job.fee, state.campaign.currency),
            job_outlook(state, each, outlook),
        ]
        for each in state.manifests[index].contracts
        if not each.is_done
    ]
    if jobs:
        blocks.append(TableBlock(["Job", "", "Fee", ""], jobs, "llrl"))
    return blocks


def campaign_report(state: CampaignState) -> Report:
    journal = journal_of(state)
    blocks: list[Block] = []
    for index, outlook in enumerate(outlooks_of(state)):
        blocks += _vessel_blocks(state, index, outlook)
    if problems := problems_of(state):
        blocks.append(Paragraph(" ".join(problems), "Take care"))
    purse = f"The purse holds {in_currency(state.balance_now, journal.currency)}."
    subtitle = f"{period_text(journal)} {purse}"
    return Report(journal.name, subtitle, [*blocks, *ledger_blocks(journal)])
