"""A game's rules in plain words, written from the description that it is played by."""

from core.rules.model.words import Family, Scoring
from core.rules.spec.record import Rules, piles_of
from core.rules.text.building import building
from core.rules.text.matching import matching
from core.rules.text.rows import clock, gaps, row

_TOPICS = {Family.BUILD: building, Family.MATCH: matching, Family.ROW: row, Family.CLOCK: clock, Family.GAPS: gaps}


def describe_rules(rules: Rules) -> list[str]:
    """Short paragraphs, each opening with its topic and a colon: the goal, the deal, how to play, and any score."""
    paragraphs = [*_TOPICS[rules.family](rules), ("Score", _scoring(rules))]
    return [f"{topic}: {text}" for topic, text in paragraphs if text]


_WORDS = {
    Scoring.VEGAS: "The deck costs $52, and each card on a foundation pays $5. Your bankroll carries over.",
    Scoring.SPIDER: "Start with 500. Each move costs 1, and each finished suit gives 100.",
    Scoring.STREAKS: (
        "The first card of a streak gives 1, the second 2, and so on. A draw costs 5 and ends the streak. "
        "Clearing a peak gives 15, and the last one 30."
    ),
    Scoring.GOLF: (
        "Lower is better: 1 for each card left in the layout or, if you clear it, minus 1 for each card left in the "
        "stock. A match is nine deals, and par is 45."
    ),
}


def _scoring(rules: Rules) -> str:
    """Nothing for a game that has no score."""
    if rules.scored_by not in (Scoring.STANDARD, Scoring.TIMED):
        return _WORDS.get(rules.scored_by, "")
    sentences = ["A card to a foundation gives 10, and a card turned up or played from the waste to a pile 5."]
    piles = piles_of(rules)
    if piles.gives_back:
        sentences.append("Taking one back costs 15.")
    if piles.draw.turns_to_waste and piles.draw.passes != 1:
        sentences.append(
            f"Turning the waste over costs {100 if piles.draw.at_a_time == 1 else '20, after the third time'}."
        )
    if rules.scored_by is Scoring.TIMED:
        sentences.append("Ten seconds cost 2, and a win in 30 seconds or more adds 700,000 divided by the seconds.")
    return " ".join(sentences)
