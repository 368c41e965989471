"""A tagged text, and its forms for a DataFrame, a terminal and a notebook."""

import html
from dataclasses import dataclass, field
from typing import Any

from graphwsd.formats import html_page, terminal
from graphwsd.records import TaggedSentence, Word

SHOWN = 30  # sentences, where a prompt or a notebook shows a document unasked
_COLUMNS = (
    "text",
    "lemma",
    "pos",
    "sense",
    "synset",
    "offset",
    "category",
    "definition",
    "confidence",
    "reason",
    "ili",
)


@dataclass(repr=False)
class Document:
    id: Any
    text: str
    sentences: list[TaggedSentence]
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def words(self) -> list[Word]:
        """The content words in order, with or without a sense."""
        return [word for sentence in self.sentences for word in sentence.words]

    def rows(self) -> list[dict[str, Any]]:
        """One flat row a word, for `pandas.DataFrame` or `csv.DictWriter`."""
        rows = []
        for number, sentence in enumerate(self.sentences):
            for word in sentence.words:
                row = {"id": self.id, "sentence": number, "start": word.spans[0][0], "end": word.spans[-1][1]}
                row |= {name: getattr(word, name) for name in _COLUMNS}
                rows.append(row | {f"meta_{k}" if k in row else k: value for k, value in self.metadata.items()})
        return rows

    def __str__(self) -> str:
        return self._table(self.sentences)

    def __repr__(self) -> str:
        return f"{self._table(self.sentences[:SHOWN])}\n{self._rest()}".strip() or f"Document(id={self.id!r}, no text)"

    def _repr_html_(self) -> str:
        """The page of `tag --format html`, framed so that its styles stay out of the notebook's."""
        shown = self.sentences[:SHOWN]
        source = f"{html_page.HEAD}{html_page.render(shown, self.id is not None)}<p>{self._rest()}</p>{html_page.TAIL}"
        height = min(40, 20 + 3 * sum(1 + len(sentence.text) // 70 for sentence in shown))
        style = f"width: 100%; height: {height}rem; border: 0"
        return f'<iframe sandbox title="Word senses" style="{style}" srcdoc="{html.escape(source)}"></iframe>'

    def _table(self, sentences: list[TaggedSentence]) -> str:
        return terminal.render(sentences, self.id is not None).rstrip("\n")

    def _rest(self) -> str:
        return f"... {SHOWN} of {len(self.sentences):,} sentences" if len(self.sentences) > SHOWN else ""
