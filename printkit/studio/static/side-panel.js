// The left side of the editor view: its tabs, and the list of a source's files.

import { createButton, createElement, renderIfChanged, setChildren } from "./dom.js";
import { createNewSourceButton } from "./new-source.js";

export class SidePanel {
  unsavedFiles = [];
  #buttons = createElement("div.tabs");
  #fileList = createElement("div.file-list");
  #editorSlot = createElement("div.editor-slot");
  #conflictSlot = createElement("div.conflict-slot");
  #footerSlot = createElement("div");

  /**
   * `tabs` maps each label to the children of its pane. The first also holds the file's editor, if `hasEditor`.
   * `onTabChange` is called when another is chosen, and `onFileChange` with the name of a chosen file.
   */
  constructor(tabs, { hasEditor, onTabChange, onFileChange }) {
    Object.assign(this, { onTabChange, onFileChange });
    this.panes = new Map(
      Object.entries(tabs).map(([label, children]) => [label, createElement("div.pane", {}, children)]),
    );
    const [firstPane] = this.panes.values();
    if (hasEditor) firstPane.prepend(this.#fileList);
    if (hasEditor) firstPane.append(this.#editorSlot);
    setChildren(
      this.#buttons,
      [...this.panes.keys()].map((label) => createButton("button.tab", label, () => this.selectTab(label))),
    );
    this.#buttons.hidden = this.panes.size === 1;
    const attributes = { "aria-label": "Writing and choices" };
    this.element = createElement(
      "section.side-panel",
      attributes,
      this.#buttons,
      this.#conflictSlot,
      [...this.panes.values()],
      this.#footerSlot,
    );
  }

  /** Show the pane with `label`, by default the first. */
  selectTab(label = this.panes.keys().next().value) {
    if (label === this.selectedTab) return;
    const isInitial = !this.selectedTab;
    this.selectedTab = label;
    for (const button of this.#buttons.children) button.setAttribute("aria-pressed", button.textContent === label);
    for (const [name, pane] of this.panes) pane.hidden = name !== label;
    if (!isInitial) this.onTabChange();
  }

  /** Show the editor, the conflicts and the footer of `filePanel`. */
  showFilePanel({ element, conflicts, footer }) {
    setChildren(this.#editorSlot, element);
    setChildren(this.#conflictSlot, conflicts.element);
    setChildren(this.#footerSlot, footer);
  }

  /** List the `editableFiles` of `target`, with `currentFile` marked. */
  showFileList({ target, editableFiles }, currentFile) {
    const directory = `${target.file || target.game.slice(2)}/`;
    const isBookDirectory = target.kind === "book" && !editableFiles.includes(target.file);
    const createItem = (file) =>
      createButton(
        "button.link",
        file.startsWith(directory) ? file.slice(directory.length) : file,
        () => this.onFileChange(file),
        {
          name: file,
          "aria-current": file === currentFile && "true",
          "data-unsaved": file !== currentFile && this.unsavedFiles.includes(file),
        },
      );
    renderIfChanged(
      this.#fileList,
      [editableFiles, currentFile, this.unsavedFiles],
      () =>
        (editableFiles.length > 1 || isBookDirectory) &&
        createElement(
          "nav",
          { "aria-label": "Files" },
          editableFiles.map(createItem),
          isBookDirectory && createNewSourceButton("button.link.add", "chapter", target),
        ),
    );
  }
}
