"""This module records a collision's damage in the voyage's log and on the craft's design."""

from typing import NamedTuple

from shipyard.ships.design import Design
from shipyard.ships.design_edits import with_dhp_lost
from shipyard.travel.craft_edits import with_vehicle
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.plan import Plan
from shipyard.travel.play import noted, with_event
from shipyard.travel.voyage import Voyage


class CollisionChanges(NamedTuple):
    """This record holds the voyage, and the ship's design if that changed, after a collision."""

    voyage: Voyage
    ship: Design | None = None


def damaged_by_collision(plan: Plan, craft: int, dhp: int, in_campaign: bool) -> CollisionChanges:
    """Log the damage, and give it to the design of the craft that took it.

    A campaign's vessel keeps its damage in the log alone, since others may share its design.
    """
    is_the_ship = craft == 0
    if is_the_ship and (in_campaign or plan.voyage.began):
        return CollisionChanges(with_event(plan.voyage, plan.ship, Event(dhp_lost=dhp)))
    voyage = noted(plan.voyage, f"{plan.rules[craft].craft.name} loses {dhp:,} dHP.")
    if is_the_ship and plan.ship:
        return CollisionChanges(voyage, with_dhp_lost(plan.ship, dhp))
    if design := voyage.vehicles[craft].design:
        dented = with_dhp_lost(design, dhp)
        voyage = with_vehicle(voyage, craft, lambda vehicle: vehicle.edit(design=dented))
    return CollisionChanges(voyage)
