"""This module shows a list of form fields as widgets.

What is typed goes to the field's model, which does all the checking.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QToolTip,
    QWidget,
)

from shipyard.base_model import REFUSALS, explain
from shipyard.form_fields import Choice, ControlKind, FormField, button_field, spelled
from shipyard.gui.inputs import CountBox, DropDown, LineEdit, is_undo_shortcut, suggest
from shipyard.gui.widgets import Panel, column, escape_ampersands, label, row, tip

PAUSE_MS = 800
CAPTION_WIDTH = 13  # at most, in heights of a line
CAPTIONED = (ControlKind.TEXT, ControlKind.CHOICE, ControlKind.COUNT, ControlKind.NOTES)


class NotesBox(QPlainTextEdit):
    """This box takes several lines of text, and emits `finished` after a pause in the typing.

    Leaving the box cuts the pause short. Undo and Redo go to the document, except in that pause.
    """

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self._fit_the_text()
        self.document().contentsChanged.connect(self._fit_the_text)  # the form mutes the box itself
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.pause.timeout.connect(self.finished)
        self.textChanged.connect(self.pause.start)

    def _fit_the_text(self) -> None:
        lines = min(14, max(5, self.blockCount() + 2))
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines)

    def event(self, event: QEvent) -> bool:
        if is_undo_shortcut(event) and not self.pause.isActive():
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.pause.isActive():
            self.pause.stop()
            self.finished.emit()
        super().focusOutEvent(event)


class DoubtSign(QToolButton):
    """This small question mark shows its tooltip when it is pointed at, pressed or tabbed to."""

    def __init__(self) -> None:
        super().__init__()
        self.setText("?")
        self.setProperty("role", "doubt")
        self.setAccessibleName("Doubts about these figures")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._tell)

    def _tell(self) -> None:
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._tell()  # not on gaining the focus, since a key's release may hide a tooltip


class TitleWithDoubts(QWidget):
    """This is a form's heading, with a sign beside it while figures under it are in doubt."""

    def __init__(self) -> None:
        super().__init__()
        self.title = label(role="heading", wrap=True)
        self.title.setContentsMargins(0, 2, 0, 0)
        self.sign = DoubtSign()
        self.setLayout(row((self.title, 1), self.sign))

    def show_field(self, field: FormField) -> None:
        self.title.setText(spelled(field.value))
        self.sign.setToolTip(tip(field.tip))
        self.sign.setAccessibleDescription(field.tip)
        self.sign.setVisible(bool(field.tip))


def _on_two_lines(caption: str, metrics: QFontMetrics) -> str:
    """Break a caption that is too wide for its column, and cut it only if two lines are too few."""
    width = metrics.height() * CAPTION_WIDTH
    fitting = metrics.elidedText(caption, Qt.TextElideMode.ElideRight, width)
    first, space, _ = fitting.rpartition(" ")
    if fitting == caption or not space:
        return fitting
    rest = caption.removeprefix(first + space)
    return f"{first}\n{metrics.elidedText(rest, Qt.TextElideMode.ElideRight, width)}"


def _is_blank_remark(field: FormField) -> bool:
    return not field.value and field.control in (ControlKind.MUTED, ControlKind.WARNING)


def _arrangement(fields: Iterable[FormField]) -> list[tuple[str, ControlKind]]:
    return [(field.key, field.control) for field in fields]


