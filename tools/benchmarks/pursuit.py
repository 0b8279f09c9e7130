"""`pursuit sim` as users run it, and how long the campaign's saves and screens take."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from game.pursuit.files.chronicle import Chronicle, resume_campaign
from game.pursuit.files.loading import load_setting
from game.pursuit.files.records import load_campaign
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.terms import SIDES
from game.records.recorder import Recorder
from tools import timing


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _saves(path: Path) -> Iterator[tuple[str, float, str, float | None]]:
    chronicle = Chronicle(Campaign(load_setting()), dict.fromkeys(SIDES, "ai"))
    chronicle.play_ai()
    while chronicle.campaign.engagement:
        chronicle.resolve(Recorder(chronicle.new_battle()))
        chronicle.play_ai()
    yield (
        "save a whole campaign, median",
        sorted(_ms(lambda: chronicle.save(path)) for _ in range(9))[4],
        "ms",
        50,
    )
    yield "its record", path.stat().st_size / 1000, "kB", None
    yield "load and resume it", _ms(lambda: resume_campaign(load_campaign(path))), "ms", None


def _frame() -> float:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    from game.ui.pursuit.bridge import Bridge
    from game.ui.pursuit.chase import Chase
    from tools.hands import Hands

    hands, campaign = Hands((1920, 1080)), Campaign(load_setting())
    chase = Chase(hands.window, Chronicle(campaign, dict.fromkeys(SIDES, "ai")))
    hands.window.open(Bridge(chase, campaign.view("fleet")))
    hands.settle()
    hands.click("system Cask")
    return sorted(_ms(hands.frame) for _ in range(61))[30]


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for sector in bundled_sectors():
        cost = timing.hyperspeed("pursuit", "sim", "-n", 1000, "--sector", sector, "--jobs", 2)
        yield f"pursuit sim {sector}, 1,000 campaigns, two cores", cost.seconds, "s", 180
        yield "its largest process", cost.megabytes, "MB", 500
    with tempfile.TemporaryDirectory() as folder:
        yield from _saves(Path(folder, "campaign.json"))
    yield "a frame of the sector screen at 1920×1080, median", _frame(), "ms", 16
