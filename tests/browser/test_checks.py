"""The checks that every browser test relies on must be able to fail."""

import pytest

from tests.browser.watching import Problems


def test_faults_on_a_page_are_noticed(browser, live_server, axe):
    context, problems = browser.new_context(), Problems()
    problems.watch(context, live_server.url)
    page = context.new_page()

    page.set_content("<button></button><script>console.error('Logged'); throw 'Thrown'</script>")

    with pytest.raises(AssertionError, match="button-name"):
        axe(page)
    context.close()
    assert [seen.split(" (")[0] for seen in problems.unexpected] == [
        "Console error: Logged",
        "Page error: Thrown",
    ]
