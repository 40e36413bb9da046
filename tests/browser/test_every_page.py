"""Every registered list and its first row, so that a new one is covered without a test."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from benchmarks import archive
from feedback.models import Encoder
from tests.emendo.admin.test_lists import list_pages

MARKUP = "<img src=x class=planted>"


def test_every_page_is_accessible_and_shows_markup_as_text(admin_page, check_page):
    encoder = Encoder.objects.create(name="any", dimensions=4)
    archive.fill(12, User.objects.get(username="admin"), encoder, MARKUP)
    page, faults, shown = admin_page, [], 0

    def visit(address):
        nonlocal shown
        assert page.goto(address).ok, address
        page.wait_for_function("!document.querySelector('.htmx-request')")
        shown += MARKUP in page.locator("#content").inner_text()
        try:
            assert not page.locator(".planted").count(), f"Markup was run on {address}"
            check_page(page, address.strip("/").replace("/", "-"))
        except AssertionError as fault:
            faults.append(str(fault))

    visit("/admin/")
    for address in list_pages():
        visit(address)
        rows = page.locator("#result_list tbody th a")
        if rows.count():
            visit(rows.first.get_attribute("href"))

    assert not faults, "\n".join(faults)
    assert shown > len(list_pages())


def test_the_login_page_and_a_refusal_are_accessible(page_as, check_page):
    page = page_as()
    page.goto("/admin/")
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").first.fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Please enter the correct username")).to_be_visible()
    check_page(page, "login")


def test_the_filters_open_by_keyboard(viewer_page, check_page):
    viewer_page.goto("/admin/extraction/entity/")
    viewer_page.get_by_role("button", name="Filters").press("Enter")
    expect(viewer_page.get_by_role("link", name="Undecided")).to_be_visible()
    check_page(viewer_page, "filters")
