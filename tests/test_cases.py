"""Kinds of fault that users of other sense taggers met, on the whole default model."""

import json
import os
import re
from pathlib import Path

import pytest
from world import ok, senses, tagged

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("in_full_home")]

MONEY_BANKS = ("bank%1:14:00::", "bank%1:06:00::")


def entries(text):
    return [(word["lemma"], word["pos"]) for word in tagged(text) if word["sense"]]


@pytest.mark.parametrize(
    "text",
    [
        "She withdrew cash from the bank and then fished from the muddy bank of the river.",
        "He asked the bank for a loan, and later slept on the grassy bank of the stream.",
    ],
)
def test_one_word_with_two_senses(text):
    first, second = (word["sense"] for word in tagged(text) if word["lemma"] == "bank")
    assert first in MONEY_BANKS
    assert second == "bank%1:17:01::"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The geese fled and the mice hid.", "goose.n flee.v mouse.n hide.v"),
        ("The calves drank and the wolves slept.", "calf.n drink.v wolf.n sleep.v"),
        ("He leaves the leaves on the lawn.", "leave.v leaf.n lawn.n"),
        ("It may be in the box, as I can see.", "be.v box.n see.v"),
        ("He ate a hot dog in New York.", "eat.v hot_dog.n new_york.n"),
        ("He took the place of honour.", "take.v place.n honour.n"),
        ("The wedding took place yesterday.", "wedding.n take_place.v yesterday.n"),
        ("She walked to the door and looked at it.", "walk.v door.n look.v"),
        ("Of course the x-rays were well-known.", "of_course.r x-ray.n be.v well-known.a"),
        ("Mr. Baker met Ms. Stone.", "meet.v"),
        ("The choir was singing a hymn.", "choir.n sing.v hymn.n"),
        ("Bank shares fell.", "bank.n share.n fall.v"),
        ("Amazon cut its prices.", "cut.v price.n"),
        ("The train is a cheap means of transport.", "train.n be.v cheap.a means.n transport.n"),
        ("He had a heart attack at the post office.", "have.v heart_attack.n post_office.n"),
        ("Then Carpenter phoned Paris.", "then.r phone.v paris.n"),
    ],
)
def test_entries(text, expected):
    assert entries(text) == [tuple(item.rsplit(".", 1)) for item in expected.split()]


def test_unknown_words_are_listed_with_a_reason():
    words = tagged("We flurbled the subreddit.")
    assert [(word["text"], word["sense"], bool(word["reason"])) for word in words] == [
        ("flurbled", None, True),
        ("subreddit", None, True),
    ]


def test_today_s_senses_and_the_old_ones():
    assert senses("She posted a tweet.") == {"post": "modern.post.v.1", "tweet": "modern.tweet.n.1"}
    assert senses("The firm posted a loss.")["post"] == "post%2:32:00::"
    [viral] = (word for word in tagged("The video went viral overnight.", "--without", "modern") if word["pos"] == "a")
    assert (viral["sense"], viral["reason"]) == (None, "no sense fits")


def test_a_part_of_speech_with_no_entry():
    conllu = "1\tonion\tonion\tADJ\t_\t_\t2\tamod\t_\t_\n2\trings\tring\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    [record] = map(json.loads, ok("tag", "--input-format", "conllu", "--format", "jsonl", stdin=conllu).splitlines())
    assert record["words"][0]["sense"].startswith("onion%1")


def test_a_split_phrasal_verb_has_two_spans():
    word = tagged("She gave the plan up.")[0]
    assert (word["lemma"], word["text"], word["spans"]) == ("give_up", "gave up", [[4, 8], [18, 20]])


def test_keys_are_the_words_own():
    assert senses("an enormous meal")["enormous"] == "enormous%5:00:00:large:00"
    assert senses("I parked the auto.")["auto"] == "auto%1:06:00::"


@pytest.mark.parametrize("word", ["bull's eye", "x-ray", "km/h"])
def test_punctuation_in_a_lemma(word):
    assert f"{word.replace(' ', '_')}%1:" in ok("senses", word)


@pytest.mark.parametrize(
    ("plain", "written"),
    [
        ("The bank raised rates.", "THE BANK RAISED RATES."),
        ('The "bank" didn\'t close the cafe.', "The “bank” didn’t\u00a0close the café."),
        ("The bank raised its rates again.", "The bank\r\nraised its\nrates again."),
    ],
)
def test_typography_and_wrapping(plain, written):
    words = tagged("🙂\n\n" + written)
    assert [word["sense"] for word in words] == [word["sense"] for word in tagged(plain)]
    assert [("🙂\n\n" + written)[slice(*word["spans"][0])] for word in words] == [word["text"] for word in words]


def test_noise():
    assert ok("tag", "--format", "jsonl", stdin="") == ""
    assert json.loads(ok("tag", "--format", "jsonl", stdin="teh oed ## ing"))["text"] == "teh oed ## ing"
    endless = "the old dog and " * 131_072
    records = map(json.loads, ok("tag", "--format", "jsonl", "--method", "first", stdin=endless).splitlines())
    assert " ".join(record["text"] for record in records).split() == endless.split()


def test_a_document_alone_and_among_others():
    texts = ["The crane.", "The bank raised its rates. Savers cheered.", "A bass swam past the bank.", "He plays bass."]
    lines = [json.dumps({"id": str(at), "text": text}) + "\n" for at, text in enumerate(texts)]
    options = ["tag", "--input-format", "jsonl", "--format", "jsonl", "--explain", "--top", "3"]
    alone = [ok(*options, stdin=line) for line in lines]
    assert ok(*options, stdin="".join(lines)) == "".join(alone)
    assert ok(*options, stdin="".join(lines[::-1])) == "".join(alone[::-1])


@pytest.mark.parametrize(("row", "options"), [("`semeval2007`", []), ("`semeval2007`, with `--raw`", ["--raw"])])
def test_semeval2007_holds_its_documented_figure(row, options):
    """GRAPHWSD_GOLD is a folder with the unified evaluation framework's files."""
    docs = (Path(__file__).parent.parent / "docs" / "accuracy.md").read_text()
    documented = float(re.search(rf"^\| {row} \| ([\d.]+) \|", docs, re.MULTILINE)[1])
    gold = Path(os.environ["GRAPHWSD_GOLD"]) / "semeval2007.data.xml"
    rows = json.loads(ok("evaluate", gold, *options, "--format", "json"))
    assert (rows[0]["system"], rows[0]["instances"]) == ("combined", 455)
    assert rows[0]["f1"] >= documented - 1
