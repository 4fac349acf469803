"""Write a miniature data set into a folder. Each writer returns the truth: a Scene for each video's name.

`takes` is the number of videos of each of the `recipes` (1 or 2), every take by another person.
"""

import csv

import cv2
import numpy as np

from miniature.scene import make_scene

BEGAZE_3_1 = ["Time", "Type", "Trial", "L POR X [px]", "L POR Y [px]", "Frame", "Aux1", "L Event Info"]
BEGAZE_3_4 = [
    *("Time", "Type", "Trial", "L Pupil Diameter [mm]", "R Pupil Diameter [mm]"),
    *(f"{eye} POR {axis} [px]" for eye in "BLR" for axis in "XY"),
    "B AOI Hit",
    *(f"{eye} {measure} {axis}" for measure in ("EPOS", "GVEC") for eye in "LR" for axis in "XYZ"),
    *("Frame", "Aux1", "B Event Info"),
]


def write_sheet(folder, takes=3, recipes=2, action_s=1.2):
    """folder/sheet.csv, with videos, recipes, gaze tables and labels, and hand masks in folder/hands."""
    scenes, rows = {}, [["video", "recipe", "gaze", "labels", "person"]]
    for recipe, task in enumerate(["salad", "sandwich"][:recipes]):
        for take in range(takes):
            name = f"{task}_{take}"
            scene = scenes[name] = make_scene(recipe, take, 24, action_s)
            rows.append([f"videos/{name}.mp4", f"{task}.txt", f"gaze/{name}.csv", f"labels/{name}.csv", f"cook{take}"])
            scene.write_video(folder / rows[-1][0])
            _write_lines(folder / rows[-1][1], [f"{number}. {text}" for number, text in enumerate(scene.steps, 1)])
            gaze = np.column_stack([scene.times_s, scene.gaze]).round(5).tolist()
            _write_csv(folder / rows[-1][2], [["time_s", "x", "y"], *gaze])
            labels = [[span.start_s, span.end_s, span.step, span.verb, *span.objects] for span in scene.actions]
            _write_csv(folder / rows[-1][3], [["start_s", "end_s", "step", "verb", "objects"], *labels])
    _write_csv(folder / "sheet.csv", rows)
    write_hand_masks(folder / "hands", scenes)
    return scenes


def write_egtea(folder, takes=3, recipes=2, action_s=1.2, unlabelled=0):
    """EGTEA Gaze+, with hand masks in folder/hand14k. The last `unlabelled` videos get no step labels."""
    scenes = {}
    for recipe, task in enumerate(["R06-GreekSalad", "R02-TurkeySandwich"][:recipes]):
        for take in range(takes):
            scenes[f"{'P' if take % 2 else 'OP'}{take + 1:02}-{task}"] = make_scene(recipe, take, 24, action_s)
    official, start_stop = [], []
    for index, (name, scene) in enumerate(scenes.items()):
        scene.write_video(folder / "videos" / f"{name}.mp4")
        _write_begaze(folder / "gaze_data/gaze_data" / f"{name}.txt", scene, old=name.startswith("OP"))
        for span in scene.actions:
            start_ms, end_ms = round(span.start_s * 1000), round(span.end_s * 1000)
            verb, noun = span.verb.capitalize(), span.objects[0]
            cells = [len(official) + 1, f"{name}-{start_ms}-{end_ms}", name, start_ms, end_ms, f"{verb} {noun}"]
            official.append("; ".join(map(str, [*cells, verb, noun])))
        if index < len(scenes) - unlabelled:
            rows = [f"{s.step},{_frames(s, scene)},{s.verb.capitalize()},{s.objects[0]}," for s in scene.actions]
            _write_steps(folder, name.split("-")[2], name, scene, rows)
            start_stop.append(f"{name}\t5\t{len(scene.cameras) - 5}")
    header = "# Clip ID; Clip Prefix; Video Session; Starting Time (ms);  Ending Time (ms); Action; Verb; Noun(s)"
    _write_lines(folder / "action_annotation/raw_annotations/action_labels.csv", [header, *reversed(official)])
    _write_lines(folder / "steps/start_stop_frames.csv", start_stop)
    write_hand_masks(folder / "hand14k", scenes)
    return scenes


