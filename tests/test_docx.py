import io
import random
import struct
import subprocess
import sys
import zipfile
import zlib

import docx
import openpyxl
import pytest
from test_fuzz import damaged

from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks
from graphwsd.limits import DOCX_DEPTH, DOCX_TAGS, DOCX_XML_BYTES, OFFICE_PARTS

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
MAIN = "word/document.xml"
COURIER = '<rFonts w:ascii="Courier New"/>'
STYLES = f"""
<style w:styleId="Base"><name w:val="Terminal"/><rPr>{COURIER}</rPr></style>
<style w:styleId="Shell"><basedOn w:val="Base"/></style>
<style w:styleId="Kode"><name w:val="Source Code"/></style>
<style w:styleId="Zip"><name w:val="Postal Code"/><basedOn w:val="Zip"/></style>
<style w:styleId="Secret"><rPr><vanish/></rPr></style>
<style w:styleId="Verzeichnis1"><name w:val="toc 1"/></style>"""
FONTS = """
<font w:name="Iosevka"><charset w:val="00"/><pitch w:val="fixed"/></font>
<font w:name="MS Mincho"><charset w:val="80"/><pitch w:val="fixed"/></font>"""


def r(text, properties=""):
    return f'<r><rPr>{properties}</rPr><t xml:space="preserve">{text}</t></r>'


def p(*runs, style="", properties=""):
    style = style and f'<pStyle w:val="{style}"/>'
    return f"<p><pPr>{style}{properties}</pPr>{''.join(run if run[0] == '<' else r(run) for run in runs)}</p>"


def mark(kind):
    return f'<r><fldChar w:fldCharType="{kind}"/></r>'


def begin(instruction, inside=""):
    return f"{mark('begin')}<r><instrText>{instruction}</instrText></r>{inside}{mark('separate')}"


def control(content, properties=""):
    return f"<sdt><sdtPr>{properties}</sdtPr><sdtContent>{content}</sdtContent></sdt>"


def parts(body, namespace=W, **others):
    def part(root, inside):
        return f'<{root} xmlns="{namespace}" xmlns:w="{namespace}" xmlns:x="urn:x">{inside}</{root}>'

    def links(targets):
        found = (f'<Relationship Type="http://x/{kind}" Target="{name}"/>' for kind, name in targets.items())
        return f"<Relationships>{''.join(found)}</Relationships>"

    others = {"styles": STYLES, "fontTable": FONTS} | others
    return {
        MAIN: part("document", f"<body>{body}</body>"),
        "_rels/.rels": links({"officeDocument": f"/{MAIN}"}),
        "word/_rels/document.xml.rels": links({name: f"{name}.xml" for name in others}),
    } | {f"word/{name}.xml": part(name, inside) for name, inside in others.items()}


