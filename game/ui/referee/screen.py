"""The referee's screen. The timeline only looks back; rewinding starts a new branch."""

from collections.abc import Callable
from functools import partial

from game.battle.schedule import PARTS
from game.core.words import amount
from game.records.folders import SaveWriter
from game.records.record import BATTLE
from game.table.bench import Bench, Branch, edits_in
from game.table.bench_file import BENCH, bench_body
from game.table.common import common_picture
from game.table.drafting import units_in_play
from game.table.sitting import Sitting
from game.table.summary import battle_summary
from game.ui.box import Box
from game.ui.kit import Action, Kit
from game.ui.menus.options import Options
from game.ui.panels.pane import Shown
from game.ui.panels.scene import Scene
from game.ui.panels.sheet import draw_name
from game.ui.referee.editing import Editor
from game.ui.referee.ordering import Ordering
from game.ui.replay.marks import ABORT, JUMP, KILL, kind_of
from game.ui.replay.theatre import SPEEDS, Theatre
from game.ui.saving import Autosaver, Snapshot
from game.ui.screen import Answer, Dialog
from game.ui.theme import MUTED, TEXT
from game.ui.thumbnails import BattleThumbnails
from game.ui.widgets import button, choices
from game.ui.window import Window

_HELP = (
    "Step plays the part of the impulse that is lit. Click a later part to play through it.",
    "Choose a unit and open the Edit tab to change its damage or force its next roll.",
    "The timeline only looks back. Rewind to here starts a new branch, and keeps the old one.",
    "Each change is autosaved. A saved branch holds every edit, and replays like any other record.",
)


