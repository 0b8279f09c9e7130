"""A captain of the user's own, in several files. An edit to any of them can stop it from jumping."""

FILES = {
    "bolter.py": """
import importlib
from pathlib import Path

from tactics import nerve

HERE = Path(__file__).parent
FUEL = int((HERE / "fuel.txt").read_text())
LUCK = importlib.import_module("lu" + "ck").GO


class Bolter:
    interval = 32

    def __init__(self):
        self.weight = int((HERE / "weights.txt").read_text())

    def command(self, view):
        import late

        GO = 1
        view.ships.give(speed=0, jump=bool(GO and nerve.GO and late.GO and LUCK and FUEL and self.weight))
""",
    "tactics/nerve.py": "from .deep import GO",
    "tactics/deep.py": "GO = 1",
    "late.py": "GO = 1",
    "luck.py": "GO = 1",
    "fuel.txt": "1",
    "weights.txt": "1",
}
EDITABLE = [name for name in FILES if name != "tactics/nerve.py"]
SIM = "sim", "duel", "-n", 4, "--vary", "turns=6", "--captain", "blue=bolter:Bolter", "--captain", "red=none"


def write_captain(folder):
    (folder / "tactics").mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)


def edit(path):
    path.write_text(path.read_text().replace("1", "0"))
