"""Limits on time, memory and threads."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ._errors import InputError
from ._native import LIMITS, Limits, collect_garbage

__all__ = ["collect_garbage", "limits"]


@contextmanager
def limits(
    *, time: float | None = None, memory: float | None = None, threads: int | None = None
) -> Iterator[None]:
    """Limits all that this thread computes in a `with` block.

    `time` is in seconds, for the whole block. `memory` is the resident size of the process in
    bytes, and by default three quarters of the machine's. `threads` is by default all cores, and
    results never depend on it. An inner block obeys the time and memory of an outer one too.

    >>> with limits(time=0.1):
    ...     domineering(9, 9).value()
    Traceback (most recent call last):
    cgtk.TimeLimitError: stopped at the time limit of 0.1 s
    """
    for name, limit, least in ("time", time, 0), ("memory", memory, 0), ("threads", threads, 1):
        if limit is not None and not limit >= least:
            raise InputError(f"`{name}` must be at least {least}, not {limit}")
    size = None if memory is None else int(min(memory, 2**63))
    token = LIMITS.set(Limits(time, size, threads))
    try:
        yield
    finally:
        LIMITS.reset(token)
