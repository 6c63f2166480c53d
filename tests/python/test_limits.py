"""Limits, interrupts and threads."""

import itertools
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cgtk

ENDLESS = [
    "cgtk.domineering(9, 9).value()",
    "cgtk.domineering(11, 11).outcome()",
    "cgtk.Game('^1000000000000') + cgtk.tiny(1)",
    "cgtk.nim_values('0.6', 50_000_000)",
    "cgtk.winner(cgtk.mnk(8, 8, 5))",
    "cgtk.search(cgtk.Family.grid('domineering', 6, 6), census=True)",
    "cgtk.impartial_ruleset(lambda n: [n + 1]).value(0)",
]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_takes_under_a_second(work):
    script = f"""
import cgtk, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("started", flush=True)
    {work}
except KeyboardInterrupt:
    print("interrupted", flush=True)
print(cgtk.domineering(3, 3).value())
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "started\n"
            time.sleep(0.5)
            sent = time.monotonic()
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == "interrupted\n"
            assert time.monotonic() - sent < 1
            assert child.stdout.read() == "+-1\n"
        finally:
            child.kill()


@pytest.mark.parametrize("work", ENDLESS)
def test_the_time_limit(work):
    started = time.monotonic()
    with pytest.raises(cgtk.TimeLimitError, match=r"limit of 0\.2 s"), cgtk.limits(time=0.2):
        eval(work)
    assert time.monotonic() - started < 3
    assert cgtk.domineering(2, 2).value() == cgtk.Game("+-1")


def test_an_inner_block_cannot_lift_a_limit():
    with cgtk.limits(time=0.1), cgtk.limits(time=1000), pytest.raises(cgtk.TimeLimitError):
        eval(ENDLESS[0])


def test_the_memory_limit():
    endless_moves = cgtk.impartial_ruleset(lambda _: itertools.count())
    for work in cgtk.domineering(9, 9).value, lambda: endless_moves.value(0):
        with pytest.raises(cgtk.MemoryLimitError), cgtk.limits(memory=10e6, time=30):
            work()


@pytest.mark.parametrize("limit", [{"time": -1}, {"time": float("nan")}, {"threads": 0}])
def test_bad_limits(limit):
    with pytest.raises(cgtk.InputError, match=next(iter(limit))), cgtk.limits(**limit):
        pass


def test_long_work_lets_other_threads_run():
    def work():
        with cgtk.limits(time=1, threads=1):
            cgtk.domineering(9, 9).value()

    with ThreadPoolExecutor(1) as pool:
        future, wakings = pool.submit(work), 0
        while not future.done():
            time.sleep(0.01)
            wakings += 1
    assert isinstance(future.exception(), cgtk.TimeLimitError)
    assert wakings > 20


def test_threads_and_the_collector_share_values():
    def work(length):
        words = map("".join, itertools.product("LR", repeat=length))
        values = {cgtk.word(word).value() for word in words}
        cgtk.collect_garbage()
        return values

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, [8] * 8))
    assert all(values == work(8) for values in results)
