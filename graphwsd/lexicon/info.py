"""What a lexicon is, apart from its words."""

import re
from dataclasses import dataclass

from graphwsd.errors import InputError

_LANGUAGE_TAG = re.compile(r"([A-Za-z]{2,3}|[a-z]+)((?:[-_][A-Za-z0-9]{1,8})*)")


@dataclass(frozen=True)
class LexiconInfo:
    name: str
    version: str  # a digest of its senses
    language: str  # a BCP 47 tag, such as en or pt-BR
    # Whether it has the language's words in general, as a wordnet does. It is then asked about every word, names and
    # auxiliaries too, and learns from a corpus only when that is named as the domain.
    covers_language: bool
    synsets_of: str  # the lexicon that holds its synsets


def language_tag(written: str) -> str:
    """A BCP 47 tag in its usual spelling: pt-BR for pt_br, and zh-Hant for zh-hant."""
    if not (found := _LANGUAGE_TAG.fullmatch(written)):
        raise InputError(f"{written!r} is no language code. Use one such as en, it or pt-BR.")
    subtags = re.split("[-_]", found[2].lower())[1:]
    return "-".join([found[1].lower(), *({2: s.upper(), 4: s.title()}.get(len(s), s) for s in subtags)])


def base_language(tag: str) -> str:
    """pt for pt-BR. The varieties of a language share its parser, its rules and its corpora."""
    return tag.partition("-")[0]
