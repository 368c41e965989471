"""What the multilingual encoder learns from: words in many languages, each with the vector that it should have.

The English encoder reads an English sentence. The multilingual one reads its translation, or the same sentence with
words swapped for their translations in the wordnets, and should find the same vectors.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from simplemma import Lemmatizer
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

from fitting.data import COMMON, Instance, TrainingSentence, placed_sentence, semcor_sentences, wordnet_sentences
from fitting.parallel_text import EUROPARL, read_europarl
from fitting.translations import Translations, read_translations
from graphwsd.analysis.sentence import Mark
from graphwsd.arrays import Strings
from graphwsd.downloads.corpora import corpus_path
from graphwsd.encoder.encoder import Encoder, WordPieces
from graphwsd.encoder.info import MINILM
from graphwsd.encoder.vectors import SCALE, unit
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.model.building.usage_table import split_words
from graphwsd.model.opened import Model

TAGGED, GUESSED = 0.7, 0.25  # how far a word's vector is pulled to its synset's, if that is known and if it is not
GUESS_PRIOR = 0.03  # of log(count + 1), added to the cosine by which an untagged word's synset is guessed
DEFINITION_WEIGHT = 3.0  # against 1 for a word
CONTENT = 0.2  # the share of a common word's uses that SemCor must tag, or it is a function word
LINKED = 0.3  # the share of a sentence's words that must have a link, or the pair is no translation
UNSWAPPED = 0.1  # the share of sentences that stay English
MOST_RIVALS = 40

Item = TypeVar("Item")


class Use(NamedTuple):
    """A word of a sentence, and what is known of its sense."""

    tokens: tuple[int, ...]
    synset: int
    rivals: list[int]  # the word's synsets
    vector: np.ndarray
    weight: float = 1.0


def _endless(items: Sequence[Item]) -> Iterator[Item]:
    while True:
        yield from random.sample(items, len(items))


class English:
    """The compiled English model, as a teacher."""

    def __init__(self, model: Model, semcor: Sequence[tuple[list[str], list[Mark]]]) -> None:
        self.lexicon, self._encoder = model.lexicon, Encoder(model.files["encoder"], MINILM)
        self.synsets = unit(model.files["definitions"]["mapped"] / np.float32(SCALE))
        self._prior = GUESS_PRIOR * np.log1p(model.files["counts"]["running"])
        self._uses = Counter(word.lower() for words, _ in semcor for word in words)
        self._tags = Counter(words[t].lower() for words, marks in semcor for mark in marks for t in mark.tokens)
        self._senses_of = cache(self._any_reading)

    def _any_reading(self, word: str) -> list[int]:
        if len(word) < 2 or (self._uses[word] > 30 and self._tags[word] < CONTENT * self._uses[word]):
            return []
        lexicon = self.lexicon
        entries = {at for pos in "nvar" for _, at in lexicon.entries(lexicon.inflections.bases(word, pos), pos)}
        return [sense for entry in sorted(entries) for sense in lexicon.senses_of(entry)]

    def rivals(self, sense: int) -> list[int]:
        return self.lexicon.synset[self.lexicon.senses_of(self.lexicon.lemma_of[sense])].tolist()

    def uses(self, words: list[str], marks: Sequence[Mark] = ()) -> list[Use]:
        """The content words, those with a mark first. The others' synsets are guessed."""
        asked = [(mark.tokens, [self.lexicon.sense_ids[mark.senses[0]]]) for mark in marks]
        marked = {token for mark in marks for token in mark.tokens}
        for at, word in enumerate(map(str.lower, words)):
            if at not in marked and self._senses_of(word) and random.random() ** 2 * self._uses[word] < COMMON:
                asked.append(((at,), self._senses_of(word)))
        if not asked:
            return []
        found, vectors = [], unit(self._encoder.words(words, [tokens for tokens, _ in asked]))
        for (tokens, senses), vector in zip(asked, vectors, strict=True):
            options = self.lexicon.synset[senses]
            best = (self.synsets[options] @ vector + self._prior[senses]).argmax()
            pulled = vector + (TAGGED if tokens[0] in marked else GUESSED) * self.synsets[options[best]]
            found.append(Use(tokens, int(options[best]), self.rivals(senses[best]), pulled))
        return found


