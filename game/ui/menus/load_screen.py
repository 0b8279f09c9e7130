"""The Load screen: the player's games, the last played first."""

import contextlib
import io
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from game.battle.setup.setup import Setup
from game.core.problems import BadInput, printable
from game.core.words import amount
from game.hotseat.common_knowledge import common_picture
from game.hotseat.saves.any_kind import Saved, format_of, record_of
from game.hotseat.saves.library import SavedGame, SaveFile, SaveLibrary
from game.hotseat.saves.summary import SaveSummary
from game.pursuit.files.record import CampaignRecord
from game.records.folders import LONGEST_NAME, purpose_of, write_index
from game.ui.app.autosave import THUMBNAIL_SIZE, Thumbnail
from game.ui.app.screen import Screen
from game.ui.app.text_field import TextDialog, TextField
from game.ui.app.window import Window
from game.ui.board.emblems import draw_emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import CHOSEN, RULE, Scroll, button, card, choices, heading
from game.ui.drawing.colours import ACCENT, DANGER, GOOD, MUTED, PANEL, RAISED, SPACE, TEXT, side_styles
from game.ui.drawing.images import cached_images, converted
from game.ui.menus.loading import open_save, watch_save
from game.ui.panels.pages import draw_stars
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.panels.thumbnails import BattleThumbnails
from game.ui.pursuit.chart import sector_thumbnail

_FILTERS = {None: "All", False: "In progress", True: "Finished"}
_MODES = {"battle": "Battle", "tutorial": "Tutorial", "campaign": "Pursuit", "referee": "Referee mode"}
_PURPOSES = {"autosave": "Autosave", "draft": "Autosave", "save": "Your save", "branch": "Your branch"}
_ROW = 88
_MOST_PICTURES = 40


