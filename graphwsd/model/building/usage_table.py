"""The steps that read and encode the shipped sentences of the cue `usage`."""

import csv
import re
from functools import partial
from pathlib import Path

from graphwsd.analysis.block import batches
from graphwsd.arrays import Arrays
from graphwsd.encoder.info import EncoderInfo
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building.encoding import example_vectors, gather
from graphwsd.model.folder import ModelFile
from graphwsd.model.steps import step
from graphwsd.workers import Workers

TABLE = Path(__file__).parents[2] / "data" / "usage.csv"
SAME_WORDNET = 0.9  # the share of the table's keys that a lexicon must have, for them to mean what they do there

Row = tuple[str, str, str, str]  # a sense key, and its sentence: before the word, the word, and after it
split_words = re.compile(r"\w+(?=n't)|n't|'s\b|\w+|\S").findall


def read_usage() -> list[Row]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return [(row["sense"], *re.split(r"[][]", row["sentence"])) for row in csv.DictReader(file)]  # type: ignore[misc]


@step("usage_rows", saved=False)
def list_usage(lexicon: Lexicon, usage_digest: str) -> list[list[Row]]:
    """As a list of one item, so that its vectors are made anew only when the rows change, and not with the lexicon."""
    rows = read_usage() if lexicon.info.covers_language else []
    known = [row for row in rows if row[0] in lexicon.sense_ids]
    return [known if len(known) >= SAME_WORDNET * len(rows) else []]


@step("usage_vectors", each="usage_rows")
def encode_usage(rows: list[Row], encoder: ModelFile, encoder_info: EncoderInfo, workers: Workers) -> Arrays:
    parts = (list(map(split_words, row[1:])) for row in rows)
    asked = ((left + word + right, [tuple(range(len(left), len(left + word)))]) for left, word, right in parts)
    tasks = batches(asked, lambda item: len(item[0]))
    vectors = workers.map(partial(example_vectors, encoder.path, encoder_info), tasks)
    return {"vectors": gather("encoding usage", vectors, len(rows), encoder_info)}
