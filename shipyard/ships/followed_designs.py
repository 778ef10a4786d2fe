"""This module brings a ship up to date with the designs that it follows.

Those are its class, the class of each upper stage, and the designs of its stowed craft.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.ships.catalog_items_in_design import (
    embedded,
    has_outdated_rules,
    with_ids,
    with_own_rules_only,
)
from shipyard.ships.deck_choices import moves_in_stage
from shipyard.ships.design import Design, StowedCraft
from shipyard.ships.design_edits import with_stage
from shipyard.ships.merge_house_rules import with_gaps_filled
from shipyard.ships.setting import Setting
from shipyard.ships.variants import (
    HOUSE_RULES,
    differences,
    following,
    keeping,
    slots_written_on,
    with_moves_traced,
    with_own_rooms_moved,
)
from shipyard.stored_document import Link

DEEPEST_HANGAR = 6  # what a file's limit on nesting leaves room for
MOST_DESIGNS_INSIDE = 1000  # of one craft, since its carrier's file holds a copy of each

# Gives the design that a link with a copy leads to, or None to leave the link be. It may refuse.
FindDesign = Callable[[Link], Design | None]
# Gives the GM's present version of the setting that has an id, if there is one.
FindSetting = Callable[[str], Setting | None]


class _Nesting(NamedTuple):
    """This says how deep a ship's craft lie inside one another, and how many designs there are."""

    depth: int
    designs: int


@lru_cache(maxsize=256)
def _nesting(ship: Design) -> _Nesting:
    inside = [_nesting(craft.ship) for craft in ship.stowed_craft]
    depth = max((each.depth for each in inside), default=0)
    return _Nesting(1 + depth, 1 + sum(each.designs for each in inside))


@lru_cache(maxsize=256)
def copy_to_stow(ship: Design) -> Design:
    """Return the copy of a ship that a hangar holds. Refuse one with too many craft inside it."""
    nesting = _nesting(ship)
    if nesting.depth > DEEPEST_HANGAR:
        raise RefusedError(f"craft can lie {DEEPEST_HANGAR} deep inside one another at most")
    if nesting.designs > MOST_DESIGNS_INSIDE:
        raise RefusedError(f"a craft can hold {MOST_DESIGNS_INSIDE:,} designs of craft at most")
    return embedded(ship)


def _with_problem(design: Design, stage: int, problem: str) -> Design:
    def marked(ship: Design) -> Design:
        assert ship.based_on
        link = replace(ship.based_on.link, problem=problem)
        return ship.edit(based_on=ship.based_on.edit(link=link))

    tie = design.stages()[stage].based_on
    if tie is None or tie.link.problem == problem:
        return design
    return with_stage(design, stage, marked)


def with_rules_of_stages(design: Design) -> Design:
    """Give a stack the house rules of its own setting that only an upper stage's file had."""
    for stage in design.stages()[1:]:
        if design.house_rules and stage.house_rules not in (None, design.house_rules):
            more = with_own_rules_only(stage).house_rules or design.house_rules
            design = design.edit(house_rules=with_gaps_filled(design.house_rules, more))
    return design


def _under_one_version_of_its_rules(before: Design, after: Design, latest: FindSetting) -> Design:
    """Keep a variant from mixing two versions of a setting, when its class's rules have changed.

    If either ship has the GM's present version, the variant takes the whole of that.
    """
    if not (before.based_on and after.based_on and before.house_rules and after.house_rules):
        return after
    old, new = before.based_on.design, after.based_on.design
    if not new.house_rules or new.house_rules == old.house_rules or new.setting != old.setting:
        return after
    if HOUSE_RULES in differences(before).keys or not has_outdated_rules(old, new.house_rules):
        return after
    if not has_outdated_rules(new, before.house_rules):
        return after
    setting = latest(after.setting)
    if setting and not (has_outdated_rules(new, setting) and has_outdated_rules(before, setting)):
        with suppress(*REFUSALS):  # it has something that the setting has dropped
            return with_ids(after.edit(house_rules=setting))
    return after


def _with_stacks_rooms_moved(before: Design, after: Design, stage: int) -> Design:
    """Have what a stack says of an upper stage's rooms go with the systems that its ship moved."""
    *lower, old = before.stages()[: stage + 1]
    written = {
        slot._replace(stage=slot.stage + number - stage)
        for number, ship in enumerate(lower)
        for slot in slots_written_on(ship)
        if slot.stage + number >= stage
    }
    if not written:
        return after
    new, moved = with_moves_traced(old, after.stages()[stage], written | slots_written_on(old))
    after = with_stage(after, stage, lambda _: new)
    for number in reversed(range(stage)):
        move = partial(with_own_rooms_moved, moved=moves_in_stage(moved, stage - number))
        after = with_stage(after, number, move)
    return after


def _following_class(design: Design, stage: int, find: FindDesign, latest: FindSetting) -> Design:
    tie = design.stages()[stage].based_on
    if tie is None:
        return design
    try:
        ship_class = find(replace(tie.link, copy=tie.design))
        if ship_class is None:
            return design
        if ship_class is not tie.design:
            followed = with_stage(design, stage, partial(following, ship_class=ship_class))
            if stage:
                followed = with_rules_of_stages(_with_stacks_rooms_moved(design, followed, stage))
            else:
                followed = _under_one_version_of_its_rules(design, followed, latest)
            if stage or followed.catalog is not design.catalog:
                followed = with_ids(followed)
            design = followed
        elif tie.kept_slots or tie.kept_keys or tie.kept_features or tie.kept_decks:
            tidied = with_stage(design, stage, keeping)  # an edit may have made one differ again
            design = design if tidied == design else tidied
    except REFUSALS as error:
        return _with_problem(design, stage, explain(error))
    return _with_problem(design, stage, "")


def _following_design(craft: StowedCraft, find: FindDesign) -> StowedCraft:
    link = craft.follows
    if link is None:
        return craft
    try:
        design = find(replace(link, copy=craft.ship))
        if design is None:
            return craft
        copy = copy_to_stow(design)
    except REFUSALS as error:
        return craft.edit(follows=replace(link, problem=explain(error)))
    if copy == craft.ship and not link.problem:
        return craft
    return craft.edit(ship=copy, follows=replace(link, problem=""))


def _with_craft_followed(design: Design, find: FindDesign) -> Design:
    upper = design.upper_stage and _with_craft_followed(design.upper_stage, find)
    if upper is not design.upper_stage:
        design = design.edit(upper_stage=upper)
    return design.with_craft(partial(_following_design, find=find))


def up_to_date(design: Design, find: FindDesign, latest: FindSetting = lambda _: None) -> Design:
    """Return a ship in step with all that it follows, or the same object if it already is.

    Whatever cannot be followed stays as it was, and its link says why.
    """
    stage = 0
    while stage < len(design.stages()):  # following a class can add a stage or remove one
        design = _following_class(design, stage, find, latest)
        stage += 1
    is_cut_off = design.based_on and design.based_on.link.problem and design.based_on.link.document
    if is_cut_off:  # a newer craft in one of the class's slots would pass for the variant's change
        return design
    return _with_craft_followed(design, find)
