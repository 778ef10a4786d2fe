"""A port on the players' screen, sent by the button that the Port page has."""

from fractions import Fraction

import pytest

from shipyard.campaign import port_actions, port_preparation
from shipyard.campaign.entries_from_toml import entries_in
from shipyard.campaign.fight_actions import started
from shipyard.campaign.port_call import calling_at
from shipyard.campaign.port_visit import port_named, present_port
from shipyard.campaign.vessel_actions import recorded, with_voyage
from shipyard.combat.fight import Fighter, with_joined
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.players.show_port_button import ShowPortButton
from shipyard.maps.edits import MapLayer, MapSelection, with_item
from shipyard.maps.map_model import Chart
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.ports.offers import Offer
from shipyard.reports.exports.export_format import SheetKind
from shipyard.reports.port_on_show import PortPart
from tests.gui.driver import laid_out
from tests.gui.port_calls import in_port, press
from tests.ports.trading import setting_up

CAMPAIGN = """format = 3
start = 2187-03-04
balance = 5000000
seed = 7
map = "ember-reach.map"
[[vessel]]
name = "Marigold"
design = "the-ember-run/tern-trader.ship"
place = "Anvil"
"""


class Table:
    """The GM's window, with the button on the port that `at` names, or else the present one."""

    def __init__(self, gm):
        self.gm = gm
        self.session = gm.session
        self.document = gm.session.campaign
        self.at = None
        self.button = ShowPortButton(gm.session, self.visit)
        self.button.setParent(gm.window)

    @property
    def state(self):
        return self.session.state_of(self.document)

    def visit(self):
        return port_named(self.state, 0, self.at) if self.at else present_port(self.state, 0)

    def call(self):
        return finish(calling_at(self.state, self.visit()))

    def apply(self, campaign):
        self.session.edit_campaign(self.document, self.state.after(campaign), "Edit")

    def enter(self, **keys):
        for entry in entries_in({"vessel": "Marigold", **keys}):
            self.apply(recorded(self.state, 0, entry))

    @property
    def reminder(self):
        return self.gm.window.screen_updater.reminder

    @property
    def screen(self):
        updater = self.gm.window.screen_updater
        self.gm.qtbot.waitUntil(
            lambda: not (updater.timer.isActive() or updater.ports.task.running), timeout=30_000
        )
        laid_out()
        return updater.screen

    @property
    def panel(self):
        return self.screen.port.content

    @property
    def port(self):
        return self.panel.seen.port if self.screen.port.isVisible() else None


@pytest.fixture
def table(launch, mine):
    mine.write_text(CAMPAIGN)
    return Table(launch(mine))


def test_the_button_opens_the_screen_on_the_port_and_takes_it_down(table):
    table.button.click()
    assert table.port.name == "Anvil" and not table.screen.table.isVisible()
    assert table.screen.top.isVisible() and table.button.text() == "Take it down"
    assert len(table.panel.work.rows) == len(table.call().offers)
    table.button.click()
    assert table.port is None and table.screen.table.isVisible()
    assert table.button.text() == "Show the players"


def test_it_follows_what_the_party_takes_buys_and_haggles(table):
    table.button.click()
    before = table.port
    call = table.call()
    table.apply(port_actions.with_offer_taken(table.state, call, call.offers[0]))
    assert table.port.offers == before.offers[1:]
    quote = next(each for each in call.goods if each.tons)
    table.apply(port_actions.with_goods_bought(table.state, call, quote, Fraction(1, 10)))
    assert table.panel.market.rows[0].cells[0] == f"{quote.name} (0.1 t aboard)"
    table.apply(port_actions.with_haggling(table.state, call, 3))
    assert "Haggling went very well" in table.panel.remark.text()
    for _ in range(3):
        table.session.undo()
    assert table.port == before


def test_it_comes_down_when_the_party_leaves_and_the_gm_is_reminded_until_then(table):
    table.button.click()
    call = table.call()
    table.apply(port_actions.with_trip_taken(table.state, call, call.next[0]))
    assert (
        table.port.name == "Anvil" and table.reminder.what.text() == "Players see the port of Anvil"
    )
    table.enter(place="Harrow")
    assert table.port is None and table.screen.table.isVisible() and not table.reminder.isVisible()
    table.session.undo()
    assert table.port is None and table.button.text() == "Show the players"


def test_a_port_elsewhere_stays_up_when_the_party_gets_there(table):
    table.at = "Harrow"
    table.button.click()
    assert table.port.name == "Harrow" and table.panel.remark.text() == "Marigold is not there"
    table.at = None
    table.button.refresh()
    assert table.button.text() == "Show the players"
    table.enter(place="Harrow")
    assert table.port.is_here
    table.enter(place="Anvil")
    assert table.port is None


def test_a_hidden_port_opens_no_screen_and_the_gm_is_told(table):
    table.at = next(place.name for place in table.visit().chart.place if place.hidden)
    table.button.click()
    assert not table.screen.isVisible() and table.button.text() == "Show the players"
    assert "is hidden from the players" in table.gm.window.notices.text.text()


def test_it_takes_turns_with_a_deck_plan(table):
    table.button.click()
    assert table.port
    table.gm.window.file_commands.open([EXAMPLES / "stoat-smuggler.ship"])
    ship = table.session.front
    table.session.show_decks_to_players(ship)
    assert table.port is None and table.screen.deck_plan.isVisible()
    reminder = table.reminder
    table.gm.click(reminder.take_down)
    assert table.port.name == "Anvil"
    table.session.show_decks_to_players(ship)
    table.session.show(table.document)
    table.button.parts[PortPart.WORK].trigger()
    assert table.port and not table.screen.deck_plan.isVisible()
    table.gm.click(reminder.take_down)
    assert table.port is None and table.screen.table.isVisible()


