// Asks about edits that could not be saved, one conflict at a time.

import { formatDiagnostics } from "../diagnostics.js";
import { createButton, createElement, renderIfChanged } from "../dom.js";
import { formatLabel } from "../values.js";

/** Return the segments of `diff` that are not of `hiddenKind`, with the changes marked. */
export function createDiffView(diff, hiddenKind = "") {
  const tags = { equal: "span", removed: "del", added: "ins" };
  const segments = diff
    .filter(([kind]) => kind !== hiddenKind)
    .map(([kind, text]) => createElement(tags[kind], {}, text));
  return createElement("p.diff", {}, segments.length ? segments : createElement("i", {}, "(nothing)"));
}

export class ConflictPanel {
  #draftId;
  #resolutions = [];

  /** `runCommand(name, parameters)` sends a file command. */
  constructor(runCommand) {
    this.runCommand = runCommand;
    this.element = createElement("div.conflict-panel", { role: "alert" });
  }

  /** Show what the file's `state` needs from the user. `isDirty` says that an edit has not reached the server. */
  update(state, isDirty) {
    const [draft] = state.pending;
    if (draft?.id !== this.#draftId) [this.#draftId, this.#resolutions] = [draft?.id, []];
    const { isMissing, wasRestored, diagnostics } = state;
    renderIfChanged(this.element, [draft, isMissing, wasRestored, diagnostics, this.#resolutions], () => {
      if (isMissing) return this.#createMissingNotice(state);
      if (draft?.conflicts.length) return this.#createQuestion(draft, () => this.update(state, isDirty));
      if (diagnostics.length) return this.#createFailureNotice(diagnostics, draft, isDirty);
      return wasRestored && this.#createRestoredNotice();
    });
  }

  #createCopyButton({ id }, selector = "button") {
    return createButton(selector, "Save mine as a copy", () => this.runCommand("discard", { id, saveCopy: true }));
  }

  #createQuestion(draft, rerender) {
    const { id, conflicts, isOverwritten } = draft;
    const { fieldPath, line, diff } = conflicts[this.#resolutions.length];
    const resolve = (...resolutions) => {
      const answers = [...this.#resolutions, ...resolutions];
      if (answers.length === conflicts.length) return this.runCommand("resolve", { id, resolutions: answers });
      this.#resolutions = answers;
      return rerender();
    };
    const createAnswer = (label, resolution, selector = "button") =>
      createButton(selector, label, () => resolve(resolution), { name: resolution });
    const remainingCount = conflicts.length - this.#resolutions.length;
    const resolveRest = (resolution) => () => resolve(...Array(remainingCount).fill(resolution));
    const position = conflicts.length > 1 ? ` (${this.#resolutions.length + 1} of ${conflicts.length})` : "";
    return [
      createElement(
        "h2",
        {},
        isOverwritten ? "Another program saved over your changes" : "This was also changed elsewhere",
      ),
      createElement("span.location", {}, (fieldPath.map(formatLabel).join(" › ") || `Line ${line}`) + position),
      createElement("span.label", {}, "Yours"),
      createDiffView(diff, "removed"),
      createElement("span.label", {}, "In the file"),
      createDiffView(diff, "added"),
      createElement(
        "p.actions",
        {},
        createAnswer("Keep mine", "ours", "button.primary"),
        createAnswer("Keep the file's", "theirs"),
        createAnswer("Keep both", "both"),
      ),
      createElement(
        "p.actions",
        {},
        this.#createCopyButton(draft, "button.link"),
        remainingCount > 1 && [
          createButton("button.link", "Use all of mine", resolveRest("ours")),
          createButton("button.link", "Use all of the file's", resolveRest("theirs")),
        ],
      ),
      createElement("p.help", {}, "Other changes on both sides are kept. Both versions stay in History."),
    ];
  }

  #createMissingNotice({ headId }) {
    const saveButton = createButton("button.primary", "Save it again", () =>
      this.runCommand("restore", { id: headId }),
    );
    return [createElement("h2", {}, "This file has been moved or deleted"), createElement("p.actions", {}, saveButton)];
  }

  #createFailureNotice(diagnostics, draft, isDirty) {
    const discard = () => this.runCommand("discard", { id: draft.id });
    return [
      createElement("h2", {}, draft || isDirty ? "This could not be saved" : "This file cannot be read"),
      createElement("p", {}, formatDiagnostics(diagnostics)),
      draft &&
        createElement("p.actions", {}, this.#createCopyButton(draft), createButton("button", "Discard mine", discard)),
    ];
  }

  #createRestoredNotice() {
    return createElement(
      "p.notice",
      {},
      "Another program saved an older copy of this file. Its changes are in, and yours were put back. ",
      createButton("button.link", "Use it as that program saved it", () => this.runCommand("undo")),
    );
  }
}
