"""From parsed sentences to tagged words. Every interface tags through this."""

import threading
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from graphwsd.analysis.batch import Batch, Kept
from graphwsd.analysis.block import Block
from graphwsd.analysis.readings import Analysis, Target, in_words
from graphwsd.analysis.sentence import Mark, Sentence, as_written
from graphwsd.analysis.syntax import Syntax
from graphwsd.errors import InputError, SetupError
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import recall
from graphwsd.model.folder import ModelFile
from graphwsd.model.manifest import ModelInfo
from graphwsd.model.opened import Model
from graphwsd.records import Alternative, Evidence, TaggedSentence, Word
from graphwsd.tagging.cascade import Cascade
from graphwsd.tagging.categories import Categories
from graphwsd.tagging.choices import Choice, scored, settled
from graphwsd.tagging.config import EngineConfig
from graphwsd.tagging.methods import DensityTagger, FirstSense, Method, WeighedCues
from graphwsd.tagging.named_senses import NamedSenses
from graphwsd.tagging.no_sense import NO_SENSE
from graphwsd.tagging.reading.analyser import Analyser, hidden_senses

Fixed = Callable[[Sentence], Iterable[tuple[tuple[int, ...], str]]]  # tokens whose sense the caller names
_UNRANKED: dict[str, Callable[[Model], Method]] = {"first": FirstSense, "density": DensityTagger, "analogy": Cascade}
_ONLY = {"n": "nouns", "v": "verbs"}
_CALLERS = "the caller gave it"
_OPENING = threading.RLock()  # so that threads which ask at once wait for one copy, and do not each make their own


@lru_cache(maxsize=2)
def _opened(folder: Path, info: ModelInfo) -> Model:
    """What takes memory. Engines of one model share it, whatever their options."""
    files = {name: ModelFile(folder / file) for name, file in info.files.items()}
    lexicon = Lexicon(files["lexicon_arrays"], info.lexicon)
    return Model(lexicon, info.encoder, files)


@lru_cache(maxsize=4)
def _analyser(model: Model, without: str | None, encodes: bool) -> Analyser:
    return Analyser(model, model.lexicon.hiding(hidden_senses(model, without)), encodes)


