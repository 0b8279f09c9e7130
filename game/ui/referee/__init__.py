"""Referee mode: a battle that can be stepped, edited and rewound."""
