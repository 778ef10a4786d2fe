from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLabel

from shipyard.gui.voyage.play.change_course import CourseDialog
from shipyard.paths import EXAMPLES
from shipyard.reports.campaign_cli_output import campaign_data
from tests.gui.driver import laid_out


def page(gm):
    laid_out()
    return gm.window.campaign_page.content


def card(gm, vessel=0):
    return page(gm).overview.fleet.cards.item(vessel).text()


def event(gm, title, **fields):
    return gm.event(page(gm).header.events, title, **fields)


def rows(table):
    return [list(table.rows.cells(n).texts) for n in range(table.rows.rowCount())]


def click_place(gm, name):
    view, chart = gm.route.map.content.view, gm.voyage_editor.chart
    laid_out()
    gm.click(view, view.view.pixel(chart.place[chart.find(name)].point))


def play_to_the_end(gm):
    """Every die shows a 5, which is a plain success."""
    play = gm.voyage_page.play.content
    while play.card.card.call:
        gm.type("5" if play.card.card.roll else "")
        gm.keys("Return")
    return play


def test_two_voyages_are_played_and_after_a_restart_the_vessel_is_as_it_was_left(
    gm, launch, answers, tmp_path
):
    gm.window.file_commands.open([EXAMPLES / "ember-reach.map"])
    gm.menu("New campaign…")
    gm.answer(
        name="Run", start="001-1105", balance="Cr9,000", currency="Cr", vessel="Rue", place="Anv"
    )
    editor = gm.section("Overview").editor
    editor.apply(editor.campaign.edit(seed=1, encounters={"rolled": False}), "Edit")
    for place in ("Brightwater", "Dunmarrow"):
        gm.section("Overview")
        gm.click(page(gm).overview.fleet.next)
        click_place(gm, place)
        gm.keys("F5")
        gm.event(
            gm.voyage_page.play.content.adding.events, "Take on or lose", is_gain=False, amount=1
        )
        gm.click(play_to_the_end(gm).card.out)
    gm.section("Overview")
    event(gm, "Damage", **{"damage.dhp_lost": 9, "money": 250})
    left, data = card(gm), campaign_data(page(gm).editor.state)
    assert left.startswith("Rue. At Dunmarrow. 013-1105. Fuel: 6.08 m³. 61 of 70 dHP")
    answers.paths = [tmp_path / "run.campaign"]
    gm.keys("Ctrl+S")
    assert gm.window.close()
    assert sorted(each.name for each in (tmp_path / "run files").iterdir()) == [
        "Anvil downs.map",
        "Ember Reach.map",
        "Gannet system.map",
        "Tessaly badlands.map",
    ]
    again = launch()
    assert card(again) == left and campaign_data(page(again).editor.state) == data
    assert page(again).header.strip.strip.purse == "Cr7,630"  # with Cr1,000 for docking


def test_the_page_answers_at_a_glance_and_opens_no_other_tab(ember):
    assert [each.title for each in ember.session.workspace.open] == ["The Ember run"]
    assert card(ember) == (
        "Marigold. At Marrowgate. 21 Apr 2187. Fuel: 10 m³. 58 of 70 dHP, 1 system disabled. "
        "280 of 400 tons of cargo. Marrowgate to Harrow, arrives 9 May"
    )
    ember.qtbot.waitUntil(lambda: "on time: 67.3%" in page(ember).overview.fleet.outlook.text())
    assert (
        page(ember).header.strip.strip.purse == "$257,466"
        and page(ember).overview.fleet.mark.text() == "Roll it all"
    )
    assert [each.name for each in page(ember).overview.situation.map.markers] == ["Marigold +1"]


def test_a_day_on_the_timeline_shows_where_the_vessels_are_then(ember):
    situation = page(ember).overview.situation
    timeline, today = situation.timeline, situation.map.markers[0].point
    ember.click(timeline.viewport(), QPointF(timeline.scale.x(2.5 * 24), 10))
    assert (situation.day.text(), timeline.where(0)) == (
        "On 6 Mar 2187",
        "On the way to Brightwater",
    )
    assert situation.map.markers[0].point != today
    ember.click(situation.back)
    assert situation.map.markers[0].point == today


def test_the_shuttle_flies_from_its_carrier_and_is_stowed_again(ember):
    page(ember).overview.fleet.cards.setCurrentRow(1)
    ember.keys("Ctrl+J")
    ember.add_leg("Air", hours=5, name="Flight to the mines")
    ember.section("Overview")
    ember.click(page(ember).overview.fleet.mark)
    assert card(ember, 1).startswith("Pipit. At Mines. 21 Apr 2187")
    ember.keys("Ctrl+Z")
    assert "Aboard Marigold" in card(ember, 1)
    ember.keys("Ctrl+M")
    event(ember, "Stow")
    assert "Aboard Marigold" in card(ember, 1) and "Fuel: 10 m³" in card(ember, 0)


