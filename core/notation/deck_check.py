"""Accounts for every card of the deck: it is named, written as ??, or left out because it has left play."""

from collections import Counter, defaultdict

from core.cards import ACE, UNSEEN, Card, Pile, Unnamed, format_card, make_card, rank_of, suit_of
from core.errors import PositionError
from core.notation.written import GameLayout, WrittenCard, WrittenPile, WrittenPosition, joined, marks_face_down
from core.rules import Area, Rules
from core.rules.model.words import Family
from core.rules.play.validity import bases_of, could_fill_discards, missing_cards, say_missing, some_cards
from core.text.words import counted

# Up to this many missing cards are more likely typing mistakes than a part of the table that was left out.
_MOST_MISTAKES = 3


def account_for_deck(game: GameLayout, written: WrittenPosition) -> Pile:
    """Put a card in the place of each ??, and return the cards that are left out, which must have left play.

    A card that could just as well be another is `Unnamed`.
    """
    rules = game.rules
    if rules.family is Family.BUILD and not game.piles.collects and game.piles.has_plain_foundations:
        for pile in written.areas[Area.FOUNDATION]:
            _name_cards_under_top(rules, pile)
    if rules.family is Family.GAPS:
        _take_out_aces(written)
    missing = _unnamed_cards(rules, written)
    blanks = [(pile, at) for pile in written.all_piles() for at, entry in enumerate(pile.entries) if entry.is_blank]
    left_out = len(missing) - len(blanks)
    if left_out < 0:
        room = f"there is room for only {len(missing)}" if missing else "every card is named"
        raise PositionError(f"too many ??: the position has {len(blanks)}, but {room}{_wrong_size_hint(game, written)}")
    if left_out and not omits_played_cards(rules, written):
        are_discards = not written.areas[Area.DISCARD] and could_fill_discards(rules, (), missing, left_out)
        if not are_discards:
            raise PositionError(_why_too_few(game, written, missing, left_out))
    cards = tuple(map(Unnamed, missing)) if blanks and len(set(missing)) > 1 else missing
    for (pile, at), card in zip(blanks, cards, strict=False):
        pile.entries[at] = pile.entries[at]._replace(card=card, was_blank=True)
    return cards[len(blanks) :]


def omits_played_cards(rules: Rules, written: WrittenPosition) -> bool:
    has_play_pile = rules.family is Family.MATCH and any(pile.cards for pile in written.areas[Area.FOUNDATION])
    return written.omits_played_cards and has_play_pile


def _take_out_aces(written: WrittenPosition) -> None:
    """In Gaps, an ace that is written in a row stands for the gap that it leaves."""
    aces = [make_card(ACE, suit) for suit in range(4)]
    for row in written.areas[Area.TABLEAU]:
        row.entries[:] = [WrittenCard(None) if entry.card in aces else entry for entry in row.entries]
    written.areas[Area.DISCARD] = written.areas[Area.DISCARD] or [WrittenPile("", list(map(WrittenCard, aces)))]


def _name_cards_under_top(rules: Rules, foundation: WrittenPile) -> None:
    if not foundation.cards or (top := foundation.cards[-1]) == UNSEEN:
        return
    for depth, entry in enumerate(reversed(foundation.entries)):
        if entry.is_blank:
            rank = (rank_of(top) - 1 - depth) % rules.ranks + 1
            foundation.entries[-1 - depth] = WrittenCard(make_card(rank, suit_of(top)))


def _unnamed_cards(rules: Rules, written: WrittenPosition) -> Pile:
    """The cards of the deck that the text does not name. Naming one too often is an error."""
    named: dict[Card, list[str]] = defaultdict(list)
    for pile in written.all_piles():
        for card in pile.cards:
            named[card].append(pile.where)
    has_blanks = bool(named.pop(UNSEEN, None))
    missing = missing_cards(rules, [card for card, places in named.items() for _ in places])
    copies = Counter(rules.deck)
    for card, places in named.items():
        if not copies[card]:
            raise PositionError(f"{places[0]}: {format_card(card)} is not in the deck of {rules.name}")
        if len(places) > copies[card]:
            *others, last = sorted(places, key=lambda where: (len(where), where))[: copies[card] + 1]
            problem = f"{last}: duplicate card {format_card(card)}, also on {', '.join(others)}"
            names_missing = 0 < len(missing) <= 4 and not has_blanks
            raise PositionError(f"{problem}; {say_missing(missing)}" if names_missing else problem)
    return missing


def _why_too_few(game: GameLayout, written: WrittenPosition, missing: Pile, left_out: int) -> str:
    if hint := _hidden_cards_hint(game, written, left_out):
        return f"{counted(left_out, 'card')} are missing: {hint}"
    problem = say_missing(missing)
    if blanks := len(missing) - left_out:
        problem = f"too few ??: {blanks} for the {len(missing)} cards that are not named ({some_cards(missing)})"
        if left_out <= game.stock_size and not written.areas[Area.STOCK]:
            problem += f"; if the others are the stock, add `stock: ??x{left_out}`"
        elif game.piles.discard.exists and not written.areas[Area.DISCARD]:
            problem += "; list any that have left play on a `discard` line"
        elif game.rules.family is Family.MATCH and game.piles.foundations:
            problem += "; write ?? on the `foundation` line for each played card that is forgotten"
    return _foundation_hint(game, written) + problem + _wrong_size_hint(game, written)


def _hidden_cards_hint(game: GameLayout, written: WrittenPosition, left_out: int) -> str:
    """People often write only the cards that they can see."""
    if left_out <= _MOST_MISTAKES or game.piles.discard.exists:
        return ""
    tableau = written.areas[Area.TABLEAU]
    cards, lacks_stock = joined(tableau).cards, game.stock_size and not written.areas[Area.STOCK]
    if any(game.face_down) and not marks_face_down(tableau) and len(cards) < sum(game.sizes):
        stock = ", and add the stock, as in `stock: ??x24`" if lacks_stock else ""
        return f"the face-down cards seem to be left out; write ?? for each, as in `tableau: ?? ?? KD`{stock}"
    if lacks_stock and left_out <= game.stock_size and UNSEEN not in cards:
        return f"the stock seems to be left out; list it on a `stock:` line, or write `stock: ??x{left_out}`"
    return ""


def _foundation_hint(game: GameLayout, written: WrittenPosition) -> str:
    """People often write only the top card of a foundation."""
    if game.rules.family is Family.BUILD and not any(rule.course for rule in game.piles.foundations):
        for pile in written.areas[Area.FOUNDATION]:
            cards = pile.cards
            if len(cards) == 1 and cards[0] != UNSEEN and rank_of(cards[0]) not in bases_of(game.rules):
                return f"{pile.where}: a foundation cannot start with {format_card(cards[0])}: list all its cards; "
    return ""


def _wrong_size_hint(game: GameLayout, written: WrittenPosition) -> str:
    """Points to the line that has too few cards or too many, where all the others are as dealt."""
    dealt = [
        *zip(written.areas[Area.TABLEAU], game.sizes if game.columns else (), strict=False),
        *zip(written.areas[Area.RESERVE], (rule.dealt for rule in game.piles.reserves), strict=False),
        (joined(written.areas[Area.STOCK] + written.areas[Area.WASTE]), game.stock_size),
    ]
    lacking = len(game.rules.deck) - written.card_count()
    match [(pile, size) for pile, size in dealt if len(pile.cards) != size]:
        case [(pile, size)] if pile.where and size - len(pile.cards) == lacking:
            fault = "is short of" if lacking > 0 else "has more than"
            return f"; {pile.where} {fault} the {counted(size, 'card')} dealt there"
    return ""
