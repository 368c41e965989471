import json
import re
from pathlib import Path

import pytest
from explore_samples import load_samples
from tiny_lmf import tab
from tiny_wordnet import KEY
from world import ok

from graphwsd.graph.queries import names_in

# For each question: the parameters that differ from its own, and some fields of the first row.
ANSWERS = {
    "categories": ({"corpus": "notes"}, {"category": "noun.person", "count": 8}),
    "common_class": ({}, {"class": "bird.n.01", "one": KEY["wader"], "other": KEY["heron"]}),
    "derivations": ({}, {"sense": KEY["ignite"], "related": ["cigar.n"]}),
    "kinds_of": ({}, {"synset": "heron.n.01", "count": 5}),
    "least_certain": ({}, {"corpus": "diary"}),
    "mixed_documents": ({"word": "coach"}, {"document": "second", "senses": [KEY["bus"], KEY["trainer"]]}),
    "most_ambiguous": ({}, {"word": "bank", "senses": 2, "uses": 4}),
    "not_the_first_sense": ({"corpus": "shore"}, {"sense": KEY["slope"], "count": 2, "first_count": 0}),
    "regular_polysemy": ({}, {"word": "crane", "one": KEY["wader"], "other": KEY["hoist"]}),
    "senses_by_field": ({"word": "coach", "field": "year"}, {"value": "2001", "sense": KEY["trainer"], "count": 2}),
    "similar_nouns": ({}, {"noun": "hall", "such_as": ["object of paint"]}),
    "slot_classes": ({}, {"slot": "object of drink", "class": "drink.n.01"}),
    "slot_senses": ({}, {"sense": KEY["beer"], "count": 3}),
    "synonyms": ({}, {"sense": KEY["trainer"], "synonyms": ["trainer"]}),
    "telling_slots": ({"word": "coach"}, {"slot": "subject of drink", "sense": KEY["trainer"], "count": 3}),
    "translations": ({}, {"sense": KEY["slope"], "language": "gl", "words": ["ribeira"]}),
    "verb_seeds": ({}, {"sense": KEY["ignite"], "relation": "object", "nouns": ["cigar", "pipe"], "count": 4}),
}
DOCS = (Path(__file__).parent.parent / "docs" / "graph.md").read_text("utf-8")


@pytest.fixture(scope="module")
def cooked(module_world):
    rows = "".join(f"{KEY['slope']},{text}\n" for text in ("We walked along the bank.", "The bank was steep."))
    load_samples(module_world)
    ok("load", "examples", module_world.file("shore.csv", f"sense,sentence\n{rows}"), "--name", "shore")
    ok("load", "wordnet", module_world.file("gl.tab", tab(("slope", "lemma", "ribeira"))), "--name", "gl")
    return module_world


@pytest.mark.parametrize("name", [path.partition("/")[2] for path in names_in("cookbook")])
def test_each_question_has_its_answer(cooked, name):
    parameters, fields = ANSWERS[name]
    options = [f"--param={key}={value}" for key, value in parameters.items()]
    first = json.loads(ok("cypher", name, *options, "--format", "json"))[0]
    assert {field: first[field] for field in fields} == fields


def test_the_list_and_the_docs_name_every_question():
    listed = json.loads(ok("cypher", "--list", "--format", "json"))
    assert [row["name"] for row in listed] == sorted(ANSWERS)
    for row in listed:
        statement = ok("cypher", row["name"], "--show")
        assert {f"${name}" for name in row["parameters"]} == set(re.findall(r"\$\w+", statement))
        assert f"| `{row['name']}` | {row['question']} |" in DOCS


def test_the_docs_name_every_label_relationship_and_property(cooked):
    nodes = cooked.cypher("MATCH (n) UNWIND keys(n) AS key RETURN DISTINCT labels(n)[0], key")
    nodes = [pair for pair in nodes if pair not in (("Document", "tags"), ("Document", "sense"))]  # the samples' own
    links = cooked.cypher("MATCH ()-[r]->() UNWIND keys(r) + type(r) AS key RETURN DISTINCT type(r), key")
    rows = [line for line in DOCS.splitlines() if line.startswith("|")]
    described = [pair for pair in nodes + links if any(all(f"`{name}`" in row for name in pair) for row in rows)]
    assert described == nodes + links


def test_a_sense_shows_its_words_in_other_languages(cooked):
    [sense] = json.loads(ok("senses", KEY["slope"], "--format", "json"))
    assert [(one["language"], one["words"]) for one in sense["translations"]] == [("gl", ["ribeira"])]
    assert "in en    bank" in ok("senses", "ribeira", "--lexicon", "gl")
