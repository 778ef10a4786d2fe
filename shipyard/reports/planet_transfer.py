"""This module describes a transfer between two planets, in a sentence or as data."""

from shipyard.dates import Calendar, Date
from shipyard.travel.transfer_orbits import Transfer
from shipyard.units import counted, number


def _dates(transfer: Transfer, calendar: Calendar) -> tuple[Date, Date]:
    depart = Date(calendar, transfer.depart * 24)
    return depart, depart.plus(transfer.days * 24)


def transfer_text(transfer: Transfer, calendar: Calendar) -> str:
    depart, arrive = _dates(transfer, calendar)
    flight = counted(round(transfer.days, 1), "day")
    cost = number(transfer.delta_v, 2)
    return f"Leave on {depart.text}, fly for {flight} and arrive on {arrive.text}, for {cost} mps."


def transfer_data(transfer: Transfer, calendar: Calendar) -> dict[str, object]:
    """Return the dates, days and delta-V of a flight between two planets, for JSON.

    A date that is not Gregorian is written as its calendar writes it.
    """
    depart, arrive = _dates(transfer, calendar)
    return {
        "depart": depart.iso or depart.text,
        "days": transfer.days,
        "delta_v_mps": transfer.delta_v,
        "arrive": arrive.iso or arrive.text,
    }
