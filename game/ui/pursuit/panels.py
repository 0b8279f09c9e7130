"""The sector screen's panels: the clock, the ships, the system, the forecast and the journal."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import pygame
from pygame import Vector2

from game.core.words import amount, signed
from game.pursuit.rules.config import DAY, FLEET, HUNTER, SideName, enemy_of
from game.pursuit.rules.drives import damage_levels
from game.pursuit.rules.estimates import crossing_minutes
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import Group, JournalLine, Vessel, clock, span
from game.pursuit.rules.view import SideView
from game.ui.board.emblems import draw_emblem, emblem
from game.ui.board.light import draw_light, ray
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import FAINT, RULE, Scroll, bar, checkbox, heading, pips
from game.ui.drawing.colours import (
    ACCENT,
    DANGER,
    DRIVE,
    MUTED,
    RAISED,
    SPACE,
    TEXT,
    WARNING,
    Colour,
    health_colour,
)
from game.ui.drawing.images import blit_centred
from game.ui.panels.banner import start_banner
from game.ui.pursuit.looks import GIANT, PLANET, STARS, STYLES, TONES, health, picture_of, window_colour


def draw_clock(
    gui: Gui,
    box: GuiBox,
    setup: CampaignSetup,
    side: SideName | None,
    now: int,
    note: str,
    menu: Action,
    label: str,
) -> None:
    sector = setup.sector
    title, style = (setup.config.force(side).title, STYLES[side]) if side else (sector.title, None)
    row = start_banner(gui, box, style, title, 240 - 26 * bool(side), menu, label)
    gui.text(row.left(124), clock(now).capitalize(), TEXT, 15, True)
    pips(gui, row.left(180, 10).inset(0, 9), sector.days - now // DAY, sector.days, ACCENT)
    gui.text(row.left(200), f"Supplies for {span(max(setup.deadline - now, 0))}", MUTED)
    gui.text(row, note, MUTED, align="right")


def objective_of(setup: CampaignSetup, side: SideName) -> str:
    ships, haven = amount(setup.sector.needed, "ship"), setup.haven.name
    return f"Bring {ships} to {haven}" if side == FLEET else f"Keep {ships} from reaching {haven}"


def draw_groups(
    gui: Gui,
    box: GuiBox,
    setup: CampaignSetup,
    view: SideView,
    ticked: Collection[str] = (),
    flip: Callable[[str, bool], object] | None = None,
) -> None:
    """Cut off the top of `box`. `flip` ticks a ship of the group that is asked."""
    for group in sorted(view.groups, key=lambda one: one.name != view.asked):
        task, tank = group.task, setup.config.force(view.side).tank
        where = (
            setup.place(group.hex) if group.present else f"bound for {task.order.to if task.order else ''}"
        )
        heading(gui, box, group.name, where)
        if task.doing != "idle":
            gui.text(box.top(18), f"{task.doing.capitalize()}, until {clock(task.until)}", DRIVE, 12)
        row = box.top(20, 4)
        gui.text(row.left(62), f"Fuel {group.fuel}", TEXT, 12)
        pips(gui, row.inset(0, 6), group.fuel, tank, ACCENT if group.fuel * 3 > tank else DANGER)
        for one in sorted(view.members(group), key=lambda one: one.name not in setup.ships):
            tickable = group.name == view.asked and one.name in setup.ships
            set_ticked = partial(flip, one.name) if flip and tickable else None
            _vessel(gui, box.top(26), setup, one, one.name in ticked, set_ticked)
        box.top(6)
    if lost := [one for one in view.vessels if one.loss]:
        heading(gui, box, "Lost")
        for one in lost:
            row = box.top(19)
            gui.text(row.left(84, 4), one.name, TEXT, 12)
            gui.text(row, str(one.loss), MUTED, 12)


def _vessel(
    gui: Gui,
    row: GuiBox,
    setup: CampaignSetup,
    vessel: Vessel,
    ticked: bool,
    flip: Callable[[bool], object] | None,
) -> None:
    crew, left = setup.members[vessel.name], health(setup, vessel)
    gui.tip(
        row,
        f"{vessel.name}, {crew.ship_class}: {left:.0%} whole. Navigator {crew.navigator}, "
        f"pilot {crew.pilot}, Engineering {crew.engineering}, {amount(crew.engineers, 'engineer')}. "
        f"{amount(vessel.untuned, 'jump')} since tuning.",
    )
    cell = row.left(16, 4)
    if flip:
        checkbox(gui, cell, "", ticked, flip, name=f"tick {vessel.name}")
    gui.image(
        row.left(32, 6), picture_of(setup, vessel, gui.theme.px(30 if vessel.name in setup.ships else 18))
    )
    name = row.left(76, 6)
    bar(gui, name.bottom(5).top(2), left, health_colour(left))
    gui.text(name, vessel.name, TEXT, 12.5, True)
    gui.text(row, *_state(setup, vessel), 11.5, align="right")


def _state(setup: CampaignSetup, vessel: Vessel) -> tuple[str, Colour]:
    if vessel.scouting:
        return "scouting", DRIVE
    if vessel.name not in setup.ships:
        hops = setup.rules.jump.routes.stored_hops - vessel.hops_used
        return amount(hops, "hop") * setup.class_of[vessel.name].hyperdrive, MUTED
    if vessel.next_try:
        return "drives dead", DANGER
    damaged = damage_levels(setup, vessel)
    wear, tunnel = vessel.untuned + damaged, ", tunnel" * vessel.recalibrated
    if damaged:
        return f"damaged {wear}{tunnel}", DANGER if wear > 2 else WARNING
    return (f"worn {wear}" if wear else "tuned") + tunnel, (MUTED, TEXT, WARNING, DANGER)[min(wear, 3)]


def draw_system(gui: Gui, box: GuiBox, setup: CampaignSetup, view: SideView, group: Group) -> None:
    """Where the group lies in its system, and any enemy that it has in sight."""
    heading(gui, box, "In this system")
    gui.plate(box, SPACE, RULE)
    system, own, px = setup.system_at.get(group.hex), group.spot_at(view.now), gui.theme.px
    words = box.inset(8, 4).bottom(16)
    giant, planet = setup.site("gas-giant"), setup.site("planet")
    spots = [0j, own, giant, planet, *(complex(*one.spot) for one in group.contacts)]
    low, high = (
        Vector2(pick(one.real for one in spots), pick(one.imag for one in spots)) for pick in (min, max)
    )
    room = gui.rect(GuiBox(box.x, box.y, box.width, box.height - 18).inset(18, 14))
    scale = min(room.width / max(high.x - low.x, 0.01), room.height / max(high.y - low.y, 0.01))

    def at(spot: complex) -> Vector2:
        return (Vector2(spot.real, spot.imag) - (low + high) / 2) * scale + room.center

    with gui.within(box.inset(1)):
        if system:
            bodies = [(giant, GIANT, 5)] * (system.gas_giant != "none")
            bodies += [(planet, PLANET, 3)] * (system.planet != "none" or system.port)
            for spot, colour, radius in bodies:
                pygame.draw.aacircle(gui.surface, RAISED, at(0), max(abs(spot) * scale, 1), 1)
                pygame.draw.aacircle(gui.surface, colour, at(spot), px(radius))
            draw_light(gui.surface, "glow", STARS[system.star], at(0), px(20))
        for contact in group.contacts:
            ray(gui.surface, STYLES[enemy_of(view.side)].colour, at(own), at(complex(*contact.spot)), 1, 0.5)
            blit_centred(gui.surface, emblem(STYLES[enemy_of(view.side)], px(13)), at(complex(*contact.spot)))
        blit_centred(gui.surface, emblem(STYLES[view.side], px(13)), at(own))
    if group.contacts:
        contact = min(group.contacts, key=lambda one: abs(complex(*one.spot) - own))
        away = span(crossing_minutes(setup, HUNTER, abs(complex(*contact.spot) - own)))
        how = f"{', closing' * contact.closing}: {away} to meet"
        if view.under_fire:
            how = ", attacking"
        elif contact.ready_at > view.now:
            how = f", rearming for {span(contact.ready_at - view.now)}"
        text = amount(contact.ships, "enemy ship") + how
        gui.text(words, text, WARNING, 11.5)
    else:
        gui.text(words, f"{abs(own):.2f} AU out. No enemy in sight.", MUTED, 11.5)


def draw_forecast(gui: Gui, box: GuiBox, view: SideView, leg: Leg | None) -> None:
    heading(gui, box, "Window forecast", f"to {leg.to.name}" if leg else "")
    ahead = view.windows.get(leg.number, ()) if leg and leg.number is not None else ()
    if not ahead:
        uncharted = "Nobody knows the window of an uncharted leg."
        gui.paragraph(box, uncharted if leg else "Choose a system at the end of a route.", MUTED, 12)
        return
    if len(ahead) == 1:
        note = "The navigator has no forecast here. A port publishes one for every route."
        gui.paragraph(box.right(box.width * 0.68, 8), note, MUTED, 12)
    days = box.bottom(16)
    plot = box.inset(0, 15)
    high, low = max(*ahead, 0), min(*ahead, 0)
    zero = plot.y + (plot.height * high / (high - low) if any(ahead) else plot.height / 2)
    step = plot.height / max(high - low, 3)
    for day, (modifier, cell, under) in enumerate(
        zip(ahead, plot.columns(len(ahead), 8), days.columns(len(ahead), 8), strict=True)
    ):
        height, colour = max(abs(modifier) * step, 1), window_colour(modifier)
        top = zero - height * (modifier > 0)
        gui.fill(GuiBox(cell.x, top, cell.width, height).centred(min(cell.width, 26), height), colour)
        figure = GuiBox(cell.x, top + height if modifier < 0 else top - 15, cell.width, 15)
        gui.text(figure, signed(modifier), colour, 11, True, "centre")
        label = f"day {view.now // DAY + day + 1}" if day else "today"
        gui.text(under, label, MUTED if day else TEXT, 10.5, align="centre")
    gui.fill(GuiBox(plot.x, zero, plot.width, 1), FAINT)


def draw_journal(
    gui: Gui, box: GuiBox, scroll: Scroll, entries: Sequence[tuple[SideName | None, JournalLine]], read: int
) -> None:
    """Newest first. Those after the first `read` are marked as new."""
    heading(gui, box, "Journal")
    with scroll.over(gui, box) as content:
        for place in reversed(range(len(entries))):
            side, entry = entries[place]
            row = content.top(gui.height_of(entry.text, content.width - 72, 12) + 3)
            if side:
                draw_emblem(gui, row.inset().left(10).top(16), STYLES[side], 9)
            elif place >= read:
                gui.fill(row.inset(0, 1).left(2), ACCENT)
            row.left(12)
            when = "D" + clock(entry.time).removeprefix("day ").replace(",", "")
            gui.text(row.left(60).top(15), when, MUTED if place >= read else FAINT, 11)
            gui.paragraph(row, entry.text, TONES[entry.tone], 12)
            if content.y > box.y + 2 * box.height:
                break
