"""bozo play, the only command that loads Textual."""

import argparse
import gc
import os
import sys

from core.errors import BadInputError
from core.game import Game
from core.game.real_cards import game_from_view
from core.rules.play.blanks import blank_deal
from tui.cli.inputs import STANDARD_INPUT, add_deal, add_game, chosen_start, deal_flags, optional_game
from tui.cli.output import show_progress
from tui.cli.parser import importing
from tui.quick_start import import_textual

_NEEDS_TERMINAL = "the table needs a terminal for both input and output; `bozo play --text` plays without one"


def add_play_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    add_deal(parser)
    parser.add_argument("--winnable", action="store_true", help="deal only games that the solver has won")
    parser.add_argument("--difficulty", choices=["easy", "medium", "hard"], help="of such deals; implies --winnable")
    parser.add_argument("--real-cards", action="store_true", help="follow real cards, naming each one as it shows")
    parser.add_argument("--guide", action="store_true", help="learn GAME in a guided game, which is only practice")
    parser.add_argument("--text", action="store_true", help="play in lines of words, for a screen reader or a pipe")
    parser.epilog = """\
examples:
  bozo play spider-2                    resume that game, or deal a new one
  bozo play klondike --winnable
  bozo play freecell --deal ms:617
  bozo play golf --daily
  bozo play "klondike, draw 1, one pass"
  bozo play yukon --guide
  bozo play klondike --text             type help for its commands
  bozo play --position table.txt
  bozo play klondike --real-cards       you have dealt it on a real table"""


def run_play(args: argparse.Namespace) -> int:
    flags = deal_flags(args)
    if args.real_cards and flags:
        raise BadInputError(f"--real-cards starts from a blank deal, so it cannot go with {flags[0]}")
    if (flags or args.real_cards) and (args.winnable or args.difficulty):
        picker = "--winnable" if args.winnable else "--difficulty"
        raise BadInputError(f"{picker} picks the deal, so it cannot go with {flags[0] if flags else '--real-cards'}")
    if args.guide and (flags or args.real_cards or args.game is None):
        raise BadInputError("--guide needs a GAME, such as klondike, and picks an easy deal of it itself")
    if args.guide and args.text:
        raise BadInputError("--guide needs the table; with --text, type rules and then hint for each move")
    start = chosen_start(args, or_random=True) if flags else None
    rules = start.rules if start else optional_game(args)
    game = None
    if start and start.deal:
        game = Game(start.rules, start.position, start.deal)
    elif start:
        game = game_from_view(start.rules, start.reading.named)
    elif args.real_cards:
        if rules is None:
            raise BadInputError("--real-cards needs a GAME, such as klondike; `bozo games` lists them")
        game = game_from_view(rules, blank_deal(rules))
    if args.position == STANDARD_INPUT and not sys.stdin.isatty():
        _take_keyboard_back()
    for_this_run: dict[str, object] = {"winnable_only": True} if args.winnable or args.difficulty else {}
    if args.difficulty:
        for_this_run["difficulty"] = args.difficulty
    if args.text:
        with importing():
            import_textual()
            from tui.text import run as run_in_text

        return run_in_text(game or rules, for_this_run, show_progress)
    _require_terminal()

    with importing():
        import_textual()
        from tui.app import run as run_app
        from tui.screens.shell.profile import GuidedGame

    # A frame makes thousands of short-lived tuples, and at the usual threshold sets off several collections.
    gc.set_threshold(20_000)
    choice = GuidedGame(rules) if rules and args.guide else game or rules
    return run_app(choice, for_this_run, start.assumptions if start else (), show_progress)


def _take_keyboard_back() -> None:
    """Point standard input at the terminal again, after a pipe has supplied the position."""
    try:
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), sys.stdin.fileno())
    except OSError:
        raise BadInputError(
            "the position has used up standard input, and playing needs a terminal for the moves"
        ) from None


def _require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise BadInputError(_NEEDS_TERMINAL)
    if os.environ.get("TERM") == "dumb":
        raise BadInputError("the table needs a terminal that can move the cursor, and TERM is 'dumb'; add --text")
