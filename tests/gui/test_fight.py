import pytest

from shipyard.campaign.campaign import Campaign
from shipyard.combat.attack_from_choices import RAM, TYPED
from shipyard.drawing.combat_ship_card import section_box
from shipyard.files.save_any_document import save
from shipyard.gui.dialogs.compare import CompareDialog
from shipyard.paths import EXAMPLES
from shipyard.ships.enums import REAR, DamageRule
from tests.gui.driver import laid_out
from tests.gui.test_campaign import card, event
from tests.travel.making import example, jump, leg, rolled, voyage
from tests.unseeded_campaign import unseeded_copy


def fight(gm):
    laid_out()
    if gm.session.campaign:
        return gm.window.campaign_page.content.fight.content.page
    return gm.window.fight_page.content


def add(gm, name):
    menu = fight(gm).add.menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith(name)).trigger()


def aim(gm, index, section):
    board = fight(gm).board
    gm.click(board, section_box(board.box(index), board.fontMetrics().height(), section).center())


def throw(gm, *totals):
    fight(gm).attacking.dice.setFocus()
    for total in totals:
        gm.type(str(total))
        gm.keys("Return")


def typed_hit(gm, damage, *totals):
    form = fight(gm).attacking.form
    if "weapon" in form.inputs:
        gm.fill(form, "weapon", TYPED)
    gm.fill(form, "damage", damage)
    throw(gm, "", *totals)


def damage(gm, index=0):
    return fight(gm).editor.fight.fighter[index].ship.damage


def curve(gm):
    return [round(y, 4) for y in fight(gm).plot.items_by_line[0].getData()[1]]


@pytest.fixture
def ambushed(launch, tmp_path):
    legs = [leg("interplanetary", "1 AU", cruise="2 mps")] * 2
    save(voyage(*legs).edit(ship_copy=example("shrike-fighter")), tmp_path / "trip.voyage")
    return launch(tmp_path / "trip.voyage")


def test_three_rounds_inside_a_voyage_change_its_curve_and_undo(ambushed):
    gm, trip = ambushed, ambushed.session.voyage
    before = trip.value
    gm.keys("F7")
    begun, whole = trip.value, curve(gm)
    assert fight(gm).plot.height() > 100
    aim(gm, 0, REAR)
    for number in (1, 2, 3):
        assert fight(gm).round.text() == f"Round {number}"
        typed_hit(gm, 7, 2 if number < 3 else 3)
        if number < 3:
            gm.click(fight(gm).next)
    assert dict(damage(gm).systems) == {"rear 2": "destroyed", "rear 3": "disabled"}
    fought = trip.value
    assert fought.leg[0].rounds == 3 and curve(gm)[-1] < whole[-1]
    assert "Round 3. Shrike fighter is hit in the rear hull for 7" in repr(fought)
    gm.keys(*["Ctrl+Z"] * 5)
    assert (trip.value, curve(gm), damage(gm).dhp_lost) == (begun, whole, 0)
    gm.keys(*["Ctrl+Shift+Z"] * 5)
    assert trip.value == fought
    gm.keys(*["Ctrl+Z"] * 5)
    gm.click(fight(gm).back)
    gm.keys("Ctrl+Z")
    assert trip.value == before


def test_plain_ships_fight_with_the_tables_dice_and_the_fight_is_saved(launch, answers, tmp_path):
    gm = launch(EXAMPLES / "shrike-fighter.ship")
    gm.keys("F7")
    add(gm, "Stoat smuggler")
    page = fight(gm)
    gm.pick(page.rule, DamageRule.PER_HIT)
    assert "Penetrates 97.2%; cripples 72.2%" in page.attacking.form.inputs["odds"].text()
    throw(gm, 13)
    assert page.attacking.error.text() == "2d shows from 2 to 12, not '13'."
    page.attacking.dice.clear()
    throw(gm, 4, 4, 6)
    assert page.attacking.asked.text().endswith("against 7: roll 3d")
    throw(gm, 9)
    told = page.log.toPlainText()
    assert "will explode at the end of its next turn" in told and "a roll for each hit" in told
    answers.paths = [tmp_path / "duel.fight"]
    gm.keys("Ctrl+S")
    assert gm.window.close()
    again = launch(tmp_path / "duel.fight")
    assert fight(again).log.toPlainText() == told
    for _ in range(2):
        again.click(fight(again).next)
    assert damage(again).wrecked


def test_an_unreadable_damage_gets_an_example_and_harms_nothing(gm):
    gm.keys("F7")
    typed_hit(gm, "9")
    fight(gm).attacking.roll.click()
    before = damage(gm)
    gm.fill(fight(gm).attacking.form, "damage", "<b>lots")
    gm.click(fight(gm).attacking.roll)
    assert "write it as 31" in fight(gm).attacking.form.error.text() and damage(gm) == before


