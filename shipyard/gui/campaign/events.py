"""The forms for what can happen to any ship: a note, fuel, damage, a wait or a correction."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QLayout, QWidget

from shipyard.campaign import actions
from shipyard.campaign.campaign import Entry
from shipyard.combat.systems import repairs
from shipyard.dates import Date
from shipyard.fields import (
    Binding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    named,
    remark,
)
from shipyard.gui.campaign.asking import AskDialog, needed
from shipyard.gui.campaign.subjects import Hull, InCampaign, Subject
from shipyard.gui.forms import Form
from shipyard.gui.inputs import scrolling
from shipyard.gui.widgets import column, holding, row
from shipyard.model import Ids, Model, Name, Text
from shipyard.ships.address import Address
from shipyard.ships.design import Damage
from shipyard.ships.edits import harmed, repaired
from shipyard.ships.kinds import SECTIONS, Harm
from shipyard.ships.parts import Part
from shipyard.ships.statistics import evaluate
from shipyard.travel.events import damage_between, state_after
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.kinds import TankKind
from shipyard.travel.navigation.course import condition_name
from shipyard.travel.tanks import TANK_NAMES
from shipyard.units import ZERO, Amount, Count, Money, Positive, SignedMoney, in_currency, typed


class Fact(StrEnum):
    FUEL = "fuel"
    PLACE = "place"
    DATE = "date"
    BALANCE = "balance"


class Draft(Model):
    """Whatever any of the forms asks for."""

    text: Text = ""
    secret: bool = False
    is_gain: bool = False
    money: Money | None = None
    price: Money | None = None
    amount: Positive | None = None
    days: Amount = ZERO
    hours: Amount = ZERO
    damage: Damage | None = None
    cures: Ids = ()
    fact: Fact = Fact.FUEL
    fuel: Name = ""
    tank: TankKind | None = None
    name: Name = ""
    origin: Name = ""
    place: Name = ""
    date: Date | None = None
    balance: SignedMoney | None = None
    passengers: Count = 0
    choice: int = 0


class EntryDialog(AskDialog[Draft]):
    title: ClassVar[str]
    icon: ClassVar[str]
    verb: ClassVar[str] = "Add to the log"
    wide: ClassVar[int] = 27

    def __init__(self, parent: QWidget, subject: Subject) -> None:
        self.subject, self._hull = subject, subject.hull
        whose = f": {self._hull.name}" if self._hull else ""
        super().__init__(parent, f"{self.title}{whose}", self.first_draft(), self.wide)

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.hull is not None

    def first_draft(self) -> Draft:
        return Draft()

    @property
    def hull(self) -> Hull:
        assert self._hull
        return self._hull

    @property
    def tank(self) -> int:
        """Gives the tank that the form's amounts are for."""
        return self.hull.rules.picked(0, self.draft.tank) or 0

    @property
    def rule(self) -> FuelRule:
        return self.hull.rules.tanks[self.tank]

    @property
    def campaign(self) -> InCampaign | None:
        return self.subject if isinstance(self.subject, InCampaign) else None

    @property
    def currency(self) -> str:
        return self.campaign.document.value.currency if self.campaign else "$"

    @property
    def places(self) -> list[str]:
        if not self.campaign:
            return []
        state = self.campaign.state
        chart = state.chart(actions.map_of(state, self.campaign.vessel))
        return [place.name for place in chart.place if not place.hidden] if chart else []

    def entry(self, entry: Entry) -> Entry:
        """From one that has only the vessel and the GM's words. Raises ValueError."""
        raise NotImplementedError

    def finish(self) -> None:
        blank, text = Entry(vessel=self._hull.name if self._hull else ""), self.draft.text.strip()
        said = blank.edit(notes=text) if self.draft.secret else blank.edit(text=text)
        self.subject.record(self.entry(said), self.title)


def why(form: Binding[Draft], hint: str) -> FormField:
    return form.text(lambda draft: draft.text, "For the log", hint)


class NoteDialog(EntryDialog):
    title, icon = "Write a note", "notebook-pen"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return True

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.notes(lambda draft: draft.text, "What happens")
        yield form.check(lambda draft: draft.secret, "Keep it from the players")

    def entry(self, entry: Entry) -> Entry:
        needed(self.draft.text.strip(), "the note")
        return entry


class MoneyDialog(EntryDialog):
    title, icon = "Spend or earn money", "coins"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return isinstance(subject, InCampaign)

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.choice(
            lambda draft: draft.is_gain, "The party", [(False, "Spends"), (True, "Earns")]
        )
        yield form.text(lambda draft: draft.money, f"Amount, {self.currency}")
        yield why(form, "such as Docking fees")

    def entry(self, entry: Entry) -> Entry:
        money = needed(self.draft.money or None, "the amount")
        return entry.edit(money=money if self.draft.is_gain else -money)


