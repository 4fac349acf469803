"""On a cluster, a job sees a GPU only if its rule asks for one."""

import re

import stepalign
from stepalign.workflow.home import HOME


def test_the_jobs_that_may_run_on_cuda_are_those_that_ask_for_a_gpu():
    asking, using = set(), set()
    for path in (HOME / "rules").glob("*.smk"):
        for name, body in re.findall(r"^(?:rule|checkpoint) (\w+):\n((?:    .*\n)+)", path.read_text(), re.MULTILINE):
            script = re.search(r'"\.\./(workflow/scripts/\w+\.py)"', body)
            if script and "job.runtime" in (HOME / script[1]).read_text():
                using.add(name)
            if "gpu=project.gpus" in body:
                asking.add(name)
    assert "embeddings" in using
    assert using == asking


def test_a_cuda_project_embeds_its_steps_where_there_is_no_gpu(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    (tmp_path / "cuda.yaml").write_text("runtime: {device: cuda}")
    (tmp_path / "recipe.txt").write_text("Cut the cucumber\nWhisk the batter\n")
    (tmp_path / "known.csv").write_text("start_s,end_s,verb,objects\n2,5,cut,cucumber|knife\n9,12,whisk,batter\n")
    alignment = stepalign.align(
        tmp_path / "recipe.txt", [tmp_path / "known.csv"], tmp_path / "out", config=tmp_path / "cuda.yaml"
    )
    assert [(span.start_s, span.end_s) for span in alignment.spans["known"]] == [(2, 5), (9, 12)]