def write_beoid(folder, takes=3, recipes=2, action_s=1.2):
    """BEOID. As in the real files, the step labels leave out actions that are off the recipe. It has no hand masks."""
    scenes = {}
    top = folder / "Bristol_Egocentric_Object_Interactions_Dataset_2014"
    for recipe, task in enumerate(["Sink", "Desk"][:recipes]):
        for take in range(takes):
            name = f"{take:02}_{task}1"
            scene = scenes[name] = make_scene(recipe, take, 30, action_s)
            scene.write_video(top / f"Videos_{task}" / f"{name}.avi")
            points = np.nan_to_num(scene.gaze * (640, 480), nan=-2000)
            _write_lines(
                top / "TrackedGaze_2DAnd3D" / f"{name}_3DGazeData.txt",
                [
                    f"0:00:{frame / 30 + 1.93:05.2f}\t{frame + 15000} {x:.1f}\t{y:.1f}{' -1' * 9}"
                    for frame, (x, y) in enumerate(points)
                ],
            )
            rows = [
                (span.step, f"{_frames(span, scene)},{span.verb}.v.1, {span.objects[0]},") for span in scene.actions
            ]
            _write_lines(folder / "Annotations" / f"{name}.csv", [row for _, row in rows])
            _write_steps(folder, task, name, scene, [f"{step},{row}" for step, row in rows if step])
    return scenes


def write_hand_masks(folder, scenes, every=12):
    """Images/ and Masks/ as in hand14k. Some masks are empty."""
    for part in ("Images", "Masks"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, scene in scenes.items():
        for frame in range(0, len(scene.cameras), every):
            cv2.imwrite(str(folder / "Images" / f"{name}_{frame:06}.jpg"), scene.image(frame)[..., ::-1])
            cv2.imwrite(str(folder / "Masks" / f"{name}_{frame:06}.png"), scene.hand_mask(frame) * np.uint8(255))


def _frames(span, scene):
    return f"{round(span.start_s * scene.fps)},{round(span.end_s * scene.fps)}"


def _write_steps(folder, task, name, scene, rows):
    steps = [f"{number} {text}" for number, text in enumerate(scene.steps, 1)]
    _write_lines(folder / "steps/recipes" / f"{task}.txt", [*steps, "0 Unknown"])
    _write_lines(folder / "steps/annotations" / task / f"{name}.csv", rows)


def _write_begaze(path, scene, old):
    """30 samples a second, in a calibration area four times the video's size."""
    lines = ["## [BeGaze]", f"## Version:\tBeGaze {'3.1.77' if old else '3.4.46'}", "## Sample Rate:\t30"]
    lines += ["## [Calibration]", "## Calibration Area:\t1280\t960", "##", "\t".join(BEGAZE_3_1 if old else BEGAZE_3_4)]
    for sample in range(int(scene.duration_s * 30)):
        frame = sample * scene.fps // 30
        x, y = np.nan_to_num(scene.gaze[frame] * (1280, 960)).round(2)
        start, event = [1611931665 + sample * 33333, "SMP", 1], "Fixation" if x else "Blink"
        if old:
            cells = [*start, x, y, frame, "", event]
        else:
            timecode = f"00:{frame // 24 // 60:02}:{frame // 24 % 60:02}:{frame % 24:02}"
            cells = [*start, 3.6, 3.6, x, y, x - 45, y, x + 45, y, "-", *[0.0] * 12, timecode, "", event]
        lines.append("\t".join(map(str, cells)))
    _write_lines(path, lines, "\r\n")


def _write_lines(path, lines, ending="\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(line + ending for line in lines), newline="")


def _write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
