"""PDF files, which are written here from their operators."""

import gzip
import io
import logging
import random
import subprocess
import sys
import textwrap
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats.pdf import process as pdf_process
from graphwsd.formats.registry import read_blocks
from graphwsd.options import InputOptions

# The upper half of /L holds two ligatures, a bullet and an accent. /W has a fixed pitch, and does not say so.
FONTS = b"""/Font <<
/R << /Subtype /Type1 /BaseFont /Times-Roman >> /B << /Subtype /Type1 /BaseFont /Times-Bold >>
/C << /Subtype /Type1 /BaseFont /Courier >>
/W << /Subtype /Type1 /BaseFont /Plain /FirstChar 32 /LastChar 126 /Widths [%b] >>
/L << /Subtype /Type1 /BaseFont /Times-Roman /Encoding << /Differences [128 /fi /fl /bullet /acute] >> >>
/U << /Subtype /Type0 /BaseFont /Lost /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /Lost
/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >> >>""" % (b"900 " * 95)
FONTS = FONTS.replace(b"/Subtype", b"/Type /Font /Subtype")
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "
MILL = (
    "The miller opened the sluice before dawn and watched the water fill the narrow channel that his "
    "grandfather had dug from Ashford to the wheel, while a heron stood by the weir and paid no heed to him."
)
BANK = (
    "The bank refused a second loan in the spring, and so the family thought of selling the orchard to a "
    "neighbour who had long wanted it for his bees and who could pay at once."
)


def stream(content, entries=b""):
    """Text is packed here, and bytes are packed already."""
    packed = zlib.compress(content.encode("latin-1")) if isinstance(content, str) else content
    return b"<< %b /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (entries, len(packed), packed)


def document(*contents, page=b"", info=b"", trailer=b"", forms=()):
    """Form n is /Xn. Pages with the same content share it."""
    distinct = {content: 5 + len(forms) + at for at, content in enumerate(dict.fromkeys(contents))}
    first = 5 + len(forms) + len(distinct)
    kids = b" ".join(b"%d 0 R" % (first + at) for at in range(len(contents)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%b] /MediaBox [0 0 612 792] /Resources 3 0 R >>" % (len(contents), kids),
        b"<< %b /XObject << %b >> >>" % (FONTS, b" ".join(b"/X%d %d 0 R" % (n, 5 + n) for n in range(len(forms)))),
        b"<< %b >>" % info,
        *(stream(form, b"/Subtype /Form /BBox [0 0 612 792] /Resources 3 0 R") for form in forms),
        *map(stream, distinct),
        *(b"<< /Type /Page /Parent 2 0 R /Contents %d 0 R %b >>" % (distinct[one], page) for one in contents),
    ]
    data, table = bytearray(b"%PDF-1.4\n"), [b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)]
    for number, body in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = b"trailer\n<< /Size %d /Root 1 0 R /Info 4 0 R %b >>\nstartxref\n%d\n%%%%EOF\n"
    return b"".join([data, *table, end % (len(objects) + 1, trailer, len(data))])


def put(text, y, x=72, font="R", size=11):
    """A line, `y` points below the top of the page."""
    return f"BT /{font} {size} Tf {x} {792 - y} Td ({text}) Tj ET "


def column(lines, y=100, step=13, **style):
    return "".join(put(line, y + step * at, **style) for at, line in enumerate(lines) if line)


def wrap(text, width=70):
    return textwrap.wrap(text, width)


@pytest.fixture
def blocks(tmp_path):
    def read(data):
        (tmp_path / "a.pdf").write_bytes(data)
        return list(read_blocks([tmp_path / "a.pdf"]))

    return read


@pytest.fixture
def paragraphs(blocks):
    return lambda *pages, **more: "".join(block.text for block in blocks(document(*pages, **more))).split("\n\n")


