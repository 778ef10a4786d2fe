"""The samples that hold the keys of encounters are read and written as they are."""

from pathlib import Path

import pytest

from shipyard.files.file_type_registry import kind_of
from shipyard.files.save_any_document import bytes_of
from shipyard.stored_document import FileType


@pytest.mark.parametrize("name", ["encounters.campaign", "encounters.map"])
def test_every_key_of_encounters_is_read_and_written(name):
    path = Path(__file__).parent / "3" / name
    assert bytes_of(kind_of(FileType.of(path)).read(path)) == path.read_text("utf-8").encode()
