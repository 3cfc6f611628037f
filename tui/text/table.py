"""The game of text mode, kept in step with the record and the coach. It says what the play screen would draw."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.cards import Card, format_card
from core.coach.limits import Limits
from core.coach.live.coach import Coach
from core.dealing import Deal
from core.errors import printable
from core.game import Game, format_deal_id
from core.game.real_cards import RealGame
from core.rules import Move, Position, View
from core.solver import Verdict
from core.store.settings import Settings
from core.store.tables.counting import Origin
from core.text.offers import Offer, offers_in
from tui.screens.play import ending
from tui.screens.play.next_game import NextGame, note_if_unlisted
from tui.screens.play.scoreboard import Scoreboard
from tui.screens.shell.profile import Profile
from tui.table.input.labels import TableKeys
from tui.table.wording import describe
from tui.text.narration import Narrator, changes, report, spoken
from tui.text.typed_moves import PileKeys
from tui.text.words import WORD_FOR

if TYPE_CHECKING:
    from core.coach.reasons.plans import Plan

# A turn of more moves than this, such as the finish of a game, is not read out move by move.
_MOST_MOVES_TOLD = 40


class TextTable:
    """It is the coach's `FrontEnd`. Each answer is complete before the next line is read."""

    is_guided = False

    def __init__(
        self, profile: Profile, first: NextGame, write: Callable[[str], None], limits: Limits | None = None
    ) -> None:
        self.profile, self.store, self.attempt = profile, profile.store, first.attempt
        self._first, self._write = first, write
        self._table_keys = TableKeys(profile.settings, profile.keymap.screen_keys)
        self.scoreboard = Scoreboard(profile, first.attempt)
        self.coach = Coach(self, limits or replace(Limits(), pace=0))
        self.is_stuck = False
        # What a "yes" on the next line does.
        self.on_yes: Callable[[], None] | None = None
        # The position that the player was last told of.
        self._told = self.game.shown
        self._pointed: tuple[Move, ...] = ()
        self._verdict = ""
        self._is_dealing = False
        self.last_answer: list[str] = []

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def narrator(self, position: Position | None = None) -> Narrator:
        position = position or self.game.shown
        return Narrator(PileKeys(self.game.referee, position, self._table_keys.labels(self.game.rules, position)))

    def tell(self, *lines: str) -> None:
        for line in filter(None, lines):
            for start, offer in reversed(offers_in(line, self.key_for)):
                key = self.key_for(offer.command)
                line = f'{line[:start]}"{WORD_FOR[offer.command]}"{line[start + len(key) :]}'
            self.last_answer.append(printable(spoken(line)))
            self._write(self.last_answer[-1])

    async def settle(self) -> None:
        """Wait for the coach's answer."""
        while (task := self.coach.conversation.task.current) and not task.done():
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()
        if self._verdict and self.settings.live_verdict and not self._verdict.startswith("Thinking"):
            self.tell(f"{self._verdict}.")
        self._verdict = ""
        self.show_warnings()

    async def interrupt(self) -> None:
        self.coach.pause()
        self.coach.conversation.stop()
        self.tell("Stopped.")
        if self._is_dealing:
            self._deal_found(None, "This deal is random.")

    def show_warnings(self) -> None:
        self.tell(*self.profile.take_warnings())

    # Putting a game on the table.

    async def begin(self) -> None:
        self.open(self._first)
        self.tell("Type help for the commands.")
        await self.settle()

    def open(self, next_game: NextGame) -> None:
        note_if_unlisted(self.profile, next_game.attempt, None if next_game is self._first else self.attempt)
        self.attempt, self._pointed = next_game.attempt, ()
        self.scoreboard = Scoreboard(self.profile, self.attempt)
        self.scoreboard.read_record()
        self.coach.game_changed()
        self.tell(next_game.message)
        if next_game.wants_winnable:
            self.tell("Looking for a deal that can be won.")
            self._is_dealing = True
            self.coach.find_winnable_deal(self.game.rules, self._deal_found)
        else:
            self._introduce()

    def _deal_found(self, deal: Deal | None, message: str) -> None:
        self._is_dealing = False
        if deal is None:
            self.tell(message)
            self._introduce()
        else:
            self.attempt.abandon()
            self.open(NextGame(self.store.start(Game.dealt(self.game.rules, deal), Origin.WINNABLE_ONLY), message))

    def _introduce(self) -> None:
        game = self.game
        self._told, self.is_stuck = game.shown, not game.has_useful_move()
        self.tell(game.rules.name + (f", deal {format_deal_id(game.rules, game.deal)}." if game.deal else "."))
        if game.is_asking:
            self.ask_for_card()
        else:
            self.tell(*self.narrator().table(), self.situation)

    async def close(self) -> None:
        self.coach.close()
        self.attempt.put_aside()

    # Moves. `by_player` is false for those that the coach makes, which no automatic move follows.

    def play(self, moves: Iterable[Move], by_player: bool = True) -> None:
        settings = self.settings
        turn = self.game.play(moves, by_player and settings.auto_play, by_player and settings.auto_discard)
        self.position_changed(turn.moves, by_player)

    def go_to(self, cursor: int, by_player: bool = False) -> None:
        game, turns = self.game, cursor - self.game.cursor
        game.go_to(cursor)
        if turns == -1:
            self.tell(f"Took back: {self.describe(game.turns[cursor].gesture, game.position)}.")
        self.position_changed(game.turns[cursor - 1].moves if turns == 1 else (), by_player)

    def position_changed(self, moves: Sequence[Move] = (), by_player: bool = True, message: str = "") -> None:
        attempt, game = self.attempt, self.game
        attempt.save()
        self._pointed = ()
        self.is_stuck = by_player and not attempt.is_over and not game.has_useful_move()
        self.coach.position_changed(by_player=by_player)
        if game.is_asking:
            self.ask_for_card()
            return
        self.tell(message, *self._news(moves))
        self._told = game.shown
        if attempt.is_over:
            self.scoreboard.read_record()
            challenge = self.store.challenges.recognise(game)
            self.tell(ending.title(attempt), *ending.summary(self.store, attempt, self.scoreboard, challenge, False))
        if by_player or attempt.is_over:
            self.tell(self.situation)

    def _news(self, moves: Sequence[Move]) -> list[str]:
        game, now = self.game, self.narrator()
        if 0 < len(moves) <= _MOST_MOVES_TOLD:
            return report(moves, game.position_at(game.cursor - 1), self.narrator)
        if moves:
            return [f"Played {len(moves)} moves."]
        if isinstance(game, RealGame) and not game.cursor:
            return now.table()
        return [" ".join(changes(self.narrator(self._told), now)), *now.what_is_due()]

    @property
    def situation(self) -> str:
        return ending.situation(self.attempt, self.is_stuck, self.offer)

    def ask_for_card(self) -> None:
        assert isinstance(self.game, RealGame)
        question = self.game.questions[0]
        depth = f"card {question.depth} from the top of" if question.depth > 1 else "the card in"
        self.tell(f"What is {depth} {self.narrator().name(question.place)}? Type it, as in 7h, or undo.")

    # The rest of what the coach and the commands need.

    def say(self, text: str) -> None:
        """Progress is left out, and so is Auto-solve's remark on each move, which has been reported already."""
        is_progress = self._is_dealing or text == self.coach.conversation.waiting_text
        if not (is_progress or self.coach.auto_state == "playing"):
            self.tell(text)

    def show_verdict(self, text: str, verdict: Verdict | None) -> None:
        if text.startswith("Thinking") and not self._verdict.startswith("Thinking"):
            self.tell("Thinking.")
        self._verdict = text

    def ask(self, question: str, on_yes: Callable[[], None]) -> None:
        self.on_yes = on_yes
        self.tell(f"{' '.join(question.split())} Type yes or no.")

    def offer(self, *offers: Offer) -> str:
        return ", ".join(offer.on(self.key_for(offer.command)) for offer in offers) + "."

    def key_for(self, action: str) -> str:
        """The coach fits its sentences to short keys, so `tell` puts the commands' words in afterwards."""
        return "draw" if action == "draw" else self.profile.keymap.keys[action]

    def point_at(self, moves: Sequence[Move] | None) -> None:
        self._pointed = tuple(moves or ())

    def has_room_for(self, text: str) -> bool:
        return True

    def describe(self, moves: Sequence[Move], position: Position | None = None) -> str:
        words = describe(format_card, self.game.referee, position or self.game.shown, moves)
        is_pointed = position is None and tuple(moves) == self._pointed
        return f"{words} ({self.narrator().keys.line_for(self._pointed)})" if is_pointed else words

    def preview(self, view: View, plan: "Plan") -> None:
        for number, play in enumerate(plan.plays):
            times = f", {len(play.moves)} times" if play.is_draw and len(play.moves) > 1 else ""
            self.tell(f"Step {number + 1}: {self.describe(plan.gesture(number), play.before)}{times}.")

    def name_of(self, card: Card) -> str:
        return format_card(card)

    def play_for_player(self, moves: Sequence[Move]) -> None:
        self.play(moves, by_player=False)

    def play_hint(self, moves: Sequence[Move], message: str) -> None:
        self.tell(message)
        self.play(moves)

    def auto_state_changed(self) -> None:
        """There is no button to relabel."""
