"""The games in the form in which they are searched. `registry` chooses the space for a game.

The soundness arguments in these modules share some words:

- A card goes *home* when it goes to a foundation. A *space* in the tableau is an empty pile.
- A *parent* of a card is one on which it may be built, and it is that card's *child*. A *run* is cards in which each is
  built on the one before. *Twins* take the same children, as the 8♥ and the 8♦ do in Klondike.
- A *line* is a sequence of moves, and a *literal* move is one that the referee accepts. A shortcut is *sound* if it
  leaves at least one winning line whenever there is one.
- A *style* is a number that sets how a space behaves in one search: which moves it lists, and which weights its score
  uses. A *lossy* style may miss a win, so a search in it never proves a loss.
- An *easier game* allows every move of the real one, and more, but has fewer states. A loss there proves a real loss,
  and a win there proves nothing.
"""
