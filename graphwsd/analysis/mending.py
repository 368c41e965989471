"""Mends the lemmas that pipelines of other languages give, and fills in what a pipeline lacks."""

import re
import unicodedata
from functools import lru_cache

from graphwsd.analysis.clitics import verb_and_clitics
from graphwsd.analysis.reflexives import plain_verb
from graphwsd.analysis.sentence import UNTAGGED
from graphwsd.analysis.view import Parse
from graphwsd.analysis.word_lists import likely_lemma, listed_lemma

_ITALIAN = "(?:l|ll[oae']?|i|gli|gl')"  # the articles, as they end a preposition
_PORTUGUESE = "(?:[oa]|um|uma|e[sl][st]?[ea])s?"
_CONTRACTIONS = {  # each preposition, and a pattern for its forms with an article
    "es": {"a": "al", "de": "del"},
    "fr": {"à": "aux?", "de": "du|des"},
    "it": {
        preposition: short + _ITALIAN
        for preposition, short in {"a": "a", "con": "co", "da": "da", "di": "de", "in": "ne", "su": "su"}.items()
    },
    "pt": {"a": "aos?|às?", "de": f"d{_PORTUGUESE}", "em": f"n{_PORTUGUESE}", "por": "pel[oa]s?"},
}
_INFLECTED = ("NOUN", "VERB", "AUX", "ADJ")


def mend_words(parse: Parse, language: str) -> None:
    """Give each token one lemma: a fused word's is that of its verb or preposition."""
    for at, token in enumerate(zip(parse.words, parse.lemmas, parse.upos, strict=True)):
        parse.lemmas[at], parse.upos[at] = _mended(*token, language)


@lru_cache(maxsize=100_000)
def _mended(word: str, lemma: str, tag: str, language: str) -> tuple[str, str]:
    lowered = word.lower()
    if not tag:
        return likely_lemma(word, language) if lemma == lowered else lemma, tag_by_spelling(word)
    if tag == "PUNCT":  # German's all have the lemma "--"
        return lowered, tag
    if fused := verb_and_clitics(word, tag, language):
        return fused.verb, tag if tag == "AUX" else "VERB"
    if tag == "ADP":
        for preposition, forms in _CONTRACTIONS.get(language, {}).items():
            if re.fullmatch(forms, lowered):
                return preposition, tag
    if language == "ko" and "+" in lemma[1:]:
        return _korean_entry(lemma.split("+"), tag), tag
    if " " in lemma.strip() and " " not in word:
        lemma = lemma.split()[0]
    if tag in _INFLECTED and not listed_lemma(lemma, language):  # a lemmatizer may make up a word
        return plain_verb(listed_lemma(word, language), language) or lemma, tag
    return lemma, tag


def _korean_entry(morphemes: list[str], tag: str) -> str:
    """The pipeline lists a word's stem and endings. A dictionary has a noun's stem, and a verb's with 다 after it."""
    if tag not in ("VERB", "ADJ", "AUX"):
        return morphemes[0]
    return morphemes[0] + morphemes[1] * (morphemes[1] in ("하", "되")) + "다"  # those two make verbs of nouns


@lru_cache(maxsize=50_000)
def tag_by_spelling(word: str) -> str:
    """All that can be told of a part of speech without knowing the word."""
    kinds = {unicodedata.category(letter)[0] for letter in word}
    return UNTAGGED if "L" in kinds else "NUM" if "N" in kinds else "PUNCT" if kinds == {"P"} else "SYM"
