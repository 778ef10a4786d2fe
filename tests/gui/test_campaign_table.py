"""An evening at the table, on the campaign's one page."""

from PySide6.QtWidgets import QLabel

from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.map.page import DETAILS
from shipyard.gui.voyage.play import add_leg_buttons
from shipyard.gui.voyage.play.change_course import CourseDialog
from shipyard.maps.edits import MapLayer, MapSelection
from shipyard.reports.exports.exportable_documents import ExportedCampaign
from shipyard.reports.players_screen import campaign_screen
from tests.gui import test_fight
from tests.gui.driver import laid_out
from tests.gui.test_campaign import card, click_place, event, page, play_to_the_end, rows


def strip(gm):
    return page(gm).header.strip.strip


def start_play(gm):
    gm.section("Overview")
    gm.click(page(gm).overview.fleet.play)
    return gm.voyage_page.play.content


def test_an_arrival_says_what_was_delivered_and_paid(ember):
    start_play(ember)
    play_to_the_end(ember)
    news = page(ember).news
    assert news.isVisible() and "Delivers Seed grain" in news.text.text()
    assert "on the day. Earns $95,000" in news.text.text()


def test_a_plan_leaves_after_the_wait_and_the_gm_says_what_the_late_job_pays(ember):
    ember.click(page(ember).header.steps[7])
    ember.section("Voyage")
    assert ember.verdict.startswith("Seed grain will be 7 days late. Planned to arrive on 16 May")
    start_play(ember)
    play_to_the_end(ember)
    laid_out()
    dialog, state = ember.dialog(DraftDialog), page(ember).editor.state
    assert dialog.windowTitle() == "A job is late" and "late" in dialog.about
    fee = state.manifest(0).contracts[-1].pays
    ember.answer(money=1000)
    assert page(ember).editor.state.balance_now == state.balance_now - fee + 1000


def test_a_shuttle_that_was_left_behind_may_have_left_meanwhile(ember, answers):
    page(ember).overview.fleet.cards.setCurrentRow(1)
    for name in ("Flight to the mines", "Flight to the farms"):
        ember.keys("Ctrl+J")
        ember.add_leg("Air", hours=5, name=name)
        ember.section("Overview")
    ember.click(page(ember).overview.fleet.mark)
    page(ember).overview.fleet.cards.setCurrentRow(0)
    answers.choices = ["It leaves today"]
    start_play(ember)
    play_to_the_end(ember)
    today = strip(ember).date
    ember.section("Overview")
    page(ember).overview.fleet.cards.setCurrentRow(1)
    answers.choices = ["Cancel", "It left meanwhile"]
    for _ in range(2):
        assert card(ember, 1).startswith("Pipit. At Mines.")
        ember.click(page(ember).overview.fleet.mark)
    assert "Pipit has lain in port since 21 Apr 2187" in answers.asked[-1]
    state = page(ember).editor.state
    assert state.date(state.histories[1].trips[1].end.hours).text == "21 Apr 2187"
    assert card(ember, 1).startswith("Pipit. At Farms.") and state.date(state.today).text == today


def test_a_fight_that_is_added_in_play_is_fought_ended_and_repaired_in_one_tab(ember):
    play = start_play(ember)
    ember.click(play.adding.buttons[add_leg_buttons.fight_question])
    ember.keys("Return")
    assert page(ember).section == "Fight"
    test_fight.aim(ember, 0, "rear")
    test_fight.typed_hit(ember, "14(inf)", 2, 2)
    ember.click(page(ember).fight.content.end)
    ember.answer()
    assert page(ember).section == "Voyage" and page(ember).editor.history.now.ship.damage.systems
    ember.click(play.adding.mend)
    listed = ember.dialog(DraftDialog).sections["rear"].inputs
    assert listed["rear 2"].currentText() == "Repaired" and "rear 1" not in listed
    ember.answer(days=3, money=500)
    assert not page(ember).editor.history.now.ship.damage.is_any
    assert strip(ember).date == "24 Apr 2187" and len(ember.session.workspace.open) == 1


def test_play_names_no_hidden_destination_anywhere_in_the_window(ember):
    start_play(ember)
    play_to_the_end(ember)
    ember.keys("Ctrl+J")
    click_place(ember, "Oubliette")
    assert campaign_screen(page(ember).editor.state, 0).plan is None  # until it sets out
    ember.fill(ember.side("Voyage"), "name", "The run to Oubliette")
    ember.keys("F5")
    laid_out()
    window, voyages = ember.window, page(ember).voyage.content.voyages
    said = [each.text() for each in window.findChildren(QLabel) if each.isVisible()]
    said += [window.windowTitle(), window.tabs.tabText(0)]
    assert "uncharted" in repr(said) and "Oubliette" not in repr(said) and not voyages.isVisible()


def test_a_change_of_course_suggests_no_hidden_place(ember):
    play = start_play(ember)
    for _ in range(3):
        ember.type("5")
        ember.keys("Return")
    play.adding.turn.trigger()
    names = ember.dialog(CourseDialog).to.completer().model().stringList()
    assert "Quill" in names and "Oubliette" not in names


def test_the_recap_tells_only_the_evening_that_has_just_ended(ember):
    journal = ember.section("Journal").journal.content
    for text in ("The first night", "The second night"):
        event(ember, "Write a note", text=text)
        ember.click(journal.evening)
    assert [row[2] for row in rows(journal.table)][1] == "The second night."
    ember.click(journal.recap)
    assert ember.previewed(ember.dialog(ExportDialog)).go.isEnabled()
    recap = repr(ExportedCampaign.of(page(ember).editor.state).recap[:5])
    assert "second night" in recap and "first night" not in recap


