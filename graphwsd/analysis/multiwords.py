"""Finds the runs of tokens that spell a multiword of the lexicon."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from graphwsd.analysis.readings import Reading
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.typography import unhyphenated
from graphwsd.arrays import Strings

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon

LONGEST = 12  # tokens of a multiword
FUSED = ""  # in place of the forms of a token that the one before it stands for


class Multiwords:
    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self.openings = set(Strings(lexicon.arrays, "openings").all())
        self._multiwords = set(Strings(lexicon.arrays, "multiwords").all())
        self.spelled = lru_cache(maxsize=20_000)(self._find_spelled)

    def _find_spelled(self, form: str) -> list[tuple[str, str, int]]:
        """The form, part of speech and number of each entry that a multiword is."""
        return [(spelled, pos, entry) for pos in "vnarx" for spelled, entry in self._lexicon.entries([form], pos)[:1]]

    def forms(self, syntax: Syntax) -> list[tuple[str, ...]]:
        """Each token in lower case, and then what it may stand for."""
        return list(zip(map(str.lower, syntax.sentence.words), syntax.sentence.lemmas, strict=True))

    def at(self, syntax: Syntax, at: int, forms: Sequence[Sequence[str]]) -> list[Reading]:
        """Those that start at a token."""
        if self.openings.isdisjoint(forms[at]):
            return []
        sentence, found = syntax.sentence, []
        open_forms, end = list(dict.fromkeys(forms[at])), at
        while open_forms and (end := end + 1) < len(forms) and end - at < LONGEST:
            if (word := forms[end][0]) in ("-", FUSED):
                continue
            joint = "-" if forms[end - 1][0] == "-" else "" if word in ("'s", "'") else "_"
            openings, open_forms = open_forms, []
            for opening in openings:
                for ending in dict.fromkeys(forms[end]):
                    key = unhyphenated(form := f"{opening}{joint}{ending}")
                    if key in self._multiwords:
                        found.append((tuple(range(at, end + 1)), form))
                    if key in self.openings:
                        open_forms.append(form)
        for particle in syntax.children[at] if sentence.upos[at] == "VERB" else ():
            label = sentence.relations[particle]
            after_object = label == "advmod" and sentence.relations[particle - 1] == "obj"  # "threw it away"
            split = particle > at + 1 and (label == "compound:prt" or after_object)
            if split and unhyphenated(form := f"{sentence.lemmas[at]}_{forms[particle][0]}") in self._multiwords:
                found.append(((at, particle), form))
        return [Reading(run, *one) for run, form in found for one in self.spelled(form)]


def is_kind_of_head(lexicon: "Lexicon", entry: int) -> bool:
    """Whether a multiword's first sense is a sense of its head word, or below one. A verb's head comes first."""
    form, pos = lexicon.lemmas[entry].rsplit(" ", 1)
    head = lexicon.lemma_ids.get(f"{form.split('_')[0 if pos == 'v' else -1]} {pos}", entry)
    above = lexicon.above(lexicon.synset[lexicon.first_sense[entry]])
    return head != entry and not set(above).isdisjoint(lexicon.synset[lexicon.senses_of(head)].tolist())
