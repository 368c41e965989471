"""The choice among a word's readings, hidden senses, and "no sense fits", on the tiny wordnet."""

import random
from itertools import chain

import numpy as np
import pytest
from tiny_wordnet import KEY
from world import ok, run, senses, tagged

from fitting.gold_readings import joined, restyled, treebank_paragraphs
from graphwsd import Tagger
from graphwsd.analysis.packing import pack, unpack
from graphwsd.model.weights import Shipped
from graphwsd.tagging import no_sense

VOCABULARY = "the a bank Bank BANK lit light gave up hot dog - geese Earth drinks is 12 , . quickly large Baker of"


@pytest.fixture
def never_fits(monkeypatch):
    monkeypatch.setattr(no_sense, "odds", lambda weights, features: np.full(len(features), 9.0))


@pytest.mark.parametrize("method", ["combined", "maxent", "first"])
def test_records_never_overlap_and_no_text_changes_another(tiny_model, method):
    chance, tagger = random.Random(1), Tagger(tiny_model, method=method, top=9)
    texts = [" ".join(chance.choices(VOCABULARY.split(), k=chance.randrange(12))) for _ in range(150)]
    documents = list(tagger.tag_many(texts))
    for text, document in zip(texts, documents, strict=True):
        covered = [at for word in document.words for span in word.spans for at in range(*span)]
        assert len(covered) == len(set(covered))
        assert document.words == tagger.tag(text).words
    words = [word for document in documents for word in document.words if word.sense]
    assert any(len(word.tokens) > 1 for word in words)
    for word in words:
        assert 0 < word.confidence == word.alternatives[0].confidence < 1
        assert sum(other.confidence for other in word.alternatives) < 1 + 1e-9


def test_the_parser_is_overruled_but_a_file_s_own_parse_is_not(tiny_model):
    engine = Tagger(tiny_model).engine
    [sentence] = engine.parser.parse_sentences(["They drink beer."])
    sentence.upos[2] = "INTJ"
    for is_given, lemmas in ((False, ["drink", "beer"]), (True, ["drink"])):
        sentence.given_parse = is_given
        stored = unpack(sentence.text, 0, pack(sentence))
        assert [word.lemma for word in engine.tag(["doc"], [[stored]])[0][0].words] == lemmas


def test_markup_changes_no_tag(tiny_model):
    plain, marked = (
        [(word.sense, word.confidence) for word in Tagger(tiny_model).tag(text).words]
        for text in ("The bank lends money.", "The <b>bank</b> lends money.[12]")
    )
    assert [sense for sense, _ in marked] == [sense for sense, _ in plain]


def test_a_word_s_only_sense_is_less_sure_where_it_does_not_fit(tiny_model):
    def confidence(text):
        [word] = Tagger(tiny_model, top=1).tag(text, only="heron").words
        return word.alternatives[0].confidence

    assert confidence("Install the latest heron to upgrade your operating system.") < confidence("A grey heron waded.")


def test_the_record_of_no_sense(tiny_model, never_fits):
    [word] = tagged("A heron.", "--model", tiny_model, "--explain", "--top", 1)
    assert (word["lemma"], word["pos"], word["sense"], word["reason"]) == ("heron", "n", None, "no sense fits")
    assert word["confidence"] == pytest.approx(9 * word["alternatives"][0]["confidence"], abs=0.01)
    best, *nearest = word["evidence"]
    assert {(one["cue"], one["sense"]) for one in word["evidence"]} == {("fit", None)}
    assert "a grey wading bird" in best["because"]
    assert len(nearest) == 3 and not any("heron.n" in one["because"] for one in nearest)


@pytest.mark.parametrize("format", ["table", "csv", "html", "conllu", "key"])
def test_every_format_writes_it(tiny_model, never_fits, format):
    written = ok("tag", "--model", tiny_model, "--text", "A heron.", "--explain", "--format", format)
    assert "Sense=" not in written and ("no sense fits" in written) == (format in ("table", "csv", "html"))


def test_a_given_instance_always_gets_a_sense(tiny_model, never_fits):
    xml = '<corpus><text id="d"><sentence><instance id="t" lemma="heron" pos="NOUN">heron</instance></sentence></text>'
    keys = ok("tag", "--model", tiny_model, "--input-format", "xml", "--format", "key", stdin=f"{xml}</corpus>")
    assert keys.split() == ["t", KEY["heron"]]


