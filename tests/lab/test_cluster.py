"""A cluster plays what this machine would, or says why it cannot."""

import os
import platform
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from operator import length_hint
from pathlib import Path

import psutil
import pytest

import game
from game.content.bundled import ASSETS
from game.content.captains import reload_captains
from game.core.problems import BadInput
from game.lab.chunks import Chunk
from game.lab.cluster import client
from game.lab.variants import Variant
from game.lab.workers import AHEAD, Processes
from tests.command import hyperspeed
from tests.lab.dask import dask_cluster
from tests.lab.own_captain import EDITABLE, SIM, edit, write_captain
from tests.lab.race import rows_played, saved, timeless


def without_the_game(folder):
    (folder / "game.py").write_text("raise ModuleNotFoundError(\"No module named 'game'\")")
    return folder


@pytest.fixture
def dask(tmp_path_factory):
    with dask_cluster(without_the_game(tmp_path_factory.mktemp("scheduler"))) as dask:
        yield dask


@pytest.fixture(scope="module")
def far(tmp_path_factory):
    """A cluster whose one worker has its own copy of the game, in its own folder."""
    folder = tmp_path_factory.mktemp("worker")
    shutil.copytree(Path(game.__file__).parent, folder / "game")
    shutil.copytree(ASSETS, folder / "assets")
    with dask_cluster(folder) as dask:
        _, dask.worker = dask.add_worker(folder)
        yield dask


def played(*flags):
    reload_captains()
    return hyperspeed(*SIM, "--json", *flags)


def test_the_manuals_commands_listen_only_on_loopback(far):
    for process in far.processes:
        sockets = psutil.Process(process.pid).net_connections()
        assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("file", EDITABLE)
def test_an_edited_captain_is_refused_until_the_worker_has_it_too(far, captains_folder, file):
    write_captain(far.folder)
    before = played("--cluster", far.address).json
    edit(captains_folder / file)
    refused = played("--cluster", far.address)
    assert refused.status == 2
    assert f"worker {far.worker}: {Path(file).name} differs" in refused.err
    edit(far.folder / file)
    after = played("--cluster", far.address).json
    assert timeless(after) == timeless(played().json)
    assert [run["variants"][0]["sides"]["blue"]["mean_jumped"] for run in (before, after)] == [1, 0]


@pytest.mark.parametrize(
    ("captain", "file"), [("standard", "doctrines/standard.toml"), ("admiral", "admiral.toml")]
)
def test_a_worker_with_other_settings_is_refused_until_they_are_put_back(far, tmp_path, captain, file):
    line = "tournament", saved(tmp_path), "-n", 1, "--captains", f"{captain},none", "--cluster", far.address
    path = far.folder / "assets" / file
    path.write_text(re.sub(r"(?m)^interval = \d+", "interval = 2", path.read_text("utf-8")), "utf-8")
    refused = hyperspeed(*line)
    shutil.copy(ASSETS / file, path)
    assert refused.status == 2
    assert f"the captain '{captain}' differs" in refused.err
    assert hyperspeed(*line).status == 0


def test_a_worker_with_other_code_is_refused(far, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "engine_version", lambda: "0.1.0+edited")
    ran = hyperspeed("sim", saved(tmp_path), "--cluster", far.address)
    assert ran.status == 2
    assert f"worker {far.worker}: it runs {game.__version__}+" in ran.err


def test_a_module_that_only_the_worker_has_is_refused(far, captains_folder):
    write_captain(far.folder)
    for folder in (far.folder, captains_folder):
        (folder / "late.py").write_text("try:\n    from extra import GO\nexcept ImportError:\n    GO = 1")
    (far.folder / "extra.py").write_text("GO = 0")
    assert "extra.py differs" in played("--cluster", far.address).err


def test_a_captains_own_exception_is_shown(far, captains_folder):
    write_captain(far.folder)
    for folder in (far.folder, captains_folder):
        (folder / "late.py").write_text("open('missing.txt')")
    with pytest.raises(RuntimeError, match=r"(?s)late\.py.*FileNotFoundError.*missing\.txt"):
        played("--cluster", far.address)


def test_a_cluster_that_loses_a_worker_gives_a_local_runs_rows(dask, tmp_path):
    first, _ = dask.add_worker(tmp_path)
    dask.add_worker(tmp_path)
    rows = rows_played(tmp_path, client.Cluster(dask.address), first.kill)
    assert first.wait(10) != 0
    assert rows == rows_played(tmp_path, Processes(1))


def test_a_worker_that_joins_late_is_given_its_share_and_checked(dask, tmp_path):
    dask.add_worker(tmp_path)
    race = Variant.load(saved(tmp_path))
    waiting = iter([Chunk(race.scenario, {}, race.fingerprint, 0, range(50), False)] * 100)
    with closing(client.Cluster(dask.address)) as workers:
        results = workers.play(waiting)
        next(results)
        assert length_hint(waiting) == 100 - AHEAD
        _, late = dask.add_worker(dask.folder)
        next(results)
        assert length_hint(waiting) == 100 - 1 - 2 * AHEAD
        with pytest.raises(BadInput, match=f"worker {late}: No module named 'game'"):
            list(results)


def test_a_scheduler_that_dies_is_named(dask, tmp_path, monkeypatch):
    dask.add_worker(tmp_path)
    dask.client.close()
    monkeypatch.setattr(client, "CONNECT_SECONDS", 1)
    with pytest.raises(BadInput, match="the scheduler has gone"):
        rows_played(tmp_path, client.Cluster(dask.address), dask.processes[0].kill)


def test_an_unreachable_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = hyperspeed("sim", saved(tmp_path), "--cluster", address)
    assert ran.status == 2
    assert f"--cluster {address}: no scheduler answered" in ran.err


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="The setting is glibc's.")
def test_a_worker_under_a_nanny_reuses_freed_memory():
    program = """
import resource
from game.lab.batch import keep_freed_memory

for prepare in (int, keep_freed_memory):
    prepare()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(100):
        bytearray(1_000_000)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""
    nannys = os.environ | {"MALLOC_TRIM_THRESHOLD_": "65536"}
    before, after = map(int, subprocess.check_output([sys.executable, "-c", program], env=nannys).split())
    assert after * 10 < before
