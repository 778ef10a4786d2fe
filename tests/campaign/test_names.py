import random

import tomli

from shipyard.campaign import encounter_actions
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.encounter_ships import making_ship
from shipyard.campaign.roster import with_roster_filled
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.encounters.encounter_rules import encounter_rules
from shipyard.paths import RESOURCES
from shipyard.pausable_work import finish
from shipyard.ports.port_rules import port_rules
from tests.campaign.porting import MERCHANT, in_port


def test_crews_captains_and_clients_share_no_name():
    crew = tomli.loads((RESOURCES / "crew.toml").read_text("utf-8"))["names"]
    met, clients = encounter_rules(), port_rules().words
    own = [crew["first"], crew["last"], met.first_names, met.surnames]
    names = [name for each in [*own, clients.first_names, clients.surnames] for name in each]
    assert len(names) == len(set(names)) and min(map(len, own)) >= 60


def test_no_two_aboard_share_a_name():
    for seed in range(50):
        crew = with_roster_filled(Vessel(name="Rue"), MERCHANT, random.Random(seed)).crew
        words = [word for member in crew for word in member.name.split()]
        assert len(set(words)) == 2 * len(crew) > 2


def test_a_captain_takes_no_name_that_is_in_use():
    rules = encounter_rules()
    game = in_port(vessel={"crew": [{"name": name} for name in rules.surnames[1:]]})
    game.apply(encounter_actions.rolled_now(game.state, 0, ShipRole.PIRATE))
    ship = finish(making_ship(game.state, game.campaign.encounter[0]))
    assert ship.captain.name.split()[1] == rules.surnames[0]
