"""Adds saves of the present format to the released ones in tests/fixtures/released, each with its facts.

Run it once, as a new format is released. It never replaces a file.
"""

import json
from collections.abc import Iterator
from hashlib import sha256

from game.api import new_battle
from game.content.writing import write_new
from game.hotseat.referee_session import Branch, RefereeSession
from game.hotseat.saves.referee import REFEREE_SAVE, referee_save_body
from game.pursuit.files.record import CAMPAIGN
from game.records.record import BATTLE
from game.records.recorder import Recorder
from tests.pursuit.games import in_hyperspace, second_battle
from tests.records.battles import FIXTURES, recorded
from tests.released.facts import RELEASED, facts_of


def saves() -> Iterator[tuple[str, bytes]]:
    yield "convoy-mid-plot", BATTLE.wrap(recorded("convoy", 88, seed=2).body())
    battle = new_battle(FIXTURES / "fleet-jump.toml", seed=1)
    recorder = Recorder(battle, people=["hunters"])
    battle.order("Hunter", speed=14, waypoints=[[20, 20], [30, 10]], face="C", target="Flag", fire="free")
    while battle.impulse < 20:
        battle.step()
    battle.step_part()
    battle.edit("Hauler 2", destroy={"hull": 3}, force={"pilot": 5})
    yield "fleet-jump-edited", BATTLE.wrap(recorder.body())
    session = RefereeSession([Branch(recorded("warm-trail", 12))])
    session.rewind(session.first + 4, "Rewound")
    session.battle.play()
    yield "referee-branches", REFEREE_SAVE.wrap(referee_save_body(session))
    recording, fought = second_battle()
    yield "campaign-second-battle", CAMPAIGN.wrap(recording.body(fought.body()))
    yield "campaign-in-hyperspace", CAMPAIGN.wrap(in_hyperspace().body())


def main() -> None:
    (folder := RELEASED / f"format-{BATTLE.version}").mkdir(exist_ok=True)
    for name, content in saves():
        write_new(path := folder / f"{name}.json", content)
        write_new(
            path.with_suffix(".facts"), json.dumps(facts_of(path), separators=(",", ":")).encode() + b"\n"
        )
    lines = (f"{sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in sorted(folder.iterdir()))
    write_new(folder / "SHA256SUMS", "".join(lines).encode())


if __name__ == "__main__":
    main()
