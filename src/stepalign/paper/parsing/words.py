"""A tagged word, and the closed classes of English words that the rules need."""

from dataclasses import dataclass


@dataclass
class Word:
    text: str
    """In lower case."""
    tag: str
    """A Penn Treebank tag."""
    lemma: str = ""
    head: int = -1
    """The index of the governing word in the clause; -1 for the root."""
    relation: str = ""
    """A Universal Dependencies relation, without its subtype."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "Two cups of flour" and "a few pieces of lettuce" are about what follows "of".
PORTIONS = _set(
    """amount bag batch bit block bottle bunch can chunk clove couple cube cup dash dollop drizzle drop few glass
    half head helping jar knob ladle layer leaf length loaf lot pack packet pair part piece pinch plenty portion
    quantity quarter remainder rest scoop sheet slice splash spoon sprig sprinkle sprinkling squeeze stick strip
    third tin wedge"""
)
# Nouns that are never a thing in anyone's hand.
MEASURES = _set(
    """second sec minute min hour hr day week time moment while meantime night degree temperature mark gas speed
    g gram kg mg oz ounce lb pound ml l litre liter pint tsp teaspoon tbsp tablespoon mm cm inch thickness size
    boil simmer taste way order direction instruction consistency step turn place aside"""
)
# Taggers learn from prose, where these are nouns or adjectives. After "and" or a comma in an instruction they act.
VERBS = _set(
    """add bake beat blend boil brown brush check chill chop clean close coat cook cool cover crush cut drain
    drizzle dust empty fill flip fold freeze fry garnish grate grease grill heat knead leave lift line mash melt
    mix open peel place plug pour press process pull push reduce remove return rinse roast roll rub saute sauté
    scatter seal season serve set shake shape sift simmer slice smooth spread sprinkle squeeze stir store strain
    top toss transfer turn wash whisk wipe wrap"""
)
# "Stir in the sugar" is done to the sugar, unlike "cook in the pan".
ADDING = _set("add beat blend drop fold mix pour put rub sift sprinkle stir throw tip toss whisk")
# "Sprinkle with sugar" is to sprinkle sugar, and "mix flour with sugar" is to mix both.
HANDLING_WHAT_FOLLOWS_WITH = _set("add combine drizzle dust mix scatter spread sprinkle toss")
# Plurals that a lemmatiser takes for verbs.
SINGULARS = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "knives": "knife", "shelves": "shelf"}
PLACING = _set("add place pour put transfer")
PARTS = _set("back base bottom center centre edge end front inside middle outside side surface top")
NEGATIONS = _set("not n't never")
PRONOUNS = _set("it them")