def test_headings_paragraphs_and_items_stand_apart(paragraphs):
    items = ["\x82 barley for the brewer and his two sons", "\x82 oats", "1. Open the gate", "2. Shut it again"]
    page = put("The Mill", 87, font="B") + column([*wrap(MILL), "", *wrap(BANK), *items], font="L")
    assert paragraphs(page) == ["The Mill", MILL, BANK, *(item.replace("\x82", "•") for item in items)]


def test_an_indent_starts_a_paragraph_in_double_spaced_text(paragraphs):
    first, *rest = wrap(BANK)
    page = column(wrap(MILL), step=26) + put(first, 178, x=95) + column(rest, 204, step=26)
    assert paragraphs(page) == [MILL, BANK]


def test_line_spacing_may_change_within_a_document(paragraphs):
    page = column([*wrap(MILL), "", *wrap(MILL)]) + column(wrap(BANK), 300, 17)
    assert paragraphs(page) == [MILL, MILL, BANK]


def test_a_paragraph_runs_over_a_page_break_past_a_footnote_and_a_head(paragraphs):
    lines = wrap(MILL, 60)
    head = put("Mills of the valley", 45)
    first = head + column(lines[:2], 650) + put("It was rebuilt in stone.", 700, size=8) + put("1", 750, 300)
    assert paragraphs(first, head + column(lines[2:]) + put("2", 750, 300)) == [MILL, "It was rebuilt in stone."]


def test_a_paragraph_runs_on_past_a_table_and_a_footnote_runs_on_too(paragraphs):
    text, note = wrap(MILL), wrap(BANK)
    first = column(text[:2], 600) + column(note[:2], 680, 10, size=8)
    second = put("Barley", 100) + put("Table 1: Crops", 130) + column(text[2:], 170) + column(note[2:], 680, size=8)
    assert paragraphs(first, second) == [MILL, BANK, "Barley", "Table 1: Crops"]


def test_heads_may_alternate_and_change_by_chapter(paragraphs):
    heads = ["Water", "A History", "Stones", "A History", "Flour", "A History", "Debts"]
    pages = [
        put(head, 70, 200) + put(11 + at, 70, 72 if at % 2 else 520) + column(wrap(MILL, 60), 110 + at * 20)
        for at, head in enumerate(heads)
    ]
    assert paragraphs(*pages) == [MILL] * 7


def test_chapter_titles_at_one_height_are_no_heads(paragraphs):
    pages = [put(f"Chapter {n}", 100, size=18) + column(wrap(MILL), 140) for n in (1, 2, 3)]
    assert paragraphs(*pages) == ["Chapter 1", MILL, "Chapter 2", MILL, "Chapter 3", MILL]


@pytest.mark.parametrize(
    "margin",
    [
        put("Harbour trust", 45),
        put("Page 1 of 1", 730),
        put("- iv -", 730),
        put("Draft report", 735) + put("1", 735, 520),
        put("Draft report", 68, size=8),
        f"/Artifact BMC {put('Draft report', 70)} EMC ",
    ],
)
def test_a_single_page_loses_its_head_or_foot(paragraphs, margin):
    assert paragraphs(margin + column(wrap(MILL))) == [MILL]


def test_a_single_page_keeps_its_first_and_last_lines(paragraphs):
    page = put("The Mill", 66) + column(wrap(MILL)) + put("It still stands.", 730)
    assert paragraphs(page) == ["The Mill", MILL, "It still stands."]


def test_a_watermark_is_left_out(paragraphs):
    stamp = "BT /B 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET "
    assert paragraphs(stamp + column(wrap(MILL, 60)), stamp + column(wrap(BANK), 200)) == [MILL, BANK]


def test_contents_and_index_are_left_out(paragraphs):
    contents = ["Contents", "Water . . . . . . . . 2", "Stones and how", "they are cut........2", "Flour ....... iv"]
    index = [f"{word}{letter}, 2, 3" for word in ("wheel", "weir") for letter in "abcdefgh"]
    assert paragraphs(column(contents), column(wrap(MILL)), column(index)) == ["Contents", MILL]


