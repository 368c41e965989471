"""Questions to the graph. Every answer is plain lists and dictionaries, ready for JSON or a data frame."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from graphwsd.errors import InputError, SetupError
from graphwsd.explore.concordance import concordance
from graphwsd.explore.cookbook import check_parameters, defaults_of, statement_of
from graphwsd.explore.neighbourhood import neighbourhood
from graphwsd.explore.rows import Row
from graphwsd.explore.scope import Names, is_text, listed
from graphwsd.explore.senses import senses
from graphwsd.explore.sketch import sketch
from graphwsd.explore.special import special
from graphwsd.graph.address import own_address
from graphwsd.graph.client import Graph
from graphwsd.graph.freeform import run_query
from graphwsd.graph.server.server import Server
from graphwsd.graph.sources import WORDNET


class Rows(list[Row]):
    """A query's rows. `columns` names their fields even when there is no row."""

    def __init__(self, columns: list[str], rows: list[Row]) -> None:
        super().__init__(rows)
        self.columns = columns


class Explorer:
    """Looks things up in one lexicon and its corpora. Threads may share one.

    A `word` is a word in any form, a sense key, a synset's name or an offset. `corpus` is a name or several, by
    default all. `where` is a condition on documents, such as "year>=1990", or several. A `graph` that is passed in
    is the caller's to close.
    """

    def __init__(self, lexicon: str = WORDNET, *, graph: Graph | None = None) -> None:
        if graph is None and not own_address() and not Server().store.has_graph():
            raise SetupError("There is no graph yet. Run `graphwsd setup` to make one.")
        self.lexicon, self.graph, self._owns_graph = lexicon, graph or Graph(), graph is None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_graph:
            self.graph.close()

    def senses(self, word: str, *, corpus: Names = (), where: Names = (), by: str | None = None) -> list[Row]:
        """Each sense, with its use in each corpus and for each value of the field `by`."""
        return senses(self.graph, word, corpus=corpus, where=where, by=by, lexicon=self.lexicon)

    def sketch(
        self,
        word: str,
        *,
        corpus: Names = (),
        where: Names = (),
        against: str | None = None,
        top: int = 0,
        min_count: int = 1,
    ) -> list[Row]:
        """Each sense with its collocates, or each collocate's scores with `word` and with `against`."""
        limits = {"top": top, "min_count": min_count}
        return sketch(self.graph, word, corpus=corpus, where=where, against=against, **limits, lexicon=self.lexicon)

    def concordance(
        self,
        word: str,
        *,
        corpus: Names = (),
        where: Names = (),
        relation: str | None = None,
        collocate: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        skip: int = 0,
        limit: int | None = None,
    ) -> list[Row]:
        """Every line, or a `sample`. `relation` and `collocate` keep those behind a row of the sketch."""
        lines: Row = {"relation": relation, "collocate": collocate, "sample": sample, "seed": seed}
        page: Row = {"skip": skip, "limit": limit}
        return concordance(self.graph, word, corpus=corpus, where=where, **lines, **page, lexicon=self.lexicon)

    def special(
        self, corpus: str, *, against: Names = (), where: Names = (), top: int = 25, min_count: int = 5
    ) -> list[Row]:
        """The words whose senses divide most differently in `corpus` and in `against`, by default all the rest."""
        return special(
            self.graph, corpus, against=against, where=where, top=top, min_count=min_count, lexicon=self.lexicon
        )

    def neighbourhood(self, word: str, *, most: int = 8) -> Row:
        """The `nodes` and `edges` around a word or a synset."""
        return neighbourhood(self.graph, word, most=most, lexicon=self.lexicon)

    def density(self, words: Sequence[str]) -> Row:
        """The densest synsets that cover some nouns, and the senses that they favour."""
        from graphwsd.explore.density import density

        if isinstance(words, str) or not all(map(is_text, words := listed(words))):
            raise InputError("density takes a list of nouns, such as ['beer', 'wine'].")
        return density(self.graph, words, self.lexicon)

    def analogies(
        self, verb: str, noun: str, *, relation: str = "object", domain: str | None = None, top: int = 3
    ) -> list[Row]:
        """A verb's senses beside a noun, each with its heaviest proportions."""
        from graphwsd.explore.analogies import analogies

        return analogies(self.graph, verb, noun, relation, self.lexicon, domain, top)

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
