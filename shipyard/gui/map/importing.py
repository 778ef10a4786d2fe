"""Importing a Traveller sector, or a table of places with the GM's help."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QWidget

from shipyard.fields import FormField, heading, named
from shipyard.files.disk import blaming, read_text
from shipyard.files.maps import Imported, gathered, imported_map
from shipyard.files.place_tables import HEADINGS, PlaceTable, read_table, table_rows
from shipyard.files.sectors import looks_like_sector
from shipyard.gui import prompts
from shipyard.gui.dialogs.frame import Dialog
from shipyard.gui.forms import Field, Form
from shipyard.gui.session import Session
from shipyard.gui.widgets import finish_typing, row, say, scrolling
from shipyard.model import explain
from shipyard.travel.tables import REGIONS
from shipyard.units import Distance, exact

PREVIEW_ROWS, MOST_COLUMNS, MOST_REGIONS = 40, 100, 30


def _open(parent: QWidget, session: Session, imported: Imported) -> None:
    chart, skipped = imported
    session.add(chart)
    if skipped:
        text = f"{len(chart.place):,} places were read, and {len(skipped):,} rows were not:\n\n"
        prompts.tell(parent, text + "\n".join(skipped[:10]), "\n".join(skipped[:5000]))


def import_map(parent: QWidget, session: Session, path: Path) -> None:
    """Raises InputError."""
    with blaming(path):
        text = read_text(path)
        if looks_like_sector(text):
            _open(parent, session, imported_map(text, path.stem))
        else:
            TableDialog(parent, session, read_table(text), path.stem).open()


class TableDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, table: PlaceTable, name: str) -> None:
        super().__init__(parent, "Import a table of places", 66, 30)
        self.owner, self.session, self.table, self.name = parent, session, table, name
        self.columns, self.regions = dict(table.columns), dict[str, str]()
        self.typed: dict[str, Any] = {"unit": "1 pc", "radius": None}
        rows = [cells for _, cells in table.rows[:PREVIEW_ROWS]]
        width = min(MOST_COLUMNS, max(map(len, [table.head, *rows])))
        self.titles = [
            f"{n + 1} {table.head[n][:20] if n < len(table.head) else ''}".strip()
            for n in range(width)
        ]
        preview = QTableWidget(len(rows), width)
        preview.setAccessibleName("The table's first rows")
        preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        preview.setHorizontalHeaderLabels(self.titles)
        preview.horizontalHeader().setDefaultSectionSize(self.fontMetrics().height() * 5)
        for number, cells in enumerate(rows):
            for index, cell in enumerate(cells[:width]):
                preview.setItem(number, index, QTableWidgetItem(cell[:100]))
        self.form = Form(self._commit)
        self.arrange(row((scrolling(self.form), 1), (preview, 2)), "Import", self._import)
        self._refresh()

    def _refresh(self) -> None:
        choices = [(None, "None"), *((n, f"Column {title}") for n, title in enumerate(self.titles))]
        fields: list[Field | FormField] = [heading("Which column is which?")]
        fields += [
            Field(key, key.capitalize(), self.columns.get(key), "choice", choices)
            for key in HEADINGS
        ]
        fields += [
            Field("unit", "One unit is", self.typed["unit"]),
            Field("radius", "Within a radius", self.typed["radius"], hint="all"),
        ]
        if (
            strange := self.table.strange_regions(self.columns["region"])
            if "region" in self.columns
            else []
        ):
            fields.append(heading("Which region is each of these?"))
            fields += [
                Field(
                    f"region:{r}",
                    r,
                    self.regions.get(r, ""),
                    "choice",
                    [("", "None"), *named(REGIONS)],
                )
                for r in strange[:MOST_REGIONS]
            ]
        self.form.show_fields(fields)

    def _commit(self, key: str, value: Any) -> None:
        if key.startswith("region:"):
            self.regions[key[7:]] = value
        elif key in HEADINGS:
            self.columns = {k: n for k, n in {**self.columns, key: value}.items() if n is not None}
        else:
            self.typed[key] = (
                Distance.read(value) if key == "unit" else value and float(exact(value))
            )
        self._refresh()

    def _import(self) -> None:
        finish_typing()
        try:
            if not {"x", "y"} <= self.columns.keys():
                raise ValueError("Choose the columns for X and Y.")
            rows = table_rows(self.table, self.columns, self.typed["radius"], self.regions)
            imported = gathered(rows, name=self.name, unit=self.typed["unit"])
        except ValueError as error:
            say(self.message, explain(error))
            return
        self.accept()
        _open(self.owner, self.session, imported)
