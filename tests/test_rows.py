"""Documents that are rows: of CSV, TSV, XLSX, JSON, JSON Lines or a DataFrame."""

import csv
import gzip
import io
import json
import random
import sys
import tracemalloc

import openpyxl
import pandas as pd
import pytest
from test_fuzz import damaged, damaged_workbook
from text_samples import JSONL, SAVED

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats import json_values
from graphwsd.formats.frames import records
from graphwsd.formats.registry import read_blocks
from graphwsd.options import InputOptions

FORMATS = ["csv", "tsv", "xlsx", "json", "jsonl"]
ROWS = [["id", "text", "year"], ["a", 'The heron, a "patient" bird.', 1931], ["b", "Crêpes;\nand tea.", 1932]]
DOCUMENTS = [(id, text, {"year": year}) for id, text, year in ROWS[1:]]


def separated(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def saved_as(format, rows):
    objects = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    if format == "xlsx":
        return workbook(Sheet=rows)
    if format in ("csv", "tsv"):
        return separated(rows, "," if format == "csv" else "\t").encode()
    return (json.dumps(objects, indent=1) if format == "json" else "\n".join(map(json.dumps, objects))).encode()


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def documents(content, name="t.csv", **options):
        data = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Pipe(data))))
        else:
            (tmp_path / name).write_bytes(data)
        found = []
        for block in read_blocks([name], InputOptions(**options)):
            text = "" if block.first else found.pop()[1]
            found.append((block.doc, text + block.text, block.metadata))
        return found

    return documents


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def texts(documents):
    return [text for _, text, _ in documents]


@pytest.mark.parametrize("format", FORMATS)
def test_a_row_is_a_document_in_a_file_or_a_pipe(read, format):
    data = saved_as(format, ROWS)
    assert read(data, f"t.{format}") == DOCUMENTS
    assert read(gzip.compress(data), "t.dat", input_format=format) == DOCUMENTS
    assert read(data, "-", input_format=format) == DOCUMENTS


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("header", "options"),
    [
        (["ID", "TEXT", "comment"], {}),
        (["Doc ID", "Body", "user_id"], {}),
        (["review_id", "reviewText", "context"], {}),
        (["tweet id", "Tweet", "title"], {}),
        (["Ref.", "What happened?", "text"], {"text_field": "what happened", "id_field": "ref"}),
        (["ID", "Text", "text"], {"text_field": "Text"}),
    ],
)
def test_fields_are_found_by_name(read, format, header, options):
    found = read(saved_as(format, [header, ["a", "A heron.", "x"]]), f"t.{format}", **options)
    assert found == [("a", "A heron.", {header[2]: "x"})]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("header", "options", "message"),
    [
        (["ref", "story", "year"], {}, "no \"text\" .* are 'ref', 'story', 'year'.*--text-field"),
        (["id", "body", "comment"], {}, "any of 'body', 'comment' .* are 'id', 'body', 'comment'.*--text-field"),
        (["doc_id", "body", "uuid"], {}, "any of 'doc_id', 'uuid' .*--id-field"),
        (["id", "text", "year"], {"text_field": "story"}, "no \"story\" .*'id', 'text', 'year'"),
        (["id", "text", "year"], {"id_field": "ref"}, "no \"ref\" .*'id', 'text', 'year'.*--id-field"),
    ],
)
def test_doubt_lists_the_fields(read, format, header, options, message):
    with pytest.raises(InputError, match=f"^t.{format}, .*{message}"):
        read(saved_as(format, [header, *ROWS[1:]]), f"t.{format}", **options)


@pytest.mark.parametrize("format", FORMATS)
def test_empty_cells_numbers_and_repeated_ids(read, format):
    found = read(saved_as(format, [["id", "text"], [7, None], [7, 42], [None, " '=Two  spaces "]]), f"t.{format}")
    line = 3 if "json" in format else 4
    assert found == [("7", "", {}), ("7", "42", {}), (f"t.{format}:{line}", " '=Two  spaces ", {})]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_ways_of_saving(read, way, separator):
    found = read(SAVED[way](separated(ROWS, separator).replace("\r", "")))
    assert [(id, " ".join(text.split()), fields) for id, text, fields in found] == [
        (id, " ".join(text.split()), fields) for id, text, fields in DOCUMENTS
    ]


