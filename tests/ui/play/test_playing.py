"""Whole games, played through input events."""

import gc
import random
import statistics
import weakref
from collections import Counter

import pygame
import pytest

from game.battle.mechanics.escape.jumping import Jumped
from game.hotseat.saves.library import SaveLibrary
from game.hotseat.tutorial import Tutorial
from game.ui.app.screen import Dialog
from game.ui.menus.scenario_picker import ScenarioPicker
from game.ui.navigation import play_battle
from game.ui.play.curtain import CurtainScreen
from game.ui.play.planning.screen import PlanningScreen
from game.ui.play.result import ResultScreen
from game.ui.play.watching import WatchingScreen
from tests.hotseat.games import new_game
from tests.tiny import foe, ship
from tools.hands import Hands

pytestmark = pytest.mark.usefixtures("own_folders")


def play_convoy(raiders_orders):
    """The table, and by turn: curtains, stops, and each side's inputs. Shared inputs count for both."""
    hands = Hands(seconds_a_frame=2)
    hands.window.open(ScenarioPicker(hands.window, "convoy", seed=1))
    hands.settle()
    hands.click("Start", "I am ready")
    game, opening = hands.screen.game, {"convoy": ["Fleet jump"], "raiders": raiders_orders}
    curtains, stops, inputs = Counter({1: 1}), Counter(), Counter({(1, "convoy"): 1})
    while not isinstance(screen := hands.screen, ResultScreen):
        turn, before = game.battle.turn, hands.inputs
        sides = game.waiting[:1] or game.people
        if isinstance(screen, CurtainScreen):
            curtains[turn] += 1
            hands.click("I am ready")
        elif isinstance(screen, PlanningScreen):
            assert screen.planning.units
            hands.click(*opening.pop(sides[0], ()), "Commit")
        elif isinstance(screen, Dialog):
            assert hands.controls == ["Change the orders", "Commit anyway"]
            hands.click("Commit anyway")
        else:
            assert {f"Orders {side}" for side in game.people_with_units()} < set(hands.controls)
            stops[turn] += bool(game.stops)
            hands.click("Play on")
            hands.watch()
        for side in sides:
            inputs[turn, side] += hands.inputs - before
    return game, curtains, stops, inputs


def test_a_quiet_convoy_takes_few_inputs_and_one_order_jumps_it():
    game, curtains, stops, inputs = play_convoy(["Energy", "Brace"])
    jumps = [event for event in game.battle.events if isinstance(event, Jumped)]
    assert len(jumps) > 1
    assert len({(event.turn, event.impulse) for event in jumps}) == 1
    quiet = [turn for turn in curtains if not stops[turn]]
    assert quiet
    assert max(curtains[turn] for turn in quiet) == 2
    assert max(inputs[turn, side] for turn in quiet for side in game.people) <= 5
    # Beyond a curtain, a commit and a play each turn, the whole jump took one input.
    assert sum(inputs[turn, "convoy"] - 3 - stops[turn] for turn in curtains) <= 5


def test_a_convoy_under_attack_stops_only_a_few_times_a_turn():
    game, curtains, stops, _ = play_convoy(["Intercept", "Launch"])
    in_contact = {event.turn for event in game.events if event.slug() == "fired"}
    assert in_contact
    assert 0 < statistics.median(stops[turn] for turn in in_contact) <= 4
    assert max(curtains.values()) == 2


def test_the_collector_skips_a_games_history_and_frees_it_with_the_next_game():
    game = play_convoy(["Intercept"])[0]
    looked_through = set(map(id, gc.get_objects()))
    assert game.events
    assert not looked_through & set(map(id, game.events))
    game = weakref.ref(game)
    hands = Hands()
    hands.settle()
    hands.click("Tutorial")
    assert game() is None


