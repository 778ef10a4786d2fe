"""This module sums the ship up in a few sentences, under the slot's form where there is room."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame

from shipyard.form_fields import ControlKind, FormField, heading, remark
from shipyard.gui.form_widgets import FormPanel
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.reports.design_problems import findings
from shipyard.ships.enums import Severity

HEADINGS = {
    "Damage": "Damage taken",
    "Crew": "The ship's crew",
    "Flight": "Flying it",
    "Power": "Power",
    "Equipment": "Equipment",
    "Supplies": "Supplies",
}
MOST_FINDINGS = 4
FIRST_STEPS = (
    "A ship needs a control room. Most also have armor in each section, an engine in the rear, "
    "fuel or a power plant for it, and a habitat to sleep in. Ship ▸ Fill the rest can finish it."
)


class ShipOverview(FormPanel):
    """This panel lists what the ship still needs, and sums up its crew, flight and power."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        rule = QFrame()
        rule.setObjectName("rule")
        self.rows.insertWidget(0, rule)

    def fields(self) -> Iterator[FormField]:
        from shipyard.reports.stat_block_notes import notes_of  # only a tall window needs it

        editor = self.editor
        if editor.document is None:
            return
        found = [each for each in findings(editor.problems) if each.severity != Severity.NOTE]
        if found:
            yield heading("Still to do")
        for index, finding in enumerate(found[:MOST_FINDINGS]):
            control = ControlKind.WARNING if finding.severity else ControlKind.PLAIN
            yield remark(f"finding {index}", finding.text, control)
        if len(found) > MOST_FINDINGS:
            yield remark("more", f"The Problems tab lists {len(found) - MOST_FINDINGS} more.")
        if any(finding.severity is None for finding in found):
            yield remark("advice", FIRST_STEPS)
        notes = dict(notes_of(editor.stats, editor.session.scale))
        for topic, title in HEADINGS.items():
            if topic in notes:
                yield heading(title)
                yield remark(topic, notes[topic])