@pytest.mark.parametrize(
    "text",
    [
        "sep=:\n" + separated(ROWS, ":"),
        'Reviews\n"River" notes; text, and more\n,,\n' + separated(ROWS),
        "Notes, comments, and more\n" + separated(ROWS),
        "Exported,today,by me\n" + separated(ROWS),
        separated(ROWS[:2]) + "\n , ,\n\ufeff" + separated([ROWS[0], ROWS[2]]),
        separated([[*row, "", ""] for row in ROWS]),
        separated([[index, *row] for index, row in zip(["", 0, 1], ROWS, strict=True)]),
        'id, text, year\na, "The heron, a ""patient"" bird.", 1931\nb, "Crêpes;\nand tea.", 1932',
    ],
)
def test_layouts(read, text):
    assert read(text) == DOCUMENTS


def test_metadata_and_names_without_an_id(read):
    found = read(';text;zip;n\n0;"Two\nlines";007;-3\n\n1;One, two;;1.5\n2;Short')
    assert found == [
        ("t.csv:2", "Two\nlines", {"zip": "007", "n": -3}),
        ("t.csv:5", "One, two", {"n": "1.5"}),
        ("t.csv:6", "Short", {}),
    ]
    assert read("") == read("id,text\n") == []


@pytest.mark.parametrize("name", ["t.csv", "t.tsv"])
def test_a_single_column_keeps_its_lines_whole(read, name):
    lines = ["Well, text, then", '"Stop," she said', "a;b\tc", '"Quoted, and\n""long"""', '"Never closed', "Last"]
    assert texts(read("\n".join(["text", *lines]), name)) == [*lines[:3], 'Quoted, and\n"long"', *lines[4:]]


def test_a_word_in_a_cell_is_no_header(read):
    assert texts(read("n;comment\n1;Well, text, then\n2;No\n")) == ["Well, text, then", "No"]


def test_stray_quotes_in_tsv(read):
    cells = ['"opens only', 'closes 5"', '"one" and "two"', '"', "last"]
    assert texts(read("id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells), "t.tsv")) == cells


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,A heron.\n2,A weir.\n", "line 1: no \"text\" column.*'1', 'A heron.'.*no header"),
        ("A heron, a weir.\nA dam.\nA ford.\n", 'line 1: no "text" column.*--input-format text'),
        ("Birds\n\nref;story\n1;One, two\n2;Three\n", "line 3: .* are 'ref', 'story'"),
        ("1,review,A heron.\n2,note,A weir.\n", "line 1: it is not clear that this row is the header"),
        ("post,A heron.\npost,A weir.\n", "line 1: it is not clear"),
        ("kind,story\ntext,A heron.\nfilm,A weir.\n", "line 2: it is not clear"),
        ("Responses, March\n\nlabel,text\n1,A heron.\n", "line 1: it is not clear"),
        ("heron\ntext\nweir\n", "line 2: it is not clear"),
        ("id,title,comments\n1,A heron.,12\n", "'comments' starts with nothing but numbers"),
        ("id,text\n1,A heron, a weir.\n", "line 2: more cells"),
        ("id,text\n1,A heron\nand a weir.\n", "line 3: the row ends before"),
        ('id,text\n1,"A heron.\n2,A weir.\n', "line 2: a quoted cell"),
        ("text,text\na,b\n", "Rename all but one"),
        ("text,year,year\na,1,2\n", "both mean year"),
    ],
)
def test_a_doubtful_table_is_not_misread(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_naming_the_column_settles_which_row_is_the_header(read):
    assert read("review,2020\nA heron.,3\n", text_field="review") == [("t.csv:2", "A heron.", {"2020": 3})]


def test_sheets(read):
    notes, one, two = [["About this file"]], [["Birds"], [], ["Text"], ["A heron."]], [["n", "text"], [2, "A weir."]]
    assert read(workbook(Notes=notes, One=one), "t.xlsx") == [("t.xlsx:4", "A heron.", {})]
    assert read(workbook(One=one, Notes=notes, Two=two), "t.xlsx") == [
        ("t.xlsx:One:4", "A heron.", {}),
        ("t.xlsx:Two:2", "A weir.", {"n": 2}),
    ]
    mixed = workbook(One=one, Key=[["column", "description"], ["n", "A count."]])
    with pytest.raises(InputError, match="sheets 'One', 'Key' .*--text-field"):
        read(mixed, "t.xlsx")
    assert texts(read(mixed, "t.xlsx", text_field="text")) == ["A heron."]


@pytest.mark.parametrize("format", ["csv", "tsv", "json"])
def test_a_cell_may_hold_a_book(read, format):
    book = "Well, so, it went on.\n" * 50_000
    assert texts(read(saved_as(format, [["id", "text"], [1, book], [2, "End"]]), f"t.{format}")) == [book, "End"]


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "jsonl"])
def test_any_cells_come_back_unchanged(read, format):
    chance = random.Random(14)
    pieces = [*"='\",;|\t\n é[]{}\\🦦", "\r\n", "word"]
    for width in (1, 2, 3):
        cells = ["".join(chance.choices(pieces, k=chance.randrange(6))) + "x" for _ in range(300)]
        if format == "tsv":  # where each line has the header's width, its quotes are taken for strays
            cells = [cell for cell in cells if not ("\t" in cell and "\n" in cell)]
        rows = [["text", "id", "n"], *([cell, "a", 1] for cell in cells)]
        assert texts(read(saved_as(format, [row[:width] for row in rows]), f"t.{format}")) == cells


