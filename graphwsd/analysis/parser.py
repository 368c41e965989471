"""Blocks, tokens and texts as parsed sentences."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphwsd import limits
from graphwsd.analysis import inline_code
from graphwsd.analysis.block import Block, batches
from graphwsd.analysis.english.dependencies import to_universal
from graphwsd.analysis.labels import as_universal
from graphwsd.analysis.mending import mend_words
from graphwsd.analysis.pipeline_choice import describe, find_pipeline, how_to_get, is_export, pipeline_name
from graphwsd.analysis.sentence import CONTENT_POS, Sentence
from graphwsd.analysis.typography import Spelled, detokenise, normalise, paragraphs, plain_token, plain_word, unshout
from graphwsd.analysis.view import Parse, Passage
from graphwsd.errors import InputError, SetupError
from graphwsd.files import encodable
from graphwsd.progress import log

if TYPE_CHECKING:
    from graphwsd.analysis.spacy_pipeline import Pipeline
    from graphwsd.analysis.tokenizer import Tokenizer


class Parser:
    """Loads spaCy when a text first needs it. A language with no pipeline gets tokens and no tree.

    Threads may share one parser.
    """

    def __init__(
        self, language: str = "en", path: Path | None = None, *, model: Path | None = None, name: str | None = None
    ) -> None:
        """`path` is a pipeline's folder. Without it one is looked for, first in the exported `model`.

        A `name` from `pipeline_name` insists on that pipeline, or on none, so that all workers read alike.
        """
        self.language, self.path, self._model, self._name = language, path, model, name
        self._pipeline: Pipeline | Tokenizer | None = None
        self._lock, self._has_said = threading.Lock(), False

    def parse_blocks(self, blocks: Iterable[Block]) -> Iterator[list[Sentence]]:
        """The sentences of each block. Small blocks are parsed together, which is faster."""
        for batch in batches(blocks, lambda block: block.size):
            yield from self._batch(batch)

    def parse_tokens(self, sentences: Iterable[Sequence[str]]) -> list[Sentence]:
        """One sentence for each list of tokens, with exactly those tokens."""
        return self._parse_spelled(map(detokenise, map(_checked, sentences)))

    def _parse_spelled(self, sentences: Iterable[Spelled]) -> list[Sentence]:
        found = []
        for spelled in batches(sentences, lambda sentence: len(sentence[1])):
            passages = [_token_passage(text, spans) for text, spans in spelled]
            for (text, spans), parse in zip(spelled, self._run(passages), strict=True):
                found.append(_sentence(text, 0, spans, parse, 0, self.language))
        return found

    def parse_sentences(self, texts: Iterable[str]) -> list[Sentence]:
        """One sentence for each text, whatever punctuation it holds."""
        found = []
        for batch in batches(map(encodable, texts), lambda text: len(text) // 5):
            for text in batch:
                if len(text) > limits.EXAMPLE_CHARACTERS:
                    raise InputError(f"The sentence that starts {text[:40]!r} is too long. Split it.")
            plains = [normalise(text, 0, len(text)) for text in batch]
            parses = self._run([Passage(plain.text, True, plain.line_starts) for plain in plains])
            for text, plain, parse in zip(batch, plains, parses, strict=True):
                spans = [(plain.starts[a], plain.ends[b - 1]) for a, b in parse.spans]
                found.append(_sentence(text, 0, spans, parse, 0, self.language))
        return found

    def _batch(self, blocks: list[Block]) -> list[list[Sentence]]:
        split = iter(self._parse_spelled(given.spelled() for block in blocks for given in block.split))
        found = [[given.sentence(block.file) for given in block.parsed] for block in blocks]
        prose = []
        for block, sentences in zip(blocks, found, strict=True):
            for given, sentence in zip(block.split, split, strict=False):
                sentence.start, sentence.marks = given.start, list(given.marks or ())
                sentence.only_marks = given.marks is not None
                sentences.append(sentence)
            shown = inline_code.disguised(block.text, block.code)
            plains = (normalise(shown, *span) for span in paragraphs(shown))
            prose += [(block, sentences, plain) for plain in plains if plain.text]
        parses = self._run([Passage(plain.text, False, plain.line_starts) for _, _, plain in prose])
        for (block, sentences, (_, starts, ends, _)), parse in zip(prose, parses, strict=True):
            for first, last in parse.sentences:
                start = starts[parse.spans[first][0]]
                spans = [(starts[a] - start, ends[b - 1] - start) for a, b in parse.spans[first:last]]
                text = block.text[start : start + spans[-1][1]]
                sentences.append(sentence := _sentence(text, block.start + start, spans, parse, first, self.language))
                if block.code:
                    inline_code.set_aside(sentence, block.code, start)
                if block.origin:
                    sentence.file_spans = [block.origin.span(sentence.start + a, sentence.start + b) for a, b in spans]
                    sentence.start = sentence.file_spans[0][0]
        for block, sentences in zip(blocks, found, strict=True):
            for sentence in sentences if block.foreign else ():
                sentence.leave_untagged(block.foreign)
        return found

    def _run(self, passages: list[Passage]) -> list[Parse]:
        if not passages:
            return []
        with self._lock:
            if self._pipeline is None:
                self._pipeline = self._open()
            return self._pipeline.run(passages)

    def _open(self) -> "Pipeline | Tokenizer":
        from multiprocessing import parent_process

        from graphwsd.analysis.spacy_pipeline import Pipeline
        from graphwsd.analysis.tokenizer import Tokenizer

        language, name = self.language, self._name
        path = self.path or (None if name == "" and language != "en" else find_pipeline(language, self._model))
        if name and not (path and describe(path).name == name):
            raise SetupError(
                f"This machine lacks the parser {name}, and would give other tags without it. "
                "Get the same one here, or copy the same `graphwsd model export` to every worker."
            )
        if path:
            return Pipeline(language, path)
        if not parent_process():  # a worker leaves this to the process that started it
            self._say_there_is_none()
        return Tokenizer(language)

    def announced(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Blocks on their way to workers. If one needs parsing and there is no parser, the user is told here."""
        for block in blocks:
            if self._name == "" and self.language != "en" and (block.text or block.split):
                self._say_there_is_none()
            yield block

    def _say_there_is_none(self) -> None:
        if not self._has_said:
            self._has_said, remedy = True, how_to_get(self.language, self._model)
            log.warning("There is no parser for %r, so words are looked up without syntax. %s", self.language, remedy)


