import pytest

from feedback.taste.frames import frames_of


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("It's bad.", "It isn't good.", True),
        ("We took a wrong turn.", "We took not the right turn.", True),
        ("The plan is ill-defined.", "The plan is not clear.", True),
        ("It's bad.", "It's good.", False),
        ("It's not bad.", "It's never good.", False),
        ("The bridge is unsafe.", "The tunnel is not safe.", False),
    ],
)
def test_a_frame_is_shared_across_one_word_and_one_negation(first, second, shared):
    assert bool(set(frames_of(first)) & set(frames_of(second, opposite=True))) == shared
