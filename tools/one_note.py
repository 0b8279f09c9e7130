"""Captains with a single idea each, to show that no such idea wins: see docs/balance.md."""

from game.battle.components import Condition, Position
from game.battle.mechanics.escape.charging import DriveOrders
from game.battle.mechanics.escape.links import LinkOrders
from game.battle.mechanics.escape.plotting import Plot, PlotCommand
from game.battle.orders import Course, Fire
from game.battle.views.view import View
from game.content.captains import load_captain
from game.core.lanes import NOBODY


class SitAndJump:
    """Stops dead, and jumps as soon as it can."""

    interval = 32

    def command(self, view: View) -> None:
        if view.ships:
            view.ships.give(speed=0, fire=Fire.FREE)
            view.ships.give(view.ships.of(Condition).eligible, jump=True)


class Hide:
    """Flies as far from the enemy as it can, and stays there with its guns ready."""

    interval = 32

    def command(self, view: View) -> None:
        if view.ships:
            view.ships.give(course=Course.KEEP_RANGE, range=1000, fire=Fire.FREE)
            view.ships.give(speed=14 if view.turn <= 2 else 0)


class NeverDrift:
    """The standard captain, but it jumps under power and trusts its pilots."""

    interval = 1

    def command(self, view: View) -> None:
        standard, ships = load_captain("standard"), view.ships
        assert standard
        assert ships
        if (view.impulse - 1) % standard.interval == 0:
            standard.command(view)
            ships.give(
                ships.of(DriveOrders).jump.copy(), jump=False, hyperdrive=ships.specs.charge_required // 3 + 1
            )
        position, plot, phases = ships.of(Position), ships.of(Plot), ships.of(Condition).phases
        distance = view.zone.distance.take(view.grid.cell(position.q, position.r))
        in_time = (plot.ready_at < view.now + phases) & (distance <= 1 + position.speed * phases // 32)
        ships.give(
            in_time & (plot.length == 0) & (ships.of(LinkOrders).link == NOBODY), plot=PlotCommand.START
        )
