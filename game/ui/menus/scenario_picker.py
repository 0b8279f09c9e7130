"""Choosing a battle: its briefing, its map, and who plays each side."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path

from pygame import Rect

from game.api import new_battle
from game.battle.battle import Battle
from game.content.captains import captain_names
from game.content.scenarios import bundled_scenarios, find_scenario, load_scenario
from game.hotseat.common_knowledge import common_picture
from game.hotseat.game import HotseatGame
from game.hotseat.players import PERSON, HotseatState
from game.records.recorder import Recorder
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.board.emblems import draw_side_title
from game.ui.board.units.sprites import ShipDesign, portrait
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, unwrapped
from game.ui.controls.widgets import RULE, Scroll, button, card, checkbox, heading
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.navigation import play_battle, referee
from game.ui.panels.pages import draw_picker, label_of
from game.ui.panels.scenario_info import ScenarioInfo

_FIRST = "convoy"
_PLAYERS = {PERSON: "A person", "none": "Nobody"}


class ScenarioPicker(Screen):
    def __init__(
        self,
        window: Window,
        scenario: str | Path = _FIRST,
        captains: Mapping[str, str] | None = None,
        seed: int | None = None,
        open_information: bool = False,
    ) -> None:
        """Sides with no entry in `captains` start out as people's. With no seed, the dice are new."""
        self.window = window
        self._seed, self.open_information = seed, open_information
        self._captains = list(dict.fromkeys([PERSON, *captain_names(), *(captains or {}).values()]))
        self._list, self._page = Scroll(), Scroll()
        path, bundled = find_scenario(scenario), bundled_scenarios()
        self._paths = list(dict.fromkeys([*([] if path in bundled.values() else [path]), *bundled.values()]))
        self._choose(path)
        self.players |= captains or {}

    def _choose(self, path: Path) -> None:
        battle = Battle(load_scenario(path))
        self._path, self._info, self._picture = path, ScenarioInfo(battle.state.setup), battle.picture()
        # The players see this together, so it leaves out what a nebula hides from any side.
        self._picture = common_picture(self._info.setup, self._picture, battle.sides)
        self.players: dict[str, str] = dict.fromkeys(battle.sides, PERSON)
        self._minimap = lru_cache(1)(self._info.minimap)
        self._page.offset = 0

    def draw(self, gui: Gui) -> None:
        box, foot = draw_picker(gui, self.window.close, self._start, self._seed)
        tip = "Step the battle, order any unit, edit damage, force rolls and rewind"
        button(gui, foot.right(130, 16), "Referee it", self._referee, tip=tip)
        tip = "Everyone sees everything, so there is no curtain"
        set_open = partial(setattr, self, "open_information")
        checkbox(gui, foot.right(170), "Open information", self.open_information, set_open, tip=tip)
        list_box = card(gui, box.left(220, 16), margin=12)
        heading(gui, list_box, "Scenarios")
        for path, row in self._list.rows(gui, list_box, self._paths, 38):
            button(
                gui, row.top(34), label_of(path), partial(self._choose, path), on=path == self._path, size=14
            )
        with self._page.over(gui, card(gui, box, margin=20)) as page:
            self._overview(gui, page)
            sides = list(self.players)
            for first in range(0, len(sides), 2):
                gui.fill(page.top(1, 12), RULE)
                columns = page.columns(2, 32)
                for side, column in zip(sides[first : first + 2], columns, strict=False):
                    self._side(gui, column, side)
                page.top(max(column.y for column in columns) - page.y)

    def _overview(self, gui: Gui, page: GuiBox) -> None:
        scenario, text = self._info.scenario, page.inset()
        tall = min(220, page.height * 0.33)
        self._draw_map(gui, text.right(360, 24).top(tall))
        gui.paragraph(text, scenario.title, TEXT, 30, True, 4)
        board = scenario.board
        facts = (
            f"{len(scenario.ships)} units  ·  {scenario.turns} turns  ·  {board.columns} × {board.rows} hexes"
        )
        gui.text(text.top(20, 12), facts, MUTED)
        gui.paragraph(text, unwrapped(scenario.briefing), TEXT, 15)
        page.top(max(text.y - page.y, tall), 14)

    def _draw_map(self, gui: Gui, box: GuiBox) -> None:
        minimap = self._minimap(gui.theme)
        rect = Rect((0, 0), minimap.size_within(*gui.rect(box).size))
        rect.topright = gui.rect(box).topright
        minimap.draw(gui.surface, rect, self._picture)

    def _side(self, gui: Gui, box: GuiBox, side: str) -> None:
        info, style = self._info, self._info.styles[side]
        draw_side_title(gui, box.top(28, 2), style, info.title_of(side))
        labels = {player: _PLAYERS.get(player, f"AI: {player}") for player in self._captains}
        widths = (gui.width_of(label, 12, True) + 20 for label in labels.values())
        for (player, label), cell in zip(labels.items(), box.wrapping(widths, 4, 28, 4), strict=True):
            choose, on = partial(self.players.__setitem__, side, player), self.players[side] == player
            button(gui, cell, label, choose, on=on, name=f"{side} {player}", size=12)
        box.top(6)
        gui.paragraph(box, f"Objective: {info.objective_of(side)}.", TEXT, 13, True, 4)
        if briefing := info.scenario.sides[side].briefing:
            gui.paragraph(box, unwrapped(briefing), MUTED)
        counts = Counter(unit.ship_class for unit in info.roster.units if unit.side == side)
        for (kind, count), cell in zip(
            counts.items(), box.wrapping([72] * len(counts), 0, 84, 0), strict=True
        ):
            gui.image(
                cell.top(52), portrait(ShipDesign(kind, info.scenario.classes[kind]), style, gui.theme.px(50))
            )
            gui.text(cell.top(14), kind.replace("-", " "), MUTED, 11, align="centre")
            gui.text(cell.top(14), f"× {count}", TEXT, 11, align="centre")

    def _referee(self) -> None:
        captains = {side: player for side, player in self.players.items() if player != PERSON}
        battle = new_battle(self._info.scenario, self._seed or 0, captains=captains)
        referee(self.window, Recorder(battle, captains))

    def _start(self, seed: int) -> None:
        hotseat_state = HotseatState(players=dict(self.players), open_information=self.open_information)
        play_battle(self.window, HotseatGame.new(self._info.scenario, hotseat_state, seed))
