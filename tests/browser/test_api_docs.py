from playwright.sync_api import expect

from emendo import tokens


def test_the_docs_page_needs_no_other_server_and_can_try_a_route(page_as, screenshots):
    page = page_as()
    page.goto("/api/docs")
    expect(page.get_by_text("Approve a proposal, which deploys it")).to_be_visible()

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(tokens.issue(tokens.api_user("desk"), "client"))
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.get_by_text("How much feedback waits").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text('"pending": 0')
    screenshots(page, "api-docs")
