"""Auto-solve: plays move by move, for as long as the player lets it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from core.coach.jobs import Advice
from core.coach.limits import escalated
from core.coach.live.conversation import Conversation, Responder
from core.coach.live.fair_plan import FairPlan
from core.coach.live.hints import in_words, suggest
from core.coach.records import HelpKind
from core.coach.steps import split_step
from core.coach.wording import even_by_peeking, fit, peeking
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Move, Position, View
from core.solver import Verdict
from core.text.offers import Offer
from core.text.words import counted

if TYPE_CHECKING:
    from core.coach.reasons.plans import Plan

AutoState: TypeAlias = Literal["off", "playing", "paused"]

# Lines of up to this many moves are played at the full pace, and longer ones take no longer in all.
_UNHURRIED_MOVES = 60
# A reason takes this many times as long to read as a move does to watch.
_READING = 3
_QUESTION, _COST = "Let the solver play?", "This game will count as auto-solved, and not as your win."


class AutoSolve(Responder):
    """Plays a proven win, the fair player's moves, the furthest line of a lost game, or a game without choices."""

    def __init__(self, conversation: Conversation, plan: FairPlan) -> None:
        super().__init__(conversation)
        self._plan = plan
        self.state: AutoState = "off"
        self.stop()

    def stop(self) -> None:
        self._agreed = self._is_fair = self._awaits_card = False
        self._tries, self._news = 0, ""
        # What is left of the furthest line, by where it goes on from. None until the game is said to be lost.
        self._furthest: dict[Position, MoveSequence] | None = None
        self._set("off")

    def toggle(self) -> None:
        if self.state == "playing":
            self.pause()
        else:
            self._ask_first("playing")

    def toggle_fair(self) -> None:
        was_playing_fair = self.state == "playing" and self._is_fair
        self.pause()
        if not was_playing_fair:
            self._ask_first("playing", is_fair=True)

    def step(self) -> None:
        self._ask_first("paused")

    def pause(self) -> None:
        if self.state == "playing":
            self._awaits_card = self.game.is_asking
            self.conversation.stop()
            self._set("paused")
            if not self._awaits_card:
                # The last reason stays, since pausing is how one gets time to read it.
                endings = (f"{self._news} {self._controls()}", self._news, self._controls())
                self.say(self.conversation.first_that_fits(f"Auto-solve is paused. {end.strip()}" for end in endings))

    def card_named(self) -> None:
        if self._awaits_card and not self.game.is_asking:
            self._awaits_card = False
            self._begin("playing", self._is_fair)

    def _set(self, state: AutoState) -> None:
        if state != self.state:
            self.state = state
            self.front_end.auto_state_changed()

    def _ask_first(self, state: AutoState, is_fair: bool = False) -> None:
        """Ask for consent before searching, since otherwise the question itself would give the verdict away."""
        is_fair = is_fair or (self._is_fair and self.state != "off") or self.game.has_blanks
        begin = partial(self._begin, state, is_fair)
        if self._agreed or not self.front_end.attempt.auto_solve_changes_count:
            begin()
        elif not is_fair and self._furthest is None and self._is_lost():
            self.conversation.start(self._say_it_is_lost())
        else:
            how = "It plays fair, from the cards that show." if is_fair else peeking(self.game)
            sentences = (_QUESTION, how if self.game.rules.has_choices else "", _COST)
            self.front_end.ask(" ".join(filter(None, sentences)), begin)

    def _is_lost(self) -> bool:
        return self.game.rules.has_choices and self.conversation.known_verdict is Verdict.UNWINNABLE

    def _begin(self, state: AutoState, is_fair: bool) -> None:
        self._agreed, self._is_fair = True, is_fair
        self._set(state)
        if not self.game.rules.has_choices:
            self.conversation.start(self._play_out())
        elif is_fair:
            # A key that is held down must not keep restarting the search, or no move would ever come.
            if (topic := f"fair play, {state}") != self.conversation.topic:
                self.conversation.start(self._play_fair(), topic=topic)
        elif self._furthest is not None and self._is_lost():
            waiting_text = "Looking for the line that leaves the fewest cards."
            self.conversation.start(self._play_furthest(self._furthest), waiting_text)
        else:
            self.conversation.start(self._play_proven(), "Looking for a winning line. A move stops the search.")

    async def _play_proven(self) -> None:
        answer = await self.analysis.line(self.game.cursor, escalated(self.limits.thorough, self._tries))
        if answer.verdict is Verdict.UNWINNABLE:
            await self._say_it_is_lost()
        elif answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            self.conversation.show_verdict(answer.verdict)
            self._set("off")
            self.say(f"No win found yet: {self.conversation.undecided(answer, Offer.KEEP_SOLVING)}")
        else:
            await self._play_line(answer.moves)

    async def _say_it_is_lost(self) -> None:
        self._set("off")
        offer_after_loss = await self.conversation.offer_after_loss()
        lost = "This deal has no win" if offer_after_loss is Offer.NEW_DEAL else "No win from here"
        self._furthest = {}
        play_on = self.offer(Offer.GO_FURTHEST) if self.game.has_useful_move() else ""
        self.conversation.show_verdict(Verdict.UNWINNABLE)
        self.say(fit(f"{lost}{even_by_peeking(self.game)}.", play_on, self.offer(offer_after_loss)))

    async def _play_furthest(self, kept: dict[Position, MoveSequence]) -> None:
        from core.coach.fair.furthest import furthest

        if not (line := kept.pop(self.game.position, ())):
            view = View(self.game.position, ())
            line = await self.conversation.run((), furthest, self.game.rules, view, self.limits.furthest)
        if await self._play_line(line, kept):
            self._give_up("That is as far as it can find a way")

    async def _play_line(self, line: MoveSequence, kept: dict[Position, MoveSequence] | None = None) -> bool:
        """True if the line was played to its end without winning. `kept` gets what is left after each move."""
        pause = self.limits.pace * _UNHURRIED_MOVES / max(len(line), _UNHURRIED_MOVES)
        while line:
            view = self.conversation.view()
            length = len(split_step(self.game.referee, self.game.position, line).step)
            # A run is played as the line has it, since the rest of the line counts on that.
            suggestion = suggest(self.conversation, view, Advice(line), peeks=True)
            step = line[: 1 if line[0] == DRAW else length]
            plan, words = self.conversation.plan_for(view, line), in_words(self.conversation, suggestion)
            line = line[len(step) :]
            self._make(step, is_last=not line)
            if kept is not None:
                kept[self.game.position] = line
            news = f"{'Peeking, ' if peeking(self.game) else ''}{len(line)} to go: {words}."
            if line and not await self._goes_on(news, pause * len(step), plan):
                return False
        return not self.game.is_won

    async def _play_out(self) -> None:
        while move := self.game.referee.legal_moves(self.game.position)[:1]:
            words = self.front_end.describe(move)
            self._make(move)
            if self.front_end.attempt.is_over:
                break
            if not await self._goes_on(f"Played: {words}.", self.limits.pace):
                return
        self._set("off")

    async def _play_fair(self) -> None:
        while (advice := await self._plan.line_from(view := self.conversation.view())).moves:
            suggestion = suggest(self.conversation, view, advice)
            plan, words = self.conversation.plan_for(view, advice.moves), in_words(self.conversation, suggestion)
            self._make(suggestion.moves)
            if self.game.is_won:
                self._set("off")
                return
            pause = self.limits.pace * (1 if self.game.finishing_moves() else _READING)
            if not await self._goes_on(f"Fair play: {words}.", pause, plan):
                return
        self._give_up("Fair play finds no way on")

    def _make(self, moves: Sequence[Move], is_last: bool = False) -> None:
        self.front_end.attempt.mark(HelpKind.AUTO_SOLVE, turns=1)
        if is_last:
            self._set("off")
        self.front_end.play_for_player(moves)

    async def _goes_on(self, news: str, pause: float, plan: "Plan | None" = None) -> bool:
        self._news = news
        self.say(self.conversation.with_plan(plan, news, self._controls()) if plan else fit(news, self._controls()))
        if self.state == "playing":
            await asyncio.sleep(pause)
        return self.state == "playing"

    def _give_up(self, news: str) -> None:
        self._set("off")
        left = counted(self.game.referee.cards_left(self.game.position), "card")
        self.say(fit(f"{news}: {left} left.", self.offer(Offer.NEW_DEAL)))

    def _controls(self) -> str:
        toggle = Offer.PAUSE if self.state == "playing" else Offer.PLAY_ON
        return f"{self.offer(toggle, ',')} {self.offer(Offer.STEP, ',')} any move takes over."
