"""Several wordnets in one graph: what they share, and how they come and go."""

import json
from itertools import count

import pytest
from refusing import refusing
from snapshots import snapshot
from tiny_lmf import GALICIAN, ILI, OFFSET, entry, lexicon, load_english, resource, synset
from tiny_wordnet import KEY, write_wordnet
from world import ok, run, tagged

from graphwsd.downloads import omw
from graphwsd.graph.sources import all_sources

SYNSETS = "MATCH (y:Synset {lexicon: $name}) RETURN y.name, y.offset, y.ili ORDER BY y.name"
LINKS = "MATCH (a:Synset {lexicon: $name})-[link]->(b:Synset) RETURN a.name, type(link), b.name"
IN_ENGLISH = """MATCH (:Lemma {form: 'banco'})-[:HAS_SENSE]->()-[:IN_SYNSET]->(own)
MATCH (other:Synset {offset: own.offset}) WHERE other.lexicon = 'wordnet' RETURN other.name ORDER BY other.name"""


def revision(*without):
    """An English wordnet in which the two banks have swapped keys and places."""
    banks = {"slope": KEY["lender"], "lender": KEY["slope"]}
    senses = [f'<Sense id="{id_}-1" synset="{id_}" dc:identifier="{key}"/>' for id_, key in banks.items()]
    parts = [entry("bank", "n", *(one for one in senses if not any(id_ in one for id_ in without)))]
    parts += [entry("goose", "n", "goose"), entry("light", "v", "ignite")]
    parts += [synset(id_) for id_ in ("slope", "lender", "goose", "ignite") if id_ not in without]
    return resource(lexicon("new", "en", *parts))


@pytest.fixture
def english(world):
    return load_english(world)


def load(world, content, *options):
    result = run("load", "wordnet", world.file("wordnet.txt", content), *options)
    assert result.code == 0, result.err
    return result.err


def test_a_wordnet_borrows_what_it_lacks_and_leaves_cleanly(english):
    before = snapshot(english.graph)
    assert "8 definitions, 9 supersenses, 8 relations" in load(english, GALICIAN, "--name", "gl")
    banks = "MATCH (:Lemma {form: 'banco'})-->(s:Sense)-->(y:Synset) RETURN s.key, y.name, y.definition, y.borrowed"
    assert english.cypher(f"{banks} ORDER BY s.rank") == [  # the file has the rarer one first
        (f"omw-gl-banco-{OFFSET['lender']}", "banco.n.01", "empresa que presta cartos", None),
        (f"omw-gl-banco-{OFFSET['slope']}", "banco.n.02", "sloping land beside a river", True),
    ]
    assert ("banco.n.01", OFFSET["lender"], ILI["lender"]) in english.cypher(SYNSETS, name="gl")
    assert set(english.cypher(LINKS, name="gl")) == {
        *((name, "HYPERNYM", "entidade.n.01") for name in ("animal.n.01", "banco.n.01", "banco.n.02")),
        *((name, "HYPERNYM", "animal.n.01") for name in ("salmón.n.01", "troita.n.01")),
        ("terra.n.01", "INSTANCE_OF", "entidade.n.01"),
        ("grande.a.01", "SIMILAR_TO", "enorme.a.01"),
        ("enorme.a.01", "SIMILAR_TO", "grande.a.01"),
    }
    assert english.cypher(IN_ENGLISH) == [("bank.n.01",), ("bank.n.02",)]
    assert english.cypher("MATCH (s {lexicon: 'gl'})-[e:HAS_EXAMPLE]->() RETURN s.rank, e.spans") == [(1, [2, 7])]
    density = json.loads(ok("density", "salmón", "troita", "--lexicon", "gl", "--format", "json"))
    assert [(one["offset"], one["area"]) for one in density["generalizations"]] == [(OFFSET["animal"], 3)]
    loaded = snapshot(english.graph)
    load(english, GALICIAN, "--name", "gl")
    assert snapshot(english.graph) == loaded
    ok("unload", "gl")
    assert snapshot(english.graph) == before


