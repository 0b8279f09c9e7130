"""The lasting orders of the selected units."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.battle.declaring.holds import FLAG, Between, Words
from game.battle.orders import ORDER_KEYS
from game.core.hexes import FACINGS
from game.core.names import listed
from game.core.words import spoken
from game.hotseat.planning import commands
from game.hotseat.planning.draft_orders import ANY_RANGE
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, checkbox, choices, heading, slider, stepper
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.play.planning.state import PlanningState

_ROW, _GAP = 26, 4
_STEERING = {
    "port": ("← Turn", "Turn to port"),
    "slip-port": ("← Slip", "Sideslip to port"),
    "ahead": ("Ahead", "Go straight"),
    "slip-starboard": ("Slip →", "Sideslip to starboard"),
    "starboard": ("Turn →", "Turn to starboard"),
}
_FIRE = {"hold": "Hold", "defend": "Defend", "free": "Fire", "ask": "Ask me"}
_FIRE_TIPS = {
    "hold": "Fire nothing",
    "defend": "Only point defence fires, at missiles and craft",
    "free": "Every weapon fires when it bears, within the range below",
    "ask": "Defend, and stop play when an enemy comes within reach",
}
_HAVE_THEIR_OWN_CONTROLS = {
    "autopilot", "plan", "course", "waypoints", "follow", "range", "face", "steer", "fire", "fire_range",
    "missile_range", "target", "launch", "carrier", "plot", "link", "jump", "wait_for", "tunnel",
    "speed", "drift", "hyperdrive", "shields", "weapons", "reinforce", "repair",
}  # fmt: skip


class _Form:
    """Shows a value only where all the selected units agree on it."""

    def __init__(self, gui: Gui, box: GuiBox, state: PlanningState) -> None:
        self.gui, self.box, self.state = gui, box, state
        self.planning, self.names = state.planning, state.viewer.selected

    def row(self) -> GuiBox:
        return self.box.top(_ROW, _GAP)

    def value(self, key: str, names: Iterable[str] | None = None) -> Any:
        values = {getattr(self.planning.orders_of(name), key) for name in names or self.names}
        return values.pop() if len(values) == 1 else None

    def give(self, **keys: Any) -> Action:
        return lambda: self.state.order(self.names, **keys)

    def order_one(self, key: str, value: Any) -> list[str]:
        return self.planning.order(self.names, **{key: value})

    def setter(self, key: str) -> Callable[[Any], object]:
        return lambda value: self.give(**{key: value})()

    def run(self, command: Callable[..., list[str]], *arguments: Any) -> Action:
        return lambda: self.state.show_objection(command(self.planning, self.names, *arguments))

    def pick(self, prompt: str, give: Callable[[str], list[str]]) -> Action:
        return partial(setattr, self.state, "picking", (prompt, give))

    def labelled(self, label: str) -> GuiBox:
        row = self.row()
        self.gui.text(row.left(58), label, MUTED, 12)
        return row

    def button(self, box: GuiBox, label: str, action: Action | None, tip: str = "", on: bool = False) -> None:
        button(self.gui, box, label, action, on=on, tip=tip, size=12)

    def unit_button(self, box: GuiBox, name: str, key: str, pick: Action) -> None:
        """Shows the unit that an order names."""
        unit = self.value(key)
        button(
            self.gui, box, "Various" if unit is None else unit or "Nearest enemy", pick, name=name, size=12
        )


def draw_orders(gui: Gui, box: GuiBox, state: PlanningState) -> None:
    if not state.viewer.selected:
        gui.paragraph(box, "Nothing is selected", TEXT, 15, True)
        hint = "Click a group or a unit. Then click the board to set waypoints, or give it orders here."
        gui.paragraph(box, hint, MUTED)
        return
    form, line = _Form(gui, box, state), box.top(28, 2)
    handed = form.value("autopilot") is True
    tip = "The AI captain commands these units until you give them an order"
    form.button(line.right(84, 6).inset(0, 1), "Hand to AI", form.give(autopilot=not handed), tip, handed)
    gui.text(line, form.names[0] if len(form.names) == 1 else f"{len(form.names)} units", TEXT, 16, True)
    _course(form)
    _speed(form)
    _fire(form)
    _craft(form)
    _jump(form)
    _plain_orders(form)


def _course(form: _Form) -> None:
    gui, planning, course = form.gui, form.planning, form.value("course")
    route = len(commands.waypoints_of(planning, form.names[0]))
    heading(gui, form.box, "Course", f"Waypoints: {route}" if route else "Click the board for waypoints")
    options = {"straight": "Straight", "intercept": "Intercept", "keep-range": "Keep range"}
    tips = {
        "straight": "Fly on, and forget any waypoints",
        "intercept": "Close with an enemy",
        "keep-range": "Stay at a chosen range from an enemy",
    }
    choices(gui, form.row(), options, course, lambda kind: form.run(commands.set_course, kind)(), tips=tips)

    def follow(verb: str, course: str) -> Action:
        give = partial(commands.set_course, planning, form.names, course)
        return form.pick(f"Click the unit to {verb}", give)

    escort, run = form.row().columns(2, 3)
    form.button(escort, "Escort…", follow("escort", "escort"), "Stay beside another unit", course == "escort")
    tip = "Link up, run for a legal hex, and leave. The speed is worked out afresh each turn"
    form.button(run, "Align and jump", form.run(commands.align_and_jump), tip, course == "jump-run")
    if course in ("intercept", "keep-range", "escort"):
        row, far = form.labelled("Whom"), form.value("range") or 0
        if course == "keep-range":
            stepper(gui, row.right(84, 4), "Range to keep", far, (0, 40), form.setter("range"))
        form.unit_button(row, "Whom", "follow", follow("follow", course))
    else:
        facings = {"": "–"} | {letter: letter for letter in FACINGS}
        tips = dict.fromkeys(FACINGS, "The facing to end on. A is up, and the rest follow clockwise")
        row, face = form.labelled("Face"), form.value("face")
        choices(gui, row, facings, face, form.setter("face"), tips=tips, name="Face")
    for (way, (label, tip)), cell in zip(_STEERING.items(), form.row().columns(5, 3), strict=True):
        tip, on = f"{tip} on the next move, whatever the course", form.value("steer") == way
        button(gui, cell, label, form.give(steer=way), on=on, tip=tip, hotkey=way, size=11)


def _speed(form: _Form) -> None:
    speed, info = form.value("speed"), form.state.info
    note = "Various" if speed is None else f"{speed} hexes a turn"
    heading(form.gui, form.box, "Speed", note if form.planning.allocating else f"{note}, until the turn ends")
    most = max(info.figure(name, "top_speed") for name in form.names)
    set_to = form.setter("speed") if form.planning.allocating else None
    shown = form.value("speed", form.names[:1])
    tip = "Speed costs power, and is set as a turn opens"
    slider(form.gui, form.box.top(20, _GAP), "Speed", shown, most, set_to, tip)


def _fire(form: _Form) -> None:
    gui, planning, info = form.gui, form.planning, form.state.info
    weapons = {mount.weapon for name in form.names for mount in info.class_of(name).mounts}
    if not weapons:
        return
    heading(gui, form.box, "Fire")

    def choose(order: str) -> None:
        keys = {"fire": "defend" if order == "ask" else order}
        form.state.show_objection(planning.change(dict.fromkeys(form.names, keys), asking=order == "ask"))

    fire = "ask" if set(form.names) <= set(planning.notes.asking) else form.value("fire")
    choices(gui, form.row(), _FIRE, fire, choose, tips=_FIRE_TIPS)
    reach = max(info.scenario.weapons[weapon].reach for weapon in weapons)
    ordered = min(form.value("fire_range", form.names[:1]), reach)

    def set_range(far: int) -> None:
        far = ANY_RANGE if far == reach else far
        form.give(fire_range=far, missile_range=far)()

    label = "any range" if ordered == reach else f"range {ordered} or less"
    stepper(gui, form.labelled("At"), "Fire range", ordered, (0, reach), set_range, label=label)
    row, target = form.labelled("Target"), form.value("target")
    button(gui, row.right(26, 3), "×", form.give(target="") if target != "" else None, name="No target")
    pick = form.pick("Click the enemy to fire on", lambda unit: planning.order(form.names, target=unit))
    form.unit_button(row, "Target", "target", pick)


def _craft(form: _Form) -> None:
    planning, chosen = form.planning, set(form.names)
    craft = [
        name
        for name in planning.units
        if (carrier := planning.orders_of(name).carrier) and {name, carrier} & chosen
    ]
    if not craft:
        return
    heading(form.gui, form.box, "Craft", listed(craft, 2))

    def choose(out: bool) -> None:
        form.state.show_objection(
            commands.launch(planning, craft) if out else planning.order(craft, launch=False)
        )

    choices(form.gui, form.row(), {True: "Launch", False: "Keep aboard"}, form.value("launch", craft), choose)


def _jump(form: _Form) -> None:
    gui, planning = form.gui, form.planning
    if not any(form.state.info.class_of(name).hyperdrive for name in form.names):
        return
    link = form.value("link")
    heading(gui, form.box, "Jump by hand", f"Linked to {link}" if link else "")
    plot, join = form.row().columns(2, 3)
    secrets = (planning.picture.units[name].secrets for name in form.names)
    running = any(one and one.plot_length for one in secrets)
    if form.value("plot") or (running and form.value("plot") is None):
        form.button(plot, "Cancel plot", form.give(plot=False, jump=False))
    else:
        start = None if running else form.give(plot=True)
        form.button(plot, "Start plot", start, "The ship tries to leave on the plot's last phase")
    if link:
        form.button(join, "Unlink", form.give(link=""))
    else:
        pick = form.pick(
            "Click the ship that will lead the jump",
            lambda unit: planning.order([name for name in form.names if name != unit], link=unit),
        )
        form.button(join, "Link to…", pick, "Share the plot of a ship with a flag bridge")
    if planning.setup.has_voyages:
        tunnel, most = form.value("tunnel") or 0, planning.setup.scenario.rules.jump.tunnel.longest
        label = f"recalibrate for {tunnel}" if tunnel else "none"
        stepper(gui, form.labelled("Tunnel"), "Tunnel", tunnel, (0, most), form.setter("tunnel"), label=label)
    tip = "Pay for the drive, time the plot and drift, on whatever course it has"
    checkbox(
        gui, form.row(), "Jump as soon as it can", bool(form.value("jump")), form.setter("jump"), tip=tip
    )


def _plain_orders(form: _Form) -> None:
    """A control for each other order that a mechanic declares, by what it holds."""
    if keys := [key for key in ORDER_KEYS if key not in _HAVE_THEIR_OWN_CONTROLS]:
        heading(form.gui, form.box, "More")
    for key in keys:
        holds, label, value = ORDER_KEYS[key].holds, spoken(key).capitalize(), form.value(key)
        form.gui.tip(row := form.row(), ORDER_KEYS[key].description)
        if holds is FLAG:
            checkbox(form.gui, row, label, bool(value), form.setter(key))
            continue
        form.gui.text(row.left(110), label, MUTED, 12)
        if isinstance(holds, Between):
            stepper(form.gui, row, label, value or 0, (holds.low, holds.high), form.setter(key))
        elif isinstance(holds, Words):
            words = {word: spoken(word).capitalize() for word in holds.words if word}
            choices(form.gui, row, words, value, form.setter(key), name=label)
        else:
            pick = form.pick(f"Click a unit: {spoken(key)}", partial(form.order_one, key))
            button(
                form.gui, row, "Various" if value is None else value or "Nobody", pick, name=label, size=12
            )
