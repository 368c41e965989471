"""Multiwords of languages other than English, whose entries fuse what a sentence keeps apart."""

from collections.abc import Sequence

from graphwsd.analysis.multiwords import FUSED, Multiwords
from graphwsd.analysis.readings import Reading
from graphwsd.analysis.reflexives import reflexive_forms, reflexive_verbs
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.word_lists import likely_lemma


class FusedMultiwords(Multiwords):
    """It also finds accorgersi in "si è accorto", darse cuenta in "se dio cuenta", and anfangen in "fängt an"."""

    def forms(self, syntax: Syntax) -> list[tuple[str, ...]]:
        sentence, language, found = syntax.sentence, self._lexicon.language, super().forms(syntax)
        for verb in reflexive_verbs(syntax, language):
            found[verb] += reflexive_forms(sentence.lemmas[verb], language)
        first = 0
        for at in range(1, len(found)):
            if _is_fused(sentence, at):
                found[first] += (sentence.text[sentence.spans[first][0] : sentence.spans[at][1]].lower(),)
                found[at] = (FUSED,)
            else:
                first = at
        return found

    def at(self, syntax: Syntax, at: int, forms: Sequence[Sequence[str]]) -> list[Reading]:
        sentence, language, found = syntax.sentence, self._lexicon.language, super().at(syntax, at, forms)
        lemma, spelled = sentence.lemmas[at], list[tuple[tuple[int, ...], str]]()
        reflexive = [form for form in forms[at][2:] if form in reflexive_forms(lemma, language)]
        for particle in syntax.children[at] if sentence.upos[at] == "VERB" else ():
            if sentence.relations[particle] == "compound:prt":
                tokens, prefix = (at, particle) if particle > at else (at,), forms[particle][0]
                verbs = [prefix + lemma, lemma, prefix + likely_lemma(sentence.words[at], language)]
                verbs = [verb for verb in verbs if verb.startswith(prefix)]
                own = [form for verb in verbs for form in reflexive_forms(verb, language)] if reflexive else []
                spelled += [(tokens, form) for form in (*own, *verbs)]
        with_pronoun = at + 1 < len(forms) and forms[at + 1][0] == FUSED
        spelled += [((at, at + 1) if with_pronoun else (at,), form) for form in reflexive]
        for run, form in spelled:
            if entries := self._lexicon.entries([form], "v"):
                return [*found, Reading(run, entries[0][0], "v", entries[0][1])]
        return found


def _is_fused(sentence: Sentence, at: int) -> bool:
    """Whether a token is an article or a pronoun that is written onto the word before it."""
    touches = sentence.spans[at][0] <= sentence.spans[at - 1][1] and sentence.words[at - 1][-1].isalpha()
    return touches and sentence.upos[at] in ("PRON", "DET") and sentence.words[at][0] < "\u0e00"
