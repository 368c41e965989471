"""Whether a text is clearly not English. Any doubt counts as English."""

import re
from functools import cache
from typing import Any

from graphwsd.analysis.english.vocabulary import FUNCTION_WORDS

SAMPLE = 1500  # characters from each of a long text's start, middle and end
FEWEST_LETTERS = 25  # in words that are no names
ENGLISH_WORDS = 0.08  # the share of English's own function words from which a text is not looked at further
DOUBT = 0.002  # the most probability that English may have

_NAMES = dict(
    pair.split(":")
    for pair in """af:Afrikaans am:Amharic ar:Arabic as:Assamese az:Azerbaijani be:Belarusian bg:Bulgarian bn:Bengali
    br:Breton bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek eo:Esperanto es:Spanish et:Estonian
    eu:Basque fa:Persian fi:Finnish fo:Faroese fr:French fy:Frisian ga:Irish gd:Gaelic gl:Galician gu:Gujarati ha:Hausa
    he:Hebrew hi:Hindi hr:Croatian ht:Haitian hu:Hungarian hy:Armenian id:Indonesian ig:Igbo is:Icelandic it:Italian
    ja:Japanese jv:Javanese ka:Georgian kk:Kazakh km:Khmer kn:Kannada ko:Korean ku:Kurdish ky:Kyrgyz la:Latin
    lb:Luxembourgish lo:Lao lt:Lithuanian lv:Latvian mg:Malagasy mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi
    ms:Malay mt:Maltese my:Burmese ne:Nepali nl:Dutch no:Norwegian oc:Occitan or:Odia pa:Punjabi pl:Polish ps:Pashto
    pt:Portuguese qu:Quechua ro:Romanian ru:Russian rw:Kinyarwanda si:Sinhala sk:Slovak sl:Slovene so:Somali
    sq:Albanian sr:Serbian sv:Swedish sw:Swahili ta:Tamil te:Telugu tg:Tajik th:Thai tl:Tagalog tr:Turkish ug:Uyghur
    uk:Ukrainian ur:Urdu uz:Uzbek vi:Vietnamese xh:Xhosa yo:Yoruba zh:Chinese zu:Zulu""".split()  # noqa: SIM905
)
_NOT_FOREIGN = ["en", "pcm", "zxx"]  # Nigerian Pidgin takes much informal English, and zxx is no language at all
# The short ones, and a few others, are as common in some other language.
_ENGLISH = {word for word in FUNCTION_WORDS if len(word) > 2} - {"are", "was", "had", "has", "her", "for", "can"} | {
    "it"
}
_ADDRESS = re.compile(r"[@#_=0-9]|://|\w[./\\]\w")
_LETTERS = re.compile(r"[^\W\d_]+")
_DRAWN_OUT = re.compile(r"(..?)\1\1")  # sooo, hahaha


def language_name(code: str) -> str:
    return _NAMES[code]


def foreign_language(text: str) -> str:
    """The language's code, or "" for English."""
    if len(text) < FEWEST_LETTERS // 3:
        return ""
    if len(text) > 3 * SAMPLE:
        text = " ".join(text[at : at + SAMPLE] for at in (0, (len(text) - SAMPLE) // 2, len(text) - SAMPLE))
    lowered = _LETTERS.findall(text.lower())
    if sum(map(_ENGLISH.__contains__, lowered)) >= ENGLISH_WORDS * len(lowered):
        return ""
    common = list(filter(_is_common, (text.lower() if text.isupper() else text).split()))
    plain = [word for word in common if word.isascii()]
    language = _identified(common)
    # English beside a quotation in another script is still English.
    is_mixed = language and len(plain) < len(common) and 3 * len("".join(plain)) > len("".join(common))
    return "" if is_mixed and _identifier().classify(" ".join(plain))[0] == "en" else language


def _identified(words: list[str]) -> str:
    text = " ".join(words)
    if len("".join(set(_LETTERS.findall(text))).encode()) < FEWEST_LETTERS:  # in bytes, since a Han letter says more
        return ""
    ranked = _identifier().rank(text)
    return "" if sum(p for code, p in ranked if code in _NOT_FOREIGN) > DOUBT else ranked[0][0]


def _is_common(word: str) -> bool:
    """Whether it may be an ordinary word. English text holds names and addresses from every language."""
    if word[0] in "@#" or (word.isascii() and (_ADDRESS.search(word) or _DRAWN_OUT.search(word))):
        return False
    letters = _LETTERS.search(word)
    return letters is not None and not letters[0][0].isupper()


@cache
def _identifier() -> Any:
    """It takes most of a second to open, and ordinary English never needs it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([*_NAMES, *_NOT_FOREIGN])
    return identifier
