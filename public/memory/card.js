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
const CURRENT_MS = 20_000; // after which other notes, or another tab, may have changed the card

export function standing(turn) {
  const node = h("div.memory", { id: `card-${turn}`, tabindex: -1 });
  const { alert, act } = actions();
  const read = () => send("GET", `/cards/${turn}`);
  const decide = (remember, curation) => send("POST", "/decide", { turn, remember, curation });
  let state, watcher;

  function draw(name, ...children) {
    if (node.contains(document.activeElement)) node.focus({ preventScroll: true });
    watcher?.disconnect();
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
    const onError = ({ message }) => section.isConnected && (alert.textContent = message);
    let editing;
    let readAt = -Infinity;

    function show(fresh) {
      readAt = performance.now();
      if (editing) return editing.draft.take(fresh);
      editing = editor(fresh, {
        preview: (curation) => send("PUT", `/cards/${turn}`, curation),
        onCard: (shown) => (effect.textContent = shown.effect),
        onChange: () => (alert.textContent = ""),
        onError,
      });
      section.append(editing.node);
    }

    async function load() {
      if (performance.now() - readAt < CURRENT_MS || editing?.draft.settled === false) return;
      const changes = editing?.draft.changes;
      try {
        const fresh = await read();
        if (changes === editing?.draft.changes) show(fresh);
      } catch ({ message }) {
        if (!editing) fill(effect, `${message} `, button("link", "Show the findings", load));
      }
    }

    draw("card", section);
    if (first) show(first);
    watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && load());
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
  return { node, show };
}
