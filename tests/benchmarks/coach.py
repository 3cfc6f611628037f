"""The coach: whether difficulty means anything, how far hints get, and what the table's own checks cost."""

import asyncio
import random
from statistics import mean, median, quantiles
from time import perf_counter, process_time

from core.coach.deals.casual import casual_wins
from core.coach.deals.winnable import DIFFICULTIES, find_winnable_deal
from core.coach.fair import finish
from core.coach.limits import Limits
from core.dealing import Deal
from core.game import Game, has_useful_move
from core.rules import built_in, referee_for
from tests.support.coaching import UNHURRIED, Table, dealt

GRADED_GAMES = ("klondike", "klondike-1", "freecell", "canfield", "golf", "tripeaks", "pyramid")
HINTED_GAMES = ("klondike", "klondike-1", "freecell", "golf", "pyramid", "yukon", "spider-2", "spider")
DEALS_A_GRADE = 20
# Other seeds than those that the deals were picked by.
FRESH_GAMES = range(1000, 1200)


def difficulty():
    print(f"Casual play's wins, in {len(FRESH_GAMES)} fresh games on each of {DEALS_A_GRADE} deals")
    print(f"{'game':12}{''.join(f'{name:>8}' for name in DIFFICULTIES)}{'CPU ms to find':>16}")
    for game in GRADED_GAMES:
        rules, rates, seconds = built_in(game), [], []
        for name in DIFFICULTIES:
            wins = []
            for field in range(1, DEALS_A_GRADE + 1):
                started = process_time()
                find = finish(find_winnable_deal(rules, name, Deal(1000 * field), UNHURRIED))
                seconds.append(process_time() - started)
                wins.append(casual_wins(rules, referee_for(rules).deal(find.deal), FRESH_GAMES))
            rates.append(mean(wins) / len(FRESH_GAMES))
        print(f"{game:12}{''.join(f'{rate:8.1%}' for rate in rates)}{median(seconds) * 1000:16.0f}", flush=True)


async def hints():
    table, waits, won = Table(dealt("freecell", "ms:1")), [], 0
    for number in range(1, 101):
        table.open(dealt("freecell", f"ms:{number}"))
        started = perf_counter()
        await table.press("hint")
        waits.append((perf_counter() - started) * 1000)
        table.play(table.pointed)
        await table.follow_hints()
        won += table.game.is_won
    table.coach.close()
    print(f"Following the first hint wins {won} of FreeCell ms:1 to ms:100.")
    print(f"A deal's first hint: median {median(waits):.0f} ms; {waits[0]:.0f} ms when it starts the worker.")


async def hint_times():
    usual = Limits()
    table = Table(
        dealt("golf", 1), limits={name: getattr(usual, name) for name in ("quick", "advice", "fallback_hint")}
    )
    print(f"{'game':12}{'hints':>7}{'median ms':>11}{'90%':>7}{'longest':>9}")
    for name in HINTED_GAMES:
        waits = []
        for number in range(1, 6):
            table.open(dealt(name, number))
            while not table.game.is_won:
                started = perf_counter()
                await table.press("hint")
                waits.append((perf_counter() - started) * 1000)
                if not table.pointed:
                    break
                table.play(table.pointed)
        print(f"{name:12}{len(waits):7}{median(waits):11.0f}{quantiles(waits, n=10)[-1]:7.0f}{max(waits):9.0f}")
    table.coach.close()


def dead_ends():
    print(f"{'game':12}{'dead-end check in random play: median ms':>42}{'longest':>9}")
    for name in ("klondike", "freecell", "spider", "pyramid"):
        times = []
        for number in range(1, 6):
            game, chooser = Game.dealt(built_in(name), Deal(number)), random.Random(number)
            while game.cursor < 60 and (legal := game.referee.legal_moves(game.position)):
                game.play([chooser.choice(legal)])
                started = process_time()
                has_useful_move(game.referee, game.position)
                times.append((process_time() - started) * 1000)
        print(f"{name:12}{median(times):42.1f}{max(times):9.1f}")


def run() -> None:
    difficulty()
    asyncio.run(hints())
    asyncio.run(hint_times())
    dead_ends()
