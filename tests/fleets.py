"""Seeded ships that are varied and plausible, though not always legal."""

import random

from shipyard.ships.enums import Category
from tests.strategies import CATALOG, ship

THEMES = (
    ["cargo_hold"] * 5 + ["hangar_bay"],
    ["habitat"] * 4 + ["open_space", "passenger_seating"],
    ["battery_major", "battery_medium", "battery_secondary", "battery_tertiary", "armor_steel"],
    ["fuel_tank"],
    ["mining", "refinery", "factory_fabricator", "robot_arm", "cargo_hold", "solar_panel"],
    ["hangar_bay", "habitat", "array_tactical", "battery_medium", "force_screen_light"],
)
ENGINES = (Category.REACTION_ENGINE, Category.REACTIONLESS_ENGINE)


def random_ship(seed):
    dice = random.Random(seed)
    systems = CATALOG.system.values()
    extras = [s.id for s in systems if s.location in ("any", "hull") and not s.ddr]
    armor = dice.choice([s.id for s in systems if s.ddr])
    engine = dice.choice([s.id for s in systems if s.category in ENGINES])
    theme, streamlined = dice.choice(THEMES), dice.random() < 0.4

    def slot():
        system = CATALOG.system[dice.choice(theme if dice.random() < 0.72 else extras)]
        if not system.mounts:
            return system.id
        kind = dice.choice(["laser", "laser", "missile", "electromagnetic_gun"])
        mount = dice.choice(["turret", "turret", "fixed"])
        weapon = {"type": kind, "count": system.mounts, "mount": mount}
        return {"system": system.id, "weapons": [weapon]}

    engines = [engine] * dice.choice([0, 1, 1, 1, 2, 2, 3, 4])
    feature = dice.choice([[], [], ["winged" if streamlined else "spin_gravity"]])
    return ship(
        [armor, *(slot() for _ in range(5)), "control_room"],
        [dice.choice([armor, slot()]), *(slot() for _ in range(5))],
        [armor, *(slot() for _ in range(5 - len(engines))), *engines, "reactor_fusion"],
        name=f"Ship {seed}",
        sm=dice.randint(5, 12 if feature == ["winged"] else 15),
        tl=dice.randint(9, 12),
        streamlined=streamlined,
        features=feature,
        look=seed,
    )
