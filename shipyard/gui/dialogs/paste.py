"""A preview of what was understood of a pasted design."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from shipyard.files.pasted.design import read_pasted
from shipyard.gui import theme
from shipyard.gui.dialogs.frame import Dialog
from shipyard.gui.session import Session
from shipyard.gui.widgets import Chooser, column, label, row, say
from shipyard.model import explain
from shipyard.reports.markup import body_of
from shipyard.reports.pasted import pasted_report
from shipyard.ships.design import Design

AS_WRITTEN = (None, "As the text says")


class PasteDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, text: str) -> None:
        super().__init__(parent, "Paste a design", 72, 40)
        self.session = session
        self.design: Design | None = None
        self.text, self.preview = (
            QPlainTextEdit(placeholderText="Paste a forum post, Markdown or prose here."),
            QTextBrowser(),
        )
        self.text.setAccessibleName("The pasted text")
        self.preview.setAccessibleName("What was understood")
        self.preview.document().setDefaultStyleSheet("table { margin: 6px 0 }")
        self.text.setPlainText(text)
        self.text.setTabChangesFocus(True)
        self.tl = Chooser("Tech level", [AS_WRITTEN, *((tl, f"TL{tl}") for tl in range(7, 13))])
        self.sm = Chooser("Size", [AS_WRITTEN, *((sm, f"SM+{sm}") for sm in range(5, 16))])
        self.setting = Chooser(
            "Setting",
            [AS_WRITTEN, ("", "Core rules"), *((k, s.name) for k, s in session.settings.items())],
        )
        choices = row(
            label("TL"), self.tl, label("  Size"), self.sm, label("  Setting"), self.setting, None
        )
        self.arrange(
            column(choices, (row((self.text, 2), (self.preview, 3)), 1), spacing=8),
            "Open this ship",
            self._open,
        )
        self.go.setDefault(True)
        self.go.setFocus()
        self.pause = QTimer(self, singleShot=True, interval=250)
        self.pause.timeout.connect(self._read)
        self.text.textChanged.connect(self.pause.start)
        for chooser in (self.tl, self.sm, self.setting):
            chooser.chosen.connect(self._read)
        self._read()

    def _read(self) -> None:
        self.design, html, problem = None, "", ""
        try:
            pasted = read_pasted(
                self.text.toPlainText(), self.tl.value, self.sm.value, self.setting.value
            )
        except ValueError as error:
            problem = (
                f"Shipyard cannot read it: {explain(error)}." if self.text.toPlainText() else ""
            )
        else:
            self.design = pasted.design
            if pasted.design:
                html = body_of(
                    pasted_report(pasted, pasted.design), lambda _: "", shade=theme.colors().card
                )
            else:
                problem = f"The text gives no {' or '.join(pasted.missing)}. Choose above."
        self.preview.setHtml(html)
        say(self.message, problem)
        self.go.setEnabled(self.design is not None)

    def _open(self) -> None:
        self._read()
        if self.design:
            self.session.add(self.design)
            self.accept()
