"""Chooses readings by rule, taking the parse as given. This serves CoNLL-U, and lexicons with no learned choice."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from graphwsd.analysis.english import words as english
from graphwsd.analysis.fused_multiwords import FusedMultiwords
from graphwsd.analysis.multiwords import Multiwords
from graphwsd.analysis.readings import NAME, UNKNOWN, Analysis, Reading, Target
from graphwsd.analysis.sentence import CONTENT_POS, Mark
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon

_OTHER_POS = {"n": "av", "v": "an", "a": "nvr", "r": "a"}  # where the parser's has no entry
_FREE_DEPENDENTS = ("punct", "cc", "conj", "advmod", "cop", "aux", "mark", "advcl")


class Rules:
    def __init__(self, lexicon: "Lexicon", entries: Arrays) -> None:
        """`entries` says how often examples took each lemma for their reading, and how often they passed it over."""
        self._lexicon, self._taken, self._passed = lexicon, entries["taken"], entries["passed"]
        self.multiwords = (Multiwords if lexicon.language == "en" else FusedMultiwords)(lexicon)
        self._english_rules = lexicon.info.covers_language and lexicon.language == "en"
        is_other_wordnet = lexicon.info.covers_language and lexicon.language != "en"
        self._has_names = is_other_wordnet and lexicon.arrays["capital"].any()
        self._entry = lru_cache(maxsize=50_000)(self._find_entry)
        self._allowed = lru_cache(maxsize=50_000)(partial(english.senses_allowed, lexicon))

    def analyse(self, syntax: Syntax, given: Sequence[Target]) -> Analysis:
        """The targets are all content words, in order. Those that are `given` stand as they are."""
        sentence, candidates, targets = syntax.sentence, list[Reading](), list(given)
        used = {token for target in given for token in target.tokens}
        forms = self.multiwords.forms(syntax)
        for at, tag in enumerate(sentence.upos):
            if at in used:
                continue
            if multiwords := [one for one in self.multiwords.at(syntax, at, forms) if used.isdisjoint(one.tokens)]:
                candidates += multiwords
                if whole := [reading for reading in multiwords if self.holds_together(syntax, reading)]:
                    tokens, form, pos, entry = max(whole, key=lambda reading: len(reading.tokens))
                    targets.append(Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, entry))
                    used.update(tokens)
                    continue
            if tag in CONTENT_POS or (tag == "AUX" and sentence.relations[at] in ("cop", "root")):
                form, pos, entry, rivals = self._entry(*forms[at][:2], CONTENT_POS.get(tag, "v"))
                if rivals:
                    candidates += [Reading((at,), spelled, pos, rival) for spelled, rival in rivals]
                if target := self._single(syntax, at, form, pos, entry):
                    targets.append(target)
        return Analysis(syntax, candidates, sorted(targets, key=lambda target: target.tokens[0]) if given else targets)

    def of_mark(self, syntax: Syntax, mark: Mark) -> Target:
        """The input's own target. Its lemma and part of speech are taken as given."""
        sentence, lemma = syntax.sentence, mark.lemma.lower().replace(" ", "_")
        head = syntax.head_of(mark.tokens, mark.pos)
        pos = mark.pos or CONTENT_POS.get(sentence.upos[head], "v" if sentence.upos[head] == "AUX" else "n")
        if lemma and (entry := self._lexicon.lemma_ids.get(f"{lemma} {pos}")) is not None:
            return Target(syntax, mark.tokens, head, lemma, pos, entry)
        written, lemmas = ("_".join(column[t] for t in mark.tokens) for column in (sentence.words, sentence.lemmas))
        form, pos, entry, _ = self._entry(lemma or written.lower(), lemma or lemmas, pos)
        return Target(syntax, mark.tokens, head, form, pos, entry, reason=UNKNOWN * (entry < 0))

    def _single(self, syntax: Syntax, at: int, form: str, pos: str, entry: int) -> Target | None:
        sentence = syntax.sentence
        tag = sentence.upos[at]
        if sentence.relations[at] == "fixed" or (self._english_rules and english.is_auxiliary(sentence, at)):
            return None
        target = Target(syntax, (at,), at, form, pos, entry)
        is_name = (
            tag == "PROPN" and sentence.words[at][0].isupper() and (entry < 0 or not english.is_headline(sentence))
        )
        if entry < 0:
            target.reason = NAME if is_name else UNKNOWN
        elif self._english_rules and pos == "n":
            part = english.part_of_name(sentence, at) if is_name else "none"
            target.allowed = self._allowed(entry, part)
            if target.allowed and not any(target.allowed):
                target.reason = NAME
        elif self._english_rules and is_name and english.part_of_name(sentence, at) != "whole":
            target.reason = NAME
        elif is_name and self._has_names:
            is_part = sentence.relations[at].startswith("flat")
            target.allowed = self._allowed(entry, "last" if is_part else "whole")
            target.reason = NAME if target.allowed and not any(target.allowed) else ""
        return target

    def _find_entry(self, word: str, lemma: str, pos: str) -> tuple[str, str, int, list[tuple[str, int]]]:
        """The form, part of speech and number of a word's entry, and all that competed for it, if several did."""
        lexicon, lemma = self._lexicon, lemma.replace(" ", "_")
        for tried in pos + (_OTHER_POS.get(pos, "") if lexicon.info.covers_language else ""):
            found = lexicon.entries((lemma, *lexicon.inflections.bases(word, tried)), tried)
            if not found and tried == pos:
                found = lexicon.entries(lexicon.inflections.guesses(word, pos, lemma), pos)[:1]
            if not found:
                continue
            rivals = [one for one in found if one[0] != word] if tried == "n" and found[0][0] != word else found[:1]
            form, entry = max(rivals, key=lambda one: self._taken[one[1]])  # "leaves" is more often leaf than leave
            if tried != "v" and (own := lexicon.lemma_ids.get(f"{word} {tried}")) is not None:
                rivals.append((word, own))
                if self._taken[own] > self._passed[own]:
                    form, entry = word, own  # "glasses" and "means" are seldom plurals
            return form, tried, entry, sorted(set(rivals)) if len(set(rivals)) > 1 else []
        if self._english_rules and (bare := english.unaccented(word)) != word:
            return self._find_entry(bare, english.unaccented(lemma), pos)
        return lemma, pos, -1, []

    def holds_together(self, syntax: Syntax, reading: Reading, counted: bool = True) -> bool:
        """Whether the parse, and the examples if they are `counted`, support reading these tokens as one word."""
        sentence, (tokens, _, pos, entry) = syntax.sentence, reading
        upos, relations = [sentence.upos[t] for t in tokens], [sentence.relations[t] for t in tokens]
        tops = [t for t in tokens if sentence.heads[t] not in tokens]
        taken, passed = (self._taken[entry], self._passed[entry]) if counted else (0, 0)
        if not syntax.has_tree and self._lexicon.language != "en":
            fits = {"v": upos[0] == "VERB", "n": "NOUN" in upos or "PROPN" in upos}.get(pos, True)
            return fits and taken * 2 >= passed and not (pos == "v" and upos[-1] == "ADP")
        if pos == "v":
            if upos[0] != "VERB":
                return False
            if relations[-1] == "compound:prt" and sentence.heads[tokens[-1]] == tokens[0]:
                return True
            if upos[-1] in ("ADP", "PART", "SCONJ") and len(tokens) == 2:  # "look at" is one, "walk to" is not
                return taken > passed
            return len(tops) == 1 and taken * 2 >= passed or taken > passed
        if taken * 2 < passed:
            return False
        if pos == "x":
            return True
        hyphenated = any(sentence.words[t] == "-" for t in tokens)
        head_tag = sentence.upos[syntax.head_of(tokens, pos)]
        if pos == "n":
            if self._lexicon.arrays["capital"][self._lexicon.senses_of(entry)].all() and upos[0] in ("DET", "PRON"):
                return sentence.words[tokens[-1]][0].isupper()  # "the street" is no name
            modifies = all(sentence.relations[t] in ("amod", "compound", "punct") for t in tops[:-1])
            return head_tag not in ("ADJ", "ADV") if hyphenated else modifies and head_tag in ("NOUN", "PROPN")
        if hyphenated:
            return True
        outside = [c for t in tokens for c in syntax.children[t] if c not in tokens]
        free = _FREE_DEPENDENTS + ("nsubj",) * any(sentence.relations[c] == "cop" for c in outside)
        whole = len(tops) == 1 and all(sentence.relations[c] in free for c in outside)
        return whole and (taken > 0 or any(tag in CONTENT_POS for tag in upos))
