"""Search spaces for the match, row and clock families. docs/solver-matching.md explains their shortcuts."""

from core.rules import Position, Rules
from core.rules.choices import Family, Remove
from core.solver.engine.space import Space
from core.solver.plan import Shortcut
from core.solver.spaces.matching.forced import ForcedSpace
from core.solver.spaces.matching.lower import LowerSpace
from core.solver.spaces.matching.neighbour import NeighbourSpace
from core.solver.spaces.matching.pairing import PairingSpace
from core.solver.spaces.matching.stacking import StackingSpace


def matching_space(rules: Rules, position: Position, shortcuts: Shortcut) -> Space:
    """A new space for any game outside the build family. It has yet to be loaded."""
    if not rules.has_choices:
        return ForcedSpace(rules, shortcuts)
    if rules.family is Family.ROW:
        return StackingSpace(rules, shortcuts)
    if rules.remove is Remove.NEIGHBOUR:
        return NeighbourSpace(rules, shortcuts)
    return LowerSpace(rules, shortcuts) if rules.remove is Remove.LOWER else PairingSpace(rules, shortcuts)
