"""The numbers behind how a jump goes (rules 4 to 6): the `[jump]` tables of a rules file."""

from game.definitions.base import Model


class JumpRules(Model):
    pass
