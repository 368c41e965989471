"""`evaluate --raw` and `evaluate --errors`."""

import csv
import json
from xml.sax.saxutils import escape

import pytest
from tiny_wordnet import KEY
from world import ok, run

from graphwsd import Tagger
from graphwsd.analysis.sentence import as_written
from graphwsd.records import Word
from graphwsd.tagging.engine import Engine
from graphwsd.tagging.evaluation import gold_blocks
from graphwsd.tagging.raw_evaluation import raw_answers, raw_scores
from graphwsd.tagging.running_text import running_texts


def gold_file(folder, *documents):
    """A document is a list of sentences. In `geese/goose`, the word is an instance of that synset's first word."""
    xml, keys = "", []
    for number, sentences in enumerate(documents):
        xml += f'<text id="d{number}">'
        for sentence in sentences:
            xml += "<sentence>"
            for word, _, label in (token.partition("/") for token in escape(sentence).split()):
                if label:
                    lemma, _, kind = KEY[label].partition("%")
                    pos = "NVARA"[int(kind[0]) - 1]
                    xml += f'<instance id="i{len(keys)}" lemma="{lemma}" pos="{pos}">{word}</instance>'
                    keys.append(f"i{len(keys)} {KEY[label]}\n")
                else:
                    xml += f"<wf>{word}</wf>"
            xml += "</sentence>"
        xml += "</text>"
    (folder / "gold.gold.key.txt").write_text("".join(keys))
    (folder / "gold.data.xml").write_text(f"<corpus>{xml}</corpus>")
    return str(folder / "gold.data.xml")


