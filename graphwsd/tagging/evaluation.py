"""Scores a method against gold senses, as the two papers and the unified framework do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from graphwsd.analysis.block import Block, batches
from graphwsd.analysis.sentence import Sentence
from graphwsd.errors import InputError
from graphwsd.formats.answers import answered_blocks, tagged_format
from graphwsd.progress import bar, log
from graphwsd.tagging.cascade import STEPS, Cascade
from graphwsd.tagging.choices import Choice
from graphwsd.tagging.engine import Engine

POS = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}

GoldBlock = tuple[Block, list[Sentence]]  # a block as it was read, and as it was parsed


class Outcome(NamedTuple):
    """One instance. `right` is a probability for the random baseline, and otherwise 0 or 1."""

    answered: bool = False
    right: float = 0.0
    in_best_two: float = 0.0
    category: float = 0.0
    confidence: float | None = None


def read_gold(engine: Engine, path: str, keys: str | None = None, encoding: str = "utf-8") -> list[list[Sentence]]:
    """Parsed blocks in which the only targets are the words that have gold senses."""
    return [sentences for _, sentences in gold_blocks(engine, path, keys, encoding)]


def gold_blocks(engine: Engine, path: str, keys: str | None = None, encoding: str = "utf-8") -> list[GoldBlock]:
    """What `read_gold` gives, each beside the block that names its document."""
    if not tagged_format(path):
        raise InputError(f"{path} has no gold senses. Give evaluation XML, a Senseval sample or tagged CoNLL-U.")
    read = list(answered_blocks(path, [keys] if keys else [], encoding))
    blocks = list(bar("parsing", "blocks", engine.parser.parse_blocks(read)))
    tally: Counter[str] = Counter()
    first = ""  # why the first gold sense that cannot be used cannot
    for sentence in (sentence for block in blocks for sentence in block):
        marks, sentence.marks, sentence.only_marks = sentence.marks, [], True
        for mark in marks:
            known = dict.fromkeys(key for name in mark.senses if (key := engine.named.key_for(name, sentence, mark)))
            sentence.marks += [mark._replace(senses=tuple(known))] * bool(mark.senses)
            tally["usable" if known else "foreign" if mark.senses else "unanswered"] += 1
            if mark.senses and not known and not first:
                first = f"\nThe first is on line {mark.line}: {engine.named.why_not(mark.senses[0], sentence, mark)}"
    lexicon = engine.lexicon.name
    if not tally["usable"]:
        raise InputError(f"No word in {path} has a gold sense of {lexicon}. Check --gold and --lexicon.{first}")
    if unanswered := tally["unanswered"]:
        log.warning("Instances left out, since they have no gold sense: %d", unanswered)
    if foreign := tally["foreign"]:
        log.warning("Instances that count as wrong, since %s lacks their gold sense: %d%s", lexicon, foreign, first)
    return list(zip(read, blocks, strict=True))


def choices_in(engine: Engine, blocks: Sequence[Sequence[Sentence]]) -> list[Choice]:
    """One for each mark, without the batches that their explanations would keep in memory."""
    groups = batches(blocks, lambda block: sum(len(sentence.words) for sentence in block))
    found = (
        choice._replace(explain=list)
        for group in groups
        for own in engine.choose(engine.analyse(group))
        for choice in own
    )
    return list(bar("tagging", "words", found))


def gold_senses(engine: Engine, blocks: Sequence[Sequence[Sentence]]) -> list[set[int]]:
    ids = engine.lexicon.sense_ids
    return [{ids[key] for key in mark.senses} for block in blocks for sentence in block for mark in sentence.marks]


def outcome(engine: Engine, choice: Choice, gold: set[int]) -> Outcome:
    if choice.sense < 0:
        return Outcome()
    in_best_two = any(sense in gold and probability > 0 for sense, probability in choice.ranked()[:2])
    category = engine.categories.likeliest(choice.senses, choice.probabilities)
    in_category = category is not None and category in map(engine.categories.of, gold)
    return Outcome(True, choice.sense in gold, in_best_two, in_category, choice.confidence)


def calibration_error(confidences: Sequence[float], right: Sequence[float]) -> float:
    """The mean gap between confidence and precision, over ten bins of equal width."""
    bins = np.minimum(np.array(confidences) * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(bins))


def scores(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Percentages, but for the count and the calibration error."""
    size = len(outcomes)
    answered, right, in_best_two, category = (sum(column) for column in list(zip(*outcomes, strict=True))[:4])
    sure = [(one.confidence, one.right) for one in outcomes if one.confidence is not None]
    return {
        "instances": size,
        "precision": round(100 * right / answered, 1) if answered else None,
        "recall": round(100 * right / size, 1),
        "f1": round(200 * right / (answered + size), 1),
        "unanswered": round(100 * (size - answered) / size, 1),
        "best_two": round(100 * in_best_two / size, 1),
        "category": round(100 * category / size, 1),
        "calibration_error": round(calibration_error(*zip(*sure, strict=True)), 3) if sure else None,
    }


