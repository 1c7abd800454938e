// The findings of a report or a note, with their shelf lives, tags and conflicts.
import { button, counted, fill, h, isEnter, written } from "./dom.js";
import { Draft } from "./draft.js";
import { findingRow, lifeOptions } from "./finding.js";
import { prefix } from "./server.js";

export const splitTags = (words) => words.split(/[,，،]|\s(?=#)/);

// With `whole`, no finding is put away, and with `allOwn` none needs marking as the user's.
// `evidence` gives a finding's link, if it is to have one.
export function editor(first, { preview, onCard, onChange, tell, whole, allOwn, headings = {}, evidence }) {
  let card = first;
  let open = Boolean(whole);
  const seen = new Set(); // which findings are key may change, but none vanishes under the pointer
  const draft = new Draft({ preview, onCard: show, onChange, tell, onBusy: (busy) => (node.ariaBusy = busy) });
  const choose = (numbers, change, typing) =>
    draft.change(({ choices }) => numbers.forEach((n) => (choices[n] = { ...choices[n], ...change })), typing);

  const numbers = card.items.map((item) => item.number);
  const rows = numbers.map((number) =>
    findingRow({ ...card, allOwn, choose: (...change) => choose([number], ...change), evidence: evidence?.(number) }),
  );
  const listed = numbers.map((n, at) => [headings[n] && h("li.heading", {}, written("h2", headings[n])), rows[at].node]);
  const more = button("link", null, () => {
    open = !open;
    showRows();
    if (!open) more.scrollIntoView({ block: "nearest" });
  });
  const life = h(
    "select",
    { onchange: () => choose(numbers, { shelf_life: life.value }) },
    h("option", { value: "", disabled: true, hidden: true }, "Mixed"),
    lifeOptions(card.lives),
  );
  const conflicts = conflictList((id, replace) => draft.change((curation) => (curation.replace[id] = replace)));
  const tags = tagField((edit) => draft.change((curation) => (curation.tags = edit(curation.tags ?? card.tags))));
  const node = h(
    "div.editor",
    { onfocusout: () => draft.flush() },
    conflicts.node,
    h("ul.findings", { "aria-label": "Findings" }, listed),
    h("footer", {}, more, tags.node, h("label", {}, numbers.length > 1 ? "Shelf life of all" : "Shelf life", life)),
  );

  function showRows() {
    const { choices } = draft.curation;
    for (const { number, key } of card.items) {
      if (key || (!open && (choices[number]?.text || choices[number]?.keep !== undefined))) seen.add(number);
    }
    const rest = card.items.filter((item) => !seen.has(item.number));
    const unticked = rest.filter((item) => !item.ticked).length;
    card.items.forEach((item, at) => (rows[at].node.hidden = !open && !seen.has(item.number)));
    more.hidden = whole || !rest.length;
    more.ariaExpanded = open;
    const offer = `Show ${counted(rest.length, "more finding")}${unticked ? ` (${unticked} unticked)` : ""}`;
    more.textContent = open ? "Show fewer" : offer;
  }

  function show(next) {
    card = next;
    card.items.forEach((item, at) => rows[at].show(item, card.curation.choices[item.number], at + 1));
    showRows();
    const lives = new Set(card.items.map((item) => item.shelf_life));
    life.value = lives.size > 1 ? "" : [...lives][0];
    conflicts.show(card.conflicts);
    tags.show(card.tags);
    onCard(card);
  }
  draft.take(first);
  return { node, draft };
}

function tagField(change) {
  const chips = h("span");
  const add = () => {
    const typed = splitTags(input.value).filter((tag) => tag.trim());
    input.value = "";
    if (typed.length) change((tags) => [...tags, ...typed]);
  };
  const onkeydown = (event) => isEnter(event) && add();
  const input = written("input", null, { "aria-label": "Add a tag", placeholder: "Add a tag", onblur: add, onkeydown });
  const chip = (tag) => {
    const remove = () => {
      input.focus();
      change((tags) => tags.filter((other) => other !== tag));
    };
    return button("badge", [written("bdi", `#${tag}`), " ✕"], remove, { "aria-label": `Remove the tag ${tag}` });
  };
  let shown;
  const show = (tags) => shown !== (shown = tags.join()) && fill(chips, tags.map(chip));
  return { node: h("div.tags", {}, chips, input), show };
}

let groups = 0;

function conflictList(decide) {
  const node = h("div.conflicts");
  const build = (conflict) => {
    const name = `conflict-${++groups}`;
    const option = (words, replace) =>
      h("label", {}, h("input", { type: "radio", name, onchange: () => decide(conflict.id, replace) }), words);
    const note = written("a", conflict.question, { href: `${prefix}/memory/${conflict.note}` });
    return h(
      "div.conflict",
      { role: "group", "aria-label": "Conflict with memory" },
      h("strong", {}, "This contradicts a note"),
      h("div", {}, h("p.about", {}, `This report, ${conflict.retrieved}`), written("p", conflict.text)),
      h("div", {}, h("p.about", {}, `Your note of ${conflict.old_retrieved}: `, note), written("p", conflict.old_text)),
      h("p.options", {}, option("Replace the old", true), option("Keep both", false)),
    );
  };
  let shown;
  function show(conflicts) {
    if (shown !== (shown = JSON.stringify(conflicts.map(({ id, text }) => [id, text])))) {
      fill(node, conflicts.map(build));
    }
    conflicts.forEach(({ replace }, at) => (node.children[at].querySelectorAll("input")[replace ? 0 : 1].checked = true));
  }
  return { node, show };
}
