"""This module has the dialog that buys missiles and shells."""

from collections.abc import Iterator
from functools import partial

from pydantic import Field

from shipyard.base_model import FrozenMap, Name
from shipyard.campaign.entries import Entry
from shipyard.campaign.yard_quotes import AmmunitionQuote, ammunition_quote, rearming, shots_spent
from shipyard.errors import RefusedError
from shipyard.form_fields import ControlKind, FormBinding, FormField, remark, text_field
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.job_and_cargo_dialogs import VesselEntryDialog
from shipyard.gui.entries.new_entry_dialog_base import EntryDraft, log_text_field
from shipyard.gui.entries.quote_fields import price_fields, typed_over
from shipyard.ports.yard import YardQuote
from shipyard.units import Count


class RearmDraft(EntryDraft):
    """This draft also holds the rounds that the GM has typed for each magazine."""

    rounds: FrozenMap[Name, Count] = Field(default_factory=FrozenMap)


class RearmDialog(VesselEntryDialog):
    """This dialog replaces a vessel's spent rounds, starting with all that its port can sell."""

    title = "Buy missiles and shells"
    verb = "Buy them"
    wide = 36
    can_be_dated = False

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not (isinstance(subject, CampaignTarget) and super().suits(subject)):
            return False
        return bool(shots_spent(subject.state, subject.vessel or 0))

    def first_draft(self) -> EntryDraft:
        return RearmDraft()

    def _quote(self) -> AmmunitionQuote:
        return ammunition_quote(self.state, self.vessel_index, self.draft.as_a(RearmDraft).rounds)

    def _set_rounds(self, key: str, typed: str | None) -> None:
        rounds = {**self.draft.as_a(RearmDraft).rounds, key: typed or 0}
        self.change(lambda draft: draft.with_keys({"rounds": rounds}))

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        quote = self._quote()
        for key, weapon, spent, _ in quote.magazines:
            if spent:
                label = f"{weapon.name}, of {spent:,} fired"
                count = quote.rounds.get(key, 0)
                yield text_field(key, label, count, partial(self._set_rounds, key))
        yield remark("cannot", " ".join(quote.cannot), ControlKind.WARNING)
        yield from price_fields(form, YardQuote(quote.price), "Price", self.currency)
        yield log_text_field(form, "")

    def entry(self) -> Entry:
        quote = self._quote()
        if not quote.rounds:
            raise RefusedError("type how many rounds are bought")
        price, _ = typed_over(YardQuote(quote.price), self.draft)
        return rearming(self.state, self.vessel_index, quote.rounds).edit(money=-price)
