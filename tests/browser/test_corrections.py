from playwright.sync_api import expect

from tests.corrections.verifier.material import QUESTION, RIGHT, add_fact

MARKUP = '<img src=x onerror="alert(1)">'
LIST = "/admin/corrections/correction/"


def say(page, message):
    page.get_by_label("Your message").fill(message)
    page.keyboard.press("Enter")
    expect(page.locator(".said").last).to_contain_text(message)


def test_a_moderator_corrects_the_chat_and_rules_on_it(moderator_page, check_page):
    page = moderator_page
    add_fact("Koalas eat eucalyptus leaves.")
    page.goto(f"{LIST}chat/")
    for message in ("What do koalas eat?", MARKUP, QUESTION, "No, it's Canberra"):
        say(page, message)
    expect(page.get_by_text("a moderator will look at it")).to_be_visible()
    assert page.locator(".emendo img").count() == 0
    check_page(page, "chat")
    chat = page.url

    page.goto(LIST)
    page.get_by_role("link", name="Needs a moderator 1").click()
    check_page(page, "corrections")
    page.get_by_role("link", name=RIGHT).click()
    page.get_by_label("Why").fill(MARKUP)
    page.get_by_role("button", name="It is right").click()
    expect(page.get_by_role("heading", name="Make it a fact")).to_be_visible()
    assert page.locator(".emendo img").count() == 0
    check_page(page, "correction")

    page.goto(chat)
    say(page, "Which city is Australia's capital?")
    expect(page.locator(".reply").last).to_contain_text(RIGHT)
