import pytest

from shipyard.ships.catalog import base_catalog
from shipyard.ships.design import Design
from shipyard.ships.enums import Category, SystemSize
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_search import advice_when_none_found, find_systems, ordinary_words

ANYWHERE = {
    "fuel": "Fuel Tank",
    "fue": "Fuel Tank",
    "tanks": "Fuel Tank",
    "fuel c": "Fuel Cell",
    "cargo": "Cargo Hold",
    "hold": "Cargo Hold",
    "hangar": "Hangar Bay",
    "shuttle": "Hangar Bay",
    "armour": "Nanocomposite Armor",
    "steel": "Steel Armor",
    "crew": "Habitat",
    "cabins": "Habitat",
    "sickbay": "Habitat",
    "seats": "Passenger Seating",
    "bridge": "Control Room",
    "con": "Control Room",
    "sensors": "Enhanced Comm/Sensor Array",
    "ecm": "Defensive ECM",
    "shields": "Light Force Screen",
    "power": "Fusion Reactor",
    "reactor": "Fusion Reactor",
    "solar": "Solar Panel Array",
    "solar sail": "Lightsail",
    "jump": "Stardrive Engine",
    "warp drive": "Stardrive Engine",
    "FTL": "Stardrive Engine",
    "factory": "Fabricator",
    "arm": "Robot Arm",
    "turret": "Major Battery",
    "laser": "Laser, Major Battery",
    "guns": "Conventional Gun, Major Battery",
    "railgun": "Electromagnetic Gun, Major Battery",
    "torpedo": "Missile Launcher, Major Battery",
    "point defense": "Tertiary Battery",
    "leg": "Robot Leg",
    "wood": "Wooden Armor",
}
IN_THE_REAR = {
    "chemical": "Chemical Rocket",
    "chem": "Chemical Rocket",
    "rocket": "Chemical Rocket",
    "engine": "Standard Reactionless Engine",
    "drive": "Standard Reactionless Engine",
    "fusion": "Fusion Rocket",
    "nuclear": "Nuclear Thermal Rocket",
    "ion": "Ion Drive",
    "jet": "Jet Engine",
}
ELSEWHERE = {
    "chemical": "Chemical Refinery",
    "engine": "Engine Room",
    "fusion": "Fusion Reactor",
    "nuclear": "Fission Reactor",
    "antimatter": "Antimatter Reactor",
}


def ship(**keys):
    return evaluate(Design.model_validate({"tl": 10, "sm": 7} | keys))


def first(text, slot="rear 3", **keys):
    return find_systems(text, ship(**keys), Address.read(slot), SystemSize.WHOLE)[0].name


@pytest.mark.parametrize("supplements", [[], range(9)])
@pytest.mark.parametrize(
    ("slot", "meant"),
    [
        ("front 3", ANYWHERE | ELSEWHERE),
        ("central 3", ANYWHERE | ELSEWHERE),
        ("rear 3", ANYWHERE | IN_THE_REAR),
        ("rear core", ELSEWHERE),
    ],
)
def test_an_ordinary_word_gives_what_a_gm_means_in_that_slot(slot, meant, supplements):
    assert {word: first(word, slot, supplements=list(supplements)) for word in meant} == meant


def test_a_general_word_follows_the_ships_tl_and_what_it_already_has():
    general = ("armor", "engine", "power")
    early = [first(word, tl=7) for word in general]
    assert early == ["Steel Armor", "Nuclear Thermal Rocket", "Fuel Cell"]
    aboard = {"systems": ["armor_organic", "hedm_rocket", "mhd_turbine"]}
    same = [first(word, "rear 5", rear=aboard) for word in general]
    assert same == ["Organic Armor", "HEDM Rocket", "MHD Turbine"]


def test_every_system_is_found_first_by_its_own_name():
    names = [system.name for system in base_catalog().system.values()]
    assert [first(name) for name in names] == names


def test_a_gms_copy_answers_to_the_words_for_its_original():
    rules = {"system": {"bubble": {"copy_of": "fuel_tank"}}, "banned": ["fuel_tank"]}
    assert first("fuel", house_rules=rules) == "Bubble"


def test_every_ordinary_word_means_something_in_the_catalog():
    catalog = base_catalog()
    known = {*catalog.system, *catalog.weapon, *catalog.room, *Category}
    assert {each for meanings in ordinary_words().values() for each in meanings} <= known


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("stealth", "Stealth Hull takes no slot. Tick it on the Ship tab."),
        ("hardened", "Hardened Armor is an option."),
        ("cheap", "once Spaceships 2 is on"),
        ("zeppelin", "Try an ordinary word"),
    ],
)
def test_a_search_that_finds_no_system_says_where_to_look(text, advice):
    assert not find_systems(text, ship(), Address.read("rear 3"), SystemSize.WHOLE)
    assert advice in advice_when_none_found(text, ship())
