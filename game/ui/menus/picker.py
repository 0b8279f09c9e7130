"""Choosing a battle: its briefing, its map, and who plays each side."""

import secrets
from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from pygame import Rect

from game.api import new_battle
from game.battle.battle import Battle
from game.content.captains import captain_names
from game.content.scenarios import bundled_scenarios, find_scenario, load_scenario
from game.core.problems import printable
from game.records.recorder import Recorder
from game.table.common import common_picture
from game.table.notes import PERSON, Seating
from game.table.table import Table
from game.ui.board import Design, emblem, portrait
from game.ui.board.minimap import Minimap
from game.ui.box import Box
from game.ui.kit import Kit, flowed
from game.ui.menus.sky import draw_stars
from game.ui.panels.scene import Scene
from game.ui.play.match import begin
from game.ui.referee.opening import referee
from game.ui.screen import Screen
from game.ui.theme import MUTED, TEXT, Theme
from game.ui.widgets import RULE, Scroll, button, card, heading, tick
from game.ui.window import Window

_FIRST = "convoy"


class Picker(Screen):
    def __init__(
        self,
        window: Window,
        scenario: str | Path = _FIRST,
        captains: Mapping[str, str] | None = None,
        seed: int | None = None,
        open_information: bool = False,
    ) -> None:
        """Sides with no entry in `captains` start out as people's. With no seed, the dice are new."""
        super().__init__(window)
        self._seed, self.open_information = seed, open_information
        self._captains = list(dict.fromkeys([PERSON, *captain_names(), *(captains or {}).values()]))
        self._list, self._page = Scroll(), Scroll()
        path, bundled = find_scenario(scenario), bundled_scenarios()
        self._paths = list(dict.fromkeys([*([] if path in bundled.values() else [path]), *bundled.values()]))
        self._choose(path)
        self.players |= captains or {}

    def _choose(self, path: Path) -> None:
        battle = Battle(load_scenario(path))
        self._path, self._scene, self._picture = path, Scene(battle.state.setup), battle.picture()
        # Those who choose sides together must not see what a nebula hides from either.
        self._picture = common_picture(self._scene.setup, self._picture, battle.sides)
        self.players: dict[str, str] = dict.fromkeys(battle.sides, PERSON)
        self._map: tuple[Theme, Minimap] | None = None
        self._page.offset = 0

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        box = kit.whole.centred(1220, min(kit.whole.height - 40, 760))
        foot = box.bottom(44, 12)
        button(kit, foot.left(220, 16), "Back", self.window.close, hotkey="back")
        button(kit, foot.right(220, 16), "Start", self._start, primary=True, hotkey="confirm", size=16)
        tip = "Step the battle, order any unit, edit damage, force rolls and rewind"
        button(kit, foot.right(130, 16), "Referee it", self._referee, tip=tip)
        tip = "Everyone sees everything, so there is no curtain"
        tick(
            kit,
            foot.right(170),
            "Open information",
            self.open_information,
            partial(setattr, self, "open_information"),
            tip=tip,
        )
        shelf = card(kit, box.left(220, 16), margin=12)
        heading(kit, shelf, "Scenarios")
        for path, row in self._list.rows(kit, shelf, self._paths, 38):
            label = printable(path.stem).replace("-", " ").capitalize()
            button(kit, row.top(34), label, partial(self._choose, path), on=path == self._path, size=14)
        with self._page.over(kit, card(kit, box, margin=20)) as page:
            self._overview(kit, page)
            sides = list(self.players)
            for first in range(0, len(sides), 2):
                kit.fill(page.top(1, 12), RULE)
                columns = page.columns(2, 32)
                for side, column in zip(sides[first : first + 2], columns, strict=False):
                    self._side(kit, column, side)
                page.top(max(column.y for column in columns) - page.y)

    def _overview(self, kit: Kit, page: Box) -> None:
        scenario, text = self._scene.scenario, page.inset()
        tall = min(220, page.height * 0.33)
        self._draw_map(kit, text.right(360, 24).top(tall))
        kit.paragraph(text, scenario.title, TEXT, 30, True, 4)
        board = scenario.board
        facts = (
            f"{len(scenario.ships)} units  ·  {scenario.turns} turns  ·  {board.columns} × {board.rows} hexes"
        )
        kit.text(text.top(20, 12), facts, MUTED)
        kit.paragraph(text, flowed(scenario.briefing), TEXT, 15)
        page.top(max(text.y - page.y, tall), 14)

    def _draw_map(self, kit: Kit, box: Box) -> None:
        if self._map is None or self._map[0] is not kit.theme:
            self._map = kit.theme, self._scene.minimap(kit.theme)
        rect = Rect((0, 0), self._map[1].size_within(*kit.rect(box).size))
        rect.topright = kit.rect(box).topright
        self._map[1].draw(kit.surface, rect, self._picture)

    def _side(self, kit: Kit, box: Box, side: str) -> None:
        scene, line = self._scene, box.top(28, 2)
        livery = scene.liveries[side]
        kit.image(line.left(18, 8), emblem(livery, kit.theme.px(18)))
        kit.text(line, scene.title_of(side), livery.ink, 18, True)
        row = box.top(28, 4)
        for player in self._captains:
            label = "A person" if player == PERSON else "Nobody" if player == "none" else f"AI: {player}"
            if (width := kit.width_of(label, 12, True) + 20) > row.width:
                row = box.top(28, 4)
            choose, on = partial(self.players.__setitem__, side, player), self.players[side] == player
            button(kit, row.left(width, 4), label, choose, on=on, name=f"{side} {player}", size=12)
        box.top(6)
        kit.paragraph(box, f"Objective: {scene.aim_of(side)}.", TEXT, 13, True, 4)
        if briefing := scene.scenario.sides[side].briefing:
            kit.paragraph(box, flowed(briefing), MUTED)
        counts, row = (
            Counter(unit.ship_class for unit in scene.roster.units if unit.side == side),
            Box(0, 0, 0, 0),
        )
        for kind, count in counts.items():
            row = row if row.width >= 70 else box.top(84)
            cell = row.left(72)
            kit.image(
                cell.top(52), portrait(Design(kind, scene.scenario.classes[kind]), livery, kit.theme.px(50))
            )
            kit.text(cell.top(14), kind.replace("-", " "), MUTED, 11, align="centre")
            kit.text(cell.top(14), f"× {count}", TEXT, 11, align="centre")

    def _referee(self) -> None:
        captains = {side: player for side, player in self.players.items() if player != PERSON}
        battle = new_battle(self._scene.scenario, self._seed or 0, captains=captains)
        referee(self.window, Recorder(battle, captains))

    def _start(self) -> None:
        seed = secrets.randbelow(10**9) if self._seed is None else self._seed
        seating = Seating(players=dict(self.players), open_information=self.open_information)
        begin(self.window, Table.new(self._scene.scenario, seating, seed))
