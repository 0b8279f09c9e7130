import os
import subprocess
import sys
from functools import partial

import pytest

from game.api import new_battle
from game.lab.background_worker import BackgroundWorker
from game.odds.background_admiral import BackgroundAdmiral
from tests.hotseat.games import commit_all
from tests.odds import jobs
from tests.odds.questions import escape, question, wait_until
from tests.tiny import play_to


@pytest.fixture(scope="module")
def worker():
    worker = BackgroundWorker()
    yield worker
    worker.close()


def finished(worker, request):
    wait_until(lambda: request.stage != "working", worker.poll)
    return request


def test_the_worker_gives_the_answers_of_this_process(worker):
    game = escape(turns=1)
    asked = question(game, game.start_planning("blue"))
    assert finished(worker, worker.ask(asked)).answers == list(asked())


def test_a_new_job_ends_the_last_in_the_same_process(worker):
    old = worker.ask(jobs.endless)
    wait_until(lambda: old.answers, worker.poll)
    new = finished(worker, worker.ask(partial(jobs.measure, b"abc")))
    assert (old.stage, new.stage, new.answers) == ("dropped", "done", [3])
    assert old.answers == [worker.process.pid]


def test_long_messages_to_a_worker_that_is_not_reading_hold_nothing_up(worker, tmp_path):
    deaf = worker.ask(partial(jobs.deaf_until, tmp_path / "go"))
    wait_until(lambda: deaf.answers, worker.poll)
    requests = [worker.ask(partial(jobs.measure, bytes(3_000_000 + more))) for more in range(3)]
    (tmp_path / "go").touch()
    assert finished(worker, requests[-1]).answers == [3_000_002]
    assert [(one.stage, one.answers) for one in requests[:-1]] == [("dropped", [])] * 2


def test_a_job_that_raises_fails_and_the_worker_goes_on(worker):
    assert finished(worker, worker.ask(partial(jobs.measure, None))).stage == "failed"
    assert finished(worker, worker.ask(partial(jobs.measure, b"ab"))).answers == [2]


def test_an_admiral_in_the_worker_gives_the_same_orders(worker, monkeypatch):
    here, there = (new_battle("duel", captains={"blue": "none", "red": "admiral"}) for _ in range(2))
    play_to(here, 2, 1)
    admirals = BackgroundAdmiral(there, worker)
    monkeypatch.delattr("game.captains.admiral.Admiral.best_plan")
    while there.state.now < here.state.now:
        wait_until(admirals.ready, worker.poll)
        with admirals.plans_applied():
            there.step()
    assert any(getattr(entry.action.order, "plan", 0) for entry in here.journal)
    assert (there.journal, there.events) == (here.journal, here.events)


def test_a_dead_worker_is_replaced_and_its_job_done_again(worker):
    request = worker.ask(jobs.endless)
    wait_until(lambda: request.answers, worker.poll)
    dead = worker.process
    dead.kill()
    wait_until(lambda: request.answers not in ([], [dead.pid]), worker.poll)
    assert request.answers == [worker.process.pid]


def test_a_job_that_keeps_killing_workers_fails(worker):
    assert finished(worker, worker.ask(jobs.fatal)).stage == "failed"
    assert worker.process is None


def test_with_no_worker_an_admiral_thinks_here(monkeypatch):
    def refuse(_):
        raise OSError("no more processes")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    game = escape(red="admiral", turns=1)
    commit_all(game)
    admirals = BackgroundAdmiral(game.battle, BackgroundWorker())
    assert admirals.ready()
    with admirals.plans_applied():
        game.step()
    assert any(entry.by_captain for entry in game.battle.journal)


def test_a_busy_worker_ends_when_its_window_crashes():
    """The worker shares the window's output, so that closes only once both have gone."""
    crash = "from tests.odds.jobs import crash_while_busy; crash_while_busy()"
    root = os.pathsep.join(sys.path)
    ended = subprocess.run(
        [sys.executable, "-c", crash], capture_output=True, timeout=60, env=os.environ | {"PYTHONPATH": root}
    )
    assert (ended.returncode, ended.stderr) == (9, b"")
