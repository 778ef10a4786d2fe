"""This module has the base class of the dialogs, with their size, error line and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from shipyard.gui.widgets import button, column, label, row


class Dialog(QDialog):
    """A Dialog has a body, a line for an error message, and a row of buttons.

    Its size is given in lines of text, and it deletes itself when it closes.
    """

    def __init__(self, parent: QWidget, title: str, lines_wide: int, lines_high: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        wanted = QSize(lines_wide, lines_high) * self.fontMetrics().height()
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.92))
        self.message = label(role="error", wrap=True)

    def arrange(
        self,
        body: QLayout,
        verb: str = "",
        act: Callable[[], object] | None = None,
        *others: QWidget,
    ) -> None:
        """Lay out the dialog's body above its row of buttons.

        Given `act`, the row ends with a `verb` button that calls it, and Cancel. Otherwise it ends
        with Close.
        """
        buttons = [*others]
        if act:
            self.go = button(verb, act)
            buttons += [self.go, button("Cancel", self.reject)]
        else:
            buttons.append(button("Close", self.reject))
        self.setLayout(column((body, 1), self.message, row(None, *buttons), margin=10, spacing=8))
        self.message.setVisible(bool(self.message.text()))
