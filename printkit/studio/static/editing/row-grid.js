// A table of rows: those of a CSV file, which can be edited, or those of another deck, which cannot.

import { isError } from "../diagnostics.js";
import { createButton, createElement, setChildren } from "../dom.js";

const ROWS_PER_PAGE = 100;

/** Return the index of the spreadsheet column with `letters`, such as "AB". */
export const parseColumnLetters = (letters) =>
  [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0) - 1;

export class RowGrid {
  #pageIndex = 0;
  #table = createElement("table.row-grid");
  #actions = createElement("p.actions");

  /**
   * Show `rows`, whose numbers are their positions unless `rowNumbers` gives them. With `onEdit`, which receives the
   * rows after each change, they are edited in place. `deck`, if any, adds the role menus and the print checkboxes.
   */
  constructor(rows, { onEdit, deck, rowNumbers }) {
    Object.assign(this, { rows, onEdit, deck, rowNumbers });
    const scroller = createElement("div.grid-scroller", { onkeydown: (event) => this.#handleKey(event) }, this.#table);
    this.element = createElement("div.grid-editor", {}, scroller, this.#actions);
    this.render();
  }

  get #columnCount() {
    return this.rows.reduce((count, row) => Math.max(count, row.length), 1);
  }

  #getRowNumber(index) {
    return this.rowNumbers?.[index] ?? index + 1;
  }

  render() {
    const pageCount = Math.max(1, Math.ceil(this.rows.length / ROWS_PER_PAGE));
    this.#pageIndex = Math.min(this.#pageIndex, pageCount - 1);
    const [start, columnCount] = [this.#pageIndex * ROWS_PER_PAGE, this.#columnCount];
    const rows = this.rows
      .slice(start, start + ROWS_PER_PAGE)
      .map((_, offset) => this.#createRow(start + offset, columnCount));
    setChildren(this.#table, createElement("thead"), createElement("tbody", {}, rows));
    const createPageButton = (label, step) =>
      createButton("button.link", label, () => this.#showPage(this.#pageIndex + step));
    setChildren(
      this.#actions,
      this.onEdit && createButton("button.link", "Add a row", () => this.#addRow()),
      this.onEdit && createButton("button.link", "Add a column", () => this.#addColumn()),
      this.#pageIndex > 0 && createPageButton("Earlier rows", -1),
      this.#pageIndex < pageCount - 1 && createPageButton("Later rows", 1),
    );
    this.updateDeckControls();
  }

  /** Update the role menus and the checkboxes, without disturbing the cell that is being edited. */
  updateDeckControls() {
    if (!this.deck?.description) return;
    this.deck.renderRoleMenus(this.#table.tHead, this.rows);
    for (const row of this.#table.tBodies[0].rows) {
      this.deck.renderPrintCheckbox(row.firstChild.lastChild, this.#getRowNumber(row.index));
    }
  }

  #showPage(pageIndex) {
    this.#pageIndex = pageIndex;
    this.render();
  }

  #createRow(index, columnCount) {
    const number = this.#getRowNumber(index);
    const cells = Array.from({ length: columnCount }, (_, column) =>
      createElement("td", {}, this.#createCell(index, column)),
    );
    const removeButton =
      this.onEdit &&
      createButton("button.remove", "×", () => this.#removeRow(index), { "aria-label": `Remove row ${number}` });
    const row = createElement(
      index ? "tr" : "tr.headings",
      { onfocusin: () => this.#selectRow(row, number) },
      createElement("th", { scope: "row" }, createElement("span", {}, number || ""), createElement("span")),
      cells,
      createElement("td", {}, removeButton),
    );
    return Object.assign(row, { index });
  }

  #selectRow(row, number) {
    this.#table.querySelector(".selected")?.classList.remove("selected");
    row.classList.add("selected");
    this.deck?.showCard(number);
  }

  #createCell(index, column) {
    const row = this.rows[index];
    const oninput = ({ target }) => {
      while (row.length <= column) row.push("");
      row[column] = target.value;
      this.onEdit(this.rows);
    };
    const label = `${this.rows[0][column] || `Column ${column + 1}`}, row ${this.#getRowNumber(index)}`;
    const cell = createElement("textarea", { rows: 1, "aria-label": label, readonly: !this.onEdit, oninput });
    return Object.assign(cell, { value: row[column] ?? "", rowIndex: index, column });
  }

  #addRow() {
    this.rows.push(Array(this.#columnCount).fill(""));
    this.#focusCell(this.rows.length - 1, 0, true);
  }

  #addColumn() {
    const column = this.#columnCount;
    if (!this.rows.length) this.rows.push([]);
    for (const row of this.rows) while (row.length <= column) row.push("");
    this.#focusCell(0, column, true);
  }

  #removeRow(index) {
    this.rows.splice(index, 1);
    this.deck?.handleRowRemoval(index + 1);
    this.render();
    this.#actions.firstChild.focus({ preventScroll: true });
    this.onEdit(this.rows);
  }

  #focusCell(index, column, needsRender = false) {
    const pageIndex = Math.floor(index / ROWS_PER_PAGE);
    if (needsRender || pageIndex !== this.#pageIndex) this.#showPage(pageIndex);
    this.#table.tBodies[0].rows[index % ROWS_PER_PAGE]?.querySelectorAll("textarea")[column]?.focus();
  }

  /** Enter moves down, as in a spreadsheet. Shift+Enter starts a new line in the cell. */
  #handleKey(event) {
    const { rowIndex, column } = event.target;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || rowIndex === undefined) return;
    event.preventDefault();
    if (rowIndex + 1 < this.rows.length) this.#focusCell(rowIndex + 1, column);
  }

  #findCell({ cell, line }) {
    const [, letters = "A", number = line] = cell?.match(/([A-Z]+)(\d+)$/) ?? [];
    const column = parseColumnLetters(letters);
    return [this.rowNumbers ? this.rowNumbers.indexOf(Number(number)) : number - 1, column];
  }

  /** Mark the rows that have errors among `diagnostics`, and return them all for the list. */
  showDiagnostics(diagnostics) {
    const indexes = new Set(diagnostics.filter(isError).map((diagnostic) => this.#findCell(diagnostic)[0]));
    for (const row of this.#table.tBodies[0].rows) row.classList.toggle("invalid", indexes.has(row.index));
    return diagnostics;
  }

  /** Focus the cell at `location`. */
  revealLocation(location) {
    const [index, column] = this.#findCell(location);
    if (index >= 0) this.#focusCell(index, column);
  }
}
