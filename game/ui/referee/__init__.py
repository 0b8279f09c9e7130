"""Referee mode: a battle that can be stepped, edited and rewound. `opening` is the way in."""
