import json
import pickle
import sys

import pytest
import spacy
from processes import prose, shell
from spacy.tokens import DocBin
from tiny_wordnet import KEY

from graphwsd import InputError, SetupError, Tagger, english_parser_path
from graphwsd.formats.spacy_doc import EXTENSIONS
from graphwsd.tagging.spacy_pipe import SensePipe

TEXTS = ["The bank lends money.", "", "She gave the plan up.", " \n", "A subreddit about a crane."]


@pytest.fixture(scope="module")
def nlp(tiny_model):
    nlp = spacy.load(english_parser_path(), exclude=["ner"])
    nlp.add_pipe("graphwsd", config={"model": str(tiny_model), "top": 2, "explain": True})
    return nlp


def values(doc):
    return json.dumps([[token._.get(name) for name in EXTENSIONS] for token in doc])


def senses(doc):
    return {token.text: token._.sense for token in doc if token._.sense}


def test_a_token_gets_its_word_s_fields(nlp, tiny_model):
    word, (the, bank, *_) = Tagger(tiny_model, top=2, explain=True).tag(TEXTS[0]).words[0], nlp(TEXTS[0])
    assert (bank._.sense, bank._.synset, bank._.supersense) == (KEY["lender"], word.synset, "noun.group")
    assert bank._.sense_confidence == word.confidence
    assert (bank._.sense_alternatives, bank._.sense_evidence) == (tuple(word.alternatives), tuple(word.evidence))
    assert the._.sense is the._.sense_reason is None
    assert nlp(TEXTS[4])[1]._.sense_reason == "not in the lexicon"


def test_every_token_of_a_multiword_has_its_sense_even_across_a_line_break(nlp):
    assert senses(nlp(TEXTS[2])) == {"gave": KEY["abandon"], "plan": KEY["plan"], "up": KEY["abandon"]}
    assert senses(nlp("He ate a hot\ndog.")) == {"hot": KEY["hotdog"], "dog": KEY["hotdog"]}


@pytest.mark.slow
def test_a_long_doc_is_tagged_in_the_blocks_of_the_command(nlp, tiny_model):
    text = " ".join(prose(4500).split())
    document = Tagger(tiny_model).tag(text)
    # Other blocks would seldom change a sense, but they would change every confidence.
    wanted = {word.spans[0][0]: (word.sense, word.confidence) for word in document.words}
    got = {token.idx: (token._.sense, token._.sense_confidence) for token in nlp(text)}
    assert sum(got[start] == wanted[start] for start in wanted) > 0.99 * len(wanted)


def test_the_pipeline_s_own_parse_is_used(nlp):
    with nlp.select_pipes(disable="graphwsd"):
        doc = nlp("They smoke.")
    pipe = nlp.get_pipe("graphwsd")
    assert senses(pipe(doc)) == {"smoke": KEY["smoke"]}
    doc[1].pos_ = "PUNCT"
    assert senses(pipe(doc)) == {}


def test_pipe_gives_what_single_calls_give(nlp):
    assert list(map(values, nlp.pipe(TEXTS))) == [values(nlp(text)) for text in TEXTS]


@pytest.mark.slow
def test_two_processes_give_what_one_gives(nlp):
    docs = nlp.pipe(TEXTS * 4, n_process=2, batch_size=3)
    assert list(map(values, docs)) == list(map(values, nlp.pipe(TEXTS * 4)))


def test_senses_survive_a_docbin_and_the_component_a_pickle(nlp):
    packed = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    docs = list(DocBin().from_bytes(packed).get_docs(nlp.vocab))
    wanted = list(map(values, nlp.pipe(TEXTS)))
    assert list(map(values, docs)) == wanted
    assert list(map(values, pickle.loads(pickle.dumps(nlp.get_pipe("graphwsd"))).pipe(docs))) == wanted


@pytest.mark.slow
def test_a_saved_pipeline_loads_with_its_options_where_nothing_imports_graphwsd(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = f"import spacy, sys; print(spacy.load(sys.argv[1])({TEXTS[0]!r})[1]._.sense_alternatives)"
    assert shell(code, tmp_path, command=[sys.executable, "-c"]).out == f"{nlp(TEXTS[0])[1]._.sense_alternatives}\n"


@pytest.mark.slow
def test_a_pipeline_that_does_not_use_the_component_imports_only_its_options():
    code = (
        "import spacy, sys; spacy.blank('en'); spacy.tokens.Token.set_extension('sense', default=0);"
        "print(*sorted(name.partition('.')[2] for name in sys.modules if name.startswith('graphwsd.')))"
    )
    printed = shell(code, command=[sys.executable, "-c"]).out
    assert printed == "component errors files limits options parameters progress strays\n"


def test_without_a_parse_the_error_says_what_to_add(tiny_model):
    blank = spacy.blank("en")
    blank.add_pipe("graphwsd", config={"model": str(tiny_model)})
    with pytest.raises(SetupError, match="after the tagger, parser and lemmatizer"):
        blank("The bank closed.")


def test_a_pipeline_of_another_language_is_refused(tiny_model):
    with pytest.raises(InputError, match="language is 'it'"):
        SensePipe(Tagger(tiny_model), "it")
