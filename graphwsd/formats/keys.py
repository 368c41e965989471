"""Key files: the `INSTANCE_ID SENSE_KEY` lines that hold the answers to evaluation XML."""

import re
from collections.abc import Sequence
from pathlib import Path

from graphwsd.errors import InputError
from graphwsd.files import ending_of, name_of, read_lines
from graphwsd.records import TaggedSentence


def is_key_file(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".key", ".key.txt"))


def keys_for(file: str, named: Sequence[str], encoding: str) -> dict[str, tuple[str, ...]]:
    """The senses by instance id: from NAME.gold.key.txt for NAME.data.xml, or from the one file named."""
    if ending_of(file) != ".xml":
        return {}
    stem = Path(file).name.removesuffix(".gz").removesuffix(".xml").removesuffix(".data")
    endings = [f"{ending}{packed}" for ending in (".gold.key.txt", ".key.txt", ".key") for packed in ("", ".gz")]
    usual = [stem + ending for ending in endings]
    beside = [Path(file).with_name(name) for name in usual]
    choices: list[str | Path] = [
        *(key_file for key_file in named if len(named) == 1 or Path(key_file).name in usual),
        *(path for path in beside if path.is_file()),
    ]
    if not choices:
        raise InputError(f"{file} needs its answers. Name their file too, or put it at {beside[0]}.")
    return read_keys(choices[0], encoding)


def key_spellings(key: str) -> list[str]:
    """A key as written, then as WordNet 3.0 has it: some tools write %3 for a satellite's %5."""
    return [key, re.sub(r"%3(:\d\d:\d\d:[^:]+:\d\d)$", r"%5\1", key.lower()) if "%" in key else key]


def read_keys(path: str | Path, encoding: str = "utf-8") -> dict[str, tuple[str, ...]]:
    """The senses of each instance, from lines of `INSTANCE_ID SENSE_KEY...`."""
    keys: dict[str, tuple[str, ...]] = {}
    for number, line in read_lines(path, encoding):
        fields = line.split()
        if len(fields) == 1:
            raise InputError(f"{name_of(path)}, line {number}: expected an instance id, then its sense keys.")
        if fields:
            keys[fields[0]] = tuple(dict.fromkeys([*keys.get(fields[0], ()), *fields[1:]]))
    return keys


def render(tagged: list[TaggedSentence], first: bool) -> str:
    """A word that came with no instance id is named by its document and offset."""
    return "".join(
        f"{word.id or '_'.join(one.doc.split()) + ':' + str(word.spans[0][0])} {word.sense}\n"
        for one in tagged
        for word in one.words
        if word.sense is not None
    )
