"""The analysis of languages other than English. No pipeline is needed: each parse is written out."""

import random

import numpy as np
import pytest
import spacy
from spacy.attrs import LANG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from graphwsd.analysis import labels, tiger
from graphwsd.analysis.clitics import verb_and_clitics, with_clitics_apart
from graphwsd.analysis.mending import mend_words
from graphwsd.analysis.parser import Parser, from_doc
from graphwsd.analysis.sentence import Sentence, as_written
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.view import Parse
from graphwsd.formats.conllu import ConlluSentence
from graphwsd.formats.plain import text_blocks
from graphwsd.lexicon.inflections import Inflections
from graphwsd.lexicon.info import LexiconInfo
from graphwsd.lexicon.lexicon import Lexicon, lexicon_arrays
from graphwsd.tagging.reading.analyser import Analyser


def doc_of(language, written):
    """Each token is word/lemma/tag/relation/head, with heads counted from 0."""
    words, lemmas, pos, deps, heads = zip(*(token.split("/") for token in written.split()), strict=True)
    columns = {"lemmas": list(lemmas), "pos": list(pos), "deps": list(deps), "heads": list(map(int, heads))}
    return Doc(Vocab({LANG: lambda _: language}), list(words), **columns)


def parsed(language, written):
    [sentence] = from_doc(doc_of(language, written))
    return sentence


def raw(language, text):
    return [one for own in Parser(language, name="").parse_blocks(text_blocks(text, "doc")) for one in own]


def slots(sentence):
    syntax = Syntax(sentence)
    return {(sentence.lemmas[a], relation, sentence.lemmas[b]) for a, relation, b in syntax.collocations}


class Words:
    """A lexicon, written as lemma.pos.senses, and no more of a model than reading needs."""

    def __init__(self, language, entries):
        row = {"synset": "s", "irregular": None, "source": "x"}
        senses = [
            row | {"lemma": lemma.lower(), "written": lemma, "pos": pos, "rank": rank, "key": f"{entry}.{rank}"}
            for entry in entries.split()
            for lemma, pos, count in [entry.split(".")]
            for rank in range(int(count))
        ]
        synset = dict.fromkeys(["offset", "ili", "supersense", "instance", "borrowed"]) | {"definition": ""}
        synset |= {"name": "s", "source": "x", "area": 1, "branching": 1, "hypernyms": [], "links": [], "words": []}
        lexicon = Lexicon(lexicon_arrays("x", senses, [synset]), LexiconInfo("x", "", language, True, "x"))
        self.files = {"entries": dict.fromkeys(["taken", "passed"], np.zeros(len(senses)))}
        self._analyser = Analyser(self, lexicon, encodes=False)

    def targets(self, sentence):
        return [one for one in self._analyser.analyse([Syntax(sentence)], [[]], None)[0].targets if not one.reason]

    def found(self, sentence):
        return [f"{as_written(sentence, one.tokens)[0]}:{one.form}.{one.pos}" for one in self.targets(sentence)]


@pytest.mark.parametrize(
    ("language", "tag", "parts", "verb"),
    [
        ("es", "NOUN", "dár se lo", "dar"),
        ("es", "VERB", "lavándo se", "lavar"),
        ("es", "VERB", "Mánda me lo", "mandar"),
        ("es", "VERB", "cómpra lo", "comprar"),
        ("es", "VERB", "oír la", "oír"),
        ("it", "VERB", "accender la", "accendere"),
        ("it", "VERB", "dir glie lo", "dire"),
        ("it", "VERB", "condur lo", "condurre"),
        ("it", "AUX", "esser ci", "essere"),
        ("it", "VERB", "andando se ne", "andare"),
        ("pt", "VERB", "comprá -lo", "comprar"),
        ("pt", "VERB", "dar -lhe -ei", "dar"),
    ],
)
def test_a_verb_is_found_under_its_pronouns(language, tag, parts, verb):
    assert verb_and_clitics(parts.replace(" ", ""), tag, language) == (verb, parts.split())


@pytest.mark.parametrize(
    ("language", "tag", "words"),
    [
        ("es", "VERB", "parte charla duerme sale firme"),
        ("es", "NOUN", "título teléfonos pétalos perla"),
        ("it", "VERB", "parlo corsi porti considerati"),
        ("it", "NOUN", "marmi merci carne"),
        ("it", "PROPN", "Carlo"),
        ("pt", "NOUN", "guarda-chuva"),
    ],
)
def test_other_words_stay_whole(language, tag, words):
    assert [word for word in words.split() if verb_and_clitics(word, tag, language)] == []


