import pytest
from typer.testing import CliRunner

from stepalign.cli.main import app
from stepalign.core.errors import InputError
from stepalign.inputs.dataset import list_recordings
from stepalign.workflow.settings import stored_config


def init(folder, files, *arguments):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    (folder / "tea.md").write_text("# Tea\n1. Boil water\n2. Pour it\n")
    return CliRunner().invoke(app, ["init", *(arguments or ["tea.md", "."])], catch_exceptions=False).output


def contents(project):
    """What each recording's files hold, which is the name that they were made under."""
    recordings = list_recordings(stored_config(project).datasets["videos"])
    return {
        each.name: [path and path.read_text() for path in (each.video, each.gaze, each.labels)] for each in recordings
    }


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_videos_are_listed_with_their_gaze_and_labels(tmp_path):
    expected = {
        "=a, {é}": ["=a, {é}.MP4", "gaze/=a, {é}.txt", "=a, {é}.labels.csv"],
        "b": ["day 2/b.mov", "day 2/b_gaze.csv", "day 2/b.eaf"],
        "c": ["c.mkv", None, None],
    }
    others = ["._c.mkv", "c.csv", ".snakemake/log", "results/preview/c.mp4", "results/exports/c.eaf"]
    output = init(tmp_path, [*(name for names in expected.values() for name in names if name), *others])
    assert "2. Pour it" in output and "stepalign run" in output
    assert contents(tmp_path) == expected


def test_tracker_folders_whose_videos_share_a_name(tmp_path):
    files = [f"data/{day}/{name}" for day in ("mon", "tue") for name in ("scenevideo.mp4", "gazedata.gz")]
    init(tmp_path, files, "data", "tea.md", "--out", "study")
    assert contents(tmp_path / "study") == {"mon_scenevideo": [*files[:2], None], "tue_scenevideo": [*files[2:], None]}


@pytest.mark.parametrize("name", ["sheet.csv", "config.yaml"])
def test_nothing_is_overwritten(name, tmp_path):
    with pytest.raises(InputError, match=f"{name}: the file exists"):
        init(tmp_path, ["a.mp4", name])
    assert {path.name for path in tmp_path.iterdir()} == {"a.mp4", "tea.md", name}
    assert (tmp_path / name).read_text() == name


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["notes.txt"], "no video was found"),
        (["a.mp4", "a.mov"], "would both be called 'a'"),
        (["a.mp4", "a.eaf", "a.labels.csv"], "could both be the labels"),
    ],
)
def test_refusals(files, message, tmp_path):
    with pytest.raises(InputError, match=message):
        init(tmp_path, files)
