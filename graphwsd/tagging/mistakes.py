"""Says what kind of mistake each wrong answer is, and counts and lists the mistakes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from graphwsd.analysis.block import batches
from graphwsd.analysis.sentence import as_written, word_spans
from graphwsd.formats.spreadsheet import as_csv
from graphwsd.formats.terminal import printable
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.records import Word
from graphwsd.tagging.engine import Engine
from graphwsd.tagging.evaluation import GoldBlock
from graphwsd.tagging.running_text import Instance

JOINED = "multiword: joined"
CONFUSIONS = 10  # how many are shown
_COLUMNS = (
    *("doc", "id", "kind", "word", "context", "gold_sense", "gold_definition"),
    *("our_word", "our_lemma", "our_pos", "our_sense", "our_definition", "confidence"),
)


class Answer(NamedTuple):
    """An instance, and the record that it is judged by."""

    instance: Instance
    word: Word | None
    mistake: str  # its kind; empty if the answer is right


def characters(spans: Iterable[tuple[int, int]]) -> list[int]:
    return [at for start, end in spans for at in range(start, end)]


def gold_entries(lexicon: Lexicon, instance: Instance) -> list[int]:
    """The number of each gold sense's lemma."""
    return [int(lexicon.lemma_of[lexicon.sense_ids[key]]) for key in instance.mark.senses]


def judge(lexicon: Lexicon, instance: Instance, word: Word | None) -> Answer:
    is_right = word is not None and word.sense in instance.mark.senses
    return Answer(instance, word, "" if is_right else _kind(lexicon, instance, word))


def _kind(lexicon: Lexicon, instance: Instance, word: Word | None) -> str:
    if not (gold := gold_entries(lexicon, instance)):
        return "gold sense not in the lexicon"
    entry = lexicon.lemma_ids.get(f"{word.lemma} {word.pos}") if word else None
    if entry not in gold:
        theirs = set(characters(as_written(instance.sentence, instance.mark.tokens)[1]))
        ours = set(characters(word.spans if word else ()))
        our_size, gold_size = _size(word.lemma) if word else 0, _size(lexicon.lemmas[gold[0]])
        if entry is not None and our_size > 1 and ours - theirs:
            return JOINED
        if gold_size > 1 and (theirs - ours or our_size < gold_size):
            return "multiword: not joined"
    if word and word.sense:
        return "sense" if entry in gold else "lemma or part of speech"
    reason = word.reason if word else "no record"
    return re.sub(r"confidence [\d.]+", "too little confidence", f"untagged: {reason}")  # so that these add up


def _size(lemma: str) -> int:
    """Its number of words."""
    return len(re.split("[_-]", lemma))


def given_answers(engine: Engine, blocks: Sequence[GoldBlock]) -> list[Answer]:
    """The answers where each instance's tokens, lemma and part of speech are given."""
    return [
        judge(engine.lexicon, Instance(one.doc, one.sentence, mark), word)
        for batch in batches(blocks, lambda pair: pair[0].size)
        for tagged in engine.tag([block.doc for block, _ in batch], [sentences for _, sentences in batch])
        for one in tagged
        for mark, word in zip(one.sentence.marks, one.words, strict=True)
    ]


def losses(answers: Sequence[Answer]) -> list[dict[str, Any]]:
    """The points of recall that each kind of mistake costs."""
    kinds = Counter(answer.mistake for answer in answers if answer.mistake)
    return [
        {"loss": kind, "mistakes": count, "points": round(100 * count / len(answers), 1)}
        for kind, count in kinds.most_common()
    ]


def confusions(answers: Sequence[Answer]) -> list[dict[str, Any]]:
    """The commonest pairs of a gold sense and what was given in its place."""
    pairs = Counter(
        (" ".join(instance.mark.senses), word.sense if word else None, mistake)
        for instance, word, mistake in answers
        if mistake
    )
    return [
        {"gold_sense": gold, "our_sense": ours, "kind": kind, "mistakes": count}
        for (gold, ours, kind), count in pairs.most_common(CONFUSIONS)
    ]


def as_spreadsheet(lexicon: Lexicon, answers: Sequence[Answer]) -> str:
    """CSV with a row for each mistake."""
    return as_csv([_COLUMNS, *(_row(lexicon, answer) for answer in answers if answer.mistake)])


def _row(lexicon: Lexicon, answer: Answer) -> list[str]:
    (doc, sentence, mark), word, kind = answer
    context = sentence.text
    for start, end in reversed(word_spans(sentence, mark.tokens)):
        context = f"{context[:start]}[[{context[start:end]}]]{context[end:]}"
    definitions = " | ".join(lexicon.describe(lexicon.sense_ids[key]).definition for key in mark.senses)
    cells: list[str | None] = [doc, mark.id or f"line {mark.line}", kind, as_written(sentence, mark.tokens)[0], context]
    cells += [" ".join(mark.senses), definitions]
    if word:
        confidence = None if word.confidence is None else f"{word.confidence:.3f}"
        cells += [word.text, word.lemma, word.pos, word.sense, word.definition, confidence]
    return [printable(cell or "") for cell in cells] + [""] * (len(_COLUMNS) - len(cells))
