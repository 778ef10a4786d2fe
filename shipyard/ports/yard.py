"""This module prices a yard's work: repairs, refits and ammunition.

The rates are Shipyard's own. They are in the catalog, so a setting can change them.
"""

import math
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure, Term
from shipyard.ports.port_rules import PortGrade
from shipyard.ships.catalog_items import SharedFigures
from shipyard.ships.design import Damage, Design
from shipyard.ships.enums import Harm, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.weapons import Armament
from shipyard.units import ONE, ZERO, first_few, number

GRADES = list(PortGrade)  # the best first
USUAL_CALIBRE = 10  # in centimetres, of the rounds whose weights the catalog gives
MOST_NAMED = 4


class YardWork(Enum):
    """Each kind of work has the poorest grade of port that can do it, and the words for it."""

    HULL = PortGrade.E, "patch the hull"
    REPAIR = PortGrade.D, "repair"
    REPLACE = PortGrade.C, "replace"
    SHELLS = PortGrade.D, "sell shells for"
    MISSILES = PortGrade.C, "sell missiles for"
    REFIT = PortGrade.B, "refit a ship"

    def __init__(self, poorest: PortGrade, verb: str) -> None:
        self.poorest = poorest
        self.verb = verb

    def is_done_at(self, grade: PortGrade) -> bool:
        return GRADES.index(grade) <= GRADES.index(self.poorest)

    def refusal(self, names: Sequence[str] = ()) -> str:
        """Say which port it takes to do this work, on the things that are named."""
        work = f"{self.verb} {first_few(names, MOST_NAMED)}".strip()
        return f"It takes a port of grade {self.poorest.upper()} or better to {work}."


class YardQuote(NamedTuple):
    """A YardQuote is the price and the days of some work, with what the port cannot do."""

    price: Figure
    days: Fraction = ZERO
    cannot: tuple[str, ...] = ()  # whole sentences


class RepairQuote(NamedTuple):
    """A RepairQuote says what a port can mend, for what price and in how many days."""

    price: Figure
    days: Fraction
    cannot: tuple[str, ...]  # whole sentences, for what it has to leave
    mends: tuple[str, ...]  # the name of each thing that it can mend
    left: Damage  # afterwards


class _Repair(NamedTuple):
    """This is one item of a repair bill, with the days that the best yard takes over it."""

    work: YardWork
    name: str
    state: str
    price: Fraction
    days: Fraction
    system: str = ""  # the key of its slot
    armor: str = ""  # likewise, if it is worn armor


def _days_at(days: Fraction, grade: PortGrade, rates: SharedFigures) -> Fraction:
    return Fraction(math.ceil(days * (1 + rates.yard_delay * GRADES.index(grade))))


def _repairs(stats: Stats, damage: Damage) -> Iterator[_Repair]:
    """Yield each item of the bill for mending all of some damage."""
    rates = stats.catalog.tables
    in_slot: dict[Address, list[InstalledSystem]] = {}
    for stage in stats.stages():
        for part in stage.installed.values():
            for address in {part.address, part.address.whole}:
                in_slot.setdefault(address, []).append(part)

    def found(key: str) -> tuple[str, Fraction, Fraction]:
        address = Address.read(key)
        parts = in_slot.get(address, [])
        name = f"{address} {' and '.join(part.system.name for part in parts)}".strip()
        price = sum((part.cost.value for part in parts), ZERO)
        return name, price, sum((part.ddr for part in parts), ZERO)

    for key, harm in damage.systems.items():
        name, price, _ = found(key)
        if harm == Harm.DESTROYED:
            price *= rates.destroyed_repair
            yield _Repair(YardWork.REPLACE, name, harm, price, rates.days_to_fit, system=key)
        else:
            price *= rates.disabled_repair
            yield _Repair(YardWork.REPAIR, name, harm, price, rates.days_to_repair, system=key)
    for key, lost in damage.worn.items():
        name, price, ddr = found(key)
        if damage.at(Address.read(key)) == Harm.DESTROYED:  # new armor comes unworn
            yield _Repair(YardWork.REPLACE, name, "worn", ZERO, ZERO, armor=key)
            continue
        share = min(ONE, lost / ddr) if ddr else ONE
        price *= share * rates.disabled_repair
        yield _Repair(YardWork.REPAIR, name, "worn", price, rates.days_to_repair, armor=key)
    if damage.dhp_lost:
        whole = stats.dst_hp.value
        share = damage.dhp_lost / max(ONE, whole)
        price = share * stats.cost.value * rates.hull_repair
        lost_text = f"{damage.dhp_lost:,} dHP of {number(whole)}"
        yield _Repair(YardWork.HULL, "Hull", lost_text, price, share * rates.days_to_repair_hull)


def _bill(repairs: Sequence[_Repair], grade: PortGrade, rates: SharedFigures) -> YardQuote:
    price = Figure.of(Term(f"{each.name}, {each.state}", round(each.price)) for each in repairs)
    return YardQuote(price, _days_at(sum((each.days for each in repairs), ZERO), grade, rates))


