"""The jump board: each unit's way out, what is in the way, and a button that puts it right."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from game.battle.components import Position
from game.core.hexes import FACINGS
from game.table.jump_board import Fix, Forecast, Odds, apply_fix, flying, forecasts
from game.ui.box import Box
from game.ui.kit import Kit, Spot
from game.ui.play.energy import ROW
from game.ui.theme import ACCENT, DRIVE, GOOD, MUTED, TEXT, WARNING
from game.ui.widgets import FAINT, Scroll, bar, button, pips

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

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
    def __init__(self, screen: "Planning") -> None:
        self._screen, self._scroll = screen, Scroll()
        self._names = flying(screen.sitting)
        self.height = 76 + ROW * len(self._names)
        self._rehearsal: object = None
        self._coming: Iterator[tuple[str, Forecast]] = iter(())
        self._known: dict[str, Forecast] = {}

    @property
    def _columns(self) -> dict[str, tuple[int, str]]:
        return _COLUMNS | _ESCAPE if self._screen.odds.on else _COLUMNS

    def draw(self, kit: Kit, box: Box) -> None:
        sitting, top = self._screen.sitting, box.top(28, 6)
        if self._rehearsal is not sitting.rehearsal:
            self._rehearsal, self._coming, self._known = sitting.rehearsal, forecasts(sitting), {}
        if sitting.rehearsal.finished:
            self._known.update(islice(self._coming, _ROWS_A_FRAME))
        kit.text(top.left(120), "Jump board", TEXT, 16, True)
        kit.text(top, self._summary(), MUTED)
        header = box.top(20, 2)
        for title, (width, tip) in self._columns.items():
            cell = header.left(width, 10)
            kit.text(cell, title, MUTED, 11.5, True)
            kit.tip(cell, tip)
        kit.text(header, "In the way", MUTED, 11.5, True)
        for name, line in self._scroll.rows(kit, box, self._names, ROW):
            self._row(kit, line.inset(0, 2), name)

    def _summary(self) -> str:
        if len(self._known) < len(self._names):
            return "Rehearsing…"
        scene = self._screen.scene
        ships = [one for name, one in self._known.items() if scene.figure(name, "is_ship")]
        times = [one.leaves_at for one in ships if one.leaves_at]
        if not times:
            return "No ship leaves under these orders. Fleet jump sends them all."
        return (
            f"{len(times)} of {len(ships)} ships leave by {scene.moment(max(times))}, if nobody interferes."
        )

    def _row(self, kit: Kit, line: Box, name: str) -> None:
        screen, scene, sitting = self._screen, self._screen.scene, self._screen.sitting
        cells = {title: line.left(width, 10) for title, (width, _) in self._columns.items()}
        sheet, link, rules = sitting.picture.units[name], sitting.orders_of(name).link, scene.scenario.rules
        drive, plot = sheet.secrets, sitting.picture.units[link or name].secrets
        assert drive
        assert plot
        kit.add(Spot(f"jump {name}", kit.rect(cells["Ship"]), partial(screen.choose, name)))
        kit.text(cells["Ship"], name, ACCENT if name in screen.desk.selected else TEXT, 13, True)
        if required := scene.figure(name, "charge_required"):
            kit.text(cells["Charge"].right(44), f"{drive.charge}/{required}", TEXT, 12, align="right")
            bar(kit, cells["Charge"].inset(0, 7), drive.charge / required, DRIVE)
            if rules.spin_up_turns:
                pips(kit, cells["Spin-up"].inset(0, 7), drive.spin_up, rules.spin_up_turns, DRIVE)
        if rules.plot_phases and drive.eligible:
            pips(kit, cells["Plot"].inset(0, 5), plot.plot, plot.plot_length or rules.plot_phases, TEXT)
        drifts = sitting.rehearsal.states[0][Position].drifting[scene.roster.row[name], 0]
        kit.text(cells["Drift"], "yes" if drifts else "no", TEXT if drifts else FAINT)
        kit.text(cells["Faces"], FACINGS[sheet.contact.facing])
        kit.text(cells["Link"], link or "–", TEXT if link else FAINT)
        if screen.odds.on:
            screen.odds.draw_escape(kit, cells["Escape"], name)
        if forecast := self._known.get(name):
            self._forecast(kit, cells, line, name, forecast)

    def _forecast(self, kit: Kit, cells: dict[str, Box], rest: Box, name: str, forecast: Forecast) -> None:
        scene = self._screen.scene
        if forecast.leaves_at:
            kit.text(cells["Leaves"], scene.moment(forecast.leaves_at), GOOD, 12.5)
        elif forecast.ready_at:
            kit.text(
                cells["Leaves"], f"ready {scene.moment(forecast.ready_at).partition(',')[0]}", MUTED, 12.5
            )
            kit.tip(cells["Leaves"], f"Its drive could be ready on {scene.moment(forecast.ready_at)}")
        if odds := forecast.odds:
            colour = WARNING if odds.disaster else TEXT if forecast.leaves_at else FAINT
            kit.text(cells["Pilot"], f"{odds.pilot:.0%}", colour, 12.5)
            kit.tip(cells["Pilot"], _told(odds))
        if fix := forecast.fix:
            button(kit, rest.right(128, 8), fix, partial(self._fix, name, fix), name=f"fix {name}", size=12)
        kit.text(rest, forecast.blocker or "nothing", WARNING if forecast.blocker else FAINT, 12.5)

    def _fix(self, name: str, fix: Fix) -> None:
        self._screen.window.say(apply_fix(self._screen.sitting, name, fix))


def _told(odds: Odds) -> str:
    return f"Cuts engines {odds.cuts_engines:.0%}, good jump {odds.pilot:.0%}, disaster {odds.disaster:.1%}"
