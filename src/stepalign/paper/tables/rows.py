"""The rows of each table, from its plan. A video is only ever scored by the fold that left it out."""

from collections.abc import Callable, Mapping
from functools import cache
from statistics import mean
from typing import Any

from stepalign.core.csv_files import read_table
from stepalign.inputs.load import actions_of, steps_of
from stepalign.inputs.recording import Recording
from stepalign.outputs.scores.measures import Scores
from stepalign.outputs.scores.scores_file import MEAN
from stepalign.paper.objects.scores import score_objects
from stepalign.paper.objects.votes import read_votes
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments_file import read_proposals
from stepalign.paper.tables import published
from stepalign.video.frames import probe

Row = dict[str, Any]
Listing = Callable[[str], Mapping[str, Recording]]
"""The recordings of a data set, by id."""


def proposal_rows(plan: list[Row], listed: Listing) -> list[Row]:
    proposals_in, actions, rows = cache(read_proposals), cache(actions_of), []
    for entry in plan:
        truth = {video: actions(listed(entry["dataset"])[video]) for video in entry["files"]}
        proposed = {video: proposals_in(path).get(video, []) for video, path in entry["files"].items()}
        for at, scores in enumerate(score_proposals(truth, proposed)):
            head = {"dataset": entry["dataset"], "method": entry["title"], "iou": f"{scores.pop('iou'):g}"}
            paper = entry["paper"] and entry["paper"][at]
            rows.append({**head, "paper": paper, **scores, "videos": len(truth), "weights": entry["weights"]})
    return rows


def read_scores(path: str) -> dict[str, dict[str, float]]:
    """By video name, and their mean under MEAN."""
    rows = read_table(path, ["video", *Scores._fields])
    return {row["video"]: {measure: float(row[measure]) for measure in Scores._fields} for row in rows}


def alignment_rows(plan: list[Row]) -> list[Row]:
    rows = []
    for entry in plan:
        scores = read_scores(entry["files"]["scores"])
        ours = scores.pop(MEAN, dict.fromkeys(Scores._fields))
        head = {"dataset": entry["dataset"], "row": entry["number"], "method": entry["method"], "title": entry["title"]}
        rows.append({**head, "paper": entry["paper"], **ours, "videos": len(scores), "weights": entry["weights"]})
    return rows


def object_rows(plan: list[Row], listed: Listing) -> list[Row]:
    votes_in, rows = cache(read_votes), []
    for entry in plan:
        votes = {video: votes_in(path)[video] for video, path in entry["files"].items()}
        ours = score_objects(votes, {video: actions_of(listed(entry["dataset"])[video]) for video in votes})
        paper = dict(zip(("paper_top1", "paper_top3"), entry["paper"], strict=True))
        rows.append({"dataset": entry["dataset"], **paper, **ours, "videos": len(votes), "weights": entry["weights"]})
    return rows


def density_rows(layouts: Mapping[str, str], listed: Listing) -> list[Row]:
    """Figure 2: the words of every video's recipe, over the minutes of all the videos."""
    rows = []
    for dataset, layout in layouts.items():
        recordings = list(listed(dataset).values())
        minutes = [_duration_s(each) / 60 for each in recordings]
        words = [len(" ".join(steps_of(each)).split()) for each in recordings]
        rows.append(
            {
                "dataset": dataset,
                "paper_words_per_minute": published.WORDS_PER_MINUTE.get(layout),
                "words_per_minute": sum(words) / sum(minutes),
                "paper_mean_minutes": published.MEAN_MINUTES[layout],
                "mean_minutes": mean(minutes),
                "videos": len(recordings),
                "lengths_from_labels": sum(not each.video for each in recordings),
            }
        )
    return rows


def _duration_s(recording: Recording) -> float:
    """Without the video, the last action's end stands for it."""
    return probe(recording.video).duration_s if recording.video else max(span.end_s for span in actions_of(recording))
