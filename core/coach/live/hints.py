"""Hint: the next step of the fair line, or of a proven one, with its reason; when asked again, the other moves."""

from typing import NamedTuple

from core.coach import jobs
from core.coach.jobs import Advice
from core.coach.limits import escalated
from core.coach.live.conversation import Conversation, Responder
from core.coach.live.fair_plan import FairPlan
from core.coach.records import HelpKind
from core.coach.steps import foreseeable, gesture_for, split_step, until_auto_play
from core.coach.wording import draws_in_words, even_by_peeking, fit
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Position, View, sample
from core.solver import Verdict
from core.text.offers import Offer

_OUTCOMES = {Verdict.WINNABLE: "keeps the win", Verdict.UNWINNABLE: "loses", Verdict.UNKNOWN: "outcome unknown"}
# What is being worked out. Asking again while it is `_SEARCHING` gives a hint at once, without the search for a win.
_SHOWING, _SEARCHING, _PLAYING, _PREVIEWING = "hint", "hint after a search", "playing the hint", "previewing the hint"


class Suggestion(NamedTuple):
    """The next step of a line, with the words for it."""

    moves: MoveSequence
    reason: str
    # For draws. The front end words any other move.
    words: str = ""


def suggest(conversation: Conversation, view: View, advice: Advice, peeks: bool = False) -> Suggestion:
    """For a line that `peeks`, the words may name the unseen card that it draws to. The reason never does."""
    from core.coach.reasons import reason_for_step

    game, names = conversation.game, conversation.front_end.name_of
    position = game.position if peeks else view.position
    split = split_step(game.referee, position, advice.moves)
    if conversation.front_end.settings.auto_play and not advice.is_free_look:
        split = until_auto_play(game.referee, position, split)
    reason = reason_for_step(game.rules, view, split, names)
    if split.step[0] != DRAW:
        return Suggestion(gesture_for(game.referee, position, split.step), reason)
    if advice.is_free_look and len(split.step) > 1:
        return Suggestion(split.step, reason, "look through the stock")
    return Suggestion(split.step, reason, draws_in_words(game.referee, position, split, names))


def in_words(conversation: Conversation, suggestion: Suggestion, with_keys: bool = False) -> str:
    """The step and its reason. One that is `with_keys` is pointed out on the table."""
    front_end = conversation.front_end
    front_end.point_at(suggestion.moves if with_keys else None)
    words = suggestion.words or front_end.describe(suggestion.moves)
    if suggestion.words and with_keys:
        times = f" ×{len(suggestion.moves)}" if len(suggestion.moves) > 1 else ""
        words += f" ({front_end.key_for('draw')}{times})"
    return f"{words} - {suggestion.reason}" if suggestion.reason else words


class _Hint(NamedTuple):
    label: str
    view: View
    advice: Advice
    # None if no move is worth making.
    suggestion: Suggestion | None
    is_proven: bool = False
    # What is said if there is no suggestion, in place of the usual words.
    no_move_text: str = ""

    @property
    def by_peeking(self) -> str:
        return ", by peeking" if self.is_proven and not self.view.is_open else ""


