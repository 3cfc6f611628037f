import asyncio

from textual import events

from core.coach.records import HelpKind
from core.coach.review.wording import Remarks
from core.rules import DRAW, parse_move
from core.solver import Verdict
from core.store.settings import Settings
from core.store.store import Store
from tests.support.app import dealt, mouse_events, playing
from tests.support.coaching import PATIENT, golf_fork
from tests.support.gestures import until
from tests.support.records import KLONDIKE, deal, play, winning_line
from tests.support.reviews import notes_with
from tui.screens.review import ReviewScreen
from tui.screens.widgets.chance_chart import ChartPoint, cursors_by_column


def played(*moves):
    game = golf_fork()
    for move in moves:
        game.play([parse_move(move)])
    return game


async def review(player, game):
    answers = []
    await player.app.push_screen(ReviewScreen(game, Settings(animations=False), limits=PATIENT), answers.append)
    return answers


async def test_stepping_to_the_turning_point_and_replaying():
    game = played("t2>f", "t2>f", "t1>f", "t1>f")
    lost = played("t1>f", "t1>f", "t1>f")
    async with playing("golf@1") as player:
        answers = await review(player, lost)
        await player.sees("Move 0 of 3", "Move 1 lost it, a mistake: 3♣ to 2♠", "You took the wrong card", "✗")
        await player.press("right")
        await player.sees("Move 1 of 3", "Lost. Next: 4♣ to 3♣")
        await player.press("end")
        await player.sees("The end. Cards left: 2.", "Not luck: move 1 lost it")
        await player.click("Turning point")
        await player.sees("Move 0 of 3")
        await player.press("r")
        await player.sees("Golf", but_not="Review")
        assert [(answer.start, answer.turns) for answer in answers] == [(lost.start, [])]
        assert lost.cursor == 3

        game.restart()
        answers = await review(player, game)
        await player.sees("Move 0 of 4", "No move lost it", but_not="Turning point")
        await player.press("escape")
        await player.sees("Golf", but_not="Review")
        assert answers == [None]


async def test_the_move_that_lost_golf_124_is_set_beside_one_that_wins():
    game = dealt("golf@124")
    while moves := game.referee.legal_moves(game.position):
        game.play([min(moves, key=lambda move: 99 if move == DRAW else move.source.slot)])
    async with playing("golf@1") as player:
        await review(player, game)
        await until(lambda: player.app.screen.review.is_finished)
        await player.press("t")
        await player.sees("Move 25 lost it", "This wins: ", "The solver sees face-down cards.", but_not="Better")
        after = game.referee.replay(game.position_at(24), player.app.screen.table.hand.suggested)
        assert winning_line(game.rules, after)


async def test_long_remarks_are_shown_whole_and_leave_the_table_its_size(monkeypatch):
    words = [f"word{number}" for number in range(28)]
    async with playing("golf@1") as player:
        await review(player, played("t1>f"))
        await player.sees("Move 0 of 1")
        size = player.app.screen.table.size
        for first, second in ((words[:14], []), (words[:2], words[2:16]), (words[:14], words[14:])):
            remarks = Remarks(" ".join(first), " ".join(second))
            monkeypatch.setattr("tui.screens.review.remarks", lambda *_, remarks=remarks: remarks)
            await player.press("home")
            await player.sees(*first, *second, "q Close")
            assert player.app.screen.table.size == size


async def test_replay_takes_a_game_in_progress_back_to_its_start():
    async with playing("golf@1") as player:
        player.app.play.attempt.mark(HelpKind.VERDICT)
        await player.press("space", "space", "V")
        await player.sees("Move 0 of 2")
        await player.press("r")
        await player.sees("Back at the start of the deal", but_not="Review")
        assert (player.game.cursor, len(player.game.turns), player.tally.played) == (0, 2, 0)


