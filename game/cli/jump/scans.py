"""`hyperspeed jump lag` and `hyperspeed jump scan`."""

from typing import Annotated

import typer

from game.cli.jump.flags import RulesName, numbers, rules_named, skill, switch, whole
from game.cli.jump.formatting import itemised, show_skill
from game.cli.shared.output import AsJson, Page, print_json
from game.core.problems import BadInput
from game.core.words import percent

_FARTHEST = 1_000_000_000


def lag(
    au: Annotated[str, typer.Option(metavar="AU,AU,...", help="How far away each sender is.")],
    sent: Annotated[
        str | None,
        typer.Option(metavar="S,S,...", help="The second at which each was sent; the ship emerges at 0."),
    ] = None,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """How old signals are, and the order in which they are heard."""
    import numpy as np

    from game.jump.detection.scans import lag_seconds

    distances = numbers("--au", au, 0, _FARTHEST)
    ages = lag_seconds(rules_named(rules).jump, np.array(distances)).round(6).tolist()
    times = [0 - age for age in ages] if sent is None else numbers("--sent", sent, -_FARTHEST, _FARTHEST)
    if len(times) != len(ages):
        raise BadInput(f"--sent: give a time for each of the {len(ages)} in --au, not {len(times)}")
    signals = [
        {"signal": number, "au": distance, "age": age, "sent": time, "heard": round(time + age, 6)}
        for number, (distance, age, time) in enumerate(zip(distances, ages, times, strict=True), 1)
    ]
    signals.sort(key=lambda signal: signal["heard"])
    if as_json:
        print_json({"signals": signals})
        return
    page = Page()
    page.heading("Signals, in the order heard (4.9, D)")
    rows = (
        (*(f"{value:,.10g}" for value in signal.values()), "missed" if signal["heard"] < 0 else "")
        for signal in signals
    )
    page.table("rrrrrl", rows, ("signal", "AU", "age", "sent", "heard", ""))
    page.say("  Times are in seconds, and the ship emerges at 0.")


def scan(
    sensors: Annotated[int, skill("The sensor operator's skill.")] = 12,
    light_seconds: Annotated[float | None, typer.Option(metavar="X", help="The range. Left out: 1.")] = None,
    au: Annotated[float | None, typer.Option(metavar="X", help="The range, in AU instead.")] = None,
    seconds: Annotated[int | None, whole(1, 1_000_000, "Time spent. Left out: the least.")] = None,
    size: Annotated[int, whole(-20, 20, "A modifier for the target's size.")] = 0,
    active: Annotated[bool, switch("--active", "The target uses active sensors.")] = False,
    stealth: Annotated[bool, switch("--stealth", "The target is masked.")] = False,
    low_power: Annotated[bool, switch("--low-power", "The target runs on low power.")] = False,
    drifting: Annotated[bool, switch("--drifting", "The target is not thrusting.")] = False,
    body_behind: Annotated[bool, switch("--body-behind", "A star or planet is behind the target.")] = False,
    rules: RulesName = "standard",
    as_json: AsJson = False,
) -> None:
    """The odds that a scan finds a ship."""
    import numpy as np

    from game.jump.choices import modified
    from game.jump.detection.scans import Scan, lag_seconds, scan_modifiers
    from game.jump.odds import success_odds

    jump = rules_named(rules).jump
    least = jump.emerging.scan_seconds
    problems = [
        f"{flag}: must be from 0 to {_FARTHEST:,}, not {value}"
        for flag, value in (("--light-seconds", light_seconds), ("--au", au))
        if value is not None and not 0 <= value <= _FARTHEST
    ]
    if light_seconds is not None and au is not None:
        problems.append("--au: give the range once, either here or in --light-seconds")
    if seconds is not None and seconds < least:
        problems.append(f"--seconds: a scan takes at least {least}, not {seconds}")
    if problems:
        raise BadInput(*problems)
    if light_seconds is None:
        light_seconds = 1.0 if au is None else float(lag_seconds(jump, np.array(au)))
    conditions = (light_seconds, seconds or least, size, active, stealth, low_power, drifting, body_behind)
    modifiers = scan_modifiers(jump, Scan._make(map(np.array, conditions)))
    seen = success_odds(jump, modified(np.array(sensors), modifiers))
    if as_json:
        print_json({"seen": seen, "modifiers": itemised(modifiers), "light_seconds": light_seconds})
        return
    page = Page()
    page.heading("Scan (4.9, D; the modifiers are ours)")
    show_skill(page, sensors, itemised(modifiers))
    page.heading(f"The ship is seen {percent(seen)} of the time, as it was {light_seconds:,.6g} s before.")
