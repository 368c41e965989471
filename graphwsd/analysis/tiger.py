"""From the TIGER treebank's trees, which spaCy's German pipelines give, to Universal Dependencies.

TIGER hangs content words from prepositions, auxiliaries and conjunctions. Universal Dependencies do the reverse.
"""

from graphwsd.analysis.sentence import Sentence

_PLAIN = {
    label: relation
    for relation, labels in {
        "nsubj": "sb sp",
        "obj": "oa oa2 og cvc",
        "iobj": "da",
        "expl": "ep ph",
        "obl": "op ams",
        "obl:agent": "sbp",
        "nmod": "mnr pg",
        "nmod:poss": "ag",
        "acl:relcl": "rc",
        "appos": "app re",
        "conj": "cj",
        "cc": "cd ju",
        "mark": "cp pm",
        "case": "cm",
        "advmod": "ng avc",
        "compound:prt": "svp",
        "flat": "pnc nmc uc adc",
        "fixed": "ac",
        "xcomp": "pd",
        "ccomp": "rs",
        "parataxis": "par",
        "discourse": "dm",
        "vocative": "vo",
    }.items()
    for label in labels.split()
}
_IN_NOUN_PHRASE = {"DET": "det", "PRON": "det", "ADJ": "amod", "VERB": "amod", "ADV": "amod", "NUM": "nummod"}
_NOMINAL = ("NOUN", "PROPN", "PRON")
_VERBAL = ("VERB", "AUX")
LABELS = {*_PLAIN, "nk", "mo", "oc"}  # those that Universal Dependencies lack


def to_universal(sentence: Sentence) -> None:
    """Convert one sentence in place."""
    words, lemmas, upos = sentence.words, sentence.lemmas, sentence.upos
    heads, relations = sentence.heads, sentence.relations
    children: list[list[int]] = [[] for _ in heads]
    for token, head in enumerate(heads):
        if head >= 0:
            children[head].append(token)

    def below(token: int, label: str) -> list[int]:
        return sorted(child for child in children[token] if relations[child] == label)

    def promote(child: int, token: int, label: str) -> None:
        """The child takes its head's place and dependents, and the head hangs from it."""
        if (above := heads[token]) >= 0:
            children[above][children[above].index(token)] = child
        heads[child], relations[child], relations[token] = above, relations[token], label
        moved, children[token] = [token, *(other for other in children[token] if other != child)], []
        children[child] += moved
        for other in moved:
            heads[other] = child

    for token in _bottom_up(heads, children):
        if upos[token] == "ADP" and (kernel := below(token, "nk")):
            promote(next((one for one in kernel if upos[one] == "NOUN"), kernel[-1]), token, "case")
        elif relations[token] == "cd" and (conjuncts := below(token, "cj")):
            relations[token] = "cj"
            promote(conjuncts[0], token, "cd")
        elif upos[token] == "AUX" and (verbs := [one for one in below(token, "oc") if not below(one, "sb")]):
            # With an infinitive, which is spelled as its lemma, "werden" makes a future.
            is_passive = lemmas[token] == "werden" and words[verbs[0]].lower() != lemmas[verbs[0]]
            promote(verbs[0], token, "aux:pass" if is_passive else "aux")
        elif upos[token] == "AUX" and (predicates := below(token, "pd")):
            upos[predicates[0]] = upos[predicates[0]].replace("ADV", "ADJ")
            promote(predicates[0], token, "cop")
        elif upos[token] == "AUX" and below(token, "oa"):
            upos[token] = "VERB"
    found = []
    for token, (label, tag) in enumerate(zip(relations, upos, strict=True)):
        if label == "sb" and below(heads[token], "aux:pass"):
            found.append("nsubj:pass")
        elif label == "nk":
            found.append(_IN_NOUN_PHRASE.get(tag, "appos"))
        elif label in ("mo", "cc"):  # TIGER's cc is what something is compared with
            found.append("obl" if tag in _NOMINAL or below(token, "case") else "advcl" if tag in _VERBAL else "advmod")
        elif label == "oc":
            found.append("ccomp" if below(token, "sb") else "xcomp")
        else:
            found.append(_PLAIN.get(label, label))
    relations[:] = found
    for token in reversed(_bottom_up(heads, children)):  # each conjunct hangs from the first, and not from the last
        if relations[token] == "conj" and heads[token] >= 0 and relations[heads[token]] == "conj":
            heads[token] = heads[heads[token]]


def _bottom_up(heads: list[int], children: list[list[int]]) -> list[int]:
    found = [token for token, head in enumerate(heads) if head < 0]
    for token in found:
        found += children[token]
    return found[::-1]
