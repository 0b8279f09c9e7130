"""The Shrike Clans' ships: dark blades, swept wings and missile racks."""

from tools.art.model import Finish as F
from tools.art.model import Model, box, oval, shape


def _missiles(m: Model, *places: tuple[float, float]) -> None:
    for x, y in places:
        m.plate([(x, y + 13), (x + 2, y + 7), (x + 2, y - 9), (x - 2, y - 9), (x - 2, y + 7)], F.ARMOUR, 2, 2)


def _eye(m: Model, y: float, size: float) -> None:
    m.plate([(0, y + size * 2.6), (size, y), (0, y - size * 1.8)], F.PIT, 3, size)
    m.paint([(0, y + size * 1.7), (size * 0.5, y), (0, y - size * 0.6)], F.EMBER)


def raid_leader(m: Model) -> None:
    m.engine(0, -86, 8, 16)
    m.engine(21, -76, 6, 16)
    _missiles(m, (36, 8), (45, -3), (54, -14))
    m.plate(shape("0,-30 44,-58 50,-100 28,-68 0,-62"), F.PAINT, 4, 7)
    m.plate(shape("0,44 24,20 66,-30 78,14 83,-44 74,-78 56,-52 0,-56"), F.CARBON, 6, 11)
    m.paint(shape("52,-12 72,20 90,20 90,-82 64,-82 62,-44"))
    m.paint(shape("26,4 48,-24 48,-34 26,-8"))
    m.plate(shape("12,20 16,82 29,36 24,0"), F.PAINT, 5, 6)
    m.plate(shape("0,101 13,44 11,20 21,-24 14,-70 0,-76"), F.STEEL, 10, 14)
    m.paint(shape("0,102 14,102 14,48 0,64"))
    m.row(33, (-34, -40, -46), 6, 0.9, F.EMBER)
    m.plate(shape("0,6 9,-26 0,-66"), F.PAINT, 5, 8)
    _eye(m, 28, 6)


def marauder(m: Model) -> None:
    m.engine(12, -90, 7.5, 18)
    _missiles(m, (23, 6), (31, 0))
    m.plate(shape("0,4 38,-8 44,30 38,92 60,34 66,-28 44,-60 46,-92 24,-66 0,-76"), F.CARBON, 7, 11)
    m.paint(shape("30,96 70,96 70,-12 44,12 30,12"))
    m.paint(shape("30,-56 60,-46 60,-96 30,-96"))
    m.plate(shape("0,70 14,22 20,-36 13,-74 0,-80"), F.STEEL, 10, 14)
    m.paint(shape("0,72 16,72 16,24 0,38"))
    m.row(41, (-22, -29, -36), 8, 1, F.EMBER)
    m.plate(shape("0,-16 9,-42 0,-74"), F.PAINT, 5, 8)
    _eye(m, 4, 7)


def corsair(m: Model) -> None:
    m.engine(0, -78, 10, 18)
    _missiles(m, (29, -4), (38, -24))
    m.plate(shape("0,62 30,34 32,22 0,34"), F.PAINT, 3, 5)
    m.plate(shape("0,36 20,2 54,-62 60,-100 34,-62 0,-52"), F.CARBON, 6, 11)
    m.paint(shape("22,-58 44,-26 66,-60 66,-102"))
    m.plate(shape("0,101 11,44 17,-30 12,-66 0,-68"), F.STEEL, 10, 14)
    m.paint(shape("0,102 14,102 14,44 0,60"))
    m.plate(shape("0,-4 9,-32 0,-62"), F.PAINT, 5, 8)
    _eye(m, 18, 6.5)


def tracker(m: Model) -> None:
    m.engine(0, -92, 8, 16)
    m.plate(shape("0,-36 30,-74 32,-98 0,-72"), F.PAINT, 4, 7)
    for tip in ("30,88 27,40 22,40", "50,62 46,22 41,26"):
        m.plate(shape(tip), F.ARMOUR, 2, 2)
    m.plate(shape("0,56 30,46 56,22 72,-22 46,6 22,16 0,14"), F.CARBON, 6, 9)
    m.paint(shape("30,50 76,50 76,-26 36,6"))
    m.plate(shape("0,101 7,58 15,28 8,-10 13,-56 9,-82 0,-82"), F.STEEL, 9, 12)
    m.paint(shape("0,102 14,102 14,56 0,66"))
    m.plate(oval(0, 30, 13, 13), F.PIT, 2, 3)
    m.paint(oval(0, 30, 7, 7), F.EMBER)
    m.paint(box(0, 30, 1.4, 8), F.PIT)
    m.plate(shape("0,-8 6,-48 0,-76"), F.PAINT, 4, 6)


def stinger(m: Model) -> None:
    m.engine(0, -70, 11, 20)
    m.plate(shape("0,44 26,4 72,-44 78,-92 38,-46 0,-44"), F.CARBON, 7, 14)
    m.paint(shape("38,0 82,-40 82,-96 24,-50"))
    m.plate(shape("0,100 20,-8 14,-54 0,-56"), F.STEEL, 12, 18)
    m.paint(shape("0,102 22,102 22,22 0,44"))
    _eye(m, -8, 10)


def missile(m: Model) -> None:
    m.plate(shape("0,-10 44,-72 44,-98 0,-76"), F.PAINT, 5, 10)
    m.plate(shape("0,100 12,80 18,48 18,-86 0,-86"), F.ARMOUR, 14, 18)
    m.paint(box(0, 76, 20, 26))


SHIPS = (raid_leader, marauder, corsair, tracker, stinger, missile)
