import pytest


@pytest.fixture(scope="session")
def tiny_config(tiny_siglip):
    path = tiny_siglip.parent / "tiny.yaml"
    path.write_text(f"models: {{embeddings: {tiny_siglip.name}}}")
    return path
