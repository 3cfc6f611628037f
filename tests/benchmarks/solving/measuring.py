"""Times our solver, in a process of its own so that the peak memory is that of one measurement."""

import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from core.dealing import Deal
from core.rules import referee_for
from core.solver import Budget, solve


class Answer(NamedTuple):
    verdict: str
    seconds: float
    nodes: int = 0
    moves: int = 0


def peak_megabytes():
    """The most memory that this process has had resident, or None where the system does not say."""
    # On Linux getrusage starts from the parent's peak.
    status = Path("/proc/self/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 2**10
    try:
        import resource
    except ImportError:
        return None
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _solve_all(rules, starts, budget, shorten):
    answers = []
    # The rules are compiled once for a process, which is no part of any deal's time.
    solve(rules, referee_for(rules).deal(Deal(0)), Budget(nodes=1), shorten=False)
    for start in starts:
        position = referee_for(rules).deal(start) if isinstance(start, Deal) else start
        result = solve(rules, position, budget, shorten)
        answers.append(Answer(result.verdict.value, result.seconds, result.effort.nodes, len(result.moves)))
    return answers, peak_megabytes()


def measure(rules, starts, budget, shorten=True):
    """An answer for each position or deal, and the peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_solve_all, rules, starts, budget, shorten).result()
