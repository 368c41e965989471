"""From parsed sentences to tagged words. Every interface tags through this."""

import threading
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from graphwsd.analysis.batch import Batch, Kept
from graphwsd.analysis.block import Block
from graphwsd.analysis.parser import shared_parser
from graphwsd.analysis.readings import Analyser, Analysis, Target
from graphwsd.analysis.sentence import Sentence, as_written
from graphwsd.analysis.syntax import Syntax
from graphwsd.errors import InputError, SetupError
from graphwsd.home import model_folder
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import recall
from graphwsd.model.folder import ModelFile
from graphwsd.model.manifest import ModelInfo
from graphwsd.model.opened import Model
from graphwsd.records import Alternative, Evidence, TaggedSentence, Word
from graphwsd.tagging.cascade import Cascade
from graphwsd.tagging.categories import Categories
from graphwsd.tagging.config import EngineConfig
from graphwsd.tagging.methods import DensityTagger, FirstSense, Method, Scores, WeighedCues

Fixed = Callable[[Sentence], Iterable[tuple[tuple[int, ...], str]]]  # tokens whose sense key the caller gives
_UNRANKED: dict[str, Callable[[Model], Method]] = {"first": FirstSense, "density": DensityTagger, "analogy": Cascade}
_ONLY = {"n": "nouns", "v": "verbs"}
_OPENING = threading.RLock()  # so that threads which ask at once wait for one copy, and do not each make their own


class Choice(NamedTuple):
    """A target's senses and their probabilities. With no sense, the target's `reason` says why."""

    target: Target
    sense: int = -1
    confidence: float = 0.0
    senses: Sequence[int] = ()
    probabilities: Sequence[float] = ()
    step: str = ""
    explain: Callable[[], list[Evidence]] = list

    def ranked(self) -> list[tuple[int, float]]:
        return sorted(zip(self.senses, self.probabilities, strict=True), key=lambda item: -item[1])


@lru_cache(maxsize=2)
def _opened(folder: Path, info: ModelInfo) -> tuple[Model, Analyser]:
    """What takes memory. Engines of one model share it, whatever their options."""
    files = {name: ModelFile(folder / file) for name, file in info.files.items()}
    lexicon = Lexicon(files["lexicon_arrays"], info.lexicon)
    return Model(lexicon, info.encoder, files), Analyser(lexicon, files["entries"])


