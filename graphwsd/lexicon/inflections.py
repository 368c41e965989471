"""Base forms of inflected words, for where a parser's lemma is missing or is no entry."""

from collections.abc import Mapping, Sequence

from graphwsd.analysis.typography import plain_word

_ENGLISH_ENDINGS = {
    "n": ["s>", "ses>s", "xes>x", "zes>z", "ches>ch", "shes>sh", "men>man", "ies>y", "oes>o"],
    "v": ["s>", "ies>y", "es>", "ed>e", "ed>", "ied>y", "ing>e", "ing>"],
    "a": ["er>", "est>", "er>e", "est>e"],
}
_RULES = {"en": {pos: [rule.split(">") for rule in rules] for pos, rules in _ENGLISH_ENDINGS.items()}}


def entry_form(written: str) -> str:
    """A headword as the graph spells it: in lower case, with underscores between its words."""
    return "_".join(map(plain_word, written.split())).lower()


class Morphology:
    def __init__(self, language: str, irregular: Mapping[str, str]) -> None:
        """`irregular` maps "geese n" to "goose", with spaces between several bases."""
        self._rules = _RULES.get(language, {})
        self._irregular = irregular

    def bases(self, word: str, pos: str) -> list[str]:
        """What a lower-case word may be an inflection of, itself last. Most guesses are no real words."""
        found = self._irregular.get(f"{word} {pos}", "").split()
        found += [word[: -len(end)] + base for end, base in self._rules.get(pos, ()) if word.endswith(end)]
        return [*found, word]

    def locate(self, lemma: str, pos: str, words: Sequence[str], lemmas: Sequence[str]) -> list[tuple[int, ...]]:
        """The tokens of each occurrence of an entry. A verb's particle may stand a few words on."""
        parts = lemma.replace("-", "_").split("_")
        lowered = [word.lower() for word in words]
        found = []
        for first, word in enumerate(lowered):
            tokens: list[int] = []
            rest, at = parts, first
            while rest and at < min(len(words), first + len(parts) * 2 + 2):
                word = lowered[at]
                spelled = [form.replace("-", "_").split("_") for form in (lemmas[at], *self.bases(word, pos))]
                match = next((pieces for pieces in spelled if pieces == rest[: len(pieces)]), None)
                if match:
                    tokens.append(at)
                    rest = rest[len(match) :]
                elif not tokens or (word != "-" and pos != "v"):
                    break
                elif word == "-":
                    tokens.append(at)
                at += 1
            if not rest:
                found.append(tuple(tokens))
        return found
