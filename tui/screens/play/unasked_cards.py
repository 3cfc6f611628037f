"""With real cards, a card that is typed when none is asked for must not act as commands: `qh` is not Quit and Hint.

So a key that could begin a card, and would do something by itself, is held back until it is clear which was meant.
"""

from textual import events
from textual.timer import Timer

from core.errors import IllegalMoveError
from core.text.words import sentence
from tui.key_names import written_key
from tui.keys import COMMANDS, CURSOR, Command
from tui.screens.dialogs.messages import Dialog
from tui.screens.play.card_question import RANK_KEYS, SUIT_KEYS
from tui.screens.play.screen import PlayScreen
from tui.screens.shell.input_order import OrderedInputApp

# How long a suit letter, or a digit that makes a move, waits for the rest of a card.
_WAIT_SECONDS = 0.8
_NOT_ASKED = "No card is being asked for"
# Every way to type a card, with the rank or the suit first. After a suit, a 1 is the start of 10.
_CARDS = {
    *(rank + suit for rank in (*RANK_KEYS, "10", "1") for suit in SUIT_KEYS),
    *(suit + rank for rank in (*RANK_KEYS, "10") for suit in SUIT_KEYS),
}
_CARDS_AND_BEGINNINGS = {spelling[: length + 1] for spelling in _CARDS for length in range(len(spelling))}


class UnaskedCardGuard:
    def __init__(self, app: OrderedInputApp, play: PlayScreen) -> None:
        self._app, self._play = app, play
        # The keys so far of what may be a card, and those of them that have not been delivered.
        self._typed = ""
        self._held: list[events.Key] = []
        # The held key is a command that waits for Enter, with no time limit.
        self._wants_enter = False
        self._timer: Timer | None = None

    def forget(self) -> None:
        if self._timer:
            self._timer.stop()
        if self._wants_enter:
            self._play.say_situation()
        self._typed, self._held, self._wants_enter, self._timer = "", [], False, None

    async def take_key(self, event: events.Key) -> None:
        key = written_key(event.key)
        if not self._is_at_table:
            self.forget()
        typed = self._typed + key
        if self._wants_enter and key == "enter":
            await self._release()
        elif self._typed and not self._are_cursor_keys(typed) and typed.lower() in _CARDS_AND_BEGINNINGS:
            await self._add(event, typed)
        else:
            if self._wants_enter:
                self.forget()
            # A move that this releases may turn a card up, and then the key belongs to that question.
            await self._release()
            continues_move = self._play.table.is_mid_move and self._command(key) is None
            if self._is_at_table and key.lower() in _CARDS_AND_BEGINNINGS and not continues_move:
                await self._add(event, key)
            else:
                await self._app.deliver(event)

    @property
    def _is_at_table(self) -> bool:
        screen = self._app.screen
        return screen is self._play or (isinstance(screen, Dialog) and screen.offers_commands)

    def _command(self, key: str) -> Command | None:
        return COMMANDS.get(self._play.profile.keymap.command_for(key) or "")

    def _are_cursor_keys(self, keys: str) -> bool:
        """As `jh` is in the vi set."""
        return all((command := self._command(key)) and command.group == CURSOR for key in keys)

    async def _add(self, event: events.Key, typed: str) -> None:
        self._typed = typed
        self._held.append(event)
        try:
            is_move, refusal = self._play.table.keys_make_move(typed), ""
        except IllegalMoveError as error:
            is_move, refusal = False, str(error)
        is_card, command = typed.lower() in _CARDS, self._command(typed[-1])
        pauses_solver = command and command.name in ("solve", "solve_fair") and self._play.coach.auto_state == "playing"
        if is_card and is_move:
            # The keys printed beside two piles, such as 3 and d, mean the move.
            await self._release()
        elif is_card:
            self.forget()
            self._play.table.let_go(quietly=True)
            self._play.say(f"{_NOT_ASKED}, so {typed} did nothing. {refusal and sentence(refusal)}".strip(), "bad")
        elif self._are_cursor_keys(typed) or pauses_solver:
            await self._app.deliver(self._held.pop())
            if typed.lower() in SUIT_KEYS:
                self._wait()
        elif typed[0].lower() in SUIT_KEYS or is_move or len(self._held) > 1:
            self._wait()
        elif command:
            self._wants_enter = True
            self._play.say(f"With real cards, {typed} may begin a card. Press Enter for {command.title}.")
        else:
            # At most this picks cards up, and they can be put back.
            await self._app.deliver(self._held.pop())
            if not (refusal or self._play.table.is_mid_move):
                self._play.say(f"{_NOT_ASKED}.")

    def _wait(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._app.set_timer(_WAIT_SECONDS, self._time_up)

    async def _time_up(self) -> None:
        # The call may have been queued just before the timer was stopped.
        if not self._wants_enter:
            await self._release()

    async def _release(self) -> None:
        held = self._held
        self.forget()
        for event in held:
            await self._app.deliver(event)
