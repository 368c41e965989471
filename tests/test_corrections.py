"""A word's latest correction holds, and stored tags are those that a fresh graph would get."""

import csv
import io
import json
import random
from itertools import groupby

import pytest
from snapshots import snapshot
from tiny_wordnet import KEY
from world import fresh_world, ok, run, senses, tagged

from graphwsd.analysis.identity import overruled

ADDED = """lemma,pos,sense,definition
facade,n,facade.1,the front of a building
facade,n,facade.2,a false appearance
see,v,see.1,notice with the eyes
see,v,see.2,understand
saw,v,saw.1,cut with a toothed blade
glass,n,glass.1,a hard clear material
glass,n,glass.2,a cup for drinks
glasses,n,glasses.1,lenses worn before the eyes
bus,n,bus.2,wires that carry data in a computer
"""
CRANE = "The crane stood by the bank."
HOIST, WADER = KEY["hoist"], KEY["wader"]
TAGS = """MATCH (sense)-[tag:TAGGED_IN]->(sentence) WHERE sense.lexicon = $lexicon
          RETURN sentence.text, substring(sentence.text, tag.spans[0], tag.spans[1] - tag.spans[0]), sense.key"""


def prepared(world):
    world.load_defaults()
    ok("load", "inventory", world.file("added.csv", ADDED), "--name", "added", "--extends", "wordnet")
    return world


@pytest.fixture
def graph(world):
    return prepared(world)


def table(world, rows):
    text = io.StringIO()
    csv.writer(text).writerows([("sense", "sentence", "word")[: len(rows[0])], *rows])
    return world.file("rows.csv", text.getvalue())


def correct(world, name, *rows, append=False):
    result = run("load", "examples", table(world, rows), "--name", name, *["--append"] * append)
    assert result.code == 0, result.err
    return result.err


def export_and_reload(world, name):
    ok("load", "examples", world.file("exported.csv", ok("export", name)), "--name", name)


def crane():
    ok("train")
    return senses(CRANE)["crane"]


def stored(world, word):
    ok("train")
    return sorted(key for _, written, key in world.cypher(TAGS, lexicon="wordnet") if written == word)


@pytest.mark.parametrize(("earlier", "later"), [(HOIST, WADER), (WADER, HOIST)])
def test_the_later_row_holds_and_alone_counts(graph, earlier, later):
    correct(graph, "fixes", (earlier, CRANE), (later, CRANE))
    assert crane() == later
    lines = json.loads(ok("concordance", "crane", "--corpus", "fixes", "--format", "json"))
    assert [line["sense"] for line in lines] == [later]


def test_the_later_load_holds_says_so_and_can_be_taken_back(graph):
    correct(graph, "monday", (HOIST, CRANE))
    assert "overrule 1 of monday's" in correct(graph, "friday", (WADER, CRANE.upper()))
    assert crane() == WADER
    both = tagged("A crane rose.", "--top", 2)
    correct(graph, "monday", (HOIST, CRANE), append=True)
    assert crane() == HOIST
    assert "has them already" in run("load", "examples", graph.folder / "rows.csv", "--name", "monday", "--append").err
    ok("unload", "monday", "--last", 1)
    assert crane() == WADER
    ok("unload", "monday")
    ok("train")
    assert tagged("A crane rose.", "--top", 2) == both  # what was overruled had taught nothing


def test_repeating_an_append_takes_a_word_back_from_another_load(graph):
    for name, key in (("monday", HOIST), ("friday", WADER), ("monday", HOIST)):
        correct(graph, name, (key, CRANE), append=True)
    assert crane() == HOIST


def test_an_overruled_verb_gives_no_seeds(graph):
    def weights():
        ok("train")
        return tagged("He lit the pipe.", "--method", "analogy", "--top", 2)

    correct(graph, "friday", (KEY["brighten"], "She lit a pipe."))
    alone = weights()
    correct(graph, "monday", (KEY["ignite"], "She lit a pipe."))
    assert weights() != alone
    correct(graph, "friday", (KEY["brighten"], "She lit a pipe."))
    assert weights() == alone


@pytest.mark.parametrize(("earlier", "later"), [(HOIST, WADER), (WADER, HOIST)])
def test_an_export_keeps_the_later_correction(graph, earlier, later):
    correct(graph, "fixes", (later, CRANE.upper()), (earlier, CRANE))
    correct(graph, "fixes", (later, CRANE.upper()), append=True)
    export_and_reload(graph, "fixes")
    assert crane() == later


def test_a_word_with_two_senses_keeps_both_through_an_export(graph):
    line = f"1\tcranes\tcrane\tNOUN\t_\t_\t0\troot\t_\tSense={HOIST},{WADER}\n\n"
    ok("load", "examples", graph.file("two.conllu", line), "--name", "gold")
    export_and_reload(graph, "gold")
    assert graph.cypher("MATCH (s)-[:HAS_EXAMPLE {corpus: 'gold'}]->() RETURN s.key ORDER BY s.key") == [
        (WADER,),
        (HOIST,),
    ]


