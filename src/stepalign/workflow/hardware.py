"""Where a project's networks run."""

import json
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

from stepalign.config.general import RuntimeChoice
from stepalign.core.files import write_text
from stepalign.networks.runtime import Runtime, quickest
from stepalign.workflow import paths


class Hardware:
    def __init__(self, choice: RuntimeChoice, folder: Path) -> None:
        self.choice, self.record = choice, folder / paths.RUNTIME

    @cached_property
    def for_frame_embeddings(self) -> Runtime:
        """Only this may be int8. It is settled once, so that unlike machines write matching stores."""
        asked = self.choice.model_dump()
        if not self.record.exists() or json.loads(self.record.read_bytes())["asked"] != asked:
            write_text(self.record, json.dumps({"asked": asked, "settled": asdict(quickest(**asked))}, indent=2))
        return Runtime(**json.loads(self.record.read_bytes())["settled"])

    @property
    def for_networks(self) -> Runtime:
        return replace(self.for_frame_embeddings, quantised=False)

    @property
    def for_text(self) -> Runtime:
        """Its rules ask for no GPU, and so have none on a cluster. Any processor can do fp32."""
        return self.for_networks if self.for_networks.device == "cpu" else Runtime("cpu", "fp32")
