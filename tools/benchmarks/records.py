"""How long saving, loading, seeking, resuming and rewinding take."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from game.api import new_battle
from game.records.record import BATTLE, load_record
from game.records.recorder import Recorder
from game.records.resuming import resume


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _measure(name: str, folder: Path) -> Iterator[tuple[str, float, str, float | None]]:
    battle = new_battle(name)
    recorder, path, encoding = Recorder(battle), folder / "autosave.json", []
    while not battle.over:
        battle.step()
        encoding.append(_ms(recorder.keep_up))
    yield f"{name}: record an impulse, slowest", max(encoding), "ms", 16
    saving = sorted(_ms(lambda: BATTLE.overwrite(path, recorder.body())) for _ in range(9))
    yield f"{name}: autosave the whole battle, median", saving[4], "ms", 16
    yield f"{name}: record", path.stat().st_size / 1000, "kB", None
    yield f"{name}: load", _ms(partial(load_record, path)), "ms", None
    record = load_record(path)
    times = range(record.film.first, record.film.last + 1)
    seeks = (_ms(partial(record.film.picture, at, battle.sides[0])) for at in times)
    yield f"{name}: seek, slowest", max(seeks), "ms", 250
    yield f"{name}: resume at the end", _ms(partial(resume, record)), "ms", None
    rewinds = (_ms(partial(recorder.rewound, at)) for at in times[-9:])
    yield f"{name}: rewind, slowest", max(rewinds), "ms", 250


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for name in ("convoy", "exodus"):
        with tempfile.TemporaryDirectory() as folder:
            yield from _measure(name, Path(folder))
