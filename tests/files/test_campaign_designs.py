"""A campaign's file keeps each vessel's hull, whatever happens to the files of its designs."""

import shutil
from pathlib import Path

import pytest

from shipyard.campaign import fight_actions
from shipyard.campaign.kept_hull import has_same_hull
from shipyard.workspace.campaign_open_save import save_as, state_in
from tests.campaign.making import Game
from tests.campaign.test_fights import hit
from tests.campaign.test_histories import MERCHANT, TANKER
from tests.files.test_campaigns import figures, run, saved
from tests.unseeded_campaign import unseeded_copy

NAME = "the-ember-run.campaign"


def with_a_tank(folder):
    (path,) = folder.rglob("tern-trader.ship")
    path.write_text(path.read_text("utf-8").replace('"cargo_hold"', '"fuel_tank"', 1), "utf-8")
    return path


def capacities(path):
    return [each.plan.rules[0].capacity for each in state_in(path)[0].histories[0].trips]


@pytest.fixture
def mine(tmp_path):
    return saved(unseeded_copy(tmp_path / "mine"))


def test_the_command_keeps_the_figures_and_says_that_the_design_has_changed(mine, capsys):
    before = figures(mine)
    assert before["vessels"][0].pop("design_changed") is None
    design = with_a_tank(mine.parent)
    for _ in ("from its file", "from the campaign's copy"):
        after = figures(saved(mine))
        assert after["vessels"][0].pop("design_changed").endswith("Fuel Tank. Out: Cargo Hold.")
        assert after == before and "Tern trader has changed" in run(capsys, "campaign", mine)[1]
        design.unlink(missing_ok=True)


def test_a_refit_typed_into_the_past_reaches_the_later_voyages(mine):
    design = with_a_tank(mine.parent).relative_to(mine.parent).as_posix()
    with mine.open("a", encoding="utf-8") as file:
        file.write(f'\n[[entry]]\nvessel = "Marigold"\nafter = 2\nrefit = "{design}"\n')
    assert capacities(mine) == [10, 10, 20, 20]


def test_a_vessel_that_has_only_fought_keeps_its_hull_in_the_file(tmp_path):
    game = Game(ship=MERCHANT)
    game.apply(fight_actions.started(game.state, 0))
    hit(game, 0, 2)
    game.set(game.ship, TANKER)
    save_as(game.workspace, game.document, tmp_path / NAME)
    assert has_same_hull(state_in(tmp_path / NAME)[0].histories[0].now.ship, MERCHANT)


def test_the_plans_of_release_1_1_keep_the_design_that_it_gave_them(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/2/evenings", tmp_path / "old")
    path = tmp_path / "old" / NAME
    last = '"the-ember-run/marrowgate-to-harrow.voyage",'
    path.write_text(path.read_text("utf-8").replace(last, f'{last} "next.voyage",'), "utf-8")
    path.with_name("next.voyage").write_text('format = 2\n[[leg]]\nkind = "stop"\nrefuel = true\n')
    past = [line for line in figures(path)["ledger"] if not line["planned"]]
    design = with_a_tank(path.parent)
    data = figures(path)
    assert [line for line in data["ledger"] if not line["planned"]] == past
    assert data["vessels"][0]["fuel_left"] == 20 and figures(saved(path)) == data
    with_a_tank(design.parent)
    assert capacities(path) == [10, 10, 10, 10, 20]
