"""A notice shows over the tab that it is about, and only a warning shows over every tab."""

from shipyard.files.read_settings import settings_folder
from shipyard.files.save_any_document import save
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from tests.files.test_variant_files import ARMED, resaved
from tests.ships.test_variants import HERON


def notice(gm):
    return gm.window.notices.text.text() if gm.window.notices.isVisible() else ""


def test_each_outdated_ship_has_its_own_offer_of_an_update(launch, tmp_path):
    old = Setting(name="Reach", times={"all": {"cost": 2}})
    settings_folder().mkdir(parents=True)
    save(old.edit(times={"all": {"cost": 3}}), settings_folder() / "reach.setting")
    names = "ABCDEFG"
    for name in names:
        save(in_setting(HERON, old).edit(name=name), tmp_path / f"{name}.ship")
    gm = launch(*(tmp_path / f"{name}.ship" for name in names))
    gm.click(gm.window.notices.button)
    assert gm.session.front.modified and not notice(gm)
    gm.turn_to("A")
    assert "since A was saved" in notice(gm)
    gm.session.adopt(gm.session.front, gm.session.settings["reach"])
    assert not notice(gm)
    gm.turn_to("B")
    gm.keys("Ctrl+W")
    assert "since B" not in repr(gm.window.notices.notices)


def test_a_confirmation_goes_with_its_tab_and_a_warning_stays(gm):
    gm.session.warn("Work was lost.")
    for number in range(9):
        gm.session.notice(f"Done {number}.")
    assert notice(gm) == "Done 8."
    for tab in ("Home", "Merchant"):
        gm.turn_to(tab)
        assert notice(gm) == "Work was lost."


def test_a_missing_class_is_told_only_over_its_variant_after_a_restart(launch, tmp_path):
    save(HERON, tmp_path / "heron.ship")
    save(HERON.edit(name="Other"), tmp_path / "other.ship")
    path = tmp_path / "armed.ship"
    path.write_text(ARMED, "utf-8")
    resaved(path)
    launch(path, tmp_path / "other.ship").window.close()
    (tmp_path / "heron.ship").unlink()
    gm = launch()
    assert gm.session.front.title == "Other" and not notice(gm)
    gm.turn_to("Heron, armed")
    assert "heron.ship" in notice(gm)


def test_every_file_that_is_missing_at_a_restart_is_named(launch, mine):
    ships = [mine.parent / "stoat-smuggler.ship", mine.parent / "dray-tug.ship"]
    launch(*ships, mine).window.close()
    for path in (*ships, mine.parent / "the-ember-run/tern-trader.ship"):
        path.unlink()
    gm = launch()
    assert notice(gm).endswith("are now missing: stoat-smuggler.ship, dray-tug.ship.")
    gm.window.notices.dismiss()
    assert "tern-trader.ship" in notice(gm)
