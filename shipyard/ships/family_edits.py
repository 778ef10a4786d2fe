"""This module has the edits that tie a ship, a stage or a craft to a design, or put changes back.

Each takes the whole ship, whichever of its stages it changes.
"""

from collections.abc import Callable, Iterable
from functools import partial

from shipyard.ships import variants
from shipyard.ships.catalog_items_in_design import with_ids
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.design_edits import with_slot, with_stage, without_upper_stage
from shipyard.ships.followed_designs import copy_to_stow, with_rules_of_stages
from shipyard.ships.slot_address import Address
from shipyard.ships.variants import UPPER_STAGE, Differences, differences, keeping
from shipyard.stored_document import Link


def _with_own_stage(design: Design, stage: int, change: Callable[[Design], Design]) -> Design:
    """Change what a stage follows. For the stages below, that counts as a change of their own."""
    design = with_stage(design, stage, change)
    own = Differences(keys=frozenset([UPPER_STAGE]))
    for below in reversed(range(stage)):
        design = with_stage(design, below, partial(keeping, more=own))
    return design


def with_class(design: Design, stage: int, link: Link, ship_class: Design) -> Design:
    """Make a ship or one of its stages a variant of a class, with every figure as it was."""
    return _with_own_stage(design, stage, partial(variants.tied, link=link, ship_class=ship_class))


def with_class_moved(design: Design, stage: int, link: Link) -> Design:
    """Lead a variant to another file of its class, which it then follows as it did the old."""

    def moved(ship: Design) -> Design:
        assert ship.based_on
        return ship.edit(based_on=ship.based_on.edit(link=link))

    return _with_own_stage(design, stage, moved)


def without_class(design: Design, stage: int) -> Design:
    return _with_own_stage(design, stage, variants.untied)


def with_stage_following(design: Design, stage: int, link: Link, ship: Design) -> Design:
    """Replace an upper stage with one that follows a ship of its own.

    The stack keeps the old stage's room details, as it does when that is taken off.
    Raise RefusedError if the stack's setting lacks something that the ship has.
    """
    if stage:
        decks = without_upper_stage(design.stages()[stage - 1]).decks
        design = with_stage(design, stage - 1, lambda carrier: carrier.edit(decks=decks))
    follower = variants.unchanged_variant(link, ship)
    return with_ids(with_rules_of_stages(_with_own_stage(design, stage, lambda _: follower)))


def with_craft_following(
    design: Design, address: Address, index: int, link: Link | None, ship: Design
) -> Design:
    """Have one kind of stowed craft follow a design, or with no link be a copy that stays as is."""
    slot = design.slot(address)
    craft = list(slot.craft)
    craft[index] = craft[index].edit(ship=copy_to_stow(ship), follows=link)
    design = with_slot(design, address, slot.edit(craft=craft))
    for stage in reversed(range(address.stage + 1)):
        own = Differences(frozenset([address.whole._replace(stage=address.stage - stage)]))
        design = with_stage(design, stage, partial(keeping, more=own))
    return design


def changed_slots(design: Design, stage: int) -> dict[Address, int]:
    """Return the slots of a stage that differ from a class, each with the stage that has the class.

    An upper stage that a variant has replaced whole has no slots to compare.
    """
    found: dict[Address, int] = {}
    for number, ship in enumerate(design.stages()[: stage + 1]):
        own = differences(ship)
        if number == stage or UPPER_STAGE not in own.keys:
            here = (address for address in own.slots if address.stage == stage - number)
            found |= {address._replace(stage=stage): number for address in here}
    return found


def with_slots_put_back(design: Design, targets: Iterable[Address]) -> Design:
    """Return a ship with its class's systems in those of the chosen slots that differ."""
    for target in targets:
        if target.stage >= len(design.stages()):
            continue
        owner = changed_slots(design, target.stage).get(target.whole)
        if owner is not None:
            place = [target._replace(stage=target.stage - owner)]
            design = with_stage(design, owner, partial(variants.slots_put_back, targets=place))
    return design


def with_stowed(slot: Slot, ship: Design, follows: Link | None = None) -> Slot:
    """Return a hangar's slot with one more kind of craft, which may follow its own design."""
    return slot.edit(craft=[*slot.craft, StowedCraft(ship=copy_to_stow(ship), follows=follows)])
