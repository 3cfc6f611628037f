"""A game's rules in plain words, from the record that the engine plays by."""

from core.rules.choices import Family
from core.rules.description.building import building
from core.rules.description.matching import matching
from core.rules.description.rows import clock, gaps, row
from core.rules.description.scoring import scoring
from core.rules.record import Rules

_TOPICS = {Family.BUILD: building, Family.MATCH: matching, Family.ROW: row, Family.CLOCK: clock, Family.GAPS: gaps}


def describe_rules(rules: Rules) -> list[str]:
    """Short paragraphs, each opening with its topic and a colon: the goal, the deal, how to play, and any score."""
    paragraphs = [*_TOPICS[rules.family](rules), ("Score", scoring(rules))]
    return [f"{topic}: {text}" for topic, text in paragraphs if text]