def test_the_tutorial_can_be_finished_by_doing_what_it_says():
    hands = Hands(seconds_a_frame=2)
    hands.settle()
    hands.click("Tutorial")
    tutorial, followed = hands.screen.tutorial, []
    for _ in tutorial.lessons:
        followed.append(lesson := tutorial.lessons[tutorial.reached])
        if lesson.points_at:
            hands.click(lesson.points_at)
        else:
            hands.click_hex((14, 19))
        hands.watch()
    assert tuple(followed) == Tutorial().lessons
    assert set(hands.screen.outcome.statuses.values()) == {"jumped"}


def monkey(scenario, seed, clicks):
    hands, dice = Hands(seconds_a_frame=1), random.Random(seed)
    hands.window.open(ScenarioPicker(hands.window, scenario, seed=seed, open_information=seed % 2 == 1))
    hands.settle()
    hands.click("Start")
    game = None
    for _ in range(clicks):
        if isinstance(screen := hands.screen, ResultScreen):
            break
        assert getattr(screen, "title", "") != "That did not work", screen.lines
        game = screen.game if isinstance(screen, PlanningScreen) else game
        hotspots = [
            spot for spot in hands.window.gui.hotspots if (spot.click or spot.drag) and spot.name != "Menu"
        ]
        likely = [spot for spot in hotspots if spot.name in ("Commit", "Play", "board") or "fix" in spot.name]
        rect = dice.choice(likely if likely and dice.random() < 0.25 else hotspots).rect
        hands.tap((dice.randrange(rect.left, rect.right), dice.randrange(rect.top, rect.bottom)))
        hands.settle()
        hands.watch()
    return game


def hotseat_game(*ships, **keys):
    hands, game = Hands(), new_game(*ships or (ship("Aegis", speed=8), foe("Raider", at=(20, 30))), **keys)
    play_battle(hands.window, game)
    hands.settle()
    return hands, game


def pixels(hands):
    return pygame.image.tobytes(hands.window.gui.surface, "RGB")


def test_the_curtain_is_the_same_whatever_lies_behind_it():
    def curtain_after(*clicks):
        hands, _ = hotseat_game()
        hands.click("I am ready", *clicks, "Commit")
        assert hands.screen.side == "red"
        hands.point((5, 5))
        hands.frame()
        return pixels(hands)

    assert curtain_after() == curtain_after("Fleet jump", "tab Log", "Zoom in")


def test_neither_a_double_click_nor_a_held_key_skips_the_curtain():
    hands, _ = hotseat_game()
    ready = hands.where("I am ready").center
    hands.click("I am ready")
    hands.post(pygame.KEYDOWN, key=pygame.K_RETURN)
    for _ in range(30):
        hands.frame(0.1)
        assert isinstance(hands.screen, CurtainScreen)
        hands.post(pygame.KEYDOWN, key=pygame.K_RETURN)
        hands.tap(ready)
    hands.settle()
    hands.press(pygame.K_RETURN)
    assert hands.screen.planning.side == "red"


def test_camera_and_selection_are_each_players_own():
    hands, _ = hotseat_game()
    hands.click("I am ready", "Zoom in", "add Aegis")
    blue = hands.screen.viewer
    hands.click("Commit", "I am ready")
    assert (blue.selected, hands.screen.viewer.selected) == ([], ["Raider"])
    assert hands.screen.viewer.pane.goal.zoom < blue.pane.goal.zoom
    hands.click("Commit")
    assert hands.screen.viewer.pane.following


def test_open_information_needs_no_curtain_and_shows_every_secret():
    hands, _ = hotseat_game(open_information=True)
    assert hands.screen.planning.picture.units["Raider"].secrets
    hands.click("Commit")
    assert hands.screen.planning.side == "red"


def test_either_player_can_call_a_stop_and_change_orders():
    hands, game = hotseat_game()
    hands.click("I am ready", "Commit", "I am ready", "Commit", "One impulse", "Orders red")
    hands.watch()
    assert hands.screen.side == "red"
    hands.click("I am ready", "Intercept", "Commit")
    assert isinstance(hands.screen, WatchingScreen)
    assert (game.battle.impulse, game.battle.orders_of("Raider").course) == (2, "intercept")


