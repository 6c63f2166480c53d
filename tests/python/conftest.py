"""The corpus of reference results."""

from pathlib import Path

import pytest

CORPUS = Path(__file__).parent.parent / "data" / "corpus"


@pytest.fixture
def corpus():
    """Gives the expressions and expected results of a table."""

    def rows(name):
        lines = (CORPUS / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
        return [line.split("\t")[:2] for line in lines if line and not line.startswith("#")]

    return rows
