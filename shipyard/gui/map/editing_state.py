"""This module keeps track of the map being edited, its selection, and the voyage drawn on it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from shipyard.base_model import REFUSALS
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.widgets import finish_typing
from shipyard.maps.deleted_places import lost_with, with_secrets_kept
from shipyard.maps.edits import (
    MapLayer,
    MapSelection,
    game_on,
    inner_map,
    item_at,
    items,
    with_inner,
    with_item,
)
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.maps.painted_terrain import Brush
from shipyard.maps.route_edits import (
    extending,
    jump_limit,
    waypoint_on,
    with_drives_limit,
    with_waypoints,
)
from shipyard.maps.route_to_legs import next_id, retraced
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.stored_document import DEEPEST, FileType
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.voyage import Voyage, Waypoint, Within
from shipyard.units import Distance, first_few
from shipyard.workspace.documents import AnyDocument, Document

MOST_TIES = 6  # that a warning names


class MapEditor(QObject):
    """A MapEditor holds the map in view and its selection, and edits it and its route."""

    changed = Signal()
    selected = Signal()
    placed = Signal()
    dated = Signal()
    route_found = Signal()

    def __init__(self, voyage_editor: VoyageEditor) -> None:
        super().__init__(voyage_editor)
        self.voyage_editor = voyage_editor
        self.session = voyage_editor.session
        self.root: Document[Chart] | None = None  # the outermost map, which a voyage links to
        self.document: Document[Chart] | None = None  # the one in view
        self.atlas = self.chart = Chart()
        self.within: Within = ()
        self.date: Date | None = None  # that the GM has slid to
        self.brush = Brush()
        self._looked_from: AnyDocument | None = None
        self.selection: MapSelection | None = None
        for signal in (self.session.shown, self.session.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """Update which map is shown, after the GM switches documents or edits one.

        It is the open map, or the open voyage's map, or an inner map that the GM has entered from
        there.
        """
        session = self.session
        front = session.front.holding(Chart) if session.front else None
        if not (front or session.has_voyage_page):
            return
        root = self._map_of_voyage() or front
        if root is None:
            return
        atlas = session.workspace.atlases.value(root).as_a(Chart)
        within = self.within
        if root is not self.root or session.front is not self._looked_from:
            self._looked_from = session.front
            if front:
                within = self._path_to(front, root, atlas)
            elif root is not self.root:
                within = ()
        while (document := self._inside(root, within)) is None:
            within = within[:-1]
        if (root, within) != (self.root, self.within) or atlas is not self.atlas:
            self._take(root, atlas, within, document)

    def _map_of_voyage(self) -> Document[Chart] | None:
        if not self.session.voyage:
            return None
        return self.session.workspace.target(self.session.voyage.value.map, Chart)

    def _path_to(self, inner: Document[Chart], root: Document[Chart], atlas: Chart) -> Within:
        """Return the names of the places to enter, in turn, to get from `root` to a nested map.

        It returns () if `inner` is not nested in that map.
        """
        for path, _ in atlas.maps():
            if self._inside(root, path) is inner:
                return path
        return ()

    def _inside(self, root: Document[Chart], within: Within) -> Document[Chart] | None:
        """Return the document of a nested map, or None if that map is missing.

        `within` names the places to enter in turn from `root`, such as a star and then its planet.
        """
        document = root
        for place in within:
            link = document.value.inner.get(place)
            inner = self.session.workspace.target(link, Chart) if link else None
            if inner is None:
                return None
            document = inner
        return document

    def _take(
        self, root: Document[Chart], atlas: Chart, within: Within, document: Document[Chart]
    ) -> None:
        chosen = self.selection
        if document is not self.document:
            self.selection = self.date = None
        elif chosen and chosen.number >= len(items(document.value, chosen.layer)):
            self.selection = None
        self.root = root
        self.atlas = atlas
        self.within = within
        self.document = document
        self.chart = document.value
        self.changed.emit()

    def enter(self, within: Within) -> None:
        """Show the nested map that is reached by entering each place named in `within` in turn.

        It raises RefusedError if that map is missing.
        """
        finish_typing()
        self.atlas.at(within)
        if self.root is None:
            return
        if document := self._inside(self.root, within):
            self._take(self.root, self.atlas, within, document)

    def give_map(self, place: Place, inner: AnyDocument | None) -> None:
        """Give a place an inner map, or take its map away if `inner` is None.

        It raises RefusedError if a map would contain itself, or lie too deep.
        """
        if inner and self.document in self.session.workspace.atlases.of(inner):
            raise RefusedError(f"{self.chart.name} would then contain itself")
        if inner and len(self.within) >= DEEPEST:
            raise RefusedError(f"maps may lie at most {DEEPEST} deep inside one another")
        link = inner.link if inner else None
        self.apply(with_inner(self.chart, place.name, link), "Give a place its map")

    def start_map(self, place: Place, kind: LegKind) -> None:
        """Give a place a new map of its own and enter it, or raise RefusedError."""
        date = self.voyage_editor.voyage.sets_out if self.has_route else None
        self.give_map(place, self.session.workspace.add(inner_map(place, kind, date)))
        self.session.catch_up()
        self.enter((*self.within, place.name))

    @property
    def inner_kinds(self) -> dict[LegKind, str]:
        """These are the kinds of map that a place here may be given, with what each is called."""
        if self.chart.kind == LegKind.HYPERSPACE:
            return {LegKind.INTERPLANETARY: "system", LegKind.LAND: "surface"}
        if self.chart.kind in SURFACE:
            return {LegKind.LAND: "own map"}
        return {LegKind.LAND: "surface"}

    @property
    def shown_date(self) -> Date:
        today = self.voyage_editor.plan.today if self.has_route else None
        return self.date or today or self.chart.drawn_on

    def show_date(self, date: Date) -> None:
        self.date = date
        self.dated.emit()

    def select(self, selection: MapSelection | None) -> None:
        self.selection = selection
        self.selected.emit()

    def apply(self, chart: Chart, text: str) -> None:
        if self.document:
            self.session.edit(self.document, chart, text)

    def add(self, chart: Chart, layer: MapLayer) -> None:
        """Apply an edit that has given the map a place, zone or link, and select the new item."""
        self.apply(chart, f"Add a {layer}")
        self.select(MapSelection(layer, len(items(chart, layer)) - 1))

    def delete(self) -> None:
        chosen = self.selection
        if chosen is None:
            return
        item = item_at(self.chart, chosen)
        chart = with_item(self.chart, chosen, None)
        warning = ""
        if isinstance(item, Place):
            lost = lost_with(self.atlas.at(self.within), item)
            chart = with_secrets_kept(chart, self.atlas, lost)
            warning = self._warning_of_ties(lost)
        self.select(None)
        self.apply(chart, "Delete")
        if warning:
            self.session.notice_for_now(warning)

    def _warning_of_ties(self, lost: Sequence[Place]) -> str:
        """Say what the open campaigns on this map have at places that are being deleted."""
        workspace = self.session.workspace
        said = []
        for document in workspace.open:
            if document.kind == FileType.CAMPAIGN and self.document in workspace.reach(document):
                from shipyard.campaign.campaign import Campaign
                from shipyard.campaign.place_ties import ties_to

                campaign = document.holding(Campaign)
                assert campaign
                if ties := list(ties_to(self.session.state_of(campaign), lost)):
                    listed = first_few(ties, MOST_TIES)
                    said.append(f"{campaign.value.name} has {listed} at it or bound for it.")
        if not said:
            return ""
        return f"{lost[0].name} is deleted, but {' '.join(said)} Undo puts it back."

    @property
    def has_route(self) -> bool:
        """The map has a route if the current voyage is linked to it, or to a map that holds it."""
        return self.root is not None and self.voyage_editor.voyage.map == self.root.link

    @property
    def waypoints(self) -> tuple[Waypoint, ...]:
        return self.voyage_editor.voyage.waypoint if self.has_route else ()

    def waypoint_at(self, point: Point, place: int | None, number: int = 0) -> Waypoint:
        """Return a new waypoint at the place with index `place`, or if that is None, at `point`.

        `number` is its id, which by default is a new one. It raises RefusedError for empty space in
        a star system.
        """
        number = number or next_id(self.voyage_editor.voyage)
        return waypoint_on(self.chart, self.within, point, place, number)

    def claim_voyage(self) -> None:
        """Make sure that a voyage uses this map, so that a route can be drawn on it.

        If none does, it takes an open voyage that is still blank, or starts one for the ship last
        viewed.
        """
        session = self.session
        if self.has_route or self.root is None:
            return
        document = self._blank_voyage()
        if document:
            session.edit(document, document.value.edit(map=self.root.link), "Choose the map")
        else:
            voyage = self._new_voyage().edit(map=self.root.link)
            document = session.workspace.add(voyage, pristine=True)
        session.show_voyage(document)

    def _new_voyage(self) -> Voyage:
        """Return a voyage with the rules that suit the map, for the ship that was last seen."""
        voyage = game_on(self.atlas, self.session.preferences.game).new_voyage()
        if ships := self.session.document_focus.recent(FileType.SHIP):
            return voyage.edit(ship=ships[0].link)
        return voyage

    def _blank_voyage(self) -> Document[Voyage] | None:
        """Return the open voyage last seen that has neither legs nor a map, if there is one."""
        for each in self.session.document_focus.recent(FileType.VOYAGE):
            document = each.holding(Voyage)
            if document and not document.value.leg and not document.value.map.document:
                return document
        return None

    def change_voyage(self, change: Callable[[Voyage], Voyage], text: str) -> None:
        """Change the voyage on this map, beginning one if need be, or raise RefusedError."""
        if self.root:
            self.voyage_editor.apply(change(self.voyage_to_change()), text)

    def voyage_to_change(self) -> Voyage:
        """Return the voyage that uses this map, ready for editing, and start one if there is none.

        A new voyage sets out on the date that the map is showing.
        """
        self.claim_voyage()
        voyage = self.voyage_editor.voyage
        if self.date and not (voyage.sets_out or voyage.waypoint):
            voyage = voyage.edit(date=self.date.midnight)
        if self.root:
            voyage = voyage.edit(map=self.root.link)
        return voyage

    def route(self, waypoints: Sequence[Waypoint], text: str) -> None:
        """Make these waypoints the voyage's route, as one step to undo, or raise RefusedError."""
        self.change_voyage(lambda voyage: with_waypoints(voyage, self.atlas, waypoints), text)

    def extending(self, new: Waypoint) -> Work[list[Waypoint]]:
        """Return the current route's waypoints with a new destination added at the end.

        It raises RefusedError if the ship cannot get there.
        """
        voyage = self.voyage_editor.voyage if self.has_route else Voyage()
        limited = with_drives_limit(voyage, self.voyage_editor.ship, self.atlas)
        return extending(limited, self.atlas, new)

    @property
    def longest_jump(self) -> Distance | None:
        voyage = self.voyage_editor.voyage
        if voyage.leg and not self.has_route:  # it is another map's voyage
            return None
        return voyage.longest_jump

    @property
    def drives_longest_jump(self) -> Distance | None:
        """This is the ship's own limit, which a found route keeps to while none is typed.

        Before the map has a voyage, it is that of the voyage which a route would begin.
        """
        voyage, ship = self.voyage_editor.voyage, self.voyage_editor.ship
        if not self.has_route:
            blank = self._blank_voyage()
            voyage = blank.value if blank else self._new_voyage()
            design = self.session.workspace.target(voyage.ship, Design)
            ship = design.value if design else None
        try:
            return jump_limit(voyage.edit(longest_jump=None), ship, self.atlas, self.within)
        except REFUSALS:  # the voyage's own page says what is wrong with it
            return None

    def set_longest_jump(self, typed: str | None) -> None:
        longest = self.chart.typed_distance(typed) if typed else None
        if longest != self.longest_jump:
            self.change_voyage(
                lambda voyage: retraced(voyage.edit(longest_jump=longest), self.atlas),
                "Set the longest jump",
            )
