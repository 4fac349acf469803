"""A folder of results, and the config that they are made with."""

from pathlib import Path

from stepalign.config.root import Config
from stepalign.workflow.cross_validation import CrossValidation
from stepalign.workflow.datasets import Datasets
from stepalign.workflow.hardware import Hardware


class Project:
    def __init__(self, config: Config, folder: Path = Path()) -> None:
        self.config, self.folder = config, folder
        self.datasets = Datasets(config, folder)
        self.folds = CrossValidation(self.datasets, config.folds)
        self.hardware = Hardware(config.runtime, folder)
