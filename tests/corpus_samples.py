"""One text, and helpers for the tests of the corpus formats."""

import random
from contextlib import suppress

from test_fuzz import damaged

from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks
from graphwsd.options import InputOptions

TEXT = "The crane lifted the steel beam. A heron fished from the muddy bank.\n\nThe bank lends money to the baker."
SENTENCES = [sentence.split() + ["."] for sentence in TEXT.split(".")[:-1]]


def reader_of(folder, name, input_format):
    """A function from a file's content to its blocks."""

    def read(content, **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_blocks([folder / name], InputOptions(input_format=input_format, **options)))

    return read


def tokens_of(blocks):
    return [" ".join(sentence.tokens) for block in blocks for sentence in block.split]


def damaged_blocks(read, content):
    """The blocks of each damaged copy that is not refused."""
    for seed in range(300):
        with suppress(InputError):
            yield from read(damaged(content.encode(), random.Random(seed)))
