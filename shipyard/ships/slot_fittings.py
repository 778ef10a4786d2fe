"""This module tells what is built into a slot from the GM's other choices about it."""

from collections.abc import Hashable

from shipyard.ships.design import Slot

FITTING_KEYS = (
    "system",
    "options",
    "rooms",
    "weapons",
    "fuel",
    "power_points",
    "stations",
    "stretchers",
    "engine",
    "larger",
)


def fittings_of(slot: Slot) -> Hashable:
    """Return a value that is equal for two slots if they have the same things built into them.

    Craft are not built in, and are compared apart.
    """
    return (
        *(slot.__dict__[key] for key in FITTING_KEYS),
        slot.one_off and slot.one_off.edit(name="", remark=""),
        tuple(map(fittings_of, slot.parts)),
    )
