"""The searchable catalog."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QDrag, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from shipyard.drawing.style import CATEGORIES, RIGHT, draw_text, icon_pixmap
from shipyard.gui import theme
from shipyard.gui.inputs import search_line
from shipyard.gui.ship.editor import SYSTEM_MIME, Choice, ShipEditor, choice_in, choice_of
from shipyard.gui.ship.offers import Offer, matching, offers
from shipyard.gui.widgets import Panel, action, column, menu_tool, row, tip
from shipyard.ships.entries import CATEGORY_NAMES, VOLUMES
from shipyard.ships.kinds import Category

NOT_HERE = "Nothing matches in these books"
ID = Qt.ItemDataRole.UserRole
OPEN_AT_FIRST = (Category.PAYLOAD, Category.QUARTERS)
OPEN_GIVEN_ROOM = (Category.COMMAND, Category.FUEL, Category.POWER, Category.WEAPON, Category.FTL)


class _NameAndFigures(QStyledItemDelegate):
    """The name comes first. What is left of the row has the figures, or else just the price."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        if figures := index.sibling(index.row(), 1).data():
            metrics = painter.fontMetrics()
            taken = metrics.horizontalAdvance(index.data()) + metrics.height()
            room = QRectF(option.rect).adjusted(taken, 1, -3, 0)
            for text in (figures, figures.rpartition(" · ")[2]):
                if metrics.horizontalAdvance(text) <= room.width():
                    draw_text(painter, room, text, theme.colors().muted, RIGHT)
                    break


class _Tree(QTreeWidget):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("Catalog")
        self.setHeaderHidden(True)
        self.setColumnCount(2)
        self.setIndentation(10)
        self.setUniformRowHeights(True)
        self.setMouseTracking(True)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.hideColumn(1)  # its text is painted beside the name
        self.setItemDelegate(_NameAndFigures(self))

    def mimeTypes(self) -> list[str]:
        return [SYSTEM_MIME]

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(SYSTEM_MIME, str(items[0].data(0, ID)).encode())
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        """With a small icon, since a picture of the row would hide the preview under it."""
        item = self.selectedItems()[0]
        category = self.editor.stats.catalog.system[item.data(0, ID).split()[0]].category
        drag = QDrag(self)
        drag.setMimeData(self.mimeData([item]))
        drag.setPixmap(icon_pixmap(CATEGORIES[category][0], theme.colors().accent, 22))
        drag.setHotSpot(QPoint(-12, -14))
        drag.exec(Qt.DropAction.CopyAction)

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.try_out(None)