class FuelDialog(EntryDialog):
    title, icon = "Take on or lose fuel", "fuel"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return bool(subject.hull and subject.hull.rules.counted(0))

    def first_draft(self) -> Draft:
        return self._for_tank(Draft(is_gain=True), None)

    def _for_tank(self, draft: Draft, tank: TankKind | None) -> Draft:
        subject, price = self.campaign, None
        if subject and subject.vessel is not None:
            price = actions.fuel_price(subject.state, subject.vessel, tank)
        return draft.edit(tank=tank, price=price, amount=None)

    def _gaining(self, draft: Draft, is_gain: bool) -> Draft:
        """Fuel is lost from one tank, and not from both."""
        needs_tank = not is_gain and draft.tank is None and self.hull.rules.has_two(0)
        draft = self._for_tank(draft, TankKind.DELTA_V) if needs_tank else draft
        return draft.edit(is_gain=is_gain)

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        rules, rule, is_gain = self.hull.rules, self.rule, self.draft.is_gain
        ways = [(True, "Takes on fuel"), (False, "Loses fuel")]
        yield form.choice(lambda draft: draft.is_gain, "The ship", ways, edit=self._gaining)
        fills_both = rules.has_two(0) and self.draft.tank is None
        if rules.has_two(0):
            tanks = list(TANK_NAMES.items())[0 if is_gain else 1 :]
            yield form.choice(lambda draft: draft.tank, "Tank", tanks, edit=self._for_tank)
        if not fills_both:
            hint = "a full tank" if is_gain else ""
            yield form.text(lambda draft: draft.amount, f"Amount, {rule.typed_unit}", hint)
        if is_gain and self.campaign:
            each = f"{self.currency} a {rule.price_unit}{' of jump fuel' if fills_both else ''}"
            yield form.text(lambda draft: draft.price, each, "free")
        yield why(form, "such as Skimmed a gas giant" if is_gain else "such as A tank is holed")
        before, event = self.hull.state.levels, self._fuelled(Entry(vessel=self.hull.name))
        after = state_after(self.hull.state, rules, event).levels
        cost = sum(each.dollars for each in rules.purchases(0, event, before, after))
        price = f", for {in_currency(cost, self.currency)}" if cost else ""
        had, has = rules.reading(0, before), rules.reading(0, after)
        yield remark("result", f"From {had} to {has}{price}.")

    def _fuelled(self, entry: Entry) -> Entry:
        amount, entry = self.draft.amount or ZERO, entry.edit(tank=self.draft.tank)
        if not self.draft.is_gain:
            return entry.edit(add_fuel=-amount)
        return entry.edit(refuel=not amount, add_fuel=amount, price=self.draft.price or ZERO)

    def entry(self, entry: Entry) -> Entry:
        if not self.draft.is_gain:
            needed(self.draft.amount, "how much is lost")
        return self._fuelled(entry)


