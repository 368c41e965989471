"""A file that is plainly no prose is refused with what it seems to be, and a folder's strays are skipped."""

import random

import pytest
from text_samples import CONLLU, JSONL, XML
from world import run

from graphwsd.errors import InputError
from graphwsd.files import read_chunks, read_whole, walk
from graphwsd.formats.registry import format_of, read_blocks
from graphwsd.options import InputOptions

VERTICAL = '<doc id="a">\n<s>\nThe\tDT\nweir\tNN\nbroke\tVBD\n</s>\n</doc>\n'
TEI = '<?xml version="1.0"?>\n<!-- a note -->\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><p>Hi</p></text></TEI>'
SENSEVAL = '<corpus lang="en">\n<lexelt item="weir.n">\n<instance id="1">\n<context>A <head>weir</head>'
NOT_PROSE = {
    "--input-format csv": [
        'id,text\n1,"Herons fish, and otters swim."\n',
        "nr;text\r\n1;It rained.\r\n2;It froze.\r\n",
    ],
    "--input-format tsv": ["id\ttext\n1\tIt rained.\n", "1\tIt rained, hard.\n" * 900],
    "--input-format jsonl": [JSONL, '{"text": "It rained."}'],
    "--input-format json,": ['[\n  {"text": "It rained."}\n]', '{\n "text": "It rained."\n}', '["It rained.", "No."]'],
    "--input-format html": ["<!DOCTYPE html>\n<p>Hi", "<HTML><BODY>Hi", '<div class="a"><p><b>Hi</b></p></div>' * 2],
    "--input-format tei": [TEI],
    "--input-format senseval": [SENSEVAL],
    "--input-format xml": [XML],
    "--input-format vertical": [VERTICAL],
    "--input-format conllu": [CONLLU],
    "--input-format srt": ["1\n00:00:01,000 --> 00:00:02,000\nHello.\n"],
    "--input-format vtt": ["WEBVTT\n\n00:01.000 --> 00:02.000\nHello.\n"],
    "be RTF": ["{\\rtf1\\ansi Hello}"],
    "be LaTeX": ["% draft\n\\documentclass{article}\n"],
    "be XML": ['<?xml version="1.0"?><menu><dish>Soup</dish></menu>'],
    "binary": ["\1\2\3\4" * 50],
}
PROSE = [
    "The heron stood, and waited.\nThe otter swam, and dived.\nThe rain fell, and stopped.\n",
    "Still stands the heron,\nStill runs the weir,\nStill falls the rain,\n",
    "\tIt rained all day.\n\tThen it froze.\n",
    "1.\tSoak the beans.\n2.\tBoil them.\n•\tServe.\n",
    "Interviewer:\tWhere was that?\nMiller:\tBy the weir.\n",
    "I like cats,dogs and fish.\nShe likes tea,coffee too.\n",
    "About 1,200 people came.\nSome 3,400 stayed away.\n",
    '"Come in," she said.\n"Not now," he said.\n',
    "“Come in,” she said.\n“Not now,” he said.\n",
    "<p>The heron stood by the weir for <b>most</b> of the morning.</p>\n",
    "<miller> is the weir open today\n<heron> it was when I flew over\n",
    "[1] The heron stood by the weir.\n",
    "{Aside} The heron waits.\n",
    "one\nword\na\nline\n",
]


def text_of(path, **options):
    return "".join(block.text for block in read_blocks([path], InputOptions(**options)))


@pytest.mark.parametrize(("message", "text"), [(key, text) for key, texts in NOT_PROSE.items() for text in texts])
def test_it_is_refused_with_the_option_to_use_unless_called_text(tmp_path, message, text):
    (path := tmp_path / "export.txt").write_bytes(text.encode())
    with pytest.raises(InputError, match=f"export.txt seems to .*{message}"):
        text_of(path)
    assert text_of(path, input_format="text") == text


@pytest.mark.parametrize("text", PROSE)
@pytest.mark.parametrize("times", [1, 400])
def test_prose_is_not_taken_for_columns_or_markup(tmp_path, text, times):
    (path := tmp_path / "notes").write_bytes(text.encode() * times)
    assert text_of(path) == text * times


@pytest.mark.parametrize("order", ["le", "be"])
@pytest.mark.parametrize("text", ["A crêpe.", "Вчера мы долго гуляли по берегу реки."])
def test_utf_16_needs_its_mark_or_its_name(tmp_path, order, text):
    (path := tmp_path / "a.txt").write_bytes(f"\ufeff{text}".encode(f"utf-16-{order}"))
    assert text_of(path) == text_of(path, encoding="cp1252") == text
    path.write_bytes(text.encode(f"utf-16-{order}"))
    with pytest.raises(InputError, match=f"UTF-16.*--encoding utf-16-{order}"):
        text_of(path)
    assert text_of(path, encoding=f"utf-16-{order}") == text


@pytest.mark.parametrize("seed", range(20))
def test_lines_are_whole_wherever_the_bytes_are_cut(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    text = "".join(chance.choices(["weir", "é🦦", "\r\n", "\n", "\r", "\u2028", " "], k=200))
    (path := tmp_path / "a").write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
    monkeypatch.setattr("graphwsd.files.CHUNK", chance.randint(1, 9))
    assert list(read_chunks(path)) == [line.decode() for line in text.encode().splitlines(keepends=True)]
    assert read_whole(path) == "".join(read_chunks(path, size=3)) == text


@pytest.mark.parametrize(
    ("text", "name"), [(TEI, "tei"), (SENSEVAL, "senseval"), (VERTICAL, "vertical"), (XML, "xml"), ("<html>", "html")]
)
def test_an_xml_file_is_known_by_its_tags(tmp_path, text, name):
    (tmp_path / "a.XML").write_bytes(text.encode("utf-16"))
    assert format_of(tmp_path / "a.XML") == name


def test_strays_are_skipped_and_counted_in_one_line(tmp_path, caplog):
    names = ["Desktop.ini", "Thumbs.db", "a.txt", "a.txt~", "b.JPG", "c.docx", "page.css", "~$c.docx"]
    for name in names:
        (tmp_path / name).touch()
    assert walk([tmp_path]) == [str(tmp_path / "a.txt"), str(tmp_path / "c.docx")]
    assert caplog.messages == ["Skipped 6 stray files: Desktop.ini, Thumbs.db, a.txt~, ..."]
    as_a_wildcard_names_them = walk(tmp_path / name for name in names)
    assert as_a_wildcard_names_them == [str(tmp_path / name) for name in ("a.txt", "a.txt~", "c.docx", "page.css")]
    with pytest.raises(InputError, match="no documents, only such files as Thumbs.db"):
        walk([tmp_path / "Thumbs.db", tmp_path / "b.JPG"])


@pytest.mark.parametrize(
    "command", [("export", "mine", "-o"), ("tag", "--text", "Hi", "-o"), ("evaluate", "gold.xml", "--errors")]
)
def test_no_command_writes_another_format_into_an_xml_file(tmp_path, command):
    result = run(*command, tmp_path / "out.xml")
    assert result.code == 2 and "writes no .xml files" in result.err
    assert not (tmp_path / "out.xml").exists()
