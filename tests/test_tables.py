import datetime
import json
import random

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from text_samples import SAVED, TABLE

from graphwsd.errors import InputError
from graphwsd.formats.reports import format_rows, print_rows
from graphwsd.formats.tables import read_table
from graphwsd.formats.terminal import printable
from graphwsd.formats.workbook import read_sheets

COLUMNS = {"lemma": ["word"], "sense": ["sense_id", "key"], "definition": ["gloss"]}
ROWS = [
    {"lemma": "weir", "sense": "weir.1", "definition": "a low dam, in a river"},
    {"lemma": "crêpe", "sense": "crêpe.1", "definition": 'a "thin" pancake'},
]


def separated(separator):
    return TABLE.replace(",", separator).replace(f"dam{separator}", "dam,")


@pytest.fixture
def read(tmp_path):
    def rows(content, name="t.csv", **options):
        if isinstance(content, openpyxl.Workbook):
            content.save(tmp_path / name)
        else:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return dict(read_table(tmp_path / name, columns=COLUMNS, required=["lemma", "sense"], **options))

    return rows


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_ways_of_saving(read, way, separator):
    assert read(SAVED[way](separated(separator))) == {2: ROWS[0], 3: ROWS[1]}


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{TABLE}```\n",
        "sep=:\n" + separated(":"),
        'Word\n"River" terms; by lemma, sense\n,,\n' + TABLE,
        TABLE.replace("lemma,sense,definition", " WORD , Sense ID,Gloss,,"),
        TABLE.replace("\ncr", "\n,,\n\nlemma,sense,definition\ncr"),
        'gloss\tnote\tkey\tlemma\na low dam, in a river\t\tweir.1\tweir\na "thin" pancake\tx\tcrêpe.1\tcrêpe',
    ],
)
def test_headers_and_layouts(read, text):
    assert list(read(text).values()) == ROWS


def test_quotes_in_tsv(read):
    cells = ['"opens only', 'closes 5"', '"one" and "two"', '"two\nlines ""quoted"""', "last"]
    rows = read("lemma\tsense\tgloss\n" + "".join(f"w\ts\t{cell}\n" for cell in cells), "t.tsv")
    expected = {2: cells[0], 3: cells[1], 4: cells[2], 5: 'two\nlines "quoted"', 7: "last"}
    assert {line: row["definition"] for line, row in rows.items()} == expected


def test_absent_and_other_columns(read):
    text = "Word,lemma,sense,Year Seen\nWeirs,weir,1\n"
    row = {"lemma": "weir", "sense": "1", "definition": ""}
    assert read(text) == {2: row}
    assert read(text, keep_others=True) == {2: row | {"Word": "Weirs", "Year Seen": ""}}


def test_workbooks(read):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the reader"])
    sheet = book.create_sheet("Terms")
    for row in (
        ["Terms"],
        [],
        [None, "Lemma", "Sense", "Gloss"],
        [None, "weir", 2.0, datetime.date(2001, 2, 3)],
    ):
        sheet.append(row)
    assert read(book, "t.xlsx") == {4: {"lemma": "weir", "sense": "2", "definition": "2001-02-03"}}
    book.copy_worksheet(sheet)
    with pytest.raises(InputError, match="sheets Terms and Terms Copy"):
        read(book, "t.xlsx")


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
@pytest.mark.parametrize("iso_dates", [False, True])
def test_the_values_of_cells(tmp_path, epoch, iso_dates):
    book = openpyxl.Workbook(iso_dates=iso_dates)
    book.epoch = epoch
    values = {
        "2001-02-03": datetime.datetime(2001, 2, 3),
        "2001-02-03 04:05:06": datetime.datetime(2001, 2, 3, 4, 5, 6),
        "04:05:00": datetime.time(4, 5),
        "1 day, 2:00:00": datetime.timedelta(hours=26),
        "true": True,
        "0.3": 0.1 + 0.2,
        "-7": -7,
        "": "=1+1",
        "a\rb & é": "a_x000D_b & é",
    }
    book.active.append(list(values.values()))
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    assert read_sheets(tmp_path / "t.xlsx") == {"Sheet": [(1, list(values))]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "lemma,meaning\nweir,1\n", "no column is headed sense; line 1 has 'lemma, meaning'"),
        ("t.csv", "", "no column is headed lemma or sense"),
        ("t.csv", "lemma,key,sense_id\n", "line 1: the columns 'key' and 'sense_id' both mean sense"),
        ("t.csv", TABLE + "dam,dam.1,a wall, of sorts\n", "line 4: more cells"),
        ("t.csv", TABLE + 'dam,dam.1,"a wall\nford,ford.1,a crossing\n', "line 4: a quoted cell"),
        ("t.xlsx", TABLE, "not an XLSX workbook"),
        ("t.xls", TABLE, "Save it as XLSX or CSV"),
    ],
)
def test_doubtful_tables_name_the_cause(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_exported_cells_load_again_unchanged(read):
    chance = random.Random(3)
    rows = [
        {name: "".join(chance.choices("='+-@\",;\t\r\n é", k=4)).lstrip() + "x" for name in COLUMNS} for _ in range(500)
    ]
    assert list(read(format_rows(rows, "csv")).values()) == rows


def test_printed_rows(capsys):
    rows = [{"word": "=川", "n": -12, "share": 1 / 3, "near": ["a", "b"]}, {"word": "\x1b[2J", "n": 5}]
    print_rows(rows, "table")
    assert capsys.readouterr().out.splitlines() == [
        "word       n   share  near",
        "--------------------------",
        "=川      -12  0.3333  a, b",
        "\\x1b[2J    5",
    ]
    assert format_rows(rows[:1], "csv", ["n", "word"]) == "n,word\r\n-12,'=川\r\n"
    assert json.loads(format_rows(rows, "json")) == rows
    assert (format_rows([], "json"), format_rows([], "csv", ["n"])) == ("[]\n", "n\r\n")


def test_controls_become_visible():
    assert printable("é\x9b1m\u202egnp\r\nnext") == "é\\x9b1m\\u202egnp next"
