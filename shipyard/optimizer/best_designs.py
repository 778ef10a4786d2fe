"""This module generates the best ships for a GM's requirements, or says why there are none."""

from collections.abc import Iterator
from typing import NamedTuple

from shipyard.optimizer.conflicting_requirements import explaining_conflict
from shipyard.optimizer.hull_search import HullSearch, RankedDesign, searching
from shipyard.optimizer.integer_program import SECONDS_A_PROGRAM, OutOfTimeError
from shipyard.optimizer.replace_spare_holds import using_spare_slots
from shipyard.optimizer.requirements import RequiredFigure, Requirements
from shipyard.optimizer.voyage_trials import ordinary_trips, with_trip
from shipyard.pausable_work import Work, finish
from shipyard.ships.design import Design
from shipyard.ships.enums import SettingLimit
from shipyard.ships.item_restrictions import misfit, misplacement, unavailable
from shipyard.ships.slot_context import HullContext
from shipyard.ships.statistics import evaluate
from shipyard.units import number

DOCTRINES_FROM_TL = 9  # below it, a role's usual figures may be out of any sound ship's reach
DEAREST_ALTERNATIVE = 5  # times the best; the next size up costs about three times as much
UNSOUND = "No ship of this TL has those figures and follows the doctrine, so this one does not."
STOPPED = f"The search stopped at the solver's limit of {SECONDS_A_PROGRAM:g} seconds for one hull"


class OptimizerResult(NamedTuple):
    """The optimizer answers with its designs, best first, or with the reason why it has none."""

    designs: list[Design]
    conflict: str = ""  # why there is no design
    caveat: str = ""  # what the designs give up, or why they may not be the best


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


def _above_tl_ceiling(wanted: Requirements) -> str:
    """Say that the house rules allow no ship of this TL, which needs no search, or return ""."""
    catalog = wanted.catalog
    tl = wanted.pinned.tl if wanted.pinned else wanted.tl
    if tl <= catalog.limits.get(SettingLimit.TL, tl):
        return ""
    rule = f"“Nothing is above TL{number(catalog.limits[SettingLimit.TL])}.”"
    ship = f"TL{tl} {wanted.role or 'ship'}"
    return f"There is no legal {ship}. The house rules of {catalog.name} prevent it: {rule}"


def _missing_essential(wanted: Requirements) -> str:
    """Say which system that defines the role is ruled out at every size, or return ""."""
    if wanted.pinned or not wanted.doctrine:
        return ""
    frame = HullContext(wanted.catalog, wanted.tl, wanted.catalog.sizes[-1], wanted.streamlined)
    for system_id in wanted.doctrine.essential:
        system = wanted.catalog.system[system_id]
        if reason := unavailable(system, frame):
            return f"No {wanted.role} can be built without {system.name}, which {reason}."
    return ""


def _with_its_craft(wanted: Requirements) -> Work[tuple[Requirements, str]]:
    """Design the craft that the role carries. Return the requirements with it, or with why not."""
    role = wanted.doctrine.carries if wanted.doctrine else ""
    has_hangars = wanted.hangar or wanted.maximise == RequiredFigure.HANGAR
    if not (role and has_hangars) or wanted.pinned or wanted.craft:
        return wanted, ""
    same_age = Requirements(
        tl=wanted.tl,
        setting=wanted.setting,
        superscience=wanted.superscience,
        volumes=wanted.volumes,
        role=role,
    )
    answer = yield from designing(same_age.from_preset(role))
    if not answer.designs:
        return wanted, f"Its hangars are empty. {answer.conflict}"
    return wanted.edit(craft=answer.designs[0]), ""


def _ever_less(wanted: Requirements) -> Iterator[tuple[Requirements, str]]:
    """Yield the requests to try in turn, each with a sentence on what it gives up of the role.

    None gives up a figure that the GM asked for.
    """
    too_far = ""
    if trips := ordinary_trips(wanted):
        yield with_trip(wanted, trips[0]), ""
        too_far = f"No such {wanted.role or 'ship'} can {trips[0].about}."
        for lesser in trips[1:]:
            yield with_trip(wanted, lesser), f"{too_far} This one can {lesser.about}."
    yield wanted, too_far
    if wanted.doctrine and wanted.tl < DOCTRINES_FROM_TL:
        yield wanted.edit(doctrine=None), UNSOUND


def designing(wanted: Requirements, alternatives: int = 3) -> Work[OptimizerResult]:
    """Search in short steps for the best ship design, and return it with some alternatives."""
    if error := _broken_pin(wanted):
        return OptimizerResult([], f"There is no legal ship with these pinned slots. {error}")
    if error := _above_tl_ceiling(wanted) or _missing_essential(wanted):
        return OptimizerResult([], error)
    wanted, without_craft = yield from _with_its_craft(wanted)
    for asked, given_up in _ever_less(wanted):
        search, best = yield from searching(asked)
        if best:
            answer = yield from _with_alternatives(search, best, alternatives)
            caveats = (given_up, without_craft, answer.caveat)
            return answer._replace(caveat=" ".join(filter(None, caveats)))
        if search.cut_short:
            advice = "A design may still exist: try one size, or fewer requirements."
            return OptimizerResult([], f"{STOPPED}. {advice}")
    try:
        return OptimizerResult([], (yield from explaining_conflict(asked)))
    except OutOfTimeError:
        return OptimizerResult(
            [], f"No ship meets every requirement. {STOPPED} before it found why."
        )


def designing_in_full(wanted: Requirements, alternatives: int) -> Work[OptimizerResult]:
    """Search for ships that give up nothing of their role. If there is none, do not find why."""
    wanted, without_craft = yield from _with_its_craft(wanted)
    asked, _ = next(_ever_less(wanted))
    search, best = yield from searching(asked)
    if best is None or without_craft:
        return OptimizerResult([])
    return (yield from _with_alternatives(search, best, alternatives))


def _with_alternatives(
    search: HullSearch, best: RankedDesign, alternatives: int
) -> Work[OptimizerResult]:
    if search.cut_short:
        return OptimizerResult([best.design], caveat=f"{STOPPED}, so a better design may exist.")
    wanted = search.wanted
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
