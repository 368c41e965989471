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

    @property
    def multilingual(self) -> bool:
        return len(self.languages) > 1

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
MULTILINGUAL = EncoderInfo(
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    checksums={
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    tuning="multilingual_encoder",
    start="<s>",
    end="</s>",
    mask="<mask>",
    width=384,
    heads=12,
    languages=(  # noqa: SIM905
        "ar bg ca cs da de el es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no "
        "pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
    ).split(),
)
ENCODERS = [MINILM, MULTILINGUAL]


def encoder_for(language: str) -> EncoderInfo | None:
    return next((encoder for encoder in ENCODERS if language in encoder.languages), None)
