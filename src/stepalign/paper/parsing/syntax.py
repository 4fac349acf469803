"""Dependency trees from Stanza, one for each command."""

from pathlib import Path
from typing import Any

from stepalign.core.errors import InputError
from stepalign.paper.parsing.clauses import Clause, mistagged_nouns, split_clauses
from stepalign.paper.parsing.model import PROCESSORS
from stepalign.paper.parsing.words import SINGULARS, Word

LEAD_IN = "Please"

Tree = list[Word]
Sentence = list[Tree]


class Parser:
    def __init__(self, stanza_dir: Path) -> None:
        import stanza

        try:
            self.pipeline = stanza.Pipeline(
                "en", dir=str(stanza_dir), processors=PROCESSORS, download_method=None, use_gpu=False, verbose=False
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"{stanza_dir}: not a Stanza folder with English {PROCESSORS}: {error}") from error

    def trees(self, texts: list[str]) -> list[list[Sentence]]:
        """The sentences of each text."""
        documents = [self.pipeline(text, processors="tokenize,mwt") for text in texts]
        sentences = [[word.text for word in sentence.words] for doc in documents for sentence in doc.sentences]
        tagged = self._tag([[LEAD_IN, words[0].lower(), *words[1:]] for words in sentences])
        clauses = [
            split_clauses([Word(word.text.lower(), word.xpos) for word in sentence.words[1:]])
            for sentence in tagged.sentences
        ]
        trees = iter(self._parse([clause for sentence in clauses for clause in sentence]))
        parsed = iter([[next(trees) for _ in sentence] for sentence in clauses])
        return [[next(parsed) for _ in doc.sentences] for doc in documents]

    def _tag(self, sentences: list[list[str]]) -> Any:
        from stanza import Document

        words = [[{"id": number, "text": text} for number, text in enumerate(texts, 1)] for texts in sentences]
        return self.pipeline(Document(words), processors="pos")

    def _parse(self, clauses: list[Clause]) -> list[Tree]:
        document = self._tag([[LEAD_IN, *clause.texts, "."] for clause in clauses])
        for clause, sentence in zip(clauses, document.sentences, strict=True):
            if clause.verb is not None:
                verb = sentence.words[clause.verb + 1]
                verb.upos, verb.xpos, verb.feats = "VERB", "VB", "Mood=Imp|VerbForm=Fin"
                words = [Word(word.text, word.xpos) for word in sentence.words[1:]]
                for at in mistagged_nouns(words, clause.verb):
                    noun = sentence.words[at + 1]
                    plural = noun.text.endswith("s")
                    noun.upos, noun.xpos = "NOUN", "NNS" if plural else "NN"
                    noun.feats = "Number=Plur" if plural else "Number=Sing"
        document = self.pipeline(document, processors="lemma,depparse")
        return [
            _tree(sentence.words[1:], clause.verb) for clause, sentence in zip(clauses, document.sentences, strict=True)
        ]


def _tree(words: list[Any], verb: int | None) -> Tree:
    """Leave out the lead-in, and make the imperative the root."""
    tree = [
        Word(word.text, word.xpos, _lemma(word), max(word.head - 2, -1), word.deprel.split(":")[0]) for word in words
    ]
    if verb is not None:
        for word in tree:
            if word.head < 0:
                word.head, word.relation = verb, "dep"
        tree[verb] = Word(tree[verb].text, "VB", tree[verb].text, -1, "root")
    return tree


def _lemma(word: Any) -> str:
    """An uninflected word is its own lemma: a filling is no "fill"."""
    if word.xpos in {"NN", "VB"}:
        return word.text
    return SINGULARS.get(word.text) or (word.lemma or word.text).lower()
