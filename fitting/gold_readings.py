"""Running text whose right readings are known: SemCor, the English Web Treebank, and the lexicon's own examples."""

import gzip
import random
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from defusedxml import ElementTree

from graphwsd.analysis.sentence import CONTENT_POS, Sentence, word_spans
from graphwsd.analysis.typography import detokenise

PARAGRAPH = 5  # of SemCor's sentences
_POS = dict(zip("12345", "nvara", strict=True))  # by a sense key's type
_FUNCTION_TAGS = ("VB", "MD", "IN", "TO", "DT", "PRP", "CD", "UH", "EX", "CC", "FW")


class Gold(NamedTuple):
    """What some characters of a text are."""

    start: int
    end: int
    kind: str  # "word", "name", "none" for no content word, or "unknown" where the corpus does not say
    lemma: str = ""
    pos: str = ""  # of a word. For a name: "person", "location", "group", "other", or "" if it is not known
    key: str = ""  # its sense, if the corpus has senses
    phrasal: str = ""  # in a treebank, a verb with its particle


class Passage(NamedTuple):
    text: str
    golds: list[Gold]
    marks_multiwords: bool  # so that tokens which it does not join are separate words


def joined(sentences: Iterable[Passage]) -> Passage:
    text, golds, marks_multiwords = "", [], False
    for sentence in sentences:
        golds += [gold._replace(start=gold.start + len(text), end=gold.end + len(text)) for gold in sentence.golds]
        text, marks_multiwords = f"{text}{sentence.text} ", sentence.marks_multiwords
    return Passage(text, golds, marks_multiwords)


def semcor_paragraphs(path: Path) -> Iterator[list[Passage]]:
    """One of the documents in which all words are tagged."""
    sentences = []
    for element in ElementTree.parse(path).iter("s"):
        items = [(token, words) for token in element if (words := (token.text or "").replace("_", " ").strip())]
        text, spans = detokenise([words.replace("``", '"').replace("''", '"') for _, words in items])
        golds = [Gold(*span, *_semcor_label(token.attrib)) for (token, _), span in zip(items, spans, strict=True)]
        sentences.append(Passage(text, golds, True))
    return (sentences[start : start + PARAGRAPH] for start in range(0, len(sentences), PARAGRAPH))


def _semcor_label(attributes: dict[str, str]) -> tuple[str, ...]:
    if "pn" in attributes and ("rdf" in attributes or "lexsn" not in attributes):
        return "name", "", attributes["pn"]
    if "lexsn" in attributes:
        lemma, sense = attributes.get("lemma", "").lower(), attributes["lexsn"].partition(";")[0]
        return "word", lemma, _POS.get(sense[:1], "n"), f"{lemma}%{sense}"
    is_function = attributes.get("ot") == "notag" and attributes.get("pos", "").startswith(_FUNCTION_TAGS)
    return ("none" if is_function or attributes.get("cmd", "ignore") == "ignore" else "unknown",)


def treebank_paragraphs(path: Path) -> Iterator[list[Passage]]:
    """A Universal Dependencies treebank of English, as CoNLL-U that may be gzipped."""
    content = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    paragraph: list[Passage] = []
    for lines in content.strip().split("\n\n"):
        if paragraph and re.search("^# new(par|doc)", lines, re.MULTILINE):
            yield paragraph
            paragraph = []
        text, golds, end = re.findall("^# text = (.*)", lines, re.MULTILINE)[0], [], 0
        rows = [line.split("\t") for line in lines.split("\n") if re.match(r"\d+\t", line)]
        particles = {row[6]: row[2] for row in rows if row[7] == "compound:prt"}
        for row in rows:
            if (start := text.find(row[1], end)) >= 0:
                end = start + len(row[1])
                gold = Gold(start, end, *_treebank_label(row[2].lower(), row[3], row[5], row[7]))
                golds.append(
                    gold._replace(phrasal=f"{gold.lemma}_{particles[row[0]]}") if row[0] in particles else gold
                )
        paragraph.append(Passage(text, golds, False))
    yield paragraph


def _treebank_label(lemma: str, upos: str, features: str, relation: str) -> tuple[str, ...]:
    if "Typo=Yes" in features or relation == "goeswith":
        return ("unknown",)
    if upos == "PROPN":
        return ("name",)
    if upos == "AUX" and lemma == "be" and not relation.startswith("aux"):
        return "word", lemma, "v"
    if (
        upos in CONTENT_POS
        and relation != "fixed"
        and "PronType=Int" not in features
        and "PronType=Rel" not in features
    ):
        return "word", lemma, CONTENT_POS[upos]
    return ("none",)


def example_passage(sentence: Sentence) -> Passage:
    """A dictionary's example, in which only the words that it is about are known."""
    golds = []
    for _, [mark, *_] in groupby(sentence.marks, lambda mark: mark.tokens):
        start, end = word_spans(sentence, mark.tokens)[0]
        golds.append(Gold(start, end, "word", mark.lemma, mark.pos, mark.senses[0]))
    return Passage(sentence.text, golds, True)


def restyled(sentence: Passage, chance: random.Random) -> Passage:
    """With the capitals of a headline, of a careless typist, or of one who types none."""
    style = chance.choice(["headline", "careless", "careless", "none"])

    def respelled(found: re.Match[str]) -> str:
        word = found[0]
        if style == "none":
            return word.lower()
        if style == "headline":
            return word[0].upper() + word[1:] if len(word) > 3 or chance.random() < 0.4 else word
        draw = chance.random() if len(word) > 3 else 1
        return word.upper() if draw < 0.03 else word[0].upper() + word[1:] if draw < 0.15 else word

    return sentence._replace(text=re.sub("(?<![\\w'])[A-Za-z]+", respelled, sentence.text))
