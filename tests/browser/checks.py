"""Looks at a page as it stands: with axe, and with screenshots for a person to judge."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

WIDE = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}

# unfold follows the system's theme by a class on the root, and colours fade from one to the other.
# Until its font has loaded, axe takes an icon for text, which needs more contrast.
_SET_THEME = """async theme => {
    document.documentElement.classList.toggle("dark", theme === "dark");
    await Promise.all([...document.fonts].map(font => font.load()));
    await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
}"""
# Handing the whole result to Python would take longer than the check.
_RUN_AXE = "async options => (await axe.run(options)).violations"


def assert_accessible(page):
    _set_theme(page, "dark")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=AXE_SCRIPT)
    # Only colours differ between the themes.
    findings = _findings(page, "dark", runOnly=["color-contrast", "link-in-text-block"])
    _set_theme(page, "light")
    findings += _findings(page, "light")
    assert not findings, f"axe on {page.url}:\n" + "\n".join(findings)


def save_screenshots(page, name):
    if not (folder := os.environ.get("EMENDO_TEST_SCREENSHOTS")):
        return
    for width, size in (("phone", PHONE), ("wide", WIDE)):
        page.set_viewport_size(size)
        for theme in ("dark", "light"):
            _set_theme(page, theme)
            page.screenshot(path=Path(folder, f"{name}-{width}-{theme}.png"), full_page=True)


def _set_theme(page, theme):
    page.wait_for_load_state()
    page.emulate_media(color_scheme=theme)
    page.evaluate(_SET_THEME, theme)


def _findings(page, theme, **options):
    violations = page.evaluate(_RUN_AXE, {"resultTypes": ["violations"], **options})
    return [
        f"{theme}, {rule['id']}: {node['html'][:200]}\n    {node['failureSummary'][:300]}"
        for rule in violations
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
