"""Gambit's .nfg format, with a list of payoffs or a list of outcomes."""

import re
from collections.abc import Callable
from itertools import chain, islice
from math import gcd

from certificates.numbers import Vector
from exact.games.game import Game
from exact.numbers import rationals

# A word, a brace or a string. A string that never closes runs to the end, and no rule accepts it.
_TOKEN = re.compile(r'[^\s{}",]+|[{}]|"(?:\\"|[^"])*+"?')
_END = ""


class _Tokens:
    """A cursor over the file. Places are worked out only for an error, which keeps large files fast."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[str] = [*_TOKEN.findall(text), _END]
        self.at = 0

    @property
    def next(self) -> str:
        return self.items[self.at]

    def place(self, index: int) -> str:
        match = next(islice(_TOKEN.finditer(self.text), index, None), None)
        offset = match.start() if match else len(self.text.rstrip())
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return f"line {line}, column {column}"

    def expected(self, what: str, index: int | None = None) -> ValueError:
        index = self.at if index is None else index
        token = self.items[index]
        found = f"{token!r:.40}" if token else "the end of the file"
        if token.startswith('"') and not _is_string(token):
            found = "a quote that is never closed"
        return ValueError(f"{self.place(index)}: expected {what}, found {found}")

    def take(self, what: str, accept: Callable[[str], bool]) -> str:
        if not accept(self.next):
            raise self.expected(what)
        self.at += 1
        return self.items[self.at - 1]

    def symbol(self, symbol: str, role: str) -> None:
        self.take(f"'{symbol}' {role}", symbol.__eq__)

    def string(self, what: str) -> str:
        return self.take(what, _is_string)[1:-1].replace('\\"', '"')

    def strings(self, what: str) -> list[str]:
        self.symbol("{", f"before the {what}")
        names = []
        while self.next != "}":
            names.append(self.string("a name in quotes or '}'"))
        self.at += 1
        return names

    def rest(self, count: int, what: str) -> list[str]:
        """All that remains. Counted before anything is built, so a header cannot claim memory."""
        items = self.items[self.at : -1]
        if len(items) != count:
            rationals(items, lambda i: self.place(self.at + i))  # a stray word is the better clue
            place = self.place(self.at + min(count, len(items)))
            raise ValueError(
                f"{place}: the header calls for {count:,} {what}, but the file has {len(items):,}"
            )
        return items


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] == token[-1] == '"' and token[-2] != "\\"


def _is_count(token: str) -> bool:
    return len(token) < 19 and token.isdecimal() and int(token) > 0


def _header(tokens: _Tokens) -> str:
    """Read up to the strategies, and return the title."""
    tokens.take("'NFG', which starts a game in normal form", "NFG".__eq__)
    tokens.take("the version 1", "1".__eq__)
    tokens.take("'R' or 'D'", ("R", "D").__contains__)
    title = tokens.string("the title in quotes")
    start = tokens.at
    if (players := len(tokens.strings("players"))) != 2:
        raise ValueError(
            f"{tokens.place(start)}: only games of two players are supported; this has {players}"
        )
    return title


def _strategies(tokens: _Tokens, player: int) -> tuple[int, list[str] | None]:
    if tokens.next != "{":
        return int(tokens.take(f"the number or the names of player {player}'s strategies", _is_count)), None
    if not (names := tokens.strings("strategies")):
        raise tokens.expected(f"at least one strategy of player {player}", tokens.at - 1)
    return len(names), names


def _payoffs(tokens: _Tokens, cells: int) -> Vector:
    return rationals(tokens.rest(2 * cells, "payoffs"), lambda i: tokens.place(tokens.at + i))


def _outcomes(tokens: _Tokens, cells: int) -> Vector:
    """The same list as `_payoffs` gives, from outcomes and each cell's outcome number."""
    items, first = tokens.items, tokens.at + 1
    at = first
    while items[at] == "{":  # each outcome is five tokens: { "name" payoff payoff }
        if items[at + 4 : at + 5] != ["}"] or items[at + 3] == "}" or not _is_string(items[at + 1]):
            raise ValueError(
                f'{tokens.place(at)}: expected an outcome with two payoffs, as {{ "name" 1, 2 }}'
            )
        at += 5
    tokens.at = at
    tokens.symbol("}", "after the outcomes")
    payoffs = list(chain.from_iterable(zip(items[first + 2 : at : 5], items[first + 3 : at : 5])))
    nums, den = rationals(payoffs, lambda i: tokens.place(first + 5 * (i // 2) + 2 + i % 2))

    nums, last = [0, 0, *nums], len(nums) // 2  # outcome 0 pays nothing
    chosen: list[int] = []
    for i, token in enumerate(tokens.rest(cells, "outcome numbers")):
        if len(token) > 18 or not token.isdecimal() or (number := int(token)) > last:
            raise tokens.expected(f"an outcome number from 0 to {last}", tokens.at + i)
        chosen += nums[2 * number : 2 * number + 2]
    common = gcd(den, *chosen)  # an unused outcome must not leave its denominator behind
    return Vector([x // common for x in chosen] if common > 1 else chosen, den // common)


def parse_nfg(text: str) -> Game:
    tokens = _Tokens(text)
    title = _header(tokens)
    tokens.symbol("{", "before the strategies")
    (m, row_labels), (n, column_labels) = _strategies(tokens, 1), _strategies(tokens, 2)
    tokens.symbol("}", "after the two players' strategies")
    if tokens.next.startswith('"'):
        tokens.string("the comment in quotes")
    nums, den = (_outcomes if tokens.next == "{" else _payoffs)(tokens, m * n)
    # Player 1's strategy varies fastest, and each cell holds two payoffs.
    A, B = ([nums[2 * i + player :: 2 * m] for i in range(m)] for player in (0, 1))
    game = Game(A, B, title=title, row_labels=row_labels, column_labels=column_labels)
    # The numerators went in alone: a Fraction for each payoff would cost more than all the parsing.
    game.bimatrix = game.bimatrix._replace(den=den)
    return game
