"""The tagger of the Python API."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any

from graphwsd.analysis.block import Block, batches, documents_of, indexed_text
from graphwsd.analysis.foreign import LanguageCheck
from graphwsd.analysis.sentence import Sentence
from graphwsd.document import Document
from graphwsd.errors import InputError
from graphwsd.files import walk
from graphwsd.formats.frames import records
from graphwsd.formats.plain import text_blocks
from graphwsd.formats.registry import read_blocks
from graphwsd.options import InputOptions, Options
from graphwsd.records import TaggedSentence
from graphwsd.tagging.config import EngineConfig, find_config
from graphwsd.tagging.engine import Engine, shared_engine
from graphwsd.tagging.places import Place, Places
from graphwsd.tagging.streams import by_document
from graphwsd.workers import Workers

Item = str | tuple[str | None, Any] | Mapping[str, Any] | None
_IF_FOREIGN = 'so it gets no senses. Give the Tagger language="{}", or language="en" to tag it as English.'


@dataclass(frozen=True, eq=False, repr=False)
class Tagger(Options):
    """Tags with the trained model, or with the folder that `graphwsd model export` wrote.

    The options are those of `graphwsd tag`. A tagger keeps the model that it opened, whatever is trained later.
    Threads may share one, and its pickle holds no more than the model's name.
    """

    model: str | Path | None = None

    __eq__, __hash__ = object.__eq__, object.__hash__  # two with equal options may have opened different models

    def __post_init__(self) -> None:
        _ = self.engine  # which checks the options, and opens the model

    @cached_property
    def _config(self) -> EngineConfig:
        return find_config(self.model, Options(**{one.name: getattr(self, one.name) for one in fields(Options)}))

    @cached_property
    def engine(self) -> Engine:
        """After unpickling it opens on first use, so that a worker can say what is wrong with its model."""
        return shared_engine(self._config)

    @property
    def fingerprint(self) -> str:
        """The model's, as `graphwsd status` shows it."""
        return self._config.fingerprint

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "engine"}

    def __repr__(self) -> str:
        return f"<Tagger {self._config.method} for {self._config.model.lexicon.name}, model {self.fingerprint}>"

    def tag(
        self, text: str, *, id: Any = None, only: Place | None = None, fixed: Mapping[Any, str] | None = None
    ) -> Document:
        """Tag one text.

        `only` keeps one word, and `fixed` maps words to the sense keys that they must have. Name a word by
        its spelling or lemma, which means each occurrence, or by its characters as `(start, end)`.
        """
        if not isinstance(text, str):
            raise InputError(
                f"tag takes one string, not {type(text).__name__}. "
                "Pass a list of words to tag_tokens, and a list of texts to tag_many."
            )
        blocks = text_blocks(text, _name(id))
        if self.assumes_english and only is None and not fixed:
            blocks = LanguageCheck(_IF_FOREIGN).marked(blocks)
        parsed = list(self.engine.parser.parse_blocks(blocks))
        return Document(id, text, self._tag_parsed(parsed, id, only, fixed, indexed=False))

    def tag_tokens(
        self,
        tokens: Iterable[str] | Iterable[Iterable[str]],
        *,
        id: Any = None,
        only: Place | None = None,
        fixed: Mapping[Any, str] | None = None,
    ) -> Document:
        """Tag one sentence as a list of tokens, or a document as a list of such lists. No token is split or joined.

        `only` and `fixed` also take a token's index, counted from the document's first.
        """
        if isinstance(tokens, str | bytes) or not isinstance(tokens, Iterable):
            raise InputError('tag_tokens takes a list of words, like ["The", "bank", "closed"]. Pass a text to tag.')
        items: list[Any] = list(tokens)
        if items and all(isinstance(item, tuple) and len(item) == 2 for item in items):
            raise InputError("tag_tokens takes words, not (word, tag) pairs. Pass the words, or sentences as lists.")
        nested = all(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
        sentences, start = self.engine.parser.parse_tokens(map(list, items) if nested else [items]), 0
        for sentence in sentences:
            sentence.start, start = start, start + len(sentence.text) + 1
        blocks = list(batches(sentences, lambda sentence: len(sentence.words)))
        text = " ".join(sentence.text for sentence in sentences)
        if self.assumes_english and only is None and not fixed:
            foreign = LanguageCheck(_IF_FOREIGN).mark(Block(_name(id), "", text=text)).foreign
            for sentence in sentences if foreign else ():
                sentence.leave_untagged(foreign)
        return Document(id, text, self._tag_parsed(blocks, id, only, fixed, indexed=True))

    def tag_many(
        self,
        texts: Iterable[Item],
        *,
        text_field: Any = None,
        id_field: Any = None,
        workers: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[Document]:
        """One document for each text, `(text, id)`, dict, or row of a DataFrame or Series, in order and lazily.

        A text without an id gets its label in the index, or its position. `workers` is a number of processes, or None
        for all cores if the input is large; `scheduler` is the address of a Dask cluster.
        """
        documents = (
            (Document(id, text, [], metadata), list(text_blocks(text, _name(id))))
            for id, text, metadata in records(texts, text_field, id_field)
        )
        return self._tag_documents(documents, Workers(workers, scheduler))

    def tag_files(
        self,
        paths: str | PathLike[str] | Iterable[str | PathLike[str]],
        *,
        input_format: str | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        encoding: str = "utf-8",
        workers: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[Document]:
        """The documents of a file, a folder or several of them, as `graphwsd tag` reads them.

        A document's `text` is what its spans index: for HTML, Markdown and subtitles, the file's own characters.
        """
        reading = InputOptions(input_format=input_format, text_field=text_field, id_field=id_field, encoding=encoding)
        named = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str | bytes) else [paths]
        if not all(isinstance(path, str | PathLike) for path in named):
            raise InputError("tag_files takes a path, or a list of paths. Pass texts and tables to tag_many.")
        blocks = read_blocks(walk(map(os.path.expanduser, named)), reading)
        documents = (
            (Document(own[0].doc, indexed_text(own), [], own[0].metadata), own) for own in documents_of(blocks)
        )
        return self._tag_documents(documents, Workers(workers, scheduler))

    def _tag_documents(self, documents: Iterable[tuple[Document, list[Block]]], workers: Workers) -> Iterator[Document]:
        check, parser = LanguageCheck(_IF_FOREIGN), self._config.parser
        prepared = partial(map, check.mark) if self.assumes_english else parser.announced
        documents = ((one, list(prepared(blocks))) for one, blocks in documents)
        for one, sentences in by_document(documents, lambda block: block.size, partial(workers.map, self._tag_blocks)):
            yield replace(one, sentences=sentences)
        check.summarise()

    def _tag_blocks(self, blocks: list[Block]) -> list[list[TaggedSentence]]:
        return self.engine.tag_blocks(blocks)

    def _tag_parsed(
        self, blocks: list[list[Sentence]], id: Any, only: Place | None, fixed: Mapping[Any, str] | None, indexed: bool
    ) -> list[TaggedSentence]:
        places = Places([sentence for block in blocks for sentence in block], indexed)
        given = None if fixed is None else places.fix(fixed)
        tagged = [one for block in blocks for one in self.engine.tag([_name(id)], [block], given)[0]]
        if only is not None:
            places.keep_only(only, tagged)
        return tagged


def _name(id: Any) -> str:
    return "text" if id is None else str(id)
