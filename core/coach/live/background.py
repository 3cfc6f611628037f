"""Work that nobody is waiting for. It runs in a process of the lowest priority, which ends when all is done."""

import asyncio
from contextlib import suppress
from time import monotonic

from core.coach import jobs
from core.coach.deals.winnable import DealSearchResult, find_winnable_deal
from core.coach.limits import Limits, escalated
from core.coach.live.conversation import FrontEnd
from core.coach.tasks import OneTask, run_job
from core.game import random_deal
from core.rules import Rules
from core.solver import Verdict
from core.solver.worker import Worker, WorkerLostError

_REST_SECONDS = 0.1


class Background:
    """Finds the next winnable deal ahead of time, and then the verdicts, grades and scores that the record lacks."""

    def __init__(self, front_end: FrontEnd, limits: Limits) -> None:
        self._front_end = front_end
        self._limits = limits
        self.worker = Worker(low_priority=True)
        self.task = OneTask()
        self.found_deals: dict[tuple[Rules, str], DealSearchResult] = {}
        self._retry_seconds_left = limits.retry_seconds
        self._tried: set[int] = set()
        self._grading_seconds_left = limits.grading_seconds
        self._graded: set[int] = set()

    def wake(self) -> None:
        if self._deal_wanted() or not self.task.is_running:
            self.task.start(self._work())

    def close(self) -> None:
        self.task.cancel()
        self.worker.close()

    def _deal_wanted(self) -> tuple[Rules, str] | None:
        settings = self._front_end.settings
        wanted = (self._front_end.attempt.game.rules, settings.difficulty)
        return wanted if settings.winnable_only and wanted not in self.found_deals else None

    async def _work(self) -> None:
        await asyncio.sleep(self._limits.background_delay)
        if wanted := self._deal_wanted():
            with suppress(WorkerLostError):
                found = await run_job(self.worker, find_winnable_deal, *wanted, random_deal(), self._limits.deals_ahead)
                if found.deal or found.too_rare:
                    self.found_deals[wanted] = found
        while await self._judge_a_deal() or await self._grade_a_little():
            pass
        self.worker.close()
        while await asyncio.to_thread(self._front_end.store.score_earlier_games):
            # This is done in the table's own process, which it must not hold up.
            await asyncio.sleep(_REST_SECONDS)

    async def _judge_a_deal(self) -> bool:
        """False when none is left. A deal is tried once in a run of the program, and hard ones share a time limit."""
        store = self._front_end.store
        deal = next(iter(await asyncio.to_thread(store.unjudged)), None)
        if deal is None or deal.id in self._tried or (deal.tries and self._retry_seconds_left <= 0):
            return False
        started, budget = monotonic(), escalated(self._limits.background, min(deal.tries, 2))
        try:
            verdict = (await run_job(self.worker, jobs.decide, deal.rules, deal.start, budget, False)).verdict
        except WorkerLostError:
            verdict = Verdict.UNKNOWN
        store.record_verdict(deal.id, verdict)
        self._tried.add(deal.id)
        if deal.tries:
            self._retry_seconds_left -= monotonic() - started
        return True

    async def _grade_a_little(self) -> bool:
        """False when no game is left, or no time. It returns often, so that a game that has just ended comes first."""
        store, started = self._front_end.store, monotonic()
        if self._grading_seconds_left <= 0:
            return False
        ungraded = await asyncio.to_thread(store.ungraded, frozenset(self._graded))
        if ungraded is None:
            return False
        from core.coach.review.grading import grade_for_a_while

        try:
            game, seconds = ungraded.game, self._grading_seconds_left
            if game is None or not await grade_for_a_while(game, store, self.worker, self._limits, seconds):
                self._graded.add(ungraded.id)
        finally:
            self._grading_seconds_left -= monotonic() - started
        return True
