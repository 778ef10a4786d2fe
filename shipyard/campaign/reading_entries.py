"""Entries from a file's tables, and between an entry and the event that a voyage's log holds.

A table with no `kind` is known by its keys. It may do several things, and is then several entries.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self, get_args

from pydantic import model_validator

from shipyard.campaign import entries as kinds
from shipyard.campaign.entries import (
    NO_SHIP,
    Costs,
    Entry,
    Job,
    Lot,
    Sale,
    keys_of,
)
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.model import Name, slug, unknown
from shipyard.ships.design import DesignCopy
from shipyard.stored import FileType, Link, link_to
from shipyard.travel.events import DamageChange, Event, FuelChange
from shipyard.units import Count, SignedMoney

KINDS: dict[str, type[Entry]] = {each.kind: each for each in get_args(Entry)}


class _AnyEntry(Event):
    """The keys of a table that does not say what kind it is."""

    vessel: Name = ""
    after: Count | None = None
    line: Count = 0
    on: Date | None = None
    date: Date | None = None
    sets_date: bool = False
    balance: SignedMoney | None = None
    job: Job | None = None
    buy: Lot | None = None
    sell: Sale | None = None
    aboard: Name = ""
    monthly: Costs | None = None
    retires: bool = False
    refit: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    refit_copy: DesignCopy | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.sets_date and not self.date:
            raise RefusedError("date: sets_date needs one")
        return self


def _deeds(table: _AnyEntry) -> Iterator[tuple[type[Entry], dict[str, object]]]:
    """Gives each thing that the table does, in the order in which they happen."""
    is_refit = table.refit != NO_SHIP or table.refit_copy is not None
    is_repair = table.changes_damage or bool(table.cures) or table.says_all
    hours: dict[str, object] = {"hours": table.hours}
    if table.sets_date:
        yield kinds.SetDate, {"to": table.date, "date": None}
    if table.hours and not (is_refit or is_repair):
        yield kinds.Wait, hours
    if table.place:
        yield kinds.SetPlace, {"place": table.place, "place_id": table.place_id}
    if is_refit:
        yield kinds.Refit, {"refit": table.refit, "refit_copy": table.refit_copy, **hours}
    if is_repair:
        yield kinds.ChangeDamage, keys_of(table, DamageChange) | ({} if is_refit else hours)
    if table.changes_fuel:
        yield kinds.ChangeFuel, keys_of(table, FuelChange)
    if table.aboard:
        yield kinds.Stow, {"aboard": table.aboard}
    if table.job:
        yield kinds.TakeJob, {"job": table.job}
    if table.buy:
        yield kinds.Buy, {"buy": table.buy}
    if table.sell:
        yield kinds.Sell, {"sell": table.sell}
    if table.monthly is not None:
        yield kinds.SetCosts, {"monthly": table.monthly}
    if table.retires:
        yield kinds.Retire, {}
    if table.balance is not None:
        yield kinds.SetBalance, {"balance": table.balance}


def _split(table: _AnyEntry) -> list[Entry]:
    """The words and the money go with the refit, if there is one, and else with the last."""
    deeds = list(_deeds(table))
    if not deeds:
        is_bare = table.date and table.vessel and not (table.text or table.notes or table.line)
        plain = kinds.SpendOrEarn if table.money else kinds.Wait if is_bare else kinds.Note
        deeds = [(plain, {})]
    told = next((n for n, deed in enumerate(deeds) if deed[0] is kinds.Refit), len(deeds) - 1)
    place: dict[str, object] = {"vessel": table.vessel, "after": table.after, "line": table.line}
    place |= {"on": table.on, "date": table.date}
    words = {"text": table.text, "notes": table.notes, "money": table.money}
    return [
        kind.model_validate(place | keys | (words if number == told else {}))
        for number, (kind, keys) in enumerate(deeds)
    ]


def entries_in(table: object) -> list[Entry]:
    """Raises RefusedError."""
    keys = table if isinstance(table, Mapping) else {}
    key = "kind" if "kind" in keys else next((k for k in keys if slug(str(k)) == "kind"), None)
    if key is None:
        return _split(_AnyEntry.model_validate(table))
    if (kind := slug(str(keys[key]))) not in KINDS:
        raise RefusedError(f"kind: {unknown('value', str(keys[key]), KINDS)}")
    return [KINDS[kind].model_validate({k: value for k, value in keys.items() if k != key})]


def entries_of(event: Event, vessel: str) -> list[Entry]:
    return _split(_AnyEntry(vessel=vessel).with_keys(dict(event)))
