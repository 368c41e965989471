"""Senses as other tools name them, and the corpus formats from end to end, on the tiny wordnet."""

import csv
import json

import pytest
from corpus_samples import SENTENCES, TEXT
from test_tei import EDITION
from tiny_wordnet import KEY, SYNSETS
from world import ok, run

from graphwsd import Tagger
from graphwsd.errors import InputError
from graphwsd.lexicon.sense_names import LISTED, Entry, SenseName, listing, parse_name

LABELS = [line.split()[0] for line in SYNSETS.strip().splitlines()]
BUS, ENORMOUS = LABELS.index("bus") + 1, LABELS.index("enormous") + 1
COACH = [f"wn:{BUS:08}n", f"wn:{BUS}n", f"{BUS:08}-n", f"n{BUS:08}", "bus.n.01", "coach.n.02", "bus.n.01.coach"]
NAMES = [("coaches", name, KEY["bus"]) for name in [*COACH, "Synset('bus.n.01')", KEY["bus"].upper()]] + [
    ("enormous", name, KEY["enormous"])
    for name in (
        *(f"wn:{ENORMOUS}s", f"{ENORMOUS:08}-a", "enormous.s.01", "enormous.a.01"),
        *("enormous%5:00:00:large(a):00", "enormous(ip)%3:00:00:large(p):00"),
    )
]
SENTENCE = "We boarded the enormous coaches."


@pytest.fixture(scope="module")
def world(module_world):
    module_world.load_defaults()
    ok("train")
    return module_world


def sample(answers):
    """A lexical sample of SENTENCE, from pairs of a word and its sense."""
    return "".join(
        f'<lexelt item="{word}"><instance id="i{number}"><answer senseid="{name}"/><context>'
        f"{SENTENCE.replace(word, f'<head>{word}</head>')}</context></instance></lexelt>\n"
        for number, (word, name, *_) in enumerate(answers)
    )


def loaded(world, file, *options):
    """The senses of the examples that a file gives."""
    ok("load", "examples", file, "--name", "mine", *options)
    found = json.loads(ok("concordance", "coach", "--corpus", "mine", "--format", "json"))
    found += json.loads(ok("concordance", "enormous", "--corpus", "mine", "--format", "json"))
    ok("unload", "mine")
    return [line["sense"] for line in found]


@pytest.mark.parametrize("name", ["bn:00007309n", "oewn-02961779-n", "38201", "cloud.n.2", "HARD1", "12n"])
def test_other_identifiers_are_taken_as_written(name):
    assert parse_name(name) == SenseName(name, (name,), name)


def test_a_listing_is_bounded_and_starts_with_the_part_of_speech():
    senses = [Entry(f"cut.{n}", "cut", "nv"[n >= 40], definition="a long story " * 50) for n in range(50)]
    lines = listing("cut", senses, "v").splitlines()
    assert (len(lines), max(map(len, lines)) < 100) == (LISTED + 2, True)
    assert lines[1].startswith("  cut.40  a long story")
    assert "and 38 more" in lines[-1]


def test_fixed_and_exploring_take_any_name(world):
    tagger = Tagger()
    for word, name, key in NAMES:
        assert [one.sense for one in tagger.tag(SENTENCE, only=word, fixed={word: name}).words] == [key]
        assert key in [one["sense"] for one in json.loads(ok("senses", name, "--format", "json"))]
    assert len(json.loads(ok("senses", "bus.n.01.coach", "--format", "json"))) == 1
    with pytest.raises(InputError, match=r"'coaches' has no sense in the synset 'bank.n.01'(?s:.*)a road vehicle"):
        tagger.tag(SENTENCE, fixed={"coaches": "bank.n.01"})
    for name in ("large.s.01", "coach.n.03", "bus.n.01.bank"):
        assert run("senses", name).code
        with pytest.raises(InputError, match="has no sense"):
            tagger.tag(SENTENCE, fixed={"coaches": name})


def test_examples_take_any_name(world):
    keys = [key for *_, key in NAMES]
    assert loaded(world, world.file("sample.xml", sample(NAMES))) == keys
    rows = [f"{name},{number} {SENTENCE}" for number, (_, name, _) in enumerate(NAMES)]
    assert loaded(world, world.file("table.csv", "\n".join(["sense,sentence", *rows]))) == keys
    conllu = "1\tcoaches\tcoach\tNOUN\t_\t_\t0\troot\t_\tSense=bus.n.01\n"
    assert loaded(world, world.file("one.conllu", conllu)) == [KEY["bus"]]


