"""What an encoder is, and which one reads each language."""

from dataclasses import dataclass, field
from pathlib import Path

from graphwsd.downloads.models import pretrained_path


@dataclass(frozen=True)
class EncoderInfo:
    repository: str  # of the base model, on Hugging Face
    revision: str
    checksums: dict[str, str] = field(hash=False)  # of its model.safetensors and tokenizer.json
    tuning: str  # the name of the shipped weights that change it
    # The tokenizer's special pieces. Their ids are looked up in it.
    start: str
    end: str
    mask: str
    width: int
    heads: int
    languages: list[str] = field(hash=False)

    def download(self) -> Path:
        return pretrained_path(self.repository, self.revision, self.checksums)


MINILM = EncoderInfo(
    repository="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    checksums={
        "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
    tuning="encoder",
    start="[CLS]",
    end="[SEP]",
    mask="[MASK]",
    width=384,
    heads=12,
    languages=["en"],
)
ENCODERS = [MINILM]


def encoder_for(language: str) -> EncoderInfo | None:
    return next((encoder for encoder in ENCODERS if language in encoder.languages), None)
