"""The games that the twin space takes, the order of its searches, and the easier games that it searches for others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from core.rules import Area, PileRules, Rules, piles_of
from core.rules.model.words import Build, Lift, Spaces
from core.rules.play.supported_rules import BUILDING, FROM_RESERVE, NO_REFILL, ONLY_WASTE, Routes, up_to
from core.solver.engine.space import EXACT
from core.solver.plan import BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.strategy import Strategy
from core.solver.spaces.twins.board import easier_style
from core.solver.spaces.twins.pruned import SEND_HOME, TEST_UNCOVERING, WITH_GOALS, PrunedTwinSpace
from core.solver.spaces.twins.whole_piles import WholePileSpace

# A run can always move from a parent to that parent's twin, and back.
_RUNS_LIFT = BUILDING.but(
    decks=(1,),
    suits=(4,),
    tableau_lift=(Lift.RUN,),
    tableau_space_takes_from=(Routes.SAME,),
    tableau_refilled_from=(NO_REFILL, FROM_RESERVE),
    cell_count=(0,),
    reserve_count=up_to(1),
    draw_onto=(None, Area.WASTE),
)
# The games for which `EasierGames` has any.
_HAS_EASIER = _RUNS_LIFT.but(
    tableau_lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE),
    tableau_space_takes_from=(Routes.SAME, ONLY_WASTE),
    draw_onto=(Area.WASTE,),
)
_HAS_UNCOVERING_TEST = _RUNS_LIFT.but(
    tableau_build=(Build.ALTERNATE,), tableau_spaces=(Spaces.KING, Spaces.NONE), reserve_count=(0,)
)
_WHOLE_PILES = _RUNS_LIFT.but(
    tableau_build=(Build.ALTERNATE,),
    tableau_dealt_face_down=(0,),
    tableau_lift=(Lift.PILE,),
    tableau_spaces=(Spaces.ANY,),
    tableau_takes_from=(Routes.USUAL,),
    tableau_space_takes_from=(ONLY_WASTE,),
    draw_onto=(Area.WASTE,),
)
# How many cards stay in the talon in each easier game, from the easiest.
_KEPT = (0, 3, 6, 9, 12, 18, 24)


@lru_cache(maxsize=256)
def pruned_style(rules: Rules, shortcuts: Shortcut) -> int:
    """The style with every shortcut of `pruned` that is both asked for and sound."""
    style = WITH_GOALS + SEND_HOME if Shortcut.DOMINANCE in shortcuts else EXACT
    return style + TEST_UNCOVERING * (Shortcut.DEAD_ENDS in shortcuts and rules in _HAS_UNCOVERING_TEST)


class EasierGames:
    """The easier games of a game with a waste, which the generic space's plan searches too.

    They set cards of the talon apart, as `easier_style` explains. If the twin space cannot play the game itself, they
    also let runs lift and let any card fill a space that a card from the waste could. That only adds moves: where cards
    move singly, a 7♠ with the 6♥ on it must be taken apart to reach the 8♦, and here it may also go as one.
    """

    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        self.styles: list[int] = []
        self.space: PrunedTwinSpace | None = None
        if Shortcut.SPECIALISTS not in shortcuts or rules not in _HAS_EASIER:
            return
        easier = rules if rules in _WHOLE_PILES else _with_runs_lifting(rules)
        self.space = (WholePileSpace if rules in _WHOLE_PILES else PrunedTwinSpace)(easier, shortcuts)
        piles = piles_of(rules)
        if piles.stock_is_free:
            sizes = [0] * (easier != rules)
        else:
            sizes = [kept for kept in _KEPT if kept < piles.stock.dealt - 3] if piles.draw.at_a_time > 1 else [0]
        self.styles = [pruned_style(easier, shortcuts) + easier_style(kept) for kept in sizes]

    def refutations(self, nodes: int) -> Iterator[Step]:
        """Search the easiest game that has not been won."""
        while self.space and self.styles:
            yield Refute(nodes, self.space, self.styles[0])
            if not self.space.was_won():
                return
            del self.styles[0]


class _WithRunsLifting(Rules):
    """The same game, but that runs lift, and that whatever may be built on a pile may also come to fill its space."""

    def describe_piles(self) -> PileRules:
        piles = super().describe_piles()
        tableau = (replace(rule, lift=Lift.RUN, space_takes_from=rule.takes_from) for rule in piles.tableau)
        return replace(piles, tableau=tuple(tableau))


@lru_cache(maxsize=64)
def _with_runs_lifting(rules: Rules) -> Rules:
    return rules if rules in _RUNS_LIFT else _WithRunsLifting(**rules.rule_fields())


def _plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """Most wins come at once, and the exact style gives the shortest lines, so the pruned one comes later."""
    yield Dive(1000)
    yield BestFirst(500, EXACT, 8)
    easier, style, nodes = EasierGames(rules, shortcuts), pruned_style(rules, shortcuts), 1000
    for turn in count():
        for dive in range(2 ** (turn // 2)):
            yield Dive(nodes >> turn // 2, style & ~SEND_HOME, 150 if dive % 2 else 60)
        yield Exhaust(nodes * min(turn + 1, 3), style)
        yield from easier.refutations(2 * nodes)
        yield BestFirst(nodes // 2, style & ~SEND_HOME, 40 if turn % 2 else 8, 10 * (turn % 3))
        nodes *= 2


TWINS = Strategy((_RUNS_LIFT,), PrunedTwinSpace, _plan, is_specialist=True)
WHOLE_PILES = Strategy((_WHOLE_PILES,), WholePileSpace, _plan, is_specialist=True)
