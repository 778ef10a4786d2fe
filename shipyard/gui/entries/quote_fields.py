"""This module makes the fields of a price and its days, which start as the yard quotes them."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from shipyard.form_fields import FormBinding, FormField, remark
from shipyard.gui.entries.form_dialog_base import money_field
from shipyard.gui.entries.new_entry_dialog_base import EntryDraft
from shipyard.ports.yard import YardQuote
from shipyard.reports.running_cost_text import working_text

TYPE_OVER = "Type your own figure, or clear it to have the yard's again"


def typed_over(quote: YardQuote, draft: EntryDraft) -> tuple[Fraction, Fraction]:
    """Return the price and the days of some work, each as typed or else as quoted."""
    price = quote.price.value if draft.money is None else draft.money
    return price, quote.days if draft.yard_days is None else draft.yard_days


def price_fields(
    form: FormBinding[EntryDraft], quote: YardQuote, label: str, currency: str
) -> Iterator[FormField]:
    price, _ = typed_over(quote, form.model)
    field = money_field(form, lambda draft: draft.money, f"{label}, {currency}", currency)
    yield replace(field, value=price, tip=TYPE_OVER)
    working = working_text(quote.price, currency)
    yield remark("cost", working and f"The yard's quote, at Shipyard's own rates:\n{working}")


def quote_fields(
    form: FormBinding[EntryDraft], quote: YardQuote, days_label: str, label: str, currency: str
) -> Iterator[FormField]:
    _, days = typed_over(quote, form.model)
    yield replace(form.text(lambda draft: draft.yard_days, days_label, tip=TYPE_OVER), value=days)
    yield from price_fields(form, quote, label, currency)
