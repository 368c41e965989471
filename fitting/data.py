"""What encoders learn from: SemCor less its held-out documents, WordNet, and untagged text."""

import html
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from fitting.example_tables import add_senses, table_sentences
from graphwsd.analysis.sentence import Mark
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.info import EncoderInfo
from graphwsd.errors import InputError
from graphwsd.lexicon.inflections import Inflections
from graphwsd.lexicon.lexicon import gloss_of
from graphwsd.loaders.modern_english import FOLDER as MODERN
from graphwsd.loaders.semcor import read_semcor
from graphwsd.loaders.senses import LexiconRows
from graphwsd.loaders.wordnet import example_marks
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.model.building.usage_table import split_words

LONGEST = 96  # pieces
COMMON = 300  # uses in untagged text, past which only a sample of a word's are asked about


class Instance(NamedTuple):
    """A word whose sense is asked."""

    pieces: list[int]
    candidates: list[int]  # synsets
    right: list[bool]  # none is, in untagged text
    counts: list[int]  # other training examples of each candidate


class TrainingSentence(NamedTuple):
    ids: list[int]  # of word pieces
    instances: list[Instance]


@dataclass
class TrainingData:
    word_pieces: WordPieces
    tagged: list[TrainingSentence]
    untagged: list[TrainingSentence]
    held_out: list[TrainingSentence]
    examples: list[TrainingSentence]  # from tables; they are not among the tagged
    synset_names: list[str]
    definitions: list[TrainingSentence]  # one a synset, which asks for all its pieces
    hypernyms: np.ndarray
    links: np.ndarray
    supersenses: np.ndarray
    supersense_names: np.ndarray


def is_held_out(document: str) -> bool:
    """About one SemCor document in eight. No encoder sees them, and the ranker learns from them."""
    return document.startswith("br-") and int(document[-2:]) % 8 == 3


def is_held_out_example(text: str) -> bool:
    """The same for one in four of the examples of `modern`."""
    return crc32(text.encode()) % 4 == 0


def untagged_sentences(corpora: Path) -> Iterator[str]:
    """FrameNet's examples without their tags, science and rural news, and speeches, from NLTK's folder of corpora."""
    if missing := [name for name in ("framenet_v17", "abc", "state_union") if not (corpora / name).is_dir()]:
        raise InputError(f"{corpora} lacks {', '.join(missing)}. Fetch them with `python -m nltk.downloader`.")
    for file in sorted((corpora / "framenet_v17" / "lu").glob("*.xml")):
        # Only the lexicographers' examples: FrameNet's running texts share sources with the test sets.
        found = re.findall(r"<sentence (?![^>]*corpID)[^>]*>\s*<text>([^<]*)", file.read_text("utf-8"))
        yield from map(html.unescape, found)
    for file in sorted([*corpora.glob("abc/*.txt"), *corpora.glob("state_union/*.txt")]):
        yield from re.split(r"\n|(?<=[a-z]{2}[.?!]) (?=[A-Z])", file.read_text("latin-1"))


def semcor_sentences(semcor: Path, rows: LexiconRows) -> list[tuple[bool, list[str], list[Mark]]]:
    """For each sentence: whether it is held out, its words, and its tags."""
    documents = read_semcor(semcor, {sense.key: sense for sense in rows.senses}, Counter())
    return [(is_held_out(document.name), words, marks) for document in documents for words, marks in document.sentences]


def wordnet_sentences(rows: LexiconRows) -> list[tuple[list[str], list[Mark]]]:
    """The words of each of WordNet's own examples, with a tag on the word that it illustrates."""
    members, inflections = defaultdict(list), Inflections("en", rows.irregular)
    for sense in rows.senses:
        members[sense.synset].append(sense)
    return [
        (words, example_marks(inflections, members[synset.id], words, words))
        for synset in rows.synsets
        for words in map(split_words, synset.examples)
    ]


