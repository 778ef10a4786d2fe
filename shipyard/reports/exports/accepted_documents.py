"""These filters say which documents an export format accepts.

A filter returns the documents in the shape that the format's writer takes, or None to decline them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from shipyard.maps.map_model import Chart
from shipyard.reports.exports.exportable_documents import (
    Exportable,
    ExportedCampaign,
    ExportedVoyage,
    Writable,
    is_a_ship,
)
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.travel.plan import Plan

Kind = TypeVar("Kind", bound=Writable)
Reportable = (
    Design | ExportedVoyage | ExportedCampaign | Setting
)  # all but a map, which has no report in words


class MappedVoyage(NamedTuple):
    """This holds a voyage's plan and its map, for a voyage that is known to have a map."""

    plan: Plan
    chart: Chart


def exactly_one(kind: type[Kind]) -> Callable[[Sequence[Writable]], Kind | None]:
    """Return an export format's filter that accepts just one document, of the given type."""

    def accept(items: Sequence[Writable]) -> Kind | None:
        if len(items) == 1 and isinstance(items[0], kind):
            return items[0]
        return None

    return accept


def one_or_more(kind: type[Kind]) -> Callable[[Sequence[Writable]], list[Kind] | None]:
    """Return an export format's filter that accepts documents only if all are of the given type."""

    def accept(items: Sequence[Writable]) -> list[Kind] | None:
        found: list[Kind] = [item for item in items if isinstance(item, kind)]
        return found if len(found) == len(items) else None

    return accept


def any_but_maps(items: Sequence[Writable]) -> list[Reportable] | None:
    """Return the documents to export as a list, or None if any of them is a map."""
    found = [item for item in items if not isinstance(item, Chart)]
    return found if len(found) == len(items) else None


def several_but_no_maps(items: Sequence[Writable]) -> list[Reportable] | None:
    """Return the documents to export if there are two or more and none is a map, or else None."""
    return any_but_maps(items) if len(items) > 1 else None


def ships_and_any_but_maps(items: Sequence[Writable]) -> list[Reportable] | None:
    """Return the documents to export if they include a ship and no map, or else None."""
    return any_but_maps(items) if has_a_ship(items) else None


def one_voyage_with_a_map(items: Sequence[Writable]) -> MappedVoyage | None:
    match items:
        case [ExportedVoyage(plan=plan, chart=Chart() as chart)]:
            return MappedVoyage(plan, chart)
    return None


def one_campaign_in_port(items: Sequence[Writable]) -> ExportedCampaign | None:
    match items:
        case [ExportedCampaign() as campaign] if campaign.visit or campaign.port:
            return campaign
    return None


def has_a_ship(items: Sequence[Exportable]) -> bool:
    return any(map(is_a_ship, items))
