"""Holds a space with no shortcut to the referee, by every line of a few moves from a position."""

from core.rules import referee_for
from core.solver.engine.space import EXACT


def referee_lines(referee, position, length):
    if length == 0:
        return [()]
    return [
        (move, *rest)
        for move in referee.legal_moves(position)
        for rest in referee_lines(referee, referee.perform(position, move), length - 1)
    ]


def compare_lines(space, position, most_lines=150, longest=5):
    """Both have as many lines of each length, and the same longest ones. Returns how many those are."""
    referee, lines, expected = referee_for(space.rules), [[]], [()]
    space.load(position, EXACT)
    for length in range(1, longest + 1):
        counted, deeper = space.lines(length), referee_lines(referee, position, length)
        assert len(counted) == len(deeper), (length, space.rules.rule_fields(), position)
        if not deeper:
            break
        lines, expected = counted, deeper
        if len(lines) * len(lines) ** (1 / length) > most_lines:
            break
    written = set()
    for line in lines:
        space.load(position, EXACT)
        written.add(tuple(space.literal_moves(position, line)))
    assert written == set(expected), (space.rules.rule_fields(), position)
    return len(lines)
