// Puts the memory card into the chat, as the element that Memory.jsx draws.
import { standing } from "./card.js";
import { isEnter } from "./dom.js";
import { send } from "./server.js";

// For Plan.jsx, which cannot import it. Chainlit's client would put a refusal in a far-off toast.
window.wellreadSend = send;

// Chainlit may rebuild an answer at any time, so a card outlives its element, and gets its focus back.
const cards = new Map();
let focused = null;
document.addEventListener("focusin", ({ target }) => (focused = target));
document.addEventListener("pointerdown", () => (focused = null));

// A typed "yes" remembers the card as the server has it, so a message waits for the card's changes.
let waiting = false;
async function hold(event) {
  const behind = [...cards.values()].filter(({ node, draft }) => node.isConnected && draft()?.settled === false);
  if (!behind.length) return;
  event.preventDefault();
  event.stopPropagation();
  if (waiting) return;
  waiting = true;
  const saved = await Promise.all(behind.map(({ draft }) => draft().flush()));
  waiting = false;
  const failed = behind[saved.indexOf(false)];
  if (failed) failed.node.scrollIntoView({ block: "nearest" }); // it says why
  else if (behind[0].node.isConnected) document.getElementById("chat-submit")?.click();
}
const sends = (event) => isEnter(event) && !event.shiftKey && event.target.closest("#chat-input");
document.addEventListener("keydown", (event) => sends(event) && hold(event), true);
document.addEventListener("click", (event) => event.target.closest("#chat-submit") && hold(event), true);

customElements.define(
  "wellread-memory",
  class extends HTMLElement {
    static observedAttributes = ["turn", "state"];

    attributeChangedCallback() {
      queueMicrotask(() => this.connectedCallback()); // once both attributes have their new values
    }

    connectedCallback() {
      if (!this.isConnected) return;
      const turn = this.getAttribute("turn");
      if (!cards.has(turn)) cards.set(turn, standing(turn));
      const { node, show } = cards.get(turn);
      if (node.parentNode !== this) this.replaceChildren(node);
      if (document.activeElement === document.body && node.contains(focused)) focused.focus({ preventScroll: true });
      show(this.getAttribute("state"));
    }
  },
);
