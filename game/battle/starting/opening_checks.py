"""Checks that the drives in an opening position are in a state that the rules could have reached."""

from game.battle.components import Condition
from game.battle.declaring.reasons import reason_of
from game.battle.saving.values import BadState
from game.battle.setup.setup import Setup
from game.battle.starting.deploy import deploy
from game.battle.starting.scenario_checks import KeyProblems
from game.definitions.scenario import Scenario


def opening_problems(scenario: Scenario) -> KeyProblems:
    under_way = [ship for ship in scenario.ships if ship.charge or ship.spin_up or ship.plot or ship.link]
    if not (under_way or any(ship.state for ship in scenario.ships)):
        return
    try:
        state = deploy(Setup(scenario), 0, [0])
    except BadState as error:
        key, _, cause = str(error).partition(": ")
        yield key, cause
        return
    condition = state[Condition]
    for ship in under_way:
        row, key = state.roster.row[ship.name], f"ships[{ship.name}]"
        required, phases = int(state.specs.charge_required[row, 0]), int(condition.phases[row, 0])
        if bar := int(condition.bar[row, 0]):
            yield key, f"can have no charge, spin-up, plot or link: {reason_of(bar).cited}"
        if ship.charge > required:
            yield f"{key}.charge", f"is more than its full charge of {required}"
        if ship.spin_up and not ship.charge:
            yield f"{key}.spin_up", "needs a charge, as a drive spins up only while it is paid"
        if ship.plot >= phases:
            yield f"{key}.plot", f"must be under the length of its plot, which is {phases}"
        if ship.link and not condition.can_lead[state.roster.row[ship.link], 0]:
            yield f"{key}.link", f"'{ship.link}' cannot jump, so it cannot be a controller"
