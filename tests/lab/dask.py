"""A dask cluster on this machine, started with the manual's commands."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client

_MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "lab.md").read_text("utf-8")


def _command(kind):
    return re.search(f"^dask {kind} .*", _MANUAL, re.MULTILINE)[0]


def _wait_for(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def dask_cluster(folder):
    with ExitStack() as stack:
        yield _Dask(stack, folder)


class _Dask:
    """Each process imports first from the folder that it is started in."""

    def __init__(self, stack, folder):
        self._stack, self.folder, self.processes = stack, folder, []
        file = folder / "scheduler.json"
        self._start(_command("scheduler").replace("8786", "0"), folder, "--scheduler-file", file)
        _wait_for(lambda: file.exists() and file.stat().st_size)
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def add_worker(self, folder):
        """Its process and its address, once it has joined."""
        before = set(self.client.nthreads())
        command = re.sub(r"tcp://\S+", self.address, _command("worker"))
        flags = "--nworkers", "1", "--nthreads", "2", "--no-nanny", "--local-directory", self.folder
        process = self._start(command, folder, *flags)
        return process, _wait_for(lambda: set(self.client.nthreads()) - before).pop()

    def _start(self, command, folder, *flags):
        words = [sys.executable, "-m", *command.split(), *flags]
        process = self._stack.enter_context(subprocess.Popen(words, cwd=folder, stderr=subprocess.DEVNULL))
        self._stack.callback(process.kill)
        self.processes.append(process)
        return process
