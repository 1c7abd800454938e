// The evidence dialog. A mark is a plain link to a small page, and the dialog shows its article.
(() => {
  const prefix = document.querySelector('meta[property="og:root_path"]').content;
  const MARK = `:is(.message-content, .findings) a[href^="${CSS.escape(`${prefix}/evidence/`)}"]`;
  const NO_DOUBT = new Map([["↺", "From memory"], ["(your words)", "Your words"]]);
  const KEPT = `${MARK}, [data-keep-focus]`;

  const dialog = document.createElement("dialog");
  dialog.className = "evidence";
  dialog.setAttribute("aria-labelledby", "evidence-title");
  dialog.innerHTML = `<form method="dialog"><header><h2 id="evidence-title">Evidence</h2>
    <button aria-label="Close">✕</button></header></form><article tabindex="-1"></article>`;
  document.body.append(dialog);
  const article = dialog.querySelector("article");

  // Chainlit rebuilds an answer as it streams, so a control is known by what it stands for.
  // A mark's version is left out, since it changes when the draft becomes the report.
  const nameOf = (node) =>
    node.dataset.keepFocus ?? node.getAttribute("href").replace(/[^/]+(?=\/\d+\/\w+$)/, "");
  const named = (name) => [...document.querySelectorAll(KEPT)].filter((n) => nameOf(n) === name);
  const placeOf = (node) => ({ node, name: nameOf(node), nth: named(nameOf(node)).indexOf(node) });
  const nodeAt = ({ name, nth }) => named(name)[nth] ?? named(name)[0];

  let opener = null;
  async function open(place) {
    opener = place;
    const content = await read((nodeAt(place) ?? place.node).href);
    if (opener !== place) return;
    article.replaceChildren(...content);
    if (!dialog.open) dialog.showModal();
    article.focus({ preventScroll: true });
    article.scrollTop = 0;
  }

  async function read(address) {
    try {
      const response = await fetch(address);
      if (response.status === 401) return ["Your login has ended. Reload the page to log in."];
      // The server has escaped every word that came from a source or a model.
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return [...page.querySelector("article").childNodes];
    } catch {
      return ["The evidence could not be loaded. Check that Wellread is running, and try again."];
    }
  }

  const isPlain = (e) => !(e.button || e.ctrlKey || e.metaKey || e.shiftKey || e.altKey);
  let pressed = null;
  let pressedBackdrop = false;
  document.addEventListener("pointerdown", (event) => {
    const mark = isPlain(event) && event.target.closest(MARK);
    pressed = mark ? { ...placeOf(mark), x: event.clientX, y: event.clientY } : null;
    pressedBackdrop = event.target === dialog;
  });
  // A link that was replaced between the press and the release gets no click.
  document.addEventListener("pointerup", ({ clientX, clientY }) => {
    const replaced = pressed && !pressed.node.isConnected;
    if (replaced && Math.hypot(clientX - pressed.x, clientY - pressed.y) < 10) open(pressed);
  });
  document.addEventListener("click", (event) => {
    if (event.target === dialog && pressedBackdrop) dialog.close();
    const mark = isPlain(event) && event.target.closest(MARK);
    if (!mark) return;
    event.preventDefault();
    open(placeOf(mark));
  });
  dialog.addEventListener("close", () => nodeAt(opener)?.focus({ preventScroll: true }));
  window.addEventListener("popstate", () => dialog.close());

  let focused = null;
  document.addEventListener("focusin", ({ target }) => {
    focused = target.matches(KEPT) ? placeOf(target) : null;
  });
  document.addEventListener("pointerdown", () => (focused = null));
  new MutationObserver(() => {
    if (focused && !focused.node.isConnected && document.activeElement === document.body) {
      nodeAt(focused)?.focus({ preventScroll: true });
    }
    for (const mark of document.querySelectorAll(`${MARK}:not([aria-haspopup])`)) {
      mark.setAttribute("aria-haspopup", "dialog");
      const meaning = NO_DOUBT.get(mark.textContent);
      mark.title = meaning ? `${meaning}. Show the evidence` : "Show the evidence";
      if (meaning) Object.assign(mark, { ariaLabel: meaning }).classList.add("calm");
    }
  }).observe(document.body, { childList: true, subtree: true });
})();
