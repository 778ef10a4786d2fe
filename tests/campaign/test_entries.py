import pytest

from shipyard.campaign.reading_entries import KINDS, entries_in, entries_of, event_of
from shipyard.files.writing import to_plain
from shipyard.model import REFUSALS
from shipyard.travel.events import Event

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
    assert [event_of(each) for each in entries_of(event, "Rue")] == [event]
