"""What a destroyed hold or hangar takes with it."""

from fractions import Fraction

from shipyard.ships.design import Design
from shipyard.ships.kinds import Harm
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.results import Result
from shipyard.units import ZERO


def _room(ship: Design) -> tuple[Fraction, Fraction]:
    """Gives the tons of its holds and of its hangars. A disabled one still holds what it did."""
    parts = [part for part in as_it_stands(ship).aboard if part.harm != Harm.DESTROYED]
    return sum((p.cargo_tons for p in parts), ZERO), sum((p.hangar_tons for p in parts), ZERO)


def losses_between(before: Design | None, after: Design | None) -> Result:
    """Gives the shares of the cargo and of the stowed craft that this damage destroys."""
    if before is None or after is None or before.damage.systems == after.damage.systems:
        return Result()
    cargo, craft = (
        1 - has / had if has < had else ZERO
        for had, has in zip(_room(before), _room(after), strict=True)
    )
    return Result(cargo_lost=cargo, craft_lost=craft)
