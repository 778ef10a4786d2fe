from fractions import Fraction

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from shipyard.gui.voyage.play import add_leg_buttons
from shipyard.paths import EXAMPLES
from shipyard.reports.current_leg_card import PlayPhase
from shipyard.travel.navigation.astrogation import Astrogation
from tests.gui.driver import laid_out

VOYAGES = sorted(EXAMPLES.glob("*.voyage"))
HEAD = 'format = 1\nname = "Trip"\n'
ROVER = '[fuel]\nname = "Rover"\nchassis = "land"\nefficiency = 20\nspeed = "50 km/h"\n'
PERCENT = ROVER + 'count = "percentage"\n'


def leg(name, km=50, more=""):
    ground = f'distance = "{km} km"\nterrain = "plains"'
    return f'[[leg]]\nkind = "land"\nname = "{name}"\n{ground}\n{more}\n'


def playing(gm):
    gm.keys("F5")
    laid_out()
    page = gm.voyage_page.play.content
    page.generator.seed(1)
    return page


@pytest.fixture
def start(launch, tmp_path):
    def start(text):
        (tmp_path / "trip.voyage").write_text(HEAD + text, "utf-8")
        gm = launch(tmp_path / "trip.voyage")
        return gm, playing(gm)

    return start


def rolled(gm, *faces):
    for face in faces:
        gm.type(str(face))
        gm.keys("Return")


def on_show(gm):
    """All that the page says, to the eye or to a screen reader."""
    laid_out()
    page, texts = gm.voyage_page.play.content, []
    for widget in gm.voyage_page.findChildren(QWidget):
        if widget.isVisible():
            texts += [widget.toolTip(), widget.accessibleDescription()]
            texts.append(widget.text() if isinstance(widget, QLabel) else "")
    drawn = [page.plot.curves.plan]
    if page.map.isVisible():
        drawn.append(page.map.plan)
        texts += [each.name for each in (*page.map.drawn.chart.place, *page.map.drawn.chart.zone)]
    texts += [row.step.leg.title for plan in drawn for row in plan.rows]
    texts += [each.name for each in page.strip.stops] + [each.text for each in page.plot.marks]
    return "\n".join([*texts, page.log.toPlainText()])


@pytest.mark.parametrize("path", VOYAGES, ids=lambda path: path.stem)
def test_each_example_is_played_to_its_end_with_enter_and_space(launch, path):
    gm = launch(path)
    page = playing(gm)
    for press in ("Return", "Space") * 20:
        gm.keys(press)
        laid_out()
        assert not page.card.body.verticalScrollBar().isVisible()
    assert page.card.takes.text().startswith("Arrived")
    assert page.strip.along == len(page.strip.stops) - 1
    assert page.map.isVisible() == bool(gm.voyage_editor.chart)
    gm.click(page.card.out)
    assert not gm.voyage_editor.voyage.log and page.card.place.text().startswith("leg 1 of")


def test_a_mixed_voyage_is_played_to_its_end_with_a_break_halfway(launch, answers, tmp_path):
    gm = launch(EXAMPLES / "rim-gamble.voyage")
    gm.settle()
    assert gm.route.plots.histogram.isVisible()
    page = playing(gm)
    card = page.card
    assert (card.title.text(), card.place.text()) == ("Run the blockade", "leg 1 of 5")
    assert card.takes.text() == "Needs 2 on a d12 (91.7%)"
    rolled(gm, 13)
    assert card.error.text() == "Type a number from 1 to 12."
    rolled(gm, 12, 1)
    assert (page.last.badge.face, page.last.result.text()) == ("1", "The fuel drops to d10")
    assert page.last.story.text() == "It takes 2 d 21 h. Fuel left: d10."
    assert [(each.reading, each.share) for each in page.standing.fuel.gauges] == [("d10", 0.8)]
    gm.click(card.back)
    rolled(gm, 12)
    gm.click(card.go)  # the fight is rolled with the warp
    rolled(gm, 6, 1, 15, 12)  # hazard, a bad miss, a warped hull, and the fuel holds
    assert "Gravity warps the hull" in page.last.story.text()
    assert list(page.conditions.cures) == [(0, "warped_hull")]
    rolled(gm, 1)
    answers.paths = [tmp_path / "game.voyage"]
    gm.menu("Save as…")
    log = gm.voyage_editor.voyage.log
    gm.window.close()

    gm = launch()
    assert gm.voyage_editor.voyage.log == log and gm.voyage_editor.voyage.rolls == (1,)
    page = gm.voyage_page.play.content
    assert page.isVisible() and page.card.subject.text() == "Astrogation at +5 against DC 15"
    assert page.card.takes.text() == "Needs 10 on a d20 (55%)"
    rolled(gm, 20, 7, 12)
    gm.click(page.conditions.cures[0, "warped_hull"])
    assert not page.conditions.isVisible()
    gm.click(page.adding.buttons[add_leg_buttons.refuelling_question])
    gm.pick(page.adding.when, Fraction(1, 2))
    gm.click(page.adding.add)
    page.generator.seed(1)
    gm.keys(*["Return"] * 30, "F4")
    assert gm.verdict.startswith("Arrived in") and len(gm.voyage_editor.voyage.leg) == 7
    assert [line.role for line in gm.plot.lines] == ["plan", "played", "ghost"]


