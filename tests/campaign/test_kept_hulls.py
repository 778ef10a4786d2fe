"""A vessel that has flown, fought or been refitted changes only by a refit."""

import random

import pytest

from shipyard.campaign import amendments, fight_actions
from shipyard.campaign.changed_designs import corrected, design_change, sisters_behind
from shipyard.campaign.entries import Refit
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.kept_hull import following, has_same_hull
from shipyard.campaign.next_voyage import with_voyage_added
from shipyard.campaign.refits import difference_text, suggested_price
from shipyard.dates import Date
from shipyard.players.campaigns import mask_of, players_journal
from shipyard.reports.players_screen import campaign_screen
from shipyard.ships.catalog_items_in_design import embedded, in_setting
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_level, with_profile_renamed, with_slot
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.travel.play import played_out, restarted
from tests.campaign.making import Game
from tests.campaign.test_fights import fight_of, hit
from tests.campaign.test_histories import MERCHANT, TANKER, burn
from tests.travel.making import example, voyage

HOLD, BAY = Address.read("central 1"), Address.read("central 6")
BIG_TANKER = with_slot(TANKER, Address.read("central 2"), Slot(system="fuel_tank"))
TERN = example("the-ember-run/tern-trader")


def capacities(game):
    """Gives the tank of each voyage, which is the same when nothing is remembered."""
    found = [
        [t.plan.rules[0].capacity for t in s.histories[0].trips] for s in (game.state, game.afresh)
    ]
    assert found[0] == found[1]
    return found[0]


def refit_line(game):
    return next(each for each in game.state.all_lines if isinstance(each.line.entry, Refit))


@pytest.fixture
def game():
    return Game(voyage(burn(1), burn(1)), voyage(burn(1)), ship=MERCHANT)


def test_a_vessel_follows_its_design_until_it_sets_out_and_again_if_that_is_taken_back(game):
    game.enter(dhp_lost=3)
    game.set(game.ship, TANKER)
    assert capacities(game) == [20, 20] and design_change(game.state, 0) is None
    game.roll(0, None)
    game.set(game.ship, BIG_TANKER)
    assert capacities(game) == [20, 20] and design_change(game.state, 0).present == BIG_TANKER
    game.change(0, lambda trip, _: restarted(trip))
    assert capacities(game) == [30, 30] and game.history.now.ship.damage.dhp_lost == 3


def test_a_vessel_keeps_its_design_from_the_first_line_of_a_fight(game):
    game.apply(fight_actions.started(game.state, 0))
    game.set(game.ship, TANKER)
    hit(game, 0, 2)
    game.set(game.ship, BIG_TANKER)
    assert capacities(game) == [20, 20] and has_same_hull(fight_of(game).fighter[0].ship, TANKER)
    game.apply(fight_actions.ended(game.state, 0))
    game.enter(refit=game.ship.link)
    assert refit_line(game).line.story.startswith("Is refitted. In: Fuel Tank. Out: Cargo Hold.")
    assert capacities(game) == [30, 30]


def test_a_refit_before_any_voyage_stands_with_its_story(game):
    game.enter(refit=(document := game.workspace.add(TANKER)).link)
    story = refit_line(game).line.story
    game.set(document, BIG_TANKER)
    game.set(game.ship, BIG_TANKER)
    assert capacities(game) == [20, 20] and refit_line(game).line.story == story
    game.apply(amendments.with_entry_amended(game.state, refit_line(game), None))
    assert capacities(game) == [30, 30] and game.campaign.vessel[0].first_design is None


@pytest.mark.parametrize("present", [MERCHANT, TANKER])
def test_what_needs_no_yard_follows_and_leaves_the_past_alone(game, present):
    game.play(0)
    flown = game.history.trips[0]
    words = {"picture": "AAAA", "notes": "Haunted", "tags": ("old",), "crew": {"cook": 2}}
    game.set(game.ship, present.with_keys(words | {"travel": {"people": 9}}))
    for ship in (game.history.now.ship, game.plans[1].ship):
        assert {key: dict(ship)[key] for key in words} == words and ship.travel.people == 9
    assert capacities(game) == [10, 10] and game.history.trips[0] is flown
    assert bool(design_change(game.state, 0)) == (present is TANKER)
    assert campaign_screen(game.state, 0).ship.slot(HOLD) == MERCHANT.slot(HOLD)


def test_an_old_hull_follows_a_power_profile_that_is_renamed_or_removed():
    kept = with_level(MERCHANT.edit(profiles=["Quiet"]), HOLD, "Quiet", 0)
    present = with_slot(kept, HOLD, Slot(system="fuel_tank"))
    renamed = following(kept, with_profile_renamed(present, "Quiet", "Silent"))
    assert renamed.slot(HOLD) == MERCHANT.slot(HOLD).edit(power={"Silent": 0})
    assert following(kept, with_profile_renamed(present, "Quiet", "")).slot(HOLD).power == {}


def with_gig(count=1, **keys):
    (craft,) = TERN.slot(BAY).craft
    return with_slot(
        TERN,
        BAY,
        TERN.slot(BAY).edit(craft=[craft.edit(count=count, ship=craft.ship.edit(**keys))]),
    )