@pytest.mark.parametrize("by_rows", [False, True])
def test_two_columns(paragraphs, by_rows):
    text = f"{MILL[:-1]} and {BANK.lower()}"
    lines = wrap(text, 40)
    half = (len(lines) + 1) // 2
    places = [(100 + 13 * (at % half), 72 if at < half else 320, line) for at, line in enumerate(lines)]
    assert paragraphs("".join(put(line, y, x) for y, x, line in (sorted(places) if by_rows else places))) == [text]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1 0 0", "0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -180 792"])
def test_turned_pages(paragraphs, rotation, matrix):
    page = f"{matrix} cm " + put("Harbour trust", 45) + column([*wrap(MILL), "", *wrap(BANK)], 300)
    assert paragraphs(page, page=b"/Rotate %d" % rotation)[-2:] == [MILL, BANK]


def test_cells_stand_apart_and_short_lines_keep_their_breaks(paragraphs):
    page = put("Crop", 100) + put("Price", 100, 200) + column(["barley", "oats", "rye"], 200)
    assert paragraphs(page) == ["Crop", "Price", "barley\noats\nrye"]


def test_the_wide_spaces_of_a_narrow_justified_column_part_no_cells(paragraphs):
    page = column(["A heron stood by the"], font="C") + put("weir", 113, font="C") + put("listening", 113, 144.6, "C")
    assert paragraphs(page + put("to the mill.", 126, font="C")) == [
        "A heron stood by the\nweir listening\nto the mill."
    ]


def test_a_hyphen_at_a_lines_end_is_left_to_the_rules_for_plain_text(paragraphs):
    lines = ["The miller stood for an hour at the open win-", "dow and then hummed to himself a well-", "known tune."]
    assert paragraphs(column(lines)) == ["\n".join(lines)]


def test_ligatures_accents_and_a_large_first_letter(paragraphs):
    page = put("T", 113, size=30) + put("he \x80ne \x81our of the caf\x83e", 100, 91, font="L")
    assert paragraphs(page) == ["The fine flour of the café"]


def test_spaces_are_told_by_the_gaps(paragraphs):
    page = "BT /R 11 Tf 72 600 Td (tak) Tj 2.7 Tc (ee) Tj 0 Tc [245 (ffect )] TJ -2.75 Tw (ev ery) Tj ET"
    assert paragraphs(page) == ["take effect every"]


def test_raised_marks_do_not_cling_to_words(paragraphs):
    raised = "/R 7 Tf 4 Ts ({}) Tj /R 11 Tf 0 Ts ({}) Tj "
    marks = [("12", " fell on the 1"), ("st", " with 10"), ("3", " acorns."), ("*", "")]
    text = "BT /R 11 Tf 72 600 Td (The oak) Tj " + "".join(raised.format(*mark) for mark in marks)
    note = "ET BT 72 100 Td " + raised.format("12", "It was old.") + "ET"
    assert paragraphs(text + note) == ["The oak fell on the 1st with 10³ acorns.", "It was old."]


@pytest.mark.parametrize("font", ["C", "W"])
def test_code_is_left_out_or_marked(blocks, font):
    inline = (
        f"BT /R 11 Tf 72 600 Td (Type ) Tj /{font} 11 Tf (make flour) Tj /R 11 Tf ( in /usr/bin or mill_dir.) Tj ET "
    )
    [block] = blocks(document(column(wrap(MILL)) + inline + column(["if wheel:", "  grind(corn)"], 220, font=font)))
    assert block.text == f"{MILL}\n\nType make flour in /usr/bin or mill_dir."
    assert [block.text[start:end] for start, end in block.code] == ["make flour", "/usr/bin", "mill_dir"]


def test_typewritten_text_is_no_code(blocks):
    typed = column([*wrap(MILL), "", *wrap(BANK)], font="C")
    [block] = blocks(document(put("A Letter", 80, size=14) + typed))
    assert (block.text, block.code) == (f"A Letter\n\n{MILL}\n\n{BANK}", [])
    [block] = blocks(document(column([*wrap(MILL), ""] * 5, 200), typed))
    assert block.text.endswith(BANK) and not block.code


