"""Works the window as a GM does, through input events on its real widgets."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRadioButton

from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.new_ship_and_map import NewDialog
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.session import CampaignTab
from shipyard.gui.window import Window
from shipyard.ships.slot_address import Address

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def laid_out():
    """A change of size reaches nested layouts one pass of the event loop at a time."""
    for _ in range(8):
        QApplication.processEvents()


class Answers:
    def __init__(self):
        self.told, self.asked, self.choices, self.paths = [], [], [], []
        self.usual = []  # replies that are given whenever they are offered

    def choose(self, parent, text, choices):
        self.asked.append(text)
        if usual := [each for each in self.usual if each in choices]:
            return usual[0]
        assert self.choices[0] in choices
        return self.choices.pop(0)


class Driver:
    def __init__(self, qtbot, files):
        self.qtbot, self.window = qtbot, Window()
        self.window.start(files)
        self.window.showNormal()
        self.window.resize(1366, 740)
        qtbot.waitUntil(lambda: self.window.is_ready, timeout=30_000)
        self.window.reset_layout()
        self.refocus()
        laid_out()
        self.session, self.ship_editor = self.window.session, self.window.ship_editor
        self.voyage_editor, self.ship_page = self.window.voyage_editor, self.window.ship_page
        self.hull = self.ship_page.hull

    @property
    def voyage_page(self):
        if self.session.campaign:
            return self.window.campaign_page.content.voyage.content.page.content
        return self.window.voyage_page.content

    @property
    def route(self):
        """Whichever shows the legs and the plot on the page in front."""
        laid_out()
        return (
            self.voyage_page.plan if self.session.has_voyage_page else self.window.page.drawer.panel
        )

    @property
    def plot(self):
        return self.route.plots.plot

    @property
    def verdict(self):
        on_own_page = self.session.has_voyage_page
        return (self.voyage_page.verdict.text if on_own_page else self.route.verdict).text()

    def turn_to(self, title):
        """Click that tab."""
        laid_out()
        tabs = self.window.tabs
        titles = [tabs.tabText(index) for index in range(tabs.count())]
        if title in tabs.pinned:
            self.click(tabs.pinned[title])
        else:
            self.click(tabs, tabs.tabRect(titles.index(title)).center())
        laid_out()

    def section(self, title):
        """Click that section of the campaign's page, and give the page."""
        page = self.window.campaign_page.content
        self.click(page.tabs, page.tabs.tabRect(list(CampaignTab).index(title)).center())
        laid_out()
        return page

    def refocus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.voyage_editor.task.running, timeout=30_000)

    @property
    def shown(self):
        return {cell.key: cell.text for cell in self.ship_page.strip.cells}

    @property
    def curve(self):
        return [round(y, 6) for y in self.plot.items_by_line[0].getData()[1]]

    def keys(self, *presses):
        for press in presses:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(press))
            QApplication.processEvents()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)

    def action(self, text):
        found = self.window.findChildren(QAction)
        return next(each for each in found if each.text().replace("&", "") == text)

    def menu(self, text):
        self.action(text).trigger()

    def click(self, widget, at=None, modifier=PLAIN):
        laid_out()
        at = at.toPoint() if isinstance(at, QPointF) else at or widget.rect().center()
        QTest.mouseClick(widget, LEFT, modifier, at)

    def slot(self, name):
        laid_out()
        return self.hull.shape.slot(Address.read(name)).center()

    def move(self, widget, to, buttons=Qt.MouseButton.NoButton, modifier=PLAIN):
        event = QMouseEvent(
            QEvent.Type.MouseMove,
            to,
            widget.mapToGlobal(to),
            Qt.MouseButton.NoButton,
            buttons,
            modifier,
        )
        QApplication.sendEvent(widget, event)

    def drag(self, widget, start, end, modifier=PLAIN):
        QTest.mousePress(widget, LEFT, modifier, start.toPoint())
        self.move(widget, end, LEFT, modifier)
        QTest.mouseRelease(widget, LEFT, modifier, end.toPoint())

    def install(self, name, *slots):
        for index, slot in enumerate(slots):
            self.click(
                self.hull,
                self.slot(slot),
                Qt.KeyboardModifier.ControlModifier if index else PLAIN,
            )
        self.type(name)
        self.keys("Return")

    def pick(self, chooser, value):
        chooser.showPopup()
        view = chooser.view()
        view.setCurrentIndex(
            view.model().index([each for each, _ in chooser.choices].index(value), 0)
        )
        QTest.keyClick(view, Qt.Key.Key_Return)
        QApplication.processEvents()
        chooser.window().activateWindow()  # offscreen, a closed popup does not hand it back
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is chooser.window())

    def fill(self, form, key, value=True):
        """Enter a value in whatever kind of field this is."""
        if key not in form.inputs and "others" in form.inputs:
            self.fill(form, "others")
        widget, kind = form.inputs[key], form.fields[key].control
        if kind == "choice":
            self.pick(widget, value)
        elif kind in ("check", "button"):
            QTest.keyClick(widget, Qt.Key.Key_Space)
        else:
            widget.setFocus()
            widget.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Delete)
            QTest.keyClicks(widget, str(value))
            QTest.keyClick(widget, Qt.Key.Key_Tab if kind == "notes" else Qt.Key.Key_Return)
        QApplication.processEvents()

    def new(self, kind, *answers):
        """Tick these answers in the New dialog, and press Enter."""
        self.menu(f"New {kind}…")
        dialog = self.dialog(NewDialog)
        for radio in dialog.findChildren(QRadioButton):
            if radio.text() in answers:
                self.click(radio, QPointF(6, 8))
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        self.refocus()
        laid_out()

    def choose(self, form, key, text):
        """Press a button that drops a menu down, and click the entry that starts so."""
        self.fill(form, key)
        menu = QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if each.text().startswith(text))
        self.click(menu, menu.actionGeometry(entry).center())
        self.refocus()

    def event(self, button, title, **fields):
        """Choose an entry from that button's menu, fill its form in, and press Enter."""
        menu = button.menu()
        menu.aboutToShow.emit()
        next(each for each in menu.actions() if each.text().startswith(title)).trigger()
        return self.answer(**fields)

    def answer(self, **fields):
        """Gives the dialog if it stays open."""
        dialog = self.dialog(DraftDialog)
        dialog.activateWindow()
        self.qtbot.waitUntil(dialog.isActiveWindow)
        for key, value in fields.items():
            widget = dialog.form.inputs[key]
            if dialog.form.fields[key].control == "text":  # Enter would end the dialog
                widget.setFocus()
                widget.selectAll()
                QTest.keyClicks(widget, str(value))
                QTest.keyClick(widget, Qt.Key.Key_Tab)
            else:
                self.fill(dialog.form, key, value)
        self.click(dialog.go)
        if dialog.isVisible():
            return dialog
        laid_out()
        if not any(each.isVisible() for each in self.window.findChildren(DraftDialog)):
            self.refocus()
        laid_out()

    def details(self, page):
        return self.ship_page.details.turn_to(page).form

    def side(self, page):
        """A form on the voyage's own page."""
        if not self.session.has_voyage_page:
            self.click(self.route.open)
        return self.route.side.turn_to(page).form

    def add_leg(self, text, **fields):
        next(
            each for each in self.route.tools.add.menu().actions() if each.text() == text
        ).trigger()
        for key, value in fields.items():
            self.fill(self.side("Leg"), key, value)

    def exporting(self, keys="Ctrl+E"):
        """The export dialog, once its preview is ready."""
        self.keys(keys)
        return self.previewed(self.dialog(ExportDialog))

    def previewed(self, dialog):
        self.qtbot.waitUntil(lambda: not dialog.task.running, timeout=30_000)
        laid_out()
        self.qtbot.waitUntil(lambda: not dialog.preview.task.running, timeout=30_000)
        return dialog

    def library(self):
        """The library's page, once its list is whole."""
        self.keys("Ctrl+L")
        return self.scanned_library()

    def scanned_library(self):
        page = self.window.library.content
        self.qtbot.waitUntil(lambda: not page.collection.task.running, timeout=30_000)
        laid_out()
        return page

    def dialog(self, kind):
        QApplication.processEvents()
        return next(each for each in self.window.findChildren(kind) if each.isVisible())
