"""What libraries know of a language's words without parsing: simplemma's lemmas, and spaCy's stop words."""

from functools import cache, lru_cache
from typing import Any

from graphwsd.analysis.scripts import letters_worth
from graphwsd.downloads.omw import usual_code

LONGEST = 40  # characters of a word worth looking up
SHORT = 3  # letters of the longest words that are mostly function words

_SERBO_CROATIAN = dict.fromkeys(("bs", "hr", "sr"), "hbs")


@lru_cache(maxsize=100_000)
def likely_lemma(word: str, language: str) -> str:
    """The one lemma that simplemma lists or guesses for a word as written, in lower case. Else it is the word."""
    return _ask(word, language, guess=True) or word.lower()


@lru_cache(maxsize=100_000)
def listed_lemma(word: str, language: str) -> str:
    """The same without guessing, and empty for a word that simplemma does not list."""
    return _ask(word, language, guess=False)


def _ask(word: str, language: str, guess: bool) -> str:
    code = _SERBO_CROATIAN.get(language) or usual_code(language)
    if not (word[:1].isalpha() and len(word) <= LONGEST and (strategy := _strategy(code, guess))):
        return ""
    return (strategy.get_lemma(word, code) or "").lower()


@cache
def _strategy(code: str, guess: bool) -> Any:
    """The packed dictionaries open twice as fast as the plain ones, in a tenth of the memory."""
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY as PACKED
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if code not in SUPPORTED_LANGUAGES:
        return None
    return DefaultStrategy(dictionary_factory=PACKED) if guess else DictionaryLookupStrategy(PACKED)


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


def is_stop_word(word: str, language: str) -> bool:
    """For a lower-case word. Lists often lack single letters, and where there is none the short words stand in."""
    listed = stop_words(language)
    return word in listed or letters_worth(word) <= (1 if listed else SHORT)
