"""What the registry knows of a space."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from core.rules import Rules
from core.rules.play.supported_rules import SupportedRules
from core.solver.engine.space import Space
from core.solver.plan import BestFirst, Step
from core.solver.shortcuts import Shortcut


def no_first_pass(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    return iter(())


class SpaceKind(NamedTuple):
    supports: tuple[SupportedRules, ...]
    space: Callable[[Rules, Shortcut], Space]
    # The searches to try, in order. Once they end, the exhaustive search runs alone.
    plan: Callable[[Rules, Shortcut], Iterator[Step]] = no_first_pass
    # Its moves are not the ones that a player makes, so it is used only with `Shortcut.SPECIALISTS`.
    is_specialist: bool = False
    # Brief searches for a shorter win, which are tried once there is one to be shown.
    tidying: Callable[[Rules], Iterable[BestFirst]] = lambda rules: ()
