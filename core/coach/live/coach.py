"""The one object that a front end talks to. Every call returns at once, and the answers come later."""

from collections.abc import Callable

from core.coach.deals.winnable import DIFFICULTIES, DealSearchResult, find_winnable_deal
from core.coach.limits import Limits
from core.coach.live.auto_solve import AutoSolve, AutoState
from core.coach.live.background import Background
from core.coach.live.conversation import Conversation, FrontEnd, Responder
from core.coach.live.fair_plan import FairPlan
from core.coach.live.hints import Hints
from core.coach.live.second_opinion import SecondOpinion
from core.coach.live.verdicts import Verdicts
from core.coach.tasks import run_job
from core.coach.wording import fit
from core.dealing import Deal
from core.game import random_deal
from core.game.shorthand import MoveSequence
from core.rules import Rules
from core.solver.worker import WorkerLostError
from core.text.offers import Offer

OnFound = Callable[[Deal | None, str], object]


class Coach(Responder):
    def __init__(self, front_end: FrontEnd, limits: Limits = Limits()) -> None:  # noqa: B008
        super().__init__(Conversation(front_end, limits))
        self.background = Background(front_end, limits)
        self._plan = FairPlan(self.conversation)
        self._hints, self._auto = Hints(self.conversation, self._plan), AutoSolve(self.conversation, self._plan)
        self._verdicts, self._second_opinion = Verdicts(self.conversation), SecondOpinion(self.conversation, self._plan)
        # The winnable deal last handed out. Its proof is kept, however hard it was to find.
        self._dealt: tuple[Rules, DealSearchResult] | None = None

    @property
    def auto_state(self) -> AutoState:
        return self._auto.state

    def hint(self) -> None:
        self._unless_won(self._hints.ask)

    def play_hint(self) -> None:
        self._unless_won(self._hints.play)

    def preview(self) -> None:
        self._unless_won(self._hints.preview)

    def why_not(self, held: MoveSequence = ()) -> None:
        """Compare the coach's move with the one that the held cards would make, or else with the player's last."""
        self._hints.start_over()
        self._unless_won(lambda: self._second_opinion.ask(held))

    def outlook(self) -> None:
        self._hints.start_over()
        self._unless_won(self._verdicts.outlook)

    def winnable(self) -> None:
        self._hints.reset()
        self.front_end.point_at(None)
        self._if_all_cards_named(self._verdicts.winnable)

    def rewind(self) -> None:
        self._if_all_cards_named(self._verdicts.rewind)

    def auto_solve(self) -> None:
        self._unless_won(self._auto.toggle, pausing=False)

    def auto_solve_fair(self) -> None:
        self._unless_won(self._auto.toggle_fair, pausing=False)

    def step(self) -> None:
        self._unless_won(self._auto.step, pausing=False)

    def pause(self) -> None:
        self._auto.pause()

    def card_named(self) -> None:
        """The player has said what a move of Auto-solve turned up."""
        self._auto.card_named()

    def _if_all_cards_named(self, action: Callable[[], None]) -> None:
        self._unless_won(self.conversation.say_cards_are_unnamed if self.game.has_blanks else action)

    def _unless_won(self, action: Callable[[], None], pausing: bool = True) -> None:
        if self.game.is_won:
            self.front_end.say(f"The game is won. {self.offer(Offer.NEW_DEAL)}")
            return
        if pausing:
            self._auto.pause()
        action()

    def position_changed(self, by_player: bool = True) -> None:
        """`by_player` is false for the changes that the coach itself asked for."""
        self._hints.reset()
        self._verdicts.reset()
        self._second_opinion.position_changed()
        self.conversation.is_live = self.front_end.settings.live_verdict
        if by_player:
            self.conversation.stop()
            self._auto.stop()
            self.analysis.free_memory()
        self.conversation.refresh_verdict()
        if by_player:
            self._verdicts.update_live_verdict()
        if self.front_end.attempt.is_over:
            self.background.wake()

    def game_changed(self) -> None:
        self.conversation.change_game()
        self._plan.forget()
        self._second_opinion = SecondOpinion(self.conversation, self._plan)
        game = self.game
        if self._dealt and (self._dealt[0], self._dealt[1].deal) == (game.rules, game.deal):
            self.analysis.lines.add(game.start, self._dealt[1].moves)
            self.analysis.known_verdict(0)
        self.position_changed()
        self.background.wake()

    def settings_changed(self) -> None:
        self._hints.start_over()
        costs_nothing = self.conversation.is_live or not self.front_end.attempt.help_changes_count
        self.conversation.is_live = self.front_end.settings.live_verdict and costs_nothing
        self.conversation.refresh_verdict()
        if not self.conversation.task.is_running:
            self._verdicts.update_live_verdict()
        self.background.wake()

    def find_winnable_deal(self, rules: Rules, on_found: OnFound, difficulty: str = "") -> None:
        """Call `on_found` with a deal, or None, and a message. A move made in the meantime calls the search off."""
        self._auto.stop()
        self.conversation.start(self._find_deal(rules, on_found, difficulty or self.front_end.settings.difficulty))

    async def _find_deal(self, rules: Rules, on_found: OnFound, difficulty: str) -> None:
        found_deals = self.background.found_deals
        found = found_deals.pop((rules, difficulty), None) or await self._search_for_deal(rules, difficulty)
        if found.too_rare:
            found_deals[rules, difficulty] = found
            on_found(None, fit(f"Winnable deals are too rare: none in {found.lost:,} tried.", "This one is random."))
        elif found.deal is None:
            on_found(None, "The solver found no winnable deal in time. This one is random.")
        else:
            self._dealt = (rules, found)
            grade = f"Difficulty: {difficulty}." if found.is_graded else "Too few were found in time to grade it."
            wanted = difficulty in DIFFICULTIES and rules.has_choices
            rarity = "" if rules.has_choices else f"It is the first of {found.lost + 1:,} tried that can."
            on_found(found.deal, fit("This deal can be won.", grade if wanted else rarity))

    async def _search_for_deal(self, rules: Rules, difficulty: str) -> DealSearchResult:
        def report(tried: int) -> None:
            self.front_end.say(f"Looking for a winnable deal: {tried:,} tried.")

        report(0)
        arguments = (rules, difficulty, random_deal(), self.limits.deals)
        try:
            return await run_job(self.conversation.worker, find_winnable_deal, *arguments, on_progress=report)
        except WorkerLostError:
            return DealSearchResult()

    def close(self) -> None:
        self.conversation.task.cancel()
        self.conversation.worker.close()
        self.background.close()