async def test_replay_from_the_history_starts_a_saved_game_of_that_deal_again():
    with Store() as store:
        play(deal(store, 3, KLONDIKE), [DRAW]).abandon()
        play(deal(store, 3, KLONDIKE), [DRAW] * 2)
    async with playing("golf@1") as player:
        await player.press("s", "3", "enter")
        await player.sees("Move 0 of 1")
        await player.press("r")
        await player.sees("Klondike  Deal 3", "Back at the start of the deal")
        assert player.game.cursor == 0


async def test_playing_on_from_a_turn_is_practice_and_leaves_the_game_saved():
    async with playing("golf@1") as player:
        player.app.play.attempt.mark(HelpKind.VERDICT)
        await player.press("space", "space", "V")
        await player.sees("Move 0 of 2", "o Play on")
        await player.press("right", "o")
        await player.sees("Practice from move 1. Your own game is still saved.")
        attempt = player.app.play.attempt
        assert (attempt.game.cursor, attempt.practice) == (1, "replayed deal")
        assert sorted(save.moves for save in player.app.play.store.saved_games()) == [1, 2]


async def test_the_piles_lie_as_they_do_in_play():
    def rows(table):
        return {place: box.order for place, box in table.scene.boxes.items()}

    async with playing("freecell@1") as player:
        await review(player, player.game)
        await player.sees("Review")
        assert rows(player.app.screen.table) == rows(player.app.play.table)


async def test_a_won_game_is_winnable_throughout():
    async with playing("golf@1") as player:
        await review(player, played("t2>f", "t2>f", "t1>f", "t1>f", "t1>f"))
        await player.sees("Won in 5 moves.", "Next: A♥ to 2♠, as good as any.")
        await player.press("right", "right", "left")
        await player.sees("Move 1 of 5", "Winnable. Next: 2♥ to A♥.")
        await player.press("t")
        await player.sees("Move 1 of 5", "There is no turning point")


async def test_a_stored_review_shows_its_chart_and_mistakes_and_its_work_can_be_stopped(monkeypatch):
    monkeypatch.setattr("core.coach.review.grading.run_job", lambda *_: asyncio.Event().wait())
    with Store() as store:
        attempt = play(deal(store, 3, KLONDIKE), [DRAW] * 5)
        attempt.keep_verdict(5, Verdict.WINNABLE)
        attempt.abandon()
        notes = notes_with(attempt.game, 3)
        notes.chances = dict(enumerate([1, 0.5, 0.125, 0]))
        store.save_review(attempt.game, notes)
    async with playing("golf@1") as player:
        await player.press("s", "3", "enter")
        await player.sees("Grading 81%", "s Stop", "Move 1 was a mistake: draw", "Better: draw", "), on view.")
        assert [line[10:55:8] for line in player.lines[1:5]] == ["█     ", "█▄    ", "██▃▁··", "▲▲▲━━━"]
        for key, shown in (("n", "Move 1 of"), ("n", "Move 2 of"), ("n", "Move 0 of"), ("p", "Move 2 of")):
            await player.press(key)
            await player.sees(shown)
        await player.send(*mouse_events(34, 2, events.MouseDown, events.MouseUp))
        await player.sees("Move 3 of", "under 5%", "3 mistakes in 5 decisions")
        await player.press("s")
        await player.sees("Stopped at 81%")
        await player.click("Resume")
        await player.sees("Grading 81%")
        review = player.app.screen.review
        for size in ((20, 5), (132, 40)):
            await player.resize(*size)
        await player.sees("50% ┤", "Your chance: under 5%")
        await player.press("q")
        await player.sees("Accuracy: 22 in 1 graded", "Commonest mistakes: drew past a play (3)")
        assert not (review.is_working or review.grading.is_running)


def test_a_long_game_shows_every_mistake_and_both_its_ends():
    moments = [ChartPoint(is_mistake=cursor % 37 == 20) for cursor in range(500)]
    columns = cursors_by_column(moments, 251, 70)
    assert len(columns) == 70
    assert {0, 251, 499, *range(20, 500, 37)} <= set(columns)
