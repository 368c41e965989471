import csv
import html
import io
import json
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from processes import prose, shell
from tiny_wordnet import KEY
from world import ok

import graphwsd
from graphwsd import InputError, SetupError, Tagger
from graphwsd.formats.jsonl import sentence_record

BANKS = "The bank lends money. We sat on the bank of the river."
PYTHON = [sys.executable, "-c"]


@pytest.fixture(scope="module")
def tagger(tiny_model):
    return Tagger(tiny_model)


def found(document):
    return [(word.text, word.sense) for word in document.words]


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, graphwsd.cli; print({'numpy', 'spacy', 'neo4j', 'nltk'} & set(sys.modules))"
    assert shell(code, command=PYTHON).out == "set()\n"


def test_every_public_name_resolves_and_no_other():
    assert [getattr(graphwsd, name).__name__ for name in dir(graphwsd)] == graphwsd.__all__
    assert not hasattr(graphwsd, "Tager")


def test_the_api_gives_the_records_of_the_command(tiny_model):
    text = prose(3500)
    options = ["--top", 2, "--explain", "--categories", "broad", "--min-confidence", 0.6, "--method", "maxent"]
    printed = ok("tag", "--text", text, "--format", "jsonl", "--model", tiny_model, *options)
    tagger = Tagger(tiny_model, top=2, explain=True, categories="broad", min_confidence=0.6, method="maxent")
    records = [json.loads(json.dumps(sentence_record(sentence))) for sentence in tagger.tag(text).sentences]
    assert records == list(map(json.loads, printed.splitlines()))


def test_with_no_model_the_error_names_setup_and_nothing_is_made(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "home"))
    with pytest.raises(SetupError, match="graphwsd setup"):
        Tagger()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("method", "argument", "remedy"),
    [
        ("tag", ["The", "bank"], "tag_tokens"),
        ("tag", b"The bank", "one string"),
        ("tag_tokens", "The bank", "Pass a text to tag"),
        ("tag_tokens", ["The", 7], "list of strings"),
        ("tag_tokens", [["The"], "bank"], "list of strings"),
        ("tag_tokens", [("The", "DT"), ("bank", "NN")], "pairs"),
        ("tag_many", "The bank", "Pass one text to tag"),
        ("tag_many", {"a": "The bank"}, "zip"),
        ("tag_many", ["A dog.", ["The", "bank"]], "Item 1 has list.*tag_tokens"),
        ("tag_many", [{"story": "The bank"}], "text_field="),
    ],
)
def test_the_wrong_type_is_told_what_to_pass(tagger, method, argument, remedy):
    with pytest.raises(InputError, match=remedy):
        list(getattr(tagger, method)(argument))


def test_a_domain_is_one_name(tiny_model):
    with pytest.raises(InputError, match="one string"):
        Tagger(tiny_model, domain=["news"])


def test_a_stream_gives_one_result_for_each_input_with_its_id(tagger):
    long, key = prose(3500), object()
    items = ["", (BANKS, key), None, {"text": long, "id": "long", "year": 1931}, (" \n", 0), float("nan"), "A heron."]
    documents = list(tagger.tag_many(items))
    assert [document.id for document in documents] == [0, key, 2, "long", 0, 5, 6]
    assert [document.text for document in documents] == ["", BANKS, "", long, " \n", "", "A heron."]
    assert documents[3].metadata == {"year": 1931}
    assert [one.sentences for one in documents] == [tagger.tag(one.text, id=one.id).sentences for one in documents]


@pytest.mark.parametrize("text", ["", "A heron waded."])
def test_an_endless_stream_is_read_only_a_batch_ahead(tagger, text):
    numbers = count()
    documents = tagger.tag_many((text, number) for number in numbers)
    assert [document.id for document in islice(documents, 3)] == [0, 1, 2]
    assert next(numbers) <= 2000


@pytest.mark.slow
def test_a_stream_on_two_workers_keeps_ids_that_cannot_be_pickled(tagger):
    items = [(text, (part for part in ())) for text in [*prose(6000).split("\n"), prose(5000)]]
    assert list(tagger.tag_many(items, workers=2)) == list(tagger.tag_many(items))


def test_tokens_stay_as_the_caller_split_them(tagger):
    document = tagger.tag_tokens(
        [["She", "gave", "it", "up", "."], [], ["A", "hot", "dog", "was", "bought", ",", "wasn't", "it", "?"]]
    )
    assert [len(sentence.sentence.words) for sentence in document.sentences] == [5, 0, 9]
    assert [(word.lemma, word.tokens) for word in document.words[:2]] == [("give_up", (1, 3)), ("hot_dog", (1, 2))]
    assert [document.text[a:b] for word in document.words[:2] for a, b in word.spans] == ["gave", "up", "hot dog"]
    assert tagger.tag_tokens([]).sentences == []


@pytest.mark.parametrize(
    ("text", "only", "texts"),
    [
        (BANKS, "Bank", ["bank", "bank"]),
        (BANKS, (36, 40), ["bank"]),
        ("The geese fled from the heron.", "goose", ["geese"]),
        ("She gave the plan up.", "give up", ["gave up"]),
        ("She gave the plan up.", "gave", ["gave up"]),
        ("The baker ate a hot dog.", "hot_dog", ["hot dog"]),
    ],
)
def test_only_keeps_the_named_word_with_the_sense_that_it_has_anyway(tagger, text, only, texts):
    words = tagger.tag(text, only=only).words
    assert [word.text for word in words] == texts
    assert all(word in tagger.tag(text).words for word in words)


