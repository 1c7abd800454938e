// What the user has done to a card. The server says what follows from it, one request at a time.
const TYPING_MS = 400;

export class Draft {
  #unsent = false;
  #sending = false;
  #timer;
  changes = 0;

  // `preview` gives the card for a curation.
  constructor({ preview, onCard, onError, onBusy }) {
    Object.assign(this, { preview, onCard, onError, onBusy });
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
    this.onBusy(true);
    clearTimeout(this.#timer);
    if (typing) this.#timer = setTimeout(() => this.flush(), TYPING_MS);
    else this.flush();
  }

  async flush() {
    if (this.#sending || !this.#unsent) return;
    [this.#sending, this.#unsent] = [true, false];
    this.onBusy(true);
    const changes = this.changes;
    const reply = await this.preview(this.curation).catch((error) => error);
    this.#sending = false;
    if (changes !== this.changes) return this.flush();
    this.onBusy(false);
    if (!(reply instanceof Error)) return this.take(reply);
    // What was refused would spoil every later request. What did not arrive is sent again.
    if (reply.refused) this.take(this.card);
    else this.#unsent = true;
    this.onError(reply);
  }
}

export const isBlank = ({ choices, tags, replace }) =>
  !tags && !Object.keys(replace).length && Object.values(choices).every((choice) => !Object.keys(choice).length);
