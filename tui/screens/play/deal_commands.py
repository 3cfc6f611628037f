"""The panels through which the player chooses another game, or copies this one."""

import re
from functools import partial

from core.game import Game, format_deal_id
from core.text.offers import Offer
from tui.screens.play.game_commands import GameCommands
from tui.screens.play.next_game import next_rules, practice_game
from tui.screens.play.screen import PlayScreen
from tui.screens.shell.profile import GameChoice, GuidedGame

# Pasted text that is longer than this is taken for a position, as a whole deck on one line is.
_LONGEST_LIKELY_ID = 150


class DealCommands(GameCommands):
    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen, self._app, self._profile = screen, screen.app, screen.profile

    def practise(self, game: Game) -> None:
        screen, last = self._screen, self._screen.attempt
        note = self.leave()
        if last.begun and not last.is_over:
            note = f"Your own game is still saved. {screen.offer(Offer.SAVED_GAMES)}"
        screen.open(practice_game(self._profile, game).with_note(note))

    def pick_challenge(self) -> None:
        from tui.screens.daily import CalendarPanel

        challenge = self._screen.challenge
        self._app.push_screen(CalendarPanel(self._profile, challenge.day if challenge else None), self.open_choice)

    def guided_game(self) -> None:
        self.open_choice(GuidedGame(next_rules(self._profile, self._screen.attempt)))

    def pick_game(self) -> None:
        from tui.screens.picker.screen import Picker

        settings = self._profile.settings

        def closed(choice: GameChoice | None) -> None:
            if self._profile.settings != settings:
                self._screen.settings_changed()
            self.open_choice(choice)

        self._app.push_screen(Picker(self._profile), closed)

    def copy_id(self) -> None:
        """Copy the result of a finished challenge, or else the deal's ID, or else the deal as text."""
        from tui.screens.dialogs.consent import with_position_text
        from tui.screens.dialogs.messages import COPIED, show_copied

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
