import pytest

from core.cards import parse_cards
from core.errors import BadInputError
from core.notation import format_position, parse_position
from core.rules import UNSEEN, observe
from tests.support.catalogue import representative_games
from tests.support.positions import EXAMPLE, edited
from tests.support.real_cards import dealt_game, seen_text
from tests.support.typing_up import read_position

KLONDIKE = seen_text(dealt_game("klondike"))
STOCK = KLONDIKE.splitlines()[-1]
PYRAMID = seen_text(dealt_game("pyramid"))


def test_what_is_seen_reads_back():
    for rules in representative_games():
        game = dealt_game(rules.id)
        for _ in range(2):
            reading = read_position(seen_text(game), rules)
            assert reading.named == observe(game) or reading.seen.awaits_shuffle, rules.id
            # A redeal may turn down a card that has been seen, and brackets then hide it again.
            assert reading.seen == observe(game) or (game.turns and game.referee.piles.redeal), rules.id
            game.play(game.referee.legal_moves(game.position)[-1:])


@pytest.mark.parametrize(
    "changes",
    [
        ("(??) (??)", "(?? ??)"),
        ("(??) (??)", "[??][??]"),
        ("(??) (??)", "?? ??"),
        ("(??) (??)", "? (?)"),
        ("(??) (??)", "XX <xx>"),
        ("(??) (??)", "(？？),(??)"),
        ("(??) (??)", "(??)x2"),
        ("(??) (??)", "(?? * 2)"),
        (STOCK, "stock: ??x24"),
        (STOCK, "stock: 20 x ??, ?? ×4"),
    ],
)
def test_other_spellings(changes):
    assert read_position(edited(KLONDIKE, *changes)) == read_position(KLONDIKE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(KLONDIKE, STOCK, "stock: ??x25"), "too many .*46, but .* only 45; line 9 has more than the 24"),
        (edited(KLONDIKE, STOCK, "stock: ??x22"), "too few .*43 for the 45 .*line 9 is short of the 24"),
        (edited(EXAMPLE, "7S 10H", "7S 10H ??"), "too many .*every card is named"),
        (edited(EXAMPLE, "KC", "??", "(6S)", "(??)"), "line 3: the top card of t1 shows, so it must be named"),
        (edited(EXAMPLE, "KC", "(??)", "(6S)", "(??)"), "line 3: the top card of t1 shows"),
        (edited(EXAMPLE, "8C 7D", "8C ?? 7D", "JD 10D", "??"), "line 4: a card of t2 shows"),
        (edited(EXAMPLE, "7S 10H", "?? ??"), "line 10: the top card of the waste shows"),
        (edited(EXAMPLE, "AS 2S", "AS ??", "JD", "??"), "line 2: a?.*f1 shows"),
        (edited(KLONDIKE, STOCK, "stock: ????"), r"line 9: '\?\?\?\?' is not a card; write \?\? for each"),
        (edited(KLONDIKE, STOCK, "stock: " + "??x999 " * 9), "too many cards: it lists at least 8,991"),
        (PYRAMID[: PYRAMID.index("stock")] + "stock: ??x24", "the top card of the stock shows"),
        (edited(seen_text(dealt_game("clock")), "(??) ", ""), "too few .*`discard` line"),
        (edited(KLONDIKE, STOCK, ""), r"too few .*add `stock: \?\?x24`"),
        (edited(KLONDIKE, "game: klondike", "game: yukon"), "line 9: Yukon has no stock"),
    ],
    ids=range(14),
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        read_position(text)


def test_a_blank_that_can_be_only_one_card_is_that_card():
    for card in ("(6S)", "8C", "JD", "AS"):
        assert parse_position(edited(EXAMPLE, card, "(??)" if "(" in card else "??")) == parse_position(EXAMPLE)
    spider = dealt_game("spider-1")
    text = format_position(spider.rules, spider.start)
    assert parse_position(text.replace(" 7S", " ??"))[1] == spider.start


def test_other_blanks_are_refused_where_every_card_is_needed():
    with pytest.raises(BadInputError, match=r"45 cards are unseen .*`bozo advise`"):
        parse_position(KLONDIKE)


def test_brackets_hide_a_named_card_and_the_names_in_them_tell_nothing():
    seen = read_position(edited(EXAMPLE, "JD 10D", "(JD) ??")).seen
    assert seen == read_position(edited(EXAMPLE, "JD 10D", "?? ??", "(6S)", "(JD)")).seen
    assert seen.position.stock[:3] == (UNSEEN, UNSEEN, *parse_cards("10S"))
    assert seen.position.tableau[1] == (UNSEEN, *parse_cards("8C 7D"))


def test_discards_that_are_left_out_are_unseen_too():
    game = dealt_game("aces-up", 2)
    while not game.position.discard:
        game.play(game.referee.legal_moves(game.position)[:1])
    view = read_position(seen_text(game).partition("discard")[0]).seen
    assert view.position.discard == (UNSEEN,)
    assert len(view.unseen) == len(game.position.stock) + 1
