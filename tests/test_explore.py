import csv
import io
import json
import math
import subprocess
import sys
from collections import Counter

import pytest
from explore_samples import (
    CLAUSES,
    DOCUMENTS,
    HOSTILE_CORPUS,
    HOSTILE_FIELD,
    HOSTILE_WORD,
    MARKUP,
    conllu,
    key_of,
    load_hostile,
    load_samples,
)
from tiny_wordnet import KEY
from world import ok, run

from graphwsd import Explorer, InputError, SetupError


@pytest.fixture(scope="module")
def explorer(module_world):
    load_hostile(load_samples(module_world))
    with Explorer() as opened:
        yield opened


def table(*arguments):
    return list(csv.DictReader(io.StringIO(ok(*arguments, "--format", "csv"))))


def expected_sketch(clauses, senses):
    """(relation, collocate) -> (count, logDice) for some senses together, from the clauses alone."""
    seen = []
    for _, adjective, compound, subject, verb, thing in clauses:
        for head, down, up, dependent in [
            (verb, "subject", "subject_of", subject),
            (verb, "object", "object_of", thing),
            (subject, "modified_by", "modifies", adjective),
            (subject, "compound", "compound_of", compound),
        ]:
            if dependent != "-":
                seen += [(key_of(head), down, dependent.split("/")[0]), (key_of(dependent), up, head.split("/")[0])]
    together = Counter((relation, other) for key, relation, other in seen if key in senses)
    sense_in = Counter(relation for key, relation, _ in seen if key in senses)
    other_in = Counter((relation, other) for _, relation, other in seen)
    return {
        pair: (count, round(14 + math.log2(2 * count / (sense_in[pair[0]] + other_in[pair])), 3))
        for pair, count in together.items()
    }


def scores(rows, side=""):
    pairs = [((row["relation"], row["collocate"]), (row[f"{side}count"], row[f"{side}logDice"])) for row in rows]
    assert len(dict(pairs)) == len(pairs)
    return {pair: score for pair, score in pairs if score[0]}


@pytest.mark.parametrize(
    ("where", "documents"),
    [([], DOCUMENTS), (["genre=news"], ["first", "second"]), (["genre=news", "year>1000"], ["second"])],
)
def test_counts_and_log_dice_are_those_of_the_chosen_text(explorer, where, documents):
    clauses = [clause for clause in CLAUSES if clause.document in documents]
    for word in ("coach", "drink", "beer", "light"):
        sketched = explorer.sketch(word, corpus="notes", where=where)
        assert sketched[0]["collocates"]
        for sense in sketched:
            assert scores(sense["collocates"]) == expected_sketch(clauses, [sense["sense"]])
            assert sense["count"] == sum(key_of(word) == sense["sense"] for clause in clauses for word in clause)


def test_log_dice_by_hand(explorer):
    """The trainer is a subject 6 times, 3 of them of drink, which has 6 subjects: 14 + log2(6 / 12)."""
    (trainer,) = explorer.sketch(KEY["trainer"], corpus="notes", top=1)
    assert trainer["collocates"][0] == {
        "relation": "subject_of", "collocate": "drink", "pos": "v", "count": 3, "logDice": 13.0,
    }  # fmt: skip
    assert [row["relation"] for row in trainer["collocates"]] == ["subject_of", "compound", "modified_by"]
    (often,) = explorer.sketch(KEY["trainer"], corpus="notes", min_count=3)
    assert often["collocates"] == trainer["collocates"][:1]


def test_a_collocation_of_two_nouns_is_shown_once(explorer):
    (slope,) = explorer.sketch(KEY["slope"], corpus="semcor")
    (river,) = explorer.sketch("river", corpus="semcor")
    assert [row["relation"] for row in slope["collocates"] if row["collocate"] == "river"] == ["prep:of"]
    assert [row["relation"] for row in river["collocates"] if row["collocate"] == "bank"] == ["prep_of:of"]


def test_a_contrast_scores_both_sides(explorer):
    rows = explorer.sketch(KEY["trainer"], against=KEY["bus"], corpus="notes")
    assert scores(rows) == expected_sketch(CLAUSES, [KEY["trainer"]])
    assert scores(rows, "against_") == expected_sketch(CLAUSES, [KEY["bus"]])
    ends = explorer.sketch(KEY["trainer"], against=KEY["bus"], corpus="notes", top=1)
    assert [row["collocate"] for row in ends if row["relation"] == "subject_of"] == ["drink", "catch"]
    pooled = explorer.sketch("coach", against="baker", corpus="notes")
    assert scores(pooled) == expected_sketch(CLAUSES, [KEY["trainer"], KEY["bus"]])


