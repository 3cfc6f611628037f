"""What the play screen shows: the table and its rows, kept in step with the game, the store and the coach."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from textual.app import ComposeResult
from textual.timer import Timer
from textual.worker import Worker

from core.coach.challenges import Challenge
from core.errors import IllegalMoveError
from core.game import Game
from core.game.real_cards import RealGame
from core.rules import Move
from core.store import Outcome
from core.text.offers import Offer
from core.text.words import listed, sentence
from tui.keys import SCREEN_COMMANDS
from tui.screens.bar import Bar, Piece, shortened
from tui.screens.input_order import DeferredScreen
from tui.screens.play import rows
from tui.screens.play.opening import Opening, note_if_unlisted, saved_or_new
from tui.screens.play.scoreboard import Scoreboard
from tui.screens.profile import Profile
from tui.table import TableView

if TYPE_CHECKING:
    from core.coach.coach import Coach


_RECORD_CHECK_SECONDS = 1


class Companion(Protocol):
    """What the stage tells the guide of a guided game."""

    def moved(self) -> None: ...

    def hinted(self, moves: Sequence[Move]) -> None: ...


class Stage(DeferredScreen, inherit_bindings=False):
    """Commands act on this. `PlayScreen` joins the two."""

    ALLOW_SELECT = False

    def __init__(self, profile: Profile, opening: Opening) -> None:
        super().__init__()
        self.profile = profile
        self.attempt = opening.attempt
        self.table = TableView(on_reach=self._pause_solver)
        self.opening = opening
        self._status, self._message_row, self._buttons = Bar(id="status"), Bar(id="message"), Bar(id="buttons")
        self._message = self._verdict = Piece("")
        self.scoreboard = Scoreboard(profile, opening.attempt)
        # The daily challenge that is on the table, and the guide of a guided game.
        self.challenge: Challenge | None = None
        self.guide: Companion | None = None
        self._coach: Coach | None = None
        self._tick: Timer | None = None
        self._shows_unsaved = self.is_stuck = False

    def compose(self) -> ComposeResult:
        yield from (self._status, self.table, self._message_row, self._buttons)

    def on_mount(self) -> None:
        self._record_check = self.set_interval(_RECORD_CHECK_SECONDS, self._follow_record, pause=True)
        self._dress_table()
        self._lay_out(self.opening)
        self.call_after_refresh(self._after_first_frame)

    def _after_first_frame(self) -> None:
        note_if_unlisted(self.profile, self.attempt)
        self._welcome(self.opening)
        self.ready.set()

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def is_over(self) -> bool:
        return self.attempt.is_over

    @property
    def coach(self) -> "Coach":
        if self._coach is None:
            self._coach = self.new_coach()
        return self._coach

    def new_coach(self) -> "Coach":
        raise NotImplementedError

    def find_winnable(self) -> None:
        """Swap the untouched deal on the table for a winnable one."""
        raise NotImplementedError

    def show_ending(self) -> None:
        raise NotImplementedError

    def begin_guide(self) -> None:
        """If this is a guided game that has not gone far."""
        raise NotImplementedError

    def key_for(self, command: str) -> str:
        return self.profile.keymap.keys[command]

    def offer(self, *offers: Offer) -> str:
        """A sentence that names these commands by their keys."""
        return ", ".join(offer.on(self.key_for(offer.command)) for offer in offers) + "."

    def open(self, opening: Opening) -> None:
        """Put another game on the table. The caller has dealt with the last one."""
        note_if_unlisted(self.profile, opening.attempt, self.attempt)
        self.opening, self.attempt = opening, opening.attempt
        self._lay_out(opening)
        self._welcome(opening)

    def _lay_out(self, opening: Opening) -> None:
        self._verdict, self.challenge, self.guide = Piece(""), None, None
        self.scoreboard = Scoreboard(self.profile, self.attempt)
        self.table.read_only = self.is_over
        self.table.point_at(None)
        self.table.show(self.game.rules, self.game.shown, deal=not self.attempt.begun)
        self.say(opening.message)
        self._run_clock()

    def _welcome(self, opening: Opening) -> None:
        self.is_stuck = self._finds_no_move()
        self.scoreboard.read_record()
        if self.scoreboard.shows_record:
            self._record_check.resume()
        else:
            self._record_check.pause()
        self.challenge = self.profile.store.calendar.recognise(self.game)
        self.show_status()
        self.say(self._outlook() or opening.message)
        self.coach.game_changed()
        self.show_warnings()
        if self.game.is_asking:
            self._ask_for_cards(by_player=True, message=opening.message)
        elif opening.wants_winnable:
            self.find_winnable()
        else:
            self.begin_guide()

    async def _follow_record(self) -> None:
        if self.scoreboard.shows_record and await self.scoreboard.is_stale():
            self.scoreboard.read_record()
            self.show_status()

    def on_record_replaced(self) -> None:
        self.scoreboard.read_record()
        self.show_status()

    def close(self) -> None:
        if self._coach is not None:
            self._coach.close()
        self.attempt.put_aside()

    def settings_changed(self) -> None:
        self._dress_table()
        self.show_status()
        self.show_rows()
        self.coach.settings_changed()

    def _dress_table(self) -> None:
        settings = self.profile.settings
        self.app.animation_level = "full" if settings.animations else "none"
        self.table.set_look(settings)
        self.table.reserve_keys([self.key_for(command.name) for command in SCREEN_COMMANDS], self.key_for("draw"))

    def play(self, moves: Iterable[Move], by_player: bool = True, message: str = "") -> None:
        """`message` is said after the move, unless the stage has something of its own to say."""
        settings = self.profile.settings
        try:
            auto_discard = settings.auto_discard and not settings.spot_matches
            turn = self.game.play(moves, by_player and settings.auto_play, by_player and auto_discard)
        except IllegalMoveError as error:
            self.refuse(str(error))
        else:
            self._changed(turn.moves, by_player, message or self._turn_report())

    def go_to(self, cursor: int, by_player: bool = True) -> None:
        redone = self.game.turns[cursor - 1].moves if cursor == self.game.cursor + 1 else ()
        self.game.go_to(cursor)
        self._changed(redone, by_player)

    def correct_deal(self) -> bool:
        """Before the first move of a blank deal, ask for its last card again. False in any other position."""
        game = self.game
        if game.cursor or not isinstance(game, RealGame) or not game.take_back_name():
            return False
        self._changed((), by_player=True)
        return True

    def _ask_for_cards(self, by_player: bool, message: str = "") -> None:
        from tui.screens.play.naming import ask_for_cards

        game = self.game
        assert isinstance(game, RealGame)

        def answered(is_named: bool) -> None:
            if is_named:
                moves = game.turns[-1].moves if game.cursor else ()
                told = f"{self._turn_report()} {self.offer(Offer.UNDO)}"
                self._changed(moves, by_player, told if game.cursor else message or told)
                if not by_player:
                    self.coach.card_named()
            elif game.can_cancel:
                note = "The move is taken back." if game.cursor else ""
                game.cancel()
                self._changed((), by_player=True, message=note)
            else:
                self.attempt.abandon()
                self.open(saved_or_new(self.profile, game.rules))

        self._pause_solver()
        ask_for_cards(self.attempt, self.table, self.profile.settings if by_player else None, answered)

    def _turn_report(self) -> str:
        if not isinstance(self.game, RealGame):
            return ""
        from tui.screens.play.naming import turn_report

        return turn_report(self.game, self.table)

    def _changed(self, moves: Sequence[Move], by_player: bool, message: str = "") -> None:
        self.attempt.save()
        self.table.show(self.game.rules, self.game.shown, moves)
        self.table.read_only = self.is_over
        was_stuck, self.is_stuck = self.is_stuck, by_player and self._finds_no_move()
        if self.is_over or (self.is_stuck and not was_stuck):
            # Another window may have set a record since the deal.
            self.scoreboard.read_record()
        self.say((self._outlook() if by_player or self.is_over else "") or message)
        self._run_clock()
        self.coach.position_changed(by_player=by_player)
        if self.game.is_asking:
            self._ask_for_cards(by_player)
        elif self.game.is_won:
            self._celebrate()
        if self.is_over or (self.is_stuck and not was_stuck and moves):
            self.show_ending()
        if self.guide and by_player:
            self.guide.moved()
        self.show_warnings()

    def _celebrate(self) -> None:
        self.table.celebrate()
        if self.table.is_animating and self.attempt.outcome is Outcome.WON:
            feats = self.scoreboard.feats()
            self.say(f"You won{f': {listed(feats)}' if feats else ''}! Any key skips.", "good")

    def _finds_no_move(self) -> bool:
        return not self.is_over and not self.game.has_useful_move()

    def _outlook(self) -> str:
        """What the player should know about the position without asking."""
        if self.is_over:
            next_steps = self.offer(Offer.NEW_DEAL, Offer.REPLAY, *[Offer.REVIEW] * self.game.rules.has_choices)
            return f"{'The game is won' if self.game.is_won else 'The cards have run out'}. {next_steps}"
        if self.is_stuck and not self.game.cursor:
            return f"This deal has no useful move at all. {self.offer(Offer.NEW_DEAL)}"
        if self.is_stuck:
            return f"No useful move is left. {self.offer(Offer.UNDO, Offer.LOOK_BACK, Offer.NEW_DEAL)}"
        if self.game.finishing_moves():
            return f"The rest is plain: {self.offer(Offer.FINISH)}"
        return ""

    def show_outlook(self) -> None:
        self.say(self._outlook())

    def show_warnings(self) -> None:
        if warnings := self.profile.take_warnings():
            from tui.screens.dialogs import troubles

            self.app.push_screen(troubles("Warning", warnings))

    def say(self, text: str, look: str = "plain") -> None:
        self._message = Piece(text, look)
        self.show_rows()

    def refuse(self, reason: str) -> None:
        self.say(sentence(reason), "bad")

    def show_verdict(self, text: str, look: str) -> None:
        self._verdict = Piece(text, look, "winnable")
        self.show_status()

    def show_rows(self) -> None:
        width = self.app.size.width
        message = self._message
        if not message.text:
            trouble = self.profile.store.saving_trouble
            resting = f"Not saved yet ({trouble}). Play on: it is tried again." if trouble else self._prompt()
            message = Piece(shortened(resting, width - 1), "quiet")
        auto_state = self._coach.auto_state if self._coach else "off"
        rules, keymap = self.game.rules, self.profile.keymap
        buttons = rows.main_buttons(rules, keymap, auto_state, self.table.discard_key)
        first, second = rows.bottom_rows(message, rules, keymap, buttons, width)
        self._message_row.show(first)
        self._buttons.show(*second)

    def _prompt(self) -> str:
        if not self.scoreboard.is_spotting:
            return self.table.prompt
        draw = Offer.DRAW.on(self.key_for("draw"))
        return f"Press {draw}, or {self.table.discard_key} to discard if you spot a match."

    def show_status(self) -> None:
        is_unsaved = self.profile.store.saving_trouble is not None
        deal, figures = rows.deal_name(self.attempt, self.challenge), self.scoreboard.figures()
        self._status.show(
            *rows.status_line(self.attempt, deal, figures, self._verdict, is_unsaved, self.app.size.width)
        )
        if is_unsaved != self._shows_unsaved:
            self._shows_unsaved = is_unsaved
            self.show_rows()

    def _run_clock(self) -> None:
        """Show the time, and wake when its next second is due. A stopped clock costs nothing."""
        self.show_status()
        if self._tick is not None:
            self._tick.stop()
        is_running = self.attempt.begun and not self.is_over
        if self.shows_table and (is_running or self.profile.store.is_behind):
            self._tick = self.set_timer(1.01 - self.attempt.seconds % 1 if is_running else 1, self._run_clock)

    @property
    def shows_table(self) -> bool:
        """False under another screen, and in a window that is too small for the cards."""
        return self.is_active and self.table.scene is not None

    def _mind_the_clock(self) -> None:
        if self.shows_table:
            self.attempt.unpause()
        else:
            self.attempt.pause()
            self._pause_solver()
        self._run_clock()

    def _pause_solver(self) -> None:
        if self._coach is not None:
            self._coach.pause()

    def on_screen_suspend(self) -> None:
        self._mind_the_clock()

    def on_screen_resume(self) -> None:
        if self.table.scene is not None:
            self._mind_the_clock()
            _: Worker[None] = self.run_worker(self._follow_record, group="record")

    def on_resize(self) -> None:
        self.show_status()
        self.show_rows()
        self.call_after_refresh(self._mind_the_clock)

    def command_at(self, x: int, y: int) -> str | None:
        """What a click here would ask for, were no panel open."""
        bars = (self._status, self._message_row, self._buttons)
        return next((bar.command_at(x) for bar in bars if bar.region.contains(x, y)), None)

    def on_table_view_played(self, event: TableView.Played) -> None:
        if not self.is_over:
            if self.scoreboard.is_spotting:
                self.scoreboard.spotting.note(is_right=True)
            self.play(event.moves)

    def on_table_view_refused(self, event: TableView.Refused) -> None:
        if not self.scoreboard.is_spotting or self.is_over:
            self.refuse(event.reason)
            return
        spotting = self.scoreboard.spotting
        spotting.note(is_right=False)
        self.attempt.save()
        self.show_status()
        if spotting.has_match:
            match = event.reason.partition(": ")[2]
            self.say(f"You missed one: {match}. Press {self.table.discard_key} to discard.", "bad")
        else:
            self.refuse(event.reason)

    def on_table_view_prompt(self, event: TableView.Prompt) -> None:
        self.say(event.text)
