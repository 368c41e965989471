"""The dependency labels of languages other than English, as Universal Dependencies."""

from functools import cache

from graphwsd.analysis import tiger
from graphwsd.analysis.sentence import Sentence
from graphwsd.downloads.omw import usual_code
from graphwsd.progress import log

UNIVERSAL = set(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed
    flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative
    xcomp""".split()  # noqa: SIM905
)
_RENAMED = {  # the first version of Universal Dependencies, and the Stanford labels that Chinese has besides
    "ROOT": "root",
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "neg": "advmod",
    "name": "flat",
    "foreign": "flat",
    "mwe": "fixed",
    "remnant": "orphan",
    "etc": "dep",
    "compound:nn": "compound",
    "nmod:assmod": "nmod:poss",
    "nmod:prep": "obl",
    "nsubj:xsubj": "nsubj",
}


def as_universal(sentence: Sentence, language: str) -> None:
    """Convert a sentence's tree in place, or drop it if it has labels that cannot be converted."""
    relations = sentence.relations
    if usual_code(language) == "de" and not tiger.LABELS.isdisjoint(relations):
        tiger.to_universal(sentence)
    relations[:] = [_RENAMED.get(label, label) for label in relations]
    if unknown := {label for label in relations if label.partition(":")[0] not in UNIVERSAL}:
        if "" not in unknown:  # which stands where nothing parsed the text
            _warn(language)
        sentence.heads, sentence.relations = [-1] * len(relations), ["dep"] * len(relations)


@cache
def _warn(language: str) -> None:
    log.warning(
        "The parser for %r gives labels that are not Universal Dependencies, so its trees are not used. "
        "Words still get senses. For the cues that need syntax, parse the text yourself and bring CoNLL-U.",
        language,
    )