def packed(parts, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def block(content, **others):
        (tmp_path / "t.docx").write_bytes(packed(parts(content, **others)) if isinstance(content, str) else content)
        [only] = read_blocks([tmp_path / "t.docx"])
        return only

    return block


def test_the_body_and_the_properties_without_what_is_around_them(read):
    document = docx.Document()
    document.add_heading("The weir")
    document.add_comment(document.add_paragraph("A heron\tstood.\nIt ate.").runs, "Check this.")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Birds"
    table.cell(1, 1).text = "heron"
    document.sections[0].header.paragraphs[0].text = document.sections[0].footer.paragraphs[0].text = "Draft"
    document.core_properties.title, document.core_properties.author = "Rivers", "A. Walker"
    block = read(saved(document))
    assert block.text == "The weir\n\nA heron stood.\nIt ate.\n\nBirds\n\nheron"
    assert block.metadata == {
        "title": "Rivers",
        "author": "A. Walker",
        "created": "2013-12-23",
        "modified": "2013-12-23",
    }


BOX = f"<x:shape><txbxContent>{p('In a box.')}</txbxContent></x:shape>"
FORMS = "<r><x:AlternateContent><x:Choice>{}</x:Choice><x:Fallback>{}</x:Fallback></x:AlternateContent></r>"
SEEN = {
    "nothing": ("", ""),
    "link": (p("See ", f"<hyperlink>{r('the map')}</hyperlink>", "."), "See the map."),
    "hyphens": (p("<r><t>win</t><softHyphen/><t>dow, well</t><noBreakHyphen/><t>known</t></r>"), "window, well-known"),
    "tab stops": (p("a", "<r><tab/></r>", "b", properties="<tabs><tab/></tabs>"), "a b"),
    "breaks": (p("a", "<r><br/></r>", "b", "<r><br/><cr/></r>", "c"), "a\nb\n\nc"),
    "changes": (p("A ", f"<del>{r('big')}<r><br/></r></del><ins>{r('grey')}</ins>", " heron"), "A grey heron"),
    "moves": (p(f"<moveFrom>{r('Now ')}</moveFrom>", "go", f"<moveTo>{r(' now')}</moveTo>"), "go now"),
    "joined paragraphs": (p("A her", properties="<rPr><del/></rPr>") + p("on."), "A heron."),
    "initial": (p("T", properties='<framePr w:dropCap="drop"/>') + p("he weir"), "The weir"),
    "hidden": (p("a", r("x", "<vanish/>"), r("y", '<rStyle w:val="Secret"/>')), "a"),
    "shown again": (p("x", r("a", '<vanish w:val="0"/>'), style="Secret"), "a"),
    "field": (p("By ", begin("IF", begin("REF a") + r("x") + mark("end")), "Ann", mark("end"), "."), "By Ann."),
    "page numbers": (p("a", begin(" PAGE "), "3", mark("end"), f'<fldSimple w:instr="PAGE">{r("4")}</fldSimple>'), "a"),
    "contents field": (p(begin("TOC\\o"), begin("REF"), "x", mark("end")) + p("y", mark("end")) + p("a"), "a"),
    "contents style": (p("x", style="Verzeichnis1") + p("a"), "a"),
    "contents control": (control(p("x"), '<docPartObj><docPartGallery w:val="Table of Contents"/></docPartObj>'), ""),
    "controls": (control(p("a ", control(r("b")), control(r("Click here"), "<showingPlcHdr/>"))), "a b"),
    "box": (p("One ", FORMS.format(BOX, BOX), "sentence.") + p("Next."), "One sentence.\n\nIn a box.\n\nNext."),
    "emoji": (p(FORMS.format("<x:symEx/>", "<t>🦦</t>")), "🦦"),
    "raised": (p("oak", *(r(text, '<vertAlign w:val="superscript"/>') for text in ("12", " st"))), "oak¹² st"),
}


@pytest.mark.parametrize("case", SEEN)
def test_what_a_reader_sees(read, case):
    assert read(SEEN[case][0]).text == SEEN[case][1]


def test_the_strict_form_of_the_standard(read):
    assert read(p("A heron."), namespace="http://purl.oclc.org/ooxml/wordprocessingml/main").text == "A heron."


def test_cited_notes_follow_the_body(read):
    def cite(kind, id):
        return f'<r><{kind}noteReference w:id="{id}"/></r>'

    def notes(kind):
        return "".join(f'<{kind}note w:id="{id}">{p(f"{kind} {id}")}</{kind}note>' for id in range(4))

    own_mark = '<r><footnoteReference w:customMarkFollows="1" w:id="1"/><t>a</t></r>'
    body = p("Oak", cite("end", 1), cite("foot", 2), own_mark, f"<del>{cite('foot', 3)}</del>", ".")
    assert read(body, footnotes=notes("foot"), endnotes=notes("end")).text == "Oak.\n\nfoot 2\n\nfoot 1\n\nend 1"
    with pytest.raises(InputError, match="note is missing"):
        read(body)


@pytest.mark.parametrize(
    ("properties", "is_code"),
    [
        (COURIER, True),
        ('<rFonts w:ascii="DejaVu Sans Mono"/>', True),
        ('<rFonts w:ascii="Iosevka"/>', True),
        ('<rStyle w:val="Shell"/>', True),
        ('<rStyle w:val="Kode"/>', True),
        ('<rStyle w:val="Shell"/><rFonts w:ascii="Arial"/>', False),
        ('<rStyle w:val="Zip"/>', False),
        ('<rFonts w:ascii="Monotype Corsiva"/>', False),
        ('<rFonts w:ascii="MS Mincho"/>', False),
    ],
)
def test_code_stays_in_a_sentence_and_is_left_out_as_a_paragraph(read, properties, is_code):
    block = read(p("To see the files, type ", r("make all", properties), ".") + p(r("x = y", properties), " "))
    assert block.text == "To see the files, type make all." + "\n\nx = y" * (not is_code)
    assert [block.text[a:b] for a, b in block.code] == ["make all"] * is_code


def test_a_fixed_pitch_body_is_prose(read):
    lines = [p(line, style="Shell") for line in ("The heron stood by the", "weir.", " ", "It ate.")]
    block = read(p("Notes") + p(" ") + "".join(lines) + p("x = y", style="Kode"))
    assert (block.text, block.code) == ("Notes\n\nThe heron stood by the\nweir.\n\nIt ate.", [])
    listing = p("total = price(item) * count[item]", style="Shell") * 50
    assert read(p("This adds up the prices.") + listing).text == "This adds up the prices."


def test_the_text_is_the_same_however_it_is_cut_into_runs(read):
    chance, text = random.Random(14), "The heron stood by the weir, and the crêpes ran out."
    wrappers = ["{}", "<ins>{}</ins>", "<smartTag>{}</smartTag>", control("{}"), begin("REF a") + "{}" + mark("end")]
    unseen = ["", "<proofErr/>", f"<del>{r('x')}</del>", r("x", "<vanish/>"), "<r><lastRenderedPageBreak/></r>"]
    for _ in range(100):
        cuts = sorted(chance.sample(range(len(text)), 12))
        runs = [r(text[a:b], chance.choice(["", "<b/>"])) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        assert read(p(*(chance.choice(wrappers).format(run) + chance.choice(unseen) for run in runs))).text == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "protected by a password"),
        (b"%PDF-1.7", "--input-format pdf"),
        (b"{\\rtf1 A heron.}", "is RTF"),
        (b"A heron.", "not a DOCX file.*--input-format"),
        (b"", "not a DOCX file"),
        (saved(openpyxl.Workbook()), "--input-format xlsx"),
        (packed({"content.xml": "<a/>"}), "OpenDocument"),
        (packed(parts(p("a")))[:-30], "damaged"),
        (packed(parts(p("a")), zipfile.ZIP_BZIP2), "damaged"),
        (packed(parts("") | {MAIN: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "DTD"),
        (p(begin("TOC")) + p("Hidden by mistake."), "a field never ends"),
        ("<altChunk/>", "Open it in Word"),
    ],
    ids=lambda value: value if isinstance(value, str) and "<" not in value else "",
)
def test_files_that_cannot_be_read_say_why(read, content, message):
    with pytest.raises(InputError, match=f"t.docx.*{message}"):
        read(content)


def test_damaged_files_give_only_our_errors(read):
    whole, outcomes = parts("".join(body for body, _ in SEEN.values())), set()
    for seed in range(400):
        chance = random.Random(seed)
        victim = chance.choice([*whole, MAIN, MAIN])
        hurt = whole | {victim: damaged(whole[victim].encode(), chance)}
        try:
            read(packed(hurt) if seed % 4 else damaged(packed(whole), chance)).text.encode()
            outcomes.add("read")
        except InputError as error:
            assert "t.docx" in str(error), f"seed {seed}"
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def with_bomb(name, stated=None):
    """A document with a part that unpacks to 3 GB. If it states less, its checksum is right for that much."""
    packer = zlib.compressobj(wbits=-15)
    bomb = (packer.compress(bytes(1_000_000)) + packer.flush(zlib.Z_FULL_FLUSH)) * 3000 + packer.flush()
    others = {other: part for other, part in parts(p("A heron.")).items() if other != name}
    data = bytearray(packed({name: bomb} | others, zipfile.ZIP_STORED))
    entry = data.index(b"PK\x01\x02", len(bomb))
    struct.pack_into("<H", data, entry + 10, zipfile.ZIP_DEFLATED)
    struct.pack_into("<III", data, entry + 16, zlib.crc32(bytes(stated or 0)), len(bomb), stated or 3 * 10**9)
    return bytes(data)


READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))
from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks
try:
    print(*(block.text for block in read_blocks(sys.argv[1:])))
