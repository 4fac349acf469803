"""Load the cases, and put them through the encoders once, so that any constants can be tried on them quickly."""

import argparse
import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.accuracy import reels
from benchmarks.accuracy.cases import Case, Take, labelled_actions
from stepalign.alignment import decode
from stepalign.alignment.belief import Belief
from stepalign.alignment.calibration import calibration_for
from stepalign.alignment.judge import Decoded, judge
from stepalign.alignment.votes import SimilarRows
from stepalign.config.general import Embeddings, Models
from stepalign.core.code_digest import code_digest
from stepalign.core.files import cache_dir
from stepalign.core.fingerprint import digest
from stepalign.evidence import known_actions as actions
from stepalign.evidence.step_text import matching as frames
from stepalign.evidence.step_text.captions import Captions
from stepalign.evidence.table import Evidence
from stepalign.features.embeddings.extract import embed_video
from stepalign.inputs.load import labels_of, steps_of
from stepalign.inputs.recording import Recording
from stepalign.inputs.sheet import read_sheet
from stepalign.networks.encoders.text import embed_captions, embed_sentences, logit_scale
from stepalign.networks.runtime import Runtime, quickest
from stepalign.networks.weights import fetch

EXAMPLE = Path(__file__).parents[2] / "examples" / "sheet.csv"


@dataclass(frozen=True)
class Constants:
    frames: "frames.FrameConstants" = frames.CONSTANTS
    actions: "actions.ActionConstants" = actions.CONSTANTS
    decoder: decode.DecoderConstants = decode.CONSTANTS


@dataclass
class Encoded:
    case: Case
    evidence: Callable[[Constants], list[Evidence]]

    @cached_property
    def similar_rows(self) -> SimilarRows | None:
        evidence = self.evidence(Constants())
        return None if evidence[0].features is None else SimilarRows(evidence)

    def by_name(self, constants: Constants) -> dict[str, Evidence]:
        return {take.name: each for take, each in zip(self.case.takes, self.evidence(constants), strict=True)}

    def beliefs(self, constants: Constants, order: float = 1) -> list[Belief]:
        return list(decode.beliefs(self.by_name(constants), order=order, constants=constants.decoder).values())

    def decode(self, constants: Constants, order: float = 1) -> list[Decoded]:
        return [judge(each, calibration_for(each.evidence)) for each in self.beliefs(constants, order)]


