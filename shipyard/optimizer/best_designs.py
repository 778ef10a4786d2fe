"""This module generates the best ships for a GM's requirements, or says why there are none."""

from typing import NamedTuple

from shipyard.optimizer.conflicting_requirements import explaining_conflict
from shipyard.optimizer.hull_search import searching
from shipyard.optimizer.integer_program import SECONDS_A_PROGRAM, OutOfTimeError
from shipyard.optimizer.replace_spare_holds import using_spare_slots
from shipyard.optimizer.requirements import (
    Requirements,
)
from shipyard.pausable_work import Work, finish
from shipyard.ships.design import Design
from shipyard.ships.item_restrictions import misfit, misplacement, unavailable
from shipyard.ships.statistics import evaluate

DOCTRINES_FROM_TL = 9  # below it, a role's usual figures may be out of any sound ship's reach
DEAREST_ALTERNATIVE = 5  # times the best; the next size up costs about three times as much
UNSOUND = "No ship of this TL has those figures and follows the doctrine, so this one does not."
STOPPED = f"The search stopped at the solver's limit of {SECONDS_A_PROGRAM:g} seconds for one hull"


class OptimizerResult(NamedTuple):
    """The optimizer answers with its designs, best first, or with the reason why it has none."""

    designs: list[Design]
    conflict: str = ""  # why there is no design
    caveat: str = ""  # why the designs may not be the best


def _broken_pin(wanted: Requirements) -> str:
    """Say which rule a system pinned by the GM breaks, if no other system could fix it, or ""."""
    if not wanted.pinned:
        return ""
    for part in evaluate(wanted.pinned).installed.values():
        system, frame = part.system, part.frame
        reason = (
            misplacement(system, part.address, part.size)
            or misfit(system, frame, part.size)
            or unavailable(system, frame)
        )
        if reason:
            return f"{part.address}: {system.name} {reason}."
    return ""


def designing(wanted: Requirements, alternatives: int = 3) -> Work[OptimizerResult]:
    """Search in short steps for the best ship design, and return it with some alternatives."""
    if error := _broken_pin(wanted):
        return OptimizerResult([], f"There is no legal ship with these pinned slots. {error}")
    search, best = yield from searching(wanted)
    if not (best or search.cut_short) and wanted.doctrine and wanted.tl < DOCTRINES_FROM_TL:
        answer = yield from designing(wanted.edit(doctrine=None), alternatives)
        if answer.designs and not answer.caveat:
            return answer._replace(caveat=UNSOUND)
        return answer
    if search.cut_short and best:
        return OptimizerResult([best.design], caveat=f"{STOPPED}, so a better design may exist.")
    if search.cut_short:
        advice = "A design may still exist: try one size, or fewer requirements."
        return OptimizerResult([], f"{STOPPED}. {advice}")
    if best is None:
        try:
            return OptimizerResult([], (yield from explaining_conflict(wanted)))
        except OutOfTimeError:
            return OptimizerResult(
                [], f"No ship meets every requirement. {STOPPED} before it found why."
            )
    found = [best]
    if wanted.counts_fuel and not wanted.maximise:
        search.ceiling = min(search.ceiling, float(best.cost) * DEAREST_ALTERNATIVE)

    def has_new_engine(sm: int, engine: str) -> bool:
        return all(each.engine != engine for each in found)

    def has_new_size(sm: int, engine: str) -> bool:
        return all(each.design.sm != sm for each in found)

    kinds = [has_new_engine, has_new_size, has_new_engine]
    if wanted.doctrine and not best.engine:
        kinds = [has_new_size, has_new_size]  # a station differs only in size
    for allowed in kinds[:alternatives]:
        if other := (yield from search.best(allowed)):
            found.append(other)
        if search.cut_short:
            break
    designs = []
    for each in sorted(found, key=lambda each: each.rank):
        designs.append((yield from using_spare_slots(each.design, each.hull, search.wanted)))
    if not wanted.maximise:  # what has gone into the spare slots may have changed the order
        designs.sort(key=lambda design: wanted.outlay(evaluate(design)))
    if search.cut_short:
        caveat = f"The first design is the best. {STOPPED}, so better alternatives may exist."
        return OptimizerResult(designs, caveat=caveat)
    return OptimizerResult(designs)


def design_ships(wanted: Requirements, alternatives: int = 3) -> OptimizerResult:
    return finish(designing(wanted, alternatives))
