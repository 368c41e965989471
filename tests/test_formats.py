import csv
import io
import json
import pickle
import re
from html.parser import HTMLParser

import pytest
from text_samples import CONLLU, SAVED, english_parser

from graphwsd.errors import InputError
from graphwsd.formats.plain import text_blocks
from graphwsd.formats.registry import OUTPUT_FORMATS, read_blocks
from graphwsd.formats.spreadsheet import parse_place
from graphwsd.formats.tables import read_table
from graphwsd.records import Alternative, Evidence, TaggedSentence, Word

TEXT = "Hello.\n\nShe gave the\r\nplan up, blorfing."
HOSTILE = '=1+1 <script src="x"> \x1b[2J \u202e'


def word(sentence, tokens, lemma, pos, **fields):
    spans = [(sentence.start + a, sentence.start + b) for a, b in (sentence.spans[i] for i in tokens)]
    return Word(" ".join(sentence.words[i] for i in tokens), spans, tokens, lemma, pos, **fields)


def render(name, tagged):
    format = pickle.loads(pickle.dumps(OUTPUT_FORMATS[name]))
    return format.head + format.render(tagged, True) + format.tail


def parsed(path):
    return [s for block in read_blocks([path]) for s in next(english_parser().parse_blocks([block]))]


@pytest.fixture
def tagged():
    [[hello, s]] = english_parser().parse_blocks(text_blocks(TEXT, "a b.txt"))
    gave = word(s, (1, 4), "give_up", "v", sense="quit", category="verb.social", confidence=0.66666)
    gave.synset, gave.offset, gave.definition = "quit.v.01", "00000001-v", "stop trying"
    gave.alternatives = [Alternative("quit", 0.66666, "stop trying"), Alternative("cede", 0.25, "hand over")]
    gave.evidence = [Evidence("analogy", "quit", "like drop a scheme")]
    plan = word(s, (3,), "plan", "n", id="t1", sense="a|b, c\\p", definition="a scheme", confidence=1.0)
    words = [gave, plan, word(s, (6,), "blorf", "v", reason="not in the lexicon")]
    return [TaggedSentence("a b.txt", hello, []), TaggedSentence("a b.txt", s, words)]


def test_jsonl(tagged):
    hello, record = map(json.loads, render("jsonl", tagged).splitlines())
    assert hello == {"doc": "a b.txt", "text": "Hello.", "start": 0, "words": []}
    gave, plan, unknown = record["words"]
    assert gave == {
        "text": "gave up",
        "spans": [[12, 16], [27, 29]],
        "lemma": "give_up",
        "pos": "v",
        "sense": "quit",
        "synset": "quit.v.01",
        "offset": "00000001-v",
        "ili": None,
        "category": "verb.social",
        "definition": "stop trying",
        "confidence": 0.667,
        "alternatives": [{"sense": "quit", "confidence": 0.667}, {"sense": "cede", "confidence": 0.25}],
        "evidence": [{"cue": "analogy", "sense": "quit", "because": "like drop a scheme"}],
    }
    assert (plan["id"], unknown["sense"], unknown["reason"]) == ("t1", None, "not in the lexicon")


def test_key(tagged):
    assert render("key", tagged) == "a_b.txt:12 quit\nt1 a|b, c\\p\n"


def test_table(tagged):
    assert render("table", tagged).splitlines()[3:] == [
        "She gave the plan up, blorfing.",
        "  gave up   quit      0.67  verb.social  stop trying",
        "    or      cede      0.25               hand over",
        "      for (analogy): like drop a scheme",
        "  plan      a|b, c\\p  1.00               a scheme",
        "  blorfing  -                            (not in the lexicon)",
        "",
    ]


