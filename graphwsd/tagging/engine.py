"""From parsed sentences to tagged words. Every interface tags through this."""

import threading
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from graphwsd.analysis.batch import Batch, Kept
from graphwsd.analysis.block import Block
from graphwsd.analysis.parser import shared_parser
from graphwsd.analysis.readings import Target, TargetFinder
from graphwsd.analysis.sentence import Sentence, word_spans
from graphwsd.analysis.syntax import Syntax
from graphwsd.errors import InputError, SetupError
from graphwsd.home import model_folder
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.folder import map_piece
from graphwsd.model.memory import recall
from graphwsd.model.opened import Pieces, Toolkit
from graphwsd.records import Alternative, Evidence, TaggedSentence, Word
from graphwsd.tagging.categories import Categories
from graphwsd.tagging.config import Files, Recipe
from graphwsd.tagging.scores import Verdict

Fixed = Callable[[Sentence], Iterable[tuple[tuple[int, ...], str]]]  # tokens whose sense key the caller gives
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


def _mapped(folder: Path, files: Files) -> Pieces:
    return {role: map_piece(folder / file) for role, file in files}


@lru_cache(maxsize=2)
def _opened(folder: Path, name: str, language: str, files: Files) -> tuple[Toolkit, TargetFinder]:
    """What takes memory. Engines of one model share it, whatever their options."""
    pieces = _mapped(folder, files)
    lexicon = Lexicon(pieces["lexicon"], name, language)
    return Toolkit(lexicon, pieces), TargetFinder(lexicon, pieces["entries"])


