"""VGG's wide convolutions with 16 multiplications for each 2x2 outputs instead of 36.

This is F(2x2, 3x3) of Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks": the same function but for
rounding. Inside a block, a map is held as four phases (even or odd rows, even or odd columns). That makes every
transform a sum of whole arrays, and the closing max-pool the largest of the four.
"""

from functools import reduce

import torch
from torch import nn
from torch.nn.functional import conv2d, pad

Phases = list[list[torch.Tensor]]
KERNEL_TRANSFORM = [[1, 0, 0], [0.5, 0.5, 0.5], [0.5, -0.5, 0.5], [0, 0, 1]]
FIRST_WIDE_LAYER = 10
"""VGG16's conv3_1. Before it, the extra passes over memory cost more than the multiplications saved."""


def with_winograd_blocks(features: nn.Sequential) -> nn.Sequential:
    """VGG16's convolutional layers, with its last three blocks replaced."""
    layers, block = list(features)[:FIRST_WIDE_LAYER], []
    for layer in list(features)[FIRST_WIDE_LAYER:]:
        if isinstance(layer, nn.Conv2d):
            block.append(layer)
        elif isinstance(layer, nn.MaxPool2d):
            layers.append(WinogradBlock(block))
            block = []
    return nn.Sequential(*layers)


class WinogradBlock(nn.Module):
    """Stands in for 3x3 convolutions, each with padding 1 and a ReLU, and a 2x2 max-pool, on maps of even size."""

    def __init__(self, convolutions: list[nn.Conv2d]) -> None:
        super().__init__()
        self.channels = convolutions[0].in_channels
        one_hot = torch.eye(4).view(4, 1, 1, 2, 2).repeat(1, self.channels, 1, 1, 1)
        self.pickers = nn.ParameterList(picker.clone() for picker in one_hot)
        self.layers = nn.Sequential(*(_Layer(convolution) for convolution in convolutions))

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        picked = [conv2d(values, picker, stride=2, groups=self.channels) for picker in self.pickers]
        even_rows, odd_rows = self.layers([picked[:2], picked[2:]])
        return reduce(torch.maximum, even_rows + odd_rows)


class _Layer(nn.Module):
    def __init__(self, convolution: nn.Conv2d) -> None:
        super().__init__()
        transform = torch.tensor(KERNEL_TRANSFORM)
        kernels = torch.einsum("ai,ocij,bj->aboc", transform, convolution.weight.detach(), transform).flatten(0, 1)
        self.kernels = nn.ParameterList(kernel[..., None, None].contiguous() for kernel in kernels)
        self.bias = convolution.bias

    def forward(self, phases: Phases) -> Phases:
        by_column = [_spread(even, odd, (0, 0, 1, -1)) for even, odd in zip(*phases, strict=True)]
        tiles = [tile for even, odd in zip(*by_column, strict=True) for tile in _spread(even, odd, (1, -1, 0, 0))]
        # Product 5 is the one that is added to all four outputs, so it carries the bias.
        products = [
            conv2d(tile, kernel, self.bias if index == 5 else None)
            for index, (tile, kernel) in enumerate(zip(tiles, self.kernels, strict=True))
        ]
        rows = [_gather(*products[first : first + 4]) for first in (0, 4, 8, 12)]
        columns = [_gather(*parts) for parts in zip(*rows, strict=True)]
        return [[phase.relu() for phase in row] for row in zip(*columns, strict=True)]


def _spread(even: torch.Tensor, odd: torch.Tensor, forwards: tuple[int, ...]) -> list[torch.Tensor]:
    """The input transform along one axis; `forwards` is the padding that shifts a phase one place along it."""
    previous_odd, next_even = pad(odd, forwards), pad(even, [-amount for amount in forwards])
    return [previous_odd - odd, even + odd, odd - even, even - next_even]


def _gather(a: torch.Tensor, b: torch.Tensor, c: torch.Tensor, d: torch.Tensor) -> list[torch.Tensor]:
    return [a + b + c, b - c - d]
