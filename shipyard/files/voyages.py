"""This module reads voyage files, and keeps a voyage's route in step with its map."""

from pathlib import Path
from typing import NamedTuple

from shipyard.files.document_and_link_reading import DocumentKind, read_linked
from shipyard.files.read_settings import resolved_copy
from shipyard.files.read_ships import open_ship
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, StoredDocument
from shipyard.travel.voyage import MOST_LEGS, Voyage


class OpenedVoyage(NamedTuple):
    """An OpenedVoyage is a voyage read from its file, together with the ship that flies it."""

    voyage: Voyage
    ship: Design | None
    notice: str  # if the stored copy stands in for the ship's file


def _resolved(voyage: Voyage, folder: Path) -> Voyage:
    craft = [each.edit(design=resolved_copy(each.design, folder)) for each in voyage.craft]
    began = voyage.began
    if began:
        began = began.edit(design=resolved_copy(began.design, folder))
    return voyage.edit(craft=craft, began=began, ship_copy=resolved_copy(voyage.ship_copy, folder))


def _gathered(voyage: Voyage) -> Voyage:
    """Prepare a voyage from a separate file to join a campaign, by recording which ship flew it.

    Return the voyage with that record, made from the copy of the ship design in the voyage's file.
    """
    from shipyard.travel.replay_after_amendment import with_beginning

    if voyage.ship_copy is None:
        return voyage
    return with_beginning(voyage, voyage.ship_copy)


def _followed(voyage: Voyage, target: StoredDocument) -> Voyage:
    """Return a voyage with its route worked out again on its map, after that map has changed."""
    if target.file_type != FileType.MAP:
        return voyage
    from shipyard.maps.map_model import Chart
    from shipyard.maps.route_to_legs import retraced

    return retraced(voyage, target.as_a(Chart))


def _unfollowed(now: Voyage, after: Voyage, before: Voyage) -> Voyage | None:
    """Undo the rerouting that an edit to a map caused in a voyage, and return the restored voyage.

    `before` and `after` are the voyage on either side of that rerouting. Return None if the route
    has been edited or played since.
    """

    def route(voyage: Voyage) -> tuple[object, ...]:
        return voyage.map, voyage.leg, voyage.waypoint, voyage.log, voyage.rolls, voyage.date

    if route(now) != route(after):
        return None
    return now.edit(
        leg=before.leg,
        waypoint=before.waypoint,
        rolls=before.rolls,
        hidden=before.hidden,
        date=before.date,
    )


VOYAGE = DocumentKind(
    Voyage,
    ("leg", MOST_LEGS),
    resolved=_resolved,
    followed=_followed,
    unfollowed=_unfollowed,
    gathered=_gathered,
)
read_voyage = VOYAGE.read  # the file alone, without looking for its ship


def open_voyage(path: Path) -> OpenedVoyage:
    voyage = read_voyage(path)
    ship, notice = read_linked(voyage.ship_with_copy, voyage.file_type, path, open_ship)
    return OpenedVoyage(voyage, ship or voyage.ship_copy, notice)
