"""This module has the dialogs for a vessel's business: its jobs and its cargo."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from shipyard.campaign import deal_previews, last_prices
from shipyard.campaign import entries as kinds
from shipyard.campaign.cargo import Contract, Holding, price_of
from shipyard.campaign.entries import Entry, Job, JobEnding, Lot, Sale
from shipyard.campaign.manifest import Manifest
from shipyard.campaign.place_index import with_ends_on_map
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.errors import RefusedError
from shipyard.form_fields import ControlKind, FormBinding, FormField, named, remark
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.form_dialog_base import date_field, needed
from shipyard.gui.entries.new_entry_dialog_base import EntryDialog, EntryDraft, log_text_field
from shipyard.units import ZERO, counted, in_currency, typed

NEXT_HALF_YEAR = 180 * 24  # hours, so that a deadline with no year is the next such day


class VesselEntryDialog(EntryDialog):
    """This is the base of the entry dialogs that need a campaign's vessel still in service."""

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not isinstance(subject, CampaignTarget) or subject.vessel is None:
            return False
        return not subject.state.histories[subject.vessel].now.is_gone

    @property
    def target(self) -> CampaignTarget:
        assert self.campaign
        return self.campaign

    @property
    def vessel_index(self) -> int:
        return self.target.vessel or 0

    @property
    def state(self) -> CampaignState:
        return self.target.state

    @property
    def history(self) -> VesselHistory:
        return self.state.histories[self.vessel_index]

    @property
    def manifest(self) -> Manifest:
        return self.state.manifests[self.vessel_index]

    def room(self, tons: Fraction, passengers: int | None = None) -> FormField:
        """Make a label for a form that says how much room the vessel has for cargo and passengers.

        It is styled as a warning if the given tons and passengers would not fit.
        """
        if self.hull.ship is None:
            return remark("room", "")
        free = deal_previews.free_room(self.hull.ship, self.manifest)
        text = f"There is room for {counted(max(ZERO, free.tons), 'ton')}"
        if passengers is not None:
            text += f" and {counted(free.passengers, 'passenger')}"
        style = ControlKind.MUTED if free.takes(tons, passengers or 0) else ControlKind.WARNING
        return remark("room", f"{text}.", style)


class JobDialog(VesselEntryDialog):
    """This dialog takes on a job of carrying cargo or passengers."""

    title = "Take a job"
    verb = "Take the job"
    shows_totals = True

    def first_draft(self) -> EntryDraft:
        return EntryDraft(money=last_prices.last_fee(self.state.campaign))

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        draft = self.draft
        soon = self.state.date(self.state.today + 30 * 24)
        yield form.text(lambda draft: draft.name, "What", "such as Seed grain")
        yield form.text(lambda draft: draft.origin, "From", "here").suggesting(self.places)
        yield form.text(lambda draft: draft.place, "To").suggesting(self.places)
        yield form.text(lambda draft: draft.amount, "Tons", "none")
        yield form.text(lambda draft: draft.passengers, "Passengers", "none").blank_at(0)
        yield self.money(form, lambda draft: draft.money, f"Fee, {self.currency}")
        hint = f"any date, or such as {soon.text}"
        ahead = self.state.date(self.state.today + NEXT_HALF_YEAR)
        yield date_field(form, lambda draft: draft.date, "By", ahead, hint)
        yield self.room(draft.amount or ZERO, draft.passengers)

    def entry(self) -> Entry:
        draft = self.draft
        job = Job(name=draft.name, to=needed(draft.place, "where it goes"), by=draft.date)
        job = job.edit(origin=draft.origin, tons=draft.amount or 0, passengers=draft.passengers)
        if draft.passengers and self.hull.ship:
            job = job.edit(food=deal_previews.passenger_food(self.hull.ship))
        job = with_ends_on_map(job.edit(fee=draft.money or 0), self.state.places)
        return kinds.TakeJob(vessel=self.vessel_id, job=job)


