"""The Breaks tab: what a player wants play to stop for."""

from functools import partial

from game.hotseat.planning.session import PlanningSession
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import checkbox, heading, stepper
from game.ui.drawing.colours import MUTED

_ROW = 26
_BREAKS = {
    "missiles": "A missile seeks one of my ships",
    "charging": "An enemy drive is seen charging",
    "jump_at_risk": "One of my jumps is at risk",
    "impossible": "An order cannot be carried out",
    "each_move": "Before each move, to fly by hand",
}


def draw_breaks(gui: Gui, box: GuiBox, planning: PlanningSession, has_secrets: bool) -> None:
    breaks = planning.notes.breaks

    def set_break(key: str, value: object) -> None:
        planning.note(planning.notes.model_copy(update={"breaks": breaks.model_copy(update={key: value})}))

    heading(gui, box, "Stop play when")
    row = box.top(_ROW, 6)
    near = breaks.enemy_within
    set_to, label = partial(set_break, "enemy_within"), "" if near else "never"
    stepper(gui, row.right(104), "Enemy within", near, (0, 60), set_to, label=label)
    gui.text(row, "An enemy comes within")
    for key, label in _BREAKS.items():
        checkbox(gui, box.top(_ROW, 2), label, getattr(breaks, key), partial(set_break, key))
    box.top(10)
    gui.paragraph(box, "Each fires at most once a turn. You can also call a stop yourself.", MUTED, 12)
    if has_secrets:
        secret = "Play stops only for what everyone can see. Secret trouble waits until you next plan."
        gui.paragraph(box, secret, MUTED, 12)
