import gzip
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from graphwsd import limits
from graphwsd.analysis.parser import Parser
from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks


def conllu(size):
    return "".join(f"{i}\ta\ta\tX\t_\t_\t{i - 1}\tdep\t_\t_\n" for i in range(1, size + 1))


def xml(inside):
    return f"<text><sentence>{inside}</sentence></text>"


SHEET = b'<worksheet xmlns="%b"><sheetData>%%b</sheetData></worksheet>' % openpyxl.xml.constants.SHEET_MAIN_NS.encode()


def workbook(rows=b"", **parts):
    """A workbook with these rows under its header, and with these parts added or replaced."""
    saved, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(saved)
    header = b'<row><c t="inlineStr"><is><t>a</t></is></c></row>'
    sheet = {"xl/worksheets/sheet1.xml": SHEET % (header + rows)}
    with (
        zipfile.ZipFile(saved) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, data in ({name: source.read(name) for name in source.namelist()} | sheet | parts).items():
            archive.writestr(name, data)
    return packed.getvalue()


def styles(xml):
    return workbook(**{"xl/styles.xml": xml})


READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))
from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks
from graphwsd.formats.tables import read_table
path = sys.argv[1]
try:
    is_table = path.endswith((".csv", ".tsv", ".xlsx"))
    print(sum(1 for _ in (read_table(path, columns={"a": []}, required=["a"]) if is_table else read_blocks([path]))))
except InputError as error:
    print(error, repr(error.__cause__))
"""
CELL = b"<c><v>1</v></c>"
PAST = {
    "line.jsonl": (lambda: "x" * (limits.LINE_CHARACTERS + 1), "line 1: the line is longer"),
    "deep.jsonl": (lambda: "[" * 200_000, "nested too deeply"),
    "tokens.conllu": (lambda: conllu(limits.SENTENCE_TOKENS + 1), "10,000 tokens"),
    "comments.conllu": (lambda: "# remark\n" * 200_000, "1,000,000 characters"),
    "tokens.xml": (lambda: xml("<wf>a</wf>" * (limits.SENTENCE_TOKENS + 1)), "10,000 tokens"),
    "attribute.xml": (lambda: xml(f'<wf lemma="{"a" * 2_000_000}"/>'), "1,000,000 characters"),
    "deep.xml": (lambda: "<a>" * (limits.XML_DEPTH + 1), "nested more than"),
    "entity.xml": (lambda: '<!DOCTYPE text [<!ENTITY a "b">]>' + xml("<wf>&a;</wf>"), "entities"),
    "outside.xml": (lambda: '<!DOCTYPE text SYSTEM "own.dtd">' + xml("<wf>&a;</wf>"), "entities"),
    "lines.csv": (lambda: "a\n" + "1\n" * limits.TABLE_ROWS, "2,000,000 lines"),
    "characters.csv": (lambda: "a\n" + ("é" * 199 + "\n") * (limits.TABLE_CHARACTERS // 200), "250,000,000 char"),
    "columns.csv": (lambda: "a" + ",b" * limits.TABLE_COLUMNS, "20,000 columns"),
    "cell.csv": (lambda: "a\n" + "x" * (limits.SENTENCE_CHARACTERS + 1), "line 2: a cell has more than 1,000,000"),
    "packed.xlsx": (lambda: bytes(limits.WORKBOOK_BYTES + 1), "200,000,000 bytes"),
    "unpacked.xlsx": (lambda: workbook(b" " * limits.WORKBOOK_BYTES), "200,000,000 bytes, unpacked"),
    "rows.xlsx": (lambda: workbook(b"<row>%b</row>" % (CELL * 5) * limits.TABLE_ROWS), "2,000,000 rows"),
    "far-down.xlsx": (lambda: workbook(b'<row r="2000001">%b</row>' % CELL), "2,000,000 rows"),
    "cells.xlsx": (lambda: workbook(b"<row>%b</row>" % (b'<c s="0"/>' + b"<c/>" * 19) * 10**6), "20,000,000 cells"),
    "one-row.xlsx": (lambda: workbook(b"<row>%b</row>" % (b"<c/>" * limits.WORKBOOK_CELLS)), "20,000,000 cells"),
    "far-right.xlsx": (lambda: workbook(b'<row><c r="XFD1"><v>1</v></c></row>' * 1221), "20,000,000 cells"),
    "deep.xlsx": (lambda: styles(b"<a>" * 50_000_000), "2,000,000 tags"),
    "entity.xlsx": (lambda: styles('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "EntitiesForbidden|could not read"),
}


def read_under_a_cap(path, content):
    path.write_bytes(gzip.compress(content if isinstance(content, bytes) else content.encode(), 1))
    command = [sys.executable, "-c", READ_UNDER_A_CAP, path]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.parametrize("name", PAST)
@pytest.mark.posix
def test_input_past_a_limit_is_refused_within_2_gb(tmp_path, name):
    content, message = PAST[name]
    assert re.search(f"{name}.*({message})", read_under_a_cap(tmp_path / name, content()))


def test_the_longest_sentence_is_read(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(limits.SENTENCE_TOKENS))
    [[sentence]] = Parser().parse_blocks(read_blocks([tmp_path / "a.conllu"]))
    assert len(sentence.words) == limits.SENTENCE_TOKENS


def test_a_callers_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="Split it"):
        Parser().parse_tokens([["a"] * (limits.SENTENCE_TOKENS + 1)])
    with pytest.raises(InputError, match="Split it"):
        Parser().parse_sentences(["word " * (limits.SENTENCE_TOKENS + 1)])


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text()
    for name, value in vars(limits).items():
        if name.isupper():
            assert f"| {value:,} | `{name}` |" in page
