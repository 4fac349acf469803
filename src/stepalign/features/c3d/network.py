"""C3D up to fc7, named as in OpenMMLab's Sports-1M checkpoint."""

import pickle
from collections import OrderedDict
from pathlib import Path

import torch
from torch import nn
from torch.nn.functional import max_pool3d

from stepalign.config.stores import C3DSettings
from stepalign.core.errors import InputError

WIDTHS = {"1a": 64, "2a": 128, "3a": 256, "3b": 256, "4a": 512, "4b": 512, "5a": 512, "5b": 512}
Extent = int | tuple[int, int, int]
POOLS: dict[str, tuple[Extent, Extent]] = {  # after these convolutions: size and padding, in time, height and width
    "1a": ((1, 2, 2), 0),
    "2a": (2, 0),
    "3b": (2, 0),
    "4b": (2, 0),
    "5b": (2, (0, 1, 1)),
}
CLASSIFIER = {"fc8.weight", "fc8.bias"}


class C3D(nn.Module):
    """uint8 RGB (batch, 16, 112, 112, 3) to fc7 after its ReLU."""

    def __init__(self, settings: C3DSettings) -> None:
        super().__init__()
        self.mean, self.bgr = settings.mean, settings.channel_order == "bgr"
        inputs = 3
        for name, width in WIDTHS.items():
            convolution = nn.Conv3d(inputs, inputs := width // settings.narrowing, 3, padding=1)
            self.add_module(f"conv{name}", nn.Sequential(OrderedDict(conv=convolution, relu=nn.ReLU())))
        self.fc6 = nn.Linear(inputs * 4 * 4, 4096 // settings.narrowing)
        self.fc7 = nn.Linear(self.fc6.out_features, self.fc6.out_features)

    def forward(self, clips: torch.Tensor) -> torch.Tensor:
        values = (clips.flip(-1) if self.bgr else clips) - self.fc7.bias.new_tensor(self.mean)
        values = values.permute(0, 4, 1, 2, 3)
        for name in WIDTHS:
            values = self.get_submodule(f"conv{name}")(values)
            if name in POOLS:
                size, padding = POOLS[name]
                values = max_pool3d(values, size, padding=padding)
        return self.fc7(self.fc6(values.flatten(1)).relu()).relu()


def load_c3d(path: Path, settings: C3DSettings) -> C3D:
    """Every layer must be in the file, and nothing else but the unused classifier."""
    try:
        saved = torch.load(path, "cpu", weights_only=True)
        tensors = {name.removeprefix("backbone."): value for name, value in saved.get("state_dict", saved).items()}
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, AttributeError, KeyError, IndexError) as error:
        raise InputError(f"{path}: not a PyTorch checkpoint of plain tensors") from error
    with torch.device("meta"):
        network = C3D(settings)
    try:
        network.load_state_dict({name: tensors[name] for name in tensors.keys() - CLASSIFIER}, assign=True)
    except RuntimeError as error:
        raise InputError(f"{path}: not the layout of C3D: {' '.join(str(error).split())[:400]}") from error
    return network.float().eval()
