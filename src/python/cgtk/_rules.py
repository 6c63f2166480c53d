"""A user's own rulesets."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from . import draw
from ._errors import UndefinedError
from ._figure import Figure
from ._game import Game
from ._impartial import nim_value
from ._misere import misere_outcome
from ._native import RawGame, RawValue, check_limits
from ._players import LEFT, RIGHT, Outcome, Player
from ._position import Position
from ._walk import STEPS_PER_CHECK, fold

__all__ = ["ImpartialRuleset", "Ruleset"]

P = TypeVar("P", bound=Hashable)
T = TypeVar("T")

_TABLES = "_cgtk_tables"


class _Measure(NamedTuple):
    """Something that follows from the same thing for the options, and perhaps for the parts."""

    of_options: Callable[[list[Any], list[Any]], Any]
    of_sum: Callable[[list[Any]], Any] | None = None


def _mex(heaps: list[int], _: list[int]) -> int:
    return min(set(range(len(heaps) + 1)).difference(heaps))


def _nim_sum(heaps: list[int]) -> int:
    total = 0
    for heap in heaps:
        total ^= heap
    return total


def _wins_first(last_move_wins: bool) -> _Measure:
    """Whether Left wins moving first, and whether Right does."""

    def of_options(*sides: list[tuple[bool, ...]]) -> tuple[bool, ...]:
        return tuple(
            not all(option[1 - mover] for option in side) if side else not last_move_wins
            for mover, side in enumerate(sides)
        )

    return _Measure(of_options)


def _outcome(wins_first: tuple[bool, bool]) -> Outcome:
    return Outcome.from_wins_first(lambda player: player.pick(*wins_first))


_VALUE = _Measure(RawGame.of_options, RawGame.of_sum)
_NIM_VALUE = _Measure(_mex, _nim_sum)
_SPLIT_FORM = _Measure(RawValue.of_options, RawValue.of_sum)
_WHOLE_FORM = _Measure(RawValue.of_options)
_OUTCOME = _wins_first(last_move_wins=True)
_MISERE_OUTCOME = _wins_first(last_move_wins=False)


def _positions(found: Iterable[P], method: str, position: P) -> list[P]:
    """What one of the user's methods gave, as a list of hashable positions."""
    if not isinstance(found, Iterable):
        raise TypeError(
            f"`{method}` must yield positions or return a list of them, "
            f"but for {position!r} it gave {found!r}"
        )
    positions = []
    for item in found:
        positions.append(_hashable(item))
        if len(positions) % STEPS_PER_CHECK == 0:
            check_limits()
    return positions


def _hashable(position: P) -> P:
    if type(position).__hash__ is None:
        raise TypeError(
            f"a position must be hashable, as a tuple, string or frozenset is, "
            f"but this is a {type(position).__name__}"
        )
    return position


