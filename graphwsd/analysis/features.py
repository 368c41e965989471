"""What is read off a sentence, in the same way for an example and for a word that is being tagged."""

from functools import lru_cache
from zlib import crc32

from graphwsd.analysis.sentence import CONTENT_POS, Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.typography import unhyphenated

# The kinds of local feature. A hash keeps its kind in its top three bits.
KINDS = ("form", "neighbour", "neighbours", "neighbour_pos", "role", "dependent", "dependent_pos")
STEMS = 1 << 20


def local_features(syntax: Syntax, tokens: tuple[int, ...], pos: str) -> dict[int, str]:
    """Each feature's hash and its wording, in which _ is the word."""
    sentence, first, last = syntax.sentence, tokens[0], tokens[-1]
    lemmas, upos, relations, size = sentence.lemmas, sentence.upos, sentence.relations, len(sentence.words)
    head = syntax.head_of(tokens, pos)
    left, left_tag = (lemmas[first - 1], upos[first - 1]) if first else ("^", "^")
    right, right_tag = (lemmas[last + 1], upos[last + 1]) if last + 1 < size else ("$", "$")
    governor, relation = sentence.heads[head], relations[head]
    found = [
        (0, f'the form "{sentence.words[head].lower()}"'),
        (1, f'"{left} _"'),
        (1, f'"_ {right}"'),
        (2, f'"{left} _ {right}"'),
        (2, f'"{lemmas[first - 2] if first > 1 else "^"} {left} _"'),
        (2, f'"_ {right} {lemmas[last + 2] if last + 2 < size else "$"}"'),
        (3, f"{left_tag} _"),
        (3, f"_ {right_tag}"),
        (4, f"the role {relation} {syntax.preposition(head)}".rstrip()),
    ]
    if pos == "v":
        found.append((4, f"the frame {syntax.frame(head, tokens)}"))
    if governor >= 0:
        found.append((5, f'_ as {relation} of "{lemmas[governor]}"'))
    for child in syntax.children[head]:
        if relations[child] != "punct" and child not in tokens:
            found.append((5, f'"{lemmas[child]}" as its {relations[child]}'))
            found.append((6, f"{upos[child]} as its {relations[child]} {syntax.preposition(child)}".rstrip()))
    return {kind << 29 | crc32(wording.encode()) >> 3: wording for kind, wording in found}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> int:
    """A hash of the first six letters, less a final s. It joins "banks" to "bank", but not "walked" to "walk"."""
    return crc32(word.lower().removesuffix("s")[:6].encode()) % STEMS


def stems(sentence: Sentence) -> list[int]:
    return sorted({stem(w) for w, tag in zip(sentence.words, sentence.upos, strict=True) if tag in CONTENT_POS})


def passed_over(syntax: Syntax, mark: Mark) -> list[int]:
    """Hashes of the forms that a tagger could have taken for this example's entry, and people did not."""
    if len(mark.tokens) > 1:
        return []
    at, words = mark.tokens[0], [word.lower() for word in syntax.sentence.words]
    forms = {words[at]}
    for own in {words[at], mark.lemma}:
        around = [*words[max(0, at - 2) : at], own, *words[at + 1 : at + 3]]
        middle = min(at, 2)
        for size in (2, 3):
            starts = range(max(0, middle - size + 1), min(middle, len(around) - size) + 1)
            forms.update("_".join(around[start : start + size]) for start in starts)
    return [crc32(form.encode()) for form in sorted(set(map(unhyphenated, forms)) - {unhyphenated(mark.lemma)})]
