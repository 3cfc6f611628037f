"""The search spaces, and the choice between them by rule fields."""

from core.rules import Position, Rules
from core.rules.choices import Family
from core.solver.engine.space import Space
from core.solver.plan import Shortcut
from core.solver.spaces.building import building_space
from core.solver.spaces.matching import matching_space


def space_for(rules: Rules, position: Position, shortcuts: Shortcut) -> Space:
    """A new space that can search from this position. It has yet to be loaded."""
    if rules.family is not Family.BUILD:
        return matching_space(rules, position, shortcuts)
    return building_space(rules, position, shortcuts)