def test_a_vessel_keeps_its_damage_and_its_repairs_go_into_the_ledger(launch, tmp_path):
    gm = launch(unseeded_copy(tmp_path / "mine"))
    (campaign,) = gm.session.workspace.all(Campaign)
    gm.keys("F7")
    lost = damage(gm).dhp_lost
    aim(gm, 0, REAR)
    typed_hit(gm, "14(inf)", 2, 2)
    assert damage(gm).systems["rear 2"] == "destroyed"
    gm.section("Overview")
    assert f"{56 - lost} of 70 dHP" in card(gm)
    event(gm, "Damage", **{"damage.dhp_lost": 0, "money": 900})
    ledger = gm.session.state_of(campaign).ledger
    assert ("Repairs", -900) in [(line.payment.text, line.payment.amount) for line in ledger]
    gm.section("Fight")
    assert damage(gm).dhp_lost == 0


def test_two_ships_are_compared_by_who_can_hurt_whom(launch):
    gm = launch(EXAMPLES / "stoat-smuggler.ship", EXAMPLES / "shrike-fighter.ship")
    gm.menu("Compare the open ships…")
    dialog = gm.dialog(CompareDialog)
    gm.click(dialog.tabs.tabBar(), dialog.tabs.tabBar().tabRect(1).center())
    table = dialog.duel.content.table
    rows = [table.topLevelItem(n) for n in range(table.topLevelItemCount())]
    laser = next(row for row in rows if row.text(1) == "2d×5(2)")
    assert laser.text(2) == "97.2%  /  72.2%"


def test_after_a_collision_the_screen_regains_half_of_what_it_has_lost(launch, tmp_path):
    cruiser = example("bastion-cruiser")
    struck = rolled(voyage(jump(data="day")).edit(ship_copy=cruiser), 4, 1, 19, ship=cruiser)
    save(struck, tmp_path / "trip.voyage")
    gm = launch(tmp_path / "trip.voyage")
    gm.keys("F7")
    typed_hit(gm, "80")
    assert fight(gm).editor.fight.fighter[0].screen_lost == 8
    gm.click(fight(gm).next)
    assert fight(gm).editor.fight.fighter[0].screen_lost == 4


LASER, LAUNCHER = "front 3/1", "front 4/1"  # the Shrike's


@pytest.fixture
def duel(launch):
    """A Shrike fighter aims at the rear of a Stoat smuggler, which has dDR 10."""
    gm = launch(EXAMPLES / "shrike-fighter.ship")
    gm.keys("F7")
    add(gm, "Stoat smuggler")
    aim(gm, 1, REAR)
    return gm


def last_line(gm):
    return fight(gm).editor.fight.log[-1]


def test_a_beam_does_half_damage_at_half_damage_range(duel):
    form = fight(duel).attacking.form
    duel.fill(form, "weapon", LASER)
    assert form.fields["half_range"].label == "At half-damage range"
    duel.fill(form, "half_range")
    throw(duel, 10)
    assert "is hit in the rear hull for 5," in last_line(duel).text


def test_a_proximity_burst_loses_the_missiles_armor_divisor(duel):
    form = fight(duel).attacking.form
    duel.fill(form, "weapon", LAUNCHER)
    assert form.inputs["odds"].text().startswith("6d×4(2), × 1 mps. ")
    assert form.fields["proximity"].label == "Proximity burst"
    duel.fill(form, "proximity")
    throw(duel, 6, 1, 1)
    assert "for 24 and loses 14 dHP" in last_line(duel).text


def test_the_last_missile_can_be_fired_and_then_no_more(duel):
    attacking = fight(duel).attacking
    duel.fill(attacking.form, "weapon", LAUNCHER)
    duel.fill(attacking.form, "fired", 14)
    duel.click(attacking.miss)
    assert attacking.error.text() == "The 16cm Missile Launcher has 1 shot left."
    duel.fill(attacking.form, "fired", 1)
    throw(duel, 6, 1, 1)
    assert damage(duel, 1).dhp_lost == 19
    assert attacking.error.text() == "The 16cm Missile Launcher has 0 shots left."


def test_a_fight_with_no_ships_left_takes_no_hit(launch):
    gm = launch(EXAMPLES / "shrike-fighter.ship")
    gm.keys("F7")
    page = fight(gm)
    gm.fill(page.attacking.form, "damage", 9)
    page.editor.attempt(lambda now: now.with_fighter(0, None), "Take it out of the fight")
    page.attacking.roll.click()
    assert not page.attacking.isEnabled()
    add(gm, "Shrike fighter")
    assert page.attacking.isEnabled()


def test_a_collisions_preview_has_all_that_multiplies_its_dice(ember):
    ember.keys("F7")
    add(ember, "Stoat smuggler")
    aim(ember, 1, "front")
    inputs = fight(ember).attacking.form.inputs
    ember.pick(inputs["weapon"], RAM)
    preview = fight(ember).attacking.form.inputs["odds"].text()
    assert preview.startswith("6d×3, × 70 for the lesser dST, × 1 mps. ")
