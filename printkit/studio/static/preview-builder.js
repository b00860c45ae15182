// Keeps the preview current. A view only ever changes what is previewed: the download depends on the options alone.

import { ConnectionError, getDiagnostics, postForMessages } from "./api.js";
import { ChangeWatcher } from "./change-watcher.js";
import { coalesceCalls, isEqual } from "./values.js";

const BOUND_KINDS = ["document", "record", "book"];

export class PreviewBuilder {
  files = []; // of the last successful build
  #isFacing = true;
  #isClosed = false;
  #isBuilding = false;
  #requestedView;
  #followedLocation;
  #recoveredDigest;

  /**
   * Build `target` with the options in `store` as `viewId`, and show it on `stage`. `deck` is its DeckTools, if any.
   * `onResult` receives each result with its view, and `onFinish` is called once that is drawn.
   */
  constructor({ viewId, target, store, stage, deck }, callbacks) {
    const { getFilePanel, getSelectedTab, onResult, onFinish, onExternalChange } = callbacks;
    Object.assign(this, { viewId, target, store, stage, deck, getFilePanel, getSelectedTab, onResult, onFinish });
    this.rebuild = coalesceCalls(() => this.#buildPreview());
    this.watcher = new ChangeWatcher(viewId, onExternalChange);
    this.followOptions(["fold"]);
  }

  get hasUnsentEdits() {
    return Boolean(this.getFilePanel()?.sync.isDirty);
  }

  close() {
    this.#isClosed = true;
    this.watcher.stop();
  }

  /** Save, or load the file's own changes, and then build. */
  async refresh() {
    this.watcher.stop();
    // An edit is sent with the next build, unless it would have to wait for that.
    if (this.#isBuilding || this.#isClosed || !this.hasUnsentEdits) await this.getFilePanel()?.sync.save();
    try {
      await this.rebuild();
    } finally {
      if (this.hasUnsentEdits) await this.getFilePanel().sync.save(); // saving must not depend on the preview
    }
  }

  get isBound() {
    return BOUND_KINDS.includes(this.target.kind);
  }

  get #views() {
    if (this.deck) {
      const views = ["card", "sheets"];
      if (this.deck.description?.kind === "pdf") return ["cuts", ...views];
      return this.getSelectedTab() === "Print" && !this.#requestedView ? views.reverse() : views;
    }
    if (!this.isBound) return ["sheets"];
    return [this.#isFacing && "spreads", "pages", this.store.values.fold && "sheets"].filter(Boolean);
  }

  get view() {
    return this.#views.includes(this.#requestedView) ? this.#requestedView : this.#views[0];
  }

  /** Follow a change to the options called `names`: choosing a fold shows its sheets. */
  followOptions(names) {
    const { fold } = this.store.values;
    if (names.includes("fold") || (this.isBound && fold)) this.#requestedView = fold ? "sheets" : undefined;
  }

  selectView(view) {
    this.#requestedView = view;
    this.rebuild();
  }

  #showViews() {
    const order = ["cuts", "card", "pages", "spreads", "sheets"];
    this.stage.showViews(
      order.filter((view) => this.#views.includes(view)),
      this.view,
    );
    if (this.deck) this.deck.cutEditor.element.hidden = this.view !== "cuts";
  }

  /** Build for `view`, after saving any unsent edit in the same request. Return the messages that follow the save. */
  async #requestBuild(view) {
    const mode = { spreads: "pages", cuts: "sheets" }[view] ?? view;
    const options = { ...this.store.values, ...(mode === "card" && this.deck.cardOptions) };
    const request = { view: this.viewId, mode, target: this.target, options, file: this.getFilePanel()?.file };
    let messages;
    const sendEdit = async (edit) => {
      const stream = postForMessages("build", { ...request, edit, images: this.stage.preview.listImageRequests() });
      const { saved } = (await stream.next()).value;
      messages = stream;
      return saved;
    };
    if (this.hasUnsentEdits) await this.getFilePanel().sync.saveThrough(sendEdit);
    return messages ?? postForMessages("build", request);
  }

  async #buildPreview() {
    if (this.#isClosed) return;
    this.watcher.stop();
    this.stage.setBusy((this.#isBuilding = true));
    try {
      await (this.deck ? this.#buildDeck() : this.#buildView());
      this.followCaret();
      this.onFinish();
      if (!this.#isClosed) this.watcher.start(this.getFilePanel()?.sync);
    } catch (error) {
      if (error instanceof ConnectionError) this.watcher.retryLater();
      else await this.#showBuild({ files: [], diagnostics: getDiagnostics(error), fillRatios: {} });
    } finally {
      this.stage.setBusy((this.#isBuilding = false));
    }
  }

  /** Build the current view. A failure is not shown if `isFailureObsolete` resolves to true. */
  async #buildView(isFailureObsolete = () => false) {
    const view = this.view;
    this.#showViews();
    const messages = await this.#requestBuild(view);
    const { result } = (await messages.next()).value;
    if (result.files.length || !(await isFailureObsolete())) await this.#showBuild(result, view, messages);
    await messages.return();
  }

  /** The deck's description says which card to build. After an edit that is rarely another, so the build goes first. */
  async #buildDeck() {
    const content = this.getFilePanel()?.sync.content;
    if (Array.isArray(content)) this.deck.dropMissingColumns(content);
    if (this.hasUnsentEdits) {
      const { cardOptions } = this.deck;
      let describing;
      const hasCardChanged = async () => {
        await (describing ??= this.deck.refreshDescription());
        return !isEqual(cardOptions, this.deck.cardOptions);
      };
      await this.#buildView(hasCardChanged);
      if (!(await hasCardChanged())) return;
    } else {
      await this.deck.refreshDescription();
    }
    await this.#buildView();
  }

  async #showBuild(reply, view, messages) {
    const { files } = reply;
    const [first] = files;
    const layout =
      view === "card" ? view : first?.isImposed ? "sheets" : first?.isFacing && view === "spreads" ? view : "pages";
    // The rest of the page is updated while the server renders the images.
    const rendering = first && this.stage.preview.showFiles(files, layout, messages);
    if (first) this.files = files;
    if (first && !first.isImposed) this.#isFacing = first.isFacing;
    this.#showViews();
    this.onResult(reply, view);
    await rendering;
  }

  /** Build once more after the server has evicted a build, unless the same image fails again. */
  recoverImages() {
    if (this.#recoveredDigest === this.files[0].digest) return;
    this.#recoveredDigest = this.files[0].digest;
    this.rebuild();
  }

  /** Scroll once for each field or line, so that the user can scroll away. */
  async followCaret() {
    const focused = this.getFilePanel()?.editor?.focusedLocation;
    const location = focused && { file: this.getFilePanel().file, ...focused };
    if (!location || isEqual(location, this.#followedLocation)) return;
    if (await this.stage.preview.scrollToSource(location)) this.#followedLocation = location;
  }
}
