"""What else a player could do than the hint says, from the view alone."""

from core.coach.conversation import Conversation
from core.coach.fair_plan import PlannedLine
from core.coach.steps import first_leg, foreseeable
from core.game.likeness import likeness
from core.game.ways import MoveSequence
from core.rules import DRAW, Position, View, sample


async def other_lines(conversation: Conversation, view: View, course: PlannedLine) -> list[MoveSequence]:
    """Lines with different first steps: those that the fair player weighed, and then every other move."""
    referee, alike = conversation.game.referee, sample(view, 0)
    rated, unrated = await conversation.analysis.options(alike)

    def outcome(line: MoveSequence) -> Position:
        return likeness(referee.rules, referee.replay(alike, first_leg(referee, alike, line).way))

    # A proven line may go on through cards that lie otherwise in the sample.
    hinted = foreseeable(referee, view.position, course.moves)
    reached, lines = {outcome(hinted)} if hinted else set(), []
    for line in (*course.others, *rated, *unrated):
        repeats_a_draw = line == (DRAW,) and hinted[:1] == line
        if not repeats_a_draw and (after := outcome(line)) not in reached:
            reached.add(after)
            lines.append(line)
    return lines
