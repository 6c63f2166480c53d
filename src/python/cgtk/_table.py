"""The documentation of the language's functions, lent to their namesakes here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ._native import function_table

F = TypeVar("F", bound=Callable[..., object])

_DOCS = {
    name: f"{meaning}\n\nIn the language it is `{signature}`, and `{example}` gives `{result}`."
    for name, signature, meaning, (example, result) in function_table()
}


def from_table(function: F) -> F:
    """Puts the table's entry before the function's own docstring, which says how Python differs."""
    function.__doc__ = "\n\n".join(filter(None, [_DOCS[function.__name__], function.__doc__]))
    return function
