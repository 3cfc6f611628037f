"""A game that follows real cards: the player names each one as it turns up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from core.cards import Card, Pile, format_card, rank_of
from core.errors import IllegalMoveError
from core.game.abandoned import Branch
from core.game.history import Game, Turn, stays_in_play
from core.game.interaction import interaction_for
from core.game.questions import NumberedBlank, Question, numbered_blank, questions_at
from core.rules import DRAW, UNSEEN, Area, Move, Position, Rules, Transfer, View
from core.rules.play.blanks import hide_face_down, map_cards
from core.rules.play.validity import bases_of


def game_from(rules: Rules, start: View) -> Game:
    """A game of real cards if any is unnamed, and otherwise an ordinary one."""
    return RealGame(rules, start) if start.unseen else Game(rules, start.position)


class _Step(NamedTuple):
    """The deal, or a turn, as far as it has got."""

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
    """`start` and the turns hold a stand-in for each unnamed card, and are made anew whenever one is named.

    A name belongs to the turn that showed the card. Undo forgets it, redo brings it back, and playing again asks again.
    """

    remakes_turns = True

    def __init__(self, rules: Rules, start: View) -> None:
        super().__init__(rules, start.position)
        numbers = count()
        self._typed = map_cards(
            start.position, lambda card: numbered_blank(rules, next(numbers)) if card == UNSEEN else card
        )
        self._pool = start.unseen
        # The deal, and then one for each turn.
        self._steps: tuple[_Step, ...] = (self._step(self._typed, (), {}, None),)
        # What the open questions have replaced, should they be called off.
        self._replaced: tuple[_Step, ...] | None = None
        # The latest name that each blank was given, though it may have been taken back since.
        self._last_names: Mapping[int, Card] = {}
        self._fill_in()

    @classmethod
    def recalled(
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
                game._extend(move)
                game._answer_from(names)
        game._replaced = None
        game._fill_in()
        return game

    def _playable(self, branches: Sequence[Branch]) -> Sequence[Branch]:
        """Their cards are no longer named, so they cannot be checked. Nor are they ever replayed."""
        return branches

    def _answer_from(self, names: Mapping[int, Card]) -> None:
        while self.questions and self.questions[0].number in names:
            self._answer(names[self.questions[0].number])

    @property
    def typed_start(self) -> Position:
        return self._filled(self._typed, {})

    @property
    def questions(self) -> tuple[Question, ...]:
        """The cards that wait to be named. `name` answers the first."""
        return self._now.questions

    @property
    def is_asking(self) -> bool:
        return bool(self.questions)

    @property
    def unnamed(self) -> Pile:
        """The cards that an answer can be, sorted."""
        return self._rest(self._known(self._now.names))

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
        return tuple(self._now.names.values())[before:]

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
        has_left = any(question.has_left for question in step.questions)
        return self._filled(step.before_last_move if has_left else step.position, {})

    def known_start(self, cursor: int | None = None) -> Position:
        return self._filled(self._typed, self._known(self._steps[-1 if cursor is None else cursor].names))

    def afresh(self) -> Game:
        return game_from(self.rules, View(self.known_start(), self._rest(self._known(self._steps[-1].names))))

    def has_useful_move(self) -> bool:
        return self.is_asking or self._drawing_shows_blank() or super().has_useful_move()

    def finishing_moves(self) -> tuple[Move, ...]:
        shown = self.shown
        return () if self.is_asking or UNSEEN in shown.stock + shown.waste else super().finishing_moves()

    def play(self, moves: Iterable[Move], auto_play: bool = False, auto_discard: bool = False) -> Turn:
        self.play_turn(moves)
        self.play_on(auto_play, auto_discard)
        return self.turns[-1]

    def play_on(self, auto_play: bool, auto_discard: bool) -> tuple[Move, ...]:
        """Add to this turn its automatic moves, as far as the next card that must be named, and return them."""
        if not self.cursor or not (auto_play if self.rules.has_choices else auto_discard):
            return ()
        interaction, made = interaction_for(self.referee), len(self._now.moves)
        left_alone = self._totals_at(self.cursor).taken_back
        while not self.is_asking and (move := interaction.automatic_move(self._now.position, left_alone)):
            self._extend(move)
        self._fill_in()
        return self._now.moves[made:]

    def play_turn(self, moves: Iterable[Move]) -> Turn:
        """The moves after one that turns up an unnamed card are dropped, unless they only finish carrying a run."""
        steps, cursor = self._steps, self.cursor
        try:
            self._begin_turn()
            for move in moves:
                if self.is_asking and not self._passes_blanks_by(move):
                    break
                self._extend(move)
        except IllegalMoveError:
            self._steps, self.cursor = steps, cursor
            raise
        self._replaced = steps
        self._fill_in()
        return self.turns[-1]

    def name(self, card: Card) -> None:
        """Answer the first question."""
        self._answer(card)
        self._fill_in()

    def take_back_name(self) -> bool:
        """Ask again for the last card that was named in this turn or, before the first move, in the deal."""
        earlier = self._now.earlier
        if earlier is None:
            return False
        if not self.is_asking:
            self._replaced = self._steps
        self._steps = (*self._steps[: self.cursor], earlier)
        self._fill_in()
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
            self._fill_in()

    @property
    def _now(self) -> _Step:
        return self._steps[self.cursor]

    def _rest(self, names: Mapping[int, Card]) -> Pile:
        return tuple((Counter(self._pool) - Counter(names.values())).elements())

    def _completed(self, names: Mapping[int, Card]) -> dict[int, Card]:
        """With the other cards for the other blanks, in any order."""
        rest = iter(self._rest(names))
        return {number: names[number] if number in names else next(rest) for number in range(len(self._pool))}

    def _known(self, names: Mapping[int, Card]) -> Mapping[int, Card]:
        """Nobody is asked for the last card that is possible."""
        return self._completed(names) if len(set(self._rest(names))) == 1 else names

    def _named(self, position: Position, names: Mapping[int, Card]) -> Position:
        named = map_cards(
            position, lambda card: names.get(card.number, card) if isinstance(card, NumberedBlank) else card
        )
        # The card that is dealt to a foundation sets the base.
        is_base_open = len(bases_of(self.rules)) > 1 and NumberedBlank in map(type, position.foundations[0])
        return named._replace(base=rank_of(named.foundations[0][0])) if is_base_open else named

    def _filled(self, position: Position, names: Mapping[int, Card]) -> Position:
        return map_cards(self._named(position, names), lambda card: UNSEEN if isinstance(card, NumberedBlank) else card)

    def _step(
        self, origin: Position, moves: tuple[Move, ...], names: Mapping[int, Card], earlier: _Step | None
    ) -> _Step:
        before = position = self._named(origin, self._known(names))
        for move in moves:
            before, position = position, self.referee.apply(position, move)
        return _Step(moves, names, position, before, questions_at(self.rules, position, before), earlier)

    def _rewrite(self, moves: tuple[Move, ...], names: Mapping[int, Card], earlier: _Step | None) -> None:
        origin = self._steps[self.cursor - 1].position if self.cursor else self._typed
        self._steps = (*self._steps[: self.cursor], self._step(origin, moves, names, earlier))

    def _begin_turn(self) -> None:
        if self.is_asking:
            raise IllegalMoveError("the card that has turned up must be named first")
        self._steps = (*self._steps[: self.cursor + 1], self._now._replace(moves=(), earlier=None))
        self.cursor += 1

    def _extend(self, move: Move) -> None:
        self._rewrite((*self._now.moves, move), self._now.names, self._now.earlier)

    def _answer(self, card: Card) -> None:
        if not self.is_asking:
            raise IllegalMoveError("no card is waiting to be named")
        if card not in self.unnamed:
            raise IllegalMoveError(f"{format_card(card)} is already somewhere else")
        name = {self.questions[0].number: card}
        self._last_names = {**self._last_names, **name}
        self._rewrite(self._now.moves, {**self._now.names, **name}, self._now)

    def _passes_blanks_by(self, move: Move) -> bool:
        asked = {question.place for question in self.questions}
        return isinstance(move, Transfer) and stays_in_play(move) and not {move.source, move.target} & asked

    def _drawing_shows_blank(self) -> bool:
        position = self._now.position
        # That is round the whole stock, and back to where it stands.
        for _ in range(2 * len(self.rules.deck)):
            if self.referee.refusal(position, DRAW):
                break
            before, position = position, self.referee.perform(position, DRAW)
            if questions_at(self.rules, position, before):
                return True
        return False

    def _fill_in(self) -> None:
        """Bring what an ordinary game has, a start and its turns, into line with the steps."""
        position = self.start = self._named(self._typed, self._completed(self._steps[-1].names))
        turns = []
        for step in self._steps[1:]:
            for move in step.moves:
                position = self.referee.perform(position, move)
            turns.append(Turn(step.moves, position))
        self._replace_turns(0, turns)
