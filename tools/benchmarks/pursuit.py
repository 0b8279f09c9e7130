"""`pursuit sim` as users run it, and how long the campaign's AIs, saves and screens take."""

import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

from game.content.bundled import MAPS
from game.pursuit.ai import ai_order, prepare
from game.pursuit.files.config_files import load_setup
from game.pursuit.files.record import load_campaign
from game.pursuit.files.recorder import CampaignRecorder, resume_campaign
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES
from game.records.recorder import Recorder
from tools import timing
from tools.build_sectors import Marked


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _saves(path: Path) -> Iterator[tuple[str, float, str, float | None]]:
    recording = CampaignRecorder(Campaign(load_setup()), dict.fromkeys(SIDES, "ai"))
    recording.play_ai()
    while recording.campaign.engagement:
        recording.resolve(Recorder(recording.new_battle()))
        recording.play_ai()
    yield (
        "save a whole campaign, median",
        sorted(_ms(lambda: recording.save(path)) for _ in range(9))[4],
        "ms",
        50,
    )
    yield "its record", path.stat().st_size / 1000, "kB", None
    yield "load and resume it", _ms(lambda: resume_campaign(load_campaign(path))), "ms", None


def _largest_sector(folder: Path) -> Path:
    """A lattice of 200 systems, with some routes and some fuel missing."""
    columns, rows = 20, 10
    cells = list(product(range(columns), range(rows)))
    roles = {(0, 0): "start", (5, 5): "lair", cells[-1]: "haven"}
    systems = (
        f"S{x}x{y} {3 * x} {3 * y} red - {'large' if (x + y) % 3 else '-'} {roles.get((x, y), '')}"
        for x, y in cells
    )
    routes = [f"S{x}x{y}-S{x + 1}x{y}" for x, y in cells if x + 1 < columns and (7 * x + 3 * y) % 5]
    routes += [f"S{x}x{y}-S{x}x{y + 1}" for x, y in cells if y + 1 < rows]
    shutil.copytree(MAPS / "tiles", folder / "tiles")
    sector = Marked("lattice", 3 * columns, 3 * rows, days=30, needed=3)
    sector.chart("\n".join(systems), " ".join(routes), "").write(folder / "sectors")
    return folder / "sectors" / "lattice.tmx"


def _thinking(sector: str, size: str) -> Iterator[tuple[str, float, str, float | None]]:
    start = time.perf_counter()
    setup = load_setup(sector)
    yield f"load a sector of {size}", time.perf_counter() - start, "s", None
    for side in SIDES:
        yield f"the {side}'s AI studies it", _ms(partial(prepare, setup, side)) / 1000, "s", None
    orders = []
    for number in range(5):
        campaign = Campaign(setup, 1, number)
        while campaign.asked:
            orders.append(_ms(lambda game=campaign: game.give(ai_order(game))))
    yield "an AI's order, carried out, median", statistics.median(orders), "ms", None
    yield "the slowest", max(orders), "ms", None


def _frame() -> float:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    from game.ui.pursuit.flow import CampaignFlow
    from tools.hands import Hands

    hands, campaign = Hands((1920, 1080)), Campaign(load_setup())
    CampaignFlow(hands.window, CampaignRecorder(campaign, {"fleet": "person", "hunter": "ai"})).go_on()
    hands.settle()
    hands.click("system Cask")
    return sorted(_ms(hands.frame) for _ in range(61))[30]


def measure() -> Iterator[tuple[str, float, str, float | None]]:
    for sector in bundled_sectors():
        cost = timing.hyperspeed("pursuit", "sim", "-n", 1000, "--sector", sector, "--jobs", 2)
        yield f"pursuit sim {sector}, 1,000 campaigns, two cores", cost.seconds, "s", 180
        yield "its largest process", cost.megabytes, "MB", 500
    with tempfile.TemporaryDirectory() as folder:
        yield from _thinking("shroud", "21 systems")
        yield from _thinking(str(_largest_sector(Path(folder))), "200 systems")
        yield from _saves(Path(folder, "campaign.json"))
    yield "a frame of the sector screen at 1920×1080, median", _frame(), "ms", 16
