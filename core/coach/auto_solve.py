"""Auto-solve: plays a winning line move by move, for as long as the player lets it."""

import asyncio
from functools import partial
from typing import Literal, TypeAlias

from core.coach.conversation import Conversation
from core.coach.limits import grown
from core.coach.marks import Mark
from core.coach.wording import fit, peeking
from core.solver import Verdict
from core.text.offers import Offer

AutoState: TypeAlias = Literal["off", "playing", "paused"]

# Lines of up to this many moves are played at the full pace, and longer ones take no longer in all.
_UNHURRIED_MOVES = 60
_QUESTION = "Let the solver play? This game will count as auto-solved, and not as your win."


class AutoSolve:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.state: AutoState = "off"
        self._agreed = False
        self._tries = 0

    def toggle(self) -> None:
        if self.state == "playing":
            self.pause()
        else:
            self._ask_first("playing")

    def step(self) -> None:
        self._ask_first("paused")

    def pause(self) -> None:
        if self.state == "playing":
            self._conversation.stop()
            self._set("paused")
            self._conversation.say(fit("Auto-solve is paused.", self._controls()))

    def stop(self) -> None:
        self._agreed, self._tries = False, 0
        self._set("off")

    def _set(self, state: AutoState) -> None:
        if state != self.state:
            self.state = state
            self._conversation.front_end.auto_state_changed()

    def _ask_first(self, state: AutoState) -> None:
        """Searching first would give the verdict away with the question, so that is done only where it cannot help."""
        conversation = self._conversation
        if self._agreed or not conversation.front_end.attempt.auto_solve_changes_count:
            self._begin(state)
        elif (
            conversation.game.rules.has_choices
            and conversation.analysis.known_verdict(conversation.game.cursor) is not Verdict.UNWINNABLE
        ):
            self._ask(state)
        else:
            conversation.start(self._ask_if_winnable(state))

    def _ask(self, state: AutoState) -> None:
        self._conversation.front_end.ask(_QUESTION, partial(self._begin, state))

    async def _ask_if_winnable(self, state: AutoState) -> None:
        if await self._finds_line():
            self._ask(state)

    def _begin(self, state: AutoState) -> None:
        self._agreed = True
        self._set(state)
        self._conversation.start(self._play(), "Looking for a winning line. A move stops the search.")

    async def _finds_line(self) -> bool:
        conversation, game = self._conversation, self._conversation.game
        answer = await conversation.analysis.line(game.cursor, grown(conversation.limits.thorough, self._tries))
        if answer.verdict is Verdict.WINNABLE:
            return True
        self._set("off")
        if answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            message = f"No win found yet: {conversation.undecided(answer, Offer.KEEP_SOLVING)}"
        else:
            way_out = await conversation.way_out()
            lost = "This deal could never be won." if way_out is Offer.NEW_DEAL else "It cannot be won from here."
            message = fit(lost, conversation.offer(way_out), peeking(game))
        conversation.show_verdict(answer.verdict)
        conversation.say(message)
        return False

    async def _play(self) -> None:
        conversation, game = self._conversation, self._conversation.game
        if not await self._finds_line():
            return
        conversation.front_end.attempt.mark(Mark.AUTO_SOLVE)
        line = conversation.analysis.lines.line_at(game.cursor)
        pause = conversation.limits.pace * _UNHURRIED_MOVES / max(len(line or ()), _UNHURRIED_MOVES)
        while line:
            conversation.front_end.point_at(None)
            words = conversation.front_end.describe(line[:1])
            if len(line) == 1:
                self._set("off")
            conversation.front_end.play_for_player(line[:1])
            if line := conversation.analysis.lines.line_at(game.cursor):
                conversation.say(fit(f"{len(line)} to go: {words}.", self._controls()))
                if self.state == "paused":
                    return
                await asyncio.sleep(pause)
        self._set("off")

    def _controls(self) -> str:
        toggle = Offer.PAUSE if self.state == "playing" else Offer.PLAY_ON
        return (
            f"{self._conversation.offer(toggle, ',')} {self._conversation.offer(Offer.STEP, ',')} any move takes over."
        )