def test_an_accented_word_stays_tagged(graph):
    ok("load", "corpus", graph.file("c.txt", "They painted the façade."), "--name", "c")
    assert len(stored(graph, "façade")) == 1
    correct(graph, "fixes", ("facade.1", "They painted a facade."))
    assert stored(graph, "façade") == ["facade.1"]


def test_a_word_that_is_corrected_to_another_lemma_has_one_tag(graph):
    ok("load", "corpus", graph.file("c.txt", "We saw the logs."), "--name", "c")
    [before] = stored(graph, "saw")
    correct(graph, "fixes", ("saw.1", "We saw the logs."))
    assert (before[:3], stored(graph, "saw")) == ("see", ["saw.1"])
    ok("unload", "fixes")
    assert stored(graph, "saw") == [before]


def test_an_example_changes_how_a_word_is_read_elsewhere(graph):
    ok("load", "corpus", graph.file("c.txt", "He broke two glasses."), "--name", "c")
    for key, verb in [("glass.2", "filled"), ("glasses.1", "wore")] * 2:
        correct(graph, "fixes", *((key, f"{who} {verb} glasses.") for who in ("I", "We", "You", "She", "They")))
        assert stored(graph, "glasses")[0].partition(".")[0] == key.partition(".")[0]


def test_a_lexicon_of_ones_own_is_tagged_as_if_all_was_loaded_first(graph):
    senses = "lemma,pos,sense,definition\nmouse,n,m.1,a rodent\nmouse,n,m.2,a pointer\n"
    senses += "key,n,k.1,a button\nkey,n,k.2,a tool\n"
    ok("load", "inventory", graph.file("own.csv", senses), "--name", "own", "--language", "en")
    ok("load", "corpus", graph.file("c.txt", "A cat chased the mouse. The key opened the cat flap."), "--name", "c")
    tags = "MATCH (s {lexicon: 'own'})-[t:TAGGED_IN]->() RETURN s.key, t.confidence ORDER BY s.key"
    for name, rows in {
        "a": [("m.1", "A cat chased one mouse home."), ("m.2", "Click the mouse.")],
        "b": [("k.2", f"A cat chased key {number}.") for number in range(9)],
    }.items():
        ok("load", "examples", table(graph, rows), "--name", name, "--lexicon", "own")
        ok("train")
    stepwise = graph.cypher(tags)
    ok("load", "corpus", graph.folder / "c.txt", "--name", "c")
    ok("train")
    assert graph.cypher(tags) == stepwise


def test_only_a_later_annotation_of_the_same_place_overrules():
    chance = random.Random(0)
    for _ in range(200):
        given = [(chance.randrange(5), chance.sample(range(6), chance.randint(1, 2))) for _ in range(6)]
        wanted = [any(later > order and set(own) & set(other) for later, other in given) for order, own in given]
        assert overruled(given) == wanted


# Each sentence, and for some of its words the senses that a correction may give.
WORDS = {
    CRANE: {"crane": [HOIST, WADER], "bank": [KEY["lender"], KEY["slope"]]},
    "We saw the logs, and the crane saw a façade.": {"façade": ["facade.1", "facade.2"], "crane": [HOIST, WADER]},
    "They saw the beams for the hall.": {"saw": ["saw.1", "see.1", "see.2"]},
    "The baker fed his hot dog.": {"hot dog": [KEY["hotdog"]], "dog": [KEY["dog"]]},
    "She gave the plan up.": {"gave": [KEY["give"]], "gave up": [KEY["abandon"]]},
    "The coach lost his glasses.": {"glasses": ["glasses.1", "glass.2"], "coach": [KEY["bus"], KEY["trainer"]]},
    "He lit the pipe in a room.": {"lit": [KEY["ignite"], KEY["brighten"]]},
    "The bank kept the cash and the heron left the bank of the river.": {"heron": [KEY["heron"]]},
}
OTHERS = [
    "A bus took the coach to the bank.",
    "I ate a hot dog and broke two glasses.",
    "They light the hall and see a facade.",
    "The crane lifted a beam while a crane flew by.",
]
CHOICES = [(key, text, word) for text, words in WORDS.items() for word, keys in words.items() for key in keys]


def some_rows(chance):
    rows = chance.choices(CHOICES, k=chance.randint(1, 4))
    return [(key, chance.choice([text, text, text.replace(".", "!")]), word) for key, text, word in rows]


def overlap(one, other):
    return one[1][:-1] == other[1][:-1] and not set(one[2].split()).isdisjoint(other[2].split())


