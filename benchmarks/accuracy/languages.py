"""zero_shot with recipes in other languages. The translations are model-written.

    python -m benchmarks.accuracy.languages [--translations FILE]

It scores the example's videos. FILE is JSON, {language: {recipe: [steps]}}, with EGTEA's recipes in other languages:
those are scored on the reels and on EGTEA's tables, whose actions stay in English.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.material import Material, parse_arguments
from benchmarks.accuracy.measure import scores, table

EXAMPLE = {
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
}


def f1(material: Material, cases: list[Case], steps: dict[str, list[str]]) -> float:
    translated = [replace(case, steps=steps[case.recipe]) for case in cases if case.recipe in steps]
    return scores(material.encode(translated)).f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--translations", type=Path)
    material, args = parse_arguments(parser)
    example = {"English": material.example[0].steps} | EXAMPLE
    table(
        ["", "example"], ([name, f1(material, material.example, {"example": each})] for name, each in example.items())
    )
    if args.translations:
        translations = json.loads(args.translations.read_bytes())
        recipes = set().union(*translations.values())
        english = {case.recipe: case.steps for case in material.egtea if case.recipe in recipes}
        rows = (
            [name, f1(material, material.reels, each), f1(material, material.egtea, each)]
            for name, each in ({"English": english} | translations).items()
        )
        table(["", "reels", "EGTEA's tables"], rows)


if __name__ == "__main__":
    main()
