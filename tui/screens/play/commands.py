"""What each named command does. Every screen that one opens is imported when it is first wanted."""

from collections.abc import Callable

from core.coach.records import HelpKind
from core.errors import IllegalMoveError
from core.game import Game
from core.game.auto_play import forced_moves
from core.game.real_cards import RealGame
from core.text.offers import Offer
from core.text.words import sentence
from tui.screens.play.deal_commands import DealCommands
from tui.screens.play.screen import PlayScreen
from tui.screens.record_watch import quit_safely

_ONLY_IN_PLAY = (
    *("draw", "undo", "redo", "finish", "pause", "bookmark", "to_bookmark"),
    *("hint", "play_hint", "preview", "why_not", "outlook", "winnable", "solve", "solve_fair", "step", "rewind"),
)


class Commands:
    def __init__(self, screen: PlayScreen) -> None:
        self._screen, self._app, self._profile = screen, screen.app, screen.profile
        self.deals = deals = DealCommands(screen)
        coach = screen.coach
        self._handlers: dict[str, Callable[[], None]] = {
            "draw": screen.table.draw,
            "undo": self._undo,
            "redo": lambda: self._step(1, "There is no move to redo."),
            "bookmark": self._set_bookmark,
            "to_bookmark": self._return_to_bookmark,
            "finish": self._finish,
            "restart": self._restart,
            "pause": self._pause,
            "spot": self._switch_spotting,
            "hint": lambda: self._with_empty_hand(coach.hint),
            "play_hint": lambda: self._with_empty_hand(coach.play_hint),
            "preview": lambda: self._with_empty_hand(coach.preview),
            "why_not": self._why_not,
            "outlook": coach.outlook,
            "winnable": coach.winnable,
            "solve": coach.auto_solve,
            "solve_fair": coach.auto_solve_fair,
            "step": coach.step,
            "rewind": coach.rewind,
            "live": self._switch_live_verdict,
            "review": self._review,
            "new": deals.deal_anew,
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
        if command in (*_ONLY_IN_PLAY, "restart", "new") and self._screen.table.scene is None:
            self._screen.say("Make the window larger to play on.")
        elif command in _ONLY_IN_PLAY and self._screen.attempt.is_over:
            self._screen.say_situation()
        elif command in self._handlers:
            self._handlers[command]()

    def _with_empty_hand(self, command: Callable[[], None]) -> None:
        """The keys that a hint prints work only if no card is held."""
        self._screen.table.let_go(quietly=True)
        command()

    def _why_not(self) -> None:
        try:
            held = self._screen.table.held_move()
        except IllegalMoveError as refusal:
            self._screen.say(sentence(str(refusal)), "bad")
        else:
            self._screen.coach.why_not(held)

    def _set_bookmark(self) -> None:
        screen = self._screen
        screen.coach.pause()
        screen.attempt.set_bookmark()
        screen.say(f"The bookmark is at move {screen.game.move_count}. {screen.offer(Offer.TO_BOOKMARK)}")

    def _return_to_bookmark(self) -> None:
        screen = self._screen
        if screen.attempt.return_to_bookmark():
            screen.position_changed(message=f"Back at the bookmark, move {screen.game.move_count}.")
        else:
            screen.say(f"This game has no bookmark. {screen.offer(Offer.BOOKMARK)}")

    def _undo(self) -> None:
        game = self._screen.game
        # Before the first move of real cards, undo asks again for the last card of the deal.
        if not game.cursor and isinstance(game, RealGame) and game.take_back_name():
            self._screen.position_changed()
        else:
            self._step(-1, "There is no move to undo.")

    def _step(self, turns: int, refusal: str) -> None:
        game = self._screen.game
        if 0 <= game.cursor + turns <= len(game.turns):
            self._screen.go_to(game.cursor + turns, by_player=True)
        else:
            self._screen.say(refusal)

    def _restart(self) -> None:
        screen = self._screen
        # Going back from a game that is plainly won would throw the win away.
        if screen.attempt.is_over or (screen.game.cursor and screen.game.finishing_moves()):
            self.deals.replay()
        elif screen.game.cursor:
            screen.go_to(0, by_player=True)
            screen.say(f"Back at the start of the deal. {screen.offer(Offer.REDO)}")
        else:
            screen.say("This is the start of the deal.")

    def _replay(self, game: Game | None) -> None:
        """Play on from a reviewed turn; or, with no turns, play the deal from its start even if it is in progress."""
        screen, attempt = self._screen, self._screen.attempt
        if game and game.turns:
            self.deals.practise(game)
            return

        def restart_if_in_progress() -> None:
            if screen.attempt is attempt or screen.game.cursor:
                self._restart()

        self.deals.play_given(game, then=restart_if_in_progress)

    def _finish(self) -> None:
        game = self._screen.game
        if moves := game.finishing_moves() or forced_moves(game.referee, game.position):
            self._screen.play(moves)
        else:
            self._screen.say("The game is not plainly won yet: there are still cards to turn up or choices to make.")

    def _pause(self) -> None:
        from tui.screens.dialogs.panels import Choice, Dialog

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

        panel = SettingsPanel(self._profile, self._screen.settings_changed)
        self._app.push_screen(panel, lambda _: self._screen.show_warnings())

    def _menu(self) -> None:
        from tui.screens.dialogs.command_menu import CommandMenu

        self._app.push_screen(CommandMenu(self._profile.keymap), self.run)

    def _help(self) -> None:
        from tui.screens.help import Help

        self._app.push_screen(Help(self._screen.game.rules, self._profile))
