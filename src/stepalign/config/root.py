"""The whole config. pydantic lists a later base's fields first, so bases stand in reverse pipeline order."""

from typing import Self

from pydantic import model_validator

from stepalign.config import alignment, datasets, downloads, general, paper, paper_networks, review, stores, trained
from stepalign.config.datasets import Name
from stepalign.config.section import Method

METHODS = alignment.METHODS | trained.METHODS | paper.METHODS | paper_networks.METHODS


class Models(paper.Models, paper_networks.Models, stores.Models, general.Models):
    pass


class Config(
    paper.Settings,
    paper_networks.Settings,
    stores.Settings,
    review.Settings,
    trained.Settings,
    alignment.Settings,
    general.Settings,
    downloads.Settings,
    datasets.Settings,
):
    models: Models = Models()
    """Pretrained weights: each a Hugging Face name (optionally NAME@REVISION), an address or a path."""
    methods: dict[Name, Method] = METHODS
    """Each method is a choice of parts."""

    @model_validator(mode="after")
    def names_exist(self) -> Self:
        for name, method in self.methods.items():
            for part, choice in method:
                known = sorted({getattr(built_in, part) for built_in in METHODS.values()})
                if choice not in known:
                    raise ValueError(f"methods.{name}.{part}: {choice!r} is not one of {', '.join(known)}")
        for name, dataset in self.datasets.items():
            for wanted in dataset.methods if dataset else []:
                if wanted not in self.methods:
                    raise ValueError(f"datasets.{name}.methods: {wanted!r} is not one of {', '.join(self.methods)}")
        return self
