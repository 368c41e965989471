import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from graphwsd.errors import DatabaseError, InputError
from graphwsd.graph.driver import connect
from graphwsd.graph.freeform import run_query
from graphwsd.graph.guard import check_plan, check_text, code_of

# Only the guard says this, so a test that expects it cannot pass by the server's settings.
GUARD = "so it was not run. Pass --write"


@pytest.fixture(scope="module")
def driver(neo4j_address):
    with connect(neo4j_address) as driver:
        yield driver


@pytest.fixture
def session(driver):
    with driver.session(database="neo4j") as session:
        yield session
        session.run("MATCH (n:Scratch) DETACH DELETE n").consume()


@pytest.fixture
def run(session):
    def run(query, parameters=None, **options):
        return run_query(session, query, parameters or {}, **{"write": False, "timeout": 60} | options)

    return run


@pytest.fixture(scope="module")
def website():
    """The address of a CSV file on loopback, and the requests made for it."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"secret\n")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/secret.csv", requests
        server.shutdown()


@pytest.fixture
def file_url(tmp_path):
    (tmp_path / "secret.csv").write_text("secret\n")
    return (tmp_path / "secret.csv").as_uri()


def scratch_count(run):
    return run("MATCH (n:Scratch) RETURN count(n) AS n")[1][0]["n"]


def test_columns_keep_their_order_even_without_rows(run):
    assert run("RETURN $x AS z, 2 AS a;", {"x": "é"}) == (["z", "a"], [{"z": "é", "a": 2}])
    assert run("UNWIND [] AS x RETURN x") == (["x"], [])


def test_every_kind_of_value_becomes_json(run):
    _, [row] = run(
        """CREATE path = (a:Scratch {day: date('2001-02-03')})-[r:SCRATCH {bytes: $bytes}]->(b:Scratch)
        RETURN a, r, b, path, {odd: [0.0 / 0.0, -1 / 0.0, null]} AS map, duration('P1DT2H') AS span,
               datetime('2001-02-03T04:05:06Z') AS moment, point({x: 1, y: 2}) AS place""",
        {"bytes": b"\x00\xff"},
        write=True,
    )
    assert json.loads(json.dumps(row, allow_nan=False)) == row
    assert (row["a"]["labels"], row["a"]["properties"]) == (["Scratch"], {"day": "2001-02-03"})
    assert (row["r"]["start"], row["r"]["end"]) == (row["a"]["id"], row["b"]["id"])
    assert (row["r"]["type"], row["r"]["properties"]) == ("SCRATCH", {"bytes": "AP8="})
    assert row["path"] == {"nodes": [row["a"], row["b"]], "relationships": [row["r"]]}
    assert row["map"] == {"odd": ["NaN", "-Infinity", None]}
    assert (row["span"], row["moment"][:19]) == ("P1DT2H", "2001-02-03T04:05:06")
    assert row["place"] == {"srid": 7203, "coordinates": [1.0, 2.0]}


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Scratch)",
        "PROFILE CREATE (:Scratch)",
        "/* first */ CYPHER runtime=slotted profile CREATE (:Scratch)",
        "CALL () { CREATE (:Scratch) } IN TRANSACTIONS",
        "CREATE INDEX FOR (n:Scratch) ON n.x",
        "CREATE USER scratch SET PASSWORD 'scratch-scratch'",
        "SHOW USERS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL db.createLabel('Scratch')",
        "CALL db.stats.status",
        "RETURN [x IN [1] | COLLECT { CALL db.stats.status() YIELD section RETURN section }]",
        "RETURN apoc.text.join(['a'], '')",
        "RETURN `apoc` . /* */ text\n.`join` (['a'], '')",
    ],
)
def test_all_but_reading_needs_write(run, query):
    with pytest.raises(InputError, match=GUARD):
        run(query)
    assert scratch_count(run) == 0


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM $url AS line RETURN line",
        "PROFILE load/**/csv FROM $url AS line RETURN line",
        "RETURN '//' AS line UNION LOAD\u00a0CSV FROM $url AS line RETURN line",
        "WITH 1 AS `'` LOAD // it's\n CSV FROM $url AS line RETURN line",
        "RETURN [x IN [1] | COLLECT { LOAD CSV FROM $url AS line RETURN line }]",  # no LoadCSV in the plan
    ],
)
def test_the_guard_opens_no_file_or_url(run, website, file_url, query):
    url, requests = website
    for source in (url, file_url):
        with pytest.raises(InputError, match=f"LOAD CSV.*{GUARD}"):
            run(query, {"url": source})
    assert requests == []


def test_the_plan_alone_also_shows_load_csv(session, file_url):
    explained = session.run("EXPLAIN LOAD CSV FROM $url AS line RETURN line", url=file_url).consume()
    with pytest.raises(InputError, match="LOAD CSV"):
        check_plan(explained.query_type, explained.plan)


def test_an_escape_cannot_end_a_string_unseen():
    with pytest.raises(InputError, match="escape"):
        check_text(r"WITH 'a\u0027 AS a LOAD CSV FROM $url AS line RETURN line //'")


@pytest.mark.parametrize(
    "string",
    [
        """s"{apoc.load.json($url)}" """,
        """S'a \\\\{ apoc . text.join([], $x) }' """,
        """s"{ COLLECT { LOAD CSV FROM $url AS line RETURN line } }" """,
        """s"{ "x" + apoc.load.json($url) + "y" }" """,
        """s"{ 1 /* " */ + apoc.load.json($url) /* " */ }" """,
        """s"{ s'{apoc.load.json($url)}' }" """,
    ],
)
def test_cypher_25s_interpolated_strings_hide_nothing(string):
    with pytest.raises(InputError, match=GUARD):
        check_text(f"RETURN {string}")


