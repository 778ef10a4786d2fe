"""This module gives what `shipyard port` prints, as JSON or in words."""

from typing import Any

from shipyard.campaign.listed_port import (
    ListedGood,
    ListedOffer,
    ListedPort,
    ListedRepairs,
    ListedTrip,
)
from shipyard.reports import port_words as words
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.reports.ship_json import json_number
from shipyard.units import in_currency


def _offer_data(offer: ListedOffer) -> dict[str, object]:
    data: dict[str, object] = {
        "to": offer.to,
        "tons": json_number(offer.tons),
        "passengers": offer.passengers,
        "fee": offer.fee,
        "by": offer.by and offer.by.iso,
        "by_day": offer.by and offer.by.text,
        "name": offer.name,
        "client": offer.client,
        "color": offer.color,
    }
    if secrets := offer.secrets:
        data |= {"kind": secrets.kind.value, "notes": secrets.notes, "hidden": secrets.is_hidden}
    return data


def _good_data(good: ListedGood) -> dict[str, object]:
    return {
        "name": good.name,
        "tons": json_number(good.tons),
        "buy": good.buy,
        "sell": good.sell,
        "demand": good.demand.value,
        "aboard": json_number(good.aboard),
        "paid": good.paid,
        "fetches": good.sale and good.sale.fetches,
        "gain": good.sale and good.sale.gain,
        **({"hidden": True} if good.is_hidden else {}),
    }


def _trip_data(trip: ListedTrip) -> dict[str, object]:
    return {
        "to": trip.to,
        "planned": trip.is_planned,
        "days": trip.days,
        "income": trip.income,
        "costs": trip.costs,
        "profit_a_day": trip.profit_a_day,
        "fuel": trip.fuel,
        "fuel_cost": trip.fuel_cost,
        "tons": json_number(trip.tons),
        "passengers": trip.passengers,
        "arrive": trip.arrives,
        "on_time": trip.on_time,
        "left_late": list(trip.left_late),
        "tips": [
            {"name": name, "tons": json_number(tons), "cost": round(cost), "gain": round(gain)}
            for name, tons, cost, gain in trip.tips
        ],
    }


def _yard_data(repairs: ListedRepairs) -> dict[str, object]:
    return {
        "price": repairs.price,
        "to_pay": repairs.to_pay,
        "days": json_number(repairs.days),
        "mends": list(repairs.mends),
        "cannot": list(repairs.cannot),
    }


def port_data(port: ListedPort) -> dict[str, Any]:
    return {
        "place": port.name,
        "grade": port.grade.upper(),
        "population": port.population,
        "traits": list(port.traits),
        "date": port.date.iso,
        "day": port.date.text,
        "vessel": port.vessel,
        "here": port.is_here,
        "offers": [_offer_data(offer) for offer in port.offers],
        "goods": [_good_data(good) for good in port.goods],
        "next": [_trip_data(trip) for trip in port.next],
        "out_of_reach": [{"to": name, "why": why} for name, why in port.out_of_reach],
        "yard": port.repairs and _yard_data(port.repairs),
    }


def _work_blocks(port: ListedPort) -> list[Block]:
    if not port.offers:
        return [Paragraph(words.NO_WORK)]
    rows = []
    stories = []
    for number, offer in enumerate(port.offers, 1):
        cells = words.offer_cells(offer, port)
        rows.append([str(number), *cells, offer.client])
        if story := " ".join(filter(None, [offer.color, words.secrets_text(offer)])):
            stories.append((f"{number:>2}", story))
    blocks: list[Block] = [TableBlock(["", "Load", "To", "By", "Fee", "Client"], rows, "rllrrl")]
    if stories:
        blocks.append(TableBlock([], stories, "rl"))
    return blocks


def _market_blocks(port: ListedPort) -> list[Block]:
    rows = [
        [*words.good_cells(good, port.currency), words.good_remark(good, port.currency)]
        for good in words.goods_in_order(port)
    ]
    if not rows:
        return [Paragraph(words.NO_MARKET)]
    return [TableBlock(["Goods", "For sale", "Buy a ton", "Sell a ton", ""], rows, "lrrrl")]


def _next_blocks(port: ListedPort) -> list[Block]:
    head = ["To", "Days", "Fuel", "Best load", "Income", "Costs", "On time", "Profit a day"]
    rows = [
        [
            words.trip_name(trip),
            words.days_text(trip.days),
            in_currency(trip.fuel_cost, port.currency),
            words.load_text(trip.tons, trip.passengers),
            in_currency(trip.income, port.currency),
            in_currency(trip.costs, port.currency),
            words.on_time_text(trip),
            in_currency(trip.profit_a_day, port.currency, sign=True),
        ]
        for trip in port.next
    ]
    blocks: list[Block] = [
        TableBlock(head, rows, "lrrlrrrr") if rows else Paragraph(words.NO_TRIPS)
    ]
    if late := words.late_jobs_text(port):
        blocks.append(Paragraph(late, "Made late"))
    return blocks + [Paragraph(why, name) for name, why in port.out_of_reach]


def port_report(port: ListedPort) -> Report:
    blocks = [Heading("Work"), *_work_blocks(port), Heading("Market"), *_market_blocks(port)]
    blocks += [Heading("Where next?"), *_next_blocks(port)]
    if port.repairs:
        blocks.append(Paragraph(words.repairs_text(port.repairs, port.currency), "Yard"))
    return Report(port.name, words.standing_text(port), [*blocks, Paragraph(words.OUR_OWN)])
