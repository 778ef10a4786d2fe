"""What the dialogs share: a size, a message and a row of buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from shipyard.gui.widgets import button, column, label, row


class Dialog(QDialog):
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
        buttons = [*others]
        if act:
            self.go = button(verb, act)
            buttons.append(self.go)
        buttons.append(button("Cancel" if act else "Close", self.reject))
        self.setLayout(column((body, 1), self.message, row(None, *buttons), margin=10, spacing=8))
        self.message.setVisible(bool(self.message.text()))