def test_fused_words_get_a_treebanks_lemmas_spans_and_tree():
    parse = Parse(
        ["Accenderla", "nella", "stanza", "Basta"],
        ["accendere lo", "in il", "stanza", "bastare"],
        ["VERB", "ADP", "NOUN", "VERB"],
        [0, 1, -2, 0],
        ["ROOT", "case", "obl", "ROOT"],
        [(0, 10), (11, 16), (17, 23), (24, 29)],
        [(0, 3), (3, 4)],
    )
    mend_words(parse, "it")
    assert with_clitics_apart(parse, "it") == Parse(
        ["Accender", "la", "nella", "stanza", "Basta"],
        ["accendere", "la", "in", "stanza", "bastare"],
        ["VERB", "PRON", "ADP", "NOUN", "VERB"],
        [0, -1, 1, -3, 0],
        ["ROOT", "obj", "case", "obl", "ROOT"],
        [(0, 8), (8, 10), (11, 16), (17, 23), (24, 29)],
        [(0, 4), (4, 5)],
    )


@pytest.mark.parametrize(
    ("language", "word", "preposition"),
    [("es", "del", "de"), ("es", "Al", "a"), ("it", "sull'", "su"), ("fr", "au", "à"), ("pt", "pelas", "por")],
)
def test_a_contraction_gives_its_preposition_to_the_slot(language, word, preposition):
    sentence = parsed(language, f"x/x/VERB/ROOT/0 {word}/{word}/ADP/case/2 y/y/NOUN/obl/0")
    assert Syntax(sentence).frame(0, (0,)) == f"obl:{preposition}"


def test_korean_morphemes_become_a_dictionarys_entry():
    words, lemmas = ["개가", "물었다", "공부했다"], ["개+가", "물+었+다", "공부+하+였+다"]
    mend_words(Parse(words, lemmas, ["NOUN", "VERB", "VERB"], [], [], [], []), "ko")
    assert lemmas == ["개", "물다", "공부하다"]


def test_a_made_up_lemma_gives_way_to_a_listed_one():
    assert parsed("it", "accorto/accriro/VERB/ROOT/0").lemmas == ["accorgere"]
    assert Words("es", "comer.v.2").found(parsed("es", "comieron/comisión/VERB/ROOT/0")) == ["comieron:comer.v"]


@pytest.mark.parametrize(
    ("language", "written", "entries", "found"),
    [
        ("it", "si/si/PRON/expl/1 accorge/accorgere/VERB/ROOT/1", "accorgersi.v.1", "accorge:accorgersi.v"),
        ("es", "se/él/PRON/expl:pv/1 va/ir/VERB/ROOT/1", "ir.v.2 irse.v.2", "va:irse.v"),
        ("es", "se/él/PRON/expl:impers/1 va/ir/VERB/ROOT/1", "ir.v.2 irse.v.2", "va:ir.v"),
        ("es", "lo/él/PRON/obj/1 lava/lavar/VERB/ROOT/1", "lavar.v.2 lavarse.v.2", "lava:lavar.v"),
        ("fr", "se/se/PRON/expl/1 rend/rendre/VERB/ROOT/1", "rendre.v.1 se_rendre.v.1", "rend:se_rendre.v"),
        (
            "es",
            "me/yo/PRON/expl:pv/1 di/dar/VERB/ROOT/1 cuenta/cuenta/NOUN/compound/1",
            "dar.v.2 darse.v.1 cuenta.n.2 darse_cuenta.v.1",
            "di cuenta:darse_cuenta.v",
        ),
        (
            "de",
            "fängt/fangen/VERB/ROOT/0 es/es/PRON/sb/0 an/an/ADP/svp/0",
            "fangen.v.1 anfangen.v.1",
            "fängt an:anfangen.v",
        ),
        (
            "nl",
            "op/op/ADP/compound:prt/2 te/te/ADP/mark/2 bellen/bellen/VERB/ROOT/2",
            "bellen.v.1 opbellen.v.1",
            "bellen:opbellen.v",
        ),
    ],
)
def test_reflexive_and_separable_verbs_find_their_entries(language, written, entries, found):
    assert Words(language, entries).found(parsed(language, written)) == [found]


def conllu(*rows):
    """Each row is an id, a form, a lemma, a tag, a head and a relation, as far as they are given."""
    cells = [(row.split() + ["_"] * 5)[:6] for row in rows]
    lines = "".join("\t".join([*row[:4], "_", "_", *row[4:], "_", "_\n"]) for row in cells)
    parts = {str(n) for row in cells if "-" in row[0] for n in range(int(row[0][0]), int(row[0][-1]) + 1)}
    return ConlluSentence(0, " ".join(row[1] for row in cells if row[0] not in parts), 1, lines).sentence("a")


