"""Damaged input to every reader ends in a valid result, or in a short message that a terminal can show."""

import io
import json
import os
import random
from collections import Counter

import pytest

from core.dealing import parse_deal
from core.errors import BadInputError
from core.notation import format_position, parse_moves, parse_position
from core.notation.writing import format_table
from core.rules import Catalogue, built_in, check_position, describe_rules
from core.rules.catalogue.game_files import BUILT_IN_FOLDER
from core.text.reading import read_stream
from tests.support import foreign_deals
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.exhaustive import after_random_play
from tests.support.positions import EXAMPLE
from tests.support.typing_up import bare, dealt, rows_of, spreadsheet
from tui.cli.batch import read_items

ROUNDS = int(os.environ.get("BOZO_FUZZ_ROUNDS", "1"))
SCRAPS = [
    *"()[]{}<>:,;#-\"'=\\\n\r\t\0 0K♠²٣ß",
    *["AS", "10h", "tableau: ", "cell: ", "pass: ", "base: ", "discard: ", "game: ", "compared: ", "Founds: H-", "-1"],
    *["null", "true", "[]", "{}", "1e999", "NaN", "9" * 5000, "\\ud800", "\\u001b", "\x1b]0;x\x07", "\x9b", "\u202e"],
    *["[/bold]", "2020-01-01", "../", ".toml", "~", "draw", "t99", "\n[published]\n", "\ufeff"],
]


def damaged(text, chooser):
    for _ in range(chooser.choice([1, 1, 2, 5])):
        parts = text.split(separator := chooser.choice(["\n", " ", ",", '"', "="]))
        one, other = chooser.randrange(len(parts)), chooser.randrange(len(parts))
        change = chooser.randrange(5)
        if change == 0:
            parts[one], parts[other] = parts[other], parts[one]
        elif change == 1:
            parts.insert(one, parts[other])
        elif change == 2:
            parts[one] = chooser.choice(["", *SCRAPS])
        elif change == 3:
            cut = chooser.randint(0, len(parts[one]))
            parts[one] = parts[one][:cut] + chooser.choice(SCRAPS) + parts[one][cut:]
        else:
            del parts[one]
        text = separator.join(parts)
    content = text.encode(chooser.choice(["utf-8"] * 6 + ["utf-16", "cp1252"]), errors="replace")
    return content[: chooser.randint(0, len(content))] if chooser.random() < 0.05 else content


def fuzz(read, samples, count):
    outcomes, count = Counter(), max(count // (2 if EVERYTHING else 10), 20)
    for seed in range(count * ROUNDS):
        chooser = random.Random(seed)
        content = damaged(chooser.choice(samples), chooser)
        try:
            read(content)
            outcomes["read"] += 1
        except BadInputError as error:
            assert str(error).isprintable() and len(str(error)) < 700, content
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > count / 50, outcomes


def as_text(content):
    return read_stream(io.BytesIO(content), 64_000)


def read_position(content):
    check_position(*parse_position(as_text(content)))


def test_our_positions():
    samples = [format_position(rules, after_random_play(rules, 1, 20)) for rules in representative_games()]
    fuzz(read_position, samples, 2000)


@pytest.mark.parametrize(("heading", "count"), [(True, 1000), (False, 100)])
def test_other_programs_positions(heading, count):
    samples = {
        foreign_deals.FC_SOLVE: "freecell",
        foreign_deals.PYSOL_GOLF: "golf",
        foreign_deals.PYSOL_KLONDIKE: "klondike",
        foreign_deals.LONELYBOT: "klondike",
        foreign_deals.SOLVITAIRE_CANFIELD: "canfield",
    }
    fuzz(read_position, [f"game: {game}\n{text}" if heading else text for text, game in samples.items()], count)


def test_rows_words_and_klondike_solver():
    samples = [format_table(rules, after_random_play(rules, 1, 20)) for rules in map(built_in, ("freecell", "yukon"))]
    samples += [f"game: freecell\n{form(rows_of(dealt('freecell')))}" for form in (bare, spreadsheet)]
    samples += [EXAMPLE.replace("S", " of spades"), f"game: klondike\n{foreign_deals.KLONDIKE_SOLVER}"]
    fuzz(read_position, samples, 1000)


def test_rules_files(tmp_path):
    def read(content):
        (tmp_path / "game.toml").write_bytes(content)
        assert "".join(describe_rules(Catalogue().find(str(tmp_path / "game.toml")))).isprintable()

    fuzz(read, [path.read_text() for path in sorted(BUILT_IN_FOLDER.glob("*.toml"))], 1000)


def test_move_lists():
    samples = ["1. t3>t5:4, w>f\n2. t1+t2 draw", '{"moves": ["draw", "t1>c2"]}']
    fuzz(lambda content: parse_moves(as_text(content)), samples, 1000)


def test_deal_numbers():
    def read(content):
        parse_deal(*as_text(content).split(",")[:3]).arrange(tuple(range(52)))

    fuzz(read, ["123, riffle:3, reversed", "ms: 617", "politaire: 0, random"], 400)


def test_batches():
    def read(content):
        for job in read_items(io.BytesIO(content)):
            assert job.label.isprintable()
            json.dumps(job.id, allow_nan=False)
            if job.problem:
                raise BadInputError(job.problem)
            parse_position(job.position)

    fuzz(read, [json.dumps({"id": name, "position": EXAMPLE}) + "\n" for name in ("x", 7)], 600)
