"""The ships that are listed, and the table of their figures."""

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
from shipyard.workspace.library.filters import NAME, ORDERS, SAVED, TAGS
from shipyard.workspace.library.listing import COLUMNS, Listing
from shipyard.workspace.library.search import Query

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
FOUND = "found"
KEYS = [NAME, FOUND, *COLUMNS, TAGS, SAVED]
TITLES = {**ORDERS, FOUND: "Found by"}
WORDY = (NAME, FOUND, TAGS, SAVED)
WIDEST = {"tl": "12", "sm": "+15", "cost": "$888.88M", "accel": "0.0005", "ddr": "1,000"}
WIDEST |= dict.fromkeys(("ftl", "hnd", "sr", "ht", "weapons", "hp", "power"), "00")


@lru_cache(maxsize=4096)
def figure_text(key: str, value: float | None) -> str:
    if value is None or (key == "weapons" and not value):
        return ""
    return (
        money(value) if key == "cost" else signed(value) if key in ("sm", "hnd") else number(value)
    )


def saved_text(listing: Listing) -> str:
    if listing.is_example or not 0 < listing.saved < 2**34:
        return ""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.saved))


class Listings(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Listing] = []
        self.query = Query()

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
            return LEFT if key in WORDY else RIGHT
        return TITLES[key] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        answer = _ANSWERS.get(role)
        return answer(self, self.rows[index.row()], KEYS[index.column()]) if answer else None

    def text(self, listing: Listing, key: str) -> str:
        if key in COLUMNS:
            return figure_text(key, listing.figure(key))
        if key == NAME:
            name = " ".join(listing.name.split())
            return f"{name} ({listing.trouble})" if listing.trouble else name
        if key == FOUND:
            return " · ".join(self.query.reasons(listing))
        return ", ".join(listing.tags) if key == TAGS else saved_text(listing)

    def _tip(self, listing: Listing, key: str) -> str:
        lines = (self.text(listing, each) for each in (NAME, TAGS, FOUND))
        return tip("\n".join(filter(None, (*lines, str(listing.path)))))

    def _alignment(self, listing: Listing, key: str) -> Qt.AlignmentFlag:
        return LEFT if key in WORDY else RIGHT

    def _color(self, listing: Listing, key: str) -> QColor | None:
        if listing.trouble:
            return QColor(theme.colors().error)
        return QColor(theme.colors().accent) if key == FOUND else None


# A view asks every cell for seven roles, so those with no answer must cost little.
_ANSWERS = {
    int(Role.DisplayRole): Listings.text,
    int(Role.ToolTipRole): Listings._tip,
    int(Role.TextAlignmentRole): Listings._alignment,
    int(Role.ForegroundRole): Listings._color,
}


class ShipTable(QTreeView):
    def __init__(self, listings: Listings) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, itemsExpandable=False)
        self.setAccessibleName("Ships, as a table")
        self.setAlternatingRowColors(True)
        self.setAllColumnsShowFocus(True)
        self.setItemDelegate(RoomyRows(self))
        self.setModel(listings)
        header, metrics = self.header(), self.fontMetrics()
        line = metrics.height()
        header.setMinimumSectionSize(line)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        for index, key in enumerate(KEYS):
            texts = (TITLES[key], WIDEST.get(key, "100,000"))
            width = max(map(metrics.horizontalAdvance, texts)) + round(line * 1.3)
            header.resizeSection(
                index, line * (8 if key == SAVED else 11) if key in WORDY else width
            )
