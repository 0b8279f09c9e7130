"""A ship's sheet: as much of it as a picture shows."""

import math

import pygame
from pygame import Vector2

from game.battle.mechanics.escape.charging import ChargeRules
from game.battle.mechanics.escape.plotting import PlotRules
from game.battle.views.picture import Picture, Secrets, Sheet, WeaponState
from game.core.hexes import FACINGS
from game.core.words import spoken
from game.definitions.classes import SHIELD_NAMES, Weapon
from game.definitions.classes import Box as Part
from game.ui.board.emblems import draw_emblem
from game.ui.board.ground.layout import toward
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import FAINT, heading, pips
from game.ui.drawing.colours import (
    DANGER,
    DRIVE,
    GOOD,
    MUTED,
    PANEL,
    SHIELD,
    TEXT,
    WARNING,
    Colour,
    health_colour,
    mix,
)
from game.ui.panels.scenario_info import ScenarioInfo

STATUSES = {"jumped": "Jumped", "lost": "Lost in hyperspace", "destroyed": "Destroyed", "landed": "In a bay"}


def whereabouts(sheet: Sheet) -> str:
    contact = sheet.contact
    if contact.carrier and contact.status == "landed":
        return f"Aboard {contact.carrier}"
    if contact.status != "on-board":
        return STATUSES[contact.status]
    flying = (
        f"{'Drifting at' if contact.drifting else 'Speed'} {contact.speed}, facing {FACINGS[contact.facing]}"
    )
    return f"Last seen at {list(contact.hex)}" if sheet.hidden else f"{flying}, at {list(contact.hex)}"


def draw_name(gui: Gui, box: GuiBox, info: ScenarioInfo, picture: Picture, name: str) -> None:
    """Each of these functions cuts what it needs off the top of `box`."""
    sheet, line = picture.units[name], box.top(26)
    draw_emblem(gui, line.left(14, 8), info.styles[sheet.side], 14)
    kind = info.designs[name].name.replace("-", " ")
    gui.text(line.right(min(gui.width_of(kind, 12), 110), 6), kind, MUTED, 12)
    gui.text(line, name, TEXT, 17, True)
    gui.text(box.top(18, 4), whereabouts(sheet), MUTED, 12)


def draw_sheet(gui: Gui, box: GuiBox, info: ScenarioInfo, picture: Picture, name: str) -> None:
    sheet, made = picture.units[name], info.class_of(name)
    _shields(gui, box.top(150 if any(made.shields) else 110, 2), info, name, sheet)
    damage = sheet.damage
    if damage is None:
        gui.paragraph(box, "Its damage cannot be read from here. This is its class when new.", WARNING, 12)
    if made.kind == "craft":
        left = damage.hit_points if damage else made.hit_points
        _boxes(gui, box.top(18, 4), "Hit points", left, made.hit_points, known=bool(damage))
    else:
        heading(gui, box, "Boxes", "Crippled" if damage and damage.crippled else "")
        for part, whole in zip(Part, made.boxes, strict=True):
            if whole:
                label, left = part.key.replace("_", " ").capitalize(), damage.boxes[part] if damage else whole
                _boxes(gui, box.top(17), label, left, whole, known=bool(damage))
    if made.mounts:
        heading(gui, box, "Weapons")
    for place, mount in enumerate(made.mounts):
        line, weapon = box.top(17), info.scenario.weapons[mount.weapon]
        gui.tip(
            line, "; ".join(f"to {band.range}: {band.to_hit} in 6 for {band.damage}" for band in weapon.table)
        )
        gui.text(line.left(76), mount.weapon.capitalize(), TEXT, 12)
        gui.text(line.left(86), f"{mount.arc}, {weapon.reach}", MUTED, 12)
        if sheet.secrets:
            gui.text(line, *_readiness(weapon, sheet.secrets.weapons[place], picture.time), 12, align="right")
    if sheet.secrets and made.hyperdrive:
        _drive(gui, box, info, name, sheet.secrets)
    elif damage and damage.charging:
        heading(gui, box, "Drive", "Charging")
    if sheet.lines:
        heading(gui, box, "More")
    for key, value, *_ in sheet.lines:
        gui.text((line := box.top(17)).left(110), spoken(key).capitalize(), MUTED, 12)
        gui.text(line, value, TEXT, 12, align="right")
    if made.description:
        box.top(8)
        gui.paragraph(box, made.description, MUTED, 12)


def _shields(gui: Gui, box: GuiBox, info: ScenarioInfo, name: str, sheet: Sheet) -> None:
    made, px, middle = info.class_of(name), gui.theme.px, Vector2(gui.rect(box).center)
    info.draw_portrait(gui, box, name, sheet, 88)
    for side, whole in enumerate(made.shields):
        if not whole:
            continue
        left = sheet.damage.shields[side] if sheet.damage else whole
        colour = mix(PANEL, SHIELD, 0.3 + 0.7 * left / whole) if left else DANGER
        start, end = (middle + toward(60 * side + lean) * px(58) for lean in (-26, 26))
        pygame.draw.aaline(
            gui.surface, colour if sheet.damage else FAINT, start, end, px(1 + math.ceil(3 * left / whole))
        )
        at = (middle + toward(60 * side).elementwise() * Vector2(px(88), px(66))) / gui.theme.scale
        label = GuiBox(at.x - 30, at.y - 8, 60, 16)
        gui.text(
            label, f"{left if sheet.damage else '?'} / {whole}", TEXT if left else DANGER, 12, align="centre"
        )
        gui.tip(label, f"The {SHIELD_NAMES[side]} shield")


def _boxes(gui: Gui, line: GuiBox, label: str, left: int, whole: int, *, known: bool) -> None:
    gui.text(line.left(76), label, MUTED if left else DANGER, 12)
    gui.text(line.right(46, 4), f"{left if known else '?'} / {whole}", TEXT, 12, align="right")
    row = line.left(min(line.width, whole * 10)).inset(0, 4.5)
    pips(gui, row, left, whole, health_colour(left / whole) if known else FAINT)


def _readiness(weapon: Weapon, state: WeaponState, time: int) -> tuple[str, Colour]:
    rounds = "" if state.ammunition is None else f", {state.ammunition} left"
    if not state.working:
        return "knocked out", DANGER
    if state.ammunition == 0:
        return "empty", DANGER
    if state.armed < max(weapon.arming_turns, 1):
        return (
            f"armed {state.armed} of {weapon.arming_turns}" if weapon.arming_turns else "not armed"
        ), WARNING
    return (f"reloading{rounds}", MUTED) if state.reloaded_at > time + 1 else (f"ready{rounds}", GOOD)


def _drive(gui: Gui, box: GuiBox, info: ScenarioInfo, name: str, drive: Secrets) -> None:
    rules, required = info.scenario.rules, info.figure(name, "charge_required")
    note = f"Linked to {drive.link}" if drive.link else "" if drive.eligible else "Cannot jump"
    heading(gui, box, "Drive", note)
    gauges = (
        ("Charge", drive.charge, required),
        ("Spin-up", drive.spin_up, rules.of(ChargeRules).spin_up_turns * bool(required)),
        ("Plot", drive.plot, drive.plot_length or rules.of(PlotRules).plot_phases),
    )
    for label, done, whole in gauges:
        if whole:
            line = box.top(17)
            gui.text(line.left(76), label, MUTED, 12)
            gui.text(line.right(46, 4), f"{done} / {whole}", TEXT, 12, align="right")
            pips(gui, line.inset(0, 4.5), done, whole, DRIVE)