def test_any_layout_gives_the_words_in_order(paragraphs):
    chance = random.Random(1)
    words = f"{MILL} {BANK}".lower().replace(".", "").replace(",", "").split()
    for _ in range(40):
        texts = [" ".join(chance.choices(words, k=chance.randint(8, 120))).capitalize() + "." for _ in range(12)]
        columns, rows, step = chance.choice([1, 2]), chance.randint(15, 35), chance.choice([12, 14, 17])
        font = chance.choice("RC")
        lines = [line for text in texts for line in [*wrap(text, 72 // columns), ""]]
        parts = [lines[at : at + rows] for at in range(0, len(lines), rows)]
        drawn = [column(one, 90, step, x=72 + at % columns * 250, font=font, size=10) for at, one in enumerate(parts)]
        pages = [
            put("Harbour trust", 50) + "".join(drawn[at : at + columns]) + put(at // columns + 1, 750, 300)
            for at in range(0, len(drawn), columns)
        ]
        found = paragraphs(*pages)
        assert " ".join(found).split() == " ".join(texts).split()
        assert all(paragraph.endswith(".") for paragraph in found)


def test_metadata(blocks):
    info = b"/Title <FEFF00430061006600E9> /Author (Ann Weir) /Subject ( ) /Keywords (mills) /CreationDate (D:%b)"
    [block] = blocks(document("", "", info=info % b"19310405120000+01'00'"))
    assert block.text == ""
    assert block.metadata == {
        "title": "Café",
        "author": "Ann Weir",
        "keywords": "mills",
        "date": "1931-04-05",
        "pages": 2,
    }
    assert blocks(document("", info=info % b"1931"))[0].metadata["date"] == "1931"
    assert blocks(document("", info=b"/Title <FEFFD800> /CreationDate (D:19311399)"))[0].metadata == {"pages": 1}


def test_gzip_on_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(document(column(wrap(MILL)))))))
    [block] = read_blocks(["-"], InputOptions(input_format="pdf"))
    assert (block.doc, block.text) == ("stdin", MILL)


GLYPHS = "BT /U 11 Tf 72 600 Td <" + "".join(f"{ord(letter) - 29:04x}" for letter in MILL[:60]) + "> Tj ET"
LOCK = b"/ID [(a) (a)] /Encrypt << /Filter /%%b /V 1 /R 2 /P -4 /O (%b) /U (%b) >>" % (b"o" * 32, b"u" * 32)
BROKEN = b"x\x9c" + b"\xff" * 20
REFUSED = {
    "scan": (document(PICTURE, PICTURE), "is a scanned PDF.*Run OCR"),
    "stamped scan": (document(*[PICTURE + put("Scanned at the library", 770)] * 2), "is a scanned PDF"),
    "glyphs": (document(GLYPHS), "do not say which letters"),
    "password": (document("", trailer=LOCK % b"Standard"), "protected by a password"),
    "certificate": (document("", trailer=LOCK % b"Other"), "encrypted for certain readers"),
    "cut short": (document(column(wrap(MILL)))[:-300], "its end is missing"),
    "no pages": (b"%PDF-1.4\nendobj\n%%EOF", "damaged"),
    "broken stream": (document(BROKEN), "damaged"),
    "empty": (b"", "not a PDF file"),
    "web page": (b"<html>Not found</html>", "not a PDF file"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(blocks, case):
    with pytest.raises(InputError, match=rf"a\.pdf .*{REFUSED[case][1]}"):
        blocks(REFUSED[case][0])


@pytest.mark.parametrize(
    ("page", "said"), [(PICTURE, "2 of 4 pages (a scan"), (GLYPHS, "2 of 4 pages (fonts"), (BROKEN, "partly damaged")]
)
def test_pages_that_cannot_be_read_are_reported(paragraphs, caplog, page, said):
    with caplog.at_level(logging.WARNING, "graphwsd"):
        assert paragraphs(page, column(wrap(MILL)), "", page) == [MILL]
    assert [said in record.message for record in caplog.records] == [True]


def test_a_scan_with_recognised_text_is_read(paragraphs):
    assert paragraphs(PICTURE + "3 Tr " + column(wrap(MILL))) == [MILL]


def test_damage_gives_text_or_our_error(blocks):
    chance = random.Random(2)
    content = put("Mills", 45) + column(wrap(MILL)) + column(wrap(BANK), 300, font="C") + put("1", 750)
    splinters = [b"", b"-", b"0", b" 0 0 0 0 0 0 cm ", b"99999999999", b"(", b"<<", b"/R 0 Tf", b"\xff", b" 4 0 R "]

    def damaged(data):
        for _ in range(chance.choice([1, 2, 5])):
            at = chance.randrange(len(data))
            data = data[:at] + chance.choice(splinters) + data[at + chance.choice([0, 1, 3, 40]) :]
        return data

    for _ in range(150):
        assert blocks(document(damaged(content.encode()).decode("latin-1"), content))
        try:
            assert blocks(damaged(document(content, "")))
        except InputError as error:
            assert "a.pdf" in str(error) and "too much" not in str(error)


def test_threads_read_at_once_and_a_lost_process_is_replaced(tmp_path):
    texts = [f"{MILL} It was day {day}." for day in range(12)]
    for at, text in enumerate(texts):
        (tmp_path / f"{at}.pdf").write_bytes(document(column(wrap(text))))
    for _ in range(2):
        with ThreadPoolExecutor(2) as threads:
            found = threads.map(lambda at: next(read_blocks([tmp_path / f"{at}.pdf"])).text, range(12))
            assert list(found) == texts
        for process in pdf_process._idle:
            process.kill()
            process.wait()


def inflating(unit, megabytes):
    """A packed stream, made without packing all of it."""
    packer = zlib.compressobj()
    first, next_one = (packer.compress(unit * (10**6 // len(unit))) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "ab")
    return first + next_one * (megabytes - 1)


READ_UNDER_A_CAP = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))
from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks
try:
    list(read_blocks([sys.argv[1]]))
except InputError as error:
    print(error)
"""
PAST = {
    "pages": (lambda: document(*[""] * (limits.PDF_PAGES + 1)), "20,000 pages"),
    "characters": (lambda: document("".join(put("ab " * 10_000, y) for y in range(0, 700, 20))), "characters"),
    "stream": (lambda: document(inflating(b" ", 3000)), "unpacks to"),
    "forms": (
        lambda: document("/X0 Do", forms=[*(f"/X{n + 1} Do " * 10 for n in range(12)), put("a", 9)]),
        "unpacks to",
    ),
    "shared stream": (lambda: document(*[inflating(b"q Q ", 20)] * 1000), "takes too long"),
}


@pytest.mark.parametrize("case", PAST)
def test_a_file_past_a_limit_is_refused(tmp_path, case):
    (tmp_path / "a.pdf").write_bytes(PAST[case][0]())
    run = subprocess.run([sys.executable, "-c", READ_UNDER_A_CAP, tmp_path / "a.pdf"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert PAST[case][1] in run.stdout


@pytest.mark.parametrize(("limit", "said"), [("PDF_RUNS", "2 lines"), ("PDF_CHARACTERS", "2 characters")])
def test_the_limits_that_only_a_large_file_reaches(monkeypatch, limit, said):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(pdf_process._Allowance, "_watch", lambda _: None)  # which would end this process
    assert said in next(pdf_process._answers(document(column(wrap(MILL)))))


def test_a_file_with_too_many_bytes_is_refused(blocks, monkeypatch):
    monkeypatch.setattr(limits, "PDF_BYTES", 1000)
    with pytest.raises(InputError, match="more than 1,000 bytes"):
        blocks(gzip.compress(document("")))
