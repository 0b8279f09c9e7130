"""What the rules report. Log text, animation, sound and statistics are all made from these."""

from game.battle.events import combat, jumps, ships
from game.battle.events.event import Event

EVENTS: dict[str, type[Event]] = {
    kind.slug(): kind
    for module in (ships, combat, jumps)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
}
"""Every kind of event, by the name that files use for it."""
