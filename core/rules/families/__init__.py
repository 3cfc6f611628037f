"""The literal rules, one module for each family of games."""

from core.rules.choices import Family, Remove, Stock
from core.rules.families.build import BuildReferee
from core.rules.families.clock import ClockReferee
from core.rules.families.match import LowerReferee, NeighbourReferee, PairingReferee
from core.rules.families.row import DiscardingReferee, StackingReferee
from core.rules.record import Rules
from core.rules.referee import Referee


def referee_for(rules: Rules) -> Referee:
    """The literal rules of a game."""
    if rules.family is Family.BUILD:
        return BuildReferee(rules)
    if rules.family is Family.MATCH:
        if rules.remove is Remove.NEIGHBOUR:
            return NeighbourReferee(rules)
        return LowerReferee(rules) if rules.remove is Remove.LOWER else PairingReferee(rules)
    if rules.family is Family.ROW:
        return DiscardingReferee(rules) if rules.stock is Stock.ROW else StackingReferee(rules)
    return ClockReferee(rules)
