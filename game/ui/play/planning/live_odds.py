"""The odds of a draft. Old figures vanish in the same frame in which the draft changes."""

from collections.abc import Mapping
from functools import cached_property

from game.battle.orders import order_arrays
from game.battle.state import State
from game.core.words import percent
from game.hotseat.planning.session import PlanningSession
from game.lab.background_worker import Request, shared_worker
from game.odds.chances import Chances, DraftedOrders, OddsQuery
from game.odds.packed_state import PackedState
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import FAINT, RULE
from game.ui.drawing.colours import ACCENT, MUTED, PANEL, RAISED, TEXT, WARNING, mix
from game.ui.panels.chance_words import span, trial_count

_BAND = mix(PANEL, ACCENT, 0.5)
_METHOD = (
    "Trial battles start from what you know, with fresh dice. This turn goes as drafted. "
    "Then the AI flies on, but starts no jump that you have not ordered."
)


class LiveOdds:
    def __init__(
        self,
        window: Window,
        planning: PlanningSession,
        state: State,
        captains: Mapping[str, str],
        offered: bool,
    ) -> None:
        self._offered = offered
        self._window, self._planning, self._state, self._captains = window, planning, state, captains
        self._asked_of: State | None = None
        self._request: Request[Chances] | None = None

    @property
    def on(self) -> bool:
        return self._offered and self._window.settings.odds

    @property
    def request(self) -> Request[Chances] | None:
        """For the present draft, and never an earlier one."""
        return self._request if self._asked_of is self._planning.drafted else None

    @property
    def chances(self) -> Chances | None:
        request = self.request
        return request.answers[-1] if request and request.answers else None

    def update(self) -> None:
        planning, worker = self._planning, shared_worker()
        worker.poll()
        if self.on and not planning.overspent and (not self.request or self.request.stage == "dropped"):
            draft = DraftedOrders(order_arrays(planning.drafted), tuple(planning.notes.paced))
            self._asked_of = planning.drafted
            self._request = worker.ask(OddsQuery(self._packed_state, planning.side, self._captains, draft))

    def draw_win(self, gui: Gui, box: GuiBox) -> None:
        """Cuts its room off the foot of `box`."""
        if not self.on:
            return
        box, chances = box.bottom(44, 4), self.chances
        whole = box.inset()
        gui.fill(box.top(1, 5), RULE)
        row, track = box.top(24, 5).inset(4, 0), box.top(6).inset(4, 0)
        gui.text(row.left(88), "Chance to win", MUTED, 12)
        gui.fill(track, RAISED)
        if not chances:
            word, why = self._why_missing()
            gui.text(row, word, WARNING if self._planning.overspent else MUTED, 12, align="right")
            gui.tip(whole, why)
            return
        win, (low, high) = chances.win, chances.win.interval
        gui.text(row.right(46, 2), span(win), MUTED, 11.5, align="right")
        gui.text(row, percent(win.share, 0), TEXT, 16, True, "right")
        gui.fill(GuiBox(track.x + track.width * low, track.y, track.width * (high - low), 6), _BAND)
        gui.fill(GuiBox(track.x + (track.width - 2) * win.share, track.y - 2, 2, 10), ACCENT)
        gui.tip(whole, f"You win {trial_count(win)}, and draw in {chances.draw.times}. {_METHOD}")

    def draw_escape(self, gui: Gui, cell: GuiBox, name: str) -> None:
        if not (chances := self.chances):
            word, why = self._why_missing()
            gui.text(cell, word, FAINT, 12)
            gui.tip(cell, why)
            return
        escape = chances.escape[name]
        gui.tip(cell, f"{name} has jumped by the battle's end {trial_count(escape)}")
        gui.text(
            cell.left(38, 4), percent(escape.share, 0), TEXT if escape.times else FAINT, 12.5, True, "right"
        )
        gui.text(cell, span(escape), MUTED if escape.times else FAINT, 11)

    @cached_property
    def _packed_state(self) -> PackedState:
        return PackedState.of(self._state)

    def _why_missing(self) -> tuple[str, str]:
        if self._planning.overspent:
            return "overspent", "These orders cannot be given, so they have no odds"
        if self.request and self.request.stage == "failed":
            return "unavailable", "The odds could not be worked out. They are tried again when orders change"
        return "working…", "Playing trial battles under these orders"
