"""Works out which format a position is in, and which game it belongs to."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from core.errors import BadInputError, NotationError, PositionError
from core.notation.assembly import Reading, assemble
from core.notation.fitting import PILES, Interpretation, declared_layout, fit_listing, fit_transcript, rows_or_piles
from core.notation.guessing import NO_GAME, Unlabelled, guess_game
from core.notation.keys import key_of
from core.notation.klondike_solver import read_diagram, read_digits
from core.notation.lines import TextLine, blank_lines, content_lines, split_heading
from core.notation.listing import Header, Listing
from core.notation.solver_json import read_solver_json
from core.notation.spelling import check_card_count, repeated_blanks
from core.notation.transcript import read_transcript
from core.rules import Rules, piles_of
from core.rules.catalogue.game_files import reserved_ids
from core.rules.catalogue.lookup import Catalogue
from core.rules.model.position import Area, Position
from core.rules.model.words import Family
from core.rules.play.view import View
from core.text.reading import MOST_POSITION_CHARACTERS, check_size, parse_json, split_lines, tidy
from core.text.words import counted

_MOST_TO_TRY_IN_EVERY_GAME = 4000
_MOST_LINES_TO_TRY = 400


def parse_position(
    text: str, rules: Rules | None = None, catalogue: Catalogue | None = None, *, fallback: Rules | None = None
) -> tuple[Rules, Position]:
    """A checked position in which every card is known, with its game. `interpret_position` explains the rest."""
    return fully_known(read_position(text, rules, catalogue, fallback=fallback))


def fully_known(reading: Reading) -> tuple[Rules, Position]:
    if unseen := reading.named.unseen:
        raise PositionError(
            f"{counted(len(unseen), 'card')} are unseen (??), and this needs them all; "
            "`bozo advise` works from the cards that have been seen"
        )
    return reading.rules, reading.named.position


def read_position(
    text: str, rules: Rules | None = None, catalogue: Catalogue | None = None, *, fallback: Rules | None = None
) -> Reading:
    """`interpret_position`, without what it assumed."""
    return interpret_position(text, rules, catalogue, fallback=fallback).reading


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
    title, body = split_heading(lines[:json_start])
    # Before they are written out, since a short text can stand for millions.
    check_card_count(sum(repeated_blanks(line.text) for line in body))
    game = next((Header(line.where, name) for line in body if (name := _game_name(line)) is not None), None)
    if json_start is not None:
        if stray := body[game is not None and game.where == body[0].where :]:
            raise NotationError(f"{stray[0].where}: only a title or a `game:` line may stand above JSON")
        content = parse_json(_json_part(text))
        if isinstance(content.get("position"), str):
            rules = rules or _named_game(game, title, catalogue)
            return interpret_position(content["position"], rules, catalogue, fallback=fallback, layout=layout)
        source = _in_fixed_form(partial(read_solver_json, content))
    elif listing := read_digits(lines) or read_diagram(body):
        source = _in_fixed_form(lambda _: listing.copy())
    else:
        source = _in_lines(body, blank_lines(text), layout)
    if rules := rules or _named_game(game, title, catalogue):
        fits = source.fit(rules)
    elif sum(len(line.text) for line in lines) > _MOST_TO_TRY_IN_EVERY_GAME or len(lines) > _MOST_LINES_TO_TRY:
        raise NotationError(f"{NO_GAME}, and lists too much to be a deal of any")
    else:
        fits = guess_game(source, catalogue, fallback)
    if len({fit.reading for fit in fits}) > 1:
        raise rows_or_piles(fits[0].reading.rules)
    return fits[0]


def read_saved_start(text: str, rules: Rules) -> View:
    """The start of a game of real cards, as `format_position` wrote it."""
    transcript = read_transcript(content_lines(text))
    return assemble(rules, transcript.listing_for(rules, [row.line for row in transcript.tableau]), is_saved=True).named


def _in_fixed_form(read: Callable[[Rules], Listing]) -> Unlabelled:
    return Unlabelled(lambda rules: [fit_listing(rules, read(rules))])


def _in_lines(lines: list[TextLine], blanks: list[int], layout: str) -> Unlabelled:
    transcript = read_transcript(lines)
    areas = transcript.listing.lines
    if not (transcript.tableau or transcript.foundations or any(areas.values())):
        raise NotationError("the position lists no cards")
    written = chain((row.line for row in transcript.tableau), transcript.foundations, *areas.values())
    check_card_count(sum(len(line.cards) for line in written))
    layout = layout or declared_layout(transcript)

    def fit(rules: Rules) -> list[Interpretation]:
        has_tableau = piles_of(rules).pile_sizes or rules.family is Family.ROW
        return fit_transcript(
            transcript if has_tableau else read_transcript(lines, has_tableau=False), blanks, layout, rules
        )

    has_headers = bool(transcript.last_header)
    return Unlabelled(
        fit,
        is_foreign=transcript.is_board and not transcript.has_keys and (transcript.says_piles or has_headers),
        could_be_rows=layout != PILES and not transcript.names_piles,
        has_stock=bool(areas[Area.STOCK] or has_headers),
        is_one_line=len(transcript.tableau) <= (not transcript.is_board),
    )


def _game_name(line: TextLine) -> str | None:
    key = key_of(line.text) if line.text[:1] in "gG-*•" else None
    return line.text[key.end :].strip(':,;| \t"“”') if key and key.word == "game" else None


def _json_part(text: str) -> str:
    """The text with any title, comment or Markdown fence blanked, so that lines keep their numbers."""
    lines = [tidy(line).lstrip(",;| \t").replace("“", '"').replace("”", '"') for line in split_lines(text)]
    start = next(number for number, line in enumerate(lines) if line.startswith("{"))
    return "\n" * start + "\n".join("" if line.startswith(("```", "#")) else line for line in lines[start:])


def _named_game(game: Header | None, title: str, catalogue: Catalogue) -> Rules | None:
    if game:
        try:
            return catalogue.find(game.text)
        except BadInputError as error:
            raise type(error)(f"{game.where}: {error}") from None
    games = [*catalogue.own_games(), *catalogue.games()] if title else []
    games.sort(key=lambda rules: rules.id not in reserved_ids())
    return next((rules for rules in games if title.casefold() in (rules.id, rules.name.casefold())), None)
