import pytest

from tests.workspace.desk import Desk, write_files


@pytest.fixture
def desk(tmp_path, home):
    home.mkdir()
    write_files(tmp_path)
    return Desk(tmp_path).opened()
