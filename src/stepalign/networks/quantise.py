"""Int8 linear layers that need no calibration data, in a form that OpenVINO runs as integer products."""

import torch
from torch import nn

CODE_VERSION = "int8 1"
LARGEST = 127


class Int8Linear(nn.Module):
    """Weights have a scale for each output, and inputs one for each token.

    A few tokens of a vision transformer are a hundred times larger than the rest, which rules out one scale for all.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        scale = scale_of(layer.weight.detach())
        self.scale = nn.Buffer(scale)
        self.weight = nn.Buffer((layer.weight.detach() / scale).round().to(torch.int8))
        self.bias = layer.bias

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        scale = scale_of(tokens)
        rounded = torch.fake_quantize_per_tensor_affine(tokens / scale, 1.0, 0, -LARGEST - 1, LARGEST)
        product = nn.functional.linear(rounded, self.weight.float() * self.scale) * scale
        return product if self.bias is None else product + self.bias


def scale_of(rows: torch.Tensor) -> torch.Tensor:
    return rows.abs().amax(-1, keepdim=True) / LARGEST + 1e-12


def quantise(module: nn.Module) -> nn.Module:
    """Replace the linear layers of the repeated blocks, where the time goes. Heads stay as they are."""
    stacks = [stack for stack in module.modules() if isinstance(stack, nn.ModuleList)]
    for parent in [parent for stack in stacks for parent in stack.modules()]:
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, Int8Linear(child))
    return module
