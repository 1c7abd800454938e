// Building elements. A string always becomes text, never markup.
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (style, words, onclick, attributes = {}) =>
  h(`button.${style}`, { type: "button", onclick, ...attributes }, words);

// Words of the user's or of a source, which may run from right to left.
export const written = (tag, words, attributes = {}) => h(tag, { dir: "auto", ...attributes }, words);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Runs one action at a time, and puts its failure into words. `alert` is where those go.
export function actions(alert = h("p.notice", { role: "alert" })) {
  let busy = false;
  const act = (action) => async (event) => {
    event?.preventDefault();
    if (busy) return;
    const pressed = event?.submitter ?? event?.currentTarget;
    busy = true;
    alert.textContent = "";
    pressed?.setAttribute("aria-disabled", "true"); // `disabled` would drop the focus
    try {
      await action();
    } catch (error) {
      alert.textContent = error.message;
    } finally {
      busy = false;
      pressed?.removeAttribute("aria-disabled");
    }
  };
  return { alert, act };
}

export const hasUnsaved = () => Boolean(document.querySelector("[data-unsaved]:not([hidden])"));

export const isEnter = (event) => event.key === "Enter" && !event.isComposing;
