"""Controls. Each draws itself and tells the `Gui` what it does. One with no action is greyed out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pygame import Vector2

from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui, Hotspot
from game.ui.controls.hotkeys import key_label
from game.ui.drawing.colours import ACCENT, LINE, MUTED, PANEL, RAISED, SPACE, TEXT, WHITE, Colour, mix

T = TypeVar("T")

FAINT = mix(PANEL, MUTED, 0.5)
CHOSEN = mix(RAISED, LINE, 0.55)
RULE = mix(PANEL, LINE, 0.55)


def button(
    gui: Gui,
    box: GuiBox,
    label: str,
    action: Action | None,
    *,
    on: bool = False,
    primary: bool = False,
    tip: str = "",
    hotkey: str = "",
    name: str = "",
    size: float = 13,
    repeats: bool = False,
) -> None:
    """`name` tells it from others with the same label."""
    if hotkey and action:
        gui.hotkeys[hotkey] = action
    if key := gui.keys.get(hotkey):
        tip = f"{tip or label} ({key_label(key)})"
    hovered = gui.add(Hotspot(name or label, gui.rect(box), action, tip, repeats=repeats))
    face, edge, ink = (
        (ACCENT, ACCENT, SPACE) if primary else (CHOSEN, ACCENT, ACCENT) if on else (RAISED, LINE, TEXT)
    )
    if action is None:
        face, edge, ink = PANEL, MUTED if on else RULE, FAINT
    elif hovered:
        face = mix(face, WHITE, 0.3 if primary else 0.1)
    gui.plate(box, face, edge)
    gui.text(box.inset(2, 0), label, ink, size, primary or on, "centre")


def choices(
    gui: Gui,
    box: GuiBox,
    options: Mapping[T, str],
    chosen: object,
    choose: Callable[[T], object] | None,
    *,
    tips: Mapping[T, str] | None = None,
    name: str = "",
) -> None:
    """A row of buttons of which one is on."""
    for (value, label), cell in zip(options.items(), box.columns(len(options), 3), strict=True):
        action, tip = choose and partial(choose, value), (tips or {}).get(value, "")
        button(gui, cell, label, action, on=value == chosen, tip=tip, name=f"{name} {label}".strip(), size=12)


def tabs(gui: Gui, box: GuiBox, labels: Sequence[str], chosen: str, choose: Callable[[str], object]) -> None:
    gui.fill(box.inset().bottom(1), RULE)
    for label, cell in zip(labels, box.columns(len(labels), 0), strict=True):
        hovered = gui.clickable(f"tab {label}", cell, partial(choose, label))
        gui.text(cell, label, TEXT if hovered or label == chosen else MUTED, 13, label == chosen, "centre")
        if label == chosen:
            gui.fill(cell.inset(8, 0).bottom(2), ACCENT)


def checkbox(
    gui: Gui,
    box: GuiBox,
    label: str,
    on: bool,
    set_to: Callable[[bool], object] | None,
    *,
    tip: str = "",
    name: str = "",
) -> None:
    box = box.inset()
    hovered = gui.clickable(name or label, box, set_to and partial(set_to, not on), tip)
    square = (box.left(16, 8) if label else box).centred(16, 16)
    lit = ACCENT if set_to else FAINT
    gui.plate(square, lit if on else SPACE, lit if on else TEXT if hovered and set_to else LINE, 3)
    if on:
        gui.text(square, "✓", SPACE, 12, True, "centre")
    if label:
        gui.text(box, label, TEXT if set_to else MUTED)


def stepper(
    gui: Gui,
    box: GuiBox,
    name: str,
    value: int,
    limits: tuple[int, int],
    set_to: Callable[[int], object] | None,
    *,
    label: str = "",
    colour: Colour = TEXT,
) -> GuiBox:
    """Returns the box between its two buttons."""
    gui.plate(box, SPACE, RULE)
    box = box.inset()
    for sign, cell, goal in (("−", box.left(22), min(value - 1, limits[1])), ("+", box.right(22), value + 1)):
        action = partial(set_to, goal) if set_to and limits[0] <= goal <= limits[1] else None
        button(gui, cell, sign, action, name=f"{name} {sign}", repeats=True)
    gui.text(box, label or str(value), colour, 13, align="centre")
    return box


def slider(
    gui: Gui,
    box: GuiBox,
    name: str,
    value: int,
    most: int,
    set_to: Callable[[int], object] | None,
    tip: str = "",
) -> None:
    track = box.inset(7, box.height / 2 - 2)
    rect = gui.rect(track)

    def drag(_: Vector2) -> None:
        if set_to:
            set_to(round(min(max((gui.mouse.x - rect.x) / max(rect.width, 1), 0), 1) * most))

    hovered = gui.add(Hotspot(name, gui.rect(box), tip=tip, drag=drag))
    colour = ACCENT if set_to else FAINT
    gui.fill(track, LINE)
    done = track.left(track.width * min(value / max(most, 1), 1))
    gui.fill(done, colour)
    gui.plate(done.right(0).centred(14, 14), WHITE if hovered and set_to else colour, radius=7)


def bar(gui: Gui, box: GuiBox, share: float, colour: Colour) -> None:
    gui.fill(box, RULE)
    gui.fill(box.inset().left(box.width * min(max(share, 0), 1)), colour)


def pips(gui: Gui, box: GuiBox, lit: int, count: int, colour: Colour) -> None:
    """A row of `count` small blocks. If they would be too small to tell apart, it is a bar."""
    if not count or box.width / count < 4:
        bar(gui, box, lit / max(count, 1), colour)
        return
    rect, gap = gui.rect(box), gui.theme.px(1.6)
    pitch = (rect.width + gap) // count
    for place in range(count):
        gui.surface.fill(
            colour if place < lit else RULE, (rect.x + place * pitch, rect.y, pitch - gap, rect.height)
        )


def heading(gui: Gui, box: GuiBox, text: str, note: str = "") -> None:
    """Cuts its room off the top of `box`."""
    line = box.top(22, 2)
    gui.text(line.left(gui.width_of(text.upper(), 10.5, True), 10), text.upper(), MUTED, 10.5, True)
    if note:
        gui.text(line, note, TEXT, 12, align="right")


def panel(gui: Gui, box: GuiBox) -> GuiBox:
    """A flat part of the screen that hides the board from the mouse."""
    gui.clickable("", box)
    gui.fill(box, RULE)
    gui.fill(box.inset(0.5), PANEL)
    return box


def card(gui: Gui, box: GuiBox, edge: Colour = LINE, margin: float = 14) -> GuiBox:
    """A panel that floats. Returns the room inside it."""
    gui.clickable("", box)
    gui.plate(box, PANEL, edge, 8)
    return box.inset(margin)


def dialog_card(gui: Gui, title: str, size: tuple[float, float], gap: float, edge: Colour = LINE) -> GuiBox:
    """In the middle of the window. Returns the room under its title."""
    box = card(gui, gui.whole.centred(*size), edge, 24)
    gui.text(box.top(28, gap), title, TEXT, 20, True)
    return box


class Scroll:
    """Remembers how far a list has been scrolled."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._length = 0.0

    @contextmanager
    def over(self, gui: Gui, box: GuiBox) -> Iterator[GuiBox]:
        """Gives a box to cut from the top of, for as long as need be. A bar shows beside it, if needed."""
        spare = max(self._length - box.height, 0)
        self.offset = min(max(self.offset, 0), spare)
        gui.add(Hotspot("", gui.rect(box), wheel=lambda notches: self._move(-48 * notches)))
        content = GuiBox(box.x, box.y - self.offset, box.width - 12 * (spare > 0), box.height)
        start = content.y
        with gui.within(box):
            yield content
        self._length = content.y - start
        if spare > 0:
            self._bar(gui, box.inset().right(10), spare)

    def rows(self, gui: Gui, box: GuiBox, items: Sequence[T], height: float) -> Iterator[tuple[T, GuiBox]]:
        """Yields only the rows in view, so a list of any length costs the same."""
        self._length = len(items) * height
        with self.over(gui, box) as content:
            first = int(self.offset // height)
            shown = items[first : first + int(box.height // height) + 2]
            content.top(first * height)
            for item in shown:
                yield item, content.top(height)
            content.top((len(items) - first - len(shown)) * height)

    def _move(self, down: float) -> None:
        self.offset += down

    def _bar(self, gui: Gui, track: GuiBox, spare: float) -> None:
        rect, length = gui.rect(track), max(24, track.height * track.height / (track.height + spare))

        def drag(_: Vector2) -> None:
            along = (gui.mouse.y - rect.y) / gui.theme.scale - length / 2
            self.offset = spare * along / max(track.height - length, 1)

        hovered = gui.add(Hotspot("scroll", rect, drag=drag))
        thumb = GuiBox(track.x + 3, track.y + (track.height - length) * self.offset / spare, 5, length)
        gui.plate(thumb, MUTED if hovered else LINE, radius=2)
