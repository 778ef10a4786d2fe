import tomllib

import pytest

from shipyard.paths import RESOURCES
from shipyard.ships.catalog import read_book
from shipyard.ships.setting import KINDS


@pytest.mark.parametrize("name", ["catalog.toml", "supplements.toml"])
def test_reading_entry_by_entry_gives_what_reading_the_whole_file_does(name):
    book = read_book(name)
    for kind in KINDS:
        book[kind] = {key: tomllib.loads(text) for key, text in book[kind].items()}
    whole = tomllib.loads((RESOURCES / name).read_text("utf-8"))
    assert {key: table for key, table in book.items() if table} == whole
