"""Pretrained models: spaCy's small English pipeline, and encoders from Hugging Face."""

import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from graphwsd.downloads.cache import cached, is_whole, unreachable, verify
from graphwsd.downloads.pipelines import Pipeline
from graphwsd.errors import SetupError
from graphwsd.home import downloads

ENGLISH = Pipeline(
    "en_core_web_sm", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121", 12_733_133, "MIT"
)


def english_parser_path(fetch: bool = True) -> Path:
    """A folder that `spacy.load` opens: the installed package if it is this version, else a download."""
    installed = find_spec(ENGLISH.name)
    if installed and installed.origin and (folder := Path(installed.origin).with_name(ENGLISH.folder)).is_dir():
        return folder
    if not fetch and not is_whole(downloads() / ENGLISH.folder):
        raise SetupError("The English parser is missing or damaged. Run `graphwsd setup` to fetch it.")
    return cached(ENGLISH.folder, ENGLISH.fetch)


def pretrained_path(repository: str, revision: str, checksums: Mapping[str, str]) -> Path:
    """A folder with the files of a model that `checksums` names."""

    def fetch(folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        for name, digest in checksums.items():
            try:
                hf_hub_download(repository, name, revision=revision, local_dir=folder, token=False)
            except Exception as error:  # the hub's own errors, or those of whichever HTTP library it uses
                raise unreachable(f"{repository} from Hugging Face", error) from error
            verify(folder / name, digest)
        shutil.rmtree(folder / ".cache", ignore_errors=True)

    return cached(f"{repository.rpartition('/')[2]}-{revision[:7]}", fetch)
