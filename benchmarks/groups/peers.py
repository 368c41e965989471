"""The floors and the peers: their speed on fair samples of the large text, and their accuracy."""

from collections.abc import Mapping, Sequence

from benchmarks import sentences, texts
from benchmarks.bench import Bench
from benchmarks.processes import Row
from graphwsd.downloads.models import english_parser_path
from graphwsd.formats.evaluation_xml import keys_for
from graphwsd.lexicon.sense_names import parse_name
from graphwsd.options import METHODS

Keys = Mapping[str, Sequence[str]]  # by instance
SCORED = {"NLTK's Lesk": "lesk", "pywsd": "pywsd"}


def peers(bench: Bench) -> None:
    """spaCy's parser alone, the encoder alone, NLTK's Lesk, pywsd and a BERT-base forward pass."""
    parsed = {"sentences": bench.lines("sentences", texts.shuffled(sentences.for_timing(bench.conllu("large"))))}
    for name, probe, cores, inputs in (
        (
            "spaCy, parsing alone",
            "floors.parser",
            1,
            {"path": str(english_parser_path()), "paragraphs": bench.paragraphs},
        ),
        ("encoder alone", "floors.encoder", 1, parsed),
        # Lesk gains speed as NLTK's cache fills, so it gets the time to go through all the tokens, or most.
        ("NLTK's Lesk", "lesk.speed", 1, parsed | {"seconds": 3 * bench.seconds}),
        ("pywsd", "pywsd.speed", 1, parsed),
        ("BERT-base", "bert.speed", 2, parsed),
    ):
        with bench.row(name, cores=cores) as row:
            row |= bench.probe(probe, cores, **{"seconds": bench.seconds} | inputs)


def accuracy(bench: Bench) -> None:
    """With --gold: the F1 of each method and of each peer that chooses senses, by one scorer."""
    assert bench.gold
    gold = keys_for(str(bench.gold), [], "utf-8")
    for method in METHODS:
        with bench.row(f"F1, {method}") as row:
            lines = bench.graphwsd("tag", bench.gold, "--method", method, "--format", "key")[1].splitlines()
            row |= _score({instance: keys for instance, *keys in map(str.split, lines)}, gold)
    instances = bench.lines("gold", sentences.for_scoring(bench.gold))
    for name, module in SCORED.items():
        with bench.row(f"F1, {name}") as row:
            row |= _score(bench.probe(f"{module}.answers", sentences=instances)["answers"], gold)


def _score(answers: Keys, gold: Keys) -> Row:
    def spelled(keys: Sequence[str]) -> set[str]:
        return {parse_name(key).keys[-1] for key in keys}

    right = [bool(spelled(answers[name]) & spelled(keys)) for name, keys in gold.items() if name in answers]
    return {"f1": round(200 * sum(right) / (len(right) + len(gold)), 1), "answered": len(right), "instances": len(gold)}
