"""Short ways to spell a map, and a route on it."""

from shipyard.maps.edits import MapLayer, MapSelection, item_at, with_item
from shipyard.maps.map_model import Chart
from shipyard.maps.route_finder import routing
from shipyard.maps.route_request import RouteRequest
from shipyard.maps.route_to_legs import retraced
from shipyard.maps.travel_costs import RangeCosting, VoyageCosting
from shipyard.pausable_work import finish
from shipyard.travel.voyage import Voyage, Waypoint


def chart(places, fuel="", **keys):
    listed = [{"name": n, "x": x, "y": y, "fuel": n in fuel} for n, (x, y) in places.items()]
    return Chart.model_validate({"place": listed, **keys})


def box(left, low, right, high, **keys):
    return {"points": [(left, low), (right, low), (right, high), (left, high)], **keys}


def route(on, stops, *, reach=None, longest=None, goal="jumps", avoid=(), trip=None, ship=None):
    costing = RangeCosting(on, reach) if trip is None else VoyageCosting(on, trip, ship)
    return finish(routing(costing, RouteRequest.named(on, stops, avoid, goal, longest)))


def waypoints(on, names):
    """Each takes its place's number as its id."""
    return [Waypoint(id=on.find(name) + 1, place=name, x=0, y=0) for name in names]


def traced(on, names, trip=None):
    return retraced(trip or Voyage(), on, waypoints(on, names))


def changed(on, layer, number, **keys):
    selection = MapSelection(MapLayer(layer), number)
    return with_item(on, selection, item_at(on, selection).edit(**keys))
