"""From WordNet 3.0's own files to tagged text. The quick run loads the part of it that these words need."""

import json
from collections import defaultdict

import pytest
from world import ok, senses

from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.models import english_parser_path
from graphwsd.loaders.senses import LexiconRows
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet

# Each class, the synsets that cover it (offset, area, mu, density), and the first word's one sense.
REFERENCE = [
    ("beer wine water tea coffee milk", [("14940386-n", 387, 4.805, 0.0150)], "beer%1:13:00::"),
    ("bass trout salmon pike", [("02534559-n", 18, 2.833, 0.0556), ("07776545-n", 19, 3.6, 0.0526)], "bass%1:13:01::"),
    ("crane heron stork", [("02000954-n", 126, 4.032, 0.0079)], "crane%1:05:00::"),
]


def excerpt(rows):
    """Every sense of the reference's nouns with all that is above it, and the whole of the chosen subtrees."""
    up, down = defaultdict(list), defaultdict(list)
    for kind, below, above in rows.synset_links:
        if kind in ("HYPERNYM", "INSTANCE_OF"):
            up[below].append(above)
            down[above].append(below)

    def reach(synset, links):
        return {synset}.union(*(reach(other, links) for other in links[synset]))

    words = {word for nouns, _, _ in REFERENCE for word in nouns.split()}
    kept = set().union(*(reach(s.synset, up) for s in rows.senses if s.lemma in words and s.pos == "n"))
    kept = kept.union(*(reach(chosen[0], down) for _, cover, _ in REFERENCE for chosen in cover))
    return LexiconRows(
        [synset for synset in rows.synsets if synset.id in kept],
        [sense for sense in rows.senses if sense.synset in kept],
        [link for link in rows.synset_links if link.start in kept and link.end in kept],
        irregular=rows.irregular,
    )


def test_from_the_files_to_a_tag(world):
    english_parser_path()
    rows = read_wordnet(corpus_path("wordnet"))
    assert (len(rows.synsets), len(rows.senses)) == (117_659, 206_941)
    load_wordnet(world.graph, excerpt(rows))
    measures = "MATCH (s:Synset {offset: $offset}) RETURN s.area, round(s.branching, 3)"
    for offset, area, branching, _ in (chosen for _, cover, _ in REFERENCE for chosen in cover):
        assert world.cypher(measures, offset=offset) == [(area, branching)]
    ok("train")
    assert senses("The cranes nested in the marsh and fed their chicks.")["crane"] == "crane%1:05:00::"
    assert senses("The cranes lifted steel girders onto the roof.")["crane"] == "crane%1:06:00::"


@pytest.mark.slow
@pytest.mark.parametrize(("nouns", "cover", "key"), REFERENCE)
def test_reference_values_through_cypher(in_full_home, nouns, cover, key):
    found = json.loads(ok("density", *nouns.split(), "--format", "json"))
    assert cover == [
        (one["offset"], one["area"], round(one["branching"], 3), round(one["density"], 4))
        for one in found["generalizations"]
    ]
    assert found["words"][nouns.split()[0]] == {key: 1.0}


@pytest.mark.slow
def test_the_whole_graph(in_full_home):
    query = (
        "RETURN COUNT { (:Synset {source: 'wordnet'}) } AS synsets, COUNT { (:Sense {source: 'wordnet'}) } AS senses"
    )
    assert json.loads(ok("cypher", query, "--format", "json")) == [{"synsets": 117_659, "senses": 206_941}]
