"""Fuzzes the state that our classes read from a pickle. It needs `atheris` and `cgtk` installed."""

import contextlib
import sys
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests" / "python"))
with atheris.instrument_imports(include=["cgtk"]):
    import pickle_states

    import cgtk


def target(data: bytes) -> None:
    with contextlib.suppress(cgtk.Error):
        pickle_states.check(data, time=0.2)


atheris.Setup(sys.argv, target)
atheris.Fuzz()
