"""Following real cards at the table."""

from core.cards import format_card, parse_cards
from tests.support.app import parametrize_for_ci, playing
from tests.support.real_cards import dealt_game, following, hidden_cards

NEARLY_WON = (
    "game: klondike-1\nfoundation: ??x11 QS\nfoundation: ??x11 QH\nfoundation: ??x11 QC\nfoundation: ??x10 JD\n"
    "tableau: ?? ?? KS\n" + "tableau: -\n" * 6 + "stock: ?? ??\n"
)


async def read_out(player, truth):
    cards = hidden_cards(player.game, truth)
    while player.game.is_asking:
        await player.press(*format_card(cards[player.game.questions[0].number]).lower())


async def test_a_blank_deal_is_named_corrected_and_resumed_in_mid_question():
    async with playing("klondike@1") as player:
        await player.press("P", "ctrl+n")
        await player.sees("Pile 1 (1 of 7)", "??")
        await player.press(*"5h4s5h")
        await player.sees("the 5♥ is already in pile 1")
        await player.press(*"kd1c10dth", "backspace", *"9hjs")
        await player.sees("practice", but_not="??")
        await player.press("u", "backspace")
        await player.sees("Pile 6 (6 of 7)", "enter 9♥")
        await player.press("enter", *"jc")
        assert tuple(pile[-1] for pile in player.game.position.tableau) == parse_cards("5H 4S KD AC 10D 9H JC")
        await player.press(*"21", "escape")
        await player.sees("taken back", "Moves 0")
        await player.press("space", *"2c")
    async with playing() as player:
        await player.sees("Waste (2 of 3)")
        for label in (" 8 ", "d ♦", "s ♠", " Q "):
            await player.click(label)
        await player.sees("Pile 4 (4 of 4): which card? The A♣ went home.")
        await player.press(*"9s")
        await player.sees("Named 2♣, 8♦, Q♠ and 9♠. Also sent home: A♣.")
        await player.press("P", "ctrl+t")
        await player.sees("tableau: (??) 4S", "waste: 2C 8D QS")


async def test_a_pasted_position_is_followed_to_its_end():
    async with playing("golf@1") as player:
        await player.paste(NEARLY_WON)
        await player.press("ctrl+s")
        await player.sees("Real cards", but_not="plain")
        await player.press(*"1d")
        await player.sees("Pile 1: which card?", " .   Q   K ")
        await player.press(*"kh")
        await player.sees("Pile 1 (2 of 2)")
        await player.press(*"kc", "space", *"qd", "space")
        await player.sees("You won!", "practice")


async def test_real_cards_have_bookmarks_second_opinions_and_practice_from_a_review():
    async with playing("golf@1") as player:
        await player.paste(NEARLY_WON)
        await player.press("ctrl+s", "B", *"1d", *"khkc")
        await player.sees("Moves", but_not="which card?")
        await player.press("W")
        await player.sees("coach")
        await player.press("V")
        await player.sees("Move 0 of")
        await player.press("right", "o")
        await player.sees("Practice from move")
        await player.press("B", "u", "G")
        await player.sees("Back at the bookmark")
        assert player.game.cursor == 1


async def test_clock_asks_for_a_card_where_it_lies_and_finish_stops_there():
    truth = dealt_game("clock")
    async with playing(following(truth)) as player:
        await player.press("f")
        await player.sees("Pile K: which card?", "Moves 1")
        await read_out(player, truth)
        assert player.game.position.discard == truth.start.tableau[-1][-1:]


@parametrize_for_ci(
    ("game", "question", "refusal"),
    [
        ("chessboard", "Pile 1 (1 of 52)", "already in pile 1"),
        ("pyramid", "Starred (1 of 29)", "already laid out"),
        ("accordion", "Starred (1 of 52)", "already laid out"),
    ],
)
async def test_a_place_goes_by_its_number_only_if_it_is_a_pile(game, question, refusal):
    async with playing(f"{game}@1") as player:
        await player.press("P", "ctrl+n")
        await player.sees(question)
        await player.press(*"5h5h")
        await player.sees(refusal)
