"""The board with its own camera, minimap, overlay switches and mouse. Keep one for each viewer."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.battle import sight
from game.battle.views.picture import Picture
from game.definitions.classes import Box as Part
from game.hotseat.common_knowledge import ShownImpulse
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import Hex
from game.ui.board.overlays.shapes import Arc, Overlays, Ring, Zone
from game.ui.board.units.motion import hexes_on_board
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui, Hotspot
from game.ui.controls.widgets import button
from game.ui.drawing.colours import ACCENT, GOOD, MUTED, SHIELD, WARNING
from game.ui.panels.scenario_info import ScenarioInfo

SWITCHES = {
    "Arcs": "What the chosen unit's weapons cover",
    "Ranges": "Rings round the chosen unit, every five hexes",
    "Gravity": "Where no drive can jump",
    "Intel": "Where the chosen unit's side can read damage and charging drives",
    "Grid": "The hexes",
    "Names": "Units' names",
}
_PAN = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_ARC_COLOURS = (ACCENT, SHIELD, GOOD, WARNING)


class BoardMouse(NamedTuple):
    """What a screen does with the mouse on the board."""

    click: Callable[[str | None, Hex | None], object]
    right_click: Action | None = None
    lasso: Callable[[list[str]], object] | None = None
    """Gets the units in a box that is dragged with Shift held."""


class BoardPane:
    def __init__(self, info: ScenarioInfo) -> None:
        self.info = info
        self.switches = {"Gravity", "Grid", "Names"}
        self.following = True
        """Whether it keeps every unit in view. Moving the camera by hand ends that."""
        self.hovered: str | None = None
        self.camera: Camera | None = None
        self.goal: Camera | None = None
        self.rect = Rect()
        self._framed: tuple[Picture, Rect] | None = None
        self._lasso_from: Vector2 | None = None
        self._corners = ["bottomright", "topright"]
        self._marked: tuple[object, list[Arc | Ring | Zone]] = (None, [])

    @property
    def moving(self) -> bool:
        return self.camera != self.goal

    def update(self, seconds: float, held: Collection[str] = ()) -> None:
        for hotkey, way in _PAN.items():
            if hotkey in held:
                self._pan(Vector2(way) * self.rect.height * seconds)
        if self.camera and self.goal:
            self.camera.glide(self.goal, seconds)

    def bring_into_view(self, place: Hex) -> None:
        goal = self.goal
        if goal and not self.rect.inflate(-80, -80).collidepoint(goal.hex_to_screen(self.rect, place)):
            goal.centre_on(place)
            self.following = False

    def draw(
        self,
        gui: Gui,
        box: GuiBox,
        shown: ShownImpulse,
        mouse: BoardMouse,
        overlays: Overlays,
        focus: str | None = None,
    ) -> None:
        """`focus` is the unit whose arcs and ranges the switches show."""
        view, picture = self.info.view(gui.theme), shown.after
        self.rect = rect = gui.rect(box)
        camera = self._aim(gui, picture)

        def click() -> None:
            mouse.click(view.unit_at(rect, camera, picture, gui.mouse), camera.hex_at(rect, gui.mouse))

        def drag(moved: Vector2) -> None:
            if mouse.lasso and self._lasso_from is None and pygame.key.get_mods() & pygame.KMOD_SHIFT:
                self._lasso_from = gui.mouse - moved
            if self._lasso_from is None:
                self._pan(moved)

        def drop() -> None:
            if mouse.lasso and self._lasso_from is not None:
                lasso, places = self._lasso(gui), view.positions(rect, camera, picture)
                mouse.lasso([name for name, at in places.items() if lasso.collidepoint(at)])
            self._lasso_from = None

        def wheel(notches: float) -> None:
            self._zoom(1.25**notches, gui.mouse)

        on_it = gui.add(Hotspot("board", rect, click, "", drag, drop, wheel, mouse.right_click))
        self.hovered = view.unit_at(rect, camera, picture, gui.mouse) if on_it else None
        overlays = replace(
            overlays,
            hovered=self.hovered,
            hover_hex=camera.hex_at(rect, gui.mouse) if on_it and not self.hovered else None,
            areas=[*self._areas(picture, focus), *overlays.areas],
            grid="Grid" in self.switches,
            labels="Names" in self.switches,
        )
        view.draw(gui.surface, rect, camera, *shown, gui.now, overlays)
        with gui.within(box):
            if self._lasso_from is not None:
                pygame.draw.rect(gui.surface, ACCENT, self._lasso(gui), gui.theme.px(1))
            self._tools(gui, box.inset(8), picture, camera)

    def _aim(self, gui: Gui, picture: Picture) -> Camera:
        if self.camera is None or self.goal is None:
            self.goal = self._fitted(gui, picture)
            self.camera = self.goal.copy()
        for camera in (self.camera, self.goal):
            camera.zoom, camera.scale = camera.zoom * (gui.theme.scale / camera.scale), gui.theme.scale
        if self.following and not (
            self._framed and self._framed[0] is picture and self._framed[1] == self.rect
        ):
            resized = not self._framed or self._framed[1] != self.rect
            self._framed, fitted = (picture, self.rect), self._fitted(gui, picture)
            seen = self.goal.visible(self.rect).inflate(-3, -3)
            strays = any(
                not seen.collidepoint(fitted.layout.centre(place)) for place in hexes_on_board(picture)
            )
            if hexes_on_board(picture) and (resized or strays or fitted.zoom > 1.35 * self.goal.zoom):
                self.goal = fitted
        return self.camera

    def _fitted(self, gui: Gui, picture: Picture) -> Camera:
        camera = self.info.view(gui.theme).camera(self.rect)
        camera.fit(self.rect, hexes_on_board(picture) + self.info.landmarks)
        camera.zoom = min(camera.zoom, gui.theme.px(20))
        return camera

    def _follow(self) -> None:
        self.following, self._framed = True, None

    def _pan(self, moved: Vector2) -> None:
        if self.camera and self.goal:
            self.camera.pan(*moved)
            self.goal.x, self.goal.y, self.following = self.camera.x, self.camera.y, False

    def _zoom(self, factor: float, pixel: Vector2 | None = None) -> None:
        if self.goal:
            self.goal.zoom_by(self.rect, factor, pixel)
            self.following = False

    def _lasso(self, gui: Gui) -> Rect:
        start = self._lasso_from or Vector2()
        lasso = Rect(start, gui.mouse - start)
        lasso.normalize()
        return lasso

    def _tools(self, gui: Gui, box: GuiBox, picture: Picture, camera: Camera) -> None:
        minimap = self.info.view(gui.theme).minimap
        small = Rect((0, 0), minimap.size_within(gui.theme.px(150), gui.theme.px(min(104, box.height / 3))))
        self._keep_minimap_clear(gui, small, gui.rect(box), picture, camera)

        def look(_: Vector2) -> None:
            minimap.move(small, camera, gui.mouse)
            self._pan(Vector2())

        minimap.draw(gui.surface, small, picture)
        minimap.draw_frame(gui.surface, small, camera, self.rect)
        gui.add(Hotspot("minimap", small, drag=look))
        row = box.bottom(24)
        for sign, factor, hotkey in (("−", 1 / 1.4, "zoom-out"), ("+", 1.4, "zoom-in")):
            tip = hotkey.replace("-", " ").capitalize()
            button(gui, row.left(26, 3), sign, partial(self._zoom, factor), tip=tip, hotkey=hotkey, name=tip)
        tip = "Keep every unit in view"
        button(
            gui, row.left(56, 12), "Follow", self._follow, on=self.following, tip=tip, hotkey="fit", size=11
        )
        for name, tip in SWITCHES.items():
            flip, on = partial(self.switches.symmetric_difference_update, {name}), name in self.switches
            cell = row.left(gui.width_of(name, 11, True) + 16, 3)
            button(gui, cell, name, flip, on=on, tip=tip, hotkey="arcs" * (name == "Arcs"), size=11)

    def _keep_minimap_clear(
        self, gui: Gui, small: Rect, room: Rect, picture: Picture, camera: Camera
    ) -> None:
        """It changes corner if it would hide a unit, but never moves from under the mouse."""
        here, there = (small.move_to(**{corner: getattr(room, corner)}) for corner in self._corners)
        units = self.info.view(gui.theme).positions(self.rect, camera, picture).values()
        hides = [any(map(one.inflate(30, 30).collidepoint, units)) for one in (here, there)]
        if (
            hides == [True, False]
            and not here.collidepoint(gui.mouse)
            and not any(pygame.mouse.get_pressed())
        ):
            self._corners.reverse()
            here = there
        small.update(here)

    def _areas(self, picture: Picture, focus: str | None) -> list[Arc | Ring | Zone]:
        key = picture, focus, frozenset(self.switches)
        if key != self._marked[0]:
            gravity = self.info.gravity if "Gravity" in self.switches else []
            about = list(self._about(picture, focus)) if focus else []
            self._marked = key, [*gravity, *self.info.jump_points, *about]
        return self._marked[1]

    def _about(self, picture: Picture, focus: str) -> Iterator[Arc | Ring]:
        info, contact = self.info, picture.units[focus].contact
        if "Intel" in self.switches:
            yield Ring(tuple(self._intelligence(picture, picture.units[focus].side)), SHIELD, "Intelligence")
        if contact.status != "on-board":
            return
        if "Ranges" in self.switches:
            yield from (Ring(((contact.hex, far),), MUTED, str(far)) for far in (5, 10, 15))
        if "Arcs" in self.switches:
            mounts = dict.fromkeys(info.class_of(focus).mounts)
            weapons = list(dict.fromkeys(mount.weapon for mount in mounts))
            for mount in mounts:
                colour = _ARC_COLOURS[weapons.index(mount.weapon) % len(_ARC_COLOURS)]
                reach = info.scenario.weapons[mount.weapon].reach
                yield Arc(contact.hex, contact.facing, mount.arc, reach, colour, mount.weapon)

    def _intelligence(self, picture: Picture, side: str) -> Iterator[tuple[Hex, int]]:
        """Sensors count as working unless the picture shows that they are not."""
        roster = self.info.roster
        sheets = [picture.units[name] for name in roster.names]
        blind = [
            bool(made.sensors and sheet.damage and not sheet.damage.boxes[Part.SENSORS])
            for sheet, made in zip(sheets, roster.classes, strict=True)
        ]
        advanced = roster.specs.advanced_sensors.ravel() & ~np.array(blind)
        reaches = sight.intelligence_range(self.info.scenario.rules, roster.specs.is_ship.ravel(), advanced)
        for sheet, reach in zip(sheets, reaches.tolist(), strict=True):
            if sheet.side == side and sheet.contact.status == "on-board":
                yield sheet.contact.hex, reach
