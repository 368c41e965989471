"""What changes the default's tags, and what must not."""

import csv
import io
import json

import pytest
from tiny_wordnet import KEY
from world import ok, senses, tagged

from graphwsd.encoder.encoder import Encoder

TEXT = "The bank lent cash to the coach. A crane stood on the bank of the river. She lit a pipe."
OCCURRENCES = "MATCH (s)-[t:TAGGED_IN]->(x) RETURN s.key, x.number, t.confidence, elementId(t)"


@pytest.fixture(scope="module")
def trained(module_world):
    module_world.load_defaults()
    ok("train")
    return module_world


@pytest.fixture(autouse=True)
def back_to_the_defaults(trained):
    before = ok("tag", "--text", TEXT, "--format", "jsonl", "--explain")
    yield before
    sources = json.loads(ok("status", "--format", "json"))["sources"]
    for source in sorted(sources, key=lambda source: source["kind"] == "inventory"):
        if source["name"] not in ("wordnet", "semcor"):
            ok("unload", source["name"])
    ok("train")
    assert ok("tag", "--text", TEXT, "--format", "jsonl", "--explain") == before


def tags(world, *lemmas):
    return sorted(row[:3] for row in world.cypher(OCCURRENCES) if row[0].startswith(lemmas))


def confidence(text, key, *options):
    words = tagged(text, "--top", "9", *options)
    return next(one["confidence"] for word in words for one in word.get("alternatives", []) if one["sense"] == key)


def test_a_corpus_changes_tags_only_under_domain(trained, back_to_the_defaults):
    site = "The crane lifted heavy steel loads. Workers repaired the crane's motor. " * 10
    ok("load", "corpus", trained.file("site.txt", site), "--name", "site")
    ok("train")
    assert ok("tag", "--text", TEXT, "--format", "jsonl", "--explain") == back_to_the_defaults
    before, after = (confidence("We saw a crane.", KEY["hoist"], *domain) for domain in ((), ("--domain", "site")))
    assert after / (1 - after) > 1.4 * before / (1 - before)
    assert senses("The bank lends money.", "--domain", "site") == senses("The bank lends money.")


def test_new_examples_retag_only_their_lemmas(trained):
    ok("load", "corpus", trained.file("mixed.txt", TEXT), "--name", "mixed")
    ok("train")
    before = trained.cypher(OCCURRENCES)
    assert sorted(row[0] for row in before) == sorted(w["sense"] for w in tagged(TEXT) if w["sense"])
    ok(
        "load",
        "examples",
        trained.file("e.csv", f"sense,sentence\n{KEY['bus']},The bank lent cash to the coach.\n"),
        "--name",
        "e",
    )
    ok("train")
    after = trained.cypher(OCCURRENCES)
    assert [row[:3] for row in set(after) - set(before)] == [(KEY["bus"], 0, 1.0)]
    assert len(after) == len(before)
    assert trained.cypher(
        "MATCH (:Sense {key: $key})-[f:FOUND_IN]->({name: 'mixed'}) RETURN f.count", key=KEY["bus"]
    ) == [(1,)]


@pytest.mark.parametrize("part", [1, 3, 25_000])
def test_retagging_needs_no_encoder_and_equals_tagging_afresh(trained, monkeypatch, part):
    monkeypatch.setattr("graphwsd.model.building.retagging.PART", part)
    texts = [trained.file(f"{n}.txt", f"{TEXT} A crane{' slowly' * n} lifted the coach.") for n in range(3)]
    ok("load", "corpus", *texts, "--name", "mixed")
    ok("train")
    ok("train")
    table = trained.file("e.csv", f"sense,sentence\n{KEY['bus']},A coach left.\n{KEY['hoist']},A crane fell.\n")
    ok("load", "examples", table, "--name", "e")
    before = tags(trained, "coach", "crane")
    encoded, encode = [], Encoder.words
    with monkeypatch.context() as patch:
        patch.setattr(Encoder, "words", lambda self, words, *rest: encoded.append(words) or encode(self, words, *rest))
        ok("train")
    assert sorted(map(" ".join, encoded)) == ["A coach left .", "A crane fell ."]
    retagged = tags(trained, "coach", "crane")
    ok("unload", "mixed")
    ok("train")
    assert not list(trained.home.glob("model/contexts-*"))
    ok("load", "corpus", *texts, "--name", "mixed")
    ok("train")
    assert before != retagged == tags(trained, "coach", "crane")


