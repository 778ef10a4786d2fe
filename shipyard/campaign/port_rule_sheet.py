"""This module holds a campaign's port rules as texts for the GM to edit, and reads them back.

It works on the raw tables, so that rules which cannot be used can still be shown and mended.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import REFUSALS, FrozenMap, Model, explain, folded, slug, unknown, words
from shipyard.campaign.campaign_setting import setting_of
from shipyard.campaign.state import CampaignState
from shipyard.errors import RefusedError
from shipyard.form_fields import listed_in
from shipyard.ports.port_rules import Good, laid_over, port_rules
from shipyard.units import dollars, exact, plain, typed

Table = Mapping[str, object]


class RuleFigure(NamedTuple):
    """A RuleFigure is one number of the port rules, as the GM sees it."""

    key: str  # with a space between the name of a table and a key inside it
    label: str

    @property
    def scale(self) -> int:
        return 100 if self.label.endswith("%") else 1


FIGURE_GROUPS = {
    "Fares": (
        RuleFigure("days_in_port", "Days in port that a fare covers"),
        RuleFigure("usual_load", "Load that covers costs, %"),
        RuleFigure("tons_a_passenger", "Tons that pay as one passenger"),
        RuleFigure("luck", "Luck of a fare, either way, %"),
        RuleFigure("urgent_chance", "Offers that are urgent, %"),
        RuleFigure("urgent_pay", "Urgent work pays, %"),
        RuleFigure("shady_chance", "Offers that are shady, %"),
        RuleFigure("shady_pay", "Shady work pays, %"),
    ),
    "A week's work": (
        RuleFigure("ports_in_reach", "Ports that it goes to"),
        RuleFigure("freight", "Freight to each, of the carrier's holds, %"),
        RuleFigure("passengers", "Passengers to each, of its berths, %"),
    ),
    "The market": (
        RuleFigure("made_price", "Price where made, %"),
        RuleFigure("wanted_price", "Price where wanted, %"),
        RuleFigure("drift", "Drift over the weeks, %"),
        RuleFigure("spread", "The dealer's margin, %"),
        RuleFigure("market_depth", "Size of a market"),
    ),
    "How much haggling improves a price": (
        RuleFigure("haggling critical_success", "Critical success, %"),
        RuleFigure("haggling success", "Success, %"),
        RuleFigure("haggling failure", "Failure, %"),
        RuleFigure("haggling critical_failure", "Critical failure, %"),
    ),
    "Trade at each grade of port": tuple(
        RuleFigure(f"traffic {grade}", f"Port {grade.upper()}, %") for grade in "abcde"
    ),
}
FIGURES = [figure for group in FIGURE_GROUPS.values() for figure in group]


class GoodRow(NamedTuple):
    """A GoodRow is one kind of goods as it is typed. A new one has no key."""

    key: str = ""
    name: str = ""
    price: str = ""
    made_by: str = ""
    wanted_by: str = ""
    is_traded: bool = True


def _table(value: object) -> Table:
    return laid_over({}, value) if isinstance(value, Mapping) else {}


def _as_tables(value: object) -> object:
    """Return a model, and those inside it, as plain tables."""
    if isinstance(value, Model | Mapping):
        return {str(key): _as_tables(each) for key, each in dict(value).items()}
    return value


def _number_text(value: object, scale: int = 1) -> str:
    try:
        return typed(exact(value) * scale)
    except REFUSALS:
        return "" if value is None else str(value)


def _figure_text(table: Table, figure: RuleFigure) -> str:
    value: object = table
    for key in figure.key.split():
        value = _table(value).get(key)
    return _number_text(value, figure.scale)


def _traits_text(value: object) -> str:
    traits = value if isinstance(value, list | tuple) else [value or ""]
    return ", ".join(str(each).replace("_", " ") for each in traits)


def _good_row(key: str, value: object) -> GoodRow:
    good = _table(value)
    return GoodRow(
        key,
        str(good.get("name") or words(key)),
        _number_text(good.get("price")),
        _traits_text(good.get("made_by")),
        _traits_text(good.get("wanted_by")),
        good.get("traded") is not False,
    )


def _with_key(table: Table, path: list[str], value: object) -> dict[str, object]:
    """Return a table with a nested key set. None removes it, and any table that is then empty."""
    key, *rest = path
    if rest:
        value = _with_key(_table(table.get(key)), rest, value) or None
    return {name: each for name, each in {**table, key: value}.items() if each is not None}


class RuleSheet:
    """A RuleSheet has a campaign's figures and goods as texts, which may be changed in place."""

    def __init__(self, state: CampaignState, changes: Table) -> None:
        setting = setting_of(state)
        self._currency = state.campaign.currency
        self._of_setting = setting.ports if setting else FrozenMap()
        self._setup = state.campaign.ports
        self._own = _table(changes)
        self._usual = laid_over(_table(_as_tables(port_rules())), self._of_setting)
        now = laid_over(self._usual, changes)
        self.figures = {figure: _figure_text(now, figure) for figure in FIGURES}
        self.goods = [_good_row(key, good) for key, good in _table(now.get("good")).items()]
        self.traits = [key.replace("_", " ") for key in _table(now.get("trait"))]

    def usual(self, figure: RuleFigure) -> str:
        """Return what a figure is when the campaign does not change it."""
        return _figure_text(self._usual, figure)

    def _figure(self, figure: RuleFigure) -> object:
        text = self.figures[figure].removesuffix("%").strip()
        if text in ("", self.usual(figure)):
            return None
        try:
            return plain(exact(text) / figure.scale)
        except REFUSALS as error:
            raise RefusedError(f"{figure.label}: {explain(error)}.") from None

    def _traits(self, text: str) -> list[str]:
        for trait in listed_in(text):
            if slug(trait) not in map(slug, self.traits):
                raise RefusedError(unknown("trait", trait, self.traits))
        return [slug(trait) for trait in listed_in(text)]

    def _price(self, text: str) -> Fraction:
        try:
            return dollars(text.removeprefix(self._currency))
        except REFUSALS as error:
            raise RefusedError(f"price: {explain(error) if text else 'type one'}") from None

    def _good(self, row: GoodRow) -> Table | None:
        """Return the keys in which a row differs from the usual goods, or None if none does."""
        usual = _table(self._usual.get("good")).get(row.key)
        if usual is None and not (row.name or row.price):
            return None
        if not row.name:
            raise RefusedError("type its name")
        keys = {
            "name": row.name,
            "price": plain(self._price(row.price)),
            "made_by": self._traits(row.made_by),
            "wanted_by": self._traits(row.wanted_by),
            "traded": row.is_traded,
        }
        Good.model_validate(keys)
        if usual is None:
            return keys
        _, *was = _good_row(row.key, usual)
        _, *now = row
        pairs = zip(keys.items(), was, now, strict=True)
        return {key: value for (key, value), old, new in pairs if old != new} or None

    def _goods(self) -> Table:
        changes: dict[str, object] = {}
        keys = {row.key for row in self.goods}
        rows_by_name: dict[str, int] = {}
        for number, row in enumerate(self.goods, 1):
            try:
                good = self._good(row)
                if row.name and rows_by_name.setdefault(folded(row.name), number) != number:
                    raise RefusedError(f"row {rows_by_name[folded(row.name)]} has that name")
            except REFUSALS as error:
                name = f" ({row.name[:40]})" if row.name else ""
                cause = explain(error).rstrip(".")
                raise RefusedError(f"Goods, row {number}{name}: {cause}.") from None
            key = row.key or slug(row.name) or "goods"
            while not row.key and key in keys:
                key += f"_{number}"
            keys.add(key)
            if good:
                changes[key] = good
        return changes

    def changes(self) -> Table:
        """Return the campaign's changes to the rules, or refuse with the row and the cause."""
        changes = self._own
        for figure in FIGURES:
            changes = _with_key(changes, figure.key.split(), self._figure(figure))
        changes = _with_key(changes, ["good"], self._goods() or None)
        try:
            port_rules(self._of_setting, self._setup.edit(rules=changes).rules)
        except REFUSALS as error:
            raise RefusedError(_in_the_gms_words(explain(error))) from None
        return changes


def _in_the_gms_words(refusal: str) -> str:
    """Name the figure that a refusal is about as the sheet does."""
    place, _, cause = refusal.removeprefix("ports ").partition(": ")
    for figure in FIGURES:
        if figure.key == place:
            share = (
                " (where 1 is 100%)" if figure.scale != 1 and any(map(str.isdigit, cause)) else ""
            )
            return f"{figure.label}: {cause.rstrip('.')}{share}."
    return (
        f"These rules cannot be used: {refusal.rstrip('.')}. Press “Put everything back”, "
        "and if that does not mend it, change the [ports] table of the ship's setting."
    )
