"""What each named command does. Every screen that one opens is imported when it is first wanted."""

from collections.abc import Callable
from functools import partial

from core.coach.records import HelpKind
from core.errors import IllegalMoveError
from core.game import Game
from core.game.looking import seen_in_stock, whereabouts
from core.rules import observe
from core.text.offers import Offer
from core.text.words import sentence
from tui.screens.play.deal_commands import DealCommands
from tui.screens.play.game_commands import ONLY_IN_PLAY
from tui.screens.play.screen import PlayScreen
from tui.screens.record_watch import quit_safely


class Commands:
    def __init__(self, screen: PlayScreen) -> None:
        self._screen, self._app, self._profile = screen, screen.app, screen.profile
        self.deals = deals = DealCommands(screen)
        self._handlers: dict[str, Callable[[], None]] = deals.handlers | {
            "draw": screen.table.draw,
            "seen": self._list_seen_cards,
            "find": self._find,
            "pause": self._pause,
            "spot": self._switch_spotting,
            "why_not": self._why_not,
            "live": self._switch_live_verdict,
            "review": self._review,
            "games": deals.pick_game,
            "daily": deals.pick_challenge,
            "puzzles": self._puzzles,
            "guide": deals.guided_game,
            "deal": deals.ask_for_id,
            "copy": deals.copy_id,
            "paste": deals.ask_for_position,
            "statistics": self._statistics,
            "odds": self._odds,
            "settings": self._settings,
            "palette": self._menu,
            "help": self._help,
            "quit": lambda: quit_safely(self._app, self._profile),
        }

    def run(self, command: str | None) -> None:
        if command in (*ONLY_IN_PLAY, "restart", "new", "winnable_deal") and self._screen.table.scene is None:
            self._screen.say("Make the window larger to play on.")
        elif command in ONLY_IN_PLAY and self._screen.attempt.is_over:
            self._screen.say_situation()
        elif command in self._handlers:
            if command in ("hint", "play_hint", "preview"):
                # The keys that a hint prints work only if no card is held.
                self._screen.table.let_go(quietly=True)
            self._handlers[command]()

    def _why_not(self) -> None:
        try:
            held = self._screen.table.held_move()
        except IllegalMoveError as refusal:
            self._screen.say(sentence(str(refusal)), "bad")
        else:
            self._screen.coach.why_not(held)

    def _replay(self, game: Game | None) -> None:
        """Play on from a reviewed turn; or, with no turns, play the deal from its start even if it is in progress."""
        screen, attempt = self._screen, self._screen.attempt
        if game and game.turns:
            self.deals.practise(game)
            return

        def restart_if_in_progress() -> None:
            if screen.attempt is attempt or screen.game.cursor:
                self.deals.restart()

        self.deals.play_given(game, then=restart_if_in_progress)

    def _list_seen_cards(self) -> None:
        from tui.screens.dialogs.messages import Notice

        screen = self._screen
        lines = seen_in_stock(screen.game.referee.piles, observe(screen.game), screen.name_of)
        self._app.push_screen(Notice("Cards seen", "\n\n".join(lines).splitlines()))

    def _find(self) -> None:
        from tui.screens.play.find import FindPanel

        screen, table = self._screen, self._screen.table
        table.let_go(quietly=True)
        where = partial(
            whereabouts, screen.game.referee.piles, observe(screen.game), name_of=table.name_of, keys=table.labels
        )

        def closed(keeps_marks: bool | None) -> None:
            if keeps_marks and table.marked:
                answer = where(table.marked)
                offer = f" {Offer.UNMARK.on('Esc')}."
                screen.say(answer + offer * screen.has_room_for(answer + offer))
            else:
                table.mark(frozenset())
                screen.say_situation()

        screen.say("")
        self._app.push_screen(FindPanel(screen.game.rules, table, where), closed)

    def _pause(self) -> None:
        from tui.screens.dialogs.messages import Choice, Dialog

        key = self._screen.key_for
        choices = [Choice("play on", key("pause"), "Play on"), Choice("quit", key("quit"), "Quit")]
        self._app.push_screen(Dialog("Paused", ["The clock is stopped."], choices, classes="curtain"), self.run)

    def _switch_live_verdict(self) -> None:
        screen, live = self._screen, not self._profile.settings.live_verdict
        self._profile.change(live_verdict=live)
        screen.settings_changed()
        if not live:
            screen.say("Live verdict is off.")
        elif screen.game.has_blanks:
            screen.coach.conversation.say_cards_are_unnamed()
        elif screen.attempt.help_changes_count:
            screen.say(f"Live verdict starts with your next move, and assists a win. {screen.offer(Offer.LIVE_OFF)}")
        else:
            screen.say("Live verdict is on: wins count as assisted.")
        screen.show_warnings()

    def _switch_spotting(self) -> None:
        screen, is_on = self._screen, not self._profile.settings.spot_matches
        if not screen.game.referee.piles.row.is_drawn:
            screen.say("Matches are spotted only in games like Bozo and One-Handed.")
            return
        self._profile.change(spot_matches=is_on, **({"auto_discard": False} if is_on else {}))
        screen.settings_changed()
        on = f"No cards are marked now: spot each match yourself. {screen.offer(Offer.SPOT_OFF)}"
        screen.say(on if is_on else "The two compared cards are marked again.")
        screen.show_warnings()

    def _puzzles(self) -> None:
        from tui.screens.puzzles import PuzzleScreen

        self._app.push_screen(PuzzleScreen(self._profile))

    def _review(self) -> None:
        from tui.screens.dialogs.consent import with_consent

        screen = self._screen
        if screen.game.turns:
            why = "The review shows whether this game can still be won."
            with_consent(screen, screen.attempt, HelpKind.VERDICT, why, self._open_review)
        else:
            screen.say("There are no moves to review yet.")

    def _open_review(self) -> None:
        from tui.screens.review import ReviewScreen

        attempt, store = self._screen.attempt, self._profile.store
        review = ReviewScreen(attempt.game, self._profile.settings, store, attempt.seconds, known=attempt.verdicts)
        self._app.push_screen(review, self._replay)

    def _statistics(self) -> None:
        from tui.screens.statistics.screen import StatisticsScreen

        self._app.push_screen(StatisticsScreen(self._profile, self._screen.game.rules), self._replay)

    def _odds(self) -> None:
        from tui.screens.odds import OddsScreen

        self._app.push_screen(OddsScreen(self._screen.game.rules, self._profile.settings))

    def _settings(self) -> None:
        from tui.screens.settings import SettingsPanel

        panel = SettingsPanel(self._profile, self._screen.game.rules, self._screen.settings_changed)
        self._app.push_screen(panel, lambda _: self._screen.show_warnings())

    def _menu(self) -> None:
        from tui.screens.dialogs.command_menu import CommandMenu

        self._app.push_screen(CommandMenu(self._profile.keymap), self.run)

    def _help(self) -> None:
        from tui.screens.help import Help

        self._app.push_screen(Help(self._screen.game.rules, self._profile))
