"""The solver's measurements. Each hands the report one row at a time, as plain values that can be saved."""

from math import ceil
from statistics import median

from core.dealing import Deal
from core.dealing.deal import MICROSOFT
from core.notation import format_position, parse_position
from core.rules import Catalogue
from core.solver import Budget
from tests.benchmarks.solving import cases, fc_solve, played, solvitaire
from tests.benchmarks.solving.measuring import measure

USUAL_COUNT = 20
USUAL_SECONDS = 2
LONGER_LIMITS = {"spider-2": 5, "spider": 10}
INSTANT_SECONDS = 0.25
SMALL_MEMORY_MB = 32
HARDEST_GAMES = 2


def capped_total(answers, limit):
    """An undecided deal counts as the whole limit, even if the solver gave up sooner."""
    return sum(limit if answer.verdict == "unknown" else min(answer.seconds, limit) for answer in answers)


def contradictions(game, names, ours, theirs, whose):
    return [
        f"{game} {name}: {answer.verdict}, but {whose} says {verdict}"
        for name, answer, verdict in zip(names, ours, theirs, strict=True)
        if {answer.verdict, verdict} == {"winnable", "unwinnable"}
    ]


def summary(answers, limit, peak):
    times = sorted(answer.seconds for answer in answers)
    decided = [answer for answer in answers if answer.verdict != "unknown"]
    lines = [answer.moves for answer in answers if answer.verdict == "winnable"]
    return {
        "limit": limit,
        "deals": len(answers),
        "decided": len(decided),
        "won": len(lines),
        "instant": sum(answer.seconds <= INSTANT_SECONDS for answer in decided),
        "median": median(times),
        "p95": times[ceil(0.95 * len(times)) - 1],
        "speed": sum(answer.nodes for answer in answers) / sum(times),
        "line": median(lines) if lines else None,
        "peak": peak,
        "total": capped_total(answers, limit),
    }


def _cases(options, rules):
    path = options.deals and options.deals / f"{rules.id}.jsonl"
    if path and path.exists():
        return "file", cases.from_batch(rules, path, options.count)
    return "ours", cases.numbered(rules, options.count or USUAL_COUNT)


def _game_row(options, rules, source, chosen, with_peer):
    limit = options.time_limit or LONGER_LIMITS.get(rules.id, USUAL_SECONDS)
    answers, peak = measure(rules, [case.position for case in chosen], Budget(limit, memory_mb=options.memory))
    names = [case.name for case in chosen]
    hardest = chosen[max(range(len(chosen)), key=lambda index: answers[index].seconds)]
    row = {"game": rules.id, "source": source, **summary(answers, limit, peak)}
    row["hardest"] = [hardest.name, format_position(rules, hardest.position)]
    row["faults"] = contradictions(rules.id, names, answers, [case.expected for case in chosen], "its file")
    if with_peer and solvitaire.rules_for(rules):
        theirs = [solvitaire.solve(options.solvitaire, rules, case.position, limit) for case in chosen]
        row["peer_decided"] = sum(answer.verdict != "unknown" for answer in theirs)
        row["peer_total"] = capped_total(theirs, limit)
        row["faults"] += contradictions(rules.id, names, answers, [answer.verdict for answer in theirs], "Solvitaire")
    return row, answers


def from_the_deal(options, report):
    for rules in options.games:
        report.add("deals", _game_row(options, rules, *_cases(options, rules), with_peer=options.solvitaire)[0])


def from_mid_game(options, report):
    for rules in filter(lambda rules: rules.has_choices, options.games):
        source, dealt = _cases(options, rules)
        made = [pair for seed, case in enumerate(dealt) for pair in played.after_play(rules, case, seed)]
        row, answers = _game_row(options, rules, source, [case for _, case in made], with_peer=False)
        row["sources"] = {name: [0, 0] for name in played.SOURCES}
        for (name, _), answer in zip(made, answers, strict=True):
            row["sources"][name][0] += answer.verdict != "unknown"
            row["sources"][name][1] += 1
        report.add("midgame", row)


def microsoft_range(options, report):
    freecell = Catalogue().find("freecell")
    if freecell not in options.games:
        return
    deals = [Deal(number, MICROSOFT) for number in range(1, options.last_ms + 1)]
    limit = options.time_limit or USUAL_SECONDS
    answers, peak = measure(freecell, deals, Budget(limit, memory_mb=options.memory), shorten=False)
    row = {"game": f"ms:1 to ms:{options.last_ms}", **summary(answers, limit, peak), "faults": []}
    row["lost"] = [deal.id for deal, answer in zip(deals, answers, strict=True) if answer.verdict == "unwinnable"]
    if peer := fc_solve.solve_range(options.last_ms):
        verdicts, row["peer_total"] = peer
        row["same"] = sum(answer.verdict == verdict for answer, verdict in zip(answers, verdicts, strict=True))
        row["faults"] = contradictions("freecell", [deal.id for deal in deals], answers, verdicts, "fc-solve")
    report.add("freecell", row)


def hardest_deals(options, report):
    """Search for longer on the slowest deal of the games that used the most memory."""
    if not report.rows["deals"]:
        from_the_deal(options, report)
        report.end_table()
    games = {rules.id: rules for rules in options.games}
    hungriest = sorted(report.rows["deals"], key=lambda row: (row["decided"] == row["deals"], -(row["peak"] or 0)))
    for row in hungriest[:HARDEST_GAMES]:
        name, text = row["hardest"]
        rules, position = parse_position(text, games[row["game"]])
        for allowed in sorted({options.memory, SMALL_MEMORY_MB}):
            (answer,), peak = measure(rules, [position], Budget(options.memory_seconds, memory_mb=allowed))
            report.add("memory", {"game": rules.id, "deal": name, "allowed": allowed, "peak": peak, **answer._asdict()})
