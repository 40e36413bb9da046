from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo.admin import diffs


def lines(diff, *kinds):
    return [line for block in diff.blocks for line in block.lines if line.kind in kinds]


def test_changed_words_are_marked_and_stay_text():
    diff = diffs.between("The cost was 90 million.", "The cost was <40> million.")
    page = render_to_string("emendo/diff.html", {"diff": diff})
    assert ("<del> 90</del>" in page, "<ins> &lt;40&gt;</ins>" in page) == (True, True)


def test_lines_far_from_a_change_are_folded():
    old = "\n".join(map(str, range(20)))
    diff = diffs.between(old, old.replace("10", "ten"))
    assert [len(block.lines) for block in diff.blocks if block.folded] == [8, 7]
    assert not diffs.between(old, old)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab .\n\t", max_size=40), st.text("ab .\n\t", max_size=40))
def test_both_texts_can_be_read_back_from_a_diff(old, new):
    diff = diffs.between(old, new)
    for text, kind in ((old, "removed"), (new, "added")):
        shown = ["".join(part for part, _ in line.spans) for line in lines(diff, "same", kind)]
        assert shown == text.splitlines()