def test_only_a_function_word_gives_a_reason(tagger):
    [word] = tagger.tag(BANKS, only="of").words
    assert (word.sense, word.reason, word.spans) == (None, "not a content word", [(41, 43)])


def test_a_token_index_counts_through_the_document(tagger):
    tokens = [["The", "bank", "closed"], ["The", "bank", "flooded"]]
    for key in (KEY["slope"], KEY["lender"]):
        [word] = tagger.tag_tokens(tokens, only=4, fixed={4: key}).words
        assert (word.spans, word.sense) == ([(20, 24)], key)


def test_a_fixed_sense_stands_and_a_span_beats_a_word(tiny_model):
    fixed = {(36, 40): KEY["lender"], "bank": KEY["slope"]}
    words = Tagger(tiny_model, explain=True).tag(BANKS, fixed=fixed, only="bank").words
    assert [(word.sense, word.confidence) for word in words] == [(KEY["slope"], 1), (KEY["lender"], 1)]
    assert words[0].evidence[0].because == "the caller gave it"


def test_a_split_verb_can_be_fixed(tagger):
    document = tagger.tag("She gave the plan up.", fixed={"gave up": KEY["give"]})
    assert found(document) == [("gave up", KEY["give"]), ("plan", KEY["plan"])]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "heron"}, "'heron' is not in the text"),
        ({"only": "ban"}, "'ban' is not in the text"),
        ({"only": "saton"}, "'saton' is not in the text"),
        ({"only": ""}, "'' is not in the text"),
        ({"only": (500, 504)}, "No word of the text is at"),
        ({"only": 1}, r"its characters, like \(4, 8\)"),
        ({"fixed": {"heron": KEY["heron"]}}, "'heron' is not in the text"),
        ({"fixed": {"bank": "bank%9"}}, "no sense 'bank%9'"),
        ({"fixed": ["bank"]}, "as a dict"),
    ],
)
def test_a_place_that_names_nothing_is_an_error(tagger, options, message):
    with pytest.raises(InputError, match=message):
        tagger.tag(BANKS, **options)


def test_a_token_past_the_end_is_an_error(tagger):
    with pytest.raises(InputError, match="no token 2"):
        tagger.tag_tokens(["The", "bank"], only=2)


def test_rows_are_flat_and_metadata_overwrites_no_column(tagger):
    [document] = tagger.tag_many([{"text": "It rained. A heron.", "id": "d1", "year": 1931, "sense": "none"}])
    table = io.StringIO()
    writer = csv.DictWriter(table, document.rows()[0])
    writer.writeheader()
    writer.writerows(document.rows())
    row = list(csv.DictReader(io.StringIO(table.getvalue())))[-1]
    wanted = {"id": "d1", "sentence": "1", "start": "13", "end": "18", "sense": KEY["heron"], "year": "1931"}
    assert row.items() >= (wanted | {"meta_sense": "none"}).items()


def test_a_document_prints_as_the_command_does_and_a_prompt_gets_the_start(tagger, tiny_model):
    assert str(tagger.tag(BANKS, id="text")) == ok("tag", "--text", BANKS, "--model", tiny_model).rstrip()
    long = tagger.tag("A heron waded.\n\n" * 40)
    assert (str(long).count("A heron"), repr(long).count("A heron")) == (40, 30)
    assert repr(long).endswith("30 of 40 sentences")


def test_a_notebook_gets_no_markup_from_the_text_the_id_or_a_definition(tagger):
    frame = tagger.tag('The plan "><script>alert(1)</script> failed.', id="<i>one</i>")._repr_html_()
    page = html.unescape(re.fullmatch(r'<iframe sandbox [^<>]* srcdoc="([^"<>]*)"></iframe>', frame)[1])
    assert not re.search("<script|<i>|<b>ahead", page)
    assert "&lt;b&gt;ahead" in page and "&lt;i&gt;one" in page


def test_a_pickled_tagger_is_small_and_keeps_its_options(tiny_model):
    tagger = Tagger(tiny_model, top=2)
    packed = pickle.dumps(tagger)
    assert len(packed) < 10_000
    assert pickle.loads(packed).tag(BANKS) == tagger.tag(BANKS)


def test_eight_threads_on_a_new_tagger_give_the_serial_result(tiny_model):
    tagger, texts = Tagger(tiny_model, top=7, explain=True), prose(2000).split("\n\n")
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(tagger.tag, texts))
    assert together == list(map(tagger.tag, texts))


def test_a_word_without_a_sense_has_no_synset(tagger):
    assert tagger.tag("A subreddit.").words[0].nltk_synset() is None


SYNSET = """
import nltk, graphwsd
nltk.data.path.clear()
for offset in ("09213565-n", "01385255-a"):
    try:
        print(graphwsd.Word("", [], (), "", "", offset=offset).nltk_synset().name())
    except graphwsd.GraphwsdError as error:
        print(error)
"""


@pytest.mark.slow
def test_a_synset_comes_from_our_wordnet_if_nltk_has_none(tmp_path):
    from graphwsd.downloads.corpora import corpus_path

    corpus_path("wordnet")
    slope, satellite = shell(SYNSET, command=PYTHON).out.splitlines()
    assert (slope, satellite) == ("bank.n.01", "enormous.s.01")
    assert "graphwsd setup" in shell(SYNSET, command=PYTHON, env={"GRAPHWSD_CACHE": tmp_path}).out
    assert not list(tmp_path.iterdir())
