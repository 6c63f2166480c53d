"""`Surreal`, a number beyond the rationals."""

from __future__ import annotations

from fractions import Fraction
from numbers import Integral, Rational
from typing import TypeAlias

from . import _bridge as bridge
from ._bridge import Formula, Ordered, apply
from ._game import Game
from ._native import RawValue

__all__ = ["Surreal", "omega"]

Operand: TypeAlias = "Surreal | Game | int | Fraction"


class Surreal(Formula, Ordered):
    """A quotient of polynomials in ω. Arithmetic gives a `Fraction` where the result is one.

    >>> 0 < 1 / omega < up
    False
    >>> (omega**2 - 1) / (omega - 1) - omega
    Fraction(1, 1)
    """

    __slots__ = ()
    _reader = "pow(a, 1)"

    def __init__(self, number: Operand | str, /) -> None:
        self._raw = apply("pow(a, 1)", bridge.unreduced(number))

    def __hash__(self) -> int:
        rational = self._raw.to_rational()
        return hash(self.to_text() if rational is None else rational)

    def _operate(self, expression: str, other: object) -> Surreal | Fraction:
        if not isinstance(other, Surreal | Game | Rational):
            return NotImplemented  # type: ignore[no-any-return]
        return number(apply(expression, self, other))

    def __neg__(self) -> Surreal:
        return Surreal._wrap(apply("-a", self))

    def __add__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("a + b", other)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("a - b", other)

    def __rsub__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("b - a", other)

    def __mul__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("a * b", other)

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("a / b", other)

    def __rtruediv__(self, other: Operand) -> Surreal | Fraction:
        return self._operate("b / a", other)

    def __pow__(self, exponent: int) -> Surreal | Fraction:
        if not isinstance(exponent, Integral):
            return NotImplemented
        return self._operate("pow(a, b)", exponent)


def number(raw: RawValue) -> Surreal | Fraction:
    rational = raw.to_rational()
    return Surreal._wrap(raw) if rational is None else rational


omega = Surreal("omega")
