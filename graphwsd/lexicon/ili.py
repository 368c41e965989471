"""The interlingual index (ILI), by which wordnets name the synsets that they share."""

from zlib import crc32

import numpy as np

_ORDER = b"arvn"  # the index began with WordNet 3.0's synsets, by part of speech in this order and then by offset
_SYNSETS, _CHECKSUM = 117_659, 282_262_405
_WIDTH = len("02958343-n\0")


def wordnet_ilis(offsets: np.ndarray) -> np.ndarray | None:
    """The number in the index of each of WordNet 3.0's synsets, which is 35545 for i35545.

    `offsets` is an array of `strings`. The result is None unless it starts with all of that release's, in order.
    """
    own = offsets[: _SYNSETS * _WIDTH]
    if crc32(own.data) != _CHECKSUM:
        return None
    pos = own[_WIDTH - 2 :: _WIDTH]
    numbers = np.zeros(_SYNSETS, np.int32)
    numbers[np.concatenate([np.flatnonzero(pos == letter) for letter in _ORDER])] = np.arange(1, _SYNSETS + 1)
    return numbers
