"""JSON Lines: one record a sentence."""

from typing import Any

import orjson

from graphwsd.records import TaggedSentence, Word


def render(tagged: list[TaggedSentence], first: bool) -> str:
    return b"".join([orjson.dumps(record(one), option=orjson.OPT_APPEND_NEWLINE) for one in tagged]).decode()


def record(tagged: TaggedSentence) -> dict[str, Any]:
    """A sentence as plain data, ready for JSON."""
    sentence, words = tagged.sentence, [_word(word) for word in tagged.words]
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