def test_a_jobs_passengers_eat_for_their_days_under_way_and_not_in_port(ember):
    event(ember, "Take a job", place="Harrow", passengers=4, money=8000)
    ember.click(page(ember).header.steps[1])
    start_play(ember)
    play_to_the_end(ember)
    ledger = {each.payment.text: each.payment.amount for each in page(ember).editor.state.ledger}
    assert ledger["Food for 4 passengers"] == -4 * 18 * 2  # $2 a head, for 18 days


def test_the_total_of_a_sale_follows_the_price_as_it_is_typed(ember):
    event(ember, "Sell cargo", amount=31)
    dialog = ember.dialog(DraftDialog)
    for key, text in (("amount", "10"), ("price", "2,000.5")):
        dialog.form.go_to(key)
        ember.type(text)
    assert dialog.form.inputs["price"].text() == "2,000.5"
    assert dialog.form.inputs["total"].text() == "It brings in $20,005, a profit of $8,505."


def test_the_players_see_a_late_job_paid_only_once_the_gm_has_named_its_pay(ember):
    ember.keys("F6")
    screen = ember.window.screen_updater.screen
    ember.refocus()
    ember.click(page(ember).header.steps[7])
    start_play(ember)
    play_to_the_end(ember)
    laid_out()
    assert "Delivers Seed grain" not in screen.log.toPlainText()
    ember.answer(money=1234)
    assert "late. Earns $1,234" in screen.log.toPlainText()


def test_an_amendment_that_makes_a_job_late_asks_what_it_pays(ember, answers):
    start_play(ember)
    play_to_the_end(ember)
    journal, answers.choices = ember.section("Journal").journal.content, ["Amend it"]
    journal.table.selectRow([row[2] for row in rows(journal.table)].index("Leaves Marrowgate."))
    ember.click(journal.amend)
    asked = ember.dialog(DraftDialog)
    ember.fill(asked.form, "date", "25 Apr")
    laid_out()
    assert not page(ember).news.isVisible() and journal.table.chosen is None
    ember.answer(money=5)
    assert "4 days late. Earns $5." in rows(journal.table)[0][2]


def test_a_port_is_renamed_from_the_overview_and_its_job_follows(ember, answers):
    answers.usual = ["Amend it"]
    ember.click(page(ember).overview.situation.edit)
    ember.window.map_editor.select(
        MapSelection(MapLayer.PLACE, ember.session.front.value.find("Harrow"))
    )
    laid_out()
    ember.fill(ember.window.map_page.content.side.turn_to(DETAILS).form, "name", "Port Sorrow")
    ember.turn_to("The Ember run")
    cargo = page(ember).overview.side.turn_to("Cargo")
    laid_out()
    cargo.table.selectRow([row[0][:4] for row in rows(cargo.table)].index("Seed"))
    cargo.table.activated.emit(cargo.table.currentIndex())
    assert ember.dialog(DraftDialog).form.inputs["job.to"].text() == "Port Sorrow"
    ember.answer(**{"job.name": "Grain"})
    assert (
        "to Port Sorrow" in card(ember)
        and page(ember).editor.state.manifest(0).open_jobs[0].delivered
    )


def test_a_new_campaign_on_a_map_starts_at_a_good_port_unless_told_another(launch, mine):
    gm = launch(mine.with_name("ember-reach.map"))
    gm.menu("New campaign…")
    gm.answer(vessel="Rue")
    gm.section("Overview")
    assert card(gm).startswith("Rue. At Anvil.")


def test_the_journal_says_why_a_planned_event_comes_after_its_date(ember):
    event(ember, "Buy cargo", name="Ore", amount=1, price=1, on="24 Apr")
    date, _, said = rows(ember.section("Journal").journal.content.table)[0]
    assert date == "9 May 2187" and "It is dated 24 Apr 2187, and waits until" in said


def test_the_menu_of_events_keeps_its_groups_and_their_order(ember):
    menu = page(ember).header.events.menu()
    menu.aboutToShow.emit()
    titles = " ".join(each.text() or "|" for each in menu.actions())
    assert titles == (
        "Write a note… Spend or earn money… Take on or lose fuel… Damage or repair… Wait… | "
        "Take a job… End a job… Buy cargo… Sell cargo… | "
        "Refit… Sell it or write it off… | "
        "Set the fuel, place, date or balance… |"
    )


def test_a_vessel_that_is_sold_brings_its_price_into_the_purse(ember):
    before = page(ember).editor.state.balance_now
    event(ember, "Sell it or write it off", money=40_000)
    state = page(ember).editor.state
    assert state.balance_now == before + 40_000 and state.histories[0].now.has_retired
    said = [row[2] for row in rows(ember.section("Journal").journal.content.table)]
    assert "Is sold. Earns $40,000." in said


def test_a_job_that_is_abandoned_costs_its_penalty_and_is_never_paid(ember):
    before = page(ember).editor.state.balance_now
    event(ember, "End a job", balance=-300)
    state = page(ember).editor.state
    assert not state.manifest(0).open_jobs and state.balance_now == before - 300
    assert [each.payment.text for each in state.ledger if "Seed grain" in each.payment.text] == [
        "Abandons Seed grain"
    ]


def test_a_sale_below_cost_is_shown_as_a_loss_and_more_than_the_lot_is_refused(ember):
    dialog = event(ember, "Sell cargo", amount=31, price=150)
    assert dialog.form.inputs["total"].text() == "It brings in $4,650, a loss of $31,000."
    assert dialog.message.text() == "That lot has only 30 tons left."
