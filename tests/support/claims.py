"""Reads a reason as a claim, and checks it on the real cards. It shares no code with the reasons."""

import re
from itertools import accumulate, islice, pairwise

from core.cards import RANK_NAMES, SUIT_NAMES, parse_card, rank_of, suit_of
from core.rules import ANY_FOUNDATION, DRAW, STOCK, WASTE, Area, Place, Removal, Transfer
from core.rules.play.safety import is_safe

CARD = r"\b(?:10|[2-9AJQK])[SHCD]\b"


def top(position, place):
    return next(reversed(position.pile(place)), None)


class Event:
    """What some moves do, read from the positions on either side of them."""

    def __init__(self, referee, before, step):
        self.before, self.after = before, referee.replay(before, step)
        self.source = self.target = self.onto = None
        self.cards, self.places = (), ()
        first = step[0]
        if isinstance(first, Removal):
            self.places = first.places
            self.cards = tuple(top(before, place) for place in first.places)
        elif isinstance(first, Transfer):
            self.source, self.target, self.places = first.source, step[-1].target, (first.source,)
            pile = before.pile(self.source)
            self.cards = pile[-first.count :] if len(step) == 1 else pile[len(self.after.pile(self.source)) :]
            if self.target == ANY_FOUNDATION:
                homes = before.places(Area.FOUNDATION)
                self.target = next(home for home in homes if len(before.pile(home)) < len(self.after.pile(home)))
            self.onto = top(before, self.target)
        self.area = self.target and self.target.area


class Facts(Event):
    """A step, and the line that it begins."""

    def __init__(self, referee, before, step, rest):
        super().__init__(referee, before, step)
        self.referee, self.step, self.rest = referee, step, rest

    def later(self):
        positions = accumulate(self.rest, self.referee.perform, initial=self.after)
        return (Event(self.referee, position, (move,)) for position, move in zip(positions, self.rest, strict=False))

    def options(self, position):
        return [Event(self.referee, position, (move,)) for move in self.referee.legal_moves(position) if move != DRAW]

    def lands(self, card, **how):
        return _has(self.later(), card, **how)

    def could(self, card, **how):
        return _has(self.options(self.before), card, **how)

    def can(self, card, **how):
        return _has(self.options(self.after), card, **how)

    def next(self):
        return next(self.later())

    def pairs(self, *cards):
        return any(sorted(event.cards) == sorted(cards) for event in self.later())

    def could_pair(self, *cards):
        return any(sorted(event.cards) == sorted(cards) for event in self.options(self.before))

    def turned(self, pile=None):
        counts = [old - new for old, new in zip(self.before.face_down, self.after.face_down, strict=True)]
        return sum(counts) if pile is None else counts[pile - 1]

    def leads_in(self, counts):
        return self.turned(self.source.slot + 1) and sorted(counts)[-2] < counts[self.source.slot]

    def leaves_empty(self, area):
        return self.source.area is area and not self.after.pile(self.source)

    def lay_under(self, card):
        return any(card in self.before.pile(place)[:-1] for place in self.places)

    def covers_of(self, position, card):
        """How many places cover each copy of a card."""
        rules = zip(self.referee.piles.tableau, position.tableau, strict=False)
        return [sum(bool(position.tableau[at]) for at in rule.covered_by) for rule, pile in rules if card in pile]

    def uncovers(self, *cards):
        tops = [top(self.after, place) for place in self.places]
        return all(
            (card in tops and self.lay_under(card))
            or (0 in self.covers_of(self.after, card) and any(self.covers_of(self.before, card)))
            for card in cards
        )

    def half_uncovers(self, card):
        return 2 in self.covers_of(self.before, card) and 1 in self.covers_of(self.after, card)

    def set_called(self, words):
        named = {name.replace("-", " ").replace("_", " "): places for name, places in self.referee.piles.sets.items()}
        return named[words if words in named else f"{words}s"]

    def has_base(self):
        return not self.referee.piles.deal.player_chooses_base or any(self.after.foundations)

    def sets_base(self, rank):
        return (
            not any(self.before.foundations) and self.area is HOME and rank_of(self.cards[0]) == rank == self.after.base
        )

    def run(self):
        """The cards that go home next, one after another."""
        cards = []
        for event in self.later():
            if event.area is not Area.FOUNDATION:
                break
            cards += event.cards
        return cards

    def suit_run(self):
        pile = self.after.pile(self.target)[self.after.face_down[self.target.slot] :]
        links = [suit_of(low) == suit_of(high) and rank_of(high) - rank_of(low) == 1 for high, low in pairwise(pile)]
        return [*reversed(links), False].index(False) + 1

    def draws_for(self, **how):
        event = self.next()
        return bool({STOCK, WASTE} & set(event.places)) and all(getattr(event, name) == how[name] for name in how)

    def could_use(self, area):
        """Whether there was an empty place of that kind already."""
        rules = self.referee.piles.by_area[area]
        return any(
            not pile and rule.takes.empty and rule.space_takes_from
            for pile, rule in zip(self.before.piles(area), rules, strict=True)
        )

    def to_go_home(self):
        """For each foundation, the cards that it has yet to take, as a set for each turn."""
        names = self.referee.piles.names[self.before.base]
        for rule, pile in zip(self.referee.piles.foundations, self.before.foundations, strict=True):
            turns = [rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty]
            while len(pile) + len(turns) < rule.capacity:
                turns.append({card for under in turns[-1] for card in rule.takes.on[under]})
            yield [{card for card in range(52) if names[card] in turn} for turn in turns[: rule.capacity - len(pile)]]

    def wait(self, card):
        return min((at for turns in self.to_go_home() for at, turn in enumerate(turns) if card in turn), default=0)

    def follows_home(self, card, following):
        return any(card in one and following in two for turns in self.to_go_home() for one, two in pairwise(turns))

    def comes_to_the_top(self, card):
        position = self.before
        for _ in range(3 * _talon(position)):
            if top(position, WASTE) == card:
                return True
            position = position if self.referee.refusal(position, DRAW) else self.referee.perform(position, DRAW)
        return False

    def comes_round(self):
        turned = accumulate([DRAW] * 2 * _talon(self.after), self.referee.apply, initial=self.after)
        return any((later.stock, later.waste) == (self.before.stock, self.before.waste) for later in turned)