class Engine:
    """Threads may share one."""

    def __init__(self, config: EngineConfig) -> None:
        self.config, self.options, info = config, config.options, config.model
        folder = config.local_folder
        files = [file for own in (info.files, *info.domains.values()) for file in own.values()]
        if config.fingerprint and not all((folder / file).exists() for file in files):
            raise SetupError(
                f"The model in {folder} differs from {config.fingerprint}, or lacks some of its files. "
                "Run `graphwsd train`, or copy the same `graphwsd model export` to every worker."
            )
        with _OPENING:
            self.model = _opened(folder, replace(info, domains={}))
            self._analyser = _analyser(self.model, self.options.without, config.method == "combined")
        for domain, own in info.domains.items():
            self.model = self.model.in_domain(domain, {name: ModelFile(folder / file) for name, file in own.items()})
        self.lexicon, name = self._analyser.lexicon, config.method
        self._left_out = self.lexicon.added_by(self.options.without or "")
        self.method = WeighedCues(self.model, info, name) if name in info.rankers else _UNRANKED[name](self.model)
        self.named = NamedSenses(self.lexicon, folder)
        self.categories = Categories(self.lexicon, config.categories)
        self.parser = config.parser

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
        self,
        blocks: Sequence[Sequence[Sentence]],
        fixed: Fixed | None = None,
        forms: Container[str] | None = None,
        kept: Kept | None = None,
    ) -> list[list[Analysis]]:
        """Find the words to tag in each sentence of each block. `forms` keeps only those with some lemmas."""
        parses = [Syntax(sentence) for block in blocks for sentence in block]
        given = [self._given(syntax, fixed) for syntax in parses]
        analyses = iter(self._analyser.analyse(parses, given, kept))
        found = [[next(analyses) for _ in block] for block in blocks]
        if forms is not None:
            for analysis in chain(*found):
                analysis.targets[:] = [target for target in analysis.targets if target.form in forms]
        return found

    def choose(self, blocks: Sequence[Sequence[Analysis]], kept: Kept | None = None) -> list[list[Choice]]:
        """The choices in each sentence of all the blocks. `kept` holds the encoder's vectors for the caller."""
        pending: list[Target] = []
        fixed: list[tuple[int, int]] = []
        scored_blocks, place = [], 0  # those that hold a word to score, and their number of sentences
        for block in blocks:
            before, fixed_here = len(pending), []
            for at, analysis in enumerate(block, place):
                for target in analysis.targets:
                    target.sentence = at
                    if target.fixed:
                        fixed_here += [(at, target.fixed[0])] * (target.fixed[1] == _CALLERS)
                    elif target.pos not in self.method.pos:
                        target.reason = f"{self.config.method} tags only {_ONLY[self.method.pos]}"
                    elif not target.reason and self._needs_scores(target):
                        pending.append(target)
            if len(pending) > before:
                scored_blocks.append([analysis.syntax for analysis in block])
                place, fixed = place + len(block), fixed + fixed_here
        batch = Batch(self.lexicon, scored_blocks, pending, kept, fixed)
        answers = scored(batch, self.method.score(batch)) if pending else iter(())

        def choice(target: Target) -> Choice:
            if target.reason:
                return Choice(target)
            return next(answers) if self._needs_scores(target) else settled(self.lexicon, target)

        return [[self._if_sure(choice(target)) for target in analysis.targets] for analysis in chain(*blocks)]

    def _needs_scores(self, target: Target) -> bool:
        return not target.fixed and (self.method.judges_fit or self.lexicon.only_sense[target.lemma] < 0)

    def _given(self, syntax: Syntax, fixed: Fixed | None) -> list[Target]:
        """The words whose sense the user's examples or the caller settle."""
        sentence, lexicon = syntax.sentence, self.lexicon
        known = {}
        if self.method.remembers and (sentence.marks or not sentence.only_marks):
            for tokens, sense, example in recall(self.model.files["memory"], sentence):
                if not self._left_out[sense]:
                    known[tokens] = sense, f"you tagged this sentence: {self.model.quotations.quote(example)}"
        for tokens, name in fixed(sentence) if fixed else ():
            if not (key := self.named.key_for(name, sentence, Mark(tokens))):
                raise InputError(self.named.why_not(name, sentence, Mark(tokens)))
            known = {other: why for other, why in known.items() if set(other).isdisjoint(tokens)}
            known[tokens] = lexicon.sense_ids[key], _CALLERS
        given = []
        for tokens, (sense, why) in known.items():
            lemma = int(lexicon.lemma_of[sense])
            form, pos = lexicon.lemmas[lemma].rsplit(" ", 1)
            given.append(Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, lemma, fixed=(sense, why)))
        return given

    def _if_sure(self, choice: Choice) -> Choice:
        if choice.sense < 0 or choice.confidence >= self.options.min_confidence:
            return choice
        choice.target.reason = f"the best sense has confidence {choice.confidence:.3f}"
        return choice._replace(sense=-1)

    def _word(self, choice: Choice) -> Word:
        target, options, describe = choice.target, self.options, self.lexicon.describe
        text, spans = as_written(target.syntax.sentence, target.tokens)
        if choice.sense < 0:
            word = Word(text, spans, target.tokens, target.form, target.pos, target.id, reason=target.reason)
            if target.reason == NO_SENSE:
                word.confidence, word.evidence = choice.confidence, choice.explain() if options.explain else None
        else:
            word = Word(text, spans, target.tokens, target.form, target.pos, target.id, *describe(choice.sense))
            word.confidence = choice.confidence
            if options.categories:
                word.category = self.categories.likeliest(choice.senses, choice.probabilities)
            if options.explain:
                word.evidence = choice.explain()
                if target.rival:
                    read = f"it is read as {in_words(target.form, target.pos)} ({target.probability:.2f})"
                    word.evidence.append(Evidence("reading", word.sense, f"{read}, and not as {target.rival}"))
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
