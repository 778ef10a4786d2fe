"""A refit, or a change taken free, sees to the load, the shape, the class and the craft."""

import pytest

from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.reports.vessel_summary import design_change_text
from shipyard.ships.slot_address import Address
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
    refit_a_copy(seated, "fuel tank", "central 3")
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
