"""The lasting orders of the selected units."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from game.core.hexes import FACINGS
from game.records.name_lists import listed
from game.table import commands
from game.table.drafting import ANY_RANGE
from game.ui.box import Box
from game.ui.kit import Action, Kit
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import button, choices, heading, slider, stepper, tick

if TYPE_CHECKING:
    from game.ui.play.planning import Planning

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


class _Form:
    """Shows a value only where all the selected units agree on it."""

    def __init__(self, kit: Kit, box: Box, screen: "Planning") -> None:
        self.kit, self.box, self.screen = kit, box, screen
        self.sitting, self.names = screen.sitting, screen.desk.selected

    def row(self) -> Box:
        return self.box.top(_ROW, _GAP)

    def value(self, key: str, names: Iterable[str] | None = None) -> Any:
        values = {getattr(self.sitting.orders_of(name), key) for name in names or self.names}
        return values.pop() if len(values) == 1 else None

    def give(self, **keys: Any) -> Action:
        return lambda: self.screen.tell(self.sitting.order(self.names, **keys))

    def setter(self, key: str) -> Callable[[Any], object]:
        return lambda value: self.give(**{key: value})()

    def run(self, command: Callable[..., list[str]], *arguments: Any) -> Action:
        return lambda: self.screen.tell(command(self.sitting, self.names, *arguments))

    def pick(self, prompt: str, give: Callable[[str], list[str]]) -> Action:
        return partial(setattr, self.screen, "picking", (prompt, give))

    def labelled(self, label: str) -> Box:
        row = self.row()
        self.kit.text(row.left(58), label, MUTED, 12)
        return row


def draw_orders(kit: Kit, box: Box, screen: "Planning") -> None:
    if not screen.desk.selected:
        kit.paragraph(box, "Nothing is selected", TEXT, 15, True)
        kit.paragraph(
            box,
            "Click a group or a unit. Then click the board to set waypoints, or give it orders here.",
            MUTED,
        )
        return
    form, line = _Form(kit, box, screen), box.top(28, 2)
    handed = form.value("autopilot") is True
    tip = "The AI captain commands these units until you give them an order"
    button(
        kit,
        line.right(84, 6).inset(0, 1),
        "Hand to AI",
        form.give(autopilot=not handed),
        on=handed,
        tip=tip,
        size=12,
    )
    kit.text(line, form.names[0] if len(form.names) == 1 else f"{len(form.names)} units", TEXT, 16, True)
    _course(form)
    _speed(form)
    _fire(form)
    _craft(form)
    _jump(form)


def _course(form: _Form) -> None:
    kit, sitting, course = form.kit, form.sitting, form.value("course")
    route = len(commands.waypoints_of(sitting, form.names[0]))
    heading(kit, form.box, "Course", f"Waypoints: {route}" if route else "Click the board for waypoints")
    options = {"straight": "Straight", "intercept": "Intercept", "keep-range": "Keep range"}
    tips = {
        "straight": "Fly on, and forget any waypoints",
        "intercept": "Close with an enemy",
        "keep-range": "Stay at a chosen range from an enemy",
    }
    choices(kit, form.row(), options, course, lambda kind: form.run(commands.set_course, kind)(), tips=tips)
    escort, run = form.row().columns(2, 3)
    pick = form.pick("Click the unit to escort", partial(commands.set_course, sitting, form.names, "escort"))
    button(kit, escort, "Escort…", pick, on=course == "escort", tip="Stay beside another unit", size=12)
    tip = "Link up, run for a legal hex, and leave. The speed is worked out afresh each turn"
    button(
        kit,
        run,
        "Align and jump",
        form.run(commands.align_and_jump),
        on=course == "jump-run",
        tip=tip,
        size=12,
    )
    if course in ("intercept", "keep-range", "escort"):
        row, follow = form.labelled("Whom"), form.value("follow")
        if course == "keep-range":
            stepper(
                kit,
                row.right(84, 4),
                "Range to keep",
                form.value("range") or 0,
                (0, 40),
                form.setter("range"),
            )
        pick = form.pick(
            "Click the unit to follow", partial(commands.set_course, sitting, form.names, course)
        )
        button(
            kit, row, "Various" if follow is None else follow or "Nearest enemy", pick, name="Whom", size=12
        )
    else:
        facings = {"": "–"} | {letter: letter for letter in FACINGS}
        tips = dict.fromkeys(FACINGS, "The facing to end on. A is up, and the rest follow clockwise")
        choices(
            kit,
            form.labelled("Face"),
            facings,
            form.value("face"),
            form.setter("face"),
            tips=tips,
            name="Face",
        )
    for (way, (label, tip)), cell in zip(_STEERING.items(), form.row().columns(5, 3), strict=True):
        tip, on = f"{tip} on the next move, whatever the course", form.value("steer") == way
        button(kit, cell, label, form.give(steer=way), on=on, tip=tip, hotkey=way, size=11)


def _speed(form: _Form) -> None:
    speed, scene = form.value("speed"), form.screen.scene
    note = "Various" if speed is None else f"{speed} hexes a turn"
    heading(form.kit, form.box, "Speed", note if form.sitting.allocating else f"{note}, until the turn ends")
    most = max(scene.figure(name, "top_speed") for name in form.names)
    set_to = form.setter("speed") if form.sitting.allocating else None
    shown = form.value("speed", form.names[:1])
    slider(
        form.kit,
        form.box.top(20, _GAP),
        "Speed",
        shown,
        most,
        set_to,
        "Speed costs power, and is set as a turn opens",
    )


def _fire(form: _Form) -> None:
    kit, sitting, scene = form.kit, form.sitting, form.screen.scene
    weapons = {mount.weapon for name in form.names for mount in scene.class_of(name).mounts}
    if not weapons:
        return
    heading(kit, form.box, "Fire")

    def choose(order: str) -> None:
        keys = {"fire": "defend" if order == "ask" else order}
        form.screen.tell(sitting.change(dict.fromkeys(form.names, keys), asking=order == "ask"))

    fire = "ask" if set(form.names) <= set(sitting.notes.asking) else form.value("fire")
    choices(kit, form.row(), _FIRE, fire, choose, tips=_FIRE_TIPS)
    reach = max(scene.scenario.weapons[weapon].reach for weapon in weapons)
    ordered = min(form.value("fire_range", form.names[:1]), reach)

    def set_range(far: int) -> None:
        far = ANY_RANGE if far == reach else far
        form.give(fire_range=far, missile_range=far)()

    label = "any range" if ordered == reach else f"range {ordered} or less"
    stepper(kit, form.labelled("At"), "Fire range", ordered, (0, reach), set_range, label=label)
    row, target = form.labelled("Target"), form.value("target")
    button(kit, row.right(26, 3), "×", form.give(target="") if target != "" else None, name="No target")
    pick = form.pick("Click the enemy to fire on", lambda unit: sitting.order(form.names, target=unit))
    button(kit, row, "Various" if target is None else target or "Nearest enemy", pick, name="Target", size=12)


def _craft(form: _Form) -> None:
    sitting, chosen = form.sitting, set(form.names)
    craft = [
        name
        for name in sitting.units
        if (carrier := sitting.orders_of(name).carrier) and {name, carrier} & chosen
    ]
    if not craft:
        return
    heading(form.kit, form.box, "Craft", listed(craft, 2))

    def choose(out: bool) -> None:
        form.screen.tell(commands.launch(sitting, craft) if out else sitting.order(craft, launch=False))

    choices(form.kit, form.row(), {True: "Launch", False: "Keep aboard"}, form.value("launch", craft), choose)


def _jump(form: _Form) -> None:
    kit, sitting = form.kit, form.sitting
    if not any(form.screen.scene.class_of(name).hyperdrive for name in form.names):
        return
    link = form.value("link")
    heading(kit, form.box, "Jump by hand", f"Linked to {link}" if link else "")
    plot, join = form.row().columns(2, 3)
    secrets = (sitting.picture.units[name].secrets for name in form.names)
    running = any(one and one.plot_length for one in secrets)
    if form.value("plot") or (running and form.value("plot") is None):
        button(kit, plot, "Cancel plot", form.give(plot=False, jump=False), size=12)
    else:
        start = None if running else form.give(plot=True)
        button(
            kit, plot, "Start plot", start, tip="The ship tries to leave on the plot's last phase", size=12
        )
    if link:
        button(kit, join, "Unlink", form.give(link=""), size=12)
    else:
        pick = form.pick(
            "Click the ship that will lead the jump",
            lambda unit: sitting.order([name for name in form.names if name != unit], link=unit),
        )
        button(kit, join, "Link to…", pick, tip="Share the plot of a ship with a flag bridge", size=12)
    if sitting.setup.charter:
        tunnel, most = form.value("tunnel") or 0, sitting.setup.scenario.rules.jump.tunnel.longest
        label = f"recalibrate for {tunnel}" if tunnel else "none"
        stepper(kit, form.labelled("Tunnel"), "Tunnel", tunnel, (0, most), form.setter("tunnel"), label=label)
    tip = "Pay for the drive, time the plot and drift, on whatever course it has"
    tick(kit, form.row(), "Jump as soon as it can", bool(form.value("jump")), form.setter("jump"), tip=tip)
