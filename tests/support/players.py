"""Players that run in processes of their own, to be killed or to race each other."""

import multiprocessing
import random
import time
from itertools import count
from pathlib import Path

from core.coach import jobs
from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.solver import Budget
from core.solver.worker import Worker
from core.store.store import Store
from tests.support.records import KLONDIKE, SMALL, deal, lose, move, win, winning_line

PATIENCE_SECONDS = 120


def processes():
    """Forking from a server that has done the imports makes a hundred starts cheap."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "pytest"])
    return context


def is_running(pid):
    """A process that has ended, but that nobody has waited for, does not count."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until_gone(pids):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while left := [pid for pid in pids if is_running(pid)]:
        assert time.monotonic() < deadline, f"solver processes are left behind: {left}"
        time.sleep(0.01)


def state_of(game):
    return game and (game.rules.id, game.deal.number, [[*map(str, turn.moves)] for turn in game.turns], game.cursor)


def play_for_ever(folder, seed, pipe, await_search):
    """Send the solver's process id, and then (results, saved game) as it will be, just before each save."""
    dice = random.Random(seed)
    worker, searching = Worker(), []
    spider = Game.dealt(built_in("spider"), Deal(seed))
    job = worker.submit(jobs.decide, spider.rules, spider.start, Budget(), False, on_progress=searching.append)
    while await_search and not (searching or job.done()):
        time.sleep(0.005)
    pipe.send(worker.pid)
    store = Store(folder)
    results = len(store.statistics().overall.result_kinds)
    attempt = store.resume()
    for number in count(seed * 1_000_000):
        if attempt is None or attempt.is_over:
            game = Game.dealt(dice.choice([KLONDIKE, SMALL]), Deal(number))
            pipe.send((results, state_of(game)))
            attempt = store.start(game)
        game = attempt.game
        giving_up = _act(game, dice)
        over = giving_up or game.is_won
        results += over and attempt.begun
        pipe.send((results, None if over else state_of(game)))
        attempt.abandon() if giving_up else attempt.save()


def _act(game, dice):
    """Make a move or take one back, or return True to give the game up."""
    moves = game.referee.legal_moves(game.position)
    if not moves or dice.random() < 0.03:
        return True
    if dice.random() < 0.1:
        game.undo()
    else:
        game.play(winning_line(SMALL, game.position)[:1] if game.rules == SMALL else [dice.choice(moves)])
    return False


def race(folder, first_deal, games, start):
    """Win and lose `games` each, and leave a game of Klondike open for as long as the others play."""
    start.wait(PATIENCE_SECONDS)
    with Store(folder) as store:
        kept = deal(store, first_deal, KLONDIKE)
        start.wait(PATIENCE_SECONDS)
        for number in range(first_deal, first_deal + games):
            win(store, 2 * number)
            lose(store, 2 * number + 1)
            move(kept)
            assert store.resume(KLONDIKE) is None
        start.wait(PATIENCE_SECONDS)
