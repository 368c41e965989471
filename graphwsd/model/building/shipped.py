"""The steps that copy shipped networks into a model, so that an export tags alike in every later release."""

import numpy as np

from graphwsd.arrays import Arrays
from graphwsd.encoder.info import EncoderInfo
from graphwsd.lexicon.info import LexiconInfo, base_language
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import compile_entries
from graphwsd.model.steps import step
from graphwsd.model.weights import Shipped

NETWORKS = ("readings", "plain_readings", "no_sense")


def networks_for(info: LexiconInfo) -> dict[str, Shipped | None]:
    """The build's inputs. These networks learned from WordNet, and serve only a lexicon like it."""
    suits = info.covers_language and base_language(info.language) == "en"
    return {f"{name}_weights": Shipped.named(name) if suits else None for name in NETWORKS}


@step("readings")
def copy_readings(readings_weights: Shipped, encoder_info: EncoderInfo) -> Arrays:
    return _summing_exactly(readings_weights.read())


@step("plain_readings")
def copy_plain_readings(plain_readings_weights: Shipped) -> Arrays:
    """For the methods that have no encoder."""
    return _summing_exactly(plain_readings_weights.read())


def _summing_exactly(weights: dict[str, np.ndarray]) -> Arrays:
    """The templates' rows as multiples of a power of two, so that no sum of them depends on its order."""
    return weights | {"templates": (weights["templates"] * 4096).round() / 4096}


@step("no_sense")
def copy_no_sense(no_sense_weights: Shipped, lexicon: Lexicon, encoder_info: EncoderInfo) -> Arrays:
    weights = no_sense_weights.read()
    known = dict(zip(weights.pop("supersense_names").tolist(), weights["supersenses"], strict=True))
    neutral = np.zeros(encoder_info.width)  # for a category of the user's
    return weights | {"supersenses": np.array([known.get(name, neutral) for name in lexicon.categories])}


count_reference_entries = compile_entries.variant("reference_entries", example_sources="reference_sources")
STEPS = [copy_readings, copy_plain_readings, copy_no_sense, count_reference_entries]
