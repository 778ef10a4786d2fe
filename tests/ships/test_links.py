"""A design's links to its class and its craft can be listed, changed and dropped."""

from shipyard.players.ships import without_notes
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.stored_document import Link
from tests.strategies import ship

GIG = ship(name="Gig", sm=5, notes="secret")


def hangar(file):
    return {"system": "hangar_bay", "note": "secret", "craft": [{"ship": GIG, "follows": file}]}


def linked():
    upper = ship([hangar("c.ship")], sm=7, based_on={"link": "capsule.ship", "design": GIG})
    return ship(
        central=[hangar("a.ship"), {"smaller": ["", hangar("b.ship")]}],
        based_on={"link": "class.ship", "design": GIG},
        upper_stage=upper,
    )


def test_every_link_is_listed_and_changed():
    files = ["class.ship", "a.ship", "b.ship", "capsule.ship", "c.ship"]
    assert [link.file for link in linked().links] == files
    moved = linked().with_links(lambda link: Link(link.to, f"old/{link.file}"))
    assert [link.file for link in moved.links] == [f"old/{file}" for file in files]


def test_a_copy_for_another_file_has_its_craft_and_no_links():
    copy = embedded(linked())
    assert not copy.links
    assert copy.central.systems[1].smaller[1].craft[0].ship == GIG


def test_the_players_copy_has_no_note_of_a_slot_a_craft_or_the_class():
    assert "secret" in repr(linked())
    assert "secret" not in repr(without_notes(linked()))