def prepare(
    wordnet: Path,
    semcor: Path,
    encoder: EncoderInfo,
    untagged: Iterable[str],
    tables: Sequence[Path] = (),
    modern: bool = False,
) -> TrainingData:
    """With `modern`, that extension's senses compete with WordNet's, and its examples join those of the `tables`."""
    rows, pieces = read_wordnet(wordnet), WordPieces((encoder.download() / "tokenizer.json").read_bytes(), encoder)
    if modern:
        add_senses(rows, MODERN / "senses.csv")
    place = {synset.id: at for at, synset in enumerate(rows.synsets)}
    senses = {sense.key: sense for sense in rows.senses}
    rivals = defaultdict(list)
    for sense in rows.senses:
        rivals[sense.lemma, sense.pos].append(sense.key)

    inflections = Inflections("en", rows.irregular)
    tagged = semcor_sentences(semcor, rows) + [(False, *sentence) for sentence in wordnet_sentences(rows)]
    ours = (
        one for one in table_sentences([MODERN / "examples.csv"] * modern, rows) if not is_held_out_example(one.text)
    )
    examples = [(False, sentence.words, sentence.marks) for sentence in (*ours, *table_sentences(tables, rows))]
    counts = Counter(key for held, _, marks in tagged + examples if not held for mark in marks for key in mark.senses)

    def asking(keys: list[str], answers: Sequence[str] = (), counted: bool = False) -> Instance:
        right = [key in answers for key in keys]
        others = [counts[key] - (hit and counted) for key, hit in zip(keys, right, strict=True)]
        return Instance([], [place[senses[key].synset] for key in keys], right, others)

    @cache
    def any_reading(word: str) -> Instance:
        entries = dict.fromkeys((base, pos) for pos in "nvar" for base in inflections.bases(word, pos))
        return asking([key for entry in entries for key in rivals.get(entry, ())])

    def marked(held: bool, words: list[str], marks: list[Mark]) -> list[TrainingSentence]:
        entries = ((mark, senses[mark.senses[0]]) for mark in marks)
        asked = [(mark.tokens, asking(rivals[s.lemma, s.pos], mark.senses, not held)) for mark, s in entries]
        return placed_sentence(pieces, words, asked)

    texts = [" ".join(words) for held, words, _ in tagged if not held] + [synset.definition for synset in rows.synsets]
    sentences = [split_words(text) for text in dict.fromkeys(text.lower() for text in [*texts, *untagged])]
    uses, chance, reading = Counter(word for words in sentences for word in words), random.Random(0), []
    for words in sentences:
        sample = (at for at, word in enumerate(words) if chance.random() < math.sqrt(COMMON / uses[word]))
        reading += placed_sentence(pieces, words, [((at,), any_reading(words[at])) for at in sample])

    glosses = (pieces.of_text(gloss_of(synset.words, synset.definition))[:LONGEST] for synset in rows.synsets)
    above = [link for link in rows.synset_links if link.type in ("HYPERNYM", "INSTANCE_OF")]
    links = [(place[link.start], place[link.end]) for link in rows.synset_links]
    links += [(place[senses[link.start].synset], place[senses[link.end].synset]) for link in rows.sense_links]
    names, supersenses = np.unique([synset.supersense for synset in rows.synsets], return_inverse=True)
    return TrainingData(
        pieces,
        [sentence for held, words, marks in tagged if not held for sentence in marked(held, words, marks)],
        reading,
        [sentence for held, words, marks in tagged if held for sentence in marked(held, words, marks)],
        [sentence for example in examples for sentence in marked(*example)],
        [synset.name for synset in rows.synsets],
        [
            TrainingSentence([pieces.start, *ids, pieces.end], [Instance(list(range(len(ids) + 2)), [0], [False], [0])])
            for ids in glosses
        ],
        np.array([(place[link.start], place[link.end]) for link in above]),
        np.array(links),
        supersenses,
        names,
    )


def placed_sentence(
    pieces: WordPieces, words: list[str], asked: list[tuple[tuple[int, ...], Instance]]
) -> list[TrainingSentence]:
    """The sentence with each instance placed on its tokens' pieces, or nothing if no instance is left."""
    ids, bounds = pieces.cut(words)
    instances = []
    for tokens, instance in asked:
        own = [at + 1 for token in tokens for at in range(bounds[token], bounds[token + 1])]
        if instance.candidates and own and own[-1] <= LONGEST:
            instances.append(instance._replace(pieces=own))
    return [TrainingSentence([pieces.start, *ids[:LONGEST], pieces.end], instances)] if instances else []
