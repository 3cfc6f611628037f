"""What the table says in words: the pass, and the question under a row."""

import pytest

from core.rules import Catalogue, parse_move, referee_for
from core.rules.model.moves import parse_place
from tests.support.table import FELT, LARGE, SMALL, dealt, painted_text, scene_of, staged
from tui.table.paint.painter import Frame, Painter, highlights_for

LIMITED = [rules.id for rules in Catalogue().games() if referee_for(rules).piles.draw.passes not in (1, None)]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_every_limit_on_passes_is_said_in_words(size):
    for game in map(dealt, LIMITED):
        text, piles = painted_text(scene_of(game, size), size), game.referee.piles
        assert ("round" if piles.redeal else "pass") in text, game.rules.id
        assert f"1 of {piles.draw.passes}" in text or (size == SMALL and f"1/{piles.draw.passes}" in text)


def test_the_pass_stands_under_a_stock_that_shows_its_card():
    lines = painted_text(scene_of(dealt("pyramid"))).splitlines()
    assert lines[7].split()[:4] == ["pass", "1", "of", "3"] and "/" not in "".join(lines)


@pytest.mark.parametrize(("stock", "asks"), [("4C", True), ("", False)])
def test_a_row_asks_only_while_the_game_goes_on(stock, asks):
    text = painted_text(scene_of(staged("bozo", "5H", "9C", "KS", "2D", stock=stock)))
    assert ("match?" in text) == ("?" in text) == asks
    assert ("will be compared" in painted_text(scene_of(staged("bozo", "5H", "9C", stock=stock)))) == asks


def test_a_row_may_leave_the_match_for_the_player_to_spot():
    game = staged("bozo", "5H", "9C", "KS", "2H")
    scene, hint = scene_of(game), highlights_for(game.referee, game.position, game.referee.legal_moves(game.position))
    assert "match?" in painted_text(scene)
    assert "?" not in painted_text(Frame(scene, marks_comparison=False))
    assert "same suit!" in painted_text(Frame(scene, highlights=hint, marks_comparison=False))


def note_on(game, place):
    painter = Painter(FELT, Frame(scene_of(game)))
    return (*painter.notes_on(parse_place(place)), painter.remark(parse_place(place)))


@pytest.mark.parametrize("game_id", ["terrace", "chessboard"])
def test_a_foundation_shows_no_rank_until_the_player_has_chosen_the_base(game_id):
    game = dealt(game_id)
    assert note_on(game, "f4") == ("",)
    game.play([parse_move("t1>f")])
    assert note_on(game, "f4") == (FELT.rank(game.position.foundations[0][0]), "")


def test_a_foundation_shows_the_card_that_it_wants_next():
    game = staged("royal-cotillion", foundations=["AS 3S"])
    assert note_on(game, "f1")[-1] == "5?" and note_on(game, "f6") == ("2♥", "2?")
