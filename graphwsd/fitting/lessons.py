"""What the encoder is tuned on: SemCor less its held-out documents, and WordNet's examples."""

import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphwsd.loaders.semcor_files import read_semcor
from graphwsd.loaders.wordnet import example_marks
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.model.definitions import definition_text, views
from graphwsd.model.encoder import CLS, SEP, Encoder, Pieces, unit
from graphwsd.model.onnx_graph import base_weights, build_graph
from graphwsd.progress import bar
from graphwsd.text.morphology import Morphology

LONGEST = 96  # pieces


class Question(NamedTuple):
    pieces: list[int]
    candidates: list[int]  # synsets
    right: list[bool]
    counts: list[int]  # other training examples of each candidate


class Lesson(NamedTuple):
    ids: list[int]
    questions: list[Question]


@dataclass
class Lessons:
    training: list[Lesson]
    held_out: list[Lesson]
    views: np.ndarray
    centre: np.ndarray  # of the definitions' vectors
    supersenses: np.ndarray
    supersense_names: list[str]


def is_held_out(document: str) -> bool:
    """About one SemCor document in eight. The encoder never sees them, and the ranker learns from them."""
    return document.startswith("br-") and int(document[-2:]) % 8 == 3


def prepare(wordnet: Path, semcor: Path, encoder: Path) -> Lessons:
    rows = read_wordnet(wordnet)
    place = {synset.id: at for at, synset in enumerate(rows.synsets)}
    senses = {sense.key: sense for sense in rows.senses}
    rivals, members = defaultdict(list), defaultdict(list)
    for sense in rows.senses:
        rivals[sense.lemma, sense.pos].append(sense)
        members[sense.synset].append(sense)

    tagged = [
        (is_held_out(document.name), words, marks)
        for document in read_semcor(semcor, senses, Counter())
        for words, marks in document.sentences
    ]
    morphology = Morphology("en", rows.irregular)
    for synset in rows.synsets:
        for example in synset.examples:
            words = re.findall(r"\w+(?=n't)|n't|'s\b|\w+|\S", example)
            tagged.append((False, words, example_marks(morphology, members[synset.id], words, words)))

    counts = Counter(key for held, _, marks in tagged if not held for mark in marks for key in mark.senses)
    pieces = Pieces((encoder / "tokenizer.json").read_text("utf-8"))
    lessons: dict[bool, list[Lesson]] = {False: [], True: []}
    for held, words, marks in tagged:
        ids, bounds = pieces.cut(words)
        questions = []
        for tokens, keys in ((mark.tokens, mark.senses) for mark in marks):
            own = [at + 1 for token in tokens for at in range(bounds[token], bounds[token + 1])]
            candidates = rivals[senses[keys[0]].lemma, senses[keys[0]].pos]
            right = [sense.key in keys for sense in candidates]
            others = [counts[s.key] - (hit and not held) for s, hit in zip(candidates, right, strict=True)]
            if own and own[-1] <= LONGEST:
                questions.append(Question(own, [place[sense.synset] for sense in candidates], right, others))
        if questions:
            lessons[held].append(Lesson([CLS, *ids[:LONGEST], SEP], questions))

    frozen = Encoder(build_graph(base_weights(encoder)), pieces)
    texts = [definition_text(synset.words, synset.definition) for synset in rows.synsets]
    with ThreadPoolExecutor(2) as pool:
        own_vectors = unit(np.array(list(bar("definitions", "synsets", pool.map(frozen.text, texts), len(texts)))))
    centre = own_vectors.mean(axis=0)
    above = [link for link in rows.synset_links if link.type in ("HYPERNYM", "INSTANCE_OF")]
    links = [(place[link.start], place[link.end]) for link in rows.synset_links]
    links += [(place[senses[link.start].synset], place[senses[link.end].synset]) for link in rows.sense_links]
    hypernyms = np.array([(place[link.start], place[link.end]) for link in above])
    seen = np.hstack(views(unit(own_vectors - centre), hypernyms, np.array(links)), dtype=np.float32)
    names, supersenses = np.unique([synset.supersense for synset in rows.synsets], return_inverse=True)
    return Lessons(lessons[False], lessons[True], seen, centre, supersenses, names.tolist())
