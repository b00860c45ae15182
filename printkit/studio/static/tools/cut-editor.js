// Shows the cuts that were found on a PDF of card sheets, and lets the user drag them.

import {
  createButton,
  createElement,
  createField,
  createSelect,
  createSvgElement,
  renderIfChanged,
  setChildren,
} from "../dom.js";
import { createRectangle } from "../preview.js";

const POINTS_PER_MM = 72 / 25.4;
const MIN_CARD_POINTS = 10 * POINTS_PER_MM;
const KEY_STEP_POINTS = 0.25 * POINTS_PER_MM;
const KEY_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP =
  "Drag the cuts to move them, or a dot to change the card size or the gap. The arrow keys move a dot by 0.25 mm.";
const AXES = [0, 1];

const toMillimetres = (points) => Number((points / POINTS_PER_MM).toFixed(2));
const formatOffset = (pair) => pair.map((points) => `${toMillimetres(points)}mm`).join(",");

/** Return the regular grid of `cuts`. Each of its properties is a pair: across, then down. */
function measureGrid(cuts, pageSize) {
  if (!cuts.length)
    return {
      counts: [1, 1],
      origin: pageSize.map((side) => side / 4),
      size: pageSize.map((side) => side / 2),
      gap: [0, 0],
    };
  const size = cuts[0].slice(2);
  const starts = AXES.map((axis) =>
    [...new Set(cuts.map((cut) => Math.round(cut[axis] * 100) / 100))].sort((one, other) => one - other),
  );
  const getGap = (positions, axis) => (positions.length > 1 ? positions[1] - positions[0] - size[axis] : 0);
  return {
    counts: starts.map(({ length }) => length),
    origin: starts.map(([first]) => first),
    size,
    gap: starts.map(getGap),
  };
}

const HANDLES = {
  origin: { label: "Top left corner", getPosition: ({ origin }, axis) => origin[axis], minimum: 0 },
  size: {
    label: "Card size",
    getPosition: ({ origin, size }, axis) => origin[axis] + size[axis],
    minimum: MIN_CARD_POINTS,
  },
  gap: {
    label: "Gap between cards",
    getPosition: ({ origin, size, gap, counts }, axis) =>
      origin[axis] + size[axis] / 2 + (counts[axis] > 1 ? size[axis] + gap[axis] : 0),
    minimum: 0,
  },
};

export class CutEditor {
  #toolbar = createElement("div.cells");
  #image = createElement("img", { alt: "A page of the PDF" });
  #cuts = createSvgElement("g", { class: "cuts", onpointerdown: (event) => this.#startDrag(event, "origin") });
  #handles = Object.keys(HANDLES).map((name) => this.#createHandle(name));
  #overlay = createSvgElement("svg", {}, this.#cuts, this.#handles);
  #paper = createElement("div.paper", {}, this.#image, this.#overlay);
  #pageNumber;
  #grid;
  #isDragging = false;

  constructor(target, store) {
    Object.assign(this, { target, store });
    this.element = createElement(
      "div.cut-editor",
      { hidden: true },
      this.#toolbar,
      createElement("p.help", {}, HELP),
      this.#paper,
    );
  }

