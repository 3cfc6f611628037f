"""How each family of games is played by hand. The table asks these, and never which family it has."""

from core.game.interaction.base import Interaction
from core.game.interaction.build import BuildInteraction
from core.game.interaction.clock import ClockInteraction
from core.game.interaction.gaps import GapsInteraction
from core.game.interaction.match import FoursInteraction, MatchInteraction, NeighbourInteraction, PairingInteraction
from core.game.interaction.row import DiscardingInteraction, StackingInteraction
from core.rules import Referee
from core.rules.model.words import Family, Remove

_MATCHING = {
    Remove.NEIGHBOUR: NeighbourInteraction,
    Remove.TOTAL: PairingInteraction,
    Remove.PAIR: PairingInteraction,
    Remove.GROUPS: PairingInteraction,
    Remove.FOUR: FoursInteraction,
    Remove.LOWER: MatchInteraction,
}


def interaction_for(referee: Referee) -> Interaction:
    rules = referee.rules
    if rules.family is Family.BUILD:
        return BuildInteraction(referee)
    if referee.piles.matching:
        return _MATCHING[referee.piles.matching](referee)
    if rules.family is Family.ROW:
        return StackingInteraction(referee) if rules.has_choices else DiscardingInteraction(referee)
    return GapsInteraction(referee) if rules.family is Family.GAPS else ClockInteraction(referee)
