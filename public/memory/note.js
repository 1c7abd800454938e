// One note in the browser: its findings, which can be edited, and its history.
import { actions, button, fill, h, hasUnsaved, written } from "./dom.js";
import { isBlank } from "./draft.js";
import { editor } from "./editor.js";
import { badges } from "./lists.js";
import { prefix, send } from "./server.js";

export async function noteView(main, id, saved = "") {
  let note;
  try {
    note = await send("GET", `/notes/${id}`);
  } catch ({ message }) {
    const back = h("a.link", { href: `${prefix}/memory` }, "See all notes");
    return fill(main, h("p.notice", { role: "alert" }, message), h("p", {}, back));
  }
  const path = `/notes/${note.id}`;
  history.replaceState(null, "", `${prefix}/memory/${note.id}`);
  const title = written("h1", note.question, { tabindex: -1 });
  const again = async (words) => {
    await noteView(main, note.id, words);
    main.querySelector("h1")?.focus({ preventScroll: true });
  };
  const dates = note.own ? `Your own note, ${note.retrieved}` : `Researched ${note.retrieved}, approved ${note.approved}`;
  document.title = `${note.question} · Wellread`;
  fill(
    main,
    title,
    h("p.about.facts", {}, badges(note), h("span", {}, dates)),
    commands(note, path),
    note.notices.map((notice) => written("p.notice", notice)),
    findings(note, path, again, saved),
    earlier(note, path),
  );
}

function commands(note, path) {
  const { alert, act } = actions();
  const refresh = act(async () => {
    if (hasUnsaved()) throw new Error("Save or revert your changes first.");
    const { conversation } = await send("POST", `${path}/refresh`);
    location.assign(`${prefix}/thread/${conversation}`);
  });
  const forget = act(async () => {
    dialog.close();
    await send("DELETE", path);
    document.querySelector(".saving").remove(); // nothing is left to save
    location.replace(`${prefix}/memory`);
  });
  const dialog = h(
    "dialog.confirm",
    { "aria-label": "Forget this note?" },
    h("h2", {}, "Forget this note?"),
    h("p", {}, "The note and its history are deleted for good.", !note.own && " Its report stays in its conversation."),
    h("div.row", {}, button("plain", "Cancel", () => dialog.close()), button("danger", "Forget it", forget)),
  );
  const hint = "Researches the question again, and shows what has changed";
  const row = h(
    "div.row",
    {},
    !note.own && button(note.stale ? "primary" : "plain", "Refresh", refresh, { title: hint }),
    button("plain", "Forget", () => dialog.showModal()),
  );
  return [row, alert, dialog];
}

function findings(note, path, again, saved) {
  const { alert, act } = actions();
  const status = h("p", { role: "status" }, saved);
  const { stamp } = note;
  const save = act(async () => {
    await send("PUT", path, { curation: draft.curation, stamp });
    await again("Saved.");
  });
  const revert = button("plain", "Revert", () => again());
  const buttons = h("div.row", { "data-unsaved": true }, button("primary", "Save", save), revert);
  const changed = (is) => {
    buttons.hidden = !is;
    if (is || status.textContent !== saved) status.textContent = is ? "Not saved yet." : "";
  };
  const evidence = (number) => {
    const sites = note.sites[number].filter((site) => site !== "private").join(", ");
    const href = `${prefix}/evidence/note/${note.id}/${stamp}/${number}/all`;
    return h("a.link", { href }, sites ? `Evidence: ${sites}` : "Evidence");
  };
  const { node, draft } = editor(note.card, {
    whole: true,
    allOwn: note.own,
    headings: note.headings,
    evidence: note.own ? undefined : evidence,
    preview: (curation) => send("POST", `${path}/preview`, { curation, stamp }),
    onCard: (card) => changed(!isBlank(card.curation)),
    onChange: () => changed(true),
    tell: (words) => (alert.textContent = words),
  });
  return [node, h("div.saving", {}, alert, status, buttons)];
}

function earlier(note, path) {
  const { alert, act } = actions();
  const current = new Set(note.card.items.map((item) => item.text));
  const finding = (text) => h("li", {}, written(current.has(text) ? "p" : "del", text));
  const version = ({ ended, why, findings }) =>
    h("section", {}, h("h2", {}, `Until ${ended} (${why})`), h("ul", {}, findings.map(finding)));
  const versions = h("div");
  const load = act(async () => {
    const found = await send("GET", `${path}/history`);
    const legend = found.length ? "What is struck out is no longer in the note." : "It has no earlier versions.";
    fill(versions, h("p.about", {}, legend), found.map(version));
  });
  const ontoggle = ({ target }) => target.open && load();
  return h("details.history", { ontoggle }, h("summary", {}, "History"), alert, versions);
}
