import json
import math
import random
from fractions import Fraction

import pytest
from tiny_wordnet import KEY
from world import ok, run, senses, tagged

from graphwsd.graph.sources import Source
from graphwsd.lexicon.cover import Coverage, conceptual_density, greedy_cover, height, lexical_probabilities
from graphwsd.loaders.loading import loading
from graphwsd.loaders.senses import LexiconRows, Link, Sense, Synset, write_lexicon


def test_the_papers_binary_tree():
    assert conceptual_density(1, 2.0, 7) == 1 / 7
    assert conceptual_density(3, 2.0, 7) == 3 / 7


@pytest.mark.parametrize("branching", [2, 3, 5, 10])
def test_height_is_exact_at_powers(branching):
    for power in range(1, 7):
        assert height(branching**power, float(branching)) == power
        assert height(branching**power - 1, float(branching)) == power - 1


def test_a_chain_may_be_denser_than_one():
    assert conceptual_density(3, 1.0, 2) == 2


@pytest.fixture(scope="module")
def trained(module_world):
    module_world.load_defaults()
    birds = "The tall crane has nested here. A heron nested there. The goose nested late. Every bird nested. "
    ok("load", "corpus", module_world.file("marsh.txt", birds), "--name", "marsh")
    sites = "The crane rusted. The bus rusted. The computer rusted. Every machine rusted."
    ok("load", "corpus", module_world.file("site.txt", sites), "--name", "site")
    ok("train")
    return module_world


def brute_force(parents, members, words):
    """The cover by the paper's definitions, with exact fractions."""
    children = {node: [child for child in parents if node in parents[child]] for node in parents}

    def below(node):
        return {node}.union(*map(below, children[node]))

    ranked = []
    for node in parents:
        subtree = below(node)
        inner = [len(children[n]) for n in subtree if children[n]]
        mu = Fraction(sum(inner), len(inner)) if inner else Fraction(1)
        covers = sorted(word for word in words if subtree & members[word])
        if len(covers) > 1:
            depth = len(covers) if mu == 1 else max(h for h in range(200) if mu**h <= len(covers))
            ranked.append((sum(mu**i for i in range(depth + 1)) / len(subtree), node, covers, subtree))
    left, chosen = set(words), []
    for density, node, covers, subtree in sorted(ranked, key=lambda row: (-row[0], row[1])):
        if left & set(covers):
            left -= set(covers)
            chosen.append((node, density, covers, subtree))
    return chosen


def test_coverage_and_cover_equal_brute_force(trained):
    rng, parents, members, classes = random.Random(7), {}, {}, []
    for tree in range(25):
        nodes = [f"t{tree}.{n:02}" for n in range(rng.randint(4, 22))]
        for at, node in enumerate(nodes):
            parents[node] = set(rng.sample(nodes[:at], min(at, rng.choice([0, 1, 1, 1, 1, 2, 3]))))
        words = [f"w{tree}x{n}" for n in range(9)]
        members |= {word: set(rng.sample(nodes, rng.randint(1, 3))) for word in words}
        classes += [(nodes, rng.sample(words, rng.randint(2, 9))) for _ in range(3)]
    rows = LexiconRows(
        synsets=[Synset(node, node, "n", [node], "", "", []) for node in parents],
        senses=[Sense(f"{w}@{node}", w, "n", node, w, 1, 0, []) for w, own in members.items() for node in own],
        synset_links=[Link(rng.choice(["HYPERNYM", "INSTANCE_OF"]), n, p) for n in parents for p in sorted(parents[n])],
    )
    with loading(trained.graph, Source("random", "inventory", "xx", "random")) as load:
        write_lexicon(trained.graph, load.change, load.source, rows, replaces=False)

    sizes = set()
    for nodes, words in classes:
        coverage = Coverage.of_rows(
            trained.graph.read("density/coverage", words=words, language="xx", lexicon="random")
        )
        cover = greedy_cover(words, coverage)
        expected = brute_force({node: parents[node] for node in nodes}, members, words)
        assert [(coverage.nodes[g.synset].name, g.density, g.covers) for g in cover] == [
            (node, pytest.approx(float(density)), covers) for node, density, covers, _ in expected
        ]
        scores = {f"{words[0]}@{n}": sum(d for _, d, _, below in expected if n in below) for n in members[words[0]]}
        shares = {key: float(score / sum(scores.values())) for key, score in scores.items() if score}
        assert lexical_probabilities(words[0], cover, coverage) == pytest.approx(shares)
        sizes.add(len(cover))
    assert {0, 1, 2, 3} <= sizes


def test_a_diamond_and_a_cycle_count_once(trained):
    areas = dict(trained.cypher("MATCH (s:Synset {source: 'wordnet'}) RETURN s.name, s.area"))
    nouns = trained.cypher("MATCH (s:Synset {source: 'wordnet', pos: 'n'}) RETURN count(s)")[0][0]
    assert areas["entity.n.01"] == nouns - 1  # all but the isolated one
    assert areas["restrain.v.01"] == areas["inhibit.v.01"] == 2


def test_the_density_command(trained):
    found = json.loads(ok("density", "bass", "Trout", "salmon", "--format", "json"))
    assert [(g["synset"], g["covers"]) for g in found["generalizations"]] == [
        ("fish.n.01", ["bass", "salmon", "trout"])
    ]
    assert math.isclose(found["generalizations"][0]["density"], (1 + 3) / 4)
    assert found["words"]["bass"] == {KEY["seabass"]: 1.0}
    assert "no noun 'quickly'" in run("density", "bass", "quickly").err


def test_training_stores_generalizations(trained):
    query = """MATCH (:Slot {name: 'subject of nest'})-[g:GENERALIZES_TO {corpus: 'marsh'}]->(synset)
               RETURN synset.name, g.covers"""
    assert trained.cypher(query) == [("bird.n.01", ["bird", "crane", "goose", "heron"])]


@pytest.mark.parametrize(("domain", "label"), [("marsh", "wader"), ("site", "hoist")])
def test_a_domain_gives_its_own_sense(trained, domain, label):
    assert senses("We saw the crane.", "--method", "density", "--domain", domain)["crane"] == KEY[label]


def test_evidence_names_the_generalization_and_its_nouns(trained):
    words = tagged("The crane nested.", "--method", "density", "--domain", "marsh", "--explain", "--top", "2")
    assert "bird.n.01" in words[0]["evidence"][0]["because"]
    assert "heron" in words[0]["evidence"][0]["because"]
    assert [one["sense"] for one in words[0]["alternatives"]] == [KEY["wader"], KEY["hoist"]]
    assert words[1]["sense"] is None


def test_the_users_categories_are_mapped_by_density(trained):
    table = trained.file("kinds.csv", 'category,nouns\nwildlife,"herons, trout"\nhardware,bus computer\n')
    text = "The goose saw a crane and a plan."
    found = {
        w["lemma"]: w.get("category")
        for w in tagged(text, "--categories", table, "--domain", "site", "--method", "density")
    }
    assert (found["goose"], found["crane"], found["plan"]) == ("wildlife", "hardware", None)
    assert (
        "'zorb'" in run("tag", "--text", text, "--categories", trained.file("bad.csv", "category,nouns\na,zorb\n")).err
    )


def test_broad_categories(trained):
    found = {
        w["lemma"]: w.get("category") for w in tagged("The baker saw a heron with a plan.", "--categories", "broad")
    }
    assert (found["baker"], found["heron"], found["plan"]) == ("human", "animal", "abstraction")
