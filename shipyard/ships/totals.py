"""This module works out the figures that a stat line has no column for."""

from shipyard.ships.parts import total
from shipyard.ships.statistics import AS_BUILT, ShipCondition, Stats
from shipyard.working import Figure, Term


def force_screen(stats: Stats) -> Figure:
    """Return the total dDR of the force screens that the ship has the power to run."""
    if stats.condition == AS_BUILT:
        stats = Stats(stats.whole, stats.catalog, ShipCondition(under_way=True), stats.stage)
    return total(stats.running, lambda part: part.screen_ddr)


def stack_delta_v(stats: Stats) -> Figure | None:
    """Return the delta-V of this stage and those above it, burnt in turn.

    It is None if no stage's drive burns fuel.
    """
    steps = [
        Term(stage.design.name, stage.drive.delta_v_mps.value, f"Stage {stage.stage + 1}")
        for stage in stats.stages()
        if stage.drive and stage.drive.delta_v_mps
    ]
    return Figure.of(steps) if steps else None
