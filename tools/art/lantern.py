"""The Lantern Compact's ships: pale armour, slab sides and turrets."""

from tools.art.model import Finish as F
from tools.art.model import Model, box, oval, shape


def _bridge(m: Model, y: float, size: float) -> None:
    m.plate(box(0, y, size, size * 1.25, size * 0.5), F.STEEL, 3, 2)
    m.plate(box(0, y, size * 0.66, size * 0.75, size * 0.3), F.ARMOUR, 3, 1.5)
    m.paint(box(0, y + size * 0.5, size * 0.45, size * 0.12), F.GLASS)


def fleet_carrier(m: Model) -> None:
    for y in (14, -20, -48):
        m.plate(box(30, y, 16, 7), F.DARK)
    m.engine(42, -82, 8)
    m.engine(18, -98, 6.5)
    m.engine(0, -100, 8.5)
    m.plate(shape("33,44 42,44 54,28 54,-64 49,-76 35,-76 31,-66 31,40"), F.ARMOUR, 5, 4)
    m.paint(shape("30,46 56,46 56,14 30,26"))
    m.paint(box(44, -62, 14, 5))
    m.plate(box(42.5, -20, 5.5, 33, 2), F.PIT, -1, 1)
    m.row(42.5, range(-48, 12, 7), 0.7, 1.8, F.LAMP)
    m.plate(shape("0,99 11,99 22,80 22,50 18,44 18,-42 27,-54 27,-84 22,-92 0,-92"), F.ARMOUR, 8, 6)
    m.paint(shape("0,100 24,100 24,62 0,76"))
    m.paint(box(22, -70, 6, 11))
    m.plate(shape("0,64 6,64 10,56 10,-30 0,-30"), F.DARK, 1, 1)
    m.row(7, range(-24, 56, 8), 0.6, 0.9, F.GLASS)
    m.row(0, range(-20, 56, 12), 0.8, 3.5, F.ARMOUR)
    m.row(9, range(-86, -70, 4), 5, 0.8, F.PIT)
    m.turret(0, 80, 5.5)
    m.turret(42, 24, 4)
    _bridge(m, -48, 13)


def line_cruiser(m: Model) -> None:
    m.plate(box(22, -56, 14, 12), F.DARK)
    m.engine(31, -96, 7.5)
    m.engine(0, -92, 10)
    m.plate(box(31, -58, 10, 32, 6), F.ARMOUR, 6, 5)
    m.paint(box(31, -44, 11, 19))
    m.row(31, range(-82, -66, 4), 4.5, 0.8, F.PIT)
    m.plate(box(9, 88, 2.6, 12), F.DARK, 2, 2)
    m.plate(shape("0,60 15,60 15,14 22,6 22,-14 17,-22 17,-78 12,-85 0,-85"), F.STEEL, 6, 4)
    m.plate(shape("0,88 15,88 34,66 34,44 26,38 12,38 8,32 0,32"), F.ARMOUR, 6, 6)
    m.paint(shape("12,90 36,90 36,36 22,36 22,62 12,74"))
    m.plate(box(0, -24, 10, 52, 4), F.ARMOUR, 3, 2)
    m.paint(box(0, -62, 3.5, 14))
    m.row(13, range(-70, -22, 6), 0.6, 1.2, F.LAMP)
    m.turret(0, 54, 8.5, 3)
    m.turret(0, 8, 8, 3)
    m.turret(21, -5, 4)
    _bridge(m, -30, 10.5)


def escort(m: Model) -> None:
    m.engine(14, -94, 9, 12)
    m.plate(box(28, -24, 16, 16), F.DARK)
    m.plate(shape("34,26 42,22 52,0 52,-52 44,-66 33,-60"), F.ARMOUR, 6, 5)
    m.paint(shape("30,30 54,30 54,-14 30,0"))
    m.paint(box(44, -52, 12, 3))
    m.plate(shape("0,96 9,96 24,56 27,-70 22,-85 0,-85"), F.ARMOUR, 8, 8)
    m.paint(shape("0,98 28,98 28,44 0,66"))
    m.plate(box(0, -26, 14, 50, 6), F.STEEL, 2, 2)
    m.row(0, range(-70, -50, 5), 9, 1, F.PIT)
    m.turret(0, 28, 11)
    m.turret(42.5, -28, 6)
    _bridge(m, -22, 13)


