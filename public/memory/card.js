// A report's standing with memory. The server says which state it is in, and again on a change.
import { actions, button, fill, h } from "./dom.js";
import { isBlank } from "./draft.js";
import { editor } from "./editor.js";
import { prefix, send } from "./server.js";

const OUTCOMES = {
  remembered: "Remembered.",
  discarded: "Discarded. It will not be used again.",
  forgotten: "Remembered, and since forgotten.",
};
const TITLE = "Remember this report?";
const CURRENT_MS = 20_000; // after which other notes, or another device, may have changed the card

export function standing(turn) {
  const node = h("div.memory", { id: `card-${turn}`, tabindex: -1 });
  const { alert, act } = actions();
  const read = () => send("GET", `/cards/${turn}`);
  const decide = (remember, curation) => send("POST", "/decide", { turn, remember, curation });
  // A tab saves its whole curation, so one that missed another's untick would tick it again.
  const otherTabs = new BroadcastChannel(`card-${turn}`);
  let state, watcher, editing;

  function draw(name, ...children) {
    if (node.contains(document.activeElement)) node.focus({ preventScroll: true });
    watcher?.disconnect();
    editing = otherTabs.onmessage = null;
    node.dataset.memory = name;
    fill(node, children);
  }

  function outcome() {
    const onward =
      state === "remembered"
        ? h("a.link", { href: `${prefix}/memory/${turn}` }, "Open the note")
        : button("link", "Remember after all", act(() => send("POST", "/reopen", { turn })));
    draw(state, h("p.outcome", {}, h("span", { role: "status" }, OUTCOMES[state]), onward), alert);
  }

  // One click, unless there is something that the user should see first.
  function bookmark() {
    const remember = act(async () => {
      let first;
      try {
        first = await read();
        const plain = !first.conflicts.length && first.items.every((item) => item.ticked);
        if (plain && isBlank(first.curation)) return await decide(true);
      } catch (error) {
        if (state === "bookmark") card(first);
        throw error;
      }
      if (state === "bookmark") card(first);
    });
    draw("bookmark", button("plain.bookmark", "Remember", remember));
  }

  function card(first) {
    const effect = h("p.about", {}, "Reading its findings…");
    const discard = button("plain", "Discard", act(() => decide(false)));
    const remember = button("primary.bookmark", "Remember", act(() => decide(true, editing?.draft.curation)));
    // The buttons are on top, so that they stay put when the findings arrive.
    const header = h("header", {}, h("strong", {}, TITLE), h("div", {}, remember, discard), alert);
    const section = h("section.card", { "aria-label": TITLE }, header, effect);
    const isShown = () => section.parentNode === node;
    let readAt = -Infinity;
    let reads = 0;

    async function save(curation) {
      const saved = await send("PUT", `/cards/${turn}`, curation);
      otherTabs.postMessage("saved");
      return saved;
    }

    function show(fresh) {
      readAt = performance.now();
      if (editing) return editing.draft.take(fresh);
      editing = editor(fresh, {
        preview: save,
        onCard: (shown) => (effect.textContent = shown.effect),
        tell: (words) => isShown() && (alert.textContent = words),
      });
      section.append(editing.node);
    }

    async function load() {
      if (editing?.draft.settled === false) return;
      const [changes, mine] = [editing?.draft.changes, ++reads];
      try {
        const fresh = await read();
        if (isShown() && mine === reads && changes === editing?.draft.changes) show(fresh);
      } catch ({ message }) {
        if (!editing) fill(effect, `${message} `, button("link", "Show the findings", load));
      }
    }

    draw("card", section);
    if (first) show(first);
    otherTabs.onmessage = load;
    const isOld = () => performance.now() - readAt > CURRENT_MS;
    watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && isOld() && load());
    watcher.observe(section);
  }

  function show(next) {
    if (state === next) return;
    // Whoever takes back a decision wants to see what they would remember.
    const reopened = state in OUTCOMES;
    state = next;
    alert.textContent = "";
    if (state in OUTCOMES) outcome();
    else if (state === "bookmark" && !reopened) bookmark();
    else card();
  }

  // Watching anew reports whether it is in view.
  window.addEventListener("focus", () => {
    if (node.dataset.memory !== "card") return;
    watcher.disconnect();
    watcher.observe(node.firstChild);
  });
  return { node, show, draft: () => editing?.draft };
}
