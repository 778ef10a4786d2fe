"""A form over a frozen model. What is typed goes to the model, which does all the checking."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from shipyard.fields import Control, FormField, spelled
from shipyard.gui.inputs import Chooser, Counter, LineEdit, suggest
from shipyard.gui.widgets import Panel, column, label, tip, unmarked
from shipyard.model import REFUSALS, explain

PAUSE_MS = 800
CAPTIONED = (Control.TEXT, Control.CHOICE, Control.COUNT, Control.NOTES)


class Notes(QPlainTextEdit):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 5)
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.pause.timeout.connect(self.finished)
        self.textChanged.connect(self.pause.start)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.pause.isActive():
            self.pause.stop()
            self.finished.emit()
        super().focusOutEvent(event)


class Form(QWidget):
    """Shows a list of fields, reusing each key's widget so that the focus stays where it is."""

    def __init__(self) -> None:
        super().__init__()
        self.is_live = False  # if so, the model takes each key as it is typed
        self._typing = ""  # the field whose text is then left as it is
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(6, 6, 6, 6)
        self.rows.setVerticalSpacing(4)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields: dict[str, FormField] = {}
        self.inputs: dict[str, QWidget] = {}
        self._captions: dict[str, QLabel] = {}
        self._made: dict[tuple[str, Control], QWidget] = {}
        self.error = label(role="error", wrap=True)
        self.error.setParent(self)
        self.error.hide()

    def show_fields(self, offered: Iterable[FormField]) -> None:
        fields = [
            f for f in offered if f.value or f.control not in (Control.MUTED, Control.WARNING)
        ]
        old, self.fields = self.fields, {each.key: each for each in fields}
        if fields == list(old.values()):
            return
        had_error = self._clear_error()
        if [(f.key, f.control) for f in fields] != [(f.key, f.control) for f in old.values()]:
            focused = next((n for n, w in enumerate(self.inputs.values()) if w.hasFocus()), None)
            had_focus = self.focusWidget()
            self._arrange(fields)
            if focused is not None and had_focus not in self.inputs.values():
                self._focus_near(focused)
        for each in fields:
            if (had_error or old.get(each.key) != each) and each.key != self._typing:
                self._fill(self.inputs[each.key], each)

    def go_to(self, key: str) -> None:
        """Ready to type over that field."""
        field, area = self.inputs[key], self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.verticalScrollBar().setValue(0)
        field.setFocus()
        if isinstance(field, QLineEdit):
            field.selectAll()

    def _focus_near(self, index: int) -> None:
        """When the field in use goes, the one that takes its place has the focus."""
        widgets = list(self.inputs.values())
        for widget in (*widgets[index:], *reversed(widgets[:index])):
            if not isinstance(widget, QLabel) and widget.isEnabled():
                widget.setFocus()
                return

    def _arrange(self, fields: Sequence[FormField]) -> None:
        while self.rows.rowCount():
            self.rows.takeRow(0)
        before = [*self.inputs.values(), *self._captions.values()]
        self.inputs, now, previous = {}, set[QWidget](), None
        for each in fields:
            if (each.key, each.control) not in self._made:
                self._made[each.key, each.control] = self._make(each)
            widget = self.inputs[each.key] = self._made[each.key, each.control]
            now.add(widget)
            if each.control in CAPTIONED:
                caption = self._captions[each.key] = self._captions.get(each.key) or label()
                now.add(caption)
                if each.control == Control.NOTES:
                    self.rows.addRow(caption)
                    self.rows.addRow(widget)
                else:
                    self.rows.addRow(caption, widget)
            else:
                self.rows.addRow(widget)
            if not isinstance(widget, QLabel):
                if previous:
                    self.setTabOrder(previous, widget)
                previous = widget
        self.rows.setEnabled(False)  # or it would lay everything out as each widget is shown
        for widget in {*before, *now}:
            with QSignalBlocker(widget):
                widget.setVisible(widget in now)
        self.rows.setEnabled(True)
        self.rows.invalidate()
        self.updateGeometry()

    def _make(self, field: FormField) -> QWidget:
        key, control = field.key, field.control
        if control == Control.TEXT:
            line = LineEdit()

            def finished() -> None:
                # Completing a word sets the text, which then does not count as modified.
                shown = spelled(self.fields[key].value) if key in self.fields else ""
                if line.isModified() or (line.completer() and line.text() != shown):
                    self._entered(key, line.text().strip() or None)

            line.editingFinished.connect(finished)
            line.textEdited.connect(lambda text: self._typed(key, text))
            return line
        if control == Control.NOTES:
            notes = Notes()
            notes.finished.connect(lambda: self._entered(key, notes.toPlainText()))
            return notes
        if control == Control.CHOICE:
            chooser = Chooser[object](field.label)
            chooser.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            chooser.setMinimumContentsLength(4)
            chooser.chosen.connect(lambda value: self._entered(key, value))
            return chooser
        if control == Control.COUNT:
            counter = Counter()
            counter.valueChanged.connect(lambda value: self._entered(key, value))
            return counter
        if control in (Control.CHECK, Control.BUTTON):
            pressed = QCheckBox() if control == Control.CHECK else QPushButton(autoDefault=False)
            pressed.setMinimumWidth(60)
            pressed.clicked.connect(lambda: self._entered(key, pressed.isChecked()))
            return pressed
        text = label(role=control.value, wrap=True)
        text.setContentsMargins(0, 2 if control == Control.HEADING else 0, 0, 0)
        return text

    def _fill(self, widget: QWidget, field: FormField) -> None:
        value = field.value
        with QSignalBlocker(widget):
            match widget:
                case QLineEdit():
                    widget.setText(spelled(value))
                    widget.setCursorPosition(len(widget.text()) if widget.hasFocus() else 0)
                    widget.setPlaceholderText(field.hint)
                    if field.choices and not widget.completer():
                        suggest(widget, [text for _, text in field.choices])
                case Notes() if widget.toPlainText() != value:
                    widget.setPlainText(spelled(value))
                case Chooser():
                    widget.offer(field.choices)
                    widget.show_value(value)
                case Counter():
                    widget.setValue(value if isinstance(value, int) else 0)
                case QCheckBox() | QPushButton():
                    widget.setText(unmarked(field.label))
                    widget.setChecked(bool(value))
                case QLabel():
                    widget.setText(spelled(value))
        widget.setEnabled(field.enabled)
        widget.setToolTip(tip(field.tip))
        widget.setAccessibleName(field.label)
        if caption := self._captions.get(field.key):
            metrics = self.fontMetrics()
            caption.setText(
                metrics.elidedText(field.label, Qt.TextElideMode.ElideRight, metrics.height() * 12)
            )
            caption.setToolTip(tip(field.tip or field.label))

    def _clear_error(self) -> bool:
        shown = not self.error.isHidden()
        if shown:
            self.rows.takeRow(self.error)
            self.error.hide()
        return shown

    def _typed(self, key: str, text: str) -> None:
        """What is half typed may make no sense yet, and is judged once it is finished."""
        if self.is_live and key in self.fields:
            self._typing = key
            with suppress(*REFUSALS):
                self.fields[key].edit(text.strip() or None)
            self._typing = ""

    def _entered(self, key: str, value: object) -> None:
        widget = self.inputs.get(key)
        if widget is None:
            return
        if isinstance(widget, QLineEdit):
            widget.setModified(False)
        self._clear_error()
        try:
            self.fields[key].edit(value)
        except REFUSALS as error:
            self.error.setText(f"{self.fields[key].label}: {explain(error, placed=False)}")
            position = cast(tuple[int, object], self.rows.getWidgetPosition(widget))
            self.rows.insertRow(position[0] + 1, self.error)
            self.error.show()
            if isinstance(widget, QLineEdit):
                return  # what was typed stays, to be corrected
        if self.inputs.get(key) is widget:
            self._fill(widget, self.fields[key])


class FormPage(Panel):
    """A panel that is one form."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__(*signals)
        self.form = Form()
        self.rows = column(self.form, None, spacing=0)
        self.setLayout(self.rows)

    def refresh(self) -> None:
        self.form.show_fields(self.fields())

    def fields(self) -> Iterator[FormField]:
        raise NotImplementedError
