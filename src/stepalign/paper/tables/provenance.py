"""Which pretrained weights a row rests on, so that a run on stand-ins cannot pass for the real thing."""

from collections.abc import Iterable
from pathlib import Path

from stepalign.config.root import Config
from stepalign.config.section import Method
from stepalign.features.catalogue import PAPER_FEATURES
from stepalign.paper.parsing.model import NAME as STANZA

# Hand masks also keep hands out of the camera motion, which trajectories remove.
FEATURE_MODELS = {
    "c3d": ["c3d"],
    "frame": ["appearance"],
    "hands": ["appearance", "hand_encoder"],
    "hand_cues": ["hand_encoder"],
    "motion": ["hand_encoder"],
    "idt_fisher": ["hand_encoder"],
    "idt_words": ["hand_encoder"],
}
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


def weights_of_models(config: Config, keys: Iterable[str]) -> str:
    """A hub model goes by its name, and a file or a download by the last part of its path."""

    def name(key: str) -> str:
        source = str(getattr(config.models, key) or STANZA)
        if Path(source).is_absolute():
            return f"local {Path(source).name}"
        return Path(source).name if "://" in source else source

    return "; ".join(f"{key}={name(key)}" for key in sorted(set(keys))) or "none"


def weights_of_features(config: Config, features: Iterable[str]) -> str:
    return weights_of_models(config, _models_of(features))


def weights_of_method(config: Config, method: Method) -> str:
    """When it runs on videos."""
    features = [*PART_FEATURES.get(method.segments, ()), *PART_FEATURES.get(method.evidence, ())]
    objects = ["objects"] if method.evidence == "detected_objects" else []
    return weights_of_models(config, [*_models_of(features), *objects, *ALIGNER_MODELS[method.aligner]])


def _models_of(features: Iterable[str]) -> list[str]:
    return [key for feature in features for key in FEATURE_MODELS[feature]]
