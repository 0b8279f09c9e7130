"""The tutorial's card, and the ring round the control that it speaks of."""

import math
from typing import TYPE_CHECKING

import pygame

from game.table.tutorial import Deed, Tutorial
from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.theme import GOOD, MUTED, PANEL, TEXT, mix
from game.ui.widgets import card

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

_WIDTH = 300


def draw_lesson(kit: Kit, box: Box, screen: "Planning", tutorial: Tutorial) -> None:
    seen: dict[Deed, bool] = {
        "selected": bool(screen.desk.selected),
        "rehearsed": screen.ahead > 0,
        "energy": screen.desk.drawer == "energy",
        "jumps": screen.desk.drawer == "jumps",
    }
    lesson = tutorial.lesson(screen.sitting, [deed for deed, done in seen.items() if done])
    inside = card(kit, box.right(_WIDTH + 28).top(kit.height_of(lesson.text, _WIDTH, 14) + 58), GOOD)
    title = inside.top(22, 8)
    kit.text(title.right(60), f"{tutorial.reached + 1} of {len(tutorial.lessons)}", MUTED, 12, align="right")
    kit.text(title, lesson.title, GOOD, 16, True)
    kit.paragraph(inside, lesson.text, TEXT, 14)
    px, glow = kit.theme.px, mix(PANEL, GOOD, 0.75 + 0.25 * math.sin(kit.now * 5))
    for spot in kit.spots:
        if spot.name and spot.name == lesson.points_at:
            pygame.draw.rect(kit.surface, glow, spot.rect.inflate(px(8), px(8)), px(3), px(8))
