// The printed pages. Only visible ones are rendered, and an old image stays until its replacement arrives.

import { fetchJson, getDiagnostics, postForMessages, tryPostJson } from "./api.js";
import { formatLocation } from "./diagnostics.js";
import { createElement, createSvgElement, setChildren } from "./dom.js";
import { PageImage } from "./page-image.js";
import { coalesceCalls, isEqual } from "./values.js";

const RESIZE_DEBOUNCE_MS = 120;
const HIT_TOLERANCE_POINTS = 2;

export const createRectangle = ([x, y, width, height], className) =>
  createSvgElement("rect", { x, y, width, height, class: className });

const getCenterY = (element) => element.getBoundingClientRect().top + element.offsetHeight / 2;

/** A sheet's front is beside its back, unless the fronts and the backs are separate files, which is `isSplit`. */
function isLeftPage({ isImposed, isFacing, pages }, index, isSplit) {
  return isImposed && !isSplit ? !pages[index].isBack : index % 2 === (isFacing ? 1 : 0);
}

export class Preview {
  #pageViews = [];
  #caretPageView;
  #layout;
  #resizeTimer;
  #visibilityObserver;

  /** `onPick` receives the source of a clicked text. `onImageError` is called if the server has evicted the build. */
  constructor(viewId, { onPick, onImageError }) {
    Object.assign(this, { viewId, onPick, onImageError });
    this.pageGrid = createElement("div.pages");
    this.sourceLabel = createElement("p.text-source", { role: "status" });
    this.element = createElement(
      "div.viewport",
      { tabindex: 0, role: "region", "aria-label": "Preview" },
      this.pageGrid,
    );
    this.#visibilityObserver = new IntersectionObserver(
      (entries) => entries.forEach(({ target, isIntersecting }) => target.pageView.setVisible(isIntersecting)),
      { root: this.element, rootMargin: "25% 0px" },
    );
    new ResizeObserver(() => {
      clearTimeout(this.#resizeTimer);
      this.#resizeTimer = setTimeout(() => this.#renderVisiblePages(), RESIZE_DEBOUNCE_MS);
    }).observe(this.element);
  }

  /** Return a request for the image of each visible page, to send with the next build. */
  listImageRequests() {
    return this.#listVisiblePages().map((pageView) => pageView.createImageRequest());
  }

  /** Show the pages of `files` in `layout`: "pages", "spreads", "sheets" or "card". Draw the image `messages`. */
  async showFiles(files, layout, messages) {
    const isSplit = files.some(({ pages }) => pages.every(({ isBack }) => isBack));
    const pages = files.flatMap((file, fileIndex) =>
      file.pages.map((geometry, index) => {
        return { ...geometry, geometry, index, file, fileIndex, isLeft: isLeftPage(file, index, isSplit) };
      }),
    );
    const anchor = layout !== this.#layout && this.#findFirstVisiblePage();
    const wasImposed = anchor && anchor.page.file.isImposed;
    this.#setPageCount(pages.length);
    this.pageGrid.dataset.layout = this.#layout = layout;
    this.pageGrid.style.setProperty("--aspect-ratio", pages[0].size[0] / pages[0].size[1]);
    this.pageGrid.classList.toggle("single", pages.length === 1);
    pages.forEach((page, index) => this.#pageViews[index].showPage(page));
    if (anchor && wasImposed === files[0].isImposed) anchor.element.scrollIntoView();
    else if (anchor) this.element.scrollTop = 0;
    for await (const message of messages) {
      const isRecipient = (pageView) => pageView.isVisible && pageView.imageId === message.image.id;
      this.#pageViews.find(isRecipient)?.drawImage(message);
    }
    await this.#renderVisiblePages();
  }

  #setPageCount(count) {
    for (const { element } of this.#pageViews.splice(count)) {
      this.#visibilityObserver.unobserve(element);
      element.remove();
    }
    while (this.#pageViews.length < count) {
      const pageView = new PageView(this);
      this.#pageViews.push(pageView);
      this.pageGrid.append(pageView.element);
      this.#visibilityObserver.observe(pageView.element);
    }
  }

  /** The page with the caret comes first, then the most central. */
  #listVisiblePages() {
    const getDistance = (pageView) =>
      pageView === this.#caretPageView ? -1 : Math.abs(getCenterY(pageView.element) - getCenterY(this.element));
    const visible = this.#pageViews.filter(({ isVisible }) => isVisible);
    return visible.sort((one, other) => getDistance(one) - getDistance(other));
  }

  /** Resolve once the first page is rendered, so that the next build need not wait for the others. */
  async #renderVisiblePages() {
    const [nearest, ...others] = this.#listVisiblePages();
    await nearest?.renderImage();
    others.forEach((pageView) => pageView.renderImage());
  }

  /** Scroll to the text from `location`, a file with a field or a line. Return whether that text is printed. */
  async scrollToSource(location) {
    const { position } = await tryPostJson("locate", { view: this.viewId, ...location });
    const [index, top] = position ?? [];
    const pageView = (this.#caretPageView = this.#pageViews[index]);
    if (!pageView) return false;
    const [viewport, paper] = [this.element, pageView.paper].map((element) => element.getBoundingClientRect());
    const y = paper.top + (top * paper.height) / pageView.page.size[1];
    const distance =
      paper.height < viewport.height ? paper.top - viewport.top - 10 : y - viewport.top - viewport.height / 3;
    if (y < viewport.top || y > viewport.bottom - 40) this.element.scrollTop += distance;
    return true;
  }

  #findFirstVisiblePage() {
    const { top } = this.element.getBoundingClientRect();
    return this.#pageViews.find(({ element }) => element.getBoundingClientRect().bottom > top + 60);
  }
}

