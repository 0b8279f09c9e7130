"""What a mechanic declares: components, events, reasons and rolls. Orders are in `game.battle.orders`."""
