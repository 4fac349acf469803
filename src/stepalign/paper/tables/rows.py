"""The rows of each table. A video is only ever scored by the fold that left it out."""

from collections.abc import Iterable
from functools import cache
from statistics import mean
from typing import Any

from stepalign.outputs.scores.measures import Scores
from stepalign.outputs.scores.scores_file import MEAN, read_scores
from stepalign.paper.objects.scores import score_objects
from stepalign.paper.objects.votes import read_votes
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments_file import read_proposals
from stepalign.paper.tables import published
from stepalign.paper.tables.entries import Density, FoldResults, MethodScores

Row = dict[str, Any]


def proposal_rows(entries: Iterable[FoldResults]) -> list[Row]:
    proposals_in, truth, rows = cache(read_proposals), {}, []
    for entry in entries:
        if entry.dataset not in truth:
            truth[entry.dataset] = entry.actions()
        proposed = {video: proposals_in(path).get(video, []) for video, path in entry.files.items()}
        for at, scores in enumerate(score_proposals(truth[entry.dataset], proposed)):
            head = {"dataset": entry.dataset, "method": entry.title, "iou": f"{scores.pop('iou'):g}"}
            paper = entry.paper and entry.paper[at]
            rows.append({**head, "paper": paper, **scores, "videos": len(proposed), "weights": entry.weights})
    return rows


def alignment_rows(entries: Iterable[MethodScores]) -> list[Row]:
    rows = []
    for entry in entries:
        scores = read_scores(entry.file)
        ours = scores.pop(MEAN, dict.fromkeys(Scores._fields))
        head = {"dataset": entry.dataset, "row": entry.number, "method": entry.method, "title": entry.title}
        rows.append({**head, "paper": entry.paper, **ours, "videos": len(scores), "weights": entry.weights})
    return rows


def object_rows(entries: Iterable[FoldResults]) -> list[Row]:
    votes_in, rows = cache(read_votes), []
    for entry in entries:
        votes = {video: votes_in(path)[video] for video, path in entry.files.items()}
        paper = dict(zip(("paper_top1", "paper_top3"), entry.paper or (None, None), strict=True))
        ours = score_objects(votes, entry.actions())
        rows.append({"dataset": entry.dataset, **paper, **ours, "videos": len(votes), "weights": entry.weights})
    return rows


def density_rows(entries: Iterable[Density]) -> list[Row]:
    """Figure 2: the words of every video's recipe, over the minutes of all the videos."""
    rows = []
    for entry in entries:
        minutes = [seconds / 60 for seconds in entry.durations_s().values()]
        words = [len(" ".join(steps).split()) for steps in entry.steps().values()]
        rows.append(
            {
                "dataset": entry.dataset,
                "paper_words_per_minute": published.WORDS_PER_MINUTE.get(entry.layout),
                "words_per_minute": sum(words) / sum(minutes),
                "paper_mean_minutes": published.MEAN_MINUTES[entry.layout],
                "mean_minutes": mean(minutes),
                "videos": len(minutes),
                "lengths_from_labels": entry.without_video,
            }
        )
    return rows
