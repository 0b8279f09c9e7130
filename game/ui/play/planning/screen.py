"""The screen on which one player plans in private: the fleet, the board, the orders, and Commit."""

import time
from functools import partial

from game.battle.declaring.events import Tone
from game.core.letters import shortened
from game.hotseat.common_knowledge import ShownImpulse
from game.hotseat.game import HotseatGame
from game.hotseat.planning import commands
from game.hotseat.planning.news import news_since
from game.hotseat.planning.session import PlanningSession
from game.hotseat.planning.warnings import draft_warnings
from game.hotseat.tutorial import Tutorial
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.board.ground.layout import Hex
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card, panel, slider, tabs
from game.ui.drawing.colours import ACCENT, DANGER, MUTED, TEXT, WARNING
from game.ui.panels.banner import draw_banner
from game.ui.panels.board_pane import BoardMouse
from game.ui.panels.log import TONES
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.panels.viewer_state import ViewerState
from game.ui.play.planning.breaks_tab import draw_breaks
from game.ui.play.planning.draft_overlays import DraftOverlays
from game.ui.play.planning.energy_table import EnergyTable
from game.ui.play.planning.fleet_list import FleetList
from game.ui.play.planning.jump_board import JumpBoard
from game.ui.play.planning.live_odds import LiveOdds
from game.ui.play.planning.orders_tab import draw_orders
from game.ui.play.planning.shots_panel import ShotsPanel
from game.ui.play.planning.state import PlanningState
from game.ui.play.planning.tutorial_card import draw_lesson

_TABS = ("Orders", "Ship", "Log", "Breaks")
_PREVIEW_SECONDS = 0.004
"""Seconds of each frame that may go to working out the preview."""
_MOST_NEWS = 8


class PlanningScreen(Screen):
    def __init__(
        self,
        window: Window,
        game: HotseatGame,
        viewer: ViewerState,
        planning: PlanningSession,
        commit: Action,
        menu: Action,
        tutorial: Tutorial | None = None,
        has_odds: bool = True,
    ) -> None:
        self.window, self.game, self.tutorial = window, game, tutorial
        self.viewer, self.info = viewer, viewer.info
        self.planning, self._give_orders, self._menu = planning, commit, menu
        opening = planning.ships if planning.first and not tutorial else viewer.selected
        viewer.selected = [name for name in opening if name in planning.units]
        self.state = state = PlanningState(planning, viewer, window.say)
        self.news = self._news()
        viewer.drawer = "" if self.news else viewer.drawer
        self.odds = LiveOdds(window, planning, game.battle.state, game.players, has_odds)
        self._fleet, self._overlays, self.shots = FleetList(state), DraftOverlays(state), ShotsPanel(state)
        self._drawers: dict[str, EnergyTable | JumpBoard] = {
            "energy": EnergyTable(state),
            "jumps": JumpBoard(state, self.odds),
        }
        self._scrolls = {tab: Scroll() for tab in _TABS}

    def update(self, seconds: float) -> None:
        self.viewer.pane.update(seconds, self.window.held)
        self.odds.update()
        # A moving camera needs more of the frame.
        until = time.perf_counter() + _PREVIEW_SECONDS * (0.3 if self.viewer.pane.moving else 1)
        preview = self.planning.preview
        while not preview.finished and time.perf_counter() < until:
            preview.advance()

    def draw(self, gui: Gui) -> None:
        box, planning, viewer = gui.whole, self.planning, self.viewer
        aim = f"Objective: {self.info.objective_of(planning.side, planning.picture)}"
        draw_banner(
            gui, box, self.info, planning.side, (planning.turn, planning.impulse - 1), aim, self._menu
        )
        self._controls(gui, panel(gui, box.bottom(52)).inset(12, 9))
        if drawer := self._drawers.get(viewer.drawer):
            drawer.draw(gui, panel(gui, box.bottom(min(drawer.height, box.height * 0.5))).inset(12, 8))
        fleet = panel(gui, box.left(212)).inset(8)
        self.odds.draw_win(gui, fleet)
        self._fleet.draw(gui, fleet)
        self._side_panel(gui, panel(gui, box.right(300)))
        mouse = BoardMouse(self._click, self._cancel, partial(self.state.select, adding=False))
        looked_at = viewer.inspected if self.state.tab == "Ship" else self.state.focus
        shown = ShownImpulse(planning.picture, planning.picture)
        viewer.pane.draw(gui, box, shown, mouse, self._overlays.overlays(), looked_at)
        with gui.within(box):
            if self.state.picking:
                inside = card(gui, box.inset(10).top(48).centred(440, 48), ACCENT, 9)
                button(gui, inside.right(80), "Cancel", self._cancel, hotkey="back")
                gui.text(inside.inset(6, 0), self.state.picking[0], TEXT, 14)
            elif self.news and not viewer.drawer:
                self._draw_news(gui, box.inset(10))
            self.shots.draw_card(gui, box.inset(10))
        if self.tutorial:
            draw_lesson(gui, box.inset(10), self.state, self.tutorial)

    def _click(self, unit: str | None, place: Hex | None) -> None:
        self.news = []
        if unit:
            self.state.choose(unit)
        elif place and self.viewer.selected and not self.state.picking:
            self.state.tab = "Orders"
            self.state.show_objection(commands.add_waypoint(self.planning, self.viewer.selected, place))

    def _cancel(self) -> None:
        if self.state.picking:
            self.state.picking = None
        else:
            self.state.select([], adding=False)

    def _side_panel(self, gui: Gui, box: GuiBox) -> None:
        tabs(gui, box.top(36, 4), _TABS, self.state.tab, partial(setattr, self.state, "tab"))
        box, unit = box.inset(12, 4), self.viewer.inspected or self.state.focus
        if self.state.tab == "Log":
            self.viewer.log.draw(gui, box, self.planning.events)
            return
        with self._scrolls[self.state.tab].over(gui, box) as content:
            if self.state.tab == "Orders":
                draw_orders(gui, content, self.state)
            elif self.state.tab == "Breaks":
                draw_breaks(gui, content, self.planning, self.game.has_secrets)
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
        played, preview = self.state.impulses_previewed, planning.preview
        label = self.info.moment(preview.start + played).capitalize() if played else "Now"
        gui.text(row.right(140).inset(6, 0), label)
        most = max(len(preview.states) - 1, self.info.scenario.rules.impulses - planning.impulse + 1)
        tip = "Where your units will be, if nobody fires and the enemy holds its course"
        slider(gui, row, "Rehearse", played, most, partial(setattr, self.state, "ahead"), tip)

    def _fleet_jump(self) -> None:
        self.state.show_objection(
            commands.align_and_jump(self.planning, self.planning.ships or self.planning.units)
        )
        self.viewer.drawer = "jumps"

    def _commit(self) -> None:
        window, planning = self.window, self.planning
        if planning.overspent:
            self.viewer.drawer = "energy"
            name, over = next(iter(planning.overspent.items()))
            window.say(f"{name} is overspent by {over}. Cut something, or choose a preset.")
            return
        planning.preview.finish(this_turn_only=True)
        if lines := [warning.text for warning in draft_warnings(planning) if warning.needs_an_answer]:
            answers = {"Change the orders": None, "Commit anyway": self._give_orders}
            window.ask("These orders will cost you", lines, answers, WARNING, way_back=0)
        else:
            self._give_orders()

    def _news(self) -> list[tuple[str, Tone]]:
        planning, game = self.planning, self.game
        if self.tutorial:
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
