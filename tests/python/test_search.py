"""Searches give the same rows everywhere, and the rows that a plain loop gives."""

import itertools
import multiprocessing
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from typing import NamedTuple

import pytest
from distributed import Client, LocalCluster

import cgtk
from cgtk import Family, Hit, Position, search, search_positions


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(2) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        options = {"host": "127.0.0.1", "dashboard_address": None, "processes": True}
        cluster = LocalCluster(n_workers=2, threads_per_worker=1, **options)
        with cluster, Client(cluster, set_as_default=False) as client:
            yield client


def toppling():
    """Toppling Dominoes, defined in here so that, as in a notebook, no worker can import it."""

    class Row(NamedTuple):
        colours: str

    class Toppling(cgtk.Ruleset):
        def moves(self, row, player):
            for index, colour in enumerate(row.colours):
                if colour == player.pick("l", "r"):
                    yield from (Row(row.colours[:index]), Row(row.colours[index + 1 :]))

    return Toppling(), [Row("".join(row)) for row in itertools.product("lr", repeat=7)]


SEARCHES = [
    (Family.grid("domineering", 3, 4), {"by": "temperature(g)", "top": 7, "census": True}),
    (Family.shapes("domineering", 7), {"where": "temperature(g) >= 1"}),
    (Family.strips("clobber", 7, symbols="xo"), {"where": "atomic_weight(g) >= 1", "census": True}),
    (Family.strips("toppling_dominoes", 4), {"where": "nim_value(g) > 0", "by": "omega + mean(g)"}),
    (Family.graphs("snort", ["Bw", "Bo", "C~", "CF", "DQc"]), {"by": "temperature(g) / 3"}),
]


@pytest.mark.parametrize(("family", "query"), SEARCHES, ids=repr)
def test_built_in_rulesets_give_the_same_rows_anywhere(executor, family, query):
    plain = search(family, **query)
    assert plain.matches > 0
    for found in (
        search(family, **query, shards=70),
        search(family, **query, executor=executor, shards=5),
    ):
        assert found == plain
        assert list(found.census) == list(plain.census)


def test_built_in_rulesets_against_a_plain_loop():
    boards = ("{}{}{}|{}{}{}|{}{}{}".format(*cells) for cells in itertools.product(".#", repeat=9))
    values = {cgtk.domineering(board).value() for board in boards}
    found = search(Family.grid("domineering", 3, 3), by="temperature(g)", top=3, census=True)
    assert set(found.census) == values
    assert found.hits[0].score == max(map(cgtk.temperature, values))
    for position, value, score in found.hits:
        assert (Position(position).value(), cgtk.temperature(value)) == (value, score)


def test_graphs_from_a_file(tmp_path):
    (tmp_path / "graphs.g6").write_text("Bw\nCF\n")
    found = search(Family.graphs("node_kayles", tmp_path / "graphs.g6"))
    assert [hit.value for hit in found.hits] == [cgtk.node_kayles(g).value() for g in ("Bw", "CF")]


def test_own_ruleset_gives_the_rows_of_a_plain_loop_anywhere(executor):
    rules, rows = toppling()
    values = [cgtk.toppling_dominoes(row.colours).value() for row in rows]
    hits = [
        Hit(row, g, cgtk.temperature(g)) for row, g in zip(rows, values, strict=True) if not g <= 0
    ]
    ranked = sorted(hits, key=lambda hit: -hit.score)
    counts = Counter(hit.value for hit in hits)
    queries = [
        {"where": "g |> 0", "by": "temperature(g)"},
        {"where": lambda _, g: not g <= 0, "by": lambda _, g: cgtk.temperature(g)},
    ]
    for query, place in itertools.product(queries, [None, executor]):
        query = {**query, "executor": place, "chunk_size": 11}
        found = search_positions(rules, iter(rows), **query, top=9, census=True)
        assert found == cgtk.Findings(ranked[:9], counts, len(rows), len(hits), 0)
        assert search_positions(rules, rows, **query).hits == ranked


def test_tasks_run_in_the_workers(executor):
    rules, rows = toppling()
    found = search_positions(rules, rows, by=lambda *_: os.getpid(), executor=executor)
    is_here = {hit.score == os.getpid() for hit in found.hits}
    assert is_here == {isinstance(executor, ThreadPoolExecutor)}


def test_conditions_on_the_form_and_undefined_ones():
    rules, rows = toppling()
    known = [cgtk.toppling_dominoes(row.colours) for row in rows]
    found = search_positions(rules, rows, where="misere_outcome(g) == L")
    assert found.matches == sum(cgtk.misere_outcome(g) == "L" for g in known) > 0
    found = search_positions(rules, rows, by="nim_value(g) / 3", census=True)
    assert found.undefined == sum(not cgtk.is_nimber(g) for g in known) > 0
    assert (found.hits, found.census.total()) == ([], len(rows) - found.undefined)


def test_errors_come_back_from_the_workers(executor):
    def moves(heap):
        return [{0: 1, 1: 0}[heap]]

    rules = cgtk.impartial_ruleset(moves)
    with pytest.raises(KeyError, match="7"):
        search_positions(rules, [7], executor=executor)
    with pytest.raises(cgtk.CycleError) as caught:
        search_positions(rules, [1], executor=executor)
    assert caught.value.cycle == [1, 0, 1]
    with pytest.raises(cgtk.InputError, match="true or false"):
        search(Family.grid("cram", 2, 2), where="mean(g)", executor=executor, shards=2)


def test_the_time_limit_reaches_the_workers(executor):
    with pytest.raises(cgtk.TimeLimitError, match=r"0\.5 s"), cgtk.limits(time=0.5):
        search(Family.grid("domineering", 7, 7), census=True, executor=executor)
    # This needs a worker, so it ends only if the first search has let go of them.
    with cgtk.limits(time=60):
        found = search(Family.grid("domineering", 2, 3), by="temperature(g)", executor=executor)
    assert found.hits[0].score == Fraction(5, 4)


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: search(Family.grid("dominering", 2, 2)), cgtk.InputError, "domineering"),
        (
            lambda: search(Family.grid("cram", 2, 2), by="temprature(g)"),
            cgtk.InputError,
            "temperature",
        ),
        (lambda: search(Family.grid("cram", 2, 2), where=bool), TypeError, "expressions"),
        (lambda: search(Family.grid("cram", 2, 2), shards=0), cgtk.InputError, "shards"),
        (lambda: search(Family.grid("cram", 2, 2), executor=4), TypeError, "executor"),
        (lambda: search(Family.graphs("col", ["Bw", "!"])), cgtk.InputError, "line 2"),
        (lambda: Family.grid("cram", -1, 2), cgtk.InputError, "negative"),
        (lambda: Family.shapes("cram", range(1, 9, 2)), cgtk.InputError, "consecutive"),
        (lambda: search_positions(*toppling(), top=-1), cgtk.InputError, "top"),
        (lambda: search_positions(*toppling(), where="mean(g)"), cgtk.InputError, "true or false"),
        (lambda: search_positions(*toppling(), by=lambda *_: 0.5), TypeError, "Fraction"),
        (lambda: search_positions(len, [1]), TypeError, "Ruleset"),
    ],
)
def test_bad_searches_are_explained(action, error, words):
    with pytest.raises(error, match=words):
        action()
