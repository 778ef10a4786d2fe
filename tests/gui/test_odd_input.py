"""Whatever is typed or chosen in any field gives a change or a message, and still saves."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import LazyTabs
from shipyard.maps.edits import MapLayer, MapSelection
from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import addresses
from shipyard.workspace.workspace import Workspace

TYPED = [
    "",
    "0",
    "1",
    "3",
    "0,5",
    "-2",
    "99",
    "1e9",
    "1e-9",
    "soon",
    "<b>",
    "40 km",
    "0 km",
    "2 pc",
    "9 mps",
    "0 mph",
    "Anvil",
]
ASK_MORE = ("picture", "stow", "room", "arm")  # with a dialog or a menu
STEPS = 30


@pytest.mark.parametrize("example", ["rim-gamble", "to-orbit", "across-the-reach"])
def test_odd_input_in_every_form(launch, example, tmp_path):
    gm, dice = launch(EXAMPLES / f"{example}.voyage"), random.Random(example)
    window, documents = gm.window, list(gm.session.workspace.open)
    for _ in range(STEPS):
        gm.session.show(dice.choice(documents))
        for pages in (each for each in window.findChildren(LazyTabs) if each.isVisible()):
            pages.setCurrentIndex(dice.randrange(pages.count()))
        gm.voyage_editor.select([dice.randrange(len(gm.voyage_editor.voyage.leg))])
        if gm.ship_editor.document:
            gm.ship_editor.select([dice.choice(addresses())])
        elif gm.session.front.kind == "map":
            window.map_editor.select(dice.choice([None, *map(MapSelection, MapLayer, (3, 0, 0))]))
        QApplication.processEvents()
        forms = [form for form in window.findChildren(Form) if form.isVisible()]
        fields = [
            (form, f)
            for form in forms
            for f in form.fields.values()
            if f.label and f.enabled and f.key not in (*ASK_MORE, "delete", "find")
        ]
        if not fields:
            continue
        form, field = dice.choice(fields)
        value = dice.choice(field.choices)[0] if field.choices else dice.choice(TYPED)
        gm.fill(form, field.key, dice.randrange(40) if field.control == "count" else value)
    assert any(document.modified for document in documents)
    for document in sorted(documents, key=lambda each: each.kind == "voyage"):
        gm.session.workspace.save(document, tmp_path / f"saved.{document.kind}")
    assert Workspace().load(tmp_path / "saved.voyage").value.leg == gm.voyage_editor.voyage.leg
