"""Games that the referee can play and of which no search space has heard, as if the description had just grown."""

from dataclasses import dataclass, fields, replace

from core.cards import rank_of
from core.rules import PileRule, Rules
from core.rules.model.words import Direction


@dataclass(frozen=True)
class PileRuleWithNewField(PileRule):
    # Nothing is built on a three.
    threes_are_closed: bool = False

    def __post_init__(self):
        PileRule.__post_init__(self)
        if self.threes_are_closed:
            table = tuple(frozenset() if rank_of(card) == 3 else cards for card, cards in enumerate(self.takes.on))
            object.__setattr__(self, "takes", self.takes._replace(on=table))


class PileRuleWithNewWord(PileRule):
    """Its direction is "sideways", which plays as building up does."""

    def __post_init__(self):
        object.__setattr__(self, "direction", Direction.UP)
        PileRule.__post_init__(self)
        object.__setattr__(self, "direction", "sideways")


def _as(kind, rule, **more):
    return kind(**{entry.name: getattr(rule, entry.name) for entry in fields(rule) if entry.init}, **more)


INVENTIONS = {
    "a new field at its default": lambda rule: _as(PileRuleWithNewField, rule),
    "a new field": lambda rule: _as(PileRuleWithNewField, rule, threes_are_closed=True),
    "a new word": lambda rule: _as(PileRuleWithNewWord, rule),
}


@dataclass(frozen=True)
class Invented(Rules):
    invention: str = ""

    def __hash__(self):
        return hash((super().__hash__(), self.invention))

    def describe_piles(self):
        piles, change = super().describe_piles(), INVENTIONS[self.invention]
        return replace(piles, tableau=tuple(map(change, piles.tableau)))


def invented(rules, invention="a new field"):
    return Invented(**rules.rule_fields(), invention=invention)
