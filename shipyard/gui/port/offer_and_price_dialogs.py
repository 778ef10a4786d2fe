"""These dialogs change one offer or one good at a port, and make the crew's Merchant roll."""

import random
from collections.abc import Iterator
from typing import Annotated

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Model, Name, Text, folded
from shipyard.campaign.port_actions import MERCHANT, haggler, with_haggling
from shipyard.campaign.port_call import PortCall
from shipyard.campaign.port_preparation import with_good, with_offer
from shipyard.campaign.port_visit import haggling_done
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.form_fields import ControlKind, FormBinding, FormField, named, remark
from shipyard.gui.entries.form_dialog_base import DraftDialog, date_field, money_field, needed
from shipyard.gui.port.editing_state import PortEditor
from shipyard.ports.market import Quote, TypedGood
from shipyard.ports.offers import DAYS_A_WEEK, Offer, OfferKind
from shipyard.travel.navigation.skill_roll import THREE_DICE
from shipyard.units import ZERO, Amount, Count, Money, in_currency, number, whole

SAME_KEYS = {"name", "client", "color", "to", "tons", "passengers", "fee", "kind", "notes"}
SAME_KEYS |= {"hidden", "can_be_split"}
PRICE_STANDS = (
    "What you type stands every week, for a lot of any size, until you put it back. "
    "If you type only one price, the other follows it."
)
SELLS_DEARER = "It sells for more than it costs, so the party gains by buying and selling it back."


class OfferDraft(Model):
    """This holds an offer while the GM types it, with its deadline as a date."""

    name: Name = ""
    client: Name = ""
    color: Text = ""
    to: Name = ""
    tons: Amount = ZERO
    passengers: Count = 0
    fee: Money = ZERO
    kind: OfferKind = OfferKind.ORDINARY
    can_be_split: bool = False
    by: Date | None = None  # of one of the week's offers
    days: Count | None = None  # of an offer that stands until it is taken
    notes: Text = ""
    hidden: bool = False


class OfferDialog(DraftDialog[OfferDraft]):
    """This dialog changes one of a port's offers, or adds one."""

    def __init__(
        self, parent: QWidget, editor: PortEditor, call: PortCall, offer: Offer | None
    ) -> None:
        title = f"{'An' if offer else 'A new'} offer at {call.visit.place.name}"
        super().__init__(parent, title, OfferDraft(), 32)
        self.editor = editor
        self.call = call
        self.offer = offer
        self.week_began: Date | None = None
        if offer:
            same = {key: value for key, value in offer if key in SAME_KEYS}
            self.draft = self.draft.with_keys(same).edit(days=offer.days)
        if offer and offer.week is not None:
            start = editor.state.campaign.start.midnight
            self.week_began = start.plus(24 * DAYS_A_WEEK * offer.week)
            if offer.days is not None:
                self.draft = self.draft.edit(by=self.week_began.plus(24 * offer.days))

    def fields(self, form: FormBinding[OfferDraft]) -> Iterator[FormField]:
        chart = self.call.visit.chart
        places = [place.name for place in chart.place] if chart else []
        yield form.text(lambda draft: draft.name, "Load", "such as Machine parts")
        yield form.text(lambda draft: draft.to, "To").suggesting(places)
        yield form.text(lambda draft: draft.tons, "Tons").blank_at(0)
        yield form.text(lambda draft: draft.passengers, "Passengers").blank_at(0)
        fare = self._usual_fee()
        yield money_field(form, lambda draft: draft.fee, "Fee", self.editor.currency).blank_at(0)
        yield remark("fare", fare)
        if self.week_began:
            yield date_field(form, lambda draft: draft.by, "Due", self.call.date, "no deadline")
        else:
            yield form.text(lambda draft: draft.days, "Days allowed", "no deadline")
        yield form.choice(lambda draft: draft.kind, "It is", named(OfferKind))
        yield form.text(lambda draft: draft.client, "Client")
        yield form.text(lambda draft: draft.color, "The players hear")
        yield form.notes(lambda draft: draft.notes, "The complication, for you alone")
        yield form.check(lambda draft: draft.can_be_split, "Any part of it may be taken")
        yield form.check(lambda draft: draft.hidden, "Hide it from the players")
        yield remark("stands", self._how_long())

    def _how_long(self) -> str:
        if self.week_began and (self.call.visit.is_here or self.draft.hidden):
            last = self.week_began.plus(24 * (DAYS_A_WEEK - 1))
            return f"It is one of that week's offers, and is gone after {last.text}."
        return "It stays on offer, week after week, until the party takes it."

    def _usual_fee(self) -> str:
        draft = self.draft
        for fare in self.call.fares.values():
            fee = round(fare.a_ton * draft.tons + fare.a_passenger * draft.passengers)
            if fee and folded(fare.trip.goal.name) == folded(draft.to):
                return f"The usual fee for that is {in_currency(fee, self.editor.currency)}."
        return "Name a near port and a load to see the usual fee."

    def _days(self) -> int | None:
        by = self.draft.by
        if self.week_began is None:
            return self.draft.days
        if by is None:
            return None
        if by.calendar != self.call.date.calendar or by.day < self.call.date.day:
            raise RefusedError(f"it should be due on {self.call.date.text} or later")
        return by.day - self.week_began.day

    def finish(self) -> None:
        goal = needed(self.draft.to, "where it goes")
        offer = self.offer or Offer(to=goal)
        same = {key: value for key, value in self.draft if key in SAME_KEYS}
        offer = offer.with_keys(same).edit(days=self._days())
        subject = self.editor.campaign.subject
        text = "Change an offer" if self.offer else "Add an offer"
        subject.apply(with_offer(subject.state, self.call.visit, offer), text)