def test_a_wordnet_may_come_before_english_and_a_reload_keeps_its_names(world):
    real = GALICIAN.replace(OFFSET["slope"], "09213565-n")
    assert "WordNet 3.0 is not loaded, so omw-gl borrowed no" in load(world, real)
    assert ("banco.n.01", "09213565-n", "i85041") in world.cypher(SYNSETS, name="omw-gl")
    load(world, resource(lexicon("a", "it", entry("cosa", "n", "x"), '<Synset id="x" ili="i35545"/>')))
    assert world.cypher(SYNSETS, name="a") == [("cosa.n.01", "00001740-n", "i35545")]
    load_english(world)
    load(world, real)
    first = "MATCH (:Lemma {form: 'banco'})-->({rank: 1})-->(y:Synset) RETURN y.name, y.offset"
    assert world.cypher(first) == [("banco.n.02", OFFSET["lender"])]


def test_an_awkward_file_keeps_all_its_senses_and_synsets(english):
    entries = [entry("Terra", "n", "earth"), entry("terra", "n", "earth", "nowhere"), entry("e", "c", "and")]
    synsets = [synset("earth", hypernym="a"), synset("a", hypernym="b"), synset("b", hypernym="earth", hyponym="gone")]
    said = load(english, resource(lexicon("odd", "gl", *entries, *synsets, synset("and", pos="c"))))
    assert "3 senses, 4 synsets" in said and "senses whose synset is missing: 1, such as 'terra-nowhere'" in said
    assert "synsets that are missing: 1, such as 'gone'" in said and "close a cycle: 1, such as 'b'" in said
    assert [row[0] for row in english.cypher(SYNSETS, name="odd")] == ["a", "b", "e.x.01", "terra.n.02"]
    assert english.cypher("MATCH (s:Sense {lexicon: 'odd'}) RETURN count(*)") == [(3,)]


BASE = lexicon(
    "base", "gl", entry("peixe", "n", "fish"), entry("ave", "n", "bird"), synset("fish"), synset("bird"), synset("top")
)
MORE = lexicon(
    "more",
    "gl",
    '<ExternalLexicalEntry id="peixe-n"><Sense id="peixe-2" synset="trout"/><ExternalSense id="peixe-fish">'
    '<SenseRelation relType="antonym" target="ave-bird"/><Example>Un peixe.</Example></ExternalSense>'
    "</ExternalLexicalEntry>",
    entry("paxaro", "n", "bird"),
    '<ExternalSynset id="bird"><SynsetRelation relType="hypernym" target="top"/></ExternalSynset>',
    synset("trout"),
    extends="base",
)


def test_an_extension_adds_to_its_base_and_takes_it_all_back(english):
    lone = run("load", "wordnet", english.file("more.xml", resource(MORE)))
    assert lone.code and "more extends base:1, which is not loaded" in lone.err
    load(english, resource(MORE, BASE), "--name", "base")
    before = snapshot(english.graph)
    for _ in range(2):
        assert "2 senses, 1 synset, 1 document, 1 sentence, 2 words, 1 example" in load(english, resource(MORE))
    links = {("peixe.n.02", "HYPERNYM", "peixe.n.01"), ("ave.n.01", "HYPERNYM", "top")}
    assert set(english.cypher(LINKS, name="base")) == links
    assert english.cypher("MATCH (y:Synset {name: 'top'}) RETURN y.area") == [(2,)]
    assert english.cypher("MATCH (a)-[:ANTONYM]->(b) RETURN a.key, b.key") == [("peixe-fish", "ave-bird")]
    smaller = resource(lexicon("base", "gl", entry("peixe", "n", "fish"), synset("fish")))
    assert "more's sense paxaro-bird" in run("load", "wordnet", english.file("smaller.xml", smaller)).err
    ok("unload", "more")
    assert snapshot(english.graph) == before


def test_the_lexicons_of_a_file_get_names(world):
    other = lexicon("other", "ru", entry("рыба", "n", "x"), synset("x"))
    load(world, resource(MORE, BASE, other), "--name", "mine")
    lexicons = {name: source.lexicon for name, source in all_sources(world.graph).items()}
    assert lexicons == {"mine": "mine", "mine-more": "mine", "mine-other": "mine-other"}
    for name, cause in (("mine", "is loaded as gl"), ("wordnet", "reserved")):
        assert cause in run("load", "wordnet", world.file("other.xml", resource(other)), "--name", name).err


def test_another_release_is_aligned_by_its_keys(english):
    folder = write_wordnet(english.folder / "later")
    for file in folder.iterdir():
        file.write_text(file.read_text().replace("000000", "100000"))
    ok("load", "wordnet", folder, "--name", "later")
    assert english.cypher(SYNSETS, name="later") == english.cypher(SYNSETS, name="wordnet")


