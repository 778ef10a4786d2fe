"""Designs for tests: small fixed ones, and random ones that need not be legal."""

from pathlib import Path

from hypothesis import strategies as st

from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.ships.catalog import base_catalog
from shipyard.ships.catalog_items_in_design import with_ids
from shipyard.ships.design import Design, Overridable
from shipyard.ships.enums import SECTIONS
from shipyard.ships.slot_address import CORE

CASES = Path(__file__).parent / "cases"
EXAMPLE_SHIPS = sorted(EXAMPLES.glob("*.ship"))
CATALOG = base_catalog()


def example(name):
    return open_ship(EXAMPLES / f"{name}.ship")


def ship(front=(), central=(), rear=(), **keys):
    """A seventh system in a section is its core."""
    sections = {
        name: {"systems": slots[:6], "core": slots[6] if len(slots) == CORE else ""}
        for name, slots in zip(SECTIONS, (front, central, rear), strict=True)
    }
    return with_ids(Design.model_validate({"tl": 10, "sm": 8, **sections, **keys}))


def some(ids, most=2):
    return st.lists(st.sampled_from(sorted(ids)), max_size=most) if ids else st.just([])


def options_for(entry):
    return some([option.id for option in CATALOG.option.values() if option.suits(entry)])


MIMICS = ["Front Hull", "Stage 2: x", "Notes: ", "Made with Shipyard.", "Shipyard also reads: {}"]
MARKS = ["\n", "\n\n", "[1] ", "[core]", "**", "# ", "<b>", "-->", '"""', "\\", "TL9 ", "Ζεύς", " "]
prose = st.lists(st.sampled_from([*MIMICS, *MARKS]) | st.text(max_size=8), max_size=4).map("".join)


@st.composite
def systems(draw):
    common = ["habitat", "fuel_tank", "control_room", "battery_medium", "fusion_torch"]
    system = CATALOG.system[draw(st.sampled_from(sorted(CATALOG.system) + common * 6))]
    slot = {"system": system.id, "options": draw(options_for(system))}
    if system.cabins:
        rooms = st.sampled_from(sorted(CATALOG.room))
        slot["rooms"] = draw(st.dictionaries(rooms, st.integers(0, 4), max_size=3))
    if system.fuel_tons:
        slot["fuel"] = draw(st.sampled_from(["", "", *CATALOG.fuel]))
    if system.power_points:
        slot["power_points"] = draw(st.none() | st.integers(0, 3))
    if system.mounts:
        slot["weapons"] = [
            {
                "type": kind,
                "count": draw(st.integers(1, 4)),
                "mount": draw(st.sampled_from(["turret", "fixed"])),
                "options": draw(options_for(CATALOG.weapon[kind])),
                "warhead": draw(st.sampled_from(["", "", "nuclear_25kt"])),
            }
            for kind in draw(some(CATALOG.weapon))
        ]
    return slot


divided = st.fixed_dictionaries({"smaller": st.lists(systems(), min_size=1, max_size=3)})
slots = st.one_of(systems(), systems().map(dict), divided, st.just(""))


@st.composite
def designs(draw, staged=True):
    keys = {
        "name": draw(st.just("Heron") | prose),
        "description": draw(prose),
        "notes": draw(prose),
        "tl": draw(st.integers(7, 12)),
        "sm": draw(st.integers(5, 15)),
        "streamlined": draw(st.booleans()),
        "features": draw(some(CATALOG.feature, 3)),
        "production": draw(st.sampled_from([1, 1, "2.5", 100])),
        "overrides": dict.fromkeys(draw(some(Overridable.__args__)), "7/3"),
    }
    if staged:
        keys["setting"] = draw(st.sampled_from(["", "stellar_winds"]))
        if draw(st.integers(0, 5)) == 5:
            keys["upper_stage"] = draw(designs(staged=False))
    return ship(*(draw(st.lists(slots, min_size=2, max_size=7)) for _ in SECTIONS), **keys)
