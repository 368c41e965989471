import json
import math
import random

import pytest
from world import ok, run

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.cues.analogy import Analogy
from graphwsd.explorer import Explorer
from graphwsd.options import Options
from graphwsd.tagging.config import find_config
from graphwsd.tagging.engine import Engine

LABELS = {"object": "obj", "subject": "nsubj"}


def clause(verb, *dependents, sense=None):
    """CoNLL-U for a verb with (relation, lemma) dependents."""
    rows = [(verb, "VERB", 0, "root", f"Sense={sense}" if sense else "_")]
    rows += [
        (word, "VERB" if label == "ccomp" else "NOUN", 1, LABELS.get(label, label), "_") for label, word in dependents
    ]
    lines = [
        f"{n}\t{w}\t{w}\t{tag}\t_\t_\t{head}\t{label}\t_\t{misc}"
        for n, (w, tag, head, label, misc) in enumerate(rows, 1)
    ]
    return "\n".join(lines) + "\n\n"


INVENTORY = """lemma,pos,sense,definition
accendere,verb,accendere.fuoco,dare fuoco
accendere,verb,accendere.avvio,mettere in funzione
attaccare,verb,attaccare.appendere,appendere
attaccare,verb,attaccare.assalire,assalire
attaccare,verb,attaccare.discorso,cominciare a parlare
fumare,verb,fumare.1,aspirare il fumo
"""
SEEDS = """sense,verb,relation,noun,phrase,frame
accendere.fuoco,accendere,object,sigaretta,,
accendere.avvio,accendere,object,radio,,
attaccare.appendere,attaccare,O,quadro,,
attaccare.assalire,attaccare,object,nemico,,
attaccare.discorso,,,,attaccare bottone,
attaccare.assalire,,,,,none
attaccare.discorso,,,,,none
fumare.1,fumare,object,sigaretta,,
fumare.1,fumare,object,pipa,,
"""
TANK = [("rappresentare", ("subject", "quadro")), ("rappresentare", ("subject", "foto"))]


@pytest.fixture(scope="module")
def italian(module_world):
    ok("load", "inventory", module_world.file("senses.csv", INVENTORY), "--name", "verbi", "--language", "it")
    ok("load", "examples", module_world.file("seeds.csv", SEEDS), "--name", "semi", "--lexicon", "verbi")
    tank = module_world.file("tank.conllu", "".join(clause(*pattern) for pattern in TANK))
    ok("load", "corpus", tank, "--name", "testi", "--language", "it")
    ok("train")
    return module_world


def proportions(verb, noun):
    return json.loads(ok("analogies", verb, noun, "--lexicon", "verbi", "--format", "json"))


def test_the_papers_strict_proportion(italian):
    [found] = proportions("accendere", "pipa")
    assert found["sense"] == "accendere.fuoco"
    assert found["heaviest"] == [
        {
            "t1": "fumare-sigaretta/O",
            "t2": "fumare-pipa/O",
            "t3": "accendere-sigaretta/O",
            "t4": "accendere-pipa/O",
            "weight": pytest.approx(1 / math.log2(3) ** 2),
            "strict": True,
            "asymmetric": False,
        }
    ]


def test_the_papers_asymmetric_proportion(italian):
    shown = ok("analogies", "attaccare", "foto", "--lexicon", "verbi")
    assert shown.startswith("attaccare.appendere")
    assert "rappresentare-quadro/S : rappresentare-foto/S = attaccare-quadro/O : attaccare-foto/O" in shown
    assert "relaxed, asymmetric" in shown


def test_an_unknown_verb_or_relation_is_named(italian):
    assert "no verb 'volare'" in run("analogies", "volare", "foto", "--lexicon", "verbi").err
    assert (
        "'sopra' is no relation" in run("analogies", "fumare", "pipa", "--lexicon", "verbi", "--relation", "sopra").err
    )


def verb_record(conllu, method="analogy"):
    options = ["--lexicon", "verbi", "--method", method, "--explain", "--format", "jsonl", "--input-format", "conllu"]
    return json.loads(ok("tag", *options, stdin=conllu))["words"][0]


@pytest.mark.parametrize(
    ("dependents", "sense", "step", "because"),
    [
        ([("object", "bottone"), ("object", "nemico")], "attaccare.discorso", "phrase", "attaccare bottone"),
        ([("object", "foto"), ("object", "nemico")], "attaccare.assalire", "pattern", "attaccare-nemico/O"),
        ([("object", "foto")], "attaccare.appendere", "proportions", "rappresentare-foto/S = attaccare-quadro/O"),
    ],
)
@pytest.mark.parametrize("method", ["analogy", "maxent"])
def test_the_cascade_in_order(italian, dependents, sense, step, because, method):
    word = verb_record(clause("attaccare", *dependents), method)
    if method == "analogy":
        assert word["evidence"][0]["cue"] == step
    assert word["sense"] == sense
    assert any(because in one["because"] for one in word["evidence"] if one["sense"] == sense)


