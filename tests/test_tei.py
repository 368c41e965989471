"""TEI as editions have it."""

import random

import orjson
import pytest
from corpus_samples import TEXT, damaged_blocks, reader_of

from graphwsd import limits
from graphwsd.errors import InputError

EDITION = """<?xml version="1.0"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
  <titleStmt><title type="sub">A sketch</title><title>The <hi>Weir</hi></title>
    <author><persName><forename>Ann</forename><surname>Reed</surname></persName><email>a@b.c</email></author>
    <author>Tom Sedge</author></titleStmt>
  <publicationStmt><date when="2019-04-01"/></publicationStmt>
  <sourceDesc><bibl><author>Reed (<date>1801</date>)</author><date>2004</date></bibl>
    <bibl><date>[1865?]</date></bibl></sourceDesc>
</fileDesc></teiHeader>
<text><front><p>A preface.</p></front><body><div>
  <p>The crane<note>A machine.</note> lif<lb break="no"/>
    <fw>Running head 12</fw><pb/>
    ted the <del>iron</del> <choice><sic>steal</sic> <corr>steel</corr></choice>
    beam. A <app><rdg>goose</rdg><lem>heron</lem></app> fished from<lb/>the muddy bank.</p>
  <lg><l>The bank lends</l><l>money to the baker.</l></lg>
</div></body><back><p>An index.</p></back></text></TEI>"""


@pytest.fixture
def read(tmp_path):
    return reader_of(tmp_path, "a.tei", "tei")


def document(body, header="", opening="<TEI>"):
    return f"{opening}<teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"


def test_an_edition_gives_its_clean_text_and_its_sources_date(read):
    [block] = read(EDITION)
    assert (block.text, block.code, block.origin) == (TEXT, [], None)
    assert block.metadata == {"title": "The Weir", "author": "Ann Reed; Tom Sedge", "date": "[1865?]", "year": 1865}


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<head>Weirs</head><p>A <hi>w</hi>eir.</p><list><item>reeds</item></list>", "Weirs\n\nA weir.\n\nreeds"),
        ("<p>a win-\n<lb/>dow</p>", "a win-\ndow"),
        ("<p>a win¬<lb/>dow</p>", "a win\xad\ndow"),
        ('<p>a win\n <lb break="no"/> dow <pb/>sill</p>', "a window sill"),
        ("<p><choice>\n<abbr>Dr</abbr>\n<expan>Doctor</expan>\n</choice>s</p>", "Doctors"),
        ("<p><choice><orig>olde</orig><sic>odle</sic></choice></p>", "olde"),
        ("<p>a <subst>\n<del>h</del>\n<add>c</add>\n</subst>at</p>", "a cat"),
        ("<p>a <app><rdgGrp><rdg>cat</rdg><rdg>hat</rdg></rdgGrp><note>No.</note></app></p>", "a cat"),
        ('<p>a <sic corr="cat">cta</sic> <sic>szt</sic></p>', "a cat szt"),
        (
            "<sp><speaker>Ann</speaker><l>I shall</l><stage>Aside.</stage><l>not go.</l></sp><stage>Exit.</stage>",
            "I shall not go.\n\nAside.\n\nExit.",
        ),
        ("<p>It <figure><head>A weir</head><figDesc>Ink</figDesc></figure>ran.</p>", "It ran.\n\nA weir"),
        ("<quote>One</quote><quote>Two</quote><p>a <quote>third</quote> one</p>", "One\n\nTwo\n\na third one"),
        ('<s>\n<w join="right">Do</w>\n<w>n\'t</w>\n<w>go</w>\n<pc join="left">.</pc>\n</s>', "Don't go."),
        ("<s><w>Do</w><w>n't</w><pc>,</pc><w>Ann</w></s><s><w>I</w><c> </c><w>go</w></s>", "Don't, Ann\n\nI go"),
        ("<p><w>\n  <m>un</m>\n  <m>do</m>\n</w> <w>a<lb/>far</w></p>", "undo afar"),
        ('<p>a b<gap extent="1 letter"/>at</p>', "a b\ufffdat"),
        ('<p>an oak<ref target="#n">1</ref>, page <ref>2</ref></p>', "an oak, page 2"),
        ('<p>Run:</p><ab type="codeblock ">var x</ab><egXML><p>x</p></egXML>', "Run:"),
        ("<p>a <gap><desc>torn</desc></gap> caf&eacute; &amp; <![CDATA[<inn>]]></p>", "a café & <inn>"),
    ],
)
def test_markup_is_read_as_an_editor_would_print_it(read, body, text):
    assert read(document(body))[0].text == text


