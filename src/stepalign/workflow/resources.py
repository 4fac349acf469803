"""What rules ask of the scheduler. None of it is in a key."""

from collections.abc import Callable

from stepalign.features.catalogue import needs_codebook
from stepalign.workflow.datasets import Wildcards
from stepalign.workflow.events import exit_on_input_error
from stepalign.workflow.project import Project

SHORT_VIDEO_S = 60
MAX_THREADS = 16
BASE_MINUTES = 10


class ResourceNeeds:
    def __init__(self, project: Project) -> None:
        self.project = project

    def threads(self, wildcards: Wildcards) -> int:
        """Short videos run side by side, since most of their time goes on starting."""
        is_long = self.video_s(wildcards) > SHORT_VIDEO_S
        return MAX_THREADS if is_long or len(self.project.datasets.listed(wildcards["dataset"])) == 1 else 1

    def minutes(self, per_video_minute: float, on_gpu: float | None = None) -> Callable[[Wildcards], int]:
        """A time limit that grows with the length of the job's videos."""

        def limit(wildcards: Wildcards) -> int:
            rate = on_gpu if on_gpu and self.gpus(wildcards) else per_video_minute
            return BASE_MINUTES + round(rate * self.video_s(wildcards) / 60)

        return limit

    def bilstm_mem_mb(self, wildcards: Wildcards) -> int:
        return 6000 if needs_codebook(self.project.config.proposals.feature_sets[wildcards["proposer"]]) else 3000

    def gpus(self, _: Wildcards) -> int:
        return int(self.project.hardware.for_networks.device == "cuda")

    @exit_on_input_error()
    def video_s(self, wildcards: Wildcards) -> float:
        from stepalign.video.probe import probe

        recordings = self.project.datasets.selected(dict(wildcards.items()))
        return sum(probe(each.video).duration_s for each in recordings if each.video)
