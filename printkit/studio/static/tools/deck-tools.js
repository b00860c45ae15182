// A deck's worksheet, column roles, selection of cards and design.

import { postJson, tryPostJson } from "../api.js";
import { reportErrors } from "../diagnostics.js";
import { createButton, createElement, createField, createSelect, renderIfChanged, setChildren } from "../dom.js";
import { RowGrid, parseColumnLetters } from "../editing/row-grid.js";
import { renderThumbnail } from "../page-image.js";
import { formatHash, formatLabel, isEqual } from "../values.js";
import { CutEditor } from "./cut-editor.js";
import { createGallery } from "./gallery.js";

const MULTI_COLUMN_ROLES = ["stats", "details", "text", "flavour", "footer", "omit"];
const THUMBNAIL_WIDTH = 240;
const MAX_HEADING_ROW_COUNT = 20;
const UNNAMED_COLUMN = /^Column ([A-Z]+)$/;

/** Return the one of `columns` that each position in `rows` holds, if any. */
function matchColumns(columns, rows) {
  const findColumn = (cell) => columns.find(({ heading }) => heading === cell.trim());
  const isHeadingRow = (row) => row.filter(findColumn).length > columns.length / 2;
  const headings = rows.slice(0, MAX_HEADING_ROW_COUNT).find(isHeadingRow) ?? [];
  // The second column headed "Text" is called "Text 2".
  const matches = headings.map((cell, index) => {
    const count = headings.slice(0, index + 1).filter((other) => other === cell).length;
    return findColumn(count > 1 ? `${cell} ${count}` : cell);
  });
  for (const column of columns) {
    const letters = !matches.includes(column) && column.heading.match(UNNAMED_COLUMN)?.[1];
    if (letters) matches[parseColumnLetters(letters)] ??= column;
  }
  return [...matches];
}

export class DeckTools {
  optionNames = ["sheet"];
  description = null;
  writeElement = createElement("div.deck-tools");
  designElement = createElement("div");
  #toolbar = createElement("div");
  #cardNumber;
  #grid;

  /** `onSelect` is called when the card to preview changes. `getEditor` returns the editor of the deck's file, if any. */
  constructor({ target, store, onSelect, getEditor }) {
    Object.assign(this, { target, store, onSelect, getEditor });
    this.cutEditor = new CutEditor(target, store);
    this.writeElement.append(this.#toolbar);
  }

  /** The options that preview only the selected card. */
  get cardOptions() {
    const cards = this.description?.cards ?? [];
    const card = cards.find(({ number }) => number === this.#cardNumber) ?? cards[0];
    return { only: card ? [String(card.number)] : "", fold: "", flip: "", manual_duplex: "" };
  }

  /** Preview the card with `number`, if there is one. */
  showCard(number) {
    if (number === this.#cardNumber) return;
    this.#cardNumber = number;
    this.onSelect();
  }

  /** Read the deck again, and update the controls. */
  async refreshDescription() {
    const description = await tryPostJson("deck", { target: this.target, options: this.store.values });
    if (!description.kind) return; // the build reports the error
    const hasChanged = !isEqual(description.cards, this.description?.cards);
    this.description = description;
    this.#renderToolbar();
    if (description.kind === "pdf") this.cutEditor.showDeck(description);
    if (this.getEditor()) this.getEditor().updateDeckControls?.();
    else if (hasChanged) this.#showReadOnlyGrid();
    else this.#grid?.updateDeckControls();
  }

  #showReadOnlyGrid() {
    const { columns, cards } = this.description;
    const headings = columns.map(({ heading }) => heading);
    const rows = headings.length
      ? [headings, ...cards.map(({ cells }) => headings.map((heading) => cells[heading] ?? ""))]
      : [["Card"], ...cards.map(({ title, number }) => [title || `Card ${number}`])];
    this.#grid = new RowGrid(rows, { deck: this, rowNumbers: [0, ...cards.map(({ number }) => number)] });
    setChildren(this.writeElement, this.#toolbar, this.#grid.element);
  }

  #renderToolbar() {
    const { worksheets, worksheet, cards, kind } = this.description;
    const selectedCount = this.#selection?.length;
    const isReadOnlyTable = kind === "table" && !this.getEditor();
    const onchange = ({ target }) => this.store.update({ sheet: target.value, columns: "", only: "" });
    const editCopy = reportErrors("This could not be copied", async () => {
      location.hash = formatHash(
        (await postJson("create", { target: this.target, options: this.store.values })).target,
      );
    });
    renderIfChanged(this.#toolbar, [worksheets, worksheet, cards.length, selectedCount, isReadOnlyTable], () => [
      worksheets.length > 1 &&
        createField(
          "Worksheet",
          createSelect(
            worksheets.map((name) => [name, name]),
            worksheet,
            { name: "sheet", onchange },
          ),
        ),
      createElement(
        "p.actions",
        {},
        createElement(
          "span.help",
          {},
          selectedCount
            ? `Printing ${selectedCount} of ${cards.length}.`
            : "Printing every card. Tick some to print only those.",
        ),
        selectedCount > 0 && createButton("button.link", "Print all", () => this.store.update({ only: "" })),
        isReadOnlyTable && createButton("button.link", "Edit a copy here", editCopy),
      ),
    ]);
  }

  get #selection() {
    return this.store.values.only || null;
  }

