from game.api import new_battle
from game.battle.declaring.events import Event
from game.battle.mechanics.escape.jumping import DRIVE_DISASTER
from game.battle.mechanics.escape.travelling import UNSAFE_PLOT
from game.battle.starting.deploy import deploy
from game.hotseat.debrief import fates
from game.lab.batch import play_out
from game.lab.setbacks import Setbacks, latest_setbacks
from tests.command import hyperspeed


def test_one_battle_and_a_batch_find_the_same_setbacks():
    battle = new_battle("convoy", captains={"convoy": "random"})
    state = deploy(battle.state.setup, 0, range(3))
    state.log = log = Setbacks(state, ignored=Event)
    play_out(state, battle.captains)
    battle.play()
    latest = {
        name: getattr(event, "reason", DRIVE_DISASTER).code
        for name, event in latest_setbacks(battle.events).items()
    }
    assert len(set(latest.values())) > 1
    assert log.latest[:, 0].tolist() == [latest.get(name, 0) for name in state.roster.names]


def test_explain_the_report_and_the_result_agree_on_a_ship_lost_to_an_unsafe_plot(tmp_path):
    (cause,) = hyperspeed("explain", "unsafe-plot", "-n", 50, "--json").json["ships"]["Lamplight"]["causes"]
    assert cause["reason"] == "unsafe-plot"
    report = hyperspeed("sim", "unsafe-plot", "-n", 50, "--report", tmp_path / "report.html", "--json").json
    assert report["funnel"]["fleet"][-1]["stopped_by"] == {"unsafe-plot": cause["count"]}
    battle = new_battle("unsafe-plot", 0, cause["battle"])
    battle.play()
    (fate,) = fates(battle.state.setup, battle.picture(), battle.events)
    assert UNSAFE_PLOT.text in fate.why
