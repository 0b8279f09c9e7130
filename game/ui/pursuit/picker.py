"""Choosing a campaign: its sector, and who plays each side."""

import secrets
from functools import partial
from pathlib import Path

from game.content.files import locate
from game.core.problems import printable
from game.core.words import amount
from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
from game.pursuit.files.record import Player
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, SideName
from game.ui.board import emblem
from game.ui.box import Box
from game.ui.kit import Kit, flowed
from game.ui.menus.sky import draw_stars
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.chase import Chase
from game.ui.pursuit.looks import LIVERY, picture_of
from game.ui.pursuit.panels import aim_of
from game.ui.screen import Busy, Screen
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import RULE, Scroll, button, card, choices, heading
from game.ui.window import Window

_PLAYERS: dict[Player, str] = {"person": "A person", "ai": "The AI"}


class SectorPicker(Screen):
    def __init__(
        self, window: Window, sector: str = FIRST_SECTOR, terms: Path | None = None, seed: int | None = None
    ) -> None:
        """With no seed, the dice are new."""
        super().__init__(window)
        self._terms, self._seed, self._scroll = terms, seed, Scroll()
        self.players: dict[SideName, Player] = {FLEET: "person", HUNTER: "ai"}
        path = locate(sector, bundled_sectors(), Path(), "sector")
        self._paths = list(dict.fromkeys([*bundled_sectors().values(), path]))
        self._choose(path)

    def _choose(self, path: Path) -> None:
        self._setting = load_setup(str(path), self._terms)
        self._path, self._chart = path, SectorChart(self._setting)
        self._views = [Campaign(self._setting).world.view(side) for side in SIDES]

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        box, sector = kit.whole.centred(1220, min(kit.whole.height - 40, 760)), self._setting.sector
        foot = box.bottom(44, 12)
        button(kit, foot.left(220, 16), "Back", self.window.close, hotkey="back")
        button(kit, foot.right(220, 16), "Start", self._start, primary=True, hotkey="confirm", size=16)
        kit.text(foot, "A sector of your own can be dropped on the title screen.", MUTED, 12)
        page = card(kit, box.left(390, 16), margin=18)
        heading(kit, page, "Pursuit: choose a sector")
        names = {path: printable(path.stem).replace("-", " ").capitalize() for path in self._paths}
        choices(kit, page.top(32, 12), names, self._path, self._choose)
        with self._scroll.over(kit, page) as content:
            kit.paragraph(content, sector.title, TEXT, 28, True, 2)
            kit.text(
                content.top(20, 6),
                f"{amount(len(sector.systems), 'system')}  ·  supplies for {amount(sector.days, 'day')}",
                MUTED,
            )
            kit.paragraph(content, flowed(sector.briefing), TEXT, 14, gap=12)
            for place, side in enumerate(SIDES):
                self._side(kit, content, side, place)
        self._chart.draw(kit, card(kit, box, margin=4), self._views)

    def _side(self, kit: Kit, box: Box, side: SideName, place: int) -> None:
        setup = self._setting
        kit.fill(box.top(1, 10), RULE)
        line = box.top(28, 4)
        choices(
            kit,
            line.right(180),
            _PLAYERS,
            self.players[side],
            partial(self.players.__setitem__, side),
            name=side,
        )
        kit.image(line.left(18, 8), emblem(LIVERY[side], kit.theme.px(18)))
        kit.text(line, setup.config.force(side).title, LIVERY[side].ink, 18, True)
        kit.paragraph(box, f"{aim_of(setup, side)}.", TEXT, 13, True)
        row = Box(0, 0, 0, 0)
        for one in (one for one in self._views[place].vessels if one.name in setup.ships):
            row = row if row.width >= 40 else box.top(58)
            cell = row.left(40)
            kit.image(cell, picture_of(setup, one, kit.theme.px(46), 0))
            kit.tip(cell, f"{one.name}, {setup.members[one.name].ship_class}")
        box.top(8)

    def _start(self) -> None:
        seed = secrets.randbelow(10**9) if self._seed is None else self._seed
        chronicle = CampaignRecorder(Campaign(self._setting, seed), self.players)
        self.window.show(
            Busy(self.window, "Charting the sector…", lambda: Chase(self.window, chronicle).go_on())
        )
