"""The commands that put another game on the table, and what becomes of the one that was there."""

import re
from collections.abc import Callable

from core.dealing import Deal
from core.game import Game, format_deal_id
from core.rules import Rules
from core.store import Mark, Origin
from core.store.saves import SavedGame
from core.text.offers import Offer
from tui.screens.game_choice import GameChoice, GuidedGame
from tui.screens.play.opening import Opening, given_game, new_deal, picked
from tui.screens.play.stage import Stage

# A whole deck on one line is longer.
_LONGEST_LIKELY_ID = 150


class Dealer:
    def __init__(self, screen: Stage) -> None:
        self._screen = screen
        self._app = screen.app
        self._profile = screen.profile

    def _give_up(self, then: Callable[[], None]) -> None:
        """Abandon the game, asking first if that makes a loss of one that may still have life in it."""
        attempt = self._screen.attempt

        def abandon() -> None:
            attempt.abandon()
            then()

        has_typing = attempt.game.has_blanks and not attempt.is_over
        if (attempt.abandoning_loses or has_typing) and not self._screen.is_stuck:
            from tui.screens.dialogs import ask

            cost = "It cannot be taken up again." if has_typing else "It will count as a loss."
            ask(self._screen, f"Give up this game for another deal? {cost}", abandon)
        else:
            abandon()

    def deal_anew(self) -> None:
        last = self._screen.game
        self._give_up(lambda: self._screen.open(new_deal(self._profile, self._current(last.rules), last)))

    def _current(self, rules: Rules) -> Rules:
        """A saved game keeps the rules that it began with; the next deal follows the file as it is now."""
        return next((other for other in self._profile.catalogue().own_games() if other.id == rules.id), rules)

    def replay(self) -> None:
        self.play_given(self._screen.game.afresh())

    def pick_challenge(self) -> None:
        from tui.screens.daily import CalendarPanel

        challenge = self._screen.challenge
        self._app.push_screen(CalendarPanel(self._profile, challenge.day if challenge else None), self._game_picked)

    def guided_game(self) -> None:
        self._game_picked(GuidedGame(self._current(self._screen.game.rules)))

    def play_given(self, game: Game | None, then: Callable[[], None] = lambda: None) -> None:
        if game is None:
            return
        screen = self._screen

        def lay_out() -> None:
            screen.open(given_game(self._profile, game))
            then()

        if game.rules.id != screen.game.rules.id or screen.is_over:
            screen.attempt.put_aside()
            lay_out()
        elif (game.rules, game.known_start()) == (screen.game.rules, screen.game.known_start()):
            screen.say(f"That deal is already on the table. {screen.offer(Offer.RESTART)}")
            then()
        else:
            self._give_up(lay_out)

    def pick_game(self) -> None:
        from tui.screens.picker import Picker

        self._app.push_screen(Picker(self._profile), self._game_picked)

    def _game_picked(self, choice: GameChoice | None) -> None:
        screen, last = self._screen, self._screen.attempt
        if choice is None or self._is_on_table(choice):
            return
        if opening := picked(self._profile, choice, last.game):
            last.put_aside()
            opening.attempt.save()  # It is the later of the two.
            screen.open(opening)
        else:
            screen.say("That game cannot be taken up: another window may have it now.")
            screen.show_warnings()

    def _is_on_table(self, choice: GameChoice) -> bool:
        attempt = self._screen.attempt
        if isinstance(choice, GuidedGame):
            return False
        if isinstance(choice, Game):
            return not attempt.is_over and (choice.rules, choice.start) == (attempt.game.rules, attempt.game.start)
        if isinstance(choice, SavedGame):
            return choice.id == attempt.progress.id
        if choice.id != attempt.game.rules.id or attempt.is_over:
            return False
        return attempt.begun or attempt.game.has_blanks or choice.id not in self._profile.store.games_in_progress()

    def find_winnable(self) -> None:
        """Swap the untouched deal on the table for a winnable one, keeping it covered meanwhile."""
        from tui.screens.dialogs import Choice, Dialog

        screen, stand_in = self._screen, self._screen.attempt
        rules, is_guided = stand_in.game.rules, Mark.GUIDE in stand_in.marks
        lines = [f"Looking for a winnable deal of {rules.name}..."]
        curtain = Dialog("Dealing", lines, [Choice("any", "esc", "Take any deal")], classes="curtain")

        def found(deal: Deal | None, message: str) -> None:
            if not curtain.is_active:
                return
            curtain.close("found")
            if deal is None:
                screen.say(message)
                screen.begin_guide()
                return
            stand_in.abandon()
            attempt = self._profile.store.start(Game.dealt(rules, deal), Origin.WINNABLE_ONLY)
            if is_guided:
                attempt.mark(Mark.GUIDE)
            screen.open(Opening(attempt, message))

        def closed(choice: str | None) -> None:
            if choice != "found":
                screen.say("This deal is random.")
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
        elif game.deal is not None:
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

        self._app.push_screen(DealBox(self._profile.catalogue(), self._screen.game.rules, text), self.play_given)

    def ask_for_position(self, text: str = "") -> None:
        from tui.screens.paste_box import PasteBox

        box = PasteBox(self._profile.catalogue(), self._screen.attempt, text)
        self._app.push_screen(box, lambda game: self.play_given(game, then=self._solve_if_known))

    def _solve_if_known(self) -> None:
        if not self._screen.game.has_blanks:
            self._screen.coach.winnable()
