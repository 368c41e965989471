"""Parses what a load reads, on as many workers as it is given."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from graphwsd.analysis.block import Block, batches
from graphwsd.analysis.parser import shared_parser
from graphwsd.analysis.pipeline_choice import pipeline_name
from graphwsd.analysis.sentence import Sentence
from graphwsd.progress import bar
from graphwsd.workers import Workers


def parse_blocks(blocks: Iterable[Block], language: str, workers: Workers) -> Iterator[tuple[Block, list[Sentence]]]:
    pipeline = pipeline_name(language)
    blocks = shared_parser(language, None, pipeline).announced(blocks)
    with bar("parsing", "words") as progress:
        for done in workers.map(partial(_blocks, language, pipeline), batches(blocks, lambda block: block.size)):
            progress.update(sum(len(sentence.words) for _, sentences in done for sentence in sentences))
            yield from done


def parse_texts(texts: Sequence[str], language: str, workers: Workers) -> Iterator[Sentence]:
    """One sentence for each text."""
    job = partial(_texts, language, pipeline_name(language))
    done = workers.map(job, batches(texts, lambda text: len(text) // 6))
    return iter(bar("parsing", "sentences", chain.from_iterable(done), len(texts)))


def _blocks(language: str, pipeline: str, blocks: list[Block]) -> list[tuple[Block, list[Sentence]]]:
    heads = [Block(block.doc, block.file, block.metadata, block.first) for block in blocks]
    return list(zip(heads, shared_parser(language, None, pipeline).parse_blocks(blocks), strict=True))


def _texts(language: str, pipeline: str, texts: list[str]) -> list[Sentence]:
    return shared_parser(language, None, pipeline).parse_sentences(texts)
