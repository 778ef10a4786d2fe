"""This module makes campaign entries from a file's TOML tables and from a voyage's events.

A table with no `kind` is recognised by its keys. If it does several things, it becomes several
entries.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self, get_args

from pydantic import model_validator

from shipyard.base_model import Name, slug, unknown
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import keys_of
from shipyard.campaign.entries import NO_SHIP, Costs, Entry, Job, Lot, Sale
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.ships.design import DesignCopy
from shipyard.stored_document import FileType, Link, link_to
from shipyard.travel.gm_logged_events import DamageChange, Event, FuelChange
from shipyard.units import Count, SignedMoney

KINDS: dict[str, type[Entry]] = {each.kind: each for each in get_args(Entry)}


class _AnyEntry(Event):
    """This model reads a campaign entry from a TOML table that has no `kind` to identify it."""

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


def _actions_in(table: _AnyEntry) -> Iterator[tuple[type[Entry], dict[str, object]]]:
    """Yield the class and fields of an entry for each action in a TOML table with no `kind`.

    They come in the order in which the actions happen.
    """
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
        damage = keys_of(table, DamageChange)
        yield kinds.ChangeDamage, damage if is_refit else damage | hours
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


def _plain_kind(table: _AnyEntry) -> type[Entry]:
    """Return the class of entry for a TOML table that has only text, money or a date."""
    if table.money:
        return kinds.SpendOrEarn
    if table.date and table.vessel and not (table.text or table.notes or table.line):
        return kinds.Wait
    return kinds.Note


def _split(table: _AnyEntry) -> list[Entry]:
    """Make a campaign entry for each action in a TOML table that has no `kind`.

    The text and the money go with the refit, if there is one, and otherwise with the last entry.
    """
    deeds = dict(_actions_in(table)) or {_plain_kind(table): {}}
    main = kinds.Refit if kinds.Refit in deeds else list(deeds)[-1]
    deeds[main] = deeds[main] | {"text": table.text, "notes": table.notes, "money": table.money}
    place = {
        "vessel": table.vessel,
        "after": table.after,
        "line": table.line,
        "on": table.on,
        "date": table.date,
    }
    return [kind.model_validate(place | keys) for kind, keys in deeds.items()]


def _kind_key(table: Mapping[object, object]) -> object | None:
    """Return a TOML table's `kind` key as it is spelled there, such as "Kind", or else None."""
    if "kind" in table:
        return "kind"
    for key in table:
        if slug(str(key)) == "kind":
            return key
    return None


def entries_in(table: object) -> list[Entry]:
    """Read one TOML table of a campaign's file as one or more entries, raising if it is invalid."""
    keys = table if isinstance(table, Mapping) else {}
    kind_key = _kind_key(keys)
    if kind_key is None:
        return _split(_AnyEntry.model_validate(table))
    typed = str(keys[kind_key])
    kind = KINDS.get(slug(typed))
    if kind is None:
        raise RefusedError(f"kind: {unknown('value', typed, KINDS)}")
    return [kind.model_validate({key: value for key, value in keys.items() if key != kind_key})]


def entries_of(event: Event, vessel: str) -> list[Entry]:
    """Convert an event in a voyage's log into campaign entries that have the same effect."""
    return _split(_AnyEntry(vessel=vessel).with_keys(dict(event)))
