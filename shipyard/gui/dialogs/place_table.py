"""This module has the dialog that imports a table of places with the GM's help."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QWidget

from shipyard.base_model import REFUSALS, FrozenMap, explain
from shipyard.errors import RefusedError
from shipyard.files.map_import.headings import typed_unit
from shipyard.files.map_import.place_table import PlaceTable
from shipyard.files.map_import.positions import Measures, PositionKind, position_kind
from shipyard.files.map_import.results import ImportedMap
from shipyard.files.map_import.sky_angles import AngleUnit
from shipyard.files.map_import.table_to_map import TableReading, imported_table
from shipyard.form_fields import FormField, choice_field, heading, named, remark, text_field
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import scrolling
from shipyard.gui.widgets import finish_typing, row, set_text_or_hide
from shipyard.travel.rule_tables import REGION_NAMES
from shipyard.units import exact

PREVIEW_ROWS = 40
MOST_COLUMNS = 100
MOST_REGIONS = 30
KINDS = {
    PositionKind.AXES: "X and Y",
    PositionKind.COORDINATES: "Coordinates in one cell",
    PositionKind.HEX: "Hex number",
    PositionKind.SKY: "Position in the sky",
}
LABELS = {"ra": "Right ascension", "dec": "Declination", "parallax": "Or parallax", "uwp": "UWP"}


def _label(key: str) -> str:
    return LABELS.get(key, key.capitalize())


class PlaceTableDialog(Dialog):
    """This dialog imports a table of places as a map, asking the GM what each column holds.

    It shows the table's first rows as a guide.
    """

    def __init__(
        self, parent: QWidget, table: PlaceTable, name: str, take: Callable[[ImportedMap], object]
    ) -> None:
        super().__init__(parent, "Import a table of places", 66, 34)
        self.table = table
        self.name = name
        self.take = take
        kind = position_kind(table, table.columns) or PositionKind.AXES
        self.reading = TableReading(table.columns, kind)
        rows = [cells for _, cells in table.rows[:PREVIEW_ROWS]]
        width = min(MOST_COLUMNS, max(map(len, [table.head, *rows])))
        heads = [*table.head, *[""] * width][:width]
        self.titles = [f"{number} {head[:20]}".strip() for number, head in enumerate(heads, 1)]
        preview = QTableWidget(len(rows), width)
        preview.setAccessibleName("The table's first rows")
        preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        preview.setHorizontalHeaderLabels(self.titles)
        for number, cells in enumerate(rows):
            for index, cell in enumerate(cells[:width]):
                preview.setItem(number, index, QTableWidgetItem(cell[:40]))
        preview.resizeColumnsToContents()
        self.form = Form()
        self.arrange(row((scrolling(self.form), 2), (preview, 3)), "Import", self._import)
        self.form.show_fields(self._fields())

    def _use(self, reading: TableReading) -> None:
        self.reading = reading
        self.form.show_fields(self._fields())

    def _fields(self) -> Iterator[FormField]:
        reading = self.reading
        yield choice_field(
            "kind", "Places are given by", reading.kind, KINDS.items(), self._use_kind
        )
        yield from self._measure_fields()
        if reading.kind != PositionKind.HEX:
            yield text_field("radius", "Within a radius", reading.radius, self._use_radius, "all")
        yield heading("Which column is which?")
        choices = [(None, "None"), *((n, f"Column {title}") for n, title in enumerate(self.titles))]
        for key in reading.keys:
            use = partial(self._use_column, key)
            yield choice_field(key, _label(key), reading.columns.get(key), choices, use)
        column = reading.columns.get("region")
        regions = [("", "None"), *REGION_NAMES.items()]
        strange = [] if column is None else self.table.strange_regions(column)
        if strange:
            yield heading("Which region is each of these?")
        for name in strange[:MOST_REGIONS]:
            chosen = reading.regions.get(name, "")
            choose = partial(self._use_region, name)
            yield choice_field(f"region:{name}", name, chosen, regions, choose)

    def _measure_fields(self) -> Iterator[FormField]:
        positions = self.reading.positions(self.table)
        known = positions.known
        if self.reading.kind == PositionKind.HEX:
            yield text_field("unit", "One hex is", positions.unit, self._use_unit)
            firsts = [(1, "0101"), (0, "0000")]
            first = 0 if positions.hexes_from_zero else 1
            yield choice_field("first_hex", "Hexes count from", first, firsts, self._use_first_hex)
            return
        yield text_field("unit", "One unit is", positions.unit, self._use_unit)
        if known.unit is None:
            yield remark("no unit", "The file names no unit. For light-years, type ly.")
        elif positions.scale != 1:
            yield remark(
                "converted", f"The file's unit is {positions.stated_unit}. It is converted."
            )
        if self.reading.kind == PositionKind.SKY:
            units = named(AngleUnit)
            yield choice_field("ra_unit", "Ascension is in", positions.ra_unit, units, self._use_ra)
            if known.ra_unit is None:
                yield remark("no angle", "The file does not say if it is in hours or degrees.")

    def _use_kind(self, kind: PositionKind) -> None:
        self._use(self.reading._replace(kind=kind))

    def _use_column(self, key: str, column: int | None) -> None:
        self._use(self.reading._replace(columns=FrozenMap(self.reading.columns).put(key, column)))

    def _use_region(self, name: str, region: str) -> None:
        self._use(self.reading._replace(regions={**self.reading.regions, name: region}))

    def _use_radius(self, typed: str | None) -> None:
        self._use(self.reading._replace(radius=float(exact(typed)) if typed else None))

    def _use_measures(self, measures: Measures) -> None:
        self._use(self.reading._replace(measures=measures))

    def _use_unit(self, typed: str | None) -> None:
        self._use_measures(self.reading.measures._replace(unit=typed_unit(typed)))

    def _use_ra(self, unit: AngleUnit) -> None:
        self._use_measures(self.reading.measures._replace(ra_unit=unit))

    def _use_first_hex(self, first: int) -> None:
        self._use_measures(self.reading.measures._replace(first_hex=first))

    def _import(self) -> None:
        finish_typing()
        try:
            if missing := self.reading.missing:
                raise RefusedError(f"Choose a column for {' and '.join(map(_label, missing))}.")
            imported = imported_table(self.table, self.name, self.reading)
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
            return
        self.accept()
        self.take(imported)
