"""Reads a position or a list of moves, after working out which format it is in."""

import re
from functools import lru_cache

from core.errors import NotationError, PositionError
from core.notation.builder import build_position
from core.notation.guessing import NO_GAME, PositionText, guess_game
from core.notation.lines import TextLine, blank_lines, content_lines, key_of, split_title
from core.notation.orientation import Interpretation, interpret_lines, interpret_piles, layout_question
from core.notation.solver_formats import read_klondike_diagram, read_klondike_digits, read_solver_json
from core.notation.spelling import check_card_count, repeated_blanks
from core.notation.typed_text import PILES, LineReader
from core.notation.written import GameLayout, ParsedPosition, Setting, errors_at
from core.rules import Area, Catalogue, Move, Position, Rules, View, parse_move
from core.rules.catalogue.game_files import reserved_ids
from core.rules.model.words import Family
from core.text.reading import MOST_MOVE_CHARACTERS, MOST_POSITION_CHARACTERS, check_size, parse_json, split_lines, tidy
from core.text.words import counted

# `bozo solve` prints its moves under this line.
MOVES_HEADING = "Moves:"

_MOST_CHARACTERS_TO_GUESS, _MOST_LINES_TO_GUESS = 4000, 400
_ARROW = re.compile("->|→")
_SPACED_SIGN = re.compile(" ?([>+:]) ?")
_NUMBERING = re.compile(r"^[0-9]+[.)]")


def parse_position(
    text: str, rules: Rules | None = None, catalogue: Catalogue | None = None, *, fallback: Rules | None = None
) -> tuple[Rules, Position]:
    """A checked position in which every card is known, with its game. `interpret_position` explains the rest."""
    return fully_known(interpret_position(text, rules, catalogue, fallback=fallback).reading)


def fully_known(reading: ParsedPosition) -> tuple[Rules, Position]:
    if unseen := reading.named.unseen:
        raise PositionError(
            f"{counted(len(unseen), 'card')} are unseen (??), and this needs them all; "
            "`bozo advise` works from the cards that have been seen"
        )
    return reading.rules, reading.named.position


def interpret_position(
    text: str,
    rules: Rules | None = None,
    catalogue: Catalogue | None = None,
    *,
    fallback: Rules | None = None,
    layout: str = "",
) -> Interpretation:
    """A checked position from text in any accepted format, which may have ?? for unseen cards.

    The game is `rules` if given, else the one that the text names, else `fallback` if it fits, else told by the layout.
    An AmbiguityError asks for `rules`, or for `layout`, which is "rows" or "piles".
    """
    check_size(len(text), MOST_POSITION_CHARACTERS)
    catalogue = catalogue or Catalogue()
    lines = content_lines(text)
    json_start = next((index for index, line in enumerate(lines) if line.text.startswith("{")), None)
    title, body = split_title(lines[:json_start])
    # Count these before they are expanded, since a short text can stand for millions.
    check_card_count(sum(repeated_blanks(line.text) for line in body))
    game_line = next((Setting(line.where, name) for line in body if (name := _game_name(line)) is not None), None)
    if json_start is not None:
        if stray := body[game_line is not None and game_line.where == body[0].where :]:
            raise NotationError(f"{stray[0].where}: only a title or a `game:` line may stand above JSON")
        content = parse_json(_json_part(text))
        if isinstance(content.get("position"), str):
            rules = rules or _named_game(game_line, title, catalogue)
            return interpret_position(content["position"], rules, catalogue, fallback=fallback, layout=layout)
        source = PositionText(lambda game: [interpret_piles(game, read_solver_json(content, game))])
    elif written := read_klondike_digits(lines) or read_klondike_diagram(body):
        source = PositionText(lambda game: [interpret_piles(game, written)])
    else:
        source = _typed_position(body, blank_lines(text), layout)
    if rules := rules or _named_game(game_line, title, catalogue):
        found = source.interpret(GameLayout(rules))
    elif sum(len(line.text) for line in lines) > _MOST_CHARACTERS_TO_GUESS or len(lines) > _MOST_LINES_TO_GUESS:
        raise NotationError(f"{NO_GAME}, and lists too much to be a deal of any")
    else:
        found = guess_game(source, catalogue, fallback)
    if len({one.reading for one in found}) > 1:
        raise layout_question(found[0].reading.rules)
    return found[0]


