"""Settings and seeded weights that make every store cheap."""

import torch

C3D_CONVOLUTIONS = {"1a": 64, "2a": 128, "3a": 256, "3b": 256, "4a": 512, "4b": 512, "5a": 512, "5b": 512}
C3D_NARROWING = 16


def c3d_tensors(narrowing=1, seed=0):
    """Random weights under the names and shapes of OpenMMLab's Sports-1M file, spelt out apart from the network."""
    shapes, inputs = {}, 3
    for name, width in C3D_CONVOLUTIONS.items():
        shapes[f"conv{name}.conv"] = (width // narrowing, inputs, 3, 3, 3)
        inputs = width // narrowing
    shapes |= {"fc6": (4096 // narrowing, 8192 // narrowing), "fc7": (4096 // narrowing, 4096 // narrowing)}
    generator, tensors = torch.Generator().manual_seed(seed), {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = torch.nn.init.kaiming_normal_(torch.empty(shape), generator=generator)
        tensors[f"{name}.bias"] = 0.01 * torch.randn(shape[0], generator=generator)
    tensors["conv1a.conv.weight"] /= 128  # inputs are not scaled down from 0..255
    return tensors


def small_stores(folder):
    """Config entries, with a C3D checkpoint written into `folder`. Their features say nothing of the real networks'."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(c3d_tensors(C3D_NARROWING), folder / "seeded_c3d.pth")
    return {
        "models": {"appearance": "timm/resnet18.a1_in1k", "c3d": str(folder / "seeded_c3d.pth")},
        "hand_network": {"width": 96, "height": 64, "max_steps": 60, "batch_size": 4, "learning_rate": 0.003},
        "motion": {"side": 160, "points": 150},
        "appearance": {"side": 32},
        "c3d": {"narrowing": C3D_NARROWING},
        "crops": {"size": 56},
        "trajectories": {"side": 128, "tracks": 20},
        "codebook": {"gaussians": 2, "words": 16, "samples": 2000},
    }
