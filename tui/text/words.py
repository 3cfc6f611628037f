"""The commands of text mode: what is typed for each, and what `help` says of it."""

from tui.keys import COMMANDS

# What is typed for the table's commands, by their names.
WORD_FOR = {
    **{name: name for name in ("draw", "undo", "redo", "finish", "restart", "bookmark")},
    "to_bookmark": "return",
    **{name: name for name in ("seen", "find", "hint")},
    **{"play_hint": "take", "preview": "plan", "why_not": "why", "outlook": "outlook", "winnable": "winnable"},
    **{"solve": "solve", "solve_fair": "fair", "step": "step", "rewind": "back", "review": "review", "new": "new"},
    **{
        "winnable_deal": "new winnable",
        "games": "game",
        "daily": "daily",
        "statistics": "stats",
        "help": "help",
        "quit": "quit",
    },
}
# Where the table's description of a command would be wrong here.
_ABOUT = {
    "draw": "turn or deal from the stock; draw 3 does so three times",
    "find": "say where a card, a rank or a suit is, as in find 7h, find 7 or find hearts",
    "preview": "read out the hint's whole plan",
    "why_not": "compare your last move with the coach's, or one that you name, as in why 4 5",
    "solve": "let the solver play to the end; Control C stops it",
    "solve_fair": "the same, without peeking",
    "review": "grade your moves",
    "games": "list your saved games; game freecell, game golf@7 or game 12 opens that game or deal",
    "daily": "list today's challenges",
    "statistics": "your record in this game",
    "help": "this list",
}
_MOVING = (
    "look: read the whole table. tops: read only the top cards.",
    "A pile's key, such as 4: read that pile, from its top card down. In games of rows, row 2 reads a row.",
    "Two keys, such as 4 5: move from one pile to the other, or pair their cards. The key for home is d.",
    "A card can stand for its pile, as in 7h 5. To choose how many cards move, type 4 5, 2 cards.",
    "play 4: make the obvious move from that pile. discard: discard a match in Bozo.",
    "moves: list the legal moves. Each move that is listed or hinted has what to type in brackets.",
    "rules: the rules of this game. score: the score, the moves and the time. again: repeat the last answer.",
)


def help_lines() -> list[str]:
    return [*_MOVING, *(f"{word}: {_ABOUT.get(name, COMMANDS[name].about)}." for name, word in WORD_FOR.items())]