class Referee(Theatre):
    TABS = ("Log", "Ship", "Edit", "Orders", "Branches")
    SIDE_PANEL, CONTROLS = 364, 66

    def __init__(self, window: Window, bench: Bench, writer: SaveWriter | None = None) -> None:
        super().__init__(window, Scene(bench.battle.state.setup))
        self.bench = self.reel = bench
        self.hurrying = False
        """Whether it is running to the next jump or abort."""
        self._editor = Editor(self.scene, self._edit)
        self._news = ""
        self._changed()
        self._thumbnails = BattleThumbnails(self.scene)
        self._autosaver = Autosaver(window, self, writer)

    def start(self) -> None:
        self.window.open(self)
        if self.bench.sitting:
            self._order(self.bench.sitting.side)

    def snapshot(self) -> Snapshot:
        bench, battle, recorder = self.bench, self.bench.battle, self.bench.branch.recorder
        summary = battle_summary(
            battle.scenario,
            recorder.captains,
            battle.state.now,
            battle.outcome,
            "referee",
            len(bench.branches),
        )
        picture = common_picture(self.scene.setup, battle.film[-1], recorder.people)
        return Snapshot(BENCH, bench_body(bench), summary, self._thumbnails.of(picture))

    def draft(self) -> object:
        return self.bench.sitting and self.bench.sitting.draft

    def give(self, sitting: Sitting) -> None:
        self._do(self.bench.commit, sitting)

    @property
    def present(self) -> bool:
        return self.time == self.bench.last

    @property
    def free(self) -> bool:
        """Whether the battle can be played on or changed, as the screen stands."""
        return self.present and not self.bench.battle.over

    def note(self) -> str:
        battle = self.bench.battle
        return f"Referee  ·  seed {battle.seed}, battle {battle.number}"

    def menu(self) -> None:
        window, self.running = self.window, False
        answers = [
            Answer("Back"),
            Answer("Save", self._autosaver.save),
            Answer("Leave", partial(window.leave_game, window.close)),
            Answer("Quit", window.quit),
            Answer("Settings", lambda: window.open(Options(window))),
        ]
        window.open(Dialog(window, "Referee mode", _HELP, answers, way_back=0))

    def advance(self) -> None:
        if not self.present:
            self.show_impulse(self.time + 1)
        elif self.bench.battle.over:
            self.running = False
        elif self._play() and self.hurrying:
            self.running = False
            self._news = "\n".join(
                one.text for one in self.marks if one.time == self.time and one.kind != KILL
            )
        elif self.hurrying:
            self.seek(self.time)

    def _changed(self) -> None:
        battle, self._news = self.bench.battle, ""
        self.journal, self.outcome = battle.journal, battle.outcome
        self.forget()
        self.seek(self.bench.last)

    def _do(self, change: Callable[..., object], *arguments: object, **keys: object) -> None:
        self.running = False
        change(*arguments, **keys)
        self._changed()
        self._autosaver.autosave()

    def _edit(self, unit: str, **keys: object) -> None:
        self._do(self.bench.edit, unit, **keys)

    def _play(self, parts: int | None = None) -> bool:
        """Returns whether a jump or an abort was seen."""
        before, events = self.shown.after, self.bench.step(parts)
        self._changed()
        battle = self.bench.battle
        if battle.over or (battle.impulse, battle.state.part) == (1, 0):
            self._autosaver.autosave()
        known = [event for event in events if self.side is None or self.side in event.seen_by]
        self.shown = Shown(before, self.shown.after, known, 0)
        return any(kind_of(event) in (JUMP, ABORT) for event in known)

    def _step(self, parts: int | None) -> None:
        self.running = False
        self._play(parts)

    def _run(self, hurrying: bool) -> None:
        self.running, self.hurrying = not self.running, hurrying

    def _order(self, side: str) -> None:
        self.running = False
        Ordering(self).sit(side, self.desk.inspected)

    def _rewind(self) -> None:
        number = self.bench.branches.index(self.bench.branch) + 1
        self.window.say(f"This is branch {len(self.bench.branches) + 1}. The Branches tab keeps the others.")
        self._do(
            self.bench.rewind, self.time, f"From branch {number}, before {self.scene.moment(self.time + 1)}"
        )

    def _save_branch(self) -> None:
        self._autosaver.save_branch(
            self.snapshot()._replace(kind=BATTLE, body=self.bench.branch.recorder.body())
        )

    def draw_notices(self, kit: Kit, box: Box) -> None:
        if self._news and self.present and self.shown.progress == 1:
            self.draw_card(kit, box, self._news)
        super().draw_notices(kit, box)

    def draw_controls(self, kit: Kit, box: Box) -> None:
        self._parts(kit, box.top(26, 6))
        bench, free, running = self.bench, self.free, self.running

        def when(allowed: bool, action: Action) -> Action | None:
            return action if allowed else None

        going = when(free or not self.present, partial(self._run, False))
        button(kit, box.left(72, 4), "Stop" if running else "Play", going, primary=not running, hotkey="play")
        tip = "Play one part of the impulse"
        button(kit, box.left(64, 4), "Step", when(free, partial(self._step, 1)), tip=tip, hotkey="part")
        button(kit, box.left(104, 4), "One impulse", when(free, partial(self._step, None)), hotkey="step")
        hurry = when(free and not running, partial(self._run, True))
        button(kit, box.left(186, 14), "Run to a jump or an abort", hurry)
        choices(kit, box.left(180, 14), SPEEDS, self.speed, partial(setattr, self, "speed"))
        button(kit, box.right(110, 4), "Save branch", self._save_branch)
        tip = "Take back the edits and orders made since the last part was played"
        undo = when(self.present and bench.can_undo, partial(self._do, bench.undo))
        button(kit, box.right(64, 14), "Undo", undo, tip=tip, hotkey="undo")
        now = when(not self.present, partial(self.scrub, bench.last))
        button(kit, box.right(56, 4), "Now", now, tip="Back to the present")
        tip = "Start a new branch from the impulse on the screen"
        button(kit, box.right(124, 4), "Rewind to here", when(not self.present, self._rewind), tip=tip)
        self.draw_step_back(kit, box.right(40), "Look one impulse back")

    def _parts(self, kit: Kit, row: Box) -> None:
        battle = self.bench.battle
        part, sides = battle.state.part, [side for side in battle.sides if units_in_play(battle.state, side)]
        tip = (
            "Orders are given between impulses, so finish this one first"
            if part
            else "Order any of its units"
        )
        for side in reversed(sides):
            label, order = f"Order {self.scene.title_of(side)}", partial(self._order, side)
            cell = row.right(
                min(kit.width_of(label, 12) + 24, (row.width - 800) / (sides.index(side) + 1)), 4
            )
            button(
                kit,
                cell,
                label,
                order if self.free and not part else None,
                tip=tip,
                name=f"Order {side}",
                size=12,
            )
        if not self.free:
            words = "The battle is over. Look back and rewind to try something else."
            kit.text(
                row, words if self.present else "Looking back. Rewind to here to change what follows.", MUTED
            )
            return
        kit.text(row.left(124), f"Next, in impulse {battle.impulse}", MUTED, 12)
        for number, name in enumerate(PARTS):
            play = partial(self._step, number - part + 1) if number >= part else None
            cell = row.left(kit.width_of(name, 12, True) + 18, 3)
            button(kit, cell, name.capitalize(), play, on=number == part, name=f"Part {name}", size=12)

    def draw_tab(self, kit: Kit, box: Box) -> None:
        unit = self.desk.inspected
        if self.tab == "Branches":
            for branch, row in self.scrolls[self.tab].rows(kit, box, self.bench.branches, 84):
                self._branch(kit, row, branch)
        elif self.tab == "Edit" and unit:
            self.draw_way_back(kit, box)
            with self.scrolls[self.tab].over(kit, box) as content:
                draw_name(kit, content, self.scene, self.shown.after, unit)
                self._editing(kit, content, unit)
        else:
            super().draw_tab(kit, box)

    def _editing(self, kit: Kit, box: Box, unit: str) -> None:
        sheet = self.shown.after.units[unit]
        if not self.free:
            kit.paragraph(box, "Edits are made in the present of a battle that is not over.", MUTED)
        elif sheet.contact.status not in ("on-board", "landed"):
            kit.paragraph(box, "It has left the battle. Undo or rewind to change that.", MUTED)
        elif self.side:
            kit.paragraph(box, "Edits show secrets, so choose Everything to make them.", MUTED)
        else:
            self._editor.draw(kit, box, unit, sheet, self.bench.forced(unit))

    def _branch(self, kit: Kit, row: Box, branch: Branch) -> None:
        battle, on = branch.recorder.battle, branch is self.bench.branch
        number, line, picture = self.bench.branches.index(branch) + 1, row.top(24, 2), battle.film[-1]
        switch = partial(self._do, self.bench.switch, branch)
        button(
            kit,
            line.right(72),
            "In play" if on else "Switch",
            switch,
            on=on,
            name=f"Branch {number}",
            size=12,
        )
        kit.text(line, f"Branch {number}", TEXT, 14, True)
        kit.text(row.top(17), branch.origin, MUTED, 12)
        kit.text(
            row.top(17),
            f"{amount(edits_in(branch), 'edit')}, to turn {picture.turn}, impulse {picture.impulse}",
            MUTED,
            12,
        )
        if outcome := battle.outcome:
            result = f"Victory: {self.scene.title_of(outcome.winner)}" if outcome.winner else "A draw"
            kit.text(row.top(17), result, TEXT, 12)
