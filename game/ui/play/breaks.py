"""The Breaks tab: what a player wants play to stop for."""

from functools import partial
from typing import TYPE_CHECKING

from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.theme import MUTED
from game.ui.widgets import heading, stepper, tick

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

_ROW = 26
_BREAKS = {
    "missiles": "A missile seeks one of my ships",
    "charging": "An enemy drive is seen charging",
    "jump_at_risk": "One of my jumps is at risk",
    "impossible": "An order cannot be carried out",
    "each_move": "Before each move, to fly by hand",
}


def draw_breaks(kit: Kit, box: Box, screen: "Planning") -> None:
    sitting = screen.sitting
    wishes = sitting.notes.breaks

    def wish(key: str, value: object) -> None:
        sitting.note(sitting.notes.model_copy(update={"breaks": wishes.model_copy(update={key: value})}))

    heading(kit, box, "Stop play when")
    row = box.top(_ROW, 6)
    near = wishes.enemy_within
    stepper(
        kit,
        row.right(104),
        "Enemy within",
        near,
        (0, 60),
        partial(wish, "enemy_within"),
        label="" if near else "never",
    )
    kit.text(row, "An enemy comes within")
    for key, label in _BREAKS.items():
        tick(kit, box.top(_ROW, 2), label, getattr(wishes, key), partial(wish, key))
    box.top(10)
    kit.paragraph(box, "Each fires at most once a turn. You can also call a stop yourself.", MUTED, 12)
    if screen.match.table.curtained:
        secret = "Play stops only for what everyone can see. Secret trouble waits for your next sitting."
        kit.paragraph(box, secret, MUTED, 12)
