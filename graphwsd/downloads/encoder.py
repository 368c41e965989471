"""The pretrained sentence encoder."""

from pathlib import Path

from graphwsd.downloads.cache import cached, unreachable, verify

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
FILES = {
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}


def encoder_path() -> Path:
    """A folder with the encoder's `model.safetensors` and `tokenizer.json`."""
    return cached(f"all-MiniLM-L6-v2-{REVISION[:7]}", _fetch)


def _fetch(folder: Path) -> None:
    from shutil import rmtree

    from huggingface_hub import hf_hub_download

    for name, digest in FILES.items():
        try:
            hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, token=False)
        except Exception as error:  # the hub's own errors, or those of whichever HTTP library it uses
            raise unreachable(f"{REPOSITORY} from Hugging Face", error) from error
        verify(folder / name, digest)
    rmtree(folder / ".cache", ignore_errors=True)
