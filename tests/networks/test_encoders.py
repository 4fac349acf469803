import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.config.general import Embeddings, Models
from stepalign.core.errors import InputError
from stepalign.core.store import open_store
from stepalign.core.vectors import unit
from stepalign.evidence.signals import MOVING, STILL
from stepalign.features.embeddings.extract import embed_video
from stepalign.features.embeddings.focus import BLOCK, with_focus
from stepalign.features.embeddings.pixel_change import PixelChange
from stepalign.networks.encoders.images import load_image_encoder
from stepalign.networks.encoders.text import caption_tokenizer, embed_captions, embed_sentences, pieces
from stepalign.networks.runtime import Runtime, quickest
from stepalign.networks.weights import Weights, fetch
from stepalign.video.frames import read_frames
from stepalign.workflow.home import HOME

VIDEO = HOME / "examples/videos/take1.mp4"
TEXTS = ["Whisk the batter", "Top the lettuce leaves with the tuna mixture, and serve at once"]


@pytest.fixture(scope="module")
def siglip():
    return fetch(Models().embeddings)


def test_the_fast_path_agrees_with_transformers_in_fp32(siglip, tmp_path):
    import torch
    from transformers import AutoModel, AutoProcessor

    embed_video(VIDEO, Embeddings(frames_per_s=0.2), siglip, quickest(threads=2), tmp_path / "store.h5")
    images = [frame.image for frame in read_frames(VIDEO, 0.2)]
    inputs = AutoProcessor.from_pretrained(siglip.path)(
        text=[text.lower() for text in TEXTS], images=images, padding="max_length", max_length=64, return_tensors="pt"
    )
    with torch.no_grad():
        stock = AutoModel.from_pretrained(siglip.path)(**inputs)
    with open_store(tmp_path / "store.h5") as store:
        assert (store["embedding"][:] * stock.image_embeds.numpy()).sum(1).mean() > 0.98
        assert str(quickest()) in store.attrs["settings"]
    captions = embed_captions(TEXTS, siglip, Runtime("cpu", quickest("cpu").precision))
    assert (captions * stock.text_embeds.numpy()).sum(1).min() > 0.995


def test_the_focus_is_the_stock_head_with_a_bias_on_its_attention(tiny_siglip):
    import torch
    from transformers import SiglipVisionModel

    encode, pool, side = load_image_encoder(Weights.local(tiny_siglip), Runtime())
    tokens = encode(np.random.default_rng(0).integers(256, size=(3, side, side, 3), dtype=np.uint8))
    first_two = np.broadcast_to(np.float32([0, 0, -1e4, -1e4])[:, None], (3, 4, 1))
    pooled = pool(np.concatenate([tokens, first_two], axis=2))
    head = SiglipVisionModel.from_pretrained(tiny_siglip).head
    with torch.no_grad():
        stock = np.stack([head(torch.from_numpy(tokens[:, :count])) for count in (4, 2)], axis=1)
    assert pooled == pytest.approx(stock, abs=1e-4)


@pytest.mark.parametrize("count", [20, BLOCK + 1])
def test_the_focus_goes_to_the_middle_and_to_what_is_new(count):
    scene = np.random.default_rng(0).normal(size=(49, 8)).astype(np.float32)
    changed = scene.copy()
    changed[8] *= -1
    frames = [(float(time_s), scene) for time_s in range(count - 1)] + [(count - 1.0, changed)]
    times_s, tokens = zip(*with_focus(frames), strict=True)
    assert times_s == tuple(range(count))
    assert np.array_equal(tokens[-1][:, :-1], changed)
    assert [tokens[index][:, -1].argmax() for index in (0, -1)] == [24, 8]


def test_noise_is_no_movement_and_a_small_hand_is():
    random, change = np.random.default_rng(0), PixelChange()
    images = random.normal(100, 6, (3, 228, 228, 3)).astype(np.uint8)
    images[2, 100:112, 100:112] += 60
    first, noise, hand = map(change, images)
    assert first == 0 < noise < STILL < MOVING < hand


def test_sentences_agree_with_transformers():
    import torch
    from transformers import AutoModel, AutoTokenizer

    weights = fetch(Models().sentences)
    tokenizer, model = AutoTokenizer.from_pretrained(weights.path), AutoModel.from_pretrained(weights.path)
    with torch.no_grad():
        stock = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0).numpy() for text in TEXTS]
    assert embed_sentences(TEXTS, weights, Runtime()) == pytest.approx(unit(np.array(stock)), abs=1e-3)


def test_the_end_of_a_long_step_counts(siglip):
    opening = "Take care, work slowly and keep everything tidy as you go. " * 8
    runtime = Runtime("cpu", quickest("cpu").precision)
    cucumber, batter = embed_captions([f"{opening}Chop the cucumber", f"{opening}Whisk the batter"], siglip, runtime)
    assert (cucumber - batter) @ embed_captions(["chop the cucumber"], siglip, runtime)[0] > 0


def test_pieces_fit_and_lose_nothing(siglip):
    tokenizer = caption_tokenizer(siglip)

    @given(st.text("ab 切é", min_size=1, max_size=400))
    def check(text):
        parts = pieces(text, tokenizer.encode, 16)
        assert max(map(len, parts)) <= 16
        assert "".join(tokenizer.decode(parts)).replace(" ", "") == text.replace(" ", "")

    check()


def test_missing_tensors_are_never_made_up(tiny_siglip, tmp_path):
    from safetensors.numpy import load_file, save_file

    folder = shutil.copytree(tiny_siglip, tmp_path / "damaged")
    tensors = load_file(folder / "model.safetensors")
    del tensors["vision_model.post_layernorm.weight"]
    save_file(tensors, folder / "model.safetensors")
    with pytest.raises(InputError, match="post_layernorm"):
        load_image_encoder(Weights.local(folder), Runtime())


def test_a_model_on_disk_needs_no_network_and_no_telemetry_is_loaded(siglip):
    code = f"""
import sys
def refuse(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), arguments
sys.addaudithook(refuse)
from stepalign.networks import runtime, weights
print(weights.fetch({siglip.name!r}).identity)
runtime.openvino()
from huggingface_hub.utils import build_hf_headers
assert "torch/" not in build_hf_headers()["user-agent"]
assert not [name for name, module in sys.modules.items() if name.startswith("openvino_telemetry") and module]
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == siglip.identity