def test_a_quoted_cell_of_tsv_may_hold_tabs_and_lines(read):
    rows = [["id", "text"], [1, "One\n\ttwo\nthree"], [2, "a\tb"]]
    assert texts(read(saved_as("tsv", rows), "t.tsv")) == ["One\n\ttwo\nthree", "a\tb"]


@pytest.mark.parametrize("format", ["csv", "tsv", "json"])
def test_memory_does_not_grow_with_the_rows(tmp_path, format):
    peaks = []
    for count in (2000, 8000):
        (path := tmp_path / f"t.{format}").write_bytes(
            saved_as(format, [["id", "text"], *[[1, "A heron. " * 20]] * count])
        )
        tracemalloc.start()
        assert sum(1 for _ in read_blocks([path])) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 200_000


@pytest.mark.parametrize("chunk", [1, 7, 1 << 16])
@pytest.mark.parametrize("way", SAVED)
def test_json_lines_read_the_same_under_either_ending(read, monkeypatch, way, chunk):
    monkeypatch.setattr(json_values, "CHUNK", chunk)
    odd = '\n\n{"id": 9.0, "text": "cut \\ud83d", "by": ["\\udc00"]}\n{"text": "a\tb", "doc_id": 1e3, "Body": null}\n'
    for text in (JSONL + odd, '{"text": "One line.", "doc_id": 3, "replies": [{"text": "No."}]}\n', ""):
        assert read(SAVED[way](text), "t.json") == read(SAVED[way](text), "t.json", input_format="jsonl")
    assert read(odd, "t.json")[-1] == ("t.json:4", "a\tb", {"doc_id": 1000, "Body": None})


@pytest.mark.parametrize("orient", ["records", "columns", "index", "table"])
@pytest.mark.parametrize("indent", [0, 2])
def test_json_as_pandas_saves_it(read, orient, indent):
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    saved = frame.to_json(orient=orient, indent=indent, **({"index": False} if orient == "table" else {}))
    assert read(saved, "t.json") == DOCUMENTS


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (["One.", None], [("t.json:1", "One.", {}), ("t.json:2", "", {})]),
        ({"body": "One.", "tags": ["a"]}, [("t.json:1", "One.", {"tags": ["a"]})]),
        ({"count": 1, "data": [{"text": "One."}]}, [("t.json:1", "One.", {})]),
        ({"sentences": ["One."], "n": [3]}, [("t.json:1", "One.", {"n": 3})]),
        ({"a": {"text": "One."}}, [("a", "One.", {})]),
        ([{"text": "One."}, {"id": 2**70, "text": float("nan")}], [("t.json:1", "One.", {}), (str(2**70), "", {})]),
        ([], []),
    ],
)
def test_other_shapes_of_json(read, value, expected):
    assert read(json.dumps(value, indent=2), "t.json") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[["a", "One."]]', "item 1: an array inside the array"),
        ('{"train": [{"text": "a"}], "test": [{"text": "b"}]}', "any of 'train', 'test'"),
        ('{"message": "ok", "results": [{"text": "a"}]}', "any of 'message', 'results'"),
        ('{"data": [{"story": "a"}]}', "fields are 'story'"),
        ('{"columns": ["text"], "data": [["a"]]}', 'orient="split"'),
        ('{"id": 1, "text": ["a", "list"]}', "'text' is not a string"),
        ('[{"body": "a"}, {"comment": "b"}]', 'item 2: no "body" string'),
        ('[\n{"text": "a"},\n{"text": "b"}\n', "the file ends inside an array"),
        ('[\n{"text": "a"},\n{\n"text": b}]', "line 3: not JSON .*on line 4"),
        ('["a" "b"]', "no comma"),
        ('["a"]\n["b"]', "line 2: more follows"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * 300 + "]" * 300, "nested too deeply"),
    ],
)
def test_json_of_no_known_shape_says_what_it_is(read, text, message):
    with pytest.raises(InputError, match=f"^t.json.*{message}"):
        read(text, "t.json")


