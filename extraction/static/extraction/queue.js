// The review queue's keys. A key presses the control that names it in `data-key`, so the keyboard
// and the mouse cannot drift apart.
(() => {
  const POLL_MS = 1500;
  const byId = (id) => document.getElementById(id);
  const queue = byId("queue");
  const desk = byId("desk");
  let isBusy = false;
  let poll;

  function nameOf(event) {
    // By position, since the layouts disagree on what Shift and a digit make.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const isDigit = digit && (event.code.startsWith("Digit") || event.key === digit);
    if (isDigit) return event.shiftKey ? `shift+${digit}` : digit;
    return event.key.toLowerCase();
  }

  function whileTyping(event) {
    const field = event.target;
    if (field.name === "notes" && (event.key === "Enter" || event.key === "Escape")) {
      event.preventDefault();
      byId("item").focus({ preventScroll: true });
    } else if (field.name === "text" && event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      field.form.requestSubmit();
    }
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target.matches("input, textarea, select")) return whileTyping(event);
    const within = queue.querySelector("dialog[open]") ?? desk;
    const control = [...within.querySelectorAll("[data-key]")].find(
      (each) => each.dataset.key === nameOf(event) && each.checkVisibility(),
    );
    if (!control) return;
    event.preventDefault();
    // A key that is held, or pressed early, would decide on an item that nobody has read.
    if (event.repeat || isBusy) return;
    control.matches("input") ? control.focus() : control.click();
  });

  queue.addEventListener("click", (event) => {
    event.target.closest("[data-closes]")?.closest("dialog").close();
    byId(event.target.closest("[data-opens]")?.dataset.opens)?.showModal();
  });

  function fail(message) {
    byId("queue-failure").textContent = message;
    byId("queue-failure").hidden = !message;
  }

  // What a decision settled is known only once a worker has been through the archive.
  function watchSteps() {
    clearTimeout(poll);
    const steps = byId("steps");
    // The list may be out of sight, so the latest step's news is repeated at the top.
    const news = steps.querySelector("p:first-child [data-settled]");
    byId("settled").textContent = (byId("done").textContent && news?.textContent) || "";
    const address = steps.querySelector("[data-applying]")?.dataset.applying;
    if (!address) return;
    poll = setTimeout(async () => {
      const reply = await fetch(address, { redirect: "error" }).catch(() => null);
      const html = reply?.ok && (await reply.text());
      if (html && steps.isConnected && !steps.contains(document.activeElement)) {
        steps.outerHTML = html;
      }
      watchSteps();
    }, POLL_MS);
  }

  // The next item is fetched while this one is read, and shown while the step is being saved.
  const MOVES_ON = /^(accept|reject|skip)/;
  let upcoming;
  let putBack;

  async function fetchUpcoming() {
    upcoming = null;
    const item = byId("item");
    if (!item.dataset.entity) return;
    const reply = await fetch(desk.dataset.upcoming, { redirect: "error" }).catch(() => null);
    const html = reply?.ok && (await reply.text());
    if (!html || !item.isConnected) return;
    upcoming = new DOMParser().parseFromString(html, "text/html").getElementById("item");
  }

  function showUpcoming() {
    const [item, next] = [byId("item"), upcoming];
    item.replaceWith(next);
    // Does nothing once a reply has replaced it.
    putBack = () => next.isConnected && next.replaceWith(item);
  }

  let note;
  queue.addEventListener("htmx:beforeRequest", (event) => {
    isBusy = true;
    desk.ariaBusy = "true";
    fail("");
    note = { entity: byId("item").dataset.entity, text: desk.querySelector("[name=notes]")?.value };
    const { step } = event.detail.requestConfig.parameters;
    if (step !== "reported") byId("report").replaceChildren();
    if (upcoming && MOVES_ON.test(step)) showUpcoming();
    // On the request itself: htmx's own event can miss a form that the reply has replaced.
    const { xhr, elt: form } = event.detail;
    xhr.addEventListener("loadend", () => finish(xhr, form));
  });

  function finish(xhr, form) {
    isBusy = false;
    desk.ariaBusy = "false";
    putBack?.();
    if (xhr.status !== 200) {
      queue.querySelector("dialog[open]")?.close();
      const cause = xhr.status ? `the server answered ${xhr.status}` : "the server is out of reach";
      fail(`That was not saved: ${cause}. Try again.`);
    } else if (form.dataset.then && !byId("report").querySelector("[role=alert]")) {
      byId(form.dataset.then).click();
    }
  }

  queue.addEventListener("htmx:beforeSwap", (event) => {
    // A login that has lapsed is answered with the login page.
    if (!new URL(event.detail.xhr.responseURL).pathname.endsWith("/login/")) return;
    event.detail.shouldSwap = false;
    location.reload();
  });

  desk.addEventListener("htmx:afterSwap", () => {
    const item = byId("item");
    const isSameItem = item.dataset.entity === note.entity;
    if (isSameItem && note.text) desk.querySelector("[name=notes]").value = note.text;
    item.focus({ preventScroll: true });
    if (desk.getBoundingClientRect().top < 0) desk.scrollIntoView();
    byId("queue-status").textContent = byId("done").textContent;
    watchSteps();
    fetchUpcoming();
  });

  watchSteps();
  fetchUpcoming();
})();
