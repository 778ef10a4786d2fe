"""The window says when a flown vessel's design has changed, and offers a refit or a correction."""

import pytest
from PySide6.QtWidgets import QApplication

from shipyard.campaign.kept_hull import has_same_hull
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.ships.design import Design
from shipyard.workspace.campaign_open_save import state_in
from tests.gui.test_campaign import card, page
from tests.travel.making import REFUEL, example, leg

TERN = example("the-ember-run/tern-trader")
CHANGED = "Its design has changed"


def capacities(gm):
    return [each.plan.rules[0].capacity for each in page(gm).editor.history.trips]


def tabs(gm):
    return [each.title for each in gm.session.workspace.all(Design)]


@pytest.fixture
def edited(ember):
    ember.fill(page(ember).overview.side.turn_to("Vessel").form, "open")
    ember.install("fuel tank", "central 2")
    ember.turn_to("The Ember run")
    return ember


def test_the_card_says_so_and_one_click_prices_the_refit(edited, mine):
    bar, purse = page(edited).overview.fleet.changed_design, page(edited).editor.state.balance_now
    assert CHANGED in card(edited) and bar.text.text().endswith("In: Fuel Tank. Out: Cargo Hold.")
    assert capacities(edited) == [10] * 4
    edited.click(bar.refit)
    edited.answer(days=2)
    assert capacities(edited) == [10, 10, 10, 20] and not bar.isVisible()
    assert page(edited).editor.state.balance_now == purse - 300_000 and tabs(edited) == [
        "Tern trader"
    ]
    edited.menu("Save")
    assert state_in(mine)[0].histories[0].trip.plan.rules[0].capacity == 20
    edited.keys("Ctrl+Z")
    assert capacities(edited) == [10] * 4 and bar.isVisible() and CHANGED in card(edited)


def test_the_voyage_says_so_out_of_the_players_sight_and_the_change_can_be_free(edited):
    bar = edited.section("Voyage").voyage.content.changed_design
    before = page(edited).editor.state
    edited.keys("F5")
    assert not bar.isVisible()
    edited.keys("F4")
    edited.click(bar.free)
    edited.answer()
    after = page(edited).editor.state
    assert (after.balance_now, after.today) == (before.balance_now, before.today)
    assert capacities(edited) == [10, 10, 10, 20] and not bar.isVisible()


def test_a_refit_that_is_ordered_under_way_is_paid_on_arrival(edited):
    edited.section("Voyage")
    edited.keys("F5")
    editor = page(edited).editor
    while not editor.history.is_under_way:
        edited.type("5" if edited.voyage_page.play.content.card.card.roll else "")
        edited.keys("Return")
    edited.section("Overview")
    purse = editor.state.balance_now
    edited.click(page(edited).overview.fleet.changed_design.refit)
    edited.answer()
    assert editor.history.is_under_way and editor.state.balance_now == purse
    assert -300_000 in [each.payment.amount for each in editor.state.planned_ledger]
    assert has_same_hull(editor.history.now.ship, TERN)
    assert not has_same_hull(editor.history.end.ship, TERN)


def test_what_is_exported_is_the_vessel_as_it_is(edited):
    edited.menu("Book-style text")
    text = QApplication.clipboard().text()
    assert "Marigold" in text and "Fuel Tank" not in text
    voyages = page(edited).overview.side.turn_to("Voyages")
    voyages.table.selectRow(0)
    edited.click(voyages.copy)
    assert edited.session.front is edited.session.voyage
    assert has_same_hull(edited.voyage_editor.ship, TERN)


def test_a_fix_that_adds_a_tank_prices_a_refit_and_leaves_the_design_alone(ember):
    ember.section("Voyage")
    editor, design = ember.voyage_editor, ember.session.voyage_ship
    far = leg("interplanetary", "1 AU", fuel=15, hours=24)
    ember.session.edit(
        editor.document, editor.voyage.edit(map="", waypoint=(), leg=[REFUEL, far]), "Legs"
    )
    ember.settle()
    ember.click(next(b for b in ember.route.advice.fix_buttons if b.text().startswith("Refit: ")))
    assert ember.dialog(DraftDialog).form.fields["money"].value == 300_000
    ember.answer()
    assert editor.plan.last is None and capacities(ember) == [10, 10, 10, 20]
    assert not design.modified and tabs(ember) == []


def test_the_copy_for_a_refit_is_the_vessels_own_and_closes_once_it_is_priced(edited, mine):
    edited.fill(refit_dialog(edited).form, "design")
    edited.refocus()
    copy = edited.session.front
    assert has_same_hull(copy.value, TERN) and copy.value.variant_of == "Tern trader"
    edited.install("habitat", "central 3")
    edited.click(edited.window.notices.button)
    edited.answer()
    assert tabs(edited) == ["Tern trader"] and CHANGED not in card(edited)
    edited.menu("Save")
    assert has_same_hull(state_in(mine)[0].histories[0].now.ship, copy.value)
    edited.fill(page(edited).overview.side.turn_to("Vessel").form, "open")
    assert edited.session.front is copy and not copy.modified


def refit_dialog(gm):
    menu = page(gm).header.events.menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith("Refit")).trigger()
    return gm.dialog(DraftDialog)
