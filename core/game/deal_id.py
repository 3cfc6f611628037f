"""One word that names a game and a deal, such as klondike@123 or klondike@123+riffle:3+reversed."""

import re
import unicodedata
from datetime import date
from random import SystemRandom

from core.dealing import Deal, Shuffle, parse_deal
from core.dealing.deal import NUMBERS, WRITTEN_NUMBER
from core.errors import NotationError
from core.rules import Catalogue, Rules, referee_for

LONGEST_ID = 200
# Short enough to read aloud, and clear of the daily deals' numbers until the year 9999.
_RANDOM_NUMBERS = range(100_000_000, 1_000_000_000)

_EXAMPLE = "write it as klondike@123, freecell@ms:11982 or klondike@123+riffle:3"
_WRAPPING = " \"'`<>.“”‘’"
_NUMBER = rf"(?:(?:{'|'.join(filter(None, NUMBERS))}) ?: ?)?#?{WRITTEN_NUMBER}|daily"
_OPTION = r"random|none|ordered|reversed|(?:riffle|overhand) ?:? ?[0-9]+"
_DEAL = rf"(?i)({_NUMBER})((?:[ +,/]+(?:{_OPTION}))*)"
_BETWEEN = re.compile(r"[ @#:/,]+")


def random_deal() -> Deal:
    return Deal(SystemRandom().choice(_RANDOM_NUMBERS))


def daily_deal(day: date | None = None) -> Deal:
    """The deal of a calendar day, today by default. Its number is the date, so it is the same for everyone."""
    day = day or date.today()
    return Deal(day.year * 10_000 + day.month * 100 + day.day)


def format_deal_id(rules: Rules, deal: Deal) -> str:
    shuffle = [] if deal.shuffle == Shuffle() else [str(deal.shuffle)]
    start = [] if deal.start == "ordered" else [deal.start]
    return "+".join([f"{rules.id}@{deal.id}", *shuffle, *start])


def parse_deal_id(text: str, catalogue: Catalogue, default_rules: Rules | None = None) -> tuple[Rules, Deal]:
    """The game and deal of an ID as people type or paste it. An ID that names no game is one of `default_rules`."""
    if len(text) > LONGEST_ID:
        raise NotationError(f"a deal ID has at most {LONGEST_ID} characters, and this has {len(text)}")
    name, deal = _split(_tidied(text))
    if default_rules is not None and name.casefold() in ("", default_rules.id.casefold()):
        rules = default_rules
    elif name:
        rules = catalogue.find(name)
    else:
        raise NotationError(f"the deal ID names no game; {_EXAMPLE}")
    # Refuses another program's number for a game that it does not deal.
    referee_for(rules).deal(deal)
    return rules, deal


def _tidied(text: str) -> str:
    """Without the quotes, invisible characters and command-line words that come along with a paste."""
    visible = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    words = " ".join(visible.split()).strip(_WRAPPING)
    return re.sub(r"(?i)^bozo play | (?:--)?(?:deal|shuffle|start)(?:=|(?= ))|^deal(?: id)?:? ", " ", words).strip()


def _split(text: str) -> tuple[str, Deal]:
    if not text:
        raise NotationError(f"the deal ID is empty; {_EXAMPLE}")
    if "@" in text:
        name, _, written = (part.strip() for part in text.rpartition("@"))
        if found := re.fullmatch(_DEAL, written):
            return name, _deal(found)
        # Read strictly, so that the error names the part that is wrong.
        number, *options = written.split("+")
        return name, _with_options(number, options)
    for gap_start, gap_end in [(0, 0), *(gap.span() for gap in _BETWEEN.finditer(text))]:
        if found := re.compile(_DEAL).fullmatch(text, gap_end):
            return text[:gap_start], _deal(found)
    raise NotationError(f"{text!r} has no deal number; {_EXAMPLE}")


def _deal(found: re.Match[str]) -> Deal:
    number = daily_deal().id if found[1].lower() == "daily" else found[1]
    options = re.findall(_OPTION, found[2].lower())
    return _with_options(number, [re.sub(r"[ :]*([0-9]+)", r":\1", option) for option in options])


def _with_options(number: str, options: list[str]) -> Deal:
    starts = [option for option in options if option.strip().lower() in ("ordered", "reversed")]
    shuffles = [option for option in options if option not in starts]
    if len(starts) > 1 or len(shuffles) > 1:
        raise NotationError("a deal ID has at most one shuffle and one deck to start from")
    return parse_deal(number, *(shuffles or ["random"]), *starts)
