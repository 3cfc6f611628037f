"""The commands that put another game on the table, and what becomes of the one that was there."""

import re
from collections.abc import Callable, Sequence

from core.dealing import Deal
from core.game import Game, format_deal_id
from core.game.auto_play import forced_moves
from core.rules import Move
from core.store import Mark, Origin
from core.store.codec import is_same_game
from core.store.saves import SavedGame
from core.text.offers import Offer
from tui.screens.game_choice import GameChoice, GuidedGame
from tui.screens.play.opening import Opening, given_game, new_deal, next_rules, picked, saved_games_offer
from tui.screens.play.stage import Stage

# A whole deck on one line is longer.
_LONGEST_LIKELY_ID = 150
_NEW_RULES = "The rules of this game have changed, and this deal follows the new ones."


class Dealer:
    def __init__(self, screen: Stage) -> None:
        self._screen = screen
        self._app = screen.app
        self._profile = screen.profile

    def deal_anew(self) -> None:
        """The only way to give a game up. It asks first if that makes a loss of one that may still have life in it."""
        screen, attempt, game = self._screen, self._screen.attempt, self._screen.game
        # The deal alone decides a game without choices, so one that comes out is no loss, however early it is left.
        forced = () if game.has_blanks else forced_moves(game.referee, game.position)
        note = self._finish_by(game.finishing_moves() or forced)

        def deal() -> None:
            attempt.abandon()
            rules = next_rules(self._profile, attempt)
            opening = new_deal(self._profile, rules, game).with_note(note)
            screen.open(opening if is_same_game(rules, game.rules) else opening.with_note(_NEW_RULES))

        has_typing = game.has_blanks and not attempt.is_over
        if (attempt.abandoning_loses or has_typing) and not screen.is_stuck:
            from tui.screens.dialogs import ask

            cost = "It cannot be taken up again." if has_typing else "It will count as a loss."
            ask(screen, f"Give up this game for another deal? {cost}", deal)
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
        """For a game that is over, or plainly won."""
        note = self._leave()
        self._screen.open(given_game(self._profile, self._screen.game.afresh()).with_note(note))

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
                note = f"Your last game is still saved. {saved_games_offer(self._profile)}"
            screen.open(given_game(self._profile, game).with_note(note))
        then()

    def pick_game(self) -> None:
        from tui.screens.picker import Picker

        self._app.push_screen(Picker(self._profile), self._game_picked)

    def _game_picked(self, choice: GameChoice | None) -> None:
        screen = self._screen
        if choice is None or self._is_on_table(choice):
            return
        if opening := picked(self._profile, choice, screen.game):
            note = self._leave()
            opening.attempt.save()  # It is the later of the two.
            screen.open(opening.with_note(note))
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

    def find_winnable(self) -> None:
        """Swap the untouched deal on the table for a winnable one, keeping it covered meanwhile."""
        from tui.screens.dialogs import Choice, Dialog

        screen, stand_in = self._screen, self._screen.attempt
        rules, is_guided = stand_in.game.rules, Mark.GUIDE in stand_in.marks
        # What was said of the last game is hidden by the curtain, so it is said again afterwards.
        note = screen.opening.message
        lines = [f"Looking for a winnable deal of {rules.name}..."]
        curtain = Dialog("Dealing", lines, [Choice("any", "esc", "Take any deal")], classes="curtain")

        def found(deal: Deal | None, message: str) -> None:
            if not curtain.is_active:
                return
            curtain.close("found")
            if deal is None:
                screen.say(f"{message} {note}".strip())
                screen.begin_guide()
                return
            stand_in.abandon()
            attempt = self._profile.store.start(Game.dealt(rules, deal), Origin.WINNABLE_ONLY)
            if is_guided:
                attempt.mark(Mark.GUIDE)
            screen.open(Opening(attempt, message).with_note(note))

        def closed(choice: str | None) -> None:
            if choice != "found":
                screen.say(f"This deal is random. {note}".strip())
                # Calls the search off.
                screen.coach.game_changed()
                screen.begin_guide()

        self._app.push_screen(curtain, closed)
        screen.coach.find_winnable_deal(rules, found, "easy" if is_guided else "")

    def copy_id(self) -> None:
        """No terminal says whether the clipboard took the text, so it is shown too."""
        screen, game = self._screen, self._screen.game
        if screen.challenge and screen.is_over:
            from tui.screens.daily.sharing import share

            share(screen, self._profile.store, [screen.challenge])
        # A game saved by an earlier release may have other cards than its number now deals.
        elif game.deal is not None and game.referee.deal(game.deal) == game.start:
            from tui.screens.dialogs import COPIED

            deal_id = format_deal_id(game.rules, game.deal)
            self._app.copy_to_clipboard(deal_id)
            screen.say(f"{deal_id} is this deal's ID. {COPIED}")
        else:
            from tui.screens.consent import with_position_text

            with_position_text(screen, screen.attempt, game.known_start(game.cursor), self._copy_text)

    def _copy_text(self, text: str) -> None:
        from tui.screens.dialogs import show_copied

        show_copied(self._screen, "This deal as text", text)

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
        from tui.screens.deal_box import DealBox

        rules = next_rules(self._profile, self._screen.attempt)
        self._app.push_screen(DealBox(self._profile.catalogue(), rules, text), self.play_given)

    def ask_for_position(self, text: str = "") -> None:
        from tui.screens.paste_box import PasteBox

        box = PasteBox(self._profile.catalogue(), self._screen.attempt, text)
        self._app.push_screen(box, lambda game: self.play_given(game, then=self._solve_if_known))

    def _solve_if_known(self) -> None:
        if not self._screen.game.has_blanks:
            self._screen.coach.winnable()
