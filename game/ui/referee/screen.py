"""The referee's screen. The timeline only looks back; rewinding starts a new branch."""

from collections.abc import Callable
from functools import partial

from game.battle.schedule import PARTS
from game.core.words import amount
from game.hotseat.common_knowledge import ShownImpulse, common_picture
from game.hotseat.planning.draft_orders import units_in_play
from game.hotseat.planning.session import PlanningSession
from game.hotseat.referee_session import Branch, RefereeSession, edits_in
from game.hotseat.saves.referee import REFEREE_SAVE, referee_save_body
from game.hotseat.saves.summary import battle_summary
from game.records.folders import SaveWriter
from game.records.record import BATTLE
from game.ui.app.autosave import SaveSnapshot
from game.ui.app.settings_screen import SettingsScreen
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.panels.playback import back_button, play_button
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.sheet import draw_name
from game.ui.panels.thumbnails import BattleThumbnails
from game.ui.panels.viewer_state import ViewerState
from game.ui.play.planning.screen import PlanningScreen
from game.ui.referee.edit_tab import EditTab
from game.ui.replay.playback_screen import PlaybackScreen
from game.ui.replay.timeline_marks import ABORT, JUMP, KILL, kind_of

_HELP = (
    "Step plays the part of the impulse that is lit. Click a later part to play through it.",
    "Choose a unit and open the Edit tab to change its damage or force its next roll.",
    "The timeline only looks back. Rewind to here starts a new branch, and keeps the old one.",
    "Each change is autosaved. A saved branch holds every edit, and replays like any other record.",
)
_ORDERS_HELP = (
    "Commit gives these orders. Units that get none stay with their captain or their script.",
    "If you leave referee mode, the draft is saved with it.",
)


