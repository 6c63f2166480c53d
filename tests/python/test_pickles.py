"""Pickles: across processes and versions, and no larger than the DAG."""

import pickle
import subprocess
import sys
from pathlib import Path

import pickle_states
import pytest

import cgtk
from cgtk import LEFT, RIGHT, Game, Position
from cgtk._native import function_table

FIXTURE = Path(__file__).parent / "version1.pickle"


def samples():
    """What the fixture holds. It was written once, and must always load."""
    return [
        Game("{3/4^*2,{5|4}|-1e30}"),
        Position('domineering("..|.#") - {*|*} + form(value(+-1)) + value(^) + ^<2> - kayles(3)'),
        cgtk.MisereValue("*2 + *2"),
        1 / (cgtk.omega + 1),
        cgtk.cycle(4),
        cgtk.tictactoe().after("b2"),
        cgtk.Outcome.N,
    ]


def described(items):
    return [(type(item), str(item)) for item in items]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trip(protocol):
    loaded = pickle.loads(pickle.dumps(samples(), protocol))
    assert loaded == samples()
    assert described(loaded) == described(samples())


def test_version_1_still_loads():
    assert described(pickle.loads(FIXTURE.read_bytes())) == described(samples())


def test_a_newer_version_is_refused():
    with pytest.raises(cgtk.InputError, match="version 2"):
        Game.__new__(Game).__setstate__((2, []))


def test_the_seeds_of_the_fuzzer_load():
    seeds = (Path(__file__).parents[1] / "fuzz/seeds/pickle.txt").read_bytes().splitlines()
    shown = [pickle_states.check(seed) for seed in seeds]
    assert Game(shown[0]) == Game("{3/4^*2, {5|3/4^*2} | 5}")
    assert shown[4] == "cutcake(2, 3) + " * 3 + "kayles([1, 2])"


@pytest.mark.parametrize(
    "state",
    [
        "G[]",
        "G[[[0],[]]]",
        "G[[1,2,3]]",
        "G[[1,-1,0,0]]",
        "G[[1,1000000000000,0,0]]",
        'P[["sum",[[7]]]]',
        'P[["spam",[]]]',
        'P[["position",3]]',
        'P[["position","[1]"]]',
        "S[1]",
        "Strue",
        "B3",
        "Hnull",
    ],
)
def test_a_damaged_state_is_bad_input(state):
    with pytest.raises(cgtk.InputError):
        pickle_states.check(state.encode())


def test_another_process_reads_and_answers():
    script = (
        "import pickle, sys; games = pickle.load(sys.stdin.buffer);"
        "pickle.dump({game: -game for game in games}, sys.stdout.buffer)"
    )
    games = cgtk.born_by(3)
    child = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(games), capture_output=True, check=True
    )
    assert pickle.loads(child.stdout) == {game: -game for game in games}


def test_size_follows_the_dag():
    # As a tree, this takes about 0.9 GB.
    game = cgtk.word("R" * 10 + "L" * 10).value()
    edges = sum(len(g.left) + len(g.right) for g in cgtk.followers(game))
    data = pickle.dumps(game)
    assert len(data) < 20 * edges
    assert pickle.loads(data) == game

    doubled = 2**60 * cgtk.nim(1) + cgtk.nim(2)
    assert len(pickle.dumps(doubled)) < 3000
    assert pickle.loads(pickle.dumps(doubled)).value() == Game("*2")


def test_depth_is_no_obstacle():
    game, form = Game(0), Position(0)
    for _ in range(5000):
        game, form = Game(left=[0], right=[game]), Position(left=[form], right=[form])
    assert pickle.loads(pickle.dumps(game)) == game
    assert cgtk.misere_outcome(pickle.loads(pickle.dumps(form))) == "N"


def test_positions_in_play_keep_their_moves():
    def values(positions):
        return {position.value() for position in positions}

    checked = 0
    for name, _, _, (example, _) in function_table():
        if getattr(getattr(cgtk, name, None), "__annotations__", {}).get("return") != "Position":
            continue
        start = Position(example)
        for position in start.moves(LEFT)[:5] + start.moves(RIGHT)[:5]:
            loaded = pickle.loads(pickle.dumps(position))
            assert loaded.value() == position.value(), position
            assert values(loaded.moves(LEFT)) == values(position.moves(LEFT)), position
            checked += 1
    assert checked > 100


def test_a_reduced_value_stays_barred_from_misere_play():
    with pytest.raises(cgtk.InputError, match="normal play"):
        cgtk.misere_outcome(pickle.loads(pickle.dumps(cgtk.nim(1) + cgtk.star)))


def test_a_ruleset_travels_without_its_tables():
    rules = cgtk.impartial_ruleset(lambda heap: range(heap // 2), split=lambda heap: [heap])
    size = len(pickle.dumps(rules))
    expected = rules.nim_value(300)
    assert len(pickle.dumps(rules)) == size
    assert pickle.loads(pickle.dumps(rules)).nim_value(300) == expected
