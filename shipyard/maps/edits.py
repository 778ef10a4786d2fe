"""Changes to a map."""

from itertools import count
from typing import Any

from shipyard.maps.chart import Chart, Point
from shipyard.maps.geometry import hex_at, hex_centre
from shipyard.model import Model

Selection = tuple[str, int]  # "place", "zone" or "link", and which one


def item(chart: Chart, selection: Selection) -> Model:
    found: Model = getattr(chart, selection[0])[selection[1]]
    return found


def with_item(chart: Chart, selection: Selection, **changes: Any) -> Chart:
    kind, index = selection
    items = list(getattr(chart, kind))
    old, items[index] = items[index], items[index].edit(**changes)
    if kind != "place" or items[index].name == old.name:
        return chart.edit(**{kind: items})
    names = {old.name: items[index].name}
    links = [
        k.edit(origin=names.get(k.origin, k.origin), to=names.get(k.to, k.to)) for k in chart.link
    ]
    return chart.edit(place=items, link=links)


def without_item(chart: Chart, selection: Selection) -> Chart:
    kind, index = selection
    items = list(getattr(chart, kind))
    gone = items.pop(index)
    if kind != "place":
        return chart.edit(**{kind: items})
    return chart.edit(
        place=items, link=[k for k in chart.link if gone.name not in (k.origin, k.to)]
    )


def unused_name(chart: Chart, kind: str) -> str:
    taken = {each.name for each in getattr(chart, kind)}
    return next(
        name for n in count(len(taken) + 1) if (name := f"{kind.capitalize()} {n}") not in taken
    )


def snapped(chart: Chart, point: Point) -> Point:
    if chart.grid == "hexes" and chart.count_hexes:
        return hex_centre(*hex_at(point, chart.cell), chart.cell)
    return float(f"{point[0]:.6g}"), float(f"{point[1]:.6g}")
