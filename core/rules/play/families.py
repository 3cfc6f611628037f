"""Chooses the literal rules for a game."""

from core.rules.model.words import Family, Remove
from core.rules.play.building import BuildReferee, ChosenBaseReferee
from core.rules.play.gaps import GapsReferee
from core.rules.play.matching import FoursReferee, GridReferee, LowerReferee, NeighbourReferee, PairingReferee
from core.rules.play.referee import Referee
from core.rules.play.rows import ClockReferee, DiscardingReferee, StackingReferee
from core.rules.spec.record import Rules, piles_of

_MATCHING: dict[Remove, type[Referee]] = {
    Remove.NEIGHBOUR: NeighbourReferee,
    Remove.LOWER: LowerReferee,
    Remove.FOUR: FoursReferee,
}


def referee_for(rules: Rules) -> Referee:
    piles = piles_of(rules)
    if piles.family is Family.BUILD:
        return ChosenBaseReferee(rules) if piles.deal.player_chooses_base else BuildReferee(rules)
    if piles.matching:
        return GridReferee(rules) if piles.grid_width else _MATCHING.get(piles.matching, PairingReferee)(rules)
    if piles.family is Family.ROW:
        return DiscardingReferee(rules) if piles.row.is_drawn else StackingReferee(rules)
    return GapsReferee(rules) if piles.family is Family.GAPS else ClockReferee(rules)