def test_a_fight_covers_it_unless_the_gm_shows_it_again(table):
    table.button.click()
    assert table.port
    fight = started(table.state, 0).fight[0]
    fight = with_joined(fight, Fighter(name="Raider", ship=table.state.histories[0].now.ship))
    table.apply(table.state.campaign.edit(fight=[fight]))
    assert table.port is None and table.screen.fight.isVisible()
    table.session.undo()
    assert table.port
    table.session.redo()
    assert table.port is None
    table.button.parts[PortPart.ALL].trigger()
    assert table.port


@pytest.mark.parametrize("what", ["screen", "campaign"])
def test_closing_takes_it_down(table, what):
    table.button.click()
    assert table.port
    if what == "screen":
        table.screen.close()
        table.gm.window.show_players_screen()
    else:
        table.gm.window.file_commands.close(table.document)
    assert table.port is None and not table.reminder.isVisible()


def test_it_stays_through_a_rename_of_the_port(table):
    table.button.click()
    before = table.port
    chart = table.session.workspace.target(table.state.campaign.map, Chart)
    number = chart.value.find("Anvil")
    place = chart.value.place[number].edit(name="Forge <b>")
    renamed = with_item(chart.value, MapSelection(MapLayer.PLACE, number), place)
    table.session.edit(chart, renamed, "Rename")
    assert table.port.name == "Forge <b>" and table.port.offers == before.offers


def test_every_row_comes_round_and_the_gms_selection_holds_a_page(table):
    prepared = Offer(name="Spy", to="Harrow", tons=1, hidden=True)
    for offer in [*[Offer(name=f"Lot {n}", to="Harrow", tons=n + 1) for n in range(20)], prepared]:
        table.apply(port_preparation.with_offer(table.state, table.visit(), offer))
    table.button.click()
    table.screen.resize(1366, 768)
    work = table.panel.work
    shown = set()
    for _ in range(work.pages):
        shown.update(work.in_view)
        table.panel.pager.timeout.emit()
    assert work.pages > 1 and shown == set(range(len(table.port.offers)))
    *_, last, hidden = table.call().offers
    table.button.follow(last)
    table.panel.pager.timeout.emit()
    assert work.rows[work.marked].cells[0] == "Lot 19, 20 t" and work.marked in work.in_view
    page = work.page
    table.button.follow(hidden)
    assert work.marked is None and work.page == page


@pytest.mark.parametrize("part", PortPart)
def test_each_part_fills_the_screen_and_follows_the_selection(table, part):
    table.button.parts[part].trigger()
    panel = table.panel
    call = table.call()
    lists = {PortPart.WORK: panel.work, PortPart.MARKET: panel.market, PortPart.NEXT: panel.next}
    for row in (call.offers[-1], call.goods[-1], call.next[-1]):
        table.button.follow(row)
        assert sum(each.marked is not None for each in lists.values()) == 1
        assert not table.screen.grab().isNull()
    assert panel.map.goal == call.next[-1].world.place.point
    assert {key for key, each in lists.items() if each.isVisible()} == (
        set(lists) if part == PortPart.ALL else {part}
    )
    assert table.button.parts[part].isChecked()


def test_the_arrow_prints_a_handout_and_export_offers_the_sheet(table):
    table.at = "Harrow"
    table.button.handout.trigger()
    dialog = table.gm.dialog(ExportDialog)
    table.gm.previewed(dialog)
    assert dialog.players.isChecked() and dialog.format.title == "Port sheet"
    assert dialog.made.book.title == "Harrow" and len(dialog.made.book.pages) == 1
    dialog.reject()
    table.gm.refocus()
    dialog = table.gm.exporting()
    dialog.choose(SheetKind.PORT)
    table.gm.previewed(dialog)
    assert dialog.made.book.title == "Anvil"


def test_the_gms_own_sheet_is_out_of_reach_while_the_window_faces_the_players(table):
    for is_facing in (True, False):
        table.session.face_players(table, is_facing)
        table.button.menu().aboutToShow.emit()
        assert table.button.own_sheet.isEnabled() != is_facing and table.button.handout.isEnabled()


def test_the_map_names_each_port_in_reach_and_shows_the_planned_way(gm):
    port = in_port(gm, *setting_up("sector"))
    trip = port.editor.goal
    press(gm, port.where_next.go).show_players.click()
    view = Table(gm).panel.map
    assert view.way_to_goal() == port.where_next.map.way_to_goal()
    assert view.way_to_goal()[-1] == trip.world.place.point
    assert all(view.above_key.contains(view.view.pixel(each.point)) for each in view.trips)
    box = view.above_key.translated(-view.view.x, -view.view.y)
    named = {label.text for label in view.drawn.layout(view.view.scale).labels_in(box)}
    assert trip.name in named
    gm.click(port.where_next.play)
    assert Table(gm).port is None


def test_it_comes_down_at_the_first_roll(table):
    call = table.call()
    table.apply(port_actions.with_trip_taken(table.state, call, call.next[0]))
    table.button.click()
    assert table.port
    voyage = table.state.histories[0].trip.plan.voyage
    table.apply(with_voyage(table.state, 0, 0, voyage.edit(playing=True, rolls=[10])))
    assert table.port is None


def test_a_trip_that_leaves_a_job_late_says_so(table):
    table.enter(job={"name": "Ice", "to": "Cinder", "tons": 1, "by": "2187-03-05"})
    table.button.click()
    late = sum(bool(each.left_late) for each in table.port.next)
    assert late and [row.cells[2] for row in table.panel.next.rows].count("1 job late") == late
