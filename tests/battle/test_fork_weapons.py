import pytest

from game.battle.mechanics.combat.guns import Fired
from game.battle.mechanics.combat.weapons import Readiness
from tests.tiny import battle, events, foe, play_to, ship


@pytest.mark.parametrize("weapon", ["popgun", "dicey"])
def test_an_enemy_gun_that_was_seen_to_fire_is_reloading_in_a_fork(weapon):
    game = battle(ship("Ark", "hulk"), foe("Wolf", f"with-{weapon}", facing="D"))
    game.order("Wolf", fire="free")
    play_to(game, 1, 3)
    assert events(game, Fired)
    assert game.fork("blue", 1)[Readiness].reloaded_at == game.state[Readiness].reloaded_at > 0
