"""The dialog that every kind of entry is typed into."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.fields import Binding, Control, FormField
from shipyard.gui.dialog import Dialog
from shipyard.gui.entries.subjects import Cancelled
from shipyard.gui.forms import Form
from shipyard.gui.widgets import column, finish_typing, say
from shipyard.keys import with_value
from shipyard.model import REFUSALS, Model, explain
from shipyard.units import signed_dollars

M = TypeVar("M", bound=Model)
V = TypeVar("V")
TYPED = (Control.TEXT, Control.NOTES)


class AskDialog(Dialog, Generic[M]):
    """A form over a draft, which is acted on only when the GM presses the button."""

    def __init__(self, parent: QWidget, title: str, draft: M, lines_wide: int = 27) -> None:
        super().__init__(parent, title, lines_wide, 1)
        self.draft, self.form = draft, Form()

    def ask(self, verb: str) -> None:
        self.arrange(self.body(), verb, self._finish)
        self.go.setDefault(True)
        self.go.setProperty("role", "primary")
        self.refresh()
        self.open()
        typed = (key for key, field in self.form.fields.items() if field.control in TYPED)
        if first := next(typed, None):
            self.form.go_to(first)

    def body(self) -> QLayout:
        return column(self.form)

    @abstractmethod
    def fields(self, form: Binding[M]) -> Iterable[FormField]:
        """Return the fields to show for the draft as it now stands."""

    @abstractmethod
    def finish(self) -> None:
        """Act on the draft. Raise RefusedError to show a message, or Cancelled to show none."""

    def refresh(self) -> None:
        self.form.show_fields(self.fields(Binding(self.draft, self.change)))

    def change(self, change: Callable[[M], M]) -> None:
        self.draft = change(self.draft)
        say(self.message, "")
        self.refresh()

    def _finish(self) -> None:
        finish_typing()
        if self.form.error.isVisible():
            return
        try:
            self.finish()
        except Cancelled:
            return
        except REFUSALS as error:
            cause = explain(error, placed=False)
            say(self.message, f"{cause[:1].upper()}{cause[1:].rstrip('.')}.")
        else:
            self.accept()


def needed(value: V | None, what: str) -> V:
    if value is None or value == "":
        raise RefusedError(f"type {what}")
    return value


def money_field(
    form: Binding[M], getter: Callable[[M], object], label: str, currency: str, hint: str = ""
) -> FormField:
    """It takes an amount with the campaign's own symbol too."""

    def typed_in(model: M, typed: str | None) -> M:
        try:
            signed_dollars(typed or 0)
        except REFUSALS:
            typed = typed.replace(currency, "") if typed and currency else typed
        return with_value(model, getter, typed)

    return form.text(getter, label, hint, edit=typed_in)


def date_field(
    form: Binding[M], getter: Callable[[M], object], label: str, near: Date | None, hint: str = ""
) -> FormField:
    """It takes a date with no year too."""

    def typed_in(model: M, typed: str | None) -> M:
        return with_value(model, getter, near.near(typed) if typed and near else typed)

    return form.text(getter, label, hint, edit=typed_in)
