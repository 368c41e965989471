"""Small wordnets in WN-LMF and as tab files, which share the tiny wordnet's synsets."""

from dataclasses import replace

from tiny_wordnet import KEY, write_semcor, write_wordnet

from graphwsd.downloads.models import english_parser_path
from graphwsd.loaders.semcor import load_semcor
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet

_PLACES = {
    label: (number, "nvara"[int(key.partition("%")[2][0]) - 1]) for number, (label, key) in enumerate(KEY.items(), 1)
}
OFFSET = {label: f"{number:08}-{pos}" for label, (number, pos) in _PLACES.items()}
ILI = {label: f"i{900_000 + number}" for label, (number, _) in _PLACES.items()}  # past the real ones


def load_english(world):
    """The tiny wordnet with an ILI for each synset, and its SemCor."""
    english_parser_path()
    rows, ilis = read_wordnet(write_wordnet(world.folder / "wordnet")), {OFFSET[label]: ILI[label] for label in ILI}
    load_wordnet(world.graph, replace(rows, synsets=[one._replace(ili=ilis[one.offset]) for one in rows.synsets]))
    load_semcor(world.graph, write_semcor(world.folder / "semcor"))
    return world


def resource(*lexicons, version="1.4"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">\n'
        f'<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n{"".join(lexicons)}</LexicalResource>'
    )


def lexicon(id_, language, *parts, extends=""):
    tag, base = ("LexiconExtension", f'<Extends ref="{extends}" version="1"/>') if extends else ("Lexicon", "")
    attributes = f'id="{id_}" label="Test" language="{language}" email="" license="CC0" version="1"'
    return f"<{tag} {attributes}>{base}\n" + "\n".join(parts) + f"</{tag}>\n"


def entry(word, pos, *senses, inside=""):
    """Each sense is its XML, or its synset's id."""
    own = "".join(one if "<" in one else f'<Sense id="{word}-{one}" synset="{one}"/>' for one in senses)
    lemma = f'<Lemma writtenForm="{word}" partOfSpeech="{pos}"/>'
    return f'<LexicalEntry id="{word}-{pos}">{lemma}{inside}{own}</LexicalEntry>'


def synset(id_, inside="", pos=None, **relations):
    """One whose id is a label of the tiny wordnet is that synset."""
    links = "".join(f'<SynsetRelation relType="{kind}" target="{target}"/>' for kind, target in relations.items())
    attributes = f'id="{id_}" ili="{ILI.get(id_, "in")}" partOfSpeech="{pos or OFFSET.get(id_, "n")[-1]}"'
    return f"<Synset {attributes}>{inside}{links}</Synset>"


def tab(*rows, code="glg"):
    """Each row is a label of the tiny wordnet, a kind and its cells."""
    lines = ["\t".join([OFFSET[label], f"{code}:{kind}", *cells]) for label, kind, *cells in rows]
    return "\n".join([f"# Tiny\t{code}\thttps://example.org\tCC BY 3.0", *lines, ""])


# Galician has no pipeline, so these need no download.
GALICIAN = tab(
    ("entity", "lemma", "entidade"),
    ("animal", "lemma", "animal"),
    ("slope", "lemma", "banco"),
    ("slope", "lemma", "beira do río"),
    ("lender", "lemma", "banco"),
    ("lender", "def", "0", "empresa que presta cartos"),
    ("lender", "exe", "0", "O banco presta cartos."),
    ("salmon", "lemma", "salmón"),
    ("trout", "lemma", "troita"),
    ("earth", "lemma", "Terra"),
    ("large", "lemma", "grande"),
    ("enormous", "lemma", "enorme"),
)