def test_cypher_25s_harmless_queries_pass_the_guard():
    query = r"""RETURN s"{n.form} has {size(coll.sort($x))} \{apoc.x()\}, load csv", 'a' CONTAINS"{apoc.x()}" """
    check_text(query + ", string.join(['a'], '')")
    code = code_of(query)
    assert (len(code), "coll.sort" in code, "apoc" in code) == (len(query), True, False)


def test_the_private_server_opens_nothing_even_with_write(run, neo4j_address, website, file_url):
    if not neo4j_address.private:
        pytest.skip("these are the private server's settings")
    url, requests = website
    for source in (url, file_url):
        with pytest.raises((InputError, DatabaseError), match="blocked|allow_csv_import_from_file_urls"):
            run("LOAD CSV FROM $url AS line RETURN line", {"url": source}, write=True)
    assert requests == []


@pytest.mark.parametrize(
    "query",
    [
        r"RETURN 'it\'s LOAD CSV, apoc.load.json(x)' AS `load csv` // CALL dbms.info()",
        "CALL db.labels() YIELD label RETURN count(label)",
        "CYPHER runtime=slotted CALL db.schema.visualization",
        "CALL () { RETURN [1, 2] AS x } RETURN x[0..size(x)], date.truncate('year', date())",
        "WITH {call: true} AS n WHERE n.call AND (1 < 2) RETURN n",
    ],
)
def test_harmless_queries_run(run, query):
    assert len(run(query)[1]) == 1


def test_explain_and_profile_give_the_plan(run):
    explained = run("EXPLAIN UNWIND [1, 2, 3] AS x RETURN x")[1]
    profiled = run("PROFILE UNWIND [1, 2, 3] AS x RETURN x")[1]
    assert [(row["operator"], row["rows"]) for row in explained] == [
        ("ProduceResults", None),
        ("  Unwind", None),
    ]
    assert [row["rows"] for row in profiled] == [3, 3]


def test_write_commits_also_in_batches(run):
    run("CREATE (:Scratch)", write=True)
    run("UNWIND [1, 2] AS x CALL (x) { CREATE (:Scratch) } IN TRANSACTIONS OF 1 ROW", write=True)
    assert scratch_count(run) == 3


def test_too_many_rows_are_refused_and_undone(run):
    assert len(run("UNWIND range(1, 3) AS x RETURN x", row_limit=3)[1]) == 3
    with pytest.raises(InputError, match="more than 3 rows"):
        run("UNWIND range(1, 4) AS x CREATE (:Scratch) RETURN x", write=True, row_limit=3)
    assert scratch_count(run) == 0


def test_an_endless_query_times_out(run):
    with pytest.raises(DatabaseError, match="ran out of time"):
        run("UNWIND range(1, 999999) AS a UNWIND range(1, 999999) AS b RETURN max(a + b)", timeout=0.1)


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("RETURN 1,\n  nothing", {}, r"`nothing` not defined \(line 2, column 3\)"),
        ("RETRUN 1", {}, r"Invalid input 'RETRUN': expected .{,99}\(line 1, column 1\)"),
        (" // nothing\n;", {}, "empty"),
        ("RETURN $word", {}, "word"),
        ("RETURN 1 / 0", {}, "by zero"),
        ("RETURN $x", {"x": 2**70}, "64-bit"),
        ("RETURN '\ud800'", {}, "Unicode"),
    ],
)
def test_mistakes_are_named(run, query, parameters, message):
    with pytest.raises(InputError, match=message):
        run(query, parameters)