def test_retagging_works_without_the_kept_vectors(trained):
    ok("load", "corpus", trained.file("mixed.txt", TEXT), "--name", "mixed")
    ok("train")
    before = tags(trained, "bank")
    [file] = trained.home.glob("model/contexts-*")
    file.write_bytes(b"damaged")
    ok("load", "examples", trained.file("e.csv", f"sense,sentence\n{KEY['lender']},A bank lends.\n"), "--name", "e")
    ok("train")
    after = tags(trained, "bank")
    assert after != before and len(after) == len(before)


def test_corrections_in_a_spreadsheet_hold(trained):
    rows = list(csv.DictReader(io.StringIO(ok("tag", "--text", TEXT, "--format", "csv"))))
    other = {KEY["lender"]: KEY["slope"], KEY["slope"]: KEY["lender"]}
    corrected = [other[row["sense"]] for row in rows if row["lemma"] == "bank"]
    with (trained.folder / "fixed.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"correct_sense": other.get(row["sense"], "")} for row in rows)
    ok("load", "examples", trained.folder / "fixed.csv", "--name", "fixed")
    ok("train")
    assert trained.cypher("MATCH ()-[e:HAS_EXAMPLE {corpus: 'fixed'}]->() RETURN count(e)") == [(2,)]
    for text in (TEXT, TEXT.upper().replace(" ", "\n")):
        assert [word["sense"] for word in tagged(text) if word["lemma"] == "bank"] == corrected


def test_a_few_examples_shift_new_sentences(trained):
    new = "Our coach was late again."
    before = confidence(new, KEY["bus"])
    uses = ["The coach was late this morning.", "Their coach arrived late.", "My coach is always late."]
    ok(
        "load",
        "examples",
        trained.file("e.csv", "sense,sentence\n" + "".join(f"{KEY['bus']},{s}\n" for s in uses)),
        "--name",
        "e",
    )
    ok("train")
    assert confidence(new, KEY["bus"]) > max(0.5, before + 0.1)


def test_added_senses_and_words_compete(trained):
    additions = """lemma,pos,sense,definition,hypernym
cloud,noun,cloud.computing,remote servers that store data and run software over the internet,computer.n.01
smart watch,noun,smartwatch.1,a watch that runs programs,
"""
    ok("load", "inventory", trained.file("new.csv", additions), "--name", "tech", "--extends", "wordnet")
    ok("train")
    [cloud] = (word for word in tagged("We store our data and software in the cloud.") if word["lemma"] == "cloud")
    assert (cloud["sense"], cloud["category"]) == ("cloud.computing", "noun.artifact")
    assert senses("A dark cloud brought rain and thunder.")["cloud"] == KEY["cloud"]
    assert senses("She wore two smart watches.")["smart_watch"] == "smartwatch.1"
    assert trained.cypher("MATCH (s:Synset {name: 'computer.n.01'}) RETURN s.area") == [(2,)]


def test_the_order_of_loading_does_not_matter(trained):
    loads = [
        ("examples", trained.file("a.csv", f"sense,sentence\n{KEY['bus']},The coach broke down.\n"), "--name", "a"),
        ("examples", trained.file("b.csv", f"sense,relation,noun\n{KEY['brighten']},object,hall\n"), "--name", "b"),
        ("corpus", trained.file("c.txt", TEXT), "--name", "c"),
    ]
    outputs = []
    for order in (loads, loads[::-1]):
        for arguments in order:
            ok("load", *arguments)
        ok("train")
        outputs.append(ok("tag", "--text", TEXT, "--format", "jsonl", "--domain", "c", "--explain"))
        for name in "abc":
            ok("unload", name)
    assert outputs[0] == outputs[1]