class PriceDraft(Model):
    """This holds what the GM has typed for a good. What is left blank follows the market."""

    name: Name = ""
    tons: Amount | None = None
    buy: Money | None = None
    sell: Money | None = None
    hidden: bool = False


class PriceDialog(DraftDialog[PriceDraft]):
    """This dialog sets the price or the stock of one good at a port, or adds a good there."""

    def __init__(
        self, parent: QWidget, editor: PortEditor, call: PortCall, quote: Quote | None
    ) -> None:
        title = f"{quote.name if quote else 'New goods'} at {call.visit.place.name}"
        super().__init__(parent, title, PriceDraft(name=quote.name if quote else ""), 30)
        self.editor = editor
        self.call = call
        self.quote = quote
        self.form.is_live = True  # so that the warning comes before Enter closes the dialog
        if quote and quote.typed:
            self.draft = self.draft.with_keys(dict(quote.typed))

    def fields(self, form: FormBinding[PriceDraft]) -> Iterator[FormField]:
        currency = self.editor.currency
        tons = buy = sell = ""
        if self.quote:
            market = self.quote._replace(typed=None)
            tons = f"now {number(market.tons, 1)}"
            buy = f"now {in_currency(self.quote.buying_price(), currency)}"
            sell = f"now {in_currency(self.quote.selling_price(), currency)}"
        else:
            yield form.text(lambda draft: draft.name, "Goods")
        yield form.text(lambda draft: draft.tons, "Tons for sale a week", tons)
        yield money_field(form, lambda draft: draft.buy, "The party buys a ton at", currency, buy)
        yield money_field(form, lambda draft: draft.sell, "It sells a ton at", currency, sell)
        draft = self.draft
        if draft.buy is not None and draft.sell is not None and draft.sell > draft.buy:
            yield remark("dearer", SELLS_DEARER, ControlKind.WARNING)
        yield form.check(lambda draft: draft.hidden, "Hide it from the players")
        yield remark("stands", PRICE_STANDS)

    def finish(self) -> None:
        draft = self.draft
        needed(draft.name, "the name of the goods")
        is_known = any(folded(each.name) == folded(draft.name) for each in self.call.goods)
        if not is_known:
            needed(draft.buy or draft.sell or None, "a price")
        good = TypedGood(name=draft.name).with_keys(dict(draft))
        subject = self.editor.campaign.subject
        subject.apply(with_good(subject.state, self.call.visit, good), "Change a price")


class HaggleDraft(Model):
    """This holds the total that the table rolled, if it rolled its own dice."""

    roll: Annotated[int, whole(3, 18)] | None = None


class HaggleDialog(DraftDialog[HaggleDraft]):
    """This dialog makes the week's Merchant roll, with the table's dice or with Shipyard's."""

    def __init__(self, parent: QWidget, editor: PortEditor, call: PortCall) -> None:
        super().__init__(parent, "Haggle", HaggleDraft())
        self.editor = editor
        self.call = call

    def fields(self, form: FormBinding[HaggleDraft]) -> Iterator[FormField]:
        who = haggler(self.editor.state, self.call.visit.vessel)
        about = (
            f"{who.name or 'The crew'} rolls against {MERCHANT} {who.level}, once a week in each "
            "port. A success improves the market's prices, and a failure worsens them."
        )
        yield remark("about", about)
        yield form.text(lambda draft: draft.roll, "The total on 3d", "blank, and Shipyard rolls")

    def finish(self) -> None:
        roll = self.draft.roll or THREE_DICE.roll(random.Random())
        subject = self.editor.campaign.subject
        visit = self.editor.visit or self.call.visit  # the call may be from before the last edit
        call = self.call._replace(visit=visit, haggle=haggling_done(subject.state, visit))
        subject.apply(with_haggling(subject.state, call, roll), "Haggle")
