"""Impartial games in normal play: heaps and partial orders."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from . import _native
from ._bridge import (
    apply,
    call,
    integer,
    text,
    unreduced,
)
from ._errors import InputError
from ._native import RawValue
from ._position import GameLike, Position
from ._table import from_table

__all__ = [
    "NimValues",
    "chomp",
    "dawsons_kayles",
    "grundy",
    "heap",
    "kayles",
    "nim",
    "nim_value",
    "nim_values",
    "period",
    "poset",
    "preperiod",
    "subtraction",
    "wythoff",
]

Heaps: TypeAlias = int | Iterable[int]
HeapGame: TypeAlias = str | Iterable[int]
"""A code such as `"0.77"`, a name such as `"grundy"`, or a subtraction set."""

_LAST_HEAP = 4_000_000_000


def _found(result: RawValue) -> int | None:
    return None if result.kind == "text" else integer(result)


class NimValues(list[int]):
    """The list that `nim_values` gives. A notebook plots it, with the period marked."""

    _source: tuple[str, int] | None = None

    def _repr_svg_(self) -> str | None:
        return _native.RawFigure.preview_sequence(*self._source) if self._source else None


def nim_values(code: HeapGame, up_to: int) -> NimValues:
    """The nim values of the heaps 0 to `up_to` of a heap game.

    >>> nim_values("0.77", 8)
    [0, 1, 2, 3, 1, 4, 3, 2, 1]
    """
    if not 0 <= up_to <= _LAST_HEAP:
        raise InputError(f"`up_to` must be from 0 to {_LAST_HEAP}, not {up_to}")
    source = text(apply("a", code)), up_to
    values = NimValues(_native.nim_values(*source))
    values._source = source
    return values


@from_table
def nim_value(game: GameLike) -> int:
    return integer(call("nim_value", unreduced(game)))


@from_table
def nim(heaps: Heaps) -> Position:
    return Position._wrap(call("nim", heaps))


@from_table
def kayles(heaps: Heaps) -> Position:
    return Position._wrap(call("kayles", heaps))


@from_table
def dawsons_kayles(heaps: Heaps) -> Position:
    return Position._wrap(call("dawsons_kayles", heaps))


@from_table
def grundy(heaps: Heaps) -> Position:
    return Position._wrap(call("grundy", heaps))


@from_table
def heap(code: HeapGame, heaps: Heaps) -> Position:
    return Position._wrap(call("heap", code, heaps))


@from_table
def subtraction(amounts: Iterable[int], heaps: Heaps) -> Position:
    return Position._wrap(call("subtraction", amounts, heaps))


@from_table
def wythoff(a: int, b: int) -> Position:
    return Position._wrap(call("wythoff", a, b))


@from_table
def poset(relations: str) -> Position:
    return Position._wrap(call("poset", relations))


@from_table
def chomp(rows: int | Iterable[int], columns: int | None = None) -> Position:
    return Position._wrap(call("chomp", rows, columns))


@from_table
def period(code: HeapGame, up_to: int | None = None) -> int | None:
    """Here it is None if no period is proved."""
    return _found(call("period", code, up_to))


@from_table
def preperiod(code: HeapGame, up_to: int | None = None) -> int | None:
    """Here it is None if no period is proved."""
    return _found(call("preperiod", code, up_to))