def test_a_multiword_is_found_across_the_parts_of_fused_words():
    words = Words("es", "darse_cuenta.v.1 al_fin.r.1 dar.v.1 fin.n.1")
    verb = "1-2 darse", "1 dar dar VERB 0 root", "2 se él PRON 1 expl:pv", "3 cuenta cuenta NOUN 1 compound"
    adverb = "4-5 al", "4 a a ADP 6 case", "5 el el DET 6 det", "6 fin fin NOUN 1 obl"
    assert words.found(conllu(*verb, *adverb)) == ["darse cuenta:darse_cuenta.v", "al fin:al_fin.r"]


def test_a_name_takes_only_a_sense_with_a_capital():
    sentence = parsed("es", "Rosa/Rosa/PROPN/nsubj/1 vio/ver/VERB/ROOT/1 Roma/Roma/PROPN/obj/1")
    assert Words("es", "rosa.n.2 Roma.n.1").found(sentence) == ["Roma:roma.n"]


def test_german_trees_are_converted():
    active = """Er/er/PRON/sb/1 hat/haben/AUX/ROOT/1 im/in/ADP/mo/7 Haus/Haus/NOUN/nk/2 Brot/Brot/NOUN/oa/7
        und/und/CCONJ/cd/4 Käse/Käse/NOUN/cj/5 gegessen/essen/VERB/oc/1"""
    assert slots(parsed("de", active)) == {
        *[("essen", "prep:in", "haus"), ("essen", "object", "brot"), ("essen", "object", "käse")],
        *[("brot", "and_or", "käse"), ("käse", "and_or", "brot")],
    }
    passive = """Rotes/rot/ADJ/nk/1 Brot/Brot/NOUN/sb/2 wird/werden/AUX/ROOT/2 von/von/ADP/sbp/5
        Kindern/Kind/NOUN/nk/3 gegessen/essen/VERB/oc/2"""
    assert slots(parsed("de", passive)) == {
        *[("rot", "modified", "brot"), ("essen", "object", "brot"), ("essen", "subject", "kind")]
    }
    future = "Kinder/Kind/NOUN/sb/1 werden/werden/AUX/ROOT/1 essen/essen/VERB/oc/1"
    assert slots(parsed("de", future)) == {("essen", "subject", "kind")}


def test_any_german_tree_becomes_a_tree_with_universal_labels():
    chance = random.Random(3)
    relations = [*sorted(tiger.LABELS), "cc", *["nk", "oc", "cd", "cj", "pd"] * 8]
    for _ in range(500):
        size = chance.randint(2, 12)
        heads = [-1, *(chance.randrange(at) for at in range(1, size))]
        upos = chance.choices(["ADP", "AUX", "NOUN", "VERB", "CCONJ"], k=size)
        own = ["root", "nk", *chance.choices(relations, k=size - 2)]
        sentence = Sentence("", 0, [(0, 0)] * size, ["a"] * size, ["werden"] * size, upos, heads, own)
        labels.as_universal(sentence, "de")
        assert [sentence.relations[at] for at, head in enumerate(sentence.heads) if head < 0] == ["root"]
        for token in range(size):
            for _ in range(size):
                token = sentence.heads[token] if token >= 0 else -1
            assert token == -1


def test_chinese_keeps_its_objects():
    sentence = parsed("zh", "猫//NOUN/nsubj/3 在//ADP/case/2 家//NOUN/nmod:prep/3 吃//VERB/ROOT/3 鱼//NOUN/dobj/3")
    assert slots(sentence) == {("吃", "subject", "猫"), ("吃", "prep:在", "家"), ("吃", "object", "鱼")}


def test_a_tree_with_unknown_labels_is_dropped_with_a_warning(caplog):
    sentence = parsed("sq", "a/a/NOUN/nsubj/1 b/b/VERB/ROOT/1 c/c/NOUN/k2/1")
    assert (sentence.heads, sentence.upos) == ([-1] * 3, ["NOUN", "VERB", "NOUN"])
    assert "not Universal Dependencies" in caplog.text


