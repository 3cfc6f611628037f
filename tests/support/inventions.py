"""Rules that the referee is given, and of which no space has heard."""

import random
from dataclasses import dataclass, field, replace

from core.cards import rank_of
from core.rules import Area, Rules, Transfer
from core.rules.model import card_tables
from core.rules.model.words import Family
from core.rules.play.building import BuildReferee
from core.rules.spec import compiler
from core.rules.spec.fields import FieldSpec
from core.rules.spec.values import Flag, Whole


def _new_field(default, kind):
    return field(default=default, metadata={"spec": FieldSpec(kind, (Family.BUILD,))})


@dataclass(frozen=True)
class Invented(Rules):
    # In the descriptions: a king builds on an ace.
    wraps_round: bool = _new_field(False, Flag())
    # In the referee alone: no two goes from the last pile to a foundation.
    last_pile_is_barred: bool = _new_field(False, Flag())
    # In the descriptions: the seed of a different rule for each pile.
    motley: int = _new_field(0, Whole(0, 10**6))


def invented(rules, **inventions):
    return Invented(**rules.rule_fields(), **inventions)


def teach_the_referee(monkeypatch):
    building, card_refusal = compiler._building, BuildReferee.card_refusal

    def describe(rules):
        piles = building(rules)
        if getattr(rules, "wraps_round", False):
            table = card_tables._sequence(rules.ranks, (-1,), rules.build, wraps=True)
            tableau = (
                pile._replace(takes=pile.takes._replace(on=table), lifts=card_tables.lifting(rules.lift, table))
                for pile in piles.tableau
            )
            return replace(piles, tableau=tuple(tableau))
        return _motley(rules, piles) if getattr(rules, "motley", 0) else piles

    def refuse(referee, position, move):
        goes_home = isinstance(move, Transfer) and move.target.area is Area.FOUNDATION
        barred = goes_home and move.source == position.places(Area.TABLEAU)[-1]
        barred = barred and [rank_of(card) for card in position.tableau[-1][-1:]] == [2]
        if barred and getattr(referee.rules, "last_pile_is_barred", False):
            return "no two goes home from the last pile"
        return card_refusal(referee, position, move)

    monkeypatch.setattr(compiler, "_building", describe)
    monkeypatch.setattr(BuildReferee, "card_refusal", refuse)


def _motley(rules, piles):
    """Piles with their own tables, lifts and caps, and foundations that go up by twos or in any suit."""
    chooser = random.Random(rules.motley)

    def table(*steps):
        return card_tables._sequence(
            rules.ranks, chooser.choice(steps), chooser.choice(list(card_tables._SUITS)), chooser.random() < 0.5
        )

    def tableau_pile(pile):
        built = table((-1,), (1, -1), (-2,), (0,))
        return pile._replace(
            takes=pile.takes._replace(on=built),
            lifts=card_tables.lifting(chooser.choice(list(type(rules.lift))), built),
            capacity=chooser.choice([None, pile.dealt + 1]) if rules.stock != "across" else None,
            takes_from=pile.takes_from - {chooser.choice(list(Area))},
        )

    def foundation(pile):
        first = card_tables.of_ranks([chooser.randint(1, rules.ranks)])
        return pile._replace(takes=pile.takes._replace(on=table((1,), (2,)), empty=first))

    def some(change, rules_of_piles):
        return tuple(change(pile) if chooser.random() < 0.6 else pile for pile in rules_of_piles)

    return replace(piles, tableau=some(tableau_pile, piles.tableau), foundations=some(foundation, piles.foundations))
