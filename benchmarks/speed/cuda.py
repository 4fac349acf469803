"""A video's frame embeddings on a GPU, beside the stock way on the same GPU: python -m benchmarks.speed.cuda

The weights are seeded ones of SigLIP 2 base's shape, so that it runs on a node with no network.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.speed.footage import GLASSES, footage
from benchmarks.speed.timing import timed
from stepalign.common.runtime import quickest
from stepalign.common.store import open_store
from stepalign.common.weights import Weights
from stepalign.config.core import Embeddings
from stepalign.embeddings.frames import embed_video


def ours(video: Path, work: Path) -> None:
    embed_video(video, Embeddings(), Weights("seeded", work, "0"), quickest("cuda", threads=16), work / "store.h5")


def stock(video: Path, work: Path) -> None:
    import torch
    from transformers import SiglipImageProcessor, SiglipVisionModel

    from benchmarks.speed.stock import batches

    model, processor = SiglipVisionModel.from_pretrained(work).cuda(), SiglipImageProcessor(resample=2)
    with open_store(work / "store.h5") as store, torch.inference_mode():
        wanted = set(np.round(store["time_s"][:] * GLASSES.fps).astype(int).tolist())
        inputs = (processor(images=batch, return_tensors="pt").to("cuda") for batch in batches(str(video), wanted))
        vectors = torch.nn.functional.normalize(torch.cat([model(**each).pooler_output for each in inputs]))
        print(f"mean cosine {(store['embedding'][:] * vectors.cpu().numpy()).sum(1).mean():.4f}", file=sys.stderr)


def main() -> None:
    import torch
    from transformers import SiglipConfig, SiglipModel

    with tempfile.TemporaryDirectory() as folder:
        torch.manual_seed(0)
        SiglipModel(SiglipConfig(vision_config={"image_size": 224})).save_pretrained(folder)
        print(torch.cuda.get_device_name())
        for length_s in (600, 3600):
            video = footage(GLASSES, length_s, Path(folder))
            for side in ("ours", "stock"):
                print(length_s, side, timed(sys.executable, "-m", __spec__.name, side, video, folder), flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        {"ours": ours, "stock": stock}[sys.argv[1]](*map(Path, sys.argv[2:]))
    else:
        main()
