"""Files that lie among a user's documents and are none."""

import re
from pathlib import Path

_LITTER = re.compile(r"desktop\.ini|(?:eh)?thumbs\.db|icon\r|~\$.*|~.*\.tmp|.*\.(?:lnk|url|webloc)", re.DOTALL)
_MEDIA = frozenset(
    """png jpg jpeg jpe jfif gif bmp tif tiff webp avif heic svg svgz ico psd eps emf wmf
    mp3 wav flac ogg opus m4a aac wma mp4 m4v mov avi mkv webm wmv mpg mpeg ttf otf woff woff2 eot""".split()  # noqa: SIM905
)
# What a saved web page, an editor or a program leaves beside the documents. A user who names one means it.
_COMPANIONS = frozenset("css js mjs map thmx inv download crdownload bak wbk swp exe dll so pyc".split())  # noqa: SIM905


def is_stray(path: str, in_folder: bool) -> bool:
    """`in_folder` says that the file was found there. Otherwise it was named, perhaps by a wildcard."""
    name = Path(path).name.lower()
    ending = Path(name.removesuffix(".gz")).suffix[1:]
    if ending in _MEDIA or _LITTER.fullmatch(name):
        return True
    return in_folder and (ending in _COMPANIONS or name.endswith("~"))
