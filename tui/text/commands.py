"""What each typed line does."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial

from core.cards import RANK_LABELS, RANK_NAMES, SUIT_NAMES, format_card, parse_card, rank_of, suit_of
from core.coach import jobs
from core.coach.deals.challenges import challenges_of
from core.coach.records import HelpKind
from core.coach.wording import peeking
from core.errors import BadInputError, NotationError, did_you_mean, quoted
from core.game import Game, format_deal_id, parse_deal_id
from core.game.canonical import canonical_position
from core.game.looking import seen_in_stock, whereabouts
from core.game.real_cards import RealGame
from core.game.shorthand import MoveSequence, is_pointless
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, Position, describe_rules, observe
from core.rules.catalogue.variants import story_of
from core.text.reading import tidy
from core.text.words import clock_text, counted, numbered, sentence
from tui.screens.play.game_commands import ONLY_IN_PLAY, GameCommands
from tui.screens.play.next_game import next_rules
from tui.text.table import TextTable
from tui.text.typed_moves import with_short_cards
from tui.text.words import WORD_FOR, help_lines

_NAMES = {word: name for name, word in WORD_FOR.items()} | {"exit": "quit", "games": "games", "deal": "games"}
_MOST_DRAWS = 200


class TextCommands:
    def __init__(self, table: TextTable) -> None:
        self._table, self._shared = table, GameCommands(table)
        self.has_quit = False
        # These take the rest of the line.
        self._with_text: dict[str, Callable[[str], None]] = {
            "draw": self._draw,
            "play": self._play_obvious,
            "row": self._read_row,
            "find": self._find,
            "why_not": lambda text: table.coach.why_not(table.narrator().keys.move(text, True) if text else ()),
            "games": self._open_game,
        }
        self._plain: dict[str, Callable[[], None]] = self._shared.handlers | {
            "look": lambda: table.tell(*table.narrator().table()),
            "tops": lambda: table.tell(*table.narrator().table(only_tops=True)),
            "discard": self._discard,
            "moves": self._list_moves,
            "seen": lambda: table.tell(*seen_in_stock(table.game.referee.piles, observe(table.game), format_card)),
            "solve": self._solve,
            "review": self._review,
            "rules": self._rules,
            "score": self._score,
            "statistics": self._statistics,
            "daily": self._challenges,
            "help": lambda: table.tell(*help_lines()),
            "quit": self._quit,
        }

    async def take(self, line: str) -> None:
        table, line = self._table, " ".join(tidy(line).partition("#")[0].split())
        if line.lower() == "again":
            last, table.last_answer = table.last_answer, []
            table.tell(*last)
        elif line:
            table.last_answer = []
            try:
                self._run(line if len(line) == 1 else line.rstrip(".?!;,"))
            except BadInputError as error:
                table.tell(sentence(str(error)))
            await table.settle()

    def _run(self, line: str) -> None:
        table = self._table
        on_yes, table.on_yes = table.on_yes, None
        word, _, text = line.partition(" ")
        if line.lower() in _NAMES:
            word, text = line, ""
        name = _NAMES.get(word.lower(), word.lower())
        if len(line) == 1 and (command := table.profile.keymap.command_for(line)) in WORD_FOR:
            name = command or name
        if on_yes and line.lower() in ("yes", "y", "no", "n"):
            (on_yes if line[0] in "yY" else partial(table.tell, "Nothing has changed."))()
        elif table.game.is_asking and name not in ("look", "help", "rules", "quit", "games", "new"):
            self._name_card(line, name)
        elif name in (*ONLY_IN_PLAY, "play", "discard", "moves") and table.attempt.is_over:
            table.tell(table.situation)
        elif name in self._with_text:
            self._with_text[name](text if name == "games" else with_short_cards(text))
        elif name in self._plain and not text:
            self._plain[name]()
        else:
            self._read_or_move(with_short_cards(text if name == "look" else line))

    def _read_or_move(self, line: str) -> None:
        table, narrator = self._table, self._table.narrator()
        words = narrator.keys.words_of(line)
        if len(words) == 1 and not re.search("[>+]", line):
            place = narrator.keys.place_of(words[0])
            if place == DISCARD and narrator.interaction.holds_no_cards and not table.attempt.is_over:
                self._discard()
            elif place:
                table.tell(*narrator.foundations() if place == ANY_FOUNDATION else [narrator.pile(place, whole=True)])
            elif re.fullmatch(r"(10|[2-9ajqkt])[shcd]", words[0].lower()):
                self._find(words[0])
            else:
                known = (WORD_FOR.get(name, name) for name in (*self._plain, *self._with_text))
                advice = did_you_mean(words[0], known)
                raise NotationError(f"{quoted(words[0])} is not a pile or a command{advice or '; help lists them'}")
        elif table.attempt.is_over:
            table.tell(table.situation)
        else:
            table.play(narrator.keys.move(line))

    def _play_obvious(self, text: str) -> None:
        if not text:
            raise NotationError("say which pile to play from, as in play 4")
        self._table.play(self._table.narrator().keys.move(text, may_be_obvious=True))

    def _draw(self, text: str) -> None:
        table = self._table
        if text and not (re.fullmatch("[0-9]{1,3}", text) and 0 < int(text) <= _MOST_DRAWS):
            raise NotationError(f"type draw alone, or with a number up to {_MOST_DRAWS}")
        for _ in range(int(text or 1)):
            if not (table.attempt.is_over or table.game.is_asking):
                table.play(table.narrator().interaction.checked(table.game.position, DRAW))

    def _discard(self) -> None:
        interaction = self._table.narrator().interaction
        if not interaction.holds_no_cards:
            raise NotationError("in this game you name the cards to move; moves lists them")
        self._table.play(interaction.play_obvious(self._table.game.position, DISCARD))

    def _name_card(self, line: str, name: str) -> None:
        """In a game of real cards, the line answers the question of what has turned up."""
        table, game = self._table, self._table.game
        assert isinstance(game, RealGame)
        if name == "undo":
            if not game.take_back_name():
                game.cancel()
            table.position_changed()
            return
        game.name(parse_card(with_short_cards(line)))
        game.play_on(table.settings.auto_play, table.settings.auto_discard)
        table.position_changed(game.turns[game.cursor - 1].moves if game.cursor else ())

    def _read_row(self, text: str) -> None:
        narrator = self._table.narrator()
        rows = len(narrator.piles.row_sizes)
        if text not in map(str, range(1, rows + 1)):
            raise NotationError(f"the rows are numbered from 1 to {rows}" if rows else "this game has no rows")
        self._table.tell(narrator.row(int(text) - 1))

    def _find(self, text: str) -> None:
        word, narrator = text.lower().removeprefix("the "), self._table.narrator()

        def names(card: int) -> list[str]:
            rank, suit = RANK_NAMES[rank_of(card)], SUIT_NAMES[suit_of(card)]
            spellings = [format_card(card), RANK_LABELS[rank_of(card)], rank, f"{rank}s", f"{rank}es", suit, suit[:-1]]
            return [form for spelling in spellings for form in (spelling.lower(), spelling.lower().replace("10", "t"))]

        if not (cards := [card for card in range(52) if word in names(card)]):
            raise NotationError("name a card, a rank or a suit, as in find 7h, find 7 or find hearts")
        view = observe(self._table.game)
        self._table.tell("Found: " + whereabouts(narrator.piles, view, cards, format_card, narrator.keys.keys))

    def _list_moves(self) -> None:
        table, keys = self._table, self._table.narrator().keys
        referee, position = table.game.referee, table.game.position
        by_outcome: dict[Position, MoveSequence] = {}
        for moves in (*jobs.single_moves(referee, position), *jobs.run_moves(referee, position)):
            if not is_pointless(referee.piles, position, moves):
                by_outcome.setdefault(canonical_position(referee.rules, referee.replay(position, moves)), moves)
        table.tell(sentence(counted(len(by_outcome), "move")))
        table.tell(*(f"{table.describe(moves, position)} ({keys.line_for(moves)})" for moves in by_outcome.values()))

    def _solve(self) -> None:
        """Where the coach asks first, its question says what the solver sees."""
        self._table.coach.auto_solve()
        if self._table.on_yes is None and self._table.game.rules.has_choices and not self._table.game.has_blanks:
            self._table.tell(peeking(self._table.game))

    def _review(self) -> None:
        from core.coach.review.grading import grade_whole_game
        from core.coach.review.wording import review_in_lines

        table, attempt = self._table, self._table.attempt

        def grade() -> None:
            attempt.mark(HelpKind.VERDICT)
            table.tell("Grading your moves.")
            table.tell(*review_in_lines(table.game, grade_whole_game(table.game), table.describe))

        if not table.game.turns:
            table.tell("There are no moves to review yet.")
        elif attempt.help_changes_count:
            table.ask("The review names better moves. See it, and win assisted?", grade)
        else:
            grade()

    def _rules(self) -> None:
        from core.coach.tips import tips_for

        rules = self._table.game.rules
        self._table.tell(rules.description, *describe_rules(rules), story_of(rules))
        self._table.tell(*(f"Tip: {tip}" for tip in tips_for(rules)))

    def _score(self) -> None:
        table = self._table
        figures = ", ".join([*table.scoreboard.figures(), f"Time {clock_text(table.attempt.seconds)}"])
        table.tell(f"{figures}. {table.scoreboard.explanation}".strip())

    def _statistics(self) -> None:
        store, rules = self._table.store, self._table.game.rules
        store.catch_up()
        tally = store.totals_for(rules)
        own, lines = tally.unassisted, [f"{rules.name}: you have won {tally.won} of {tally.played}."]
        if tally.played:
            lines.append(f"Wins in a row without help: {own.streak} now, {own.best_streak} at best.")
        if own.best_seconds is not None:
            lines.append(f"Best time {clock_text(own.best_seconds)}, fewest moves {own.best_moves}.")
        if tally.accuracy is not None:
            lines.append(f"Accuracy {tally.accuracy:.0f}.")
        if tally.auto_solved or tally.practice:
            lines.append(f"Counted apart: {tally.auto_solved} auto-solved, {tally.practice} for practice.")
        self._table.tell(*lines)

    def _challenges(self) -> None:
        challenges = self._table.store.challenges
        for challenge in challenges_of(date.today()):
            game, dealt = challenges.game_of(challenge), challenges.dealt().get(challenge)
            assert game.deal is not None
            done = ", won" * bool(dealt and dealt.earliest_win)
            self._table.tell(f"{game.rules.name}{done} (game {format_deal_id(game.rules, game.deal)})")

    def _open_game(self, text: str) -> None:
        table, catalogue = self._table, self._table.profile.catalogue()
        if "@" in text or re.fullmatch(r"(\w+:)?[0-9]+", text):
            rules = next_rules(table.profile, table.attempt)
            self._shared.play_given(Game.dealt(*parse_deal_id(text, catalogue, rules)))
        elif text:
            before = table.attempt
            self._shared.open_choice(catalogue.find(text))
            table.tell("That game is already on the table." * (table.attempt is before))
        else:
            for save in table.store.saved_games():
                name = format_deal_id(save.rules, save.deal) if save.rules and save.deal else save.game_id
                table.tell(f"{save.name}, {numbered(save.moves, 'move')} (game {name})")
            table.tell("Type game and a name, as in game freecell. From the shell, bozo games lists them all.")

    def _quit(self) -> None:
        self.has_quit = True