class MultilingualData:
    def __init__(self, model: Model, corpora: Path, pieces: WordPieces) -> None:
        rows, self._pieces = read_wordnet(corpus_path("wordnet")), pieces
        self.semcor = semcor_sentences(corpus_path("semcor"), rows)
        self._running = [(words, marks) for held_out, words, marks in self.semcor if not held_out]
        self._examples = [(words, marks) for words, marks in wordnet_sentences(rows) if marks]
        self.english = English(model, self._running)
        offsets = Strings(model.lexicon.arrays, "offsets").all()
        self._pos = [offset[-1:] for offset in offsets]
        self._languages = read_translations(corpora, {offset: at for at, offset in enumerate(offsets) if offset})
        self._corpora = corpora

    def _language_with(self, synset: int | None) -> Translations:
        """One that has a word for the synset, the larger the likelier. An empty one leaves the sentence English."""
        able = [own for own in self._languages.values() if synset is None or synset in own.words]
        if not able or random.random() < UNSWAPPED:
            return Translations()
        return random.choices(able, [len(own.words) ** (0.5 if synset is None else 0.1) for own in able])[0]

    def _as_word(self, use: Use, lemma: str, language: Translations) -> Use:
        """The use, with the senses that a foreign word has in the same part of speech among its rivals."""
        theirs = [one for one in language.synsets.get(lemma.lower(), ()) if self._pos[one] == self._pos[use.synset]]
        return use._replace(rivals=theirs + use.rivals)

    def swapped(self, words: list[str], uses: list[Use], lead: bool) -> tuple[list[str], list[Use]]:
        """Swap some words into one language. With `lead`, the first use is what the sentence is there for."""
        language, share = self._language_with(uses[0].synset if lead else None), random.uniform(0.3, 1.3)
        words, found = list(words), []
        for at, use in enumerate(uses):
            if ((lead and not at) or random.random() < share) and (word := language.word_for(use.synset)):
                for token in use.tokens:
                    words[token] = word if token == use.tokens[0] else ""
                use = self._as_word(use, word, language)
            found.append(use)
        return words, found

    def _tagged(self, sentences: Sequence[tuple[list[str], list[Mark]]], lead: bool) -> Iterator[tuple[list, list]]:
        for words, marks in _endless(sentences):
            yield self.swapped(words, self.english.uses(words, marks), lead)

    def _definitions(self) -> Iterator[tuple[list[str], list[Use]]]:
        """As "lemma: definition". Both the lemma and the whole text should get the synset's vector."""
        lexicon = self.english.lexicon
        shared = Counter(synset for own in self._languages.values() for synset in own.words)
        weights = [math.sqrt(1 + shared[synset]) for synset in lexicon.synset.tolist()] * (0.1 + lexicon.ambiguous)
        while True:
            for sense in random.choices(range(len(weights)), weights.tolist(), k=10_000):
                synset, lemma = int(lexicon.synset[sense]), lexicon.lemmas[lexicon.lemma_of[sense]][:-2]
                words = [lemma.replace("_", " "), ":", *split_words(lexicon.definitions[synset])]
                head = Use((0,), synset, self.english.rivals(sense), self.english.synsets[synset], DEFINITION_WEIGHT)
                inside = [use._replace(weight=0.5) for use in self.english.uses(words) if use.tokens[0]]
                words, uses = self.swapped(words, [head, *inside], lead=True)
                yield words, [*uses, uses[0]._replace(tokens=tuple(range(len(words))))]

    def _translated(self) -> Iterator[tuple[list[str], list[Use]]]:
        texts = {code: read_europarl(self._corpora / "europarl_raw" / name) for name, code in EUROPARL.items()}
        dictionaries = DefaultDictionaryFactory(cache_max_size=len(texts))  # or it would read them again and again
        lemmatise = Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=dictionaries)).lemmatize
        for code, at in _endless([(code, at) for code, (_, text) in texts.items() for at in range(len(text.pairs))]):
            short_code, text = texts[code]
            (english, words), links = text.pairs[at], text.links(at)
            if len(links) >= LINKED * len(english):
                uses = [(use, links[use.tokens[0]]) for use in self.english.uses(english) if use.tokens[0] in links]
                lemmas = [lemmatise(words[token], short_code) for _, token in uses]
                moved = zip((use._replace(tokens=(token,)) for use, token in uses), lemmas, strict=True)
                yield words, [self._as_word(use, lemma, self._languages[code]) for use, lemma in moved]

    def sentences(self) -> Iterator[tuple[TrainingSentence, list[Use]]]:
        """An endless mixture. Each instance of a sentence has its use, in the same order."""
        streams = [self._translated(), self._tagged(self._running, False)]
        streams += [self._tagged(self._examples, True), self._definitions()] * 2  # these are half as long
        while True:
            for words, uses in map(next, streams):
                for sentence in placed_sentence(self._pieces, words, [(use.tokens, _instance(use)) for use in uses]):
                    if len(sentence.instances) == len(uses):  # else it was too long, and has lost some
                        yield sentence, uses


def _instance(use: Use) -> Instance:
    candidates = list(dict.fromkeys([use.synset, *use.rivals]))[:MOST_RIVALS]
    return Instance([], candidates, [False] * len(candidates), [0] * len(candidates))
