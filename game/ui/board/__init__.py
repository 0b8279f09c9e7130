"""Everything drawn on the board. `view.BoardView` draws it all."""
