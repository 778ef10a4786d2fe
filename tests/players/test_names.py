import pytest

from shipyard.players.maps import players_map
from shipyard.players.name_masking import UNCHARTED, masking
from shipyard.stored_document import FileType, Link
from tests.maps.charting import chart

MASK = masking(["Smugglers' Cave", "Étoile", "The Maw", "Ash (0101)", "☠"], ["Étoile Gate", "Ash"])


@pytest.mark.parametrize(
    "typed",
    [
        *("Smugglers Cave", "smuggler’s  cave", "SMUGGLERS-CAVE", "SmugglersCave"),
        *("etoile", "E\u0301toile", "the maw", "Maw", "Ash (0101)", "☠"),
    ],
)
def test_a_hidden_name_is_masked_however_it_is_spelled(typed):
    assert MASK(f"Off to {typed}, at last") == f"Off to {UNCHARTED}, at last"


@pytest.mark.parametrize("text", ["Étoile Gate", "Ash", "The smugglers' cavern", "Mawkish", ""])
def test_other_words_and_known_names_stay(text):
    assert MASK(text) == text


def test_a_map_that_many_places_share_is_copied_once():
    places = {f"P{n}": (n, 0) for n in range(12)}
    atlas = chart(places)
    for _ in range(8):
        atlas = chart(places).edit(inner=dict.fromkeys(places, Link(FileType.MAP, copy=atlas)))
    assert len(list(players_map(atlas).maps())) == 9
