"""How the generic space packs its moves and undo records.

Compiled callers get the inline C versions in packing.pxd, which give the same values.
"""

# Sources that are no pile, whose numbers are lower: the tops of the waste and of the stock, and a draw.
FROM_WASTE, FROM_STOCK, DRAWN = 120, 121, 122
# A move that discards has this bit, and lists its sources.
SET = 1 << 30


def move_of(source: int, target: int, detail: int) -> int:
    """The detail is a count of cards or, for a card of the waste, its index in the talon."""
    return source | target << 7 | detail << 14


def source_of(move: int) -> int:
    return move & 127


def target_of(move: int) -> int:
    return move >> 7 & 127


def detail_of(move: int) -> int:
    return move >> 14


def with_member(move: int, source: int) -> int:
    """A set has up to four."""
    return SET | (move ^ SET) << 7 | source + 1


def without_last_member(move: int) -> int:
    return SET | (move ^ SET) >> 7


def last_member(move: int) -> int:
    return (move & 127) - 1


def record_of(log_size: int, talon_place: int) -> int:
    return log_size << 11 | talon_place


def log_size_of(record: int) -> int:
    return record >> 11


def talon_place_of(record: int) -> int:
    return record & 2047