class Engine:
    """Threads may share one."""

    def __init__(self, recipe: Recipe) -> None:
        folder = recipe.folder if recipe.folder and recipe.folder.is_dir() else model_folder()  # as on a worker
        if recipe.fingerprint and not all((folder / file).exists() for _, file in recipe.pieces + recipe.adapted):
            raise SetupError(
                f"The model in {folder} differs from {recipe.fingerprint}, or lacks some of its files. "
                "Run `graphwsd train`, or copy the same `graphwsd model export` to every worker."
            )
        self.recipe, self.options = recipe, recipe.options
        with _OPENING:
            self.toolkit, self._finder = _opened(folder, recipe.lexicon, recipe.language, recipe.pieces)
        if domain := recipe.options.domain:
            self.toolkit = self.toolkit.in_domain(domain, _mapped(folder, recipe.adapted))
        self.lexicon = self.toolkit.lexicon
        self.method = self.toolkit.method(recipe.method)
        self.categories = Categories(self.lexicon, recipe.categories or "supersense")
        exported = recipe.language == "en" and (folder / "parser").is_dir()
        self.parser = shared_parser(recipe.language, folder / "parser" if exported else None)

    def tag_blocks(self, blocks: Sequence[Block], fixed: Fixed | None = None) -> list[list[TaggedSentence]]:
        """Parse and tag blocks. Many small ones are faster together, and none changes another's tags."""
        return self.tag([block.doc for block in blocks], list(self.parser.analyse(blocks)), fixed)

    def tag(
        self, docs: Sequence[str], blocks: Sequence[Sequence[Sentence]], fixed: Fixed | None = None
    ) -> list[list[TaggedSentence]]:
        """Tag parsed blocks, each with its document's name."""
        chosen = iter(self.choose(blocks, fixed))
        return [
            [TaggedSentence(doc, sentence, [self._word(choice) for choice in next(chosen)]) for sentence in block]
            for doc, block in zip(docs, blocks, strict=True)
        ]

    def choose(
        self,
        blocks: Sequence[Sequence[Sentence]],
        fixed: Fixed | None = None,
        forms: Container[str] | None = None,
        context: Kept | None = None,
        weighed: list[set[int]] | None = None,
    ) -> list[list[Choice]]:
        """The choices in each sentence of all the blocks.

        `forms` narrows the work to some lemmas, and `context` gives the encoder's vectors that the caller kept.
        `weighed` gains, for each sentence, the entries whose examples had a say in how its words are read.
        """
        first_sense = self.lexicon.first_sense.data
        found: list[list[Target]] = []
        pending: list[Target] = []
        scored_blocks, place = [], 0  # those that hold a word to score, and their number of sentences
        for block in blocks:
            parses, before = [Syntax(sentence) for sentence in block], len(pending)
            for at, syntax in enumerate(parses, place):
                targets, entries = self.targets(syntax, fixed, forms)
                found.append([target for target in targets if forms is None or target.form in forms])
                if weighed is not None:
                    weighed.append(entries)
                for target in found[-1]:
                    target.sentence = at
                    if target.fixed:
                        continue
                    if target.pos not in self.method.pos:
                        target.reason = f"{self.recipe.method} tags only {_ONLY[self.method.pos]}"
                    elif not target.reason and first_sense[target.lemma + 1] - first_sense[target.lemma] > 1:
                        pending.append(target)
            if len(pending) > before:
                scored_blocks.append(parses)
                place += len(parses)
        batch = Batch(self.lexicon, scored_blocks, pending, context)
        scored = self._choices(batch, self.method.score(batch)) if pending else iter(())
        return [
            [
                Choice(target)
                if target.reason
                else self._settled(target, first_sense[target.lemma])
                if target.fixed or first_sense[target.lemma + 1] - first_sense[target.lemma] == 1
                else next(scored)
                for target in targets
            ]
            for targets in found
        ]

    def targets(
        self, syntax: Syntax, fixed: Fixed | None = None, forms: Container[str] | None = None
    ) -> tuple[list[Target], set[int]]:
        """The words to tag in a sentence, and the entries that were weighed in finding them."""
        sentence, lexicon, weighed = syntax.sentence, self.lexicon, set[int]()
        settled = {}
        if self.method.remembers and (sentence.marks or not sentence.only_marks):
            for tokens, sense, example in recall(self.toolkit.pieces["memory"], sentence):
                settled[tokens] = sense, f"you tagged this sentence: {self.toolkit.quotations.quote(example)}"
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
            return self._finder.find(syntax, list(given.values()), forms, weighed), weighed
        targets = [
            given.pop(mark.tokens) if mark.tokens in given else self._finder.of_mark(syntax, mark)
            for mark in sentence.marks
        ]
        for target, mark in zip(targets, sentence.marks, strict=True):
            target.id = mark.id
        return targets, weighed

    def _settled(self, target: Target, first: int) -> Choice:
        cue, (sense, because) = (
            ("given", target.fixed) if target.fixed else ("lexicon", (first, "it is the only sense"))
        )
        return Choice(
            target,
            sense,
            1.0,
            (sense,),
            (1.0,),
            cue,
            lambda: [Evidence(cue, self.lexicon.keys[sense], because)],
        )

    def _choices(self, batch: Batch, verdict: Verdict) -> Iterator[Choice]:
        senses, probabilities, starts = (
            batch.senses.tolist(),
            verdict.probabilities.tolist(),
            batch.starts.tolist(),
        )

        def explain(at: int) -> list[Evidence]:
            return [Evidence(cue, self.lexicon.keys[senses[c]], because) for cue, c, because in verdict.explain(at)]

        for at, (target, best) in enumerate(
            zip(batch.targets, batch.best(verdict.probabilities).tolist(), strict=True)
        ):
            if not probabilities[best]:
                target.reason = "no evidence"
                yield Choice(target)
                continue
            own, step = slice(starts[at], starts[at + 1]), verdict.steps[at] if verdict.steps else ""
            sure = probabilities[best] >= self.options.min_confidence
            if not sure:
                target.reason = f"the best sense has confidence {probabilities[best]:.3f}"
            sense = senses[best] if sure else -1
            yield Choice(
                target,
                sense,
                probabilities[best],
                senses[own],
                probabilities[own],
                step,
                partial(explain, at),
            )

    def _word(self, choice: Choice) -> Word:
        target, options, describe = choice.target, self.options, self.lexicon.describe
        sentence = target.syntax.sentence
        if len(target.tokens) == 1:
            start, end = sentence.spans[target.head]
            text, spans = sentence.text[start:end], [(sentence.start + start, sentence.start + end)]
        else:
            spans = word_spans(sentence, target.tokens)
            text = " ".join(sentence.text[start:end] for start, end in spans)
            spans = [(sentence.start + start, sentence.start + end) for start, end in spans]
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
            ranked = sorted(zip(choice.senses, choice.probabilities, strict=True), key=lambda item: -item[1])
            if not options.top:  # the senses that the frame leaves
                ranked = [(sense, p) for sense, p in ranked if p > ranked[-1][1] or p == ranked[0][1]]
            described = [(describe(sense), p) for sense, p in ranked[:top] if p]
            word.alternatives = [Alternative(one.sense, p, one.definition) for one, p in described]
        return word


_engines = lru_cache(maxsize=4)(Engine)


def shared_engine(recipe: Recipe) -> Engine:
    """One for each recipe in each process."""
    with _OPENING:
        return _engines(recipe)
