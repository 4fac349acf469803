"""The rules and commands, on a project whose steps and verdicts are there, so that no model is needed."""

import pytest
from review_helpers import STEPS, recording_of, write_clock_video

from stepalign.alignment.steps_file import write_steps
from stepalign.alignment.verdicts import write_unjudged
from stepalign.cli.export import export
from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.workflow import launch, paths
from stepalign.workflow.settings import stored_config


@pytest.fixture
def lab(tmp_path):
    recording_of(write_clock_video(tmp_path / "plain.mp4", seconds=2))
    write_clock_video(tmp_path / "old camera.avi", seconds=2, codec="mjpeg")
    (tmp_path / "sheet.csv").write_text("video,recipe\nplain.mp4,salad.txt\nold camera.avi,salad.txt\n")
    (tmp_path / "config.yaml").write_text("datasets: {example: null, lab: {path: sheet.csv, methods: [zero_shot]}}")
    steps = tmp_path / "results/steps/lab/zero_shot.csv"
    write_steps(steps, {"plain": [Span(0, 1, 2)]}, STEPS)
    write_unjudged(tmp_path / "results/verdicts/lab/zero_shot.csv", ["plain", "old camera"], STEPS, steps)
    return tmp_path


def make_pages(lab):
    targets = [each.of(dataset="lab", method="zero_shot") for each in (paths.DURATIONS, paths.REVIEW)]
    launch.run(lab, stored_config(lab), lambda project: targets, 1, True)


def test_a_moved_video_remakes_the_pages_alone_and_keeps_saved_labels(lab):
    make_pages(lab)
    pages = lab / "results/review/lab/zero_shot"
    (preview,) = (lab / "results/previews/lab").iterdir()
    assert preview.name in (pages / f"video-{preview.stem}.html").read_text()
    assert (lab / "results/exports/lab/zero_shot/plain.vtt").exists()

    made_at = preview.stat().st_mtime_ns
    (pages / "plain.labels.csv").write_text("start_s,end_s,step\n0,1,1\n")
    (lab / "shelf").mkdir()
    (lab / "plain.mp4").rename(lab / "shelf/plain.mp4")
    (lab / "sheet.csv").write_text((lab / "sheet.csv").read_text().replace("plain", "shelf/plain"))
    make_pages(lab)
    assert "../shelf/plain.mp4" in (pages / "video-plain.html").read_text()
    assert (pages / "plain.labels.csv").exists()
    assert preview.stat().st_mtime_ns == made_at


def test_export_cuts_clips_on_request(lab, capsys):
    export(lab, clips=True, cores=1)
    assert [str(path.relative_to(lab)) for path in lab.glob("results/clips/**/*.mp4")] == [
        "results/clips/lab/zero_shot/plain/step_002.mp4"
    ]
    assert str(lab / "results/clips/lab/zero_shot/plain") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"), [({"video": ["plain.mp4"]}, "no video is named"), ({"method": "paper"}, "from zero_shot")]
)
def test_export_names_what_it_cannot_find(lab, options, cause):
    with pytest.raises(InputError, match=cause):
        export(lab, **options)