@dataclass
class Material:
    data: Path
    """Holds real/, egtea/ (with steps/ and stills/) and beoid/ (with steps/)."""
    work: Path
    """Keeps the reels and all embeddings between runs."""
    sentences: str = Models().sentences
    threads: int = 1
    vectors: dict[tuple[str, str], np.ndarray] = field(default_factory=dict)

    @cached_property
    def egtea(self) -> list[Case]:
        return labelled_actions(self.data / "egtea", "egtea")

    @cached_property
    def beoid(self) -> list[Case]:
        return labelled_actions(self.data / "beoid", "beoid")

    @cached_property
    def unrelated(self) -> list[Case]:
        """BEOID's tasks in an office and a gym. Washing a mug and stirring do occur in the other material."""
        return [case for case in self.beoid if case.recipe != "Sink"]

    @cached_property
    def reels(self) -> list[Case]:
        return [replace(case, takes=list(filter(None, map(self.reel, case.takes)))) for case in self.egtea]

    @cached_property
    def first_person(self) -> list[Case]:
        return [self.task(recipe) for recipe in sorted(self.data.glob("real/first_person/*/recipe.txt"))]

    @cached_property
    def fixed_camera(self) -> list[Case]:
        return [self.task(recipe) for recipe in sorted(self.data.glob("real/fixed_camera/*/recipe.txt"))]

    def task(self, recipe: Path, most: int | None = None) -> Case:
        """A folder of videos, each with its labels, and perhaps the text of a step that nobody did."""
        videos, never_done = sorted(recipe.parent.glob("*.mp4"))[:most], recipe.with_name("never_done.txt")
        recordings = [
            Recording(each.stem, each.stem, recipe, labels=each.with_suffix(".labels.csv")) for each in videos
        ]
        takes = [
            Take(each.name, labels_of(each), self.embed(video)) for each, video in zip(recordings, videos, strict=True)
        ]
        extra = never_done.read_text().strip() if never_done.exists() else ""
        return Case(recipe.parent.name, steps_of(recordings[0]), takes, never_done=extra)

    @cached_property
    def example(self) -> list[Case]:
        recordings = read_sheet(EXAMPLE)
        takes = [Take(each.name, labels_of(each), self.embed(each.video)) for each in recordings]
        return [Case("example", steps_of(recordings[0]), takes)]

    def reel(self, take: Take) -> Take | None:
        if not (stills := reels.stills_of(self.data / "egtea" / "stills", take.name)):
            return None
        if not (video := self.work / f"{take.name}.mp4").exists():
            reels.film(stills, video)
        return Take(take.name, reels.reel_truth(stills, take.truth), self.embed(video))

    @cached_property
    def unquantised(self) -> Runtime:
        return replace(quickest(threads=self.threads), quantised=False)

    def embed(self, video: Path) -> frames.Frames:
        weights, runtime = fetch(Models().embeddings), quickest(threads=self.threads)
        code = code_digest(Path(inspect.getfile(embed_video)))
        store = self.work / digest([str(weights), str(runtime), Embeddings().model_dump(), code]) / f"{video.stem}.h5"
        if not store.exists():
            embed_video(video, Embeddings(), weights, runtime, store)
        return frames.Frames.read(store)

    def embedder(self, embed: Callable, model: str) -> Callable[[list[str]], np.ndarray]:
        def remembering(texts: list[str]) -> np.ndarray:
            if new := [text for text in texts if (model, text) not in self.vectors]:
                vectors = embed(new, fetch(model), self.unquantised)
                self.vectors.update(zip([(model, text) for text in new], vectors, strict=True))
            return np.array([self.vectors[model, text] for text in texts])

        return remembering

    def encode(self, cases: Iterable[Case]) -> list[Encoded]:
        return [self.encode_videos(case) if case.takes[0].frames else self.encode_tables(case) for case in cases]

    def encode_tables(self, case: Case) -> Encoded:
        rows = [[replace(span, step=0) for span in take.truth] for take in case.takes]
        tables = actions.compare(rows, case.steps, self.embedder(embed_sentences, self.sentences))
        return Encoded(case, lambda constants: actions.action_evidence(tables, constants.actions))

    def encode_videos(self, case: Case) -> Encoded:
        embed = self.embedder(embed_captions, Models().embeddings)
        captions = Captions.of(case.steps, embed, embed, logit_scale(fetch(Models().embeddings)))
        matches = [frames.match(take.frames, captions) for take in case.takes]
        return Encoded(case, lambda constants: [frames.frame_evidence(each, constants.frames) for each in matches])


def parse_arguments(parser: argparse.ArgumentParser) -> tuple[Material, argparse.Namespace]:
    usual = Path(os.environ.get("STEPALIGN_SHARED", ".")) / "data"
    parser.add_argument("--data", type=Path, default=usual, help="the folder with real/, egtea/ and beoid/")
    parser.add_argument("--work", type=Path, default=cache_dir() / "benchmarks", help="keeps reels and embeddings")
    parser.add_argument("--sentences", default=Models().sentences, help="another sentence model")
    parser.add_argument("--cores", type=int, default=1)
    args = parser.parse_args()
    material = Material(args.data, args.work, args.sentences, args.cores)
    if not (material.egtea and material.beoid):
        parser.error(f"{args.data}: needs egtea/steps and beoid/steps; docs/results.md says where they come from")
    return material, args
