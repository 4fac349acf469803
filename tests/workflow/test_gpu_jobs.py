"""On a cluster, a job sees a GPU only if its rule asks for one."""

import stepalign


def test_a_cuda_project_embeds_its_steps_where_there_is_no_gpu(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    (tmp_path / "cuda.yaml").write_text("runtime: {device: cuda}")
    (tmp_path / "recipe.txt").write_text("Cut the cucumber\nWhisk the batter\n")
    (tmp_path / "known.csv").write_text("start_s,end_s,verb,objects\n2,5,cut,cucumber|knife\n9,12,whisk,batter\n")
    alignment = stepalign.align(
        tmp_path / "recipe.txt", [tmp_path / "known.csv"], tmp_path / "out", config=tmp_path / "cuda.yaml"
    )
    assert [(span.start_s, span.end_s) for span in alignment.spans["known"]] == [(2, 5), (9, 12)]
