"""What panels need to know of one scenario: titles, colours, zones, and the view of its board."""

from functools import cached_property, lru_cache

import numpy as np

from game.battle.setup.setup import Setup
from game.battle.views.outcome import Outcome
from game.battle.views.picture import Picture, Sheet
from game.content.maps import load_scenery
from game.core.words import amount
from game.definitions.classes import ShipClass
from game.ui.board.ground.layout import HexLayout
from game.ui.board.ground.terrain import TerrainTiles
from game.ui.board.minimap import Minimap
from game.ui.board.overlays.shapes import Zone
from game.ui.board.units.looks import Looks
from game.ui.board.units.sprites import ShipDesign, portrait
from game.ui.board.view import BoardView
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.drawing.colours import DANGER, DRIVE, WARNING
from game.ui.drawing.theme import Theme


class ScenarioInfo:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.scenario, self.roster = setup, setup.scenario, setup.roster
        self.scenery = load_scenery(self.scenario.board)
        self.designs = {
            unit.name: ShipDesign(unit.ship_class, made)
            for unit, made in zip(self.roster.units, self.roster.classes, strict=True)
        }
        self._looks = Looks.of(self.designs, self.roster.sides, self.scenario.rules)
        self.styles = self._looks.styles
        self.view = lru_cache(1)(self._board_view)
        """The board's view for a theme. The first one takes about half a second to make."""

    def _board_view(self, theme: Theme) -> BoardView:
        return BoardView(self.scenario.board, self.scenery, self._looks, self.scenario.weapons, theme)

    def minimap(self, theme: Theme) -> Minimap:
        """A new one, which is much quicker to make than a view."""
        layout = HexLayout(self.scenario.board)
        return Minimap(layout, TerrainTiles(layout, self.scenery), self._looks, theme)

    def draw_portrait(
        self, gui: Gui, box: GuiBox, unit: str, sheet: Sheet, size: int, angle: int = 0
    ) -> None:
        """As worn as its sheet shows it."""
        wear, style = self._looks.units[unit].wear(sheet), self.styles[sheet.side]
        gui.image(box, portrait(self.designs[unit], style, gui.theme.px(size), wear, angle))

    def title_of(self, side: str) -> str:
        return self.scenario.sides[side].title or side

    def verdict(self, outcome: Outcome) -> str:
        return f"Victory: {self.title_of(outcome.winner)}" if outcome.winner else "A draw"

    def class_of(self, unit: str) -> ShipClass:
        return self.designs[unit].ship_class

    def figure(self, unit: str, name: str) -> int:
        """One of its `Specs`, such as "charge_required"."""
        return int(getattr(self.roster.specs, name)[self.roster.row[unit], 0])

    def moment(self, time: int) -> str:
        """An impulse of the battle's clock."""
        return "turn {}, impulse {}".format(*self.scenario.clock(time))

    def objective_of(self, side: str, picture: Picture | None = None) -> str:
        """Its objective in a few words, with how it stands."""
        objective, aims = self.scenario.sides[side].objective, []
        if objective.jumped:
            ships = self.roster.names[self.roster.ships]
            sheets = [picture.units[name] for name in ships] if picture else []
            gone = sum(sheet.side == side and sheet.contact.status == "jumped" for sheet in sheets)
            aims.append(f"jump {amount(objective.jumped, 'ship')}" + f" ({gone} gone)" * bool(gone))
        if objective.destroy:
            aims.append(f"destroy {', '.join(objective.destroy)}")
        if objective.points:
            aims.append(f"score {amount(objective.points, 'point')}")
        return ", or ".join(aims) or "win on points"

    @cached_property
    def gravity(self) -> list[Zone]:
        chart = self.setup.grid
        barred, frowned_on = chart.in_gravity[chart.cell_of_hex], chart.regulated[chart.cell_of_hex]
        zones = [Zone(barred, DANGER, "No jump: gravity"), Zone(frowned_on, WARNING, "Against regulations")]
        return [zone for zone in zones if zone.hexes.any() and not zone.hexes.all()]

    @cached_property
    def jump_points(self) -> list[Zone]:
        """If any side needs one."""
        needed = (
            zone for side, zone in zip(self.setup.sides, self.setup.zones, strict=True) if side.jump_point
        )
        return [Zone(zone.legal[self.setup.grid.cell_of_hex], DRIVE, "Jump point") for zone in needed][:1]

    @cached_property
    def landmarks(self) -> list[tuple[int, int]]:
        """Hexes worth keeping in view besides the units."""
        places = (np.nonzero(zone.hexes) for zone in self.jump_points)
        return [(int(np.median(columns)), int(np.median(rows))) for rows, columns in places if len(rows)]
