"""The literal rules, one module for each family of games."""

from core.rules.model.words import Family, Remove, Shape, Stock
from core.rules.play.building import BuildReferee
from core.rules.play.gaps import GapsReferee
from core.rules.play.matching import (
    FoursReferee,
    GridReferee,
    LowerReferee,
    MatchReferee,
    NeighbourReferee,
    PairingReferee,
)
from core.rules.play.referee import Referee
from core.rules.play.rows import ClockReferee, DiscardingReferee, StackingReferee
from core.rules.spec.record import Rules

_MATCHING: dict[Remove, type[MatchReferee]] = {
    Remove.NEIGHBOUR: NeighbourReferee,
    Remove.LOWER: LowerReferee,
    Remove.FOUR: FoursReferee,
}


def referee_for(rules: Rules) -> Referee:
    """The literal rules of a game."""
    if rules.family is Family.BUILD:
        return BuildReferee(rules)
    if rules.family is Family.MATCH:
        return GridReferee(rules) if rules.shape is Shape.GRID else _MATCHING.get(rules.remove, PairingReferee)(rules)
    if rules.family is Family.GAPS:
        return GapsReferee(rules)
    if rules.family is Family.ROW:
        return DiscardingReferee(rules) if rules.stock is Stock.ROW else StackingReferee(rules)
    return ClockReferee(rules)
