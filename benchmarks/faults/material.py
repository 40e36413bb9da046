"""What the drill's clients send: invented, and each item unlike the others."""

from itertools import islice, product

_TOWNS = ("Norcombe", "Tessaly", "Karlin", "Ashmere", "Dunhollow")
_THINGS = (
    *("stadium", "library", "ferry", "orchestra", "sewer", "hospital", "airport", "lottery"),
    *("museum", "prison", "windmill", "bakery", "casino", "railway", "zoo", "lighthouse"),
    *("vineyard", "cinema", "quarry", "observatory"),
)
_REMARKS = (
    ("accept", "Spending on the {thing} in {town} reached {number} crowns."),
    ("reject", "Good evening to caller {number}, who loves the {thing} in {town}."),
)
# The loopback model has the worker killed whenever it is asked about this.
POISON = "The reservoir at Grimwater holds 9 million litres."


def feedback(count: int) -> list[dict[str, str]]:
    kinds = product(range(100, 100 + count), _THINGS, _TOWNS, _REMARKS)
    return [
        {
            "external_id": f"feedback-{index}",
            "entity_type": "claim",
            "entity_text": text.format(number=number, thing=thing, town=town),
            "verdict": verdict,
        }
        for index, (number, thing, town, (verdict, text)) in enumerate(islice(kinds, count))
    ]


def claims(index: int) -> list[str]:
    """The sentences of one source."""
    return [
        f"Bus route {index + 1} carried {7 * index + 40} thousand riders last year.",
        f"Rain flooded {index + 2} farms in the valley during April.",
    ]


def transcript(sentences: list[str]) -> str:
    return "".join(f"[00:00:0{at}] Ada Brandt: {text}\n" for at, text in enumerate(sentences))


def forecast(index: int) -> str:
    """A snippet that the model misjudges until its prompt holds `heuristic_for` it."""
    return f"The {_THINGS[index]} will be a disappointment."


def heuristic_for(text: str) -> tuple[str, str]:
    """Its name and its content."""
    thing = text.split()[1]
    return thing, f"A guess about how any {thing} turns out is opinion."
