import gzip
import json
import re
from dataclasses import replace

import pytest
from tiny_wordnet import KEY, write_wordnet
from world import ok, run

INVENTORY = "lemma\tpos\tsense\tdefinition\nmouse\tnoun\tmouse.animal\ta rodent\nmouse\tnoun\tmouse.device\ta pointer\n"
EXAMPLES = "sense,sentence\nmouse.animal,The cat chased a mouse.\nmouse.device,She clicked the mouse twice.\n"


def census(world):
    """How many nodes and relationships there are of each kind."""
    nodes = world.cypher("MATCH (n) WHERE NOT n:Graphwsd RETURN labels(n)[0], count(*)")
    return dict(nodes + world.cypher("MATCH ()-[r]->() RETURN type(r), count(*)"))


def load_mice(world):
    ok("load", "inventory", world.file("mice.tsv", INVENTORY), "--name", "mice", "--language", "en")
    ok("load", "examples", world.file("uses.csv", EXAMPLES), "--name", "uses", "--lexicon", "mice")


def examples(world, corpus):
    query = """MATCH (s:Sense)-[e:HAS_EXAMPLE {corpus: $corpus}]->(t)
               RETURN s.key, substring(t.text, e.spans[0], e.spans[1] - e.spans[0])"""
    return sorted(world.cypher(query, corpus=corpus))


def test_wordnet_with_its_awkward_parts(world):
    world.load_defaults()
    assert world.cypher("MATCH (:Lemma {form: 'earth'})-[:HAS_SENSE]->(s) RETURN s.written") == [("earth",)]
    assert KEY["enormous"] == "enormous%5:00:00:large:00"
    assert sorted(world.cypher("MATCH (:Synset {name: 'salmon.n.01'})-[:HYPERNYM]->(s) RETURN s.name")) == [
        ("fish.n.01",),
        ("food.n.01",),
    ]
    assert world.cypher("MATCH (a)-[:DERIVATION]->(b) RETURN a.key, b.key") == [(KEY["ignite"], KEY["cigar"])]
    assert {(KEY["ignite"], "lit"), (KEY["abandon"], "gave up"), (KEY["enormous"], "enormous")} <= set(
        examples(world, "wordnet")
    )
    seeds = "MATCH (:Sense {key: $key})-[:HAS_SEED]->(s) RETURN DISTINCT s.kind, s.text"
    assert set(world.cypher(seeds, key=KEY["abandon"])) == {
        ("phrase", "give up"),
        ("pattern", "plan"),
        ("frame", "obj"),
    }
    assert world.cypher("MATCH (d:Document {name: 'br-k02'}) RETURN d.genre") == [("fiction",)]

    before = census(world)
    again = run("load", "wordnet", world.folder / "wordnet")
    assert "Replaced wordnet, which had" in again.err
    assert census(world) == before

    smaller = run("load", "wordnet", write_wordnet(world.folder / "smaller", without=["slope", "goose"]))
    assert smaller.code == 1
    assert 'semcor\'s example "We sat on the bank of the river."' in smaller.err
    assert "semcor" in run("unload", "wordnet").err
    assert census(world) == before
    ok("unload", "semcor")
    ok("unload", "wordnet")
    assert census(world) == {}


