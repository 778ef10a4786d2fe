"""A refit, or a change taken free, sees to the load, the shape, the class and the craft."""

import pytest

from shipyard.campaign.vessel_actions import stowed_in
from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.reports.vessel_summary import design_change_text
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.ships.variants import differences
from shipyard.workspace.campaign_open_save import state_in
from tests.gui.test_campaign import card, page
from tests.gui.test_changed_designs import CHANGED, refit_dialog

CAMPAIGN = """
format = 3
name = "Trial"
balance = 5000000
vessel = [
    { name = "Alpha", id = "Alpha", design = "mule.ship", place = "Home" },
    { name = "Skiff", id = "Skiff", design = "skiff.ship", aboard = "Alpha" },
    { name = "Beta", id = "Beta", design = "mule.ship", place = "Home" },
    { name = "Skiff 2", id = "Skiff 2", design = "skiff.ship", aboard = "Beta" },
]
entry = [
    { vessel = "Alpha", buy = { name = "Salt", tons = 430, price = 1 } },
    { vessel = "Alpha", refit = "mule.ship" },
]
"""
SKIFF = """
format = 3
name = "Skiff"
tl = 10
sm = 4
front = { systems = ["cargo_hold"], core = "control_room" }
"""
MULE = """
format = 3
name = "Mule"
tl = 10
sm = 8
[front]
systems = ["armor_steel", "habitat", "habitat", "cargo_hold", "cargo_hold", "cargo_hold"]
core = "control_room"
[central]
systems = ["habitat", "cargo_hold", "cargo_hold", "cargo_hold", "cargo_hold", "cargo_hold"]
[rear]
systems = [
    "armor_steel",
    "cargo_hold",
    "engine_room",
    { system = "hangar_bay", craft = [{ ship = "skiff.ship" }] },
    "reactionless_hot",
    "stardrive",
]
core = "reactor_fusion"
"""


@pytest.fixture
def path(tmp_path):
    """Alpha has had a refit, so it keeps its hull. Beta still follows their design."""
    for name, text in {"skiff.ship": SKIFF, "mule.ship": MULE, "t.campaign": CAMPAIGN}.items():
        (tmp_path / name).write_text(text)
    return tmp_path / "t.campaign"


@pytest.fixture
def gm(launch, path):
    return launch(path)


def open_design(gm):
    gm.fill(page(gm).overview.side.turn_to("Vessel").form, "open")
    return gm.session.front


def bar(gm):
    return page(gm).overview.fleet.changed_design


@pytest.fixture
def seated(gm):
    open_design(gm)
    gm.install("passenger seating", "front 4")
    gm.turn_to("Trial")
    return gm


def ask(gm, way):
    gm.click(bar(gm).refit if way == "refit" else bar(gm).free)
    return gm.dialog(DraftDialog).form


@pytest.mark.parametrize("way", ["refit", "free"])
def test_a_load_that_will_not_fit_is_warned_of_before_and_after(seated, way):
    assert "in the hold" in page(seated).header.strip.text
    warning = ask(seated, way).inputs["overload"]
    assert warning.isVisible() and "430 tons in holds that take 400 tons" in warning.text()
    seated.answer()
    assert "430 of 400 tons, 30 tons too many" in page(seated).header.strip.text
    assert page(seated).overview.fleet.cards.summaries[0].is_overloaded
    assert "430 of 400 tons" in card(seated)


def shapes(state):
    return [portrait_of(state.histories[index].now.ship).family for index in (0, 2)]


def edit_design(gm, title, **keys):
    document = next(each for each in gm.session.workspace.known.values() if each.title == title)
    gm.session.edit(document, document.value.with_keys(keys), "Edit")
    gm.settle()


@pytest.mark.parametrize("way", ["refit", "free"])
def test_a_vessel_keeps_its_shape_until_the_gm_chooses_another(seated, path, way):
    editor = page(seated).editor
    assert shapes(editor.state) == ["truss", "liner"]
    ask(seated, way)
    seated.answer()
    edit_design(seated, "Mule", appearance={"hull_color": "red"})
    seated.menu("Save")
    assert shapes(editor.state) == shapes(state_in(path)[0]) == ["truss", "liner"]
    assert editor.history.now.ship.appearance.hull_color == "#c0392b"
    edit_design(seated, "Mule", appearance={"family": "wedge"})
    assert shapes(editor.state) == ["wedge", "wedge"]


@pytest.mark.parametrize("way", ["refit", "free"])
def test_a_vessel_can_take_the_shape_of_its_new_design(seated, way):
    ask(seated, way)
    seated.answer(keeps_shape=False)
    assert shapes(page(seated).editor.state) == ["liner", "liner"]


def refit_a_copy(gm, system, slot):
    gm.fill(refit_dialog(gm).form, "design")
    gm.refocus()
    copy = gm.session.front
    gm.install(system, slot)
    gm.click(gm.window.notices.button)
    gm.answer()
    return copy


