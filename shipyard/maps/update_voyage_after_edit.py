"""This module works out what else in a voyage has to change when the GM edits it."""

from collections.abc import Callable

from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import following_its_rules
from shipyard.ships.design import Design
from shipyard.travel.shuttles import newly_traced, with_shuttles
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_name import renamed_with_its_ends


def with_consequences(
    old: Voyage, new: Voyage, ship: Design | None, find_atlas: Callable[[], Chart | None]
) -> Voyage:
    """Return a voyage that the GM has edited, after updating whatever depends on the edit.

    That is its legs, its shuttle trips and its name. `find_atlas` loads the voyage's map with all
    the maps nested in it. It is slow, so it is called only if the legs may change.
    """
    if new.craft != old.craft or new.navigation != old.navigation:
        atlas = find_atlas()
        if atlas:
            new = following_its_rules(old, new, atlas)
    if new.waypoint != old.waypoint:
        new = with_shuttles(new, ship, newly_traced(old, new))
    if new != old:
        new = renamed_with_its_ends(old, new)
    return new
