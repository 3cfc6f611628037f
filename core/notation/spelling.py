"""Cards as people spell them: 10H, h10, T♥, ten of hearts, 🂺."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core import cards
from core.cards import UNSEEN, Card, make_card
from core.errors import NotationError, quoted
from core.notation.written import WrittenCard
from core.rules import MOST_CARDS

_SIGNS = ("♠♤", "♥♡❤", "♣♧", "♦♢")
_SHORT_SUITS = {sign: suit for suit in range(4) for sign in cards.SUIT_LETTERS[suit].lower() + _SIGNS[suit]}
_SUITS = {word: suit for suit, name in enumerate(cards.SUIT_NAMES) for word in (name, name[:-1])} | _SHORT_SUITS
_SHORT_RANKS = {text: rank for rank in range(1, 14) for text in (str(rank), f"{rank:02}")}
_SHORT_RANKS |= {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
_RANKS = {cards.RANK_NAMES[rank]: rank for rank in range(1, 14)} | {"one": 1, "deuce": 2, "knave": 11} | _SHORT_RANKS
# Unicode has a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + rank + (rank > cards.JACK)): make_card(rank, suit)
    for row, suit in enumerate((cards.SPADES, cards.HEARTS, cards.DIAMONDS, cards.CLUBS))
    for rank in range(1, 14)
} | {"🂠": UNSEEN}

_CLOSERS = {"(": ")", "[": "]", "<": ">"}
_BETWEEN = r"\s,;|\"“”"


def _any_of(words: dict[str, int]) -> str:
    # ASCII, because ſ would otherwise match s.
    return f"(?a:{'|'.join(sorted(words, key=len, reverse=True))})"


_RANK, _SUIT = _any_of(_RANKS), _any_of(_SUITS)
_SHORT_CARD = f"{_any_of(_SHORT_RANKS)}{_any_of(_SHORT_SUITS)}|{_any_of(_SHORT_SUITS)}{_any_of(_SHORT_RANKS)}"
_JOINT = "(?:[ _-]of[ _-]|[ _-]?)"
_TOKEN = re.compile(
    rf"(?:(?P<rank>{_RANK}){_JOINT}(?P<suit>{_SUIT})|(?P<first_suit>{_SUIT}){_JOINT}(?P<last_rank>{_RANK}))"
    rf"(?:[-/]?(?=(?:{_SHORT_CARD})(?:{_SHORT_CARD}|(?!\w)))|\.?(?![\w?]))"
    rf"|(?P<picture>[{''.join(_PICTURES)}])"
    r"|(?P<bracket>[][()<>])"
    rf"|(?P<word>(?:[a-z0-9]{{1,9}} of )?[^][()<>{_BETWEEN}]+)",
    re.IGNORECASE,
)
_BLANK = re.compile(r"\?\??|xx?", re.IGNORECASE)
# As in ??x24, (??) * 3 and 24 x ??.
_BLANK_IN_BRACKETS = r"(?P<blank>[(\[<]\?\??[)\]>]|(?<!\?)\?\??(?!\?))"
_REPEATS = (
    re.compile(
        rf"{_BLANK_IN_BRACKETS} ?[x×*] ?(?P<times>[0-9]{{1,3}})\b(?! ?[{''.join(_SIGNS)}](?![0-9ATJQK]))",
        re.IGNORECASE,
    ),
    re.compile(rf"\b(?P<times>[0-9]{{1,3}}) ?[x×*] ?{_BLANK_IN_BRACKETS}", re.IGNORECASE),
)
# Up to this many, the game's own checks can say which cards are the extra ones.
_MOST_WRITTEN = 2 * MOST_CARDS
_FEWEST_BARE_RANKS = 3


class PlacedCard(NamedTuple):
    """A card or a dash, and where it stands in its line."""

    entry: WrittenCard
    start: int
    end: int


def read_entries(text: str) -> list[WrittenCard]:
    return [placed.entry for placed in placed_entries(expand_counts(text))]


def placed_entries(text: str) -> Iterator[PlacedCard]:
    """The cards and dashes of one line. Brackets go round one face-down card or several."""
    closer = None
    for token in _TOKEN.finditer(text):
        bracket = token["bracket"]
        if bracket is None:
            card = _card_of(token)
            yield PlacedCard(WrittenCard(card, card is not None and closer is not None), *token.span())
        elif bracket == closer:
            closer = None
        elif bracket in _CLOSERS and closer is None:
            closer = _CLOSERS[bracket]
        else:
            raise NotationError(f"the bracket {bracket!r} has no partner")
    if closer:
        raise NotationError(f"a bracket is opened and {closer!r} never closes it")


def read_card(text: str) -> Card:
    token = _TOKEN.fullmatch(text)
    card = _card_of(token) if token and not token["bracket"] else None
    if card is None:
        raise NotationError(_why_no_card(text))
    return card


def _card_of(token: re.Match[str]) -> Card | None:
    if token["picture"]:
        return _PICTURES[token["picture"]]
    if (word := token["word"]) is None:
        rank, suit = token["rank"] or token["last_rank"], token["suit"] or token["first_suit"]
        return make_card(_RANKS[rank.lower()], _SUITS[suit.lower()])
    if _BLANK.fullmatch(word):
        return UNSEEN
    if word.strip("-_.·") and word.lower() not in ("empty", "none"):
        raise NotationError(_why_no_card(word))
    return None


def _why_no_card(word: str) -> str:
    if word.lower() in _RANKS:
        return f"{quoted(word)} has no suit; write each card with its suit, as in AS, 7H or 10D"
    if "?" in word:
        return f"{quoted(word)} is not a card; write ?? for each unseen one, or ??x24 for 24 of them"
    return f"{quoted(word)} is not a card; the ranks are A, 2 to 10, J, Q and K, and the suits S, H, C and D"


def repeated_blanks(text: str) -> int:
    """How many cards the counts such as ??x24 stand for."""
    return sum(int(found["times"]) for repeat in _REPEATS if "?" in text for found in repeat.finditer(text))


def check_card_count(count: int) -> None:
    if count > _MOST_WRITTEN:
        raise NotationError(f"too many cards: it lists at least {count:,}, and no game has more than {MOST_CARDS}")


def expand_counts(text: str) -> str:
    """With ??x3 replaced by ?? ?? ??."""
    for repeat in _REPEATS if "?" in text else ():
        text = repeat.sub(lambda found: f" {found['blank']} " * int(found["times"]), text)
    return text


def starts_with_card(text: str) -> bool:
    token = _TOKEN.match(text)
    return token is not None and token["word"] is None


def looks_like_cards(text: str) -> bool:
    """Whether at least half of the words are meant for cards, so that a mistyped card is reported and not skipped."""
    words = [token["word"] for token in _TOKEN.finditer(text) if not token["bracket"]]
    ranks = _SHORT_RANKS if len(words) >= _FEWEST_BARE_RANKS else {}
    meant = [word is None or word.startswith("?") or _is_near_miss(word) or word.lower() in ranks for word in words]
    return bool(words) and 2 * sum(meant) >= len(words)


def _is_near_miss(word: str) -> bool:
    """As B♠ or 7P, from another language, and the XX of an unseen card."""
    return len(word) == 2 and (word[1] in "".join(_SIGNS) or word.lower() == "xx" or word[0].isdigit() > word.isdigit())
