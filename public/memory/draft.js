// What the user has done to a card. The server says what follows from it, one request at a time.
const TYPING_MS = 400;

export class Draft {
  #unsent = false;
  #sending = false;
  #timer;
  changes = 0;

  // `preview` gives the card for a curation.
  constructor(curation, { preview, onCard, onError, onBusy }) {
    Object.assign(this, { curation, preview, onCard, onError, onBusy });
  }

  get settled() {
    return !this.#unsent && !this.#sending;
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
    const changes = this.changes;
    try {
      const card = await this.preview(this.curation);
      if (changes === this.changes) {
        this.curation = card.curation;
        this.onCard(card);
      }
    } catch (error) {
      this.#unsent = true; // so that it is tried again, and no older card takes its place
      this.onError(error);
    }
    this.#sending = false;
    if (changes === this.changes) this.onBusy(false);
    else this.flush();
  }
}

export const isBlank = ({ choices, tags, replace }) =>
  !tags && !Object.keys(replace).length && Object.values(choices).every((choice) => !Object.keys(choice).length);
