// Mends unfold's frame, mostly for those who use a keyboard or a screen reader.
(() => {
  document.getElementById("content")?.setAttribute("role", "main");

  // These open the filters, the sidebar and the account menu, and answer only to a mouse.
  const NAMES = {
    "filterOpen = true": "Filters",
    "sidebarDesktopOpen =": "Show or hide the sidebar",
    "sidebarMobileOpen = !": "Show or hide the sidebar",
    "openUserLinks = !": "",
  };
  for (const [action, name] of Object.entries(NAMES)) {
    for (const control of document.querySelectorAll(`[x-on\\:click^="${action}"]`)) {
      control.setAttribute("role", "button");
      control.tabIndex = 0;
      if (name) control.setAttribute("aria-label", name);
      control.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        control.click();
      });
    }
  }

  // An icon is a word in a font of pictures, and would be read out beside its label.
  for (const icon of document.querySelectorAll(":is(a, h1) > .material-symbols-outlined")) {
    const hasLabel = icon.parentElement.textContent.trim() !== icon.textContent.trim();
    if (hasLabel) icon.setAttribute("aria-hidden", "true");
  }
  document.getElementById("searchbar")?.setAttribute("aria-label", "Search");

  // Or unfold would copy a chosen file's name into the nearest text field, and fail without one.
  for (const input of document.querySelectorAll(".emendo input[type=file]")) {
    input.hasChangeListener = true;
  }
})();
