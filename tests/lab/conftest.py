import sys

import pytest

from game.content.captains import reload_captains
from tests.lab.own_captain import write_captain


@pytest.fixture
def captains_folder(tmp_path, monkeypatch):
    """The working folder. Call `reload_captains` wherever a user would start the command anew."""
    write_captain(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    reload_captains()
    yield tmp_path
    reload_captains()
