"""Writes the save and the replay that the tests keep for the current format of records.

Run it for a new format, or for a deliberate change to the rules. Older formats' files are left alone.
"""

from pathlib import Path

from game.api import new_battle
from game.records.files import backup_of
from game.records.record import BATTLE
from game.records.recorder import Recorder

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"


def save(recorder: Recorder, kind: str) -> None:
    path = FIXTURES / f"{kind}-format-{BATTLE.version}.json"
    recorder.save(path)
    backup_of(path).unlink(missing_ok=True)
    print(path)


def main() -> None:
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
    main()
