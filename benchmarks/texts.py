"""Text that nothing was tuned on: NLTK's Reuters and Gutenberg. A word is whatever stands between spaces."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import TypeVar

from graphwsd.downloads.corpora import corpus_path

T = TypeVar("T")


def size(text: str) -> int:
    return len(text.split())


def shuffled(items: Iterable[T]) -> list[T]:
    """The same order every time, in which any opening stretch is a fair sample."""
    items = list(items)
    random.Random(0).shuffle(items)
    return items


@cache
def _sources() -> tuple[list[str], list[str]]:
    def read(files: Iterable[Path]) -> list[str]:
        return [file.read_text("latin-1").replace("\x1a", "") for file in sorted(files)]

    return shuffled(read(corpus_path("reuters").glob("*/*"))), read(corpus_path("gutenberg").glob("*.txt"))


def documents(words: int) -> Iterator[str]:
    """The same share of the articles and of each book, so that every size is the same kind of text.

    The two corpora hold 3.5 million words. Past that, the text repeats.
    """
    articles, books = _sources()
    share = words / sum(map(size, articles + books))
    for done in count():
        if (part := min(1, share - done)) <= 0:
            return
        yield from articles[: round(part * len(articles))]
        for book in books:
            if opening := book[: book.rfind("\n", 0, round(part * len(book))) + 1].strip():
                yield opening


def paragraphs(texts: Iterable[str]) -> list[str]:
    """Shuffled, and each on one line. A Reuters article is one paragraph."""
    return shuffled(" ".join(part.split()) for text in texts for part in re.split(r"\n\s*\n", text) if part.strip())


@cache
def short_texts() -> dict[str, list[str]]:
    """Sentences of about 20 words and pages of about 500. All differ, so no cache has seen the next."""
    articles, books = _sources()
    found = list(dict.fromkeys(paragraphs(articles + books)))
    sentences = (one for paragraph in found for one in re.split(r"(?<=[a-z]{4}[.?!]) (?=[A-Z])", paragraph))
    return {
        "sentence": list(islice((one for one in sentences if 15 <= size(one) <= 25), 200)),
        "page": list(islice((one for one in found if 450 <= size(one) <= 550), 20)),
    }
