// Puts the memory card into the chat, as the element that Memory.jsx draws.
import { standing } from "./card.js";
import { send } from "./server.js";

// For Plan.jsx, which cannot import it. Chainlit's client would put a refusal in a far-off toast.
window.wellreadSend = send;

// Chainlit may rebuild an answer at any time, so a card outlives its element, and gets its focus back.
const cards = new Map();
let focused = null;
document.addEventListener("focusin", ({ target }) => (focused = target));
document.addEventListener("pointerdown", () => (focused = null));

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
