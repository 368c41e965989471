"""The code under which spaCy and simplemma know a language."""

# Wordnets often name the standard variety, where tools name the language.
_USUAL = {"als": "sq", "arb": "ar", "cmn": "zh", "no": "nb", "nob": "nb", "pes": "fa", "swh": "sw", "zsm": "ms"}


def usual_code(language: str) -> str:
    return _USUAL.get(language, language)