def read_saved_start(text: str, rules: Rules) -> View:
    """The start of a game of real cards, as `format_position` wrote it."""
    game, typed = GameLayout(rules), LineReader(content_lines(text)).read()
    return build_position(game, typed.with_tableau(game, [line.pile for line in typed.tableau]), is_saved=True).named


def _typed_position(lines: list[TextLine], blanks: list[int], layout: str) -> PositionText:
    typed = LineReader(lines).read()
    piles = [*(line.pile for line in typed.tableau), *typed.foundations, *typed.written.all_piles()]
    if not piles:
        raise NotationError("the position lists no cards")
    check_card_count(sum(len(pile.cards) for pile in piles))
    layout = layout or typed.declared_layout()

    def interpret(game: GameLayout) -> list[Interpretation]:
        has_tableau = game.sizes or game.rules.family is Family.ROW
        text = typed if has_tableau else LineReader(lines, has_tableau=False).read()
        return interpret_lines(game, text, layout, blanks)

    has_headers = bool(typed.last_header_line)
    return PositionText(
        interpret,
        is_foreign=typed.is_solver_style and not typed.has_keys and (typed.says_piles or has_headers),
        could_be_rows=layout != PILES and not typed.has_pile_words,
        has_stock=bool(typed.written.areas[Area.STOCK] or has_headers),
        is_one_line=len(typed.tableau) <= (0 if typed.is_solver_style else 1),
    )


def _game_name(line: TextLine) -> str | None:
    key = key_of(line.text) if line.text[:1] in "gG-*•" else None
    return line.text[key.end :].strip(':,;| \t"“”') if key and key.word == "game" else None


def _json_part(text: str) -> str:
    """The text with any title, comment or Markdown fence blanked, so that lines keep their numbers."""
    lines = [tidy(line).lstrip(",;| \t").replace("“", '"').replace("”", '"') for line in split_lines(text)]
    start = next(number for number, line in enumerate(lines) if line.startswith("{"))
    return "\n" * start + "\n".join("" if line.startswith(("```", "#")) else line for line in lines[start:])


def _named_game(game_line: Setting | None, title: str, catalogue: Catalogue) -> Rules | None:
    if game_line:
        with errors_at(game_line.where):
            return catalogue.find(game_line.text)
    games = [*catalogue.own_games(), *catalogue.games()] if title else []
    games.sort(key=lambda rules: rules.id not in reserved_ids())
    return next((rules for rules in games if title.casefold() in (rules.id, rules.name.casefold())), None)


def parse_moves(text: str) -> list[Move]:
    """A list of moves as it is typed, or as `bozo solve` prints it with or without --json."""
    check_size(len(text), MOST_MOVE_CHARACTERS)
    is_json = text.lstrip("\ufeff \t\r\n").startswith(("[", "{"))
    parse = lru_cache(maxsize=None)(parse_move)
    moves: list[Move] = []
    for where, word in _json_words(text) if is_json else _typed_words(text):
        try:
            moves.append(parse(word))
        except NotationError as error:
            raise NotationError(f"{where}move {len(moves) + 1}: {error}") from None
    return moves


def _json_words(text: str) -> list[tuple[str, str]]:
    content = parse_json(text)
    words = content.get("moves") if isinstance(content, dict) else content
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise NotationError('JSON moves are a list such as ["t3>t5", "draw"], alone or under "moves"')
    return [("", word) for word in words]


def _typed_words(text: str) -> list[tuple[str, str]]:
    lines = content_lines(text)
    start = next((after for after, line in enumerate(lines, 1) if line.text.lower() == MOVES_HEADING.lower()), 0)
    words = []
    for number, line, *_ in lines[start:]:
        spaced = " ".join(_ARROW.sub(">", line).replace(",", " ").replace(";", " ").split())
        unnumbered = (_NUMBERING.sub("", word) for word in _SPACED_SIGN.sub(r"\1", spaced).split())
        words += [(f"line {number}, ", word) for word in unnumbered if word]
    return words
