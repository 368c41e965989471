"""CSV with one row a word, which `load examples` takes back once `correct_sense` is filled in."""

import re
from collections.abc import Iterator

from graphwsd.records import TaggedSentence
from graphwsd.text.cells import as_csv, spell_place

COLUMNS = ("doc", "sentence", "word", "place", "lemma", "pos", "sense", "correct_sense", "definition")
HEAD = as_csv([(*COLUMNS, "confidence", "synset", "category", "alternatives", "evidence", "reason", "id")])

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")


def render(tagged: list[TaggedSentence], first: bool) -> str:
    return as_csv(row for one in tagged for row in _rows(one))


def _rows(tagged: TaggedSentence) -> Iterator[tuple[object, ...]]:
    # Spreadsheets rewrite line breaks, and loading trims cells: neither may move a word's place.
    spaced = _CONTROL.sub(" ", tagged.sentence.text)
    text = spaced.lstrip()
    origin = tagged.sentence.start + len(spaced) - len(text)
    for word in tagged.words:
        yield (
            _CONTROL.sub(" ", tagged.doc),
            text,
            _CONTROL.sub(" ", word.text),
            spell_place((start - origin, end - origin) for start, end in word.spans),
            word.lemma,
            word.pos,
            word.sense,
            "",
            word.definition,
            None if word.confidence is None else round(float(word.confidence), 3),
            word.synset,
            word.category,
            "; ".join(f"{a.sense} ({a.confidence:.3f}) {a.definition}" for a in word.alternatives or ()),
            "; ".join(word.reasons()),
            word.reason,
            word.id,
        )
