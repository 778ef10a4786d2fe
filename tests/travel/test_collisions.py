import pytest

from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.travel.plan import Plan
from shipyard.travel.play import advanced
from shipyard.travel.record_collision_damage import damaged_by_collision
from shipyard.travel.voyage import Voyage

SHIP = open_ship(EXAMPLES / "merchant.ship")


@pytest.fixture
def plan():
    gig = {"name": "Gig", "design": SHIP.edit(name="Gig")}
    voyage = Voyage.model_validate({"craft": [gig], "leg": [{"kind": "stop"}] * 2})
    return Plan(advanced(voyage, SHIP), SHIP)


def test_a_ship_by_itself_takes_the_damage_on_its_design(plan):
    voyage, ship = damaged_by_collision(plan, 0, 12, in_campaign=False)
    assert (ship.damage.dhp_lost, voyage.craft) == (12, plan.voyage.craft)
    assert voyage.log[-1].text == f"{SHIP.name} loses 12 dHP." and not voyage.events


def test_a_vessel_takes_it_in_its_log_and_its_design_is_untouched(plan):
    voyage, ship = damaged_by_collision(plan, 0, 12, in_campaign=True)
    assert ship is None
    assert Plan(voyage, SHIP).rules[0].craft.stats.design.damage.dhp_lost == 12


@pytest.mark.parametrize("in_campaign", [False, True])
def test_a_carried_craft_takes_it_on_its_own_copy(plan, in_campaign):
    voyage, ship = damaged_by_collision(plan, 1, 12, in_campaign)
    assert (ship, voyage.craft[0].design.damage.dhp_lost) == (None, 12)
    assert voyage.log[-1].text == "Gig loses 12 dHP."