def test_a_verbs_senses_get_the_classes_of_their_own_nouns(explorer):
    rows = table("sketch", "drink", "--classes", "--corpus", "notes")
    assert ("object", "drink.n.01", "beer, wine") in {
        (row["relation"], row["synset"], ", ".join(sorted(row["covers"].split(", ")))) for row in rows
    }
    covered = {
        sense["sense"]: {noun for row in sense["classes"] if row["relation"] == "object" for noun in row["covers"]}
        for sense in explorer.sketch("light", corpus="notes")
    }
    assert covered == {KEY["ignite"]: {"cigar"}, KEY["brighten"]: {"room"}}


def test_every_row_of_a_sketch_has_its_lines(explorer):
    (sense,) = explorer.sketch(KEY["trainer"], where="genre!=diary")
    assert len(sense["collocates"]) > 4
    for row in sense["collocates"]:
        behind = {"relation": row["relation"], "collocate": f"{row['collocate']}.{row['pos']}"}
        lines = explorer.concordance(KEY["trainer"], where="genre!=diary", **behind)
        assert len(lines) == row["count"]
        assert all(row["collocate"] in line["left"] + line["right"] for line in lines)
    assert explorer.concordance(KEY["trainer"], relation="compound", collocate="drink") == []


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("Coach", ["trainer", "bus"]),
        ("geese", ["goose"]),
        ("lit", ["ignite", "brighten"]),
        ("drinks", ["drink", "swallow"]),
        ("drink.v", ["swallow"]),
        ("hot dogs", ["hotdog"]),
        ("hot-dog", ["hotdog"]),
        ("gave up", ["abandon"]),
        (KEY["slope"], ["slope"]),
        ("bank.n.02", ["slope"]),
        ("00000007-n", ["slope"]),
        ("n00000007", ["slope"]),
        ("00000007", ["slope"]),
        ("00000049-s", ["enormous"]),
    ],
)
def test_the_ways_to_name_senses(explorer, name, labels):
    assert [sense["sense"] for sense in explorer.senses(name)] == [KEY[label] for label in labels]


@pytest.mark.parametrize("word", ["bull's eye", "bull’s eye", "x-ray", "x ray", "km/h"])
def test_punctuation_in_a_lemma(explorer, word):
    assert "a thing" in ok("senses", word, "--lexicon", "odd")


def test_a_sense_is_described_in_full(explorer):
    (salmon,), (restrain,) = explorer.senses("salmon"), explorer.senses("restrain")
    assert salmon["path"] == ["fish.n.01", "animal.n.01", "entity.n.01"]
    assert restrain["path"] == ["inhibit.v.01"]
    ignite = explorer.senses("light")[0]
    assert (ignite["definition"], ignite["examples"]) == ("set fire to", ["she lit a cigar"])
    assert ignite["seeds"][0] == {"kind": "pattern", "relation": "object", "text": "cigar", "count": 3}
    trainer = {use["corpus"]: (use["count"], use["share"]) for use in explorer.senses(KEY["trainer"])[0]["corpora"]}
    assert trainer == {"diary": (0, None), "notes": (6, round(6 / 7, 4)), "semcor": (1, 1.0), "wordnet": (1, 0.5)}


def test_groups_have_count_share_and_rate(explorer):
    rows = table("senses", "coach", "--corpus", "notes", "--by", "year")
    words = {
        str(year): sum(word != "-" for clause in CLAUSES if clause.document == name for word in clause[1:])
        for name, (_, year) in DOCUMENTS.items()
    }
    counts = {"trainer": [(2, 1), (2, 2 / 3), (2, 1)], "bus": [(0, 0), (1, 1 / 3), (0, 0)]}
    assert [(r["sense"], r["year"], int(r["count"]), float(r["share"]), float(r["per_million"])) for r in rows] == [
        (KEY[label], year, count, round(share, 4), round(count / words[year] * 1e6, 2))
        for label, own in counts.items()
        for year, (count, share) in zip(["999", "2001", "2010"], own, strict=True)
    ]


def test_a_number_and_its_text_are_one_group_and_a_list_is_several(explorer):
    def groups(field):
        return [
            (use["group"], use["count"], use["words"])
            for use in explorer.senses("heron", by=field, corpus="diary")[0]["groups"]
        ]

    assert [group[:2] for group in groups("year")] == [(1990, 1), (2005, 2), ("unknown", 1)]
    assert groups("year")[0][2] == groups("tags")[0][2] + 5
    assert [group[:2] for group in groups("tags")] == [("Water", 1), ("birds", 1), ("town", 0)]


