"""A campaign with a seed, on a map where each place is named after its port's grade."""

from shipyard.maps.map_model import Chart
from tests.campaign.making import Game
from tests.maps.charting import traced
from tests.travel.making import example, voyage

MERCHANT = example("merchant")
PORTS = Chart.model_validate(
    {"place": [{"name": each, "x": n, "y": 0, "starport": each} for n, each in enumerate("ABCDEX")]}
)


def in_port(place="A", *routes, ship=MERCHANT, vessel=None, **keys):
    trips = (traced(PORTS, route, voyage(rule="none")) for route in routes)
    vessel = {"place": place, **(vessel or {})}
    keys = {"seed": 1, "encounters": {"rolled": False}, **keys}
    return Game(*trips, ship=ship, chart=PORTS, vessel=vessel, **keys)
