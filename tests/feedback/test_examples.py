from emendo.metadata import Metadata
from feedback.taste.examples import context_of
from tests.feedback.samples import SCHOOLS, THANKS, accept, reject

REJECTED = [
    "School closures are a sad thing.",
    "We will now turn to the closing of city schools.",
    "Everyone loves their local school.",
    "Schools are places where children go.",
]
ACCEPTED = [
    SCHOOLS,
    "School closures cut test scores by 4 points.",
    "The district has 40 public schools.",
]
ABOUT_SCHOOLS = {"title": "City school closures", "tags": ["schools"]}


def examples(api, **asked):
    return api.post("/api/taste/examples", asked).json()


def texts(found):
    return [example["entity_text"] for example in found]


def test_context_is_tags_categories_summaries_and_title_but_never_the_description():
    metadata = Metadata(
        title="Title",
        tags=list("abcdefghijKL"),
        categories=list("vwxyzQ"),
        short_summary="s" * 600,
        youtube_ai_summary="y" * 600,
        description="Buy now",
    )

    assert context_of(metadata, "passage").split("\n") == [
        *("a, b, c, d, e, f, g, h, i, j", "v, w, x, y, z", "s" * 500, "y" * 500, "Title")
    ]
    assert context_of(Metadata(long_summary="Long")) == "Long"
    assert context_of(Metadata(description="Buy now", tags=[""]), "passage") == "passage"


def test_the_three_nearest_rejects_and_two_nearest_accepts_come_with_their_reasons(api, teach):
    teach(
        *(reject(text, reason_category="vague", user_notes="Says little.") for text in REJECTED),
        *map(accept, ACCEPTED),
        accept(SCHOOLS, reviewer="bob"),
        reject("City school closures", entity_type="concept"),
    )

    found = examples(api, **ABOUT_SCHOOLS)

    assert set(texts(found["rejected"][:2])) == set(REJECTED[:2])
    assert sorted(texts(found["accepted"])) == sorted(ACCEPTED[:2])
    similarities = [example["similarity"] for example in found["rejected"]]
    assert similarities == sorted(similarities, reverse=True)
    reasons = [(each["reason_category"], each["user_notes"]) for each in found["rejected"]]
    assert reasons == [("vague", "Says little.")] * 3
    concepts = examples(api, entity_type="concept", **ABOUT_SCHOOLS)
    assert texts(concepts["rejected"]) == ["City school closures"]


def test_unrelated_and_disputed_texts_are_no_examples(api, teach):
    teach(reject(THANKS), accept(SCHOOLS), reject(SCHOOLS, reviewer="bob"))

    assert examples(api, **ABOUT_SCHOOLS) == {"rejected": [], "accepted": []}
    assert examples(api, description=THANKS) == {"rejected": [], "accepted": []}
    assert texts(examples(api, passage=THANKS)["rejected"]) == [THANKS]
