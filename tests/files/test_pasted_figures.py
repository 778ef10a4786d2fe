"""These tests compare a pasted stat line with the rules, in each unit that people write it in."""

import pytest

from shipyard.files.pasted.design_parser import read_pasted
from shipyard.files.pasted.stat_comparison import FigureAgreement, agreement
from shipyard.ships.statistics import evaluate
from tests.files.test_pasted import PARTS_COUNT


@pytest.fixture
def spaceplane():
    """Provide a streamlined 300-ton ship with 3G, 4.23 mps and dDR 0/3/0."""
    return evaluate(read_pasted(PARTS_COUNT).design)


@pytest.mark.parametrize(
    ("key", "given", "expected"),
    [
        ("move", "3G/4.2 mps", FigureAgreement.ROUNDED),
        ("move", "3G/6.8 km/s", FigureAgreement.ROUNDED),  # a mile is 1.609 km
        ("move", "3G/4.2 km/s", FigureAgreement.DIFFERS),
        ("move", "30/7,614", FigureAgreement.SAME),  # 1G is 10 yards a second, and 1 mps is 1,800
        ("move", "3/7,614", FigureAgreement.DIFFERS),
        ("lwt", "300", FigureAgreement.SAME),
        ("lwt", "272 tonnes", FigureAgreement.ROUNDED),  # a ton is 0.907 tonnes
        ("lwt", "331 tonnes", FigureAgreement.DIFFERS),
        ("ddr", "0/3/0", FigureAgreement.SAME),
        ("ddr", "3/0/0", FigureAgreement.DIFFERS),
    ],
)
def test_a_figure_in_other_units(spaceplane, key, given, expected):
    assert agreement(key, given, spaceplane) == expected


def test_a_bare_streamlined_section_has_dr_2_in_ordinary_scale(spaceplane):
    assert agreement("ddr", "2/30/2", spaceplane, ordinary=True) == FigureAgreement.SAME
    assert agreement("ddr", "3/30/3", spaceplane, ordinary=True) == FigureAgreement.DIFFERS
