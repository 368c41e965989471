"""Files of sense-tagged text, with the answers that stand in them or in a key file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of, read_chunks, read_lines
from graphwsd.formats.evaluation_xml import key_file_for, keys_for
from graphwsd.formats.not_prose import markup_format
from graphwsd.formats.plain import opening_of
from graphwsd.formats.registry import format_of, read_blocks
from graphwsd.formats.senseval import answers_among, lemma_and_pos
from graphwsd.options import InputOptions

_SampleKeys = dict[tuple[str, str, str], list[str]]  # by lemma, part of speech and instance id
_WEIGHT = re.compile(r"/[0-9.]{1,20}$")


def tagged_format(file: str) -> str | None:
    """None for a format that holds no senses in running text."""
    name = format_of(file)
    if name == "text" and Path(file).is_file():  # Senseval-3's files end in .train and .test
        with suppress(InputError), closing(read_chunks(file, "latin-1")) as chunks:
            name = markup_format(opening_of(chunks)) or name
    return name if name in ("conllu", "xml", "senseval") else None


def answered_blocks(file: str, key_files: Sequence[str], encoding: str) -> Iterator[Block]:
    """Blocks whose marks have their senses as written. A key file overrules the answers in the XML."""
    name = tagged_format(file)
    keys = keys_for(file, key_files, encoding) if name == "xml" else {}
    sample_file = key_file_for(file, key_files) if name == "senseval" else None
    sample_keys = _sample_keys(sample_file, encoding) if sample_file else {}
    for block in read_blocks([file], InputOptions(input_format=name, encoding=encoding)):
        lemma, pos = lemma_and_pos(block.metadata.get("lexelt", "")) if sample_keys else ("", "")
        for marks in filter(None, (sentence.marks for sentence in block.split)):
            for at, mark in enumerate(marks):
                given = (sample_keys.get((*word, mark.id)) for word in ((lemma, pos), (lemma, ""), ("", "")))
                senses = next(map(answers_among, filter(None, given)), keys.get(mark.id, mark.senses))
                marks[at] = mark._replace(senses=senses)
        yield block


def _sample_keys(path: str | Path, encoding: str) -> _SampleKeys:
    """From lines of `LEXELT INSTANCE_ID SENSE...`, or of `INSTANCE_ID SENSE...` as graphwsd writes them.

    A line is kept in both readings, and the instances' ids show which was meant. Ids may recur under other words.
    """
    keys: _SampleKeys = defaultdict(list)
    for number, line in read_lines(path, encoding):
        fields = line.partition("!!")[0].split()  # which opens a comment
        if len(fields) == 1:
            raise InputError(f"{name_of(path)}, line {number}: expected a word, an instance id, then its senses.")
        if fields:
            senses = [_WEIGHT.sub("", sense) for sense in fields[1:]]
            keys["", "", fields[0]] += senses
            keys[*lemma_and_pos(fields[0]), fields[1]] += senses[1:]
    return keys
