"""What runs on a cluster's worker, which outlives runs and so must not trust what an earlier one loaded."""

import pickle
import threading

from game.core.problems import BadInput
from game.lab.engine_version import engine_version

_LOADED = engine_version()  # Before the rest is imported, as an import that fails leaves some of it loaded.

import game.lab.chunks  # noqa: E402, F401
from game.content.captains import reload_captains  # noqa: E402
from game.lab.workers import result_or_error  # noqa: E402

_one_world = threading.Lock()
"""A dask worker may have many threads, and esper's worlds are globals."""
_run = ""


def check(version: str) -> None:
    if version != _LOADED:
        raise BadInput(f"it runs {_LOADED}")


def play(version: str, run: str, chunk: bytes) -> bytes:
    """The pickled answer to a pickled chunk. It raises only if this is not the client's version."""
    from distributed import get_worker

    global _run
    check(version)
    with _one_world:
        if run != _run:
            reload_captains()
            _run = run
        played = result_or_error(pickle.loads(chunk))
    if isinstance(played, BadInput):
        played = BadInput(*(f"worker {get_worker().address}: {problem}" for problem in played.problems))
    return pickle.dumps(played)
