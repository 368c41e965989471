"""Checks of tagging on running text: `python -m benchmarks.raw_text DATA`."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from graphwsd import Tagger
from graphwsd.analysis.sentence import Sentence
from graphwsd.formats.registry import read_blocks
from graphwsd.formats.reports import print_rows
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.records import Word
from graphwsd.tagging.evaluation import gold_blocks, gold_senses, read_gold
from graphwsd.tagging.mistakes import JOINED, losses
from graphwsd.tagging.no_sense import NO_SENSE
from graphwsd.tagging.raw_evaluation import by_character, overlapping, raw_answers, raw_scores, tagged_texts
from graphwsd.tagging.running_text import running_texts

CHECKS = ("wikipedia", "no-sense", "ewt", "words", "modern")
COMMON = {"NOUN": "n", "VERB": "v"}
# What can become of a treebank's word. The first three are errors, and the next two only by the strict count.
WRONG = ("another part of speech", "another lemma", "untagged")
EXCUSED = ("in a multiword", "a plural's own entry")
COMMON_SENSE = "a name with a common sense"


def wikipedia(tagger: Tagger, file: Path) -> None:
    """This set mostly tags the parts of a multiword, so it cannot judge the words that we join."""
    answers = raw_answers(tagger.engine, gold_blocks(tagger.engine, str(file)))
    kept = [answer for answer in answers if answer.mistake != JOINED]
    print(f"wikipedia: {_share(sum(not answer.mistake for answer in kept), len(kept))} right")
    print(f"  left out, since we put them in a multiword: {_share(len(answers) - len(kept), len(answers))}")
    print_rows(raw_scores(tagger.engine, kept)[:2], "table")
    print_rows(losses(kept), "table")


def no_sense(tagger: Tagger, file: Path) -> None:
    """How often no sense fits a noun or verb: as it is, and with all senses of the right one's supersense hidden.

    A word that has no other sense is left out of the second count, since it would not be in the lexicon at all.
    """
    engine = tagger.engine
    blocks, kind = read_gold(engine, str(file)), engine.categories.of
    for label, hides in (("nothing", False), ("the right supersense", True)):
        for sentence in chain(*blocks):
            sentence.only_marks = True
        analyses, golds = engine.analyse(blocks), iter(gold_senses(engine, blocks))
        for analysis in chain(*analyses):
            analysis.syntax.sentence.only_marks = False  # or each word would have to get a sense
            for target, gold in zip(analysis.targets, golds, strict=False):
                hidden = set(map(kind, gold)) if hides else set()
                target.allowed = [kind(sense) not in hidden for sense in engine.lexicon.senses_of(target.lemma)]
            analysis.targets[:] = [one for one in analysis.targets if one.pos in "nv" and any(one.allowed or ())]
        reasons = [choice.target.reason for choice in chain(*engine.choose(analyses))]
        print(f"no sense fits, with {label} hidden: {_share(reasons.count(NO_SENSE), len(reasons))}")


def ewt(tagger: Tagger, file: Path, list_errors: bool) -> None:
    """Lemmas, parts of speech and names, against a treebank's."""
    engine, blocks = tagger.engine, list(read_blocks([file]))
    texts = running_texts(zip(blocks, engine.parser.parse_blocks(blocks), strict=True))
    common: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for text, records in tagged_texts(engine, texts):
        for sentence in text.sentences:
            for at, (tag, (start, end)) in enumerate(zip(sentence.upos, sentence.spans, strict=True)):
                words = overlapping(records, [(sentence.start + start, sentence.start + end)])
                if tag == "PROPN":
                    verdict = COMMON_SENSE * any(_has_common_sense(engine.lexicon, word) for word in words)
                    names[verdict] += 1
                elif tag in COMMON and f"{sentence.lemmas[at]} {COMMON[tag]}" in engine.lexicon.lemma_ids:
                    verdict = _verdict(engine.lexicon, sentence, at, words)
                    common[verdict] += 1
                else:
                    continue
                if list_errors and verdict in (*WRONG, COMMON_SENSE):
                    marked = f"{sentence.text[:start][-50:]}[[{sentence.text[start:end]}]]{sentence.text[end:][:50]}"
                    print(verdict, f"{sentence.lemmas[at]} {tag}", _shown(words), marked, sep="\t")
    wrong, size = sum(common[verdict] for verdict in WRONG), common.total()
    print(f"ewt: {_share(wrong, size)} of nouns and verbs get another lemma or part of speech, or none")
    strictly = wrong + sum(common[verdict] for verdict in EXCUSED)
    print(f"  strictly, counting multiwords and plurals' own entries: {_share(strictly, size)}")
    for verdict in (*WRONG, *EXCUSED, NO_SENSE):
        print(f"    {verdict}: {_share(common[verdict], size)}")
    print(f"  names given a sense that has no capital: {_share(names[COMMON_SENSE], names.total())}")


