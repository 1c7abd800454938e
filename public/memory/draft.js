// What the user has done to a card. The server says what follows from it, one request at a time.
const TYPING_MS = 400;
const RETRY_MS = 2000;

export class Draft {
  #unsent = false;
  #sending = null;
  #failed = false;
  #timer;
  changes = 0;

  // `preview` gives the card for a curation. `tell` shows what went wrong, or takes that away.
  constructor({ preview, onCard, onChange, onBusy, tell }) {
    Object.assign(this, { preview, onCard, onChange, onBusy, tell });
  }

  get settled() {
    return !this.#unsent && !this.#sending;
  }

  take(card) {
    this.card = card;
    this.curation = structuredClone(card.curation);
    this.onCard(card);
  }

  change(edit, typing = false) {
    edit(this.curation);
    this.changes += 1;
    this.#unsent = true;
    this.tell("");
    this.onChange?.();
    this.onBusy(true);
    if (typing) this.#flushIn(TYPING_MS);
    else this.flush();
  }

  // Gives whether the server has taken every change.
  async flush() {
    if (this.#unsent) this.#sending ??= this.#send().finally(() => (this.#sending = null));
    return this.#sending ?? true;
  }

  #flushIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), ms);
  }

  async #send() {
    let reply;
    while (this.#unsent) {
      this.#unsent = false;
      reply = await this.preview(this.curation).catch((error) => error);
    }
    const [failedBefore, failed] = [this.#failed, reply instanceof Error];
    this.#failed = failed;
    this.onBusy(false);
    // What was refused would spoil every later request. What did not arrive is sent again.
    if (!failed || reply.refused) this.take(failed ? this.card : reply);
    else {
      this.#unsent = true;
      this.#flushIn(RETRY_MS);
    }
    if (failed || failedBefore) this.tell(failed ? reply.message : "");
    return !failed;
  }
}

export const isBlank = ({ choices, tags, replace }) =>
  !tags && !Object.keys(replace).length && Object.values(choices).every((choice) => !Object.keys(choice).length);
