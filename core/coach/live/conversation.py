"""What hints, verdicts and Auto-solve share: the front end, the solver, and the one question that is being answered."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from core.cards import Card, Pile
from core.coach.analysis import Analysis
from core.coach.jobs import Answer
from core.coach.limits import Limits
from core.coach.records import GameOnRecord, HelpKind, PastGames
from core.coach.tasks import OneTask, run_job
from core.coach.wording import fit, rounded
from core.game import Game
from core.game.shorthand import MoveSequence
from core.rules import Move, Position, View, observe
from core.rules.play.view import without_seed
from core.solver import Verdict
from core.solver.worker import Job, Worker, WorkerLostError
from core.text.offers import Offer

if TYPE_CHECKING:
    from core.coach.reasons.plans import Plan

Value = TypeVar("Value")


class CoachSettings(Protocol):
    @property
    def auto_play(self) -> bool: ...

    @property
    def proven_hints(self) -> bool: ...

    @property
    def live_verdict(self) -> bool: ...

    @property
    def winnable_only(self) -> bool: ...

    @property
    def difficulty(self) -> str: ...


class FrontEnd(Protocol):
    """What the coach needs from whatever shows the game and keeps its record."""

    @property
    def attempt(self) -> GameOnRecord: ...

    @property
    def store(self) -> PastGames: ...

    @property
    def settings(self) -> CoachSettings: ...

    @property
    def is_guided(self) -> bool:
        """Whether a guide is suggesting each move."""

    def say(self, text: str) -> None:
        """Put plain text on the message line."""

    def show_verdict(self, text: str, verdict: Verdict | None) -> None:
        """Put a few words on the status line; no text clears them."""

    def point_at(self, moves: Sequence[Move] | None) -> None: ...

    def has_room_for(self, text: str) -> bool:
        """Whether a message would show whole."""

    def describe(self, moves: Sequence[Move], position: Position | None = None) -> str:
        """Moves in cards. From the position on show, the ones that are pointed at come with their keys."""

    def preview(self, view: View, plan: "Plan") -> None:
        """Show a plan being played, and leave the game as it is."""

    def name_of(self, card: Card) -> str: ...

    def key_for(self, action: str) -> str: ...

    def play_for_player(self, moves: Sequence[Move]) -> None:
        """Play one turn with no auto-play, and call `position_changed(by_player=False)`."""

    def play_hint(self, moves: Sequence[Move], message: str) -> None:
        """Play one turn as the player's own. The message is said unless the table has more pressing news."""

    def go_to(self, cursor: int) -> None:
        """Move through the history, and call `position_changed(by_player=False)`."""

    def ask(self, question: str, on_yes: Callable[[], None]) -> None: ...

    def auto_state_changed(self) -> None: ...


