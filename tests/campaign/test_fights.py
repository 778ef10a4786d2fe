import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import basic_edits, fight_actions
from shipyard.combat.fight import fighter_for, next_round, with_joined
from shipyard.reports.players_screen import campaign_screen
from shipyard.ships.design_edits import harmed, with_dhp_lost, with_slot
from shipyard.ships.enums import Harm
from shipyard.ships.slot_address import Address
from tests.campaign.making import Game, fuel_of
from tests.campaign.test_histories import MERCHANT, burn
from tests.travel.making import example, voyage

PIRATE = fighter_for(example("stoat-smuggler").edit(name="Zyzzyva"))
HOLD = Address.read("central 2")


def fight_of(game):
    return fight_actions.as_it_stands(game.state, game.campaign.fight[-1])


def step(game, fight):
    game.apply(fight_actions.with_step(game.state, len(game.campaign.fight) - 1, fight))


def hit(game, index, dhp):
    fight = fight_of(game)
    hurt = fight.fighter[index].edit(ship=with_dhp_lost(fight.fighter[index].ship, dhp))
    step(
        game,
        fight.with_fighter(index, hurt).with_log_line(f"Zyzzyva has 99 dDR and 777 dHP: {dhp}."),
    )


@pytest.fixture(params=[0, 1], ids=["in port", "under way"])
def game(request):
    game = Game(voyage(burn(1), burn(1)), ship=MERCHANT)
    game.roll(0, *[None] * request.param)
    game.apply(fight_actions.started(game.state, 0))
    step(game, with_joined(fight_of(game), PIRATE))
    hit(game, 0, 5)
    hit(game, 1, 60)
    return game


def test_the_fight_and_the_campaign_agree_on_the_damage_of_a_renamed_vessel(game):
    game.apply(basic_edits.with_vessel(game.campaign, 0, lambda vessel: vessel.edit(name="Rue")))
    hit(game, 0, 2)
    own = fight_of(game).fighter[0]
    assert (own.name, own.ship.damage.dhp_lost, game.history.now.ship.damage.dhp_lost) == (
        "Rue",
        7,
        7,
    )


def test_its_end_burns_the_fuel_and_closes_it(game):
    step(game, next_round(fight_of(game)))
    had = game.fuel
    game.apply(fight_actions.ended(game.state, 0, fuel=2))
    assert game.fuel == had - 2 and game.record("A fight ends after 2 rounds")
    with pytest.raises(REFUSALS, match="this fight has ended"):
        hit(game, 0, 1)
    game.enter(dhp_lost=-5)
    assert fight_of(game).fighter[0].ship.damage.dhp_lost == 5


def test_it_ends_when_time_moves_on(game):
    game.wait(7)
    assert fight_actions.open_fight(game.campaign) is None


def test_the_players_see_how_an_enemy_looks_and_none_of_its_figures(game):
    screen = campaign_screen(game.state, 0)
    assert screen.fight.ships == (("Unknown ship", "badly holed"),)
    game.apply(fight_actions.ended(game.state, 0))
    for seen in (screen, campaign_screen(game.state, 0)):
        said = repr([seen._replace(plan=None), seen.plan.voyage])
        assert "Loses 5 dHP" in said and not any(
            word in said for word in ("Zyzzyva", "777", "99 dDR")
        )


def test_a_fight_after_a_voyage_is_todays():
    game = Game(voyage(burn(1)), ship=MERCHANT)
    game.play(0)
    game.wait(7)
    game.apply(fight_actions.started(game.state, 0))
    hit(game, 0, 5)
    assert (game.today, game.history.past[-1].hours, len(game.plans[0].rows)) == (
        "2187-03-12",
        192,
        1,
    )


def test_the_log_names_an_enemy_as_the_players_knew_it(game):
    fight = fight_of(game)
    step(game, fight.with_fighter(1, fight.fighter[1].edit(shown_as="Red raider")))
    game.apply(fight_actions.ended(game.state, 0))
    assert campaign_screen(game.state, 0).log[0][1] == "A fight with Red raider ends after 1 round."


def test_the_players_see_no_fight_that_none_of_the_party_is_in():
    game = Game(ship=MERCHANT, others=[{"name": "Pirate", "side": "gm"}])
    game.apply(fight_actions.started(game.state, 1))
    assert campaign_screen(game.state, 0).fight is None
    step(game, with_joined(fight_of(game), fight_actions.fighter_for_vessel(game.state, 0)))
    assert campaign_screen(game.state, 0).fight.ships == (("Unknown ship", "unharmed"),)
    game.apply(fight_actions.ended(game.state, 0, fuel=1))
    assert [fuel_of(each.first) - fuel_of(each.now) for each in game.state.histories] == [1, 0]


def named(ship, name):
    return with_slot(ship, HOLD, ship.slot(HOLD).edit(name=name))


def test_a_slot_that_is_named_after_a_voyage_has_that_name_when_it_is_damaged_in_port():
    game = Game(voyage(burn(1)), ship=MERCHANT)
    game.play(0)
    game.set(game.ship, named(MERCHANT, "Wine cellar"))
    game.enter(systems={"central 2": "disabled"})
    told = "Central [2] Cargo Hold “Wine cellar” is disabled."
    assert game.record(told) and campaign_screen(game.state, 0).log[0][1] == told


def test_the_names_of_an_enemys_slots_do_not_reach_the_players(game):
    fight = fight_of(game)
    for index, name in enumerate(["Wine cellar", "Prisoners"]):
        fighter = fight.fighter[index]
        ship = harmed(named(fighter.ship, name), [HOLD], Harm.DISABLED)
        fight = fight.with_fighter(index, fighter.edit(ship=ship))
        fight = fight.with_log_line(f"Cargo Hold “{name}” is disabled.")
    step(game, fight)
    assert "Prisoners" in game.record("is disabled").line.details
    screen = campaign_screen(game.state, 0)
    assert "is disabled" in repr(screen.log) and "Prisoners" not in repr(screen)
