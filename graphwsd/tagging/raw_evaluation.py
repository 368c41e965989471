"""Scores the tagger on running text, where it has to find each word, its lemma and its part of speech itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from graphwsd.analysis.sentence import as_written
from graphwsd.formats.plain import text_blocks
from graphwsd.options import Options
from graphwsd.progress import bar
from graphwsd.records import Word
from graphwsd.tagging.engine import Engine
from graphwsd.tagging.evaluation import POS, GoldBlock, Outcome, scores
from graphwsd.tagging.mistakes import Answer, characters, gold_entries, judge
from graphwsd.tagging.running_text import Instance, RunningText, running_texts
from graphwsd.tagging.streams import by_document

SURE = 0.99  # the confidence from which an answer counts as sure


def for_scoring(options: Options) -> Options:
    """The options with which records hold what the columns `best_two` and `category` need."""
    return replace(options, top=2, categories="supersense" if options.categories is None else options.categories)


def by_character(words: Iterable[Word]) -> dict[int, Word]:
    """The record that covers each character. No character has two, so nothing is gained by answering twice."""
    return {at: word for word in words for at in characters(word.spans)}


def overlapping(records: Mapping[int, Word], spans: Iterable[tuple[int, int]]) -> list[Word]:
    """The records that share a character with the spans, in order."""
    return list({id(records[at]): records[at] for at in characters(spans) if at in records}.values())


def tagged_texts(engine: Engine, texts: Iterable[RunningText]) -> Iterator[tuple[RunningText, dict[int, Word]]]:
    """Each text with its records by character. The tagger gets nothing but the text."""
    documents = ((one, list(text_blocks(one.text, one.doc))) for one in texts)
    done = by_document(documents, lambda block: block.size, lambda batches: map(engine.tag_blocks, batches))
    for text, sentences in bar("tagging", "documents", done):
        yield text, by_character(word for sentence in sentences for word in sentence.words)


def raw_answers(engine: Engine, blocks: Sequence[GoldBlock]) -> list[Answer]:
    """Of the records that overlap an instance, a right one answers for it, or else the first that has a sense."""
    answers = []
    for text, records in tagged_texts(engine, running_texts(blocks)):
        for sentence in text.sentences:
            for mark in sentence.marks:
                words = overlapping(records, as_written(sentence, mark.tokens)[1])
                word = max(words, key=lambda word: (word.sense in mark.senses, bool(word.sense)), default=None)
                answers.append(judge(engine.lexicon, Instance(text.doc, sentence, mark), word))
    return answers


def raw_scores(engine: Engine, answers: Sequence[Answer]) -> list[dict[str, Any]]:
    """A row for the method and one for the baseline, on each group of words."""
    rows = []
    for words, chosen in _groups(engine, answers):
        for system, outcome in ((engine.config.method, _outcome), ("first sense", _first_sense)):
            if outcomes := [outcome(engine, answer) for answer in chosen]:
                rows.append({"words": words, "system": system, **scores(outcomes), **_sure(outcomes)})
    return rows if any(engine.lexicon.categories) else [row | {"category": None} for row in rows]


def _groups(engine: Engine, answers: Sequence[Answer]) -> Iterator[tuple[str, Sequence[Answer]]]:
    """By the gold word, whatever it was taken for."""
    lexicon = engine.lexicon
    known = [(answer, entries[0]) for answer in answers if (entries := gold_entries(lexicon, answer.instance))]
    yield "all", answers
    for pos, name in POS.items():
        yield name, [answer for answer, entry in known if lexicon.lemmas[entry].endswith(f" {pos}")]
    firsts = [(answer, lexicon.keys[lexicon.senses_of(entry)[0]]) for answer, entry in known]
    yield "not the first sense", [answer for answer, first in firsts if first not in answer.instance.mark.senses]


def _outcome(engine: Engine, answer: Answer) -> Outcome:
    word = answer.word
    if not (word and word.sense):
        return Outcome()
    others = [other.sense for other in word.alternatives or () if other.sense != word.sense]
    return _scored(engine, answer.instance, [word.sense, *others], word.category)._replace(confidence=word.confidence)


def _first_sense(engine: Engine, answer: Answer) -> Outcome:
    """The first sense of the lemma that was read, even where the method gave it none."""
    lexicon, word = engine.lexicon, answer.word
    if not word or (entry := lexicon.lemma_ids.get(f"{word.lemma} {word.pos}")) is None:
        return Outcome()
    senses = lexicon.senses_of(entry)[:2]
    return _scored(engine, answer.instance, [lexicon.keys[sense] for sense in senses], engine.categories.of(senses[0]))


def _scored(engine: Engine, instance: Instance, ranked: Sequence[str], category: str | None) -> Outcome:
    gold = instance.mark.senses
    categories = {engine.categories.of(engine.lexicon.sense_ids[key]) for key in gold} - {None}
    return Outcome(True, ranked[0] in gold, any(key in gold for key in ranked[:2]), category in categories)


def _sure(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    right = [one.right for one in outcomes if one.confidence is not None and one.confidence >= SURE]
    has_confidence = any(one.confidence is not None for one in outcomes)
    return {
        "sure": round(100 * len(right) / len(outcomes), 1) if has_confidence else None,
        "sure_precision": round(100 * sum(right) / len(right), 1) if right else None,
    }
