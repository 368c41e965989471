"""JSON Lines. It is read as one document a line, with `text`, `id` and metadata, and written as one sentence a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from graphwsd import limits
from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import encodable, name_of, read_lines
from graphwsd.formats.fields import Fields, Records, document_blocks
from graphwsd.options import InputOptions
from graphwsd.records import TaggedSentence, Word

DECODER = json.JSONDecoder(strict=False)  # orjson and ijson refuse or garble a text cut in the middle of an emoji

_AS_JSON = "give --input-format json for an array or indented JSON"
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read(path: str, options: InputOptions) -> Iterator[Block]:
    file, records = name_of(path), Records(Fields(options.text_field, options.id_field), plain_id=True)
    for number, line in read_lines(path, options.encoding):
        if line.strip():
            where = f"{file}, line {number}"
            yield from document_blocks(*records.split(_record(line, where), where), file, number)


def _record(line: str, where: str) -> dict[str, Any]:
    try:
        record = storable(DECODER.decode(line), line)
    except RecursionError:
        raise too_deep(where) from None
    except ValueError as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"{where}: not JSON ({cause}). Write one object a line, or {_AS_JSON}.") from None
    if not isinstance(record, dict):
        raise InputError(f'{where}: no "text" string. Write an object like {{"text": "..."}} a line, or {_AS_JSON}.')
    return record


def storable(value: Any, written: str) -> Any:
    """A value that was parsed from `written`, without lone surrogates. Past the depth limit, RecursionError."""
    if _ESCAPED_SURROGATE.search(written):
        value = json.loads(encodable(json.dumps(value, ensure_ascii=False)))
    if written.count("[") + written.count("{") > limits.JSON_DEPTH and _depth(value) > limits.JSON_DEPTH:
        raise RecursionError
    return value


def too_deep(where: str) -> InputError:
    return InputError(f"{where}: nested too deeply, past {limits.JSON_DEPTH} levels. Flatten the record.")


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [one for one in level if isinstance(one, list | dict)]:
        depth, level = depth + 1, [item for one in level for item in (one.values() if isinstance(one, dict) else one)]
    return depth


def render(tagged: list[TaggedSentence], first: bool) -> str:
    return b"".join([orjson.dumps(sentence_record(one), option=orjson.OPT_APPEND_NEWLINE) for one in tagged]).decode()


def sentence_record(tagged: TaggedSentence) -> dict[str, Any]:
    """A sentence as plain data, ready for JSON."""
    sentence, words = tagged.sentence, [_word(word) for word in tagged.words]
    if sentence.file_spans:
        for fields, word in zip(words, tagged.words, strict=True):
            fields["place"] = tagged.place(word)
    record = {"doc": tagged.doc, "text": sentence.text, "start": sentence.start, "words": words}
    return record | {"foreign": sentence.foreign} if sentence.foreign else record


def _word(word: Word) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "text": word.text,
        "spans": word.spans,
        "lemma": word.lemma,
        "pos": word.pos,
        "sense": word.sense,
        "synset": word.synset,
        "offset": word.offset,
        "ili": word.ili,
        "category": word.category,
        "definition": word.definition,
        "confidence": None if word.confidence is None else round(float(word.confidence), 3),
    }
    if word.id:
        fields["id"] = word.id
    if word.sense is None:
        fields["reason"] = word.reason
    if word.alternatives is not None:
        fields["alternatives"] = [
            {"sense": other.sense, "confidence": round(float(other.confidence), 3)} for other in word.alternatives
        ]
    if word.evidence is not None:
        fields["evidence"] = [evidence._asdict() for evidence in word.evidence]
    return fields