class Engine:
    """Threads may share one."""

    def __init__(self, config: EngineConfig) -> None:
        self.config, self.options, info = config, config.options, config.model
        folder = config.folder if config.folder and config.folder.is_dir() else model_folder()  # as on a worker
        files = [file for own in (info.files, *info.domains.values()) for file in own.values()]
        if config.fingerprint and not all((folder / file).exists() for file in files):
            raise SetupError(
                f"The model in {folder} differs from {config.fingerprint}, or lacks some of its files. "
                "Run `graphwsd train`, or copy the same `graphwsd model export` to every worker."
            )
        with _OPENING:
            self.model, self._analyser = _opened(folder, replace(info, domains={}))
        for domain, own in info.domains.items():
            self.model = self.model.in_domain(domain, {name: ModelFile(folder / file) for name, file in own.items()})
        self.lexicon, name = self.model.lexicon, config.method
        self.method = WeighedCues(self.model, info, name) if name in info.rankers else _UNRANKED[name](self.model)
        self.categories = Categories(self.lexicon, config.categories)
        exported = self.lexicon.language == "en" and (folder / "parser").is_dir()
        self.parser = shared_parser(self.lexicon.language, folder / "parser" if exported else None)

    def tag_blocks(self, blocks: Sequence[Block], fixed: Fixed | None = None) -> list[list[TaggedSentence]]:
        """Parse and tag blocks. Many small ones are faster together, and none changes another's tags."""
        return self.tag([block.doc for block in blocks], list(self.parser.parse_blocks(blocks)), fixed)

    def tag(
        self, docs: Sequence[str], blocks: Sequence[Sequence[Sentence]], fixed: Fixed | None = None
    ) -> list[list[TaggedSentence]]:
        """Tag parsed blocks, each with its document's name."""
        chosen = iter(self.choose(self.analyse(blocks, fixed)))
        return [
            [TaggedSentence(doc, sentence, [self._word(choice) for choice in next(chosen)]) for sentence in block]
            for doc, block in zip(docs, blocks, strict=True)
        ]

    def analyse(
        self, blocks: Sequence[Sequence[Sentence]], fixed: Fixed | None = None, forms: Container[str] | None = None
    ) -> list[list[Analysis]]:
        """Find the words to tag in each sentence of each block. `forms` keeps only those with some lemmas."""
        found = [[self._analysis(Syntax(sentence), fixed) for sentence in block] for block in blocks]
        if forms is not None:
            for analysis in chain(*found):
                analysis.targets[:] = [target for target in analysis.targets if target.form in forms]
        return found

    def choose(self, blocks: Sequence[Sequence[Analysis]], kept: Kept | None = None) -> list[list[Choice]]:
        """The choices in each sentence of all the blocks. `kept` gives the encoder's vectors that the caller has."""
        first_sense = self.lexicon.first_sense.data
        pending: list[Target] = []
        scored_blocks, place = [], 0  # those that hold a word to score, and their number of sentences
        for block in blocks:
            before = len(pending)
            for at, analysis in enumerate(block, place):
                for target in (target for target in analysis.targets if not target.fixed):
                    target.sentence = at
                    if target.pos not in self.method.pos:
                        target.reason = f"{self.config.method} tags only {_ONLY[self.method.pos]}"
                    elif not target.reason and first_sense[target.lemma + 1] - first_sense[target.lemma] > 1:
                        pending.append(target)
            if len(pending) > before:
                scored_blocks.append([analysis.syntax for analysis in block])
                place += len(block)
        batch = Batch(self.lexicon, scored_blocks, pending, kept)
        scored = self._choices(batch, self.method.score(batch)) if pending else iter(())

        def choice(target: Target) -> Choice:
            if target.reason:
                return Choice(target)
            if target.fixed:
                return self._settled(target, "given", *target.fixed)
            if first_sense[target.lemma + 1] - first_sense[target.lemma] == 1:
                return self._settled(target, "lexicon", first_sense[target.lemma], "it is the only sense")
            return next(scored)

        return [list(map(choice, analysis.targets)) for analysis in chain(*blocks)]

    def _analysis(self, syntax: Syntax, fixed: Fixed | None) -> Analysis:
        sentence, lexicon = syntax.sentence, self.lexicon
        settled = {}
        if self.method.remembers and (sentence.marks or not sentence.only_marks):
            for tokens, sense, example in recall(self.model.files["memory"], sentence):
                settled[tokens] = sense, f"you tagged this sentence: {self.model.quotations.quote(example)}"
        for tokens, key in fixed(sentence) if fixed else ():
            if key not in lexicon.sense_ids:
                raise InputError(f"{lexicon.name} has no sense {key!r}. `graphwsd senses WORD` lists a word's keys.")
            settled = {other: why for other, why in settled.items() if set(other).isdisjoint(tokens)}
            settled[tokens] = lexicon.sense_ids[key], "the caller gave it"
        given = {}
        for tokens, (sense, why) in settled.items():
            lemma = int(lexicon.lemma_of[sense])
            form, pos = lexicon.lemmas[lemma].rsplit(" ", 1)
            given[tokens] = Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, lemma, fixed=(sense, why))
        if not sentence.only_marks:
            return self._analyser.analyse(syntax, list(given.values()))
        targets = [
            given.pop(mark.tokens) if mark.tokens in given else self._analyser.of_mark(syntax, mark)
            for mark in sentence.marks
        ]
        for target, mark in zip(targets, sentence.marks, strict=True):
            target.id = mark.id
        return Analysis(syntax, [], targets)

    def _settled(self, target: Target, cue: str, sense: int, because: str) -> Choice:
        return Choice(
            target, sense, 1.0, (sense,), (1.0,), cue, lambda: [Evidence(cue, self.lexicon.keys[sense], because)]
        )

    def _choices(self, batch: Batch, scores: Scores) -> Iterator[Choice]:
        senses, probabilities, starts = batch.senses.tolist(), scores.probabilities.tolist(), batch.starts.tolist()

        def explain(at: int) -> list[Evidence]:
            return [Evidence(cue, self.lexicon.keys[senses[c]], because) for cue, c, because in scores.explain(at)]

        for at, (target, best) in enumerate(zip(batch.targets, batch.best(scores.probabilities).tolist(), strict=True)):
            if not probabilities[best]:
                target.reason = "no evidence"
                yield Choice(target)
                continue
            own, step = slice(starts[at], starts[at + 1]), scores.steps[at] if scores.steps else ""
            sense, confidence = senses[best], probabilities[best]
            if confidence < self.options.min_confidence:
                sense, target.reason = -1, f"the best sense has confidence {confidence:.3f}"
            yield Choice(target, sense, confidence, senses[own], probabilities[own], step, partial(explain, at))

    def _word(self, choice: Choice) -> Word:
        target, options, describe = choice.target, self.options, self.lexicon.describe
        text, spans = as_written(target.syntax.sentence, target.tokens)
        if choice.sense < 0:
            word = Word(text, spans, target.tokens, target.form, target.pos, target.id, reason=target.reason)
        else:
            word = Word(text, spans, target.tokens, target.form, target.pos, target.id, *describe(choice.sense))
            word.confidence = choice.confidence
            if options.categories:
                word.category = self.categories.likeliest(choice.senses, choice.probabilities)
            if options.explain:
                word.evidence = choice.explain()
        if top := options.top or (len(choice.senses) if choice.step == "frame" else 0):
            ranked = choice.ranked()
            if not options.top:  # the senses that the frame leaves
                ranked = [(sense, p) for sense, p in ranked if p > ranked[-1][1] or p == ranked[0][1]]
            described = [(describe(sense), p) for sense, p in ranked[:top] if p]
            word.alternatives = [Alternative(one.sense, p, one.definition) for one, p in described]
        return word


_engines = lru_cache(maxsize=4)(Engine)


def shared_engine(config: EngineConfig) -> Engine:
    """One for each configuration in each process."""
    with _OPENING:
        return _engines(config)
