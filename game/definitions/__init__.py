"""What a battle is made from: rules, classes, boards, orders and scenarios, as checked, frozen data."""
