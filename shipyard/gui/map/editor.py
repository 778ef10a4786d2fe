"""The map being edited, its selection, and the voyage that is drawn on it."""

from collections.abc import Callable, Generator, Sequence

from PySide6.QtCore import QObject, Signal

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.widgets import finish_typing
from shipyard.maps.chart import Chart, Place, Point
from shipyard.maps.edits import (
    Layer,
    Selection,
    game_on,
    inner_map,
    items,
    snapped,
    with_inner,
    with_item,
)
from shipyard.maps.ground import Brush
from shipyard.maps.steering import extending, steered, with_drives_limit
from shipyard.maps.tracing import next_id, retraced
from shipyard.stored import DEEPEST, FileType
from shipyard.travel.kinds import SURFACE, LegKind
from shipyard.travel.voyage import Voyage, Waypoint, Within
from shipyard.units import Distance
from shipyard.workspace.documents import AnyDocument, Document


class MapEditor(QObject):
    changed = Signal()
    selected = Signal()
    placed = Signal()
    dated = Signal()
    route_found = Signal()

    def __init__(self, voyage_editor: VoyageEditor) -> None:
        super().__init__(voyage_editor)
        self.voyage_editor, self.session = voyage_editor, voyage_editor.session
        self.root: Document[Chart] | None = None  # the outermost map, which a voyage links to
        self.document: Document[Chart] | None = None  # the one in view
        self.atlas = self.chart = Chart()
        self.within: Within = ()
        self.date: Date | None = None  # that the GM has slid to
        self.brush = Brush()
        self._looked_from: AnyDocument | None = None
        self.selection: Selection | None = None
        for signal in (self.session.shown, self.session.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """The map in front, or that of the voyage in front, or one that the GM entered from it."""
        session, workspace = self.session, self.session.workspace
        front = session.front.holding(Chart) if session.front else None
        root = workspace.target(session.voyage.value.map, Chart) if session.voyage else None
        root = (root or front) if front or session.has_voyage_page else None
        if root is None:
            return
        atlas = workspace.atlases.value(root).as_a(Chart)
        within = self.within
        if root is not self.root or session.front is not self._looked_from:
            self._looked_from = session.front
            paths = (path for path, _ in atlas.maps() if self._inside(root, path) is front)
            within = next(paths, ()) if front else within if root is self.root else ()
        while (document := self._inside(root, within)) is None:
            within = within[:-1]
        if (root, within) != (self.root, self.within) or atlas is not self.atlas:
            self._take(root, atlas, within, document)

    def _inside(self, root: Document[Chart], within: Within) -> Document[Chart] | None:
        found: Document[Chart] | None = root
        for place in within:
            link = found.value.inner.get(place) if found else None
            found = self.session.workspace.target(link, Chart) if link else None
        return found

    def _take(
        self, root: Document[Chart], atlas: Chart, within: Within, document: Document[Chart]
    ) -> None:
        chosen = self.selection
        if document is not self.document:
            self.selection = self.date = None
        elif chosen and chosen.number >= len(items(document.value, chosen.layer)):
            self.selection = None
        self.root, self.atlas, self.within = root, atlas, within
        self.document, self.chart = document, document.value
        self.changed.emit()

    def enter(self, within: Within) -> None:
        """Raises RefusedError if that map is missing."""
        finish_typing()
        self.atlas.at(within)
        if self.root and (document := self._inside(self.root, within)):
            self._take(self.root, self.atlas, within, document)

    def give_map(self, place: Place, inner: AnyDocument | None) -> None:
        """None takes its map away. Raises RefusedError."""
        if inner and self.document in self.session.workspace.atlases.of(inner):
            raise RefusedError(f"{self.chart.name} would then contain itself")
        if inner and len(self.within) >= DEEPEST:
            raise RefusedError(f"maps may lie at most {DEEPEST} deep inside one another")
        link = inner.link if inner else None
        self.apply(with_inner(self.chart, place.name, link), "Give a place its map")

    def start_map(self, place: Place, kind: LegKind) -> None:
        """And enter it. Raises RefusedError."""
        date = self.voyage_editor.voyage.sets_out if self.has_route else None
        self.give_map(place, self.session.workspace.add(inner_map(place, kind, date)))
        self.session.catch_up()
        self.enter((*self.within, place.name))

    @property
    def inner_kinds(self) -> dict[LegKind, str]:
        """The maps that a place here may be given, with what each is called."""
        if self.chart.kind == LegKind.HYPERSPACE:
            return {LegKind.INTERPLANETARY: "system", LegKind.LAND: "surface"}
        return {LegKind.LAND: "own map" if self.chart.kind in SURFACE else "surface"}

    @property
    def shown_date(self) -> Date:
        today = self.voyage_editor.plan.today if self.has_route else None
        return self.date or today or self.chart.drawn_on

    def show_date(self, date: Date) -> None:
        self.date = date
        self.dated.emit()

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
        return self.root is not None and self.voyage_editor.voyage.map == self.root.link

    @property
    def waypoints(self) -> tuple[Waypoint, ...]:
        return self.voyage_editor.voyage.waypoint if self.has_route else ()

    def waypoint_at(self, point: Point, place: int | None, number: int = 0) -> Waypoint:
        spot = None if place is None else self.chart.place[place]
        x, y = spot.point if spot else snapped(self.chart, point)
        spot = spot or next((each for each in self.chart.place if each.point == (x, y)), None)
        if self.chart.is_system and spot is None:
            raise RefusedError(
                "In a system, a ship flies between places. Click a planet or a moon."
            )
        return Waypoint(
            id=number or next_id(self.voyage_editor.voyage),
            place=spot.name if spot else "",
            x=x,
            y=y,
            within=self.within,
        )

    def claim_voyage(self) -> None:
        """With no voyage on this map, take a blank one or begin one for the ship last seen."""
        session = self.session
        if self.has_route or self.root is None:
            return
        voyages = (each.holding(Voyage) for each in session.viewpoint.recent(FileType.VOYAGE))
        blank = next(
            (v for v in voyages if v and not v.value.leg and not v.value.map.document), None
        )
        if blank:
            session.edit(blank, blank.value.edit(map=self.root.link), "Choose the map")
        else:
            ships = session.viewpoint.recent(FileType.SHIP)
            voyage = game_on(self.atlas, session.preferences.game).new_voyage()
            voyage = voyage.edit(map=self.root.link)
            voyage = voyage.edit(ship=ships[0].link) if ships else voyage
            blank = session.workspace.add(voyage, pristine=True)
        session.show_voyage(blank)

    def change_voyage(self, change: Callable[[Voyage], Voyage], text: str) -> None:
        """Raises RefusedError."""
        if self.root:
            self.voyage_editor.apply(change(self.voyage_to_change()), text)

    def voyage_to_change(self) -> Voyage:
        """On this map, and starting on the date in view if it is new."""
        self.claim_voyage()
        voyage = self.voyage_editor.voyage
        if self.date and not (voyage.sets_out or voyage.waypoint):
            voyage = voyage.edit(date=self.date.midnight)
        return voyage.edit(map=self.root.link) if self.root else voyage

    def route(self, waypoints: Sequence[Waypoint], text: str) -> None:
        """Raises RefusedError."""
        self.change_voyage(lambda voyage: steered(voyage, self.atlas, waypoints), text)

    def extending(self, new: Waypoint) -> Generator[None, None, list[Waypoint]]:
        """The route with this added at its end. Raises RefusedError."""
        voyage = self.voyage_editor.voyage if self.has_route else Voyage()
        limited = with_drives_limit(voyage, self.voyage_editor.ship, self.atlas)
        return extending(limited, self.atlas, new)

    @property
    def longest_jump(self) -> Distance | None:
        voyage = self.voyage_editor.voyage
        return voyage.longest_jump if self.has_route or not voyage.leg else None

    def set_longest_jump(self, typed: str | None) -> None:
        longest = self.chart.typed_distance(typed) if typed else None
        if longest != self.longest_jump:
            self.change_voyage(
                lambda voyage: retraced(voyage.edit(longest_jump=longest), self.atlas),
                "Set the longest jump",
            )
