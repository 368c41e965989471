"""Questions to the graph. Every answer is plain lists and dictionaries, ready for JSON or a data frame."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from graphwsd.errors import InputError, SetupError
from graphwsd.explore import analogies, concordance, density, neighbourhood, senses, sketch, special
from graphwsd.explore.cookbook import check_parameters, defaults_of, statement_of
from graphwsd.explore.question import Row
from graphwsd.explore.scope import Asker
from graphwsd.graph.client import Graph
from graphwsd.graph.driver import own_address
from graphwsd.graph.freeform import run_query
from graphwsd.graph.server.server import Server
from graphwsd.graph.sources import WORDNET


class Rows(list[Row]):
    """A query's rows. `columns` names their fields even when there is no row."""

    def __init__(self, columns: list[str], rows: list[Row]) -> None:
        super().__init__(rows)
        self.columns = columns


class Explorer(Asker, AbstractContextManager["Explorer"]):
    """Looks things up in one lexicon and its corpora. Threads may share one.

    A `word` is a word in any form, a sense key, a synset's name or an offset. `corpus` is a name or several, by
    default all. `where` is a condition on documents, such as "year>=1990", or several. A `graph` that is passed in
    is the caller's to close.
    """

    senses = senses.senses
    sketch = sketch.sketch
    concordance = concordance.concordance
    special = special.special
    neighbourhood = neighbourhood.neighbourhood
    density = density.density
    analogies = analogies.analogies

    def __init__(self, lexicon: str = WORDNET, *, graph: Graph | None = None) -> None:
        if graph is None and not own_address() and not Server().store.has_graph():
            raise SetupError("There is no graph yet. Run `graphwsd setup` to make one.")
        self.lexicon, self.graph, self._owns_graph = lexicon, graph or Graph(), graph is None

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_graph:
            self.graph.close()

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, timeout: float = 60
    ) -> Rows:
        """The rows of a statement, or of the cookbook's of that name. A `timeout` of 0 seconds means none.

        `train` does not take up what a statement writes. To change tagging, load examples or an inventory.
        """
        if not isinstance(query, str):
            raise InputError(f"cypher takes one string, not {type(query).__name__}. Pass a statement, or its name.")
        statement = statement_of(query)
        if statement != query:
            check_parameters(statement, parameters or ())
        given = defaults_of(statement) | dict(parameters or {})

        def run() -> Rows:
            with self.graph.session(write=write) as session:
                return Rows(*run_query(session, statement, given, write=write, timeout=timeout))

        if not write:
            return self.graph.consistently(run)
        with self.graph.writing(even_if_stuck=True):
            return run()