class PageView {
  #image = new PageImage();
  #guides = createSvgElement("g");
  #highlight = createSvgElement("g", { class: "highlight" });
  #overlay = createSvgElement("svg", { "aria-hidden": "true" }, this.#guides, this.#highlight);
  #caption = createElement("figcaption");
  #drawnGeometry;
  #texts;
  #highlightedText;

  constructor(preview) {
    this.preview = preview;
    const listeners = {
      onpointermove: async (event) => this.#highlightText(await this.#findTextAt(event)),
      onpointerleave: () => this.#highlightText(),
      onclick: async (event) => this.#pickText(await this.#findTextAt(event)),
      onkeydown: (event) => this.#handleKey(event),
    };
    const { canvas } = this.#image;
    canvas.role = "img";
    this.paper = createElement("div.paper", { tabindex: 0, role: "group", ...listeners }, canvas, this.#overlay);
    this.renderImage = coalesceCalls(() => this.#fetchImage());
    this.element = Object.assign(createElement("figure", {}, this.paper, this.#caption), { pageView: this });
  }

  showPage(page) {
    const { size, label, pageLabels, isLeft, trimBoxes, safeBox, creases } = (this.page = page);
    this.#texts = undefined;
    if (this.#highlightedText) this.#highlightText();
    if (isEqual(this.#drawnGeometry, [page.geometry, isLeft])) return;
    this.#drawnGeometry = [page.geometry, isLeft];
    this.#image.canvas.ariaLabel = label;
    this.paper.style.aspectRatio = size.join(" / ");
    this.paper.setAttribute("aria-label", `${label}. The left and right arrows step through its texts.`);
    this.element.className = isLeft ? "left" : "right";
    this.#overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    setChildren(
      this.#guides,
      trimBoxes.map((box) => createRectangle(box, "trim")),
      safeBox && createRectangle(safeBox, "safe"),
      creases.map(([x1, y1, x2, y2, isFold]) =>
        createSvgElement("line", { x1, y1, x2, y2, class: isFold ? "fold" : "cut" }),
      ),
    );
    setChildren(this.#caption, label, pageLabels.length > 0 && createElement("span", {}, pageLabels.join(" · ")));
  }

  setVisible(isVisible) {
    this.isVisible = isVisible;
    if (isVisible) this.renderImage();
    else this.#image.clear();
  }

  get #width() {
    return Math.round(this.paper.getBoundingClientRect().width * devicePixelRatio);
  }

  /** Identifies the image that this should show. */
  get imageId() {
    return `${this.page.file.digest}/${this.page.index}/${this.#width}`;
  }

  createImageRequest() {
    return { fileIndex: this.page.fileIndex, index: this.page.index, width: this.#width, baseId: this.#image.id };
  }

  drawImage(message) {
    this.#image.drawMessage(message);
  }

  async #fetchImage() {
    const { imageId, page, preview } = this;
    if (!this.isVisible || !this.#width || imageId === this.#image.id) return;
    const request = { ...this.createImageRequest(), view: preview.viewId, digest: page.file.digest };
    try {
      for await (const message of postForMessages("page", request)) {
        if (this.isVisible && this.#image.id !== this.imageId) this.drawImage(message);
      }
    } catch (error) {
      if (getDiagnostics(error) && imageId === this.imageId) preview.onImageError();
    }
  }

  #fetchTexts() {
    const path = `sources/${this.preview.viewId}/${this.page.file.digest}/${this.page.index}`;
    return (this.#texts ??= fetchJson(path).catch((error) => getDiagnostics(error) && []));
  }

  async #findTextAt({ clientX, clientY }) {
    const { left, top, width } = this.paper.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((pixels) => (pixels * this.page.size[0]) / width);
    const isWithin = (value, start, length) => Math.abs(value - start - length / 2) < length / 2 + HIT_TOLERANCE_POINTS;
    const isHit = ([boxX, boxY, boxWidth, boxHeight]) => isWithin(x, boxX, boxWidth) && isWithin(y, boxY, boxHeight);
    return (await this.#fetchTexts()).findLast(({ boxes }) => boxes.some(isHit));
  }

  #highlightText(text) {
    this.#highlightedText = text;
    this.paper.classList.toggle("clickable", Boolean(text));
    setChildren(
      this.#highlight,
      text?.boxes.map(([x, y, width, height]) => createRectangle([x - 1, y - 1, width + 2, height + 2])),
    );
  }

  #showSource(text) {
    this.#highlightText(text);
    setChildren(
      this.preview.sourceLabel,
      text && createElement("span.location", {}, formatLocation(text)),
      text?.excerpt && createElement("code", {}, text.excerpt),
    );
  }

  #pickText(text) {
    this.#showSource(text);
    if (text) this.preview.onPick(text);
  }

  async #handleKey(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.key === "Enter") {
      event.preventDefault(); // it would otherwise type a line break in the field that gets the focus
      this.#pickText(this.#highlightedText);
    }
    if (event.key === "Escape") this.#showSource();
    if (!step) return;
    event.preventDefault();
    const texts = await this.#fetchTexts();
    this.#showSource(texts.at((texts.indexOf(this.#highlightedText) + step) % texts.length));
  }
}
