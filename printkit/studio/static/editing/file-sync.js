// Sends edits to the server, which merges them into the file. An unsent edit is kept in localStorage, one per editor.

import { ConnectionError, RETRY_DELAY_MS, getDiagnostics, postJson } from "../api.js";
import { coalesceCalls } from "../values.js";

const getStoragePrefix = (directory) => `unsent ${JSON.stringify(directory)} `;

/** Send the edits that any tab made in `directory` and could not send, such as while the studio was stopped. */
export async function sendStoredEdits(directory) {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(getStoragePrefix(directory)))) {
    const stored = localStorage.getItem(key);
    try {
      if (stored) await postJson("file/sync", JSON.parse(stored));
      if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
    } catch (error) {
      getDiagnostics(error); // the edit stays stored, and is sent again at the next navigation
    }
  }
}

export class FileSync {
  /** The file's text, form values or rows, which the editor may change in place. */
  content;
  form = null;
  state = { pending: [], diagnostics: [] };
  isDirty = false;
  lastEditTime;
  #base = null; // the text that `content` was derived from
  #editorId = crypto.randomUUID();
  #editCount = 0;
  #queue = Promise.resolve();

  /**
   * `getContext()` returns the target, the file and its encoding. `onReplace` is called when `content` is replaced by
   * the file's, and `onStateChange` after each request.
   */
  constructor(directory, getContext, { onReplace, onStateChange }) {
    Object.assign(this, { directory, getContext, onReplace, onStateChange, asText: false });
    this.save = coalesceCalls(() => this.#enqueue(() => this.#synchronize()));
  }

  get #storageKey() {
    return getStoragePrefix(this.directory) + this.#editorId;
  }

  #createRequest() {
    const request = { ...this.getContext(), editorId: this.#editorId, asText: this.asText, base: this.#base };
    return this.isDirty ? { ...request, content: this.content } : request;
  }

  #enqueue(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Record that the user changed the content to `content`. */
  recordEdit(content) {
    Object.assign(this, { content, isDirty: true, lastEditTime: performance.now() });
    this.#editCount++;
    this.asText ||= typeof content === "string"; // the form would otherwise take over once the text was valid
    this.#storeEdit();
  }

  #storeEdit() {
    try {
      localStorage.setItem(this.#storageKey, JSON.stringify(this.#createRequest()));
    } catch {
      // The storage is full. The request does not depend on it, and the page warns before it is closed.
    }
  }

  /** Like `save`, but through `send`, which receives the request and returns its reply. */
  saveThrough(send) {
    return this.#enqueue(() => this.#synchronize(send));
  }

  async #synchronize(send = (request) => postJson("file/sync", request)) {
    const editCount = this.#editCount;
    try {
      const { base, update, ...state } = await send(this.#createRequest());
      this.state = state;
      this.#base = base;
      if (editCount === this.#editCount) this.#finishEdit(update);
      else this.#storeEdit(); // the next request sends what was typed since, and gets the update again
    } catch (error) {
      this.state = { ...this.state, diagnostics: getDiagnostics(error) };
      if (error instanceof ConnectionError && this.isDirty) setTimeout(this.save, RETRY_DELAY_MS);
    }
    this.onStateChange();
  }

  #finishEdit(update) {
    this.isDirty = false;
    localStorage.removeItem(this.#storageKey);
    if (!update) return;
    this.#base = update.base;
    Object.assign(this, { content: update.content, form: update.form });
    this.onReplace();
  }

  /** Load the file again, `asText` or not. A conflicting edit stays on the server, and its question stays visible. */
  reload(asText) {
    return this.#enqueue(async () => {
      await this.#synchronize();
      if (this.isDirty) return;
      [this.asText, this.#base, this.#editorId] = [asText, null, crypto.randomUUID()];
      await this.#synchronize();
    });
  }

  /** Save, post `parameters` to the file command `name`, and load its effect. Return the reply. */
  runCommand(name, parameters = {}) {
    return this.#enqueue(async () => {
      if (this.isDirty) await this.#synchronize();
      try {
        return await postJson(`file/${name}`, { ...this.getContext(), ...parameters });
      } finally {
        await this.#synchronize();
      }
    });
  }
}