class RefereeScreen(PlaybackScreen):
    TABS = ("Log", "Ship", "Edit", "Orders", "Branches")
    SIDE_PANEL, CONTROLS = 364, 66

    def __init__(self, window: Window, session: RefereeSession, writer: SaveWriter | None = None) -> None:
        super().__init__(window, ScenarioInfo(session.battle.state.setup))
        self.session = self.source = session
        self.running_to_jump = False
        """Whether it is running to the next jump or abort."""
        self._editor = EditTab(self.info, self._edit)
        self._news = ""
        self._changed()
        self._thumbnails = BattleThumbnails(self.info)
        self._autosaver = window.keep_saved(self, writer)

    def start(self) -> None:
        self.window.open(self)
        if self.session.planning:
            self._order(self.session.planning.side)

    def snapshot(self) -> SaveSnapshot:
        session, battle, recorder = self.session, self.session.battle, self.session.branch.recorder
        now, branches = battle.state.now, len(session.branches)
        summary = battle_summary(battle.scenario, recorder.captains, now, battle.outcome, "referee", branches)
        picture = common_picture(self.info.setup, battle.film[-1], recorder.people)
        return SaveSnapshot(REFEREE_SAVE, referee_save_body(session), summary, self._thumbnails.of(picture))

    def draft(self) -> object:
        return self.session.planning and self.session.planning.draft

    @property
    def present(self) -> bool:
        return self.time == self.session.last

    @property
    def free(self) -> bool:
        """Whether the screen shows the present of a battle that is not over."""
        return self.present and not self.session.battle.over

    def note(self) -> str:
        battle = self.session.battle
        return f"Referee  ·  seed {battle.seed}, battle {battle.number}"

    def menu(self) -> None:
        window, self.running = self.window, False
        answers = {
            "Back": None,
            "Save": self._autosaver.save,
            "Leave": partial(window.leave_game, window.close),
            "Quit": window.quit,
            "Settings": partial(window.open, SettingsScreen(window)),
        }
        window.ask("Referee mode", _HELP, answers, way_back=0)

    def advance(self) -> None:
        if not self.present:
            self.show_impulse(self.time + 1)
        elif self.session.battle.over:
            self.running = False
        elif self._play() and self.running_to_jump:
            self.running = False
            self._news = "\n".join(
                one.text for one in self.marks if one.time == self.time and one.kind != KILL
            )
        elif self.running_to_jump:
            self.seek(self.time)

    def _changed(self) -> None:
        battle, self._news = self.session.battle, ""
        self.journal, self.outcome = battle.journal, battle.outcome
        self.clear_cache()
        self.seek(self.session.last)

    def _do(self, change: Callable[..., object], *arguments: object, **keys: object) -> None:
        self.running = False
        change(*arguments, **keys)
        self._changed()
        self._autosaver.autosave()

    def _edit(self, unit: str, **keys: object) -> None:
        self._do(self.session.edit, unit, **keys)

    def _play(self, parts: int | None = None) -> bool:
        """Returns whether a jump or an abort was seen."""
        before, events = self.shown.after, self.session.step(parts)
        self._changed()
        battle = self.session.battle
        if battle.over or (battle.impulse, battle.state.part) == (1, 0):
            self._autosaver.autosave()
        known = [event for event in events if self.side is None or self.side in event.seen_by]
        self.shown = ShownImpulse(before, self.shown.after, known, 0)
        return any(kind_of(event) in (JUMP, ABORT) for event in known)

    def _step(self, parts: int | None) -> None:
        self.running = False
        self._play(parts)

    def _run(self, running_to_jump: bool) -> None:
        self.running, self.running_to_jump = not self.running, running_to_jump

    def _order(self, side: str) -> None:
        """Opens the players' planning screen, with the session's draft if it has one."""
        session, game, viewer = self.session, self.session.game(), ViewerState(self.info)
        self.running, viewer.selected = False, [self.viewer.inspected] if self.viewer.inspected else []
        session.planning = planning = session.planning or game.start_planning(side)
        commit = partial(self._commit, planning)
        self.window.open(PlanningScreen(self.window, game, viewer, planning, commit, self._orders_menu))

    def _commit(self, planning: PlanningSession) -> None:
        self._do(self.session.commit, planning)
        self.window.close()

    def _orders_menu(self) -> None:
        window = self.window

        def discard() -> None:
            self.session.planning = None
            window.close()

        def leave() -> None:
            window.close()  # The planning screen, and then this one.
            window.close()

        answers = {
            "Go on with them": None,
            "Discard them": discard,
            "Leave": partial(window.leave_game, leave),
            "Quit": window.quit,
        }
        window.ask("The referee's orders", _ORDERS_HELP, answers, way_back=0)

    def _rewind(self) -> None:
        number = self.session.branches.index(self.session.branch) + 1
        self.window.say(
            f"This is branch {len(self.session.branches) + 1}. The Branches tab keeps the others."
        )
        self._do(
            self.session.rewind, self.time, f"From branch {number}, before {self.info.moment(self.time + 1)}"
        )

    def _save_branch(self) -> None:
        self._autosaver.save(self.snapshot()._replace(kind=BATTLE, body=self.session.branch.recorder.body()))

    def draw_notices(self, gui: Gui, box: GuiBox) -> None:
        if self._news and self.present and self.shown.progress == 1:
            self.draw_card(gui, box, self._news)
        super().draw_notices(gui, box)

    def draw_controls(self, gui: Gui, box: GuiBox) -> None:
        self._parts(gui, box.top(26, 6))
        session, free, running = self.session, self.free, self.running

        def when(allowed: bool, action: Action) -> Action | None:
            return action if allowed else None

        going = when(free or not self.present, partial(self._run, False))
        play_button(gui, box.left(72, 4), running, going)
        tip = "Play one part of the impulse"
        button(gui, box.left(64, 4), "Step", when(free, partial(self._step, 1)), tip=tip, hotkey="part")
        button(gui, box.left(104, 4), "One impulse", when(free, partial(self._step, None)), hotkey="step")
        run_to_jump = when(free and not running, partial(self._run, True))
        button(gui, box.left(186, 14), "Run to a jump or an abort", run_to_jump)
        self.draw_speeds(gui, box.left(180, 14))
        button(gui, box.right(110, 4), "Save branch", self._save_branch)
        tip = "Take back the edits and orders made since the last part was played"
        undo = when(self.present and session.can_undo, partial(self._do, session.undo))
        button(gui, box.right(64, 14), "Undo", undo, tip=tip, hotkey="undo")
        now = when(not self.present, partial(self.scrub, session.last))
        button(gui, box.right(56, 4), "Now", now, tip="Back to the present")
        tip = "Start a new branch from the impulse on the screen"
        button(gui, box.right(124, 4), "Rewind to here", when(not self.present, self._rewind), tip=tip)
        back_button(gui, box.right(40), self.step_back, "Look one impulse back")

    def _parts(self, gui: Gui, row: GuiBox) -> None:
        battle = self.session.battle
        part, sides = battle.state.part, [side for side in battle.sides if units_in_play(battle.state, side)]
        tip = "Order any of its units"
        if part:
            tip = "Orders are given between impulses, so finish this one first"
        for side in reversed(sides):
            label = f"Order {self.info.title_of(side)}"
            width = min(gui.width_of(label, 12) + 24, (row.width - 800) / (sides.index(side) + 1))
            order = partial(self._order, side) if self.free and not part else None
            button(gui, row.right(width, 4), label, order, tip=tip, name=f"Order {side}", size=12)
        if not self.free:
            words = "The battle is over. Look back and rewind to try something else."
            gui.text(
                row, words if self.present else "Looking back. Rewind to here to change what follows.", MUTED
            )
            return
        gui.text(row.left(124), f"Next, in impulse {battle.impulse}", MUTED, 12)
        for number, name in enumerate(PARTS):
            play = partial(self._step, number - part + 1) if number >= part else None
            cell = row.left(gui.width_of(name, 12, True) + 18, 3)
            button(gui, cell, name.capitalize(), play, on=number == part, name=f"Part {name}", size=12)

    def draw_tab(self, gui: Gui, box: GuiBox) -> None:
        unit = self.viewer.inspected
        if self.tab == "Branches":
            for branch, row in self.scrolls[self.tab].rows(gui, box, self.session.branches, 84):
                self._branch(gui, row, branch)
        elif self.tab == "Edit" and unit:
            self.draw_all_units_button(gui, box)
            with self.scrolls[self.tab].over(gui, box) as content:
                draw_name(gui, content, self.info, self.shown.after, unit)
                self._editing(gui, content, unit)
        else:
            super().draw_tab(gui, box)

    def _editing(self, gui: Gui, box: GuiBox, unit: str) -> None:
        sheet = self.shown.after.units[unit]
        if not self.free:
            gui.paragraph(box, "Edits are made in the present of a battle that is not over.", MUTED)
        elif sheet.contact.status not in ("on-board", "landed"):
            gui.paragraph(box, "It has left the battle. Undo or rewind to change that.", MUTED)
        elif self.side:
            gui.paragraph(box, "Edits show secrets, so choose Everything to make them.", MUTED)
        else:
            self._editor.draw(gui, box, unit, sheet, self.session.forced(unit))

    def _branch(self, gui: Gui, row: GuiBox, branch: Branch) -> None:
        battle, on = branch.recorder.battle, branch is self.session.branch
        number, line, picture = self.session.branches.index(branch) + 1, row.top(24, 2), battle.film[-1]
        switch = partial(self._do, self.session.switch, branch)
        label = "In play" if on else "Switch"
        button(gui, line.right(72), label, switch, on=on, name=f"Branch {number}", size=12)
        gui.text(line, f"Branch {number}", TEXT, 14, True)
        gui.text(row.top(17), branch.origin, MUTED, 12)
        extent = f"{amount(edits_in(branch), 'edit')}, to turn {picture.turn}, impulse {picture.impulse}"
        gui.text(row.top(17), extent, MUTED, 12)
        if outcome := battle.outcome:
            gui.text(row.top(17), self.info.verdict(outcome), TEXT, 12)