def _refusals(repairs: Sequence[_Repair], grade: PortGrade) -> tuple[str, ...]:
    beyond: dict[YardWork, list[str]] = {}
    for each in repairs:
        if not each.work.is_done_at(grade):
            names = beyond.setdefault(each.work, [])
            if each.work != YardWork.HULL and each.name not in names:
                names.append(each.name)
    return tuple(work.refusal(names) for work, names in beyond.items())


def quote_for_repairs(ship: Design, grade: PortGrade) -> RepairQuote:
    """Quote for as much of a ship's damage as a port of this grade can mend."""
    damage = ship.damage
    if damage.wrecked:
        return RepairQuote(Figure.of([]), ZERO, ("No yard quotes for a wreck.",), (), damage)
    stats = evaluate(ship)
    repairs = list(_repairs(stats, damage))
    done = [each for each in repairs if each.work.is_done_at(grade)]
    undone = [each for each in repairs if not each.work.is_done_at(grade)]
    left = Damage(dhp_lost=0 if YardWork.HULL.is_done_at(grade) else damage.dhp_lost).edit(
        systems={each.system: damage.systems[each.system] for each in undone if each.system},
        worn={each.armor: damage.worn[each.armor] for each in undone if each.armor},
    )
    bill = _bill(done, grade, stats.catalog.tables)
    mends = tuple(dict.fromkeys(each.name for each in done))
    return RepairQuote(bill.price, bill.days, _refusals(repairs, grade), mends, left)


def quote_to_leave(ship: Design, left: Damage, grade: PortGrade) -> YardQuote:
    """Quote for mending a ship until only `left` remains, even where the port could not."""
    had = ship.damage
    mended = Damage(dhp_lost=max(0, had.dhp_lost - left.dhp_lost)).edit(
        systems={key: harm for key, harm in had.systems.items() if _is_mended(key, harm, left)},
        worn={key: lost for key, lost in had.worn.items() if key not in left.worn},
    )
    stats = evaluate(ship)
    repairs = list(_repairs(stats, mended))
    return _bill(repairs, grade, stats.catalog.tables)._replace(cannot=_refusals(repairs, grade))


def _is_mended(key: str, harm: Harm, left: Damage) -> bool:
    return left.at(Address.read(key)) not in (harm, Harm.DESTROYED)


def quote_for_refit(
    old: Design,
    new: Design,
    put_in: Sequence[InstalledSystem],
    taken_out: Sequence[InstalledSystem],
    grade: PortGrade,
) -> YardQuote:
    """Quote for a refit: the new systems less a share of the old, and any other rise in price.

    The yard pays nothing for a destroyed system, and never pays more than it charges.
    """
    stats = evaluate(new)
    rates = stats.catalog.tables
    terms = [Term(f"New {part.system.name}", round(part.cost.value)) for part in put_in]
    dearer = stats.cost.value - evaluate(old).cost.value
    dearer -= sum(part.cost.value for part in put_in) - sum(part.cost.value for part in taken_out)
    terms.append(Term("Other changes", max(0, round(dearer))))
    for part in taken_out:
        harm = old.damage.at(part.address)
        worth = rates.refit_trade_in
        if harm:
            worth *= 0 if harm == Harm.DESTROYED else max(ZERO, 1 - rates.disabled_repair)
        label = f"{number(worth * 100, 2)}% of the old {part.system.name}"
        terms.append(Term(label, -round(part.cost.value * worth)))
    price = Figure.of(terms)
    if price.value < 0:
        price = price.becomes("Trade-in beyond the bill, which is not paid out", 0)
    days = _days_at(rates.days_to_fit * max(1, len(put_in)), grade, rates)
    cannot = () if YardWork.REFIT.is_done_at(grade) else (YardWork.REFIT.refusal(),)
    return YardQuote(price, days, cannot)


def ammunition_work(weapon: Armament) -> YardWork:
    return YardWork.SHELLS if weapon.type.kind == WeaponKind.GUN else YardWork.MISSILES


def round_price(weapon: Armament) -> int:
    """Return the price of one missile or shell.

    Unless the design gives its weight, that is taken to grow as the cube of its calibre.
    """
    rates = weapon.part.frame.catalog.tables
    usual_tons, a_ton = rates.missile_tons, rates.missile_cost_per_ton
    if weapon.type.kind == WeaponKind.GUN:
        usual_tons, a_ton = rates.shell_tons, rates.gun_ammunition_cost_per_ton
    fitted = weapon.weapon
    tons = fitted.tons_per_shot
    if tons is None:
        tons = usual_tons * (weapon.size / USUAL_CALIBRE) ** 3
    warhead = fitted.warhead_price if fitted.warhead else None
    return math.ceil(tons * a_ton + (warhead or 0))
