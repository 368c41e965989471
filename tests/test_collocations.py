import pytest

from graphwsd.analysis.parser import shared_parser
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax, slot_name
from graphwsd.downloads.models import english_parser_path
from graphwsd.lexicon.inflections import Inflections


def tree(rows):
    """From "word/UPOS/head/relation" items, with heads counted from 1."""
    words, upos, heads, relations = map(list, zip(*(item.split("/") for item in rows.split()), strict=True))
    return Syntax(Sentence("", 0, [], words, words, upos, [int(head) - 1 for head in heads], relations))


def filled(syntax):
    words = syntax.headwords
    return {(words[b].form, slot_name(relation, words[a].form)) for a, relation, b in syntax.collocations}


def test_spacy_and_conllu_meet_in_one_relation():
    english_parser_path()
    [parsed] = shared_parser("en", None).parse_sentences(["Guests drink beer during dinner"])
    given = tree("guest/NOUN/2/nsubj drink/VERB/0/root beer/NOUN/2/obj during/ADP/5/case dinner/NOUN/2/obl")
    expected = {("guest", "subject of drink"), ("beer", "object of drink"), ("dinner", "drink during _")}
    assert filled(Syntax(parsed)) == filled(given) == expected
    assert given.frame(1, (1,)) == "obj+obl:during"


def test_a_passive_subject_is_an_object_and_conjuncts_share_their_slot():
    syntax = tree("beer/NOUN/5/nsubj:pass and/CCONJ/3/cc wine/NOUN/1/conj be/AUX/5/aux:pass serve/VERB/0/root")
    assert syntax.patterns(4, (4,)) == [("object", "beer"), ("object", "wine")]


def test_modifiers_compounds_and_particles():
    syntax = tree("put/VERB/0/root hot/ADJ/4/amod tea/NOUN/4/compound cup/NOUN/1/obj down/ADP/1/compound:prt")
    assert filled(syntax) == {
        ("cup", "object of put_down"),
        ("cup", "modified by hot"),
        ("tea", "_ cup"),
        ("cup", "tea _"),
    }


def test_a_relative_pronoun_stands_for_its_noun():
    assert filled(tree("dog/NOUN/0/root that/PRON/3/nsubj bark/VERB/1/acl:relcl")) == {("dog", "subject of bark")}


@pytest.mark.parametrize(
    ("lemma", "pos", "text", "tokens"),
    [
        ("goose", "n", "Two geese and a goose", [(1,), (4,)]),
        ("give_up", "v", "She gives the plan up", [(1, 4)]),
        ("hot_dog", "n", "a hot brown dog", []),
        ("x-ray", "n", "two x - rays or X-rays", [(1, 2, 3), (5,)]),
    ],
)
def test_locating_an_entry(lemma, pos, text, tokens):
    assert Inflections("en", {"geese n": "goose"}).locate(lemma, pos, text.split(), text.split()) == tokens
