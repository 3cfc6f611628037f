"""A challenge is one however it is opened, and its calendar follows the date."""

from datetime import date

from core.coach.deals.challenges import Challenge
from core.store.tables.counting import Origin
from tests.support.app import parametrize_for_ci, playing
from tests.support.records import winning_line
from tests.tui.app.test_midnight import MovableDate

DEAL_ID = "tripeaks@20261229042"


@parametrize_for_ci("way", ["command line", "typed", "pasted"])
async def test_a_challenge_that_is_opened_by_its_id_counts_as_one(way):
    async with playing(DEAL_ID if way == "command line" else "golf@1") as player:
        if way == "typed":
            await player.press("I", *DEAL_ID, "enter")
        elif way == "pasted":
            await player.paste(f"Daily challenge of 2026-12-29 (easy)\nTriPeaks: won clean\n{DEAL_ID}\n")
            await player.press("enter")
        await player.sees("TriPeaks  Challenge of 29 Dec", "This challenge is easy, and can be won.")
        assert player.app.play.attempt.progress.origin is Origin.WINNABLE_ONLY
        for move in winning_line(player.game.rules, player.game.start):
            player.app.play.play([move])
        await player.sees("Challenges of 29 Dec: 1 of 5 won.")


async def test_the_calendar_opens_the_new_day_after_midnight(monkeypatch):
    for module in ("dialogs.panels", "daily"):
        monkeypatch.setattr(f"tui.screens.{module}.date", MovableDate)
    monkeypatch.setattr("tui.screens.dialogs.panels._DATE_CHECK_SECONDS", 0.05)
    async with playing("golf@1") as player:
        await player.press("D")
        await player.sees("Sunday 9 Feb: hard", "[9]")
        monkeypatch.setattr(MovableDate, "now", date(2031, 2, 10))
        await player.sees("Monday 10 Feb: easy", "[10]", but_not="[9]")
        await player.press("2")
        await player.sees("FreeCell  Challenge of 10 Feb")
        assert player.game.deal == Challenge(date(2031, 2, 10), "freecell").deal