class Rules(ABC, Generic[P]):
    """What partizan and impartial rulesets have in common."""

    keeps_game_tree: bool = False
    """Whether `split` drops and changes no move. Misère play and `form` use it only if so."""

    @abstractmethod
    def _options(self, position: P, convert: Callable[[list[P]], T]) -> list[T]:
        """Left's options and Right's, converted; or only one list, if they are always the same."""

    def split(self, position: P) -> Iterable[P]:
        """Parts whose sum has the value of `position`. By default it is its only part.

        Parts worth 0 may be left out, and a part may be replaced by a symmetric one.
        """
        return (position,)

    def picture(self, position: P) -> draw.PictureLike | None:
        """What `position` looks like, as anything that `cgtk.draw.picture` takes."""
        return None

    def _splits(self) -> bool:
        return getattr(self.split, "__func__", None) is not Rules.split

    def _measure(self, measure: _Measure, position: P) -> Any:
        tables = vars(self).setdefault(_TABLES, {})
        results: dict[P, Any] = tables.setdefault(measure, {})
        of_sum = measure.of_sum if self._splits() else None

        def parts(whole: P) -> list[P]:
            return _positions(self.split(whole), "split", whole) if of_sum else [whole]

        def total(parts: list[P]) -> Any:
            if len(parts) == 1 or not of_sum:
                return results[parts[0]]
            return of_sum([results[part] for part in parts])

        def expand(part: P) -> tuple[list[list[list[P]]], list[P]]:
            sides = self._options(part, lambda options: [parts(option) for option in options])
            return sides, [inner for side in sides for option in side for inner in option]

        def finish(sides: list[list[list[P]]]) -> Any:
            totals = [[total(option) for option in side] for side in sides]
            return measure.of_options(totals[0], totals[-1])

        check_limits()
        roots = parts(_hashable(position))
        for root in roots:
            fold(root, expand, finish, results)
        return total(roots)

    def value(self, position: P) -> Game:
        """The canonical value."""
        return Game._of(self._measure(_VALUE, position))

    def __call__(self, position: P) -> Position:
        """The same as `form`, so that a ruleset makes positions as the built-in ones do."""
        return self.form(position)

    def nim_value(self, position: P) -> int:
        """The n for which `position` equals `*n`."""
        return nim_value(self.value(position))

    def outcome(self, position: P) -> Outcome:
        """Who wins."""
        if self._splits():
            return self.value(position).outcome()
        return _outcome(self._measure(_OUTCOME, position))

    def misere_outcome(self, position: P) -> Outcome:
        """Who wins if the last player to move loses."""
        if self.keeps_game_tree and self._splits():
            return misere_outcome(self.form(position))
        return _outcome(self._measure(_MISERE_OUTCOME, position))

    def winning_moves(self, position: P, player: Player, *, misere: bool = False) -> list[P]:
        """The positions that `player` can move to and win."""
        player, outcome = Player(player), self.misere_outcome if misere else self.outcome
        sides = self._options(position, list)
        options = player.pick(sides[0], sides[-1])
        return [option for option in options if not outcome(option).wins_first(player.opponent)]

    def form(self, position: P) -> Position:
        """The whole game tree, for `genus`, bidding, or misère sums with other games."""
        measure = _SPLIT_FORM if self.keeps_game_tree else _WHOLE_FORM
        return Position._wrap(self._measure(measure, position))

    def board(self, position: P) -> Figure:
        """The figure of the position's `picture`."""
        picture = self.picture(position)
        if picture is None:
            raise UndefinedError(f"{position!r} has no picture", "give the ruleset a `picture`")
        return draw.picture(picture)

    def forget(self) -> None:
        """Empties the tables of results. Call it if the rules change."""
        vars(self).pop(_TABLES, None)

    def __getstate__(self) -> dict[str, Any]:
        return {name: item for name, item in vars(self).items() if name != _TABLES}


class Ruleset(Rules[P]):
    """A partizan game of your own. Define `moves`, and `split` if positions fall apart.

    A position is any hashable object. Results are remembered, so the rules must not change.
    If play can go round in a cycle, `CycleError` names it.
    """

    @abstractmethod
    def moves(self, position: P, player: Player) -> Iterable[P]:
        """The positions that `player` can move to."""

    def _options(self, position: P, convert: Callable[[list[P]], T]) -> list[T]:
        return [
            convert(_distinct(self.moves(position, player), position)) for player in (LEFT, RIGHT)
        ]


class ImpartialRuleset(Rules[P]):
    """Like `Ruleset`, for a game in which both players have the same moves."""

    @abstractmethod
    def moves(self, position: P) -> Iterable[P]:
        """The positions that either player can move to."""

    def _options(self, position: P, convert: Callable[[list[P]], T]) -> list[T]:
        return [convert(_distinct(self.moves(position), position))]

    def nim_value(self, position: P) -> int:
        """The n for which `position` equals `*n`."""
        return int(self._measure(_NIM_VALUE, position))

    def value(self, position: P) -> Game:
        """The canonical value, a nimber."""
        return Game._of(RawGame.of_simple(0, 0, 0, self.nim_value(position)))

    def outcome(self, position: P) -> Outcome:
        """Who wins: N or P."""
        return Outcome.N if self.nim_value(position) else Outcome.P


def _distinct(options: Iterable[P], position: P) -> list[P]:
    return list(dict.fromkeys(_positions(options, "moves", position)))
