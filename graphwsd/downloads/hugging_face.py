"""Pretrained models from Hugging Face."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from graphwsd.downloads.cache import cached, unreachable, verify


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
