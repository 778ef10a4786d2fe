"""The forms for a vessel's business: jobs, cargo, a refit, the hangar and its leaving."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from shipyard.campaign import actions
from shipyard.campaign.campaign import Entry, Job, Lot, Sale
from shipyard.campaign.cargo import Holding, Manifest, room_in
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.state import CampaignState
from shipyard.fields import Binding, Control, FormField, remark
from shipyard.gui.campaign.asking import needed
from shipyard.gui.campaign.events import Draft, EntryDialog, why
from shipyard.gui.campaign.subjects import InCampaign, Subject
from shipyard.ships.design import Design
from shipyard.ships.edits import variant_of
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO, counted, in_currency, typed
from shipyard.workspace.documents import Document


class Dealing(EntryDialog):
    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return isinstance(subject, InCampaign) and subject.vessel is not None

    @property
    def vessel(self) -> InCampaign:
        assert self.campaign
        return self.campaign

    @property
    def state(self) -> CampaignState:
        return self.vessel.state

    @property
    def history(self) -> VesselHistory:
        return self.state.histories[self.vessel.vessel or 0]

    @property
    def manifest(self) -> Manifest:
        return self.state.manifests[self.vessel.vessel or 0]

    def room(self, tons: Fraction, passengers: int | None = None) -> FormField:
        """What is free now, as a warning if it is too little."""
        if self.hull.ship is None:
            return remark("room", "")
        holds, places = room_in(self.hull.ship)
        holds, places = holds - self.manifest.tons, places - self.manifest.passengers
        people = f" and {counted(max(0, places), 'passenger')}" if passengers is not None else ""
        text = f"There is room for {counted(max(ZERO, holds), 'ton')}{people}."
        is_over = tons > holds or (passengers or 0) > max(0, places)
        return remark("room", text, Control.WARNING if is_over else Control.MUTED)


class JobDialog(Dealing):
    title, icon, verb = "Take a job", "briefcase", "Take the job"

    def first_draft(self) -> Draft:
        return Draft(money=actions.last_fee(self.state.campaign))

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        draft, soon = self.draft, self.state.date(self.state.today + 30 * 24)
        yield form.text(lambda draft: draft.name, "What", "such as Seed grain")
        yield form.text(lambda draft: draft.origin, "From", "here").suggesting(self.places)
        yield form.text(lambda draft: draft.place, "To").suggesting(self.places)
        yield form.text(lambda draft: draft.amount, "Tons", "none")
        yield form.text(lambda draft: draft.passengers, "Passengers", "none").blank_at(0)
        yield form.text(lambda draft: draft.money, f"Fee, {self.currency}", tip="Paid on arrival")
        yield form.text(lambda draft: draft.date, "By", f"any date, or such as {soon.text}")
        yield self.room(draft.amount or ZERO, draft.passengers)

    def entry(self, entry: Entry) -> Entry:
        draft = self.draft
        job = Job(name=draft.name, to=needed(draft.place, "where it goes"), by=draft.date)
        job = job.edit(origin=draft.origin, tons=draft.amount or 0, passengers=draft.passengers)
        return entry.edit(job=job.edit(fee=draft.money or 0))


class BuyDialog(Dealing):
    title, icon, verb = "Buy cargo", "package", "Buy it"

    def _price(self) -> Fraction | None:
        last = actions.last_price(self.state.campaign, self.draft.name, selling=False)
        return last if self.draft.price is None else self.draft.price

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        goods, tons = actions.goods_traded(self.state.campaign), self.draft.amount or ZERO
        yield form.text(lambda draft: draft.name, "Goods", "such as Salt").suggesting(goods)
        yield form.text(lambda draft: draft.amount, "Tons")
        price = form.text(lambda draft: draft.price, f"{self.currency} a ton")
        yield replace(price, value=self._price())
        cost, purse = round(tons * (self._price() or 0)), self.state.balance_now
        total = (
            f"It costs {in_currency(cost, self.currency)}, of {in_currency(purse, self.currency)}."
        )
        yield remark("total", total, Control.WARNING if cost > purse else Control.MUTED)
        yield self.room(tons)

    def entry(self, entry: Entry) -> Entry:
        name, tons = (
            needed(self.draft.name, "what is bought"),
            needed(self.draft.amount, "the tons"),
        )
        return entry.edit(buy=Lot(name=name, tons=tons, price=needed(self._price(), "the price")))


class SellDialog(Dealing):
    title, icon, verb = "Sell cargo", "coins", "Sell it"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        if not isinstance(subject, InCampaign) or subject.vessel is None:
            return False
        return any(each.aboard for each in subject.state.manifests[subject.vessel].holdings)

    @property
    def lots(self) -> list[Holding]:
        return [each for each in self.manifest.holdings if each.aboard]

    def _sale(self) -> Sale:
        holding = self.lots[self.draft.choice]
        lot, price = holding.lot, self.draft.price
        if price is None:
            price = actions.last_price(self.state.campaign, lot.name, selling=True) or ZERO
        return Sale(
            name=lot.name, tons=self.draft.amount or holding.aboard, price=price, paid=lot.price
        )

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        sale, currency = self._sale(), self.currency
        lots = (
            f"{each.lot.name}, bought at {in_currency(each.lot.price, currency)} a ton"
            for each in self.lots
        )
        yield form.choice(lambda draft: draft.choice, "Lot", enumerate(lots))
        whole = typed(self.lots[self.draft.choice].aboard)
        yield form.text(lambda draft: draft.amount, "Tons", f"all {whole}")
        yield replace(form.text(lambda draft: draft.price, f"{currency} a ton"), value=sale.price)
        takings, profit = sale.tons * sale.price, round(sale.tons * (sale.price - (sale.paid or 0)))
        result = f"{'a loss' if profit < 0 else 'a profit'} of {in_currency(abs(profit), currency)}"
        yield remark("total", f"It brings in {in_currency(round(takings), currency)}, {result}.")

    def entry(self, entry: Entry) -> Entry:
        if (sale := self._sale()).tons > (aboard := self.lots[self.draft.choice].aboard):
            raise ValueError(f"that lot has only {counted(aboard, 'ton')} left")
        return entry.edit(sell=sale)


class InPort(Dealing):
    @classmethod
    def suits(cls, subject: Subject) -> bool:
        if not isinstance(subject, InCampaign) or subject.vessel is None:
            return False
        return not subject.state.history(subject.vessel).is_under_way


class RefitDialog(InPort):
    title, icon, verb = "Refit", "wrench", "Refit it"

    @property
    def designs(self) -> list[Document[Design] | None]:
        """None stands for a copy of the present design."""
        return [*([None] if self.hull.ship else []), *self.vessel.session.workspace.all(Design)]

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        if not self.designs:
            yield remark("none", "Open the design that it is to become, and then refit it.")
            return
        names = (
            each.title if each else "A copy of its design, to edit now" for each in self.designs
        )
        yield form.choice(lambda draft: draft.choice, "Becomes", enumerate(names))
        yield form.text(lambda draft: draft.money, f"Price, {self.currency}", "nothing")
        yield form.text(lambda draft: draft.days, "Days in the yard", "none").blank_at(0)
        yield why(form, "")
        if (new := self.designs[self.draft.choice]) and self.hull.ship:
            more = evaluate(new.value).cost.value - evaluate(self.hull.ship).cost.value
            amount = f"{in_currency(abs(more), '$')} {'less' if more < 0 else 'more'}"
            yield remark("cost", f"Built new, that design costs {amount} than this one.")
        yield remark("about", "Only this vessel changes, and only from now on.")

    def entry(self, entry: Entry) -> Entry:
        if not self.designs:
            raise ValueError("no design is open")
        workspace, ship = self.vessel.session.workspace, self.hull.ship
        self.design = self.designs[self.draft.choice]
        if self.design is None and ship:
            present = workspace.target(self.history.design, Design)
            copy = variant_of(present.value if present else ship)
            self.design = workspace.add(copy.edit(name=f"{self.hull.name[:900]} refit"))
        assert self.design
        entry = entry.edit(refit=self.design.link, hours=self.draft.days * 24)
        return entry.edit(money=-(self.draft.money or ZERO))

    def finish(self) -> None:
        is_copy = bool(self.designs) and self.designs[self.draft.choice] is None
        super().finish()
        if is_copy and self.design:
            self.vessel.session.show(self.design)


class StowDialog(InPort):
    title, icon, verb = "Stow it in a hangar", "arrow-down", "Stow it"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        if not (isinstance(subject, InCampaign) and super().suits(subject)):
            return False
        return bool(actions.carriers_for(subject.state, subject.vessel or 0))

    @property
    def carriers(self) -> list[str]:
        return actions.carriers_for(self.state, self.vessel.vessel or 0)

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.choice(lambda draft: draft.choice, "Aboard", enumerate(self.carriers))
        yield remark("about", "It then goes wherever its carrier does, until its next voyage.")

    def entry(self, entry: Entry) -> Entry:
        return entry.edit(aboard=self.carriers[self.draft.choice])


class RetireDialog(InPort):
    title, icon = "Sell it or write it off", "circle-x"

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.money, f"Sold for, {self.currency}", "nothing")
        yield why(form, "such as Lost with all hands")
        yield remark("about", "Its monthly costs end, and its past stays in the log.")

    def entry(self, entry: Entry) -> Entry:
        return entry.edit(retires=True, money=self.draft.money or ZERO)