def _baselines(engine: Engine, choice: Choice, gold: set[int]) -> dict[str, Outcome]:
    names = ("first sense", "commonest in examples", "random")
    if choice.target.lemma < 0:
        return dict.fromkeys(names, Outcome())
    senses = [sense for sense in engine.lexicon.senses_of(choice.target.lemma) if not engine.lexicon.hidden[sense]]
    category = engine.categories.of
    counts, categories = engine.model.files["counts"], set(map(category, gold)) - {None}
    found = [
        Outcome(True, order[0] in gold, not gold.isdisjoint(order[:2]), category(order[0]) in categories)
        for order in (senses, sorted(senses, key=lambda sense: -counts["running"][sense] - counts["stated"][sense]))
    ]
    size, hits = len(senses), len(gold.intersection(senses))
    two_misses = (size - hits) * (size - hits - 1) / (size * (size - 1)) if size > 1 else 1 - hits
    found.append(Outcome(True, hits / size, 1 - two_misses, sum(category(s) in categories for s in senses) / size))
    return dict(zip(names, found, strict=True))


def evaluate(engine: Engine, blocks: Sequence[Sequence[Sentence]]) -> list[dict[str, Any]]:
    """A row for each system on each group of words."""
    choices, golds, method = choices_in(engine, blocks), gold_senses(engine, blocks), engine.config.method
    systems = {method: list(map(partial(outcome, engine), choices, golds))}
    if method == "analogy":
        forced = copy(engine)
        forced.method = Cascade(engine.model, ("proportions",))
        systems["proportions alone"] = list(map(partial(outcome, engine), choices_in(forced, blocks), golds))
    baselines = [_baselines(engine, *pair) for pair in zip(choices, golds, strict=True)]
    systems |= {name: [own[name] for own in baselines] for name in baselines[0]}
    rows = [
        {"words": words, "system": system, **scores([outcomes[at] for at in chosen])}
        for words, chosen in _groups(engine, choices, systems["first sense"])
        for system, outcomes in systems.items()
        if chosen
    ]
    if method == "analogy":
        right = sum(one.right for one in systems[method]) or 1
        for step in (*STEPS, "lexicon"):
            if own := [systems[method][at] for at, one in enumerate(choices) if one.sense >= 0 and one.step == step]:
                share = round(100 * sum(one.right for one in own) / right, 1)
                words = "with one sense" if step == "lexicon" else f"decided by {step}"
                rows.append({"words": words, "system": method, **scores(own), "share_of_right": share})
    return rows if any(engine.lexicon.categories) else [row | {"category": None} for row in rows]


def _groups(engine: Engine, choices: Sequence[Choice], first: Sequence[Outcome]) -> Iterator[tuple[str, list[int]]]:
    everything = list(range(len(choices)))
    yield "all", everything
    own = [at for at in everything if choices[at].target.pos in engine.method.pos]
    for pos, name in POS.items():
        yield name, [at for at in own if choices[at].target.pos == pos]
    yield "not the first sense", [at for at in own if not first[at].right]
    if not engine.lexicon.info.covers_language:
        seeded = engine.model.files["entries"]["taken"] + np.diff(engine.model.files["seeds_by_verb"]["at"])
        yield "with seeds", [at for at in own if choices[at].target.lemma >= 0 and seeded[choices[at].target.lemma]]
    if len(answered := [at for at in own if choices[at].sense >= 0]) < len(own):
        yield "answered", answered
