"""The jump board: when each unit will jump, what is stopping it, and a button that fixes that."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from game.battle.components import Position
from game.battle.mechanics.escape.charging import ChargeRules
from game.battle.mechanics.escape.plotting import PlotRules
from game.core.hexes import FACINGS
from game.hotseat.planning.jump_board import (
    JumpFix,
    JumpForecast,
    PilotOdds,
    apply_fix,
    forecasts,
    units_on_board,
)
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import FAINT, Scroll, bar, button, pips
from game.ui.drawing.colours import DRIVE, GOOD, MUTED, TEXT, WARNING
from game.ui.play.planning.energy_table import ROW, draw_ship_name
from game.ui.play.planning.live_odds import LiveOdds
from game.ui.play.planning.state import PlanningState

_COLUMNS = {
    "Ship": (100, ""),
    "Charge": (96, "Points in the drive, of those that it needs"),
    "Spin-up": (48, "Turns of enough power in a row"),
    "Plot": (98, "Phases done. A linked ship shows its controller's"),
    "Drift": (32, "Whether it drifts this turn"),
    "Faces": (36, "Followers must face as their controller does"),
    "Link": (76, "The controller whose plot it shares"),
    "Leaves": (118, "When it jumps under these orders, if nobody interferes"),
    "Pilot": (38, "The pilot's chance of a good jump. A failure scatters the ship on arrival"),
}
_ESCAPE = {"Escape": (88, "Its chance to get away with the enemy fighting back, and the 95% interval")}
_ROWS_A_FRAME = 12


class JumpBoard:
    def __init__(self, state: PlanningState, odds: LiveOdds) -> None:
        self._state, self._odds, self._scroll = state, odds, Scroll()
        self._names = units_on_board(state.planning)
        self.height = 76 + ROW * len(self._names)
        self._preview: object = None
        self._coming: Iterator[tuple[str, JumpForecast]] = iter(())
        self._known: dict[str, JumpForecast] = {}

    @property
    def _columns(self) -> dict[str, tuple[int, str]]:
        return _COLUMNS | _ESCAPE if self._odds.on else _COLUMNS

    def draw(self, gui: Gui, box: GuiBox) -> None:
        planning, top = self._state.planning, box.top(28, 6)
        if self._preview is not planning.preview:
            self._preview, self._coming, self._known = planning.preview, forecasts(planning), {}
        if planning.preview.finished:
            self._known.update(islice(self._coming, _ROWS_A_FRAME))
        gui.text(top.left(120), "Jump board", TEXT, 16, True)
        gui.text(top, self._summary(), MUTED)
        header = box.top(20, 2)
        for title, (width, tip) in self._columns.items():
            cell = header.left(width, 10)
            gui.text(cell, title, MUTED, 11.5, True)
            gui.tip(cell, tip)
        gui.text(header, "In the way", MUTED, 11.5, True)
        for name, line in self._scroll.rows(gui, box, self._names, ROW):
            self._row(gui, line.inset(0, 2), name)

    def _summary(self) -> str:
        if len(self._known) < len(self._names):
            return "Rehearsing…"
        info = self._state.info
        ships = [one for name, one in self._known.items() if info.figure(name, "is_ship")]
        times = [one.leaves_at for one in ships if one.leaves_at]
        if not times:
            return "No ship leaves under these orders. Fleet jump sends them all."
        return f"{len(times)} of {len(ships)} ships leave by {info.moment(max(times))}, if nobody interferes."

    def _row(self, gui: Gui, line: GuiBox, name: str) -> None:
        state, info, planning = self._state, self._state.info, self._state.planning
        cells = {title: line.left(width, 10) for title, (width, _) in self._columns.items()}
        sheet, link, rules = planning.picture.units[name], planning.orders_of(name).link, info.scenario.rules
        drive, plot = sheet.secrets, planning.picture.units[link or name].secrets
        assert drive
        assert plot
        draw_ship_name(gui, cells["Ship"], state, name, "jump")
        if required := info.figure(name, "charge_required"):
            gui.text(cells["Charge"].right(44), f"{drive.charge}/{required}", TEXT, 12, align="right")
            bar(gui, cells["Charge"].inset(0, 7), drive.charge / required, DRIVE)
            if rules.of(ChargeRules).spin_up_turns:
                pips(
                    gui,
                    cells["Spin-up"].inset(0, 7),
                    drive.spin_up,
                    rules.of(ChargeRules).spin_up_turns,
                    DRIVE,
                )
        if rules.of(PlotRules).plot_phases and drive.eligible:
            pips(
                gui,
                cells["Plot"].inset(0, 5),
                plot.plot,
                plot.plot_length or rules.of(PlotRules).plot_phases,
                TEXT,
            )
        drifts = planning.preview.states[0][Position].drifting[info.roster.row[name], 0]
        gui.text(cells["Drift"], "yes" if drifts else "no", TEXT if drifts else FAINT)
        gui.text(cells["Faces"], FACINGS[sheet.contact.facing])
        gui.text(cells["Link"], link or "–", TEXT if link else FAINT)
        if self._odds.on:
            self._odds.draw_escape(gui, cells["Escape"], name)
        if forecast := self._known.get(name):
            self._forecast(gui, cells, line, name, forecast)

    def _forecast(
        self, gui: Gui, cells: dict[str, GuiBox], rest: GuiBox, name: str, forecast: JumpForecast
    ) -> None:
        info = self._state.info
        if forecast.leaves_at:
            gui.text(cells["Leaves"], info.moment(forecast.leaves_at), GOOD, 12.5)
        elif forecast.ready_at:
            gui.text(
                cells["Leaves"], f"ready {info.moment(forecast.ready_at).partition(',')[0]}", MUTED, 12.5
            )
            gui.tip(cells["Leaves"], f"Its drive could be ready on {info.moment(forecast.ready_at)}")
        if odds := forecast.odds:
            colour = WARNING if odds.disaster else TEXT if forecast.leaves_at else FAINT
            gui.text(cells["Pilot"], f"{odds.pilot:.0%}", colour, 12.5)
            gui.tip(cells["Pilot"], _odds_tip(odds))
        if fix := forecast.fix:
            button(gui, rest.right(128, 8), fix, partial(self._fix, name, fix), name=f"fix {name}", size=12)
        gui.text(rest, forecast.blocker or "nothing", WARNING if forecast.blocker else FAINT, 12.5)

    def _fix(self, name: str, fix: JumpFix) -> None:
        self._state.say(apply_fix(self._state.planning, name, fix))


def _odds_tip(odds: PilotOdds) -> str:
    return f"Cuts engines {odds.cuts_engines:.0%}, good jump {odds.pilot:.0%}, disaster {odds.disaster:.1%}"