class LoadScreen(Screen):
    def __init__(self, window: Window, *, finished: bool | None = None) -> None:
        """`finished` says which games are listed at first, or with None all."""
        self.window = window
        self.finished, self._list, self._saves = finished, Scroll(), Scroll()
        self.library = SaveLibrary()
        self.chosen: SavedGame | None = None
        self._scrolled_to: SavedGame | None = None
        self._stale = False
        """Whether a game may have been played since the folder was read."""
        self._pictures: dict[SaveFile, Surface] = {}
        self._wanted: list[tuple[SavedGame, SaveFile]] = []
        """The saves on the screen that lack a summary or a picture."""

    @property
    def games(self) -> list[SavedGame]:
        """Those that are listed. One that cannot be read is listed everywhere."""
        return [
            game
            for game in self.library.games
            if self.finished is None or not game.latest.summary or game.latest.summary.over == self.finished
        ]

    @property
    def unread(self) -> list[tuple[SavedGame, SaveFile]]:
        """The saves that must yet be read, to be shown."""
        unknown = ((game, game.latest) for game in self.library.games if not game.latest.summary)
        return [(game, save) for game, save in (*self._wanted, *unknown) if not save.problem]

    def update(self, seconds: float) -> None:
        if self._stale:
            latest, self._stale = self.chosen and self.chosen.latest.path, False
            self.library, self._pictures, self._wanted = SaveLibrary(), {}, []
            self.chosen = found[0] if latest and (found := self.library.find(latest)) else None
        elif self.window.gui.hotspots and (unread := self.unread):  # Once it has been drawn, and one a frame.
            self._read(*unread[0])

    def _read(self, game: SavedGame, save: SaveFile) -> None:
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

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        box, games = gui.whole.centred(1220, min(gui.whole.height - 32, 900)), self.games
        self._wanted = []
        if self.chosen not in games:
            self.chosen = games[0] if games else None
        foot = box.bottom(40, 10)
        button(gui, foot.left(160, 16), "Back", self.window.close, hotkey="back")
        gui.text(
            foot.top(20), "A save or a scenario from elsewhere can be dropped on this window.", MUTED, 12
        )
        gui.text(foot, f"Games are kept in {printable(str(self.library.folder))}", MUTED, 12)
        page, list_box = card(gui, box.right(440, 14), margin=18), card(gui, box, margin=14)
        line = list_box.top(30, 12).inset(4, 0)
        choices(gui, line.right(300), _FILTERS, self.finished, partial(setattr, self, "finished"))
        gui.text(line.left(gui.width_of("Your games", 20, True), 14), "Your games", TEXT, 20, True)
        gui.text(line, amount(len(games), "game") if games else "", MUTED)
        if not self.chosen:
            nothing = "No game is finished yet." if self.finished else "No games yet."
            gui.text(list_box, nothing, MUTED, 15, align="centre")
            return
        place = games.index(self.chosen)
        gui.hotkeys["up"] = partial(setattr, self, "chosen", games[max(place - 1, 0)])
        gui.hotkeys["down"] = partial(setattr, self, "chosen", games[min(place + 1, len(games) - 1)])
        if self.chosen is not self._scrolled_to:
            self._scrolled_to = self.chosen
            self._list.offset = max(
                min(self._list.offset, place * _ROW), (place + 1) * _ROW - list_box.height
            )
        for (number, game), row in self._list.rows(gui, list_box, list(enumerate(games, 1)), _ROW):
            self._row(gui, row.top(_ROW - 4), game, number)
        self._page(gui, page, self.chosen)

    def _row(self, gui: Gui, row: GuiBox, game: SavedGame, number: int) -> None:
        on, summary = game is self.chosen, _summary(game)
        hovered = gui.clickable(f"game {number}", row, partial(setattr, self, "chosen", game))
        gui.plate(row, CHOSEN if on else RAISED if hovered else PANEL, ACCENT if on else RULE)
        row = row.inset(6)
        self._picture(gui, row.left(row.height * THUMBNAIL_SIZE[0] / THUMBNAIL_SIZE[1], 14), game)
        row.right(8)
        first, second, third = row.top(26), row.top(22), row.top(22)
        gui.text(first.right(130, 8), _date(game.latest), MUTED, 12, align="right")
        gui.text(first, _name(game), TEXT, 16, True)
        if not summary:
            failed = game.latest.problem
            gui.text(
                second, "This save cannot be read" if failed else "Reading…", DANGER if failed else MUTED
            )
            return
        what = _MODES[summary.mode] + f"  ·  {summary.title}" * bool(game.name)
        gui.text(second.right(min(gui.width_of(what, 12) + 2, 220), 8), what, MUTED, 12, align="right")
        gui.text(second, summary.standing, GOOD if summary.over else ACCENT)
        looks = side_styles(side.name for side in summary.sides)
        for place, side in enumerate(summary.sides):
            words = f"{side.title}: {side.player}"
            cell = third.left(min(gui.width_of(words, 12) + 34, third.width / (len(summary.sides) - place)))
            draw_emblem(gui, cell.left(11, 6), looks[side.name], 11)
            gui.text(cell, words, MUTED, 12)

    def _page(self, gui: Gui, box: GuiBox, game: SavedGame) -> None:
        summary, latest = _summary(game), game.latest
        self._picture(gui, box.top(box.width * THUMBNAIL_SIZE[1] / THUMBNAIL_SIZE[0], 10), game)
        gui.text(box.top(28), _name(game), TEXT, 20, True)
        if latest.problem:
            gui.paragraph(box, latest.problem, DANGER, 12, gap=10)
        elif summary:
            gui.text(box.top(20, 10), summary.standing, GOOD if summary.over else ACCENT)
        over, row = bool(summary and summary.over), box.top(36, 10)
        play, watch = partial(self._open, latest), partial(self._watch, latest)
        label = "Result" if over and summary and summary.mode != "referee" else "Resume"
        button(gui, row.left(116, 6), label, play, primary=not over, hotkey="confirm" * (not over), size=14)
        button(gui, row.left(96, 6), "Watch", watch, primary=over, hotkey="confirm" * over, size=14)
        button(gui, row.right(84, 6), "Delete", partial(self._ask_to_delete, game))
        button(gui, row.right(84), "Rename", partial(self._ask_for_name, game) if game.folder else None)
        heading(gui, box, "Saves")
        for (number, save), line in self._saves.rows(gui, box, list(enumerate(game.saves, 1)), 30):
            self._save(gui, line, game, save, number)

    def _save(self, gui: Gui, line: GuiBox, game: SavedGame, save: SaveFile, number: int) -> None:
        tip = "" if save is game.latest else "If you play on from here, that becomes a game of its own"
        cell, purpose = line.right(54, 8).inset(0, 3), purpose_of(save.path)
        button(gui, cell, "Open", partial(self._open, save), name=f"Open {number}", tip=tip, size=12)
        gui.text(line.right(116), _date(save), MUTED, 11.5, align="right")
        gui.tip(line, printable(save.path.name))
        gui.text(line.left(74, 2), _PURPOSES[purpose], TEXT if purpose in ("save", "branch") else MUTED, 12)
        if save.summary:
            gui.text(line, save.summary.standing, TEXT, 12)
        else:
            gui.text(line, "Cannot be read" if save.problem else "Reading…", MUTED, 12)
            self._wanted.append((game, save))

    def _picture(self, gui: Gui, box: GuiBox, game: SavedGame) -> None:
        gui.plate(box, SPACE, RULE, 3)
        save = game.latest
        if save.picture and save not in self._pictures:
            with contextlib.suppress(OSError, pygame.error):
                self._keep_picture(save, save.picture)
        if picture := self._pictures.get(save):
            gui.image(box, _scaled(picture, picture.get_rect().fit(gui.rect(box.inset(1))).size))
        else:
            self._wanted.append((game, save))

    def _keep_picture(self, save: SaveFile, file: Path | io.BytesIO) -> None:
        self._pictures[save] = converted(pygame.image.load(file))
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]

    def _open(self, save: SaveFile) -> None:
        self._stale = True
        open_save(self.window, save.path, refereed=purpose_of(save.path) == "branch")

    def _watch(self, save: SaveFile) -> None:
        self._stale = True
        watch_save(self.window, save.path)

    def _ask_for_name(self, game: SavedGame) -> None:
        field, hint = TextField(_name(game), LONGEST_NAME), "Leave it empty for the scenario's own title."
        self.window.open(TextDialog(self.window, "Name this game", hint, field, game.rename))

    def _ask_to_delete(self, game: SavedGame) -> None:
        summary = _summary(game)
        lines = [
            ", ".join([_name(game), *([summary.standing] if summary else []), _date(game.latest)]),
            f"This deletes its {amount(len(game.saves), 'save')} and its replay. It cannot be undone.",
        ]
        answers = {"Keep it": None, "Delete it": partial(self.library.delete, game)}
        self.window.ask("Delete this game?", lines, answers, DANGER, way_back=0)


def thumbnail_of(saved: Saved) -> Thumbnail:
    if isinstance(saved, CampaignRecord):
        return sector_thumbnail(saved.setup)
    record = record_of(saved)
    info, picture = ScenarioInfo(Setup(record.scenario)), record.film.picture(record.film.last)
    return BattleThumbnails(info).of(common_picture(info.setup, picture, record.people))


def _summary(game: SavedGame) -> SaveSummary | None:
    """Of its latest save, or if that is damaged, of an earlier one."""
    return game.latest.summary or next((save.summary for save in game.saves if save.summary), None)


def _name(game: SavedGame) -> str:
    summary = _summary(game)
    return game.name or (summary and summary.title) or printable(game.latest.path.stem)


def _date(save: SaveFile) -> str:
    try:
        return f"{datetime.fromtimestamp(save.date):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):
        return ""


@cached_images(16)
def _scaled(picture: Surface, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(picture, size)
