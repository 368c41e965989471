"""What a lexicon's model is built from, and the list of steps that build it."""

from dataclasses import replace

from graphwsd.cues import cues_for
from graphwsd.downloads.cache import sha256
from graphwsd.encoder.info import EncoderInfo, encoder_for
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, Source, drawn_on, inventories_of, lexicon_info
from graphwsd.lexicon.info import LexiconInfo, base_language
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building import encoding, multilingual, reading, shipped, usage_table
from graphwsd.model.building.refitting import RANKERS, ranker_columns, ranker_step
from graphwsd.model.collocations import read_fills
from graphwsd.model.english_model import lent_files
from graphwsd.model.examples import compile_entries, compile_memory
from graphwsd.model.folder import ModelFolder
from graphwsd.model.manifest import EXAMPLES, ModelInfo, stamp
from graphwsd.model.steps import Build, Step
from graphwsd.model.weights import Shipped
from graphwsd.workers import Workers

SHARED_STEPS = [
    reading.read_lexicon,
    Step("lexicon", "lexicon", Lexicon, ("lexicon_arrays", "lexicon_info"), saved=False),
    reading.extract_examples,
    reading.join_examples,
    reading.read_seeds,
    reading.count_seeds,
    compile_entries,
    compile_memory,
    read_fills,
    encoding.build_encoder,
    encoding.build_base_encoder,
    encoding.list_glosses,
    encoding.encode_glosses,
    encoding.encode_examples,
    encoding.join_vectors,
    usage_table.list_usage,
    usage_table.encode_usage,
]


def _tagging_steps(encoder: EncoderInfo | None) -> list[Step]:
    rankers = (ranker_step(method, encoder) for method in RANKERS)
    return [*(step for cue in cues_for(encoder) for step in cue.steps), *rankers, *shipped.STEPS]


def _own_steps(encoder: EncoderInfo | None, english: Build | None) -> list[Step]:
    """Those that take the place of their namesakes."""
    if encoder and encoder.multilingual:
        return multilingual.STEPS
    return [encoding.encode_new_glosses] if english else []


def _english_build(
    graph: Graph, folder: ModelFolder, sources: dict[str, Source], info: LexiconInfo, workers: Workers
) -> Build | None:
    """That of WordNet 3.0, for another wordnet to borrow from. The user's English examples stay out of it."""
    if info.name == WORDNET or not info.covers_language or WORDNET not in sources:
        return None
    if (sources[WORDNET].kind, sources[WORDNET].base_language) != ("wordnet", "en"):
        return None
    build = plan(graph, folder, sources, WORDNET, workers)
    return build.changed(example_sources=build["reference_sources"])


def tagging_files(build: Build) -> list[str]:
    """The names of all that tagging reads, and that this build can make."""
    own = (step.name for step in _tagging_steps(build["encoder_info"]))
    return list(filter(build.can, ["lexicon_arrays", "entries", "memory", *own, "encoder"]))


def plan(graph: Graph, folder: ModelFolder, sources: dict[str, Source], name: str, workers: Workers) -> Build:
    """The build of one lexicon's model. Nothing of its own is made until it is asked for."""
    info, own = lexicon_info(sources, name), [source for source in sources.values() if source.lexicon == name]
    encoder = encoder_for(base_language(info.language))
    reference = [source for source in own if source.has_examples and not source.by_user]
    # A reload of the lexicon may move a key to another lemma, so the user's examples depend on its version.
    users = [replace(s, digest=stamp(s.digest, info.version)) for s in own if s.has_examples and s.by_user]
    english = _english_build(graph, folder, sources, info, workers)
    return Build(
        folder,
        SHARED_STEPS + _tagging_steps(encoder) + _own_steps(encoder, english),
        tools={"graph": graph, "workers": workers, "english_build": english},
        english_files=lent_files(english) if english and encoder and encoder.multilingual else {},
        lexicon_info=info,
        encoder_info=encoder,
        tuning=encoder and Shipped.named(encoder.tuning),
        usage_digest=sha256(usage_table.TABLE),
        reference_sources=reference,
        example_sources=reference + users,
        sources=drawn_on(sources, name),  # of collocations
        general_sources=reference if info.covers_language else drawn_on(sources, name),  # the same, for the rankers
        held_out=[],  # blocks of examples, each with its source's name, while a ranker is fitted
        held_out_seeds=[],
        domain_sources=None,  # these three are given for each corpus in turn
        sources_with_domain=None,
        expected=None,
        **shipped.networks_for(info),
    )


def model_info(build: Build, sources: dict[str, Source]) -> ModelInfo:
    """Make all that tagging reads, and describe it. It has no domains yet."""
    files = {name: build[name].path.name for name in tagging_files(build)}
    for source, file in zip(build["example_sources"], build["extracts"], strict=True):
        files[EXAMPLES + source.name] = file.path.name
    lexicon, encoder = build["lexicon"], build["encoder_info"]
    rankers = {method: ranker_columns(method, encoder) for method in RANKERS if method in files}
    return ModelInfo(
        lexicon=lexicon.info,
        encoder=encoder,
        inventories=[source.name for source in inventories_of(sources, lexicon.name)],
        methods=[*rankers, *["density"] * bool(len(lexicon.arrays["hypernyms"])), "analogy", "first"],
        cues={cue.name: cue.revision for cue in cues_for(encoder) if "encoder" in files or "encoder" not in cue.needs},
        rankers=rankers,
        files=files,
        domains={},
    )
