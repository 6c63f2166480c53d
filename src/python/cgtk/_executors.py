"""Running the tasks of a job here, on a `concurrent.futures` executor, or on a Dask cluster."""

from __future__ import annotations

import pickle
import time
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

import cloudpickle

from ._limits import limits
from ._native import Limits, check_limits

A = TypeVar("A")
R = TypeVar("R")

_MOST_PENDING = 1024
"""Tasks submitted and not finished. It bounds the memory, and so the workers that are kept busy."""
_SECONDS_PER_CHECK = 0.1


class Client(Protocol):
    """A `distributed.Client`."""

    def get_executor(self, **options: Any) -> Executor: ...


@lru_cache(maxsize=2)
def _unpickled(job: bytes) -> Any:
    """A worker keeps its latest jobs, so that their tables serve its next tasks too."""
    return pickle.loads(job)[1]


def _run_pickled(job: bytes, task: bytes) -> Any:
    return _unpickled(job)(pickle.loads(task))


def _run_limited(run: Callable[[], R], end: float | None, memory: int | None, threads: int) -> R:
    """The time limit is a moment and not a length, because a task may wait in a queue."""
    seconds = None if end is None else max(end - time.time(), 0)
    with limits(time=seconds, memory=memory, threads=threads):
        return run()


def run_tasks(
    job: Callable[[A], R],
    tasks: Iterable[A],
    executor: Executor | Client | None,
    collect: Callable[[A, R], None],
) -> None:
    """Calls `collect(task, job(task))` for each task, in any order. The first error ends it."""
    if executor is None:
        for task in tasks:
            collect(task, job(task))
        return
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    elif not hasattr(executor, "submit"):
        raise TypeError(f"expected an executor or a Dask client, not {executor!r}")
    shares_memory = isinstance(executor, ThreadPoolExecutor)
    # Unlike `pickle`, this takes lambdas and whatever a notebook has defined.
    pickled = b"" if shares_memory else cloudpickle.dumps((uuid.uuid4(), job))
    in_force = Limits(None, None, None)
    seconds = in_force.seconds_left
    end = None if seconds is None else time.time() + seconds
    # One thread a task, unless more were asked for: the executor's workers fill the cores.
    allowance = end, in_force.memory, in_force.threads or 1
    pending: dict[Future[R], A] = {}

    def collect_until(most: int) -> None:
        while len(pending) > most:
            done = wait(pending, _SECONDS_PER_CHECK, FIRST_COMPLETED).done
            # This comes first, since a worker that ran out of time knows only its own share.
            check_limits()
            for future in done:
                collect(pending.pop(future), future.result())

    try:
        for task in tasks:
            run: Callable[[], R] = (
                partial(job, task)
                if shares_memory
                else partial(_run_pickled, pickled, cloudpickle.dumps(task))
            )
            pending[executor.submit(partial(_run_limited, run, *allowance))] = task
            collect_until(_MOST_PENDING)
        collect_until(0)
    finally:
        for future in pending:
            future.cancel()
