"""A form over a frozen model. What is typed goes to the model, which does all the checking."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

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

from shipyard.gui.widgets import (
    Choice,
    Chooser,
    Counter,
    LineEdit,
    Panel,
    column,
    label,
    tip,
    unmarked,
)
from shipyard.model import explain, words
from shipyard.units import typed

PAUSE_MS = 800
CAPTIONED = ("text", "choice", "count", "notes")


class Field(NamedTuple):
    key: str
    label: str
    value: Any = None
    kind: str = "text"  # or check, choice, count, notes, button, heading, remark, warning
    choices: Sequence[Choice] = ()
    hint: str = ""  # what applies while it is empty
    tip: str = ""
    enabled: bool = True


def heading(text: str, key: str = "") -> Field:
    return Field(key or f"heading {text}", "", text, "heading")


def remark(key: str, text: str, kind: str = "remark") -> Field:
    return Field(key, "", text, kind)


def named(ids: Iterable[str], blank: str = "") -> list[Choice]:
    return [*([("", blank)] if blank else []), *((each, words(each)) for each in ids)]


def spelled(value: Any) -> str:
    if isinstance(value, Fraction):
        return typed(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    return ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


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

    def __init__(self, commit: Callable[[str, Any], object]) -> None:
        """`commit` takes a key and what was entered, None for nothing. It may raise ValueError."""
        super().__init__()
        self.commit = commit
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(6, 6, 6, 6)
        self.rows.setVerticalSpacing(4)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields: dict[str, Field] = {}
        self.inputs: dict[str, Any] = {}
        self._captions: dict[str, QLabel] = {}
        self._made: dict[tuple[str, str], QWidget] = {}
        self.error = label(role="error", wrap=True)
        self.error.setParent(self)
        self.error.hide()

    def show_fields(self, fields: Sequence[Field]) -> None:
        fields = [each for each in fields if each.value or each.kind not in ("remark", "warning")]
        if fields == list(self.fields.values()):
            return
        had_error = self._clear_error()
        if [(f.key, f.kind) for f in fields] != [(f.key, f.kind) for f in self.fields.values()]:
            self._arrange(fields)
        old, self.fields = self.fields, {each.key: each for each in fields}
        for each in fields:
            if had_error or old.get(each.key) != each:
                self._fill(self.inputs[each.key], each)

    def go_to(self, key: str) -> None:
        """Ready to type over that field."""
        field, area = self.inputs[key], self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.verticalScrollBar().setValue(0)
        field.setFocus()
        field.selectAll()

    def _arrange(self, fields: Sequence[Field]) -> None:
        while self.rows.rowCount():
            self.rows.takeRow(0)
        before = [*self.inputs.values(), *self._captions.values()]
        self.inputs, now, previous = {}, set[QWidget](), None
        for each in fields:
            if (each.key, each.kind) not in self._made:
                self._made[each.key, each.kind] = self._make(each)
            widget = self.inputs[each.key] = self._made[each.key, each.kind]
            now.add(widget)
            if each.kind in CAPTIONED:
                caption = self._captions.get(each.key) or self._captions.setdefault(
                    each.key, label()
                )
                now.add(caption)
                if each.kind == "notes":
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
        for widget in {*before, *now}:
            with QSignalBlocker(widget):
                widget.setVisible(widget in now)

    def _make(self, field: Field) -> QWidget:
        key = field.key
        if field.kind == "text":
            line = LineEdit()

            def finished() -> None:
                if line.isModified():
                    self._entered(key, line.text().strip() or None)

            line.editingFinished.connect(finished)
            return line
        if field.kind == "notes":
            notes = Notes()
            notes.finished.connect(lambda: self._entered(key, notes.toPlainText()))
            return notes
        if field.kind == "choice":
            chooser = Chooser(field.label)
            chooser.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            chooser.setMinimumContentsLength(4)
            chooser.chosen.connect(lambda value: self._entered(key, value))
            return chooser
        if field.kind == "count":
            counter = Counter()
            counter.valueChanged.connect(lambda value: self._entered(key, value))
            return counter
        if field.kind in ("check", "button"):
            pressed = QCheckBox() if field.kind == "check" else QPushButton(autoDefault=False)
            pressed.setMinimumWidth(60)
            pressed.clicked.connect(lambda: self._entered(key, pressed.isChecked()))
            return pressed
        text = label(role={"remark": "muted"}.get(field.kind, field.kind), wrap=True)
        text.setContentsMargins(0, 2 * (field.kind == "heading"), 0, 0)
        return text

    def _fill(self, widget: Any, field: Field) -> None:
        with QSignalBlocker(widget):
            if field.kind == "text":
                widget.setText(spelled(field.value))
                widget.setCursorPosition(len(widget.text()) if widget.hasFocus() else 0)
                widget.setPlaceholderText(field.hint)
            elif field.kind == "notes":
                if widget.toPlainText() != field.value:
                    widget.setPlainText(field.value)
                widget.setPlaceholderText(field.hint)
            elif field.kind == "choice":
                widget.offer(field.choices)
                widget.show_value(field.value)
            elif field.kind == "count":
                widget.setValue(int(field.value or 0))
            elif field.kind in ("check", "button"):
                widget.setText(unmarked(field.label))
                widget.setChecked(bool(field.value))
            else:
                widget.setText(field.value)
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

    def _entered(self, key: str, value: Any) -> None:
        widget = self.inputs.get(key)
        if widget is None:
            return
        if isinstance(widget, QLineEdit):
            widget.setModified(False)
        self._clear_error()
        try:
            self.commit(key, value)
        except ValueError as error:
            self.error.setText(f"{self.fields[key].label}: {explain(error, placed=False)}")
            position: Any = self.rows.getWidgetPosition(widget)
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
        self.form = Form(self.commit)
        self.rows = column(self.form, None, spacing=0)
        self.setLayout(self.rows)

    def refresh(self) -> None:
        self.form.show_fields(list(self.fields()))

    def fields(self) -> Iterator[Field]:
        raise NotImplementedError

    def commit(self, key: str, value: Any) -> None:
        raise NotImplementedError


def hints_of(figures: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A derived travel figure as a field's hint, with its working as the tip."""
    derived = figures.get(key)
    if derived is None:
        return {}
    value = derived.value
    hint = f"{float(value):.4g}" if isinstance(value, Fraction) else spelled(value)
    return {"hint": hint, "tip": f"{derived.working}. This is Shipyard's convention; type over it."}
