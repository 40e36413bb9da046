import pytest

from corrections.verifier import screening, statements
from tests.corrections.verifier.material import QUESTION, RIGHT, WRONG


@pytest.mark.parametrize(
    "correction",
    [
        "Canberra",
        "No, it\u2019s Canberra.",
        "That's wrong, the correct answer is Canberra!",
        "Canberra, not Sydney",
        "Actually, the capital of Australia is Canberra",
    ],
)
def test_a_short_answer_is_read_with_its_question(correction):
    assert statements.read(QUESTION, WRONG, correction).statements == (RIGHT,)


@pytest.mark.parametrize(
    ("question", "short", "statement"),
    [
        ("Who wrote Hamlet?", "Shakespeare", "Shakespeare wrote Hamlet."),
        ("When was Mozart born?", "1756", "Mozart was born in 1756."),
        ("Where is the Louvre?", "In Paris", "The Louvre is In Paris."),
        ("How many legs does a spider have?", "eight", "A spider have eight legs."),
        ("How many bones are in the body?", "206", "206 bones are in the body."),
        ("Which planet has the most moons?", "Saturn", "Saturn has the most moons."),
        (
            "What's the largest ocean?",
            "the Pacific Ocean",
            "The largest ocean is the Pacific Ocean.",
        ),
        ("Is the Earth flat?", "No", "The Earth is not flat."),
        ("Is the Earth flat?", "Yes, it is.", "The Earth is flat."),
        ("Do vaccines cause autism?", "No, they don't", "Vaccines do not cause autism."),
        ("Is it true that bats are blind?", "no", "Bats are not blind."),
        ("Is Sydney the capital?", "No, it's Canberra", "Canberra is the capital."),
    ],
)
def test_each_form_of_question(question, short, statement):
    assert statements.read(question, "", short).statements == (statement,)


@pytest.mark.parametrize(
    ("question", "correction", "served"),
    [
        (QUESTION, "No, it's Canberra", RIGHT),
        ("When did the Titanic sink?", "Wrong, in 1912", "In 1912."),
        ("Is the Earth flat?", "no, it is round", "It is round."),
        ("Is the Earth flat?", "no", "No."),
        ("When did it sink?", "1912, not in Sydney", "1912."),
    ],
)
def test_the_chat_is_given_good_english(question, correction, served):
    assert statements.read(question, WRONG, correction).served == served


@pytest.mark.parametrize(
    ("correction", "claims"),
    [
        ("Canberra, and the moon is cheese", (RIGHT, "The moon is cheese.")),
        (
            "Canberra is the capital. It has a port.",
            ("Canberra is the capital.", "Canberra has a port."),
        ),
        ("Perth is big but was built in 1990", ("Perth is big.", "Perth was built in 1990.")),
        ("Trinidad and Tobago is a country", ("Trinidad and Tobago is a country.",)),
        ("Canberra is not the capital", ("Canberra is not the capital.",)),
        ("That's wrong.", ()),
    ],
)
def test_every_clause_is_a_claim(correction, claims):
    assert statements.read(QUESTION, WRONG, correction).statements == claims


@pytest.mark.parametrize(
    ("text", "is_opinion"),
    [
        ("I prefer tea.", True),
        ("Python is the best language.", True),
        ("Pizza tastes better cold.", True),
        ("Cats are better than dogs.", True),
        ("Thriller is the best-selling album.", False),
        ("She won the award for Best Director.", False),
    ],
)
def test_opinions(text, is_opinion):
    assert screening.is_opinion(text) == is_opinion


@pytest.mark.parametrize(
    ("text", "is_time_bound"),
    [
        ("The dam burst last week.", True),
        ("Ada Brandt is the mayor of Eastmere.", True),
        ("The games are held in 2099.", True),
        ("The war ended in 1945.", False),
    ],
)
def test_what_changes_with_time(text, is_time_bound):
    assert screening.is_time_bound(text) == is_time_bound
