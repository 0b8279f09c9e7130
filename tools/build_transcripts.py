"""Writes tests/transcripts: the logs of whole battles, which must not change by accident."""

from pathlib import Path

from game.api import new_battle

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "transcripts"
BATTLES = {"duel": {}, "squadrons": {"red": "random"}, "convoy": {}}


def transcript(name: str) -> str:
    battle = new_battle(name, seed=1, captains=BATTLES[name])
    outcome = battle.play()
    lines = [
        f"{event.turn}.{event.impulse:02} {event.text()}"
        for event in battle.events
        if event.slug() != "order-refused"
    ]
    return "\n".join([*lines, outcome.text(), ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in BATTLES:
        (FOLDER / f"{name}.txt").write_text(transcript(name), "utf-8", newline="\n")
