"""A design's deck plan on the players' screen, sent from the ship's own page."""

from shipyard.gui.players.deck_plan_panel import PlayersKey
from shipyard.paths import EXAMPLES
from shipyard.reports.deck_key import KeyEntry
from shipyard.ships.design import Design
from tests.gui.deck_pointing import Plans
from tests.gui.driver import laid_out


def screen(gm):
    laid_out()
    return gm.window.screen_updater.screen


def seen(gm):
    """The decks on the players' screen, or None if it shows none."""
    holder = screen(gm).deck_plan
    return holder.content.decks.seen if holder.isVisible() else None


def reminder(gm):
    laid_out()
    return gm.window.screen_updater.reminder


def test_a_design_is_shown_with_no_campaign_and_follows_its_edits(gm):
    ship = gm.session.front
    gm.session.show_decks_to_players(ship, 1)
    assert len(seen(gm).decks) == 1 and not screen(gm).top.isVisible()
    gm.session.edit(ship, ship.value.edit(name="Rue & <b>Co"), "Rename")
    assert seen(gm).name == "Rue & <b>Co"
    assert reminder(gm).what.text().startswith("Players see Rue && <b>Co: Deck 2")
    gm.click(reminder(gm).take_down)
    assert screen(gm).cover.text() == "Waiting for the GM" and not reminder(gm).isVisible()


def test_the_screen_goes_back_to_the_campaign_that_it_was_following(ember):
    ember.keys("F6")
    ember.window.file_commands.open([EXAMPLES / "stoat-smuggler.ship"])
    ship = ember.session.front
    ember.session.show_decks_to_players(ship)
    assert seen(ember).name == "Stoat smuggler" and not screen(ember).table.isVisible()
    assert screen(ember).top.isVisible() and "$257,466" in screen(ember).top.text
    ember.window.file_commands.close(ship)
    assert seen(ember) is None and screen(ember).table.isVisible()
    assert not reminder(ember).isVisible()


def test_closing_the_screen_takes_the_plan_down(gm):
    gm.session.show_decks_to_players(gm.session.front)
    screen(gm).close()
    assert not reminder(gm).isVisible()
    gm.window.show_players_screen()
    assert seen(gm) is None and screen(gm).table.isVisible()


def test_a_hull_with_no_room_for_people_opens_no_screen_and_says_why(gm):
    gm.session.show_decks_to_players(gm.session.add(Design(tl=10, sm=6)))
    assert not screen(gm).isVisible() and "no room for people" in gm.window.notices.text.text()


def test_a_long_key_shrinks_and_then_says_that_there_is_more(gm):
    gm.session.show_decks_to_players(gm.session.front)
    key = screen(gm).deck_plan.content.key
    assert key.listed == list(seen(gm).key)
    key = PlayersKey()
    lines = tuple(KeyEntry(n, n, f"Room {n}", "", "", "") for n in range(1, 2000))
    key.fit(lines, 400, 600)
    assert key.width() <= 400 and key.listed[0] == lines[0] and key.listed[-1].name == "and more"


def test_a_ship_s_page_shows_the_players_the_deck_that_is_in_view(gm):
    panel = Plans(gm).panel
    panel.viewer.show_deck(1)
    gm.click(panel.show_players)
    assert reminder(gm).what.text().startswith("Players see Merchant: Deck 2")
