"""What clicks and keys mean in each family of games. The table asks an `Interaction`, and never tests the family."""

from core.game.interaction.base import Interaction
from core.game.interaction.build import BuildInteraction
from core.game.interaction.gaps import GapsInteraction
from core.game.interaction.match import FoursInteraction, MatchInteraction, NeighbourInteraction, PairingInteraction
from core.game.interaction.row import ClockInteraction, DiscardingInteraction, StackingInteraction
from core.rules import Referee
from core.rules.model.words import Family, Remove

_MATCHING = {
    Remove.NEIGHBOUR: NeighbourInteraction,
    Remove.FOUR: FoursInteraction,
    Remove.LOWER: MatchInteraction,
}


def interaction_for(referee: Referee) -> Interaction:
    rules = referee.rules
    if rules.family is Family.BUILD:
        return BuildInteraction(referee)
    if referee.piles.matching:
        return _MATCHING.get(referee.piles.matching, PairingInteraction)(referee)
    if rules.family is Family.ROW:
        return StackingInteraction(referee) if rules.has_choices else DiscardingInteraction(referee)
    return GapsInteraction(referee) if rules.family is Family.GAPS else ClockInteraction(referee)
