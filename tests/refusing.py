"""Makes Neo4j refuse one chosen batch, each time that it is tried."""

from contextlib import contextmanager

import pytest

from graphwsd.graph import journal, removal

CAUSE = "by zero"
_DIVIDE = "MATCH (at:Graphwsd {part: 'state'}) WITH 1 / CASE WHEN %s THEN 0 ELSE 1 END AS one WHERE one = 1\n"


@contextmanager
def refusing(condition, statements=("journal/done", "journal/removed")):
    """The statements fail in the server while a condition on the graph's state, `at`, holds.

    By default they are those that end a batch's transaction, so its own work has been done and must not stay.
    """
    real = journal.query
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal, "query", lambda name: (_DIVIDE % condition if name in statements else "") + real(name))
        yield


def use_small_batches(monkeypatch):
    """So that a tiny change has several of a kind, and a removal several pages."""
    monkeypatch.setattr(journal, "BATCH_BYTES", 6000)
    monkeypatch.setattr(removal, "MOST", 25)