@pytest.mark.parametrize(
    ("name", "start", "unit", "message"),
    [
        ("t.csv", 'id,text\n1,"', "x" * 999 + "\n", "line 2: a row has more than 20,000,000 characters"),
        ("t.csv", "text", ",b" * 2, "line is longer"),
        ("t.json", '["', "x" * 1000, "longer than 20,000,000 characters"),
        ("t.json", '{"data": [', f'"{"x" * 1000}",\n', "nothing around it"),
    ],
)
def test_a_row_past_the_limit_is_refused(read, name, start, unit, message):
    with pytest.raises(InputError, match=message):
        read(start + unit * (limits.LINE_CHARACTERS // len(unit) + 100), name)


def test_a_header_past_the_limit_is_refused(read):
    with pytest.raises(InputError, match="20,000 columns"):
        read("text" + ",b" * limits.TABLE_COLUMNS)


@pytest.mark.parametrize("format", FORMATS)
def test_damaged_files_give_only_our_errors(read, format):
    outcomes = set()
    for seed in range(100 if format == "xlsx" else 400):
        chance = random.Random(seed)
        data = damaged_workbook(chance) if format == "xlsx" else damaged(saved_as(format, ROWS), chance)
        try:
            found = read(data, f"t.{format}", text_field="lemma" if format == "xlsx" else None)
            json.dumps(found, ensure_ascii=False).encode()
            outcomes.add("read")
        except InputError as error:
            assert f"t.{format}" in str(error), f"seed {seed}"
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_dataframe_gives_its_id_column_or_its_index():
    frame = pd.DataFrame({"Review": ["A heron.", None, 42], "stars": [5.0, None, 1.0]}, index=[10, 20, 30])
    expected = [(10, "A heron.", {"stars": 5}), (20, "", {"stars": None}), (30, "42", {"stars": 1})]
    assert list(records(frame)) == list(records(frame.rename_axis("ref"), id_field="ref")) == expected
    assert [id for id, _, _ in records(frame.assign(review_id=["a", None, (1, 2)]))] == ["a", 20, (1, 2)]
    assert [type(id) for id, _, _ in records(frame.assign(id=[1, 2, 3]))] == [int] * 3
    assert list(records(pd.DataFrame([[7, "A weir."]]), text_field=1, id_field=0)) == [(7, "A weir.", {})]


def test_a_series_gives_its_index():
    series = pd.Series(["A heron.", None], index=["a", "b"])
    assert list(records(series)) == list(records(series.astype("string"))) == [("a", "A heron.", {}), ("b", "", {})]


def test_a_frame_with_no_index_gives_positions():
    class Polars(list):
        columns, iter_rows = ["body", "n"], list.__iter__

    assert list(records(Polars([("A heron.", 3)]))) == [(0, "A heron.", {"n": 3})]


def test_streams_of_strings_tuples_and_dicts():
    items = ["One.", ("Two.", "b"), None, {"text": "Four.", "doc_id": 4}, {"text": None, "id": None}]
    expected = [(0, "One.", {}), ("b", "Two.", {}), (2, "", {}), (3, "Four.", {"doc_id": 4}), (None, "", {})]
    assert list(records(iter(items))) == expected
    assert list(records([{"Body": "One.", "doc_id": 4, "n": 1}])) == [(4, "One.", {"n": 1})]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pd.DataFrame({"story": ["a"], "n": [1]}), "columns are 'story', 'n'.* text_field="),
        (pd.DataFrame({"text": [["a", "list"]]}), "Row 0 has list"),
        ([{"body": "a", "comment": "b"}], "Item 0: any of 'body', 'comment'.* text_field="),
        ([1], "Item 0 has int"),
    ],
)
def test_errors_in_python_name_the_argument(data, message):
    with pytest.raises(InputError, match=message):
        list(records(data))
