"""What a search finds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from ._game import Game
from ._surreal import Surreal

__all__ = ["Findings", "Hit"]


class Hit(NamedTuple):
    """A row of results. The position of a built-in ruleset is an expression, for `Position`."""

    position: Any
    value: Game
    score: Fraction | Surreal | None


@dataclass
class Findings:
    """The result of a search. It does not depend on where, or in how many parts, it ran."""

    hits: list[Hit] = field(default_factory=list)
    """Best first, and otherwise in the order of the positions."""
    census: Counter[Game] = field(default_factory=Counter)
    """If it was asked for, how many matches have each value, commonest first."""
    positions: int = 0
    """How many were examined."""
    matches: int = 0
    """How many passed `where`, whether or not they were kept."""
    undefined: int = 0
    """How many were left out because `where` or `by` is undefined for them."""
