from pathlib import Path

import pytest

from shipyard.errors import InputError
from shipyard.files.file_type_registry import kind_of
from shipyard.files.save_any_document import bytes_of
from shipyard.stored_document import FileType
from shipyard.workspace.campaign_open_save import state_in

SAMPLE = Path(__file__).parent / "3/costs.campaign"


def test_the_running_costs_are_read_and_written_as_they_are():
    assert bytes_of(kind_of(FileType.CAMPAIGN).read(SAMPLE)) == SAMPLE.read_text("utf-8").encode()
    state = state_in(SAMPLE)[0]
    assert (state.balance_now, state.owed, state.next_payday[1]) == (-325_548, 0, 0)


@pytest.mark.parametrize(
    ("was", "typed", "cause"),
    [
        ("through = 2", "through = 1", "later than the one before"),
        ("owed = 21600000", "owed = -1", "owed"),
        ("docking = 40", 'docking = "free"', "docking"),
    ],
)
def test_a_figure_that_cannot_be_used_is_refused(tmp_path, was, typed, cause):
    path = tmp_path / SAMPLE.name
    path.write_text(SAMPLE.read_text("utf-8").replace(was, typed), "utf-8")
    with pytest.raises(InputError, match=cause):
        state_in(path)
