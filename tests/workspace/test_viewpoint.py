"""These tests check which document is in front, and what Undo applies to there."""

import pytest

from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design
from shipyard.stored_document import FileType
from shipyard.workspace.active_document import DocumentFocus
from shipyard.workspace.try_ship_on_voyage import trial_of, voyage_in
from shipyard.workspace.workspace import Workspace


@pytest.fixture
def seen():
    document_focus = DocumentFocus(Workspace())
    for name in ("salt-run.voyage", "dray-tug.ship", "across-the-reach.voyage"):
        document_focus.workspace.load(EXAMPLES / name)
    return document_focus


def named(document_focus, title):
    return next(each for each in document_focus.workspace.open if each.title == title)


def titles(documents):
    return [each.title for each in documents]


def note(document_focus, title):
    document = named(document_focus, title)
    document_focus.edit(document, document.value.edit(notes="Noted"), f"Note on {title}")


def test_a_page_shows_the_voyages_that_use_its_document(seen):
    seen.turn_to(named(seen, "Salt run"))
    assert titles(seen.voyages) == ["Salt run"]
    seen.turn_to(named(seen, "Merchant"))
    assert titles(seen.voyages) == ["Salt run", "Across the Reach"]
    seen.turn_to(named(seen, "Ember Reach"))
    assert titles(seen.voyages) == ["Across the Reach"]
    seen.turn_to(named(seen, "Dray ion tug"))
    assert not seen.voyages


def test_undo_goes_back_through_all_that_the_page_shows_and_nothing_else(seen):
    seen.turn_to(named(seen, "Dray ion tug"))
    note(seen, "Dray ion tug")
    seen.turn_to(named(seen, "Salt run"))
    seen.turn_to(named(seen, "Merchant"))
    for title in ("Merchant", "Salt run"):
        note(seen, title)
    undone = []
    while change := seen.next_change(back=True):
        undone.append(change.text)
        seen.workspace.history.undo(change.document)
    assert undone == ["Note on Salt run", "Note on Merchant"]
    assert seen.next_change(back=False).text == "Note on Merchant"


def test_an_edit_made_from_a_page_to_another_document_is_undone_there(seen):
    seen.turn_to(named(seen, "Salt run"))
    note(seen, "Merchant")
    assert seen.next_change(back=True).text == "Note on Merchant"
    seen.turn_to(named(seen, "Across the Reach"))
    assert seen.next_change(back=True) is None


def test_closing_goes_back_to_the_page_seen_before(seen):
    for title in ("Dray ion tug", "Salt run"):
        seen.turn_to(named(seen, title))
    seen.close(seen.front)
    assert seen.front.title == "Dray ion tug"
    assert titles(seen.recent(FileType.VOYAGE)) == ["Across the Reach"]


def test_a_trial_flies_the_same_legs_and_opens_no_other_ship():
    workspace = Workspace()
    tug = workspace.load(EXAMPLES / "dray-tug.ship")
    voyage = voyage_in(workspace, EXAMPLES / "salt-run.voyage")
    trial = trial_of(voyage.edit(fuel=voyage.fuel.edit(capacity=3)), tug)
    assert workspace.all(Design) == [tug]
    assert (trial.name, trial.ship, trial.leg) == ("Salt run (Dray ion tug)", tug.link, voyage.leg)
    assert trial.fuel.capacity is None
