"""This module works out what a port charges a ship to dock. The rates are Shipyard's own."""

from fractions import Fraction

from shipyard.ports.port_rules import PortGrade
from shipyard.ships.statistics import Stats
from shipyard.units import ZERO


def docking_rate(stats: Stats, grade: PortGrade) -> Fraction:
    """Return what a port of this grade charges for each ton of loaded weight."""
    rates = stats.catalog.tables
    if grade in (PortGrade.A, PortGrade.B):
        return rates.docking_per_ton
    if grade in (PortGrade.C, PortGrade.D):
        return rates.docking_per_ton * rates.small_port_docking
    return ZERO


def docking_fee(stats: Stats, grade: PortGrade) -> int:
    """Return the fee, in whole dollars, for one call at a port of this grade."""
    return round(stats.lwt.value * docking_rate(stats, grade))