class Form(QWidget):
    """A Form shows a list of fields as widgets, and passes on what the GM enters in them.

    A field keeps its widget from one refresh to the next, so that the focus stays where it is.
    """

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
        self._suggested: dict[str, Sequence[Choice[object]]] = {}
        self._captions: dict[str, QLabel] = {}
        self._made: dict[tuple[str, ControlKind], QWidget] = {}
        self.error = label(role="error", wrap=True)
        self.error.setParent(self)
        self.error.hide()

    def show_fields(self, offered: Iterable[FormField]) -> None:
        """Show these fields, touching only the widgets whose fields have changed."""
        fields = [field for field in offered if not _is_blank_remark(field)]
        old = self.fields
        self.fields = {field.key: field for field in fields}
        if fields == list(old.values()):
            return
        had_error = self._clear_error()
        if _arrangement(fields) != _arrangement(old.values()):
            focused_index = self._focused_index()
            had_focus = self.focusWidget()
            self._arrange(fields)
            if focused_index is not None and had_focus not in self.inputs.values():
                self._focus_near(focused_index)
        for field in fields:
            if (had_error or old.get(field.key) != field) and field.key != self._typing:
                self._fill(self.inputs[field.key], field)

    def _focused_index(self) -> int | None:
        for index, widget in enumerate(self.inputs.values()):
            if widget.hasFocus():
                return index
        return None

    def go_to(self, key: str) -> None:
        """Focus the field with this key and select its text, ready to be typed over."""
        field = self.inputs[key]
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.verticalScrollBar().setValue(0)
            # A field that is new has no place until the form has been laid out.
            QTimer.singleShot(0, field, partial(area.ensureWidgetVisible, field, 0, 120))
        field.setFocus()
        if isinstance(field, QLineEdit):
            field.selectAll()

    def _focus_near(self, index: int) -> None:
        """Focus the first usable field from this position on, or else the last one before it."""
        widgets = list(self.inputs.values())
        for widget in (*widgets[index:], *reversed(widgets[:index])):
            if not isinstance(widget, QLabel | TitleWithDoubts) and widget.isEnabled():
                widget.setFocus()
                return

    def _arrange(self, fields: Sequence[FormField]) -> None:
        """Lay the form out anew with a row for each field, and hide the widgets left over."""
        while self.rows.rowCount():
            self.rows.takeRow(0)
        before = [*self.inputs.values(), *self._captions.values()]
        self.inputs = {}
        shown: set[QWidget] = set()
        previous = None
        for field in fields:
            if (field.key, field.control) not in self._made:
                self._made[field.key, field.control] = self._make(field)
            widget = self._made[field.key, field.control]
            self.inputs[field.key] = widget
            shown.update(self._add_row(field, widget))
            if isinstance(widget, TitleWithDoubts):
                widget = widget.sign
            if not isinstance(widget, QLabel):
                if previous:
                    self.setTabOrder(previous, widget)
                previous = widget
        self.rows.setEnabled(False)  # or it would lay everything out as each widget is shown
        for widget in {*before, *shown}:
            if widget.isHidden() == (widget in shown):
                with QSignalBlocker(widget):
                    widget.setVisible(widget in shown)
        self.rows.setEnabled(True)
        self.rows.invalidate()
        self.updateGeometry()

    def _add_row(self, field: FormField, widget: QWidget) -> list[QWidget]:
        """Add a field's widget to the layout with any caption, and return all that was added."""
        if field.control not in CAPTIONED:
            self.rows.addRow(widget)
            return [widget]
        if field.key not in self._captions:
            self._captions[field.key] = label()
        caption = self._captions[field.key]
        if field.control == ControlKind.NOTES:
            self.rows.addRow(caption)
            self.rows.addRow(widget)
        else:
            self.rows.addRow(caption, widget)
        return [widget, caption]

    def _make_line(self, key: str) -> LineEdit:
        line = LineEdit()

        def finished() -> None:
            # Completing a word sets the text, which then does not count as modified.
            shown = spelled(self.fields[key].value) if key in self.fields else ""
            if line.isModified() or (line.completer() and line.text() != shown):
                self._entered(key, line.text().strip() or None)

        line.editingFinished.connect(finished)
        line.textEdited.connect(lambda text: self._typed(key, text))
        return line

    def _make(self, field: FormField) -> QWidget:
        key = field.key
        control = field.control
        if control == ControlKind.TEXT:
            return self._make_line(key)
        if control == ControlKind.NOTES:
            notes = NotesBox()
            notes.finished.connect(lambda: self._entered(key, notes.toPlainText()))
            return notes
        if control == ControlKind.CHOICE:
            chooser = DropDown[object](field.label)
            chooser.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            chooser.setMinimumContentsLength(4)
            chooser.chosen.connect(lambda value: self._entered(key, value))
            return chooser
        if control == ControlKind.COUNT:
            counter = CountBox()
            counter.valueChanged.connect(lambda value: self._entered(key, value))
            return counter
        if control in (ControlKind.CHECK, ControlKind.BUTTON):
            pressed = (
                QCheckBox() if control == ControlKind.CHECK else QPushButton(autoDefault=False)
            )
            pressed.setMinimumWidth(60)
            pressed.clicked.connect(lambda: self._entered(key, pressed.isChecked()))
            return pressed
        if control == ControlKind.TITLE:
            return TitleWithDoubts()
        text = label(role=control.value, wrap=True)
        if control == ControlKind.HEADING:
            text.setContentsMargins(0, 2, 0, 0)
        return text

    def _fill(self, widget: QWidget, field: FormField) -> None:
        if isinstance(widget, TitleWithDoubts):
            widget.show_field(field)
            return
        value = field.value
        with QSignalBlocker(widget):
            match widget:
                case QLineEdit():
                    widget.setText(spelled(value))
                    widget.setCursorPosition(len(widget.text()) if widget.hasFocus() else 0)
                    widget.setPlaceholderText(field.hint)
                    if list(field.choices) != self._suggested.get(field.key, []):
                        self._suggested[field.key] = list(field.choices)
                        suggest(widget, [text for _, text in field.choices])
                case NotesBox() if widget.toPlainText() != value:
                    widget.setPlainText(spelled(value))
                    if widget.hasFocus():
                        widget.moveCursor(QTextCursor.MoveOperation.End)
                case DropDown():
                    widget.offer(field.choices)
                    widget.show_value(value)
                    for index, text in enumerate(field.choice_tips):
                        widget.setItemData(index, tip(text), Qt.ItemDataRole.ToolTipRole)
                case CountBox():
                    widget.setValue(value if isinstance(value, int) else 0)
                case QCheckBox() | QPushButton():
                    widget.setText(escape_ampersands(field.label))
                    widget.setChecked(bool(value))
                case QLabel():
                    widget.setText(spelled(value))
        widget.setEnabled(field.enabled)
        widget.setToolTip(tip(field.tip))
        widget.setAccessibleName(field.label)
        widget.setAccessibleDescription(field.tip)
        if caption := self._captions.get(field.key):
            caption.setText(_on_two_lines(field.label, self.fontMetrics()))
            caption.setToolTip(tip(field.tip or field.label))

    def _clear_error(self) -> bool:
        """Take the error message out of the form, and return whether there was one."""
        shown = not self.error.isHidden()
        if shown:
            self.rows.takeRow(self.error)
            self.error.hide()
        return shown

    def _typed(self, key: str, text: str) -> None:
        """Apply a field's half-typed text at once, if this form applies edits on every keystroke.

        Any error is ignored: the text may make no sense yet, so it is judged only once it is
        finished.
        """
        if self.is_live and key in self.fields:
            self._typing = key
            with suppress(*REFUSALS):
                self.fields[key].edit(text.strip() or None)
            self._typing = ""

    def _entered(self, key: str, value: object) -> None:
        """Apply a finished value to its field, and show the reason under it if it is refused."""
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
            index, _ = cast(tuple[int, object], self.rows.getWidgetPosition(widget))
            self.rows.insertRow(index + 1, self.error)
            self.error.show()
            if isinstance(widget, QLineEdit):
                return  # what was typed stays, to be corrected
        if self.inputs.get(key) is widget:
            self._fill(widget, self.fields[key])


class FormPanel(Panel):
    """This panel holds one form, and refills it from the subclass's `fields` method."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__(*signals)
        self.form = Form()
        self.rows = column(self.form, None, spacing=0)
        self.setLayout(self.rows)

    def refresh(self) -> None:
        self.form.show_fields(self.fields())

    def fields(self) -> Iterator[FormField]:
        raise NotImplementedError


class OtherRulesToggle:
    """This button shows or hides a form's fields for the travel rules that the GM is not using."""

    def __init__(self, refresh: Callable[[], object]) -> None:
        self.are_shown = False
        self._refresh = refresh

    def field(self) -> FormField:
        text = "Only this game's rules" if self.are_shown else "Other rules…"
        return button_field("others", text, self._switch)

    def _switch(self) -> None:
        self.are_shown = not self.are_shown
        self._refresh()
