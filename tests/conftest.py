import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The development data that may not be redistributed."""
    if "STEPALIGN_SHARED" not in os.environ:
        pytest.skip("STEPALIGN_SHARED is not set")
    return Path(os.environ["STEPALIGN_SHARED"]).resolve()


@pytest.fixture(scope="session")
def tiny_siglip(tmp_path_factory):
    from tiny_models import write_tiny_siglip

    return write_tiny_siglip(tmp_path_factory.mktemp("tiny_siglip"))
