// Edits a file as text, with line numbers. Markdown also gets an Insert menu, and images by drop or paste.

import { createButton, createElement, createFileButton } from "../dom.js";
import { hasFiles } from "../drop.js";
import { attachImages } from "../image-chooser.js";
import { measureCommonEnds } from "../values.js";

const MARKDOWN_SUFFIX = /\.(md|markdown|txt)$/i;
const ONLY_HEADING = /^#.*\n+$/; // a new chapter

// The text between ‹ and › is selected after insertion, or is replaced by what was selected before.
const SNIPPETS = {
  Heading: "## ‹Heading›",
  "Read-aloud box": "::: readaloud\n‹What the players hear.›\n:::",
  Sidebar: "::: sidebar Title\n‹A note beside the text.›\n:::",
  Table: "| Item | Cost |\n|---|---:|\n| ‹Rope› | 2 |\n| Lantern | 5 |",
  "Dice table": "| d6 | Result |\n|---:|---|\n| 1–3 | ‹Nothing› |\n| 4–5 | A sign |\n| 6 | Trouble |",
  "Stat block":
    "::: stat-block ‹Marsh Hound›\n*Medium beast*\n\n**Armour** 12\n\n**Hit points** 11\n\n" +
    "| STR | DEX | CON |\n|:-:|:-:|:-:|\n| 13 | 14 | 12 |\n\n***Bite.*** +3 to hit, 1d6 damage.\n:::",
  "Page break": "::: pagebreak‹›",
};

const isImage = (file) => file.type.startsWith("image/");

export class TextEditor {
  #lines = [];
  // A hidden copy of the text wraps as the textarea does, so each number lines up with its line.
  #mirror = createElement("div.line-mirror", { "aria-hidden": "true" });

  /** `onEdit` receives the new text of `file` after each change. */
  constructor(file, text, onEdit) {
    Object.assign(this, { file, onEdit });
    const isMarkdown = MARKDOWN_SUFFIX.test(file);
    const attributes = { "aria-label": file, spellcheck: String(isMarkdown), oninput: () => this.#handleInput() };
    this.textarea = Object.assign(createElement("textarea", attributes), { value: text });
    const caret = ONLY_HEADING.test(text) ? text.length : 0;
    this.textarea.setSelectionRange(caret, caret);
    this.#updateMirror();
    if (isMarkdown) this.#acceptImages();
    const body = createElement("div.text-body", {}, this.#mirror, this.textarea);
    this.element = createElement("div.text-editor", {}, isMarkdown && this.#createInsertMenu(), body);
  }

  /** Show `text`, which came from the file. The selection moves with the text around it. */
  replaceContent(text) {
    const { value } = this.textarea;
    const [prefixLength, suffixLength] = measureCommonEnds(value, text);
    const replacement = text.slice(prefixLength, text.length - suffixLength);
    this.textarea.setRangeText(replacement, prefixLength, value.length - suffixLength, "preserve");
    this.#updateMirror();
  }

  #handleInput() {
    this.#updateMirror();
    this.onEdit(this.textarea.value);
  }

  #updateMirror() {
    const lines = this.textarea.value.split("\n");
    const [prefixLength, suffixLength] = measureCommonEnds(this.#lines, lines);
    const oldRows = [...this.#mirror.children];
    const replacedRows = oldRows.slice(prefixLength, oldRows.length - suffixLength);
    const added = new DocumentFragment();
    // A row is reused where it can be, since adding or removing one renumbers all that follow.
    for (const line of lines.slice(prefixLength, lines.length - suffixLength)) {
      (replacedRows.shift() ?? added.appendChild(createElement("div"))).textContent = line;
    }
    for (const row of replacedRows) row.remove();
    this.#mirror.insertBefore(added, oldRows[oldRows.length - suffixLength] ?? null);
    this.#lines = lines;
  }

  #createInsertMenu() {
    const closeMenu = () => (menu.open = false);
    const createItem = ([label, snippet]) =>
      createButton("button.link", label, () => {
        closeMenu();
        this.#insertBlock(snippet);
      });
    const chooseImages = (files) => {
      closeMenu();
      return this.#insertImages(files);
    };
    const menu = createElement(
      "details.insert-menu",
      { onkeydown: ({ key }) => key === "Escape" && closeMenu() },
      createElement("summary", {}, "Insert"),
      createElement(
        "div",
        {},
        Object.entries(SNIPPETS).map(createItem),
        createFileButton("button.link", "Image", { accept: "image/*", multiple: true }, chooseImages),
      ),
    );
    return menu;
  }

  /** Insert `snippet` as a block of its own, after the caret's line or around the selection. Nothing is deleted. */
  #insertBlock(snippet) {
    const { textarea } = this;
    const { value, selectionStart, selectionEnd } = textarea;
    const [opening, placeholder, closing] = snippet.split(/[‹›]/);
    const selection = placeholder ? value.slice(selectionStart, selectionEnd) : "";
    const lineEnd = `${value}\n`.indexOf("\n", selectionEnd);
    const frontMatterEnd = value.match(/^---\n[^]*?\n---$/m)?.index === 0 ? value.indexOf("\n---", 3) + 4 : 0;
    const [start, end] = selection ? [selectionStart, selectionEnd] : Array(2).fill(Math.max(lineEnd, frontMatterEnd));
    const countNewlines = (text) => text.match(/^\n*/)[0].length;
    const before = start ? "\n\n".slice(countNewlines([...value.slice(0, start).slice(-2)].reverse().join(""))) : "";
    const after = "\n\n".slice(countNewlines(value.slice(end, end + 2)));
    const content = selection || placeholder;
    textarea.setRangeText(before + opening + content + closing + after, start, end);
    const contentStart = start + before.length + opening.length;
    textarea.focus({ preventScroll: true });
    textarea.setSelectionRange(contentStart, contentStart + content.length);
    this.#handleInput();
  }

  #insertImages(files) {
    return attachImages(this.file, files, (name) => {
      this.textarea.selectionStart = this.textarea.selectionEnd;
      this.#insertBlock(`![‹Describe the image›](${name})`);
    });
  }

