"""Which pretrained weights a row rests on."""

from collections.abc import Iterable

from stepalign.config.root import Config
from stepalign.config.section import Method
from stepalign.features.catalogue import FEATURES, PAPER_FEATURES
from stepalign.networks.names import weights_of_models

PART_FEATURES = {
    "bilstm": PAPER_FEATURES,
    "paper_features": PAPER_FEATURES,
    "daps": ["c3d"],
    "idt_words": ["idt_words"],
}
ALIGNER_MODELS = {
    "sequence": ["embeddings"],
    "bojanowski": ["stanza_dir"],
    "similarity": ["stanza_dir", "word_vectors"],
    "word_similarity": ["stanza_dir", "word_vectors"],
    "equal_slices": [],
}


def weights_of_features(config: Config, features: Iterable[str]) -> str:
    return weights_of_models(config, _models_of(features))


def weights_of_method(config: Config, method: Method) -> str:
    """When it runs on videos."""
    features = [*PART_FEATURES.get(method.segments, ()), *PART_FEATURES.get(method.evidence, ())]
    objects = ["objects"] if method.evidence == "detected_objects" else []
    return weights_of_models(config, [*_models_of(features), *objects, *ALIGNER_MODELS[method.aligner]])


def _models_of(features: Iterable[str]) -> list[str]:
    return [key for feature in features for key in FEATURES[feature].models]
