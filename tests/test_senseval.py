"""Senseval's lexical samples, well formed and not."""

import random

import orjson
import pytest
from corpus_samples import damaged_blocks, reader_of, tokens_of

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats.answers import answered_blocks

SAMPLE = """<?xml version="1.0"?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus lang='english'>
<lexelt item="bank.n">
<instance id="bank.1" docsrc="diary">
<answer instance="bank.1" senseid="P"/>
<answer instance="bank.1"
  senseid="slope"/>
<context>
We didn't row, R&amp;D or not. The <head>banks</head>' mud <!-- sic --> was 3.5 m deep.
</context>
</instance>
</lexelt>
<lexelt item="give.v">
<instance id="give.1"><answer senseid="U"/><context>She <head sats="give_up.001:0">gave</head> it
<sat id="give_up.001:0">up</sat> .</context></instance>
</lexelt>
</corpus>
"""


@pytest.fixture
def read(tmp_path):
    return reader_of(tmp_path, "a.xml", "senseval")


def instance(context, item="line-n", name="one"):
    return f'<lexelt item="{item}">\n<instance id="{name}">\n<context>\n{context}\n</context>\n</instance>\n</lexelt>\n'


def targets(blocks):
    return [
        (mark.id, " ".join(one.tokens[at] for at in mark.tokens), mark.lemma, mark.pos, *mark.senses)
        for block in blocks
        for one in block.split
        for mark in one.marks
    ]


def test_an_instance_is_a_document_with_one_target(read):
    blocks = read(SAMPLE)
    assert (blocks[0].doc, blocks[0].metadata) == ("bank.1", {"lexelt": "bank.n", "docsrc": "diary"})
    assert tokens_of(blocks) == [
        "We did n't row , R&D or not .",
        "The banks ' mud was 3.5 m deep .",
        "She gave it up .",
    ]
    assert targets(blocks) == [("bank.1", "banks", "bank", "n", "slope"), ("give.1", "gave up", "give_up", "v")]


@pytest.mark.parametrize(
    ("context", "sentences"),
    [
        ('<wf pos="""">"</wf> <wf pos="CC">&</wf> <head><wf pos="NN">line</wf></head> <wf>no.</wf>', ['" & line no.']),
        ('a <p="DT"/> <head>line <p="NN"/></head> co. <p="NN"/> " <p="""/>', ['a line co. "']),
        ("<s snum=1> one <s snum=2> <@> <p> a <[hi]> <head>line</head> <&M .> <{sic}> </s>", ["one", "a line sic"]),
        ("a cafe\u0301's <head>line</head>", ["a cafe\u0301 's line"]),
        ("a < b <head>line</head> <&hellip;> <!-- one\ntwo --> end", ["a < b line … end"]),
    ],
)
def test_markup_that_is_not_xml(read, context, sentences):
    blocks = read(instance(context, name="line-n.a} b:"))
    assert tokens_of(blocks) == sentences
    assert targets(blocks) == [("line-n.a}_b:", "line", "line", "n")]


def test_an_item_without_a_part_of_speech_dictates_nothing(read):
    assert targets(read(instance("a <head>line</head> or <head>two</head>", "LEXELT"))) == [("one", "line", "", "")]


@pytest.mark.parametrize(
    ("keys", "senses"),
    [
        ("line 7 cord/0.8 text/0.2 !! unsure\nbank.n 7 P slope\n", [("cord", "text"), ("slope",)]),
        ("line-n 7 U\n\n", [(), ()]),
        ("7 cord\n", [("cord",), ("cord",)]),
    ],
)
def test_a_key_file_beside_a_sample_of_any_ending(tmp_path, keys, senses):
    (tmp_path / "a.test").write_text("".join(instance("<head>it</head>", item, "7") for item in ("line.n", "bank.n")))
    (tmp_path / "a.test.key").write_text(keys)
    assert [found[4:] for found in targets(answered_blocks(str(tmp_path / "a.test"), [], "utf-8"))] == senses


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (instance("no head"), "line 2: the <instance> has no <head>"),
        (SAMPLE[:300], "ends inside an <instance>"),
        (SAMPLE.replace("</instance>", "", 1), "line 15: an <instance> starts inside another"),
        (SAMPLE.replace("<!-- sic -->", "").replace('<lexelt item="give', "<!-- <"), "never ends"),
        ("<html/>", "--input-format"),
        (instance("a " * limits.SENTENCE_CHARACTERS), "1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=f"a.xml, .*{message}"):
        read(content)


def test_no_character_is_lost_and_the_head_is_found(read):
    words = ["weir", ".", "?", '"', "it's", "can't", "(a)", "U.S.", "3,000", "&", "é", "--", "\n", "_"]
    for chance in map(random.Random, range(100)):
        before, after = (" ".join(chance.choices(words, k=chance.randrange(400))) for _ in range(2))
        blocks = read(instance(f"{before} <head>lines</head> {after}"))
        assert "".join(tokens_of(blocks)).replace(" ", "") == "".join(f"{before}lines{after}".split())
        assert targets(blocks) == [("one", "lines", "line", "n")]


def test_damage_gives_instances_or_our_error(read):
    for block in damaged_blocks(read, SAMPLE):
        orjson.dumps([block.doc, block.metadata, targets([block])])
