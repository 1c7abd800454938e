// One finding's row in the editor. It is built once, so that an update drops no caret or focus.
import { button, fill, h, isEnter, written } from "./dom.js";

const DOUBTS = { unclear: "? Unclear", unsupported: "⚠ Unsupported" };

export const lifeOptions = (lives) => Object.entries(lives).map(([value, lasts]) => h("option", { value }, lasts));

// `choose` records a change, and is told whether more typing may follow.
export function findingRow({ lives, chars, allOwn, choose, evidence }) {
  const tick = h("input", { type: "checkbox", onchange: () => choose({ keep: tick.checked }) });
  const text = h("span.text");
  const field = written("textarea", null, { rows: 2, maxlength: chars, hidden: true });
  const life = h("select", { dir: "ltr", onchange: () => choose({ shelf_life: life.value }) }, lifeOptions(lives));
  const edit = button("edit", null, () => editing(true), { title: "Edit" });
  const undo = button("link", "Undo", () => {
    edit.focus();
    choose({ text: undefined });
  });
  const remarks = h("span");
  const about = h("p.about", {}, remarks, undo, evidence);
  const node = h("li", { dir: "auto" }, h("label", {}, tick, text), field, life, edit, about);

  let saved, before;
  function editing(on) {
    node.classList.toggle("editing", on);
    field.hidden = !on;
    if (!on) return;
    node.classList.add("opened");
    before = saved;
    field.value = text.textContent;
    field.focus();
  }
  // An emptied field is on its way to other words, so it is no edit yet.
  field.addEventListener("input", () => {
    if (field.value.trim()) text.textContent = field.value;
    choose({ text: field.value.trim() || before }, true);
  });
  // Closing moves what is below, so it waits for the end of the click that took the focus.
  const close = () => document.activeElement !== field && editing(false);
  field.addEventListener("blur", () => {
    if (!document.querySelector(":active")) return close();
    document.addEventListener("pointerup", () => setTimeout(close), { once: true });
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" && !isEnter(event)) return;
    event.preventDefault();
    if (event.key === "Escape") choose({ text: before });
    edit.focus();
    close();
  });

  function show(item, choice, place) {
    saved = choice?.text;
    tick.checked = item.ticked;
    text.textContent = text.title = item.text;
    life.value = item.shelf_life;
    life.title = `Shelf life: ${item.stale ? "stale since" : "fresh until"} ${item.until}`;
    life.ariaLabel = `Shelf life of finding ${place}`;
    edit.ariaLabel = `Edit finding ${place}`;
    field.ariaLabel = `Finding ${place}`;
    node.classList.toggle("unticked", !item.ticked);
    undo.hidden = !saved;
    const doubt = item.why ?? (!item.own && DOUBTS[item.verdict]);
    fill(
      remarks,
      item.stale && h("span.badge.doubt", {}, `Stale since ${item.until}`),
      doubt && h("span.badge.doubt", {}, doubt),
      item.own && !allOwn && h("span.badge", {}, "Your words"),
    );
    about.hidden = !(remarks.children.length || saved || evidence);
  }
  return { node, show };
}
