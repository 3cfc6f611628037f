"""What a search needs from a game: flat state, rated moves, make and undo."""

from core.rules import Move, Position, Rules
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import Account, ints

# A style is a number that tells a space how to play. In this one it loses no win. Each space defines its own others.
EXACT = 0


class Space:
    """A game compiled for searching. A move is an int of zero or more that means something only to its space.

    In the EXACT style a space must keep a win reachable whenever the literal rules have one. Any other style is a
    lossy first pass, unless `loses_no_win` says otherwise: it may drop moves or merge states, but every move is legal.
    """

    def __init__(self, rules: Rules, shortcuts: int, most_moves: int) -> None:
        # Compiled searches would pass over the methods of such a class in silence, and find every deal lost.
        if hasattr(self, "generate") and not hasattr(Space, "generate"):
            raise TypeError(f"{type(self).__name__} needs a .pxd, because the searches are compiled")
        self.rules = rules
        self.shortcuts = shortcuts
        self.style = EXACT
        # The present search's share of the memory limit, for a space that takes memory as it goes.
        self.account: Account | None = None
        # A search that never asks for `score` turns this off after loading, which may spare the space some work.
        self.is_scored = True
        # Whether `lasting_key` can be used.
        self.has_lasting_key = False
        # Whether a rating is about how far the move lowers the score. A best-first search can then put off making it.
        self.rates_by_score = False
        # About how many times as long as usual a node takes.
        self.slowness = 1
        # `list_move` writes here.
        self.listed = 0
        self.moves = ints(most_moves)
        self.ratings = ints(most_moves)
        # A best-first or beam search saves states in `snapshots`. A space that uses one sets the bytes of a state.
        self.snapshot_size = 0
        self.snapshots = bytearray(1)

    def load(self, position: Position, style: int) -> None:
        """Start afresh from a valid position."""
        self.lay_out(Arrangement(position), style)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        raise NotImplementedError

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        """The literal moves that a line, safe moves included, stands for. `position` has just been loaded."""
        raise NotImplementedError

    def loses_no_win(self) -> bool:
        """Whether a search that finishes in the loaded style proves a loss."""
        return self.style == EXACT

    def safe_move(self) -> int:
        """A move to make at once with no choice point, or -1. Safe moves must not go round in a circle."""
        return -1

    def generate(self) -> int:
        """List the moves afresh, and return `listed`. Of the methods that a search calls, only this may raise."""
        return 0

    def list_move(self, move: int, rating: int) -> None:
        """A higher rating is tried first."""
        self.moves[self.listed] = move
        self.ratings[self.listed] = rating
        self.listed += 1

    def length(self, move: int) -> int:
        """About how many literal moves this move would take now."""
        return 1

    def make(self, move: int) -> int:
        """Play a move, and return whatever `undo` needs beside the move itself."""
        return 0

    def undo(self, move: int, record: int) -> None:
        pass

    def key(self) -> int:
        """A 64-bit hash. States that share one must be all winnable or all lost, as only one of them is searched."""
        return 0

    def lasting_key(self) -> int:
        """A key that stays comparable after loading another position of the same deal, which `key` need not."""
        return self.key()

    def won(self) -> bool:
        return False

    def was_won(self) -> bool:
        """Whether the last search ended in a win. This is `won` for callers that are not compiled."""
        return self.won()

    def score(self) -> int:
        """How far from a win the state looks, from 0 to 2**24. Best-first and beam searches prefer the lowest."""
        return 0

    def family(self) -> int:
        """64 bits that are equal for states that are much alike. A beam can be told to keep few of each family."""
        return 0

    def concealed(self) -> int:
        """A count that falls when a move shows a card. The coach asks it of games that are not made of piles."""
        return 0

    def is_draw(self, move: int) -> bool:
        return False

    def prospect(self) -> int:
        """Like `score`, but it reads no concealed card. The coach asks it of the same games."""
        return self.score()

    def save(self, at: int) -> None:
        """Write the state to `snapshots`, from this offset."""

    def restore(self, at: int) -> None:
        """Return to a saved state. Moves made before this are never undone after it."""

    def rated_moves(self) -> list[int]:
        """The safe move if there is one, and otherwise every move, the best first."""
        safe = self.safe_move()
        if safe >= 0:
            return [safe]
        rated = [(-self.ratings[index], index, self.moves[index]) for index in range(self.generate())]
        return [move for _, _, move in sorted(rated)]

    def lines(self, length: int) -> list[list[int]]:
        """Every line of this many moves. Tests compare them with the referee's, as chess programs do with perft."""
        if length == 0:
            return [[]]
        lines = []
        for move in self.rated_moves():
            record = self.make(move)
            for rest in self.lines(length - 1):
                lines.append([move, *rest])
            self.undo(move, record)
        return lines

    def release(self) -> None:
        """Let go of what the last search stored here."""
        self.snapshots = bytearray(1)
