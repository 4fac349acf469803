"""One performance of a recipe: what happens, where the head points, and how each frame looks.

An object is told by its colour and shape, a verb by how the hand moves. During an action the head is nearly still and
gaze rests on the held object; between actions the head turns and no hand shows. Other objects lie about throughout.
"""

from dataclasses import dataclass
from functools import cache

import av
import cv2
import numpy as np

from stepalign.core.spans import Span

SIZE = (320, 240)
BORDER = 100  # how far the worktop reaches past the frame
SKIN = (224, 165, 130)
OBJECTS = {  # RGB, and the number of corners
    "tomato": ((220, 30, 30), 16),
    "lettuce": ((40, 200, 50), 5),
    "bowl": ((40, 70, 230), 16),
    "cheese": ((245, 225, 40), 3),
    "onion": ((170, 40, 190), 6),
    "sponge": ((40, 215, 225), 4),
}
HAND_PATHS = {
    "cut": lambda phase: (0, 12 * np.sin(3 * phase)),
    "wash": lambda phase: (12 * np.sin(3 * phase), 0),
    "take": lambda phase: (0, 4 * phase - 12),
}
RECIPES = (
    (("cut", "tomato"), ("wash", "lettuce"), ("take", "bowl")),
    (("take", "cheese"), ("cut", "onion"), ("wash", "tomato")),
)
OFF_RECIPE = ("take", "sponge")


def step_texts(recipe):
    return [f"{verb.capitalize()} the {noun}" for verb, noun in RECIPES[recipe]]


@dataclass
class Scene:
    fps: int
    steps: list[str]
    actions: list[Span]
    """Each with its verb, object and step; one is off the recipe, with step 0."""
    cameras: np.ndarray
    """(frames, 3, 3): from the worktop to each frame's pixels."""
    gaze: np.ndarray
    """(frames, 2): fractions of the frame; NaN during the one blink."""
    held_at: np.ndarray
    """(frames, 2): the held object's centre in pixels; NaN between actions."""

    @property
    def times_s(self):
        return np.arange(len(self.cameras)) / self.fps

    @property
    def duration_s(self):
        return len(self.cameras) / self.fps

    def homography(self, first, second):
        """From the pixels of one frame to those of another."""
        matrix = self.cameras[second] @ np.linalg.inv(self.cameras[first])
        return matrix / matrix[2, 2]

    def action_at(self, frame):
        return next((span for span in self.actions if span.start_s <= frame / self.fps < span.end_s), None)

    def hand_mask(self, frame):
        mask = np.zeros(SIZE[::-1], np.uint8)
        if self.action_at(frame):
            x, y = np.round(self.held_at[frame] + (30, 34)).astype(int).tolist()
            cv2.line(mask, (x, y), (x + 50, SIZE[1] + 30), 1, 36)
            cv2.circle(mask, (x, y), 26, 1, -1)
            for finger in (-24, -8, 8):
                cv2.line(mask, (x, y), (x + finger, y - 34), 1, 9)
        return mask.astype(bool)

    def image(self, frame):
        image = cv2.warpPerspective(_worktop(), self.cameras[frame], SIZE, borderMode=cv2.BORDER_REFLECT)
        if action := self.action_at(frame):
            _draw_object(image, action.objects[0], self.held_at[frame], radius=34)
            rows, columns = np.nonzero(self.hand_mask(frame))
            x, y = np.round(self.held_at[frame]).astype(int)
            # Freckles move with the hand, and mislead a matcher that does not leave them out.
            image[rows, columns] = SKIN + _freckles()[(rows - y) % 256, (columns - x) % 256, None]
        return image

    def write_video(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with av.open(str(path), "w") as container:
            if path.suffix == ".avi":
                stream = container.add_stream("mjpeg", self.fps, pix_fmt="yuvj420p", options={"qmax": "4"})
            else:
                stream = container.add_stream("libx264", self.fps, options={"crf": "20", "preset": "ultrafast"})
            stream.width, stream.height, stream.thread_count = *SIZE, 1
            for frame in range(len(self.cameras)):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(self.image(frame), format="rgb24")))
            container.mux(stream.encode())


def make_scene(recipe=0, seed=0, fps=24, action_s=1.2):
    """Four actions of about `action_s` each, with gaps of about half that."""
    random = np.random.default_rng([seed, recipe])
    plan = [(step, *pair) for step, pair in enumerate(RECIPES[recipe], 1)]
    plan.insert(random.integers(1, len(plan) + 1), (0, *OFF_RECIPE))
    actions, held_at, speeds = [], [], []
    for item in [*plan, None]:
        gap = round(fps * action_s * random.uniform(0.4, 0.6))
        held_at += [(np.nan, np.nan)] * gap
        speeds += [0.12] * gap
        if item:
            step, verb, noun = item
            length = round(fps * action_s * random.uniform(0.85, 1.15))
            actions.append(Span(len(speeds) / fps, (len(speeds) + length) / fps, step, verb, (noun,)))
            centre = random.uniform((110, 80), (200, 130))
            held_at += [centre + HAND_PATHS[verb](phase) for phase in np.linspace(0, 2 * np.pi, length)]
            speeds += [0.01] * length
    held_at, turn = np.array(held_at), np.cumsum(speeds) + random.uniform(0, 6)
    wandering = 0.5 + 0.3 * np.stack([np.sin(3 * turn), np.cos(2 * turn)], axis=1)
    gaze = np.where(np.isnan(held_at), wandering, (held_at + random.normal(0, 1.5, held_at.shape)) / SIZE)
    gaze[1 : 1 + round(fps * action_s * 0.3)] = np.nan
    return Scene(fps, step_texts(recipe), actions, np.array([_camera(angle) for angle in turn]), gaze, held_at)


def _camera(turn):
    roll = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), 3 * np.sin(0.9 * turn), 1 + 0.03 * np.cos(turn))
    pan = [[1, 0, 45 * np.sin(turn) - BORDER], [0, 1, 25 * np.cos(1.3 * turn) - BORDER], [0, 0, 1]]
    return np.vstack([roll, [8e-5 * np.sin(turn), 0, 1]]) @ pan


def _draw_object(image, noun, centre, radius):
    colour, corners = OBJECTS[noun]
    angles = np.arange(corners) * 2 * np.pi / corners
    outline = centre + radius * np.stack([np.sin(angles), -np.cos(angles)], axis=1)
    cv2.fillPoly(image, [np.round(outline).astype(np.int32)], colour, cv2.LINE_AA)


@cache
def _worktop():
    random = np.random.default_rng(0)
    width, height = (side + 2 * BORDER for side in SIZE)
    image = np.full((height, width, 3), 110, np.uint8)
    for x, y, across, down, grey in random.integers((0, 0, 5, 5, 30), (width, height, 26, 26, 200), (900, 5)):
        image[y : y + down, x : x + across] = grey
    for index, noun in enumerate(OBJECTS):
        _draw_object(image, noun, np.array([BORDER + 20 + 56 * index, BORDER + 12 + 216 * (index % 2)]), radius=12)
    return cv2.GaussianBlur(image, (0, 0), 0.7)


@cache
def _freckles():
    return np.random.default_rng(1).integers(-25, 25, (64, 64)).repeat(4, 0).repeat(4, 1)
