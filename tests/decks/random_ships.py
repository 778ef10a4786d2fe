"""Seeded random designs for deck plans, which need not be legal."""

import random

from shipyard.decks.lay_out import deck_plan
from shipyard.ships.appearance import HullFamily
from shipyard.ships.enums import SECTIONS
from tests.strategies import CATALOG, ship

COMMON = ["habitat", "cargo_hold", "fuel_tank"] * 3 + [
    "armor_steel",
    "hangar_bay",
    "passenger_seating",
    "engine_room",
    "battery_medium",
    "open_space",
    "control_room",
]
SYSTEMS = sorted(each.id for each in CATALOG.system.values() if not each.is_one_off)
SIZES = [4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 9, 10, 10, 11, 12, 15]
GRAVITY = [[], [], ["artificial_gravity"], ["artificial_gravity"], ["winged"], ["spin_gravity"]]


def random_system(dice, sm, section="central"):
    name = dice.choice(COMMON if dice.random() < 0.7 else SYSTEMS)
    if section == "rear" and dice.random() < 0.3:
        name = "fusion_torch"
    system = CATALOG.system[name]
    slot = {"system": name}
    if cabins := int(system.cabins.at(sm)):
        kinds = dice.sample(sorted(CATALOG.room), dice.randrange(4))
        slot["rooms"] = {
            kind: dice.randint(1, max(1, cabins // 6)) for kind in kinds[: cabins // 2]
        }
    if system.mounts:
        mount = dice.choice(["turret", "fixed"])
        slot["weapons"] = [{"type": "laser", "count": system.mounts, "mount": mount}]
    if system.hangar_tons and sm >= 8 and dice.random() < 0.5:
        craft = {"tl": 10, "sm": dice.randint(5, sm - 3)}
        slot["craft"] = [{"count": dice.randint(1, 4), "ship": craft}]
    return slot


def random_slot(dice, sm, section):
    roll = dice.random()
    if roll < 0.05:
        return ""
    if roll < 0.12:
        return {"smaller": [random_system(dice, sm - 1, section) for _ in range(3)]}
    return random_system(dice, sm, section)


def random_ship(seed, sm=None):
    dice = random.Random(seed)
    sm = sm or dice.choice(SIZES)
    sections = [[random_slot(dice, sm, section) for _ in range(7)] for section in SECTIONS]
    dice.choice(sections)[6] = ""
    dice.choice([sections[0], *sections])[dice.choice([0, 1, 6, 6])] = "control_room"
    if dice.random() < 0.06:
        sections[1][:3] = [{"larger": dice.choice(COMMON)}] * 3
    keys = {
        "name": f"Ship {seed}",
        "tl": dice.randint(9, 12),
        "sm": sm,
        "streamlined": dice.random() < 0.3,
        "features": dice.choice(GRAVITY),
        "appearance": {"family": dice.choice([None] * 12 + list(HullFamily))},
        "decks": {"layout": dice.choice([0, 0, seed])},
    }
    if sm > 5 and dice.random() < 0.08:
        sections[0][:6] = ["upper_stage"] * 6
        keys["upper_stage"] = random_ship(seed + 10**6, sm - 1)
    return ship(*sections, **keys)


def with_random_choices(design, seed):
    """Hide a few of a ship's rooms, and swap a few."""
    dice = random.Random(seed)
    rooms = [room for deck in deck_plan(design).decks for room in deck.rooms]
    hidable = sorted({room.key for room in rooms if room.can_hide})
    movable = sorted({room.key for room in rooms if room.can_swap})
    hidden = dice.sample(hidable, min(4, len(hidable)))
    swaps = [dice.sample(movable, 2) for _ in range(3) if len(movable) > 1]
    details = {key: {"secret": True} for key in hidden}
    return design.edit(decks=design.decks.edit(rooms=details, swaps=swaps))
