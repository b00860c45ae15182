// Shows errors, warnings and notes.

import { getDiagnostics } from "./api.js";
import { createButton, createElement, openDialog, renderIfChanged } from "./dom.js";
import { formatCount } from "./values.js";

export const isError = (diagnostic) => diagnostic.severity === "error";

export const formatDiagnostic = ({ message, hint }) => `${message} ${hint ?? ""}`.trim();

export const formatDiagnostics = (diagnostics) => diagnostics.map(formatDiagnostic).join(" ");

export const formatLocation = ({ file, line, cell, field }) =>
  file
    ? [file.replace(/^upload:[^/]*\//, ""), cell ? `cell ${cell}` : line && `line ${line}`].filter(Boolean).join(", ")
    : field;

/**
 * Return a list of `diagnostics`. For each, `getRevealAction` may return a function that jumps to its source, and
 * `getOptionLinks` returns links to the controls that it names.
 */
export function createDiagnosticList(diagnostics, { getRevealAction, getOptionLinks } = {}) {
  const createItem = (diagnostic) => {
    const [location, reveal] = [formatLocation(diagnostic), getRevealAction?.(diagnostic)];
    return createElement(
      `li.${diagnostic.severity}`,
      {},
      location &&
        (reveal
          ? createButton("button.link.location", location, reveal)
          : createElement("span.location", {}, location)),
      formatDiagnostic(diagnostic),
      diagnostic.excerpt && createElement("code", {}, diagnostic.excerpt),
      createElement("p.actions", {}, getOptionLinks?.(diagnostic)),
    );
  };
  return createElement("ul.diagnostics", {}, diagnostics.map(createItem));
}

/** Show `children` in a dialog with `title` and a Close button. */
export function showMessage(title, ...children) {
  const closeButton = createButton("button", "Close", () => dialog.close());
  const dialog = openDialog("dialog", title, children, createElement("p.actions", {}, closeButton));
}

/** Wrap `action` so that a failed request is explained in a dialog with `title`. */
export function reportErrors(title, action) {
  return async (...parameters) => {
    try {
      await action(...parameters);
    } catch (error) {
      showMessage(title, createDiagnosticList(getDiagnostics(error)));
    }
  };
}

/** Return the number of problems and notes among `diagnostics`, and the first problem's message. */
function summarizeDiagnostics(diagnostics) {
  const problems = diagnostics.filter(({ severity }) => severity !== "note");
  const counts = [formatCount(problems.length, "problem"), formatCount(diagnostics.length - problems.length, "note")];
  return [counts.filter((count) => !count.startsWith("0")).join(", "), problems[0]?.message].filter(Boolean).join(": ");
}

/** The list over the preview. */
export class DiagnosticPanel {
  /** `links` is passed to `createDiagnosticList`. */
  constructor(links) {
    this.links = links;
    this.element = createElement("div.diagnostic-panel", { role: "alert" });
  }

  /** Show `diagnostics`, under `failure` if the build or the download failed. */
  update(diagnostics, failure = "") {
    const hasErrors = Boolean(failure) || diagnostics.some(isError);
    const summary = failure || summarizeDiagnostics(diagnostics);
    const open = hasErrors || this.element.querySelector("details:not(.failed)")?.open;
    renderIfChanged(
      this.element,
      [diagnostics, summary],
      () =>
        (diagnostics.length > 0 || failure) &&
        createElement(
          hasErrors ? "details.failed" : "details",
          { open },
          createElement("summary", {}, summary),
          createDiagnosticList(diagnostics, this.links),
        ),
    );
  }
}