def test_an_english_wordnet_gets_semcor_which_comes_and_goes_with_it(english):
    before = snapshot(english.graph)
    load(english, revision())
    examples = "MATCH (s:Sense)-[:HAS_EXAMPLE {corpus: 'new-semcor'}]->() RETURN s.key, count(*)"
    assert dict(english.cypher(examples)) == {KEY["slope"]: 3, KEY["lender"]: 1, "light-ignite": 1}
    assert english.cypher("MATCH (s {key: 'goose-goose'}) RETURN s.irregular, s.count") == [(["geese"], 3)]
    assert english.cypher("MATCH (s:Seed {source: 'new'}) RETURN s.text") == [("obj",)]
    assert not all_sources(english.graph)["new-semcor"].by_user
    table = english.file("uses.csv", "sense,sentence\ngoose-goose,Two geese flew.\n")
    assert "holds SemCor's examples" in run("load", "examples", table, "--name", "new-semcor", "--append").err
    load(english, revision("slope"))
    assert dict(english.cypher(examples)) == {KEY["slope"]: 3, "light-ignite": 1}
    ok("unload", "new")
    assert snapshot(english.graph) == before


def test_an_english_wordnet_tags_and_is_scored_by_wordnets_keys(english):
    load(english, revision())
    added = entry("Gander", "n", "goose"), entry("gander", "n", "goose"), '<ExternalSynset id="goose"/>'
    load(english, resource(lexicon("more", "en", *added, extends="new")))
    senses = english.file("senses.csv", "lemma,pos,sense,definition,hypernym\nkite,n,kite.1,a bird,goose.n.01\n")
    ok("load", "inventory", senses, "--name", "kites", "--extends", "new")
    uses = english.file("uses.csv", "sense,sentence\ngoose-goose,Two geese flew.\n")
    ok("load", "examples", uses, "--name", "uses", "--lexicon", "new")
    ok("train")
    words = {
        word["lemma"]: word for word in tagged("The bank lends money for a gander and a kite.", "--lexicon", "new")
    }
    assert (words["bank"]["offset"], words["bank"]["ili"]) == (OFFSET["lender"], ILI["lender"])
    assert (words["gander"]["offset"], words["kite"]["sense"]) == (OFFSET["goose"], "kite.1")
    [twins] = tagged("A gander.", "--lexicon", "new", "--top", 3)
    assert {one["sense"] for one in twins.get("alternatives") or [twins]} == {"gander-goose"}
    assert not any(word["sense"] for word in tagged("A gander.", "--lexicon", "new", "--without", "more"))
    gold = english.file("gold.conllu", f"1\tgeese\tgoose\tNOUN\t_\t_\t0\troot\t_\tSense={KEY['goose']}\n")
    scores = json.loads(ok("evaluate", gold, "--lexicon", "new", "--method", "first", "--format", "json"))
    assert scores[0]["f1"] == 100


def test_setup_adds_a_language_once_and_leaves_english_alone(english, monkeypatch):
    trained = []
    monkeypatch.setattr(omw, "corpus_path", lambda name: english.folder)
    monkeypatch.setattr(
        "graphwsd.model.building.setup.train", lambda *_: trained.append(set(all_sources(english.graph)))
    )
    english.file(omw.languages()["gl"].file, GALICIAN)
    ok("unload", "semcor")
    first = run("setup", "--language", "glg_ES")
    assert first.code == 0 and "Its licence is CC BY 3.0" in first.err and "without a parse" in first.err
    revision = english.graph.revision()
    ok("setup", "--language", "gl")
    assert english.graph.revision() == revision and trained == [{"wordnet", "gl"}] * 2
    ok("load", "corpus", english.file("a.txt", "A bank."), "--name", "de")
    assert "a load of yours has that name" in run("setup", "--language", "de").err
    unknown = run("setup", "--language", "xx")
    assert unknown.code and "de (German)" in unknown.err


@pytest.mark.slow
@pytest.mark.parametrize("change", [("load", "wordnet", "smaller.xml"), ("unload", "new")], ids=["reload", "unload"])
def test_a_refusal_at_any_batch_leaves_a_wordnet_and_its_semcor_as_they_were(english, monkeypatch, change):
    load(english, revision())
    monkeypatch.chdir(english.file("smaller.xml", revision("slope")).parent)
    before = snapshot(english.graph)
    for step in count():
        with refusing(f"at.step = {step}"):
            result = run(*change)
        if result.code == 0:
            break
        assert "so nothing was changed" in result.err and snapshot(english.graph) == before, result.err
    assert step > 5
