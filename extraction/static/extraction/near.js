// The keys of a fact's near matches. Saving loads the page anew, so the place is kept meanwhile.
(() => {
  const rows = [...document.querySelectorAll("#near-matches .near")];
  const kept = `near-matches ${location.pathname}`;
  let place = 0;

  function mark(wanted) {
    place = Math.max(0, Math.min(wanted, rows.length - 1));
    rows.forEach((row, index) => row.setAttribute("aria-current", index === place));
    rows[place].scrollIntoView({ block: "center" });
  }

  rows.forEach((row, index) =>
    row.addEventListener("submit", () => sessionStorage.setItem(kept, index)),
  );
  if (sessionStorage.getItem(kept) !== null) mark(Number(sessionStorage.getItem(kept)));
  sessionStorage.removeItem(kept);

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, textarea, select");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "j") mark(place + 1);
    if (key === "k") mark(place - 1);
    if (key === "s") {
      // A stray key must not settle a snippet that is out of sight.
      const { top, bottom } = rows[place].getBoundingClientRect();
      if (bottom < 0 || top > innerHeight) mark(place);
      else rows[place].querySelector("form").requestSubmit();
    }
  });
  document.getElementById("near-matches").dataset.keys = "on";
})();
