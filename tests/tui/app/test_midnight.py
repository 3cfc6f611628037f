"""The first screen follows the date."""

from datetime import date

from tests.support.app import playing


class MovableDate(date):
    now = date(2031, 2, 9)

    @classmethod
    def today(cls):
        return cls.now


async def test_the_first_screen_shows_the_new_days_challenges_after_midnight(monkeypatch):
    for module in ("dialogs.panels", "picker.entries", "picker.wording"):
        monkeypatch.setattr(f"tui.screens.{module}.date", MovableDate)
    monkeypatch.setattr("tui.screens.dialogs.panels._DATE_CHECK_SECONDS", 0.05)
    async with playing() as player:
        await player.sees("Daily challenges: hard")
        await player.press("left")
        monkeypatch.setattr(MovableDate, "now", date(2031, 2, 10))
        await player.sees("Daily challenges: easy")
        assert player.app.screen.highlighted.day == date(2031, 2, 10)
