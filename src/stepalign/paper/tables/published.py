"""The rows of the paper's tables, what makes each of them here, and the figures that Hahn et al. report."""

from typing import NamedTuple, TypeVar

T = TypeVar("T")


class ProposalRow(NamedTuple):
    proposer: str
    title: str
    paper: dict[str, tuple[float, float, float]]
    """By layout, at IoU 0.5, 0.4 and 0.3."""


class AlignmentRow(NamedTuple):
    number: str
    method: str
    title: str
    paper: dict[str, float]


def _both(beoid: T, egtea: T) -> dict[str, T]:
    return {"beoid": beoid, "egtea": egtea}


TABLE_1 = [
    ProposalRow("daps", "Deep Action Proposals", _both((0.1824, 0.2625, 0.4129), (0.1757, 0.2691, 0.3966))),
    ProposalRow("idt", "BiLSTM: iDT", {"egtea": (0.1763, 0.2371, 0.2952)}),
    ProposalRow("frame", "BiLSTM: frame", _both((0.1846, 0.2957, 0.4359), (0.1647, 0.3235, 0.5177))),
    ProposalRow("c3d", "BiLSTM: C3D", _both((0.3720, 0.4538, 0.5712), (0.2599, 0.3501, 0.4529))),
    ProposalRow("c3d_hands", "BiLSTM: C3D + hands", _both((0.5091, 0.6037, 0.6832), (0.4051, 0.5262, 0.6249))),
    ProposalRow(
        "c3d_hands_frame", "BiLSTM: C3D + hands + frame", _both((0.3899, 0.5114, 0.6380), (0.2344, 0.3750, 0.6094))
    ),
    ProposalRow(
        "c3d_hands_motion",
        "BiLSTM: C3D + hands + head motion",
        _both((0.5224, 0.6117, 0.7235), (0.3848, 0.5482, 0.6399)),
    ),
]

TRUE_OBJECTS = AlignmentRow("vi", "paper_true_objects", "True objects, true segments", _both(0.8425, 0.6830))
EQUAL_SLICES = AlignmentRow("", "equal_slices", "Equal time slices, true segments", {})

ALIGNMENT_TABLES = {
    "table2": [
        AlignmentRow("i", "bojanowski_idt", "Bojanowski et al., original features", _both(0.2828, 0.2169)),
        AlignmentRow("ii", "bojanowski_ours", "Bojanowski et al., the paper's features", _both(0.4069, 0.2292)),
        AlignmentRow("iii", "paper_daps", "Detected objects, DAPs", _both(0.2549, 0.3175)),
        AlignmentRow("iv", "paper", "Detected objects, BiLSTM proposals", _both(0.7641, 0.4905)),
        AlignmentRow("v", "paper_true_segments", "Detected objects, true segments", _both(0.8272, 0.5658)),
        TRUE_OBJECTS,
        EQUAL_SLICES,
        AlignmentRow("", "zero_shot", "Frame embeddings, no labels", {}),
        AlignmentRow("", "trained", "Frame embeddings and cheap cues, trained", {}),
    ],
    "table3": [
        AlignmentRow("iv", "paper", "Full similarity score", _both(0.7641, 0.4905)),
        AlignmentRow("", "paper_only_time", "Only temporal similarity", _both(0.4272, 0.2596)),
        AlignmentRow("", "paper_only_words", "Only word similarity", _both(0.3981, 0.2310)),
    ],
    "row_vi": [
        TRUE_OBJECTS,
        AlignmentRow("", "paper_true_only_time", "Only temporal similarity, true segments", {}),
        AlignmentRow("", "paper_true_only_words", "Only word similarity, true objects and segments", {}),
        EQUAL_SLICES,
    ],
}

OBJECT_ACCURACY = _both((0.756, 0.946), (0.542, 0.732))
"""Top-1 and top-3, from section 4.2."""
WORDS_PER_MINUTE = {"egtea": 6.18}
MEAN_MINUTES = _both(1, 15)
