"""Tags spaCy's Docs from the parse that they carry."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc, Token

from graphwsd.analysis.parser import from_doc
from graphwsd.analysis.sentence import Sentence
from graphwsd.errors import InputError
from graphwsd.formats.plain import text_blocks
from graphwsd.records import TaggedSentence, Word
from graphwsd.tagger import Tagger
from graphwsd.tagging.streams import by_document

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


class SensePipe:
    def __init__(self, tagger: Tagger, language: str | None) -> None:
        lexicon = tagger.engine.lexicon
        if language not in (lexicon.language, "xx"):
            raise InputError(
                f"The pipeline's language is {language!r}, and that of {lexicon.name} is {lexicon.language!r}. "
                'Name another lexicon in the config, as in {"lexicon": "NAME"}.'
            )
        self.tagger = tagger
        for name in EXTENSIONS:
            Token.set_extension(name, default=None, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return SensePipe, (self.tagger, "xx")  # another process has yet to register the extensions

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Batches are measured in words, whatever `batch_size` says."""
        cut = ((doc, _blocks(doc)) for doc in docs)
        for doc, tagged in by_document(cut, lambda block: sum(len(one.words) for one in block), self._tag):
            _annotate(doc, tagged)
            yield doc

    def _tag(self, batches: Iterable[list[list[Sentence]]]) -> Iterator[list[list[TaggedSentence]]]:
        return (self.tagger.engine.tag([""] * len(blocks), blocks) for blocks in batches)


def _blocks(doc: Doc) -> list[list[Sentence]]:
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


def _annotate(doc: Doc, tagged: list[TaggedSentence]) -> None:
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
