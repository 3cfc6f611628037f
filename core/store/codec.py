"""Games as the text that the database holds, and back. Loading replays every move through the rules."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from itertools import count

from core.cards import ACE, Card, format_card, parse_card
from core.coach.marks import Mark
from core.dealing import Deal, parse_deal
from core.game import Game
from core.game.abandoned import Branch, Openings
from core.game.spotting import SpottingAnswer
from core.notation import format_position, parse_position
from core.notation.recognition import read_saved_start
from core.rules import UNSEEN, Move, Position, Rules, View, parse_move, rules_from_dict
from core.rules.model.words import Family, Scoring
from core.rules.play.blanks import cards_in_order, map_cards
from core.solver.result import Verdict

# What decoding raises for text that was not written by this module.
DECODING_ERRORS = (ValueError, TypeError, AttributeError, LookupError)
# Ends the start of a game of real cards, and lists which of its cards were ?? when it began.
_ASKED = "# asked:"
# Starts the abandoned text of a game of real cards, if names were taken back: `# withdrawn: 7=AS 8=TD`.
_WITHDRAWN = "# withdrawn:"


def fingerprint(rules: Rules) -> str:
    """Equal for rules that play alike. Defaults are left out, so that a field added later changes nothing."""
    return blake2b(json.dumps(rules.changed_fields(), sort_keys=True).encode(), digest_size=8).hexdigest()


def is_same_game(rules: Rules, other: Rules | None) -> bool:
    """Whether they have the same id, moves and scoring. `==` compares only the moves, and an id can be reused."""
    return other is not None and (rules.id, rules, rules.scored_by) == (other.id, other, other.scored_by)


def layout_number(rules: Rules, start: Position) -> int:
    """Equal for the same start under the same rules, whatever the game or the deal is called."""
    # Only what differs from a fresh deal is added to the cards, so deals keep the numbers that they have always had.
    unusual = {
        "face_down": start.face_down != rules.face_down_counts,
        "pass_number": start.pass_number > 1,
        "base": start.base != ACE and not any(start.foundations),
        "compared": start.compared,
        "seed": start.seed != 0,
        # The last card turned says where the clock goes on.
        "discard": rules.family is Family.CLOCK and bool(start.discard),
    }
    return cards_number(rules, start, *([name, getattr(start, name)] for name, differs in unusual.items() if differs))


def cards_number(rules: Rules, start: Position, *details: object) -> int:
    """Without details, this is what the first format stored as a layout's number."""
    piles = (start.tableau, start.foundations, start.cells, start.reserves, start.stock, start.waste)
    text = json.dumps([fingerprint(rules), piles, *details])
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


@lru_cache(maxsize=128)
def decode_rules(text: str, scoring: str | None = None) -> Rules:
    """`scoring` is that of one save or result. The text has the scoring that was played last."""
    rules = rules_from_dict(json.loads(text))
    return rules if scoring in (None, rules.scored_by) else replace(rules, scoring=Scoring(str(scoring)))


def encode_deal(deal: Deal | None) -> str | None:
    return f"{deal.id} {deal.shuffle} {deal.start}" if deal else None


def decode_deal(text: str | None) -> Deal | None:
    return parse_deal(*text.split()) if text else None


def encode_marks(marks: Iterable[Mark]) -> str:
    return " ".join(sorted(marks))


def decode_marks(text: str) -> frozenset[Mark]:
    return frozenset(mark for mark in Mark if mark in text.split())


def encode_turn(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves)) + "\n"


def _decode_turn(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split()))


def encode_branch(branch: Branch) -> str:
    """One line of a save's abandoned text, such as `12 draw,t1>t2 t1>f1,draw`: the turns shared, then the others."""
    return f"{branch.shared} {','.join(encode_turn(moves).rstrip() for moves in branch.turns)}\n"


def _split_branches(abandoned: str) -> list[tuple[int, list[str]]]:
    """Newest first, as far as the first that is damaged, since each is placed by the one after it."""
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
    """Whether each line of another save, abandoned or not, begins some line of this one. No move is replayed."""
    openings = Openings()
    _add_lines(openings, turns, abandoned)
    played = len(openings)
    _add_lines(openings, other_turns, other_abandoned)
    return len(openings) == played


def _add_lines(openings: Openings, turns: str, abandoned: str) -> None:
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
    """`known` has the cards that have been named since the start was `typed`. The others stay ??."""
    asked = [str(index) for index, card in enumerate(cards_in_order(typed)) if card == UNSEEN]
    return format_position(rules, known) + (f"{_ASKED} {' '.join(asked)}\n" if asked else "")


def is_of_real_cards(start: str) -> bool:
    return _ASKED in start


def decode_start(rules: Rules, text: str) -> View:
    """With UNSEEN for each card that was never named."""
    return read_saved_start(text, rules) if is_of_real_cards(text) else View(parse_position(text, rules)[1], ())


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
    known = decode_start(rules, start)
    lines = list(map(_decode_turn, turns.splitlines()))
    if asked := set(map(int, start.partition(_ASKED)[2].split())):
        game = _real_game(rules, known, asked, lines, _decode_withdrawn_names(abandoned))
    else:
        game = Game(rules, known.position, decode_deal(deal))
        for moves in lines:
            game.play_turn(moves)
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
    return RealGame.recalled(rules, start, names, turns, withdrawn)
