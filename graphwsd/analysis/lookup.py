"""Finds the content words among tokens that have no part of speech, from the lexicon and lists of words alone."""

from collections.abc import Container
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from graphwsd.analysis.lookup_odds import Word, likely_readings, looks_like_name
from graphwsd.analysis.multiwords import LONGEST, Multiwords
from graphwsd.analysis.readings import CLOSE, NAME, UNKNOWN, Reading, Target, in_words
from graphwsd.analysis.scripts import is_character, letters_worth
from graphwsd.analysis.sentence import UNTAGGED, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.word_lists import SHORT, is_stop_word, likely_lemma, stop_words

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon

JOINED = 0.8  # the probability that words which spell a multiword are that multiword
LISTED = 0.35  # the probability of a word's readings together from which it gets one
LISTED_IF_STOP = 0.5


class Lookup:
    def __init__(self, lexicon: "Lexicon", multiwords: Multiwords) -> None:
        self._lexicon, self._language, self._multiwords = lexicon, lexicon.language, multiwords
        self._readings = lru_cache(maxsize=50_000)(partial(likely_readings, lexicon))

    def targets(self, syntax: Syntax, used: Container[int]) -> list[Target]:
        """Those among the tokens that are not `used`. At each place the longest entry wins."""
        sentence, found, end = syntax.sentence, [], 0
        forms = self._multiwords.forms(syntax)
        for at, tag in enumerate(sentence.upos):
            if at < end or at in used or tag != UNTAGGED:
                continue
            tokens = self._unspaced_word(sentence, at, used)
            runs = [one for one in self._multiwords.at(syntax, at, forms) if self._is_word(sentence, one, used)]
            if runs and len((run := max(runs, key=lambda one: len(one.tokens))).tokens) >= len(tokens):
                tokens, head = run.tokens, syntax.head_of(run.tokens, run.pos)
                found.append(Target(syntax, tokens, head, run.form, run.pos, run.entry, probability=JOINED))
            elif target := self.target(syntax, tokens):
                found.append(target)
            end = tokens[-1] + 1
        return found

    def target(self, syntax: Syntax, tokens: tuple[int, ...], is_marked: bool = False) -> Target | None:
        """The likeliest reading of one word. None is for a function word, which one that `is_marked` is not."""
        word = self._word(syntax.sentence, tokens)
        readings, is_stop = self._readings(word), not is_marked and is_stop_word(word.form, self._language)
        listed = sum(probability for probability, _ in readings)
        if listed <= (0 if is_marked else LISTED_IF_STOP if is_stop else LISTED):
            reason = NAME if looks_like_name(word, self._language) else UNKNOWN
            return None if is_stop else Target(syntax, tokens, tokens[0], word.lemma, "n", reason=reason)
        (probability, best), *others = ((p / listed if is_marked else p, entry) for p, entry in readings)
        target = Target(syntax, tokens, tokens[0], *best, probability=probability)
        if others and others[0][0] >= CLOSE:
            target.rival = f"{in_words(*others[0][1][:2])} ({others[0][0]:.2f})"
        return target

    def _word(self, sentence: Sentence, tokens: tuple[int, ...]) -> Word:
        at, joint = tokens[0], "" if is_character(sentence.words[tokens[0]]) else "_"
        written, lemma = (joint.join(column[token] for token in tokens) for column in (sentence.words, sentence.lemmas))
        form, before = written.lower(), sentence.words[at - 1].lower() if at else ""
        is_given = sentence.given_parse and lemma != form
        if sentence.given_parse and not is_given:  # a file's empty column is read as the word itself
            lemma = likely_lemma(written, self._language)
        has_capital = written[0].isupper() and (before[-1:].isalnum() or before == ",")
        return Word(form.replace(" ", "_"), lemma.replace(" ", "_"), is_given, has_capital, self._is_short(before))

    def _is_short(self, word: str) -> bool:
        """Whether it is one of the stop words that are surest to be function words."""
        return letters_worth(word) <= SHORT and word[:1].isalpha() and is_stop_word(word.lower(), self._language)

    def _is_word(self, sentence: Sentence, reading: Reading, used: Container[int]) -> bool:
        """A noun seldom starts with a function word of its own, and a verb seldom ends with one."""
        if any(token in used for token in reading.tokens):
            return False
        stops = [self._is_short(sentence.words[token]) for token in reading.tokens]
        return not {"n": stops[0], "v": stops[-1], "a": all(stops)}.get(reading.pos)

    def _unspaced_word(self, sentence: Sentence, at: int, used: Container[int]) -> tuple[int, ...]:
        """The longest run of single characters from here that the lexicon or the stop list has, else one token."""
        words, spans, form, end = sentence.words, sentence.spans, sentence.words[at], at + 1
        for token in range(end, min(len(words), at + 2 * LONGEST)) if is_character(form) else ():
            is_apart = sentence.text[spans[token - 1][1] : spans[token][0]] == " "  # a line may break anywhere
            if token in used or is_apart or not is_character(words[token]):
                break
            form += words[token]
            if form in stop_words(self._language) or any(self._lexicon.entries([form], pos) for pos in "nvarx"):
                end = token + 1
        return tuple(range(at, end))
