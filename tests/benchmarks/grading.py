"""What the review makes of games by random play, by the casual player and by the coach."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from time import process_time

from core.coach.deals.casual import casual_line
from core.coach.fair import advise, finish
from core.coach.review.grading import grade_whole_game
from core.dealing import Deal
from core.game import Game
from core.rules import built_in, observe

GAMES = ("klondike", "freecell", "spider-2", "forty-thieves", "golf", "pyramid")
DEALS, RANDOM_MOVES, CASUAL_MOVES = range(1, 21), 120, 250


def random_play(game):
    dice = random.Random(game.deal.number)
    while game.cursor < RANDOM_MOVES and not game.is_won and (moves := game.referee.legal_moves(game.position)):
        game.play([dice.choice(moves)])


def casual_play(game):
    for move in casual_line(game.rules, game.start, game.deal.number)[:CASUAL_MOVES]:
        game.play([move])


def coached_play(game):
    while line := finish(advise(game.rules, observe(game))).moves:
        for move in line:
            game.play([move])


def reviewed(name, play, number):
    """The accuracy, the mistakes, and the seconds that the review took for each 100 moves."""
    play(game := Game.dealt(built_in(name), Deal(number)))
    started = process_time()
    results = grade_whole_game(game)
    return results.accuracy(), len(results.mistakes), 100 * (process_time() - started) / max(game.cursor, 100)


def run() -> None:
    print(f"Accuracy, and mistakes a game, in {len(DEALS)} games each\n")
    print("| Game | Random play | Casual player | Coach | Most seconds for 100 moves |\n|---|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for name in GAMES:
            cells, slowest = [], 0
            for play in (random_play, casual_play, coached_play):
                accuracies, mistakes, seconds = zip(*pool.map(partial(reviewed, name, play), DEALS), strict=True)
                cells.append(f"{fmean(one for one in accuracies if one is not None):.0f} ({fmean(mistakes):.2f})")
                slowest = max(slowest, *seconds)
            print(f"| {built_in(name).name} | {' | '.join(cells)} | {slowest:.1f} |", flush=True)
