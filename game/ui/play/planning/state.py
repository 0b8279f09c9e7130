"""What the planning screen's panels share: the draft, the selection, and the ways to change them."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import pygame

from game.hotseat.planning.session import PlanningSession
from game.ui.panels.viewer_state import ViewerState


class PlanningState:
    def __init__(self, planning: PlanningSession, viewer: ViewerState, say: Callable[[str], None]) -> None:
        self.planning, self.viewer, self.info, self.say = planning, viewer, viewer.info, say
        self.tab = "Orders"
        self.ahead = 0
        """How many impulses ahead the Rehearse slider is set."""
        self.picking: tuple[str, Callable[[str], Iterable[str]]] | None = None
        """A prompt, and what to do with the next unit that is clicked."""

    @property
    def focus(self) -> str | None:
        """The selected unit whose path is numbered, and whose shots are previewed."""
        return self.viewer.selected[0] if self.viewer.selected else None

    @property
    def impulses_previewed(self) -> int:
        """The slider's setting, or less if the preview has not got that far."""
        return min(self.ahead, len(self.planning.preview.states) - 1)

    def show_objection(self, objections: Iterable[str]) -> None:
        self.say(next(iter(objections), ""))

    def select(self, names: Iterable[str], *, adding: bool | None = None) -> None:
        """With Shift held, adds them, or takes them out if they are all in."""
        viewer, names = self.viewer, [name for name in names if name in self.planning.units]
        if pygame.key.get_mods() & pygame.KMOD_SHIFT if adding is None else adding:
            kept = [name for name in viewer.selected if name not in names]
            names = kept if len(kept) + len(names) == len(viewer.selected) else kept + names
        viewer.selected, self.picking = names, None
        viewer.inspected = self.focus
        self.tab = "Orders" if self.tab != "Ship" or len(names) != 1 else "Ship"

    def choose(self, unit: str) -> None:
        """A unit has been clicked, on the board or in a list."""
        if self.picking:
            (_, give), self.picking = self.picking, None
            self.show_objection(give(unit))
        elif unit in self.planning.units:
            looking_at_enemy = self.viewer.inspected not in self.planning.units
            self.select([unit])
            self.tab = "Orders" if looking_at_enemy else self.tab
        else:
            self.viewer.inspected, self.tab = unit, "Ship"

    def order(self, names: Collection[str], **keys: Any) -> None:
        self.show_objection(self.planning.order(names, **keys))
