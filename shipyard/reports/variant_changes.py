"""This module says in words how a variant differs from its class."""

from collections.abc import Iterator
from typing import NamedTuple

from shipyard.ships.deck_choices import WHOLE_PLAN_KEYS
from shipyard.ships.design import Design, Slot
from shipyard.ships.slot_address import Address
from shipyard.ships.variants import UPPER_STAGE, Differences, differences

# Keys that one control sets have one name, and are put back together.
KEY_NAMES = {
    "tl": "Tech level",
    "sm": "Size",
    "streamlined": "Streamlining",
    "setting": "Setting",
    "house_rules": "Setting",
    "supplements": "Books",
    "tags": "Tags",
    "description": "Description",
    "notes": "Notes",
    "production": "Cost multiplier",
    "air_drives": "Drives used in air",
    "sensor_range": "Sensor range",
    "stardrive_fuel": "Stardrive fuel",
    "coolant_tons": "Coolant",
    "food_days": "Days of food",
    "profiles": "Power profiles",
    "renamed_profiles": "Power profiles",
    "look": "Look",
    "faction": "Look",
    "appearance": "Look",
    "trips": "Usual trips",
    "crew": "Crew",
    "passengers": "Passengers",
    "overrides": "Figures typed over the rules'",
    "travel": "Figures for voyages",
    UPPER_STAGE: "Upper stage",
}
MOST_ROOMS_LISTED = 10  # more are one line


class VariantChange(NamedTuple):
    """This is one change that a variant has made: its name, a line about it, and what it covers."""

    name: str
    text: str
    covers: Differences


def _contents(ship: Design, slot: Slot) -> str:
    if slot.parts:
        return " / ".join(_contents(ship, part) for part in slot.parts)
    system = ship.catalog.system.get(slot.system)
    return system.name if system else "nothing"


def slot_change(variant: Design, address: Address) -> str:
    """Say what a variant has in a changed slot, and what its class has there."""
    assert variant.based_on
    ship_class = variant.based_on.design
    own, theirs = variant.slot(address), Slot()
    if address.stage < len(ship_class.stages()):
        theirs = ship_class.slot(address)
    has, had = _contents(variant, own), _contents(ship_class, theirs)
    if has != had:
        return f"{has} in place of {had}"
    if own == theirs:
        return f"{has}, which stays if the class changes"
    if own.edit(name=theirs.name, note=theirs.note) == theirs:
        return f"{has}, named here, so it stays if the class changes"
    return f"{has}, fitted differently"


def _key_text(name: str, key: str, variant: Design, ship_class: Design) -> str:
    if key == "tl":
        return f"TL{variant.tl} in place of TL{ship_class.tl}"
    if key == "sm":
        return f"SM+{variant.sm} in place of SM+{ship_class.sm}"
    return name


def _deck_changes(variant: Design, own: frozenset[str]) -> Iterator[VariantChange]:
    if layout := own & WHOLE_PLAN_KEYS:
        yield VariantChange("Deck plans", "Layout of the decks", Differences(decks=layout))
    rooms = own - WHOLE_PLAN_KEYS
    if len(rooms) > MOST_ROOMS_LISTED:
        text = f"Names and notes of {len(rooms):,} rooms"
        yield VariantChange("Deck plans", text, Differences(decks=rooms))
        return
    for key in sorted(rooms):
        text = f"Room in {key}"
        if name := " ".join(variant.decks.details_of(key).name.split()):
            text += f", called {name[:60]}"
        yield VariantChange("Deck plans", text, Differences(decks=frozenset([key])))


def changes_of(variant: Design) -> Iterator[VariantChange]:
    """Yield each change that a variant has made to its class, other than its name."""
    if variant.based_on is None:
        return
    own = differences(variant)
    for address in own.listed_slots:
        text = f"{address}: {slot_change(variant, address)}"
        yield VariantChange(str(address), text, Differences(frozenset([address])))
    for feature in sorted(own.features):
        entry = variant.catalog.feature.get(feature)
        name = entry.name if entry else "A feature of another setting"
        text = f"{name} added" if feature in variant.features else f"{name} removed"
        yield VariantChange(name, text, Differences(features=frozenset([feature])))
    named: dict[str, list[str]] = {}
    for key, name in KEY_NAMES.items():
        if key in own.keys:
            named.setdefault(name, []).append(key)
    for name, keys in named.items():
        text = _key_text(name, keys[0], variant, variant.based_on.design)
        yield VariantChange(name, text, Differences(keys=frozenset(keys)))
    yield from _deck_changes(variant, own.decks)