def _verdict(lexicon: Lexicon, sentence: Sentence, at: int, words: list[Word]) -> str:
    """What became of a noun or verb; nothing if it has a sense of its own lemma and part of speech."""
    lemma, pos = sentence.lemmas[at], COMMON[sentence.upos[at]]
    word = max(words, key=lambda word: ((word.lemma, word.pos) == (lemma, pos), bool(word.sense)), default=None)
    if word is None or not (word.sense or word.reason == NO_SENSE):
        return "untagged"
    if (word.lemma, word.pos) == (lemma, pos):
        return "" if word.sense else NO_SENSE
    start, end = (sentence.start + place for place in sentence.spans[at])
    if {"_", "-"} & set(word.lemma) and (word.spans[0][0] < start or word.spans[-1][1] > end):
        return "in a multiword"
    if word.pos != pos:
        return "another part of speech"
    is_plural = pos == "n" and lemma in lexicon.inflections.bases(word.lemma, "n")
    return "a plural's own entry" if is_plural and word.lemma == sentence.words[at].lower() else "another lemma"


def _has_common_sense(lexicon: Lexicon, word: Word) -> bool:
    return word.sense is not None and not lexicon.arrays["capital"][lexicon.sense_ids[word.sense]]


def short_inputs(tagger: Tagger, file: Path) -> None:
    """Each case wants one of some entries for its word, or else no WordNet 3.0 sense at a confidence of 0.5 or more."""
    cases, misses = [json.loads(line) for line in file.read_text("utf-8").splitlines()], []
    for case in cases:
        start = _place(case["word"], case["text"])
        words = overlapping(by_character(tagger.tag(case["text"]).words), [(start, start + len(case["word"]))])
        if case["want"] is None:
            is_right = not any(word.offset and (word.confidence or 0) >= 0.5 for word in words)
        else:
            is_right = any(word.sense and f"{word.lemma}.{word.pos}" in case["want"] for word in words)
        if not is_right:
            misses.append(f"  {case['text']!r}: {case['word']!r} wants {case['want']}, has {_shown(words)}")
    print(f"words: {len(cases) - len(misses)} of {len(cases)}", *misses, sep="\n")


def modern(tagger: Tagger) -> None:
    """Model-written sentences for 100 senses of `modern` and the same words' old senses. Nothing is tuned on them."""
    counts: Counter[tuple[bool, str]] = Counter()
    without, misfits = replace(tagger, without="modern"), Counter[bool]()
    for line in Path(__file__).with_name("modern_sentences.tsv").read_text("utf-8").splitlines()[1:]:
        key, before, written, after = re.split(r"[][\t]", line)
        records = by_character(tagger.tag(before + written + after).words)
        given = [word.sense for word in overlapping(records, [(len(before), len(before + written))]) if word.sense]
        is_new, got_new = key.startswith("modern."), any(sense.startswith("modern.") for sense in given)
        verdict = "right" if key in given else "a new sense" if got_new else "an old sense" if given else "no sense"
        counts[is_new, verdict] += 1
        plain = without.tag(before + written + after, only=(len(before), len(before + written))).words
        misfits[is_new] += any(word.reason == NO_SENSE for word in plain)
    for is_new, name in ((True, "new"), (False, "old")):
        own = {verdict: count for (kind, verdict), count in sorted(counts.items()) if kind == is_new}
        print(f"{name} senses: {_share(own['right'], sum(own.values()))} right;", own)
        print(f"  no sense fits, without modern: {_share(misfits[is_new], sum(own.values()))}")


def _place(word: str, text: str) -> int:
    """Where the word first stands with no letter beside it."""
    return next(re.finditer(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text)).start()


def _shown(words: list[Word]) -> str:
    shown = [f"{w.lemma}.{w.pos} ({f'{w.sense} {w.confidence:.2f}' if w.sense else w.reason})" for w in words]
    return ", ".join(shown) or "no record"


def _share(count: int, size: int) -> str:
    return f"{count / max(size, 1):.2%} ({count:,} of {size:,})"


def raw_text(
    data: Annotated[Path, typer.Argument(help="Holds wikipedia/, english-ud/ and words.jsonl.", exists=True)],
    check: Annotated[list[str] | None, typer.Option(help=f"Run only this, of {', '.join(CHECKS)}. Repeatable.")] = None,
    method: str | None = None,
    model: Path | None = None,
    list_errors: Annotated[bool, typer.Option("--list-errors", help="List each error on EWT.")] = False,
) -> None:
    """Senses on Wikipedia, lemmas and names on the English Web Treebank, and short inputs that taggers trip on."""
    if not set(check := check or list(CHECKS)) <= set(CHECKS):
        raise typer.BadParameter(f"The checks are {', '.join(CHECKS)}.")
    tagger = Tagger(method=method, model=model, top=2, categories="supersense")
    if "wikipedia" in check:
        wikipedia(tagger, data / "wikipedia" / "wikipedia.data.xml")
    if "no-sense" in check:
        no_sense(tagger, data / "wikipedia" / "wikipedia.data.xml")
    if "ewt" in check:
        ewt(tagger, data / "english-ud" / "en_ewt-ud-dev.conllu", list_errors)
    if "words" in check:
        short_inputs(tagger, data / "words.jsonl")
    if "modern" in check:
        modern(tagger)


if __name__ == "__main__":
    typer.run(raw_text)
