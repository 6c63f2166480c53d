"""Users' own rulesets, against the built-in ones and known theory."""

import itertools
import pickle
from dataclasses import dataclass

import pytest

import cgtk
from cgtk import LEFT, RIGHT, Game


class Domineering(cgtk.Ruleset):
    def moves(self, cells, player):
        down, across = player.pick((1, 0), (0, 1))
        dominoes = ({(row, column), (row + down, column + across)} for row, column in cells)
        return [cells - domino for domino in dominoes if domino <= cells]


class SplitDomineering(Domineering):
    keeps_game_tree = True

    def split(self, cells):
        rest = set(cells)
        while rest:
            part = [rest.pop()]
            for row, column in part:
                near = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
                part += near & rest
                rest -= near
            yield frozenset(part)


def kayles_moves(rows):
    for index, row in enumerate(rows):
        for taken in (1, 2):
            for left in range(row - taken + 1):
                pieces = (*rows[:index], left, row - taken - left, *rows[index + 1 :])
                yield tuple(sorted(filter(None, pieces)))


def each_row(rows):
    return [(row,) for row in rows]


def unpaired_rows(rows):
    """Right for values, and wrong for misère play."""
    return [(row,) for row in set(rows) if rows.count(row) % 2]


@pytest.mark.parametrize("rules", [Domineering(), SplitDomineering()])
def test_every_3x3_domineering_board(rules):
    for symbols in itertools.product(".#", repeat=9):
        cells = frozenset(divmod(cell, 3) for cell in range(9) if symbols[cell] == ".")
        known = cgtk.domineering("{}{}{}|{}{}{}|{}{}{}".format(*symbols))
        assert rules.value(cells) == known.value() == rules.form(cells).value()
        assert rules.outcome(cells) == known.outcome()
        assert rules.misere_outcome(cells) == cgtk.misere_outcome(known)
        for player in LEFT, RIGHT:
            assert len(rules.winning_moves(cells, player)) == len(known.winning_moves(player))


@pytest.mark.parametrize(
    "options", [{}, {"split": unpaired_rows}, {"split": each_row, "keeps_game_tree": True}]
)
def test_kayles(options):
    rules = cgtk.impartial_ruleset(**options)(kayles_moves)
    for rows in itertools.combinations_with_replacement(range(1, 8), 2):
        known = cgtk.kayles(rows)
        assert rules.nim_value(rows) == cgtk.nim_value(known)
        assert (rules.value(rows), rules.outcome(rows)) == (known.value(), known.outcome())
        assert rules.misere_outcome(rows) == cgtk.misere_outcome(known)
        assert cgtk.genus(rules.form(rows)) == cgtk.genus(known)
    assert rules.winning_moves((2,), LEFT) == [()]
    assert rules.winning_moves((2,), LEFT, misere=True) == [(1,)]


@dataclass(frozen=True)
class Subtraction(cgtk.Ruleset):
    left: tuple
    right: tuple

    def moves(self, heap, player):
        return [heap - amount for amount in player.pick(self.left, self.right) if amount <= heap]


def test_a_class_with_parameters():
    for left, right in ((1, 2), (2, 3)), ((1, 4), (1, 4)), ((3,), (1, 5)):
        rules = Subtraction(left, right)
        for heap in range(25):
            assert rules.value(heap) == cgtk.partizan_subtraction(left, right, heap)
    assert Subtraction((1, 2), (1, 2)).nim_value(5) == 2
    with pytest.raises(cgtk.UndefinedError, match="not a nimber"):
        Subtraction((1,), (2,)).nim_value(1)


def test_a_game_100000_moves_deep():
    deep = 100_000
    rules = Subtraction((1,), ())
    assert (rules.value(deep), rules.outcome(deep), rules.misere_outcome(deep)) == (deep, "L", "R")
    parity = cgtk.impartial_ruleset(lambda heap: [heap - 1] * (heap > 0))
    assert (parity.nim_value(deep + 1), parity.misere_outcome(deep + 1)) == (1, "P")
    assert cgtk.misere_outcome(parity.form(deep) + cgtk.nim(1)) == "P"


@pytest.mark.parametrize("question", ["value", "outcome", "nim_value", "misere_outcome", "form"])
def test_a_cycle_is_named(question):
    moves = {"a": "eb", "b": "c", "c": "ed", "d": "b", "e": ""}
    for rules in cgtk.impartial_ruleset(moves.get), cgtk.ruleset(lambda at, _: moves[at]):
        with pytest.raises(cgtk.CycleError, match="'b' -> 'c' -> 'd' -> 'b'") as caught:
            getattr(rules, question)("a")
        assert pickle.loads(pickle.dumps(caught.value)).cycle == list("bcdb")
        assert rules.value("e") == 0


def test_a_long_cycle_is_abbreviated_in_the_message_alone():
    with pytest.raises(cgtk.CycleError, match=r"10 -> \(4989 more\) -> 0$") as caught:
        cgtk.impartial_ruleset(lambda n: [(n + 1) % 5000]).value(0)
    assert caught.value.cycle == [*range(5000), 0]


@pytest.mark.parametrize("error", [KeyError(3), StopIteration(), TypeError(), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", ["moves", "split"])
def test_exceptions_come_through_and_spoil_nothing(error, failing):
    broken = {failing}

    def checked(name, heap, result):
        if heap == 3 and name in broken:
            raise error
        return result

    rules = cgtk.ruleset(
        lambda heap, _: checked("moves", heap, range(heap)),
        split=lambda heap: checked("split", heap, [heap]),
    )
    with pytest.raises(type(error)) as caught:
        rules.value(6)
    assert caught.value is error
    broken.clear()
    assert rules.value(6) == Game("*6")


def test_mistakes_in_a_ruleset_are_explained():
    with pytest.raises(TypeError, match=r"`moves` must yield .* for 1 it gave None"):
        cgtk.impartial_ruleset(lambda heap: None).value(1)
    with pytest.raises(TypeError, match=r"must be hashable.*list"):
        cgtk.impartial_ruleset(lambda heap: [[heap]]).value(1)


def test_changed_rules_need_forget():
    amounts = [1]
    rules = cgtk.impartial_ruleset(lambda heap: [heap - n for n in amounts if n <= heap])
    assert rules.nim_value(2) == 0
    amounts.append(2)
    rules.forget()
    assert rules.nim_value(2) == 2


def test_a_misspelt_player_is_an_error_and_not_a_wrong_value():
    for spelling in ["L", "left", "RIGHT"]:
        rules = cgtk.ruleset(lambda n, player, s=spelling: [n - 1] if n and player == s else [])
        with pytest.raises(TypeError, match="player is LEFT"):
            rules.value(2)
    rules = cgtk.ruleset(lambda n, player: [n - 1] if n and player != "Right" else [])
    assert rules.value(2) == rules(2) == 2


def test_a_function_used_as_a_method_is_named():
    with pytest.raises(AttributeError, match=r"cgtk.temperature\(g\)"):
        cgtk.star.temperature()
