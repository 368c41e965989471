"""Chooses among all the readings of English text, with the parser's view as one piece of evidence."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from graphwsd.analysis.batch import Kept
from graphwsd.analysis.multiwords import is_kind_of_head
from graphwsd.analysis.readings import CLOSE, NAME, POS_NAMES, UNKNOWN, Analysis, Target, in_words
from graphwsd.analysis.rules import Rules
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, offsets
from graphwsd.encoder.contexts import span_vectors
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.opened import Model
from graphwsd.tagging.reading.features import Evidence
from graphwsd.tagging.reading.network import OTHERS, probabilities
from graphwsd.tagging.reading.spans import PROPER, Option, SpanFinder, Spans

JOINED = 0.5  # the probability from which tokens are one word
LISTED = 0.4  # the probability of a token's readings together from which it gets one
# Logits against a multiword, since SemCor's annotators joined words more readily than others do. Splitting loses
# little where the multiword is only a kind of its head, as a health problem is a problem.
APART, APART_IF_A_KIND = 0.6, 1.6
_OTHERS = ("no content word", "a name", *(f"an unlisted {POS_NAMES[pos]}" for pos in OTHERS[2:]))


def _allow_for(target: Target, joined: float, multiword: Option) -> None:
    """Lower a single token's probabilities by the chance that it is part of a multiword after all."""
    if joined > max(CLOSE, 1 - target.probability):
        target.rival = f"part of {in_words(multiword.form, multiword.pos)} ({joined:.2f})"
    target.probability *= 1 - min(joined, JOINED)
    target.other_name *= 1 - min(joined, JOINED)