def test_code_and_formulas_stay_in_their_sentence_as_no_words(read):
    [block] = read(document('<p>Set <seg type="code">var x</seg> to <formula>a + b<hi>2</hi></formula> now.</p>'))
    assert [block.text[start:end] for start, end in block.code] == ["var x", "a + b2"]


def test_p4_with_its_doctype(read):
    doctype = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [<!ENTITY ye "the"><!ENTITY % iso SYSTEM "iso.ent">%iso;]>'
    header = "&boilerplate;<profileDesc><creation><date value='1590'>c. 1590</date></creation></profileDesc>"
    [block] = read("\n" + doctype + document("<div1><p>&ye; weir&mdash;</p></div1>", header).replace("TEI", "TEI.2"))
    assert (block.text, block.metadata) == ("the weir—", {"date": "1590", "year": 1590})


def test_a_corpus_has_a_document_for_each_text(read, caplog):
    texts = [document("<p>One.</p>", opening='<TEI xml:id="first">'), document("<p>Two.</p>"), "<TEI/>"]
    blocks = read("<teiCorpus><teiHeader/>\n" + "\n".join(texts) + "<xi:include href='b.xml'/></teiCorpus>")
    assert [(block.doc.removeprefix(block.file), block.text) for block in blocks] == [
        ("first", "One."),
        (":3", "Two."),
        (":4", ""),
    ]
    assert "includes other files" in caplog.text
    assert "has no words" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<html/>", "--input-format"),
        (document("<p>a & b</p>"), "not well-formed"),
        (document("<p>&chapter;</p>"), "&chapter; is defined in another file"),
        ('<!DOCTYPE TEI [<!ENTITY c SYSTEM "c.xml">]>' + document("&c;"), "&c; is defined in another file"),
        ('<!DOCTYPE TEI [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + document("&b;"), "&b; stands for"),
        (f'<!DOCTYPE TEI [<!ENTITY a "{"x" * 101}">]>' + document("&a;"), "&a; stands for"),
        (document("<hi>" * limits.TEI_DEPTH), "nested more than"),
        ("<TEI><!--" + "\n" * 2 * limits.SENTENCE_CHARACTERS, "a comment has more than"),
        (document("<choice>" + "<a/>" * 60 + "</choice>"), "more than 100 tags"),
        (document("", "<a/>" * 60), "more than 100 tags"),
        (document("<p>weir</p>" * 300), "more than 1,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(read, monkeypatch, content, message):
    monkeypatch.setattr(limits, "TEI_HELD", 100)
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    with pytest.raises(InputError, match=f"a.tei, line 1: .*{message}"):
        read(content)


@pytest.mark.parametrize("tag", ["hi", "p", "choice", "stage"])
def test_the_deepest_nesting_is_read(read, tag):
    depth = limits.TEI_DEPTH - 4
    assert read(document("<p>" + f"<{tag}>" * depth + "weir" + f"</{tag}>" * depth + "</p>"))[0].text == "weir"


def test_markup_at_any_place_changes_no_word(read):
    shapes = ["<hi>{}</hi>", "{}<note>no</note>", "<choice><sic>no</sic><corr>{}</corr></choice>", "<del>no</del>{}"]
    for chance in map(random.Random, range(50)):
        marked = (chance.choice([*shapes, *["{}"] * 9]).format(letter) for letter in TEXT.replace("\n\n", " "))
        assert read(document(f"<p>{''.join(marked)}</p>"))[0].text == TEXT.replace("\n\n", " ")


def test_damage_gives_text_or_our_error(read):
    for block in damaged_blocks(read, EDITION):
        orjson.dumps([block.doc, block.text, block.metadata])
