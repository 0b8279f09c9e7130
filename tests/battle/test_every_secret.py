"""Whatever components are declared, nothing that a side is shown depends on a value that it cannot know."""

import random

import numpy as np
import pytest

from game.api import new_battle
from game.battle.components import Lanes, Ranks
from game.battle.declaring.components import COMPONENTS, Component, Per
from game.battle.declaring.events import Known
from game.battle.mechanics.escape.charging import Charge
from game.battle.orders import order_arrays
from game.battle.sight import Knowledge, Sightings
from game.battle.starting.building import duplicate
from game.battle.views.fork import fork
from game.battle.views.taking_pictures import take_picture
from game.battle.views.view import View, consult
from game.content.captains import captain_names, load_captain
from game.hotseat.common_knowledge import common_picture
from tests.records.test_format_1 import crowd, meddle

DICE = Lanes, Ranks
"""Hidden from everyone, but a side's captain and its forks rightly draw their own lots from them."""


def masks(state, side):
    knowledge = Knowledge(state, side)
    return [knowledge.rows(rows, component).copy() for rows, component in state.components()]


def scramble_secrets(state, side):
    """Changes every value that `side` cannot know, unless that would bring it into sight.

    Returns the columns that were changed.
    """
    changed, known = set(), masks(state, side)
    for (_, component), mask in zip(state.components(), known, strict=True):
        for name, array in vars(component).items() if not isinstance(component, DICE) else ():
            before, hidden = array.copy(), np.broadcast_to(~mask, array.shape).copy()
            noise = array == 0
            if isinstance(component, Sightings):  # Its own layer is what the side has seen.
                hidden[side] = False
            if isinstance(component, Charge) and name == "points":  # That it is charging may be seen.
                noise = (array + 1) * (array > 0)
            np.copyto(array, noise.astype(array.dtype), where=hidden)
            if not all(map(np.array_equal, known, masks(state, side))):
                array[:] = before
            elif (array != before).any():
                changed.add((type(component), name))
    return changed


def arrays(components):
    return [{name: array.tolist() for name, array in vars(one).items()} for one in components]


def shown(state, side):
    """Its picture, its forks, all that a captain can read of the enemy, and what each captain then orders."""
    name, own = state.roster.sides[side], state.roster.rows_of_side[side]
    view = View(state, side)
    kinds = [type(one) for rows, one in state.components() if one.PER in (Per.UNIT, Per.SHIP, Per.CRAFT)]
    found = {
        "picture": take_picture(state).seen_by(name),
        "forks": arrays(one for _, one in fork(state, side, 3).components()),
        "enemies": arrays(map(view.enemies.of, kinds)),
        "contacts": [
            getattr(view.enemies, key).tolist() for key in ("q", "r", "facing", "speed", "charging")
        ],
    }
    for captain in captain_names():
        if commander := load_captain(captain):
            consult(twin := duplicate(state), {name: commander})
            found[captain] = {key: array[..., own, :].tolist() for key, array in order_arrays(twin).items()}
    return found


def shared_screen(state):
    return common_picture(state.setup, take_picture(state), state.roster.sides)


def moments():
    """Between them they have every kind of component, with ships, craft and missiles hidden in a nebula."""
    for name, impulses in ("duel", 64), ("convoy", 64):
        battle = new_battle(name, seed=3)
        for _ in range(impulses):
            battle.step()
        yield battle.state
    scenario = crowd("standard", destination={"route": "uncharted", "sectors": 2, "calculated": False})
    chance, battle = random.Random(1), new_battle(scenario, 1)
    battle.edit("Hunter", force={"pilot": 5})
    for impulse in range(48):
        meddle(battle, chance)
        battle.step()
        if impulse % 8 == 7:
            yield battle.state


def leaks():
    """What differs once secrets are changed, and the kinds of component whose secrets never were."""
    found, changed = [], set()
    for state in moments():
        for side in range(len(state.roster.sides)):
            altered = duplicate(state)
            changed |= scramble_secrets(altered, side)
            real, other = shown(state, side), shown(altered, side)
            found += [(state.now, side, key) for key in real if real[key] != other[key]]
            if sightings := altered.find(Sightings):  # The shared screen goes by what all have seen.
                vars(sightings).update(vars(duplicate(state)[Sightings]))
            if shared_screen(state) != shared_screen(altered):
                found.append((state.now, side, "shared screen"))
    secret = {kind for kind in COMPONENTS if kind.KNOWN is not Known.TO_ALL and not issubclass(kind, DICE)}
    return found, secret - {kind for kind, _ in changed}


def test_no_secret_of_any_component_shows_in_a_picture_a_fork_a_view_or_on_the_shared_screen():
    assert leaks() == ([], set())


def test_state_that_does_not_say_who_knows_it_or_that_has_no_owner_cannot_be_declared():
    with pytest.raises(TypeError, match="known"):
        type("Mines", (Component,), {}, per=Per.SHIP)
    with pytest.raises(TypeError, match="has no owner"):
        type("Mines", (Component,), {}, per=Per.BATTLE, known=Known.TO_OWNER)
