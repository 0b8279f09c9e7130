"""Rule 4.9: what a ship can hear and see as it comes out."""

from typing import NamedTuple

import numpy as np

from game.core.lanes import Ints, Mask
from game.definitions.jump_rules import JumpRules
from game.jump.choices import Floats, Modifiers

_NO = np.array(False)


class Scan(NamedTuple):
    light_seconds: Floats
    seconds: Ints
    """How long the scan takes: at least `scan_seconds`."""
    size: Ints = np.array(0)
    """The modifier for the target's size."""
    active_sensors: Mask = _NO
    stealth: Mask = _NO
    low_power: Mask = _NO
    drifting: Mask = _NO
    body_behind: Mask = _NO


def lag_seconds(rules: JumpRules, au: Floats) -> Floats:
    """How old a signal from this far away is. An AU is also this many light-seconds."""
    return au * rules.emerging.seconds_per_au


def scan_modifiers(rules: JumpRules, scan: Scan) -> Modifiers:
    """Range and time count in whole doublings, rounded against the roller."""
    table = rules.emerging
    ranges = np.maximum(scan.light_seconds / table.scan_light_seconds, np.finfo(float).tiny)
    farther = np.ceil(np.log2(ranges)).astype(np.int64)
    longer = np.floor(np.log2(scan.seconds / table.scan_seconds)).astype(np.int64)
    return {
        "range": np.minimum(farther * table.range_doubled, table.most_for_nearness),
        "time": np.minimum(longer * table.time_doubled, table.most_for_time),
        "size": scan.size,
        "active_sensors": scan.active_sensors * table.active_sensors,
        "stealth": scan.stealth * table.stealth,
        "low_power": scan.low_power * table.low_power,
        "drifting": scan.drifting * table.drifting,
        "body_behind": scan.body_behind * table.body_behind,
    }
