"""A refit's own design stays a variant of the vessel's, wherever the campaign is read from."""

import pytest

from shipyard.campaign.changed_designs import design_change
from shipyard.campaign.entries import Refit
from shipyard.campaign.refits import as_own_design, as_variant
from shipyard.campaign.vessel_actions import recorded
from shipyard.files.campaign_zips import unpack
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.setting import Setting
from shipyard.ships.variants import Differences, differences
from shipyard.workspace.campaign_open_save import packed, state_in
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, burn
from tests.travel.making import voyage

ROOM = next(address for address, slot in MERCHANT.all_slots() if slot.system == "engine_room")
RULES = Setting(name="Ours", cost_times={"armor": 2}, system={"engine_room": {"name": "Works"}})


@pytest.mark.parametrize("ship", [MERCHANT, in_setting(MERCHANT, RULES)], ids=["plain", "rules"])
@pytest.mark.parametrize("has_file", [False, True])
def test_it_differs_only_by_the_refit_when_saved_or_packed(ship, has_file, tmp_path):
    game = Game(voyage(burn(1)), ship=ship)
    game.play(0)
    if has_file:
        game.workspace.save(game.ship, tmp_path / "class.ship")
    own = as_variant(as_own_design(game.history.now.ship, "Marigold"), game.ship.link, ship)
    copy = game.workspace.add(with_slot(own, ROOM, Slot(system="fuel_tank")))
    refit = Refit(vessel="Marigold", refit=copy.link, refit_class=game.ship.link)
    game.apply(recorded(game.state, 0, refit))
    game.workspace.save(game.document, tmp_path / "t.campaign")
    (tmp_path / "p.zip").write_bytes(packed(game.workspace, game.document))
    for path in (tmp_path / "t.campaign", unpack(tmp_path / "p.zip", tmp_path, print)):
        state, notices = state_in(path)
        design = state.find(state.histories[0].design)
        assert differences(design) == Differences(frozenset([ROOM]), frozenset(["name"]))
        assert design.based_on.link == state.campaign.vessel[0].design
        assert design_change(state, 0) is None and not notices
