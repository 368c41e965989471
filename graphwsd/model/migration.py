"""Describes a model of format 1 as format 2 does. Its files stay as they are."""

from dataclasses import asdict
from typing import Any

from graphwsd.encoder.info import MINILM
from graphwsd.lexicon.info import LexiconInfo

_RENAMED = {"lexicon": "lexicon_arrays", "default tank": "general_tank", "seeds": "seeds_by_verb"}
_MAXENT = {
    "counts": "count share unattested in_dictionary in_synonyms synonyms lacks_capital has_capital instance "
    "uses senses noun verb adjective",
    "collocations": "form neighbour neighbours neighbour_pos role dependent dependent_pos",
    "topic": "definition_in_sentence definition_in_block examples_in_sentence examples_in_block",
    "density": "joint lexical syntactic general",
    "analogy": "pattern proportions proportions_per_seed frame listed_frame",
}
_COMBINED = _MAXENT | {
    "definition": "word like_uses",
    "examples": "nearest mean mean_like_uses attested",
    "graph": "synonyms has_synonyms neighbours has_neighbours",
    "subject": "nearby sentence window block",
}


def migrated(model: dict[str, Any], version: int) -> dict[str, Any]:
    """One lexicon's part of a manifest, in today's format."""
    if version > 1:
        return model
    name, files = model["name"], {}
    for role, file in model["pieces"].items():
        files[role if role.startswith("examples of ") else _RENAMED.get(role, role.replace("-", "_"))] = file
    rankers = {method: cues for method, cues in (("combined", _COMBINED), ("maxent", _MAXENT)) if method in files}
    lexicon = LexiconInfo(name, files["lexicon_arrays"], model["language"], name == "wordnet", name)
    return {
        "lexicon": asdict(lexicon),
        "encoder": asdict(MINILM) if "encoder" in files else None,
        "inventories": model["inventories"],
        "methods": model["methods"],
        "cues": dict.fromkeys([*rankers.get("combined", _MAXENT), "order", "domain"], 1),
        "rankers": {method: {cue: own.split() for cue, own in cues.items()} for method, cues in rankers.items()},
        "files": {"general_tank": files["tank"]} | files,
        "domains": {
            corpus: {f"domain_{role}": file for role, file in own.items()} for corpus, own in model["domains"].items()
        },
    }
