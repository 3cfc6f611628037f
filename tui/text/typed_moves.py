"""The keys of the piles in text mode, the move that a line of them makes, and the line that makes a move."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from core.cards import RANK_LABELS, RANK_NAMES, SUIT_LETTERS, SUIT_NAMES, Card, format_card, parse_card
from core.errors import BadInputError, IllegalMoveError, NotationError, quoted
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, WASTE, Area, Place, Position, Referee, parse_move
from core.rules.play.view import face_down_in
from tui.table.input.hand import Hand

_RANKS = {name: label for label, name in zip(RANK_LABELS[1:], RANK_NAMES[1:], strict=True)}
_CARD_IN_WORDS = re.compile(rf"\b({'|'.join(_RANKS)}|10|[2-9]) (?:of )?({'|'.join(SUIT_NAMES)})\b", re.IGNORECASE)
_SUIT_SIGNS = str.maketrans("♠♥♣♦", SUIT_LETTERS)
_HOW_MANY = re.compile(r"(.*\S),? ([0-9]{1,3}) cards?", re.IGNORECASE)
# Words that people put around the keys, as in "move pile 4 to pile 5".
_FILLERS = {"move", "the", "from", "to", "on", "onto", "and", "with", "pile", "place", "gap", "cell", "reserve"}
_NAMED_PILES = {"stock": STOCK, "waste": WASTE, "discards": DISCARD} | dict.fromkeys(
    ("home", "foundation", "foundations"), ANY_FOUNDATION
)


def with_short_cards(line: str) -> str:
    """With "seven of hearts" and "7♥" both written as 7H."""
    return _CARD_IN_WORDS.sub(
        lambda found: _RANKS.get(found[1].lower(), found[1]) + found[2][0].upper(), line.translate(_SUIT_SIGNS)
    )


class PileKeys:
    """The table's keys, but for piles that can simply be counted: pile 12 is 12 here, as it is in the coach's words."""

    def __init__(self, referee: Referee, position: Position, table_keys: Mapping[Place, str]) -> None:
        self.referee, self.position, self.interaction = referee, position, interaction_for(referee)
        counted = [] if referee.piles.row_sizes else position.places(Area.TABLEAU)
        self.keys = {**table_keys, **{place: str(number) for number, place in enumerate(counted, 1)}}
        self._places = {key: place for keys in (table_keys, self.keys) for place, key in keys.items()}
        for key, place in self._places.items():
            if place.area is Area.FOUNDATION and not referee.piles.needs_choice_of_foundation:
                self._places[key] = ANY_FOUNDATION

    def words_of(self, line: str) -> list[str]:
        """Keys that were typed with no space between them are taken apart."""
        words = [word for word in line.replace(",", " ").split() if word.lower() not in _FILLERS]
        if len(words) == 1 and not self.place_of(words[0]) and all(map(self.place_of, words[0])):
            return list(words[0])
        return words

    def place_of(self, word: str) -> Place | None:
        place = self._places.get(word) or self._places.get(word.lower()) or _NAMED_PILES.get(word.lower())
        return place if place and place in self.referee.piles.at and self.referee.piles.at[place].exists else None

    def move(self, line: str, may_be_obvious: bool = False) -> MoveSequence:
        """Raises BadInputError for a line that names no move, and IllegalMoveError with the rules' reason."""
        if re.fullmatch(r"\w+(>\w+(:\d+)?|(\+\w+)+)", line):
            return self.interaction.checked(self.position, parse_move(line))
        sized = _HOW_MANY.fullmatch(line)
        words = self.words_of(sized[1] if sized else line)
        if len(words) < 2 - may_be_obvious or len(words) > 4:
            raise NotationError("a move is the keys of two piles, as in 4 5")
        refusals = []
        # With several decks, a card's name may mean any of its copies.
        for spots in product(*map(self._spots, words)):
            (source, depth), targets = spots[0], [place for place, _ in spots[1:]]
            try:
                return self._made(source, int(sized[2]) if sized else depth, targets)
            except IllegalMoveError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _spots(self, word: str) -> list[tuple[Place, int | None]]:
        """The piles that a word may mean, each with the depth of the card if it names one."""
        if place := self.place_of(word):
            return [(place, None)]
        try:
            card = parse_card(word)
        except NotationError:
            raise NotationError(f"{quoted(word)} is not a pile, a card or a command") from None
        if spots := sorted(self._showing(card), key=lambda spot: spot[1] or 0):
            return spots
        raise IllegalMoveError(f"the {format_card(card)} is not showing")

    def _showing(self, card: Card) -> Iterator[tuple[Place, int | None]]:
        for place, _ in self.referee.piles.of(*(area for area in Area if area is not Area.DISCARD)):
            if self.position.has(place):
                face_up = self.position.pile(place)[face_down_in(self.referee.piles, self.position, place) :]
                yield from ((place, depth) for depth, other in enumerate(reversed(face_up), 1) if other == card)

    def _made(self, source: Place, depth: int | None, targets: Sequence[Place]) -> MoveSequence:
        hand = Hand(self.referee, self.position)
        if depth is not None and depth != 1:
            if not 0 < depth <= len(self.position.pile(source)):
                raise IllegalMoveError(f"that pile has {len(self.position.pile(source))} cards")
            face_up = len(self.position.pile(source)) - face_down_in(self.referee.piles, self.position, source)
            hand.reach_for(source, depth, depth <= face_up)
        if not targets or targets == [source]:
            return hand.touch(source, depth) or hand.touch(source, depth)
        if source == ANY_FOUNDATION:
            hand.pick_up_next_foundation()
        else:
            hand.pick_up(source, depth)
        for left, target in zip(reversed(range(len(targets))), targets, strict=True):
            if moves := hand.play_onto(target):
                if left:
                    raise IllegalMoveError("that is one card too many for a move")
                return moves
        raise IllegalMoveError("those cards belong to more than one set, so name all the cards of it")

    def line_for(self, moves: MoveSequence) -> str:
        """What to type for these moves. Each likely line is tried out, so that the one given is right."""
        if moves[0] == DRAW:
            return "draw"
        if self.interaction.holds_no_cards:
            return "discard"
        sources, target = self.interaction.sources_and_target(self.position, moves)
        cards = [format_card(self.position.pile(place)[-count]).lower() for place, count in sources.items()]
        keys = [self.keys.get(place, card) for place, card in zip(sources, cards, strict=True)]
        onto = [self.keys[target]] if target in self.keys else []
        lines = [
            " ".join([*keys, *onto]),
            f"play {keys[0]}",
            f"{' '.join([*keys, *onto])}, {sum(sources.values())} cards",
        ]
        if onto and target and self.interaction.awaited(self.position, target) is not None:
            lines.insert(0, f"play {onto[0]}")
        for line in (*lines, " ".join([*cards, *onto])):
            with suppress(BadInputError):
                made = self.move(line.removeprefix("play "), line.startswith("play "))
                if self._outcome(made) == self._outcome(moves[: len(made)]):
                    return line
        return str(moves[0])

    def _outcome(self, moves: MoveSequence) -> Position:
        return canonical_position(self.referee.rules, self.referee.replay(self.position, moves))
