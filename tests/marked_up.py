"""What the tests of HTML, Markdown and subtitles share."""

import random
import re

from test_fuzz import damaged

from graphwsd.errors import InputError
from graphwsd.formats.registry import read_blocks

WORDS = ["heron", "weir", "café", "naïve", "otter", "stood", "by", "the", "Mühle", "𐐷𐐯𐑅", "reeds"]


def blocks_of(file, source):
    file.write_bytes(source if isinstance(source, bytes) else source.encode())
    return list(read_blocks([file]))


def shown(file, source):
    """The text that is read, with code in ⟦brackets⟧ and a bar for each paragraph's end."""
    parts = []
    for block in blocks_of(file, source):
        text = block.text
        for start, end in reversed(block.code):
            text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
        parts.append(text)
    return "".join(parts).replace("\n\n", " | ")


def words_in_source(blocks, source):
    """Each word outside code, and what the file has at its span."""
    for block in blocks:
        for word in re.finditer(r"[^\W\d_]+", block.text):
            if not any(start <= word.start() < end for start, end in block.code):
                start, end = block.origin.span(block.start + word.start(), block.start + word.end())
                yield word[0], source[start:end]


def check_spans(file, seed, head, forms):
    """Fill each `@` of forms chosen by chance with a word. Just those words are read, each at its own place."""
    chance = random.Random(seed)
    layout = head + "".join(chance.choices(forms, k=chance.choice([5, 50, 2500])))
    words = chance.choices(WORDS, k=layout.count("@"))
    source = "".join(part + word for part, word in zip(layout.split("@"), [*words, ""], strict=True))
    source = source.replace("\n", chance.choice(["\n", "\r\n", "\r"]))
    blocks = blocks_of(file, source)
    assert list(words_in_source(blocks, source)) == [(word, word) for word in words]
    assert "".join(block.origin.written for block in blocks) == source


def check_damage(file, sample, splinters, cases=300):
    """A damaged file gives our error with its name, or else words whose spans are in order and inside the file."""
    for seed in range(cases):
        chance, data = random.Random(seed), sample.encode()
        for _ in range(chance.randrange(8)):
            at = chance.randrange(len(data))
            data = data[:at] + chance.choice(splinters).encode() + data[at:]
        try:
            blocks = blocks_of(file, damaged(data, chance))
        except InputError as error:
            assert file.name in str(error)
            continue
        size, last = sum(len(block.origin.written) for block in blocks), 0
        for block in blocks:
            for word in re.finditer(r"\S+", block.text):
                start, end = block.origin.span(block.start + word.start(), block.start + word.end())
                assert last <= start < end <= size, seed
                last = start
