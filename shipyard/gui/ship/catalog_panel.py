"""This module has the searchable tree of systems to the left of the hull."""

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
from shipyard.gui.ship.editing_state import (
    SYSTEM_MIME,
    ShipEditor,
    SystemChoice,
    choice_in,
    choice_of,
)
from shipyard.gui.widgets import (
    Panel,
    action,
    column,
    escape_ampersands,
    label,
    menu_tool,
    row,
    set_text_or_hide,
    tip,
)
from shipyard.ships.catalog_items import CATEGORY_NAMES, VOLUMES
from shipyard.ships.catalog_search import SystemOffer, offers
from shipyard.ships.enums import Category
from shipyard.ships.supplements_in_play import (
    book_name,
    volumes_offered,
    why_always_on,
    with_supplement,
)

LONGEST_REASON = 60  # letters, since a GM names the setting
ID = Qt.ItemDataRole.UserRole
OPEN_AT_FIRST = (Category.PAYLOAD, Category.QUARTERS)
OPEN_GIVEN_ROOM = (Category.COMMAND, Category.FUEL, Category.POWER, Category.WEAPON, Category.FTL)


def _icon_of(category: Category) -> str:
    return CATEGORIES[category][0]


class _NameAndFigures(QStyledItemDelegate):
    """This delegate paints a system's name, and its figures in what is left of the row.

    Where the figures do not fit, it paints just the price.
    """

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
            price = figures.split(" · ")[-1]
            for text in (figures, price):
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
        """Start dragging a ship system from the catalog, with only a small icon at the pointer.

        An image of the whole row would hide the preview on the hull.
        """
        item = self.selectedItems()[0]
        system_id = item.data(0, ID).split()[0]
        category = self.editor.stats.catalog.system[system_id].category
        drag = QDrag(self)
        drag.setMimeData(self.mimeData([item]))
        drag.setPixmap(icon_pixmap(_icon_of(category), theme.colors().accent, 22))
        drag.setHotSpot(QPoint(-12, -14))
        drag.exec(Qt.DropAction.CopyAction)

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.try_out(None)


