"""Answers as Fractions. Each is a view of its checked certificate, so the two cannot disagree."""

from fractions import Fraction
from typing import Generic, TypeVar

from certificates.games import Bargain, Maximin, Relaxed
from certificates.numbers import Vector, write
from certificates.stated import Pair, pair
from exact.games.game import Matrix, by_row

C = TypeVar("C")
Mixture = tuple[Fraction, ...]


def _show(value: Fraction | Pair) -> str:
    return write(value) if isinstance(value, Fraction) else f"({', '.join(map(write, value))})"


class Result(Generic[C]):
    __slots__ = ("certificate",)
    _shown: tuple[str, ...]

    def __init__(self, certificate: C) -> None:
        self.certificate = certificate

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.certificate == other.certificate

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_show(getattr(self, name))}" for name in self._shown)
        return f"<{type(self).__name__} {fields}>"


class MaximinResult(Result[Maximin]):
    _shown = ("value",)

    @property
    def value(self) -> Fraction:
        return self.certificate.value

    @property
    def strategy(self) -> Mixture:
        """A mixture of rows that secures the value."""
        return self.certificate.strategy.fractions()

    @property
    def punishment(self) -> Mixture:
        """A mixture of columns that concedes no more."""
        return self.certificate.punishment.fractions()


class BargainResult(Result[Bargain]):
    _shown = ("maximin", "advantage", "payoff")

    @property
    def maximin(self) -> Pair:
        c = self.certificate
        return pair(c.maximin, c.point.den * c.game.den)

    @property
    def advantage(self) -> Fraction:
        """z, the smaller of the two gains over the maximin values."""
        c = self.certificate
        return Fraction(c.advantage, c.point.den * c.game.den)

    @property
    def payoff(self) -> Pair:
        c = self.certificate
        return pair(c.point.payoff, c.point.den * c.game.den)

    @property
    def policy(self) -> Matrix:
        """The probability of each joint action, indexed [row][column]."""
        c = self.certificate
        return by_row(Vector(c.point.policy, c.point.den).fractions(), c.game.columns)

    @property
    def strategies(self) -> tuple[Mixture, ...]:
        """Each player's maximin strategy."""
        return tuple(x.fractions() for x in self.certificate.strategies)

    @property
    def punishments(self) -> tuple[Mixture, ...]:
        """For each player, the opponent's mixture that holds it to its maximin value."""
        return tuple(y.fractions() for y in self.certificate.punishments)


class RelaxedResult(Result[Relaxed]):
    _shown = ("payoff",)

    @property
    def bargain(self) -> BargainResult:
        return BargainResult(self.certificate.bargain)

    @property
    def payoff(self) -> Pair:
        c = self.certificate
        return pair(c.point.payoff, c.point.den * c.bargain.game.den)

    @property
    def policy(self) -> Matrix:
        c = self.certificate
        return by_row(Vector(c.point.policy, c.point.den).fractions(), c.bargain.game.columns)
