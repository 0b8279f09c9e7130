"""The sector's map: its systems and routes, with what some views know laid over them."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect, Vector2

from game.content.maps import load_scenery
from game.core.hexes import FACINGS
from game.core.words import signed
from game.definitions.base import Hex
from game.pursuit.rules.config import FLEET, System, enemy_of
from game.pursuit.rules.drives import force_reach, is_tunnel
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue, Group, span
from game.pursuit.rules.view import SideView
from game.ui.app.autosave import THUMBNAIL_SIZE, Thumbnail
from game.ui.board.emblems import draw_emblem
from game.ui.board.ground.backdrop import Backdrop
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout, toward
from game.ui.board.ground.terrain import TerrainTiles
from game.ui.board.light import draw_light, ray
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, Hotspot
from game.ui.controls.widgets import button
from game.ui.drawing.colours import ACCENT, GOOD, LINE, MUTED, SHIELD, SPACE, TEXT, WARNING, Colour, mix
from game.ui.drawing.images import blit_centred, opaque
from game.ui.drawing.theme import Theme
from game.ui.pursuit.looks import GIANT, STARS, STYLES, picture_of, window_colour

_ROUTE: Colour = (112, 138, 182)
_FRESH_FOR = 24 * 60
"""Minutes over which a clue fades."""
_CLUES = {"seen": "seen", "left": "left", "trail": "trail", "placed": "near here"}


def about_system(setup: CampaignSetup, system: System) -> str:
    parts = [f"{system.star} star"]
    parts += [
        f"{size} {kind}"
        for size, kind in ((system.planet, "planet"), (system.gas_giant, "gas giant"))
        if size != "none"
    ]
    parts += ["busy port"] * system.port + ["in a nebula"] * setup.in_nebula(system.hex)
    return ", ".join(parts + ["no fuel"] * (not system.has_fuel)).capitalize()


class SectorChart:
    def __init__(self, setup: CampaignSetup) -> None:
        board = setup.sector.board
        self.setup, self._layout = setup, HexLayout(board)
        self._backdrop = Backdrop(self._layout, TerrainTiles(self._layout, load_scenery(board)))
        self._camera, self._rect = Camera(self._layout), Rect()
        ends = ([setup.systems[end].hex for end in route.ends] for route in setup.sector.routes)
        self._tunnels = [pair for pair in ends if setup.distance(*pair) > force_reach(setup, FLEET)]

    def at(self, where: Hex) -> Vector2:
        return self._camera.hex_to_screen(self._rect, where)

    def draw(
        self,
        gui: Gui,
        box: GuiBox,
        views: Sequence[SideView] = (),
        chosen: str = "",
        choose: Callable[[str], object] | None = None,
        *,
        key: bool = True,
    ) -> None:
        """With more than one view, nothing is secret, so no clue is shown."""
        box = box.inset()
        if key:
            self._key(gui, box.bottom(26))
        rect, camera = gui.rect(box), self._camera
        if rect != self._rect:
            self._rect, camera.scale = rect, gui.theme.scale
            self._fit()

        def wheel(notches: float) -> None:
            camera.zoom_by(rect, 1.25**notches, gui.mouse)

        gui.add(Hotspot("chart", rect, drag=lambda moved: camera.pan(*moved), wheel=wheel))
        with gui.within(box):
            self._backdrop.draw(gui.surface, rect, camera, grid=True)
            asked = next((view for view in views if view.asked), None)
            self._routes(gui, views, asked.group.hex if asked else None, chosen)
            self._tags(gui, asked)
            for system in self.setup.sector.systems:
                self._system(gui, system, system.name == chosen, choose)
            for view in views:
                for place, group in enumerate(view.groups):
                    self._group(gui, view, group, place)
            if len(views) == 1:
                self._clues(gui, views[0])

    def _fit(self) -> None:
        self._camera.fit(self._rect)

    def _box(self, gui: Gui, centre: Vector2, width: float, height: float) -> GuiBox:
        return GuiBox(centre.x / gui.theme.scale, centre.y / gui.theme.scale, 0, 0).centred(width, height)

    def _label_box(
        self, gui: Gui, at: Vector2, down: float, size: tuple[float, float], margin: float
    ) -> GuiBox:
        """Under a place. If that is in view, the label is kept within the chart's sides."""
        box, scale = self._box(gui, at + Vector2(0, gui.theme.px(down)), *size), gui.theme.scale
        if self._rect.collidepoint(at):
            box.x = min(
                max(box.x, self._rect.left / scale + margin), self._rect.right / scale - box.width - margin
            )
        return box

    def _line(self, gui: Gui, start: Vector2, end: Vector2, kind: str, colour: Colour, width: float) -> None:
        """Solid if safe, dotted if murky, and in long dashes where there is no route."""
        if kind == "safe":
            ray(gui.surface, colour, start, end, gui.theme.px(width))
            return
        count = min(max(int(start.distance_to(end) / gui.theme.px(7 if kind == "murky" else 16)), 1), 400)
        for step in range(count):
            at = start.lerp(end, step / count)
            if kind == "murky":
                pygame.draw.aacircle(gui.surface, colour, at, gui.theme.scale * (0.6 + width / 2))
            else:
                ray(gui.surface, colour, at, start.lerp(end, (step + 0.55) / count), gui.theme.px(width))

    def _routes(self, gui: Gui, views: Sequence[SideView], here: Hex | None, chosen: str) -> None:
        """With the way that each group is bound, and the leg that is chosen."""
        setup = self.setup
        for route in setup.sector.routes:
            ends = [setup.systems[end].hex for end in route.ends]
            colour = mix(_ROUTE, TEXT, 0.5) if here in ends else _ROUTE
            self._line(gui, self.at(ends[0]), self.at(ends[1]), route.kind, colour, 1.4)
        for group in (group for view in views for group in view.groups):
            if order := group.task.order:
                goal = self.at(setup.systems[order.to].hex)
                self._line(gui, self.at(group.hex), goal, "uncharted", STYLES[group.side].colour, 1.6)
        if here and (leg := setup.legs(here).get(chosen)):
            self._line(gui, self.at(here), self.at(leg.to.hex), leg.route, ACCENT, 2.2)

    def _tags(self, gui: Gui, asked: SideView | None) -> None:
        here = asked.group.hex if asked else None
        for start, end in self._tunnels:
            if here not in (start, end):
                tip = "Past the range of the fleet's drives, which must be recalibrated to go this way (6.1)"
                self._tag(gui, self.at(start).lerp(self.at(end), 0.5), "tunnel", WARNING, tip)
        for leg in self.setup.routes(here) if here else ():
            if asked and (window := asked.window(leg)) is not None:
                at = self.at(asked.group.hex).lerp(self.at(leg.to.hex), 0.55)
                tip = f"Today's window to {leg.to.name}, which adds to the navigator's skill"
                words = "tunnel " * is_tunnel(self.setup, leg) + signed(window)
                self._tag(gui, at, words, window_colour(window), tip)

    def _tag(self, gui: Gui, at: Vector2, words: str, colour: Colour, tip: str) -> None:
        tag = self._box(gui, at, gui.width_of(words, 11, True) + 14, 16)
        gui.plate(tag, SPACE, LINE, 8)
        gui.text(tag, words, colour, 11, True, "centre")
        gui.tip(tag, tip)

    def _system(self, gui: Gui, system: System, chosen: bool, choose: Callable[[str], object] | None) -> None:
        at, px, haven = self.at(system.hex), gui.theme.px, system is self.setup.haven
        tip = f"{system.name}{', the haven' * haven}. {about_system(self.setup, system)}."
        hovered = gui.clickable(
            f"system {system.name}", self._box(gui, at, 36, 36), choose and partial(choose, system.name), tip
        )
        draw_light(gui.surface, "glow", STARS[system.star], at, px(21), 0.9)
        draw_light(gui.surface, "flare", STARS[system.star], at, px(17))
        if haven:
            draw_light(gui.surface, "ring", GOOD, at, px(24), 0.8)
        if chosen or (hovered and choose):
            draw_light(gui.surface, "dial", ACCENT, at, px(19), 1 if chosen else 0.5)
        if system.gas_giant != "none":
            _giant(gui, at + Vector2(px(15), px(5)))
        if system.port:
            _port(gui, at + Vector2(-px(15), px(5)))
        label = self._label_box(gui, at, 21, (gui.width_of(system.name, 12, True) + 8, 15), 0)
        gui.plate(label, SPACE, radius=4)
        gui.text(
            label, system.name, ACCENT if chosen else GOOD if haven else TEXT, 12, chosen or haven, "centre"
        )

    def _group(self, gui: Gui, view: SideView, group: Group, place: int) -> None:
        task, px, style = group.task, gui.theme.px, STYLES[group.side]
        at, angle = self.at(group.hex), 90
        if task.order:
            goal = self.at(self.setup.systems[task.order.to].hex)
            angle = round(Vector2(0, -1).angle_to(goal - at) / 6) * 6 % 360
            if not group.present:
                at = at.lerp(
                    goal, min(max((view.now - task.since) / max(task.until - task.since, 1), 0.25), 0.75)
                )
        if group.present:
            beside = sum(one.present and one.hex == group.hex for one in view.groups[:place])
            at = at + Vector2(px(26) * beside + px(22) * (group.side != FLEET), -px(20))
        ships = [one for one in view.members(group) if one.name in self.setup.ships]
        draw_light(gui.surface, "glow", style.colour, at, px(28), 0.7 if group.name == view.asked else 0.35)
        if ships:
            blit_centred(gui.surface, picture_of(self.setup, ships[0], px(34), angle), at)
        count = self._box(gui, at + Vector2(0, -px(17)), 18, 14)
        gui.plate(count, SPACE, style.colour, 7)
        gui.text(count, str(len(ships)), style.ink, 10, True, "centre")
        gui.tip(self._box(gui, at, 30, 30), f"{group.name}: {task.doing}")

    def _clues(self, gui: Gui, view: SideView) -> None:
        style, px = STYLES[enemy_of(view.side)], gui.theme.px
        latest: dict[Hex, Clue] = {}
        for clue in sorted(view.clues, key=lambda one: (one.time, one.kind == "trail")):
            if clue.kind != "empty":
                latest.pop(clue.hex, None)
                latest[clue.hex] = clue
        for clue in list(latest.values())[-2:]:
            at, age = self.at(clue.hex), view.now - clue.time
            colour = mix(style.ink, MUTED, min(max(age / _FRESH_FOR, 0), 0.8))
            word = _CLUES[clue.kind]
            if clue.kind == "trail":
                word += f" {FACINGS[clue.direction]}"
                way = toward(self._layout.angle(clue.direction))
                tip = at + way * px(56)
                for start in (
                    at + way * px(14),
                    tip - way.rotate(28) * px(11),
                    tip - way.rotate(-28) * px(11),
                ):
                    ray(gui.surface, colour, start, tip, px(2.4))
            text = f"{word}, {span(age)} ago" if age else f"{word} now"
            tag = self._label_box(gui, at, 38, (gui.width_of(text, 11) + 26, 17), 2)
            gui.plate(tag, SPACE, colour, 8)
            draw_emblem(gui, tag.left(20).inset(3, 0).right(12), style, 11)
            gui.text(tag, text, colour, 11)

    def _key(self, gui: Gui, box: GuiBox) -> None:
        gui.fill(box, SPACE)
        row, scale = box.inset(8, 3), gui.theme.scale
        button(gui, row.right(44), "Fit", self._fit, tip="Show the whole sector", hotkey="fit", size=11)
        for kind in ("safe", "murky"):
            sample = gui.rect(row.left(26, 5))
            self._line(gui, Vector2(sample.midleft), Vector2(sample.midright), kind, _ROUTE, 1.4)
            gui.text(row.left(gui.width_of(kind, 11), 12), kind, MUTED, 11)
        for word, mark in ("gas giant", _giant), ("port", _port):
            mark(gui, Vector2(row.left(14, 4).centred(0, 0).x * scale, gui.rect(row).centery))
            gui.text(row.left(gui.width_of(word, 11), 12), word, MUTED, 11)


def _giant(gui: Gui, at: Vector2) -> None:
    pygame.draw.aacircle(gui.surface, GIANT, at, 3.6 * gui.theme.scale)
    ring = Vector2(6.5, -2) * gui.theme.scale
    ray(gui.surface, mix(GIANT, TEXT, 0.5), at - ring, at + ring, 1)


def _port(gui: Gui, at: Vector2) -> None:
    corners = [at + toward(90 * corner) * 4.6 * gui.theme.scale for corner in range(4)]
    pygame.draw.polygon(gui.surface, SHIELD, corners)
    pygame.draw.aalines(gui.surface, SHIELD, True, corners)


def sector_thumbnail(setup: CampaignSetup) -> Thumbnail:
    """The bare sector, which is given nothing of either side."""
    gui = Gui(opaque(THUMBNAIL_SIZE), Theme(0.8))
    SectorChart(setup).draw(gui, GuiBox(0, 0, THUMBNAIL_SIZE[0] / 0.8, THUMBNAIL_SIZE[1] / 0.8), key=False)
    return Thumbnail(gui.surface)
