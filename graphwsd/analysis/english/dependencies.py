"""spaCy's English dependencies (the ClearNLP scheme) as Universal Dependencies."""

RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
SPACY_ONLY = frozenset(RENAMED)
_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"}
_VERBAL = {"VERB", "AUX"}


def to_universal(lemmas: list[str], upos: list[str], heads: list[int], relations: list[str]) -> None:
    """Rewrite one sentence's tree in place, so that content words are the heads."""
    tree = _Tree(lemmas, upos, heads, relations)
    if "conj" in relations:
        tree.coordinate()
    prepositions = {word for word, relation in enumerate(relations) if relation == "prep"}
    prepositions |= {head for head, name in zip(heads, relations, strict=True) if name in ("pobj", "pcomp")}
    for word in sorted(prepositions - {-1}, reverse=True):  # "of" before "out" in "out of the house"
        tree.lower_preposition(word)
    for word, lemma in enumerate(lemmas):
        if lemma == "be" and tree.children[word]:
            tree.lower_copula(word)
    for word, relation in enumerate(relations):
        head = heads[word]
        if head < 0:
            relations[word] = "root"
        elif relation == "aux" and lemmas[word] in ("to", "na", "ta"):
            relations[word] = "mark"
        elif relation == "npadvmod" and upos[head] in _NOMINAL:
            relations[word] = "nmod:unmarked"
        elif relation == "nmod" and word < head and not tree.child(word, "case"):
            relations[word] = "compound"
        else:
            relations[word] = RENAMED.get(relation, relation)


class _Tree:
    def __init__(self, lemmas: list[str], upos: list[str], heads: list[int], relations: list[str]) -> None:
        self.lemmas, self.upos, self.heads, self.relations = lemmas, upos, heads, relations
        self.children: list[list[int]] = [[] for _ in range(len(heads) + 1)]  # the last holds the roots
        for word, head in enumerate(heads):
            self.children[head].append(word)

    def child(self, head: int, *relations: str) -> list[int]:
        return [word for word in self.children[head] if self.relations[word] in relations]

    def attach(self, word: int, head: int) -> None:
        self.children[self.heads[word]].remove(word)
        self.children[head].append(word)
        self.heads[word] = head

    def promote(self, word: int, relation: str, old_head_becomes: str) -> None:
        """A word takes the place and the dependents of its head, which becomes its dependent."""
        old = self.heads[word]
        self.attach(word, self.heads[old])
        for other in [other for other in self.children[old] if self.relations[other] != "fixed"]:
            self.attach(other, word)
        self.attach(old, word)
        self.relations[word], self.relations[old] = relation, old_head_becomes

    def coordinate(self) -> None:
        """Conjuncts hang from the first one, and a conjunction from the conjunct after it."""
        for word, relation in enumerate(self.relations):
            if relation == "cc" and (later := [c for c in self.child(self.heads[word], "conj") if c > word]):
                self.attach(word, min(later))
        for word, relation in enumerate(self.relations):
            head = self.heads[word]
            if relation == "conj" and head >= 0 and self.relations[head] == "conj" and self.heads[head] >= 0:
                self.attach(word, self.heads[head])

    def lower_preposition(self, word: int) -> None:
        relation, head = self.relations[word], self.heads[word]
        objects = self.child(word, "pobj", "pcomp")
        if not objects and relation == "prep":  # "out of the house", "according to her"
            objects = [c for c in self.child(word, "obl", "advcl") if self.child(c, "case", "mark")]
        if not objects:
            return
        main = (self.child(word, "pobj") or objects)[0]
        for other in objects:
            if other != main and self.upos[other] == "ADP":  # "because of"
                self.relations[other] = "fixed"
        is_clause = self.upos[main] in _VERBAL and self.relations[main] in ("pcomp", "advcl")
        if relation == "prep" and head >= 0 and self.upos[head] in _NOMINAL:
            relation = "acl" if is_clause else "nmod"
        elif relation in ("prep", "dative", "advmod"):
            relation = "advcl" if is_clause else "obl"
        self.promote(main, relation, "mark" if is_clause else "case")

    def lower_copula(self, word: int) -> None:
        predicates = self.child(word, "acomp") or self.child(word, "attr")
        if any(self.lemmas[c] == "there" for c in self.child(word, "expl")):
            self.upos[word] = "VERB"
            for subject in self.child(word, "attr"):
                self.relations[subject] = "nsubj"
            return
        if not predicates and not self.child(word, "ccomp", "xcomp"):  # "it is in the box"
            predicates = sorted(c for c in self.child(word, "obl") if c > word)[:1]
        if predicates:
            if len(predicates) > 1 and not self.child(word, "nsubj", "csubj"):  # "what is a bank?"
                self.relations[predicates[1]] = "nsubj"
            self.upos[word] = "AUX"
            self.promote(predicates[0], self.relations[word], "cop")
