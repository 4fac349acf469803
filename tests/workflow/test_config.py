import pytest

from stepalign.config.load import load_config
from stepalign.config.reference import reference
from stepalign.core.errors import InputError
from stepalign.workflow.home import HOME
from stepalign.workflow.settings import load_settings


def written(folder, text):
    (folder / "mine.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / "mine.yaml"


def test_the_documented_config_is_current_and_changes_nothing():
    assert (HOME / "config/config.yaml").read_text() == reference(), "run `make config`"
    assert load_config([HOME / "config/config.yaml"]) == load_config(folder=HOME)


def test_paths_are_relative_to_their_file_and_other_settings_stay(tmp_path):
    (tmp_path / "encoder").mkdir()
    text = (
        "\ufeffmodels:\r\n  embeddings: encoder\r\n  sentences: some/name\r\ndatasets:\r\n  example: {path: s.csv}\r\n"
    )
    config = load_config([written(tmp_path, text)])
    assert (config.models.embeddings, config.models.sentences) == (str(tmp_path / "encoder"), "some/name")
    assert config.datasets["example"].path == tmp_path / "s.csv"
    assert config.datasets["example"].methods == load_config().datasets["example"].methods


def test_a_heading_with_nothing_under_it_changes_nothing(tmp_path):
    assert load_config([written(tmp_path, "embeddings:\n  # frames_per_s: 1\ndatasets:\n")]) == load_config()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("embeddings: {frame_per_s: 1}", "unknown key `embeddings.frame_per_s`; did you mean `frames_per_s`"),
        ("embedings: {}", "unknown key `embedings`"),
        ("embeddings: {frames_per_s: 0}", "embeddings.frames_per_s: .*greater than 0"),
        ("folds: {count: 3}\nfolds: {seed: 1}", "line 2: .*given twice"),
        ("folds:\n\tcount: 3", "line 2"),
        ("folds:3", "space after each colon"),
        ("datasets: {example: {methods: [zeroshot]}}", "'zeroshot' is not one of"),
        ("datasets: {egtea: {layout: gtea}}", "datasets.egtea.layout: 'gtea' is not one of sheet, egtea, beoid"),
        ("trained: {features: [c3d]}", "trained.features.0: 'c3d' is not one of embeddings, close_ups, gaze"),
        ("proposals: {feature_sets: {mine: [gaze]}}", "feature_sets.mine.0: 'gaze' is not one of c3d, hands"),
        ("datasets: {a/b: {path: x}}", "datasets.a/b"),
        ("folds: !!python/object/apply:os.getcwd []", "line 1"),
        (b"\xff\x00\x01", "not YAML text"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        load_settings([written(tmp_path, text)])
