"""The Load screen: the player's games, the last played first."""

import contextlib
import io
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from game.core.problems import BadInput, printable
from game.core.words import amount
from game.records.folders import LONGEST_NAME, purpose_of, write_index
from game.table.library import Game, Library, Save
from game.table.save_kinds import format_of
from game.table.summary import Summary
from game.ui.board import emblem
from game.ui.box import Box
from game.ui.images import adopted, kept
from game.ui.kit import Kit, Spot
from game.ui.loading import open_save, watch_save
from game.ui.menus.sky import draw_stars
from game.ui.screen import Answer, Dialog, Screen
from game.ui.text_field import Prompt, TextField
from game.ui.theme import ACCENT, DANGER, GOOD, MUTED, PANEL, RAISED, SPACE, TEXT, liveries
from game.ui.thumbnails import SIZE, thumbnail_of
from game.ui.widgets import CHOSEN, RULE, Scroll, button, card, choices, heading
from game.ui.window import Window

_SHELVES = {None: "All", False: "In progress", True: "Finished"}
_MODES = {"battle": "Battle", "tutorial": "Tutorial", "campaign": "Pursuit", "referee": "Referee mode"}
_PURPOSES = {"autosave": "Autosave", "draft": "Autosave", "save": "Your save", "branch": "Your branch"}
_ROW = 88
_MOST_PICTURES = 40