class LearnedChoice:
    def __init__(self, model: Model, lexicon: Lexicon, rules: Rules, weights: Arrays) -> None:
        """`lexicon` is the model's, less any hidden senses."""
        self._model, self._lexicon, self._weights = model, lexicon, weights
        self._encodes = bool(len(weights["vectors"]))
        self._finder = SpanFinder(lexicon, rules, set(weights["function_words"].tolist()))
        self._evidence = Evidence(lexicon, model.files["definitions"]["mapped"] if self._encodes else None)
        self._allowed = lru_cache(maxsize=50_000)(self._find_allowed)
        self._is_kind_of_head = lru_cache(maxsize=20_000)(partial(is_kind_of_head, lexicon))

    def analyse(self, parses: Sequence[Syntax], given: Sequence[list[Target]], kept: Kept | None) -> list[Analysis]:
        """Each sentence's targets are all its content words, in order. Those that are `given` stand as they are."""
        sentences, files = list(map(self._finder.find, parses)), self._model.files
        asked = [(one.syntax.sentence, [span.tokens for span in one.spans]) for one in sentences]
        starts = offsets([len(one.spans) for one in sentences]).tolist()
        if not starts[-1]:
            return [Analysis(syntax, [], own) for syntax, own in zip(parses, given, strict=True)]
        vectors = span_vectors(self._model.encoder, asked, kept) if self._encodes else np.zeros((starts[-1], 0))
        inputs = self._evidence.inputs(sentences, vectors, files["reference_entries"], files["entries"])
        spans = [span for sentence in sentences for span in sentence.spans]
        against = [len(tokens) > 1 and self._against(tokens, one) for tokens, options in spans for one in options]
        options, others = probabilities(self._weights, inputs, np.array(against, float))
        bounds = offsets(np.bincount(inputs.owners, minlength=len(others))).tolist()
        listed, unlisted = options.tolist(), others.tolist()

        def odds_from(start: int) -> Callable[[int], tuple[list[float], list[float]]]:
            return lambda at: (listed[bounds[start + at] : bounds[start + at + 1]], unlisted[start + at])

        found = []
        for sentence, own, start in zip(sentences, given, starts, strict=False):
            chosen = self._targets(sentence, own, odds_from(start))
            for at, target in chosen.items() if self._encodes else ():
                target.context = vectors[start + at]
            targets = sorted([*own, *chosen.values()], key=lambda target: target.tokens[0])
            found.append(Analysis(sentence.syntax, sentence.contested(), targets))
        return found

    def _against(self, tokens: tuple[int, ...], option: Option) -> float:
        """Names stay as they are, and so do verbs whose particle stands apart, which a treebank taught."""
        if option.kind == PROPER or tokens[-1] - tokens[0] >= len(tokens):
            return 0.0
        return APART_IF_A_KIND if self._is_kind_of_head(option.entry) else APART

    def _targets(
        self, sentence: Spans, given: list[Target], odds: Callable[[int], tuple[list[float], list[float]]]
    ) -> dict[int, Target]:
        """By the number of each one's span. The longest multiwords come first, and then the likeliest."""
        syntax, used = sentence.syntax, {token for target in given for token in target.tokens}
        free = [(at, span) for at, span in enumerate(sentence.spans) if not used or used.isdisjoint(span.tokens)]
        runs = [(len(span.tokens), sum(odds(at)[0]), at, span) for at, span in free if len(span.tokens) > 1]
        chosen, in_multiword = {}, dict[int, tuple[float, Option]]()
        for _, joined, at, (tokens, options) in sorted(runs, reverse=True):
            listed = odds(at)[0]
            if joined >= JOINED and used.isdisjoint(tokens):
                chosen[at] = self._target(syntax, tokens, options, listed, [(1 - joined, "separate words")])
                used.update(tokens)
            for token in tokens:
                if token not in in_multiword or joined > in_multiword[token][0]:
                    in_multiword[token] = joined, options[listed.index(max(listed))]
        for at, (tokens, options) in free:
            is_alone = len(tokens) == 1 and tokens[0] not in used
            if is_alone and (target := self._single(sentence, tokens, options, *odds(at))):
                chosen[at] = target
                if tokens[0] in in_multiword and not target.reason:
                    _allow_for(target, *in_multiword[tokens[0]])
        return chosen

    def _single(
        self,
        sentence: Spans,
        tokens: tuple[int, ...],
        options: list[Option],
        listed: list[float],
        unlisted: list[float],
    ) -> Target | None:
        """None for a token that is no content word."""
        for place, one in enumerate(options):  # a word is not unlisted if the parser's own lemma is an entry
            if one.parsers_lemma and one.kind != PROPER and unlisted[column := OTHERS.index(one.pos)] > CLOSE:
                listed[place], unlisted[column] = listed[place] + unlisted[column], 0.0
        other = unlisted.index(top := max(unlisted))
        if sum(listed) >= LISTED:
            target = self._target(sentence.syntax, tokens, options, listed, [(top, _OTHERS[other])])
            if options[listed.index(max(listed))].kind == PROPER:
                target.other_name = unlisted[OTHERS.index("name")]
            return target
        if OTHERS[other] == "none":
            return None
        pos, reason = ("n", NAME) if OTHERS[other] == "name" else (OTHERS[other], UNKNOWN)
        return Target(sentence.syntax, tokens, tokens[0], sentence.tokens[tokens[0]].lemma, pos, reason=reason)

    def _target(
        self,
        syntax: Syntax,
        tokens: tuple[int, ...],
        options: list[Option],
        listed: list[float],
        rivals: list[tuple[float, str]],
    ) -> Target:
        """The likeliest option. A noun's common and proper readings give one record, so both count for it."""
        form, pos, entry, kind = options[listed.index(probability := max(listed))][:4]
        allowed = self._allowed(entry, kind == PROPER) if pos == "n" else None
        if len(options) > 1:
            probability = sum(p for one, p in zip(options, listed, strict=True) if one.entry == entry)
        target = Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, entry, allowed, "", probability)
        if probability <= 1 - CLOSE:
            rivals += [(p, in_words(*one[:2])) for one, p in zip(options, listed, strict=True) if one.entry != entry]
            target.rival = "{1} ({0:.2f})".format(*max(rivals))
        return target

    def _find_allowed(self, entry: int, proper: bool) -> tuple[bool, ...] | None:
        """A proper noun takes only senses with a capital, and a common one is no named person."""
        senses = slice(*self._lexicon.first_sense[entry : entry + 2])
        capital = self._lexicon.arrays["capital"][senses]
        allowed = capital if proper else ~(capital & self._lexicon.person[senses])
        return None if allowed.all() else tuple(allowed.tolist())
