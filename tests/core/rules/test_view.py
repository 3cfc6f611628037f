"""What the player knows, and the ways in which the rest could lie."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from core.cards import parse_cards
from core.dealing import Deal
from core.game import Game
from core.rules import DRAW, UNSEEN, Catalogue, View, built_in, check_position, observe, sample
from tests.support.layouts import sketch
from tui.table.layout import Part, Size, lay_out

GAMES = [rules.id for rules in Catalogue().games()]


def dealt(game, number=1):
    return Game.dealt(built_in(game), Deal(number))


def played(game, moves):
    chooser = random.Random(moves)
    for _ in range(moves):
        if legal := game.referee.legal_moves(game.position):
            game.play([chooser.choice(legal)])
    return game


def known(pile):
    return sum(card != UNSEEN for card in pile)


@pytest.mark.parametrize(
    ("game", "unseen"),
    [
        ("freecell", 0),
        ("klondike", 45),
        ("canfield", 46),
        ("pyramid", 23),
        ("tripeaks", 41),
        ("spider", 94),
        ("clock", 52),
    ],
)
def test_what_a_deal_hides(game, unseen):
    view = observe(dealt(game))
    assert len(view.unseen) == view.position.cards().count(UNSEEN) == unseen


def test_a_stock_card_stays_known_after_a_pass_an_undo_and_another_move():
    game = dealt("klondike")
    stock = game.start.stock
    game.play([DRAW] * 9)
    assert observe(game).position.stock == game.position.stock == stock
    game.undo()
    assert observe(game).position.stock == stock
    game.play([DRAW])
    assert observe(game).position.stock == stock[3:]
    assert known(observe(Game(game.rules, game.start)).position.stock) == 0


def test_a_draw_of_many_cards_shows_only_those_that_are_fanned():
    game = Game.dealt(replace(built_in("klondike"), draw=5), Deal(1))
    game.play([DRAW])
    assert observe(game).position.waste == (UNSEEN, UNSEEN, *game.start.stock[2:5])


def test_a_card_that_shows_tells_nothing_of_its_double():
    game = dealt("spider-1")
    game.play([DRAW])
    game.undo()
    assert observe(game).position.stock == (*game.start.stock[:10], *[UNSEEN] * 40)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_view_holds_what_the_table_shows_and_nothing_of_the_rest(game_id):
    game = played(dealt(game_id), 25)
    view = observe(game)
    for spot in lay_out(game.rules, game.position, Size(200, 70)).spots:
        if spot.face_up and spot.part is not Part.NOTHING:
            assert view.position.pile(spot.place)[-spot.depth] == spot.card
    other = sample(view, 7)
    check_position(game.rules, other)
    assert all(seen in (UNSEEN, card) for seen, card in zip(view.position.cards(), other.cards(), strict=True))
    first = observe(Game(game.rules, game.start))
    assert observe(Game(game.rules, sample(first, 7))) == first


def test_samples_are_uniform_and_follow_the_seed():
    position = sketch("AS | 2S")._replace(stock=(UNSEEN,) * 3)
    view = View(position, parse_cards("3S 4S 5S"))
    counts = Counter(sample(view, seed).stock for seed in range(3000))
    assert len(counts) == 6
    # The 99.9th percentile of chi-squared with five degrees of freedom.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5
    assert sample(view, 1) == sample(view, 1)
