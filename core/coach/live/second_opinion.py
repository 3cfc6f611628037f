"""Why not my move? Compares a move of the player's with the coach's, in cards."""

from core.coach.jobs import Advice
from core.coach.live.conversation import Conversation, Responder
from core.coach.live.fair_plan import FairPlan
from core.coach.records import HelpKind
from core.coach.scorecard import Grade, Judgement
from core.coach.steps import first_gesture, foreseeable, gesture_for, split_step
from core.coach.wording import draws_in_words
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, View, sample
from core.text.offers import Offer

_TOPIC = "second opinion"


class SecondOpinion(Responder):
    def __init__(self, conversation: Conversation, plan: FairPlan) -> None:
        super().__init__(conversation)
        self._plan = plan
        # Where the coach's move was given away after the player had made theirs.
        self._told_at: int | None = None

    def ask(self, held: MoveSequence) -> None:
        """About the move that the held cards would make, or else about the last one."""
        if not self.game.rules.has_choices:
            self.say("This game has no choices.")
        elif not (held or self.game.cursor):
            self.say("Pick up a card or make a move, and then ask.")
        elif self.conversation.topic != f"{_TOPIC} {held}":
            self.conversation.start(self._compare(held), "Comparing the moves...", f"{_TOPIC} {held}")

    def position_changed(self) -> None:
        if self._told_at == self.game.cursor:
            self.front_end.attempt.mark(HelpKind.HINT, turns=1)
        self._told_at = None

    async def _compare(self, held: MoveSequence) -> None:
        from core.coach.review.grading import PastViews
        from core.coach.review.judgement import PlayedTurn, judge

        game = self.game
        if held:
            played = PlayedTurn(self.conversation.view(), held)
            line = (await self._plan.line_from(played.view)).moves
        else:
            played = PastViews(game).turn(game.cursor - 1)._replace(later=())
            line = await self._earlier_line(played.view)
        self.front_end.attempt.mark(HelpKind.HINT, turns=bool(held))
        self._told_at = None if held else game.cursor - 1
        judgement: Judgement | None = Judgement(Grade.BEST)
        if not (is_same := self._begins(played.view, line, played.moves)):
            judgement = await self.conversation.run(None, judge, game.rules, played, self.limits.grading)
        if judgement is None:
            self.say("No answer: the coach gave up.")
        else:
            self.say(self._answer(played.view, played.moves, judgement, judgement.better or line, is_same, bool(held)))
        await self.conversation.work_out_live_verdict()

    async def _earlier_line(self, view: View) -> MoveSequence:
        """What a hint would have been before the last move."""
        from core.coach.fair import advise

        if kept := self._plan.kept_line(view.position):
            return kept
        if view.is_open:
            return (await self.analysis.line(self.game.cursor - 1, self.limits.quick)).moves
        return (await self.conversation.run(Advice(), advise, self.game.rules, view, self.limits.advice)).moves

    def _begins(self, view: View, line: MoveSequence, moves: MoveSequence) -> bool:
        """Whether the line's first step is that move."""
        if not line:
            return False
        referee, position = self.game.referee, sample(view, 0)
        step = first_gesture(referee, position, line)
        return len({canonical_position(referee.rules, referee.replay(position, one)) for one in (step, moves)}) == 1

    def _answer(
        self, view: View, moves: MoveSequence, judgement: Judgement, line: MoveSequence, is_same: bool, is_held: bool
    ) -> str:
        from core.coach.reasons import reason_for_step
        from core.coach.reasons.mistakes import faults_in_words, faults_of

        referee, position, names = self.game.referee, view.position, self.front_end.name_of
        yours = self.front_end.describe(moves, position)
        yours = yours[0].upper() + yours[1:]
        if not line:
            return f"{yours}: the coach has no better move to offer."
        split = split_step(referee, position, foreseeable(referee, position, line))
        reason, step = reason_for_step(referee.rules, view, split, names), gesture_for(referee, position, split.step)
        if is_same:
            return f"{yours} is the coach's move too - {reason}."
        words = (
            draws_in_words(referee, position, split, names)
            if step == (DRAW,)
            else self.front_end.describe(step, position)
        )
        if judgement.grade is None:
            opening = f"{yours} costs nothing here. The coach plays"
        elif judgement.grade is Grade.BEST or judgement.is_idle:
            opening = f"{yours} is as good as the coach's move:"
        else:
            faults = faults_of(referee, position, moves, line, names)
            is_sure = judgement.grade is Grade.MISTAKE
            verdict = "Better:" if is_sure else "Perhaps better:"
            endings = [f" - {reason}.", "."]
            undo = f" {self.offer(Offer.UNDO)}" * (is_sure and not is_held)
            return self.conversation.first_that_fits(
                f"{yours}? That {faults_in_words(named)}. {verdict} {words}{ending}{offer}"
                for named in (faults, faults[:1])
                for ending in endings
                for offer in (undo, "")
            )
        return self.conversation.first_that_fits([f"{opening} {words} - {reason}.", f"{opening} {words}."])
