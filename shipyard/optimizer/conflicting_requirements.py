"""This module explains which requirements conflict when no ship can meet them all."""

from shipyard.optimizer.blocking_house_rules import blaming_house_rules
from shipyard.optimizer.hull_search import RankedDesign, searching
from shipyard.optimizer.integer_program import OutOfTimeError
from shipyard.optimizer.requirements import (
    FIGURES,
    OtherRequirement,
    RequiredFigure,
    Requirements,
    figure_of,
)
from shipyard.pausable_work import Work
from shipyard.ships.statistics import evaluate
from shipyard.units import money, number


def _searching_to_the_end(asked: Requirements, first: bool = False) -> Work[RankedDesign | None]:
    """Return the best ship design, or None, and raise OutOfTimeError if the search is cut short.

    An unfinished search could not show that no such ship exists.
    """
    search, best = yield from searching(asked, first)
    if search.cut_short:
        raise OutOfTimeError
    return best


def _kind_of_ship(wanted: Requirements) -> str:
    """Describe the kind of ship asked for, as in 'TL10 ship of SM+8 without superscience'."""
    kind = f"TL{wanted.tl} {wanted.role or 'ship'}"
    if wanted.pinned:
        subject = "ship with these pinned slots"
    elif wanted.smallest and wanted.smallest == wanted.largest:
        subject = f"{kind} of SM+{wanted.smallest}"
    elif wanted.smallest or wanted.largest:
        subject = f"{kind} of these sizes"
    else:
        subject = kind
    if not wanted.superscience:
        subject += " without superscience"
    return subject


def explaining_conflict(wanted: Requirements) -> Work[str]:
    """Return a message that says which requirements no ship can meet together.

    It also says how near a ship can come. The conflict is found by dropping each requirement
    without which the search still fails.
    """
    core = wanted = wanted.edit(maximise=None)
    keys: list[RequiredFigure | OtherRequirement] = []
    for key in list[RequiredFigure | OtherRequirement]([*RequiredFigure, *OtherRequirement]):
        without = core.without(key)
        if without != core:
            if (yield from _searching_to_the_end(without, first=True)):
                keys.append(key)
            else:
                core = without
    subject = _kind_of_ship(wanted)
    house_rules = yield from blaming_house_rules(core)
    if not keys:
        return f"There is no legal {subject}. {house_rules}".rstrip()
    needs = " together with ".join(
        wanted.wording(key) for key in keys if key != OtherRequirement.VOYAGE
    )
    claims = []
    if needs:
        claims.append(f"has {needs}")
    if OtherRequirement.VOYAGE in keys:
        claims.append("flies the voyage")
    lines = [f"No {subject} {' and '.join(claims)}. {house_rules}".rstrip()]
    for key in keys:
        for basis, others, also in (
            (wanted, "Keeping the rest", ""),
            (core, "Keeping only those", " and the requirements not named here"),
        ):
            eased = basis.without(key).edit(
                maximise=key if isinstance(key, RequiredFigure) else None
            )
            if near := (yield from _searching_to_the_end(eased)):
                stats = evaluate(near.design)
                if isinstance(key, RequiredFigure) and figure_of(stats, key):
                    most = FIGURES[key].format(number(figure_of(stats, key)))
                    lines.append(f"{others}, the most is {most}.")
                else:
                    gone = wanted.wording(key) + also
                    cost = money(near.cost)
                    if near.cost > stats.cost.value:
                        cost += " with its fuel"
                    lines.append(f"Without {gone}, the cheapest is {cost}.")
                break
    return " ".join(lines)
