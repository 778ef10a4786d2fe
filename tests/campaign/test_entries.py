from typing import get_args

import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import entries as entry_kinds
from shipyard.campaign.base_entry import BaseEntry
from shipyard.campaign.entries_from_toml import KINDS, entries_in, entries_of
from shipyard.dates import Date
from shipyard.files.toml_writing import to_plain
from shipyard.travel.gm_logged_events import Event

EVERYTHING = {
    "vessel": "Rue",
    "date": "2187-03-04",
    "sets_date": True,
    "place": "Anvil",
    "refit": "a.ship",
    "hours": 5,
    "dhp_lost": 2,
    "refuel": True,
    "aboard": "Ark",
    "job": {"to": "B"},
    "money": -9,
    "buy": {"name": "Salt", "tons": 1},
    "sell": {"name": "Salt", "tons": 1},
    "monthly": {},
    "retires": True,
    "balance": 7,
}


def test_a_table_that_does_several_things_is_several_entries_that_pay_once():
    entries = entries_in(EVERYTHING)
    assert " ".join(each.kind for each in entries) == (
        "set_date set_place refit damage fuel stow job buy sell set_costs retire set_balance"
    )
    assert [(each.kind, each.hours) for each in entries if each.money] == [("refit", 5)]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ({"text": "Hello"}, "note"),
        ({"money": 5}, "money"),
        ({"vessel": "Rue", "date": "day 4"}, "wait"),
        ({"KIND": "Set period", "period": 28}, "set_period"),
    ],
)
def test_a_table_is_known_by_its_kind_or_its_keys(table, kind):
    assert [type(each) for each in entries_in(table)] == [KINDS[kind]]


def test_each_entry_reads_back_as_it_is_written():
    for entry in entries_in(EVERYTHING):
        assert entries_in(to_plain(entry)) == [entry]


def test_a_key_of_another_kind_is_refused():
    with pytest.raises(REFUSALS, match="unknown key 'balance'"):
        entries_in({"kind": "wait", "balance": 5})


@pytest.mark.parametrize(
    "keys", [{"hours": 3}, {"add_fuel": 2, "price": 5}, {"dhp_lost": -4, "hours": 24, "money": -9}]
)
def test_an_event_of_a_voyage_is_the_same_as_an_entry(keys):
    event = Event.model_validate({"text": "Why", **keys})
    assert [each.event_for_log() for each in entries_of(event, "Rue")] == [event]


def test_every_kind_of_entry_can_be_read_from_a_file():
    classes = [each for each in vars(entry_kinds).values() if isinstance(each, type)]
    kinds = [each for each in classes if issubclass(each, BaseEntry) and not each.__subclasses__()]
    assert set(kinds) == set(KINDS.values())


def types_held(annotation):
    """Yield every type within an annotation, and within the small models that entries hold."""
    yield annotation
    for part in get_args(annotation):
        yield from types_held(part)
    if getattr(annotation, "__module__", "") == entry_kinds.__name__:
        for field in getattr(annotation, "model_fields", {}).values():
            yield from types_held(field.annotation)


@pytest.mark.parametrize("kind", KINDS.values())
def test_a_kind_with_a_date_of_its_own_moves_it_with_the_campaigns_start(kind):
    own = [field for key, field in kind.model_fields.items() if key not in BaseEntry.model_fields]
    has_date = any(each is Date for field in own for each in types_held(field.annotation))
    assert (kind.own_dates is not BaseEntry.own_dates) == has_date
    assert (kind.with_own_dates is not BaseEntry.with_own_dates) == has_date


@pytest.mark.parametrize("keys", [{"retires": True}, {"aboard": "Ark"}, {"refit": "a.ship"}])
def test_an_entry_that_needs_a_port_is_refused_under_way(keys):
    (entry,) = entries_in({"vessel": "Rue", **keys})
    with pytest.raises(REFUSALS, match="needs the vessel in port"):
        entry.event_for_log()
