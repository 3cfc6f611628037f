"""Finds games by their names and by what they are like, and forgives a slip of typing."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from core.rules import Rules
from core.rules.catalogue.traits import phrases_for
from tui.screens.dialogs.search import closeness

Words = tuple[str, ...]

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_IGNORED = {"a", "game", "of", "with"}
# How alike a mistyped word and a known one must be, as difflib measures it.
_CLOSE = 0.75


def _words(text: str) -> Words:
    """In one spelling: "Two decks" and "2-deck game" are both 2 deck."""
    words = (re.sub(r"(?<=ss)es$|(?<=\w\w[^s])s$", "", word) for word in re.findall(r"[^\W\d_]+|\d+", text.casefold()))
    return tuple(_NUMBERS.get(word, word) for word in words if word not in _IGNORED)


def _is_made_of(words: Words, phrases: set[Words], is_unfinished: bool) -> bool:
    """Whether the words are some of the phrases, one after another. An unfinished last one may be a mere start."""
    if not words or (is_unfinished and any(" ".join(phrase).startswith(" ".join(words)) for phrase in phrases)):
        return True
    starts = (length for length in range(1, 4) if words[:length] in phrases)
    return any(_is_made_of(words[length:], phrases, is_unfinished) for length in starts)


class GameFinder:
    def __init__(self, games: Sequence[Rules], record_words: Callable[[Rules], Iterable[str]]) -> None:
        """`record_words` says how the player has done in a game, as "won" and "never played" do."""
        self._games, self._record_words = sorted(games, key=lambda rules: rules.name.casefold()), record_words

    @cached_property
    def _phrases(self) -> list[set[Words]]:
        def of(rules: Rules) -> set[Words]:
            in_names = [
                (word,) for name in (rules.name, *rules.aliases) for word in _words(name) if not word.isdecimal()
            ]
            return {*in_names, *map(_words, (*phrases_for(rules), *self._record_words(rules)))}

        return list(map(of, self._games))

    def by_name(self, query: str) -> list[Rules]:
        """The closest first, and a name before an alias."""
        ranked = []
        for rules in self._games:
            fits = [closeness(query, names) for names in ((rules.name, rules.id), rules.aliases)]
            if ranks := [(fit, place) for place, fit in enumerate(fits) if fit is not None]:
                ranked.append((min(ranks), rules))
        return [rules for _, rules in sorted(ranked, key=lambda entry: entry[0])]

    def by_words(self, query: str) -> list[Rules]:
        """Whole words come first, so that "skill" does not find every game of "skill and luck"."""
        words = _words(query)[:12]
        for is_unfinished in (False, True) if words else ():
            described = zip(self._games, self._phrases, strict=True)
            if found := [rules for rules, phrases in described if _is_made_of(words, phrases, is_unfinished)]:
                return found
        return []

    def corrections(self, query: str) -> list[str]:
        """The query with each unknown word replaced by the nearest known one, and then the nearest whole name."""
        known = {word for phrases in self._phrases for phrase in phrases for word in phrase} | set(_NUMBERS)
        words = [next(iter(get_close_matches(word, known, 1, _CLOSE)), word) for word in _words(query)[:12]]
        names = [name.casefold() for rules in self._games for name in (rules.name, *rules.aliases)]
        return [" ".join(words), *get_close_matches(query.casefold(), names, 1, _CLOSE)]
