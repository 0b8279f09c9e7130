"""The viewer's seeks and frames, drawing included, at 1920×1080."""

import os
import random
import time
from collections.abc import Iterator

from game.api import new_battle
from game.records.recorder import Recorder


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    from game.ui.navigation import watch
    from tools.hands import Hands

    for name, limit in ("convoy", 16), ("exodus", 33):
        recorder, hands = Recorder(new_battle(name)), Hands((1920, 1080), 1 / 60)
        recorder.battle.play()
        watch(hands.window, recorder.record())
        hands.settle()
        viewer, frames, seeks = hands.screen, [], []
        viewer.speed = 2
        while viewer.running:
            start = time.perf_counter()
            hands.frame()
            frames.append(1000 * (time.perf_counter() - start))
        yield (
            f"{name}: a replay's frame, 99th percentile",
            sorted(frames)[len(frames) * 99 // 100],
            "ms",
            limit,
        )
        for goal in random.Random(0).sample(range(viewer.source.first, viewer.source.last + 1), 40):
            start = time.perf_counter()
            viewer.scrub(goal)
            hands.frame()
            seeks.append(1000 * (time.perf_counter() - start))
        yield f"{name}: seek and draw, slowest", max(seeks), "ms", 250
