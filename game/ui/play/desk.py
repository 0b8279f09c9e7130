"""What one viewer leaves lying about: their camera, selection and open panels. Nobody else sees it."""

from game.ui.panels.log import LogPanel
from game.ui.panels.pane import BoardPane
from game.ui.panels.scene import Scene


class Desk:
    def __init__(self, scene: Scene) -> None:
        self.pane, self.log = BoardPane(scene), LogPanel(scene)
        self.selected: list[str] = []
        """Their own units, which orders go to."""
        self.inspected: str | None = None
        """The unit, of any side, whose sheet is shown."""
        self.drawer = ""
        self.folded: set[str] = set()
