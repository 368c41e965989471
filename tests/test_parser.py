import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from text_samples import english_parser

from graphwsd.analysis.english.dependencies import SPACY_ONLY, to_universal
from graphwsd.analysis.packing import pack, unpack
from graphwsd.analysis.parser import Parser, from_doc
from graphwsd.analysis.sentence import Sentence
from graphwsd.errors import InputError, SetupError
from graphwsd.formats.plain import text_blocks

TEXTS = [
    "The geese fled and the mice hid.",
    "Let's say there are leaves, and he's gonna rake them. He leaves at noon.",
    "A parcel was left by the courier, who had no time for us.",
    "",
    "Yes",
]


def parse(text):
    return [s for block in text_blocks(text, "doc") for s in next(english_parser().parse_blocks([block]))]


def syntax(sentences):
    return [(s.words, s.lemmas, s.upos, s.heads, s.relations) for s in sentences]


@pytest.fixture(scope="module")
def nlp():
    import spacy

    return spacy.load(english_parser().path, exclude=["ner"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave him the key.", "obj gave key, iobj gave him"),
        ("The cat slept on a pile of coats.", "obl slept pile, case pile on, nmod pile coats"),
        ("The fence was painted by Tom.", "nsubj:pass painted fence, obl:agent painted Tom"),
        ("They gave the idea up.", "compound:prt gave up"),
        ("My aunt is a pilot.", "cop pilot is, nsubj pilot aunt, nmod:poss aunt My"),
        ("The soup seems cold.", "xcomp seems cold"),
        ("The keys are in the drawer.", "cop drawer are, nsubj drawer keys"),
        ("There is a fly in my soup.", "nsubj is fly"),
        ("I met the man who sells hats.", "acl:relcl man sells"),
        ("We bought pears, plums and figs.", "conj pears plums, conj pears figs, cc figs and"),
        ("He ran out of the shed.", "obl ran shed, case shed out, case shed of"),
        ("She left without paying.", "advcl left paying, mark paying without"),
        ("We stayed because of the rain.", "obl stayed rain, case rain because, fixed because of"),
        ("He wants to swim.", "xcomp wants swim, mark swim to"),
    ],
)
def test_labels_are_universal(text, expected):
    (s,) = parse(text)
    arcs = {f"{r} {s.words[h]} {w}" for w, h, r in zip(s.words, s.heads, s.relations, strict=True)}
    assert arcs >= set(expected.split(", "))


def test_any_tree_stays_a_tree():
    chance = random.Random(1)
    labels = [*sorted(SPACY_ONLY - {"ROOT"}), *["conj", "cc", "expl", "prep", "pobj", "attr"] * 3]
    for _ in range(2000):
        order = chance.sample(range(9), 9)
        heads = [-1] * 9
        for count, word in enumerate(order[1:], 1):
            heads[word] = chance.choice(order[:count])
        relations = [chance.choice(labels) if head >= 0 else "ROOT" for head in heads]
        lemmas, upos = chance.choices(["be", "there", "x"], k=9), chance.choices(["NOUN", "VERB", "ADP"], k=9)
        to_universal(lemmas, upos, heads, relations)
        assert heads.count(-1) == 1 and SPACY_ONLY.isdisjoint(relations)
        above = list(range(9))
        for _ in range(9):
            above = [heads[word] for word in above if word >= 0]
        assert set(above) <= {-1}


@pytest.mark.parametrize(
    ("fancy", "plain", "word"),
    [
        ("“It’s the miller’s boat,” I said.", "\"It's the miller's boat,\" I said.", "boat"),
        ("The\u00a0old  \t mill\u200b burned.", "The old mill burned.", "burned"),
        ("The wa\u00adter rose.", "The water rose.", "wa\u00adter"),
        ("The wa\u00ad\r\nter rose.", "The water rose.", "wa\u00ad\r\nter"),
        ("Two ﬁsh ﬂed.", "Two fish fled.", "ﬂed"),
        ("A cafe\u0301 opened.", "A café opened.", "cafe\u0301"),
        ("A well-\r\nfed otter\r\n  swam by.", "A well-fed otter swam by.", "swam"),
        ("THE MILL RAISED PRICES. We paid.", "The mill raised prices. We paid.", "RAISED"),
        ("The \x1b[32mmill\x1b[0m burned.", "The mill burned.", "mill"),
        ("We saw a 🦦otter.", "We saw a 🦦 otter.", "otter"),
        ("The\0mill \ud83d burned.", "The mill \ufffd burned.", "burned"),
    ],
)
def test_typography_changes_only_the_spans(fancy, plain, word):
    sentences = parse(fancy)
    assert syntax(sentences) == syntax(parse(plain))
    assert word in [fancy[s.start + a : s.start + b] for s in sentences for a, b in s.spans]


def test_acronyms_keep_their_capitals():
    assert parse("The BBC and NATO met.")[0].words == ["The", "BBC", "and", "NATO", "met", "."]


@pytest.mark.parametrize("blank", ["\n\n", "\r\n \r\n", "\r\r", "\u2029"])
def test_a_blank_line_ends_a_sentence(blank):
    assert [s.text for s in parse(f"She opened the{blank}door")] == ["She opened the", "door"]