class EndJobDialog(VesselEntryDialog):
    """This dialog ends an open job as abandoned, lost or delivered, for a sum that the GM names."""

    title = "End a job"
    verb = "End it"

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not isinstance(subject, CampaignTarget) or subject.vessel is None:
            return False
        return bool(subject.state.manifest(subject.vessel).open_jobs)

    @property
    def jobs(self) -> list[Contract]:
        return self.manifest.open_jobs

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        name_of = self.state.places.name_of
        jobs = (contract.job for contract in self.jobs)
        names = (f"{job.title} to {name_of(job.to, job.to_id)}" for job in jobs)
        yield form.choice(lambda draft: draft.choice, "Job", enumerate(names))
        endings = [JobEnding.ABANDONED, JobEnding.LOST, JobEnding.DELIVERED]
        yield form.choice(lambda draft: draft.ending, "It is", named(endings))
        use = "nothing, or a minus for a penalty"
        yield self.money(form, lambda draft: draft.balance, f"Paid, {self.currency}", use)
        yield log_text_field(form, "")

    def entry(self) -> Entry:
        draft = self.draft
        job = self.jobs[draft.choice].job
        return kinds.EndJob(
            vessel=self.vessel_id, job_id=job.id, how=draft.ending, money=draft.balance or ZERO
        )


class BuyDialog(VesselEntryDialog):
    """This dialog buys a lot of cargo, and offers the price that those goods last cost."""

    title = "Buy cargo"
    verb = "Buy it"
    shows_totals = True

    def _price(self) -> Fraction | None:
        if self.draft.price is not None:
            return self.draft.price
        return last_prices.last_price(self.state.campaign, self.draft.name, selling=False)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        goods = last_prices.goods_traded(self.state.campaign)
        tons = self.draft.amount or ZERO
        yield form.text(lambda draft: draft.name, "Goods", "such as Salt").suggesting(goods)
        yield form.text(lambda draft: draft.amount, "Tons")
        price = self.money(form, lambda draft: draft.price, f"{self.currency} a ton")
        yield replace(price, value=self._price())
        cost = price_of(tons, self._price() or ZERO)
        purse = self.state.balance_now
        total = (
            f"It costs {in_currency(cost, self.currency)}, of {in_currency(purse, self.currency)}."
        )
        yield remark("total", total, ControlKind.WARNING if cost > purse else ControlKind.MUTED)
        yield self.room(tons)

    def entry(self) -> Entry:
        name = needed(self.draft.name, "what is bought")
        tons = needed(self.draft.amount, "the tons")
        lot = Lot(name=name, tons=tons, price=needed(self._price(), "the price"))
        return kinds.Buy(vessel=self.vessel_id, buy=lot)


class SellDialog(VesselEntryDialog):
    """This dialog sells all or part of a lot that is aboard, and shows the profit."""

    title = "Sell cargo"
    verb = "Sell it"
    shows_totals = True

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not isinstance(subject, CampaignTarget) or subject.vessel is None:
            return False
        return any(each.aboard for each in subject.state.manifests[subject.vessel].holdings)

    @property
    def lots(self) -> list[Holding]:
        return [each for each in self.manifest.holdings if each.aboard]

    def _sale(self) -> Sale:
        holding = self.lots[self.draft.choice]
        lot = holding.lot
        price = self.draft.price
        if price is None:
            price = last_prices.last_price(self.state.campaign, lot.name, selling=True) or ZERO
        return Sale(
            name=lot.name, tons=self.draft.amount or holding.aboard, price=price, paid=lot.price
        )

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        sale = self._sale()
        currency = self.currency
        lots = (
            f"{each.lot.name}, bought at {in_currency(each.lot.price, currency)} a ton"
            for each in self.lots
        )
        yield form.choice(lambda draft: draft.choice, "Lot", enumerate(lots))
        whole = typed(self.lots[self.draft.choice].aboard)
        yield form.text(lambda draft: draft.amount, "Tons", f"all {whole}")
        yield replace(
            self.money(form, lambda draft: draft.price, f"{currency} a ton"), value=sale.price
        )
        takings = price_of(sale.tons, sale.price)
        profit = deal_previews.profit_on(sale)
        outcome = "a loss" if profit < 0 else "a profit"
        result = f"{outcome} of {in_currency(abs(profit), currency)}"
        yield remark("total", f"It brings in {in_currency(takings, currency)}, {result}.")

    def entry(self) -> Entry:
        sale = self._sale()
        aboard = self.lots[self.draft.choice].aboard
        if sale.tons > aboard:
            raise RefusedError(f"that lot has only {counted(aboard, 'ton')} left")
        return kinds.Sell(vessel=self.vessel_id, sell=sale)