except InputError as error:
    print(error, repr(error.__cause__))
"""
PAST = {
    "picture.docx": (lambda: with_bomb("word/media/image1.png"), "A heron."),
    "bomb.docx": (lambda: with_bomb(MAIN), f"{DOCX_XML_BYTES:,} bytes"),
    "lying.docx": (lambda: with_bomb(MAIN, stated=1000), "damaged. Save it again. BadZipFile"),
    "lying.xlsx": (lambda: with_bomb("xl/workbook.xml", stated=1000), "damaged. Save it again. BadZipFile"),
    "tags.docx": (lambda: packed(parts("<p/>" * DOCX_TAGS)), f"{DOCX_TAGS:,} tags"),
    "deep.docx": (lambda: packed(parts("<sdt>" * DOCX_DEPTH + "</sdt>" * DOCX_DEPTH)), f"{DOCX_DEPTH} levels"),
    "parts.docx": (lambda: b"PK\x01\x02" * (OFFICE_PARTS + 1), f"{OFFICE_PARTS:,} parts"),
}


@pytest.mark.parametrize("name", PAST)
@pytest.mark.posix
def test_only_text_is_unpacked_and_within_limits(tmp_path, name):
    content, message = PAST[name]
    (tmp_path / name).write_bytes(content())
    assert message in subprocess.check_output([sys.executable, "-c", READ_UNDER_A_CAP, tmp_path / name], text=True)


def test_the_deepest_nesting_is_read(read):
    depth = DOCX_DEPTH // 2 - 3
    assert read("<p><txbxContent>" * depth + p("Deep.") + "</txbxContent></p>" * depth).text == "Deep."