def test_a_copy_follows_the_vessels_design_through_saving_and_opening(seated, path, launch):
    assert "variant of Mule" in refit_dialog(seated).form.inputs["copy"].text()
    seated.dialog(DraftDialog).reject()
    seated.refocus()
    own = differences(refit_a_copy(seated, "fuel tank", "central 2").value)
    assert own.slots == {Address.read("front 4"), Address.read("central 2")}
    assert own.keys == {"name"} and CHANGED not in card(seated)
    assert refit_a_copy(seated, "fuel tank", "central 3").value.variant_of == "Mule"
    edit_design(seated, "Mule", appearance={"hull_color": "red"})
    assert page(seated).editor.history.now.ship.appearance.hull_color == "#c0392b"
    seated.menu("Save")
    assert not design_change_text(state_in(path)[0], 0)

    mule = path.with_name("mule.ship")
    mule.write_text(MULE.replace('"engine_room"', '"habitat"') + '[appearance]\nhull_color="blue"')
    state, notices = state_in(path)
    assert design_change_text(state, 0).endswith("In: Habitat. Out: Engine Room.") and not notices
    assert state.histories[0].now.ship.appearance.hull_color == "#2e6fc0"
    again = launch(path)
    assert CHANGED in card(again) and not again.session.front.modified

    mule.unlink()
    state, _ = state_in(path)
    assert not design_change_text(state, 0)
    assert state.histories[0].now.ship.slot(Address.read("central 2")).system == "fuel_tank"


@pytest.fixture
def two_skiffs(gm):
    mule, bay = open_design(gm), Address.read("rear 4")
    slot = mule.value.slot(bay).with_craft(lambda craft: craft.edit(count=2))
    gm.session.edit(mule, with_slot(mule.value, bay, slot), "Stow")
    gm.turn_to("Trial")
    return gm


def craft_aboard(state, index):
    return [state.campaign.vessel[each].name for each in stowed_in(state, index)]


@pytest.mark.parametrize(("way", "skiffs_paid"), [("refit", 1), ("free", 0)])
def test_a_new_craft_joins_with_the_change_in_one_step(two_skiffs, path, way, skiffs_paid):
    gm, editor = two_skiffs, page(two_skiffs).editor
    before, purse = editor.campaign, editor.state.balance_now
    price = evaluate(editor.state.histories[1].now.ship).cost.value
    assert bar(gm).text.text().endswith("Changed: 1 to 2 Skiffs.")
    assert ask(gm, way).inputs["adds_craft"].text().startswith("Add 1 Skiff aboard")
    gm.answer()
    assert price and editor.state.balance_now == purse - skiffs_paid * price
    assert editor.campaign.vessel[-1].design == before.vessel[1].design and not bar(gm).isVisible()
    gm.menu("Save")
    assert craft_aboard(state_in(path)[0], 0) == ["Skiff", "Skiff 3"]
    gm.keys("Ctrl+Z")
    assert editor.campaign == before


def test_a_refit_can_leave_the_new_craft_out(two_skiffs):
    editor = page(two_skiffs).editor
    purse = editor.state.balance_now
    ask(two_skiffs, "refit")
    two_skiffs.answer(adds_craft=False)
    assert (editor.state.balance_now, craft_aboard(editor.state, 0)) == (purse, ["Skiff"])


def test_the_craft_of_a_planned_refit_are_offered_once_it_is_made(two_skiffs):
    editor = page(two_skiffs).editor
    ask(two_skiffs, "refit")
    two_skiffs.answer(on="day 5")
    assert (editor.state.today, craft_aboard(editor.state, 0)) == (0, ["Skiff"])
    assert not bar(two_skiffs).isVisible()
    two_skiffs.click(page(two_skiffs).header.steps[7])
    two_skiffs.click(bar(two_skiffs).add_craft)
    assert (editor.state.today, craft_aboard(editor.state, 0)) == (7 * 24, ["Skiff", "Skiff 3"])


def test_a_new_carrier_says_that_craft_are_missing_and_one_click_adds_them(two_skiffs):
    gm, editor = two_skiffs, page(two_skiffs).editor
    editor.select(2)
    assert "craft are missing" in card(gm, 2) and not bar(gm).refit.isVisible()
    assert bar(gm).text.text() == "Beta lacks 1 Skiff that its design stows."
    gm.click(bar(gm).add_craft)
    assert craft_aboard(editor.state, 2) == ["Skiff 2", "Skiff 3"]
    assert "missing" not in card(gm, 2) and not bar(gm).isVisible()


@pytest.mark.parametrize("entry", ['place = "Away"', "retires = true"])
def test_a_craft_that_is_away_or_sold_is_not_missing(launch, path, entry):
    path.write_text(CAMPAIGN.replace("entry = [", f'entry = [{{ vessel = "Skiff 2", {entry} }},'))
    gm = launch(path)
    assert not craft_aboard(page(gm).editor.state, 2) and "missing" not in card(gm, 2)


def test_an_edit_to_the_crafts_own_design_asks_nothing_of_its_carriers(gm):
    edit_design(gm, "Skiff", tl=11)
    assert page(gm).editor.state.histories[1].now.ship.tl == 11 and not bar(gm).isVisible()
    assert CHANGED not in card(gm) and "missing" not in card(gm) + card(gm, 2)