@pytest.mark.parametrize(
    ("where", "documents"),
    [
        (["year=1990.0"], "a"),
        (["year = 1990", "year=2005"], "acc"),
        (["year>999"], "acc"),
        (["year>=1990", "year<2005"], "a"),
        (["year!=1990"], "ccd"),
        (["year=UNKNOWN"], "d"),
        (["tags=water"], "a"),
        (["tags!=town"], "a"),
        (["name>b", "year<=2005"], "cc"),
    ],
)
def test_conditions(explorer, where, documents):
    assert "".join(line["document"] for line in explorer.concordance("heron", where=where, corpus="diary")) == documents


def test_lines_show_the_users_corpus_first_and_cut_the_right_characters(explorer):
    lines = explorer.concordance("bank")
    assert list(dict.fromkeys(line["corpus"] for line in lines)) == ["diary", "semcor", "wordnet"]
    assert {line["word"] for line in lines} == {"bank"}
    assert lines[0]["start"] == len("The heron caught a trout. 🐟 The ")
    assert (lines[0]["tagged_by"], lines[1]["tagged_by"], lines[1]["confidence"]) == ("graphwsd", "people", None)
    assert 0.5 <= lines[0]["confidence"] <= 1
    assert {line["corpus"] for line in explorer.concordance("bank", corpus="default")} == {"semcor", "wordnet"}
    (row,) = table("concordance", "give up", "--corpus", "diary")
    assert (row["left"], row["word"], row["right"]) == ("She ", "gave the plan up", ".")
    assert (row["year"], row["document_sense"], row["sense"]) == ("1990", "own field", KEY["abandon"])


def test_a_sample_depends_on_its_seed_alone(explorer):
    every = explorer.concordance("coach")
    samples = [explorer.concordance("coach", sample=3, seed=seed) for seed in (0, 1, 0)]
    assert samples[0] == samples[2] != samples[1]
    assert len(samples[1]) == 3
    assert samples[1] == [line for line in every if line in samples[1]]
    assert json.loads(ok("concordance", "coach", "--sample", 3, "--seed", 1, "--format", "json")) == samples[1]
    assert explorer.concordance("coach", sample=99) == every
    assert explorer.concordance("coach", skip=2, limit=3) == every[2:5]


def test_what_is_special(explorer):
    """In the one document, light is always brighten; in SemCor it is always ignite."""
    light, coach = explorer.special("notes", where="name=second", against="semcor", min_count=1)
    assert (light["lemma"], light["divergence"], light["sense"]) == ("light", 1.0, KEY["brighten"])
    assert (light["definition"], light["against_sense"]) == ("make a place bright", KEY["ignite"])
    mixed = -(5 / 6) * math.log2(5 / 6) - (1 / 6) * math.log2(1 / 6)
    own = -(2 / 3) * math.log2(2 / 3) - (1 / 3) * math.log2(1 / 3)
    assert (coach["divergence"], coach["count"], coach["sense"]) == (round(mixed - own / 2, 4), 3, KEY["bus"])
    rows = table("special", "notes", "--min-count", 3)
    assert {(row["lemma"], row["count"], row["against_count"]) for row in rows} == {("coach", "7", "3")}


def test_a_neighbourhood_goes_on_from_any_node(explorer):
    def edges(word, **options):
        found = explorer.neighbourhood(word, **options)
        assert {end for edge in found["edges"] for end in (edge["source"], edge["target"])} == {
            node["id"] for node in found["nodes"]
        }
        return {tuple(edge.values()) for edge in found["edges"]}, found["omitted"]

    assert edges("salmon")[0] == {
        ("word:salmon", "HAS_SENSE", "synset:salmon.n.01"),
        ("synset:salmon.n.01", "HYPERNYM", "synset:fish.n.01"),
        ("synset:salmon.n.01", "HYPERNYM", "synset:food.n.01"),
    }
    assert ("synset:light.v.01", "DERIVATION", "word:cigar") in edges(KEY["ignite"])[0]
    fish, omitted = edges("fish.n.01", most=2)
    assert (sum(edge[2] == "synset:fish.n.01" and edge[1] == "HYPERNYM" for edge in fish), omitted) == (2, 1)


