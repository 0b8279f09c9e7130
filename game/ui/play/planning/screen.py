"""The private sitting: the fleet, the board, the orders, and the way to commit them."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.core.letters import shortened
from game.hotseat.planning import commands
from game.hotseat.planning.energy_table import ships_of
from game.hotseat.planning.news import news_since
from game.hotseat.planning.session import PlanningSession
from game.hotseat.planning.warnings import draft_warnings
from game.records.log import Tone
from game.ui.app.screen import Dialog, DialogAnswer, Screen
from game.ui.board.ground.layout import Hex
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, button, card, panel, slider, tabs
from game.ui.drawing.theme import ACCENT, DANGER, MUTED, TEXT, WARNING
from game.ui.odds.live import LiveOdds
from game.ui.panels.banner import draw_banner
from game.ui.panels.board_pane import BoardMouse, ShownImpulse
from game.ui.panels.log import TONES
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.play.planning.breaks_tab import draw_breaks
from game.ui.play.planning.draft_overlays import DraftOverlays
from game.ui.play.planning.energy_table import EnergyTable
from game.ui.play.planning.fleet_list import FleetList
from game.ui.play.planning.jump_board import JumpBoard
from game.ui.play.planning.orders_tab import draw_orders
from game.ui.play.planning.shots_panel import ShotsPanel
from game.ui.play.planning.tutorial_card import draw_lesson

if TYPE_CHECKING:
    from game.ui.play.flow import BattleFlow

_TABS = ("Orders", "Ship", "Log", "Breaks")
_PREVIEW_SECONDS = 0.004
"""Seconds of each frame after which the rehearsal goes no further."""
_MOST_NEWS = 8


class PlanningScreen(Screen):
    def __init__(self, flow: "BattleFlow", planning: PlanningSession) -> None:
        super().__init__(flow.window)
        self.flow, self.info, self.planning = flow, flow.info, planning
        self.viewer = viewer = flow.viewers[planning.side]
        opening = ships_of(planning) if planning.first and not flow.tutorial else viewer.selected
        viewer.selected = [name for name in opening if name in planning.units]
        self.tab = "Orders"
        self.ahead = 0
        """How many impulses on the rehearsal slider stands."""
        self.picking: tuple[str, Callable[[str], Iterable[str]]] | None = None
        """A prompt, and what to do with the next unit that is clicked."""
        self.news = self._news()
        viewer.drawer = "" if self.news else viewer.drawer
        self.shots = ShotsPanel(self)
        self.odds = LiveOdds(self.window, planning, flow.game.battle.state, flow.game.players, flow.has_odds)
        self._fleet, self._plans = FleetList(self), DraftOverlays(self)
        self._drawers: dict[str, EnergyTable | JumpBoard] = {
            "energy": EnergyTable(self),
            "jumps": JumpBoard(self),
        }
        self._scrolls = {tab: Scroll() for tab in _TABS}

    @property
    def focus(self) -> str | None:
        """The selected unit whose path is numbered, and whose shots are previewed."""
        return self.viewer.selected[0] if self.viewer.selected else None

    def tell(self, objections: Iterable[str]) -> None:
        self.window.say(next(iter(objections), ""))

    def select(self, names: Iterable[str], *, adding: bool | None = None) -> None:
        """With Shift held, adds them, or takes them out if they are all in."""
        viewer, names = self.viewer, [name for name in names if name in self.planning.units]
        if pygame.key.get_mods() & pygame.KMOD_SHIFT if adding is None else adding:
            kept = [name for name in viewer.selected if name not in names]
            names = kept if len(kept) + len(names) == len(viewer.selected) else kept + names
        viewer.selected, self.picking = names, None
        viewer.inspected = self.focus
        self.tab = "Orders" if self.tab != "Ship" or len(names) != 1 else "Ship"

    def choose(self, unit: str) -> None:
        """A unit has been clicked, on the board or in a list."""
        if self.picking:
            (_, give), self.picking = self.picking, None
            self.tell(give(unit))
        elif unit in self.planning.units:
            looking_at_enemy = self.viewer.inspected not in self.planning.units
            self.select([unit])
            self.tab = "Orders" if looking_at_enemy else self.tab
        else:
            self.viewer.inspected, self.tab = unit, "Ship"

    def update(self, seconds: float) -> None:
        self.viewer.pane.update(seconds, self.window.held)
        self.odds.update()
        # A moving camera needs more of the frame.
        until = time.perf_counter() + _PREVIEW_SECONDS * (0.3 if self.viewer.pane.moving else 1)
        preview = self.planning.preview
        while not preview.finished and time.perf_counter() < until:
            preview.advance()

    @property
    def impulses_previewed(self) -> int:
        """Where the slider stands, as far as the rehearsal has got."""
        return min(self.ahead, len(self.planning.preview.states) - 1)

    def draw(self, gui: Gui) -> None:
        box, planning, viewer = gui.whole, self.planning, self.viewer
        aim = f"Objective: {self.info.aim_of(planning.side, planning.picture)}"
        draw_banner(
            gui, box, self.info, planning.side, planning.turn, planning.impulse - 1, aim, self.flow.pause
        )
        self._controls(gui, panel(gui, box.bottom(52)).inset(12, 9))
        if drawer := self._drawers.get(viewer.drawer):
            drawer.draw(gui, panel(gui, box.bottom(min(drawer.height, box.height * 0.5))).inset(12, 8))
        fleet = panel(gui, box.left(212)).inset(8)
        self.odds.draw_win(gui, fleet)
        self._fleet.draw(gui, fleet)
        self._side_panel(gui, panel(gui, box.right(300)))
        pointer = BoardMouse(self._click, self._let_go, partial(self.select, adding=False))
        looked_at = viewer.inspected if self.tab == "Ship" else self.focus
        viewer.pane.draw(
            gui,
            box,
            ShownImpulse(planning.picture, planning.picture),
            pointer,
            self._plans.overlays(),
            looked_at,
        )
        with gui.within(box):
            if self.picking:
                inside = card(gui, box.inset(10).top(48).centred(440, 48), ACCENT, 9)
                button(gui, inside.right(80), "Cancel", self._let_go, hotkey="back")
                gui.text(inside.inset(6, 0), self.picking[0], TEXT, 14)
            elif self.news and not viewer.drawer:
                self._draw_news(gui, box.inset(10))
            self.shots.draw_card(gui, box.inset(10))
        if self.flow.tutorial:
            draw_lesson(gui, box.inset(10), self, self.flow.tutorial)

    def _click(self, unit: str | None, place: Hex | None) -> None:
        self.news = []
        if unit:
            self.choose(unit)
        elif place and self.viewer.selected and not self.picking:
            self.tab = "Orders"
            self.tell(commands.add_waypoint(self.planning, self.viewer.selected, place))

    def _let_go(self) -> None:
        if self.picking:
            self.picking = None
        else:
            self.select([], adding=False)

    def _side_panel(self, gui: Gui, box: GuiBox) -> None:
        tabs(gui, box.top(36, 4), _TABS, self.tab, partial(setattr, self, "tab"))
        box, unit = box.inset(12, 4), self.viewer.inspected or self.focus
        if self.tab == "Log":
            self.viewer.log.draw(gui, box, self.planning.events)
            return
        with self._scrolls[self.tab].over(gui, box) as content:
            if self.tab == "Orders":
                draw_orders(gui, content, self)
            elif self.tab == "Breaks":
                draw_breaks(gui, content, self)
            elif unit:
                draw_name(gui, content, self.info, self.planning.picture, unit)
                self.shots.draw_against(gui, content, unit)
                draw_sheet(gui, content, self.info, self.planning.picture, unit)
            else:
                gui.paragraph(content, "Click any unit to see its sheet.", MUTED)

    def _controls(self, gui: Gui, row: GuiBox) -> None:
        planning, viewer = self.planning, self.viewer
        for drawer, label, width in (("energy", "Energy", 84), ("jumps", "Jump board", 104)):
            flip = partial(setattr, viewer, "drawer", "" if viewer.drawer == drawer else drawer)
            button(gui, row.left(width, 6), label, flip, on=viewer.drawer == drawer, hotkey=drawer)
        tip = "Link every ship, run for a legal hex, line up, and leave together"
        button(gui, row.left(100, 18), "Fleet jump", self._fleet_jump, tip=tip)
        button(gui, row.left(64, 4), "Undo", planning.undo if planning.can_undo else None, hotkey="undo")
        button(gui, row.left(64, 18), "Redo", planning.redo if planning.can_redo else None, hotkey="redo")
        tip = "Give these orders. They cannot be undone after that"
        button(
            gui, row.right(150, 14), "Commit", self._commit, primary=True, tip=tip, hotkey="confirm", size=15
        )
        if over := len(planning.overspent):
            gui.text(row.right(110, 8), f"{over} overspent", DANGER, 13, True, "right")
        gui.text(row.left(66), "Rehearse", MUTED)
        played, preview = self.impulses_previewed, planning.preview
        label = self.info.moment(preview.start + played).capitalize() if played else "Now"
        gui.text(row.right(140).inset(6, 0), label)
        most = max(len(preview.states) - 1, self.info.scenario.rules.impulses - planning.impulse + 1)
        tip = "Where your units will be, if nobody fires and the enemy holds its course"
        slider(gui, row, "Rehearse", played, most, partial(setattr, self, "ahead"), tip)

    def _fleet_jump(self) -> None:
        self.tell(commands.align_and_jump(self.planning, ships_of(self.planning) or self.planning.units))
        self.viewer.drawer = "jumps"

    def _commit(self) -> None:
        window, planning = self.window, self.planning
        if planning.overspent:
            self.viewer.drawer = "energy"
            name, over = next(iter(planning.overspent.items()))
            window.say(f"{name} is overspent by {over}. Cut something, or choose a preset.")
            return
        planning.preview.finish(this_turn_only=True)
        if found := [loss for loss in draft_warnings(planning) if loss.needs_an_answer]:
            answers = [
                DialogAnswer("Change the orders"),
                DialogAnswer("Commit anyway", partial(self.flow.commit, planning)),
            ]
            lines = [loss.text for loss in found]
            window.open(Dialog(window, "These orders will cost you", lines, answers, WARNING, way_back=0))
        else:
            self.flow.commit(planning)

    def _news(self) -> list[tuple[str, Tone]]:
        planning, game = self.planning, self.flow.game
        if self.flow.tutorial:
            return []
        if planning.first:
            scenario = self.info.scenario
            briefing = scenario.sides[planning.side].briefing or scenario.briefing
            return [(shortened(" ".join(briefing.split()), 600), "fire")] if briefing else []
        stops: list[tuple[str, Tone]] = [
            (stop.text, "setback") for stop in game.stops if stop.side == planning.side
        ]
        return list(dict.fromkeys(stops + news_since(planning, game.ordered_at.get(planning.side, 0))))

    def _draw_news(self, gui: Gui, box: GuiBox) -> None:
        news = self.news[:_MOST_NEWS]
        if len(self.news) > len(news):
            news.append(("The log has the rest.", "routine"))
        height = sum(gui.height_of(text, 336, 12.5) + 5 for text, _ in news) + 47
        inside = card(gui, box.left(360).top(height), margin=12)
        title = inside.top(22, 6)
        button(gui, title.right(22), "×", self.news.clear, name="Dismiss", tip="Dismiss")
        gui.text(title, "Briefing" if self.planning.first else "Since your last orders", ACCENT, 13, True)
        for text, tone in news:
            gui.paragraph(inside, text, TONES[tone], 12.5, gap=5)