def test_a_corpus_keeps_its_text_metadata_and_collocations(world):
    records = [
        {"id": "a", "text": "Dogs spill cold water. Cats spilled milk.", "year": 1999, "tags": {"k": 1}},
        {"text": ""},
    ]
    world.file("in/news.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    (world.folder / "in" / "b.txt.gz").write_bytes(gzip.compress(b"The milk was spilled by a dog."))
    table = world.file("in/about.csv", "File;Year;Genre\nb.txt;2001;story\n")
    ok("load", "corpus", world.folder / "in", "--name", "pets", "--metadata", table)
    documents = (
        "MATCH (s:Sentence)-[:IN_DOCUMENT]->(d) RETURN s.text, s.start, d.year, d.genre, d.tags ORDER BY s.number"
    )
    assert world.cypher(documents) == [
        ("The milk was spilled by a dog.", 0, 2001, "story", None),
        ("Dogs spill cold water.", 0, 1999, None, '{"k":1}'),
        ("Cats spilled milk.", 23, 1999, None, '{"k":1}'),
    ]
    fills = """MATCH (w)-[f:FILLS]->(:Slot {name: 'object of spill'})-[:OF]->({form: 'spill'})
               RETURN w.form, f.count, f.logDice"""
    assert sorted(world.cypher(fills)) == [("milk", 2, 13.678), ("water", 1, 13.0)]

    ok("load", "corpus", "-", "--name", "pets", stdin="Birds sing.")
    assert world.cypher("MATCH (w:Lemma) RETURN w.form ORDER BY w.form") == [("bird",), ("sing",)]
    assert json.loads(ok("status", "--format", "json"))["sources"][0]["words"] == 2


def test_a_failed_load_changes_nothing(world):
    ok("load", "corpus", world.file("good.txt", "Birds sing."), "--name", "c")
    before = census(world)
    long_then_bad = "".join(json.dumps({"text": ""}) + "\n" for _ in range(4500)) + "{oops\n"
    for arguments, cause in [
        (("corpus", world.file("bad.jsonl", long_then_bad), "--name", "c"), "line 4501"),
        (("corpus", world.file("empty.txt", ""), "--name", "c"), "no text"),
        (("corpus", world.folder / "good.txt", "--name", "default"), "reserved"),
        (("corpus", world.folder / "good.txt", "--name", "d", "--language", "English"), "no language code"),
        (("inventory", world.file("i.tsv", INVENTORY), "--name", "c", "--language", "en"), "loaded as corpus"),
    ]:
        result = run("load", *arguments)
        assert (result.code, census(world)) == (1, before)
        assert cause in result.err


def test_a_users_relationships_are_never_orphaned(world):
    load_mice(world)
    world.cypher("MATCH (s:Sense {key: 'mouse.device'}) SET s.note = 'new' CREATE (:Mine)-[:LIKES]->(s)")
    world.cypher("MATCH (s:Sentence {number: 0}) CREATE (:Mine)-[:QUOTES]->(s)")
    ok(
        "load",
        "inventory",
        world.file("v2.tsv", INVENTORY.replace("a pointer", "a device")),
        "--name",
        "mice",
        "--language",
        "en",
    )
    kept = "MATCH (:Mine)-[:LIKES]->(s)-[:IN_SYNSET]->(y) RETURN s.note, y.definition"
    assert world.cypher(kept) == [("new", "a device")]

    shorter = world.file("v3.tsv", INVENTORY.rpartition("mouse\tnoun")[0])
    refusal = run("load", "inventory", shorter, "--name", "mice", "--language", "en").err
    assert "your LIKES relationship" in refusal
    assert 'uses\'s example "She clicked the mouse twice."' in refusal
    assert "your QUOTES relationship" in run("unload", "uses").err
    assert len(examples(world, "uses")) == 2


def test_every_bad_row_is_reported(world):
    load_mice(world)
    before = census(world)
    rows = ["mouse.dvice,A mouse broke.,,", "mouse.animal,A rat ran.,,", "mouse.animal,A mouse met a mouse.,,"]
    rows += ["mouse.animal,A mouse ran.,,", "mouse.animal,,object,cheese", "mouse.animal,,,", ",A mouse ran.,,"]
    table = world.file("bad.csv", "\n".join(["sense,sentence,relation,noun", *rows]))
    said = run("load", "examples", table, "--name", "b", "--lexicon", "mice").err
    causes = dict(re.findall(r"bad\.csv, line (\d): (.*(?:\n  .*)*)", said))
    assert causes.keys() == set("234678")
    assert re.findall(r"\n  (\S+)", causes["2"]) == ["mouse.animal", "mouse.device"]
    assert "lacks 'mouse'" in causes["3"]
    assert "more than once" in causes["4"]

    rows = ["a,noun,a.1,,", "a,nuon,a.2,,", "b,noun,a.1,,", ",noun,c.1,,", "d,noun,d.1,,nowhere"]
    table = world.file("bad.csv", "\n".join(["lemma,pos,sense,definition,hypernym", *rows]))
    refusal = run("load", "inventory", table, "--name", "b", "--language", "en").err
    assert re.findall(r"bad\.csv, line (\d)", refusal) == list("3456")
    assert census(world) == before


def test_append_and_export_give_what_one_load_gives(world):
    inventory = INVENTORY + "click\tverb\tclick.press\t=press a button\n"
    ok("load", "inventory", world.file("mice.tsv", inventory), "--name", "mice", "--language", "en")
    first = 'sense,sentence,relation,noun\nclick.press,,object,icon\nmouse.animal,"Two\nmice ran.",,\n'
    second = "sense,sentence\nclick.press,She clicked the mouse twice.\nmouse.device,She clicked the mouse twice.\n"
    files = [world.file("1.csv", first), world.file("2.csv", second)]
    ok("load", "examples", *files, "--name", "uses", "--lexicon", "mice")
    whole, exported = census(world), ok("export", "uses")
    ok("load", "examples", files[0], "--name", "uses", "--lexicon", "mice")
    ok("load", "examples", files[1], "--name", "uses", "--append")
    assert (census(world), ok("export", "uses")) == (whole, exported)

    senses = ok("export", "mice")
    ok("load", "inventory", world.file("senses.csv", senses), "--name", "mice", "--language", "en")
    ok("load", "examples", world.file("uses.csv", exported), "--name", "uses", "--lexicon", "mice")
    assert (ok("export", "mice"), ok("export", "uses")) == (senses, exported)
    assert examples(world, "uses") == [("click.press", "clicked"), ("mouse.animal", "mice"), ("mouse.device", "mouse")]
    assert world.cypher("MATCH (s:Synset {name: 'click.press'}) RETURN s.definition") == [("=press a button",)]


def test_examples_from_xml_and_conllu(world):
    world.load_defaults()
    xml = """<corpus><text id="d"><sentence id="s"><wf>An</wf>
             <instance id="t0" lemma="enormous" pos="ADJ">enormous</instance>
             <instance id="t1" lemma="hot_dog" pos="NOUN">hot dog</instance></sentence></text></corpus>"""
    world.file("set.gold.key.txt", f"t0 {KEY['enormous'].replace('%5', '%3')}\nt1 {KEY['hotdog']}\n")
    ok("load", "examples", world.file("set.data.xml", xml), "--name", "xml")
    assert examples(world, "xml") == [(KEY["enormous"], "enormous"), (KEY["hotdog"], "hot dog")]

    line = "1\tbanks\tbank\tNOUN\t_\t_\t0\troot\t_\tSense={}\n\n"
    ok("load", "examples", world.file("a.conllu", line.format(KEY["slope"])), "--name", "ud")
    assert examples(world, "ud") == [(KEY["slope"], "banks")]
    refusal = run(
        "load", "examples", world.file("b.conllu", "# old\n" + line.format("bank%1:99:00::")), "--name", "ud"
    ).err
    assert "b.conllu, line 2" in refusal
    assert KEY["lender"] in refusal


@pytest.mark.parametrize("command", [("status",), ("load", "corpus", "-", "--name", "c"), ("train",)])
def test_only_setup_initialises_a_users_server(world, command):
    world.cypher("MATCH (n) DETACH DELETE n")
    assert "graphwsd setup" in run(*command, stdin="Birds sing.").err
    assert world.cypher("MATCH (n) RETURN count(n)") == [(0,)]


def test_setup_refuses_a_database_that_uses_our_labels(world):
    world.cypher("MATCH (n) DETACH DELETE n")
    world.cypher("CREATE (:Document {title: 'theirs'})")
    assert "Document" in run("setup").err
    assert world.cypher("MATCH (n) RETURN properties(n)") == [({"title": "theirs"},)]


def test_the_graph_carries_its_format(world):
    assert json.loads(ok("status", "--format", "json"))["graph"]["format"] == 2


def test_awkward_metadata_is_kept_whole(world):
    deep = json.loads("[" * 190 + "]" * 190)
    record = {"text": "Hi.", "name": "a", "document_name": "b", "big": [10**20], "deep": deep, "id": "x"}
    ok("load", "corpus", world.file("a.jsonl", json.dumps(record)), "--name", "c", "--workers", 2)
    [(stored,)] = world.cypher("MATCH (d:Document) RETURN properties(d)")
    assert [stored[field] for field in ("name", "document_name", "document_document_name")] == ["x", "a", "b"]
    assert (json.loads(stored["big"]), json.loads(stored["deep"])) == ([10**20], deep)


@pytest.mark.parametrize(
    ("record", "table", "cause"),
    [
        ('{"text": "Hi.", "a\\u0000b": 1}', None, "holds a NUL"),
        ('{"text": "Hi.", "id": "x"}', "doc,a\0b\nx,1\n", "holds a NUL"),
        ('{"text": "Hi.", "id": "x"}', "doc,Year,YEAR\nx,1,2\n", "two columns are headed 'year'"),
        ('{"text": "Hi.", "deep": %s}' % ("[" * 300 + "]" * 300), None, "line 1: nested too deeply"),
    ],
)
def test_metadata_that_cannot_be_kept_is_refused(world, record, table, cause):
    options = ["--metadata", world.file("about.csv", table)] if table else []
    result = run("load", "corpus", world.file("a.jsonl", record), "--name", "c", *options)
    assert (result.code, cause in result.err, census(world)) == (1, True, {}), result.err


def test_an_empty_form_is_refused_and_one_that_was_stored_does_no_harm(world):
    load_mice(world)
    rows = "1\tmouse\tmouse\tNOUN\t_\t_\t0\troot\t_\t_\n2\t{}\t_\tPROPN\t_\t_\t1\tappos\t_\t_\n"
    ok("load", "corpus", world.file("a.conllu", rows.format("X")), "--name", "c")
    world.cypher("MATCH (s:Sentence {corpus: 'c'}) SET s.text = 'mouse', s.parse = replace(s.parse, '[5,1]', '[5,0]')")
    ok("train")
    assert world.cypher("MATCH ()-[t:TAGGED_IN]->(s) RETURN t.tokens, s.parse CONTAINS '[5,0]'") == [([0], True)]
    for command in (("load", "corpus", "--name", "c"), ("tag", "--lexicon", "mice")):
        assert "line 2: the FORM is empty" in run(*command, world.file("b.conllu", rows.format(""))).err


def test_a_users_properties_on_a_source_are_kept_and_ignored(world):
    load_mice(world)
    world.cypher("MATCH (s:Source) SET s.licence = 'x'")
    world.cypher("CREATE (:Source {name: 'a newspaper'})")
    load_mice(world)
    ok("train")
    assert [source["name"] for source in json.loads(ok("status", "--format", "json"))["sources"]] == ["mice", "uses"]
    assert world.cypher("MATCH (s:Source {licence: 'x'}) RETURN count(s)") == [(2,)]


def test_reloading_a_lexicons_examples_sets_up_no_wordnet(world, monkeypatch):
    load_mice(world)
    private, set_up = replace(world.graph.address, private=True), []
    monkeypatch.setattr("graphwsd.graph.client.address", lambda: private)
    monkeypatch.setattr("graphwsd.model.building.setup.setup", set_up.append)
    ok("load", "examples", world.folder / "uses.csv", "--name", "uses")
    assert not set_up
    run("load", "examples", world.folder / "uses.csv", "--name", "new", "--append")
    assert set_up
