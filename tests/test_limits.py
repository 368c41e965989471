import gzip
import zipfile
from pathlib import Path

import openpyxl
import pytest

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.text.blocks import read_blocks
from graphwsd.text.parser import Parser
from graphwsd.text.tables import read_table


def conllu(size):
    return "".join(f"{i}\ta\ta\tX\t_\t_\t{i - 1}\tdep\t_\t_\n" for i in range(1, size + 1))


def xml(inside):
    return f"<text><sentence>{inside}</sentence></text>"


def table(path):
    return list(read_table(path, columns={"a": []}, required=["a"]))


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
}


@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit_is_refused(tmp_path, name):
    content, message = PAST[name]
    (tmp_path / name).write_bytes(gzip.compress(content().encode(), 1))
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        list(read_blocks([tmp_path / name]))


def test_the_longest_sentence_is_read(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(limits.SENTENCE_TOKENS))
    (sentence,) = Parser().sentences(*read_blocks([tmp_path / "a.conllu"]))
    assert len(sentence.words) == limits.SENTENCE_TOKENS


def test_a_callers_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="Split it"):
        Parser().parse_tokens([["a"] * (limits.SENTENCE_TOKENS + 1)])
    with pytest.raises(InputError, match="Split it"):
        Parser().parse_sentences(["word " * (limits.SENTENCE_TOKENS + 1)])


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("TABLE_ROWS", "t.csv"),
        ("TABLE_CHARACTERS", "t.csv"),
        ("TABLE_COLUMNS", "t.csv"),
        ("TABLE_ROWS", "t.xlsx"),
        ("WORKBOOK_CELLS", "t.xlsx"),
    ],
)
def test_a_table_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name):
    (tmp_path / "t.csv").write_text("a,b,c,d\n" + "1,2,3,4\n" * 4)
    book = openpyxl.Workbook()
    for row in ("abcd", *["1234"] * 4):
        book.active.append(list(row))
    book.save(tmp_path / "t.xlsx")
    assert len(table(tmp_path / name)) == 4
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match=" 3 |too large"):
        table(tmp_path / name)


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 10_001)
    with pytest.raises(InputError, match="too large"):
        table(tmp_path / "t.xlsx")


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text()
    for name, value in vars(limits).items():
        if name.isupper():
            assert f"| {value:,} | `{name}` |" in page