def scout(m: Model) -> None:
    m.engine(0, -98, 9, 12)
    m.plate(shape("0,-44 40,-62 40,-70 0,-66"), F.STEEL)
    m.plate(box(38, -66, 5, 22, 4), F.PAINT, 4, 4)
    m.plate(box(0, 84, 1.6, 16), F.STEEL, 1, 1)
    m.plate(shape("0,84 7,82 14,62 11,-30 16,-44 16,-82 11,-90 0,-90"), F.ARMOUR, 6, 6)
    m.paint(shape("0,86 16,86 16,56 0,62"))
    m.row(0, range(-80, -60, 5), 7, 1, F.PIT)
    m.plate(oval(0, 14, 41, 41), F.PAINT, 4, 4)
    m.plate(oval(0, 14, 31, 31), F.ARMOUR, -5, 26)
    for x, y in ((0, 45), (27, 29), (27, -1), (0, -17)):
        m.seam((0, 14), (x, y))
    m.plate(oval(0, 14, 8, 8), F.DARK, 4, 5)
    m.paint(oval(0, 14, 3.5, 3.5), F.GLASS)
    _bridge(m, -44, 9)


def freighter(m: Model) -> None:
    m.engine(13, -99, 8)
    m.plate(box(0, 0, 8, 76), F.DARK, 3, 3)
    loads = ((F.PAINT, F.OCHRE), (F.STEEL, F.PAINT), (F.OCHRE, F.STEEL), (F.ARMOUR, F.PAINT))
    for y, pair in zip((40, 11, -18, -47), loads, strict=True):
        m.plate(box(0, y, 34, 3), F.DARK)
        for x, finish in zip((13.5, 30), pair, strict=True):
            m.plate(box(x, y, 7.6, 12.6, 1), finish, 4, 1.5)
            for rib in (-6, 0, 6):
                m.seam((x - 5, y + rib), (x + 5, y + rib))
    m.row(0, range(-54, 54, 14), 0.9, 0.9, F.LAMP)
    m.plate(box(0, -78, 25, 14, 7), F.ARMOUR, 6, 5)
    m.row(0, (-84, -79, -74), 12, 1, F.PIT)
    m.plate(shape("0,99 8,99 21,78 21,64 15,58 0,58"), F.ARMOUR, 7, 6)
    m.paint(shape("0,100 24,100 24,76 0,86"))
    _bridge(m, 72, 8)


def liner(m: Model) -> None:
    m.engine(0, -98, 8)
    m.engine(27, -94, 5)
    m.plate(shape("0,-34 30,-62 30,-80 0,-72"), F.PAINT, 3, 4)
    m.plate(oval(27, -70, 7, 21), F.ARMOUR, 6, 7)
    m.plate(oval(0, 4, 29, 96), F.ARMOUR, 10, 14)
    m.paint(shape("0,102 30,102 30,52 0,76"))
    m.paint(shape("0,-52 30,-40 30,-52 0,-64"))
    m.plate(oval(0, 6, 18, 56), F.DARK, 1, 1)
    m.plate(oval(0, 6, 15, 52), F.ARMOUR, 4, 6)
    m.row(22, range(-28, 42, 6), 1, 1.6, F.LAMP)
    for y, size in ((30, 7), (6, 9), (-18, 7)):
        m.plate(oval(0, y, size + 1.5, size + 1.5), F.PAINT, 1, 1)
        m.plate(oval(0, y, size - 1, size - 1), F.GLASS, 3, 5)


def interceptor(m: Model) -> None:
    m.plate(box(62, 10, 3.5, 40), F.DARK, 3, 3)
    m.plate(shape("0,22 68,-14 68,-52 0,-56"), F.ARMOUR, 4, 6)
    m.paint(shape("38,30 72,30 72,-60 38,-60"))
    m.engine(16, -86, 11, 20)
    m.plate(shape("0,98 9,94 20,34 28,-30 28,-70 0,-70"), F.ARMOUR, 12, 14)
    m.paint(shape("0,100 24,100 24,46 0,58"))
    m.plate(box(0, 12, 10, 24, 7), F.DARK, 2, 2)
    m.paint(box(0, 16, 7, 16, 5), F.GLASS)


def shuttle(m: Model) -> None:
    m.engine(42, -80, 10, 16)
    m.plate(box(42, -28, 14, 42, 9), F.PAINT, 8, 9)
    m.plate(shape("0,84 18,84 34,48 34,-60 26,-70 0,-70"), F.ARMOUR, 10, 12)
    m.paint(shape("0,62 14,62 22,42 0,46"), F.GLASS)
    m.plate(box(0, -14, 15, 38, 6), F.PAINT, 2, 3)


SHIPS = (fleet_carrier, line_cruiser, escort, scout, freighter, liner, interceptor, shuttle)