def test_cargo_is_traded_at_the_last_prices_and_a_mistake_is_changed(ember, answers):
    event(ember, "Buy cargo", name="Sa", amount=10)
    refused = event(ember, "Sell cargo", amount=31)
    assert refused.message.text() == "That lot has only 30 tons left."
    ember.answer(amount=5)
    ledger = ember.section("Ledger").ledger.content.table
    assert [row[2:4] for row in rows(ledger) if "(planned)" not in row[2]][:2] == [
        ["Sells 5 tons of Ixworth glass, at a profit of $2,850", "+$8,600"],
        ["Buys 10 tons of Salt", "-$3,100"],
    ]
    log, answers.choices = ember.section("Journal").journal.content, ["Amend it", "Remove it"]
    log.table.selectRow(1)
    ember.click(log.amend)
    ember.answer(**{"buy.price": 1})
    assert page(ember).header.strip.strip.purse == f"${257_466 + 8600 - 10:,}"
    assert "Buys 10 tons of Salt: -$10, and not -$3,100." in answers.asked[0]
    ember.click(log.remove)
    ember.section("Overview")
    assert "275 of 400 tons" in card(ember)


def test_a_job_that_is_too_large_or_that_no_plan_reaches_says_so(ember):
    event(ember, "Take a job", name="Ore", place="Quill", amount=200, date="2187-06-01")
    assert "has to carry 480 tons in holds that take 400" in page(ember).overview.warnings.text()
    cargo = page(ember).overview.side.turn_to("Cargo")
    laid_out()
    assert rows(cargo.table)[0][0].endswith("No planned voyage reaches Quill.")


def test_bad_typing_keeps_the_dialog_open_and_changes_nothing(ember):
    dialog = event(ember, "Spend or earn", money="lots")
    assert "'lots' is not a number" in dialog.form.error.text()
    dialog.reject()
    assert not ember.session.front.modified


def test_advancing_charges_the_month_and_a_new_cost_leaves_the_past_alone(ember):
    form = page(ember).overview.side.turn_to("Costs").form
    ember.fill(form, "cost wages", "30,000")
    ember.fill(form, "new cost", "berthing")
    ember.fill(form, "cost berthing", "500")
    for _ in range(2):
        ember.click(page(ember).header.steps[7])
    assert page(ember).header.strip.strip.date == "5 May 2187"
    assert page(ember).header.strip.strip.purse == f"${257_466 - 78_500:,}"


def test_a_refit_is_designed_and_then_priced_and_changes_only_what_lies_ahead(ember):
    dialog = event(ember, "Refit")
    assert not dialog.go.isEnabled()
    ember.fill(dialog.form, "design")
    ember.refocus()
    ember.install("fuel tank", "central 2")
    ember.click(ember.window.notices.button)
    ember.answer(days=3)
    story = page(ember).editor.history.past[-1].story
    assert story.startswith("Is refitted. In: Fuel Tank. Out: Cargo Hold.")
    assert page(ember).header.strip.strip.purse == f"${257_466 - 300_000:,}".replace("$-", "-$")
    assert "24 Apr 2187. Fuel: 10 m³" in card(ember)
    capacities = [each.plan.rules[0].capacity for each in page(ember).editor.history.trips]
    assert capacities == [10, 10, 10, 20]


def test_six_fighters_are_numbered_and_damaged_apart(ember):
    ember.window.file_commands.open([EXAMPLES / "shrike-fighter.ship"])
    ember.turn_to("The Ember run")
    ember.click(page(ember).overview.fleet.add)
    ember.answer(vessel="Blue", count=6)
    event(ember, "Damage", **{"damage.dhp_lost": 4})
    assert [card(ember, n).split(". ")[0::4][:2] for n in (2, 7)] == [
        ["Blue 1", "16 of 20 dHP"],
        ["Blue 6", "No damage"],
    ]


def test_changing_course_keeps_what_was_played(ember):
    ember.click(page(ember).overview.fleet.play)
    for _ in range(3):
        ember.type("5")
        ember.keys("Return")
    log = ember.voyage_editor.voyage.log
    ember.voyage_page.play.content.adding.turn.trigger()
    dialog = ember.dialog(CourseDialog)
    dialog.to.setText("Quill")
    ember.click(dialog.go)
    voyage = ember.voyage_editor.voyage
    assert [each.place for each in voyage.waypoint] == ["Marrowgate", "Kestrel Deep", "Quill"]
    assert len(log) == 1 and voyage.log == log


