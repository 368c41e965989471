"""Finds the documents that are not English, which WordNet's senses would only garble."""

from collections import Counter
from collections.abc import Iterable, Iterator

from graphwsd.analysis.block import BLOCK_WORDS, Block
from graphwsd.analysis.inline_code import disguised
from graphwsd.analysis.language import foreign_language, language_name
from graphwsd.progress import log

NAMED = 3  # documents that get a line each. The rest are counted


class LanguageCheck:
    """For one run over any number of documents."""

    def __init__(self, advice: str) -> None:
        """`advice` ends each message: what becomes of such text, and the remedy. {} stands for the language's code."""
        self._advice = advice
        self._counts: Counter[str] = Counter()
        self._before, self._told = "", False  # of the document so far: its last block's language, and any message

    def mark(self, block: Block) -> Block:
        """Set `foreign` if the block is clearly not English. A document's blocks come in order."""
        if block.first:
            self._told = False
        if block.first or block.size >= BLOCK_WORDS // 20:  # a short remainder goes with the block before it
            self._before = foreign_language(_text(block))
        block.foreign = self._before
        if block.foreign and not self._told:
            self._told = True
            self._counts[block.foreign] += 1
            if self._counts.total() <= NAMED:
                name = block.doc[:200] if block.first else f"A part of {block.doc[:200]}"
                advice = self._advice.format(block.foreign)
                log.warning("%s seems to be %s, %s", name, language_name(block.foreign), advice)
        return block

    def summarise(self) -> None:
        if (total := self._counts.total()) > NAMED:
            listed = ", ".join(f"{count:,} {language_name(code)}" for code, count in self._counts.most_common(5))
            log.warning("In all, %s documents seem not to be English: %s.", f"{total:,}", listed)

    def marked(self, blocks: Iterable[Block]) -> Iterator[Block]:
        yield from map(self.mark, blocks)
        self.summarise()


def _text(block: Block) -> str:
    given = [*(" ".join(one.tokens) for one in block.split), *(one.text for one in block.parsed)]
    return " ".join(given) or disguised(block.text, block.code)
