"""This module finds the vessels that still have rooms which their design has lost.

A vessel keeps its hull until it is refitted, and takes its notes and secrets from its design.
"""

from collections.abc import Collection, Iterator

from shipyard.campaign.ships_in_play import ShipInPlay
from shipyard.decks.lay_out import deck_plan
from shipyard.errors import RefusedError
from shipyard.ships.deck_choices import moved_key
from shipyard.ships.design import Damage, Design
from shipyard.ships.moved_systems import moves_between
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import Document
from shipyard.workspace.ship_references import ShipReference, VoyageShipReference, ships_in
from shipyard.workspace.workspace import Workspace


def _references(workspace: Workspace) -> Iterator[ShipReference]:
    for document in workspace.open:
        if voyage := document.holding(Voyage):
            if voyage.value.log:
                yield VoyageShipReference(voyage)
        else:
            yield from (reference for reference, _ in ships_in(workspace, document))


def _ships_of(
    workspace: Workspace, design: Document[Design]
) -> Iterator[tuple[ShipInPlay, Design]]:
    """Yield each ship in play that is of a design or of a variant of it, with its own design."""
    for reference in _references(workspace):
        own = reference.design_document(workspace)
        if own and (own is design or design in workspace.ships.followed_by(own)):
            try:
                ship = reference.ship(workspace)
            except RefusedError:  # it has no deck plan
                continue
            yield ship, own.value


def vessels_with_rooms(
    workspace: Workspace, design: Document[Design], keys: Collection[str]
) -> dict[str, list[str]]:
    """Name the vessels in the open documents that show a design's details of each of some rooms."""
    found: dict[str, list[str]] = {}
    if not keys:
        return found
    for ship, own in _ships_of(workspace, design):
        plan = deck_plan(ship.design.edit(name="", damage=Damage()))  # one for sister ships
        aboard = {room.key for deck in plan.decks for room in deck.rooms}
        moved = moves_between(own, ship.design)
        for key in keys:
            places = aboard & {key, moved_key(key, moved)}
            shown = map(ship.design.decks.details_of, places)
            if design.value.decks.details_of(key) in shown and ship.name not in found.get(key, ()):
                found.setdefault(key, []).append(ship.name)
    return found
