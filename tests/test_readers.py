import json
import pickle
import random
import subprocess
import sys
import textwrap
from contextlib import nullcontext

import pytest
from text_samples import CONLLU, JSONL, KEYS, PLAIN, SAVED, XML, english_parser

from graphwsd.analysis.parser import Parser
from graphwsd.analysis.sentence import Mark
from graphwsd.errors import InputError
from graphwsd.formats.evaluation_xml import read_keys
from graphwsd.formats.plain import text_blocks
from graphwsd.formats.registry import read_blocks
from graphwsd.options import InputOptions


@pytest.fixture
def blocks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_blocks([name], InputOptions(**options)))

    return read


def prose(seed, sentences):
    chance = random.Random(seed)
    words = ["otter", "swam", "Dr. Moss", "J. Reed", "under", "well-fed", "the", "e.g. Perch", "bridge"]
    return " ".join(f"Then {' '.join(chance.choices(words, k=14))} ended." for _ in range(sentences))


def meaning(blocks):
    return [
        (block.doc, block.metadata, s.words, s.lemmas, s.heads, [mark[:5] for mark in s.marks])
        for block in blocks
        for s in next(english_parser().parse_blocks([block]))
    ]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.conllu", "a.xml"])
def test_files_as_people_save_them(blocks, name, way):
    text = {"a.txt": PLAIN, "a.jsonl": JSONL, "a.xml": XML}.get(name, CONLLU.replace("# newdoc\n", ""))
    clean = meaning(blocks(name, text))
    assert clean
    assert meaning(blocks(name, SAVED[way](text))) == clean
    assert meaning(blocks(name, text.encode("utf-16"))) == clean
    assert meaning(blocks(name, text.encode("utf-16-be"), encoding="utf-16-be")) == clean


@pytest.mark.parametrize("way", SAVED)
def test_key_files(tmp_path, way):
    (tmp_path / "gold").write_bytes(SAVED[way](KEYS))
    assert read_keys(tmp_path / "gold") == {
        "d0.t0": ("run_out%2:30:00::",),
        "d0.t1": ("pity%1:11:00::", "pity%1:12:00::"),
    }


def test_the_format_follows_the_ending_or_the_option(blocks):
    assert len(blocks("A.JSONL.gz", SAVED["gzip"](JSONL))) == 3
    assert len(blocks("a.dat", JSONL, input_format="text")) == 1
    assert len(blocks("a.dat", JSONL, input_format="jsonl")) == 3


@pytest.mark.parametrize("name", ["a.txt", "a.conllu", "a.xml"])
def test_an_empty_file_is_one_empty_block(blocks, name):
    assert [(b.doc, b.first, b.text, b.split, b.parsed) for b in blocks(name, "")] == [(name, True, "", [], [])]


@pytest.mark.parametrize("seed", range(4))
def test_blocks_end_with_sentences_however_the_text_comes(blocks, seed):
    text = prose(seed, 600)
    cut = list(text_blocks(text, "a.txt"))
    assert "".join(block.text for block in cut) == text
    assert [block.first for block in cut] == [True] + [False] * (len(cut) - 1)
    assert len(cut) > 3
    for block in cut[:-1]:
        assert block.text.endswith("ended.") and 1700 < len(block.text.split()) < 2100
        assert text.startswith(block.text, block.start)
    assert pickle.loads(pickle.dumps(cut)) == cut == blocks("a.txt", text)
    recorded = blocks("a.jsonl", json.dumps({"text": text}))
    assert [(b.start, b.text) for b in recorded] == [(b.start, b.text) for b in cut]
    for ending in ("\n", "\r\n"):
        wrapped = blocks("a.txt", ending.join(textwrap.wrap(text, 50 + seed)) + ending)
        assert [b.text.replace(f"-{ending}", "-").split() for b in wrapped] == [b.text.split() for b in cut]


