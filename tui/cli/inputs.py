"""The arguments that several commands share: a game, a deal, a file, a number."""

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from core.dealing import Deal, parse_deal
from core.errors import BadInputError, printable, quoted
from core.folders import own_games_folder
from core.game import Game, daily_deal, parse_deal_id, random_deal
from core.rules import Catalogue, Move, Position, Rules, View, observe
from core.text.reading import MOST_MOVE_CHARACTERS, MOST_POSITION_CHARACTERS, open_file, read_stream, unreadable
from tui.cli.output import complain

if TYPE_CHECKING:
    from core.notation.written import ParsedPosition

STANDARD_INPUT = "-"
_DEAL_ID = "a deal ID"


class ChosenStart(NamedTuple):
    """A position that a command was asked about."""

    # What an answer calls it, in JSON and in text.
    id: object
    label: str
    reading: "ParsedPosition"
    # What was assumed in reading its text, such as the game.
    assumptions: tuple[str, ...] = ()
    # None for a position that was read from text.
    deal: Deal | None = None

    @property
    def rules(self) -> Rules:
        return self.reading.rules

    @property
    def position(self) -> Position:
        return self.reading.named.position

    def json_answer(self, **findings: object) -> dict[str, object]:
        answer = {"id": self.id, "game": self.rules.id, **findings}
        return answer | {"assumed": self.assumptions} if self.assumptions else answer


def catalogue() -> Catalogue:
    return Catalogue(own_games_folder())


def find_game(name: str) -> Rules:
    return catalogue().find(name)


def optional_game(args: argparse.Namespace) -> Rules | None:
    return None if args.game is None else find_game(args.game)


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """An argument type. 1,000 and 1_000 are both a thousand."""

    def convert(text: str) -> int:
        try:
            number = int(text.replace(",", "_"))
        except ValueError:
            number = lowest - 1
        if not lowest <= number <= highest:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {lowest:,} to {highest:,}")
        return number

    return convert


megabytes = whole_number(1, 2**20)


def seconds(text: str) -> float:
    """An argument type."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")
    return number


def add_game(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    explanation = "an id, name or alias, or the path of a rules file"
    parser.add_argument("game", metavar="GAME", nargs="?" if optional else None, help=explanation)


def add_deal(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the deal", "GAME may also be a whole deal ID, such as klondike@123.")
    group.add_argument(
        "--deal", metavar="ID", help="123, or ms:123 (Microsoft FreeCell), pysol:123, greenfelt:123 or politaire:123"
    )
    group.add_argument("--daily", action="store_const", const=True, help="today's deal, the same for everyone")
    group.add_argument("--shuffle", metavar="HOW", help="random (the default), none, riffle:K or overhand:K")
    group.add_argument("--start", metavar="DECK", help="the deck before shuffling: ordered (the default) or reversed")
    group.add_argument("--position", metavar="FILE", help="read the cards from a file, or - for standard input")


def add_moves(parser: argparse.ArgumentParser) -> None:
    explanation = "the moves, typed or as `bozo solve` prints them; - for standard input"
    parser.add_argument("--moves", metavar="FILE", required=True, help=explanation)


def start_and_moves(args: argparse.Namespace) -> tuple[ChosenStart, list[Move]]:
    from core.notation import parse_moves

    if args.moves == args.position == STANDARD_INPUT:
        raise BadInputError("--position and --moves cannot both be standard input")
    start = chosen_start(args, all_known=True)
    with opened(args.moves) as stream:
        return start, list(parse_moves(read_stream(stream, MOST_MOVE_CHARACTERS)))


def deal_flags(args: argparse.Namespace) -> list[str]:
    """Which of the arguments that choose a deal were given, named as an error message should name them."""
    flags = [f"--{name}" for name in ("position", "deal", "daily", "shuffle", "start") if vars(args)[name] is not None]
    return [_DEAL_ID, *flags] if _is_deal_id(args.game) else flags


def _is_deal_id(game: str | None) -> bool:
    return game is not None and "@" in game and not game.lower().endswith(".toml")


def chosen_start(args: argparse.Namespace, or_random: bool = False, all_known: bool = False) -> ChosenStart:
    """`or_random` deals at random if no deal is named. `all_known` refuses a position with unseen cards (??)."""
    from core.notation.written import ParsedPosition

    flags = deal_flags(args)
    if flags[1:] and (flags[0] in (_DEAL_ID, "--position") or flags[:2] == ["--deal", "--daily"]):
        raise BadInputError(f"{flags[0]} decides the deal, so it cannot go with {flags[1]}")
    if args.position is None:
        rules, deal = _game_and_deal(args, or_random)
        game = Game.dealt(rules, deal)
        reading = ParsedPosition(rules, View(game.start, ()), observe(game))
        return ChosenStart(deal.id, f"{rules.name}, deal {deal.id}", reading, deal=deal)
    from core.notation.reading import fully_known, interpret_position

    named_game = optional_game(args)
    with opened(args.position) as stream:
        text = read_stream(stream, MOST_POSITION_CHARACTERS)
        reading, assumptions = interpret_position(text, named_game, catalogue())
        if all_known:
            fully_known(reading)
    for assumption in assumptions:
        complain(assumption)
    return ChosenStart(args.position, reading.rules.name, reading, assumptions)


def _game_and_deal(args: argparse.Namespace, or_random: bool) -> tuple[Rules, Deal]:
    if _is_deal_id(args.game):
        return parse_deal_id(args.game, catalogue())
    rules = optional_game(args)
    shuffle = "random" if args.shuffle is None else args.shuffle
    number = daily_deal().id if args.daily else args.deal
    if number is None and shuffle.strip().lower() == "none":
        number = "1"
    if number is None and not or_random:
        raise BadInputError("say which deal, with --deal ID or --position FILE")
    if rules is None:
        raise BadInputError("name a GAME, such as klondike; `bozo games` lists them")
    start = "ordered" if args.start is None else args.start
    return rules, parse_deal(random_deal().id if number is None else number, shuffle, start)


@contextmanager
def opened(name: str) -> Iterator[IO[bytes]]:
    """A file or standard input. Bad input met while it is open is reported under its name."""
    try:
        if name != STANDARD_INPUT:
            with open_file(Path(name)) as stream:
                yield stream
        elif sys.stdin is None:
            raise unreadable(OSError("it is closed"))
        else:
            yield sys.stdin.buffer
    except BadInputError as error:
        raise type(error)(f"{'standard input' if name == STANDARD_INPUT else printable(name)}: {error}") from None
