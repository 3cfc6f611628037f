"""Spider with spaces that must be filled before the stock can be dealt."""

import random

import pytest

from core.notation import parse_position
from core.rules import built_in
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Shortcut, Verdict, solve

RANKS = ["K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A"]


def ending(game, runs, stock):
    """Whole suits are home, and the piles that are not given are empty."""
    rules, left = built_in(game), [card for cards in (*runs, stock) for card in cards]
    suits = {1: "S" * 8, 2: "SH" * 4, 4: "SHDC" * 2}[rules.suits]
    home = [suit for suit in set(suits) for _ in range(suits.count(suit) - left.count(f"K{suit}"))]
    lines = [f"foundation: {' '.join(rank + suit for rank in RANKS)}" for suit in sorted(home)]
    lines += [f"tableau: {' '.join(cards) or '-'}" for cards in [*runs, *[[]] * (10 - len(runs))]]
    return parse_position("\n".join([*lines, f"stock: {' '.join(stock)}"]), rules)


def test_two_runs_are_split_to_fill_eight_spaces():
    run, low = [rank + "S" for rank in RANKS[:8]], [rank + "S" for rank in RANKS[8:]]
    result = solve(*ending("spider-1", [run, run], low + low), Budget(nodes=5000))
    assert result.verdict is Verdict.WINNABLE and len(result.moves) <= 30


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("game", ["spider-1", "spider-2", "spider"])
def test_and_so_with_any_cards_still_to_come(game):
    for seed in range(12):
        chooser = random.Random(seed)
        suits = {1: "SSSS", 2: "SHSH", 4: "SHDC"}[built_in(game).suits][: 2 + seed % 3]
        # The first cards of each suit are in order on the table, and the rest are shuffled.
        lengths = [13] * len(suits)
        while 13 * len(suits) - sum(lengths) < (10 if len(suits) < 4 else 20) or 13 in lengths:
            lengths[lengths.index(13) if 13 in lengths else chooser.randrange(len(suits))] -= 1
        runs = [[rank + suit for rank in RANKS[:length]] for suit, length in zip(suits, lengths, strict=True)]
        stock = [rank + suit for suit, length in zip(suits, lengths, strict=True) for rank in RANKS[length:]]
        chooser.shuffle(stock)
        assert solve(*ending(game, runs, stock), Budget(nodes=100_000)).verdict is Verdict.WINNABLE, seed


def test_too_few_cards_to_fill_the_spaces_is_a_loss_at_once():
    cards = [rank + "S" for rank in RANKS]
    position = ending("spider-1", [cards[:3], cards[:3]], cards[3:] * 2)
    assert solve(*position, Budget(nodes=5)).verdict is Verdict.UNWINNABLE
    assert solve(*position, Budget(nodes=5), shortcuts=ALL_SHORTCUTS & ~Shortcut.DEAD_ENDS).verdict is Verdict.UNKNOWN
