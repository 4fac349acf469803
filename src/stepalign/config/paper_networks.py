"""The paper's trained stages and its baselines."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from stepalign.config.section import Method, ModelSource, Section, one_of

DAPS = "daps"
"""The proposer that is no BiLSTM."""
FeatureName = Annotated[str, one_of("feature of every frame")]
FeatureList = Annotated[list[FeatureName], Field(min_length=1)]
SetName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]


class Bilstm(Section):
    hidden_units: PositiveInt = 300
    """In each direction."""
    epochs: PositiveInt = 10
    learning_rate: PositiveFloat = 1e-4
    window_frames: PositiveInt = 256
    """Videos are read in windows of this length, which bounds the memory and the network's context."""
    batch_size: PositiveInt = 4
    """Windows in one update."""
    min_frames: PositiveInt = 10
    """Shorter runs of action are removed."""
    seed: NonNegativeInt = 0


class Proposals(Section):
    feature_sets: dict[SetName, FeatureList] = {  # noqa: RUF012
        "idt": ["idt_fisher"],
        "frame": ["frame"],
        "c3d": ["c3d"],
        "c3d_hands": ["c3d", "hands"],
        "c3d_hands_frame": ["c3d", "hands", "frame"],
        "c3d_hands_motion": ["c3d", "hands", "motion"],
    }
    """A BiLSTM for each entry, as in Table 1. The names are those of the result files."""

    @field_validator("feature_sets")
    @classmethod
    def daps_is_taken(cls, sets: dict[str, list[FeatureName]]) -> dict[str, list[FeatureName]]:
        if DAPS in sets:
            raise ValueError(f"{DAPS} names the baseline; choose another name")
        return sets


class Daps(Section):
    components: PositiveInt = 500
    """C3D features are reduced to this many by PCA."""
    window_clips: PositiveInt = 64
    """512 frames, with a clip every 8. No proposal is longer."""
    stride_clips: PositiveInt = 8
    bins: PositiveInt = 32
    """The LSTM's steps in one window."""
    anchors: PositiveInt = 64
    """Proposals from one window."""
    hidden_units: PositiveInt = 256
    location_weight: NonNegativeFloat = 0.3
    """The weight of location errors against errors of confidence."""
    epochs: PositiveInt = 100
    learning_rate: PositiveFloat = 3e-3
    batch_size: PositiveInt = 128
    nms_iou: float = Field(default=0.0, ge=0, le=1)
    """A proposal that overlaps a surer one by more is removed. At 0 none overlap, like the BiLSTM's."""
    seed: NonNegativeInt = 0


class Objects(Section):
    max_epochs: PositiveInt = 30
    patience: PositiveInt = 5
    """Training stops after this many epochs without a gain on the validation videos."""
    validation_share: float = Field(default=0.1, ge=0, le=0.5)
    """Of the training videos, rounded down. With none, all epochs are run."""
    batch_size: int = Field(default=64, ge=4)
    learning_rate: PositiveFloat = 3e-4
    weight_decay: NonNegativeFloat = 1e-4
    seed: NonNegativeInt = 0


class Bojanowski(Section):
    interval_s: PositiveFloat = 1.0
    """Features are averaged, and steps assigned, over intervals of this length."""
    components: PositiveInt = 500
    """Features are reduced to this many by PCA."""
    iterations: PositiveInt = 200
    ridges: list[PositiveFloat] = Field(default=[1e-4, 1e-2], min_length=1)
    """Each fold takes the combination of these three lists with the best F1 on its training videos."""
    duration_weights: list[NonNegativeFloat] = Field(default=[0.1, 1.0, 10.0], min_length=1)
    path_weights: list[NonNegativeFloat] = Field(default=[0.0, 0.1, 1.0], min_length=1)
    band: float = Field(default=0.15, gt=0, le=1)
    """How far, as a share of the video, a step may lie from the diagonal before `path_weights` applies."""
    seed: NonNegativeInt = 0


class Models(Section):
    objects: ModelSource = "timm/resnet101.tv_in1k"
    """The ImageNet network that is fine-tuned on objects: a timm model on the hub, or a copy of its folder."""


class Settings(Section):
    proposals: Proposals = Proposals()
    """Which action proposals are made."""
    bilstm: Bilstm = Bilstm()
    """The paper's proposal network."""
    daps: Daps = Daps()
    """The Deep Action Proposals baseline."""
    objects: Objects = Objects()
    """Training of the paper's object network."""
    bojanowski: Bojanowski = Bojanowski()
    """The alignment baseline of Bojanowski et al."""


METHODS = {
    "bojanowski_idt": Method(segments="intervals", evidence="idt_words", aligner="bojanowski"),
    "bojanowski_ours": Method(segments="intervals", evidence="paper_features", aligner="bojanowski"),
}
