"""Vertical files as corpus tools write them."""

import random

import orjson
import pytest
from corpus_samples import damaged_blocks, reader_of, tokens_of

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats.token_text import LONGEST_UNMARKED

CORPUS = """<?xml version="1.0"?>
<!-- a comment
over two lines -->
<corpus name="all">
<doc id="d1" year='1931' code="007" title="The "Weir" & a > b, caf&eacute;" kind=letter>
<p><s n="1">
AT&T\tNP\tAT&T
<\tSYM\t<unknown>
<b>\tSYM\t<unknown>

&lt;\tSYM\t<
<name type="place">
New York\tNP\tNew York
</name>
.\tSENT\t.
&copy\tNN\t&copy
</s></p>
</doc>
<doc id="d2"/>
</corpus>
"""


@pytest.fixture
def read(tmp_path):
    return reader_of(tmp_path, "a.vrt", "vertical")


def lines(text):
    return "\n".join(text.split()).replace("~", " ") + "\n"


def names(blocks):
    return [block.doc.replace(block.file, "FILE") for block in blocks if block.first]


def test_tokens_sentences_and_attributes_are_kept(read):
    first, empty = read(CORPUS)
    assert (first.doc, empty.doc, empty.split) == ("d1", "d2", [])
    assert first.metadata == {"year": 1931, "code": "007", "title": 'The "Weir" & a > b, café', "kind": "letter"}
    assert [(one.tokens, one.marks) for one in first.split] == [
        (["AT&T", "<", "<b>", "<", "New York", ".", "&copy"], None)
    ]


def test_glue_gives_the_spacing(read):
    [block] = read(lines("<s> It <g/> 's 3 <g/> - <g/> 0 ! </s> <sentence> Yes . </sentence>"))
    assert [(one.start, one.spelled()[0]) for one in block.split] == [(0, "It's 3-0 !"), (11, "Yes .")]


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        (lines("It ran . Mr . Reed sat ? ! Good"), ["It ran .", "Mr . Reed sat ? !", "Good"]),
        (
            lines('" Go . Now ! " she said . " No . " ( Yes . )'),
            ['" Go .', 'Now ! " she said .', '" No . "', "( Yes . )"],
        ),
        (
            lines("<head> Weirs </head> <p> One <hi> two </hi> </p> three") + "\nfour",
            ["Weirs", "One two", "three", "four"],
        ),
        (lines("3 <g/> . <g/> 5 metres"), ["3 . 5 metres"]),
        ("The DT the\n  weir   NN  weir\n", ["The weir"]),
        (lines("in New~York <3"), ["in New York <3"]),
        ("a\tDT\ta\n\tSYM\t_\n\tweir\tNN\tweir\n", ["a weir"]),
    ],
)
def test_sentences_without_their_tags(read, content, sentences):
    assert tokens_of(read(content)) == sentences


def test_words_with_no_stop_are_cut(read):
    sizes = [len(one.tokens) for block in read("weir\n" * (LONGEST_UNMARKED + 1)) for one in block.split]
    assert sizes == [LONGEST_UNMARKED, 1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ["FILE"]),
        ("<story> a </story>", ["FILE"]),
        ("<doc~id=a> <text> a </text> </doc>", ["a"]),
        ("<text~id=a> <doc~id=b> b </doc> <doc~id=c> c </doc> </text>", ["b", "c"]),
        ("<doc~id=a> <text> a </text> <text> b </text> </doc>", ["a", "a:6"]),
        ("<DOC~ID=a> a <doc~id=b> b", ["a", "b"]),
        ("a <text> b </text> c <text~file=d> </text>", ["FILE", "FILE:2", "FILE:5", "d"]),
    ],
)
def test_documents_and_their_names(read, content, expected):
    assert names(read(lines(content))) == expected


def test_an_inner_document_has_the_outer_ones_attributes(read):
    content = lines("<text~year=1900~genre=news> <doc~year=1901~ref=x> a </doc> </text>")
    assert read(content)[0].metadata == {"year": 1901, "genre": "news", "ref": "x"}
    assert names(read(content, id_field="ref")) == ["x"]
    with pytest.raises(InputError, match="line 2: <doc> has no url .* year, genre, ref"):
        read(content, id_field="url")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("It is plain prose\nthat runs on\n", "line 2: expected one token"),
        ("a\n<!-- open\nb\n", "line 2: this comment never ends"),
        ("<s>\n" + "a\n" * (limits.SENTENCE_TOKENS + 1), "10,000 tokens"),
        ("a" * (limits.SENTENCE_CHARACTERS + 1), "1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=f"a.vrt, .*{message}"):
        read(content)


def test_any_sentences_come_back_with_their_places(read):
    chance, words = random.Random(1), ["weir", ".", "<", ">", "&", '"', "'s", "#", "<!--", "</s>", "é"]
    sentences = [chance.choices(words, k=chance.randint(1, 30)) for _ in range(400)]
    blocks = read("".join("<s>\n" + "".join(f"{word}\tX\r\n" for word in own) + "</s>\n" for own in sentences))
    found = [one for block in blocks for one in block.split]
    assert [one.tokens for one in found] == sentences
    assert [block.first for block in blocks] == [True, False, False, False]
    text = " ".join(one.spelled()[0] for one in found)
    assert all(text.startswith(one.spelled()[0], one.start) for one in found)


def test_damage_gives_tokens_or_our_error(read):
    for block in damaged_blocks(read, CORPUS + lines("a <g/> b . c")):
        orjson.dumps([block.doc, block.metadata, [one.spelled() for one in block.split]])
        assert all(token.strip() for one in block.split for token in one.tokens)
