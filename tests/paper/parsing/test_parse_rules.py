"""The rules on trees that are written out here, so that no model is needed."""

from hypothesis import given
from hypothesis import strategies as st

from stepalign.paper.parsing.actions import actions_in
from stepalign.paper.parsing.clauses import split_clauses
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.words import Word


def tree(text):
    """Words as text/tag/head/relation, with heads counted from 0."""
    fields = [word.split("/") for word in [*text.split(), "././0/punct"]]
    return [
        Word(word, tag, word.removesuffix("s") if tag == "NNS" else word, int(head), relation)
        for word, tag, head, relation in fields
    ]


def roles(text):
    return [(action.verb, action.primary, action.secondary) for action in actions_in(tree(text))]


def clauses(text):
    found = split_clauses([Word(*word.split("/")) for word in text.split()])
    return [(clause.texts[clause.verb], " ".join(clause.texts)) for clause in found]


def steps(*texts):
    return parse_steps(list(texts), [[[tree(clause) for clause in text.split("|")]] for text in texts])


def test_the_papers_example():
    assert roles(
        "pour/VB/-1/root milk/NN/0/obj ,/,/3/punct sugar/NN/1/conj and/CC/5/cc coffee/NN/1/conj "
        "into/IN/7/case mug/NN/0/obl"
    ) == [("pour", ["milk", "sugar", "coffee"], ["mug"])]


def test_a_secondary_object_may_hang_on_the_noun():
    assert roles("put/VB/-1/root olive/NN/2/compound oil/NN/0/obj in/IN/4/case pan/NN/2/nmod") == [
        ("put", ["olive oil"], ["pan"])
    ]


def test_portions_and_times_are_not_objects():
    assert roles(
        "wash/VB/-1/root few/JJ/2/amod pieces/NNS/0/obj of/IN/4/case lettuce/NN/2/nmod in/IN/6/case minutes/NNS/0/obl"
    ) == [("wash", ["lettuce"], [])]


def test_what_is_forbidden_is_no_action():
    assert roles("do/VB/2/aux not/RB/2/advmod flatten/VB/-1/root dough/NN/2/obj") == []


def test_commands_are_found_though_tagged_as_nouns():
    assert clauses("slice/NN onions/NNS and/CC leeks/NNS ;/: quarter/NN them/PRP and/CC season/NN ./.") == [
        ("slice", "slice onions and leeks"),
        ("quarter", "quarter them"),
        ("season", "season"),
    ]


def test_a_list_item_tagged_as_a_verb_starts_no_command():
    assert clauses("pour/VB cereal/NN and/CC milk/VB into/IN a/DT bowl/NN") == [
        ("pour", "pour cereal and milk into a bowl")
    ]


def test_a_pronoun_takes_the_latest_object_of_its_number():
    parsed = steps(
        "wash/VB/-1/root carrots/NNS/0/obj",
        "heat/VB/-1/root pan/NN/0/obj",
        "chop/VB/-1/root them/PRP/0/obj",
        "take/VB/-1/root mug/NN/0/obj|rinse/VB/-1/root it/PRP/0/obj",
    )
    assert [(step.primary, step.after) for step in parsed[2:]] == [(["carrot"], [1]), (["mug", "mug"], [])]
    assert parsed[3].root_verbs == ["take"]


def test_a_pronoun_with_nothing_before_it_is_dropped():
    (step,) = steps("rinse/VB/-1/root it/PRP/0/obj")
    assert (step.verbs, step.primary, step.after) == (["rinse"], [], [])


TAGGED = "stir/VB top/NN and/CC ,/, ;/: then/RB the/DT of/IN into/IN it/PRP -/HYPH large/JJ pans/NNS 2/CD ./."


@given(st.lists(st.sampled_from(TAGGED.split()), min_size=1, max_size=12))
def test_any_sentence_gives_clauses_that_hold_their_verbs(tagged):
    found = split_clauses([Word(*word.split("/")) for word in tagged])
    assert found
    assert all(clause.verb is None or clause.texts[clause.verb][0].isalpha() for clause in found)