def outcome(world, corpora):
    """The stored tags and counts, and what `tag` says."""
    ok("train")
    query = """MATCH (a)-[link:TAGGED_IN|NO_SENSE_IN|WEIGHED_IN|FOUND_IN]->(b)
               WHERE coalesce(b.corpus, b.name) IN $corpora
               RETURN type(link), a.key, a.form, b.corpus, b.number, b.name, properties(link)"""
    rows = sorted(json.dumps(row, sort_keys=True) for row in world.cypher(query, corpora=list(corpora)))
    return rows, tagged(" ".join([*WORDS, *OTHERS]), "--top", 3)


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 0)) for seed in range(8)])
def test_any_history_gives_the_tags_of_a_fresh_graph(neo4j_address, tmp_path, seed):
    chance = random.Random(seed)
    corpora, history = {}, []  # each corpus's text; each annotation in order, with the name of its load

    def load_corpus(world, name):
        ok("load", "corpus", world.file(f"{name}.jsonl", corpora[name]), "--name", name)

    with fresh_world(neo4j_address, tmp_path / "used") as world:
        prepared(world)
        for action in [
            "corpus",
            *chance.choices(["corpus", "load", "export", "unload", "undo", *["append"] * 4], k=24),
        ]:
            name = chance.choice(["monday", "friday", "sunday"])
            own, rest = ([one for one in history if (one[0] == name) == wanted] for wanted in (True, False))
            if action == "corpus" and len(corpora) < 2:
                texts = (" ".join(chance.sample([*WORDS, *OTHERS], 8)) for _ in range(3))
                corpora[f"text{len(corpora)}"] = "".join(json.dumps({"text": text}) + "\n" for text in texts)
                load_corpus(world, max(corpora))
            elif action in ("load", "append"):
                rows = some_rows(chance)
                correct(world, name, *rows, append=action == "append")
                history = (history if action == "append" else rest) + [(name, row) for row in rows]
            elif action == "export" and own:
                export_and_reload(world, name)
                same = [
                    [b for _, b in own[at + 1 :] if b[1] == a[1] and overlap(a, b)] for at, (_, a) in enumerate(own)
                ]
                history = rest + [one for one, later in zip(own, same, strict=True) if not later]
            elif action == "unload" and own:
                ok("unload", name)
                history = rest
            elif action == "undo" and own:
                ok("unload", name, "--last", 1)
                history.pop(max(at for at, one in enumerate(history) if one[0] == name))
            if chance.random() < 0.6:
                ok("train")
        found = outcome(world, corpora)
        for at, (_, row) in enumerate(history):
            if not any(overlap(row, later) for _, later in history[at + 1 :]):
                assert (row[2], row[0]) in [(word["text"], word["sense"]) for word in tagged(row[1])]
    with fresh_world(neo4j_address, tmp_path / "fresh") as world:
        prepared(world)
        for name in corpora:
            load_corpus(world, name)
        for number, (name, rows) in enumerate(groupby(history, lambda one: one[0])):
            correct(world, f"{name} {number}", *(row for _, row in rows))
        assert outcome(world, corpora) == found


@pytest.mark.parametrize("seed", range(2))
def test_appending_and_taking_back_give_the_graph_of_one_load(graph, seed):
    def content():
        """An append whose sentences the load had already leaves an empty document, which any take-back removes."""
        found = snapshot(graph.graph, without=("digest", "added", "documents"))
        return {text: times for text, times in found.items() if not ("Document" in text and '"words": 0' in text)}

    chance = random.Random(seed)
    parts = [some_rows(chance) for _ in range(6)]
    states = []
    for rows in parts:
        correct(graph, "fixes", *rows, append=True)
        states.append(content())
    files = [table(graph, rows).rename(graph.folder / f"{n}.csv") for n, rows in enumerate(parts)]
    ok("load", "examples", *files, "--name", "other")
    derived = """MATCH (a)-[link:FILLS|OCCURS_IN|HAS_SEED|FOUND_IN]->(b)
                 WHERE coalesce(link.corpus, b.source, b.name) = $name
                 RETURN [a.key, a.form, b.id, b.kind, b.text, b.count, link.count, link.logDice, link.documents] AS row
                 ORDER BY row"""
    assert graph.cypher(derived, name="fixes") == graph.cypher(derived, name="other") != []
    ok("unload", "other")
    sizes = "MATCH (s:Source {name: 'fixes'}) RETURN s.sentences, s.words, s.examples, s.seeds"
    for at in reversed(range(1, len(parts))):
        ok("unload", "fixes", "--last", len(parts[at]))
        assert content() == states[at - 1]
    ok("unload", "fixes", "--last", len(parts[0]))
    assert graph.cypher(sizes) == [(0, 0, 0, 0)]
    assert "has 0 annotations" in run("unload", "fixes", "--last", 1).err


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("He lit the pipe.", f"{KEY['swallow']},They drink a pipe and a room.,"),
        (TWICE := "The bank kept the cash and the heron left the bank.", f"{KEY['slope']},{TWICE},chars 4-8"),
        ("I ate a hot dog.", f"{KEY['dog']},A hot dog barked.,"),
        ("The bus was late.", f"{KEY['bus']},A coach left.,"),
    ],
    ids=["a new pattern", "a noun's other use", "a multiword passed over", "a synonym"],
)
def test_an_example_reaches_no_stored_tag_unseen(graph, text, row):
    load = ("load", "corpus", graph.file("c.txt", text), "--name", "c")
    ok(*load)
    ok("train")
    ok("load", "examples", graph.file("e.csv", f"sense,sentence,place\n{row}\n"), "--name", "e")
    retagged = outcome(graph, ["c"])
    ok("unload", "c")
    ok("train")  # which drops the kept vectors
    ok(*load)
    assert outcome(graph, ["c"]) == retagged
