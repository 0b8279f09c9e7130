"""Why things go wrong, each with its rule and whose rule that is."""

from enum import StrEnum
from typing import Self


class Reason(StrEnum):
    """`source` is the rulebook's letter for one of the four sources, or "ours"."""

    text: str
    rule: str
    source: str

    def __new__(cls, value: str, text: str = "", rule: str = "", source: str = "") -> Self:
        reason = str.__new__(cls, value)
        reason._value_, reason.text, reason.rule, reason.source = value, text, rule, source
        return reason

    @property
    def cited(self) -> str:
        whose = "ours" if self.source == "ours" else f"source {self.source}"
        return f"{self.text} (rule {self.rule}, {whose})"

    ACCELERATION = "acceleration", "it cannot gain speed faster", "1.3", "ours"
    TURN_MODE = "turn-mode", "it has not flown straight for long enough", "1.4", "ours"
    BOARD_EDGE = "board-edge", "it reached the edge of the board", "1.5", "ours"
    BODY = "body", "a planet or moon is in the way", "1.6", "ours"
    OVERSPENT = "overspent", "that would spend more power than it has", "2.1", "ours"
    NO_POWER = "no-power", "there is too little power for all that was ordered", "2.1", "ours"
    WRECKED = "wrecked", "damage left nothing of it", "2.2", "ours"
    ENDURANCE = "endurance", "it ran out of fuel", "2.3", "ours"
    TARGET_GONE = "target-gone", "its target is gone", "2.3", "ours"
    NOT_A_CARRIER = "not-a-carrier", "only a ship of its own side with berths can carry it", "2.4", "ours"
    NOT_A_CRAFT = "not-a-craft", "only craft launch and land", "2.4", "ours"
    CARRIER_LOST = "carrier-lost", "it was aboard its carrier", "2.4", "ours"
    NO_THRUSTERS = "no-thrusters", "it has no thrusters", "2.5", "ours"
    NOT_AN_ENEMY = "not-an-enemy", "that is not an enemy", "2.3", "ours"
    OFF_BOARD = "off-board", "it is not on the board", "3.1", "ours"

    NO_HYPERDRIVE = "no-hyperdrive", "it has no hyperdrive", "3.1", "ours"
    NO_WARP = "no-warp", "it has no warp box left", "3.1", "ours"
    NO_CONTROL = "no-control", "it has no bridge, auxiliary or flag bridge box left", "3.1", "ours"
    DESTROYED = "destroyed", "it was destroyed", "3.1", "B"
    NO_PAYMENT = "no-payment", "too little was paid into the drive this turn", "3.3", "B"
    HOLDING_UNPAID = "holding-unpaid", "the holding cost was not paid", "3.4", "B"
    LOW_PAYMENT = "low-payment", "it paid less than the holding cost this turn", "3.5", "ours"
    NOT_SPUN_UP = "not-spun-up", "the drive has not spun up", "3.5", "D"
    CANCELLED = "cancelled", "it was cancelled", "3.6", "ours"
    ALREADY_PLOTTING = "already-plotting", "it is plotting already", "3.6", "ours"
    NOT_CHARGED = "not-charged", "the charge was not full by the phase before the last", "3.7", "B"
    DRIFTING = "drifting", "it is drifting", "3.9", "ours"
    ENGINES_NOT_CUT = "engines-not-cut", "the pilot did not cut the engines in time", "3.10", "D"
    GRAVITY = "gravity", "it is too near a planet or moon", "3.11", "D"
    NO_JUMP_POINT = "no-jump-point", "it is not on a jump point", "3.11", "ours"
    CRAFT_CRIPPLED = "craft-crippled", "it has too few hit points left", "3.13", "B"
    NOT_A_CONTROLLER = (
        "not-a-controller",
        "a controller is another ship of its side, able to jump, with a flag bridge",
        "3.14",
        "B",
    )
    CONTROLLER_INELIGIBLE = "controller-ineligible", "its controller can no longer jump", "3.14", "B"
    FLAG_BRIDGE_LOST = "flag-bridge-lost", "its controller has lost its flag bridge", "3.14", "B"
    CONTROLLER_GONE = "controller-gone", "its controller has left the board", "3.14", "B"
    WRONG_FACING = "wrong-facing", "it does not face as its controller does", "3.14", "B"
    LATE_LINK = "late-link", "it linked after the plot had begun", "3.14", "ours"
    TOOK_A_LINK = "took-a-link", "it follows a controller instead", "3.14", "ours"
    DISASTER = "disaster", "its worn drive failed", "4.5", "D"
    NO_STORED_HOP = "no-stored-hop", "it has no navicomputer, link or stored hop for the trip", "5.1", "ours"
    NOT_CALCULATED = "not-calculated", "the navigator has not finished calculating", "5.2", "ours"
    UNSAFE_PLOT = "unsafe-plot", "its plot through uncharted space was unsafe", "5.3", "L"
    TRAIL_COLD = "trail-cold", "the trail has faded", "5.4", "L"
    TRAIL_UNREAD = "trail-unread", "it did not win both the sensors and the analysis roll", "5.4", "L"
    NO_DESTINATION = "no-destination", "the scenario names no destination to tunnel to", "6.1", "ours"
    OUT_OF_RANGE = "out-of-range", "the destination is beyond its drive's range", "6.1", "ours"
    NOT_RECALIBRATED = "not-recalibrated", "the engineer's roll fell short", "6.1", "T"
    NO_RETRY = "no-retry", "its engineer has already failed with this drive", "6.1", "T"
    TUNNEL_TOO_LONG = "tunnel-too-long", "no tunnel can be that long", "6.1", "ours"


REASONS = tuple(Reason)


def code(reason: Reason) -> int:
    """A reason as a number that an array can hold. 0 is no reason."""
    return REASONS.index(reason) + 1
