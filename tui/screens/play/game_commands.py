"""The commands that go through a game's moves or put another game on the table. Both front ends give them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from core.game import Game
from core.game.auto_play import forced_moves
from core.game.real_cards import RealGame
from core.rules import Move
from core.store.codec import is_same_game
from core.store.saves.attempt import GameAttempt
from core.store.saves.rows import SavedGame
from core.text.offers import Offer
from tui.screens.play.next_game import NextGame, chosen_game, given_game, new_deal, next_rules
from tui.screens.shell.profile import GameChoice, GuidedGame, Profile

if TYPE_CHECKING:
    from core.coach.live.coach import Coach

# These do nothing once the game is over.
ONLY_IN_PLAY = (
    *("draw", "undo", "redo", "finish", "pause", "bookmark", "to_bookmark", "find"),
    *("hint", "play_hint", "preview", "why_not", "outlook", "winnable", "solve", "solve_fair", "step", "rewind"),
)
_NEW_RULES = "The rules of this game have changed, and this deal follows the new ones."


class Table(Protocol):
    """What these commands need from the play screen, or from text mode."""

    profile: Profile
    attempt: GameAttempt
    is_stuck: bool

    @property
    def game(self) -> Game: ...

    @property
    def coach(self) -> "Coach": ...

    def say(self, text: str) -> None: ...

    def ask(self, question: str, on_yes: Callable[[], None]) -> None: ...

    def offer(self, *offers: Offer) -> str: ...

    def show_warnings(self) -> None: ...

    def open(self, next_game: NextGame) -> None: ...

    def play(self, moves: Iterable[Move]) -> None: ...

    def go_to(self, cursor: int, by_player: bool = False) -> None: ...

    def position_changed(self, *, message: str = "") -> None: ...


class GameCommands:
    def __init__(self, table: Table) -> None:
        self._table, coach = table, table.coach
        # By the name of the command.
        self.handlers: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": lambda: self._step(1, "There is no move to redo."),
            "bookmark": self._set_bookmark,
            "to_bookmark": self._return_to_bookmark,
            "finish": self._finish,
            "restart": self.restart,
            "new": self.deal_anew,
            "winnable_deal": lambda: self.deal_anew(winnable=True),
            "hint": coach.hint,
            "play_hint": coach.play_hint,
            "preview": coach.preview,
            "outlook": coach.outlook,
            "winnable": coach.winnable,
            "solve": coach.auto_solve,
            "solve_fair": coach.auto_solve_fair,
            "step": coach.step,
            "rewind": coach.rewind,
        }

    def _set_bookmark(self) -> None:
        table = self._table
        table.coach.pause()
        table.attempt.set_bookmark()
        table.say(f"The bookmark is at move {table.game.move_count}. {table.offer(Offer.TO_BOOKMARK)}")

    def _return_to_bookmark(self) -> None:
        table = self._table
        if table.attempt.return_to_bookmark():
            table.position_changed(message=f"Back at the bookmark, move {table.game.move_count}.")
        else:
            table.say(f"This game has no bookmark. {table.offer(Offer.BOOKMARK)}")

    def _undo(self) -> None:
        game = self._table.game
        # Before the first move of real cards, undo asks again for the last card of the deal.
        if not game.cursor and isinstance(game, RealGame) and game.take_back_name():
            self._table.position_changed()
        else:
            self._step(-1, "There is no move to undo.")

    def _step(self, turns: int, refusal: str) -> None:
        game = self._table.game
        if 0 <= game.cursor + turns <= len(game.turns):
            self._table.go_to(game.cursor + turns, by_player=True)
        else:
            self._table.say(refusal)

    def restart(self) -> None:
        table = self._table
        # Going back from a game that is plainly won would throw the win away.
        if table.attempt.is_over or (table.game.cursor and table.game.finishing_moves()):
            self.replay()
        elif table.game.cursor:
            table.go_to(0, by_player=True)
            table.say(f"Back at the start of the deal. {table.offer(Offer.REDO)}")
        else:
            table.say("This is the start of the deal.")

    def _finish(self) -> None:
        game = self._table.game
        if moves := game.finishing_moves() or forced_moves(game.referee, game.position):
            self._table.play(moves)
        else:
            self._table.say("The game is not plainly won yet: there are still cards to turn up or choices to make.")

    def deal_anew(self, winnable: bool = False) -> None:
        """The only way to give a game up. It asks first if that loses a game that still has a useful move."""
        table, attempt, game = self._table, self._table.attempt, self._table.game
        # The deal alone decides a game without choices, so one that comes out is no loss, however early it is left.
        forced = () if game.has_blanks else forced_moves(game.referee, game.position)
        note = self._finish_by(game.finishing_moves() or forced)

        def deal() -> None:
            attempt.abandon()
            rules = next_rules(self._table.profile, attempt)
            next_game = new_deal(self._table.profile, rules, game, winnable).with_note(note)
            table.open(next_game if is_same_game(rules, game.rules) else next_game.with_note(_NEW_RULES))

        has_named_cards = game.has_blanks and not attempt.is_over
        if (attempt.abandoning_loses or has_named_cards) and not table.is_stuck:
            cost = "It cannot be taken up again." if has_named_cards else "It will count as a loss."
            table.ask(f"Give up this game for another deal? {cost}", deal)
        else:
            deal()

    def _finish_by(self, moves: Sequence[Move]) -> str:
        """End the game on the table by these moves if they win it, and say so."""
        attempt = self._table.attempt
        return f"Your last game was finished for you: {attempt.summary.lower()}." if attempt.win_by(moves) else ""

    def leave(self) -> str:
        """Make way for another game. This one stays saved, or is finished if plainly won. Returns what to say."""
        note = self._finish_by(self._table.game.finishing_moves())
        self._table.attempt.put_aside()
        return note

    def replay(self) -> None:
        """Deal the same cards again, after a game that is over or plainly won."""
        note = self.leave()
        self._table.open(given_game(self._table.profile, self._table.game.unplayed_copy()).with_note(note))

    def play_given(self, game: Game | None, then: Callable[[], None] = lambda: None) -> None:
        if game is None:
            return
        table, last = self._table, self._table.attempt
        if self._is_on_table(game):
            table.say(f"That deal is already on the table. {table.offer(Offer.RESTART)}")
        else:
            note = self.leave()
            if last.begun and not last.is_over and game.rules.id == last.game.rules.id:
                note = f"Your last game is still saved. {table.offer(Offer.SAVED_GAMES)}"
            table.open(given_game(self._table.profile, game).with_note(note))
        then()

    def open_choice(self, choice: GameChoice | None) -> None:
        table = self._table
        if choice is None or self._is_on_table(choice):
            return
        if next_game := chosen_game(self._table.profile, choice, table.game):
            note = self.leave()
            next_game.attempt.save()  # Saved last, so that it is the game that opens next time.
            table.open(next_game.with_note(note))
        else:
            table.say("That game cannot be taken up: another window may have it now.")
            table.show_warnings()

    def _is_on_table(self, choice: GameChoice) -> bool:
        attempt, game = self._table.attempt, self._table.game
        if isinstance(choice, GuidedGame) or attempt.is_over:
            return False
        if isinstance(choice, Game):
            is_same_deal = is_same_game(choice.rules, game.rules) and choice.known_start() == game.known_start()
            return is_same_deal and not choice.turns
        if isinstance(choice, SavedGame):
            return choice.id == attempt.progress.id
        store = self._table.profile.store
        if not is_same_game(choice, game.rules) or store.challenges.recognise(game):
            return False
        is_waiting = (save.is_game_of(choice) and not store.challenge_of(save) for save in store.saved_games())
        return attempt.is_worth_keeping or not any(is_waiting)