  /** Fill `slot` with the print checkbox of the row `number`, if that row is a card. */
  renderPrintCheckbox(slot, number) {
    const [card, token] = [this.description.cards.find((item) => item.number === number), String(number)];
    const onchange = ({ target }) => {
      const others = (this.#selection ?? []).filter((item) => item !== token);
      this.store.update({ only: target.checked ? [...others, token].toSorted((one, other) => one - other) : others });
    };
    renderIfChanged(
      slot,
      card?.title ?? null,
      () =>
        card &&
        createElement("input", { type: "checkbox", "aria-label": `Print ${card.title || `row ${number}`}`, onchange }),
    );
    if (card) slot.firstChild.checked = Boolean(this.#selection?.includes(token));
  }

  /** Keep the same cards ticked after the row `number` is removed. */
  handleRowRemoval(number) {
    if (!this.#selection) return;
    const only = this.#selection
      .filter((item) => Number(item) !== number)
      .map((item) => (item > number ? String(item - 1) : item));
    this.store.update({ only });
  }

  /** Fill `head` with a role menu above each column of `rows`. */
  renderRoleMenus(head, rows) {
    const { columns, roleNames } = this.description;
    const createMenu = (column) => {
      const choices = roleNames.map((role) => [role, role === "omit" ? "Leave out" : formatLabel(role)]);
      const onchange = ({ target }) => this.#setRole(column.heading, target.value);
      return createSelect(choices, column.roles[0] ?? "omit", {
        name: column.heading,
        "aria-label": `Role of ${column.heading}`,
        onchange,
      });
    };
    const cells = matchColumns(columns, rows);
    renderIfChanged(head, cells, () =>
      createElement(
        "tr",
        {},
        createElement("td"),
        cells.map((column) => createElement("td", {}, column && createMenu(column))),
      ),
    );
  }

  #setRole(heading, role) {
    const existing = Object.entries(this.store.values.columns || {});
    const columns = Object.fromEntries(
      existing.map(([name, headings]) => [name, headings.filter((item) => item !== heading)]),
    );
    const sharing = this.description.columns.filter(
      (column) => column.roles.includes(role) && column.heading !== heading,
    );
    columns[role] = [...(MULTI_COLUMN_ROLES.includes(role) ? sharing.map((column) => column.heading) : []), heading];
    this.store.update({
      columns: Object.fromEntries(Object.entries(columns).filter(([, headings]) => headings.length)),
    });
  }

  /** Drop the role of each heading that `rows` no longer has, since the deck could not be read with it. */
  dropMissingColumns(rows) {
    const headingRows = rows.slice(0, MAX_HEADING_ROW_COUNT);
    const cells = new Set(headingRows.flat().map((cell) => cell.trim()));
    const exists = (heading) => {
      if (cells.has(heading) || cells.has(heading.replace(/ \d+$/, ""))) return true;
      const letters = heading.match(UNNAMED_COLUMN)?.[1];
      const getCell = (row) => row[parseColumnLetters(letters)]?.trim();
      // An unnamed column ends when it is emptied, or when it is given a heading.
      const hasHeadings = this.description?.columns.some((column) => !UNNAMED_COLUMN.test(column.heading));
      return Boolean(letters) && rows.some(getCell) && !(hasHeadings && getCell(rows[0]));
    };
    const entries = Object.entries(this.store.values.columns || {}).map(([role, headings]) => [
      role,
      headings.filter(exists),
    ]);
    const columns = Object.fromEntries(entries.filter(([, headings]) => headings.length));
    if (!isEqual(columns, this.store.values.columns || {})) this.store.update({ columns });
  }

  /** Show the selected card in each design that `controls` lists. */
  async showDesign(controls) {
    const designs = controls.find(({ name }) => name === "layout")?.choices ?? [];
    const options = { ...this.store.values, ...this.cardOptions, layout: "" };
    const choices = designs.map((value) => ({
      value,
      label: value === "cards" ? "Plain" : formatLabel(value),
      image: createElement("span"),
    }));
    const selected = this.store.values.layout || designs[0];
    if (isEqual(this.designState, [options, this.description])) return;
    this.designState = structuredClone([options, this.description]);
    setChildren(
      this.designElement,
      this.description?.kind === "table"
        ? createGallery("Design", choices, selected, (layout) => this.store.update({ layout }))
        : createElement("p.help", {}, "These cards are finished, so they print as they are."),
    );
    for (const { value, image } of this.description?.kind === "table" ? choices : []) {
      const request = { view: "design", mode: "card", target: this.target, options: { ...options, layout: value } };
      setChildren(image, await renderThumbnail(request, THUMBNAIL_WIDTH));
    }
  }
}
