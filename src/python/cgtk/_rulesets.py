"""The built-in partizan rulesets and their impartial cousins on grids and graphs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._bridge import (
    Pictured,
    Written,
    call,
)
from ._position import Position
from ._table import from_table

__all__ = [
    "Graph",
    "amazons",
    "arc_kayles",
    "clobber",
    "col",
    "complete",
    "cram",
    "cutcake",
    "cycle",
    "domineering",
    "elephants",
    "fission",
    "graph",
    "grid",
    "hackenbush",
    "konane",
    "maundy_cake",
    "node_kayles",
    "nogo",
    "partizan_subtraction",
    "path",
    "ski_jumps",
    "snort",
    "toads_and_frogs",
    "toppling_dominoes",
    "word",
]


class Graph(Pictured, Written):
    """A graph to play on: from graph6, text such as `"0-1,1-2"`, or pairs of vertices."""

    __slots__ = ()

    def __init__(self, edges: str | Iterable[tuple[int, int]], /) -> None:
        written = edges if isinstance(edges, str) else ",".join(f"{a}-{b}" for a, b in edges)
        self._raw = call("graph", written)

    def _load(self, data: Any) -> None:
        self._raw = call("graph", data)


@from_table
def domineering(board_or_rows: str | int, columns: int | None = None) -> Position:
    return Position._wrap(call("domineering", board_or_rows, columns))


@from_table
def cram(board_or_rows: str | int, columns: int | None = None) -> Position:
    return Position._wrap(call("cram", board_or_rows, columns))


@from_table
def clobber(board_or_rows: str | int, columns: int | None = None) -> Position:
    return Position._wrap(call("clobber", board_or_rows, columns))


@from_table
def nogo(board_or_rows: str | int, columns: int | None = None) -> Position:
    return Position._wrap(call("nogo", board_or_rows, columns))


@from_table
def amazons(board: str) -> Position:
    return Position._wrap(call("amazons", board))


@from_table
def fission(board: str) -> Position:
    return Position._wrap(call("fission", board))


@from_table
def konane(board: str) -> Position:
    return Position._wrap(call("konane", board))


@from_table
def ski_jumps(board: str) -> Position:
    return Position._wrap(call("ski_jumps", board))


@from_table
def word(letters: str) -> Position:
    return Position._wrap(call("word", letters))


@from_table
def toads_and_frogs(strip: str) -> Position:
    return Position._wrap(call("toads_and_frogs", strip))


@from_table
def elephants(strip: str) -> Position:
    return Position._wrap(call("elephants", strip))


@from_table
def toppling_dominoes(strip: str) -> Position:
    return Position._wrap(call("toppling_dominoes", strip))


@from_table
def col(graph: Graph | str, tints: str | None = None) -> Position:
    return Position._wrap(call("col", graph, tints))


@from_table
def snort(graph: Graph | str, tints: str | None = None) -> Position:
    return Position._wrap(call("snort", graph, tints))


@from_table
def arc_kayles(graph: Graph | str) -> Position:
    return Position._wrap(call("arc_kayles", graph))


@from_table
def node_kayles(graph: Graph | str) -> Position:
    return Position._wrap(call("node_kayles", graph))


@from_table
def hackenbush(edges: str) -> Position:
    return Position._wrap(call("hackenbush", edges))


@from_table
def cutcake(rows: int, columns: int) -> Position:
    return Position._wrap(call("cutcake", rows, columns))


@from_table
def maundy_cake(rows: int, columns: int) -> Position:
    return Position._wrap(call("maundy_cake", rows, columns))


@from_table
def partizan_subtraction(left: Iterable[int], right: Iterable[int], heap: int) -> Position:
    return Position._wrap(call("partizan_subtraction", left, right, heap))


@from_table
def graph(edges: str | Iterable[tuple[int, int]]) -> Graph:
    """Here the edges may be pairs of vertices too."""
    return Graph(edges)


@from_table
def path(n: int) -> Graph:
    return Graph._wrap(call("path", n))


@from_table
def cycle(n: int) -> Graph:
    return Graph._wrap(call("cycle", n))


@from_table
def complete(n: int) -> Graph:
    return Graph._wrap(call("complete", n))


@from_table
def grid(rows: int, columns: int) -> Graph:
    return Graph._wrap(call("grid", rows, columns))
