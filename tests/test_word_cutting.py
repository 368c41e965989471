"""Words and sentences are cut as a reader would cut them."""

import random
import re
import textwrap
import time

import pytest
import spacy
from text_samples import english_parser

from graphwsd.analysis.cutting import Cutter
from graphwsd.analysis.packing import pack, unpack
from graphwsd.analysis.sentence import CONTENT_POS
from graphwsd.analysis.typography import normalise, paragraphs
from graphwsd.formats.plain import text_blocks
from graphwsd.lexicon.inflections import Inflections

PROSE = (
    "In March the ferry left Dover for Calais with Anna Berg, her two sons and a crate of well-fed hens on board. "
    "The Channel was calm - at first - and I slept until 10. Captain Moss, who had sailed for Trinity House since "
    "1981, said that the fog would lift by noon. It did not, and so we lay off the French coast for a day."
)


def parse(text):
    return [s for block in text_blocks(text, "doc") for s in next(english_parser().parse_blocks([block]))]


def tokens(text):
    """The lemma and part of speech of each token, by what the user wrote."""
    return {s.text[a:b]: (s.lemmas[i], s.upos[i]) for s in parse(text) for i, (a, b) in enumerate(s.spans)}


def trees(text):
    """Each sentence's parse, without its punctuation."""
    return [
        [
            (s.lemmas[i], s.upos[i], s.relations[i], s.lemmas[head] if head >= 0 else None)
            for i, head in enumerate(s.heads)
            if s.upos[i] != "PUNCT"
        ]
        for s in parse(text)
    ]


def letters(text):
    return re.sub(r"[\W_]+", "", text).lower()


@pytest.mark.parametrize(
    "written",
    [
        "The barn is made of oak.[7] It leans a little.",
        "The barn[a][citation needed] is made of oak.[1, 2][note 3]It leans a little [4].",
        "The barn† is made of oak.¹² It leans a little.³",
        "The barn is made of oak.12 It leans a little.3,4",
        "The barn is made of oak.<sup>2</sup> It leans a little.",
        '<p>The <a href="http://example.org/a b">barn</a> is made<br/>of oak.</p><p>It <em>leans</em> a little.</p>',
        '{\\an8}<font color="#ffff00">The barn is made of oak.</font>\n<i>It leans a little.</i>',
        "The&nbsp;barn is made of &lt;b&gt;oak&lt;/b&gt;&#46; It leans a little.",
        "The **barn** is _made_ of `oak`. *It leans* a [little](http://example.org/x).",
        "The barn is made of oak.It leans a lit-\ntle.",
        "The BARN is MADE of oak. It leans a lit- tle.",
    ],
)
def test_marks_leave_the_parse_as_it_was(written):
    assert trees(written) == trees("The barn is made of oak. It leans a little.")


def test_a_mark_goes_with_its_own_sentence():
    assert [s.text for s in parse("<i>It rained.</i> [2] *We* left.[3]")] == ["<i>It rained.</i> [2]", "*We* left.[3]"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"Mind the ladder--" he said--"please"—and left.', "ladder said please left"),
        ("Bring a ladder- the roof leaks.", "ladder"),
        ("Chop the onion,3 carrots;leeks(washed)and parsley/ dill.", "onion 3 carrots leeks washed parsley dill"),
        ('We shut the gate.then she said,"Run,"and ran.', "gate then said Run ran"),
        ("Ask @old_mill_ or ann.lee@mill.org about os.path, notes.txt and max_size.", "ann.lee@mill.org os.path"),
        ("See https://mill.org/a_b_/c?d,e--f or /usr/bin/env.", "https://mill.org/a_b_/c?d,e--f"),
        ("Pass --verbose to cover 1,200 km² in 3.5 hours by 10:30.", "--verbose 1,200 km² 3.5 10:30"),
        ("The well-\nknown pre- and post-war day-to-\nday rules.", "well known pre- and war day rules"),
        ("Our pre-\nand post-war maps of short- or long-haul routes.", "pre- and short or"),
    ],
)
def test_tokens(text, words):
    assert set(words.split()) <= set(tokens(text))


@pytest.mark.parametrize(
    ("text", "written", "lemma", "upos"),
    [
        ("They mended the car-\r\n  pet today.", "car-\r\n  pet", "carpet", "NOUN"),
        ("Two pota- toes fell.", "pota- toes", "potato", "NOUN"),
        ("We saw some-\nthing.", "some-\nthing", "something", "PRON"),
        ("We met in a caf&eacute; there.", "caf&eacute;", "café", "NOUN"),
        ("Salt &amp; pepper.", "&amp;", "&", "PUNCT"),
        ("He lost his id on the bus.", "id", "id", "NOUN"),
        ("They wed in secret.", "wed", "wed", "VERB"),
        ("She rose early, as was her wont.", "wont", "wont", "NOUN"),
        ("I think id rather walk.", "d", "would", "AUX"),
        ("We cant and wont pay.", "nt", "not", "PART"),
        ("They were diggin' a hole.", "diggin'", "dig", "VERB"),
        ("He keeps talkin to me.", "talkin", "talk", "VERB"),
        ("They call it 'the cabin' here.", "cabin", "cabin", "NOUN"),
        ("I miss the '80s.", "'80s", "eighties", "NOUN"),
        ("He is in his 40's now.", "40's", "forties", "NOUN"),
        ("It closed in the mid-1960s.", "1960s", "1960s", "NOUN"),
        ("Never lend your LADDERS to him.", "LADDERS", "ladder", "NOUN"),
        ("The US left the WHO.", "US", "us", "PROPN"),
        ("Council Rejects Plan for New Bridge", "Plan", "plan", "NOUN"),
        ("Floods Close Roads Across France", "France", "france", "PROPN"),
        ("Butter\nLemons\nRice", "Lemons", "lemon", "NOUN"),
    ],
)
def test_words(text, written, lemma, upos):
    assert tokens(text)[written] == (lemma, upos)


