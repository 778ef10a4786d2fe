from collections import Counter

import pytest

from shipyard.base_model import FrozenMap
from shipyard.errors import RefusedError
from shipyard.files.map_import.world_profile import with_profile
from shipyard.maps.map_model import Place
from shipyard.ports.port_rules import PortGrade, port_rules
from shipyard.ports.worlds import port_grade, port_world
from shipyard.ships.setting import Setting


def place(name="Anvil", **keys):
    return Place(name=name, x=0, y=0, **keys)


def rules_with(**ports):
    return port_rules(Setting(ports=ports).ports)


def test_what_is_typed_stands():
    world = port_world(place(starport="b", population=5000, traits=["High tech"]), 1, port_rules())
    assert (world.grade, world.population, world.traits) == (PortGrade.B, 5000, ("high_tech",))


@pytest.mark.parametrize("typed, grade", [("Class V", "a"), ("III", "c"), (" e ", "e"), ("0", "x")])
def test_a_gurps_spaceport_class_is_a_grade(typed, grade):
    assert port_grade(place(starport=typed), 1) == grade


def test_an_imported_profile_gives_all_three():
    imported = with_profile(place(trade_codes="Ag Ri Pz"), "A788699-C", "703")
    world = port_world(imported, 1, port_rules())
    assert (world.grade, world.population) == (PortGrade.A, 7_000_000)
    assert world.traits == ("farming", "rich")


def test_bare_names_are_drawn_from_the_seed_and_suit_each_other():
    worlds = [port_world(place(f"W{n}", atmosphere=n % 3 > 0), 7, port_rules()) for n in range(300)]
    assert len(Counter(world.grade for world in worlds)) == 5
    for world in worlds:
        assert world.traffic > 0 and len(world.traits) == 2
        assert not {"rich", "poor"} <= set(world.traits)
        assert world.place.atmosphere or "farming" not in world.traits
    other = [port_world(world.place, 8, port_rules()) for world in worlds]
    assert sum(one == two for one, two in zip(worlds, other, strict=True)) < 5


def test_a_renamed_place_is_the_same_world():
    before = port_world(place(), 3, port_rules())
    after = port_world(place("New Anvil", id="Anvil"), 3, port_rules())
    assert before[1:] == after[1:]


def test_nobody_trades_where_nobody_lives():
    assert port_world(place(population=0), 1, port_rules()).traffic == 0
    assert port_world(place(starport="X"), 1, port_rules()).traffic == 0


def test_a_setting_changes_one_figure_and_adds_a_good():
    rules = rules_with(luck="0.3", good={"Salt": {"price": "$2K"}, "Spice": {"price": 9}})
    assert float(rules.luck) == 0.3
    assert rules.good["salt"].price == 2000
    assert rules.good["salt"].made_by == port_rules(FrozenMap()).good["salt"].made_by
    assert rules.good["spice"].price == 9


@pytest.mark.parametrize(
    "ports, cause",
    [
        ({"good": {"salt": {"price": 0}}}, "good salt: price: a ton should cost 1 or more"),
        ({"good": {"salt": {"made_by": ["farmng"]}}}, "good salt: .*did you mean 'farming'"),
        ({"good": {"tea": {"name": "Salt", "price": 5}}}, "already one named 'Salt'"),
        ({"spread": 0.01}, "bought and sold back"),
        ({"usual_load": 0}, "usual_load"),
        ({"words": {"firms": []}}, "words firms"),
    ],
)
def test_rules_that_cannot_be_used_are_refused_with_the_cause(ports, cause):
    with pytest.raises(RefusedError, match=cause):
        rules_with(**ports)