  #acceptImages() {
    const receiveFiles = (event, { files }) => {
      if (!files.length || ![...files].every(isImage)) return;
      event.preventDefault();
      this.#insertImages([...files]);
    };
    this.textarea.addEventListener("paste", (event) => {
      // Word puts a picture of copied text on the clipboard too.
      if (!event.clipboardData.getData("text/plain")) receiveFiles(event, event.clipboardData);
    });
    this.textarea.addEventListener("drop", (event) => receiveFiles(event, event.dataTransfer));
    this.textarea.addEventListener("dragover", (event) => {
      if (hasFiles(event) && [...event.dataTransfer.items].every(isImage)) event.preventDefault();
    });
  }

  /** Mark the lines of `diagnostics`, and return them all for the list. */
  showDiagnostics(diagnostics) {
    for (const row of this.#mirror.querySelectorAll("[class]")) row.removeAttribute("class");
    for (const diagnostic of diagnostics.toReversed()) {
      const row = this.#mirror.children[diagnostic.line - 1];
      if (row) row.className = diagnostic.severity;
    }
    return diagnostics;
  }

  get focusedLocation() {
    const { value, selectionStart } = this.textarea;
    return document.activeElement === this.textarea && { line: value.slice(0, selectionStart).split("\n").length };
  }

  /** Select `line` and scroll to it. */
  revealLocation({ line }) {
    const index = Math.min(Math.max(0, line - 1), this.#lines.length - 1);
    const start = this.#lines.slice(0, index).reduce((total, text) => total + text.length + 1, 0);
    this.textarea.focus({ preventScroll: true });
    this.textarea.setSelectionRange(start, start + this.#lines[index].length);
    this.#mirror.children[index].scrollIntoView({ block: "center" });
  }
}
