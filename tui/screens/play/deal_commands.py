"""The commands that put another game on the table, and what becomes of the one that was there."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from core.coach.records import HelpKind
from core.game import Game, format_deal_id
from core.game.auto_play import forced_moves
from core.rules import Move
from core.store.codec import is_same_game
from core.store.saves.rows import SavedGame
from core.text.offers import Offer
from tui.screens.play.next_game import NextGame, chosen_game, given_game, new_deal, next_rules
from tui.screens.play.screen import PlayScreen
from tui.screens.shell.profile import GameChoice, GuidedGame

# Pasted text that is longer than this is taken for a position, as a whole deck on one line is.
_LONGEST_LIKELY_ID = 150
_NEW_RULES = "The rules of this game have changed, and this deal follows the new ones."


class DealCommands:
    def __init__(self, screen: PlayScreen) -> None:
        self._screen, self._app, self._profile = screen, screen.app, screen.profile

    def deal_anew(self) -> None:
        """The only way to give a game up. It asks first if that loses a game that still has a useful move."""
        screen, attempt, game = self._screen, self._screen.attempt, self._screen.game
        # The deal alone decides a game without choices, so one that comes out is no loss, however early it is left.
        forced = () if game.has_blanks else forced_moves(game.referee, game.position)
        note = self._finish_by(game.finishing_moves() or forced)

        def deal() -> None:
            attempt.abandon()
            rules = next_rules(self._profile, attempt)
            next_game = new_deal(self._profile, rules, game).with_note(note)
            screen.open(next_game if is_same_game(rules, game.rules) else next_game.with_note(_NEW_RULES))

        has_named_cards = game.has_blanks and not attempt.is_over
        if (attempt.abandoning_loses or has_named_cards) and not screen.is_stuck:
            cost = "It cannot be taken up again." if has_named_cards else "It will count as a loss."
            screen.ask(f"Give up this game for another deal? {cost}", deal)
        else:
            deal()

    def _finish_by(self, moves: Sequence[Move]) -> str:
        """End the game on the table by these moves if they win it, and say so."""
        attempt = self._screen.attempt
        return f"Your last game was finished for you: {attempt.summary.lower()}." if attempt.win_by(moves) else ""

    def _leave(self) -> str:
        """Make way for another game. This one stays saved, or is finished if plainly won. Returns what to say."""
        note = self._finish_by(self._screen.game.finishing_moves())
        self._screen.attempt.put_aside()
        return note

    def replay(self) -> None:
        """Deal the same cards again, after a game that is over or plainly won."""
        note = self._leave()
        self._screen.open(given_game(self._profile, self._screen.game.unplayed_copy()).with_note(note))

    def practise(self, game: Game) -> None:
        """Play on from a game's cursor, in a copy that does not count."""
        screen, last = self._screen, self._screen.attempt
        note = self._leave()
        if last.begun and not last.is_over:
            note = f"Your own game is still saved. {screen.offer(Offer.SAVED_GAMES)}"
        attempt = self._profile.store.start(game)
        attempt.progress.replay = True
        attempt.mark(HelpKind.VERDICT)
        screen.open(NextGame(attempt, f"Practice from move {game.move_count}.").with_note(note))

    def pick_challenge(self) -> None:
        from tui.screens.daily import CalendarPanel

        challenge = self._screen.challenge
        self._app.push_screen(CalendarPanel(self._profile, challenge.day if challenge else None), self._game_picked)

    def guided_game(self) -> None:
        self._game_picked(GuidedGame(next_rules(self._profile, self._screen.attempt)))

    def play_given(self, game: Game | None, then: Callable[[], None] = lambda: None) -> None:
        if game is None:
            return
        screen, last = self._screen, self._screen.attempt
        if self._is_on_table(game):
            screen.say(f"That deal is already on the table. {screen.offer(Offer.RESTART)}")
        else:
            note = self._leave()
            if last.begun and not last.is_over and game.rules.id == last.game.rules.id:
                note = f"Your last game is still saved. {screen.offer(Offer.SAVED_GAMES)}"
            screen.open(given_game(self._profile, game).with_note(note))
        then()

    def pick_game(self) -> None:
        from tui.screens.picker.screen import Picker

        self._app.push_screen(Picker(self._profile), self._game_picked)

    def _game_picked(self, choice: GameChoice | None) -> None:
        screen = self._screen
        if choice is None or self._is_on_table(choice):
            return
        if next_game := chosen_game(self._profile, choice, screen.game):
            note = self._leave()
            next_game.attempt.save()  # Saved last, so that it is the game that opens next time.
            screen.open(next_game.with_note(note))
        else:
            screen.say("That game cannot be taken up: another window may have it now.")
            screen.show_warnings()

    def _is_on_table(self, choice: GameChoice) -> bool:
        attempt, game = self._screen.attempt, self._screen.game
        if isinstance(choice, GuidedGame) or attempt.is_over:
            return False
        if isinstance(choice, Game):
            return is_same_game(choice.rules, game.rules) and choice.known_start() == game.known_start()
        if isinstance(choice, SavedGame):
            return choice.id == attempt.progress.id
        if not is_same_game(choice, game.rules):
            return False
        is_waiting = (save.is_game_of(choice) for save in self._profile.store.saved_games())
        return attempt.is_worth_keeping or not any(is_waiting)

    def copy_id(self) -> None:
        """Copy the result of a finished challenge, or else the deal's ID, or else the deal as text."""
        from tui.screens.dialogs.consent import with_position_text
        from tui.screens.dialogs.panels import COPIED, show_copied

        screen, game = self._screen, self._screen.game
        if screen.challenge and screen.attempt.is_over:
            from tui.screens.daily import share

            share(screen, self._profile.store, [screen.challenge])
        # A game saved by an earlier release may have other cards than its number now deals.
        elif game.deal is not None and game.referee.deal(game.deal) == game.start:
            deal_id = format_deal_id(game.rules, game.deal)
            self._app.copy_to_clipboard(deal_id)
            screen.say(f"{deal_id} is this deal's ID. {COPIED}")
        else:
            show = partial(show_copied, screen, "This deal as text")
            with_position_text(screen, screen.attempt, game.known_start(game.cursor), show)

    def pasted(self, text: str) -> None:
        """Text pasted onto the table goes to the box that can read it."""
        shared_ids = re.findall(r"^\s*(\S+@[0-9]+)\s*$", text, re.MULTILINE)
        if shared_ids:
            self.ask_for_id(shared_ids[0])
        elif len(text.strip().splitlines()) > 1 or "{" in text or len(text.strip()) > _LONGEST_LIKELY_ID:
            self.ask_for_position(text)
        elif text.strip():
            self.ask_for_id(text.strip())

    def ask_for_id(self, text: str = "") -> None:
        from tui.screens.dialogs.deal_box import DealBox

        rules = next_rules(self._profile, self._screen.attempt)
        self._app.push_screen(DealBox(self._profile.catalogue(), rules, text), self.play_given)

    def ask_for_position(self, text: str = "") -> None:
        from tui.screens.dialogs.paste_box import PasteBox

        box = PasteBox(self._profile.catalogue(), self._screen.attempt, text)
        self._app.push_screen(box, lambda game: self.play_given(game, then=self._solve_if_known))

    def _solve_if_known(self) -> None:
        if not self._screen.game.has_blanks:
            self._screen.coach.winnable()
