import asyncio
import gc
import random

from core.solver import Budget, Verdict, solve
from tests.support.catalogue import EVERYTHING
from tests.support.coaching import AMPLE, dealt

COMMANDS = ["hint", "hint", "winnable", "rewind", "auto_solve", "step", "pause", "settings_changed"]
COMMANDS += ["play_hint", "outlook", "auto_solve_fair", "preview", "why_not"]


async def test_commands_in_any_order_raise_nothing_and_keep_only_true_verdicts(table_with_worker):
    errors, chooser, checked = [], random.Random(1), 0
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: errors.append(context))
    limits = {"quick": Budget(nodes=300), "thorough": Budget(nodes=300), "pace": 0.001}
    at = table_with_worker(dealt("golf", 1), limits=limits, live_verdict=True)
    for name in ("tripeaks", "klondike-1", "thirteens", "bakers-game", "one-handed")[: None if EVERYTHING else 2]:
        at.open(dealt(name, 2))
        game = at.game
        for _ in range(60):
            luck, legal = chooser.random(), game.referee.legal_moves(game.position)
            if at.on_yes:
                at.on_yes, on_yes = None, at.on_yes
                on_yes()
            elif luck < 0.3 and legal:
                at.play([chooser.choice(legal)])
            elif luck < 0.4:
                at.undo()
            else:
                getattr(at.coach, chooser.choice(COMMANDS))()
            waits = chooser.random() < 0.5 and at.coach.auto_state != "playing"
            await (at.settled() if waits else asyncio.sleep(chooser.random() / 200))
        for cursor, verdict in at.attempt.verdicts.items():
            assert solve(game.rules, game.position_at(cursor), AMPLE, False).verdict in (verdict, Verdict.UNKNOWN)
            checked += 1
    gc.collect()
    assert not errors
    assert checked > 5
