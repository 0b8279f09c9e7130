"""The fleet's energy table: a row for each ship, and presets for them all."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.battle.mechanics.allocation import EnergyRules
from game.hotseat.planning.energy_table import PRESETS, EnergyPreset, EnergyRow, energy_rows, preset_plan
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import RULE, Scroll, button, checkbox, choices, stepper
from game.ui.drawing.colours import (
    ACCENT,
    DANGER,
    DRIVE,
    GOOD,
    MUTED,
    PANEL,
    SHIELD,
    TEXT,
    WARNING,
    WHITE,
    mix,
)
from game.ui.play.planning.state import PlanningState

ROW = 27
_COLUMNS = {
    "Ship": (100, "", MUTED),
    "Power": (120, "Each warp or reactor box gives one point. Life support is paid first", MUTED),
    "Speed": (76, "Hexes a turn", ACCENT),
    "Drive": (96, "Points into the hyperdrive. A turn with no payment loses the charge", DRIVE),
    "Drift": (32, "Keep this speed and heading, for the pilot's best odds. Easier to hit", MUTED),
    "Shields": (46, "Shields up", SHIELD),
    "Weapons": (96, "Auto arms all that it can with what is left", DANGER),
    "Reinforce": (96, "Stops damage that gets past the shields. Auto takes what is left", GOOD),
    "Repair": (76, "Mends boxes as the turn opens", WHITE),
}
"""Each one's width, help and colour."""
_USES = (MUTED, DRIVE, ACCENT, SHIELD, DANGER, GOOD, WHITE)


class EnergyTable:
    def __init__(self, state: PlanningState) -> None:
        self._state, self._scroll = state, Scroll()
        self._rows: tuple[object, list[EnergyRow]] = None, []
        self._selected_only = False
        self.height = 76 + ROW * len(state.planning.ships)

    def draw(self, gui: Gui, box: GuiBox) -> None:
        planning, top = self._state.planning, box.top(28, 6)
        if self._rows[0] is not planning.preview:
            self._rows = planning.preview, energy_rows(planning)
        gui.text(top.left(120), "Energy", TEXT, 16, True)
        if planning.allocating:
            for preset in PRESETS:
                cell = top.left(gui.width_of(preset.name) + 28, 4)
                button(gui, cell, preset.name, partial(self._apply, preset), tip=preset.help)
            top.left(12)
            whom = {False: "For all ships", True: "For the selected"}
            choices(gui, top.left(240), whom, self._selected_only, partial(setattr, self, "_selected_only"))
        else:
            gui.text(top, "Power is shared out as a turn opens. This is how it was spent.", MUTED)
        header = box.top(20, 2)
        for title, (width, tip, colour) in _COLUMNS.items():
            cell = header.left(width, 14)
            gui.text(cell, title, colour, 11.5, True, "left" if title in ("Ship", "Power") else "centre")
            gui.tip(cell, tip)
        for row, line in self._scroll.rows(gui, box, self._rows[1], ROW):
            self._row(gui, line, row)

    def _apply(self, preset: EnergyPreset) -> None:
        planning, selected = self._state.planning, self._state.viewer.selected
        if names := [one for one in planning.ships if one in selected or not self._selected_only]:
            self._state.show_objection(planning.change(preset_plan(planning, preset, names)))
        else:
            self._state.say("No ship is selected")

    def _row(self, gui: Gui, line: GuiBox, row: EnergyRow) -> None:
        state, name, paid = self._state, row.name, row.paid
        planning, orders, rules = state.planning, state.planning.orders_of(name), state.info.scenario.rules
        if row.overspent:
            gui.fill(line, mix(PANEL, DANGER, 0.16))
        line = line.inset(0, 2)
        cells = {title.lower(): line.left(width, 14) for title, (width, _, _) in _COLUMNS.items()}

        def setter(key: str) -> Callable[[Any], object] | None:
            return (lambda value: state.order([name], **{key: value})) if planning.allocating else None

        def step(
            column: str, value: int, most: int, set_to: Callable[[int], object] | None, label: str
        ) -> GuiBox:
            return stepper(gui, cells[column], f"{name} {column}", value, (0, most), set_to, label=label)

        by_hand = planning.allocating and not orders.autopilot
        draw_ship_name(gui, cells["ship"], state, name, "energy")
        self._power(gui, cells["power"], row)
        speed = min(orders.speed or 0, row.fastest) if by_hand and not row.drifting else row.speed
        step("speed", speed, row.fastest, None if row.drifting else setter("speed"), "")
        asked = min(orders.hyperdrive or 0, row.drive_takes) if by_hand else paid.hyperdrive
        drive = max(asked, paid.hyperdrive) if orders.jump else asked
        step("drive", drive, row.drive_takes, setter("hyperdrive"), f"auto {drive}" if drive > asked else "")
        for key, on in (("drift", orders.drift or row.drifting), ("shields", orders.shields)):
            checkbox(gui, cells[key], "", bool(on), setter(key), name=f"{name} {key}")
        for key, most in (("weapons", row.weapons_take), ("reinforce", row.power)):
            ordered, set_to = getattr(orders, key), setter(key)
            value = getattr(paid, key) if ordered == "auto" or not by_hand else ordered
            middle = step(key, value, most, set_to, f"auto {value}" if ordered == "auto" else "")
            if set_to and ordered != "auto":
                gui.clickable(f"{name} {key} auto", middle, partial(set_to, "auto"), "Back to auto")
        cost, mend = rules.of(EnergyRules).repair_cost, setter("repair")
        boxes = ((orders.repair or 0) if by_hand else paid.repair) // cost
        set_boxes = (lambda count: mend(count * cost)) if mend else None
        step("repair", boxes, rules.of(EnergyRules).repairs_per_turn, set_boxes, str(boxes * cost))
        note = row.warning or ("In the AI's hands" if orders.autopilot else "")
        colour = DANGER if row.overspent else WARNING if row.warning else MUTED
        gui.text(line, note, colour, 12.5, bool(row.overspent))

    def _power(self, gui: Gui, cell: GuiBox, row: EnergyRow) -> None:
        gui.tip(
            cell, ", ".join(f"{use.replace('_', ' ')} {points}" for use, points in row.paid._asdict().items())
        )
        gui.text(cell.left(24), str(row.power), DANGER if row.overspent else TEXT)
        track = cell.inset(0, 7)
        gui.fill(track, DANGER if row.overspent else RULE)
        point = track.width / max(row.power, sum(row.paid), 1)
        for points, colour in zip(row.paid, _USES, strict=True):
            if points and not row.overspent:
                gui.fill(track.left(points * point - 1, 1), colour)


def draw_ship_name(gui: Gui, cell: GuiBox, state: PlanningState, name: str, table: str) -> None:
    gui.clickable(f"{table} {name}", cell, partial(state.choose, name))
    gui.text(cell, name, ACCENT if name in state.viewer.selected else TEXT, 13, True)