def _has(events, card, **how):
    return any(event.cards[:1] == (card,) and all(getattr(event, n) == how[n] for n in how) for event in events)


def _pile(number):
    return Place(Area.TABLEAU, number - 1)


def _talon(position):
    return len(position.stock) + len(position.waste)


def _beats(high, low):
    return suit_of(high) == suit_of(low) and (rank_of(high) - 2) % 13 > (rank_of(low) - 2) % 13


def _tops(position):
    return [pile[-1] for pile in position.tableau if pile]


HOME = Area.FOUNDATION
# In a claim, C is a card, N a number, S a suit, R a rank and P a set of piles.
CLAIMS = {
    "finishes the game": lambda f: f.referee.is_won(f.after),
    "the rules leave no choice": lambda f: len(f.referee.legal_moves(f.before)) == 1,
    # Face-down cards
    "turns the last face-down cards?": lambda f: f.turned() and not any(f.after.face_down),
    "turns the last card of pile N": lambda f, n: f.turned(n) and not f.after.face_down[n - 1],
    "turns a card in pile N": lambda f, n: f.turned(n),
    "turns a card in the longest pile": lambda f: f.leads_in(list(map(len, f.before.tableau))),
    "turns a card where most are hidden": lambda f: f.leads_in(f.before.face_down),
    "turns a card": lambda f: f.turned() == 1,
    "turns N cards at once": lambda f, n: f.turned() == n,
    "digs for a face-down card in pile N": lambda f, n: (
        f.source == _pile(n) and any(e.after.face_down[n - 1] < f.after.face_down[n - 1] for e in f.later())
    ),
    # Spaces and cells
    "makes a space, which P fills": lambda f, p: (
        f.cards == f.before.pile(f.source)
        and any(top(f.before, place) == top(f.after, f.source) for place in f.set_called(p))
    ),
    "empties the waste, which turns the next card": lambda f: (
        f.cards == f.before.waste and f.after.waste and len(f.after.stock) < len(f.before.stock)
    ),
    "makes a space for C": lambda f, c: (
        f.leaves_empty(Area.TABLEAU) and f.lands(c, target=f.source) and not f.could_use(Area.TABLEAU)
    ),
    "frees a cell for C": lambda f, c: (
        f.leaves_empty(Area.CELL) and f.lands(c, target=f.source) and not f.could_use(Area.CELL)
    ),
    "frees a cell": lambda f: sum(map(len, f.after.cells)) < sum(map(len, f.before.cells)),
    "makes room to move the run from C": lambda f, c: (
        not f.after.pile(f.source) and c in f.after.pile(f.next().source) and f.lands(c)
    ),
    "keeps the space for C": lambda f, c: (
        f.onto is not None and () in f.after.tableau and f.lands(c, area=Area.TABLEAU, onto=None)
    ),
    "empties pile N": lambda f, n: f.before.pile(_pile(n)) and not f.after.pile(_pile(n)),
    "helps to empty pile N": lambda f, n: (
        f.source == _pile(n)
        and any(e.source == f.source and not e.before.pile(e.source)[: -len(e.cards)] for e in f.later())
    ),
    "fills a space": lambda f: f.area is Area.TABLEAU and f.onto is None,
    "fills a space, as a deal needs": lambda f: (
        f.onto is None
        and f.referee.refusal(f.before, DRAW)
        and all(e.onto is None for e in islice(f.later(), f.rest.index(DRAW)))
    ),
    # Building
    "completes a suit of S": lambda f, s: any(
        pile and suit_of(pile[0]) == s and f.after.foundations.count(pile) > f.before.foundations.count(pile)
        for pile in f.after.foundations
    ),
    "starts a foundation": lambda f: f.area is HOME and f.onto is None,
    "builds up the S": lambda f, s: f.area is HOME and suit_of(f.cards[0]) == s,
    "is safe, as no card needs it any more": lambda f: f.area is HOME and is_safe(f.referee.rules, f.before, f.source),
    "brings up the next card of P": lambda f, p: f.source in f.set_called(p) and f.before.pile(f.source)[1:],
    "uncovers C for C": lambda f, a, b: f.uncovers(a) and f.lands(b, onto=a),
    "uncovers C, which can go home": lambda f, c: f.uncovers(c) and f.can(c, area=HOME) and f.has_base(),
    "uncovers C": lambda f, c: f.uncovers(c),
    "uncovers C and C": lambda f, a, b: f.uncovers(a, b),
    "frees C to go home": lambda f, c: f.lay_under(c) and f.lands(c, area=HOME),
    "frees C to go on C": lambda f, a, b: (
        f.lay_under(a) and f.lands(a, onto=b) and not f.could(a, source=f.source, onto=b)
    ),
    "digs for C": lambda f, c: f.lay_under(c) and f.lands(c, area=HOME),
    "lets C follow it home": lambda f, c: f.area is HOME and f.lands(c, area=HOME, onto=f.cards[0]),
    "passes it on to P": lambda f, p: f.source.area is f.area is HOME and f.target in f.set_called(p),
    "passes it on to P, for C to follow": lambda f, p, c: (
        f.source.area is HOME and f.target in f.set_called(p) and f.lands(c, target=f.target, onto=f.cards[0])
    ),
    "brings it back to hold C": lambda f, c: f.source.area is HOME is not f.area and f.lands(c, onto=f.cards[0]),
    "brings a card back into play": lambda f: f.source.area is HOME is not f.area,
    "makes a place for C": lambda f, c: f.lands(c, onto=f.cards[-1]),
    "keeps C for C": lambda f, a, b: f.lands(b, onto=a) or f.pairs(a, b),
    "makes a run of N in suit": lambda f, n: f.suit_run() == n > len(f.cards),
    "changes what the next pass turns up": lambda f: f.source == WASTE and f.referee.piles.draw.at_a_time > 1,
    "helps to bring C into reach in the stock": lambda f, c: f.lands(c, source=WASTE) and not f.comes_to_the_top(c),
    "saves it from being buried in the waste": lambda f: f.source == WASTE and f.referee.piles.draw.passes == 1,
    "gets a card out of P": lambda f, p: f.source in f.set_called(p),
    "only changes its place": lambda f: f.referee.cards_left(f.after) == f.referee.cards_left(f.before),
    # The choice of a base
    "makes R the base of every foundation": lambda f, r: f.sets_base(r),
    "makes R the base, so C can go home too": lambda f, r, c: f.sets_base(r) and f.can(c, area=HOME),
    "makes R the base, so C and C can go home too": lambda f, r, a, b: (
        f.sets_base(r) and f.can(a, area=HOME) and f.can(b, area=HOME)
    ),
    "makes R the base, and C soon follows": lambda f, r, c: f.sets_base(r) and f.lands(c, area=HOME),
    "makes R the base, so C of P is wanted early": lambda f, r, c, p: (
        f.sets_base(r)
        and any(top(f.after, place) == c for place in f.set_called(p))
        and (rank_of(c) - r) % f.referee.rules.ranks < 3
    ),
    "frees C to set the base": lambda f, c: f.lay_under(c) and f.lands(c, area=HOME) and not f.has_base(),
    "brings a card that can set the base": lambda f: f.draws_for(area=HOME) and not f.has_base(),
    # Drawing
    "shows cards for free": lambda f: f.comes_round() and f.referee.rules.scored_by not in ("standard", "timed"),
    "shows your choices, but may cost points": lambda f: f.comes_round() and f.referee.rules.scored_by != "none",
    "shows a new card": lambda f: f.before.stock != f.after.stock,
    "shows a new card, as nothing plays": lambda f: not f.options(f.before),
    "shows a new card, as C fits nowhere": lambda f, c: (
        top(f.before, WASTE) == c and all(WASTE not in e.places for e in f.options(f.before))
    ),
    "saves C for another partner": lambda f, c: any(c in e.cards and not e.source for e in f.options(f.before)),
    "keeps the space for a better card": lambda f: f.could(top(f.before, WASTE), area=Area.TABLEAU, onto=None),
    "turns the waste over for another pass": lambda f: not (f.before.stock and f.after.waste),
    "moves on through the stock": lambda f: set(f.step) == {DRAW},
    "brings a card that can go home": lambda f: f.can(top(f.after, WASTE), area=HOME),
    "brings a card for C": lambda f, c: f.draws_for(onto=c),
    "brings a card for a space": lambda f: f.draws_for(area=Area.TABLEAU, onto=None),
    "brings a card to refill the next space": lambda f: (
        f.next().cards == f.after.pile(f.next().source) and f.next().after.pile(f.next().source) == f.after.waste[-1:]
    ),
    "brings a card for a cell": lambda f: f.draws_for(area=Area.CELL),
    "brings a card that needs no partner": lambda f: f.draws_for(area=Area.DISCARD),
    "brings a partner for C": lambda f, c: f.draws_for() and c in f.next().cards,
    "brings a pair together": lambda f: set(f.next().places) == {STOCK, WASTE},
    "brings a card that takes C": lambda f, c: f.run()[:1] == [c],
    "nothing else can move": lambda f: not f.options(f.before),
    "no single move turns a card": lambda f: all(e.after.face_down == f.before.face_down for e in f.options(f.before)),
    "no card can be discarded": lambda f: all(e.area is not Area.DISCARD for e in f.options(f.before)),
    "brings new cards into play": lambda f: 0 < len(f.after.stock) < len(f.before.stock),
    "brings the last cards into play": lambda f: f.before.stock and not f.after.stock,
    "saves C for later": lambda f, c: f.could(c, area=HOME),
    "saves C and C for later": lambda f, a, b: f.could(a, area=HOME) and f.could(b, area=HOME),
    "starts the pile": lambda f: not any(f.before.foundations),
    "no card goes on C": lambda f, c: (
        f.before.foundations[0][-1] == c and all(e.onto != c for e in f.options(f.before))
    ),
    # Matching
    "frees C to go next": lambda f, c: f.uncovers(c) and f.run()[:1] == [c],
    "clears one more card before the draw": lambda f: f.area is HOME and f.rest[0] == DRAW,
    "leads on to N more cards": lambda f, n: len(f.run()) == n,
    "leads on to C": lambda f, c: f.run()[:1] == [c],
    "leads on to C and C": lambda f, a, b: f.run()[:2] == [a, b],
    "frees C to pair with C": lambda f, a, b: f.uncovers(a) and f.pairs(a, b),
    "makes room for N cards? from the stock": lambda f, n: len(f.before.stock) - len(f.after.stock) == n,
    "needs no partner": lambda f: len(f.cards) == 1,
    "thins out the stock and the waste": lambda f: _talon(f.after) < _talon(f.before),
    "takes N cards? off the tableau": lambda f, n: sum(place.area is Area.TABLEAU for place in f.places) == n,
    "clears a peak": lambda f: any(
        all(place.slot not in rule.covered_by for rule in f.referee.piles.tableau) for place in f.places
    ),
    "half uncovers C": lambda f, c: f.half_uncovers(c),
    "half uncovers a face-down card": lambda f: any(
        hidden and f.half_uncovers(pile[0]) for pile, hidden in zip(f.after.tableau, f.after.face_down, strict=True)
    ),
    "uncovers C, which can go too": lambda f, c: f.uncovers(c) and f.can(c, area=Area.DISCARD),
    "uncovers C, which beats C": lambda f, a, b: f.uncovers(a) and b in _tops(f.after) and _beats(a, b),
    "it is lower than C": lambda f, c: c in _tops(f.before) and _beats(c, f.cards[0]),
    "puts an ace where it covers nothing": lambda f: rank_of(f.cards[0]) == 1 and f.onto is None,
    "clears a whole rank": lambda f: len(f.cards) == 4 and len(set(map(rank_of, f.cards))) == 1,
    "uncovers C, which moves too": lambda f, c: f.uncovers(c) and c in f.next().cards,
    "keeps the rank together for the next round": lambda f: rank_of(f.cards[0]) == rank_of(f.onto),
    # Grids
    "helps to bring C and C together": lambda f, a, b: f.pairs(a, b) and not f.could_pair(a, b),
    "brings C and C together": lambda f, a, b: sorted(f.next().cards) == sorted([a, b]),
    "makes room for the stock": lambda f: f.before.stock and f.cards,
    "takes N cards? off the grid": lambda f, n: len(f.cards) == n,
    # Redeals
    "gives the cards that are left a fresh start": lambda f: f.after.pass_number == f.before.pass_number + 1,
    "brings up C, which can go home": lambda f, c: f.can(c, area=HOME),
    "lays the cards out anew": lambda f: f.step == (DRAW,) and f.after.foundations == f.before.foundations,
    # Other foundations, and cards that must be placed
    "builds on a foundation": lambda f: f.area is HOME,
    "starts a place in its row": lambda f: f.onto is None and f.referee.is_founded(f.after, f.target),
    "builds up a place in its row": lambda f: f.onto is not None and f.referee.is_founded(f.after, f.target),
    "takes a card out of its row again": lambda f: f.referee.is_founded(f.before, f.source),
    "goes straight home, and so blocks nothing": lambda f: f.source == WASTE and f.area is HOME,
    "covers nothing": lambda f: f.source == WASTE and f.onto is None,
    "covers nothing, with N cards? to go home before it": lambda f, n: f.onto is None and f.wait(f.cards[0]) == n,
    "C can follow it home": lambda f, c: f.onto == c and f.follows_home(f.cards[0], c),
    "is wanted sooner than C": lambda f, c: f.onto == c and f.wait(f.cards[0]) < f.wait(c),
    "keeps C uncovered, which is wanted sooner": lambda f, c: c in _tops(f.after) and f.wait(c) < f.wait(f.onto),
    "saves the space for a worse card": lambda f: f.onto is not None and () in f.after.tableau,
    "has to cover some card, and blocks C": lambda f, c: (
        f.onto == c and f.wait(c) <= f.wait(f.cards[0]) and f.wait(c) <= min(map(f.wait, _tops(f.before)))
    ),
    # Gaps
    "puts N cards in order": lambda f, n: f.referee.cards_left(f.before) - f.referee.cards_left(f.after) == n,
    "starts a row": lambda f: f.target.slot % 13 == 0,
    "adds to the cards in order": lambda f: f.referee.cards_left(f.after) < f.referee.cards_left(f.before),
    "opens a gap for C": lambda f, c: f.lands(c, target=f.source) or f.can(c, target=f.source),
    "opens a gap for a two": lambda f: f.source.slot % 13 == 0,
    "joins it to C": lambda f, c: f.after.tableau[f.target.slot - 1] == (c,),
    "changes the suit of a row": lambda f: f.target.slot % 13 == 0,
    # Accordion
    "lets it go on to C": lambda f, c: f.can(f.cards[-1], onto=c),
    "lets C land on it": lambda f, c: f.can(c, onto=f.cards[-1]),
    "brings C in reach of C": lambda f, a, b: f.can(a, onto=b) and not f.could(a, onto=b),
    "leaves N moves? open": lambda f, n: len(f.options(f.after)) == n,
    "shortens the row to N piles": lambda f, n: len(f.after.tableau) == n,
}
_RANKS = {RANK_NAMES[rank]: rank for rank in range(1, 14)}
_PARTS = {
    "C": (f"the ({CARD})", parse_card),
    "N": (r"(\d+)", int),
    "S": (f"({'|'.join(SUIT_NAMES)})", SUIT_NAMES.index),
    "R": (f"({'|'.join(_RANKS)})", _RANKS.get),
    "P": (r"the ([a-z\d ]+)", str),
}


