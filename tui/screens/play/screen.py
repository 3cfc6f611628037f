"""The table and the rows around it, kept in step with the game, the record and the coach."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer
from textual.worker import Worker

from core.cards import Card
from core.coach.deals.challenges import Challenge
from core.coach.live.lessons import is_still_guided
from core.coach.records import HelpKind
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.game import Game
from core.game.real_cards import RealGame
from core.rules import Move, Position, View
from core.solver import Verdict
from core.store.settings import Settings
from core.store.tables.counting import Origin, Outcome
from core.text.offers import Offer
from core.text.words import listed, sentence
from tui.quick_start import skip_first_restyle
from tui.screens.play import ending, rows
from tui.screens.play.next_game import NextGame, note_if_unlisted, saved_or_new
from tui.screens.play.scoreboard import Scoreboard
from tui.screens.record_watch import show_warnings
from tui.screens.shell.input_order import DeferredScreen
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, width_of
from tui.table import TableView

if TYPE_CHECKING:
    from core.coach.live.coach import Coach
    from core.coach.reasons.plans import Plan
    from tui.screens.play.guide import Guide

_RECORD_CHECK_SECONDS = 1
_ANIMATION_CHECK_SECONDS = 0.1
_VERDICT_LOOKS: dict[Verdict | None, str] = {Verdict.WINNABLE: "good", Verdict.UNWINNABLE: "bad"}


class PlayScreen(DeferredScreen, inherit_bindings=False):
    """It is also the coach's `FrontEnd`."""

    ALLOW_SELECT = False

    def __init__(
        self, profile: Profile, first: NextGame, run_command: Callable[[str | None], None], paste: Callable[[str], None]
    ) -> None:
        """`run_command` is given the name of each command that the player gives, and `paste` any pasted text."""
        super().__init__()
        self.profile, self.store, self.attempt = profile, profile.store, first.attempt
        self._first, self._run_command, self._paste = first, run_command, paste
        self.table = TableView(on_reach=self._pause_solver)
        self._status, self._message_row, self._buttons = Bar(), Bar(), Bar()
        # Mounted when it is first needed, since each widget delays the start.
        self._long_message = Bar(id="long-message")
        self._message = self._verdict = Span("")
        self.scoreboard = Scoreboard(profile, first.attempt)
        # The daily challenge that is on the table, if it is one.
        self.challenge: Challenge | None = None
        self._guide: Guide | None = None
        self._coach: Coach | None = None
        self._tick: Timer | None = None
        self._shows_unsaved = self.is_stuck = False

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def coach(self) -> "Coach":
        if self._coach is None:
            from core.coach.live.coach import Coach

            self._coach = Coach(self)
        return self._coach

    def offer(self, *offers: Offer) -> str:
        return self.profile.keymap.offer(*offers)

    # Putting a game on the table.

    def compose(self) -> ComposeResult:
        yield from (self._status, self.table, self._message_row, self._buttons)

    def on_mount(self) -> None:
        self._record_check = self.set_interval(_RECORD_CHECK_SECONDS, self._follow_record, pause=True)
        self._apply_settings()
        self._show_game(self._first.message)
        self.call_after_refresh(self._after_first_frame)

    def _after_first_frame(self) -> None:
        note_if_unlisted(self.profile, self.attempt)
        self._begin_play(self._first)
        self.ready.set()

    def open(self, next_game: NextGame) -> None:
        """Put another game on the table. The caller has saved or abandoned the last one."""
        note_if_unlisted(self.profile, next_game.attempt, self.attempt)
        self.attempt = next_game.attempt
        self._show_game(next_game.message)
        self._begin_play(next_game)

    def close(self) -> None:
        if self._coach is not None:
            self._coach.close()
        self.attempt.put_aside()

    def _show_game(self, message: str) -> None:
        self._verdict, self.challenge, self._guide = Span(""), None, None
        self.scoreboard = Scoreboard(self.profile, self.attempt)
        self.table.read_only = self.attempt.is_over
        self.table.point_at(None)
        self.table.mark(frozenset())
        self.table.show(self.game.rules, self.game.shown, deal=not self.attempt.begun)
        self.say(message)
        self._run_clock()

    def _begin_play(self, next_game: NextGame) -> None:
        """The slower half of opening a game, which the first frame does not wait for."""
        self.is_stuck = self._finds_no_move()
        self.scoreboard.read_record()
        if self.scoreboard.shows_record:
            self._record_check.resume()
        else:
            self._record_check.pause()
        self.challenge = self.store.challenges.recognise(self.game)
        self._show_status()
        self.say(self._situation() or next_game.message)
        self.coach.game_changed()
        self.show_warnings()
        if self.game.is_asking:
            self._ask_for_cards(by_player=True, message=next_game.message)
        elif next_game.wants_winnable:
            self._find_winnable_deal(next_game.message)
        else:
            self._begin_guide()

    def _find_winnable_deal(self, note: str) -> None:
        """Swap the untouched deal for a winnable one. A curtain hides the table, so `note` is said afterwards."""
        from tui.screens.dialogs.messages import Choice, Dialog

        rules, is_guided = self.game.rules, HelpKind.GUIDE in self.attempt.marks
        lines = [f"Looking for a winnable deal of {rules.name}..."]
        curtain = Dialog("Dealing", lines, [Choice("any", "esc", "Take any deal")], classes="curtain")

        def found(deal: Deal | None, message: str) -> None:
            if not curtain.is_active:
                return
            curtain.close("found")
            if deal is None:
                self.say(f"{message} {note}".strip())
                self._begin_guide()
                return
            self.attempt.abandon()
            attempt = self.store.start(Game.dealt(rules, deal), Origin.WINNABLE_ONLY)
            if is_guided:
                attempt.mark(HelpKind.GUIDE)
            self.open(NextGame(attempt, message).with_note(note))

        def closed(choice: str | None) -> None:
            if choice != "found":
                self.say(f"This deal is random. {note}".strip())
                # This calls the search off.
                self.coach.game_changed()
                self._begin_guide()

        self.app.push_screen(curtain, closed)
        self.coach.find_winnable_deal(rules, found, "easy" if is_guided else "")

    def _begin_guide(self) -> None:
        if HelpKind.GUIDE in self.attempt.marks and is_still_guided(self.game) and not self.is_stuck:
            from tui.screens.play.guide import Guide

            self._guide = Guide(self.game, self.app, self.offer, self.coach.hint, self.say)
            self._guide.begin(self.table.prompt)

    # Input.

    def on_key(self, event: events.Key) -> None:
        if command := self.profile.keymap.command_for(event.key):
            event.stop()
            self._run_command(command)

    def on_paste(self, event: events.Paste) -> None:
        self._paste(event.text)

    def on_bar_pressed(self, event: Bar.Pressed) -> None:
        on_table = {"cancel": self.table.cancel, "discard": self.table.discard}
        on_table.get(event.command, lambda: self._run_command(event.command))()

    def on_table_view_played(self, event: TableView.Played) -> None:
        if not self.attempt.is_over:
            if self.scoreboard.is_spotting:
                self.scoreboard.spotting.note(is_right=True)
            self.play(event.moves)

    def on_table_view_refused(self, event: TableView.Refused) -> None:
        message = sentence(event.reason)
        if self.scoreboard.is_spotting and not self.attempt.is_over:
            self.scoreboard.spotting.note(is_right=False)
            self.attempt.save()
            self._show_status()
            if self.scoreboard.spotting.has_match:
                match = event.reason.partition(": ")[2]
                message = f"You missed one: {match}. Press {self.table.discard_key} to discard."
        self.say(message, "bad")

    def on_table_view_prompt(self, event: TableView.Prompt) -> None:
        self.say(event.text)

    # Moves. `by_player` is false for those that the coach makes, which no automatic move follows.

    def play(self, moves: Iterable[Move], by_player: bool = True, message: str = "") -> None:
        """`message` is said after the move, unless the game is now over, stuck or plainly won."""
        auto_discard = self.settings.auto_discard and not self.settings.spot_matches
        try:
            turn = self.game.play(moves, by_player and self.settings.auto_play, by_player and auto_discard)
        except IllegalMoveError as error:
            self.say(sentence(str(error)), "bad")
        else:
            self.position_changed(turn.moves, by_player, message or self._turn_report())

    def go_to(self, cursor: int, by_player: bool = False) -> None:
        redone = self.game.turns[cursor - 1].moves if cursor == self.game.cursor + 1 else ()
        self.game.go_to(cursor)
        self.position_changed(redone, by_player)

    def position_changed(self, moves: Sequence[Move] = (), by_player: bool = True, message: str = "") -> None:
        """Save and show the new position, animating the moves that led to it, and tell the coach and the guide."""
        self.attempt.save()
        self.table.show(self.game.rules, self.game.shown, moves)
        self.table.read_only = is_over = self.attempt.is_over
        was_stuck, self.is_stuck = self.is_stuck, by_player and self._finds_no_move()
        is_newly_stuck = self.is_stuck and not was_stuck
        if is_over or is_newly_stuck:
            # Another window may have set a record since the deal.
            self.scoreboard.read_record()
        self.say((self._situation() if by_player or is_over else "") or message)
        self._run_clock()
        self.coach.position_changed(by_player=by_player)
        if self.game.is_asking:
            self._ask_for_cards(by_player)
        elif self.game.is_won:
            self._celebrate()
        if is_over or (is_newly_stuck and moves):
            self._show_end_panel()
        # At a dead end the guide waits, and goes on after an undo.
        if self._guide and by_player and not (self.is_stuck or is_over):
            self._guide.moved()
        self.show_warnings()

    def _finds_no_move(self) -> bool:
        return not self.attempt.is_over and not self.game.has_useful_move()

    def _celebrate(self) -> None:
        self.table.celebrate()
        if self.table.is_animating and self.attempt.outcome is Outcome.WON:
            records = self.scoreboard.new_records()
            self.say(f"You won{f': {listed(records)}' if records else ''}! Any key skips.", "good")

    def _show_end_panel(self) -> None:
        """Open it once the cards have come to rest, unless the player has moved on by then."""
        from tui.screens.play.end_panel import EndPanel

        attempt, position = self.attempt, self.game.position

        def when_still() -> None:
            if self.attempt is not attempt or attempt.game.position is not position or not self.is_active:
                return
            if self.table.is_animating:
                self.set_timer(_ANIMATION_CHECK_SECONDS, when_still)
            else:
                self.say_situation()
                bars = (self._status, self._message_row, self._buttons)
                panel = EndPanel(self.profile, attempt, self.scoreboard, self.challenge, bars)
                self.app.push_screen(panel, self._run_command)

        when_still()

    def _ask_for_cards(self, by_player: bool, message: str = "") -> None:
        """In a game of real cards, have the player name those that have just turned up."""
        from tui.screens.play.card_question import CardQuestion

        game = self.game
        assert isinstance(game, RealGame)

        def show_change() -> None:
            self.table.show(game.rules, game.shown)
            if by_player and (moves := game.play_on(self.settings.auto_play, self.settings.auto_discard)):
                self.table.show(game.rules, game.shown, moves)
            self.attempt.save()

        def closed(are_named: bool | None) -> None:
            self.table.ask_about(None)
            if are_named:
                moves = game.turns[-1].moves if game.cursor else ()
                report = f"{self._turn_report()} {self.offer(Offer.UNDO)}"
                self.position_changed(moves, by_player, report if game.cursor else message or report)
                if not by_player:
                    self.coach.card_named()
            elif game.can_cancel:
                note = "The move is taken back." if game.cursor else ""
                game.cancel()
                self.position_changed(message=note)
            else:
                self.attempt.abandon()
                self.open(saved_or_new(self.profile, game.rules))

        self._pause_solver()
        self._long_message.display = False
        self.app.push_screen(CardQuestion(game, self.table, show_change), closed)

    def _turn_report(self) -> str:
        if not isinstance(self.game, RealGame):
            return ""
        from tui.screens.play.card_question import turn_report

        return turn_report(self.game, self.table)

    # The rest of what the coach needs from a `FrontEnd`.

    @property
    def is_guided(self) -> bool:
        return self._guide is not None and self._guide.is_on and not self.attempt.is_over

    def point_at(self, moves: Sequence[Move] | None) -> None:
        self.table.point_at(moves)
        if moves and self._guide:
            self._guide.hinted(moves)

    def has_room_for(self, text: str) -> bool:
        return rows.has_room_for(text, self.profile.keymap, self.app.size.width)

    def describe(self, moves: Sequence[Move], position: Position | None = None) -> str:
        return self.table.describe(moves, position)

    def preview(self, view: View, plan: "Plan") -> None:
        from tui.screens.play.preview import PreviewScreen

        if self.is_active:
            self.app.push_screen(PreviewScreen(self.profile, self.game.rules, view, plan))

    def name_of(self, card: Card) -> str:
        return self.table.name_of(card)

    def key_for(self, action: str) -> str:
        return self.profile.keymap.keys[action]

    def play_for_player(self, moves: Sequence[Move]) -> None:
        self.play(moves, by_player=False)

    def play_hint(self, moves: Sequence[Move], message: str) -> None:
        self.play(moves, message=message)

    def ask(self, question: str, on_yes: Callable[[], None]) -> None:
        from tui.screens.dialogs.messages import ask

        ask(self, question, on_yes)

    def auto_state_changed(self) -> None:
        self._show_bottom_rows()

    def show_verdict(self, text: str, verdict: Verdict | None) -> None:
        self._verdict = Span(text, _VERDICT_LOOKS.get(verdict, "quiet"), "winnable")
        self._show_status()

    # The status line, the message and the clock.

    def say(self, text: str, look: str = "plain") -> None:
        self._message = Span(text, look)
        self._show_bottom_rows()

    def say_situation(self) -> None:
        self.say(self._situation())

    def _situation(self) -> str:
        return ending.situation(self.attempt, self.is_stuck, self.offer)

    def show_warnings(self) -> None:
        show_warnings(self.app, self.profile)

    def settings_changed(self) -> None:
        self._apply_settings()
        self._show_status()
        self._show_bottom_rows()
        self.coach.settings_changed()

    def _apply_settings(self) -> None:
        self.app.animation_level = "full" if self.settings.animations else "none"
        self.table.set_look(self.settings)
        self.table.reserve_keys(self.profile.keymap.screen_keys, self.key_for("draw"))

    def _show_bottom_rows(self) -> None:
        width, rules, keymap = self.app.size.width, self.game.rules, self.profile.keymap
        message = self._message if self._message.text else Span(self._prompt(), "quiet")
        *above, last = rows.message_rows(message, keymap, width)
        self._message_row.show(last)
        if above and self._long_message.parent is None:
            self.mount(self._long_message)
        self._long_message.show(above[0] if above else [])
        self._long_message.display = bool(above)
        auto_state = self._coach.auto_state if self._coach else "off"
        buttons = rows.main_buttons(rules, keymap, auto_state, self.table.discard_key)
        self._buttons.show(rows.links(rules, keymap, width - width_of(buttons)), buttons)

    def _prompt(self) -> str:
        """What the message row says when there is no message."""
        if trouble := self.store.saving_trouble:
            return f"Not saved yet ({trouble}). Play on: it is tried again."
        if self.scoreboard.is_spotting:
            draw = Offer.DRAW.on(self.key_for("draw"))
            return f"Press {draw}, or {self.table.discard_key} to discard if you spot a match."
        return f"{self.table.prompt} {self.scoreboard.explanation}".strip()

    def _show_status(self) -> None:
        is_unsaved, figures = self.store.saving_trouble is not None, self.scoreboard.figures()
        sides = rows.status_line(self.attempt, self.challenge, figures, self._verdict, is_unsaved, self.app.size.width)
        self._status.show(*sides)
        if is_unsaved != self._shows_unsaved:
            self._shows_unsaved = is_unsaved
            self._show_bottom_rows()

    async def _follow_record(self) -> None:
        if self.scoreboard.shows_record and await self.scoreboard.is_stale():
            self.on_record_replaced()

    def on_record_replaced(self) -> None:
        self.scoreboard.read_record()
        self._show_status()

    def _run_clock(self) -> None:
        """Show the time, and wake when its next second is due. A stopped clock sets no timer."""
        self._show_status()
        if self._tick is not None:
            self._tick.stop()
        is_running = self.attempt.begun and not self.attempt.is_over
        if self._shows_table and (is_running or self.store.is_behind):
            self._tick = self.set_timer(1.01 - self.attempt.seconds % 1 if is_running else 1, self._run_clock)

    @property
    def _shows_table(self) -> bool:
        """False under another screen, and in a window that is too small for the cards."""
        return self.is_active and self.table.scene is not None

    def _pause_or_resume(self) -> None:
        if self._shows_table:
            self.attempt.unpause()
        else:
            self.attempt.pause()
            self._pause_solver()
        self._run_clock()

    def _pause_solver(self) -> None:
        if self._coach is not None:
            self._coach.pause()

    def on_screen_suspend(self) -> None:
        self._pause_or_resume()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        skip_first_restyle(self, event)
        if self.table.scene is not None:
            self._pause_or_resume()
            _: Worker[None] = self.run_worker(self._follow_record, group="record")

    def on_resize(self) -> None:
        self._show_status()
        self._show_bottom_rows()
        self.call_after_refresh(self._pause_or_resume)
