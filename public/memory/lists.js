// The browser's two lists: notes, and past reports.
import { actions, button, counted, fill, h, written } from "./dom.js";
import { splitTags } from "./editor.js";
import { lifeOptions } from "./finding.js";
import { prefix, send } from "./server.js";

const TYPING_MS = 250;
const DECISIONS = { remembered: "Remembered", discarded: "Discarded", forgotten: "Forgotten" };

export const badges = ({ stale, until, own, standalone }) => [
  stale ? h("span.badge.doubt", {}, `Stale since ${until}`) : h("span.badge.fresh", {}, `Fresh until ${until}`),
  !own && !standalone && h("span.badge", { title: "It serves related questions, but not its own" }, "Findings only"),
];

// A search box and what it finds. The search and the page are kept in the address.
function searching(path, label, draw) {
  const address = new URLSearchParams(location.search);
  const status = h("p.about", { role: "status" });
  const results = h("div.results", { tabindex: -1 });
  let latest, timer;

  async function search(page = 1) {
    clearTimeout(timer);
    const q = box.value.trim();
    const query = (latest = new URLSearchParams({ ...(q && { q }), ...(page > 1 && { page }) }));
    history.replaceState(null, "", location.pathname + (query.size ? `?${query}` : ""));
    results.ariaBusy = true;
    const found = await send("GET", `${path}?${query}`).catch((error) => error);
    if (query !== latest) return;
    results.ariaBusy = false;
    const failed = found instanceof Error;
    const [summary, ...shown] = failed ? ["", h("p.notice", { role: "alert" }, found.message)] : draw(found, q);
    if (results.contains(document.activeElement)) results.focus({ preventScroll: true });
    status.textContent = summary;
    fill(results, shown);
  }

  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  };
  const attributes = { type: "search", maxlength: 500, "aria-label": label, placeholder: label, oninput };
  const box = written("input", null, { ...attributes, value: address.get("q") });
  const onsubmit = (event) => {
    event.preventDefault();
    search();
  };
  search(Math.floor(address.get("page")));
  return { form: h("form", { role: "search", onsubmit }, box), box, status, results, search };
}

export function notesView(main) {
  const adding = ownNote();
  const { form, box, status, results, search } = searching("/notes", "Search by words, meaning or #tag", draw);

  function tag(name) {
    const words = box.value.split(/\s+/).filter(Boolean);
    const on = words.includes(`#${name}`);
    const toggle = () => {
      box.value = (on ? words.filter((word) => word !== `#${name}`) : [...words, `#${name}`]).join(" ");
      search();
    };
    return button("badge", written("bdi", `#${name}`), toggle, { "aria-pressed": String(on) });
  }

  function entry(note) {
    const date = `${note.own ? "Your own note," : "Researched"} ${note.retrieved}`;
    return h(
      "li",
      {},
      written("a.title", note.question, { href: `${prefix}/memory/${note.id}` }),
      note.findings.filter((text) => text !== note.question).map((text) => written("p.match", text)),
      h("p.about.facts", {}, badges(note), h("span", {}, date), note.tags.map(tag)),
    );
  }

  function draw({ notes, total, page, pages, tags, lives }, q) {
    adding.offer(lives);
    if (!total) return [q ? "No note matches that." : "No notes yet. Remember a report in the chat, or add your own."];
    const turn = (words, to) =>
      button("plain", words, () => search(to).then(() => scrollTo(0, 0)), { disabled: to < 1 || to > pages });
    const pager = [turn("Previous", page - 1), h("span.about", {}, `Page ${page} of ${pages}`), turn("Next", page + 1)];
    return [
      counted(total, "note"),
      tags.length > 0 && h("p.facts", { role: "group", "aria-label": "Tags" }, tags.map(tag)),
      h("ul.entries", { "aria-label": "Notes" }, notes.map(entry)),
      pages > 1 && h("nav.pager", { "aria-label": "Pages" }, pager),
    ];
  }

  fill(main, h("div.top", {}, h("h1", {}, "Notes"), adding.opener), adding.form, form, status, results);
}

function ownNote() {
  const { alert, act } = actions();
  const markUnsaved = () => form.toggleAttribute("data-unsaved", Boolean(text.value.trim()));
  const text = written("textarea", null, { rows: 4, required: true, oninput: markUnsaved });
  const tags = written("input", null, { placeholder: "Separated by commas" });
  const life = h("select");
  const save = act(async () => {
    const note = await send("POST", "/notes", { text: text.value, tags: splitTags(tags.value), life: life.value || undefined });
    form.reset();
    markUnsaved();
    location.assign(`${prefix}/memory/${note.id}`);
  });
  const toggle = () => {
    form.hidden = !form.hidden;
    opener.ariaExpanded = !form.hidden;
    (form.hidden ? opener : text).focus();
  };
  const opener = button("plain", "Add a note", toggle, { "aria-expanded": "false" });
  const form = h(
    "form.own",
    { hidden: true, "aria-label": "Your own note", onsubmit: save },
    h("label", {}, "What do you want to remember?", text),
    h("p.about", {}, "Each line is a finding. It serves related questions, and is never sent to a search engine."),
    h("div.row", {}, h("label", {}, "Tags", tags), h("label", {}, "Shelf life", life)),
    alert,
    h("div.row", {}, h("button.primary", {}, "Save the note"), button("plain", "Cancel", toggle)),
  );
  const offer = (lives) => life.length || (fill(life, lifeOptions(lives)).value = "stable");
  return { opener, form, offer };
}

export function reportsView(main) {
  function entry({ turn, conversation, question, asked, decision }) {
    const { alert, act } = actions();
    const thread = `${prefix}/thread/${conversation}`;
    const toCard = act(async () => {
      await send("POST", "/reopen", { turn });
      location.assign(`${thread}#card-${turn}`);
    });
    const onward =
      decision === "remembered"
        ? h("a.link", { href: `${prefix}/memory/${turn}` }, "Open the note")
        : button("link", "Remember…", toCard, { title: "Opens its card" });
    const badge = h(decision === "remembered" ? "span.badge.fresh" : "span.badge", {}, DECISIONS[decision] ?? "Undecided");
    const title = written("a.title", question, { href: `${thread}#step-${turn}-question` });
    return h("li", {}, title, h("p.about.facts", {}, badge, h("span", {}, `Asked ${asked}`), onward), alert);
  }

  const { form, status, results } = searching("/reports", "Search their questions and text", ({ reports, more }, q) => {
    if (!reports.length) return [q ? "No report has those words." : "No reports yet."];
    const count = counted(reports.length, "report");
    return [
      more ? `The latest ${count}. Search to find earlier ones.` : count,
      h("ul.entries", { "aria-label": "Past reports" }, reports.map(entry)),
    ];
  });
  document.title = "Past reports · Wellread";
  fill(main, h("div.top", {}, h("h1", {}, "Past reports")), form, status, results);
}
