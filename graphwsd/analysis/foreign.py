"""Finds the documents that are not English, which WordNet's senses would only garble."""

from collections import Counter
from collections.abc import Iterable, Iterator

from graphwsd.analysis.block import BLOCK_WORDS, Block
from graphwsd.analysis.inline_code import disguised
from graphwsd.analysis.language import foreign_language, language_name
from graphwsd.progress import log

NAMED = 3  # documents that get a line each. The rest are counted


def with_languages(blocks: Iterable[Block], outcome: str, remedy: str) -> Iterator[Block]:
    """The blocks, with `foreign` set on those that are clearly not English.

    The messages give the `outcome` for such text, and the `remedy`, in which {} stands for the language's code.
    """
    counts: Counter[str] = Counter()
    before, told = "", False
    for block in blocks:
        if block.first:
            before, told = "", False
        is_remainder = not block.first and block.size < BLOCK_WORDS // 20  # too little to judge by itself
        block.foreign = before = before if is_remainder else foreign_language(_text(block))
        if block.foreign and not told:
            counts[block.foreign] += 1
            if counts.total() <= NAMED:
                name = block.doc[:100] if block.first else f"A part of {block.doc[:100]}"
                seems = language_name(block.foreign)
                log.warning("%s seems to be %s, so it %s. %s", name, seems, outcome, remedy.format(block.foreign))
            told = True
        yield block
    if counts.total() > NAMED:
        listed = ", ".join(f"{count:,} {language_name(code)}" for code, count in counts.most_common(5))
        log.warning("In all, %s documents seem not to be English (%s).", f"{counts.total():,}", listed)


def _text(block: Block) -> str:
    given = [*(" ".join(one.tokens) for one in block.split), *(one.text for one in block.parsed)]
    return " ".join(given) or disguised(block.text, block.code)
