"""`Figure`, a picture that has been laid out."""

from __future__ import annotations

import os

from ._native import RawFigure

__all__ = ["Figure"]


class Figure:
    """A picture, made by a function of `cgtk.draw`. A notebook shows it."""

    __slots__ = ("_raw",)

    def __init__(self, raw: RawFigure, /) -> None:
        self._raw = raw

    def to_svg(self) -> str:
        """An `<svg>` element, which is also a whole SVG file."""
        return self._raw.to_bytes("svg").decode()

    def to_tikz(self) -> str:
        """A `tikzpicture` environment, for a LaTeX document that loads `tikz`."""
        return self._raw.to_bytes("tikz").decode()

    def to_latex(self) -> str:
        """The TikZ picture as a file that `pdflatex` compiles alone."""
        return self._raw.to_bytes("tex").decode()

    def is_graph(self) -> bool:
        """Whether this is a tree, an order or a position on a graph, and so has a DOT form."""
        return self._raw.is_graph()

    def to_dot(self) -> str:
        """The graph in the DOT language. If it is no graph, this raises `InputError`."""
        return self._raw.to_bytes("dot").decode()

    def to_png(self) -> bytes:
        """A PNG file at twice the size of the SVG."""
        return self._raw.to_bytes("png")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that ends in `.svg`, `.png`, `.tex`, `.tikz`, `.dot` or `.gv`.

        An old file is replaced only by a whole new one.
        """
        self._raw.save(os.fspath(path))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return "<cgtk.Figure>"
