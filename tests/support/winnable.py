"""Deals that the solver wins quickly, with their lines."""

from core.dealing import Deal
from core.game import Game
from core.solver import Budget, solve

# Where wins are rare, the search for one starts here.
FIRST_DEALS = {
    "bozo": 3_288_672,
    "bozo-keep": 8882,
    "agnes-sorel": 50,
    "auld-lang-syne": 173,
    "british-canister": 238_070,
    "freecell-0": 1581,
    "forty-thieves": 184,
    "gaps-one-deal": 39,
    "gargantua": 202,
    "josephine": 57,
    "rank-and-file": 37,
    "one-handed": 108,
}


def winnable_deals(rules):
    first = FIRST_DEALS.get(rules.id, 1)
    for number in range(first, first + 1000):
        result = solve(rules, Game.dealt(rules, Deal(number)).start, Budget(nodes=20_000))
        if result.verdict == "winnable":
            yield number, result.moves
    raise AssertionError(f"too few winnable deals of {rules.id} were found")