def test_the_explorer_reaches_both_papers(explorer):
    assert explorer.density(["beer", "wine"])["generalizations"][0]["synset"] == "drink.n.01"
    assert explorer.analogies("light", "hall")[0]["sense"] == KEY["brighten"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["senses", "coahc"], "Near spellings: coach"),
        (["senses", "computors"], "Near spellings: computer"),
        (["senses", "coach%1:99:00::"], f"coach has:\n  {KEY['trainer']}  someone who trains a team\n"),
        (["senses", " "], "Give a word"),
        (["senses", "bank", "--by", "colour"], "The fields are: corpus, genre, name, number, sense, tags, words, year"),
        (["sketch", "bank", "--where", "colour=red", "--corpus", "notes"], "corpus, genre, name, number, words, year"),
        (["sketch", "bank", "--where", "genre=nws", "--corpus", "notes"], "The values are: diary, news"),
        (["sketch", "bank", "--where", "news"], "Write FIELD=VALUE"),
        (["sketch", "bank", "--where", "\udcff=1"], "no condition"),
        (["senses", "bank", "--by", "\udcff"], "valid Unicode"),
        (["sketch", "bank", "--corpus", HOSTILE_CORPUS], "It has: diary, notes, semcor, wordnet"),
        (["concordance", "beer", "--relation", "objekt"], "It has: object_of"),
        (["concordance", "bank", "--lexicon", "none"], "No lexicon is named 'none'"),
        (["serve", "--port", "0", "--lexicon", "none"], "No lexicon is named 'none'"),
        (["special", "notes", "--against", "notes"], "nothing to compare"),
    ],
)
def test_mistakes_are_named(explorer, arguments, message):
    result = run(*arguments)
    assert (result.code, result.out) == (1, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("method", "arguments", "options", "message"),
    [
        ("senses", ["bank"], {"corpus": 5}, "not a string or a list"),
        ("senses", ["bank"], {"where": {"genre": "news"}}, "not a string or a list"),
        ("sketch", ["bank"], {"min_count": None}, "min_count is None"),
        ("concordance", ["bank"], {"collocate": 3}, "collocate is 3"),
        ("density", [[1, 2]], {}, "a list of nouns"),
        ("analogies", ["light", None], {}, "noun is None"),
        ("analogies", ["light", "hall"], {"top": -1}, "top is -1"),
        ("cypher", [None], {}, "one string"),
        ("cypher", ["RETURN 1"], {"timeout": None}, "timeout"),
        ("cypher", ["synonyms", {"wrod": "car"}], {}, "It takes: word"),
    ],
)
def test_a_callers_mistakes_are_named(explorer, method, arguments, options, message):
    with pytest.raises(InputError, match=message):
        getattr(explorer, method)(*arguments, **options)


@pytest.mark.parametrize("command", [["senses", "--by", HOSTILE_FIELD], ["sketch"], ["concordance"]])
def test_hostile_text_stays_text(explorer, command):
    arguments = [*command, HOSTILE_WORD, "--lexicon", "odd", "--corpus", HOSTILE_CORPUS]
    arguments += ["--where", f"{HOSTILE_FIELD}!=' OR 1=1 //"]
    shown = ok(*arguments)
    assert MARKUP in shown
    assert "\\x1b[31m" in shown
    assert shown.replace("\n", "").isprintable()
    assert len(json.loads(ok(*arguments, "--format", "json"))) == 1
    (row,) = table(*arguments)
    assert any(MARKUP in cell for cell in row.values())
    assert not any(cell.startswith("=") for cell in row.values())


def test_the_commands_import_nothing_heavy(explorer):
    script = """
import sys
from graphwsd.cli import main
for command in ("senses bank", "sketch bank", "concordance bank", "special notes", "cypher synonyms"):
    try:
        main(command.split())
    except SystemExit as end:
        assert not end.code
heavy = {"numpy", "spacy", "fastapi", "graphwsd.model"} & sys.modules.keys()
assert not heavy, heavy
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_explorer_never_sets_up(tmp_path, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "new"))
    with pytest.raises(SetupError, match="graphwsd setup"):
        Explorer()
    assert not (tmp_path / "new").exists()


def test_appended_examples_keep_their_documents(explorer, module_world):
    for part in (CLAUSES[:8], CLAUSES[8:]):
        ok("load", "examples", module_world.file("part.conllu", conllu(part)), "--name", "parts", "--append")
    (sense,) = explorer.sketch(KEY["trainer"], corpus="parts", where="year>1000")
    assert scores(sense["collocates"]) == expected_sketch(CLAUSES[4:], [KEY["trainer"]])
    ok("unload", "parts")


def test_a_corpus_that_is_not_trained_is_pointed_out(explorer, module_world):
    ok("load", "corpus", module_world.file("late.txt", "A heron waited."), "--name", "late")
    assert "'late' is not tagged yet" in run("senses", "heron").err
    with pytest.raises(InputError, match="graphwsd train"):
        explorer.concordance("heron", corpus="late")
    ok("unload", "late")
