"""Settings of the feature stores."""

from typing import Literal

from pydantic import Field

from stepalign.config.section import ConfigPath, ModelSource, Section


class StoreSettings(Section):
    max_frames_per_s: float = Field(30, gt=0, le=240)
    """Every frame is stored up to this rate; faster video is thinned to it. Time and disk grow in proportion."""


class HandNetworkSettings(Section):
    width: int = Field(256, ge=64, le=2048, multiple_of=32)
    """Frames are squeezed to this size for the network, and masks are stored at it."""
    height: int = Field(192, ge=64, le=2048, multiple_of=32)
    epochs: int = Field(30, ge=1)
    """Passes over the images."""
    max_steps: int = Field(20_000, ge=1)
    """A large folder gets fewer passes, so as to stay near this many batches."""
    batch_size: int = Field(8, ge=2)
    learning_rate: float = Field(2e-3, gt=0)
    seed: int = Field(0, ge=0)


class HandSettings(Section):
    network: ConfigPath | None = None
    """A file from results/hand_network/, to use for every data set instead of training one."""


class MotionSettings(Section):
    side: int = Field(320, ge=96, le=2048)
    """Frames are shrunk to this many pixels on their longer side."""
    points: int = Field(300, ge=16, le=5000)
    """ORB points a frame."""
    min_inliers: int = Field(12, ge=5)
    """With fewer agreeing matches, the frame's nine numbers are zeros."""


class AppearanceSettings(Section):
    side: int = Field(224, ge=32, le=1024, multiple_of=32)
    """Frames are squeezed to a square of this side."""


class C3DSettings(Section):
    stride: int = Field(8, ge=1, le=16)
    """Frames from the start of one 16-frame window to the next."""
    channel_order: Literal["rgb", "bgr"] = "rgb"
    """Belongs to the weights. The default follows OpenMMLab's pipeline; checkpoints used in Caffe's way take bgr."""
    mean: tuple[float, float, float] = (104, 117, 128)
    """Belongs to the weights, in their channel order. Caffe's Sports-1M mean is about [90.25, 97.66, 101.41]."""
    narrowing: Literal[1, 2, 4, 8, 16, 32] = 1
    """Divides the width of every layer, for a small checkpoint of your own."""


class CropSettings(Section):
    box: int = Field(400, ge=8)
    """The side of the square around the gaze, in pixels of the tracker's calibration area, or else of the video."""
    size: int = Field(224, ge=16, le=1024)
    """The side of the stored crops. Training crops are 8/7 as wide, in the scene and in pixels."""
    training_every: int = Field(5, ge=1)
    """One frame in this many also gets a training crop."""
    quality: int = Field(80, ge=1, le=100)
    """Of the JPEG compression."""


class TrajectorySettings(Section):
    side: int = Field(320, ge=96, le=2048)
    """Frames are brought to this many pixels on their longer side."""
    every: int = Field(5, ge=1, le=15)
    """New tracks start once in this many frames."""
    tracks: int = Field(40, ge=1, le=2000)
    """How many of those that start together are kept."""
    seed: int = Field(0, ge=0)


class CodebookSettings(Section):
    gaussians: int = Field(64, ge=1)
    """A Fisher vector has 396 numbers for each."""
    words: int = Field(2000, ge=1)
    """For each of HOG, HOF and MBH."""
    samples: int = Field(100_000, ge=128)
    """Trajectories drawn from the training videos."""
    seed: int = Field(0, ge=0)


class Models(Section):
    hand_encoder: ModelSource = "timm/resnet18.a1_in1k"
    """The timm model that the hand network starts from."""
    appearance: ModelSource = "timm/vgg16.tv_in1k"
    """A timm model, whose last hidden layer describes hands and whole frames."""
    c3d: ModelSource = (
        "https://download.openmmlab.com/mmaction/recognition/c3d/c3d_sports1m_pretrain_20201016-dcc47ddc.pth"
    )
    """A C3D checkpoint in OpenMMLab's layout."""


class Settings(Section):
    stores: StoreSettings = StoreSettings()
    """What hand masks, head motion, VGG16, C3D, crops and trajectories have in common."""
    hand_network: HandNetworkSettings = HandNetworkSettings()
    """Training the hand segmentation network on a data set's `hand_masks` folder."""
    hands: HandSettings = HandSettings()
    """Hand masks."""
    motion: MotionSettings = MotionSettings()
    """Head motion."""
    appearance: AppearanceSettings = AppearanceSettings()
    """VGG16 on the hands and on whole frames."""
    c3d: C3DSettings = C3DSettings()
    """C3D features."""
    crops: CropSettings = CropSettings()
    """Crops around the gaze, for recognising objects."""
    trajectories: TrajectorySettings = TrajectorySettings()
    """Improved dense trajectories, for the baselines."""
    codebook: CodebookSettings = CodebookSettings()
    """Each fold's encoding of the trajectories."""
