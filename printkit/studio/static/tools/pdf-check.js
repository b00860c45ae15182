// Runs the print checks.

import { postJob } from "../api.js";
import { createDiagnosticList, reportErrors, showMessage } from "../diagnostics.js";
import { createButton, createElement, createField, createSelect } from "../dom.js";
import { formatLabel } from "../values.js";

/** Check `target` with `options`, and show what was found. */
export async function showCheckResult(target, options) {
  const { diagnostics } = await postJob("check", { target, options });
  const hasProblems = diagnostics.some(({ severity }) => severity !== "note");
  showMessage(
    hasProblems ? "The check found problems" : "The check found no problems",
    createDiagnosticList(diagnostics),
  );
}

/** Checks a finished PDF as it is, before any folding. */
export class PdfCheck {
  optionNames = [];

  constructor({ workspace, target, store }) {
    const select = createSelect(
      [["", "My own printer"], ...workspace.shops.map((shop) => [shop, formatLabel(shop)])],
      "",
    );
    const check = reportErrors("This cannot be checked", () =>
      showCheckResult(target, { shop: select.value, password: store.values.password }),
    );
    this.closingElement =
      /\.pdf$/i.test(target.file) &&
      createElement(
        "details.group",
        {},
        createElement("summary", {}, "Check this PDF"),
        createField("For", select),
        createElement("p.actions", {}, createButton("button", "Check it", check)),
      );
  }
}