@pytest.mark.parametrize("unit", ["and on ", "x", "a,", " ", "\n"])
def test_text_without_sentences_is_cut_with_nothing_dropped(blocks, unit):
    text = unit * (2_000_000 // len(unit)) if unit != "\n" else unit * 800_000
    cut = blocks("a.txt", text)
    assert "".join(block.text for block in cut) == text
    assert len(cut) > 1
    assert max(len(block.text.strip()) for block in cut) < 150_000
    assert max(block.text.count(",") for block in cut) < 5000


def test_json_lines_give_ids_and_metadata(blocks):
    found = blocks("a.jsonl", JSONL + '{"id": 9.0, "text": "cut \\ud83d", "by": ["\\udc00"]}')
    assert [(b.doc, b.metadata, b.text) for b in found] == [
        ("7", {"year": 1999}, "The heron stood."),
        ("a.jsonl:2", {}, ""),
        ("a.jsonl:3", {}, "It ate a crêpe."),
        ("9", {"by": ["\ufffd"]}, "cut \ufffd"),
    ]


def test_conllu_documents_spans_and_marks(blocks):
    pond, ducks = blocks("a.conllu", CONLLU)
    assert (pond.doc, pond.metadata, ducks.doc, ducks.first) == ("pond", {"genre": "diary"}, "a.conllu:20", 1)
    first, second = next(Parser().parse_blocks([pond]))
    assert [first.text[a:b] for a, b in first.spans] == ["We", "ca", "n't", "fish", "it", "out", "."]
    assert first.marks == [Mark((3, 5), "fish_out", senses=("retrieve",), line=8)]
    assert (second.start, second.text) == (len(first.text) + 1, "Crêpes du jour")
    assert [second.text[a:b] for a, b in second.spans] == ["Crêpes", "du", "du", "jour"]
    assert (second.lemmas[0], second.heads) == ("crêpes", [-1, 3, 3, 0])
    assert second.marks == [Mark((0,), senses=("pancake", "dish"), line=14)]


def test_a_text_comment_that_disagrees_with_the_tokens_is_not_trusted(blocks):
    pond = blocks("a.conllu", CONLLU.replace("= We can't", "= They won't"))[0]
    assert next(Parser().parse_blocks([pond]))[0].text == "We can't fish it out."


@pytest.mark.parametrize(
    ("ids", "is_read"), [("1 2 1 4", 1), ("1 2 3 2", 1), ("1 2 1 2", 0), ("1 2 4 5", 0), ("1 2 1", 0)]
)
def test_one_mistyped_id_is_mended_where_there_is_no_tree(blocks, ids, is_read):
    def lines(ids):
        return "".join(f"{id}\tQuack\tquack\tINTJ\t_\t_\t_\t_\t_\t_\n" for id in ids.split())

    with nullcontext() if is_read else pytest.raises(InputError, match="expected word 3"):
        [[sentence]] = Parser().parse_blocks(blocks("a.conllu", lines(ids)))
        assert sentence.conllu == lines("1 2 3 4")


def test_conllu_with_spacy_labels_becomes_universal(blocks):
    rows = ["1 sat sit VERB _ _ 0 ROOT _ _", "2 on on ADP _ _ 1 prep _ _", "3 ice ice NOUN _ _ 2 pobj _ _"]
    [[sentence]] = Parser().parse_blocks(blocks("a.conllu", "\n".join(rows).replace(" ", "\t")))
    assert (sentence.heads, sentence.relations) == ([-1, 2, 0], ["root", "case", "obl"])


def test_long_documents_of_split_sentences_come_in_blocks(blocks):
    conllu = blocks("a.conllu", "1\tQuack\tquack\tINTJ\t_\t_\t0\troot\t_\t_\n\n" * 4500)
    xml = blocks("a.xml", f"<text>{'<sentence><wf>Quack</wf></sentence>' * 4500}</text>")
    expected = [(True, 0, 2000), (False, 12_000, 2000), (False, 24_000, 500)]
    assert [(b.first, b.parsed[0].start, len(b.parsed)) for b in conllu] == expected
    assert [(b.first, b.split[0].start, len(b.split)) for b in xml] == expected


def test_conllu_never_imports_spacy(blocks):
    blocks("a.conllu", CONLLU)
    script = (
        "import sys; from graphwsd.analysis import parser; from graphwsd.formats import registry;"
        "print(len(list(parser.Parser().parse_blocks(registry.read_blocks(['a.conllu'])))), 'spacy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2 False\n"


def test_only_instances_are_targets_in_xml(blocks):
    diary, empty = blocks("a.xml", XML)
    assert (diary.doc, diary.metadata, empty.doc, empty.split) == ("d0", {"genre": "diary"}, "d1", [])
    first, second = next(english_parser().parse_blocks([diary]))
    assert (first.text, first.only_marks) == ("Crêpes & tea ran out.", True)
    assert first.marks == [Mark((3, 4), "run_out", "v", id="d0.t0", line=6)]
    assert (second.start, second.marks[0].lemma) == (22, "pity")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", JSONL + '{"text": "open', "line 4: not JSON"),
        ("a.jsonl", '{"story": "x"}', 'line 1: no "text"'),
        ("a.jsonl", '{"text": ["a", "list"]}', 'line 1: no "text"'),
        ("a.conllu", CONLLU.replace("5\tit\t", "5 it "), "line 9: CoNLL-U has 10 columns"),
        ("a.conllu", CONLLU.replace("\n\n1\tC", "\n1\tC"), "line 13: expected word 8"),
        ("a.conllu", CONLLU.replace("4\tobj", "40\tobj"), "line 9: the HEAD is not a word"),
        ("a.conllu", CONLLU.replace("4\tobj", "5\tobj"), "line 9: the HEAD leads back"),
        ("a.conllu", CONLLU.replace("=4,6", "=4,9"), "line 8: the sense is on words"),
        ("a.xml", XML.replace("&amp;", "&"), "line 5: not well-formed"),
        ("a.xml", XML[:-10], "not well-formed"),
        ("a.xml", XML.replace(' id="d0.t1"', ""), "line 8: an <instance> needs"),
        ("a.xml", XML.replace('"VERB"', '"DET"'), "line 6: the pos"),
        ("a.xml", XML.replace("<wf>.</wf>", "."), "line 6: words outside"),
        ("a.xml", "<menu><dish>Soup</dish></menu>", "no <text> element"),
    ],
)
def test_bad_input_names_its_file_line_and_cause(blocks, name, content, message):
    with pytest.raises(InputError, match=f"^{name}, .*{message}"):
        meaning(blocks(name, content))


def test_a_list_of_words_is_not_a_text():
    with pytest.raises(InputError, match="one string"):
        text_blocks(["The", "weir"], "doc")
