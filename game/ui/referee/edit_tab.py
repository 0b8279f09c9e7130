"""The Edit tab: a unit's damage, and its next rolls."""

from collections.abc import Callable
from functools import partial

from game.battle.declaring.reasons import rulebook_order
from game.battle.declaring.rolls import ROLLS
from game.battle.starting.scenario_checks import ScenarioChecker
from game.battle.views.picture import Sheet
from game.core.words import spoken
from game.definitions.classes import Box as Part
from game.definitions.scenario import Edit
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import button, heading, stepper
from game.ui.drawing.colours import ACCENT, MUTED, TEXT, health_colour
from game.ui.panels.scenario_info import ScenarioInfo

_ROW = 24
_MOST_DICE = 6
"""For a roll whose number of dice is decided by earlier ones."""


class EditTab:
    def __init__(self, info: ScenarioInfo, edit: Callable[..., object]) -> None:
        """`edit` takes a unit's name and the keys of an `Edit`."""
        self._info, self._edit = info, edit
        self.roll, self.total = "pilot", 10
        anyone = info.roster.names[0]
        check = ScenarioChecker(info.scenario)
        by_rule = sorted(ROLLS, key=lambda name: rulebook_order(ROLLS[name].rule))
        forcing = {name: Edit(ship=anyone, force={name: _totals(name)[0]}) for name in by_rule}
        self._rolls = [name for name, edit in forcing.items() if not any(check.edit(edit))]

    def draw(self, gui: Gui, box: GuiBox, unit: str, sheet: Sheet, forced: dict[str, int]) -> None:
        """`sheet` is the referee's."""
        made = self._info.class_of(unit)
        assert sheet.damage
        heading(gui, box, "Damage", "Crippled" if sheet.damage.crippled else "")
        if made.kind == "craft":
            left = sheet.damage.hit_points
            _counter(
                gui, box, "Hit points", left, made.hit_points, lambda to: self._edit(unit, damage=left - to)
            )
        for part, left, whole in zip(Part, sheet.damage.boxes, made.boxes, strict=False):
            if whole:
                label = spoken(part.key).capitalize()
                _counter(gui, box, label, left, whole, partial(self._set_boxes, unit, part, left))
        self._force(gui, box, unit, forced)

    def _set_boxes(self, unit: str, part: Part, left: int, to: int) -> None:
        self._edit(unit, **{"destroy" if to < left else "restore": {part.key: abs(to - left)}})

    def _force(self, gui: Gui, box: GuiBox, unit: str, forced: dict[str, int]) -> None:
        heading(gui, box, "Force its next roll")
        row, (low, high) = box.top(26, 6), _totals(self.roll)
        force = partial(self._edit, unit, force={self.roll: self.total})
        button(gui, row.right(64, 6), "Force", force, size=12)
        stepper(gui, row.right(84, 6), "Total", self.total, (low, high), partial(setattr, self, "total"))
        gui.text(row, f"{spoken(self.roll).capitalize()} to", TEXT, 12.5)
        for name, total in forced.items():
            gui.text(box.top(18, 2), f"Its next {spoken(name)} roll will be {total}", ACCENT, 12)
        widths = (gui.width_of(spoken(name), 11, True) + 14 for name in self._rolls)
        for name, cell in zip(self._rolls, box.wrapping(widths, 3, _ROW, 3), strict=True):
            rule, _, dice, sides = ROLLS[name]
            tip = f"{dice}d{sides}, rule {rule}" if dice and sides else f"Rule {rule}"
            choose, on = partial(self._choose, name), name == self.roll
            button(gui, cell, spoken(name), choose, on=on, tip=tip, name=f"Roll {name}", size=11)

    def _choose(self, roll: str) -> None:
        low, high = _totals(roll)
        self.roll, self.total = roll, (low + high) // 2


def _totals(roll: str) -> tuple[int, int]:
    *_, dice, sides = ROLLS[roll]
    return dice or 1, (dice or _MOST_DICE) * (sides or 6)


def _counter(
    gui: Gui, box: GuiBox, label: str, left: int, whole: int, set_to: Callable[[int], object]
) -> None:
    row = box.top(_ROW, 2)
    for word, goal in ("All", whole), ("None", 0):
        action = partial(set_to, goal) if goal != left else None
        button(gui, row.right(42, 3), word, action, name=f"{label} {word}", size=11)
    colour = health_colour(left / whole)
    stepper(gui, row.right(108, 4), label, left, (0, whole), set_to, label=f"{left} / {whole}", colour=colour)
    gui.text(row, label, MUTED, 12)
