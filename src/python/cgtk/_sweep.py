"""Searches of a user's own ruleset, in chunks of positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice
from typing import Any, TypeAlias, TypeVar

from . import _bridge as bridge
from ._errors import InputError, UndefinedError
from ._executors import Client, run_tasks
from ._findings import Findings, Hit
from ._game import Game
from ._native import RawValue, depends_on_form
from ._rules import Rules
from ._search import check_count
from ._surreal import Surreal, number

__all__ = ["search_positions"]

P = TypeVar("P", bound=Hashable)
Score: TypeAlias = int | Fraction | Game | Surreal
_Chunk: TypeAlias = tuple[int, list[Any]]
"""The number of its first position, and the positions."""


@dataclass(frozen=True)
class _Job:
    rules: Rules[Any]
    where: str | Callable[[Any, Game], object] | None
    by: str | Callable[[Any, Game], Score] | None
    kept: int | None
    census: bool
    needs_form: bool

    def evaluate(self, expression: str, position: object, value: Game) -> RawValue:
        return bridge.read(
            expression, {"g": self.rules.form(position) if self.needs_form else value}
        )

    def passes(self, position: object, value: Game) -> bool:
        if not isinstance(self.where, str):
            return self.where is None or bool(self.where(position, value))
        answer = self.evaluate(self.where, position, value)
        if answer.kind != "bool":
            raise InputError(
                f"`{self.where}` must be true or false, but for {position!r} it is not"
            )
        return bridge.truth(answer)

    def score(self, position: object, value: Game) -> Fraction | Surreal | None:
        if isinstance(self.by, str):
            return number(self.evaluate(self.by, position, value))
        return None if self.by is None else number(bridge.encode(self.by(position, value)))

    def __call__(self, chunk: _Chunk) -> Findings:
        """The findings, with each position replaced by its number, so that none is sent back."""
        found = Findings(positions=len(chunk[1]))
        for index, position in enumerate(chunk[1], chunk[0]):
            value = self.rules.value(position)
            try:
                if not self.passes(position, value):
                    continue
                found.hits.append(Hit(index, value, self.score(position, value)))
            except UndefinedError:
                found.undefined += 1
                continue
            found.matches += 1
            if self.census:
                found.census[value] += 1
        found.hits = _best(found.hits, self.kept)
        return found


def _best(hits: list[Hit], kept: int | None) -> list[Hit]:
    """The best of some numbered hits. Ties go to the earlier."""
    return sorted(hits, key=lambda hit: (-(hit.score or 0), hit.position))[:kept]


def search_positions(
    rules: Rules[P],
    positions: Iterable[P],
    *,
    where: str | Callable[[P, Game], object] | None = None,
    by: str | Callable[[P, Game], Score] | None = None,
    top: int | None = None,
    census: bool = False,
    executor: Executor | Client | None = None,
    chunk_size: int = 256,
) -> Findings:
    """Like `search`, over these positions of your own ruleset, which are read as they are needed.

    `where` and `by` may also be functions of a position and its value. A task on the `executor`
    has `chunk_size` positions, and each worker keeps its tables from one task to the next.

    >>> halving = impartial_ruleset(lambda heap: range((heap + 1) // 2, heap))
    >>> [hit.position for hit in search_positions(halving, range(100), where="g == 0").hits]
    [0, 1, 3, 7, 15, 31, 63]
    """
    if not isinstance(rules, Rules):
        raise TypeError(f"expected an instance of Ruleset or ImpartialRuleset, not {rules!r}")
    check_count("top", top, 0)
    check_count("chunk_size", chunk_size, 1)
    needs_form = [depends_on_form(text) for text in (where, by) if isinstance(text, str)]
    kept = 0 if census and top is None else top
    total = Findings()
    named: dict[int, P] = {}

    def trim() -> None:
        nonlocal named
        total.hits = _best(total.hits, kept)
        named = {hit.position: named[hit.position] for hit in total.hits}

    def collect(chunk: _Chunk, found: Findings) -> None:
        total.positions += found.positions
        total.matches += found.matches
        total.undefined += found.undefined
        total.census.update(found.census)
        total.hits += found.hits
        named.update((hit.position, chunk[1][hit.position - chunk[0]]) for hit in found.hits)
        if kept is not None and len(total.hits) > 2 * kept:
            trim()

    remaining = iter(positions)
    chunks = zip(count(0, chunk_size), iter(lambda: list(islice(remaining, chunk_size)), []))
    run_tasks(_Job(rules, where, by, kept, census, any(needs_form)), chunks, executor, collect)
    trim()
    total.hits = [hit._replace(position=named[hit.position]) for hit in total.hits]
    ranked = sorted((-n, len(text := str(value)), text, value) for value, n in total.census.items())
    total.census = Counter({value: -n for n, *_, value in ranked})
    return total
