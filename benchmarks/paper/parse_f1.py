"""Score the recipe parser on the English Recipe Flow Graph corpus (Yamakata et al.), in its CoNLL-U form.

    python benchmarks/paper/parse_f1.py dev.conllu [--config FILE]

Each sentence is a step. A verb and an object match the corpus by the verb as written and the object's last word,
less any plural ending. The corpus's participles ("chopped onion") and pronouns can therefore never be matched.
"""

import argparse
import ast
import re
from pathlib import Path

from stepalign.config.load import load_config
from stepalign.paper.parsing.model import stanza_weights
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.syntax import Parser

LINKS = {"primary": {"t"}, "secondary": {"d", "t-comp", "f-comp"}}


def stem(name):
    return re.sub(r"([iv]?es|[seyf])$", "", name.lower().split()[-1])


def read_sentences(path):
    for recipe in path.read_text(encoding="utf-8").strip().split("\n\n"):
        for sentence in re.split(r"(?m)(?:^\d+\t\.\t.*\n?)", recipe):
            if rows := [line.split("\t") for line in sentence.splitlines()]:
                yield rows


def linked_pairs(rows, role):
    verbs = {int(row[0]): row[1].lower() for row in rows if row[4] == "B-Ac"}
    things = []
    for _, word, _, _, tag, _, head, link, more, *_ in rows:
        if tag.startswith("I-") and things:
            things[-1][0] = word
        else:
            links = [(int(head), link), *(() if more == "_" else ast.literal_eval(more))]
            things.append([word, links if tag in ("B-F", "B-T") else []])
    return {
        (verbs[to], stem(word)) for word, links in things for to, kind in links if to in verbs and kind in LINKS[role]
    }


def f1_by_role(path, stanza_dir):
    sentences = list(read_sentences(path))
    texts = [re.sub(r" (?=[.,;:!])", "", " ".join(row[1] for row in rows)) + "." for rows in sentences]
    steps = parse_steps(texts, Parser(stanza_weights(stanza_dir).path).trees(texts))
    scores = {}
    for role in LINKS:
        true = [linked_pairs(rows, role) for rows in sentences]
        found = [{(act.verb, stem(thing)) for act in step.actions for thing in getattr(act, role)} for step in steps]
        hits = sum(len(a & b) for a, b in zip(true, found, strict=True))
        scores[role] = 2 * hits / sum(map(len, true + found))
    return scores


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--config", nargs=1, default=[])
    given = arguments.parse_args()
    for role, f1 in f1_by_role(given.corpus, load_config(given.config).models.stanza_dir).items():
        print(f"{role} F1 {f1:.3f}")
