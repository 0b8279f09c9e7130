"""Writes the saves and the replay that the tests keep for the current formats of records.

Run it for a new format, or for a deliberate change to the rules. Older formats' files are left alone.
"""

from itertools import count
from pathlib import Path

from game.api import new_battle
from game.content.writing import backup_of
from game.pursuit.files.chronicle import Chronicle
from game.pursuit.files.loading import load_setting
from game.pursuit.files.records import CAMPAIGN
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.terms import SIDES
from game.records.record import BATTLE
from game.records.recorder import Recorder

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"


def save(recorder: Recorder, kind: str) -> None:
    path = FIXTURES / f"{kind}-format-{BATTLE.version}.json"
    recorder.save(path)
    backup_of(path).unlink(missing_ok=True)
    print(path)


def second_battle(setting: Setting | None = None, impulses: int = 10) -> tuple[Chronicle, Recorder]:
    """A campaign with one battle behind it, so far into its second. By default they are short."""
    setting = setting or load_setting(more={"campaign": {"battle_turns": 1}, "fleet": {"size": 30}})
    for seed in count():
        chronicle = Chronicle(Campaign(setting, seed), dict.fromkeys(SIDES, "ai"))
        chronicle.play_ai()
        if chronicle.campaign.engagement:
            chronicle.resolve(Recorder(chronicle.new_battle()))
            chronicle.play_ai()
        if chronicle.campaign.engagement:
            break
    recorder = Recorder(chronicle.new_battle())
    for _ in range(impulses):
        recorder.battle.step()
    return chronicle, recorder


def campaign() -> None:
    chronicle, recorder = second_battle()
    chronicle.save(path := FIXTURES / "campaigns" / f"save-format-{CAMPAIGN.version}.json", recorder.body())
    backup_of(path).unlink(missing_ok=True)
    print(path)


def battles() -> None:
    """With a player's order, the captains' orders and a referee's edit in the journal."""
    battle = new_battle(FIXTURES / "fleet-jump.toml", seed=1)
    recorder = Recorder(battle, people=["hunters"])
    battle.order("Hunter", speed=14, course="intercept", follow="Flag", fire="free")
    while battle.impulse < 20:
        battle.step()
    battle.step_part()
    battle.edit("Hauler 2", destroy={"hull": 3}, force={"pilot": 5})
    save(recorder, "save")
    battle.play()
    save(recorder, "replay")


if __name__ == "__main__":
    battles()
    campaign()
