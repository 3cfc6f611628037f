"""Moving a run in one gesture where cards lift one at a time, by way of the free cells and spaces."""

from core.rules import Area, PileRules, Place, Position, Transfer


def free_places(piles: PileRules, position: Position, target: Place) -> tuple[list[Place], list[Place]]:
    """The cells and the spaces in which cards can wait on their way to `target`."""
    cells = [cell for cell in position.places(Area.CELL) if not position.pile(cell)]
    spaces = [pile for pile in position.places(Area.TABLEAU) if not position.pile(pile) and pile != target]
    return cells, [space for space in spaces if piles.at[space].can_park(piles.at[space])]


def longest_run(cells: list[Place], spaces: list[Place]) -> int:
    return (len(cells) + 1) << len(spaces)


def single_moves(source: Place, target: Place, count: int, cells: list[Place], spaces: list[Place]) -> list[Transfer]:
    """One-card moves that carry a run of at most `longest_run` cards, and leave the cells and spaces free again."""
    if count <= len(cells) + len(spaces) + 1:
        waiting = [*cells, *spaces][: count - 1]
        out = [Transfer(source, place) for place in waiting]
        return [*out, Transfer(source, target), *[Transfer(place, target) for place in reversed(waiting)]]
    space, *others = spaces
    # The upper part is carried twice, so it is kept as small as the lower part allows.
    upper = max(count - longest_run(cells, others), min(count // 2, len(cells) + len(spaces)))
    return [
        *single_moves(source, space, upper, cells, others),
        *single_moves(source, target, count - upper, cells, others),
        *single_moves(space, target, upper, cells, others),
    ]
