"""Controls. Each draws itself and tells the kit what it does. One with no action is greyed out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pygame import Vector2

from game.ui.box import Box
from game.ui.keys import key_label
from game.ui.kit import Action, Kit, Spot
from game.ui.theme import ACCENT, LINE, MUTED, PANEL, RAISED, SPACE, TEXT, WHITE, Colour, mix

T = TypeVar("T")

FAINT = mix(PANEL, MUTED, 0.5)
CHOSEN = mix(RAISED, LINE, 0.55)
RULE = mix(PANEL, LINE, 0.55)


def button(
    kit: Kit,
    box: Box,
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
        kit.hotkeys[hotkey] = action
    if key := kit.keys.get(hotkey):
        tip = f"{tip or label} ({key_label(key)})"
    hovered = kit.add(Spot(name or label, kit.rect(box), action, tip, repeats=repeats))
    face, edge, ink = (
        (ACCENT, ACCENT, SPACE) if primary else (CHOSEN, ACCENT, ACCENT) if on else (RAISED, LINE, TEXT)
    )
    if action is None:
        face, edge, ink = PANEL, MUTED if on else RULE, FAINT
    elif hovered:
        face = mix(face, WHITE, 0.3 if primary else 0.1)
    kit.plate(box, face, edge)
    kit.text(box.inset(2, 0), label, ink, size, primary or on, "centre")


def choices(
    kit: Kit,
    box: Box,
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
        button(kit, cell, label, action, on=value == chosen, tip=tip, name=f"{name} {label}".strip(), size=12)


def tabs(kit: Kit, box: Box, labels: Sequence[str], chosen: str, choose: Callable[[str], object]) -> None:
    kit.fill(box.inset().bottom(1), RULE)
    for label, cell in zip(labels, box.columns(len(labels), 0), strict=True):
        hovered = kit.add(Spot(f"tab {label}", kit.rect(cell), partial(choose, label)))
        kit.text(cell, label, TEXT if hovered or label == chosen else MUTED, 13, label == chosen, "centre")
        if label == chosen:
            kit.fill(cell.inset(8, 0).bottom(2), ACCENT)


def tick(
    kit: Kit,
    box: Box,
    label: str,
    on: bool,
    set_to: Callable[[bool], object] | None,
    *,
    tip: str = "",
    name: str = "",
) -> None:
    box = box.inset()
    hovered = kit.add(Spot(name or label, kit.rect(box), set_to and partial(set_to, not on), tip))
    square = (box.left(16, 8) if label else box).centred(16, 16)
    lit = ACCENT if set_to else FAINT
    kit.plate(square, lit if on else SPACE, lit if on else TEXT if hovered and set_to else LINE, 3)
    if on:
        kit.text(square, "✓", SPACE, 12, True, "centre")
    if label:
        kit.text(box, label, TEXT if set_to else MUTED)


def stepper(
    kit: Kit,
    box: Box,
    name: str,
    value: int,
    limits: tuple[int, int],
    set_to: Callable[[int], object] | None,
    *,
    label: str = "",
    colour: Colour = TEXT,
) -> Box:
    """Returns the box between its two buttons."""
    kit.plate(box, SPACE, RULE)
    box = box.inset()
    for sign, cell, goal in (("−", box.left(22), min(value - 1, limits[1])), ("+", box.right(22), value + 1)):
        action = partial(set_to, goal) if set_to and limits[0] <= goal <= limits[1] else None
        button(kit, cell, sign, action, name=f"{name} {sign}", repeats=True)
    kit.text(box, label or str(value), colour, 13, align="centre")
    return box


def slider(
    kit: Kit,
    box: Box,
    name: str,
    value: int,
    most: int,
    set_to: Callable[[int], object] | None,
    tip: str = "",
) -> None:
    track = box.inset(7, box.height / 2 - 2)
    rect = kit.rect(track)

    def drag(_: Vector2) -> None:
        if set_to:
            set_to(round(min(max((kit.mouse.x - rect.x) / max(rect.width, 1), 0), 1) * most))

    hovered = kit.add(Spot(name, kit.rect(box), tip=tip, drag=drag))
    colour = ACCENT if set_to else FAINT
    kit.fill(track, LINE)
    done = track.left(track.width * min(value / max(most, 1), 1))
    kit.fill(done, colour)
    kit.plate(done.right(0).centred(14, 14), WHITE if hovered and set_to else colour, radius=7)


def bar(kit: Kit, box: Box, share: float, colour: Colour) -> None:
    kit.fill(box, RULE)
    kit.fill(box.inset().left(box.width * min(max(share, 0), 1)), colour)


def pips(kit: Kit, box: Box, lit: int, count: int, colour: Colour) -> None:
    """Too many to tell apart become a bar."""
    if not count or box.width / count < 4:
        bar(kit, box, lit / max(count, 1), colour)
        return
    rect, gap = kit.rect(box), kit.theme.px(1.6)
    pitch = (rect.width + gap) // count
    for place in range(count):
        kit.surface.fill(
            colour if place < lit else RULE, (rect.x + place * pitch, rect.y, pitch - gap, rect.height)
        )


def heading(kit: Kit, box: Box, text: str, note: str = "") -> None:
    """Cut off the top of `box`."""
    line = box.top(22, 2)
    kit.text(line.left(kit.width_of(text.upper(), 10.5, True), 10), text.upper(), MUTED, 10.5, True)
    if note:
        kit.text(line, note, TEXT, 12, align="right")


def panel(kit: Kit, box: Box) -> Box:
    """A flat part of the screen that hides the board from the mouse."""
    kit.add(Spot("", kit.rect(box)))
    kit.fill(box, RULE)
    kit.fill(box.inset(0.5), PANEL)
    return box


def card(kit: Kit, box: Box, edge: Colour = LINE, margin: float = 14) -> Box:
    """A panel that floats. Returns the room inside it."""
    kit.add(Spot("", kit.rect(box)))
    kit.plate(box, PANEL, edge, 8)
    return box.inset(margin)


class Scroll:
    """Remembers how far a list has been scrolled."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._length = 0.0

    @contextmanager
    def over(self, kit: Kit, box: Box) -> Iterator[Box]:
        """Gives a box to cut from the top of, for as long as need be. A bar shows beside it, if needed."""
        spare = max(self._length - box.height, 0)
        self.offset = min(max(self.offset, 0), spare)
        kit.add(Spot("", kit.rect(box), wheel=lambda notches: self._move(-48 * notches)))
        content = Box(box.x, box.y - self.offset, box.width - 12 * (spare > 0), box.height)
        start = content.y
        with kit.within(box):
            yield content
        self._length = content.y - start
        if spare > 0:
            self._bar(kit, box.inset().right(10), spare)

    def rows(self, kit: Kit, box: Box, items: Sequence[T], height: float) -> Iterator[tuple[T, Box]]:
        """Only those in view, so a list of any length costs the same."""
        self._length = len(items) * height
        with self.over(kit, box) as content:
            first = int(self.offset // height)
            shown = items[first : first + int(box.height // height) + 2]
            content.top(first * height)
            for item in shown:
                yield item, content.top(height)
            content.top((len(items) - first - len(shown)) * height)

    def _move(self, down: float) -> None:
        self.offset += down

    def _bar(self, kit: Kit, track: Box, spare: float) -> None:
        rect, length = kit.rect(track), max(24, track.height * track.height / (track.height + spare))

        def drag(_: Vector2) -> None:
            along = (kit.mouse.y - rect.y) / kit.theme.scale - length / 2
            self.offset = spare * along / max(track.height - length, 1)

        hovered = kit.add(Spot("scroll", rect, drag=drag))
        thumb = Box(track.x + 3, track.y + (track.height - length) * self.offset / spare, 5, length)
        kit.plate(thumb, MUTED if hovered else LINE, radius=2)
