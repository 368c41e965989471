"""Damaged files give a result or one of our errors. GRAPHWSD_FUZZ_SECONDS sets the time for each reader."""

import gzip
import io
import itertools
import os
import random
import signal
import time
import zipfile

import openpyxl
import pytest
import text_samples

from graphwsd.analysis.packing import pack, unpack
from graphwsd.errors import InputError
from graphwsd.formats.evaluation_xml import read_keys
from graphwsd.formats.registry import OUTPUT_FORMATS, read_blocks
from graphwsd.formats.tables import read_table
from graphwsd.options import Options
from graphwsd.tagging.config import find_config
from graphwsd.tagging.engine import Engine

SECONDS = float(os.environ.get("GRAPHWSD_FUZZ_SECONDS", 0))
QUICK_CASES = 150
SAMPLES = {
    "txt": text_samples.PLAIN,
    "jsonl": text_samples.JSONL,
    "conllu": text_samples.CONLLU,
    "xml": text_samples.XML,
    "key": text_samples.KEYS,
    "csv": text_samples.TABLE,
    "tsv": text_samples.TABLE.replace(",", "\t"),
    "xlsx": "",
}
SPLINTERS = [
    *"\0\t\n\r \"',;|_-.#=<>&[]{}\\0129²٣İß\x1c\x85\xa0\xad\u0301\u200b\u2028\ufeffﬁ🦦",
    *[
        "\n\n",
        "\\ud800",
        "&#0;",
        "Sense=",
        "SenseWords=",
        "# newdoc",
        "sep=",
        "null",
        "1e999",
        "<wf/>",
        "pobj",
    ],
]


def damaged(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 1, 3, 40])
        splinter, copied = chance.choice(SPLINTERS).encode(), data[chance.randrange(len(data) + 1) :][:60]
        filling = chance.choices([splinter, b"", copied, splinter * 5000, chance.randbytes(2)], [30, 10, 8, 1, 2])
        data = data[:start] + filling[0] + data[end:]
    return data


def damaged_workbook(chance):
    book, saved, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["lemma", "sense"], ["weir", 1.5]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(packed, "w") as archive:
        victim = chance.choice([*source.namelist(), *["xl/worksheets/sheet1.xml"] * 8])
        for name in source.namelist():
            archive.writestr(name, damaged(source.read(name), chance) if name == victim else source.read(name))
    return packed.getvalue()


def use(path, engine):
    if path.suffix == ".key":
        read_keys(path)
    elif path.suffix in (".csv", ".tsv", ".xlsx"):
        list(read_table(path, columns={"lemma": [], "sense": []}, required=["sense"], keep_others=True))
    else:
        for block in read_blocks([path]):
            [tagged] = engine.tag_blocks([block])
            for one in tagged:
                check(one)
            for format in OUTPUT_FORMATS.values():
                format.render(tagged, block.first).encode()


def check(tagged):
    s = tagged.sentence
    again = unpack(s.text, s.start, pack(s))
    assert (again.spans, again.words, again.lemmas, again.heads) == (s.spans, s.words, s.lemmas, s.heads)
    assert all(0 <= a <= b <= len(s.text) for a, b in s.spans)
    assert all(-1 <= head < len(s.words) for head in s.heads)
    assert all(s.start <= a <= b <= s.start + len(s.text) for word in tagged.words for a, b in word.spans)


@pytest.fixture
def alarm():
    before = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the reader hangs"))
    yield signal.alarm
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("ending", SAMPLES)
@pytest.mark.posix
def test_damaged_files_give_only_our_errors(tmp_path, alarm, tiny_model, ending):
    engine = Engine(find_config(tiny_model, Options(top=2, explain=True)))
    path, deadline, outcomes = tmp_path / f"damaged.{ending}", time.monotonic() + SECONDS, set()
    for seed in itertools.takewhile(lambda n: n < QUICK_CASES or time.monotonic() < deadline, itertools.count()):
        chance = random.Random(seed)
        data = damaged_workbook(chance) if ending == "xlsx" else damaged(SAMPLES[ending].encode(), chance)
        path.write_bytes(damaged(gzip.compress(data, mtime=0), chance) if seed % 20 == 19 else data)
        alarm(60)
        try:
            use(path, engine)
            outcomes.add("read")
        except InputError as error:
            assert path.name in str(error), f"seed {seed}"
            outcomes.add("refused")
        except BaseException as error:
            error.add_note(f"seed {seed}, kept in {path}")
            raise
    assert outcomes == {"read", "refused"}
