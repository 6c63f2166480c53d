"""Computing over a graph from its leaves up, with no recursion and with a check for cycles."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from ._errors import CycleError
from ._native import check_limits

K = TypeVar("K", bound=Hashable)
S = TypeVar("S")
T = TypeVar("T")

STEPS_PER_CHECK = 256


def fold(
    root: K,
    expand: Callable[[K], tuple[S, Iterable[K]]],
    finish: Callable[[S], T],
    results: dict[K, T],
) -> T:
    """Adds to `results` those of `root` and all below it, and gives that of `root`.

    `expand` gives a node's state and its children. Once they are in `results`, `finish` turns the
    state into the node's result. Only finished results are added, so threads may share them, and
    they stay right after an exception.
    """
    path: dict[K, None] = {}
    stack: list[tuple[K, S, Iterator[K]]] = []

    def enter(node: K) -> None:
        if node in path:
            nodes = list(path)
            raise CycleError([*nodes[nodes.index(node) :], node])
        path[node] = None
        state, children = expand(node)
        stack.append((node, state, iter(children)))

    if root not in results:
        enter(root)
    steps = 0
    while stack:
        steps += 1
        if steps % STEPS_PER_CHECK == 0:
            check_limits()
        node, state, children = stack[-1]
        for child in children:
            if child not in results:
                enter(child)
                break
        else:
            results[node] = finish(state)
            stack.pop()
            path.popitem()
    return results[root]