class CatalogPanel(Panel):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.search = search_line("Search the catalog")
        self.search.setAccessibleName("Search the catalog")
        self.tree = _Tree(editor)
        self.expanded = set(OPEN_AT_FIRST)
        self.items: dict[Choice, tuple[Offer, QTreeWidgetItem]] = {}
        self._arranged: set[Category] | None = set(OPEN_AT_FIRST)  # until the GM takes over
        self._listed: object = None
        self._filled: object = None
        self.books, menu = menu_tool("library", "Supplements in the catalog", "Books")
        menu.aboutToShow.connect(partial(self._list_volumes, menu))
        self.setLayout(column(row((self.search, 1), self.books, spacing=2), self.tree, margin=3))
        self.search.textChanged.connect(self.outdated)
        self.search.returnPressed.connect(lambda: self._install(self.tree.topLevelItem(0)))
        action(self.search, "To the list", self.tree.setFocus, "Down")
        self.tree.itemActivated.connect(self._install)
        self.tree.itemEntered.connect(lambda item: editor.try_system(choice_in(item.data(0, ID))))
        self.tree.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        self.tree.itemExpanded.connect(lambda item: self._opened(item, True))
        self.tree.itemCollapsed.connect(lambda item: self._opened(item, False))

    def _list_volumes(self, menu: QMenu) -> None:
        menu.clear()
        session = self.editor.session
        for volume, title in VOLUMES.items():
            is_on = volume in session.volumes
            text = f"Spaceships {title}" if volume else title
            choice = action(menu, text, partial(session.tick, volume, not is_on))
            choice.setCheckable(True)
            choice.setChecked(is_on)

    def _opened(self, item: QTreeWidgetItem, is_open: bool) -> None:
        (self.expanded.add if is_open else self.expanded.discard)(item.data(1, ID))
        self._fill(within=item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._use_spare_room()

    def _use_spare_room(self) -> None:
        tops = filter(None, map(self.tree.topLevelItem, range(self.tree.topLevelItemCount())))
        groups = {top.data(1, ID): top for top in tops if top.data(1, ID)}
        if self.expanded != self._arranged:
            self._arranged = None
        elif groups:
            self._arranged = set(OPEN_AT_FIRST)
            spare = self.tree.viewport().height() // self.tree.sizeHintForRow(0) - len(groups)
            spare -= sum(groups[category].childCount() for category in OPEN_AT_FIRST)
            for category in OPEN_GIVEN_ROOM:
                if fits := groups[category].childCount() <= spare:
                    spare -= groups[category].childCount()
                    self._arranged.add(category)
                groups[category].setExpanded(fits)

    def _install(self, item: QTreeWidgetItem | None) -> None:
        if item and (choice := choice_in(item.data(0, ID))):
            self.editor.install_and_advance(choice)

    def refresh(self) -> None:
        editor, query, at = self.editor, self.search.text().strip(), self.editor.current
        if editor.document is None:
            return
        listed = (editor.stats.frame, editor.size, editor.session.volumes, query, theme.colors())
        filled = (listed, at.section, at.is_core, editor.session.scale)
        if listed != self._listed:
            candidates, scrolled = offers(*listed[:3]), self.tree.verticalScrollBar().value()
            self._build(
                matching(candidates, query, at, listed[2]) if query else candidates, bool(query)
            )
            self.tree.doItemsLayout()
            self.tree.verticalScrollBar().setValue(0 if query else scrolled)
            self._use_spare_room()
        if filled != self._filled:
            self._fill()
        self._listed, self._filled = listed, filled

    def _fill(self, within: QTreeWidgetItem | None = None) -> None:
        colors, scale = theme.colors(), self.editor.session.scale
        for offer, item in self.items.values():
            group = item.parent()
            if (within and group is not within) or (group and not group.isExpanded()):
                continue
            objection = offer.objection_at(self.editor.current)
            item.setText(1, objection.tag or objection.text if objection else offer.figures(scale))
            why = tip(offer.description(scale) + (f"\nIt {objection}." if objection else ""))
            item.setForeground(0, QColor(colors.muted if objection else colors.text))
            item.setToolTip(0, why)
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, item.text(1))

    def _build(self, listed: list[Offer], flat: bool) -> None:
        self.items, groups = {}, {}
        self.tree.clear()
        for category in () if flat else CATEGORY_NAMES:
            group = groups[category] = QTreeWidgetItem(self.tree, [CATEGORY_NAMES[category]])
            group.setIcon(
                0, theme.icon(CATEGORIES[category][0], theme.colors().of_category(category).name())
            )
            group.setData(1, ID, category)
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            group.setFirstColumnSpanned(True)
            group.setExpanded(category in self.expanded)
        for offer in listed:
            system = offer.part.system
            item = QTreeWidgetItem(
                groups.get(system.category) or self.tree.invisibleRootItem(), [offer.name]
            )
            item.setData(0, ID, " ".join(offer.ids))
            self.items[choice_of(offer)] = offer, item
        if not listed:
            QTreeWidgetItem(
                self.tree,
                [
                    "Nothing matches"
                    if len(self.editor.session.volumes) == len(VOLUMES)
                    else NOT_HERE
                ],
            ).setDisabled(True)