class Conversation:
    def __init__(self, front_end: FrontEnd, limits: Limits) -> None:
        self.front_end = front_end
        self.limits = limits
        self.worker = Worker()
        self.task = OneTask()
        self.analysis = self._new_analysis()
        # What is said if the answer is slow in coming.
        self.waiting_text = ""
        self.shows_progress = False
        # What is being worked out, so that a held key does not keep starting it again.
        self.topic = ""
        # Whether the live verdict is on. If showing it would be the game's first help, this lags the setting by a move.
        self.is_live = False
        # The player has been told that this game can be won, so hints follow the proof for as long as it holds.
        self.follows_proof = False
        self._has_seen_all = False
        # The plan that was last announced, and the cards that were unseen then.
        self._announced: tuple[Plan, Pile] | None = None

    @property
    def game(self) -> Game:
        return self.analysis.game

    @property
    def shows_live_verdict(self) -> bool:
        return self.is_live and not (self.game.is_won or self.game.has_blanks)

    @property
    def known_verdict(self) -> Verdict:
        """The verdict on the present position, if it needs no search."""
        return self.analysis.known_verdict(self.game.cursor)

    def view(self) -> View:
        """What the player knows. Once every card has been seen, there is no need to go through the history."""
        game = self.game
        if self._has_seen_all and not game.told_view():
            # Undoing the last redeal leaves its shuffle to come again.
            return View(without_seed(game.referee.piles, game.position), ())
        view = observe(game)
        self._has_seen_all = not view.unseen
        return view

    def plan_for(self, view: View, line: MoveSequence) -> "Plan":
        """What the start of a line is for. While the player follows a plan, it keeps its aims and counts on."""
        from core.coach.reasons.plans import plan_of

        plan = plan_of(
            self.game.referee, view.position, line, self.front_end.name_of, self.front_end.settings.auto_play
        )
        if self._announced and self._announced[1] == view.unseen:
            continued = plan.continuing(self._announced[0])
            if continued is not plan:
                return continued
        self._announced = plan, view.unseen
        return plan

    def with_plan(self, plan: "Plan", text: str, *offers: str) -> str:
        """The text after its plan and before its offers. For want of room the last offers go, and then some words."""
        if plan.length == 1:
            return self.first_that_fits([fit(" ".join([text, *offers[:1]]), *offers[1:]), text])
        (long_count, count), purposes = plan.counts(), plan.purposes()
        wordings = [(f"{purposes[0]}: {long_count}.", len(offers))]
        wordings += [(f"{purposes[0]}: {count}.", kept) for kept in range(len(offers), 1, -1)]
        # The second offer, to preview the plan, matters most at its start.
        most = 1 if plan.made else 2
        wordings += [(f"{purpose}: {count}.", kept) for kept in range(most, -1, -1) for purpose in purposes]
        messages = [" ".join([opening, text, *offers[:kept]]) for opening, kept in wordings]
        return self.first_that_fits([*messages, text])

    def change_game(self) -> None:
        self.stop()
        self.follows_proof = self._has_seen_all = False
        self._announced = None
        self.analysis.free_memory()
        self.analysis = self._new_analysis()

    def _new_analysis(self) -> Analysis:
        return Analysis(self.front_end.attempt.game, self.front_end.attempt, self.worker, self._show_progress)

    def start(self, work: Coroutine[Any, Any, None], waiting_text: str = "", topic: str = "") -> None:
        """Answer a question in place of the last."""
        self.stop()
        self.waiting_text, self.topic = waiting_text, topic
        self.task.start(work)

    async def run(self, fallback: Value, job: Callable[..., Job[Value]], *arguments: object) -> Value:
        """A job's result, or the given one if the solver's process is lost."""
        try:
            return await run_job(self.worker, job, *arguments, on_progress=lambda _: self._show_progress())
        except WorkerLostError:
            return fallback

    def stop(self) -> None:
        self.task.cancel()
        self._end_waiting()

    def say(self, text: str) -> None:
        self._end_waiting()
        self.front_end.say(text)

    def first_that_fits(self, messages: Iterable[str]) -> str:
        """Of wordings that get ever shorter. If none fits, it is the last."""
        message = ""
        for message in messages:
            if self.front_end.has_room_for(message):
                break
        return message

    def show_verdict(self, verdict: Verdict) -> None:
        """Show the verdict of the present position. Knowing it is a help, so a proved one marks the game."""
        self.shows_progress = False
        text = "Winnable" if verdict is Verdict.WINNABLE else "Don't know yet"
        if verdict is Verdict.UNWINNABLE:
            text = "No longer winnable" if self.analysis.known_verdict(0) is Verdict.WINNABLE else "Not winnable"
        self.front_end.show_verdict(text, verdict)
        if verdict is not Verdict.UNKNOWN:
            self.front_end.attempt.mark(HelpKind.VERDICT)

    def refresh_verdict(self) -> None:
        """Show the live verdict if it is on and known, and otherwise none."""
        known = self.known_verdict if self.shows_live_verdict else Verdict.UNKNOWN
        if known is Verdict.UNKNOWN:
            self.front_end.show_verdict("", None)
        else:
            self.show_verdict(known)

    async def work_out_live_verdict(self) -> None:
        if self.shows_live_verdict:
            answer = await self.analysis.verdict(self.game.cursor, self.limits.quick)
            if self.shows_live_verdict:
                self.show_verdict(answer.verdict)
            else:
                self.refresh_verdict()

    def say_cards_are_unnamed(self) -> None:
        """In a game played with real cards, nothing can be proved until the player has named them all."""
        self.say(f"Some cards are still unnamed. {self.offer(Offer.HINT, ',')} {self.offer(Offer.OUTLOOK)}")

    def offer(self, offer: Offer, stop: str = ".") -> str:
        return offer.on(self.front_end.key_for(offer.command)) + stop

    def undecided(self, answer: Answer, going_on: Offer) -> str:
        """Why there is no verdict, and how to go on."""
        if answer.obstacle:
            return f"the solver gave up, as {answer.obstacle}."
        return f"{rounded(answer.nodes)} positions tried. {self.offer(going_on)}"

    async def offer_after_loss(self) -> Offer:
        """What to offer in a lost position: going back if the deal could be won, and otherwise a new deal."""
        deal = (await self.analysis.verdict(0, self.limits.quick)).verdict
        return {Verdict.WINNABLE: Offer.GO_BACK, Verdict.UNKNOWN: Offer.LOOK_BACK}.get(deal, Offer.NEW_DEAL)

    def _show_progress(self, nodes: int | None = None) -> None:
        self.shows_progress = True
        self.front_end.show_verdict("Thinking" if nodes is None else f"Thinking {rounded(nodes)}", None)
        if self.waiting_text:
            self.front_end.say(self.waiting_text)
            self.waiting_text = ""

    def _end_waiting(self) -> None:
        self.waiting_text = self.topic = ""
        if self.shows_progress:
            self.shows_progress = False
            self.refresh_verdict()


class Responder:
    """One part of the coach, with short names for the parts of the conversation that all of them use."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.front_end, self.limits = conversation.front_end, conversation.limits
        self.say, self.offer = conversation.say, conversation.offer

    @property
    def analysis(self) -> Analysis:
        return self.conversation.analysis

    @property
    def game(self) -> Game:
        return self.conversation.game
