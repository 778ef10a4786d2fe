"""This module describes the fields of a form without Qt: what each shows, and what it edits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any, Generic, TypeVar

from shipyard.base_model import Model, words
from shipyard.nested_field_access import path_of, with_value
from shipyard.units import typed

M = TypeVar("M", bound=Model)
N = TypeVar("N", bound=Model)
K = TypeVar("K", bound=str)
V = TypeVar("V")
Choice = tuple[V, str]


class ControlKind(StrEnum):
    """A ControlKind is the kind of widget, or style of text, that shows one field of a form."""

    TEXT = auto()
    NOTES = auto()
    COUNT = auto()
    CHOICE = auto()
    CHECK = auto()
    BUTTON = auto()
    HEADING = auto()
    TITLE = auto()  # a heading with a sign of doubt beside it, whenever it has a tip
    PLAIN = auto()
    MUTED = auto()
    WARNING = auto()


@dataclass(frozen=True, slots=True)
class FormField:
    """A FormField describes one row of a form without Qt: its label, value, widget and callback."""

    key: str  # tells it from the form's other fields, so that it keeps its widget
    label: str
    control: ControlKind
    value: object = None
    # Takes what was entered, which is None for no text. It may raise RefusedError.
    edit: Callable[[Any], object] = field(default=bool, compare=False)
    choices: Sequence[Choice[object]] = ()
    hint: str = ""  # what applies while it is empty
    tip: str = ""
    enabled: bool = True
    choice_tips: Sequence[str] = ()  # one for each of the choices, or none

    def enabled_if(self, enabled: bool) -> "FormField":
        return replace(self, enabled=enabled)

    def suggesting(self, texts: Iterable[str]) -> "FormField":
        """Return a copy of a text field that offers these completions as the GM types."""
        return replace(self, choices=[(text, text) for text in texts])

    def explaining(self, tips: Sequence[str]) -> "FormField":
        """Give each choice of a drop-down a tooltip, and the closed list that of its value."""
        values = [value for value, _ in self.choices]
        chosen = dict(zip(values, tips, strict=True)).get(self.value, "")
        return replace(self, choice_tips=tips, tip=chosen)

    def blank_at(self, usual: object) -> "FormField":
        """Return this form field, blanked if its value is just the default given as `usual`."""
        return replace(self, value=None) if self.value == usual else self


def spelled(value: object) -> str:
    """Write a value as the text that a form's field shows for editing."""
    if isinstance(value, Fraction):
        return typed(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def listed_in(typed: str | None) -> list[str]:
    """Split typed text at its commas, and leave out the blank items."""
    return [each.strip() for each in (typed or "").split(",") if each.strip()]


def named(ids: Iterable[K]) -> list[Choice[K]]:
    """Pair each id with a readable label, to make the choices of a drop-down list."""
    return [(each, words(each)) for each in ids]


def heading(text: str, key: str = "") -> FormField:
    return FormField(key or f"heading {text}", "", ControlKind.HEADING, text)


def title_with_doubts(key: str, text: str, doubts: str) -> FormField:
    """Return a heading that shows any doubts about the figures under it as one small sign."""
    return FormField(key, "", ControlKind.TITLE, text, tip=doubts)


def remark(key: str, text: str, control: ControlKind = ControlKind.MUTED) -> FormField:
    return FormField(key, "", control, text)


def button_field(key: str, label: str, act: Callable[[], object]) -> FormField:
    return FormField(key, label, ControlKind.BUTTON, edit=lambda _: act())


def text_field(
    key: str, label: str, value: object, edit: Callable[[str | None], object], hint: str = ""
) -> FormField:
    return FormField(key, label, ControlKind.TEXT, value, edit, hint=hint)


def check_field(
    key: str, label: str, value: bool, edit: Callable[[bool], object], tip: str = ""
) -> FormField:
    return FormField(key, label, ControlKind.CHECK, value, edit, tip=tip)


def count_field(
    key: str, label: str, value: int, edit: Callable[[int], object], tip: str = ""
) -> FormField:
    return FormField(key, label, ControlKind.COUNT, value, edit, tip=tip)


def choice_field(
    key: str, label: str, value: V, choices: Iterable[Choice[V]], edit: Callable[[V], object]
) -> FormField:
    return FormField(key, label, ControlKind.CHOICE, value, edit, list(choices))


@dataclass(frozen=True)
class FormBinding(Generic[M]):
    """A FormBinding makes the form fields that show and edit one record, such as a voyage leg.

    Each field is defined by a getter, such as `lambda leg: leg.name`. By default, editing the field
    writes to the attribute that its getter reads.
    """

    model: M
    apply: Callable[[Callable[[M], M]], object]  # makes a change to the model as it then stands
    prefix: str = ""

    def does(self, edit: Callable[[M, V], M]) -> Callable[[V], object]:
        """Make the callback that a form field calls when the user enters a value.

        The callback updates the form's record with `edit(record, value)`. It uses the record as it
        is at that moment, not as the form showed it.
        """

        def edited(model: M, value: V) -> M:
            try:
                return edit(model, value)
            except IndexError:  # a change may go to several models, and not all hold that item
                return model

        return lambda value: self.apply(lambda model: edited(model, value))

    def within(self, getter: Callable[[M], N | None], model: N) -> "FormBinding[N]":
        """Return a builder of form fields for editing a record that is nested inside this one.

        `getter` picks out the nested record. Edits to it are written back into the outer record.
        """

        def changed(outer: M, change: Callable[[N], N]) -> M:
            inner = getter(outer)
            if inner is None:
                return outer
            return with_value(outer, getter, change(inner))

        return FormBinding(model, self.does(changed), f"{self.key(getter)}.")

    def as_a(self, kind: type[N]) -> "FormBinding[N]":
        assert isinstance(self.model, kind)
        narrowed: FormBinding[Any] = self
        return narrowed

    def key(self, getter: Callable[[M], object]) -> str:
        return self.prefix + ".".join(map(str, path_of(getter)))

    def _field(
        self,
        control: ControlKind,
        getter: Callable[[M], object],
        label: str,
        tip: str,
        edit: Callable[[M, V], M] | None = None,
        choices: Iterable[Choice[V]] = (),
        hint: str = "",
    ) -> FormField:
        act = self.does(edit or (lambda model, value: with_value(model, getter, value)))
        value = getter(self.model)
        return FormField(self.key(getter), label, control, value, act, list(choices), hint, tip)

    def text(
        self,
        getter: Callable[[M], object],
        label: str,
        hint: str = "",
        tip: str = "",
        edit: Callable[[M, str | None], M] | None = None,
    ) -> FormField:
        return self._field(ControlKind.TEXT, getter, label, tip, edit, hint=hint)

    def notes(self, getter: Callable[[M], str], label: str) -> FormField:
        return self._field(ControlKind.NOTES, getter, label, "")

    def count(
        self,
        getter: Callable[[M], int],
        label: str,
        tip: str = "",
        edit: Callable[[M, int], M] | None = None,
    ) -> FormField:
        return self._field(ControlKind.COUNT, getter, label, tip, edit)

    def check(self, getter: Callable[[M], bool], label: str, tip: str = "") -> FormField:
        return self._field(ControlKind.CHECK, getter, label, tip)

    def choice(
        self,
        getter: Callable[[M], V],
        label: str,
        choices: Iterable[Choice[V]],
        tip: str = "",
        edit: Callable[[M, V], M] | None = None,
    ) -> FormField:
        return self._field(ControlKind.CHOICE, getter, label, tip, edit, choices)