def test_a_frame_leaves_a_ranked_list(italian):
    word = verb_record(clause("attaccare"))
    assert [one["sense"] for one in word["alternatives"]] == ["attaccare.assalire", "attaccare.discorso"]
    assert {one["cue"] for one in word["evidence"]} == {"frame"}


def test_it_abstains_without_evidence(italian):
    word = verb_record(clause("accendere", ("object", "mutuo")))
    assert (word["sense"], word["reason"]) == (None, "no evidence")


def test_evaluate_reports_what_the_paper_does(italian):
    gold = [
        clause("accendere", ("object", "pipa"), sense="accendere.fuoco"),
        clause("accendere", ("object", "radio"), sense="accendere.avvio"),
        clause("attaccare", ("object", "foto"), sense="attaccare.assalire"),
        clause("accendere", ("object", "mutuo"), sense="accendere.avvio"),
    ]
    options = ["--lexicon", "verbi", "--method", "analogy", "--format", "json"]
    rows = json.loads(ok("evaluate", italian.file("gold.conllu", "".join(gold)), *options))
    by = {(row["words"], row["system"]): row for row in rows}
    assert [by["verbs", "analogy"][name] for name in ("precision", "recall", "f1", "unanswered")] == [
        66.7,
        50,
        57.1,
        25,
    ]
    assert [by["verbs", "proportions alone"][name] for name in ("precision", "unanswered")] == [50, 50]
    assert by["decided by pattern", "analogy"]["share_of_right"] == 50
    assert by["verbs", "first sense"]["f1"] == 25
    assert by["verbs", "random"]["f1"] == round(100 * (3 / 2 + 1 / 3) / 4, 1)


def test_compiled_weights_equal_the_cypher_patterns_sums(italian):
    rng, relations = random.Random(3), list(LABELS)
    asked, inventory, seeds, tanks = [], ["lemma,pos,sense"], ["sense,relation,noun"], ["", ""]
    for base in range(4):  # example bases of growing density, which share no word
        verbs, nouns = [f"v{base}x{n}" for n in range(5)], [f"n{base}x{n}" for n in range(7)]
        inventory += [f"{verb},v,{verb}.{n}" for verb in verbs[:3] for n in range(3)]
        for _ in range(8 + 6 * base):
            seeds.append(f"{rng.choice(verbs[:3])}.{rng.randrange(3)},{rng.choice(relations)},{rng.choice(nouns)}")
            for corpus in range(2):
                tanks[corpus] += clause(rng.choice(verbs), (rng.choice(relations), rng.choice(nouns)))
        asked += [(rng.choice(verbs[:3]), rng.choice(relations), rng.choice(nouns)) for _ in range(10)]
    ok("load", "inventory", italian.file("r.csv", "\n".join(inventory)), "--name", "random", "--language", "xx")
    for name, rows in (("one", seeds), ("two", seeds[:1] + seeds[1::3])):
        ok("load", "examples", italian.file(f"{name}.csv", "\n".join(rows)), "--name", name, "--lexicon", "random")
    for at, tank in enumerate(tanks):
        ok("load", "corpus", italian.file(f"{at}.conllu", tank), "--name", f"tank{at}", "--language", "xx")
    ok("train")

    engine, supported = Engine(find_config(None, Options(lexicon="random"))), 0
    for verb, relation, noun in asked:
        words = [verb, noun]
        syntax = Syntax(Sentence("", 0, [], words, words, ["VERB", "NOUN"], [-1, 0], ["root", LABELS[relation]]))
        batch = Batch(
            engine.lexicon, [[syntax]], [Target(syntax, (0,), 0, verb, "v", engine.lexicon.lemma_ids[f"{verb} v"])]
        )
        weights = Analogy(engine.model, "tank").support(batch).proportions
        compiled = {engine.lexicon.keys[sense]: w for sense, w in zip(batch.senses, weights, strict=True) if w}
        found = Explorer("random", graph=italian.graph).analogies(verb, noun, relation=relation)
        by_cypher = {row["sense"]: row["weight"] for row in found}
        assert compiled == pytest.approx(by_cypher)
        supported += len(compiled)
    assert supported > 30
