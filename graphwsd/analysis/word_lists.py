"""What libraries know of a language's words without parsing: simplemma's lemmas, and spaCy's stop words."""

from functools import cache, lru_cache
from typing import Any

from graphwsd.analysis.language_codes import usual_code

LONGEST = 40  # characters of a word worth looking up

_SERBO_CROATIAN = dict.fromkeys(("bs", "hr", "sr"), "hbs")


@lru_cache(maxsize=100_000)
def listed_lemma(word: str, language: str) -> str:
    """The one lemma that simplemma has for a word as written, in lower case. It is the word if there is none."""
    code = _SERBO_CROATIAN.get(language) or usual_code(language)
    if not (word[:1].isalpha() and len(word) <= LONGEST and (lemmatiser := _lemmatiser(code))):
        return word.lower()
    return (lemmatiser.get_lemma(word, code) or word).lower()


@cache
def _lemmatiser(code: str) -> Any:
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return DefaultStrategy() if code in SUPPORTED_LANGUAGES else None


@cache
def spacy_language(language: str) -> Any:
    """spaCy's class for a language, or its multilingual one."""
    from spacy.util import get_lang_class

    try:
        return get_lang_class(usual_code(language))
    except (ImportError, AttributeError):  # the latter for a name of some other module of spacy.lang
        return get_lang_class("xx")


def stop_words(language: str) -> set[str]:
    """The language's function words, and in many languages its commonest content words too."""
    return spacy_language(language).Defaults.stop_words
