"""This module has the dialog that changes course in the middle of a voyage."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import DropDown, LineEdit, suggest
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.gui.widgets import column, label, row, set_text_or_hide, widget_with
from shipyard.maps.map_model import Chart
from shipyard.maps.route_edits import departure, rerouted, rerouting
from shipyard.maps.route_finder import goal_names
from shipyard.maps.route_graph import SearchTooWide
from shipyard.maps.route_request import RouteRequest, hop_noun
from shipyard.maps.route_to_legs import secrets_of
from shipyard.players.maps import players_map
from shipyard.players.name_masking import masking
from shipyard.travel.enums import LegKind
from shipyard.travel.leg_edits import given_up
from shipyard.travel.voyage import Within

TEXT = "Change course"
KEPT = "What has been played stays as it is, and the legs ahead are replaced."


class CourseDialog(Dialog):
    """This dialog reroutes a voyage from where the ship is now, keeping the legs already played."""

    left_open = Signal()  # for the GM to lay out the new legs

    def __init__(self, parent: QWidget, editor: VoyageEditor) -> None:
        super().__init__(parent, TEXT, 28, 9)
        self.editor = editor
        self.within: Within = ()
        self.mask_names: Callable[[str], str] = str
        chart = known = None
        if editor.voyage.waypoint and (atlas := editor.chart):
            waypoints = (departure(editor.voyage) or editor.voyage).waypoint
            here = waypoints[-1] if editor.voyage.played else waypoints[0]
            self.within = here.within
            self.mask_names = masking(*secrets_of(atlas))
            chart = dict(atlas.maps()).get(self.within)
            known = dict(players_map(atlas).maps()).get(self.within)
        self.to = LineEdit(placeholderText="leave it empty to click the route out yourself")
        self.to.setAccessibleName("The new destination")
        suggest(self.to, [place.name for place in known.place] if known else [])
        self.map_kind = chart.kind if chart else LegKind.HYPERSPACE
        self.goal = DropDown("Best is", list(goal_names(self.map_kind).items()))
        where = widget_with(row(label("To"), (self.to, 1), self.goal))
        about = KEPT if chart else f"{KEPT} You then add the new ones under Plan."
        self.arrange(column(label(about, wrap=True), where, None, spacing=8), TEXT, self._change)
        where.setVisible(chart is not None)
        self.go.setDefault(True)

    def _change(self) -> None:
        editor = self.editor
        to = self.to.text().strip()
        try:
            if to and editor.chart:
                self._find(editor.chart, to)
            else:
                editor.apply(departure(editor.voyage) or given_up(editor.voyage), TEXT)
                self.accept()
                self.left_open.emit()
        except SearchTooWide as error:
            set_text_or_hide(self.message, error.advising(f"Longest {hop_noun(self.map_kind)}"))
        except REFUSALS as error:
            set_text_or_hide(self.message, self.mask_names(explain(error)))

    def _find(self, atlas: Chart, to: str) -> None:
        editor, within = self.editor, self.within
        request = RouteRequest.named(atlas.at(within), [to], [], self.goal.value, None)
        work = rerouting(editor.voyage, editor.ship, atlas, request, within)
        if route := with_progress(self, "Finding a route…", work):
            if not route.waypoints:
                raise RefusedError(route.summary)
            editor.apply(rerouted(editor.voyage, atlas, route, within), TEXT)
            self.accept()
