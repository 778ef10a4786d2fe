"""What `shipyard campaign` prints: each vessel once its plans are flown, and the ledger."""

from collections.abc import Sequence
from typing import Any

from shipyard.campaign.history import VesselHistory
from shipyard.campaign.journal import journal_of
from shipyard.campaign.odds import Outlook
from shipyard.campaign.problems import missing_from, problems_of
from shipyard.campaign.state import CampaignState
from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.reports.journal import ledger_blocks, period_text
from shipyard.reports.ship_data import json_number
from shipyard.reports.vessels import job_outlook, job_route, summary_of, where_text
from shipyard.travel.events import sentences
from shipyard.units import chance, in_currency
from shipyard.work import finish

FIGURES = ("fuel_left", "delta_v_left", "hours", "date", "day", "arrive")


def outlooks_of(state: CampaignState) -> list[Outlook]:
    return [finish(state.outlook(index)) for index in range(len(state.histories))]


def stranding_of(history: VesselHistory) -> str:
    """A vessel that is gone is not stranded, though its voyages wait."""
    return "" if history.end.is_gone else history.end.stranded


def _vessel_data(state: CampaignState, index: int, outlook: Outlook) -> dict[str, Any]:
    history = state.histories[index]
    end, date = history.end, state.date(history.end.hours)
    rule = end.rules[0]
    fuel = json_number(rule.main(end.state.tanks[0].fuel)) if rule.unit else None
    tank = end.rules.sublight(0)
    has_delta_v = end.rules.tanks[tank].spends_delta_v and end.rules.tanks[tank].unit
    delta_v = json_number(end.state.levels[tank]) if has_delta_v else None
    figures = (fuel, delta_v, end.hours, date.iso, date.text, outlook.finishes)
    is_known = not any(missing_from(state, index))
    return {
        "name": history.vessel.name,
        **{key: value if is_known else None for key, value in zip(FIGURES, figures, strict=True)},
        "side": history.vessel.side,
        "place": state.places.name_of(end.position.place, end.position.place_id) or None,
        "stranded": stranding_of(history) or None,
    }


def campaign_data(state: CampaignState) -> dict[str, Any]:
    outlooks, journal = outlooks_of(state), journal_of(state)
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


def _vessel_blocks(state: CampaignState, index: int, outlook: Outlook) -> Sequence[Block]:
    history, now = state.histories[index], summary_of(state, index)
    tanks = [f"{gauge.reading} {gauge.scale}" for gauge in now.gauges if gauge.share is not None]
    fuel = f"Fuel: {', and '.join(tanks)}" if tanks else ""
    standing = sentences(f"{now.where}, {now.date}", fuel, now.condition, now.cargo)
    name = now.name if history.vessel.is_partys else f"{now.name} (the GM's)"
    blocks: list[Block] = [Heading(name), Paragraph(standing, "Now")]
    if outlook.arrive:
        end = history.end
        left, date = end.rules.reading(0, end.state.levels), state.date(end.hours).text
        plans = sentences(
            f"{where_text(state, end.position, 'They end')}, {date}",
            f"Fuel: {left}" if left else "",
            f"Chance of finishing them all: {chance(outlook.finishes)}",
        )
        blocks.append(Paragraph(plans, "After its plans"))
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
    return [*blocks, *([Grid(["Job", "", "Fee", ""], jobs, "llrl")] if jobs else [])]


def campaign_report(state: CampaignState) -> Report:
    journal, blocks = journal_of(state), list[Block]()
    for index, outlook in enumerate(outlooks_of(state)):
        blocks += _vessel_blocks(state, index, outlook)
    if problems := problems_of(state):
        blocks.append(Paragraph(" ".join(problems), "Take care"))
    purse = f"The purse holds {in_currency(state.balance_now, journal.currency)}."
    subtitle = f"{period_text(journal)} {purse}"
    return Report(journal.name, subtitle, [*blocks, *ledger_blocks(journal)])