class SavedGames(Screen):
    def __init__(self, window: Window, *, finished: bool | None = None) -> None:
        """`finished` says which games are listed at first, or with None all."""
        super().__init__(window)
        self.finished, self._list, self._saves = finished, Scroll(), Scroll()
        self.library = Library()
        self.chosen: Game | None = None
        self._scrolled_to: Game | None = None
        self._stale = False
        """Whether a game may have been played since the folder was read."""
        self._pictures: dict[Save, Surface] = {}
        self._wanted: list[tuple[Game, Save]] = []
        """The saves on the screen that lack a summary or a picture."""

    @property
    def games(self) -> list[Game]:
        """Those that are listed. One that cannot be read is listed everywhere."""
        return [
            game
            for game in self.library.games
            if self.finished is None or not game.latest.summary or game.latest.summary.over == self.finished
        ]

    @property
    def unread(self) -> list[tuple[Game, Save]]:
        """The saves that must yet be read, to be shown."""
        unknown = ((game, game.latest) for game in self.library.games if not game.latest.summary)
        return [(game, save) for game, save in (*self._wanted, *unknown) if not save.problem]

    def update(self, seconds: float) -> None:
        if self._stale:
            latest, self._stale = self.chosen and self.chosen.latest.path, False
            self.library, self._pictures, self._wanted = Library(), {}, []
            self.chosen = found[0] if latest and (found := self.library.find(latest)) else None
        elif self.window.kit.spots and (unread := self.unread):  # Once it has been drawn, and one a frame.
            self._read(*unread[0])

    def _read(self, game: Game, save: Save) -> None:
        pictured, self._wanted = save is game.latest and (game, save) in self._wanted, []
        try:
            saved = format_of(save.path).read_alone(save.path)
            home = self.library.learn(game, save, saved)
            self.chosen = home if self.chosen is game else self.chosen
            if pictured and save.picture:
                write_index(save.picture, jpeg := thumbnail_of(saved).jpeg)
                self._keep_picture(save, io.BytesIO(jpeg))
        except BadInput as error:
            save.problem = error.problems[0]

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        box, games = kit.whole.centred(1220, min(kit.whole.height - 32, 900)), self.games
        self._wanted = []
        if self.chosen not in games:
            self.chosen = games[0] if games else None
        foot = box.bottom(40, 10)
        button(kit, foot.left(160, 16), "Back", self.window.close, hotkey="back")
        kit.text(
            foot.top(20), "A save or a scenario from elsewhere can be dropped on this window.", MUTED, 12
        )
        kit.text(foot, f"Games are kept in {printable(str(self.library.folder))}", MUTED, 12)
        page, shelf = card(kit, box.right(440, 14), margin=18), card(kit, box, margin=14)
        line = shelf.top(30, 12).inset(4, 0)
        choices(kit, line.right(300), _SHELVES, self.finished, partial(setattr, self, "finished"))
        kit.text(line.left(kit.width_of("Your games", 20, True), 14), "Your games", TEXT, 20, True)
        kit.text(line, amount(len(games), "game") if games else "", MUTED)
        if not self.chosen:
            nothing = "No game is finished yet." if self.finished else "No games yet."
            kit.text(shelf, nothing, MUTED, 15, align="centre")
            return
        place = games.index(self.chosen)
        kit.hotkeys["up"] = partial(setattr, self, "chosen", games[max(place - 1, 0)])
        kit.hotkeys["down"] = partial(setattr, self, "chosen", games[min(place + 1, len(games) - 1)])
        if self.chosen is not self._scrolled_to:
            self._scrolled_to = self.chosen
            self._list.offset = max(min(self._list.offset, place * _ROW), (place + 1) * _ROW - shelf.height)
        for (number, game), row in self._list.rows(kit, shelf, list(enumerate(games, 1)), _ROW):
            self._row(kit, row.top(_ROW - 4), game, number)
        self._page(kit, page, self.chosen)

    def _row(self, kit: Kit, row: Box, game: Game, number: int) -> None:
        on, summary = game is self.chosen, _summary(game)
        hovered = kit.add(Spot(f"game {number}", kit.rect(row), partial(setattr, self, "chosen", game)))
        kit.plate(row, CHOSEN if on else RAISED if hovered else PANEL, ACCENT if on else RULE)
        row = row.inset(6)
        self._picture(kit, row.left(row.height * SIZE[0] / SIZE[1], 14), game)
        row.right(8)
        first, second, third = row.top(26), row.top(22), row.top(22)
        kit.text(first.right(130, 8), _date(game.latest), MUTED, 12, align="right")
        kit.text(first, _name(game), TEXT, 16, True)
        if not summary:
            failed = game.latest.problem
            kit.text(
                second, "This save cannot be read" if failed else "Reading…", DANGER if failed else MUTED
            )
            return
        what = _MODES[summary.mode] + f"  ·  {summary.title}" * bool(game.name)
        kit.text(second.right(min(kit.width_of(what, 12) + 2, 220), 8), what, MUTED, 12, align="right")
        kit.text(second, summary.standing, GOOD if summary.over else ACCENT)
        looks = liveries(side.name for side in summary.sides)
        for place, side in enumerate(summary.sides):
            words = f"{side.title}: {side.player}"
            cell = third.left(min(kit.width_of(words, 12) + 34, third.width / (len(summary.sides) - place)))
            kit.image(cell.left(11, 6), emblem(looks[side.name], kit.theme.px(11)))
            kit.text(cell, words, MUTED, 12)

    def _page(self, kit: Kit, box: Box, game: Game) -> None:
        summary, latest = _summary(game), game.latest
        self._picture(kit, box.top(box.width * SIZE[1] / SIZE[0], 10), game)
        kit.text(box.top(28), _name(game), TEXT, 20, True)
        if latest.problem:
            kit.paragraph(box, latest.problem, DANGER, 12, gap=10)
        elif summary:
            kit.text(box.top(20, 10), summary.standing, GOOD if summary.over else ACCENT)
        over, row = bool(summary and summary.over), box.top(36, 10)
        play, watch = partial(self._open, latest), partial(self._watch, latest)
        label = "Result" if over and summary and summary.mode != "referee" else "Resume"
        button(kit, row.left(116, 6), label, play, primary=not over, hotkey="confirm" * (not over), size=14)
        button(kit, row.left(96, 6), "Watch", watch, primary=over, hotkey="confirm" * over, size=14)
        button(kit, row.right(84, 6), "Delete", partial(self._ask_to_delete, game))
        button(kit, row.right(84), "Rename", partial(self._ask_for_name, game) if game.folder else None)
        heading(kit, box, "Saves")
        for (number, save), line in self._saves.rows(kit, box, list(enumerate(game.saves, 1)), 30):
            self._save(kit, line, game, save, number)

    def _save(self, kit: Kit, line: Box, game: Game, save: Save, number: int) -> None:
        tip = "" if save is game.latest else "If you play on from here, that becomes a game of its own"
        cell, purpose = line.right(54, 8).inset(0, 3), purpose_of(save.path)
        button(kit, cell, "Open", partial(self._open, save), name=f"Open {number}", tip=tip, size=12)
        kit.text(line.right(116), _date(save), MUTED, 11.5, align="right")
        kit.tip(line, printable(save.path.name))
        kit.text(line.left(74, 2), _PURPOSES[purpose], TEXT if purpose in ("save", "branch") else MUTED, 12)
        if save.summary:
            kit.text(line, save.summary.standing, TEXT, 12)
        else:
            kit.text(line, "Cannot be read" if save.problem else "Reading…", MUTED, 12)
            self._wanted.append((game, save))

    def _picture(self, kit: Kit, box: Box, game: Game) -> None:
        kit.plate(box, SPACE, RULE, 3)
        save = game.latest
        if save.picture and save not in self._pictures:
            with contextlib.suppress(OSError, pygame.error):
                self._keep_picture(save, save.picture)
        if picture := self._pictures.get(save):
            kit.image(box, _scaled(picture, picture.get_rect().fit(kit.rect(box.inset(1))).size))
        else:
            self._wanted.append((game, save))

    def _keep_picture(self, save: Save, file: Path | io.BytesIO) -> None:
        self._pictures[save] = adopted(pygame.image.load(file))
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]

    def _open(self, save: Save) -> None:
        self._stale = True
        open_save(self.window, save.path, refereed=purpose_of(save.path) == "branch")

    def _watch(self, save: Save) -> None:
        self._stale = True
        watch_save(self.window, save.path)

    def _ask_for_name(self, game: Game) -> None:
        field, hint = TextField(_name(game), LONGEST_NAME), "Leave it empty for the scenario's own title."
        self.window.open(Prompt(self.window, "Name this game", hint, field, game.rename))

    def _ask_to_delete(self, game: Game) -> None:
        summary = _summary(game)
        lines = [
            ", ".join([_name(game), *([summary.standing] if summary else []), _date(game.latest)]),
            f"This deletes its {amount(len(game.saves), 'save')} and its replay. It cannot be undone.",
        ]
        answers = [Answer("Keep it"), Answer("Delete it", partial(self.library.delete, game))]
        self.window.open(Dialog(self.window, "Delete this game?", lines, answers, DANGER, way_back=0))


def _summary(game: Game) -> Summary | None:
    """Of its latest save, or if that is damaged, of an earlier one."""
    return game.latest.summary or next((save.summary for save in game.saves if save.summary), None)


def _name(game: Game) -> str:
    summary = _summary(game)
    return game.name or (summary and summary.title) or printable(game.latest.path.stem)


def _date(save: Save) -> str:
    try:
        return f"{datetime.fromtimestamp(save.date):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):
        return ""


@kept(16)
def _scaled(picture: Surface, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(picture, size)
