"""This module has the item model of the ships that the library lists, and their table."""

import time
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeView

from shipyard.drawing.style import LEFT, RIGHT
from shipyard.gui import theme
from shipyard.gui.inputs import RoomyRows
from shipyard.gui.widgets import tip
from shipyard.units import money, number, signed
from shipyard.workspace.library.families import Families
from shipyard.workspace.library.filters import FAMILY, NAME, ORDERS, SAVED, TAGS
from shipyard.workspace.library.search import LibraryQuery
from shipyard.workspace.library.ship_summary import COLUMNS, MONEY_COLUMNS, Listing

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
FOUND = "found"
INDENT = "\N{EM SPACE}"
KEYS = [NAME, FOUND, *COLUMNS, FAMILY, TAGS, SAVED]
TITLES = {**ORDERS, FOUND: "Found by"}
TEXT_COLUMNS = (NAME, FOUND, FAMILY, TAGS, SAVED)
# The widest text that each column of figures makes room for.
WIDEST = {"tl": "12", "sm": "+15", "accel": "0.0005", "ddr": "1,000"}
WIDEST |= dict.fromkeys(MONEY_COLUMNS, "$888.88M")
WIDEST |= dict.fromkeys(("ftl", "hnd", "sr", "ht", "weapons", "hp", "power"), "00")


@lru_cache(maxsize=4096)
def figure_text(key: str, value: float | None) -> str:
    """Spell one of a ship's figures as the library shows it, or return "" if it has none."""
    if value is None or (key == "weapons" and not value):
        return ""
    if key in MONEY_COLUMNS:
        return money(value)
    if key in ("sm", "hnd"):
        return signed(value)
    return number(value)


def saved_text(listing: Listing) -> str:
    """Return when a ship's file was saved, or "" for an example or an impossible date."""
    if listing.is_example or not 0 < listing.saved < 2**34:
        return ""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.saved))


def _alignment_of(key: str) -> Qt.AlignmentFlag:
    return LEFT if key in TEXT_COLUMNS else RIGHT


class ListingsModel(QAbstractTableModel):
    """This item model holds the ships that the library lists, for both its views."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Listing] = []
        self.query = LibraryQuery()
        self.families = Families()
        self.is_by_family = False  # if so, each variant is indented under its class

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(KEYS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        key = KEYS[section]
        if role == Role.ToolTipRole and key in COLUMNS:
            return COLUMNS[key].meaning
        if role == Role.TextAlignmentRole:
            return _alignment_of(key)
        if role == Role.DisplayRole:
            return TITLES[key]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        answer = _ANSWERS.get(role)
        if answer is None:
            return None
        return answer(self, self.rows[index.row()], KEYS[index.column()])

    def text(self, listing: Listing, key: str) -> str:
        if key in COLUMNS:
            return figure_text(key, listing.figure(key))
        if key == NAME:
            name = " ".join(listing.name.split())
            if self.is_by_family and listing.classes:
                name = f"{INDENT * len(listing.classes)}{name}"
            return f"{name} ({listing.trouble})" if listing.trouble else name
        if key == FAMILY:
            return self.families.place_of(listing)
        if key == FOUND:
            return " · ".join(self.query.reasons(listing))
        if key == TAGS:
            return ", ".join(listing.tags)
        return saved_text(listing)

    def _tip(self, listing: Listing, key: str) -> str:
        lines = (self.text(listing, each).strip() for each in (NAME, FAMILY, TAGS, FOUND))
        return tip("\n".join(filter(None, (*lines, str(listing.path)))))

    def _alignment(self, listing: Listing, key: str) -> Qt.AlignmentFlag:
        return _alignment_of(key)

    def _color(self, listing: Listing, key: str) -> QColor | None:
        if listing.trouble:
            return QColor(theme.colors().error)
        if key == FOUND:
            return QColor(theme.colors().accent)
        return None


# A view asks every cell for seven roles, so those with no answer must cost little.
_ANSWERS = {
    int(Role.DisplayRole): ListingsModel.text,
    int(Role.ToolTipRole): ListingsModel._tip,
    int(Role.TextAlignmentRole): ListingsModel._alignment,
    int(Role.ForegroundRole): ListingsModel._color,
}


class ShipTable(QTreeView):
    """The ShipTable shows the library's ships in rows, with a column for each figure."""

    def __init__(self, listings: ListingsModel) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, itemsExpandable=False)
        self.setAccessibleName("Ships, as a table")
        self.setAlternatingRowColors(True)
        self.setAllColumnsShowFocus(True)
        self.setItemDelegate(RoomyRows(self))
        self.setModel(listings)
        header = self.header()
        header.setMinimumSectionSize(self.fontMetrics().height())
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        for index, key in enumerate(KEYS):
            header.resizeSection(index, self._usual_width(key))

    def _usual_width(self, key: str) -> int:
        metrics = self.fontMetrics()
        line = metrics.height()
        if key == SAVED:
            return line * 8
        if key in TEXT_COLUMNS:
            return line * 11
        texts = (TITLES[key], WIDEST.get(key, "100,000"))
        return max(map(metrics.horizontalAdvance, texts)) + round(line * 1.3)