def test_every_visible_character_is_in_one_token():
    chance = random.Random(2)
    parts = [
        "mill",
        "THE",
        "é",
        "ﬁ",
        " ",
        " ",
        "\r\n",
        "\n\n",
        "’",
        "-",
        ".",
        "…",
        "🦦",
        "\xa0",
        "ab" * 130,
        "!" * 9,
    ]
    for _ in range(60):
        text = "".join(chance.choices(parts, k=25))
        sentences = parse(text)
        spans = sorted({(s.start + a, s.start + b) for s in sentences for a, b in s.spans})
        assert {i for a, b in spans for i in range(a, b)} >= {i for i, c in enumerate(text) if c.strip()}
        for s in sentences:
            assert text.startswith(s.text, s.start) and s.heads.count(-1) == 1
            assert unpack(s.text, s.start, pack(s)) == s


def test_batches_and_threads_change_nothing():
    blocks = [block for text in TEXTS * 4 for block in text_blocks(text, "doc")]
    alone = [next(english_parser().parse_blocks([block])) for block in blocks]
    assert list(english_parser().parse_blocks(blocks)) == alone
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda block: next(english_parser().parse_blocks([block])), blocks)) == alone


def test_the_shortcuts_give_what_spacy_gives(nlp):
    for text in TEXTS:
        assert parse(text) == from_doc(nlp(text))


@pytest.mark.parametrize("shape", [(288, 576), (288, 288), (50, 96), (64, 96), (1024, 64)])
def test_a_products_row_is_the_same_in_any_batch(shape):
    from graphwsd.analysis.thinc_ops import InferenceOps

    chance, ops = np.random.default_rng(4), InferenceOps()
    rows, weights = (chance.normal(size=size).astype(np.float32) for size in ((700, shape[1]), shape))
    whole = ops.gemm(rows, weights, trans2=True)
    np.testing.assert_allclose(whole, rows.astype(float) @ weights.T, atol=1e-3)
    for size in [*range(1, 30), 129, 513]:
        part = slice(start := chance.integers(100), start + size)
        assert np.array_equal(ops.gemm(rows[part], weights, trans2=True), whole[part])


def test_a_docs_vectors_are_the_same_in_any_batch(nlp):
    from graphwsd.analysis.spacy_pipeline import Pipeline

    pipeline, texts = Pipeline("en", english_parser().path), [text for text in TEXTS if text]

    def vectors(texts):
        docs = [pipeline.nlp.make_doc(text) for text in texts]
        pipeline.shortcuts.parse(docs)
        return [doc.tensor for doc in docs]

    for text, together in zip(texts * 3, vectors(texts * 3), strict=True):
        assert np.array_equal(vectors([text])[0], together)
        np.testing.assert_allclose(together, nlp(text).tensor, atol=1e-4)


def test_new_words_are_not_kept_for_ever(monkeypatch):
    monkeypatch.setattr("graphwsd.analysis.spacy_pipeline.KEPT_STRINGS", 0)
    parser = Parser()
    assert parser.parse_sentences(TEXTS) == english_parser().parse_sentences(TEXTS)
    nlp = parser._pipeline.nlp
    before = len(nlp.vocab.strings)
    assert parser.parse_sentences(["He ate two blorfs."])[0].words[3] == "blorfs"
    assert (len(nlp.vocab.strings), nlp.get_pipe("lemmatizer").cache) == (before, {})


def test_split_tokens_are_kept_as_one_sentence():
    tokens = ["``", "It", "is", "n't", "x-rayed", ".", "''", "New York", "waits", "", "."]
    s, empty = english_parser().parse_tokens([tokens, []])
    assert [s.text[a:b] for a, b in s.spans] == tokens
    assert s.text.startswith("``It isn't x-rayed.'' New York waits")
    assert (s.words[0], s.heads.count(-1), empty.words) == ('"', 1, [])
    with pytest.raises(InputError, match="list of strings"):
        english_parser().parse_tokens(["not split"])


def test_each_example_is_one_sentence():
    texts = [" He sat down. She stood up.\n\nThey left.", " "]
    whole, blank = english_parser().parse_sentences(texts)
    assert (whole.text, whole.spans[0], whole.heads.count(-1), blank.words) == (texts[0], (1, 3), 1, [])


def test_a_callers_doc_keeps_its_tokens(nlp):
    doc = nlp("The  mill’s wheel turned.\n\nIt creaked.")
    tokens = [(s.start + a, tag) for s in from_doc(doc) for (a, _), tag in zip(s.spans, s.upos, strict=True)]
    assert [(at, tag == "SPACE") for at, tag in tokens] == [(token.idx, token.is_space) for token in doc]
    with pytest.raises(SetupError, match="dependency parse"):
        from_doc(nlp.make_doc("No parse here."))


def test_a_missing_parser_says_what_to_do(tmp_path):
    with pytest.raises(SetupError, match="graphwsd setup"):
        Parser(path=tmp_path).parse_sentences(["Hello"])


def test_the_packed_form_is_stable():
    sentence = Sentence(
        "ﬁns go",
        5,
        [(0, 3), (4, 6)],
        ["fins", "go"],
        ["fin", "go"],
        ["NOUN", "VERB"],
        [1, -1],
        ["nsubj:odd", "root"],
    )
    stored = '[[0,1],[3,2],{"0":"fins"},["fin",0],[0,2],[1,0],["nsubj:odd",22]]'
    assert (pack(sentence), unpack("ﬁns go", 5, stored)) == (stored, sentence)