def rows_of(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def engine(tiny_model):
    return Tagger(model=tiny_model).engine


@pytest.mark.parametrize(
    ("sentences", "text"),
    [
        (["`` I ca n't fish/fish , '' he said ."], '"I can\'t fish," he said.'),
        (["`` Go .", "Buy fish/fish , `` he said , `` now . ``"], '"Go. Buy fish," he said, "now."'),
        (["The bakers ' fish/fish -LRB- $ 5 -RRB- is ` big ' ."], "The bakers' fish ($5) is 'big'."),
    ],
)
def test_tokens_are_spelled_as_a_person_types(engine, tmp_path, sentences, text):
    [found] = running_texts(gold_blocks(engine, gold_file(tmp_path, sentences)))
    [(start, end)] = as_written(found.sentences[-1], found.sentences[-1].marks[0].tokens)[1]
    assert (found.text, found.text[start:end]) == (text, "fish")


def test_conllu_keeps_its_spacing_and_paragraphs(engine, tmp_path):
    def sentence(comment, *words):
        rows = (f"{n}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for n, (form, misc) in enumerate(words, 1))
        return f"# {comment}\n{''.join(rows)}\n"

    river = "river", f"Sense={KEY['river']}"
    (file := tmp_path / "gold.conllu").write_text(
        sentence("text = mid-river !", ("mid", "_"), ("-", "_"), river, ("!", "_"))
        + sentence("no text", ("A", "_"), river, (".", "_"))
        + sentence("newpar", river)
        + sentence("newdoc", river)
    )
    texts = [one.text for one in running_texts(gold_blocks(engine, str(file)))]
    assert texts == ["mid-river ! A river.\n\nriver", "river"]


def test_the_tagger_gets_only_text_and_long_documents_stay_aligned(engine, tmp_path, monkeypatch):
    seen, tag_blocks = [], Engine.tag_blocks
    monkeypatch.setattr(Engine, "tag_blocks", lambda self, blocks: seen.extend(blocks) or tag_blocks(self, blocks))
    file = gold_file(tmp_path, ["They saw the geese/goose ."] * 900, [], ["She drank the wine/wine ."])
    answers = raw_answers(engine, gold_blocks(engine, file))
    assert [answer.mistake for answer in answers] == [""] * 901
    assert len(seen) > 3
    assert not any(block.split or block.parsed for block in seen)


def record(start, end, lemma, label=None, reason=None, confidence=0.5):
    sense = KEY.get(label)
    return Word("", [(start, end)], (), lemma, "n", sense=sense, confidence=sense and confidence, reason=reason)


def answers_with(engine, file, records, monkeypatch):
    """As if the tagger gave these records for the file's one sentence."""

    def tag_blocks(self, blocks):
        [[sentence]] = tagged = self.tag(["d"], list(self.parser.parse_blocks(blocks)))
        sentence.words = records
        return tagged

    monkeypatch.setattr(Engine, "tag_blocks", tag_blocks)
    return raw_answers(engine, gold_blocks(engine, file))


@pytest.mark.parametrize(
    ("sentence", "records", "mistake"),
    [
        ("bank/slope", [record(0, 4, "bank", "slope")], ""),
        ("big_dog/dog", [record(0, 3, "bank", "slope"), record(4, 7, "dog", "dog")], ""),
        ("bank/slope", [record(0, 4, "bank", "lender")], "sense"),
        ("bank/slope", [record(0, 4, "river", "river")], "lemma or part of speech"),
        ("hot dog/dog", [record(0, 7, "hot_dog", "hotdog")], "multiword: joined"),
        ("hot_dog/hotdog", [record(4, 7, "dog", "dog")], "multiword: not joined"),
        ("Big Dog/dog", [record(0, 7, "big_dog", reason="a name")], "untagged: a name"),
        ("bank/slope", [record(0, 4, "bank", reason="no sense fits")], "untagged: no sense fits"),
        ("bank/slope bank", [record(5, 9, "bank", "slope")], "untagged: no record"),
    ],
)
def test_kinds_of_mistake(engine, tmp_path, monkeypatch, sentence, records, mistake):
    [answer] = answers_with(engine, gold_file(tmp_path, [sentence]), records, monkeypatch)
    assert answer.mistake == mistake


def test_scores_count_a_missing_sense_as_a_miss(engine, tmp_path, monkeypatch):
    file = gold_file(tmp_path, ["the bank/slope bank/slope bank/slope bank/lender"])
    records = [
        record(4, 8, "bank", "slope", confidence=0.99),
        record(9, 13, "bank", "lender", confidence=1.0),
        record(14, 18, "bank", "slope", confidence=0.98),
        record(19, 23, "bank", reason="no sense fits"),
    ]
    ours, first, *_ = raw_scores(engine, answers_with(engine, file, records, monkeypatch))
    assert [ours[name] for name in ("precision", "recall", "sure", "sure_precision")] == [66.7, 50, 50, 50]
    assert (first["system"], first["recall"], first["best_two"]) == ("first sense", 25, 100)


@pytest.mark.parametrize("raw", [[], ["--raw"]])
def test_errors_lists_each_mistake_safely(tiny_model, tmp_path, raw):
    file = gold_file(tmp_path, ["=1+1 is on the bank/slope of the river/river ."], ["We sat on the bank/slope ."])
    command = ["evaluate", file, "--model", tiny_model, "--method", "first", *raw]
    scores, printed = ok(*command), ok(*command, "--errors", tmp_path / "errors.csv")
    assert printed.startswith(scores)
    assert printed.split()[-4:] == [KEY["slope"], KEY["lender"], "sense", "2"]
    first, second = rows_of(tmp_path / "errors.csv")
    assert first["context"] == "'=1+1 is on the [[bank]] of the river."
    assert [second[name] for name in ("doc", "id", "kind", "gold_definition", "our_sense")] == [
        *("d1", "i2", "sense", "sloping land beside a river", KEY["lender"])
    ]


def test_raw_json_is_one_list_and_reasons_add_up(tiny_model, tmp_path):
    file = gold_file(tmp_path, ["We saw the bank/slope .", "We saw the crane/wader by the river/river ."])
    options = ["--method", "maxent", "--min-confidence", "1", "--format", "json"]
    rows = json.loads(ok("evaluate", file, "--model", tiny_model, "--raw", *options))
    assert (rows[0]["words"], rows[0]["instances"]) == ("all", 3)
    assert rows[-1]["loss"] == "untagged: the best sense has too little confidence"
    assert rows[-1]["mistakes"] >= 2


@pytest.mark.parametrize("name", ["gold.data.xml", "gold.gold.key.txt"])
def test_errors_never_replaces_an_input(tiny_model, tmp_path, name):
    file = gold_file(tmp_path, ["The bank/slope ."])
    before = (tmp_path / name).read_text()
    result = run("evaluate", file, "--model", tiny_model, "--errors", tmp_path / name)
    assert result.code and ("writes no .xml" if name.endswith(".xml") else "would replace the input") in result.err
    assert (tmp_path / name).read_text() == before
