"""The paper's alignment and its tables."""

from typing import Self

from pydantic import Field, NonNegativeFloat, model_validator

from stepalign.config.section import ConfigPath, Method, ModelSource, Section


class Similarity(Section):
    objects: NonNegativeFloat = 0.63
    """The weight of the likeness between a segment's objects and a step's."""
    action: NonNegativeFloat = 0.07
    """The weight of the likeness between a segment's objects and a step's verbs."""
    time: NonNegativeFloat = 0.3
    """The weight of the nearness between a segment's place in the video and a step's place in the recipe."""
    secondary: float = Field(0.5, ge=0, le=1)
    """What a step's secondary object counts, against 1 for a primary one."""
    threshold: float = Field(0.48, ge=0, le=1)
    """A segment whose best weighted average is lower is background."""
    spread: float = Field(0.25, ge=0.01)
    """The standard deviation of the Gaussian over a segment's frames, as a share of its length."""

    @model_validator(mode="after")
    def has_a_weight(self) -> Self:
        if not self.objects + self.action + self.time:
            raise ValueError("one of objects, action and time must be above 0")
        return self


class Tables(Section):
    refit: bool = True
    """On EGTEA and BEOID, fit the weights and threshold of `similarity` on each fold's training videos."""
    leave_out: list[str] = Field([])
    """Proposers and methods whose rows are not made, such as idt, daps, bojanowski_idt or trained."""


class Models(Section):
    stanza_dir: ConfigPath | None = None
    """A Stanza resources folder with an English pipeline. null downloads Stanza's own, once."""
    word_vectors: ModelSource = (
        "https://github.com/RaRe-Technologies/gensim-data/releases/download/"
        "word2vec-google-news-300/word2vec-google-news-300.gz"
    )
    """A file in word2vec's binary format, gzipped or not. The default is GoogleNews, a download of 1.7 GB."""


class Settings(Section):
    similarity: Similarity = Similarity()
    """The score of the `paper` method. The defaults are one set, fitted on the labels of both EGTEA and BEOID."""
    tables: Tables = Tables()
    """The paper's tables."""


METHODS = {
    "paper": Method(segments="bilstm", evidence="detected_objects", aligner="similarity"),
    "paper_daps": Method(segments="daps", evidence="detected_objects", aligner="similarity"),
    "paper_true_segments": Method(segments="labelled", evidence="detected_objects", aligner="similarity"),
    "paper_true_objects": Method(segments="labelled", evidence="labelled_objects", aligner="similarity"),
    "paper_only_time": Method(segments="bilstm", evidence="time", aligner="similarity"),
    "paper_only_words": Method(segments="bilstm", evidence="detected_objects", aligner="word_similarity"),
    "paper_true_only_time": Method(segments="labelled", evidence="time", aligner="similarity"),
    "paper_true_only_words": Method(segments="labelled", evidence="labelled_objects", aligner="word_similarity"),
    "equal_slices": Method(segments="labelled", evidence="time", aligner="equal_slices"),
}