def test_a_broken_word_is_spelled_whole():
    assert parse("The win-\ndow and the cur- tain")[0].words == ["The", "window", "and", "the", "curtain"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Tent", "Rope", "Sleeping bag"],
        ["To pack:", "socks", "rain coat", "maps"],
        ["- oil the hinge", "- paint the\n  shed", "• sweep up", "2) rest"],
        ["# Care", "wipe the blade."],
        ["Storm hits coast", "The pier was swept away."],
        ["Mayor quits after row over bins", "Rail fares to rise in spring"],
    ],
)
def test_items_and_headings_are_sentences(lines):
    assert [s.text for s in parse("\n".join(lines))] == lines


def test_wrapping_changes_nothing():
    for width in range(14, 90, 3):
        assert trees(textwrap.fill(PROSE, width)) == trees(PROSE), width


def test_an_example_stays_one_sentence():
    (sentence,) = english_parser().parse_sentences(["<p>Tent</p>\n- Rope\n- Maps[2]"])
    assert sentence.heads.count(-1) == 1
    assert [w for w, tag in zip(sentence.words, sentence.upos, strict=True) if tag in CONTENT_POS] == [
        "Tent",
        "Rope",
        "Maps",
    ]


def test_other_languages_get_no_english_rules():
    cutter = Cutter(spacy.blank("it"), "it", is_english=False)
    views = cutter.views("<b>Berlin</b>,id est GLOVES gar- den talkin' 70s[1]", (), False)
    assert [view.text for view in views] == ["Berlin, id est GLOVES gar- den talkin' 70s"]


WORDS = "mill THE Cheese gar den id wed cant like fishin 70s 1970 's in' 12 é ﬁ http://a.org/"
MARKS = "<b> </b> <p> <br> [1] [a] [ ]( ) ( &amp; &nbsp; &#39; &shy; &hellip; * _ ` - - -- — , . / : \" ' ² † @ … • #"
PIECES = [*WORDS.split(), *MARKS.split(), *" " * 14, "\xad", "\n", "\n", "\r\n", "-\n", "\n\n", "\n- ", "ab" * 110]


@pytest.mark.parametrize("seed", range(4))
def test_each_letter_is_in_one_word_and_each_character_in_a_span(seed):
    chance = random.Random(seed)
    for _ in range(100):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 30)))
        plain = "".join(normalise(text, *span).text for span in paragraphs(text))
        for sentences in (parse(text), english_parser().parse_sentences([text])):
            assert letters("".join(word for s in sentences for word in s.words)) == letters(plain), text
            covered = {s.start + i for s in sentences for a, b in s.spans for i in range(a, b)}
            assert covered >= {i for i, c in enumerate(text) if c.strip(" \r\n\xad")}, text
            for s in sentences:
                assert s.heads.count(-1) == bool(s.words) and all(word.strip() for word in s.words), text
                assert s.spans == sorted(s.spans) and unpack(s.text, s.start, pack(s)) == s, text


@pytest.mark.parametrize("piece", ["<a b=c ", "[a ", "a-\n", "Ab\n", "*_", "x,y.", "'in' ", "](a", "<!--", "Ab Cd "])
def test_time_is_linear(piece):
    parse("Load it.")
    cutter = english_parser()._pipeline.cutter

    def seconds(count):
        plain = normalise(piece * count, 0, len(piece) * count)
        started = time.process_time()
        cutter.views(plain.text, plain.line_starts, False)
        return time.process_time() - started

    assert seconds(8000) < 24 * seconds(1000) + 0.1


@pytest.mark.parametrize(
    ("word", "pos", "base"),
    [
        ("vlogging", "v", "vlog"),
        ("strummed", "v", "strum"),
        ("glummest", "a", "glum"),
        ("'60s", "n", "sixties"),
        ("quizzes", "n", "quiz"),
        ("bivouacked", "v", "bivouac"),
        ("grandchildren", "n", "grandchild"),
        ("outswam", "v", "outswim"),
        ("swimmin'", "v", "swim"),
    ],
)
def test_bases(word, pos, base):
    irregular = {"children n": "child", "swam v": "swim"}
    assert base in Inflections("en", irregular).bases(word, pos)
    assert Inflections("en", irregular).bases(word, pos)[-1] == word
    assert Inflections("it", irregular).bases(word, pos) == [word]