def test_a_correction_may_be_a_synset(world):
    rows = list(csv.DictReader(ok("tag", "--text", "The bus passed the coaches.", "--format", "csv").splitlines()))
    with (world.folder / "corrected.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerow(rows[-1] | {"correct_sense": "bus.n.01"})
    assert loaded(world, world.folder / "corrected.csv") == [KEY["bus"]]


def test_refusals_give_a_words_definitions_once(world):
    rows = ["bus.n.01,The bus hit a coach.,", "bus.n.01,A heron.,", *["bus.n.01,The bank shut.,bank"] * 30]
    said = run("load", "examples", world.file("bad.csv", "\n".join(["sense,sentence,word", *rows])), "--name", "b").err
    assert "line 2: 'bus.n.01' may mean bus or coach here" in said
    assert "line 3: the sentence has no word of the synset" in said
    assert "line 4: 'bank' has no sense in the synset 'bus.n.01', whose words are bus, coach" in said
    assert said.count(f"{KEY['slope']}  sloping land beside a river") == 1


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_a_lexical_sample_is_scored(world, options):
    file = world.file("gold.xml", sample([*NAMES, ("coaches", "bank.n.01"), ("coaches", "U")]))
    errors = world.folder / "errors.csv"
    result = run("evaluate", file, "--method", "first", "--format", "json", "--errors", errors, *options)
    scores = json.loads(result.out)[0]
    assert (scores["instances"], scores["recall"]) == (16, 37.5)  # the first sense of coach is wrong
    assert "has no sense in the synset 'bank.n.01'" in result.err
    mistakes = list(csv.DictReader(errors.read_text("utf-8-sig").splitlines()))
    assert [row["gold_sense"] for row in mistakes] == [KEY["bus"]] * 9 + [""]


def test_a_lexical_sample_with_labels_of_its_own(world):
    inventory = world.file("own.csv", "lemma,pos,sense\ncoach,n,COACH1\ncoach,n,COACH10\n")
    file = world.file("own.pos", sample([("coaches", "COACH10")] * 3))
    ok("load", "inventory", inventory, "--name", "own", "--language", "en", "--examples", file)
    ok("train")
    assert ok("tag", file, "--lexicon", "own", "--format", "key") == "i0 COACH10\ni1 COACH10\ni2 COACH10\n"
    assert json.loads(ok("evaluate", file, "--lexicon", "own", "--format", "json"))[0]["f1"] == 100
    assert run("senses", "coach.n.01", "--lexicon", "own").code  # only WordNet's senses have such numbers


def test_tei_and_vertical_get_the_clean_texts_senses(world):
    def words(name, content):
        records = map(json.loads, ok("tag", world.file(name, content), "--format", "jsonl").splitlines())
        return [(word["text"], [*map(tuple, word["spans"])], word["sense"]) for one in records for word in one["words"]]

    assert words("edition.xml", EDITION) == words("clean.txt", TEXT)
    lines = [line for own in SENTENCES for line in ("<s>", *(f"{token}\tbank" for token in own), "</s>")]
    expected = [(word.text, list(word.spans), word.sense) for word in Tagger().tag_tokens(SENTENCES).words]
    assert words("corpus.vrt", "\n".join(['<doc id="bank">', *lines, "</doc>"])) == expected


def test_a_hypernym_and_a_category_take_any_name(world):
    rows = [f"van,n,van.{number},a small bus,{name}" for number, name in enumerate(COACH)]
    table = world.file("vans.csv", "\n".join(["lemma,pos,sense,definition,hypernym", *rows]))
    ok("load", "inventory", table, "--name", "vans", "--extends", "wordnet")
    assert world.cypher("MATCH (:Synset {source: 'vans'})-[:HYPERNYM]->(b) RETURN b.name") == [("bus.n.01",)] * len(
        rows
    )
    ok("unload", "vans")
    kinds = world.file("kinds.csv", f"category,nouns\nvehicle,wn:{BUS}n\nland,bank.n.02\n")
    words = Tagger(categories=kinds).tag("The bus hit a bank.", fixed={"bank": KEY["slope"]}).words
    assert [word.category for word in words if word.pos == "n"] == ["vehicle", "land"]


def test_a_refusal_of_many_rows_is_bounded(world):
    rows = [f"{word}%9:{number},A {word}." for number in range(200) for word in ("bank", "coach", "bass", "x", "dog")]
    said = run("load", "examples", world.file("many.csv", "\n".join(["sense,sentence", *rows])), "--name", "b").err
    assert "and 950 more" in said
    assert len(said.splitlines()) < 70