def test_a_doc_with_no_parse_is_looked_up():
    [sentence] = from_doc(spacy.blank("es")("Los perros comieron."))
    assert Words("es", "perro.n.1 comer.v.1").found(sentence) == ["perros:perro.n", "comieron:comer.v"]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("es", ["El Sr. Gil vino.", "¿Qué dijo?", "«Nada.»", "Se fue a las 3.30, o así... y volvió."]),
        ("de", ["Am 3. des Monats kam J. Braun z.B. nicht.", "Er schlief!"]),
        ("tlh", ["nuqneH?", "Qapla'"]),
        ("hi", ["वह घर गया।", "मैं आया।"]),
        ("zh", ["他说：“好。”", "我们走！"]),
    ],
)
def test_text_with_no_parser_is_cut_into_sentences(language, sentences):
    found = raw(language, ("" if language == "zh" else " ").join(sentences))
    assert [one.text for one in found] == sentences
    assert {head for one in found for head in one.heads} == {-1}


def test_cutting_keeps_other_languages_words_whole():
    [sentence] = raw("es", "La **comuni-\ndad** gato-\nperro[1] vive.")
    assert [word for word in sentence.words if word[0].isalpha()][:2] == ["La", "comunidad"]
    assert "gatoperro" not in sentence.words
    assert raw("fa", "کتاب\u200cها")[0].words == ["کتاب\u200cها"]


def test_with_no_parser_every_letter_is_in_one_token():
    chance = random.Random(5)
    pieces = [*"¿¡«».,-'\n 。中ก่é", " ", " ", "l'", "DE LA", "casa", "<b>", "**", "[1]", "\n\n", "e\u0301", "3"]
    for language in ("it", "zh", "tlh"):
        texts = ["".join(chance.choices(pieces, k=chance.randint(0, 30))) for _ in range(150)]
        blocks = [block for text in texts for block in text_blocks(text, "doc")]
        for text, sentences in zip(texts, Parser(language, name="").parse_blocks(blocks), strict=True):
            tokens = "".join(text[one.start + a : one.start + b] for one in sentences for a, b in one.spans)
            assert list(filter(str.isalnum, tokens)) == list(filter(str.isalnum, text))


SPANISH = (
    "la.n.2 y.n.1 de.n.1 sobre.n.2 trabajo.n.9 perro.n.2 comer.v.3 flor.n.2 medio_ambiente.n.1 joven.n.1 joven.a.1"
)


def test_function_words_get_no_sense_and_content_words_of_the_stop_list_do():
    [sentence] = raw("es", "La flor y el trabajo de los perros que comieron sobre el medio ambiente")
    assert Words("es", SPANISH).found(sentence) == [
        *["flor:flor.n", "trabajo:trabajo.n", "perros:perro.n", "comieron:comer.v", "medio ambiente:medio_ambiente.n"]
    ]


def test_a_form_with_two_readings_is_in_doubt():
    doubtful, sure = Words("es", SPANISH).targets(raw("es", "Muy joven comió")[0])
    assert doubtful.probability < 0.7 < 0.9 < sure.probability
    assert '"joven"' in doubtful.rival


def test_conllu_is_tagged_with_whichever_columns_it_has():
    words = Words("es", f"{SPANISH} vino.n.2 venir.v.2")
    assert words.found(conllu("1 La", "2 perros", "3 comieron")) == ["perros:perro.n", "comieron:comer.v"]
    assert words.found(conllu("1 vino venir")) == ["vino:venir.v"]
    assert words.found(conllu("1 perros _ NOUN", "2 flor _ X", "3 joven _ NOUN", "4 comió")) == [
        *["perros:perro.n", "joven:joven.n", "comió:comer.v"]
    ]
    assert words.found(conllu("1 medio medio NOUN", "2 ambiente ambiente NOUN")) == ["medio ambiente:medio_ambiente.n"]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [("zh", "图书馆的苹果", "图书馆 苹果"), ("th", "แมวกินข้าว", "แมว ข้าว"), ("ja", "図書館でパンを", "図書館 パン")],
)
def test_an_unspaced_script_is_cut_by_the_longest_entry(language, text, words):
    lexicon = Words(language, " ".join(f"{word}.n.1" for word in [*words.split(), "图书", "馆", "図書"]))
    assert lexicon.found(raw(language, text)[0]) == [f"{word}:{word}.n" for word in words.split()]


def test_an_examples_word_is_located_however_it_was_cut():
    locate = Inflections("it", {}).locate
    assert locate("accorgersi", "v", ["si", "accorse"], ["si", "accorgere"]) == [(1,)]
    assert locate("accenderla", "v", ["Devi", "accender", "la"], ["dovere", "accendere", "la"]) == [(1, 2)]
    assert Inflections("zh", {}).locate("苹果", "n", list("吃苹果"), list("吃苹果")) == [(1, 2)]
