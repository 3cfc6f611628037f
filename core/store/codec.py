"""Converts games to and from the text and numbers that the database stores.

A game is stored as its start and its moves, and loading it replays every move through the rules. The "layout" of a
stored game means its starting cards, and not the `layout` of a rules file, which places the piles on the screen.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count

from core.cards import ACE, Card, format_card, parse_card
from core.coach.records import HelpKind
from core.dealing import Deal, parse_deal
from core.errors import BadInputError
from core.game import Game
from core.game.history import Branch, PrefixTree
from core.game.scoring import SpottingAnswer
from core.notation import format_position
from core.rules import (
    UNSEEN,
    Move,
    Position,
    Rules,
    View,
    parse_move,
    piles_of,
    referee_for,
    rules_from_dict,
    rules_to_dict,
)
from core.rules.catalogue.fingerprint import fingerprint, short_hash
from core.rules.model.words import Family, Scoring
from core.rules.play.blanks import cards_in_order, map_cards
from core.solver.result import Verdict

# What decoding raises for text that was not written by this module.
DECODING_ERRORS = (ValueError, TypeError, AttributeError, LookupError)
# In a game of real cards, the last line of the start. It numbers the cards that were ?? when the game began.
_ASKED = "# asked:"
# In a game of real cards, the first line of `abandoned` if the player has taken names back: `# withdrawn: 7=AS`.
_WITHDRAWN = "# withdrawn:"


def new_id() -> str:
    """A random id for a save or a puzzle."""
    return os.urandom(8).hex()


def is_same_game(rules: Rules, other: Rules | None) -> bool:
    """Whether they have the same id, moves and scoring. `==` on rules compares only the moves."""
    return other is not None and (rules.id, rules, rules.scored_by) == (other.id, other, other.scored_by)


def layout_number(rules: Rules, start: Position) -> int:
    """A hash of the start and the rules, whatever the game or the deal is called."""
    # A detail counts only if it differs from a fresh deal, so that a deal has the same number in every format.
    unusual = {
        "face_down": start.face_down != piles_of(rules).face_down_counts,
        "pass_number": start.pass_number > 1,
        "base": start.base != ACE and not any(start.foundations),
        "compared": start.compared,
        "seed": start.seed != 0,
        # The last card turned says where the clock goes on.
        "discard": rules.family is Family.CLOCK and bool(start.discard),
    }
    return cards_number(rules, start, *([name, getattr(start, name)] for name, differs in unusual.items() if differs))


def layout_number_of(game: Game) -> int:
    return layout_number(game.rules, game.known_start())


def cards_number(rules: Rules, start: Position, *details: object) -> int:
    """A hash of the rules, the cards and any details. With no details, it is the layout number of format 1."""
    piles = (start.tableau, start.foundations, start.cells, start.reserves, start.stock, start.waste)
    text = json.dumps([fingerprint(rules), piles, *details])
    return int.from_bytes(short_hash(text), signed=True)


def encode_rules(rules: Rules) -> str:
    return json.dumps(rules_to_dict(rules))


@lru_cache(maxsize=128)
def decode_rules(text: str, scoring: str | None = None) -> Rules:
    """The text holds the scoring that was played last. Give `scoring` to use that of one save or result instead."""
    rules = rules_from_dict(json.loads(text))
    return rules if scoring in (None, rules.scored_by) else replace(rules, scoring=Scoring(str(scoring)))


def readable_rules(text: str) -> Rules | None:
    """None if the stored text is damaged."""
    with suppress(*DECODING_ERRORS):
        return decode_rules(text)
    return None


def encode_deal(deal: Deal | None) -> str | None:
    return f"{deal.id} {deal.shuffle} {deal.start}" if deal else None


def decode_deal(text: str | None) -> Deal | None:
    return parse_deal(*text.split()) if text else None


def encode_marks(marks: Iterable[HelpKind]) -> str:
    return " ".join(sorted(marks))


def decode_marks(text: str) -> frozenset[HelpKind]:
    return frozenset(mark for mark in HelpKind if mark in text.split())


def encode_cursors(cursors: Set[int]) -> str:
    """As in "3-3 7-12"."""
    firsts, lasts = (sorted(cursor for cursor in cursors if cursor + step not in cursors) for step in (-1, 1))
    return " ".join(f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))


def decode_cursors(text: str) -> frozenset[int]:
    """Whatever is damaged is left out."""
    spans = re.findall(r"\b([0-9]{1,6})-([0-9]{1,6})\b", text)
    return frozenset(cursor for first, last in spans for cursor in range(int(first), int(last) + 1))


def encode_turn(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves)) + "\n"


def _decode_turn(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split()))


def decode_turns(text: str) -> list[tuple[Move, ...]]:
    return list(map(_decode_turn, text.splitlines()))


def encode_branch(branch: Branch) -> str:
    """One line of a save's `abandoned` column, for a line of play that was undone and replaced.

    `12 draw,t1>t2 t1>f1` shares its first 12 turns with the line that replaced it, and then has two of its own.
    """
    return f"{branch.shared} {','.join(encode_turn(moves).rstrip() for moves in branch.turns)}\n"


def _split_branches(abandoned: str) -> list[tuple[int, list[str]]]:
    """Newest first. It stops at a damaged branch, because each older one is described relative to the next."""
    branches = []
    with suppress(*DECODING_ERRORS):
        for line in reversed(abandoned.splitlines()):
            shared, turns = line.split(" ", 1)
            if not shared.isdecimal():
                break
            branches.append((int(shared), turns.split(",")))
    return branches


def _decode_branches(abandoned: str) -> list[Branch]:
    branches = []
    with suppress(*DECODING_ERRORS):
        for shared, turns in _split_branches(abandoned):
            branches.append(Branch(shared, tuple(map(_decode_turn, turns))))
    return branches[::-1]


def encode_withdrawn_names(names: Mapping[int, Card]) -> str:
    pairs = [f"{number}={format_card(card)}" for number, card in sorted(names.items())]
    return f"{_WITHDRAWN} {' '.join(pairs)}\n" if pairs else ""


def _decode_withdrawn_names(abandoned: str) -> dict[int, Card]:
    try:
        pairs = (pair.split("=") for pair in abandoned.partition("\n")[0].partition(_WITHDRAWN)[2].split())
        return {int(number): parse_card(card) for number, card in pairs}
    except DECODING_ERRORS:
        return {}


def has_played(turns: str, abandoned: str, other_turns: str, other_abandoned: str = "") -> bool:
    """Whether this save contains all the play of another, so that the other can be dropped.

    That is so if each line of the other save, current or abandoned, is the beginning of some line of this one.
    """
    openings = PrefixTree()
    _add_lines(openings, turns, abandoned)
    played = len(openings)
    _add_lines(openings, other_turns, other_abandoned)
    return len(openings) == played


def _add_lines(openings: PrefixTree, turns: str, abandoned: str) -> None:
    line = [0]
    for shared, rest in [(0, turns.splitlines()), *_split_branches(abandoned)]:
        if shared >= len(line):
            return
        del line[shared + 1 :]
        openings.extend(line, rest)


def encode_verdicts(verdicts: Mapping[int, Verdict]) -> str:
    return json.dumps(verdicts, separators=(",", ":"))


def decode_verdicts(text: str) -> dict[int, Verdict]:
    return {int(cursor): Verdict(verdict) for cursor, verdict in json.loads(text).items()}


def encode_spotting(answers: Mapping[int, SpottingAnswer]) -> str:
    return json.dumps(answers)


def decode_spotting(text: str) -> dict[int, SpottingAnswer]:
    return {int(moves): SpottingAnswer(answer) for moves, answer in json.loads(text).items()}


def encode_start(rules: Rules, known: Position, typed: Position) -> str:
    """`typed` is the start as the player gave it, and `known` the same with the ?? cards named since then."""
    asked = [str(index) for index, card in enumerate(cards_in_order(typed)) if card == UNSEEN]
    return format_position(rules, known) + (f"{_ASKED} {' '.join(asked)}\n" if asked else "")


def decode_start(rules: Rules, text: str, deal: Deal | None = None) -> View:
    """A card that was never named is UNSEEN. To deal again is quicker than to read, if it gives the same text."""
    with suppress(BadInputError):
        if deal and format_position(rules, dealt := referee_for(rules).deal(deal)) == text:
            return View(dealt, ())
    from core.notation.reading import parse_position, read_saved_start

    return read_saved_start(text, rules) if _ASKED in text else View(parse_position(text, rules)[1], ())


def decode_game(
    rules_text: str,
    deal: str | None,
    start: str,
    turns: str,
    cursor: int,
    scoring: str | None = None,
    abandoned: str = "",
) -> Game:
    rules = decode_rules(rules_text, scoring)
    known = decode_start(rules, start, decode_deal(deal))
    lines = decode_turns(turns)
    if asked := set(map(int, start.partition(_ASKED)[2].split())):
        game = _real_game(rules, known, asked, lines, _decode_withdrawn_names(abandoned))
    else:
        game = Game(rules, known.position, decode_deal(deal))
        for moves in lines:
            game.play(moves)
    game.restore_abandoned(_decode_branches(abandoned))
    game.go_to(cursor)
    return game


def _real_game(
    rules: Rules, known: View, asked: set[int], turns: list[tuple[Move, ...]], withdrawn: Mapping[int, Card]
) -> Game:
    from core.game.real_cards import RealGame

    cards, indexes = cards_in_order(known.position), count()
    names: dict[int, Card] = {
        number: cards[index] for number, index in enumerate(sorted(asked)) if cards[index] != UNSEEN
    }
    typed = map_cards(known.position, lambda card: UNSEEN if next(indexes) in asked else card)
    if typed.cards().count(UNSEEN) != len(asked):
        raise ValueError("its list of the cards that were asked for is damaged")
    start = View(typed, tuple(sorted([*known.unseen, *names.values()])))
    return RealGame.from_save(rules, start, names, turns, withdrawn)
