"""The map being edited, its selection, and the voyage that is drawn on it."""

from collections.abc import Callable, Generator, Sequence

from PySide6.QtCore import QObject, Signal

from shipyard.gui.route.editor import VoyageEditor
from shipyard.maps.chart import Chart, Point
from shipyard.maps.edits import Layer, Selection, items, snapped, with_item
from shipyard.maps.steering import extending, steered
from shipyard.maps.tracing import next_id, retraced
from shipyard.stored import FileType
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import Distance
from shipyard.workspace.documents import Document


class MapEditor(QObject):
    changed = Signal()
    selected = Signal()
    placed = Signal()

    def __init__(self, voyage_editor: VoyageEditor) -> None:
        super().__init__(voyage_editor)
        self.voyage_editor, self.session = voyage_editor, voyage_editor.session
        self.document: Document[Chart] | None = None
        self.chart = Chart()
        self.selection: Selection | None = None
        for signal in (self.session.shown, self.session.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """The map in front, or that of the voyage in front."""
        session = self.session
        front = session.front.holding(Chart) if session.front else None
        if session.voyage and session.voyage is session.front:
            front = session.workspace.target(session.voyage.value.map, Chart)
        if front and (front is not self.document or front.value is not self.chart):
            chosen = self.selection
            if front is not self.document or (
                chosen and chosen.number >= len(items(front.value, chosen.layer))
            ):
                self.selection = None
            self.document, self.chart = front, front.value
            self.changed.emit()

    def select(self, selection: Selection | None) -> None:
        self.selection = selection
        self.selected.emit()

    def apply(self, chart: Chart, text: str) -> None:
        if self.document:
            self.session.edit(self.document, chart, text)

    def add(self, chart: Chart, layer: Layer) -> None:
        """The item that was added is the last of its layer."""
        self.apply(chart, f"Add a {layer}")
        self.select(Selection(layer, len(items(chart, layer)) - 1))

    def delete(self) -> None:
        if chosen := self.selection:
            self.select(None)
            self.apply(with_item(self.chart, chosen, None), "Delete")

    @property
    def has_route(self) -> bool:
        return self.document is not None and self.voyage_editor.voyage.map == self.document.link

    @property
    def waypoints(self) -> tuple[Waypoint, ...]:
        return self.voyage_editor.voyage.waypoint if self.has_route else ()

    def waypoint_at(self, point: Point, place: int | None, number: int = 0) -> Waypoint:
        spot = None if place is None else self.chart.place[place]
        x, y = spot.point if spot else snapped(self.chart, point)
        spot = spot or next((each for each in self.chart.place if each.point == (x, y)), None)
        return Waypoint(
            id=number or next_id(self.voyage_editor.voyage),
            place=spot.name if spot else "",
            x=x,
            y=y,
        )

    def claim_voyage(self) -> None:
        """With no voyage on this map, take a blank one or begin one for the ship last seen."""
        session = self.session
        if self.has_route or self.document is None:
            return
        voyages = (each.holding(Voyage) for each in session.viewpoint.recent(FileType.VOYAGE))
        blank = next(
            (v for v in voyages if v and not v.value.leg and not v.value.map.document), None
        )
        if blank:
            session.edit(blank, blank.value.edit(map=self.document.link), "Choose the map")
        else:
            ships = session.viewpoint.recent(FileType.SHIP)
            voyage = Voyage(ship=ships[0].link) if ships else Voyage()
            blank = session.workspace.add(voyage.edit(map=self.document.link), pristine=True)
        session.show_voyage(blank)

    def change_voyage(self, change: Callable[[Voyage], Voyage], text: str) -> None:
        """Raises ValueError."""
        if document := self.document:
            self.claim_voyage()
            voyage = self.voyage_editor.voyage.edit(map=document.link)
            self.voyage_editor.apply(change(voyage), text)

    def route(self, waypoints: Sequence[Waypoint], text: str) -> None:
        """Raises ValueError."""
        self.change_voyage(lambda voyage: steered(voyage, self.chart, waypoints), text)

    def extending(self, new: Waypoint) -> Generator[None, None, list[Waypoint]]:
        """The route with this added at its end. Raises ValueError."""
        voyage = self.voyage_editor.voyage if self.has_route else Voyage()
        return extending(voyage, self.chart, new)

    @property
    def longest_jump(self) -> Distance | None:
        voyage = self.voyage_editor.voyage
        return voyage.longest_jump if self.has_route or not voyage.leg else None

    def set_longest_jump(self, typed: str | None) -> None:
        longest = self.chart.typed_distance(typed) if typed else None
        if longest != self.longest_jump:
            self.change_voyage(
                lambda voyage: retraced(voyage.edit(longest_jump=longest), self.chart),
                "Set the longest jump",
            )