def _free(position, area):
    return position.piles(area).count(())


def _uses(f, area, is_last):
    return f.area is area and f.onto is None and (not is_last or _free(f.after, area) < _free(f.before, area))


def _moves(better, card):
    return any(card in event.cards for event in better)


# What a better line could do with a card. `better` is a list of its events.
_USES = {
    "go home": lambda better, c: _has(better, c, area=HOME),
    "go on C": lambda better, c, onto: _has(better, c, onto=onto) or _moves(better, c),
    "go to a (?:cell|space|gap)": lambda better, c: _moves(better, c),
    "pair with C": lambda better, c, other: any({c, other} == set(event.cards) for event in better),
    "be cleared": lambda better, c: _moves(better, c),
}
_WITH_A_USE = {
    "draws past C, which could ": lambda f, c: f.step == (DRAW,),
    "comes too soon: C could ": lambda f, c: f.step == (DRAW,),
    "covers C, which could ": lambda f, c: f.onto == c,
    "misplaces C, which could ": lambda f, c: c in f.cards,
    "passes over C, which could ": lambda f, c: f.cards[:1] != (c,) or len(f.cards) > 1,
}
FAULTS = {
    **{
        opening + use: lambda f, better, c, *rest, does=does, could=could: does(f, c) and could(better, c, *rest)
        for opening, does in _WITH_A_USE.items()
        for use, could in _USES.items()
    },
    "leaves a card unturned": lambda f, better: not f.turned() and better[-1].after.face_down != f.before.face_down,
    "leaves a card unturned in pile N": lambda f, better, n: (
        not f.turned() and better[-1].after.face_down[n - 1] < f.before.face_down[n - 1]
    ),
    "turns a card in pile N, where pile N matters more": lambda f, better, mine, other: (
        f.turned(mine) and better[-1].after.face_down[other - 1] < f.before.face_down[other - 1]
    ),
    "takes C back off its foundation": lambda f, better, c: f.source.area is HOME and f.cards == (c,),
    "sends home C, which C needs": lambda f, better, a, b: f.area is HOME and _has(better, b, onto=a),
    "sends home C, which could have held C": lambda f, better, a, b: f.area is HOME and f.cards == (a,),
    **{
        f"{verb} {which} {name}{ending}": lambda f, better, *cards, area=area, which=which: (
            _uses(f, area, which != "a") and all(_moves(better, card) for card in cards)
        )
        for verb, name, area in (("uses", "cell", Area.CELL), ("fills", "space", Area.TABLEAU))
        for which in ("a", "your last")
        for ending in ("", ", which C needs", " for the wrong card")
    },
    "buries C": lambda f, better, c: c in f.before.pile(f.target) and f.wait(c) <= 2,
    "splits C from C": lambda f, better, a, b: f.cards[0] == a and top(f.after, f.source) == b,
    "goes out of suit, when it could join C": lambda f, better, c: (
        suit_of(f.onto) != suit_of(c) and _has(better, f.cards[0], onto=c)
    ),
    "pins C under another suit": lambda f, better, c: f.onto == c and suit_of(c) != suit_of(f.cards[0]),
    "covers C, which C needs": lambda f, better, a, b: f.onto == a and _has(better, b, onto=a),
    "regroups the stock, and puts C out of reach": lambda f, better, c: (
        f.source == WASTE and not Facts(f.referee, f.after, (DRAW,), ()).comes_to_the_top(c)
    ),
    "takes C from the waste before it is needed": lambda f, better, c: f.source == WASTE and f.cards == (c,),
    "leaves nothing to play, where N moves could be made in a row": lambda f, better, n: (
        not f.options(f.after) and all(event.cards for event in better[:n])
    ),
    "uses up C, which C needs": lambda f, better, a, b: a in f.cards and any({a, b} == set(e.cards) for e in better),
    "uses up C, which could lead on to C": lambda f, better, a, b: a in f.cards and _has(better, b, onto=a),
    "uses up C, which is worth more later": lambda f, better, c: c in f.cards and not better[0].cards,
    "leaves C in the way": lambda f, better, c: c not in f.cards and c in better[0].cards,
    "is better left until more cards show": lambda f, better: f.cards and not better[0].cards,
}
_PATTERNS = {
    claim: re.compile(re.sub("[CNSRP]", lambda part: _PARTS[part[0]][0], claim)) for claim in (*CLAIMS, *FAULTS)
}


def _checked(words, checks, facts, *more):
    for claim, check in checks.items():
        if found := _PATTERNS[claim].fullmatch(words):
            parts = zip(re.findall("[CNSRP]", claim), found.groups(), strict=True)
            values = [_PARTS[part][1](word) for part, word in parts]
            assert check(facts, *more, *values), f"{words}: {facts.step[0]} in {facts.before}"
            return claim
    raise AssertionError(f"no check is known for: {words}")


def checked_claim(reason, facts):
    """The kind of claim that a reason makes, which has to be true."""
    return _checked(reason, CLAIMS, facts)


def checked_fault(words, referee, position, move, better):
    """The same for what is said to be wrong with a move, next to a better line."""
    positions = accumulate(better, referee.perform, initial=position)
    events = [Event(referee, before, (one,)) for before, one in zip(positions, better, strict=False)]
    return _checked(words, FAULTS, Facts(referee, position, (move,), ()), events)
