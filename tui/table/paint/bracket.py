"""What is written under a row whose cards are compared."""

from collections.abc import Iterator

from core.cards import rank_of
from core.rules import UNSEEN, Area, Place
from tui.table.layout import Scene
from tui.table.paint import sprites
from tui.table.paint.canvas import Stamp, centred
from tui.table.paint.look import Look


def bracket(look: Look, scene: Scene, compared: tuple[Place, ...], answers: bool) -> Iterator[Stamp]:
    """Join the two compared cards. It asks the question, unless it `answers` because the match is being shown."""
    if len(compared) != 2 or (UNSEEN,) in scene.position.tableau:
        return
    first, last = (scene.seats[place] for place in compared)
    ranks = {rank_of(scene.position.pile(place)[0]) for place in compared}
    text = " match? " if not answers else " same rank! " if len(ranks) == 1 else " same suit! "
    left, right = (seat.x + seat.zone.width // 2 for seat in (first, last))
    inner = right - left - 1
    line = look.spell("╰" + (text if len(text) <= inner else "").center(inner, "─") + "╯")
    style = look.style(look.palette.key, look.palette.felt, bold=answers)
    yield Stamp(left, first.y + first.size.height, sprites.words((line, style)))


def promise(look: Look, scene: Scene) -> Iterator[Stamp]:
    """Under a row that is still too short."""
    if scene.awaited and scene.position.stock:
        last = scene.awaited[-1]
        first = scene.seats.get(Place(Area.TABLEAU, 0), scene.awaited[0])
        style = look.style(look.palette.caption, look.palette.felt)
        words = sprites.words(("The cards at the two ends will be compared", style))
        yield centred((first.x + last.x + last.size.width) // 2, last.y + last.size.height, words)