class DamageDialog(EntryDialog):
    title, icon, wide = "Damage or repair", "wrench", 60

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return bool(subject.hull and (subject.hull.ship or subject.hull.state.conditions))

    def first_draft(self) -> Draft:
        return Draft(damage=self.hull.ship.damage if self.hull.ship else None)

    def body(self) -> QLayout:
        self.sections = {section: Form() for section in SECTIONS}
        systems = scrolling(holding(row(*(column(each, None) for each in self.sections.values()))))
        systems.setMinimumHeight(self.fontMetrics().height() * 15)
        systems.setVisible(self.hull.ship is not None)
        return column((systems, 1), self.form)

    def _mark(self, address: Address, harm: Harm | None) -> None:
        if (ship := self.hull.ship) and self.draft.damage:
            damage = harmed(ship.edit(damage=self.draft.damage), [address], harm).damage
            self.change(lambda draft: draft.edit(damage=damage))

    def _cure(self, key: str, is_cured: bool) -> None:
        others = [each for each in self.draft.cures if each != key]
        self.change(lambda draft: draft.edit(cures=[*others, key] if is_cured else others))

    def refresh(self) -> None:
        super().refresh()
        ship, damage = self.hull.ship, self.draft.damage
        if not (ship and damage):
            return
        states = [(None, "Working"), *named(Harm)]
        parts = [p for stage in evaluate(repaired(ship)).stages() for p in stage.installed.values()]
        for section, form in self.sections.items():
            fields = [heading(section.capitalize())]
            for part in (each for each in parts if each.address.section == section):
                address = part.address
                stage = f"Stage {address.stage + 1} " if address.stage else ""
                name, mark = (
                    f"{stage}[{address.mark}] {part.system.name}",
                    partial(self._mark, address),
                )
                fields.append(choice_field(address.key, name, damage.at(address), states, mark))
            form.show_fields(fields)

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        mended: list[Part] = []
        if self.hull.ship and self.draft.damage:
            whole = typed(evaluate(self.hull.ship).dst_hp.value)
            hull = form.within(lambda draft: draft.damage, self.draft.damage)
            use = "In all, with what it had lost before. One dHP is ten ordinary hit points"
            yield hull.text(lambda damage: damage.dhp_lost, f"dHP lost, of {whole}", tip=use)
            before = self.hull.ship.damage
            if before.worn:
                mend = hull.does(lambda damage, on: damage.edit(worn={} if on else before.worn))
                yield check_field("worn", "Worn armor is made good", not hull.model.worn, mend)
            yield hull.check(lambda damage: damage.wrecked, "The ship is destroyed")
            mended = repairs(self.hull.ship, self.draft.damage)
            skills = "; ".join(
                f"{part.name}, {part.system.repair_skill or 'any skill'}" for part in mended
            )
            yield remark("skills", skills and f"To repair, by rolls of your own: {skills}.")
        for key in sorted(self.hull.state.conditions):
            ends = partial(self._cure, key)
            yield check_field(key, f"{condition_name(key)} ends", key in self.draft.cures, ends)
        yield form.text(lambda draft: draft.days, "Days of repairs", "none").blank_at(0)
        yield form.text(lambda draft: draft.money, f"Repair bill, {self.currency}", "none")
        if bill := sum(part.cost.value for part in mended if not part.intact):
            text = f"Charge what the destroyed systems cost, {in_currency(bill, self.currency)}"
            charge = partial(self.change, lambda draft: draft.edit(money=bill))
            yield button_field("bill", f"{text} (Shipyard's suggestion)", charge)
        yield why(form, "such as Raked by a pirate")

    def entry(self, entry: Entry) -> Entry:
        draft, ship = self.draft, self.hull.ship
        if ship and draft.damage:
            change = damage_between(ship.damage, draft.damage)
            entry = entry.edit(dhp_lost=change.dhp_lost, systems=change.systems)
            entry = entry.edit(worn=change.worn, wrecked=change.wrecked)
        if not (entry.changes_damage or draft.cures):
            raise ValueError("nothing has been damaged or repaired")
        text = entry.text or ("Repairs" if draft.money else "")
        return entry.edit(
            cures=draft.cures, hours=draft.days * 24, money=-(draft.money or ZERO), text=text
        )


class WaitDialog(EntryDialog):
    title, icon = "Wait", "calendar"

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.days, "Days").blank_at(0)
        yield form.text(lambda draft: draft.hours, "Hours").blank_at(0)
        yield why(form, "such as Shore leave")

    def entry(self, entry: Entry) -> Entry:
        hours: Fraction = self.draft.days * 24 + self.draft.hours
        return entry.edit(hours=needed(hours or None, "how long"))


class CorrectionDialog(EntryDialog):
    title, icon = "Set the fuel, place, date or balance", "flag"

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return True

    def _facts(self) -> list[Fact]:
        facts = [Fact.FUEL] if self._hull and self.hull.rules.counted(0) else []
        facts += [Fact.PLACE] if self._hull else []
        if self.campaign:
            facts += [Fact.DATE, Fact.BALANCE] if self._hull else [Fact.BALANCE]
        return facts

    def first_draft(self) -> Draft:
        has_two = self._hull and self.hull.rules.has_two(0)
        return Draft(fact=self._facts()[0], tank=TankKind.DELTA_V if has_two else None)

    def fields(self, form: Binding[Draft]) -> Iterator[FormField]:
        yield form.choice(lambda draft: draft.fact, "Set the", named(self._facts()))
        match self.draft.fact, self.campaign:
            case Fact.FUEL, _:
                if self.draft.tank:
                    tanks = list(TANK_NAMES.items())[1:]
                    yield form.choice(lambda draft: draft.tank, "Tank", tanks)
                now = self.rule.reading(self.hull.state.levels[self.tank])
                yield form.text(lambda draft: draft.fuel, f"Fuel, {self.rule.unit}", f"now {now}")
            case Fact.PLACE, _:
                yield form.text(lambda draft: draft.place, "Place").suggesting(self.places)
                yield remark("ends", "A voyage that is under way ends there.")
            case Fact.DATE, InCampaign(state=state):
                yield form.text(lambda draft: draft.date, "Date", f"now {actions.today_of(state)}")
            case Fact.BALANCE, InCampaign(state=state):
                now = in_currency(state.balance_now, self.currency)
                yield form.text(lambda draft: draft.balance, "Balance", f"now {now}")
        yield why(form, "")

    def entry(self, entry: Entry) -> Entry:
        draft = self.draft
        match draft.fact:
            case Fact.FUEL:
                return entry.with_keys(
                    {"set_fuel": needed(draft.fuel, "the fuel"), "tank": draft.tank}
                )
            case Fact.PLACE:
                return entry.edit(place=needed(draft.place, "the place"))
            case Fact.DATE:
                return entry.edit(date=needed(draft.date, "the date"), sets_date=True)
            case Fact.BALANCE:
                return entry.edit(balance=needed(draft.balance, "the balance"))
