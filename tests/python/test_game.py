"""`Game` as a Python object, against the definitions."""

import copy
import itertools
import operator
import random
from fractions import Fraction
from functools import cache

import pytest

import cgtk
from cgtk import LEFT, RIGHT, Game, Position, down, omega, star, up


@cache
def at_most(g, h):
    """The order of forms held as pairs of tuples."""
    return not any(at_most(h, left) for left in g[0]) and not any(at_most(r, g) for r in h[1])


def plus(g, h):
    return tuple(
        tuple([plus(option, h) for option in g[side]] + [plus(g, option) for option in h[side]])
        for side in (0, 1)
    )


def random_form(rng, depth):
    sizes = [rng.randint(0, 2) if depth else 0 for _ in "LR"]
    return tuple(tuple(random_form(rng, depth - 1) for _ in range(size)) for size in sizes)


def game_of(form):
    return Game(left=map(game_of, form[0]), right=map(game_of, form[1]))


def test_order_hash_and_sum_follow_the_definitions():
    rng = random.Random(1)
    forms = [random_form(rng, 3) for _ in range(40)]
    for g, h in itertools.combinations(forms, 2):
        a, b, le, ge = game_of(g), game_of(h), at_most(g, h), at_most(h, g)
        expected = le, ge, le and not ge, ge and not le, le and ge, not (le and ge)
        for x, y in (a, b), (Position(a), b), (a, Position(b)):
            assert (x <= y, x >= y, x < y, x > y, x == y, x != y) == expected
            assert x.is_confused_with(y) == (not le and not ge)
        assert len({a, b}) == (1 if a == b else 2)
    for g, h in itertools.pairwise(forms):
        assert game_of(g) + game_of(h) == game_of(plus(g, h))
        assert game_of(plus(g, h)) - game_of(h) == game_of(g)


NUMBERS = [0, 1, -1, -2, 10**40, Fraction(1, 2), Fraction(-7, 8), Fraction(1, 2**200)]


@pytest.mark.parametrize(("a", "b"), list(itertools.product(NUMBERS, repeat=2)))
def test_numbers_behave_as_fractions(a, b):
    for name in ("add", "sub", "mul", "eq", "ne", "lt", "le", "gt", "ge"):
        apply = getattr(operator, name)
        assert apply(Game(a), b) == apply(a, Game(b)) == apply(Game(a), Game(b)) == apply(a, b)
    assert hash(Game(a)) == hash(a)
    assert (Game(a).to_fraction(), float(Game(a)), bool(Game(a))) == (a, float(a), bool(a))


def test_other_numbers_compare_exactly():
    assert Fraction(1, 3) < Game("1/2*") < Fraction(2, 3) < omega
    assert Game("{1|0}").is_confused_with(Fraction(1, 3))
    assert Game("1/2") == 0.5
    assert 0 < up < 1e-300
    assert star != float("nan")
    assert star != "*"
    assert {Fraction(1, 2): "half"}[Game("{0|1}")] == "half"


def test_surreals():
    assert (omega**2 - 1) / (omega - 1) == omega + 1
    assert omega / omega + Game(2) == 3
    assert 0 < up < 1 / omega < Fraction(1, 10**50)
    assert len({omega + 1, 1 + omega, cgtk.Surreal("1/3"), Fraction(1, 3)}) == 2


def test_multiples_and_quotients():
    assert 3 * up == up + up + up == -3 * down
    assert 10**30 * up + star == Game(f"^{10**30}*")
    assert sum([star, up, star]) == up
    assert Game(3) / 4 == 3 / Game(4) == Fraction(3, 4)
    assert cgtk.nimber(2) * cgtk.nimber(2) / cgtk.nimber(3) == star


def test_options_rebuild_the_game():
    for game in cgtk.born_by(2):
        assert Game(left=game.left, right=game.right) == game
        assert set((-game).options(LEFT)) == {-option for option in game.options(RIGHT)}


def test_text_reads_back_in_every_notation():
    for game, notation in itertools.product(
        cgtk.born_by(2), ["ascii", "unicode", "latex", "plain"]
    ):
        assert Game(format(game, notation)) == game
    assert f"{up + star:unicode} {star:>3}" == "↑∗   *"


def test_notebooks_get_latex_unless_it_is_huge():
    assert Game("{1|1/2}")._repr_latex_() == r"$\{1 \mid \frac{1}{2}\}$"
    assert cgtk.word("R" * 12 + "L" * 12).value()._repr_latex_() is None


def test_copies_are_equal():
    assert copy.deepcopy({"game": [up]}) == {"game": [up]}


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: Game("{1|"), cgtk.InputError, r"\{1\|\n *\^"),
        (lambda: Game("↑ + tinny(2)"), cgtk.InputError, r"\n {6}\^{5}\nhint: .*`tiny`"),
        (lambda: Game('file("x")'), cgtk.InputError, "cannot be read"),
        (lambda: Game(Fraction(1, 3)), cgtk.InputError, "not a short game"),
        (lambda: up + Fraction(1, 3), cgtk.InputError, "not a short game"),
        (lambda: Game(0.1), TypeError, "Fraction"),
        (lambda: up + 0.5, TypeError, "unsupported"),
        (lambda: up < "1", TypeError, "not supported"),
        (lambda: Game(left="12"), TypeError, "list"),
        (lambda: Game(left=[None]), TypeError, "NoneType"),
        (lambda: Game(1, left=[0]), TypeError, "not both"),
        (lambda: int(Game("1/2")), cgtk.InputError, "integer"),
        (lambda: float(star), cgtk.InputError, "number"),
        (lambda: up.to_text("braille"), cgtk.InputError, "notations are"),
        (lambda: cgtk.nim_value(up), cgtk.UndefinedError, "not a nimber"),
        (lambda: cgtk.domineering("..|.?"), cgtk.InputError, r"\?"),
        (lambda: cgtk.misere_outcome(star + star), cgtk.InputError, "normal play"),
        (lambda: cgtk.MisereValue("*") == star, TypeError, "misere_equal"),
        (lambda: hash(cgtk.nim(1)), TypeError, "unhashable"),
        (lambda: cgtk.nim_values("0.77", -1), cgtk.InputError, "up_to"),
    ],
)
def test_bad_input_names_its_cause(action, error, words):
    with pytest.raises(error, match=words):
        action()
