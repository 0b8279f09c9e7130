"""The hash follows everything that a captain of the user's own is made from."""

import importlib
import sys
from contextlib import closing

import pytest

from game.content import own_captains
from game.content.captains import reload_captains
from game.core.problems import BadInput
from game.lab.experiment import Lab
from game.lab.variants import Variant
from game.lab.workers import Processes
from tests.command import hyperspeed
from tests.lab.own_captain import EDITABLE, SIM, edit

pytestmark = pytest.mark.usefixtures("captains_folder")


def variant():
    return Variant.load("duel").with_captains({"blue": "bolter:Bolter"})


@pytest.mark.parametrize("file", [*EDITABLE, "unrelated.py"])
def test_rows_are_refused_once_a_file_of_the_captain_is_edited(captains_folder, file):
    (captains_folder / "unrelated.py").write_text("GO = 1")
    assert hyperspeed(*SIM, "--rows", "rows.csv").status == 0
    edit(captains_folder / file)
    reload_captains()
    ran = hyperspeed(*SIM, "--rows", "rows.csv", "--resume")
    assert (ran.status, "another run wrote it" in ran.err) == ((2, True) if file in EDITABLE else (0, False))


def test_the_hash_is_of_the_code_that_is_loaded(captains_folder):
    before = variant().rules_hash
    edit(captains_folder / "bolter.py")
    assert variant().rules_hash == before
    importlib.reload(sys.modules["bolter"])
    assert variant().rules_hash != before


def test_the_hash_follows_an_installed_library(captains_folder, monkeypatch):
    (library := captains_folder / "site-packages" / "late").mkdir(parents=True)
    (library / "__init__.py").write_text("from .inner import GO")
    monkeypatch.syspath_prepend(library.parent)
    hashes = set()
    for go in (0, 1):
        (library / "inner.py").write_text(f"GO = {go}")
        own_captains._library_digest.cache_clear()
        hashes.add(variant().rules_hash)
    assert len(hashes) == 2


def test_a_worker_that_starts_after_an_edit_refuses_to_play(captains_folder):
    began = variant()
    edit(captains_folder / "late.py")
    with closing(Processes(2)) as workers:
        workers.scale_to(2)
        with pytest.raises(BadInput, match=r"late\.py differs"):
            Lab(workers).scores([began], 0, 4)


def test_a_captains_data_is_never_written_over(captains_folder):
    ran = hyperspeed(*SIM, "--rows", "weights.txt")
    assert (ran.status, "this command reads that file" in ran.err) == (2, True)
    assert (captains_folder / "weights.txt").read_text() == "1"
