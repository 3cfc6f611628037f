"""Challenges, puzzles, the guided game, scores and spotting, as a player meets them."""

from datetime import date, timedelta

from core.coach.deals.challenges import Challenge
from core.coach.records import HelpKind
from core.dealing import Deal
from core.rules import DRAW, built_in
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.app import dealt, fork, golf_ending, playing
from tests.support.gestures import until
from tests.support.records import lose, play, winning_line
from tui.screens.shell.profile import GuidedGame


def win_at_the_table(player):
    for move in winning_line(player.game.rules, player.game.position):
        player.app.play.play([move])


def lose_the_fork():
    with Store() as store:
        attempt = store.start(fork())
        moves = attempt.game.referee.legal_moves(attempt.game.position)
        play(attempt, [move for move in moves if move != DRAW and move.source.slot == 0]).abandon()


async def test_a_past_challenge_is_played_from_the_calendar_ticked_and_shared():
    yesterday = date.today() - timedelta(1)
    async with playing("golf@1") as player:
        await player.press("D", "right", "down", "left", "5")
        await player.sees("TriPeaks  Challenge of", "can be won")
        assert player.app.play.challenge == Challenge(yesterday, "tripeaks")
        assert player.app.play.attempt.progress.origin is Origin.WINNABLE_ONLY
        win_at_the_table(player)
        await player.sees("1 of 5 won. Your streak is 1 day")
        await player.click("Share")
        await player.sees("Your result")
        shared = player.app.clipboard.splitlines()
        assert yesterday.isoformat() in shared[0]
        assert shared[2:] == [f"tripeaks@{player.game.deal.id}", "Streak: 1 day"]
        await player.press("enter", "D")
        await player.sees("····✓", "Streak: 1 day")


async def test_a_wrong_try_is_refuted_and_the_puzzle_comes_back():
    lose_the_fork()
    async with playing("golf@9") as player:
        await player.press("Z")
        await player.sees("from your game of", "Of 2 moves, only one keeps the win")
        await player.press("1")
        await player.sees("4♠ to 5♣. No: that ", "Now it cannot be won", "3 days")
        await player.press("u", "2")
        await player.sees("Right: 6♥ to 5♣ - ", "In 3 moves you win the game.", "Solved 0")
        await player.press("q")
        await player.sees("Golf  Deal 9")
        assert player.app.profile.store.puzzles.counts(date.today()) == (0, 0, 1)
        assert player.tally.played == 1


async def test_a_puzzle_is_solved_from_the_first_screen():
    lose_the_fork()
    async with playing() as player:
        await player.click("Puzzles")
        await player.click("Puzzles")
        await player.sees("Of 2 moves")
        await player.press("2")
        await player.sees("Solved: 6♥ to 5♣", "Solved 1")
        await player.click("Show the answer")
        await player.sees("The answer: 6♥ to 5♣ (2) - ", but_not="comes back")
        await player.press("escape")
        await player.sees("Start with")


async def test_a_guided_game_tells_rules_and_reasons_and_is_only_practice(monkeypatch):
    monkeypatch.setattr("core.coach.live.coach.random_deal", lambda: Deal(1))
    async with playing(rules=GuidedGame(built_in("golf"))) as player:
        await player.sees("How to play Golf", "Goal:")
        while "Over to you" not in player.text and player.app.play.is_guided:
            cursor = player.game.cursor
            if "Go on" in player.text:
                await player.press("enter")
            else:
                await player.press("j")
                # A hint that is still on its way may bring a rule, whose page takes the key.
                await until(lambda cursor=cursor: player.game.cursor > cursor or "Go on" in player.text)
            await player.sees()
        assert player.game.cursor >= 12
        assert player.app.play.attempt.practice
        player.app.play.attempt.abandon()
        assert player.tally.played == 0


async def test_the_guide_suggests_a_winning_line_and_says_when_the_win_is_gone():
    with Store() as store:
        attempt = store.start(dealt("golf@757733936"))
        attempt.mark(HelpKind.GUIDE)
        play(attempt, winning_line(attempt.game.rules, attempt.game.start)[:1])
    async with playing() as player:
        await player.sees("How to play Golf", "peeks")
        await player.press("enter")
        await player.sees("The rule for the next move")
        await player.press("enter")
        await player.sees("Proven to win, by peeking: ", but_not="Go on")
        await player.press("j")
        assert winning_line(player.game.rules, player.game.position)
        player.app.play.play([DRAW] * 12)
        await player.sees("No move wins any more, even by peeking. b goes back.")


async def test_the_score_follows_undo_and_can_be_hidden():
    async with playing("tripeaks@5") as player:
        for move in winning_line(player.game.rules, player.game.start):
            if "Streak 2" not in player.app.play.scoreboard.figures():
                player.app.play.play([move])
        await player.sees("Streak 2")
        await player.press("u")
        await player.sees("Streak 1  Score")
    async with playing("tripeaks@5", scores=False) as player:
        await player.sees("Moves", but_not="Score")


async def test_the_bankroll_takes_in_earlier_games():
    with Store() as store:
        lose(store, 1, built_in("vegas"))
    async with playing("vegas@2") as player:
        await player.sees("Bankroll -$104  Score -$52")


async def test_a_win_names_its_records_while_the_cards_fly_and_a_key_skips():
    with Store() as store:
        slow = golf_ending("4S", "2D 3H", "AC", deal=2)
        play(store.start(slow), winning_line(slow.rules, slow.start))
    async with playing(fork(), animations=True) as player:
        await player.press("2", "2", "1")
        await until(lambda: "fewest moves (3)" in player.text)
        assert player.app.play.table.is_animating
        await player.press("x")
        await player.sees("You won!", "ewest moves (3)", "longest streak (2)")


async def test_bozo_has_a_score_to_beat_and_a_mode_that_marks_nothing():
    async with playing(dealt("bozo@7")) as player:
        await player.sees("space Draw", "M Spot", but_not="Winnable?")
        await player.press("f", "escape", "I", "1", "enter")
        await player.sees("At best 0  To beat 42")
        await player.press("space")
        await player.sees("match?")
        await player.press("M")
        await player.sees("Spotted 0/0", but_not="match?")
        await player.press("space")
        await player.sees("You missed one: 9♦ and 4♦ match in suit", "Spotted 0/1")
        assert player.game.deal == Deal(1)
