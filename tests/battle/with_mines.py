"""What `test_worked_mechanic.py` runs in its copy of the game."""

import json
from pathlib import Path
from unittest import mock

from game.battle.mechanics.mines import Mine

from game.api import new_battle
from game.records.record import load_record
from game.records.recorder import Recorder
from game.records.resuming import resume, verify
from game.ui.controls.gui import Gui
from game.ui.menus.scenario_picker import ScenarioPicker
from game.ui.play.watching import WatchingScreen
from tests.battle.test_every_secret import leaks, shared_screen
from tests.command import hyperspeed
from tests.released.facts import RELEASED, SAVES, differences, expected, facts_of
from tools.build_reference import built
from tools.hands import Hands, unseen

SCENARIO = """
turns = 2
rules.mine_damage = 9
sides = { blue.captain = "none", red.captain = "none" }
ships = [
  { name = "Layer", side = "blue", class = "escort", hex = [10, 20], speed = 8 },
  { name = "Raider", side = "red", class = "corsair", hex = [10, 24], speed = 8 },
]
"""
SCRIPT = 'orders = [{ ship = "Layer", turn = 1, lay_mine = true }]'


def after_one_impulse(laying):
    battle = new_battle("by-hand.toml")
    battle.order("Layer", lay_mine=laying)
    battle.step()
    return battle


def in_the_save(battle):
    Recorder(battle).save("mines.json")
    record, other = load_record("mines.json"), Recorder(after_one_impulse(False)).record()
    return {
        "laid": record.state["mine.laid"],
        "resumed": any("strikes a mine" in one.text() for one in played(resume(record).battle).events),
        "verified": verify(record) is None,
        "checksums": len({record.film.checksum(1), other.film.checksum(1)}),
    }


def played(battle):
    battle.play()
    return battle


def drawn(hands, how):
    with mock.patch.object(Gui, how, autospec=True, side_effect=getattr(Gui, how)) as draw:
        hands.frame()
    return " ".join(str(call.args[2]) for call in draw.call_args_list)


def in_the_window():
    """A person lays the mine with the control that the order was given."""
    hands = Hands(seconds_a_frame=2)
    hands.window.change_settings(hands.window.settings.model_copy(update={"odds": False}))
    hands.window.open(ScenarioPicker(hands.window, "by-hand.toml", {"red": "none"}, seed=1))
    hands.settle()
    hands.click("Start", "unit Layer", "Lay mine")
    ordered = hands.screen.planning.orders_of("Layer").lay_mine
    hands.click("Commit")
    hands.watch()
    while isinstance(hands.screen, WatchingScreen):
        hands.click("Play on")
        hands.watch()
    hands.click("tab Log")
    log = drawn(hands, "paragraph")
    hands.click("unit Layer", "tab Ship")
    return {"ordered": ordered, "sheet": "Mine laid" in drawn(hands, "text"), "log": "strikes a mine" in log}


def main():
    Path("by-hand.toml").write_text(SCENARIO)
    Path("scripted.toml").write_text(SCENARIO + SCRIPT)
    Path("bad.toml").write_text(SCENARIO + SCRIPT.replace("true", "3"))
    battle = after_one_impulse(True)
    hyperspeed("sim", "scripted.toml", "-n", 4, "--jobs", 1, "--report", "mines.html")
    pictures = {side: battle.picture(side) for side in battle.sides} | {"shared": shared_screen(battle.state)}
    manual = next(text for path, text in built().items() if path.suffix == ".md")
    at_random = played(new_battle("duel", captains={"blue": "random"}))
    leaked, untried = leaks()
    found = {
        "log": hyperspeed("run", "scripted.toml").out,
        "saved": in_the_save(battle),
        "report": Path("mines.html").read_text("utf-8"),
        "window": in_the_window(),
        "reference": [key for key in ("lay_mine", "mine-struck", "mine_damage") if f"`{key}`" in manual],
        "bad order": hyperspeed("run", "bad.toml").err,
        "laid at random": sum(bool(entry.action.order.lay_mine) for entry in at_random.journal),
        "lines": {who: [line.name for line in one.units["Layer"].lines] for who, one in pictures.items()},
        "in forks": {side: bool(battle.fork(side, 2)[Mine].laid.any()) for side in battle.sides},
        "leaks": [leaked, [kind.__name__ for kind in untried]],
        "released": {
            "differences": [line for save in SAVES for line in differences(expected(save), facts_of(save))],
            "mine_damage": load_record(
                RELEASED / "format-1" / "duel-finished.json"
            ).scenario.rules.mine_damage,
        },
    }
    print(json.dumps(found))


if __name__ == "__main__":
    with unseen():
        main()
