"""This module has a dialog that acts on its form only when confirmed, and money and date fields."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from shipyard.base_model import REFUSALS, Model, explain
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.form_fields import ControlKind, FormBinding, FormField
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.entries.campaign_or_voyage_log import Cancelled
from shipyard.gui.form_widgets import Form
from shipyard.gui.widgets import column, finish_typing, set_text_or_hide
from shipyard.nested_field_access import with_value
from shipyard.units import signed_dollars

M = TypeVar("M", bound=Model)
V = TypeVar("V")
TYPED = (ControlKind.TEXT, ControlKind.NOTES)


class DraftDialog(Dialog, Generic[M]):
    """This dialog keeps what is typed in its form as a draft, and acts only when confirmed."""

    def __init__(self, parent: QWidget, title: str, draft: M, lines_wide: int = 27) -> None:
        super().__init__(parent, title, lines_wide, 1)
        self.draft = draft
        self.form = Form()

    def ask(self, verb: str) -> None:
        """Open the dialog, with `verb` on its confirm button and its first text field focused."""
        self.arrange(self.body(), verb, self._finish)
        self.go.setDefault(True)
        self.go.setProperty("role", "primary")
        self.refresh()
        self.open()
        for key, field in self.form.fields.items():
            if field.control in TYPED:
                self.form.go_to(key)
                break

    def body(self) -> QLayout:
        return column(self.form)

    @abstractmethod
    def fields(self, form: FormBinding[M]) -> Iterable[FormField]:
        """Return the form fields that the dialog should show, given what is entered so far."""

    @abstractmethod
    def finish(self) -> None:
        """Carry out what the GM has entered in the dialog, once it is confirmed.

        Raise RefusedError to show an error message, or Cancelled to stop without one.
        """

    def refresh(self) -> None:
        self.form.show_fields(self.fields(FormBinding(self.draft, self.change)))

    def change(self, change: Callable[[M], M]) -> None:
        self.draft = change(self.draft)
        set_text_or_hide(self.message, "")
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
            set_text_or_hide(self.message, f"{cause[:1].upper()}{cause[1:].rstrip('.')}.")
        else:
            self.accept()


def needed(value: V | None, what: str) -> V:
    """Return a field's value, or refuse with a request to type it if it is blank."""
    if value is None or value == "":
        raise RefusedError(f"type {what}")
    return value


def money_field(
    form: FormBinding[M], getter: Callable[[M], object], label: str, currency: str, hint: str = ""
) -> FormField:
    """Make a field for an amount of money, which may be typed with the campaign's own symbol."""

    def typed_in(model: M, typed: str | None) -> M:
        try:
            signed_dollars(typed or 0)
        except REFUSALS:
            if typed and currency:
                typed = typed.replace(currency, "")
        return with_value(model, getter, typed)

    return form.text(getter, label, hint, edit=typed_in)


def date_field(
    form: FormBinding[M],
    getter: Callable[[M], object],
    label: str,
    near: Date | None,
    hint: str = "",
) -> FormField:
    """Make a field for a date. One typed with no year is taken to be close to the date `near`."""

    def typed_in(model: M, typed: str | None) -> M:
        if typed and near:
            return with_value(model, getter, near.near(typed))
        return with_value(model, getter, typed)

    return form.text(getter, label, hint, edit=typed_in)
