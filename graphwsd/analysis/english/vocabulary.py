"""What is an English word, as far as the parser's own tables can tell without a lexicon."""

from functools import cached_property, lru_cache
from typing import Any

import orjson

DETERMINERS = frozenset("a an the my your his her its our their no any each every some such".split())  # noqa: SIM905
FUNCTION_WORDS = DETERMINERS | frozenset(
    """i you he she it we they me him us them this that these those there here who whom whose which what when where why
    how and or but nor so yet if as than then because although though while unless until since whether not of in on at
    to for from by with without into onto upon about after before between through during against among under over am is
    are was were be been being has have had do does did will would shall should can could may might must very too also
    however something anything nothing everything someone anyone everyone somebody anybody everybody myself yourself
    himself herself itself ourselves themselves""".split()  # noqa: SIM905
)
_PARTS = ("noun", "verb", "adj", "adv")


class Vocabulary:
    def __init__(self, nlp: Any) -> None:
        lookups = nlp.get_pipe("lemmatizer").lookups
        self._lemmas, self._irregular, self._endings = (
            {part: lookups.get_table(name).get(part, ()) for part in _PARTS}
            for name in ("lemma_index", "lemma_exc", "lemma_rules")
        )
        self._strings = nlp.path / "vocab" / "strings.json"
        self.parts_of_speech = lru_cache(maxsize=20_000)(self._parts_of_speech)

    @cached_property
    def seen(self) -> frozenset[str]:
        """The words that the parser was trained on, both as written and in lower case.

        They are read from its file, because the loaded pipeline adds each word that it meets to its own list.
        """
        return frozenset(orjson.loads(self._strings.read_bytes()))

    def is_word(self, word: str) -> bool:
        return word.lower() in FUNCTION_WORDS or bool(self.parts_of_speech(word.lower()))

    def is_lemma(self, word: str, part: str) -> bool:
        return word in self._lemmas[part]

    def _parts_of_speech(self, word: str) -> frozenset[str]:
        """Of a lower-case word in any inflection: some of "noun", "verb", "adj" and "adv"."""
        found = set()
        for part in _PARTS:
            bases = [word[: -len(end)] + base for end, base in self._endings[part] if word.endswith(end)]
            if word.endswith("es") and not word.endswith(("ses", "xes", "zes", "hes", "oes")):
                bases = [base for base in bases if base != word[:-2]]
            if word in self._irregular[part] or any(self.is_lemma(base, part) for base in (word, *bases)):
                found.add(part)
        return frozenset(found)