def test_our_conllu_loads_again_as_examples(tagged, tmp_path):
    written = render("conllu", tagged)
    assert written.startswith("# newdoc id = a b.txt\n# sent_id = a_b.txt-0\n# text = Hello.\n")
    (tmp_path / "a.conllu").write_bytes(written.encode())
    _, again = parsed(tmp_path / "a.conllu")
    assert (again.text, again.heads) == ("She gave the plan up, blorfing.", tagged[1].sentence.heads)
    assert [mark[:4] for mark in again.marks] == [
        ((1, 4), "give_up", "", ("quit",)),
        ((3,), "", "", ("a|b, c\\p",)),
    ]
    assert written.endswith(render("conllu", [TaggedSentence("a", again, tagged[1].words)]))


@pytest.mark.parametrize("way", ["CRLF", "CR", "blank rows", "no final newline"])
def test_conllu_comes_back_byte_for_byte(tmp_path, way):
    def without_ours(text):
        return re.sub(r"\|Sense\w*=[^|\s]*", "", re.sub(r"\tSense=\S*", "\t_", text))

    source = SAVED[way]("\n" + CONLLU.replace("jour\tjour", "jo\u2028ur\tjour") + "# Sense=comment\n")
    (tmp_path / "a.conllu").write_bytes(source)
    sentences = parsed(tmp_path / "a.conllu")
    written = render("conllu", [TaggedSentence("a", s, [word(s, (0,), "x", "a", sense="new")]) for s in sentences])
    assert without_ours(written) == without_ours(source.decode())
    assert re.findall(r"[\t|]Sense=(\w+)", written) == ["new"] * 3


def test_conllu_files_do_not_run_together(tmp_path):
    (tmp_path / "a.conllu").write_bytes(CONLLU.rstrip().encode())
    (tmp_path / "b.conllu").write_bytes(CONLLU.encode())
    written = render("conllu", [TaggedSentence("a", s, []) for s in parsed(tmp_path)])
    assert written.count("\n\n") == 6


def test_csv_places_cut_the_word_from_the_loaded_sentence(tagged, tmp_path):
    (tmp_path / "a.csv").write_text(render("csv", tagged), newline="")
    columns = dict.fromkeys(["sentence", "place", "correct_sense"], ())
    rows = [row for _, row in read_table(tmp_path / "a.csv", columns=columns, required=list(columns))]
    cut = [[row["sentence"][a:b] for a, b in parse_place(row["place"])] for row in rows]
    assert cut == [["gave", "up"], ["plan"], ["blorfing"]]
    assert (rows[0]["place"], rows[0]["correct_sense"]) == ("chars 4-8 19-21", "")


@pytest.mark.parametrize("place", ["", "04-Aug", "chars 8-4", "chars 4", "2024-04-08"])
def test_a_spoiled_place_is_refused(place):
    with pytest.raises(InputError, match="chars 4-8"):
        parse_place(place)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_html_shows_each_part_of_a_word_with_its_reasons(tagged):
    page = Page(render("html", tagged))
    assert [a["class"] for _, a in page.tags if "tabindex" in a] == ["v", "n", "v", "none"]
    for shown in ("stop trying", "hand over", "like drop a scheme", "not in the lexicon"):
        assert shown in page.text


def test_users_text_stays_text():
    (s,) = english_parser().parse_sentences([HOSTILE])
    hostile = word(s, (0,), HOSTILE, "n", sense=HOSTILE, category=HOSTILE, definition=HOSTILE, confidence=0.5)
    hostile.alternatives, hostile.evidence = [Alternative("@x", 0.1, HOSTILE)], [Evidence(*[HOSTILE] * 3)]
    tagged = [TaggedSentence(HOSTILE, s, [hostile])]
    assert not re.search("[\x1b\u202e]", render("table", tagged) + render("html", tagged))
    page = Page(render("html", tagged))
    assert "script" not in dict(page.tags) and '<script src="x">' in page.text
    _, cells = csv.reader(io.StringIO(render("csv", tagged)))
    assert cells[1].startswith("'=1+1") and not any(cell.startswith(tuple("=+-@")) for cell in cells)
