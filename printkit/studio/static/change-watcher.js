// Waits for a file that a view's last build read to change.

import { RETRY_DELAY_MS, postLongPoll } from "./api.js";

// Setting up and ending a watch slows a keystroke, so it waits for a pause in typing. No change is missed meanwhile.
const TYPING_PAUSE_MS = 1500;

export class ChangeWatcher {
  #timer;
  #controller;

  /** `onChange` is called when a file of the view `viewId` may have changed. */
  constructor(viewId, onChange) {
    Object.assign(this, { viewId, onChange });
  }

  /** Wait for one change, also to the file of `sync`. A hidden tab does not: a browser allows only six connections. */
  start(sync) {
    this.stop();
    if (document.hidden) return;
    const delay = (sync?.lastEditTime ?? -Infinity) + TYPING_PAUSE_MS - performance.now();
    const { signal } = (this.#controller = new AbortController());
    this.#timer = setTimeout(async () => {
      const digest = sync?.state.digest;
      const file = digest === undefined ? {} : { ...sync.getContext(), digest };
      try {
        await postLongPoll("watch", { view: this.viewId, ...file }, signal);
        this.onChange();
      } catch {
        if (!signal.aborted) this.retryLater();
      }
    }, Math.max(0, delay));
  }

  /** Report a change after a delay, since the server cannot be reached. */
  retryLater() {
    this.#timer = setTimeout(this.onChange, RETRY_DELAY_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#controller?.abort();
  }
}
