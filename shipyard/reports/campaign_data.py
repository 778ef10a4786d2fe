"""What `shipyard campaign` prints: each vessel once its plans are flown, and the ledger."""

from collections.abc import Sequence
from typing import Any

from shipyard.campaign.chronicle import chronicle_of
from shipyard.campaign.odds import Outlook
from shipyard.campaign.problems import missing_from, problems_of
from shipyard.campaign.reckoning import Reckoning
from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.reports.journal import ledger_blocks, period_text
from shipyard.reports.ship_data import json_number
from shipyard.reports.vessels import job_outlook, job_route, summary_of, where_text
from shipyard.travel.events import sentences
from shipyard.travel.forecast import finish
from shipyard.units import chance, in_currency

FIGURES = ("fuel_left", "delta_v_left", "hours", "date", "day", "arrive")


def outlooks_of(reckoning: Reckoning) -> list[Outlook]:
    return [finish(reckoning.outlook(index)) for index in range(len(reckoning.careers))]


def _vessel_data(reckoning: Reckoning, index: int, outlook: Outlook) -> dict[str, Any]:
    career = reckoning.careers[index]
    end, date = career.end, reckoning.date(career.end.hours)
    rule = end.rules[0]
    fuel = json_number(rule.main(end.state.tanks[0].fuel)) if rule.unit else None
    tank = end.rules.sublight(0)
    has_delta_v = end.rules.tanks[tank].spends_delta_v and end.rules.tanks[tank].unit
    delta_v = json_number(end.state.levels[tank]) if has_delta_v else None
    figures = (fuel, delta_v, end.hours, date.iso, date.text, outlook.finishes)
    is_known = not any(missing_from(career))
    return {
        "name": career.vessel.name,
        **{key: value if is_known else None for key, value in zip(FIGURES, figures, strict=True)},
        "place": end.position.place or None,
        "stranded": end.stranded or None,
    }


def campaign_data(reckoning: Reckoning) -> dict[str, Any]:
    outlooks, chronicle = outlooks_of(reckoning), chronicle_of(reckoning)
    return {
        "name": chronicle.name,
        "balance": json_number(reckoning.balance),
        "balance_now": json_number(reckoning.balance_now),
        "vessels": [_vessel_data(reckoning, n, outlook) for n, outlook in enumerate(outlooks)],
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
            for line in chronicle.ledger
        ],
        "warnings": problems_of(reckoning),
    }


def _vessel_blocks(reckoning: Reckoning, index: int, outlook: Outlook) -> Sequence[Block]:
    career, now = reckoning.careers[index], summary_of(reckoning, index)
    tanks = [f"{gauge.reading} {gauge.scale}" for gauge in now.gauges if gauge.share is not None]
    fuel = f"Fuel: {', and '.join(tanks)}" if tanks else ""
    standing = sentences(f"{now.where}, {now.date}", fuel, now.condition, now.cargo)
    blocks: list[Block] = [Heading(now.name), Paragraph(standing, "Now")]
    if outlook.arrive:
        end = career.end
        left, date = end.rules.reading(0, end.state.levels), reckoning.date(end.hours).text
        plans = sentences(
            f"{where_text(end.position, 'They end')}, {date}",
            f"Fuel: {left}" if left else "",
            f"Chance of finishing them all: {chance(outlook.finishes)}",
        )
        blocks.append(Paragraph(plans, "After its plans"))
    jobs = [
        [
            each.job.title,
            job_route(each),
            in_currency(each.job.fee, reckoning.campaign.currency),
            job_outlook(reckoning, each, outlook),
        ]
        for each in reckoning.manifests[index].contracts
        if not each.is_done
    ]
    return [*blocks, *([Grid(["Job", "", "Fee", ""], jobs, "llrl")] if jobs else [])]


def campaign_report(reckoning: Reckoning) -> Report:
    chronicle, blocks = chronicle_of(reckoning), list[Block]()
    for index, outlook in enumerate(outlooks_of(reckoning)):
        blocks += _vessel_blocks(reckoning, index, outlook)
    if problems := problems_of(reckoning):
        blocks.append(Paragraph(" ".join(problems), "Take care"))
    purse = f"The purse holds {in_currency(reckoning.balance_now, chronicle.currency)}."
    subtitle = f"{period_text(chronicle)} {purse}"
    return Report(chronicle.name, subtitle, [*blocks, *ledger_blocks(chronicle)])
