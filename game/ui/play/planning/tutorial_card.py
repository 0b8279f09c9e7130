"""The tutorial's card, and the ring round the control that it speaks of."""

import math

import pygame

from game.hotseat.tutorial import LessonGoal, Tutorial
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import card
from game.ui.drawing.colours import GOOD, MUTED, PANEL, TEXT, mix
from game.ui.play.planning.state import PlanningState

_WIDTH = 300


def draw_lesson(gui: Gui, box: GuiBox, state: PlanningState, tutorial: Tutorial) -> None:
    seen: dict[LessonGoal, bool] = {
        "selected": bool(state.viewer.selected),
        "rehearsed": state.ahead > 0,
        "energy": state.viewer.drawer == "energy",
        "jumps": state.viewer.drawer == "jumps",
    }
    lesson = tutorial.lesson(state.planning, [action for action, done in seen.items() if done])
    inside = card(gui, box.right(_WIDTH + 28).top(gui.height_of(lesson.text, _WIDTH, 14) + 58), GOOD)
    title = inside.top(22, 8)
    gui.text(title.right(60), f"{tutorial.reached + 1} of {len(tutorial.lessons)}", MUTED, 12, align="right")
    gui.text(title, lesson.title, GOOD, 16, True)
    gui.paragraph(inside, lesson.text, TEXT, 14)
    px, glow = gui.theme.px, mix(PANEL, GOOD, 0.75 + 0.25 * math.sin(gui.now * 5))
    for spot in gui.hotspots:
        if spot.name and spot.name == lesson.points_at:
            pygame.draw.rect(gui.surface, glow, spot.rect.inflate(px(8), px(8)), px(3), px(8))
