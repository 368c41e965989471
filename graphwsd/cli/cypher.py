"""`graphwsd cypher`."""

from typing import Annotated

from typer import Argument

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import open_graph


def cypher(query: Annotated[str, Argument(help="A Cypher statement.")], format: shared.Table = "table") -> None:
    """Run a query on the graph."""
    from graphwsd.database.freeform import run_query
    from graphwsd.output.tables import print_rows

    with open_graph() as graph, graph.session(write=True) as session:
        columns, rows = graph.consistently(lambda: run_query(session, query, {}, write=False, timeout=60))
    print_rows(rows, format, columns)
