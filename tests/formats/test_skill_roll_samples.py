"""The keys of skill rolls, in a voyage and in a setting, are read and written as they are."""

import tomllib
from pathlib import Path

import pytest

from shipyard.files.file_type_registry import kind_of
from shipyard.files.toml_writing import to_plain
from shipyard.stored_document import FileType


@pytest.mark.parametrize("name", ["skilled.voyage", "skilled.setting"])
def test_every_key_is_read_and_written(name):
    path = Path(__file__).parent / "3" / name
    assert to_plain(kind_of(FileType.of(path)).read(path)) == tomllib.loads(path.read_text("utf-8"))
