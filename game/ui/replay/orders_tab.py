"""The journal in words, newest first: who ordered what, and why a captain chose as it did."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.battle.battle import JournalEntry
from game.battle.schedule import PARTS
from game.core.words import spoken
from game.definitions.scenario import Edit
from game.hotseat.planning.draft_orders import ANY_RANGE
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, heading
from game.ui.drawing.colours import ACCENT, MUTED, WARNING
from game.ui.panels.scenario_info import ScenarioInfo

_FLAGS = {
    "drift": ("drift", "stop drifting"),
    "shields": ("shields up", "shields down"),
    "plot": ("start a plot", "cancel the plot"),
    "jump": ("jump when ready", "do not jump"),
    "launch": ("launch", "return to the bay"),
    "autopilot": ("handed to the AI", "taken from the AI"),
}
_CLEARED = {
    "link": "no link",
    "follow": "follow the nearest enemy",
    "target": "target the nearest enemy",
    "face": "any facing",
    "carrier": "no carrier",
    "waypoints": "no waypoints",
}


def entry_words(entry: JournalEntry) -> str:
    if isinstance(entry.action, Edit):
        return ", ".join(_edit_words(entry.action))
    return ", ".join(_order_words(key, value) for key, value in entry.action.order.given().items())


def _order_words(key: str, value: Any) -> str:
    if key in _FLAGS:
        return _FLAGS[key][not value]
    if key in _CLEARED and not value:
        return _CLEARED[key]
    if key == "waypoints":
        return f"by way of {', '.join(str(list(place)) for place in value)}"
    if key == "range" and value >= ANY_RANGE:
        return "keep far away"
    if key.endswith("_range") and value >= ANY_RANGE:
        return f"any {spoken(key)}"
    return f"{spoken(key)} {spoken(value) if key in ('course', 'steer') else value}"


def _edit_words(edit: Edit) -> Iterator[str]:
    for verb, counts in ("destroy", edit.destroy), ("restore", edit.restore):
        yield from (f"{verb} {count} {spoken(box)}" for box, count in counts if count)
    if edit.damage:
        yield f"{'damage' if edit.damage > 0 else 'mend'} by {abs(edit.damage)}"
    yield from (f"force the {spoken(roll)} roll to {total}" for roll, total in edit.force.items())


def known_entries(
    info: ScenarioInfo, journal: Sequence[JournalEntry], side: str | None, unit: str | None
) -> list[JournalEntry]:
    """A side knows only its own orders. With a `unit`, only what concerns it."""
    return [
        entry
        for entry in journal
        if unit in (None, entry.action.ship)
        and (side is None or (side == _side_of(info, entry) and not isinstance(entry.action, Edit)))
    ]


def _side_of(info: ScenarioInfo, entry: JournalEntry) -> str:
    return info.roster.units[info.roster.row[entry.action.ship]].side


def draw_entries(
    gui: Gui, box: GuiBox, scroll: Scroll, info: ScenarioInfo, entries: Sequence[JournalEntry]
) -> None:
    with scroll.over(gui, box) as content:
        when = None
        for entry in reversed(entries):
            if when != (when := entry[:2]):
                part = f"before {PARTS[entry.part]}" if entry.part else ""
                heading(gui, content, info.moment(entry.time), part)
            edited = isinstance(entry.action, Edit)
            line = content.top(17)
            who = "referee" if edited else "AI" if entry.by_captain else "by hand"
            gui.text(line.right(56), who, WARNING if edited else MUTED, 11, align="right")
            gui.text(line, entry.action.ship, info.styles[_side_of(info, entry)].ink, 12.5, True)
            gui.paragraph(content, entry_words(entry), MUTED, 12, gap=2)
            if entry.why:
                gui.paragraph(content, entry.why, ACCENT, 12, gap=2)
            content.top(5)
            if content.y > box.y + 2 * box.height:
                break
