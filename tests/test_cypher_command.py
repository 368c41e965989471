import json
import threading

import pytest
from neo4j_fixture import wait_until
from world import ok, run

from graphwsd.graph import journal

pytestmark = pytest.mark.usefixtures("module_world")


def rows(*arguments, **options):
    return json.loads(ok("cypher", *arguments, "--format", "json", **options))


def test_parameters_are_json_or_else_text():
    given = ["n=3", 'words=["a", 1]', "text=it's `x` = y", 'quoted="3"', "odd=NaN"]
    found = rows("RETURN [$n, $words, $text, $quoted, $odd] AS all", *(f"--param={one}" for one in given))
    assert found == [{"all": [3, ["a", 1], "it's `x` = y", "3", "NaN"]}]


def test_a_file_gives_defaults_and_a_default_text_stays_text(module_world):
    statement = '// :param word => "bank"\n// :param n => 2\nRETURN $word AS word, $n AS n;\n'
    assert rows("--file", module_world.file("ask.cypher", statement)) == [{"word": "bank", "n": 2}]
    assert rows("--file", "-", "-p", "word=1984", "-p", "n=5", stdin=statement) == [{"word": "1984", "n": 5}]


def test_tables_keep_their_columns_and_show_escapes_as_text():
    assert ok("cypher", "UNWIND [] AS b RETURN b, 1 AS a", "--format", "csv") == "b,a\r\n"
    assert ok("cypher", "RETURN $t AS t", "-p", "t==\x1b[2J").splitlines()[-1] == "=\\x1b[2J"
    assert ok("cypher", "RETURN '=1+1' AS t", "--format", "csv").split() == ["t", "'=1+1"]


def test_a_write_needs_the_option_and_leaves_the_model_current(module_world):
    ok("train")
    refused = run("cypher", "CREATE (:Note)")
    assert (refused.code, "--write" in refused.err) == (1, True)
    assert module_world.cypher("MATCH (n:Note) RETURN n") == []
    assert rows("CREATE (n:Note {text: $text}) RETURN n.text AS text", "-p", "text=kept", "--write") == [
        {"text": "kept"}
    ]
    assert module_world.cypher("MATCH (n:Note) RETURN n.text") == [("kept",)]
    assert json.loads(ok("status", "--format", "json"))["model"]["current"]


@pytest.mark.parametrize("statement", ["CREATE (:Memo {a: 1})", "CALL () { CREATE (:Memo {a: 1}) } IN TRANSACTIONS"])
def test_a_write_says_what_changed_and_that_train_ignores_it(statement):
    said = run("cypher", statement, "--write").err
    assert "nodes created: 1, properties set: 1" in said
    assert "`train` does not take up" in said
    assert run("cypher", "MATCH (n:Memo {a: 2}) DELETE n", "--write").err == ""


def test_no_file_is_read(module_world):
    file = module_world.file("own.csv", "private-row\n")
    result = run("cypher", "LOAD CSV FROM $file AS row RETURN row", "-p", f"file={file.as_uri()}")
    assert (result.code, result.out) == (1, "")
    assert "LOAD CSV" in result.err
    assert "private-row" not in result.err


def test_a_read_never_sees_half_a_load(module_world):
    with module_world.graph.session(write=True) as session:
        change = journal.Change(session, module_world.cypher("MATCH (s:Graphwsd) RETURN max(s.generation)")[0][0])
        change.write("text/write_lemmas", [["one", "n"], ["two", "n"]], 1, language="xx")
        change.commit()  # final but not applied, as after a crash
    assert module_world.cypher("MATCH (n:Lemma) RETURN count(n)") == [(0,)]
    assert rows("MATCH (n:Lemma) RETURN count(n) AS n") == [{"n": 2}]


def test_a_write_waits_for_another_writer(module_world):
    writer = threading.Thread(target=ok, args=["cypher", "CREATE (:Late)", "--write"])
    with module_world.graph.writing():
        writer.start()
        wait_until(lambda: module_world.cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"))
        assert module_world.cypher("MATCH (n:Late) RETURN n") == []
    writer.join()
    assert module_world.cypher("MATCH (n:Late) RETURN count(n)") == [(1,)]


def test_the_timeout_ends_a_query():
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    assert "ran out of time" in run("cypher", endless, "--timeout", "0.1").err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "Give one of"),
        (["RETURN 1", "--file", "x"], 2, "Give one of"),
        (["RETURN $a", "-p", "a"], 2, "NAME=VALUE"),
        (["synonyms", "-p", "wor=bank"], 1, "It takes: word"),
        (["ask.cypher"], 1, "--file"),
        (["MATCH (n) RETRN n"], 1, "... (line 1"),
        (["synonym"], 1, "--list"),
        (["RETURN $missing"], 1, "missing"),
        (["--file", "no-such.cypher"], 1, "no-such.cypher"),
    ],
)
def test_mistakes_are_named(arguments, code, message):
    result = run("cypher", *arguments)
    assert (result.code, message in result.err) == (code, True), result.err
