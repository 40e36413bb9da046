from playwright.sync_api import expect

from emendo.models import Job, ModelCall
from tests.extraction.factcheck.material import CLAIM, add_fact, post


def test_the_home_page_says_what_to_do_first_and_then_what_waits(
    moderator_page, api, work, check_page
):
    page = moderator_page
    page.goto("/admin/")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    expect(page.get_by_text("builtin engine").first).to_be_visible()
    check_page(page, "home-empty")

    add_fact(approved=False)
    [snippet] = post(api, CLAIM)
    api.post("/api/reports", {"feedback_type": "thumbs_down", "snippet_id": snippet})
    work()
    Job.objects.create(kind="example", queue="slow", status="failed")
    ModelCall.objects.create(purpose="analyse", outcome="ok", cost="1.25")
    page.reload()
    expect(page.get_by_role("heading", name="Start here")).to_be_hidden()
    expect(page.get_by_role("img", name="Spend by day")).to_be_visible()
    expect(page.get_by_role("img", name="Reports and deployments by week")).to_be_visible()
    check_page(page, "home")

    for label in ("draft fact", "fix needs a person", "failed job"):
        page.goto("/admin/")
        page.get_by_role("link", name=f"1 {label}").click()
        expect(page.locator("#result_list tbody tr")).to_have_count(1)
