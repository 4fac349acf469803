"""The paper's stores as a competent user would make them: one OpenCV read loop, and batches in fp32 torch.

python plain_stores.py same|paper VIDEO WORK CORES

same:  stepalign's own networks and settings, with the results saved to WORK/plain.npz for comparison.
paper: the pipeline at its published size, with an FCN ResNet-101 for hands at 320x240 and ResNet-101 on the crops,
       and without whole-frame VGG16. Those two have seeded random weights, which take the same time as real ones.

Prints the seconds spent in the loop, after the networks were loaded.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
import torchvision

from stepalign.config.stores import C3DSettings, Models, MotionSettings
from stepalign.core.streams import batched
from stepalign.features.appearance.extract import hands_alone
from stepalign.features.appearance.network import Appearance
from stepalign.features.c3d.network import load_c3d
from stepalign.features.hand_masks.network import load_hand_network
from stepalign.features.motion.homography import estimate_motion, find_points, nine_numbers
from stepalign.networks.weights import fetch

BATCH = 8


def read(video):
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read()[1]) is not None:
        yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)


def resized(frames, size):
    return np.stack([cv2.resize(frame, size, interpolation=cv2.INTER_AREA) for frame in frames])


def run(network, images):
    return network(torch.from_numpy(images)).numpy()


def taking_bytes(network):
    return lambda images: network(images.permute(0, 3, 1, 2) / 255)


def main(kind, video, work, cores):
    torch.set_num_threads(cores)
    cv2.setNumThreads(cores)
    torch.manual_seed(0)
    vgg, c3d = Appearance(fetch(Models().appearance).path), load_c3d(work / "c3d.pth", C3DSettings())
    if kind == "same":
        segment, mask_size = load_hand_network(work / "hands.safetensors"), (256, 192)
    else:
        fcn = torchvision.models.segmentation.fcn_resnet101(weights_backbone=None, num_classes=1).eval()
        segment, mask_size = taking_bytes(lambda images: fcn(images)["out"][:, 0]), (320, 240)
        objects = taking_bytes(torchvision.models.resnet101().eval())
    motion, before, clip, results = MotionSettings(), None, [], defaultdict(list)
    start = time.perf_counter()
    for frames in batched(read(video), BATCH):
        height, width = frames[0].shape[:2]
        masks, images = run(segment, resized(frames, mask_size)) > 0, resized(frames, (224, 224))
        results["masks"].append(masks)
        results["hands"].append(run(vgg, np.stack(list(map(hands_alone, images, masks)))))

        top, left = height // 2 - 200, width // 2 - 200
        crops = resized([frame[top : top + 400, left : left + 400] for frame in frames], (224, 224))
        if kind == "same":
            results["frame"].append(run(vgg, images))
            results["crops"] += [cv2.imencode(".jpg", crop)[1].ravel() for crop in crops]
        else:
            results["objects"].append(run(objects, crops))

        for small, mask in zip(resized(frames, (motion.side, motion.side * height // width)), masks, strict=True):
            after = find_points(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), mask, motion.points)
            found = estimate_motion(before, after, motion.min_inliers).homography if before else None
            results["motion"].append(nine_numbers(found, small.shape)[None])
            before = after

        across = round(128 * width / height)
        clip = [*clip[-8:], *resized(frames, (across, 128))[:, 8:120, (across - 112) // 2 :][:, :, :112]]
        if len(clip) == 16:
            results["c3d"].append(run(c3d, np.stack(clip)[None]))
    np.savez(work / "plain.npz", **{name: np.concatenate(parts) for name, parts in results.items()})
    print(time.perf_counter() - start)


if __name__ == "__main__":
    with torch.inference_mode():
        main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]))
