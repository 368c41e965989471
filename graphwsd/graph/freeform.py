"""Run a query that the user typed."""

import re
from itertools import islice
from typing import Any

import neo4j

from graphwsd.errors import InputError
from graphwsd.graph.driver import translated_errors
from graphwsd.graph.guard import check_plan, check_text, code_of, steps
from graphwsd.graph.values import plain
from graphwsd.progress import log

ROW_LIMIT = 500_000
PROFILE = re.compile(r" *(?:(?:explain|cypher|[\d.]+|\w+ *= *\w+) +)*(profile)\b", re.IGNORECASE)
PLAN_COLUMNS = {"details": "Details", "estimated_rows": "EstimatedRows", "rows": "Rows", "db_hits": "DbHits"}
CHANGES = (
    *("nodes_created", "nodes_deleted", "relationships_created", "relationships_deleted"),
    *("properties_set", "labels_added", "labels_removed"),
)

ColumnsAndRows = tuple[list[str], list[dict[str, Any]]]


def run_query(
    session: neo4j.Session,
    query: str,
    parameters: dict[str, Any],
    *,
    write: bool,
    timeout: float,
    row_limit: int = ROW_LIMIT,
) -> ColumnsAndRows:
    """The columns and JSON-ready rows of a query, or of its plan if it starts with EXPLAIN or PROFILE.

    Without `write` it can only read the graph. A `timeout` of 0 seconds means none.
    """
    if not code_of(query).strip(" ;"):
        raise InputError("The query is empty. Try: MATCH (s:Synset) RETURN s.name LIMIT 5")
    if not (isinstance(timeout, int | float) and 0 <= timeout < 1e9):
        raise InputError(f"A timeout of {timeout} seconds is not possible. Give 0 for none, or a number above.")
    if not write:
        check_text(query)

    @neo4j.unit_of_work(timeout=timeout)
    def fetch(transaction: neo4j.ManagedTransaction) -> tuple[ColumnsAndRows, neo4j.SummaryCounters]:
        return _table(transaction.run(query, parameters), row_limit, "Nothing was changed.")

    try:
        with translated_errors():
            explained = _explain(session, query, parameters, timeout)
            if not write:
                check_plan(explained.query_type, explained.plan)
                return session.execute_read(fetch)[0]
            if explained.plan and any(name.startswith("Transaction") for _, name, _ in steps(explained.plan)):
                result = session.run(neo4j.Query(query, timeout=timeout), parameters)  # CALL IN TRANSACTIONS
                table, counters = _table(result, row_limit, "Its finished batches stay written.")
            else:
                table, counters = session.execute_write(fetch)
    except (UnicodeEncodeError, OverflowError) as error:
        raise InputError(f"Neo4j takes only valid Unicode and 64-bit integers: {error}.") from error
    if changes := [f"{name.replace('_', ' ')}: {count:,}" for name in CHANGES if (count := getattr(counters, name))]:
        log.info("Changed the graph (%s).", ", ".join(changes))
        log.info("`train` does not take up edits made in Cypher. To change tagging, load examples or an inventory.")
    return table


def _explain(session: neo4j.Session, query: str, parameters: dict[str, Any], timeout: float) -> neo4j.ResultSummary:
    if found := PROFILE.match(code_of(query)):  # which cannot stand beside EXPLAIN
        query = query[: found.start(1)] + " " * len("profile") + query[found.end(1) :]
    try:
        with translated_errors():
            return session.run(neo4j.Query(f"EXPLAIN\n{query}", timeout=timeout), parameters).consume()
    except InputError as error:
        position = r"\(line (\d+), (column \d+) \(offset: \d+\)\)"
        message = re.sub(position, lambda at: f"(line {max(int(at[1]) - 1, 1)}, {at[2]})", str(error))
        raise InputError(message) from error


def _table(result: neo4j.Result, row_limit: int, outcome: str) -> tuple[ColumnsAndRows, neo4j.SummaryCounters]:
    columns = list(result.keys())
    rows = [dict(zip(columns, map(plain, record), strict=True)) for record in islice(result, row_limit + 1)]
    if len(rows) > row_limit:
        raise InputError(f"The query gives more than {row_limit:,} rows. {outcome} Add LIMIT, or aggregate.")
    summary = result.consume()
    if plan := summary.profile or summary.plan:
        columns = ["operator", *PLAN_COLUMNS]
        rows = [
            {"operator": "  " * depth + name} | {ours: facts.get(its) for ours, its in PLAN_COLUMNS.items()}
            for depth, name, facts in steps(plan)
        ]
    return (columns, rows), summary.counters