def test_a_corpus_keeps_the_uses_that_no_sense_fits_until_one_does(world, monkeypatch):
    def misfit_unless_attested(weights, features):
        attested = features[:, list(chain(*no_sense.COLUMNS.values())).index("attested")]
        return np.where(attested, 0.01, 9.0)

    monkeypatch.setattr(no_sense, "odds", misfit_unless_attested)
    world.load_defaults()
    ok("load", "corpus", world.file("c.txt", "The goose fled. A heron waded."), "--name", "c")
    ok("train")
    misfits = "MATCH (lemma)-[use:NO_SENSE_IN {corpus: 'c'}]->() RETURN lemma.form, use.spans"
    assert world.cypher(misfits) == [("goose", [4, 9])]
    ok("load", "examples", world.file("e.csv", f"sense,sentence\n{KEY['goose']},A goose honked.\n"), "--name", "e")
    ok("train")
    assert world.cypher(misfits) == []
    assert world.cypher("MATCH ({key: $key})-[:TAGGED_IN]->() RETURN count(*)", key=KEY["goose"]) == [(1,)]
    ok("unload", "e")
    ok("train")
    assert world.cypher(misfits) == [("goose", [4, 9])]
    ok("unload", "c")
    assert world.cypher("MATCH ()-[use:NO_SENSE_IN]->() RETURN count(use)") == [(0,)]


def test_a_fixed_sense_informs_the_words_around_it(tiny_model):
    def slope(text, fixed):
        [word] = Tagger(tiny_model, top=2, explain=True).tag(text, fixed=fixed, only=(4, 8)).words
        return next(one.confidence for one in word.alternatives if one.sense == KEY["slope"])

    text = "The bank was there. We saw that bank."
    assert slope(text, {(32, 36): KEY["lender"]}) < slope(text, None) < slope(text, {(32, 36): KEY["slope"]})


def test_an_extension_can_be_left_out_and_the_user_s_senses_hide_ours(world):
    def listed(*options):
        words = tagged("She took a selfie of the cloud and the crane.", "--top", 9, *options)
        return {one["sense"] for word in words for one in word.get("alternatives", ()) if "%" not in one["sense"]}

    header, extend = "lemma,pos,sense,definition\n", ("--extends", "wordnet")
    ours = world.file("m.csv", f"{header}cloud,n,m.cloud,servers that store data\nselfie,n,m.selfie,a photograph\n")
    uses = world.file("u.csv", "sense,sentence\nm.cloud,Store it in the cloud.\nm.selfie,He took a selfie.\n")
    world.load_defaults()
    ok("train")
    plain = senses("A cloud hid the crane.", "--without", "modern")  # which a model that lacks it accepts
    ok("load", "inventory", ours, "--name", "modern", *extend, "--examples", uses)
    ok("train")
    assert listed() == {"m.cloud", "m.selfie"}
    for method in ("combined", "maxent", "density", "first"):
        assert listed("--without", "modern", "--method", method) == set()
    assert senses("A cloud hid the crane.", "--without", "modern") == plain
    assert tagged("A selfie.", "--without", "modern")[0]["reason"] == "not in the lexicon"

    ok(
        "load",
        "inventory",
        world.file("t.csv", f"{header}cloud,n,my.cloud,rented computers\n"),
        "--name",
        "my",
        *extend,
    )
    ok("train")
    assert listed() == {"my.cloud", "m.selfie"}
    assert listed("--without", "my") == {"m.cloud", "m.selfie"}
    assert listed("--without", "modern") == {"my.cloud"}
    assert "no extension 'semcor' to leave out (it has: modern, my)" in run("tag", "--without", "semcor", stdin="a").err


@pytest.mark.parametrize("method", ["combined", "maxent"])
def test_the_units_for_added_senses_are_silent_for_all_others(method):
    weights = Shipped.named(method).read()
    gate = weights["hidden"][weights["columns"].tolist().index("counts.added")]
    gated = gate != 0
    assert gated.any() and not gated.all()
    inputs = np.random.default_rng(0).normal(0, 2, (2000, len(weights["hidden"]))) * weights["hidden"][:, ~gated].any(1)
    assert (inputs @ weights["hidden"] + weights["bias"])[:, gated].max() < 0


def test_a_treebank_s_labels_stay_on_their_words_in_any_style(tmp_path):
    rows = [("Ann", "PROPN"), ("was", "AUX"), ("painting", "VERB"), ("rooms", "NOUN"), (".", "PUNCT")]
    lines = [f"{n}\t{word}\t{word}\t{tag}\t_\t_\t0\taux\t_\t_" for n, (word, tag) in enumerate(rows, 1)]
    (tmp_path / "t.conllu").write_text("\n".join(["# text = Ann was painting rooms.", *lines, "", ""]) * 2)
    [paragraph] = treebank_paragraphs(tmp_path / "t.conllu")
    styles = {restyled(joined(paragraph), random.Random(seed)).text for seed in range(20)}
    assert len(styles) > 2
    for text in styles:
        found = [(text[gold.start : gold.end].lower(), gold.kind) for gold in joined(paragraph).golds]
        assert found == [("ann", "name"), ("was", "none"), ("painting", "word"), ("rooms", "word"), (".", "none")] * 2