def test_roll_takes_the_typed_die_and_a_collision_offers_half_the_dhp(gm):
    gm.voyage_editor.apply(gm.voyage_editor.voyage.edit(leg=()), "Clear")
    gm.add_leg("Hyperspace", navigation=Astrogation)
    page = playing(gm)
    for face in ("1", "1", "19"):
        gm.type(face)
        gm.click(page.card.go)
        assert page.card.face.text() == ""
    assert page.conditions.dhp.value() == gm.ship_editor.stats.dst_hp.value // 2 == 35
    page.conditions.dhp.setFocus()
    page.conditions.dhp.selectAll()
    gm.type("30")
    gm.click(page.conditions.damage)
    assert gm.voyage_editor.ship.damage.dhp_lost == 30 and not page.conditions.offer.isVisible()
    assert page.last.story.text() == "Merchant loses 30 dHP."


def test_a_failed_drive_stops_the_ship_until_it_is_repaired(launch):
    gm = launch(EXAMPLES / "rim-gamble.voyage")
    page = playing(gm)
    rolled(gm, 12, 12, "", 6, 1, 20, 12)
    assert (
        page.card.takes.text() == "Cannot go on" and "needs maintenance" in page.card.ending.text()
    )
    gm.click(page.card.out)
    gm.answer(days=1.25)
    assert page.card.subject.text() == "Hazard" and page.standing.time.text() == "4 d 3 h"


def test_a_stranded_craft_stays_so_until_fuel_comes(start):
    gm, page = start(PERCENT + leg("The long road", 700))
    assert "dry" not in on_show(gm).lower()
    gm.keys("Return", "Return", "Space")
    assert page.card.takes.text() == "Stranded" and "rolls to a stop" in page.card.ending.text()
    assert len(gm.voyage_editor.voyage.log) == 1 and page.standing.fuel.gauges[0].share == 0
    gm.click(page.card.out)
    rolled(gm, 60)
    assert page.card.takes.text() == "Takes on 60%"
    gm.keys("Return", "Return")
    assert page.card.card.turn == PlayPhase.ARRIVED and page.standing.time.text() == "14 h"


def test_a_fight_and_a_detour_each_ask_for_one_figure(start):
    gm, page = start(PERCENT + leg("Road", 100))
    gm.click(page.adding.buttons[add_leg_buttons.fight_question])
    rolled(gm, "lots")
    assert page.adding.error.isVisible() and len(gm.voyage_editor.voyage.leg) == 1
    gm.keys("Esc")
    assert QApplication.focusWidget() is page.card.go and page.adding.offers.isVisible()
    gm.click(page.adding.buttons[add_leg_buttons.fight_question])
    gm.pick(page.adding.when, Fraction(1, 4))
    page.adding.figure.setFocus()
    rolled(gm, 7)
    gm.click(page.adding.buttons[add_leg_buttons.detour])
    rolled(gm, 30)
    legs = [(each.title, str(each.distance), each.fuel) for each in gm.voyage_editor.voyage.leg]
    assert legs == [
        ("Detour", "30 km", None),
        ("Road", "25 km", None),
        ("Combat", "None", 7),
        ("Road", "75 km", None),
    ]


def test_secret_legs_notes_and_the_odds_wait_for_the_gms_switch(start):
    first = leg("Road", more='weather = "calm 3, storm 1"\nnotes = "A traitor drives"')
    ambush = '[[leg]]\nkind = "combat"\nname = "Ambush"\nsecret = true\n'
    gm, page = start(PERCENT + first + ambush + leg("Desert", 900))
    gm.settle()
    secrets = ("Ambush", "traitor", "75%", "Runs dry", "Chance of arriving")
    assert [each for each in secrets if each in on_show(gm)] == []
    assert page.card.place.text() == "leg 1 of 2" and not page.plot.fans
    assert not any(row.after for row in page.plot.curves.plan.rows)
    gm.click(gm.voyage_page.show_all)
    assert [each for each in secrets if each in on_show(gm)] == list(secrets)
    gm.keys("F4", "F5")
    assert "Ambush" not in on_show(gm)
    rolled(gm, "storm")
    assert page.last.result.text() == "The weather: storm"
    assert (page.card.title.text(), page.card.place.text()) == ("Ambush", "leg 2 of 3")