@pytest.mark.parametrize(
    ("present", "words"),
    [
        (TERN.edit(sm=9), "Changed: SM+8 to SM+9"),
        (TERN.edit(features=()), "Changed: design features"),
        (TERN.edit(travel={"capacity": 3}), "Changed: typed figures"),
        (with_gig(count=2), "Changed: 1 to 2 Pipit gigs"),
        (with_gig(sm=6, name="Barge"), "Changed: 1 Pipit gig to 1 Barge"),
        (with_slot(TERN, BAY, TERN.slot(BAY).edit(craft=())), "Changed: 1 Pipit gig to no craft"),
        (in_setting(TERN, Setting(cost_times={"armor": 2})), "Changed: house rules"),
    ],
)
def test_each_change_to_a_hull_is_named_and_kept_from_the_vessel(present, words):
    assert difference_text(TERN, present) == words
    assert has_same_hull(following(TERN, present), TERN) and not has_same_hull(TERN, present)


def test_an_edit_to_a_crafts_own_design_is_no_change_to_its_carrier():
    assert has_same_hull(TERN, with_gig(sm=6)) and difference_text(TERN, with_gig(sm=6)) == ""
    assert following(TERN, with_gig(sm=6).edit(tl=11)).slot(BAY) == with_gig(sm=6).slot(BAY)


def test_a_crafts_name_and_rules_that_give_no_figure_are_no_change():
    assert has_same_hull(TERN, with_gig(name="Lark", notes="Leaks"))
    rules = Setting(cost_times={"armor": 2}, system={"nanofactory": {"name": "Works"}})
    built = in_setting(TERN, rules)
    later = in_setting(TERN, rules.edit(factions={"Navy": {}}, banned=["stardrive"]))
    assert has_same_hull(embedded(built), built) and has_same_hull(embedded(built), later)


def test_a_refit_that_adds_no_system_is_still_priced():
    assert suggested_price(TERN.edit(features=()), TERN) > 0


def test_a_correction_is_free_mends_nothing_and_is_kept_from_the_players(game):
    game.play(0)
    game.enter(systems={"central 1": "destroyed"})
    game.set(game.ship, TANKER)
    before = game.ledger, game.today, game.fuel, players_journal(journal_of(game.state), str)
    game.apply(corrected(game.state, [0]))
    seen = players_journal(journal_of(game.state), mask_of(game.state))
    assert (game.ledger, game.today, game.fuel, seen) == before
    assert game.history.now.ship == TANKER.edit(damage={"systems": {"central 1": "destroyed"}})
    assert journal_of(game.state).log[-1].notes.startswith("Its design is corrected. In: Fuel Tank")


def test_a_correction_under_way_is_taken_on_arrival_as_it_was_asked_for(game):
    game.roll(0, None)
    game.set(game.ship, TANKER)
    game.apply(corrected(game.state, [0]))
    assert capacities(game) == [10, 20] and design_change(game.state, 0) is None
    assert has_same_hull(game.history.now.ship, MERCHANT)
    game.set(game.ship, BIG_TANKER)
    game.roll(0, None)
    assert has_same_hull(game.history.now.ship, TANKER) and design_change(game.state, 0)


def test_only_the_sisters_that_have_flown_are_behind():
    game = Game(voyage(burn(1)), ship=MERCHANT, others=[{"name": "Two"}, {"name": "Three"}])
    game.play(0)
    game.next_voyage(1, lambda trip: trip.edit(leg=[burn(1)]))
    game.play(0, index=1)
    game.set(game.ship, TANKER)
    assert sisters_behind(game.state, 0) == [1]
    game.apply(corrected(game.state, [0, 1]))
    assert [each.now.ship for each in game.state.histories] == [TANKER] * 3


@pytest.mark.parametrize("date", [None, Date.read("2187-03-06"), Date.read("2187-05-01")])
def test_amending_a_refit_does_not_take_a_later_edit_to_its_design(game, date):
    game.play(0)
    game.set(game.ship, TANKER)
    game.enter(refit=game.ship.link, hours=24)
    game.set(game.ship, BIG_TANKER)
    record = refit_line(game)
    longer = record.line.entry.edit(hours=48)
    game.apply(amendments.with_entry_amended(game.state, record, longer, date))
    assert has_same_hull(game.history.end.ship, TANKER)


def test_the_later_voyages_follow_a_refit_that_is_backdated_or_removed(game):
    game.wait(3)
    game.play(0)
    refit = Refit(vessel="Marigold", refit=game.workspace.add(TANKER).link)
    game.set(game.ship, BIG_TANKER)
    game.apply(amendments.entered_on(game.state, 0, refit, Date.read("2187-03-05")))
    assert (capacities(game), game.fuel) == ([20, 20], 8)
    game.apply(amendments.with_entry_amended(game.state, refit_line(game), None))
    assert (capacities(game), game.fuel) == ([10, 10], 8)


def test_a_voyage_that_another_ship_played_does_not_change_the_vessel():
    game = Game(ship=MERCHANT)
    other = voyage(burn(1)).edit(ship=game.workspace.add(TANKER).link)
    game.apply(with_voyage_added(game.state, 0, played_out(other, TANKER, random.Random(1))))
    assert game.history.now.ship == MERCHANT