def shared_parser(language: str, model: Path | None, name: str | None = None) -> Parser:
    """One parser for each pipeline in each process."""
    exported = model if model and is_export(model) else None
    return _shared(language, exported, pipeline_name(language, exported) if name is None else name)


@cache
def _shared(language: str, model: Path | None, name: str) -> Parser:
    return Parser(language, model=model, name=name)


def from_doc(doc: Any) -> list[Sentence]:
    """The sentences of a Doc that the caller's pipeline parsed, with one token for each of spaCy's."""
    from graphwsd.analysis.spacy_pipeline import read_doc

    if doc.lang_ == "en" and len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
        raise SetupError(
            "graphwsd needs parts of speech and a dependency parse. "
            "Add it after the tagger, parser and lemmatizer of a pipeline such as en_core_web_sm."
        )
    parse, text, found = read_doc(doc), doc.text, []
    if doc.lang_ != "en":
        mend_words(parse, doc.lang_)
    for index, word in enumerate(parse.words):
        if word.isspace():
            parse.upos[index] = "SPACE"
        elif not word.isascii():
            parse.words[index] = plain_word(word)
            parse.lemmas[index] = plain_word(parse.lemmas[index])
    for first, last in parse.sentences:
        start, end = parse.spans[first][0], parse.spans[last - 1][1]
        spans = [(a - start, b - start) for a, b in parse.spans[first:last]]
        found.append(_sentence(text[start:end], start, spans, parse, first, doc.lang_))
    return found


def _sentence(text: str, start: int, spans: list[tuple[int, int]], parse: Parse, first: int, language: str) -> Sentence:
    """The tokens of a parse from `first` on, as one tree under Universal Dependencies."""
    size = len(spans)
    own = slice(first, first + size)
    words, lemmas, upos = parse.words[own], parse.lemmas[own], parse.upos[own]
    steps, relations = parse.steps[own], parse.relations[own]
    heads = [i + step if step and 0 <= i + step < size else -1 for i, step in enumerate(steps)]
    roots = [i for i, head in enumerate(heads) if head < 0]
    for root in roots[1:] if any(relations) else ():
        heads[root], relations[root] = roots[0], "punct" if upos[root] == "PUNCT" else "parataxis"
    for i, word in enumerate(words):
        if upos[i] in CONTENT_POS and not word[0].isalnum() and not any(map(str.isalnum, word)):
            upos[i] = "SYM"
    sentence = Sentence(text, start, spans, words, lemmas, upos, heads, relations)
    if language == "en" and any(relations):
        to_universal(lemmas, upos, heads, relations)
        return sentence
    if roots and relations[roots[0]]:
        relations[roots[0]] = "root"
    as_universal(sentence, language)
    return sentence


def _checked(tokens: Sequence[str]) -> list[str]:
    if isinstance(tokens, str) or not all(isinstance(token, str) for token in tokens):
        raise InputError('Pass each sentence as a list of strings, like ["The", "bank", "closed"].')
    if len(tokens) > limits.SENTENCE_TOKENS:
        raise InputError(f"A sentence has more than {limits.SENTENCE_TOKENS:,} tokens. Split it.")
    return [encodable(token) for token in tokens]


def _token_passage(text: str, spans: list[tuple[int, int]]) -> Passage:
    plain, bounds = "", []
    for start, end in spans:
        word = plain_token(text[start:end])
        bounds.append((len(plain), len(plain) + len(word)))
        plain += word + " " * text.startswith(" ", end)
    return Passage(unshout(plain), True, spans=bounds)
