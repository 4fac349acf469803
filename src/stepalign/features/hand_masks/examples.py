"""Images with hand masks: finding, checking and augmenting them."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from stepalign.core.errors import InputError

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png"}


def find_pairs(images_folder: Path, masks_folder: Path) -> list[tuple[Path, Path]]:
    """Each picture with the PNG of the same stem."""
    images, masks = _by_stem(images_folder, IMAGE_SUFFIXES), _by_stem(masks_folder, {".png"})
    if not images:
        raise InputError(f"{images_folder}: no JPEG or PNG images to train the hand network on")
    if missing := sorted(images.keys() - masks.keys()):
        raise InputError(
            f"{images[missing[0]]}: no mask {masks_folder / missing[0]}.png "
            f"({len(missing)} of {len(images)} images have none)"
        )
    return [(images[stem], masks[stem]) for stem in sorted(images)]


def read_pair(image_path: Path, mask_path: Path) -> tuple[np.ndarray, np.ndarray]:
    """The RGB image, and its mask: true wherever the file is neither black nor transparent."""
    image, stored = _read(image_path, cv2.IMREAD_COLOR_RGB), np.atleast_3d(_read(mask_path, cv2.IMREAD_UNCHANGED))
    mask = np.asarray(stored[..., :3].any(axis=2) & stored[..., 3:].all(axis=2))
    if abs(image.shape[1] / image.shape[0] * mask.shape[0] / mask.shape[1] - 1) > 0.02:
        raise InputError(
            f"{mask_path}: the mask is {mask.shape[1]}x{mask.shape[0]}, "
            f"but its image is {image.shape[1]}x{image.shape[0]}"
        )
    return image, mask


@dataclass(frozen=True)
class Example:
    """A pair at the network's size, compressed so that tens of thousands fit in memory."""

    jpeg: np.ndarray
    png: np.ndarray
    hand_share: float

    @classmethod
    def read(cls, pair: tuple[Path, Path], size: tuple[int, int]) -> "Example":
        image, mask = read_pair(*pair)
        small_image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        small_mask = cv2.resize(mask.astype(np.uint8) * 255, size, interpolation=cv2.INTER_AREA)
        return cls(cv2.imencode(".jpg", small_image)[1], cv2.imencode(".png", small_mask)[1], float(mask.mean()))

    def augmented(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The image under a random view and light, and the share of each pixel that is hand."""
        image, mask = _decode(self.jpeg), _decode(self.png)
        size = mask.shape[::-1]
        view = _random_view(np.array(size), rng)
        image, mask = (cv2.warpAffine(part, view, size, borderMode=cv2.BORDER_REFLECT) for part in (image, mask))
        return _random_light(image, rng), mask.astype(np.float32) / 255


def _random_view(size: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    angle, zoom, stretch = rng.uniform(-0.4, 0.4), np.exp(rng.uniform(-0.2, 0.5)), np.exp(rng.uniform(-0.15, 0.15))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = zoom * turn @ np.diag([rng.choice([-1, 1]) * stretch, 1 / stretch])
    centre = size * (0.5 + rng.uniform(-0.15, 0.15, 2))
    return np.column_stack([linear, size / 2 - linear @ centre])


def _random_light(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    saturation, gains = rng.uniform(0.6, 1.4), np.exp(rng.uniform(-0.3, 0.3) + rng.uniform(-0.1, 0.1, (3, 1)))
    image = cv2.transform(image, gains * (saturation * np.eye(3) + (1 - saturation) / 3))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.uniform(-0.35, 0.35))
    image = cv2.LUT(image, curve.round().astype(np.uint8))
    return cv2.blur(image, rng.integers(1, 5, 2).tolist()) if rng.random() < 0.25 else image


def _by_stem(folder: Path, suffixes: set[str]) -> dict[str, Path]:
    # Names with a leading dot are the sidecar files that macOS leaves in archives.
    return {path.stem: path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in suffixes}


def _read(path: Path, flags: int) -> np.ndarray:
    content = np.fromfile(path, np.uint8)
    image = cv2.imdecode(content, flags) if content.size else None
    if image is None:
        raise InputError(f"{path}: not a readable image")
    return image


def _decode(content: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.imdecode(content, cv2.IMREAD_UNCHANGED))
