"""Tags spaCy's Docs from the parse that they carry."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Token

from graphwsd.analysis.sentence import Sentence
from graphwsd.downloads.omw import usual_code
from graphwsd.errors import InputError
from graphwsd.formats.spacy_doc import EXTENSIONS, annotate, blocks_of
from graphwsd.records import TaggedSentence
from graphwsd.tagging.streams import by_document

if TYPE_CHECKING:
    from graphwsd.tagger import Tagger


class SensePipe:
    def __init__(self, tagger: "Tagger", language: str | None) -> None:
        lexicon = tagger.engine.lexicon
        if language not in (lexicon.language, usual_code(lexicon.language), "xx"):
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
        cut = ((doc, blocks_of(doc)) for doc in docs)
        for doc, tagged in by_document(cut, lambda block: sum(len(one.words) for one in block), self._tag):
            annotate(doc, tagged)
            yield doc

    def _tag(self, batches: Iterable[list[list[Sentence]]]) -> Iterator[list[list[TaggedSentence]]]:
        return (self.tagger.engine.tag([""] * len(blocks), blocks) for blocks in batches)