def test_hidden_places_and_zones_are_never_named(launch):
    gm = launch(EXAMPLES / "across-the-reach.voyage")
    maps = gm.voyage_page.plan.map.content.editor
    chart = maps.chart
    hidden = {
        layer: [
            each.edit(hidden=each.hidden or each.name in ("Gannet", "Ion storm")) for each in all_
        ]
        for layer, all_ in (("place", chart.place), ("zone", chart.zone))
    }
    maps.apply(chart.with_keys(hidden), "Hide")
    page = playing(gm)
    assert page.card.place.text() == "leg 1 of 6"
    for _ in range(9):
        assert not [name for name in ("Gannet", "Ion storm", "Oubliette") if name in on_show(gm)]
        gm.keys("Return")
    assert page.card.takes.text() == "Arrived at Marrowgate"
    gm.click(gm.voyage_page.show_all)
    assert all(name in on_show(gm) for name in ("Gannet", "Ion storm", "Oubliette"))


def test_a_voyage_whose_map_is_lost_shows_nothing_until_the_gm_asks(start):
    gm, page = start('map = "lost.map"\n' + PERCENT + leg("To the lair"))
    assert "cannot be opened" in page.cover.text() and not page.card.isVisible()
    gm.click(gm.voyage_page.show_all)
    assert page.card.isVisible() and page.card.title.text() == "To the lair"


def test_each_craft_has_a_gauge_in_its_own_rule(start):
    others = (
        '[[craft]]\nname = "Sled"\nrule = "none"\n[[craft]]\nname = "Bike"\nrule = "usage_die"\n'
    )
    _, page = start(PERCENT + "start = 50\n" + others + leg("Road"))
    assert [(each.name, each.reading, each.share) for each in page.standing.fuel.gauges] == [
        ("Rover", "50%", pytest.approx(55 / 105)),
        ("Sled", "no fuel is counted", None),
        ("Bike", "d12", 1),
    ]


def test_the_type_grows_with_the_window_and_shrinks_again(gm):
    gm.turn_to("Salt run")
    page, heights = playing(gm), []
    for size in ((1366, 740), (1920, 1050), (1366, 740)):
        gm.window.resize(*size)
        laid_out()
        assert gm.window.size().toTuple() == size
        heights.append(page.card.takes.fontMetrics().height())
    assert heights[0] == heights[2] < heights[1] / 1.3
    gm.menu("Dark")
    laid_out()
    assert page.card.takes.fontMetrics().height() == heights[0]


def test_a_rocket_has_a_gauge_of_delta_v_with_its_stages(launch):
    gm = launch(EXAMPLES / "to-orbit.voyage")
    page = playing(gm)
    gm.keys("Return")
    (gauge,) = page.standing.fuel.gauges
    assert (gauge.reading, gauge.scale) == ("0.92 mps", "of 6.48 mps of delta-V")
    assert len(gauge.parts) == 2 and gauge.share == pytest.approx(0.92 / 6.48, abs=0.001)


def test_a_leg_that_cannot_be_flown_says_why_and_leads_to_its_form(start):
    gm, page = start(PERCENT + '[[leg]]\nkind = "land"\n' + leg("Road"))
    gm.keys("Return")
    assert page.card.ending.text() == "Rover cannot fly this leg: it needs a distance."
    gm.click(page.card.out)
    assert gm.route.isVisible() and gm.voyage_editor.selection == [0]


def test_a_voyage_with_no_legs_says_what_to_do(start):
    gm, page = start(PERCENT)
    gm.keys("Return")
    assert page.card.takes.text() == "No legs yet" and not page.card.go.isVisible()


def test_printing_from_play_shows_no_secret_unless_the_gm_has_asked_to_see_them(start):
    gm, _ = start(leg("Open road") + leg("Ambush", more="secret = true"))

    def previewed():
        dialog = gm.exporting("Ctrl+P")
        is_for_players = dialog.options.players
        dialog.reject()
        gm.refocus()
        return is_for_players

    assert previewed()
    gm.click(gm.voyage_page.show_all)
    assert not previewed()