def test_running_to_a_break_gives_the_same_state_as_single_steps():
    def closing(*inputs):
        raider = foe("Raider", "with-dicey", (10, 27), facing="D")
        hands, game = hotseat_game(ship("Aegis", speed=24), raider, open_information=True)
        hands.click("Commit", "Commit")
        if inputs:
            hands.press(pygame.K_SPACE)
        hands.watch()
        while inputs and not game.stops:
            hands.click(*inputs)
            hands.watch()
        return game.stops, game.battle.film, game.battle.events, hands.inputs

    run, stepped = closing(), closing("One impulse")
    assert run[:3] == stepped[:3]
    assert run[3] < stepped[3]


@pytest.mark.parametrize("scenario", ["duel", "tunnel"])
def test_clicking_at_random_breaks_nothing(scenario):
    assert monkey(scenario, 1, 60).battle.journal


def test_a_ship_can_be_flown_move_by_move():
    hands, game = hotseat_game(people=["blue"])
    hands.click("tab Breaks", "Before each move, to fly by hand", "tab Orders", "Commit")
    hands.watch()
    assert hands.screen.planning.impulse == 4
    hands.press(pygame.K_5, pygame.KSCAN_5)
    hands.click("Commit")
    hands.watch()
    assert (game.battle.impulse, game.picture.units["Aegis"].contact[1:3]) == (8, ((11, 39), 1))


def test_a_click_on_the_board_is_a_waypoint_and_a_drag_is_not():
    hands, _ = hotseat_game(people=["blue"])
    start = tuple(map(round, hands.hex_at((14, 37))))
    hands.drag(start, (start[0] + 40, start[1]))
    hands.click_hex((14, 36))
    assert hands.screen.planning.orders_of("Aegis").waypoints == ((14, 36),)
    hands.press(pygame.K_z)
    assert hands.screen.planning.orders_of("Aegis").waypoints == ()


def test_committing_is_refused_while_overspent_and_warns_of_a_loss():
    hands, game = hotseat_game(ship("Aegis", speed=26, charge=15), foe("Raider"), people=["blue"])
    hands.click("Energy", "Aegis speed +", "Commit")
    assert (hands.screen.planning.overspent, game.waiting) == ({"Aegis": 1}, ["blue"])
    hands.click("Aegis drive −", "Commit")
    assert hands.screen.lines == ["Aegis loses its 15 points unless you pay 3"]
    hands.press(pygame.K_RETURN)
    assert game.waiting == ["blue"]


def test_continue_opens_on_the_curtain_and_offers_a_backup_for_a_broken_save():
    hands, _ = hotseat_game()
    hands.click("I am ready", "Commit", "I am ready", "Menu", "Leave the game", "Leave")
    newest = SaveLibrary().games[0].latest.path
    newest.write_bytes(newest.read_bytes()[:500])
    hands.frame(2)
    hands.click("Continue")
    assert "cut short" in hands.screen.lines[0]
    hands.click("Open the earlier copy")
    assert (type(hands.screen), hands.screen.side) == (CurtainScreen, "blue")


def test_captains_can_be_watched_with_no_input():
    hands, game = Hands(seconds_a_frame=2), new_game(ship("Aegis"), foe("Raider"), people=["nobody"], turns=1)
    play_battle(hands.window, game)
    hands.settle()
    hands.watch()
    assert (type(hands.screen), hands.inputs) == (ResultScreen, 0)


def test_names_are_drawn_as_they_are_however_odd():
    names = ["<b>{0}</b> %s", "\u200b", "W" * 80]
    hands, _ = hotseat_game(*(ship(name, at=(10 + n, 40)) for n, name in enumerate(names)), people=["blue"])
    hands.click("Fleet jump", "Energy", "Energy", f"unit {names[0]}", "tab Ship")
    assert hands.screen.viewer.selected == names[:1]
    assert names[2] in hands.window.gui.shortened
