"""Pronouns that are written onto a verb, as in dárselo and accenderla. Treebanks make each a word of its own.

spaCy's tokenizers already cut them off in French and Catalan.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from graphwsd.analysis.reflexives import plain_verb
from graphwsd.analysis.view import Parse
from graphwsd.analysis.word_lists import LONGEST, listed_lemma


class Spelling(NamedTuple):
    """How one language joins them."""

    pronouns: dict[str, str]  # by relation; "either" is the object unless the verb has another
    chain: str  # a pattern for all that follows the verb
    conjugated: tuple[str, ...]  # endings that may replace an infinitive's, by which a verb is told from other words
    sure: str  # a pattern for the verbs, as cut, that are seldom the start of some other word
    restored: tuple[tuple[str, str], ...]  # patterns for what a verb may lose or gain, each with its replacement


_SPELLINGS = {
    "es": Spelling(
        {"expl:pv": "se", "obj": "lo la los las", "iobj": "le les", "either": "me te nos os"},
        chain="(?=.)(?:se)?(?:te|os)?(?:me|nos)?(?:l[oae]s?)?",
        conjugated=("d", "ndo"),
        sure="r$|ndo$|[áéíóú]",
        restored=(("mo$", "mos"), ("(?<=[ae])$", "r")),
    ),
    "it": Spelling(
        {"expl": "si se", "obj": "lo la li le", "iobj": "gli glie me te ce ve", "either": "mi ti ci vi"}
        | {"nmod": "ne"},
        chain="[mtscv]i|gli|(?:[mtscv]e|glie)?(?:l[oaie]|ne)",
        conjugated=("te", "ndo", "rà"),
        sure="r$|ndo$|^(?:d[ai]|fa)[cmln]$",
        restored=(("r$", "re"), ("(?<=[oua])r$", "rre"), ("a$", "are"), ("^(d[ai]|fa)[cmln]$", r"\1re")),
    ),
    "pt": Spelling(
        {"expl": "se", "obj": "o a os as lo la los las no na", "iobj": "lhe lhes", "either": "me te nos vos"},
        chain="(?:-(?:[mts]e|[nv]os|lhes?|[ln]?[oa]s?))+(?:-(?:ei|ás?|emos|ão|ia[sm]?|íamos))?",
        conjugated=("ndo", "mos"),
        sure=".",
        restored=(("á$", "ar"), ("ê$", "er"), ("[ií]$", "ir"), ("ô$", "or"), ("mo$", "mos")),
    ),
}
_UNACCENTED = str.maketrans("áéíóú", "aeiou")  # Spanish marks the stress of a verb that has grown
_RELATIONS = {
    language: {word: relation for relation, words in spelling.pronouns.items() for word in words.split()}
    for language, spelling in _SPELLINGS.items()
}


class Fused(NamedTuple):
    verb: str  # its lemma
    parts: list[str]  # which together spell the word


@lru_cache(maxsize=100_000)
def verb_and_clitics(word: str, tag: str, language: str) -> Fused | None:
    """Pipelines often take such a word for a noun, so a list of the language's forms has the last say."""
    lowered = word.lower()
    if not (spelling := _SPELLINGS.get(language)) or len(lowered) != len(word) or len(word) > LONGEST:
        return None
    is_verb = tag in ("VERB", "AUX")
    if not (is_verb or tag in ("NOUN", "ADJ", "ADV") or (tag == "PROPN" and word.islower())):
        return None
    for cut in range(2, len(word) - 1):
        if re.fullmatch(spelling.chain, lowered[cut:]):
            host, whole = lowered[:cut], plain_verb(listed_lemma(lowered, language), language)
            is_sure = re.search(spelling.sure, host)
            is_reflexive = _RELATIONS[language].get(lowered[cut:], "").startswith("expl")
            for verb in _verbs(host, language):
                is_no_other = whole in ("", verb) or (is_verb and (whole == lowered or is_reflexive))
                if is_no_other if is_sure else is_verb and not whole:
                    pronouns = "|".join(sorted(_RELATIONS[language], key=len, reverse=True))
                    ends = [cut + found.end() for found in re.finditer(f"-[^-]+|{pronouns}", lowered[cut:])]
                    return Fused(verb, [word[a:b] for a, b in zip([0, cut, *ends], [cut, *ends], strict=False)])
    return None


def _verbs(host: str, language: str) -> Iterator[str]:
    """The verbs that a word's first part may be a form of."""
    spelling = _SPELLINGS[language]

    def lemma(form: str) -> str:
        return plain_verb(listed_lemma(form, language), language)

    for own in dict.fromkeys((host.translate(_UNACCENTED) if language == "es" else host, host)):
        for form in (own, *(re.sub(*rule, own) for rule in spelling.restored if re.search(rule[0], own))):
            verb = form if form.endswith(("r", "re")) else "" if own.endswith("r") else lemma(form)
            stem = re.sub("re?$", "", verb)
            if stem != verb and any(lemma(stem + ending) == verb for ending in spelling.conjugated):
                yield verb


def with_clitics_apart(parse: Parse, language: str) -> Parse:
    """The parse with a token for each such pronoun, which hangs from its verb."""
    if language not in _SPELLINGS:
        return parse
    parts = [_parts(*token, language) for token in zip(parse.words, parse.upos, parse.spans, strict=True)]
    if all(len(own) == 1 for own in parts):
        return parse
    places = [0]
    for own in parts:
        places.append(places[-1] + len(own))
    with_object = {at + step for at, step in enumerate(parse.steps) if parse.relations[at] in ("obj", "ccomp")}
    rows = []
    for at, (verb, *pronouns) in enumerate(parts):
        start, end = parse.spans[at]
        end -= sum(map(len, pronouns))
        step = places[at + parse.steps[at]] - places[at]
        rows.append((verb, parse.lemmas[at], parse.upos[at], step, parse.relations[at], (start, end)))
        lemmas = [pronoun.lstrip("-").lower() for pronoun in pronouns]
        relations = [_RELATIONS[language].get(lemma, "aux") for lemma in lemmas]
        either = "iobj" if at in with_object or "obj" in relations else "obj"
        for back, (pronoun, lemma, relation) in enumerate(zip(pronouns, lemmas, relations, strict=True), 1):
            span = end, (end := end + len(pronoun))
            rows.append((pronoun, lemma, "PRON", -back, relation.replace("either", either), span))
    words, lemmas, upos, steps, relations, spans = map(list, zip(*rows, strict=True))
    return Parse(words, lemmas, upos, steps, relations, spans, [(places[a], places[b]) for a, b in parse.sentences])


def _parts(word: str, tag: str, span: tuple[int, int], language: str) -> list[str]:
    """A word that markup or a line break runs through stays whole."""
    fused = tag in ("VERB", "AUX") and len(word) == span[1] - span[0] and verb_and_clitics(word, tag, language)
    return fused.parts if fused else [word]