def test_a_later_voyage_is_planned_from_the_one_before_and_cannot_be_played_first(ember):
    ember.click(page(ember).overview.fleet.next)
    click_place(ember, "Juniper")
    ember.settle()
    assert ember.verdict.startswith("Planned to arrive on 18 May 2187, after 9 d, with 5.68 m³.")
    assert ember.voyage_editor.odds.arrive < 0.995
    ember.keys("F5")
    assert "has to finish Marrowgate to Harrow" in ember.voyage_page.play.content.cover.text()


def test_the_players_screen_follows_play_and_shows_no_secret(ember):
    ember.keys("F6")
    screen = ember.window.screen_updater.screen
    ember.refocus()
    event(ember, "Write a note", text="A spy is aboard", secret=True)
    event(ember, "Write a note", text="<b>Off</b> to Oubliette")
    ember.click(page(ember).overview.fleet.play)
    play_to_the_end(ember)
    ember.qtbot.waitUntil(lambda: screen.where.text() == "At Harrow")
    said = " ".join(
        [screen.log.toPlainText(), *(each.text() for each in screen.findChildren(QLabel))]
    )
    assert "<b>Off</b> to an uncharted place" in said and "Delivers Seed grain" in said
    assert "spy" not in said and "Oubliette" not in said + repr(screen.shown)


def test_the_players_screen_has_room_for_its_large_type(ember):
    ember.keys("F6")
    screen = ember.window.screen_updater.screen
    for line in (screen.name, screen.where, screen.date):
        assert line.height() >= line.fontMetrics().height()


def test_a_voyage_by_itself_takes_events_and_later_becomes_a_campaign(gm):
    gm.keys("F5")
    gm.keys("Return")
    gm.event(gm.voyage_page.play.content.adding.events, "Wait", days=2)
    fuel = gm.voyage_editor.plan.rows[-1].fuel_left
    gm.menu("Make this voyage a campaign…")
    gm.answer(start="1 May 2200", vessel="Rue")
    assert card(gm).startswith("Rue.") and "3 May 2200" in card(gm)
    assert page(gm).editor.history.trip.plan.rows[-1].fuel_left == fuel


def test_a_pack_is_made_and_opened_through_the_window(ember, answers, tmp_path):
    event(ember, "Spend or earn", money=66)
    answers.paths = [tmp_path / "run.zip", tmp_path / "there"]
    ember.click(page(ember).header.pack)
    ember.window.file_commands.open([tmp_path / "run.zip"])
    assert ember.session.front.path.is_relative_to(tmp_path / "there")
    assert page(ember).header.strip.strip.purse == "$257,400"


def test_a_missing_voyage_is_named_and_the_rest_opens(launch, released):
    (released.with_suffix("") / "dunmarrow-to-ixworth.voyage").unlink()
    gm = launch(released)
    assert "dunmarrow-to-ixworth.voyage cannot be opened" in page(gm).overview.warnings.text()
    voyages = page(gm).overview.side.turn_to("Voyages")
    laid_out()
    assert [row[2][:7] for row in rows(voyages.table)] == ["Flown", "Flown", "Missing", "Flown"]
    for title in page(gm).overview.side.pages:
        page(gm).overview.side.turn_to(title)
        assert not gm.window.grab().isNull()


def test_a_campaign_that_changes_on_disk_is_taken_up(ember, mine):
    path = mine
    path.write_text(
        path.read_text("utf-8").replace("Marrowgate to Harrow", "The long way"), "utf-8"
    )
    ember.window.file_commands.follow_disk()
    assert "The long way, arrives 9 May" in card(ember)


def test_unsaved_play_and_a_new_voyage_come_back_after_a_crash(ember, launch, answers):
    ember.click(page(ember).overview.fleet.play)
    ember.click(play_to_the_end(ember).card.out)
    ember.click(page(ember).overview.fleet.next)
    click_place(ember, "Juniper")
    ember.section("Overview")
    left = card(ember)
    ember.window.autosave.keep()
    ember.window.autosave.lock.unlock()
    ember.window.autosave.finished = True
    answers.choices = ["Restore"]
    later = launch()
    later.turn_to("The Ember run")
    assert card(later) == left and "Harrow to Juniper" in left


def test_a_campaign_with_no_vessel_and_no_map_still_works(launch, tmp_path):
    (tmp_path / "a.campaign").write_text("format = 2")
    gm = launch(tmp_path / "a.campaign")
    event(gm, "Spend or earn", money=5)
    for title in page(gm).overview.side.pages:
        page(gm).overview.side.turn_to(title)
        assert not gm.window.grab().isNull()
    assert page(gm).overview.warnings.text() == "The purse is $5 below zero."
    assert not gm.action("Next voyage").isEnabled()