class Hints(Responder):
    def __init__(self, conversation: Conversation, plan: FairPlan) -> None:
        super().__init__(conversation)
        self._plan = plan
        self.reset()

    def reset(self) -> None:
        # The move that is pointed out, and the hint that it belongs to.
        self._shown: tuple[_Hint, Suggestion] | None = None
        self.start_over()

    def start_over(self) -> None:
        """Make the next hint the first again."""
        self._hint: _Hint | None = None
        self._offered = 0

    def ask(self) -> None:
        if not self.game.rules.has_choices:
            self._forced_move(plays=False)
        elif self._hint:
            self.conversation.start(self._next_other(self._hint))
        elif self.conversation.topic not in (_SHOWING, _SEARCHING):
            self._seek(_SHOWING)
        elif self.conversation.topic == _SEARCHING and self.conversation.shows_progress:
            self._seek(_SHOWING, is_hurried=True)

    def play(self) -> None:
        """Play the move that is pointed out, or else the one that a hint would name."""
        if self._shown:
            self._play(*self._shown)
        elif not self.game.rules.has_choices:
            self._forced_move(plays=True)
        elif self.conversation.topic != _PLAYING:
            self._seek(_PLAYING)

    def preview(self) -> None:
        """Show the whole plan of the move that is pointed out, or else of the one that a hint would name."""
        if not self.game.rules.has_choices:
            self._forced_move(plays=False)
        elif self._shown:
            self._preview(self._shown[0])
        elif self.conversation.topic != _PREVIEWING:
            self._seek(_PREVIEWING)

    def _preview(self, hint: _Hint) -> None:
        plan = self.conversation.plan_for(hint.view, hint.advice.moves)
        turns = sum(len(play.moves) if play.is_draw else 1 for play in plan.plays)
        self.front_end.attempt.mark(HelpKind.HINT, turns)
        self.front_end.preview(hint.view, plan)

    def _forced_move(self, plays: bool) -> None:
        if not (moves := tuple(self.game.referee.legal_moves(self.game.position))):
            self.say(f"No move is left. {self.offer(Offer.NEW_DEAL)}")
        elif plays:
            self.front_end.play_hint(moves, "")
        else:
            self.front_end.point_at(moves)
            self.say(fit(f"Hint: {self.front_end.describe(moves)}.", "This game has no choices."))

    def _seek(self, topic: str, is_hurried: bool = False) -> None:
        self.conversation.start(self._first(topic, is_hurried), topic=topic)

    async def _first(self, topic: str, is_hurried: bool) -> None:
        hint = await self._best_hint(topic == _SHOWING, is_hurried)
        if hint.suggestion and topic == _PLAYING:
            self._play(hint, hint.suggestion)
            return
        self._hint, self._offered = hint, 0
        if hint.suggestion:
            plan = self.conversation.plan_for(hint.view, hint.advice.moves)
            offers = map(self.offer, (Offer.PLAY_HINT, *[Offer.PREVIEW] * (plan.length > 1), Offer.OTHER_MOVES))
            text = f"{hint.label}{hint.by_peeking}: {self._point_out(hint, hint.suggestion)}."
            self.say(self.conversation.with_plan(plan, text, *offers))
            if topic == _PREVIEWING:
                self._preview(hint)
        else:
            self._shown = None
            self.front_end.point_at(None)
            ways_on = self.offer(Offer.ANY_MOVES), self.offer(Offer.UNDO)
            self.say(hint.no_move_text or fit("No move was found that gets any further.", *ways_on))
        await self.conversation.work_out_live_verdict()

    async def _best_hint(self, can_be_hurried: bool, is_hurried: bool) -> _Hint:
        view, label = self.conversation.view(), "Hint"
        if self.front_end.is_guided and self.analysis.known_verdict(0) is Verdict.WINNABLE:
            return await self._guided_hint(view)
        wants_proof = self._wants_proof() and not is_hurried
        if (wants_proof or view.is_open) and can_be_hurried and not is_hurried:
            self.conversation.topic = _SEARCHING
            self.conversation.waiting_text = f"Looking for a move. {self.offer(Offer.HURRY)}"
        if wants_proof:
            answer = await self.analysis.line(self.game.cursor, self.limits.quick)
            if answer.moves:
                return self._proven_hint(view, answer.moves)
            is_lost = answer.verdict is Verdict.UNWINNABLE
            label = f"No move wins{even_by_peeking(self.game)}. Hint" if is_lost else "Not proven. Hint"
        elif self.game.has_blanks and self.front_end.settings.proven_hints:
            label = "Unnamed cards, so no proof. Hint"
        advice = await self._plan.line_from(view, is_hurried or wants_proof)
        suggestion = suggest(self.conversation, view, advice) if advice.moves else None
        return _Hint(label, view, advice, suggestion, no_move_text=advice.obstacle)

    async def _guided_hint(self, view: View) -> _Hint:
        """The player was told that the deal can be won, so no move is suggested unless it is proved to win."""
        self.conversation.follows_proof = True
        self.conversation.waiting_text = "Looking for a winning line..."
        # A saved game keeps its verdicts but not its line, and a win that is known to exist is worth waiting for.
        is_winnable = self.conversation.known_verdict is Verdict.WINNABLE
        answer = await self.analysis.line(self.game.cursor, escalated(self.limits.thorough, 2 * is_winnable))
        if answer.moves:
            return self._proven_hint(view, answer.moves)
        news = "No win was found from here in time."
        if answer.verdict is Verdict.UNWINNABLE:
            news = f"No move wins any more{even_by_peeking(self.game)}."
        way_back = "" if is_winnable else self.offer(Offer.GO_BACK)
        return _Hint("", view, Advice(), None, no_move_text=fit(news, way_back, self.offer(Offer.ANY_MOVES)))

    def _proven_hint(self, view: View, line: MoveSequence) -> _Hint:
        suggestion = suggest(self.conversation, view, Advice(line), peeks=True)
        return _Hint("Proven to win", view, Advice(line), suggestion, is_proven=True)

    def _wants_proof(self) -> bool:
        if self.game.has_blanks:
            return False
        if self.conversation.follows_proof:
            self.conversation.follows_proof = self.conversation.known_verdict is Verdict.WINNABLE
        return self.conversation.follows_proof or self.front_end.is_guided or self.front_end.settings.proven_hints

    async def _next_other(self, hint: _Hint) -> None:
        others = await _other_lines(self.conversation, hint.view, hint.advice)
        if not others:
            self.start_over()
            only = hint.suggestion and f"The only move: {in_words(self.conversation, hint.suggestion, with_keys=True)}."
            self.say(only or "No move is left.")
            return
        line = others[self._offered % len(others)]
        self._offered += 1
        opening = f"Other move {self._offered} of {len(others)}{hint.by_peeking}: {{}}"
        if self._offered >= len(others):
            self.start_over()
        suggestion, hint = suggest(self.conversation, hint.view, Advice(line)), hint._replace(advice=Advice(line))
        if hint.is_proven:
            await self._show_with_outcome(hint, suggestion._replace(reason=""), opening)
        else:
            self._plan.keep_other(hint.view.position, line)
            self._show(hint, suggestion, opening + ".", self.offer(Offer.PLAY_HINT))
        await self.conversation.work_out_live_verdict()

    async def _show_with_outcome(self, hint: _Hint, suggestion: Suggestion, opening: str) -> None:
        self._show(hint, suggestion, opening + " - checking...")
        after = self.game.referee.replay(self.game.position, suggestion.moves)
        answer = await self.analysis.decide(after, self.limits.quick)
        self._show(hint, suggestion, f"{opening} - {_OUTCOMES[answer.verdict]}.", self.offer(Offer.PLAY_HINT))

    def _show(self, hint: _Hint, suggestion: Suggestion, template: str, *extras: str) -> None:
        self.say(fit(template.format(self._point_out(hint, suggestion)), *extras))

    def _point_out(self, hint: _Hint, suggestion: Suggestion) -> str:
        self.front_end.attempt.mark(HelpKind.HINT, turns=suggestion.moves.count(DRAW) or 1)
        self._shown = (hint, suggestion)
        return in_words(self.conversation, suggestion, with_keys=True)

    def _play(self, hint: _Hint, suggestion: Suggestion) -> None:
        self.front_end.attempt.mark(HelpKind.HINT, turns=1)
        plan = self.conversation.plan_for(hint.view, hint.advice.moves)
        text = f"Played{hint.by_peeking}: {in_words(self.conversation, suggestion)}."
        self.front_end.play_hint(suggestion.moves, self.conversation.with_plan(plan, text))


async def _other_lines(conversation: Conversation, view: View, advice: Advice) -> list[MoveSequence]:
    """Lines with different first steps: those that the fair player weighed, and then every other move."""
    referee, sampled = conversation.game.referee, sample(view, 0)
    options = await conversation.run(jobs.single_moves(referee, sampled), jobs.options, referee.rules, sampled)

    def outcome(line: MoveSequence) -> Position:
        return canonical_position(referee.rules, referee.replay(sampled, split_step(referee, sampled, line).step))

    # A proven line may go on through unseen cards, which lie differently in the sample.
    hinted = foreseeable(referee, view.position, advice.moves)
    reached, lines = {outcome(hinted)} if hinted else set(), []
    for line in (*advice.others, *options):
        repeats_a_draw = line == (DRAW,) and hinted[:1] == line
        if not repeats_a_draw and (after := outcome(line)) not in reached:
            reached.add(after)
            lines.append(line)
    return lines
