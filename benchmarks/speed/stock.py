"""What a competent user would write: an OpenCV read loop, and transformers in batches in fp32.

python stock.py CORES RECIPE FRAMES.json      # {video: [frame numbers]}
"""

import json
import sys
from pathlib import Path

import cv2
import torch
from transformers import AutoModel, AutoProcessor

NAME = "google/siglip2-base-patch16-224"
BATCH = 16


def batches(video: str, wanted: set[int]):
    capture, batch, number = cv2.VideoCapture(video), [], 0
    while capture.grab():
        if number in wanted:
            batch.append(cv2.cvtColor(capture.retrieve()[1], cv2.COLOR_BGR2RGB))
        if len(batch) == BATCH:
            yield batch
            batch = []
        number += 1
    if batch:
        yield batch


@torch.inference_mode()
def main(cores: str, recipe: str, frames: str) -> None:
    torch.set_num_threads(int(cores))
    model = AutoModel.from_pretrained(NAME, local_files_only=True)
    processor = AutoProcessor.from_pretrained(NAME, local_files_only=True)
    steps = Path(recipe).read_text().lower().splitlines()
    text = model.get_text_features(**processor(text=steps, padding="max_length", max_length=64, return_tensors="pt"))
    for video, numbers in json.loads(Path(frames).read_text()).items():
        images = [
            model.get_image_features(**processor(images=batch, return_tensors="pt")).pooler_output
            for batch in batches(video, set(numbers))
        ]
        scores = torch.cat(images) @ torch.nn.functional.normalize(text.pooler_output).T
        assert len(scores) == len(numbers)
        print(video, scores.argmax(1).tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
