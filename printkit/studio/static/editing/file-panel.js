// Everything for editing one file: its editor, whether it is saved, undo, history and conflicts.

import { createRequestError } from "../api.js";
import { reportErrors } from "../diagnostics.js";
import { createButton, createElement, setChildren } from "../dom.js";
import { ConflictPanel } from "./conflict-panel.js";
import { FileSync } from "./file-sync.js";
import { openHistoryDialog } from "./history-dialog.js";
import { RecordForm } from "./record-form.js";
import { RowGrid } from "./row-grid.js";
import { TextEditor } from "./text-editor.js";

const STRUCTURED_LABELS = { form: "Edit as a form", grid: "Edit as a grid" };

export class FilePanel {
  editor = null;
  #status = createElement("p.status");

  /**
   * Edit `file` of `target`. `onChange` is called whenever the file needs saving or may have changed, and `onCopy`
   * with the name of a copy that was saved. `deck` is passed to a grid.
   */
  constructor({ directory, target, file, getEncoding, deck }, { onChange, onCopy }) {
    Object.assign(this, { target, file, deck, onChange, onCopy });
    const getContext = () => ({ target, file, encoding: getEncoding() });
    this.sync = new FileSync(directory, getContext, {
      onReplace: () => this.#showContent(),
      onStateChange: () => this.#showState(),
    });
    this.conflicts = new ConflictPanel((name, parameters) => this.#runCommand(name, parameters));
    this.element = createElement("div.editor", { onkeydown: (event) => this.#handleShortcut(event) });
    this.footer = this.#createFooter(getContext);
  }

  /** Whether the file on disk differs from what the user typed. */
  get isBlocked() {
    return this.sync.isDirty || this.sync.state.pending.length > 0;
  }

  /** Put the caret in the text, if the file is edited as text. */
  focusText() {
    this.editor?.textarea?.focus({ preventScroll: true });
  }

  get #structuredKind() {
    if (/\.[ct]sv$/i.test(this.file)) return "grid";
    return this.target.kind === "record" && /\.ya?ml$/i.test(this.file) ? "form" : "";
  }

  #createFooter(getContext) {
    const showHistory = reportErrors("History cannot be shown", async () => {
      await this.sync.save();
      await openHistoryDialog(getContext(), (id) => this.#runCommand("restore", { id }));
    });
    // Unlike other buttons, these act on every click, so that a quick series of them goes several steps.
    const createStepButton = (label, name) =>
      createElement("button.link", { type: "button", onclick: () => this.#runCommand(name) }, label);
    this.undoButton = createStepButton("Undo", "undo");
    this.redoButton = createStepButton("Redo", "redo");
    this.modeButton = this.#structuredKind && createButton("button.link", "", () => this.#switchMode());
    const historyButton = createButton("button.link", "History", showHistory);
    return createElement(
      "div.footer",
      {},
      this.#status,
      this.undoButton,
      this.redoButton,
      historyButton,
      this.modeButton,
    );
  }

  #runCommand = reportErrors("That could not be done", async (name, parameters) => {
    const { file } = await this.sync.runCommand(name, parameters);
    if (file) this.onCopy(file);
    this.onChange();
  });

  #handleShortcut(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    event.preventDefault(); // the browser's own undo would not survive a reload
    this.#runCommand(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  #switchMode = reportErrors("This file can only be edited as text", async () => {
    const asText = !(this.editor instanceof TextEditor);
    await this.sync.reload(asText);
    this.onChange();
    if (!asText && !this.sync.isDirty && this.editor instanceof TextEditor) {
      throw createRequestError(
        `The ${this.#structuredKind} needs a file with no syntax errors, and a form needs one entry.`,
      );
    }
  });

  #createEditor() {
    const { content, form } = this.sync;
    const onEdit = (edited) => {
      this.sync.recordEdit(edited);
      this.onChange();
    };
    if (typeof content === "string") return new TextEditor(this.file, content, onEdit);
    if (Array.isArray(content)) return new RowGrid(content, { onEdit, deck: this.deck });
    return new RecordForm(this.target, form, content, onEdit);
  }

  #showContent() {
    const { content } = this.sync;
    if (typeof content === "string" && this.editor instanceof TextEditor) {
      this.editor.replaceContent(content);
    } else if (Array.isArray(content) && this.editor instanceof RowGrid) {
      this.#preserveFocus(() => Object.assign(this.editor, { rows: content }).render());
    } else {
      this.#preserveFocus(() => setChildren(this.element, (this.editor = this.#createEditor()).element));
    }
    const isText = this.editor instanceof TextEditor;
    if (this.modeButton)
      setChildren(this.modeButton, isText ? STRUCTURED_LABELS[this.#structuredKind] : "Edit as text");
  }

  #preserveFocus(render) {
    const listControls = () => [...this.element.querySelectorAll("input, select, textarea")];
    const { selectionStart, selectionEnd } = document.activeElement ?? {};
    const index = listControls().indexOf(document.activeElement);
    render();
    const control = listControls()[index];
    const group = control?.closest("details");
    if (group) group.open = true;
    control?.focus({ preventScroll: true });
    if (typeof control?.selectionStart === "number") control.setSelectionRange(selectionStart, selectionEnd);
  }

  #showState() {
    const { state, isDirty } = this.sync;
    const isUnsaved = state.pending.length > 0 || state.isMissing || (isDirty && state.diagnostics.length > 0);
    this.#status.classList.toggle("error", Boolean(isUnsaved));
    setChildren(
      this.#status,
      isUnsaved ? "Not saved to " : "Saved in ",
      createElement("span.file-name", {}, this.file),
    );
    [this.undoButton.disabled, this.redoButton.disabled] = [!state.canUndo, !state.canRedo];
    this.conflicts.update(state, isDirty);
  }
}
