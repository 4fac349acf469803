"""Score zero_shot on the example's videos with its recipe in other languages: languages.py OUT [CORES]

The translations are model-written. The control's steps have nothing to do with the videos.
"""

import sys
from pathlib import Path

from stepalign.api import align
from stepalign.common.files import write_text
from stepalign.datasets.load import labels_of, steps_of
from stepalign.datasets.sheet import read_sheet
from stepalign.scores.measures import score

RECORDINGS = read_sheet(Path(__file__).parent.parent / "examples" / "sheet.csv")
RECIPES = {
    "English": steps_of(RECORDINGS[0]),
    "German": [
        "Die Gurke hacken oder reiben",
        "Den Teig mit dem Schneebesen verrühren",
        "Den Mais in der Schüssel gut mischen",
        "Die Salatblätter mit der Thunfischmischung belegen",
    ],
    "French": [
        "Hacher ou râper le concombre",
        "Fouetter la pâte",
        "Bien mélanger le maïs dans le bol",
        "Garnir les feuilles de laitue du mélange au thon",
    ],
    "Spanish": [
        "Pica o ralla el pepino",
        "Bate la masa",
        "Mezcla bien el maíz en el bol",
        "Cubre las hojas de lechuga con la mezcla de atún",
    ],
    "Chinese": ["把黄瓜切碎或擦丝", "搅打面糊", "把碗里的玉米拌匀", "把金枪鱼馅放在生菜叶上"],
    "Japanese": [
        "きゅうりを刻むかすりおろす",
        "生地を泡立て器で混ぜる",
        "ボウルのコーンをよく混ぜる",
        "レタスの葉にツナをのせる",
    ],
    "control": ["Loosen the wheel nuts", "Jack up the car", "Fit the spare wheel", "Lower the car"],
}


def main(out: Path, cores: int | None) -> None:
    truth = {recording.name: labels_of(recording) for recording in RECORDINGS}
    videos = [recording.video for recording in RECORDINGS]
    for language, steps in RECIPES.items():
        write_text(out / "recipe.txt", "".join(f"{number}. {text}\n" for number, text in enumerate(steps, 1)))
        found = align(out / "recipe.txt", videos, out, cores=cores, quiet=True)
        print(f"{language:10} F1 {score(truth, found.spans).f1:.2f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
