"""Ctrl+C, edits and dead workers: whatever happens, the rows are those of an untroubled run."""

import multiprocessing
import os
import shutil
import signal
from contextlib import closing

import pytest

from game.core.problems import BadInput
from game.lab import engine_version
from game.lab.chunks import Chunk
from game.lab.rows import RowsFile
from game.lab.workers import Processes
from tests.command import hyperspeed
from tests.lab.race import rows_played, saved, timeless


@pytest.fixture
def sim(tmp_path):
    def run(*flags):
        sweep = "--vary", "ships.Hare.pilot=9,12"
        return hyperspeed("sim", saved(tmp_path), *sweep, "--rows", tmp_path / "rows.csv", "--json", *flags)

    return run


def interrupt_the_third_write(monkeypatch):
    write, calls = RowsFile.write, []

    def interrupted(*arguments):
        write(*arguments)
        calls.append(1)
        if len(calls) == 3:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(RowsFile, "write", interrupted)


@pytest.mark.parametrize("size", [("-n", 1500), ("--precision", 0.025)])
def test_an_interrupted_run_resumes_to_the_same_rows(sim, tmp_path, monkeypatch, size):
    whole, rows = sim(*size).json, (tmp_path / "rows.csv").read_bytes()
    interrupt_the_third_write(monkeypatch)
    stopped = sim(*size, "--chunk", 300, "--jobs", 1)
    done = stopped.json["variants"][0]["battles"]
    assert (stopped.status, stopped.json["finished"]) == (130, False)
    assert 0 < done < 1500
    assert (tmp_path / "rows.csv").read_bytes().splitlines() == rows.splitlines()[: 1 + 2 * done]
    assert timeless(sim(*size, "--resume").json) == timeless(whole)
    assert (tmp_path / "rows.csv").read_bytes() == rows


@pytest.mark.parametrize("findings_kept", [True, False])
def test_a_resumed_report_is_whole(sim, tmp_path, monkeypatch, findings_kept):
    flags = "-n", 400, "--report", tmp_path / "report.html", "--jobs", 1
    sim(*flags)
    files = {name: (tmp_path / name).read_bytes() for name in ("rows.csv", "report.html", "scenario.toml")}
    interrupt_the_third_write(monkeypatch)
    sim(*flags, "--chunk", 100)
    if not findings_kept:
        (tmp_path / "rows.csv.findings.json").unlink()
    play, starts = Chunk.play, []
    monkeypatch.setattr(Chunk, "play", lambda chunk: starts.append(chunk.battles.start) or play(chunk))
    sim(*flags, "--resume")
    assert min(starts) == (300 if findings_kept else 0)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".bak"} == files


def test_rows_cut_off_anywhere_resume(sim, tmp_path):
    sim("-n", 6)
    whole = (tmp_path / "rows.csv").read_bytes()
    for length in [*range(0, len(whole), 67), len(whole) - 1, len(whole)]:
        (tmp_path / "rows.csv").write_bytes(whole[:length])
        assert sim("-n", 6, "--resume").status == 0
        assert (tmp_path / "rows.csv").read_bytes() == whole


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("-n", 60, "--seed", 1), "another run wrote it"),
        (("-n", 60, "--captain", "hound=random"), "another run wrote it"),
        (("-n", 60, "--vary", "turns=1"), "another run wrote it"),
        (("-n", 40), "holds 50 battles already"),
    ],
)
def test_another_runs_rows_are_refused_and_kept(sim, tmp_path, flags, message):
    sim("-n", 50)
    before = (tmp_path / "rows.csv").read_bytes()
    ran = sim(*flags, "--resume")
    assert (ran.status, (tmp_path / "rows.csv").read_bytes()) == (2, before)
    assert message in ran.err


@pytest.fixture
def code(tmp_path, monkeypatch):
    """A copy of the game's code, which stands in for it when it is hashed."""
    copy = shutil.copytree(
        engine_version._GAME, tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(engine_version, "_GAME", copy)
    engine_version.engine_version.cache_clear()
    yield copy
    engine_version.engine_version.cache_clear()


@pytest.mark.parametrize(
    ("file", "old", "new", "status"),
    [
        ("captains/fighting.py", b"import", b"import ", 2),
        ("battle/mechanics/flight/movement.py", b"import", b"import ", 2),
        ("jump/crew/skill.py", b"import", b"import ", 2),
        ("jump/crew/skill.py", b"\n", b"\r\n", 0),
        ("ui/drawing/theme.py", b"import", b"import ", 0),
    ],
)
def test_rows_are_refused_once_the_code_that_played_them_is_edited(sim, code, file, old, new, status):
    sim("-n", 5)
    (code / file).write_bytes((code / file).read_text("utf-8").encode().replace(old, new))
    engine_version.engine_version.cache_clear()
    assert sim("-n", 10, "--resume").status == status


def test_dead_workers_lose_nothing(tmp_path):
    others = set(multiprocessing.active_children())

    def kill_both():
        first, second = set(multiprocessing.active_children()) - others
        first.kill()
        second.kill()

    assert rows_played(tmp_path, Processes(2), kill_both) == rows_played(tmp_path, Processes(1))
    assert set(multiprocessing.active_children()) == others


class Fatal:
    """A chunk that ends the worker that receives it."""

    battles = range(5, 10)

    def __reduce__(self):
        return os._exit, (1,)


def test_a_chunk_that_kills_every_worker_is_given_up():
    with closing(Processes(2)) as workers, pytest.raises(BadInput, match="keep dying on battles 5 to 9"):
        list(workers.play([Fatal()] * workers.scale_to(2)))
