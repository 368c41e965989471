"""spaCy's Doc: its parse as blocks of sentences, and senses as extensions of its tokens."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc

from graphwsd.analysis.parser import from_doc
from graphwsd.analysis.sentence import Sentence
from graphwsd.formats.plain import text_blocks
from graphwsd.records import TaggedSentence, Word

EXTENSIONS = {  # and the fields of Word that they hold
    "sense": "sense",
    "synset": "synset",
    "supersense": "category",
    "sense_confidence": "confidence",
    "sense_definition": "definition",
    "sense_reason": "reason",
    "sense_alternatives": "alternatives",
    "sense_evidence": "evidence",
}


def blocks_of(doc: Doc) -> list[list[Sentence]]:
    """The sentences, cut where `graphwsd tag` cuts the same text."""
    starts = [block.start for block in text_blocks(doc.text, "")]
    blocks: list[list[Sentence]] = [[] for _ in starts]
    for sentence in map(_without_spaces, from_doc(doc)):
        if sentence.words:
            blocks[bisect_right(starts, sentence.start + sentence.spans[0][0]) - 1].append(sentence)
    return blocks


def _without_spaces(sentence: Sentence) -> Sentence:
    """spaCy makes a token of a line break, which would split a multiword and shift every neighbour."""
    kept = [at for at, upos in enumerate(sentence.upos) if upos != "SPACE"]
    if len(kept) < len(sentence.upos):
        number = {old: new for new, old in enumerate(kept)}
        sentence.heads = [
            number.get(head, number.get(sentence.heads[head], -1)) if head >= 0 else -1 for head in sentence.heads
        ]
        for column in ("spans", "words", "lemmas", "upos", "heads", "relations"):
            setattr(sentence, column, [getattr(sentence, column)[at] for at in kept])
    return sentence


def annotate(doc: Doc, tagged: list[TaggedSentence]) -> None:
    for key in [key for key in doc.user_data if isinstance(key, tuple) and len(key) == 4]:
        if key[1] in EXTENSIONS and key[3] is None:  # a token's, from an earlier run
            del doc.user_data[key]
    token_at = {token.idx: token for token in doc}
    for one in tagged:
        for word in one.words:
            for at in word.tokens:
                extensions = token_at[one.start + one.sentence.spans[at][0]]._
                for name, value in _values(word):
                    extensions.set(name, value)


def _values(word: Word) -> Iterator[tuple[str, Any]]:
    """Plain tuples stand for lists and records, as they come back from a DocBin."""
    for name, field in EXTENSIONS.items():
        if (value := getattr(word, field)) is not None:
            yield name, tuple(map(tuple, value)) if isinstance(value, list) else value
