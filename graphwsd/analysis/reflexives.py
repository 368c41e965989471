"""Verbs that dictionaries list with their reflexive pronoun, such as accorgersi, darse and sich freuen."""

import re
from functools import lru_cache

from graphwsd.analysis.sentence import UNTAGGED
from graphwsd.analysis.syntax import Syntax

# For each language: the pronouns that are always reflexive, those that may be, and how entries are spelled.
# In a spelling, {} is the verb, and {stem} the verb without its last "e" or "re".
_TABLE = {
    "ca": ("se es s' 's", "me em m' 'm te et t' 't nos ens 'ns vos us", "{}-se {}'s"),
    "cs": ("se si", "", "{}_se {}_si"),
    "da": ("sig", "mig dig os jer", "{}_sig"),
    "de": ("sich", "mich dich uns euch", "sich_{} {}_sich"),
    "es": ("se", "me te nos os", "{}se"),
    "fr": ("se s'", "me m' te t' nous vous", "se_{} s'{}"),
    "gl": ("se", "me te nos vos", "{}se"),
    "hr": ("se", "", "{}_se"),
    "it": ("si se s'", "mi m' ti t' ci vi", "{stem}si"),
    "nb": ("seg", "meg deg oss dere", "{}_seg"),
    "nl": ("zich", "me je ons", "zich_{}"),
    "pl": ("się", "", "{}_się"),
    "pt": ("se", "me te nos vos", "{}-se"),
    "ro": ("se s-", "mă te ne vă", "se_{}"),
    "sk": ("sa si", "", "{}_sa {}_si"),
    "sl": ("se", "si", "{}_se {}_si"),
    "sv": ("sig", "mig dig oss er", "{}_sig"),
    "bg": ("се", "си", "{}_се"),
}
_PRONOUNS = {language: (set(sure.split()), set(other.split())) for language, (sure, other, _) in _TABLE.items()}
_NOT_REFLEXIVE = ("expl:impers", "expl:pass", "expl:subj")
_NEAR = (-1, 1, 2)  # from a pronoun to its verb, in a sentence with no tree


@lru_cache(maxsize=20_000)
def reflexive_forms(verb: str, language: str) -> tuple[str, ...]:
    """How a lexicon may spell the verb with its pronoun."""
    spellings = _TABLE[language][2].split() if language in _TABLE else ()
    return tuple(spelling.format(verb, stem=re.sub("(?<=r)r?e$", "", verb)) for spelling in spellings)


def plain_verb(lemma: str, language: str) -> str:
    """A lemma without the pronoun that Spanish and Italian write onto it. simplemma has some verbs only with it."""
    if language in ("es", "gl"):
        return re.sub("(?<=[aeií]r)se$", "", lemma)
    return re.sub("(?<=[aei]r)si$", "e", lemma) if language == "it" else lemma


def reflexive_verbs(syntax: Syntax, language: str) -> set[int]:
    """Each token that is, or may be, a verb with a reflexive pronoun."""
    if language not in _PRONOUNS:
        return set()
    sentence, (sure, other), found = syntax.sentence, _PRONOUNS[language], set[int]()
    for at, written in enumerate(sentence.words):
        word, head, relation = written.lower().lstrip("-"), sentence.heads[at], sentence.relations[at]
        if word in sure and not syntax.has_tree:
            near = (at + step for step in _NEAR if 0 <= at + step < len(sentence.words))
            found.update(verb for verb in near if sentence.upos[verb] in ("VERB", UNTAGGED))
        elif word in sure or (word in other and relation.startswith("expl")):
            is_pronoun = sentence.upos[at] == "PRON" and relation not in _NOT_REFLEXIVE
            found.update([head] if is_pronoun and head >= 0 and sentence.upos[head] == "VERB" else ())
    return found
