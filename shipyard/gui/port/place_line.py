"""This module has the field in which the GM names a place on the port's map."""

from collections.abc import Callable

from shipyard.gui.inputs import LineEdit, suggest
from shipyard.gui.port.editing_state import PortEditor
from shipyard.maps.map_model import Chart

LINES_WIDE = 11


class PlaceLine(LineEdit):
    """This field completes the names on a map, and acts on the one that is entered."""

    def __init__(self, editor: PortEditor, hint: str, act: Callable[[str], object]) -> None:
        super().__init__(placeholderText=hint)
        self.editor = editor
        self.act = act
        self._chart: Chart | None = None
        self.setAccessibleName(hint.rstrip("…"))
        self.setFixedWidth(self.fontMetrics().height() * LINES_WIDE)
        self.returnPressed.connect(lambda: editor.campaign.attempt(self._enter))

    def offer_places(self, chart: Chart | None) -> None:
        if chart is not self._chart:
            self._chart = chart
            self.clear()
            suggest(self, [place.name for place in chart.place] if chart else [])

    def _enter(self) -> None:
        if name := self.text().strip():
            self.act(name)
            self.clear()
