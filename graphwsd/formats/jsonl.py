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
from graphwsd.formats.plain import cut
from graphwsd.options import InputOptions
from graphwsd.records import TaggedSentence, Word

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read(path: str, options: InputOptions) -> Iterator[Block]:
    file = name_of(path)
    for number, line in read_lines(path, options.encoding):
        if line.strip():
            record = _record(line, f"{file}, line {number}")
            text, name = record.pop("text") or "", record.pop("id", None)
            if isinstance(name, float) and name.is_integer():  # as pandas writes a column with gaps
                name = int(name)
            doc = f"{file}:{number}" if name in (None, "") else str(name)
            yield from cut([text], Block(doc, file, record))


def _record(line: str, place: str) -> dict[str, Any]:
    try:
        record = json.loads(line, strict=False)  # orjson would refuse a text cut in the middle of an emoji
        if _ESCAPED_SURROGATE.search(line):
            record = json.loads(encodable(json.dumps(record, ensure_ascii=False)))
        if line.count("[") + line.count("{") > limits.JSON_DEPTH and _depth(record) > limits.JSON_DEPTH:
            raise RecursionError
    except RecursionError:
        raise InputError(f"{place}: nested too deeply, past {limits.JSON_DEPTH} levels. Flatten the record.") from None
    except ValueError as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"{place}: not JSON ({cause}). Write one object a line, with no array around.") from None
    if not isinstance(record, dict) or not isinstance(record.get("text", 0), str | None):
        raise InputError(f'{place}: no "text" string. Each line must be an object like {{"text": "..."}}.')
    return record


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
    return {"doc": tagged.doc, "text": sentence.text, "start": sentence.start, "words": words}


def _word(word: Word) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "text": word.text,
        "spans": word.spans,
        "lemma": word.lemma,
        "pos": word.pos,
        "sense": word.sense,
        "synset": word.synset,
        "offset": word.offset,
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
