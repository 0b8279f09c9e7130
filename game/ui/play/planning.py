"""The private sitting: the fleet, the board, the orders, and the way to commit them."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.core.letters import shortened
from game.records.log import Tone
from game.table import commands
from game.table.digest import digest
from game.table.ledger import ships_of
from game.table.losses import losses
from game.table.sitting import Sitting
from game.ui.board.layout import Hex
from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.odds.live import LiveOdds
from game.ui.panels.banner import draw_banner
from game.ui.panels.log import TONES
from game.ui.panels.pane import Pointer, Shown
from game.ui.panels.sheet import draw_name, draw_sheet
from game.ui.play.breaks import draw_breaks
from game.ui.play.coach import draw_lesson
from game.ui.play.energy import EnergyTable
from game.ui.play.fleet import FleetList
from game.ui.play.jumps import JumpBoard
from game.ui.play.orders import draw_orders
from game.ui.play.plans import Plans
from game.ui.play.shots import Shots
from game.ui.screen import Answer, Dialog, Screen
from game.ui.theme import ACCENT, DANGER, MUTED, TEXT, WARNING
from game.ui.widgets import Scroll, button, card, panel, slider, tabs

if TYPE_CHECKING:
    from game.ui.play.match import Match

_TABS = ("Orders", "Ship", "Log", "Breaks")
_REHEARSING = 0.004
"""Seconds of each frame after which the rehearsal goes no further."""
_MOST_NEWS = 8


class Planning(Screen):
    def __init__(self, match: "Match", sitting: Sitting) -> None:
        super().__init__(match.window)
        self.match, self.scene, self.sitting = match, match.scene, sitting
        self.desk = desk = match.desks[sitting.side]
        opening = ships_of(sitting) if sitting.first and not match.tutorial else desk.selected
        desk.selected = [name for name in opening if name in sitting.units]
        self.tab = "Orders"
        self.ahead = 0
        """How many impulses on the rehearsal slider stands."""
        self.picking: tuple[str, Callable[[str], Iterable[str]]] | None = None
        """A prompt, and what to do with the next unit that is clicked."""
        self.news = self._news()
        desk.drawer = "" if self.news else desk.drawer
        self.shots = Shots(self)
        self.odds = LiveOdds(
            self.window, sitting, match.table.battle.state, match.table.players, match.has_odds
        )
        self._fleet, self._plans = FleetList(self), Plans(self)
        self._drawers: dict[str, EnergyTable | JumpBoard] = {
            "energy": EnergyTable(self),
            "jumps": JumpBoard(self),
        }
        self._scrolls = {tab: Scroll() for tab in _TABS}

    @property
    def focus(self) -> str | None:
        """The selected unit whose path is numbered, and whose shots are previewed."""
        return self.desk.selected[0] if self.desk.selected else None

    def tell(self, objections: Iterable[str]) -> None:
        self.window.say(next(iter(objections), ""))

    def select(self, names: Iterable[str], *, adding: bool | None = None) -> None:
        """With Shift held, adds them, or takes them out if they are all in."""
        desk, names = self.desk, [name for name in names if name in self.sitting.units]
        if pygame.key.get_mods() & pygame.KMOD_SHIFT if adding is None else adding:
            kept = [name for name in desk.selected if name not in names]
            names = kept if len(kept) + len(names) == len(desk.selected) else kept + names
        desk.selected, self.picking = names, None
        desk.inspected = self.focus
        self.tab = "Orders" if self.tab != "Ship" or len(names) != 1 else "Ship"

    def choose(self, unit: str) -> None:
        """A unit has been clicked, on the board or in a list."""
        if self.picking:
            (_, give), self.picking = self.picking, None
            self.tell(give(unit))
        elif unit in self.sitting.units:
            looking_at_enemy = self.desk.inspected not in self.sitting.units
            self.select([unit])
            self.tab = "Orders" if looking_at_enemy else self.tab
        else:
            self.desk.inspected, self.tab = unit, "Ship"

    def update(self, seconds: float) -> None:
        self.desk.pane.update(seconds, self.window.held)
        self.odds.update()
        # A moving camera needs more of the frame.
        until = time.perf_counter() + _REHEARSING * (0.3 if self.desk.pane.moving else 1)
        rehearsal = self.sitting.rehearsal
        while not rehearsal.finished and time.perf_counter() < until:
            rehearsal.advance()

    @property
    def rehearsed(self) -> int:
        """Where the slider stands, as far as the rehearsal has got."""
        return min(self.ahead, len(self.sitting.rehearsal.states) - 1)

    def draw(self, kit: Kit) -> None:
        box, sitting, desk = kit.whole, self.sitting, self.desk
        aim = f"Objective: {self.scene.aim_of(sitting.side, sitting.picture)}"
        draw_banner(
            kit, box, self.scene, sitting.side, sitting.turn, sitting.impulse - 1, aim, self.match.pause
        )
        self._controls(kit, panel(kit, box.bottom(52)).inset(12, 9))
        if drawer := self._drawers.get(desk.drawer):
            drawer.draw(kit, panel(kit, box.bottom(min(drawer.height, box.height * 0.5))).inset(12, 8))
        fleet = panel(kit, box.left(212)).inset(8)
        self.odds.draw_win(kit, fleet)
        self._fleet.draw(kit, fleet)
        self._side_panel(kit, panel(kit, box.right(300)))
        pointer = Pointer(self._click, self._let_go, partial(self.select, adding=False))
        looked_at = desk.inspected if self.tab == "Ship" else self.focus
        desk.pane.draw(
            kit, box, Shown(sitting.picture, sitting.picture), pointer, self._plans.overlays(), looked_at
        )
        with kit.within(box):
            if self.picking:
                inside = card(kit, box.inset(10).top(48).centred(440, 48), ACCENT, 9)
                button(kit, inside.right(80), "Cancel", self._let_go, hotkey="back")
                kit.text(inside.inset(6, 0), self.picking[0], TEXT, 14)
            elif self.news and not desk.drawer:
                self._digest(kit, box.inset(10))
            self.shots.draw_card(kit, box.inset(10))
        if self.match.tutorial:
            draw_lesson(kit, box.inset(10), self, self.match.tutorial)

    def _click(self, unit: str | None, place: Hex | None) -> None:
        self.news = []
        if unit:
            self.choose(unit)
        elif place and self.desk.selected and not self.picking:
            self.tab = "Orders"
            self.tell(commands.add_waypoint(self.sitting, self.desk.selected, place))

    def _let_go(self) -> None:
        if self.picking:
            self.picking = None
        else:
            self.select([], adding=False)

    def _side_panel(self, kit: Kit, box: Box) -> None:
        tabs(kit, box.top(36, 4), _TABS, self.tab, partial(setattr, self, "tab"))
        box, unit = box.inset(12, 4), self.desk.inspected or self.focus
        if self.tab == "Log":
            self.desk.log.draw(kit, box, self.sitting.events)
            return
        with self._scrolls[self.tab].over(kit, box) as content:
            if self.tab == "Orders":
                draw_orders(kit, content, self)
            elif self.tab == "Breaks":
                draw_breaks(kit, content, self)
            elif unit:
                draw_name(kit, content, self.scene, self.sitting.picture, unit)
                self.shots.draw_against(kit, content, unit)
                draw_sheet(kit, content, self.scene, self.sitting.picture, unit)
            else:
                kit.paragraph(content, "Click any unit to see its sheet.", MUTED)

    def _controls(self, kit: Kit, row: Box) -> None:
        sitting, desk = self.sitting, self.desk
        for drawer, label, width in (("energy", "Energy", 84), ("jumps", "Jump board", 104)):
            flip = partial(setattr, desk, "drawer", "" if desk.drawer == drawer else drawer)
            button(kit, row.left(width, 6), label, flip, on=desk.drawer == drawer, hotkey=drawer)
        tip = "Link every ship, run for a legal hex, line up, and leave together"
        button(kit, row.left(100, 18), "Fleet jump", self._fleet_jump, tip=tip)
        button(kit, row.left(64, 4), "Undo", sitting.undo if sitting.can_undo else None, hotkey="undo")
        button(kit, row.left(64, 18), "Redo", sitting.redo if sitting.can_redo else None, hotkey="redo")
        tip = "Give these orders. They cannot be undone after that"
        button(
            kit, row.right(150, 14), "Commit", self._commit, primary=True, tip=tip, hotkey="confirm", size=15
        )
        if over := len(sitting.overspent):
            kit.text(row.right(110, 8), f"{over} overspent", DANGER, 13, True, "right")
        kit.text(row.left(66), "Rehearse", MUTED)
        played, rehearsal = self.rehearsed, sitting.rehearsal
        label = self.scene.moment(rehearsal.start + played).capitalize() if played else "Now"
        kit.text(row.right(140).inset(6, 0), label)
        most = max(len(rehearsal.states) - 1, self.scene.scenario.rules.impulses - sitting.impulse + 1)
        tip = "Where your units will be, if nobody fires and the enemy holds its course"
        slider(kit, row, "Rehearse", played, most, partial(setattr, self, "ahead"), tip)

    def _fleet_jump(self) -> None:
        self.tell(commands.align_and_jump(self.sitting, ships_of(self.sitting) or self.sitting.units))
        self.desk.drawer = "jumps"

    def _commit(self) -> None:
        window, sitting = self.window, self.sitting
        if sitting.overspent:
            self.desk.drawer = "energy"
            name, over = next(iter(sitting.overspent.items()))
            window.say(f"{name} is overspent by {over}. Cut something, or choose a preset.")
            return
        sitting.rehearsal.finish(this_turn_only=True)
        if found := [loss for loss in losses(sitting) if loss.needs_an_answer]:
            answers = [
                Answer("Change the orders"),
                Answer("Commit anyway", partial(self.match.commit, sitting)),
            ]
            lines = [loss.text for loss in found]
            window.open(Dialog(window, "These orders will cost you", lines, answers, WARNING, way_back=0))
        else:
            self.match.commit(sitting)

    def _news(self) -> list[tuple[str, Tone]]:
        sitting, table = self.sitting, self.match.table
        if self.match.tutorial:
            return []
        if sitting.first:
            scenario = self.scene.scenario
            briefing = scenario.sides[sitting.side].briefing or scenario.briefing
            return [(shortened(" ".join(briefing.split()), 600), "fire")] if briefing else []
        stops: list[tuple[str, Tone]] = [
            (stop.text, "setback") for stop in table.stops if stop.side == sitting.side
        ]
        return list(dict.fromkeys(stops + digest(sitting, table.ordered_at.get(sitting.side, 0))))

    def _digest(self, kit: Kit, box: Box) -> None:
        news = self.news[:_MOST_NEWS]
        if len(self.news) > len(news):
            news.append(("The log has the rest.", "routine"))
        height = sum(kit.height_of(text, 336, 12.5) + 5 for text, _ in news) + 47
        inside = card(kit, box.left(360).top(height), margin=12)
        title = inside.top(22, 6)
        button(kit, title.right(22), "×", self.news.clear, name="Dismiss", tip="Dismiss")
        kit.text(title, "Briefing" if self.sitting.first else "Since your last orders", ACCENT, 13, True)
        for text, tone in news:
            kit.paragraph(inside, text, TONES[tone], 12.5, gap=5)