class CatalogPanel(Panel):
    """This panel lists the systems that a ship can have, by category or as a search finds them.

    Pointing at one previews it, and dragging or activating it installs it.
    """

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.search = search_line("Search the catalog")
        self.search.setAccessibleName("Search the catalog")
        self.tree = _Tree(editor)
        self.about = label(role="muted", wrap=True)
        self.about.hide()
        self.expanded = set(OPEN_AT_FIRST)
        self.items: dict[SystemChoice, tuple[SystemOffer, QTreeWidgetItem]] = {}
        # The categories that the panel opened itself, or None once the GM has taken over.
        self._arranged: set[Category] | None = set(OPEN_AT_FIRST)
        # What the rows and their figures were last made from.
        self._listed: object = None
        self._filled: object = None
        self.books, menu = menu_tool(
            "library", "Choose the supplements that this ship may use", "Books"
        )
        menu.aboutToShow.connect(partial(self._list_volumes, menu))
        top = row((self.search, 1), self.books, spacing=2)
        self.setLayout(column(top, self.tree, self.about, margin=3))
        self.search.textChanged.connect(self.outdated)
        self.search.returnPressed.connect(lambda: self._install(self.tree.topLevelItem(0)))
        action(self.search, "To the list", self.tree.setFocus, "Down")
        self.tree.currentItemChanged.connect(self._explain)
        self.tree.itemActivated.connect(self._install)
        self.tree.itemEntered.connect(lambda item: editor.try_system(choice_in(item.data(0, ID))))
        self.tree.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        self.tree.itemExpanded.connect(lambda item: self._opened(item, True))
        self.tree.itemCollapsed.connect(lambda item: self._opened(item, False))

    def _list_volumes(self, menu: QMenu) -> None:
        menu.clear()
        design = self.editor.design
        offered = volumes_offered(design)
        menu.addAction("Supplements for this ship").setEnabled(False)
        menu.addSeparator()
        for volume, title in VOLUMES.items():
            is_on = volume in offered
            text = f"Spaceships {title}" if volume else title
            if why := why_always_on(design, volume):
                text += f"\t{escape_ampersands(why[:LONGEST_REASON])}"
            choice = action(menu, text, partial(self._switch_volume, volume, not is_on))
            choice.setCheckable(True)
            choice.setChecked(is_on)
            choice.setEnabled(not why)

    def _switch_volume(self, volume: int, on: bool) -> None:
        text = f"Turn {'on' if on else 'off'} {book_name(volume)}"
        self.editor.change(partial(with_supplement, volume=volume, on=on), text)

    def _opened(self, item: QTreeWidgetItem, is_open: bool) -> None:
        category = item.data(1, ID)
        if is_open:
            self.expanded.add(category)
        else:
            self.expanded.discard(category)
        self._fill(within=item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._use_spare_room()

    def _category_items(self) -> dict[Category, QTreeWidgetItem]:
        """Return the catalog tree's heading item for each category of system.

        The result is empty while the tree shows search results.
        """
        groups = {}
        for index in range(self.tree.topLevelItemCount()):
            item = self.tree.topLevelItem(index)
            if item and item.data(1, ID):
                groups[item.data(1, ID)] = item
        return groups

    def _use_spare_room(self) -> None:
        """Expand as many of the catalog's categories as fit without scrolling.

        This stops once the GM has expanded or collapsed one by hand.
        """
        if self.expanded != self._arranged:
            self._arranged = None
            return
        groups = self._category_items()
        if not groups:
            return
        self._arranged = set(OPEN_AT_FIRST)
        spare_rows = self.tree.viewport().height() // self.tree.sizeHintForRow(0) - len(groups)
        spare_rows -= sum(groups[category].childCount() for category in OPEN_AT_FIRST)
        for category in OPEN_GIVEN_ROOM:
            rows = groups[category].childCount()
            fits = rows <= spare_rows
            if fits:
                spare_rows -= rows
                self._arranged.add(category)
            groups[category].setExpanded(fits)

    def _install(self, item: QTreeWidgetItem | None) -> None:
        if item and (choice := choice_in(item.data(0, ID))):
            self.editor.install_and_advance(choice)

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        query = self.search.text().strip()
        volumes = volumes_offered(editor.design)
        listed = (editor.stats.frame, editor.size, volumes, query, theme.colors())
        filled = (listed, editor.current.section, editor.current.is_core, editor.session.scale)
        if listed != self._listed:
            self._list(query)
        if filled != self._filled:
            self._fill()
            self._explain()
        self._listed = listed
        self._filled = filled

    def _list(self, query: str) -> None:
        """Rebuild the tree with the systems that answer a query, or with all if it is empty."""
        editor = self.editor
        if query:
            from shipyard.ships.system_search import find_systems  # which start-up leaves out

            listed = find_systems(query, editor.stats, editor.current, editor.size)
            scrolled = 0
        else:
            listed = offers(editor.stats.frame, editor.size, volumes_offered(editor.design))
            scrolled = self.tree.verticalScrollBar().value()
        self._build(listed, flat=bool(query))
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scrolled)
        self._use_spare_room()

    def _fill(self, within: QTreeWidgetItem | None = None) -> None:
        """Write beside each listed ship system its numbers, or why it cannot be installed.

        Only the catalog's expanded categories are filled in.
        """
        colors = theme.colors()
        scale = self.editor.session.scale
        address = self.editor.current
        volumes = volumes_offered(self.editor.design)
        for offer, item in self.items.values():
            group = item.parent()
            if (within and group is not within) or (group and not group.isExpanded()):
                continue
            is_ruled_out = offer.objection_at(address)
            description = offer.description(address, volumes, scale)
            item.setText(1, offer.tag(address, volumes, scale))
            item.setForeground(0, QColor(colors.muted if is_ruled_out else colors.text))
            item.setToolTip(0, tip(description))
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, description)

    def _explain(self) -> None:
        """Say under the list what its current system is for, or else a search's first."""
        editor = self.editor
        item = self.tree.currentItem() or self.tree.topLevelItem(0)
        choice = choice_in(item.data(0, ID)) if item else None
        text = ""
        if choice in self.items:
            offer, _ = self.items[choice]
            text = offer.explanation(editor.current, volumes_offered(editor.design))
        elif not self.items and self.search.text().strip():
            from shipyard.ships.system_search import advice_when_none_found

            text = advice_when_none_found(self.search.text(), editor.stats)
        set_text_or_hide(self.about, text)

    def _add_category(self, category: Category) -> QTreeWidgetItem:
        group = QTreeWidgetItem(self.tree, [CATEGORY_NAMES[category]])
        color = theme.colors().of_category(category)
        group.setIcon(0, theme.icon(_icon_of(category), color.name()))
        group.setData(1, ID, category)
        group.setFlags(Qt.ItemFlag.ItemIsEnabled)
        group.setFirstColumnSpanned(True)
        group.setExpanded(category in self.expanded)
        return group

    def _build(self, listed: list[SystemOffer], flat: bool) -> None:
        self.items = {}
        self.tree.clear()
        groups = {}
        if not flat:
            groups = {category: self._add_category(category) for category in CATEGORY_NAMES}
        for offer in listed:
            parent = groups.get(offer.part.system.category) or self.tree.invisibleRootItem()
            item = QTreeWidgetItem(parent, [offer.name])
            item.setData(0, ID, " ".join(offer.ids))
            self.items[choice_of(offer)] = offer, item
        if not listed:
            QTreeWidgetItem(self.tree, ["Nothing matches"]).setDisabled(True)
