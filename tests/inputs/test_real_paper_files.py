"""The real label and gaze files of both data sets, against counts made without these readers."""

import csv
import zipfile
from collections import Counter

import numpy as np
import pytest

from stepalign.config.datasets import Dataset
from stepalign.config.downloads import Downloads
from stepalign.inputs import load
from stepalign.inputs.archives import folder_checksum
from stepalign.inputs.dataset import label_problems, list_recordings
from stepalign.inputs.layouts import beoid, egtea, hahn


def listed(shared, layout, **settings):
    recordings = list_recordings(Dataset(path=shared / "data" / layout, layout=layout, **settings))
    return {recording.name: recording for recording in recordings}


def step_counts(recordings):
    return {recording.recipe.stem: len(load.steps_of(recording)) for recording in recordings.values()}


def test_egtea_step_labels(shared):
    recordings = listed(shared, "egtea")
    assert (len(recordings), len({recording.person for recording in recordings.values()})) == (85, 32)
    assert [count for _, count in sorted(step_counts(recordings).items())] == [9, 9, 8, 7, 8, 11, 8]
    labels = {name: load.labels_of(recording) for name, recording in recordings.items()}
    spans = [span for each in labels.values() for span in each]
    steps = Counter(span.step for span in spans)
    assert (len(spans), steps[0], steps[-1]) == (15_236, 5_458, 11)
    assert labels["P20-R04-ContinentalBreakfast"] == sorted(labels["P20-R04-ContinentalBreakfast"])
    assert all(span.objects and all(span.objects) for span in spans)
    verbs = {span.verb for span in spans}
    assert {"turn on", "divide/pull apart"} <= verbs and not verbs & {"turnon", "turnoff", "divide/pullapart"}
    problems = [(name, line) for name, line, _ in label_problems(recordings.values())]
    assert len(problems) == 11 and ("P04-R05-Cheeseburger", 77) in problems


def test_egtea_official_actions(shared):
    path = shared / "data/egtea/action_annotation/raw_annotations/action_labels.csv"
    spans = [hahn.action(row, 1000) for row in hahn.headless_rows(path, egtea.ACTION_COLUMNS, ";")]
    assert (len(spans), len({span.verb for span in spans})) == (15_484, 22)
    assert len(egtea.read_actions(path, "P20-R03-BaconAndEggs")) == 15_484 - 15_237
    official, own = (
        egtea.read_actions(path, "OP01-R07-Pizza"),
        load.actions_of(listed(shared, "egtea")["OP01-R07-Pizza"]),
    )
    np.testing.assert_allclose([span.start_s for span in official], [span.start_s for span in own], atol=0.51 / 24)


def test_start_and_stop_frames_are_an_option(shared):
    assert not any(recording.scored_s for recording in listed(shared, "egtea").values())
    recordings = listed(shared, "egtea", start_stop=True)
    assert sum(recording.scored_s[0] == 500 / 24 for recording in recordings.values()) == 65
    spans = load.labels_of(recordings["OP03-R01-PastaSalad"])
    assert (spans[0].start_s, spans[0].step) == (0, -1)
    assert (spans[-1].start_s, spans[-1].end_s, spans[-1].step) == (12478 / 24, 22844 / 24, -1)


@pytest.fixture(scope="module")
def gaze(shared):
    return {name: load.gaze_of(recording) for name, recording in listed(shared, "egtea").items() if recording.gaze}


def test_every_gaze_file_loads(gaze):
    assert len(gaze) == 40
    assert sum(len(each.time_s) for name, each in gaze.items() if name.startswith("OP")) == 690_637
    for each in gaze.values():
        assert each.area == (1280, 960) and each.time_s[0] <= 2 / 24 and (np.diff(each.time_s) >= 0).all()
        assert 25 <= len(each.time_s) / each.time_s[-1] <= 30.1  # so the frame rate was found
        assert 0 <= np.nanmin(each.xy) < np.nanmax(each.xy) <= 1


def test_gaze_quirks(gaze, shared):
    assert gaze["OP01-R02-TurkeySandwich"].xy[0] == pytest.approx([439.68 / 1280, 382.94 / 960])
    assert gaze["P09-R02-TurkeySandwich"].xy[0] == pytest.approx(
        [295.12 / 1280, 679.71 / 960]
    )  # both eyes, not the left
    # One sample is out of place, so that the counter seems to jump back. The hundred frames after it keep their gaze.
    assert gaze["OP03-R01-PastaSalad"].at([18267 / 24])[0] == pytest.approx([543.24 / 1280, 848.17 / 960])
    assert gaze["OP01-R06-GreekSalad"].time_s[-1] == 16916 / 24
    assert np.isnan(gaze["OP01-R06-GreekSalad"].at([19575 / 24])).all()
    with zipfile.ZipFile(shared / "data/egtea/gaze_data.zip") as archive:
        lines = archive.read("gaze_data/gaze_data/P09-R02-TurkeySandwich.txt").decode().splitlines()[34:]
    is_lost = ["Blink" in line or line.split("\t")[5:7] in (["0.00"] * 2, ["NaN"] * 2) for line in lines]
    assert sum(is_lost) > 1000 and np.isnan(gaze["P09-R02-TurkeySandwich"].xy[is_lost]).all()


def test_beoid_labels(shared):
    recordings = listed(shared, "beoid")
    assert step_counts(recordings) == {"Desk": 4, "Door": 2, "Printer": 2, "Row": 3, "Sink": 5, "Treadmill": 4}
    labels = {name: load.labels_of(recording) for name, recording in recordings.items()}
    official = {name: beoid.read_actions(shared / f"data/beoid/Annotations/{name}.csv") for name in recordings}
    assert (len(labels), sum(map(len, labels.values())), sum(map(len, official.values()))) == (58, 441, 764)
    assert [problem[:2] for problem in label_problems(recordings.values())] == [("01_Printer1", 4)]
    first = labels["00_Sink1"][0]
    assert (first.start_s, first.end_s, first.verb, first.objects) == (404 / 30, 437 / 30, "pick up", ("cup", "sink"))
    for row in csv.DictReader((shared / "data/beoid/frame_counts.csv").read_text().splitlines()):
        for span in labels[row["video"]] + official[row["video"]]:
            assert span.end_s <= int(row["frames"]) / 30
            assert ".v." not in span.verb and all(noun and noun == noun.strip() for noun in span.objects)


def test_the_pinned_checksums_are_those_of_the_real_files(shared):
    for source, folder in {
        "egtea_steps": "egtea/steps",
        "beoid_steps": "beoid/steps",
        "beoid_actions": "beoid/Annotations",
    }.items():
        assert getattr(Downloads(), source).checksum == folder_checksum(shared / "data" / folder)
