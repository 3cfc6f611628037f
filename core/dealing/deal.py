"""What names a deal, and the order of the deck that it stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards import Card, Pile
from core.dealing.other_programs import greenfelt_deck, microsoft_deck, pysol_deck
from core.dealing.politaire import politaire_deck
from core.dealing.shuffler import Shuffler
from core.errors import NotationError, quoted

OURS, MICROSOFT, POLITAIRE, PYSOL, GREEN_FELT = "", "ms", "politaire", "pysol", "greenfelt"
NUMBERS = {
    OURS: range(2**63),
    MICROSOFT: range(2**33),
    PYSOL: range(1, 10**20 + 1),
    GREEN_FELT: range(1, 2**32),
    POLITAIRE: range(2**63),
}
# PySolFC shows its numbers in groups, as in 1234-5678-9012-3456-7890.
WRITTEN_NUMBER = r"[0-9]+(?:(?:,[0-9]{3})+|(?:-[0-9]{4,5})+)?"
_HOW_TO_WRITE = "write 123, or another program's as ms:123, pysol:123, greenfelt:123 or politaire:123"
_LONGEST_ID = 60
HAND_SHUFFLES = ("riffle", "overhand")
MOST_SHUFFLES = 100_000
START_DECKS = ("ordered", "reversed")


@dataclass(frozen=True, slots=True)
class Shuffle:
    kind: str = "random"
    times: int = 0

    def __post_init__(self) -> None:
        if self.kind not in ("random", "none", *HAND_SHUFFLES):
            raise NotationError(f"{quoted(self.kind)} is not a shuffle; use random, none, riffle:K or overhand:K")
        if not 0 <= self.times <= (MOST_SHUFFLES if self.kind in HAND_SHUFFLES else 0):
            raise NotationError(f"cannot shuffle {self.times} times; riffle and overhand go from 0 to {MOST_SHUFFLES}")

    def __str__(self) -> str:
        return f"{self.kind}:{self.times}" if self.kind in HAND_SHUFFLES else self.kind


@dataclass(frozen=True, slots=True)
class Deal:
    """A deal number, with the shuffle that it seeds and the deck that the shuffle starts from."""

    number: int
    scheme: str = OURS
    shuffle: Shuffle = Shuffle()
    start: str = "ordered"

    def __post_init__(self) -> None:
        if self.scheme not in NUMBERS:
            raise NotationError(f"{quoted(self.scheme)} is not a kind of deal number; {_HOW_TO_WRITE}")
        numbers = NUMBERS[self.scheme]
        if not numbers.start <= self.number < numbers.stop:
            problem = f"deal {self.id} is out of range; numbers run from {numbers[0]} to {numbers[-1]}"
            prefixes = "; another program's needs its prefix: pysol: (up to 20 digits), ms:, greenfelt: or politaire:"
            raise NotationError(problem + prefixes * (self.scheme == OURS))
        if self.start not in START_DECKS:
            raise NotationError(f"{quoted(self.start)} is not a deck to start from; use ordered or reversed")
        if self.scheme != OURS and (self.shuffle != Shuffle() or self.start != "ordered"):
            raise NotationError(f"deal {self.id} fixes its own shuffle; a shuffle or a start deck needs a plain number")

    @property
    def id(self) -> str:
        return f"{self.scheme}:{self.number}" if self.scheme else str(self.number)

    def arrange(self, ordered: Pile) -> Pile:
        """The deck of this deal, first card dealt first. PySolFC and Green Felt deal it in orders of their own."""
        if self.scheme == MICROSOFT:
            return microsoft_deck(self.number)
        if self.scheme == PYSOL:
            return pysol_deck(ordered, self.number)
        if self.scheme == GREEN_FELT:
            return greenfelt_deck(self.number)
        if self.scheme == POLITAIRE:
            return tuple(politaire_deck(bytes(ordered), self.number))
        return shuffle_deck(ordered[::-1] if self.start == "reversed" else ordered, self.shuffle, self.number)


def shuffle_deck(cards: Sequence[Card], shuffle: Shuffle, seed: int) -> Pile:
    return tuple(Shuffler(bytes(cards), shuffle.kind, shuffle.times).shuffled(seed))


def parse_shuffle(text: str) -> Shuffle:
    wanted = text.strip().lower()
    if wanted in ("random", "none"):
        return Shuffle(wanted)
    found = re.fullmatch(r"(riffle|overhand)\s*:\s*([0-9]{1,20})", wanted)
    if not found:
        raise NotationError(f"{quoted(text)} is not a shuffle; use random, none, riffle:K or overhand:K")
    return Shuffle(found[1], int(found[2]))


def parse_deal(deal_id: str, shuffle: str = "random", start: str = "ordered") -> Deal:
    found = re.fullmatch(rf"(?:([a-z]+)\s*:\s*)?#?({WRITTEN_NUMBER})", deal_id.strip().lower())
    if not found or len(found[2]) > _LONGEST_ID or ("-" in found[2] and found[1] != PYSOL):
        raise NotationError(f"{quoted(deal_id)} is not a deal number; {_HOW_TO_WRITE}")
    number = int(re.sub("[,-]", "", found[2]))
    return Deal(number, found[1] or OURS, parse_shuffle(shuffle), start.strip().lower())
