"""The roster on a vessel's tab, and the crew's rolls in the window."""

from tests.gui.driver import laid_out
from tests.gui.test_campaign import page


def vessel_form(gm):
    return page(gm).overview.side.turn_to("Vessel").form


def rolls(form):
    return form.inputs["crew rolls"].text().splitlines()


def test_the_roster_says_who_rolls_and_refuses_a_skill_with_no_level(ember):
    form = vessel_form(ember)
    while "dismiss 0" in form.inputs:
        ember.click(form.inputs["dismiss 0"])
    ember.fill(form, "crew_quality", 10)
    ember.click(form.inputs["enlist"])
    ember.fill(form, "crew 0 name", "<b>Ilse")
    ember.fill(form, "crew 0 skills", "navigation (hyperspace)-14, Driving 9")
    ember.fill(form, "crew 0 player")
    assert rolls(form) == [
        "Navigation 14, by <b>Ilse",
        "Piloting 10, by one of the crew",
        "Driving 9, by <b>Ilse",
        "Merchant 10, by one of the crew",
    ]
    assert form.inputs["crew 0 skills"].text() == "Navigation (Hyperspace) 14, Driving 9"
    kept = page(ember).editor.campaign
    assert kept.vessel[0].crew[0].player
    ember.fill(form, "crew 0 skills", "Piloting")
    assert "as a skill and its level" in form.error.text()
    assert page(ember).editor.campaign == kept


def test_one_press_fills_the_roster_and_one_undo_empties_it(ember):
    form = vessel_form(ember)
    while "dismiss 0" in form.inputs:
        ember.click(form.inputs["dismiss 0"])
    ember.click(form.inputs["fill"])
    laid_out()
    assert "one of the crew" not in "".join(rolls(form)) and "fill" not in form.inputs
    assert form.width() <= form.parentWidget().width()
    second = page(ember).editor.campaign.vessel[0].crew[1]
    assert form.inputs["crew 1"].text().startswith(f"{second.name}, Pilot: Piloting 1")
    ember.click(form.inputs["crew 1"])
    assert form.inputs["crew 1 name"].hasFocus() and "crew 0 name" not in form.inputs
    ember.keys("Ctrl+Z")
    assert not page(ember).editor.campaign.vessel[0].crew


def test_a_new_member_of_a_long_roster_is_scrolled_into_view(ember):
    form = vessel_form(ember)
    for _ in range(25):
        ember.fill(form, "enlist")
    name = form.inputs[f"crew {len(page(ember).editor.campaign.vessel[0].crew) - 1} name"]
    ember.qtbot.waitUntil(lambda: not name.visibleRegion().isEmpty())
    assert name.hasFocus()


def test_a_voyage_with_dice_is_rolled_in_one_press(ember):
    ember.click(page(ember).overview.fleet.mark)
    assert page(ember).editor.history.trips[-1].plan.voyage.log


def test_a_lone_voyage_rolls_a_typed_skill(gm):
    gm.new("voyage")
    gm.add_leg("Hyperspace", distance="1 pc")
    form = gm.side("Voyage")
    assert "skills.navigation" not in form.inputs
    gm.fill(form, "skill_rolls")
    gm.fill(form, "skills.navigation", "14")
    assert form.inputs["game"].currentText() == "GURPS + Starflight"
    gm.voyage_page.start_play()
    play = gm.voyage_page.play.content
    laid_out()
    assert play.card.subject.text() == "Navigation 14"
    assert play.card.takes.text() == "Needs 14 or less on 3d (90.7%)"
    gm.type("15")
    gm.keys("Return")
    assert play.last.result.text() == "Failure: 25% longer"
