// The right side of the editor view: the view switcher, the preview and its diagnostics.

import { DiagnosticPanel } from "./diagnostics.js";
import { createCheckbox, createElement, renderIfChanged } from "./dom.js";
import { Preview } from "./preview.js";

export class Stage {
  #switcher = createElement("div.view-switcher", { role: "radiogroup", "aria-label": "View" });

  /** `overlay` is an optional element that can take the preview's place, and `footer` goes beneath it. */
  constructor(viewId, { overlay, footer, onViewChange, getRevealAction, getOptionLinks, onImageError }) {
    this.onViewChange = onViewChange;
    this.preview = new Preview(viewId, { onPick: (location) => getRevealAction(location)?.(), onImageError });
    this.diagnostics = new DiagnosticPanel({ getRevealAction, getOptionLinks });
    const createGuideCheckbox = (label, name) =>
      createCheckbox(label, false, (isChecked) => this.element.classList.toggle(`show-${name}`, isChecked));
    const { preview, diagnostics } = this;
    this.element = createElement(
      "main.stage",
      {},
      createElement(
        "div.toolbar",
        {},
        this.#switcher,
        createGuideCheckbox("Trim", "trim"),
        createGuideCheckbox("Safe area", "safe"),
      ),
      diagnostics.element,
      createElement("div.canvas", {}, preview.element, overlay, preview.sourceLabel),
      footer,
    );
  }

  /** Offer `views`, with `current` chosen. */
  showViews(views, current) {
    const createChoice = (value) =>
      createElement(
        "label.tab",
        {},
        createElement("input", {
          type: "radio",
          name: "view",
          value,
          checked: value === current,
          onchange: () => this.onViewChange(value),
        }),
        value,
      );
    renderIfChanged(this.#switcher, [views, current], () => views.length > 1 && views.map(createChoice));
  }

  setBusy(isBusy) {
    this.element.setAttribute("aria-busy", isBusy);
  }

  /** Dim the pages if `isStale`, since they are from an earlier build. */
  setStale(isStale) {
    this.element.classList.toggle("stale", Boolean(isStale));
  }
}
