"""This module explains each figure of the stat line, for a GM who has never played GURPS."""

from shipyard.ships.system_descriptions import DisplayUnits

DECADE = 'The "d" means tens: multiply by 10 to set it against a person or a hand weapon.'
HANDLING = (
    "Handling is added to the pilot's skill, so higher is nimbler. Stability Rating is how "
    "badly the pilot can fail a control roll before the mishap is a serious one."
)
VEHICLE_MOVE = (
    "First the speed that it gains each second, then its top speed, both in yards a second. "
    "Double the top speed for miles an hour."
)
MEANINGS = {
    "tl": (
        "Tech level",
        "How advanced the ship is. TL7 is the first space age, TL8 is today, and TL12 is the far "
        "future. A ^ means that something aboard breaks known physics.",
    ),
    "dst_hp": (
        "Strength and hit points",
        "How much damage the hull can take once it gets through the armor. Size sets it.",
    ),
    "hnd_sr": ("Handling and Stability Rating", HANDLING),
    "ground_hnd_sr": ("Handling and Stability Rating on its legs", HANDLING),
    "flying_hnd_sr": ("Handling and Stability Rating in air", HANDLING),
    "ground_move": ("Acceleration and top speed on its legs", VEHICLE_MOVE),
    "flying_move": ("Acceleration and top speed in air", VEHICLE_MOVE),
    "ht": (
        "Health",
        "How reliable and rugged the ship is. When it might break down, roll three six-sided "
        "dice: it holds together on this number or less.",
    ),
    "move": (
        "Acceleration and delta-V",
        "First how hard it accelerates, where 1G is Earth's gravity. Then its delta-V: all the "
        'change of speed that its fuel can buy (mps is miles a second). A "c" means that the '
        'drive needs no fuel, and a "+" that a lower stage adds to it.',
    ),
    "stack": (
        "Delta-V of all stages",
        "All the change of speed that the stack's fuel can buy, when each stage burns its own "
        "and is then dropped (mps is miles a second).",
    ),
    "lwt": ("Loaded weight", "What the ship weighs with full tanks and holds."),
    "load": (
        "Load",
        "The weight that it can carry: cargo, craft in its hangars, and a tenth of a ton for "
        "each person.",
    ),
    "sm": (
        "Size Modifier",
        "How big it is. A person is SM 0, and each step up is about three times the weight. "
        "It is also the bonus to hit the ship or to spot it.",
    ),
    "occ": (
        "Occupancy",
        'How many people it holds. "A" means that they have beds for a long trip, "S" that the '
        'hull is sealed, and "V" that it keeps them alive in vacuum. With seats only, "2+6" is '
        "2 crew and 6 passengers.",
    ),
    "ddr": (
        "Damage Resistance",
        "Its armor, which is taken off the damage of each hit. Three numbers are for the front, "
        "central and rear hull; one number is for all three.",
    ),
    "screen": (
        "Force screen",
        "Damage Resistance on top of the armor, all round the ship. It counts only the screens "
        "that are working and have power.",
    ),
    "range": (
        "Faster-than-light rating",
        "The strength of its stardrive: FTL-2 is twice FTL-1, and the setting says how fast or "
        "far that is. A dash means that it has no working stardrive.",
    ),
    "cost": ("Cost", "The price of the ship when new, without fuel, ammunition or stowed craft."),
    "power": (
        "Power Points",
        "What its systems need with everything on, then what its power plants make. A slot "
        'marked "!" needs power. A ship may make less than it needs, and run systems in turn.',
    ),
}
ORDINARY_MOVE = (
    "Acceleration and top speed",
    "First the speed that it gains each second, then the most that its fuel can buy, both in "
    'yards a second. A "c" means that the drive needs no fuel, and a "+" that a lower stage adds '
    "to it.",
)


def meaning_of(key: str, scale: DisplayUnits) -> tuple[str, str]:
    """Return the full name of a ship statistic, such as Move or dDR, and what it means in play."""
    if scale.ordinary and key == "move":
        return ORDINARY_MOVE
    name, text = MEANINGS[key]
    if not scale.ordinary and key in ("dst_hp", "ddr", "screen"):
        text += f" {DECADE}"
    return name, text
