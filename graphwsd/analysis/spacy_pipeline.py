"""Loading and driving spaCy. Importing this module imports spaCy, which takes most of a second."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import spacy
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc

from graphwsd.analysis.clitics import with_clitics_apart
from graphwsd.analysis.cutting import Cutter
from graphwsd.analysis.english import shortcuts
from graphwsd.analysis.english.spelling import mend_lemmas
from graphwsd.analysis.mending import mend_words
from graphwsd.analysis.restoring import restored
from graphwsd.analysis.spacy_speed import is_standard, speed_up
from graphwsd.analysis.view import Parse, Passage, View
from graphwsd.errors import SetupError

KEPT_STRINGS = 20_000
KEPT_LEMMAS = 60_000


class Pipeline:
    """One spaCy pipeline, for one thread at a time."""

    def __init__(self, language: str, path: Path) -> None:
        self.language, self.nlp = language, _load(language, path)
        if is_standard(self.nlp):
            speed_up(self.nlp)
        self.shortcuts = shortcuts.Shortcuts(self.nlp) if shortcuts.suits(self.nlp) else None
        self.cutter = Cutter(self.nlp, language, is_english=self.shortcuts is not None)
        self.most_strings = len(self.nlp.vocab.strings) + KEPT_STRINGS

    def run(self, passages: list[Passage]) -> list[Parse]:
        cut = [
            self.cutter.views(text, line_starts, whole) if spans is None else [View.of(text)]
            for text, whole, line_starts, spans in passages
        ]
        pairs = list(zip(passages, cut, strict=True))
        parses = self._run([passage._replace(text=view.text) for passage, views in pairs for view in views])
        if self.shortcuts:
            for parse in parses:
                mend_lemmas(parse)
        elif self.language != "en":
            for parse in parses:
                mend_words(parse, self.language)
        found = iter(parses)
        whole = [(passage, restored(passage.text, views, [next(found) for _ in views])) for passage, views in pairs]
        return [parse if passage.spans else with_clitics_apart(parse, self.language) for passage, parse in whole]

    def _run(self, passages: list[Passage]) -> list[Parse]:
        # spaCy caches nothing inside a memory zone, so the first words met, mostly common ones, stay outside.
        with nullcontext() if len(self.nlp.vocab.strings) < self.most_strings else self.nlp.memory_zone():
            docs = [self._doc(text, spans, whole) for text, whole, _, spans in passages]
            found = iter(self._parse([doc for doc in docs if len(doc)]))
            for _, pipe in self.nlp.pipeline:
                if isinstance(pipe, Lemmatizer) and (self.shortcuts or len(pipe.cache) > KEPT_LEMMAS):
                    pipe.cache.clear()  # a memory zone does not free the lemmatizer's cache
            return [next(found) if len(doc) else read_doc(doc) for doc in docs]

    def _parse(self, docs: list[Doc]) -> list[Parse]:
        if not (self.shortcuts and docs):
            return [read_doc(doc) for doc in self.nlp.pipe(docs)]
        self.shortcuts.parse(docs)
        return list(map(read_doc, docs, self.shortcuts.lemmas_and_upos(docs)))

    def _doc(self, text: str, spans: list[tuple[int, int]] | None, whole: bool) -> Doc:
        if spans is None:
            doc = self.nlp.make_doc(text)
        else:
            spaces = [text.startswith(" ", end) for _, end in spans]
            doc = Doc(self.nlp.vocab, [text[start:end] for start, end in spans], spaces)
        if whole:
            for token in doc:
                token.is_sent_start = token.i == 0
        return doc


def _load(language: str, source: Path) -> Any:
    try:
        nlp = spacy.load(source, exclude=["ner", "senter"])
    except Exception as error:  # each of spaCy's file readers has errors of its own
        mend = "Run `graphwsd setup`, or export the model again." if language == "en" else "Fetch or install it again."
        cause = str(error).partition("\n")[0][:150]
        raise SetupError(f"The parser {source} does not load ({cause}). {mend}") from error
    return nlp


def read_doc(doc: Any, lemmas_and_upos: list[tuple[str, str]] | None = None) -> Parse:
    if not len(doc):
        return Parse([], [], [], [], [], [], [])
    strings = doc.vocab.strings

    def columns(*names: str) -> list[list[str]]:
        return [[strings[key] for key in column] for column in doc.to_array(names).T.tolist()]

    words, relations = columns("ORTH", "DEP")
    starts, steps, opens = doc.to_array(["IDX", "HEAD", "SENT_START"]).astype("int64").T.tolist()
    firsts = [i for i, flag in enumerate(opens) if flag == 1 or i == 0]
    pairs = lemmas_and_upos or [
        ((lemma or word).lower(), tag) for word, lemma, tag in zip(words, *columns("LEMMA", "POS"), strict=True)
    ]
    return Parse(
        words,
        [lemma for lemma, _ in pairs],
        [upos for _, upos in pairs],
        steps,
        relations,
        [(start, start + len(word)) for start, word in zip(starts, words, strict=True)],
        list(zip(firsts, [*firsts[1:], len(words)], strict=True)),
    )
