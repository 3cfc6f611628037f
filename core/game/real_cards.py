"""A game that follows real cards: the player names each one as it turns up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import count
from typing import NamedTuple, Self

from core.cards import SPADES, Card, Pile, Unnamed, format_card, make_card, rank_of
from core.errors import IllegalMoveError
from core.game.history import Branch, Game, Turn, stays_in_play
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, UNSEEN, WASTE, Area, Move, Place, Position, Rules, Transfer, View, piles_of
from core.rules.play.blanks import hide_face_down, map_cards, showing_blanks
from core.rules.play.validity import bases_of


class NumberedBlank(Unnamed):
    """One ?? of the starting position. Its number identifies it wherever it moves."""

    number: int

    @classmethod
    def numbered(cls, rules: Rules, number: int) -> Self:
        # It moves as a card of the highest rank, which cannot finish a suit, so the rules do nothing because of it.
        blank = cls(make_card(rules.ranks, SPADES))
        blank.number = number
        return blank


class Question(NamedTuple):
    """Asks the player to name the blank with this number. `depth` is 1 for the top card of the pile."""

    number: int
    place: Place
    depth: int
    # The card has gone straight to the discards, as in Clock. The place is where it lay before the move.
    is_discarded: bool = False


def _questions_at(rules: Rules, position: Position, before: Position) -> tuple[Question, ...]:
    """The blanks that show after a move from `before`: those from the stock as they were turned, then pile by pile."""
    undrawn = set(_blank_numbers(position.stock))
    drawn = [number for number in _blank_numbers(before.stock) if number not in undrawn]
    fan = range(len(position.waste))[-(piles_of(rules).waste.fanned or 1) :]
    # A waste that turns itself has cards at the deal. A typed position names its top card, and may forget the others.
    is_blank_deal = position is before and _blank_numbers(position.waste[-1:])
    turned = _blank_numbers(position.waste) if is_blank_deal else drawn
    fanned = [(WASTE, height) for height in fan if getattr(position.waste[height], "number", None) in turned]
    questions = []
    for place, height in dict.fromkeys([*fanned, *showing_blanks(rules, position)]):
        pile = position.pile(place)
        [number] = _blank_numbers(pile[height : height + 1])
        if place == DISCARD:
            sources = (place for place in before.places(Area.TABLEAU) if number in _blank_numbers(before.pile(place)))
            questions.append(Question(number, next(sources), 1, is_discarded=True))
        else:
            questions.append(Question(number, place, len(pile) - height))
    return tuple(sorted(questions, key=lambda question: [*drawn, question.number].index(question.number)))


def _blank_numbers(cards: Pile) -> list[int]:
    return [card.number for card in cards if isinstance(card, NumberedBlank)]


def game_from_view(rules: Rules, start: View) -> Game:
    """A game of real cards if any is unnamed, and otherwise an ordinary one."""
    return RealGame(rules, start) if start.unseen else Game(rules, start.position)


class _Step(NamedTuple):
    """The deal or one turn, with the names that have been given so far and the questions that are still open."""

    moves: tuple[Move, ...]
    # Every name given so far in the game, by the number of its blank.
    names: Mapping[int, Card]
    # With a NumberedBlank for each card that is still unnamed.
    position: Position
    before_last_move: Position
    questions: tuple[Question, ...]
    # This step as it was before its last name was given.
    earlier: "_Step | None"


class RealGame(Game):
    """A game in which some cards are not known until the player names them.

    The steps are the real record. `start` and `turns` are rebuilt from them whenever a card is named, with an unused
    card standing in for each blank, so that code for an ordinary game can read them.

    A name belongs to the turn that showed the card. Undo forgets it, redo brings it back, and playing again asks again.
    """

    remakes_turns = True

    def __init__(self, rules: Rules, start: View) -> None:
        super().__init__(rules, start.position)
        numbers = count()
        self._typed = map_cards(
            start.position, lambda card: NumberedBlank.numbered(rules, next(numbers)) if card == UNSEEN else card
        )
        self._unseen = start.unseen
        # The deal, and then one for each turn.
        self._steps: tuple[_Step, ...] = ()
        # The steps to go back to if the open questions are cancelled.
        self._replaced: tuple[_Step, ...] | None = None
        # The latest name that each blank was given, though it may have been taken back since.
        self._last_names: Mapping[int, Card] = {}
        self._replace_step((), {}, None)
        self._rebuild_turns()

    @classmethod
    def from_save(
        cls,
        rules: Rules,
        start: View,
        names: Mapping[int, Card],
        turns: Iterable[Sequence[Move]],
        withdrawn_names: Mapping[int, Card],
    ) -> "RealGame":
        """A game as it was saved. `names` goes by the order of the blanks in `map_cards`."""
        game = cls(rules, start)
        game._last_names = withdrawn_names
        game._answer_from(names)
        for moves in turns:
            game._begin_turn()
            for move in moves:
                game._add_move(move)
                game._answer_from(names)
        game._replaced = None
        game._rebuild_turns()
        return game

    def _playable_branches(self, branches: Sequence[Branch]) -> Sequence[Branch]:
        """Their cards are no longer named, so they cannot be checked. Nor are they ever replayed."""
        return branches

    def _answer_from(self, names: Mapping[int, Card]) -> None:
        while self.questions and self.questions[0].number in names:
            self._answer(names[self.questions[0].number])

    @property
    def typed_start(self) -> Position:
        return self._as_shown(self._typed, {})

    @property
    def questions(self) -> tuple[Question, ...]:
        """The cards that wait to be named. `name` answers the first."""
        return self._current.questions

    @property
    def is_asking(self) -> bool:
        return bool(self.questions)

    @property
    def unnamed(self) -> Pile:
        """The cards that an answer can be, sorted."""
        return self._cards_left(self._with_forced_names(self._current.names))

    @property
    def last_answer(self) -> Card | None:
        """What the first question was answered before, if that is still possible."""
        card = self._last_names.get(self.questions[0].number) if self.is_asking else None
        return card if card in self.unnamed else None

    @property
    def withdrawn_names(self) -> Mapping[int, Card]:
        names = self._steps[-1].names
        return {number: card for number, card in self._last_names.items() if number not in names}

    @property
    def has_blanks(self) -> bool:
        return bool(self.unnamed)

    @property
    def named_this_turn(self) -> Pile:
        before = len(self._steps[self.cursor - 1].names) if self.cursor else 0
        return tuple(self._current.names.values())[before:]

    @property
    def sent_home_this_turn(self) -> Pile:
        """The cards that went to a foundation after the player's own move."""
        if not self.cursor:
            return ()
        turn = self.turns[self.cursor - 1]
        position, cards = self.position_at(self.cursor - 1), []
        for number, move in enumerate(turn.moves):
            if number >= len(turn.gesture) and isinstance(move, Transfer) and move.target.area is Area.FOUNDATION:
                cards.append(position.pile(move.source)[-1])
            position = self.referee.perform(position, move)
        return tuple(cards)

    @property
    def is_won(self) -> bool:
        return not self.is_asking and super().is_won

    def told_view(self) -> View:
        return hide_face_down(self.rules, View(self.shown, self.unnamed))

    def shown_at(self, cursor: int) -> Position:
        step = self._steps[cursor]
        is_discarded = any(question.is_discarded for question in step.questions)
        return self._as_shown(step.before_last_move if is_discarded else step.position, {})

    def known_start(self, cursor: int | None = None) -> Position:
        return self._as_shown(self._typed, self._with_forced_names(self._steps[-1 if cursor is None else cursor].names))

    def unplayed_copy(self) -> Game:
        names = self._with_forced_names(self._steps[-1].names)
        return game_from_view(self.rules, View(self.known_start(), self._cards_left(names)))

    def has_useful_move(self) -> bool:
        return self.is_asking or self._drawing_shows_blank() or super().has_useful_move()

    def finishing_moves(self) -> tuple[Move, ...]:
        shown = self.shown
        return () if self.is_asking or UNSEEN in shown.stock + shown.waste else super().finishing_moves()

    def play(self, moves: Iterable[Move], auto_play: bool = False, auto_discard: bool = False) -> Turn:
        """The moves after one that turns up an unnamed card are dropped, unless they only finish carrying a run."""
        steps, cursor = self._steps, self.cursor
        try:
            self._begin_turn()
            for move in moves:
                if self.is_asking and not self._avoids_open_questions(move):
                    break
                self._add_move(move)
        except IllegalMoveError:
            self._steps, self.cursor = steps, cursor
            raise
        self._replaced = steps
        self._rebuild_turns()
        self.play_on(auto_play, auto_discard)
        return self.turns[-1]

    def play_on(self, auto_play: bool, auto_discard: bool) -> tuple[Move, ...]:
        """Add to this turn its automatic moves, as far as the next card that must be named, and return them."""
        if not self.cursor or not (auto_play if self.rules.has_choices else auto_discard):
            return ()
        interaction, made = interaction_for(self.referee), len(self._current.moves)
        left_alone = self._totals_at(self.cursor).taken_back
        while not self.is_asking and (move := interaction.automatic_move(self._current.position, left_alone)):
            self._add_move(move)
        self._rebuild_turns()
        return self._current.moves[made:]

    def name(self, card: Card) -> None:
        """Answer the first question."""
        self._answer(card)
        self._rebuild_turns()

    def take_back_name(self) -> bool:
        """Ask again for the last card that was named in this turn or, before the first move, in the deal."""
        earlier = self._current.earlier
        if earlier is None:
            return False
        if not self.is_asking:
            self._replaced = self._steps
        self._steps = (*self._steps[: self.cursor], earlier)
        self._rebuild_turns()
        return True

    @property
    def can_cancel(self) -> bool:
        """False while the first cards of a blank deal are asked for, as there is nothing to go back to."""
        return self.is_asking and (self.cursor > 0 or self._replaced is not None)

    def cancel(self) -> None:
        """Take back the turn that is asking, as if it had never been played."""
        if self.can_cancel:
            self._steps, self._replaced = self._replaced or self._steps[:-1], None
            self.cursor = max(self.cursor - 1, 0)
            self._rebuild_turns()

    @property
    def _current(self) -> _Step:
        return self._steps[self.cursor]

    def _cards_left(self, names: Mapping[int, Card]) -> Pile:
        return tuple((Counter(self._unseen) - Counter(names.values())).elements())

    def _with_stand_ins(self, names: Mapping[int, Card]) -> dict[int, Card]:
        """The names, with one of the cards that are left for each other blank."""
        rest = iter(self._cards_left(names))
        return {number: names[number] if number in names else next(rest) for number in range(len(self._unseen))}

    def _with_forced_names(self, names: Mapping[int, Card]) -> Mapping[int, Card]:
        """Once only one card is possible, the remaining blanks are named without asking."""
        return self._with_stand_ins(names) if len(set(self._cards_left(names))) == 1 else names

    def _with_names(self, position: Position, names: Mapping[int, Card]) -> Position:
        named = map_cards(
            position, lambda card: names.get(card.number, card) if isinstance(card, NumberedBlank) else card
        )
        # The card that is dealt to a foundation sets the base.
        is_base_open = len(bases_of(self.rules)) > 1 and NumberedBlank in map(type, position.foundations[0])
        return named._replace(base=rank_of(named.foundations[0][0])) if is_base_open else named

    def _as_shown(self, position: Position, names: Mapping[int, Card]) -> Position:
        named = self._with_names(position, names)
        return map_cards(named, lambda card: UNSEEN if isinstance(card, NumberedBlank) else card)

    def _replace_step(self, moves: tuple[Move, ...], names: Mapping[int, Card], earlier: _Step | None) -> None:
        origin = self._steps[self.cursor - 1].position if self.cursor else self._typed
        before = position = self._with_names(origin, self._with_forced_names(names))
        for move in moves:
            before, position = position, self.referee.apply(position, move)
        step = _Step(moves, names, position, before, _questions_at(self.rules, position, before), earlier)
        self._steps = (*self._steps[: self.cursor], step)

    def _begin_turn(self) -> None:
        if self.is_asking:
            raise IllegalMoveError("the card that has turned up must be named first")
        self._steps = (*self._steps[: self.cursor + 1], self._current._replace(moves=(), earlier=None))
        self.cursor += 1

    def _add_move(self, move: Move) -> None:
        self._replace_step((*self._current.moves, move), self._current.names, self._current.earlier)

    def _answer(self, card: Card) -> None:
        if not self.is_asking:
            raise IllegalMoveError("no card is waiting to be named")
        if card not in self.unnamed:
            raise IllegalMoveError(f"{format_card(card)} is already somewhere else")
        name = {self.questions[0].number: card}
        self._last_names = {**self._last_names, **name}
        self._replace_step(self._current.moves, {**self._current.names, **name}, self._current)

    def _avoids_open_questions(self, move: Move) -> bool:
        asked = {question.place for question in self.questions}
        return isinstance(move, Transfer) and stays_in_play(move) and not {move.source, move.target} & asked

    def _drawing_shows_blank(self) -> bool:
        position = self._current.position
        # Enough draws to go round the whole stock and back to this card.
        for _ in range(2 * len(self.rules.deck)):
            if self.referee.refusal(position, DRAW):
                break
            before, position = position, self.referee.perform(position, DRAW)
            if _questions_at(self.rules, position, before):
                return True
        return False

    def _rebuild_turns(self) -> None:
        """Bring `start` and `turns` into line with the steps."""
        position = self.start = self._with_names(self._typed, self._with_stand_ins(self._steps[-1].names))
        turns = []
        for step in self._steps[1:]:
            position = reduce(self.referee.perform, step.moves, position)
            turns.append(Turn(step.moves, position))
        self._replace_turns(0, turns)
