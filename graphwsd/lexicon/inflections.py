"""The one look-up of inflected forms: from a word as written to the forms under which a lexicon may list it."""

from collections.abc import Mapping, Sequence

from graphwsd.analysis.english import words as english
from graphwsd.analysis.english.endings import decade, further_bases, with_final_g
from graphwsd.analysis.reflexives import plain_verb, reflexive_forms
from graphwsd.analysis.typography import unhyphenated
from graphwsd.analysis.word_lists import likely_lemma

_ENDINGS = {"en": {pos: [rule.split(">") for rule in rules] for pos, rules in english.ENDINGS.items()}}


def spellings(form: str) -> tuple[str, ...]:
    """A form as it is, with its hyphens as underscores, and the other way round."""
    return form, unhyphenated(form), form.replace("_", "-")


class Inflections:
    def __init__(self, language: str, irregular: Mapping[str, str]) -> None:
        """`irregular` maps "geese n" to "goose", with spaces between several bases."""
        self._endings, self._irregular = _ENDINGS.get(language, {}), irregular
        self._language, self._is_english = language, language == "en"

    def bases(self, word: str, pos: str, strict: bool = False) -> list[str]:
        """What a lower-case word may be an inflection of, itself last. Most guesses are no real words.

        `strict` is for where no sentence can rule a guess out. It keeps "bed" from "be", and "boss" from "bos".
        """
        if self._is_english and (full := with_final_g(word)) != word:
            return [*self.bases(full, pos, strict), word]
        if self._is_english and pos == "n" and (years := decade(word)):
            return list(dict.fromkeys((years, word)))
        found = self._irregular.get(f"{word} {pos}", "").split()
        if not (strict and (found or word.endswith("ss"))):
            found += [word[: -len(end)] + base for end, base in self._endings.get(pos, ()) if word.endswith(end)]
            if self._is_english:
                found += [base for base in further_bases(word, pos, self._irregular) if base not in (*found, word)]
        return [*found, word]

    def guesses(self, word: str, pos: str, lemma: str = "") -> list[str]:
        """What to try outside English when no base is listed: simplemma's lemma, and a verb with its pronoun."""
        if self._is_english:
            return []
        language, likely = self._language, likely_lemma(word, self._language)
        if pos != "v":
            return [likely]
        verbs = [verb for verb in (lemma, plain_verb(likely, language)) if verb]
        return [*verbs, likely, *(form for verb in verbs for form in reflexive_forms(verb, language))]

    def phrase_bases(self, form: str, pos: str) -> list[str]:
        """The strict bases of a word or a phrase, whose first or last word may be the inflected one."""
        first, last = form.split("_")[0], form.split("_")[-1]
        return [
            *self.bases(form, pos, strict=True),
            *(base + form.removeprefix(first) for base in self.bases(first, pos, strict=True)),
            *(form.removesuffix(last) + base for base in self.bases(last, pos, strict=True)),
            *(base + form.removeprefix(first) for base in self.guesses(first, pos)),
        ]

    def locate(self, lemma: str, pos: str, words: Sequence[str], lemmas: Sequence[str]) -> list[tuple[int, ...]]:
        """The tokens of each occurrence of an entry. A verb's particle may stand a few words on."""
        parts = unhyphenated(lemma).split("_")
        lowered = [word.lower() for word in words]
        found = []
        for first, word in enumerate(lowered):
            tokens: list[int] = []
            rest, at = parts, first
            while rest and at < min(len(words), first + len(parts) * 2 + 2):
                word = lowered[at]
                forms = lemmas[at], *self.bases(word, pos), *self.guesses(word, pos, lemmas[at])
                spelled = [unhyphenated(form).split("_") for form in forms]
                match = next((own for own in spelled if own == rest[: len(own)]), None)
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
        return found or ([] if self._is_english else _cut_apart(lemma.replace("_", ""), lowered))


def _cut_apart(word: str, tokens: Sequence[str]) -> list[tuple[int, ...]]:
    """The runs of tokens that spell one written word: a verb with its pronouns, or the characters of Chinese."""
    found = []
    for first in range(len(tokens)):
        rest, at = word, first
        while rest and at < len(tokens) and rest.startswith(tokens[at]):
            rest, at = rest.removeprefix(tokens[at]), at + 1
        if not rest:
            found.append(tuple(range(first, at)))
    return found