  /** Show the cuts in `deck`, a description from the server. */
  showDeck(deck) {
    this.deck = deck;
    if (this.#isDragging || !deck.pages.length) return;
    const fullest = deck.pages.reduce((best, page) => (page.cuts.length > best.cuts.length ? page : best));
    const page = deck.pages.find(({ number }) => number === this.#pageNumber) ?? fullest;
    this.page = page;
    this.#grid = measureGrid(fullest.cuts, fullest.size);
    this.#image.src = `thumbnail?${new URLSearchParams({ file: this.target.file, page: page.number })}`;
    this.#paper.style.aspectRatio = page.size.join(" / ");
    this.#paper.style.setProperty("--aspect-ratio", page.size[0] / page.size[1]);
    this.#overlay.setAttribute("viewBox", `0 0 ${page.size.join(" ")}`);
    this.#renderToolbar();
    this.#renderCuts(page.cuts.length ? page.cuts : undefined);
  }

  #renderToolbar() {
    const selectPage = ({ target }) => {
      this.#pageNumber = Number(target.value);
      this.showDeck(this.deck);
    };
    const createCountField = (label, axis) => {
      const onchange = ({ target }) => {
        this.#grid.counts[axis] = Math.min(30, Math.max(1, Math.round(target.value)));
        this.#commitGrid();
      };
      return createField(
        label,
        createElement("input", { type: "number", min: 1, name: label, value: this.#grid.counts[axis], onchange }),
      );
    };
    const pages = this.deck.pages.map(({ number }) => [number, String(number)]);
    renderIfChanged(this.#toolbar, [pages, this.page.number, this.#grid.counts], () => [
      createField("Page", createSelect(pages, this.page.number, { name: "page", onchange: selectPage })),
      createCountField("Across", 0),
      createCountField("Down", 1),
      createButton("button", "Find again", () => this.store.update({ grid: "", size: "", origin: "", gap: "" }), {
        name: "reset",
      }),
    ]);
  }

  #listGridCells() {
    const { counts, origin, size, gap } = this.#grid;
    const getStart = (axis, index) => origin[axis] + index * (size[axis] + gap[axis]);
    return Array.from({ length: counts[0] * counts[1] }, (_, index) => [
      getStart(0, index % counts[0]),
      getStart(1, Math.floor(index / counts[0])),
      ...size,
    ]);
  }

  #renderCuts(cuts = this.#listGridCells()) {
    setChildren(
      this.#cuts,
      cuts.map((cut) => createRectangle(cut)),
    );
    for (const handle of this.#handles) {
      const [x, y] = AXES.map((axis) => HANDLES[handle.dataset.name].getPosition(this.#grid, axis));
      handle.setAttribute("transform", `translate(${x} ${y})`);
    }
    this.#handles.at(-1).toggleAttribute(
      "hidden",
      this.#grid.counts.every((count) => count === 1),
    );
  }

  #createHandle(name) {
    const onkeydown = (event) => {
      const direction = KEY_DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      this.#isDragging = true;
      this.#moveValue(
        name,
        this.#grid[name],
        direction.map((sign) => sign * KEY_STEP_POINTS * (event.shiftKey ? 8 : 1)),
      );
    };
    const onkeyup = ({ key }) => key in KEY_DIRECTIONS && this.#commitGrid();
    const listeners = { onkeydown, onkeyup, onpointerdown: (event) => this.#startDrag(event, name) };
    const attributes = {
      r: 7,
      class: "handle",
      tabindex: 0,
      role: "button",
      "aria-label": HANDLES[name].label,
      "data-name": name,
    };
    return createSvgElement(
      "circle",
      { ...attributes, ...listeners },
      createSvgElement("title", {}, HANDLES[name].label),
    );
  }

  #moveValue(name, start, offset) {
    this.#grid[name] = AXES.map((axis) => Math.max(HANDLES[name].minimum, start[axis] + offset[axis]));
    this.#renderCuts();
  }

  #startDrag({ clientX, clientY }, name) {
    const [start, scale] = [this.#grid[name], this.page.size[0] / this.#paper.getBoundingClientRect().width];
    const controller = new AbortController();
    const { signal } = controller;
    const finishDrag = () => {
      controller.abort();
      if (this.#isDragging) this.#commitGrid();
    };
    const moveDrag = (event) => {
      this.#isDragging = true;
      this.#moveValue(name, start, [(event.clientX - clientX) * scale, (event.clientY - clientY) * scale]);
    };
    addEventListener("pointermove", moveDrag, { signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finishDrag, { signal });
  }

  #commitGrid() {
    const { counts, origin, size, gap } = this.#grid;
    this.#isDragging = false;
    this.#renderCuts();
    this.store.update({
      grid: counts.join("x"),
      size: `${size.map(toMillimetres).join("x")}mm`,
      origin: formatOffset(origin),
      gap: formatOffset(gap),
    });
  }
}
