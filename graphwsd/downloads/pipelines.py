"""spaCy's pipelines, pinned. None but the English one is fetched unasked, since some are for non-commercial use."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from graphwsd.downloads.cache import cached, is_whole
from graphwsd.errors import InputError
from graphwsd.home import downloads
from graphwsd.progress import log

VERSION = "3.8.0"

# The name, checksum and size of each package on conda-forge. The licence is the one that the pipeline itself
# states: the channel calls them all MIT.
_PINNED = """
ca_core_news_md  4a28d4e7fa766b642e6d09ba33c7ba422e3b565aa0f5e3fff62b25a22a6f1d0e 43165085 GPL 3.0
da_core_news_md  0b3bf4552567df6336f000f72794e5ade5431ac79932a81cde13301e2564c5df 36505342 CC BY-SA 4.0
de_core_news_md  c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc 38487342 MIT
el_core_news_md  d6824e2fa3f880f4277a032d2864022523de888d1f9bf95c27c9f8a87e0a90ea 37006020 CC BY-NC-SA 3.0
es_core_news_md  d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037 36683496 GPL 3.0
fi_core_news_md  800e82ff50de47c277de6b371b34bbbc051abe3d763a0cd7cdda585f869d48d8 56619409 CC BY-SA 4.0
fr_core_news_md  39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab 39895842 LGPL-LR
hr_core_news_md  bf00d120d886a17bc922446bfe9aa26df70537c7d5c5b68270e32743102b0962 55720712 CC BY-SA 4.0
it_core_news_md  a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe 36631476 CC BY-NC-SA 3.0
ja_core_news_md  fdf8232b7991d367446799277bac44a3f808228ec9087e81196c78b975f1ac90 41339720 CC BY-SA 4.0
ko_core_news_md  5cf4795b75fb4103dcf1e050ebd9364da05a8cdcc77729322bc69fa6a6d30248 56843051 CC BY-SA 4.0
lt_core_news_md  a921cb0fb214dd4b8639fd3c555f4b5482d607c83c0ced1a22f237d6567d6585 37379723 CC BY-SA 4.0
mk_core_news_md  6920d0702d676b96965d6a4f813ed788b34cdb91fdc13ad97c87d716b7454842 39523672 CC BY-SA 4.0
nb_core_news_md  7fd8bb1e0de8edaa79de0dd51cae52d70b94180e484964eba0cfb27344c09bad 36800450 MIT
nl_core_news_md  9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7 37173374 CC BY-SA 4.0
pl_core_news_md  09650ff6a671cf0bd5fd3bf3b60ea542a423967a7734576edbcb536af4347d3e 43942385 GPL 3.0
pt_core_news_md  deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569 36806035 CC BY-SA 4.0
ro_core_news_md  01334d06d22353da96ea1b4cdb3f529273e08b7efc5838400b9234a625238f35 36907938 CC BY-SA 4.0
sl_core_news_md  8a065e1dc1f98d2e15071fb58099cff19838f20b9d87f202c8ab9c70265ab86e 56137261 CC BY-SA 4.0
sv_core_news_md  e22f2b0f72d09c9a4c0c649181b868e45c1921ff0a6547a52ca904d38e2cb921 55177258 CC BY-SA 4.0
zh_core_web_md   1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017 70335861 MIT
"""
_TOKENIZERS = {"ja": ("sudachipy", "sudachidict_core"), "zh": ("spacy_pkuseg",)}


class Pipeline(NamedTuple):
    name: str
    checksum: str
    size: int
    licence: str

    @property
    def folder(self) -> str:
        return f"{self.name}-{VERSION}"

    def fetch(self, folder: Path) -> None:
        from tempfile import TemporaryDirectory

        from rattler.package_streaming import extract

        from graphwsd.downloads import conda

        archive = conda.download(f"noarch/spacy-model-{self.folder}-pyhd8ed1ab_0.conda", self.checksum, self.size)
        with TemporaryDirectory(dir=folder) as scratch:
            extract(archive, Path(scratch))
            for entry in Path(scratch, "site-packages", self.name, self.folder).iterdir():
                entry.rename(folder / entry.name)
        archive.unlink()


PIPELINES = {
    name.partition("_")[0]: Pipeline(name, checksum, int(size), licence)
    for name, checksum, size, licence in (line.split(maxsplit=3) for line in _PINNED.strip().splitlines())
}


def pipeline_path(language: str) -> Path:
    """The folder of a language's pipeline, which is fetched if need be. English has `english_parser_path`."""
    if language not in PIPELINES:
        raise InputError(f"There is no pipeline to fetch for {language!r}. These have one: {', '.join(PIPELINES)}.")
    pipeline = PIPELINES[language]
    if missing := missing_packages(language):
        log.warning("%s is used only after `pip install %s`, which splits its words.", pipeline.name, " ".join(missing))
    return cached(pipeline.folder, pipeline.fetch)


def fetched_pipeline(language: str) -> Path | None:
    """The folder that `pipeline_path` filled, if it is whole."""
    folder = downloads() / PIPELINES[language].folder if language in PIPELINES else None
    return folder if folder and is_whole(folder) else None


def missing_packages(language: str) -> list[str]:
    """The Python packages that a language's pipelines split words with, and that are not installed."""
    return [package for package in _TOKENIZERS.get(language, ()) if not find_spec(package)]


def is_non_commercial(licence: str) -> bool:
    return "-NC" in licence
