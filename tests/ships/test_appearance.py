import pytest
from pydantic import ValidationError

from shipyard.ships.appearance import FAMILY_NAMES, NAMED_COLORS, Appearance, HullFamily


@pytest.mark.parametrize(
    ("typed", "color"),
    [
        ("#AABBCC", "#aabbcc"),
        ("#a3C", "#aa33cc"),
        (" 2E6FC0 ", "#2e6fc0"),
        ("Navy", NAMED_COLORS["navy"]),
        ("", ""),
    ],
)
def test_a_colour_is_read_as_people_type_it(typed, color):
    assert Appearance(hull_color=typed).hull_color == color


@pytest.mark.parametrize("typed", ["#12345", "reddish", "bad", 255, ["red"], "#ggg", "x" * 9999])
def test_what_is_no_colour_is_refused_with_examples(typed):
    with pytest.raises(ValidationError, match=r'is not a colour. Write it like "#2e6fc0".*navy'):
        Appearance(trim_color=typed)


def test_every_family_has_a_name_that_a_file_can_use():
    assert [Appearance(family=name).family for name in FAMILY_NAMES.values()] == list(HullFamily)
